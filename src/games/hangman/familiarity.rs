//! How likely each word is to be chosen as a secret.

use super::lexicon::Weight;
use super::{Word, categories};
use crate::assets;

/// By level, from words that everyone knows to those found only in a large dictionary.
const BY_LEVEL: [Weight; 10] = [600, 300, 100, 40, 20, 10, 5, 3, 2, 1];
/// What a player's own list weighs in all, unless that makes a word weigh more than `MOST`.
const OWN_LIST: usize = 2_000_000;
const MOST: Weight = 5000;

pub(super) fn dictionary<'a>() -> impl Iterator<Item = (&'a str, Weight)> {
    let levels = assets::WORD_LEVELS.bytes().filter(u8::is_ascii_digit);
    assets::DICTIONARY.lines().zip(levels.map(|level| BY_LEVEL[usize::from(level - b'0')]))
}

/// The built-in secrets count as much as the most familiar words, and no more.
pub(super) fn secrets<'a>() -> impl Iterator<Item = (&'a str, Weight)> {
    categories()
        .iter()
        .flat_map(|category| &category.words)
        .map(|listed| (listed.word.as_str(), BY_LEVEL[0]))
}

pub(super) fn own(list: &[Word]) -> impl Iterator<Item = (&str, Weight)> {
    let weight = (OWN_LIST / list.len().max(1)).clamp(1, MOST as usize) as Weight;
    list.iter().map(move |word| (word.as_str(), weight))
}
