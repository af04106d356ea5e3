//! The words that the computer knows, shelved by length.

use std::sync::OnceLock;

use super::patterns::Patterns;
use super::word::MOST_CELLS;
use super::{Cell, Spelling};

/// A letter's number in a lexicon. A set of letters is one bit each in a `u64`.
pub(super) type Letter = u8;
pub(super) const MOST_LETTERS: usize = 64;

/// All the words of one length, in order.
#[derive(Default)]
pub(super) struct Shelf {
    length: usize,
    spellings: Vec<Letter>,
    /// The letters of each word.
    pub sets: Vec<u64>,
}

impl Shelf {
    pub(super) fn spelling(&self, word: u32) -> &[Letter] {
        &self.spellings[word as usize * self.length..][..self.length]
    }

    /// Where a letter stands in a word, one bit for each place.
    #[inline]
    pub(super) fn places(&self, word: u32, letter: Letter) -> u64 {
        if self.sets[word as usize] >> letter & 1 == 0 {
            return 0;
        }
        self.spelling(word)
            .iter()
            .rev()
            .fold(0, |places, &other| places << 1 | u64::from(other == letter))
    }

    /// In how many of these words each letter is, apart from those tried.
    pub(super) fn counts(&self, words: &[u32], tried: u64) -> [u32; MOST_LETTERS] {
        let mut counts = [0; MOST_LETTERS];
        for &word in words {
            let mut letters = self.sets[word as usize] & !tried;
            while letters != 0 {
                counts[letters.trailing_zeros() as usize % MOST_LETTERS] += 1;
                letters &= letters - 1;
            }
        }
        counts
    }
}

pub(crate) struct Lexicon {
    /// a to z, and then others as they were met.
    pub(super) letters: Vec<char>,
    pub(super) shelves: Vec<Shelf>,
    patterns: OnceLock<Patterns>,
}

impl Lexicon {
    /// From lower-case entries. A phrase adds each of its words, and a word that would bring a
    /// 65th letter is left out.
    pub(crate) fn new<'a>(entries: impl Iterator<Item = &'a str>, rule: &Spelling) -> Self {
        let mut letters: Vec<char> = ('a'..='z').collect();
        let mut spelt: Vec<Vec<Letter>> = vec![Vec::new(); MOST_CELLS + 1];
        let mut keys: Vec<Option<char>> = Vec::new();
        for entry in entries {
            if entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
                keys.extend(entry.chars().map(Some));
            } else {
                keys.extend(rule.cells(entry).map(|(_, key)| key));
            }
            keys.push(None);
        }
        let mut spelling = Vec::new();
        'words: for word in keys.split(Option::is_none) {
            spelling.clear();
            for &c in word.iter().flatten() {
                let known = if c.is_ascii() {
                    Some(usize::from(c as u8 - b'a'))
                } else {
                    letters.iter().position(|&other| other == c)
                };
                if known.is_none() && letters.len() == MOST_LETTERS {
                    continue 'words;
                }
                spelling.push(known.unwrap_or(letters.len()) as Letter);
                letters.extend(known.is_none().then_some(c));
            }
            if let Some(shelf) = spelt.get_mut(spelling.len()) {
                shelf.extend(&spelling);
            }
        }
        let shelve = |(length, spellings): (usize, &Vec<Letter>)| {
            let mut words: Vec<&[Letter]> = spellings.chunks(length.max(1)).collect();
            words.sort();
            words.dedup();
            let sets = words
                .iter()
                .map(|word| word.iter().fold(0, |set, &letter| set | 1 << letter))
                .collect();
            Shelf { length, spellings: words.concat(), sets }
        };
        Self {
            letters,
            shelves: spelt.iter().enumerate().map(shelve).collect(),
            patterns: OnceLock::new(),
        }
    }

    pub(super) fn letter(&self, c: char) -> Option<Letter> {
        self.letters.iter().position(|&other| other == c).map(|place| place as Letter)
    }

    pub(super) fn set(&self, letters: &[char]) -> u64 {
        letters.iter().filter_map(|&c| self.letter(c)).fold(0, |set, letter| set | 1 << letter)
    }

    pub(super) fn patterns(&self) -> &Patterns {
        self.patterns.get_or_init(|| Patterns::new(self))
    }

    /// The words that fit one word of a puzzle.
    pub(super) fn fitting(&self, cells: &[Cell], untried: &[char]) -> Vec<u32> {
        let shelf = &self.shelves[cells.len()];
        let untried = self.set(untried);
        let allowed =
            |cell: &Cell| if let Cell::Letter(c) = cell { self.set(&[*c]) } else { untried };
        let allowed: Vec<u64> = cells.iter().map(allowed).collect();
        let fits = |&word: &u32| {
            shelf.spelling(word).iter().zip(&allowed).all(|(&letter, set)| set >> letter & 1 == 1)
        };
        (0..shelf.sets.len() as u32).filter(fits).collect()
    }
}
