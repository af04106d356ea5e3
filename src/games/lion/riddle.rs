//! A riddle, its clue, and which answers count.

use serde::{Deserialize, Serialize};

use crate::text;

/// An answer of at least this many letters may have one typing mistake.
const FORGIVING_LENGTH: usize = 6;
/// Words that may come before an answer, without their apostrophes.
const LEAD_INS: [&str; 23] = [
    "a", "an", "the", "my", "your", "his", "her", "our", "their", "some", "its", "it", "is", "i",
    "im", "am", "you", "youre", "they", "theyre", "are", "thats", "think",
];

/// A riddle in a pack, with its answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Riddle {
    pub question: String,
    /// One answer, or several split by ` / `.
    pub answer: String,
    /// Wrong answers to offer beside the right one, split by ` / `.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub wrong: String,
    /// Whether a young child could solve it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub easy: bool,
}

fn alternatives(list: &str) -> impl Iterator<Item = &str> {
    list.split(" / ")
        .map(str::trim)
        .filter(|one| !one.is_empty())
}

impl Riddle {
    pub(crate) fn first_answer(&self) -> &str {
        alternatives(&self.answer).next().unwrap_or_default()
    }

    pub(super) fn decoys(&self) -> impl Iterator<Item = &str> {
        alternatives(&self.wrong)
    }

    /// Whether an entry is one of the answers, ignoring case and a leading article.
    pub(crate) fn is_exact_answer(&self, entry: &str) -> bool {
        let entry = normalise(entry);
        alternatives(&self.answer)
            .chain([self.answer.as_str()])
            .any(|answer| normalise(answer) == entry)
    }

    /// Whether an entry counts as right. In an answer made of words, it forgives punctuation, a
    /// plural, a lead-in such as "it's" and one typing mistake.
    pub(crate) fn accepts(&self, entry: &str) -> bool {
        let is_decoy = self
            .decoys()
            .any(|decoy| normalise(decoy) == normalise(entry));
        self.is_exact_answer(entry)
            || !is_decoy && alternatives(&self.answer).any(|answer| is_near(answer, entry))
    }

    /// The answer with most letters hidden, as in `z _ b _ _`. For an answer of one character, a
    /// few characters to choose from.
    pub(crate) fn clue(&self) -> String {
        let letters: Vec<char> = normalise(self.first_answer()).chars().collect();
        match letters[..] {
            [digit @ '0'..='9'] => neighbours_clue("0123456789", digit),
            [letter @ 'a'..='z'] => neighbours_clue("abcdefghijklmnopqrstuvwxyz", letter),
            [letter] if letter.is_alphabetic() => "a single letter, not one of a to z".into(),
            [symbol] => {
                let mut symbols: Vec<String> = ['#', '%', '&']
                    .into_iter()
                    .filter(|&other| other != symbol)
                    .take(2)
                    .chain([symbol])
                    .map(String::from)
                    .collect();
                symbols.sort();
                format!("one of {}", symbols.join(" "))
            }
            _ => {
                let shown = |place: usize| place.is_multiple_of(2) && place + 1 < letters.len();
                let cells = letters
                    .iter()
                    .enumerate()
                    .map(|(place, &c)| if c == ' ' || shown(place) { c } else { '_' });
                cells.map(String::from).collect::<Vec<_>>().join(" ")
            }
        }
    }
}

/// A clue that names three neighbours in an alphabet, one of which is the character.
fn neighbours_clue(alphabet: &str, character: char) -> String {
    let start = (alphabet.find(character).unwrap_or(0) / 3 * 3).min(alphabet.len() - 3);
    format!(
        "one of {}",
        text::list(alphabet[start..start + 3].chars().map(String::from))
    )
}

/// An answer without its case, outer spaces, curly apostrophes or leading article.
fn normalise(answer: &str) -> String {
    let answer = text::clean(answer).to_lowercase().replace('’', "'");
    let bare = ["a ", "an ", "the "]
        .iter()
        .find_map(|article| answer.strip_prefix(article));
    bare.unwrap_or(&answer).to_owned()
}

fn words(phrase: &str) -> Vec<String> {
    let plain = phrase.to_lowercase().replace(['\'', '’'], "");
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

/// The words joined into one, first whole and then with each lead-in dropped in turn.
fn readings(words: &[String]) -> impl Iterator<Item = String> {
    let leading = words
        .iter()
        .take_while(|word| LEAD_INS.contains(&word.as_str()))
        .count();
    (0..words.len().min(leading + 1)).map(|start| words[start..].concat())
}

fn is_plural_of(plural: &str, one: &str) -> bool {
    const ENDINGS: [[&str; 2]; 12] = [
        ["s", ""],
        ["es", ""],
        ["ies", "y"],
        ["ves", "f"],
        ["ves", "fe"],
        ["i", "us"],
        ["men", "man"],
        ["children", "child"],
        ["feet", "foot"],
        ["teeth", "tooth"],
        ["mice", "mouse"],
        ["geese", "goose"],
    ];
    one.chars().count() > 1
        && ENDINGS.iter().any(|[many, single]| {
            plural
                .strip_suffix(many)
                .is_some_and(|stem| one.strip_suffix(single) == Some(stem))
        })
}

fn is_near(answer: &str, entry: &str) -> bool {
    let is_words = answer
        .chars()
        .all(|c| c.is_alphabetic() || " '’-".contains(c));
    let answer = words(&normalise(answer)).concat();
    is_words
        && !answer.is_empty()
        && readings(&words(entry)).any(|entry| {
            let is_slip = answer.chars().count() >= FORGIVING_LENGTH
                && strsim::osa_distance(&answer, &entry) == 1;
            entry == answer
                || is_plural_of(&entry, &answer)
                || is_plural_of(&answer, &entry)
                || is_slip
        })
}
