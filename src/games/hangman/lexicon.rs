//! The words that the computer knows, grouped by length and packed for searching.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::letter::{Letter, MOST_LETTERS};
use super::patterns::Patterns;
use super::word::MOST_CELLS;
use super::{Cell, Spelling};

/// How likely a word is to be the secret, relative to other words.
pub(super) type Weight = u32;

/// A lexicon's words of one length, sorted. A word is named by its index here.
#[derive(Default)]
pub(super) struct SameLength {
    length: usize,
    spellings: Vec<Letter>,
    /// The letters of each word, one bit each.
    pub sets: Vec<u64>,
    pub weights: Vec<Weight>,
}

impl SameLength {
    #[inline]
    pub(super) fn spelling(&self, word: u32) -> &[Letter] {
        &self.spellings[word as usize * self.length..][..self.length]
    }

    fn words(&self) -> impl Iterator<Item = &[Letter]> {
        (0..self.sets.len() as u32).map(|word| self.spelling(word))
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

    /// What these words weigh together.
    #[inline]
    pub(super) fn total_weight(&self, words: &[u32]) -> usize {
        words
            .iter()
            .map(|&word| self.weights[word as usize] as usize)
            .sum()
    }

    /// For each letter not in `tried`, the total weight of the words that have it.
    #[inline]
    pub(super) fn counts(&self, words: &[u32], tried: u64) -> [u32; MOST_LETTERS] {
        let mut counts = [0; MOST_LETTERS];
        for &word in words {
            let weight = self.weights[word as usize];
            let mut letters = self.sets[word as usize] & !tried;
            while letters != 0 {
                counts[letters.trailing_zeros() as usize % MOST_LETTERS] += weight;
                letters &= letters - 1;
            }
        }
        counts
    }
}

/// The words and phrases that the solver knows, with their weights.
pub(crate) struct Lexicon {
    /// Each letter by its number: a to z, and then others in the order of first use.
    pub(super) letters: Vec<char>,
    pub(super) by_length: Vec<SameLength>,
    patterns: OnceLock<Patterns>,
    /// Whole phrases, with `None` for each gap.
    pub(super) phrases: Vec<(Vec<Option<char>>, Weight)>,
    /// The share of the weight that a rarer letter must save, to be chosen over a commoner one.
    pub(super) least_saving: f64,
}

/// A saving smaller than this is not worth a hint that looks wrong.
const LEAST_SAVING: f64 = 0.01;

/// A letter's number, adding the letter if it is new. `None` if there is no room for another.
fn letter_number(letters: &mut Vec<char>, c: char) -> Option<Letter> {
    if c.is_ascii() {
        return Some(c as u8 - b'a');
    }
    if !letters.contains(&c) && letters.len() < MOST_LETTERS {
        letters.push(c);
    }
    letters
        .iter()
        .position(|&other| other == c)
        .map(|place| place as Letter)
}

impl Lexicon {
    /// Builds a lexicon from lower-case entries, all of the same weight.
    pub(crate) fn new<'a>(entries: impl Iterator<Item = &'a str>, spelling: &Spelling) -> Self {
        Self {
            phrases: Vec::new(),
            least_saving: 0.0,
            ..Self::weighted(entries.map(|entry| (entry, 1)), spelling)
        }
    }

    /// Builds a lexicon from weighted entries. A phrase adds each of its words too, and a word that
    /// would bring a 65th letter is left out.
    pub(super) fn weighted<'a>(
        entries: impl Iterator<Item = (&'a str, Weight)>,
        spelling: &Spelling,
    ) -> Self {
        let mut letters: Vec<char> = ('a'..='z').collect();
        let mut unsorted: Vec<(Vec<Letter>, Vec<Weight>)> =
            vec![Default::default(); MOST_CELLS + 1];
        let mut phrases = Vec::new();
        let mut keys: Vec<Option<char>> = Vec::new();
        for (entry, weight) in entries {
            keys.clear();
            if entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
                keys.extend(entry.chars().map(Some));
            } else {
                keys.extend(spelling.cells(entry).map(|(_, key)| key));
            }
            if keys.contains(&None) {
                phrases.push((keys.clone(), weight));
            }
            for word in keys
                .split(Option::is_none)
                .filter(|word| (1..=MOST_CELLS).contains(&word.len()))
            {
                let (spellings, weights) = &mut unsorted[word.len()];
                spellings.extend(
                    word.iter()
                        .flatten()
                        .map_while(|&c| letter_number(&mut letters, c)),
                );
                if spellings.len() == (weights.len() + 1) * word.len() {
                    weights.push(weight);
                }
                spellings.truncate(weights.len() * word.len());
            }
        }
        let pack = |(length, (spellings, weights)): (usize, (Vec<Letter>, Vec<Weight>))| {
            let mut words: Vec<(&[Letter], Reverse<Weight>)> = spellings
                .chunks(length.max(1))
                .zip(weights.into_iter().map(Reverse))
                .collect();
            words.sort();
            words.dedup_by_key(|word| word.0);
            SameLength {
                length,
                spellings: words.iter().flat_map(|word| word.0).copied().collect(),
                sets: words
                    .iter()
                    .map(|word| word.0.iter().fold(0, |set, &letter| set | 1 << letter))
                    .collect(),
                weights: words.iter().map(|word| word.1.0).collect(),
            }
        };
        Self {
            letters,
            by_length: unsorted.into_iter().enumerate().map(pack).collect(),
            patterns: OnceLock::new(),
            phrases,
            least_saving: LEAST_SAVING,
        }
    }

    #[inline]
    pub(super) fn letter(&self, c: char) -> Option<Letter> {
        if c.is_ascii_lowercase() {
            return Some(c as u8 - b'a');
        }
        self.letters
            .iter()
            .position(|&other| other == c)
            .map(|place| place as Letter)
    }

    pub(super) fn letter_set(&self, letters: &[char]) -> u64 {
        letters
            .iter()
            .filter_map(|&c| self.letter(c))
            .fold(0, |set, letter| set | 1 << letter)
    }

    pub(super) fn patterns(&self) -> &Patterns {
        self.patterns
            .get_or_init(|| Patterns::new(self.by_length.iter().flat_map(SameLength::words)))
    }

    /// The words that fit one word of a puzzle.
    pub(super) fn fitting(&self, cells: &[Cell], untried: &[char]) -> Vec<u32> {
        let same_length = &self.by_length[cells.len()];
        let untried = self.letter_set(untried);
        let allowed = |cell: &Cell| {
            if let Cell::Letter(c) = cell {
                self.letter_set(&[*c])
            } else {
                untried
            }
        };
        let allowed: Vec<u64> = cells.iter().map(allowed).collect();
        let fits = |&word: &u32| {
            same_length
                .spelling(word)
                .iter()
                .zip(&allowed)
                .all(|(&letter, set)| set >> letter & 1 == 1)
        };
        (0..same_length.sets.len() as u32).filter(fits).collect()
    }
}
