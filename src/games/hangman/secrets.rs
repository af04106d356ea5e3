//! The built-in word lists, and drawing secrets from a list.

use std::sync::{Arc, LazyLock};

use super::word::COMMONEST;
use super::{ListEntry, MaskedWord, Spelling, Word};
use crate::assets;
use crate::engine::{SeededRng, pick};

/// The most words that `evil` keeps, and so the most that its record holds.
const MOST_CANDIDATES: usize = 1500;

/// A named group of built-in secrets.
pub(crate) struct Category {
    pub name: &'static str,
    pub words: Vec<ListEntry>,
}

fn words(lines: &str) -> Vec<Word> {
    lines
        .lines()
        .filter_map(|line| Word::new(line).ok())
        .collect()
}

pub(crate) fn categories() -> &'static [Category] {
    static ALL: LazyLock<Vec<Category>> = LazyLock::new(|| {
        let sections = assets::SECRETS
            .split('[')
            .filter_map(|section| section.split_once(']'));
        let category = |(name, lines): (&'static str, &str)| {
            let entry = |word: Word| ListEntry {
                written: None,
                word,
                clue: None,
                category: Some(name.into()),
            };
            Category {
                name,
                words: words(lines).into_iter().map(entry).collect(),
            }
        };
        sections.map(category).collect()
    });
    &ALL
}

/// Words checked as fit to show.
pub(crate) fn common_words() -> &'static [Word] {
    static ALL: LazyLock<Vec<Word>> = LazyLock::new(|| words(assets::COMMON_WORDS));
    &ALL
}

/// The whole dictionary. It holds slurs, so its words are for reasoning and not for showing.
pub(crate) fn dictionary() -> &'static [Word] {
    static ALL: LazyLock<Vec<Word>> = LazyLock::new(|| words(assets::DICTIONARY));
    &ALL
}

/// How hard a word is to find. It scores higher for rare letters, and for few different ones.
fn toughness(word: &Word) -> usize {
    let mut letters: Vec<char> = Spelling::Folded.letters(word).collect();
    letters.sort_unstable();
    letters.dedup();
    let ranks: usize = letters
        .iter()
        .map(|&letter| COMMONEST.find(letter).unwrap_or(10))
        .sum();
    (ranks * 10 + 200) / letters.len()
}

/// Which third of a list to draw secrets from, by how hard its words are to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Difficulty {
    Any,
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub(crate) const NAMED: [(Self, &str); 4] = [
        (Self::Any, "Any"),
        (Self::Easy, "Easy"),
        (Self::Medium, "Medium"),
        (Self::Hard, "Hard"),
    ];

    /// This difficulty's third of the entries.
    pub(crate) fn select<T>(self, mut entries: Vec<T>, word: impl Fn(&T) -> &Word) -> Vec<T> {
        if self == Self::Any || entries.len() < 3 {
            return entries;
        }
        entries.sort_by_cached_key(|entry| toughness(word(entry)));
        let third = self as usize;
        let all = entries.len();
        entries
            .drain(all * (third - 1) / 3..all * third / 3)
            .collect()
    }
}

/// The candidates for `evil` mode: one drawn word, and others of its length and alphabet.
pub(crate) fn deal_candidates(
    list: &[&Word],
    length: Option<usize>,
    rng: &mut SeededRng,
) -> Option<Arc<[Word]>> {
    let sized = |lengths: std::ops::RangeInclusive<usize>| -> Vec<&Word> {
        list.iter()
            .copied()
            .filter(|word| !word.is_phrase() && lengths.contains(&word.as_str().chars().count()))
            .collect()
    };
    let mut words = sized(length.map_or(6..=10, |length| length..=length));
    if words.is_empty() && length.is_none() {
        words = sized(2..=super::LONGEST);
    }
    let first = pick(&words, rng)?;
    let blank = MaskedWord::new(first, &Spelling::Folded);
    rng.shuffle(&mut words);
    let others = words
        .into_iter()
        .filter(|&word| word != first && blank.could_be(word, &Spelling::Folded));
    Some(
        [first]
            .into_iter()
            .chain(others)
            .take(MOST_CANDIDATES)
            .cloned()
            .collect(),
    )
}
