//! Which guess reveals which letter.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::Word;
use crate::text::base_letter;

const SCRIPTS: [&str; 6] = [
    "abcdefghijklmnopqrstuvwxyz",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "ґђєѕіїјљњћўџ",
    "אבגדהוזחטיךכלםמןנסעףפץצקרשת",
    "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Spelling {
    /// Rules 1. As `Folded`, but a Hebrew final form is a letter apart and a ligature is one cell.
    FirstRules,
    /// A plain letter also reveals its accented forms.
    #[default]
    Folded,
    /// Accented letters are their own. These are offered, besides any that the secret has.
    Accented(Arc<str>),
}

/// The letters of a ligature.
fn parts(cell: &str) -> Option<[&'static str; 2]> {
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

/// A letter in the form that it has inside a word.
fn unfinal(letter: char) -> char {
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
        let letters =
            words.filter(|word| !word.as_str().is_ascii()).flat_map(|word| own.letters(word));
        let accented: std::collections::BTreeSet<char> =
            letters.filter(|&letter| base_letter(letter) != letter).collect();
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
            Self::Accented(_) if !"æœßς".contains(lower) => unfinal(lower),
            Self::Folded | Self::Accented(_) => unfinal(base_letter(letter)),
        }
    }

    /// Each letter or gap as it is written, with the guess that reveals it.
    pub(crate) fn cells<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, Option<char>)> {
        let split = move |cell: &'a str| match parts(cell).filter(|_| *self != Self::FirstRules) {
            Some(letters) => letters.map(Some),
            None => [Some(cell), None],
        };
        text.graphemes(true).flat_map(split).flatten().map(move |cell| {
            let letter = cell.chars().next().filter(|c| c.is_alphabetic());
            (cell, letter.map(|letter| self.key(letter)))
        })
    }

    pub(crate) fn letters(&self, word: &Word) -> impl Iterator<Item = char> {
        self.cells(word.as_str()).filter_map(|(_, key)| key)
    }

    /// The cells where a letter stands.
    pub(crate) fn places(&self, word: &Word, letter: char) -> Vec<usize> {
        // A solver asks a million times, and nearly always about a word whose bytes are its cells.
        if word.as_str().is_ascii() {
            let bytes = word.as_str().as_bytes();
            let holds = |&place: &usize| {
                bytes[place].is_ascii_alphabetic() && char::from(bytes[place]) == letter
            };
            return (0..bytes.len()).filter(holds).collect();
        }
        let keys = self.cells(word.as_str()).map(|(_, key)| key).enumerate();
        keys.filter(|&(_, key)| key == Some(letter)).map(|(place, _)| place).collect()
    }

    /// The letters to choose from: the whole of each script that the word uses.
    pub(super) fn alphabet(&self, word: &Word) -> Vec<char> {
        if word.as_str().is_ascii() && !matches!(self, Self::Accented(_)) {
            return SCRIPTS[0].chars().collect();
        }
        let mut alphabet: Vec<char> = self.letters(word).collect();
        let share = 30_u32.div_ceil(alphabet.len() as u32).max(2);
        for letter in self.letters(word).map(base_letter) {
            match SCRIPTS.iter().find(|script| script.contains(letter)) {
                Some(script) => alphabet.extend(script.chars()),
                // A script too large to show whole: the letter hides among its neighbours.
                None => {
                    let first = u32::from(letter) / share * share;
                    let near = (first..first + share).filter_map(char::from_u32);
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
