//! Prints the subcommands' output, cleaned so that no file or name can inject escape codes.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::Failure;
use super::args::Format;
use crate::engine::JobControl;
use crate::text;

pub(crate) fn print(text: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    Ok(out
        .write_all(text::printable(text).as_bytes())
        .and_then(|()| out.flush())?)
}

pub(crate) fn say(line: impl Display) -> Result<(), Failure> {
    print(format_args!("{line}\n"))
}

pub(crate) fn say_all(lines: impl IntoIterator<Item = impl Display>) -> Result<(), Failure> {
    print(
        lines
            .into_iter()
            .map(|line| format!("{line}\n"))
            .collect::<String>(),
    )
}

pub(crate) fn warn(line: impl Display) {
    _ = writeln!(io::stderr(), "recess: {}", text::printable(line));
}

pub(crate) fn warn_all(lines: impl IntoIterator<Item = impl Display>) {
    for line in lines {
        warn(line);
    }
}

/// Prints a result as JSON or as lines for people.
pub(crate) fn answer(
    format: Format,
    json: serde_json::Value,
    lines: impl FnOnce() -> Vec<String>,
) -> Result<(), Failure> {
    if format.json {
        say(json)
    } else {
        say_all(lines())
    }
}

/// Rows under headings, in columns as wide as they need to be.
pub(crate) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<String> {
    let rows: Vec<[String; N]> = [headings.map(String::from)]
        .into_iter()
        .chain(rows)
        .collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| row[column].width())
            .max()
            .unwrap_or(0)
            .min(100)
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| {
            format!("{cell}{}  ", " ".repeat(width.saturating_sub(cell.width())))
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

pub(crate) fn histogram(
    heading: &str,
    counts: impl IntoIterator<Item = (impl Display, usize)>,
) -> Vec<String> {
    let counts: Vec<(String, usize)> = counts
        .into_iter()
        .map(|(name, count)| (name.to_string(), count))
        .collect();
    let (all, most) = counts.iter().fold((0, 1), |(all, most), (_, count)| {
        (all + count, most.max(*count))
    });
    let row = |(name, count): (String, usize)| {
        [
            name,
            text::commas(count),
            format!("{:.2}%", count as f64 * 100.0 / all.max(1) as f64),
            "#".repeat((count * 40).div_ceil(most)),
        ]
    };
    [
        vec![String::new()],
        table([heading, "Count", "Share", ""], counts.into_iter().map(row)),
    ]
    .concat()
}

/// Runs long work, showing its progress if standard error is a terminal.
pub(crate) fn with_progress<T: Send>(work: impl FnOnce(&JobControl) -> T + Send) -> T {
    let control = JobControl::default();
    let (done, finished) = channel::<()>();
    std::thread::scope(|scope| {
        let control = &control;
        scope.spawn(move || {
            let mut shown = false;
            while io::stderr().is_terminal()
                && finished.recv_timeout(Duration::from_millis(500))
                    == Err(RecvTimeoutError::Timeout)
            {
                shown = write!(io::stderr(), "\rWorking: {}%", control.percent()).is_ok();
            }
            if shown {
                _ = write!(io::stderr(), "\r{:14}\r", "");
            }
        });
        let _done = done;
        work(control)
    })
}

/// Writes the file that `--output` names.
pub(super) fn write_file(path: &std::path::Path, text: &str) -> Result<(), Failure> {
    std::fs::write(path, text)
        .map_err(|error| Failure::Data(format!("Cannot write {}: {error}.", path.display())))
}
