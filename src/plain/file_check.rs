//! Reads out how a player's file was understood, for them to accept or correct.

use super::console::Told;
use super::forms::FormAnswer;
use super::{Console, PlainExit, line_editor};
use crate::content::{self, Columns, Loaded, Reading};
use crate::engine::Change;
use crate::menus::file_form;
use crate::text::count;

/// So many of a file's first rows are read out.
const ROWS_TOLD: usize = 3;

/// `read` is given the player's choice of columns, if there is one. `None` if the file is of no use.
pub(super) fn check<T>(
    console: &mut Console,
    read: impl Fn(Option<Columns>) -> Reading<T>,
    read_lines: impl Fn(String) -> Reading<T>,
) -> Result<Option<Loaded<T>>, PlainExit> {
    let (mut reading, mut told) = (read(None), Told::default());
    loop {
        tell(console, &reading)?;
        let preview = &reading.preview;
        let (rows, lines) = (file_form::rows(preview), preview.correction.lines());
        if let Some(lines) = lines.filter(|_| preview.correction.is_needed && rows.is_empty()) {
            return correct(console, lines.into(), read_lines).map(Some);
        }
        if rows.is_empty() && (lines.is_none() || reading.loaded.is_err()) {
            return Ok(reading.loaded.ok());
        }
        let mut ways = vec![if reading.loaded.is_ok() {
            "Press Enter if that is right"
        } else {
            "Press Enter to give up"
        }];
        ways.extend((!rows.is_empty()).then_some("type a number to change that"));
        ways.extend(lines.map(|_| "type lines to correct them"));
        match console.ask_about(
            &rows,
            &mut told,
            &ways.join(", or "),
            lines.map(|_| "lines"),
        )? {
            FormAnswer::Done => return Ok(reading.loaded.ok()),
            FormAnswer::Word => {
                return correct(console, lines.unwrap_or_default().into(), read_lines).map(Some);
            }
            FormAnswer::Change(row, Change::Choice(chosen)) => {
                reading = read(Some(file_form::choose(preview, row, chosen)))
            }
            FormAnswer::Change(_, Change::Text(_)) => {}
        }
    }
}

fn tell<T>(
    console: &mut Console,
    Reading { preview, loaded }: &Reading<T>,
) -> Result<(), PlainExit> {
    for row in preview.rows.iter().take(ROWS_TOLD) {
        let cells = preview
            .headings
            .iter()
            .zip(row)
            .filter(|(_, cell)| !cell.is_empty());
        let cells: Vec<String> = cells
            .map(|(heading, cell)| format!("{heading}: {cell}"))
            .collect();
        console.say(cells.join(". "))?;
    }
    match loaded {
        Ok(loaded) => console.say_all(&loaded.notices),
        Err(error) => console.say(error),
    }
}

fn correct<T>(
    console: &mut Console,
    mut lines: Vec<String>,
    read_lines: impl Fn(String) -> Reading<T>,
) -> Result<Loaded<T>, PlainExit> {
    let doubts = |lines: &[String]| -> Vec<String> {
        let in_doubt = (1..)
            .zip(lines)
            .filter(|(_, line)| content::is_in_doubt(line));
        in_doubt
            .map(|(number, line): (usize, &String)| format!("Line {number} is in doubt: {line}"))
            .collect()
    };
    console.say("These are the lines that it was read as. Your file is not changed.")?;
    loop {
        console.say_all(doubts(&lines))?;
        line_editor::edit(console, &mut lines)?;
        let left = doubts(&lines).len();
        match read_lines(lines.join("\n")).loaded {
            Err(error) => console.say(error)?,
            Ok(_)
                if left > 0
                    && !console.confirm(&format!(
                        "There is still a question mark on {}. Use them as they are?",
                        count(left, "line")
                    ))? => {}
            Ok(loaded) => return console.say_all(&loaded.notices).map(|()| loaded),
        }
    }
}
