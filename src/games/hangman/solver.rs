//! Hangman's solver, which finds the letter that loses the fewest words.
//!
//! Each of the commonest letters is tried, followed by a narrower search to the end of every
//! word that fits. Where no known word fits, letter patterns take over.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::letter::{Letter, MOST_LETTERS};
use super::lexicon::{Lexicon, Weight};
use super::search::{Position, Search};
use super::{Cell, MaskedWord, Spelling, Word};
use crate::engine::{JobControl, Stopped};

/// How many letters the expert tries.
pub(crate) const EXPERT_WIDTH: usize = 8;
/// When more than this many words fit, the expert tries fewer letters, so that a guess stays quick.
const MANY_WORDS: usize = 1000;
const WIDTH_FOR_MANY_WORDS: usize = 3;

/// The chance that a secret is a known phrase, where one fits.
const KNOWN_PHRASE_CHANCE: f32 = 0.9;

/// The solver for one puzzle: it holds the known words that fit, and rates letters by them.
#[derive(Clone)]
pub(crate) struct Guesser<'a> {
    lexicon: &'a Lexicon,
    masked: MaskedWord,
    /// For each word of the puzzle: its cells, and the known words that fit.
    words: Vec<(std::ops::Range<usize>, Vec<u32>)>,
}

impl<'a> Guesser<'a> {
    pub(crate) fn new(lexicon: &'a Lexicon, masked: &MaskedWord) -> Self {
        let mut start = 0;
        let untried: Vec<char> = masked.untried();
        let word = |cells: &[Cell]| {
            let range = start..start + cells.len();
            start = range.end + 1;
            (range, lexicon.fitting(cells, &untried))
        };
        let words = masked
            .cells
            .split(|&cell| cell == Cell::Gap)
            .map(word)
            .filter(|(range, _)| !range.is_empty())
            .collect();
        Self {
            lexicon,
            masked: masked.clone(),
            words,
        }
    }

    fn after(&self, letter: char, places: &[usize]) -> Self {
        let mut masked = self.masked.clone();
        masked.reveal(letter, places);
        let narrowed = |(range, fitting): &(std::ops::Range<usize>, Vec<u32>)| {
            let same_length = &self.lexicon.by_length[range.len()];
            let wanted = places
                .iter()
                .filter(|place| range.contains(place))
                .fold(0, |bits, place| bits | 1 << (place - range.start));
            let known = self.lexicon.letter(letter);
            // A loop, because a build without LTO does not inline `filter` here.
            let mut left: Vec<u32> = Vec::new();
            for &word in fitting {
                if known.map_or(0, |letter| same_length.places(word, letter)) == wanted {
                    left.push(word);
                }
            }
            (range.clone(), left)
        };
        Self {
            lexicon: self.lexicon,
            masked,
            words: self.words.iter().map(narrowed).collect(),
        }
    }

    /// Where a search starts, if the puzzle is one word and some words fit.
    fn position(&self) -> Option<Position<'_>> {
        match &self.words[..] {
            [(range, fitting)] if !fitting.is_empty() => Some(Position {
                same_length: &self.lexicon.by_length[range.len()],
                words: fitting,
                tried: self.lexicon.letter_set(&self.masked.tried),
                lives: self.masked.lives(),
            }),
            _ => None,
        }
    }

    /// How many known words fit. `None` for a phrase.
    pub(crate) fn words_left(&self) -> Option<usize> {
        (self.words.len() == 1).then(|| self.words[0].1.len())
    }

    /// The known phrases that fit the whole puzzle.
    pub(super) fn phrases(&self) -> Vec<&'a (Vec<Option<char>>, Weight)> {
        let fits = |(&key, &cell): (&Option<char>, &Cell)| match (key, cell) {
            (None, Cell::Gap) => true,
            (Some(key), Cell::Letter(shown)) => key == shown,
            (Some(key), Cell::Hidden) => !self.masked.tried.contains(&key),
            _ => false,
        };
        let cells = &self.masked.cells;
        self.lexicon
            .phrases
            .iter()
            .filter(|(keys, _)| keys.len() == cells.len() && keys.iter().zip(cells).all(fits))
            .collect()
    }

    /// The cell that a letter most often fills in what is known to fit, if it fills any.
    pub(super) fn likeliest_cell(&self, letter: char) -> Option<usize> {
        let mut shares = vec![0.0; self.masked.cells.len()];
        for (keys, _) in self.phrases() {
            for (share, _) in shares
                .iter_mut()
                .zip(keys)
                .filter(|(_, key)| **key == Some(letter))
            {
                *share += 1.0;
            }
        }
        let letter = self.lexicon.letter(letter)?;
        for (range, fitting) in &self.words {
            let same_length = &self.lexicon.by_length[range.len()];
            let total_weight = same_length.total_weight(fitting) as f64;
            for &word in fitting {
                let cells = range
                    .clone()
                    .zip(same_length.spelling(word))
                    .filter(|&(_, &other)| other == letter);
                for (cell, _) in cells {
                    shares[cell] += f64::from(same_length.weights[word as usize]) / total_weight;
                }
            }
        }
        (0..shares.len())
            .filter(|&cell| shares[cell] > 0.0)
            .max_by(|&a, &b| shares[a].total_cmp(&shares[b]))
    }

    /// The chance of finding the word if this letter is next. `None` unless known words fit it.
    pub(super) fn win_chance(&self, letter: char) -> Option<f64> {
        let at: Position = self.position()?;
        Some(1.0 - self.lost(letter)? as f64 / at.same_length.total_weight(at.words) as f64)
    }

    /// Each untried letter with its chance of being a hit, the likeliest first.
    pub(crate) fn chances(&self) -> Vec<(char, f32)> {
        let lexicon = self.lexicon;
        let mut misses = [1.0_f32; MOST_LETTERS];
        let untried: Vec<char> = self.masked.untried();
        for (range, fitting) in self
            .words
            .iter()
            .filter(|(range, _)| self.masked.cells[range.clone()].contains(&Cell::Hidden))
        {
            let hits = if fitting.is_empty() {
                let known = |cell: &Cell| {
                    if let Cell::Letter(c) = cell {
                        lexicon.letter(*c)
                    } else {
                        None
                    }
                };
                let word: Vec<Option<Letter>> =
                    self.masked.cells[range.clone()].iter().map(known).collect();
                lexicon
                    .patterns()
                    .chances(&word, lexicon.letter_set(&untried))
            } else {
                let same_length = &lexicon.by_length[range.len()];
                let total_weight = same_length.total_weight(fitting) as f32;
                let counts: [u32; MOST_LETTERS] = same_length.counts(fitting, 0);
                let mut shares: [f32; MOST_LETTERS] = [0.0; MOST_LETTERS];
                // Most of the array is unused, and this runs for every guess of a solve.
                for letter in 0..lexicon.letters.len() {
                    shares[letter] = counts[letter] as f32 / total_weight;
                }
                shares
            };
            for (miss, hit) in misses.iter_mut().zip(hits) {
                *miss *= 1.0 - hit;
            }
        }
        let phrases = self.phrases();
        let chance = |c: char| {
            let by_words = lexicon
                .letter(c)
                .map_or(0.0, |letter| 1.0 - misses[usize::from(letter)]);
            if phrases.is_empty() {
                return (c, by_words);
            }
            let holders = phrases.iter().filter(|(keys, _)| keys.contains(&Some(c)));
            let whole = holders.map(|phrase| phrase.1).sum::<Weight>() as f32
                / phrases.iter().map(|phrase| phrase.1).sum::<Weight>() as f32;
            (c, by_words + (whole - by_words) * KNOWN_PHRASE_CHANCE)
        };
        let mut chances: Vec<(char, f32)> = untried.into_iter().map(chance).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        chances
    }

    /// An untried letter's chance of being a hit.
    pub(super) fn chance(&self, letter: char) -> f64 {
        let rated = self.chances().into_iter().find(|rated| rated.0 == letter);
        rated.map_or(0.0, |(_, chance)| chance.into())
    }

    /// The weight of the words that are lost by guessing this letter. `None` if none fit.
    pub(crate) fn lost(&self, letter: char) -> Option<usize> {
        Some(self.lost_within(&mut Search::default(), self.position()?, letter, usize::MAX))
    }

    fn lost_within(&self, search: &mut Search, at: Position, letter: char, limit: usize) -> usize {
        match self.lexicon.letter(letter) {
            Some(letter) => search.lost_after(at, letter, limit),
            None => search.lost(
                Position {
                    lives: at.lives - 1,
                    ..at
                },
                limit,
            ),
        }
    }

    /// The best of the `width` likeliest letters, and its chance of being a hit.
    pub(crate) fn best(&self, width: usize) -> Option<(char, f32)> {
        let chances = self.chances();
        let mut search = Search::default();
        let width = if self.words_left() > Some(MANY_WORDS) {
            width.min(WIDTH_FOR_MANY_WORDS)
        } else {
            width
        };
        let mut best = *chances.first()?;
        let mut fewest = usize::MAX;
        let Some(at) = self.position() else {
            return Some(best);
        };
        let total_weight: usize = at.same_length.total_weight(at.words);
        let saving = (total_weight as f64 * self.lexicon.least_saving) as usize;
        for &(letter, chance) in chances
            .iter()
            .take(width)
            .filter(|&&(_, chance)| width > 1 && chance > 0.0)
        {
            let lost: usize = self.lost_within(&mut search, at, letter, fewest);
            if lost < fewest {
                best = (letter, chance);
                fewest = lost.saturating_sub(saving);
            }
            if fewest == 0 || chance == 1.0 {
                break;
            }
        }
        Some(best)
    }

    /// A shortcut for a secret that is the one word that fits. Each of its letters is a certain
    /// hit, so [`Self::best`] would take them in the alphabet's order.
    fn spell_out(&self, secrets: &[(usize, &Word)]) -> Option<(usize, SolverResult)> {
        let (&[(index, secret)], Some(at)) = (secrets, self.position()) else {
            return None;
        };
        let &[word] = at.words else { return None };
        let spelling = at.same_length.spelling(word).iter();
        let is_secret: bool = spelling
            .map(|&letter| self.lexicon.letters[usize::from(letter)])
            .eq(secret.as_str().chars());
        if !is_secret || at.lives == 0 || !self.lexicon.phrases.is_empty() {
            return None;
        }
        let mut tried: String = self.masked.tried.iter().collect();
        let left: u64 = at.same_length.sets[word as usize] & !at.tried;
        for &letter in &self.masked.alphabet {
            if self
                .lexicon
                .letter(letter)
                .is_some_and(|letter| left >> letter & 1 == 1)
            {
                tried.push(letter);
            }
        }
        Some((index, SolverResult { tried, won: true }))
    }

    /// Plays secrets that all fit this puzzle. They share each guess until a reply tells them
    /// apart.
    fn play(
        &self,
        secrets: &[(usize, &Word)],
        width: usize,
        progress: &(impl Fn(usize) -> Result<(), Stopped> + Sync),
    ) -> Result<Vec<(usize, SolverResult)>, Stopped> {
        if let Some(result) = self.spell_out(secrets) {
            progress(1)?;
            return Ok(vec![result]);
        }
        let best = if self.masked.is_over() {
            None
        } else {
            self.best(width)
        };
        let Some((letter, _)) = best else {
            progress(secrets.len())?;
            let result = SolverResult {
                tried: self.masked.tried.iter().collect(),
                won: self.masked.is_solved(),
            };
            return Ok(secrets
                .iter()
                .map(|&(index, _)| (index, result.clone()))
                .collect());
        };
        let play = |(places, group): (Vec<usize>, Vec<_>)| {
            self.after(letter, &places).play(&group, width, progress)
        };
        let played: Result<Vec<_>, _> =
            group_by(secrets, |secret| Spelling::Folded.places(secret, letter))
                .into_par_iter()
                .map(play)
                .collect();
        Ok(played?.into_iter().flatten().collect())
    }
}

/// Numbered secrets that have the same key, such as the places of a letter, with that key.
type PatternGroup<'a, K> = (K, Vec<(usize, &'a Word)>);

/// Groups secrets by a key, the largest group first.
fn group_by<'a, K: Eq + std::hash::Hash>(
    secrets: &[(usize, &'a Word)],
    key: impl Fn(&Word) -> K,
) -> Vec<PatternGroup<'a, K>> {
    let mut group_by: rustc_hash::FxHashMap<K, Vec<_>> = Default::default();
    for &secret in secrets.iter() {
        group_by.entry(key(secret.1)).or_default().push(secret);
    }
    let mut group_by: Vec<_> = group_by.into_iter().collect();
    group_by.sort_by_key(|(_, group)| Reverse(group.len()));
    group_by
}

/// How the computer did against one secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SolverResult {
    pub tried: String,
    pub won: bool,
}

impl Lexicon {
    /// Plays every secret, trying `width` letters at each step. A width of 1 is plain greedy play.
    pub(crate) fn play_all(
        &self,
        secrets: &[Word],
        width: usize,
        control: &JobControl,
    ) -> Result<Vec<SolverResult>, Stopped> {
        let done = AtomicUsize::new(0);
        let progress = |more: usize| control.report(done.fetch_add(more, Relaxed), secrets.len());
        let numbered: Vec<(usize, &Word)> = secrets.iter().enumerate().collect();
        let play = |(masked, group): PatternGroup<MaskedWord>| {
            Guesser::new(self, &masked).play(&group, width, &progress)
        };
        let played: Result<Vec<_>, _> = group_by(&numbered, |secret| {
            MaskedWord::new(secret, &Spelling::Folded)
        })
        .into_par_iter()
        .map(play)
        .collect();
        let mut played: Vec<(usize, SolverResult)> = played?.into_iter().flatten().collect();
        played.sort_unstable_by_key(|&(index, _)| index);
        Ok(played.into_iter().map(|(_, result)| result).collect())
    }
}
