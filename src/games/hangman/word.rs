//! Words and phrases that can be played, in any script.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::engine::IllegalMove;
use crate::text::{self, base_letter};

/// The most letters and gaps in a secret.
pub(crate) const LONGEST: usize = 48;

/// A playable secret, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Word(String);

/// The letter that reveals a cell, or `None` for a cell that is shown from the start.
fn key(cell: &str) -> Option<char> {
    cell.chars().next().filter(|c| c.is_alphabetic()).map(base_letter)
}

impl Word {
    pub(crate) fn new(entry: &str) -> Result<Self, IllegalMove> {
        // Nearly every entry of a long list takes this short way.
        if (2..=LONGEST).contains(&entry.len())
            && entry.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            return Ok(Self(entry.to_ascii_lowercase()));
        }
        let text: String = text::clean(entry).to_lowercase().replace('’', "'").nfc().collect();
        let cells: Vec<&str> = text.graphemes(true).take(LONGEST + 1).collect();
        IllegalMove::unless(!cells.is_empty(), "Type a word or a phrase first.")?;
        let playable =
            cells.iter().all(|&cell| key(cell).is_some() || [" ", "-", "'"].contains(&cell));
        IllegalMove::unless(
            playable,
            "A secret may hold only letters, spaces, hyphens and apostrophes.",
        )?;
        IllegalMove::unless(
            cells.iter().filter_map(|cell| key(cell)).count() >= 2,
            "A secret needs at least two letters.",
        )?;
        IllegalMove::unless(cells.len() <= LONGEST, "A secret may be at most 48 characters long.")?;
        Ok(Self(text))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// Each letter or gap as it is written, with the guess that reveals it.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&str, Option<char>)> {
        self.0.graphemes(true).map(|cell| (cell, key(cell)))
    }

    pub(crate) fn letters(&self) -> impl Iterator<Item = char> {
        self.cells().filter_map(|(_, key)| key)
    }

    /// The cells where a letter stands.
    pub(crate) fn places(&self, letter: char) -> Vec<usize> {
        self.cells()
            .enumerate()
            .filter(|&(_, (_, key))| key == Some(letter))
            .map(|(place, _)| place)
            .collect()
    }

    pub(crate) fn is_phrase(&self) -> bool {
        self.0.contains([' ', '-', '\''])
    }

    /// How hard it is: the misses made by guessing from the commonest English letter down, with
    /// few different letters counting against it too.
    pub(crate) fn toughness(&self) -> usize {
        const COMMONEST: &str = "eaiorntslcupmdhgbyfvkwzxjq";
        let mut letters: Vec<char> = self.letters().collect();
        letters.sort_unstable();
        letters.dedup();
        let ranks: usize = letters.iter().map(|&letter| COMMONEST.find(letter).unwrap_or(10)).sum();
        (ranks * 10 + 200) / letters.len()
    }

    /// The letters to choose from: the whole of each script that the word uses.
    pub(crate) fn alphabet(&self) -> Vec<char> {
        const SCRIPTS: [&str; 6] = [
            "abcdefghijklmnopqrstuvwxyz",
            "αβγδεζηθικλμνξοπρστυφχψω",
            "абвгдежзийклмнопрстуфхцчшщъыьэюя",
            "ґђєѕіїјљњћўџ",
            "אבגדהוזחטיךכלםמןנסעףפץצקרשת",
            "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي",
        ];
        let mut alphabet: Vec<char> = Vec::new();
        let share = 30_u32.div_ceil(self.letters().count() as u32).max(2);
        for letter in self.letters() {
            match SCRIPTS.iter().find(|script| script.contains(letter)) {
                Some(script) => alphabet.extend(script.chars()),
                // A script too large to show whole: the letter hides among its neighbours.
                None => {
                    let first = u32::from(letter) / share * share;
                    let near = (first..first + share).filter_map(char::from_u32);
                    alphabet.extend(
                        near.filter(|&c| c.is_alphabetic() && base_letter(c) == c).chain([letter]),
                    );
                }
            }
        }
        alphabet.sort_unstable();
        alphabet.dedup();
        alphabet
    }
}

impl TryFrom<String> for Word {
    type Error = IllegalMove;

    fn try_from(text: String) -> Result<Self, IllegalMove> {
        Self::new(&text)
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.chars().map(text::capital).collect::<String>())
    }
}

/// A cell as the guesser sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Hidden,
    Letter(char),
    /// A space, a hyphen or an apostrophe.
    Gap,
}

/// All that the guesser knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Puzzle {
    pub cells: Vec<Cell>,
    pub tried: Vec<char>,
    pub alphabet: Vec<char>,
}

pub(crate) const LIVES: usize = 6;

impl Puzzle {
    pub(crate) fn new(secret: &Word) -> Self {
        let cells = secret
            .cells()
            .map(|(_, key)| if key.is_some() { Cell::Hidden } else { Cell::Gap })
            .collect();
        Self { cells, tried: Vec::new(), alphabet: secret.alphabet() }
    }

    pub(crate) fn reveal(&mut self, letter: char, places: &[usize]) {
        self.tried.push(letter);
        for &place in places.iter() {
            self.cells[place] = Cell::Letter(letter);
        }
    }

    pub(crate) fn is_hit(&self, letter: char) -> bool {
        self.cells.contains(&Cell::Letter(letter))
    }

    pub(crate) fn misses(&self) -> impl Iterator<Item = char> {
        self.tried.iter().copied().filter(|&letter| !self.is_hit(letter))
    }

    pub(crate) fn lives(&self) -> usize {
        LIVES - self.misses().count()
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.cells.contains(&Cell::Hidden)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_solved() || self.lives() == 0
    }

    pub(crate) fn untried(&self) -> impl DoubleEndedIterator<Item = char> {
        self.alphabet.iter().copied().filter(|letter| !self.tried.contains(letter))
    }
}
