//! Words and phrases that can be played, in any script.

use std::fmt;
use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::engine::IllegalMove;
use crate::text;

/// The most characters in a secret.
pub(crate) const LONGEST: usize = 48;
/// The most cells in a secret, where a ligature takes two.
pub(super) const MOST_CELLS: usize = 64;
/// English letters, from the commonest down.
pub(super) const COMMONEST: &str = "eaiorntslcupmdhgbyfvkwzxjq";
/// What a secret may hold besides letters. These show from the start.
const PUNCTUATION: &str = " -',.!?:;&\"()¿¡«»“”…–，。、！？،־";

/// A playable secret, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Word(CompactString);

/// Lower case, with the Turkish rule that I becomes ı if the text has a Turkish letter.
fn lower_case(text: &str) -> String {
    if text.contains(['İ', 'Ğ', 'ı', 'ğ']) {
        text.replace('I', "ı").replace('İ', "i").to_lowercase()
    } else {
        text.to_lowercase()
    }
}

/// The letters of a ligature.
fn ligature_letters(cell: &str) -> Option<[&'static str; 2]> {
    Some(match cell {
        "æ" => ["a", "e"],
        "œ" => ["o", "e"],
        "ĳ" => ["i", "j"],
        "ﬀ" => ["f", "f"],
        "ﬁ" => ["f", "i"],
        "ﬂ" => ["f", "l"],
        _ => return None,
    })
}

/// Splits a text into the cells of a puzzle, each with its letter as written. A gap has no letter.
pub(super) fn split_cells<'a>(
    text: &'a str,
    splits_ligatures: bool,
) -> impl Iterator<Item = (&'a str, Option<char>)> {
    let split = move |cell: &'a str| match ligature_letters(cell) {
        Some(letters) if splits_ligatures => letters.map(Some),
        _ => [Some(cell), None],
    };
    let with_letter = |cell: &'a str| (cell, cell.chars().next().filter(|c| c.is_alphabetic()));
    text.graphemes(true)
        .flat_map(split)
        .flatten()
        .map(with_letter)
}

impl Word {
    pub(crate) fn new(entry: &str) -> Result<Self, IllegalMove> {
        // Nearly every entry of a long list is plain ASCII, and takes this fast path.
        if (2..=LONGEST).contains(&entry.len())
            && entry.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            return Ok(Self(CompactString::from(entry).to_ascii_lowercase()));
        }
        let text: String = lower_case(&text::clean(entry))
            .replace('’', "'")
            .nfc()
            .collect();
        let cells: Vec<(&str, Option<char>)> =
            split_cells(&text, true).take(MOST_CELLS + 1).collect();
        IllegalMove::unless(!cells.is_empty(), "Type a word or a phrase first.")?;
        let playable = cells
            .iter()
            .all(|(cell, letter)| letter.is_some() || PUNCTUATION.contains(cell));
        IllegalMove::unless(
            playable,
            "A secret may hold only letters, spaces and punctuation.",
        )?;
        let letters = cells.iter().filter(|(_, letter)| letter.is_some()).count();
        IllegalMove::unless(letters >= 2, "A secret needs at least two letters.")?;
        let fits = cells.len() <= MOST_CELLS && text.graphemes(true).count() <= LONGEST;
        IllegalMove::unless(fits, "A secret may be at most 48 characters long.")?;
        Ok(Self(text.into()))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// The entry that this word was read from, if it has capitals and is not all in them.
    pub(crate) fn capitals_of(&self, entry: &str) -> Option<Box<str>> {
        (entry.contains(char::is_uppercase) && entry.contains(char::is_lowercase))
            .then(|| text::clean(entry).into())
    }

    pub(crate) fn is_phrase(&self) -> bool {
        self.0.contains(|c| PUNCTUATION.contains(c))
    }

    /// Whether the word may be Turkish, where the capital of i is not I. Such a word is shown in
    /// lower case, which is right in any language.
    pub(crate) fn needs_lower_case(&self) -> bool {
        self.0.contains(['ı', 'ğ', 'ş']) || self.0.contains('i') && self.0.contains(['ç', 'ö', 'ü'])
    }
}

impl TryFrom<String> for Word {
    type Error = IllegalMove;

    fn try_from(text: String) -> Result<Self, IllegalMove> {
        Self::new(&text)
    }
}

/// Whether letters are shown as capitals or in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Case {
    #[default]
    Capitals,
    Lower,
}

impl Case {
    pub(crate) fn of<'a>(mut words: impl Iterator<Item = &'a Word>) -> Self {
        if words.any(Word::needs_lower_case) {
            Self::Lower
        } else {
            Self::Capitals
        }
    }

    pub(crate) fn letter(self, letter: char) -> char {
        if self == Self::Capitals {
            text::capital(letter)
        } else {
            letter
        }
    }

    pub(crate) fn text(self, text: &str) -> String {
        text.chars().map(|letter| self.letter(letter)).collect()
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Case::of([self].into_iter()).text(&self.0))
    }
}

/// An entry of a word list: the word, with any clue and category.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListEntry {
    pub word: Word,
    pub clue: Option<Box<str>>,
    pub category: Option<Arc<str>>,
    /// The word as the list has it, where that is with some capitals, as in `February`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written: Option<Box<str>>,
}

impl ListEntry {
    pub(crate) fn as_written(&self) -> &str {
        self.written.as_deref().unwrap_or(self.word.as_str())
    }
}
