//! The rules for which guess reveals which written letter.

use std::sync::Arc;

use super::word::{Word, split_cells};
use crate::text::base_letter;

/// The alphabets that are small enough to offer whole.
const SCRIPTS: [&str; 6] = [
    "abcdefghijklmnopqrstuvwxyz",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "ґђєѕіїјљњћўџ",
    "אבגדהוזחטיךכלםמןנסעףפץצקרשת",
    "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي",
];

/// A rule for matching a guess to written letters, such as accented ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Spelling {
    /// The matching of rules 1. It is like `Folded`, but a Hebrew final form is a letter of its own
    /// and a ligature is one cell.
    FirstRules,
    /// A plain letter also reveals its accented forms.
    #[default]
    Folded,
    /// Accented letters are guessed separately. The text holds those on offer, besides any that the
    /// secret has.
    Accented(Arc<str>),
}

/// Turns a Hebrew final letter into the form that it has inside a word.
fn non_final_form(letter: char) -> char {
    match letter {
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        other => other,
    }
}

impl Spelling {
    /// The accented letters among these words, in order.
    pub(crate) fn accents_of<'a>(words: impl Iterator<Item = &'a Word>) -> String {
        let own = Self::Accented("".into());
        let letters = words
            .filter(|word| !word.as_str().is_ascii())
            .flat_map(|word| own.letters(word));
        let accented: std::collections::BTreeSet<char> = letters
            .filter(|&letter| base_letter(letter) != letter)
            .collect();
        accented.into_iter().collect()
    }

    /// The guess that a typed or written letter stands for.
    pub(crate) fn key(&self, letter: char) -> char {
        if letter.is_ascii() {
            return letter.to_ascii_lowercase();
        }
        let lower = letter.to_lowercase().next().unwrap_or(letter);
        match self {
            Self::FirstRules => base_letter(letter),
            Self::Accented(_) if !"æœßς".contains(lower) => non_final_form(lower),
            Self::Folded | Self::Accented(_) => non_final_form(base_letter(letter)),
        }
    }

    /// Each letter or gap as it is written, with the guess that reveals it.
    pub(crate) fn cells<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, Option<char>)> {
        split_cells(text, *self != Self::FirstRules)
            .map(move |(cell, letter)| (cell, letter.map(|letter| self.key(letter))))
    }

    pub(crate) fn letters(&self, word: &Word) -> impl Iterator<Item = char> {
        self.cells(word.as_str()).filter_map(|(_, key)| key)
    }

    /// The cells where a letter stands.
    pub(crate) fn places(&self, word: &Word, letter: char) -> Vec<usize> {
        // A fast path for the solver: in an ASCII word, each byte is a cell.
        if word.as_str().is_ascii() {
            let bytes = word.as_str().as_bytes();
            let holds = |&place: &usize| {
                bytes[place].is_ascii_alphabetic() && char::from(bytes[place]) == letter
            };
            return (0..bytes.len()).filter(holds).collect();
        }
        let keys = self.cells(word.as_str()).map(|(_, key)| key).enumerate();
        keys.filter(|&(_, key)| key == Some(letter))
            .map(|(place, _)| place)
            .collect()
    }

    /// The letters to choose from: the whole of each script that the word uses.
    pub(super) fn alphabet(&self, word: &Word) -> Vec<char> {
        if word.as_str().is_ascii() && !matches!(self, Self::Accented(_)) {
            return SCRIPTS[0].chars().collect();
        }
        let mut alphabet: Vec<char> = self.letters(word).collect();
        let block_size = 30_u32.div_ceil(alphabet.len() as u32).max(2);
        for letter in self.letters(word).map(base_letter) {
            match SCRIPTS.iter().find(|script| script.contains(letter)) {
                Some(script) => alphabet.extend(script.chars()),
                // The script is too large to offer whole, so nearby code points serve as decoys.
                None => {
                    let first = u32::from(letter) / block_size * block_size;
                    let near = (first..first + block_size).filter_map(char::from_u32);
                    alphabet.extend(near.filter(|&c| c.is_alphabetic() && base_letter(c) == c));
                }
            }
        }
        if let Self::Accented(offered) = self {
            alphabet.extend(offered.chars());
        }
        alphabet.sort_unstable();
        alphabet.dedup();
        alphabet.retain(|&letter| self.key(letter) == letter);
        alphabet.sort_by_key(|&letter| base_letter(letter));
        alphabet
    }
}
