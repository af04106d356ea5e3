//! Several lines that are typed or pasted, and can then be heard and corrected by number.

use super::console::{HELP, LIST, numbered};
use super::{Console, Echo, PlainExit, WaitFor};
use crate::content::MOST_LINES;
use crate::engine::Prompt;
use crate::menus::typed_lines;
use crate::text::{self, count};

const COMMANDS: &str = "Type /done when they are all there. /list reads them, /spell 2 spells line 2, /change 2 and a text replaces it, and /delete 2 removes it.";

/// Edits until the player is done, or has named a file. Blank lines are skipped, since a paste may have them.
pub(super) fn edit(console: &mut Console, lines: &mut Vec<String>) -> Result<(), PlainExit> {
    if !lines.is_empty() {
        console.say(format!(
            "It has {}. What you type is added.",
            count(lines.len(), "line")
        ))?;
    }
    console.say(COMMANDS)?;
    let first = lines.clone();
    loop {
        let question = format!("Line {}, or /done", lines.len() + 1);
        let typed = match console.read_as_typed(&question, Echo::Shown, WaitFor::Line) {
            Err(PlainExit::Back)
                if *lines != first && !console.confirm("Leave without saving these lines?")? =>
            {
                continue;
            }
            typed => typed?.unwrap_or_default(),
        };
        let entry = text::clean(&typed);
        let (command, rest) = entry.split_once(' ').unwrap_or((&entry, ""));
        // No word or name is followed by a number, so these need no slash.
        let is_numbered = rest.starts_with(|c: char| c.is_ascii_digit());
        let correction = Correction::of_word(command.trim_start_matches('/'))
            .filter(|_| is_numbered || command.starts_with('/'));
        match command {
            "" => {}
            "/done" => return Ok(()),
            LIST => console.say_all(numbered(&*lines))?,
            HELP => console.say(COMMANDS)?,
            _ if let Some(correction) = correction => {
                console.report(correction.make(lines, rest))?
            }
            _ if lines.is_empty() && typed_lines::named_file(&typed).is_some() => {
                lines.push(typed);
                return Ok(());
            }
            _ if command.starts_with('/') && !command.starts_with("//") => {
                console.say("That is neither a command nor a file that can be read here.")?
            }
            _ if lines.len() >= MOST_LINES => console.say(format!(
                "That is more than {MOST_LINES} lines. Name its file instead."
            ))?,
            _ => {
                lines.push(typed);
                // Each could be a word to spell.
                if ["done", "list", "help", "back", "quit"].contains(&entry.to_lowercase().as_str())
                {
                    console.say(format!("\"{entry}\" is now line {0}. If you meant the command, type /delete {0}, and then the command with its slash.", lines.len()))?;
                }
            }
        }
    }
}

/// A command about one line.
#[derive(Clone, Copy)]
enum Correction {
    Spell,
    Change,
    Delete,
}

impl Correction {
    fn of_word(word: &str) -> Option<Self> {
        match word {
            "spell" => Some(Self::Spell),
            "change" => Some(Self::Change),
            "delete" => Some(Self::Delete),
            _ => None,
        }
    }

    /// `entry` is the line's number, and for a change its new text.
    fn make(self, lines: &mut Vec<String>, entry: &str) -> Result<String, String> {
        let (number, new) = entry.split_once(' ').unwrap_or((entry, ""));
        let place = Prompt::choice(number, lines.len())
            .map_err(|_| "Give the number of a line. /list reads them.")?;
        match self {
            Self::Spell => {
                let spelt = |word: &str| {
                    Vec::from_iter(word.chars().map(|letter| text::capital(letter).to_string()))
                        .join(", ")
                };
                let before_clue = lines[place].split([':', '\t']).next().unwrap_or_default();
                Ok(Vec::from_iter(before_clue.split_whitespace().map(spelt)).join(". Next word: "))
            }
            Self::Change if new.is_empty() => Err(format!(
                "Type its new text after the number. It is now: {}",
                lines[place]
            )),
            Self::Change => {
                let old = std::mem::replace(&mut lines[place], new.into());
                Ok(format!(
                    "Line {number} was \"{old}\", and is now \"{new}\"."
                ))
            }
            Self::Delete => Ok(format!("Removed: {}", lines.remove(place))),
        }
    }
}
