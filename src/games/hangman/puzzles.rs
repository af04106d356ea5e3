//! Hangman's puzzles. The candidates are the everyday words that fit, all equally likely, and every
//! order of guesses is tried.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::drawbacks::Drawback;
use super::reasons::Reason;
use super::word::COMMONEST;
use super::{Cell, Guesser, Hangman, MaskedWord, Move, Word, common_words};
use crate::engine::{
    JobControl, Line, MoveValues, PuzzleSource, SeededRng, Stopped, Theme, Unit, View, pick,
};
use crate::text;

const FINDING: Unit = Unit::Chance("find the word");
const ONE_WORD: Theme = Theme {
    id: "one-word",
    name: "Read the word",
    idea: "A blank cannot hold a letter that has been tried, hit or miss. Say the pattern aloud with each letter that is left.",
    unit: Unit::Chance("hit"),
    margin: 1.0,
    is_easy: true,
    line: None,
};
const LAST_LIFE: Theme = Theme {
    id: "last-life",
    name: "Last life",
    idea: "One miss ends it. Count the words that each letter is in, and check that a hit would not leave you guessing again.",
    unit: FINDING,
    margin: 0.1,
    is_easy: true,
    line: None,
};
const LOOK_ALIKES: Theme = Theme {
    id: "look-alikes",
    name: "Look-alikes",
    idea: "Words that differ in one letter cost a life each to rule out. The best letter sorts them into small groups, even if it hits less often.",
    unit: FINDING,
    margin: 0.07,
    is_easy: false,
    line: None,
};

const NARROW_DOWN: Theme = Theme {
    id: "narrow-down",
    name: "Narrow it down",
    idea: "Two or three letters, played out. Each answer leaves fewer words, so count again before the next.",
    line: Some(Line {
        first: &LOOK_ALIKES,
        then: &FEWER_WORDS,
        most_moves: 3,
    }),
    ..LOOK_ALIKES
};
/// The later moves of [`NARROW_DOWN`].
const FEWER_WORDS: Theme = Theme {
    id: "fewer-words",
    ..LOOK_ALIKES
};

/// How many candidates a puzzle may have. Its task lists them all.
const CANDIDATES: std::ops::RangeInclusive<usize> = 4..=9;
/// On the way to a puzzle, each guess is drawn from this many of the commonest untried letters.
const LEAD_LETTERS: usize = 5;

/// The everyday words that fit, in alphabetical order.
fn candidates(puzzle: &MaskedWord) -> Vec<&'static str> {
    let words = common_words();
    let length = puzzle.cells.len();
    let first = words.partition_point(|word| word.as_str().len() < length);
    let fits = |word: &&str| {
        word.chars()
            .zip(&puzzle.cells)
            .all(|(letter, &cell)| match cell {
                Cell::Letter(shown) => shown == letter,
                _ => !puzzle.tried.contains(&letter),
            })
    };
    words[first..]
        .iter()
        .map(Word::as_str)
        .take_while(|word| word.len() == length)
        .filter(fits)
        .collect()
}

/// The words by where a letter stands in them, one bit for each place.
fn groups<'a>(words: &[&'a str], letter: char) -> BTreeMap<u64, Vec<&'a str>> {
    let mut groups: BTreeMap<u64, Vec<&str>> = BTreeMap::new();
    for word in words {
        let places = word
            .chars()
            .fold(0, |places, other| places << 1 | u64::from(other == letter));
        groups.entry(places).or_default().push(word);
    }
    groups
}

/// How many of a group of words are found with so many lives, by the best letters.
fn found(words: &[&str], lives: usize) -> usize {
    match lives {
        0 => 0,
        // Each miss rules out a word, so all are found if there are no more words than lives.
        _ if words.len() <= lives => words.len(),
        _ => {
            let splitting = ('a'..='z').filter(|&letter| groups(words, letter).len() > 1);
            splitting
                .map(|letter| found_after(words, letter, lives))
                .max()
                .unwrap_or(0)
        }
    }
}

/// The words that each answer to a letter leaves, with the lives that it leaves.
fn outcomes<'a>(words: &[&'a str], letter: char, lives: usize) -> Vec<(Vec<&'a str>, usize)> {
    let outcome = |(places, group): (u64, Vec<&'a str>)| (group, lives - usize::from(places == 0));
    groups(words, letter).into_iter().map(outcome).collect()
}

/// How many of the words are found if this letter is next, and the best ones follow.
fn found_after(words: &[&str], letter: char, lives: usize) -> usize {
    let outcomes = outcomes(words, letter, lives).into_iter();
    outcomes.map(|(group, lives)| found(&group, lives)).sum()
}

impl PuzzleSource for Hangman {
    const THEMES: &'static [Theme] = &[ONE_WORD, LAST_LIFE, LOOK_ALIKES, NARROW_DOWN];

    fn search_move(_: &Theme, view: &View<Self>, rng: &mut SeededRng) -> Option<Move> {
        let tried = &view.guessing()?.masked.tried;
        let next: Vec<char> = COMMONEST
            .chars()
            .filter(|letter| !tried.contains(letter))
            .take(LEAD_LETTERS)
            .collect();
        pick(&next, rng).map(Move::Guess)
    }

    fn value_moves(
        theme: &Theme,
        view: &View<Self>,
        _: &JobControl,
    ) -> Result<Option<MoveValues<Move>>, Stopped> {
        let Some(puzzle) = view.guessing().map(|round| &round.masked) else {
            return Ok(None);
        };
        let lives = puzzle.lives();
        let blanks = puzzle
            .cells
            .iter()
            .filter(|&&cell| cell == Cell::Hidden)
            .count();
        let is_of_theme = match *theme {
            ONE_WORD => (1..=3).contains(&blanks),
            LAST_LIFE => lives == 1,
            FEWER_WORDS => true,
            _ => (2..=3).contains(&lives),
        };
        let words = if is_of_theme {
            candidates(puzzle)
        } else {
            Vec::new()
        };
        if *theme == ONE_WORD {
            let is_only = || {
                Guesser::new(&view.vocabulary.cached_lexicon().lexicon, puzzle).words_left()
                    == Some(1)
            };
            let &[word] = &words[..] else { return Ok(None) };
            if !is_only() {
                return Ok(None);
            }
            let figures = puzzle
                .untried()
                .into_iter()
                .map(|letter| (Move::Guess(letter), f64::from(word.contains(letter))));
            return Ok(Some(MoveValues {
                figures: figures.collect(),
                intricacy: blanks as f64 / word.len() as f64 * 2.0 - 0.3,
            }));
        }
        // With a life for every word, any letter would do.
        let is_open = if *theme == FEWER_WORDS {
            words.len() > lives
        } else {
            CANDIDATES.contains(&words.len())
        };
        if !is_open {
            return Ok(None);
        }
        let figure = |letter: char| {
            (
                Move::Guess(letter),
                found_after(&words, letter, lives) as f64 / words.len() as f64,
            )
        };
        let intricacy = (words.len() + lives).saturating_sub(5) as f64 / 7.0;
        Ok(Some(MoveValues {
            figures: puzzle.untried().into_iter().map(figure).collect(),
            intricacy,
        }))
    }

    fn explain_in_theme(
        _: &Theme,
        view: &View<Self>,
        mv: &Move,
        _: &JobControl,
    ) -> Result<Vec<Reason>, Stopped> {
        let (Some(round), &Move::Guess(typed)) = (view.guessing(), mv) else {
            return Err(Stopped);
        };
        let words = candidates(&round.masked);
        let groups = groups(&words, view.spelling.key(typed));
        let holders = words.len() - groups.get(&0).map_or(0, Vec::len);
        let sorts = Reason::Sorts {
            holders,
            words: words.len(),
            groups: groups.len(),
        };
        let length = round.masked.cells.len();
        let leaves = groups
            .into_iter()
            .rev()
            .filter(|_| words.len() > 1)
            .map(|(places, words)| Reason::Leaves {
                cells: (0..length)
                    .filter(|cell| places >> (length - 1 - cell) & 1 == 1)
                    .collect(),
                words,
            });
        Ok([sorts].into_iter().chain(leaves).collect())
    }

    fn drawback_in_theme(
        _: &Theme,
        view: &View<Self>,
        worse: &Move,
        _: &Move,
        _: &JobControl,
    ) -> Result<Option<Drawback>, Stopped> {
        let (Some(round), &Move::Guess(typed)) = (view.guessing(), worse) else {
            return Err(Stopped);
        };
        let (words, letter) = (candidates(&round.masked), view.spelling.key(typed));
        if words.iter().all(|word| !word.contains(letter)) {
            return Ok(Some(Drawback::InNoWord));
        }
        let outcomes = outcomes(&words, letter, round.masked.lives()).into_iter();
        let worst = outcomes.max_by_key(|(group, lives)| group.len() - found(group, *lives));
        Ok(worst.map(|(words, lives)| Drawback::Leaves { words, lives }))
    }

    fn task(&self, theme: &Theme) -> String {
        let words = self
            .round()
            .map(|round| candidates(&round.masked))
            .unwrap_or_default();
        match *theme {
            ONE_WORD => "Only one word fits, and one letter completes it. Which letter?".into(),
            _ => format!(
                "The word is one of {}. Which letter gives the best chance?",
                text::list(words.iter().map(|word| word.to_uppercase()))
            ),
        }
    }

    fn position_json(&self, _: &Theme) -> Value {
        let Some(round) = self.round() else {
            return Value::Null;
        };
        let puzzle = &round.masked;
        json!({
            "pattern": round.pattern("").to_lowercase(), "tried": String::from_iter(&puzzle.tried),
            "lives": puzzle.lives(), "words": candidates(puzzle),
        })
    }

    fn answer_json(&self, mv: &Move) -> Value {
        if let &Move::Guess(typed) = mv {
            json!(self.spelling.key(typed))
        } else {
            Value::Null
        }
    }
}
