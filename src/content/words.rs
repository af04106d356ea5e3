//! Word lists for Hangman.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{FileError, Loaded, Mistake, read_with};
use crate::games::hangman::Word;
use crate::text::commas;

pub(crate) fn read_words(path: &Path) -> Result<Loaded<Vec<Word>>, FileError> {
    read_with(path, words)
}

fn is_count(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// The entries of one line, without their quotes and counts.
fn entries(line: &str) -> impl Iterator<Item = &str> {
    let cells = line
        .split([',', ';', '\t'])
        .map(|cell| cell.trim().trim_matches(['"', '“', '”']))
        .filter(|cell| !cell.is_empty());
    let counted = line.contains([',', ';', '\t']);
    cells.filter(move |cell| !(counted && is_count(cell))).map(|cell| {
        cell.rsplit_once(' ').filter(|(_, last)| is_count(last)).map_or(cell, |(word, _)| word)
    })
}

pub(super) fn words(text: &str) -> Result<Loaded<Vec<Word>>, Mistake> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let top: Vec<&str> = lines.clone().take(2).map(|(_, line)| line.trim()).collect();
    let hunspell = top.first().is_some_and(|first| is_count(first));
    let has = |line: &str, test: fn(&str) -> bool| {
        line.to_lowercase().split([',', ';', '\t', ' ']).any(|cell| test(cell.trim_matches('"')))
    };
    let is_heading =
        |cell: &str| ["word", "words", "term", "count", "frequency", "rank"].contains(&cell);
    let headed = matches!(top[..], [first, second] if has(first, is_heading) && !has(first, is_count) && has(second, is_count));
    let mut words = Vec::new();
    let mut skipped = 0_usize;
    let mut first_skipped = None;
    for (number, line) in lines.skip(usize::from(hunspell || headed)) {
        let line = if hunspell { line.split(['/', '\t']).next().unwrap_or(line) } else { line };
        for entry in entries(line) {
            match Word::new(entry) {
                Ok(word) => words.push(word),
                Err(_) => {
                    skipped = skipped + 1;
                    first_skipped = first_skipped.or(Some((number, entry)));
                }
            }
        }
    }
    const EXPECTED: &str = "a playable word: two letters or more, with no digits or symbols";
    if words.is_empty() {
        return Err(first_skipped.map_or_else(
            || Mistake::new(format!("found no words, expected {EXPECTED}")),
            |(line, entry)| Mistake::found(line, entry, EXPECTED),
        ));
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(words.len(), Default::default());
    let mut fresh =
        words.iter().map(|word| seen.insert(word.as_str())).collect::<Vec<bool>>().into_iter();
    words.retain(|_| fresh.next().unwrap_or(true));
    let noun = if skipped == 1 { "entry" } else { "entries" };
    let notices = first_skipped.map(|(line, _)| {
        format!("Skipped {} unplayable {noun}, starting at line {line}.", commas(skipped))
    });
    Ok(Loaded { value: words, notices: notices.into_iter().collect() })
}
