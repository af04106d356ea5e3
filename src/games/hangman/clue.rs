//! Keeps a word out of its own clue.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Word;
use crate::text::base_letter;

const BLANK: &str = "_____";
const ENDINGS: [&str; 17] = [
    "", "s", "es", "d", "ed", "ing", "ings", "r", "er", "ers", "st", "est", "ly", "ies", "ied",
    "ier", "iest",
];
const ARTICLES: [&str; 21] = [
    "to", "a", "an", "the", "der", "die", "das", "ein", "eine", "le", "la", "les", "l", "un",
    "une", "el", "los", "las", "il", "de", "het",
];
const VOWELS: &str = "aeiouyаеиоуыэюяйьαεηιοω";
/// A word of this many letters is seen inside a longer one, as `snow` is in `snowman`.
const SHORTEST_IN_A_COMPOUND: usize = 4;

/// The runs of letters in a text, each with its place, in lower case and without accents.
fn words_of(text: &str) -> Vec<(Range<usize>, String)> {
    let mut words: Vec<(Range<usize>, String)> = Vec::new();
    for (start, c) in text
        .char_indices()
        .filter(|&(_, c)| c.is_alphabetic() || is_combining_mark(c))
    {
        let end = start + c.len_utf8();
        match words.last_mut() {
            Some((place, word)) if place.end == start => {
                place.end = end;
                word.push(base_letter(c));
            }
            _ => words.push((start..end, base_letter(c).into())),
        }
    }
    words
}

/// Whether `found` is a word, a plain inflection of it, or a compound that begins or ends with it.
fn is_form_of(found: &str, word: &str) -> bool {
    let letters = word.chars().count();
    let Some(last) = word.chars().last().filter(|_| letters > 2) else {
        return found == word
            || found
                .strip_prefix(word)
                .is_some_and(|ending| ["es", "ing", "en"].contains(&ending));
    };
    let stem = &word[..word.len() - last.len_utf8()];
    let is_inflected = found.strip_prefix(word).is_some_and(|ending| {
        let undoubled = ending.strip_prefix(last).filter(|rest| rest.len() > 1);
        let needs_e = ["d", "r", "st"].contains(&ending) && last != 'e';
        ENDINGS.contains(&undoubled.unwrap_or(ending)) && !needs_e
    });
    // As in baking, cried, wolves and кошку.
    let changes_its_end = found.strip_prefix(stem).is_some_and(|ending| match last {
        'f' => ending == "ves",
        'e' | 'y' if ["ing", "ies", "ied", "ier", "iest", "ily"].contains(&ending) => true,
        _ => {
            letters > 4
                && VOWELS.contains(last)
                && ending.starts_with(|c| VOWELS.contains(c))
                && ending.chars().count() <= 3
        }
    });
    let is_plural_of_fe = word
        .strip_suffix("fe")
        .is_some_and(|stem| found.strip_prefix(stem) == Some("ves"));
    let is_compound =
        letters >= SHORTEST_IN_A_COMPOUND && (found.starts_with(word) || found.ends_with(word));
    is_inflected
        || changes_its_end
        || is_plural_of_fe
        || is_compound
        || word.strip_suffix('s') == Some(found) && letters > 3
}

impl Word {
    /// Where a text has this word or phrase, in any plain form.
    fn places_in(&self, text: &str) -> Vec<Range<usize>> {
        let own = words_of(self.as_str());
        // These scripts put no space between words.
        if self.as_str().contains(|c| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')) {
            return text.match_indices(self.as_str()).map(|(start, found)| start..start + found.len()).collect();
        }
        // In `to walk` or `der Hund`, the second word alone gives it away.
        let own = match &own[..] {
            [(_, first), second] if ARTICLES.contains(&first.as_str()) => {
                std::slice::from_ref(second)
            }
            all => all,
        };
        let words = words_of(text);
        let matching = words.windows(own.len().max(1)).filter(|run| {
            run.iter()
                .zip(own)
                .all(|(found, word)| is_form_of(&found.1, &word.1))
        });
        matching
            .map(|run| run[0].0.start..run[run.len() - 1].0.end)
            .collect()
    }

    pub(crate) fn is_used_in(&self, text: &str) -> bool {
        !self.places_in(text).is_empty()
    }

    /// A clue with a blank wherever it has this word. `None` if nothing else is left of it.
    pub(crate) fn blanked_in(&self, clue: &str) -> Option<Box<str>> {
        if clue.is_empty() {
            return None;
        }
        let clue: String = clue.nfc().collect();
        let mut blanked = String::new();
        let mut copied = 0;
        for place in self.places_in(&clue) {
            if place.start >= copied {
                blanked += &clue[copied..place.start];
                blanked += BLANK;
            }
            copied = place.end;
        }
        blanked += &clue[copied..];
        (copied == 0 || blanked.contains(char::is_alphanumeric)).then(|| blanked.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clue_never_shows_its_word_or_a_plain_form_of_it() {
        for (word, clue, shown) in [
            ("soon", "Soon, or sooner.", "_____, or _____."),
            (
                "stop",
                "It stopped at the bus stop's sign",
                "It _____ at the bus _____'s sign",
            ),
            (
                "bake",
                "She baked, and is baking",
                "She _____, and is _____",
            ),
            ("cry", "He cried, and cries", "He _____, and _____"),
            ("knife", "Two knives", "Two _____"),
            ("shoes", "One shoe", "One _____"),
            ("snow", "A snowman", "A _____"),
            ("café", "Un CAFE noir", "Un _____ noir"),
            ("der hund", "Ein Hund bellt", "Ein _____ bellt"),
            (
                "spill the beans",
                "He spilled the beans at the end",
                "He _____ at the end",
            ),
            ("кошка", "Я вижу кошку", "Я вижу _____"),
            ("学校", "我去学校了", "我去_____了"),
            ("car", "Carry a card with care", "Carry a card with care"),
            ("on", "Only one", "Only one"),
        ] {
            assert_eq!(
                Word::new(word).unwrap().blanked_in(clue).as_deref(),
                Some(shown)
            );
        }
        assert_eq!(Word::new("hotel").unwrap().blanked_in("Hôtel"), None);
    }
}
