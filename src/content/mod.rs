//! Bytes to packs, word lists and menus.

mod columns;
mod decode;
mod menu;
mod pack;
mod patch;
#[cfg(test)]
mod tests;
mod words;

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) use self::decode::{read_bytes, read_text};
pub(crate) use self::menu::{built_in_menu, read_menu};
pub(crate) use self::pack::{built_in_pack, read_characters, read_events, read_pack, read_riddles};
pub(crate) use self::patch::patch;
pub(crate) use self::words::read_words;
use crate::text;

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: String,
}

impl Mistake {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { line: None, message: message.to_string() }
    }

    pub(crate) fn at(line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), message: message.to_string() }
    }

    pub(crate) fn unreadable(error: &std::io::Error) -> Self {
        Self::new(format!("cannot be read: {error}"))
    }

    fn found(line: usize, found: &str, expected: &str) -> Self {
        Self::at(
            line,
            format!("found \"{}\", expected {expected}", text::clip(&text::clean(found), 40)),
        )
    }

    pub(crate) fn in_toml(text: &str, error: &toml::de::Error) -> Self {
        Self {
            line: error.span().map(|span| text::line_of(text, span.start)),
            message: text::clean(error.message()),
        }
    }

    pub(crate) fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), mistake: self }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{} {mistake}", path.display(), if mistake.line.is_some() { "," } else { ":" })]
pub(crate) struct FileError {
    pub path: PathBuf,
    pub mistake: Mistake,
}

/// What was read, and what the player should know about it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Loaded<T> {
    pub value: T,
    pub notices: Vec<String>,
}

impl<T> Loaded<Vec<T>> {
    /// Leaves out a spreadsheet's last row of sums.
    fn drop_total(&mut self, name: impl Fn(&T) -> &str) {
        if matches!(&self.value[..], [_, .., last] if name(last).trim_end_matches(':').eq_ignore_ascii_case("total"))
        {
            self.value.pop();
            self.notices.push("The last row is taken to be a total, and is left out.".into());
        }
    }
}

/// A file with one fault on every line needs no more notices than this.
const MOST_NOTICES: usize = 20;

fn notice(notices: &mut Vec<String>, text: impl FnOnce() -> String) {
    match notices.len() {
        ..MOST_NOTICES => notices.push(text()),
        MOST_NOTICES => notices.push("Further notices are left out.".into()),
        _ => {}
    }
}

/// A path that was typed into a field, where no shell has expanded `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let home = text.trim().strip_prefix("~/").zip(std::env::home_dir());
    home.map_or_else(|| text.trim().into(), |(rest, home)| home.join(rest))
}

fn read_with<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<Loaded<T>, Mistake>,
) -> Result<Loaded<T>, FileError> {
    parse(&read_text(path)?).map_err(|mistake| mistake.in_file(path))
}
