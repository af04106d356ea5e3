//! Several lines that are typed or pasted, and can then be heard and corrected by number.

use super::console::{HELP, LIST, numbered};
use super::{Console, Echo, PlainExit, WaitFor};
use crate::content::MOST_LINES;
use crate::engine::Prompt;
use crate::menus::typed_lines;
use crate::text::{self, count};

const COMMANDS: &str = "Type /done when they are all there. /list reads them, /change 2 and a text replaces line 2, and /delete 2 removes it.";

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
        match command {
            "" => {}
            "/done" => return Ok(()),
            LIST => console.say_all(numbered(&*lines))?,
            HELP => console.say(COMMANDS)?,
            "/change" | "/delete" => console.report(correct(lines, command == "/change", rest))?,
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
            _ => lines.push(typed),
        }
    }
}

/// `entry` is a line's number, and for a change its new text.
fn correct(lines: &mut Vec<String>, is_change: bool, entry: &str) -> Result<String, String> {
    let (number, new) = entry.split_once(' ').unwrap_or((entry, ""));
    let place =
        Prompt::choice(number, lines.len()).map_err(|_| format!("There is no line {number}."))?;
    if !is_change {
        return Ok(format!("Removed: {}", lines.remove(place)));
    }
    if new.is_empty() {
        return Err(format!(
            "Type its new text after the number. It is now: {}",
            lines[place]
        ));
    }
    lines[place] = new.into();
    Ok(format!("Line {number}: {new}"))
}
