//! How likely each word is to be chosen as a secret.

use super::lexicon::Weight;
use super::{Word, categories};
use crate::assets;

/// A word's weight by its level, from words that everyone knows to those only in a large
/// dictionary.
const BY_LEVEL: [Weight; 10] = [600, 300, 100, 40, 20, 10, 5, 3, 2, 1];
/// The total weight of a player's own list, unless that makes a word weigh more than `MOST_WEIGHT`.
const OWN_LIST_WEIGHT: usize = 2_000_000;
const MOST_WEIGHT: Weight = 5000;

pub(super) fn dictionary<'a>() -> impl Iterator<Item = (&'a str, Weight)> {
    let levels = assets::WORD_LEVELS.bytes().filter(u8::is_ascii_digit);
    assets::DICTIONARY
        .lines()
        .zip(levels.map(|level| BY_LEVEL[usize::from(level - b'0')]))
}

/// The built-in secrets count as much as the most familiar words, and no more.
pub(super) fn secrets<'a>() -> impl Iterator<Item = (&'a str, Weight)> {
    categories()
        .iter()
        .flat_map(|category| &category.words)
        .map(|entry| (entry.word.as_str(), BY_LEVEL[0]))
}

pub(super) fn own(list: &[Word]) -> impl Iterator<Item = (&str, Weight)> {
    let weight = (OWN_LIST_WEIGHT / list.len().max(1)).clamp(1, MOST_WEIGHT as usize) as Weight;
    list.iter().map(move |word| (word.as_str(), weight))
}
