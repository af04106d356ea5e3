//! Reading the player's lines.

use std::io::{self, BufRead, IsTerminal, Read};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::cli::Failure;
use crate::cli::output::{print, say, say_all};
use crate::engine::Prompt;
use crate::text;

/// Bytes kept of one line. The rest of a longer one is dropped.
const LONGEST: u64 = 4096;

fn label(question: &str) -> Result<(), Failure> {
    print(format!("{question}{} ", if question.ends_with(['.', '?']) { "" } else { ":" }))
}

fn entry(bytes: &[u8]) -> Result<String, Failure> {
    Some(text::clean(&String::from_utf8_lossy(bytes)))
        .filter(|entry| entry != "/quit")
        .ok_or(Failure::Left)
}

/// One line. The end of input, or `/quit`, is [`Failure::Left`].
pub(crate) fn ask(question: &str) -> Result<String, Failure> {
    label(question)?;
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    input.by_ref().take(LONGEST).read_until(b'\n', &mut line)?;
    if line.len() as u64 == LONGEST && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    if line.is_empty() || !input.is_terminal() {
        say("")?;
    }
    if line.is_empty() { Err(Failure::Left) } else { entry(&line) }
}

/// One line, which a terminal does not show as it is typed.
pub(crate) fn ask_secretly(question: &str) -> Result<String, Failure> {
    if !io::stdin().is_terminal() || enable_raw_mode().is_err() {
        return ask(question);
    }
    let read = || {
        label(question)?;
        let mut line = Vec::new();
        for byte in io::stdin().lock().bytes() {
            match byte? {
                b'\r' | b'\n' => return entry(&line),
                // Ctrl-C and Ctrl-D.
                3 | 4 => break,
                // Backspace takes off a whole character, with its continuation bytes.
                8 | 127 => while line.pop().is_some_and(|byte| byte & 0xc0 == 0x80) {},
                byte => line.push(byte),
            }
        }
        Err(Failure::Left)
    };
    let entry = read();
    disable_raw_mode()?;
    say("")?;
    entry
}

pub(crate) fn list(choices: &[impl AsRef<str>]) -> Result<(), Failure> {
    say_all(
        choices
            .iter()
            .zip(1..)
            .filter(|(choice, _)| !choice.as_ref().is_empty())
            .map(|(choice, number)| format!("{number}. {}", choice.as_ref())),
    )
}

/// The place of one of the choices, asking until one is named.
pub(crate) fn choose(choices: &[impl AsRef<str>], question: &str) -> Result<usize, Failure> {
    choose_or(choices, question, None)
}

/// The same, where an empty line may stand for one of them.
pub(crate) fn choose_or(
    choices: &[impl AsRef<str>],
    question: &str,
    default: Option<usize>,
) -> Result<usize, Failure> {
    list(choices)?;
    loop {
        let entry = ask(question)?;
        match default
            .filter(|_| entry.is_empty())
            .map_or_else(|| Prompt::choice(&entry, choices.len()), Ok)
        {
            Ok(place) => return Ok(place),
            Err(why) => say(why)?,
        }
    }
}
