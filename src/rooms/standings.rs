//! Who is ahead in a room, told so that it helps nobody who is still playing.

use std::cmp::{Ordering, Reverse};
use std::io;

use crate::catalogue::Playable;
use crate::engine::{Playthrough, Seat, WordAttempt};
use crate::text::{score, spreadsheet_text};

const HARDEST_NAMED: usize = 5;
const LETTERS_NAMED: usize = 3;

/// One seat's game so far.
#[derive(Clone, Debug, Default)]
pub(super) struct SeatResult {
    name: String,
    pub is_away: bool,
    has_moved: bool,
    is_done: bool,
    has_resigned: bool,
    has_won: bool,
    /// Whether everyone in the game finished with nothing to show, as when a code is never broken.
    has_failed: bool,
    /// The score turned so that more is better or, until the end, how far they have come.
    merit: f64,
    text: String,
    attempts: Vec<WordAttempt>,
    wrong_letters: Vec<(String, char)>,
}

impl SeatResult {
    /// For someone whose game has yet to begin.
    pub(super) fn unplayed(name: &str) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }

    /// By seat.
    pub(super) fn all<G: Playable>(game: &Playthrough<G>) -> Vec<Self> {
        (0..game.state().players().len())
            .map(|seat| Self::of(game, Seat(seat)))
            .collect()
    }

    fn of<G: Playable>(game: &Playthrough<G>, seat: Seat) -> Self {
        let state = game.state();
        let standing = game.standings()[seat.0];
        let is_done = game.is_over() || state.is_scored();
        let has_resigned = game.header.resigned == Some(seat) && !state.is_scored();
        let is_alone = state.players().len() == 1;
        let text = if has_resigned {
            "Did not finish".into()
        } else if !is_alone {
            format!("{} in all", score(standing.score))
        } else if is_done {
            state.share().result
        } else {
            state.progress()
        };
        let merit = match (is_done, is_alone) {
            (true, _) => G::RANKING.merit(standing.score),
            (false, true) => game.steps().len() as f64,
            (false, false) => 0.0,
        };
        let mut attempts = if state.is_word_test() {
            state.attempts(seat)
        } else {
            Vec::new()
        };
        attempts.retain(|attempt| attempt.pass == 1);
        let name: &str = state.name(seat);
        Self {
            name: if is_done && game.header.stood_in.contains(&seat) {
                format!("Computer for {name}")
            } else {
                name.into()
            },
            is_away: false,
            has_moved: game.last_by_person().is_some(),
            is_done,
            has_resigned,
            has_won: is_done && standing.won,
            has_failed: is_done
                && (is_alone || game.header.resigned.is_none())
                && (0..state.players().len()).all(|seat| state.has_failed(Seat(seat))),
            merit,
            text,
            attempts,
            wrong_letters: state.wrong_letters(seat),
        }
    }

    /// Those who finished, then those still playing, then those who gave up.
    fn order(&self, other: &Self) -> Ordering {
        let key = |result: &Self| {
            (
                !result.has_resigned,
                result.is_done,
                result.has_won,
                result.merit,
            )
        };
        key(other)
            .partial_cmp(&key(self))
            .unwrap_or(Ordering::Equal)
    }
}

/// One player's row in the standings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub name: String,
    pub is_away: bool,
    /// Whether they played to the end.
    pub is_done: bool,
    /// From 1, once they have finished, unless they gave up or failed. Equal results share one.
    pub rank: Option<usize>,
    /// From 1, once they have moved. Those who are level share one.
    so_far: Option<usize>,
    /// How far they have come, or their result.
    pub text: String,
    /// For each word of a list that they have played: its misses, or `None` if it was lost.
    pub marks: Vec<Option<usize>>,
}

/// Every player of a room, in order of merit.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Standings {
    /// The leader first.
    pub places: Vec<Place>,
    /// The words that anyone has played. A view has them only where they give nothing away.
    pub(super) words: Vec<String>,
    /// Whether anyone played to the end.
    pub(super) has_finisher: bool,
    /// The words that were missed most, the hardest first.
    pub(super) hardest: Vec<HardWord>,
}

/// How a whole race did on one word.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HardWord {
    pub word: String,
    pub missed: usize,
    pub played: usize,
    /// The letters most often tried wrongly, the commonest first.
    pub wrong_letters: Vec<char>,
}

/// The words that anyone lost. Of those lost equally often, the one with more wrong letters is harder.
fn hardest(results: &[SeatResult], words: &[String]) -> Vec<HardWord> {
    let judge = |word: &String| {
        let attempts = || {
            results
                .iter()
                .flat_map(|result| &result.attempts)
                .filter(|attempt| attempt.word == *word)
        };
        let mut tried: Vec<char> = results
            .iter()
            .flat_map(|result| &result.wrong_letters)
            .filter(|(other, _)| other == word)
            .map(|&(_, letter)| letter)
            .collect();
        tried.sort_unstable();
        let mut runs: Vec<&[char]> = tried.chunk_by(char::eq).collect();
        runs.sort_by_key(|run| Reverse(run.len()));
        let wrong_letters = runs.iter().take(LETTERS_NAMED).map(|run| run[0]).collect();
        (
            tried.len(),
            HardWord {
                word: word.clone(),
                missed: attempts().filter(|attempt| !attempt.found).count(),
                played: attempts().count(),
                wrong_letters,
            },
        )
    };
    let mut judged: Vec<(usize, HardWord)> = words
        .iter()
        .map(judge)
        .filter(|(_, word)| word.missed > 0)
        .collect();
    judged.sort_by_key(|(wrong, word)| Reverse((word.missed, *wrong)));
    judged
        .into_iter()
        .take(HARDEST_NAMED)
        .map(|(_, word)| word)
        .collect()
}

impl Standings {
    pub(super) fn new(mut results: Vec<SeatResult>) -> Self {
        results.sort_by(SeatResult::order);
        let place = |result: &SeatResult| {
            let ahead = results
                .iter()
                .filter(|other| other.order(result).is_lt())
                .count();
            Place {
                name: result.name.clone(),
                is_away: result.is_away,
                is_done: result.is_done && !result.has_resigned,
                rank: (result.is_done && !result.has_resigned && !result.has_failed)
                    .then_some(ahead + 1),
                so_far: result.has_moved.then_some(ahead + 1),
                text: result.text.clone(),
                marks: result
                    .attempts
                    .iter()
                    .map(|attempt| attempt.found.then_some(attempt.misses))
                    .collect(),
            }
        };
        let furthest = results
            .iter()
            .map(|result| &result.attempts)
            .max_by_key(|attempts| attempts.len());
        let words: Vec<String> = furthest
            .into_iter()
            .flatten()
            .map(|attempt| attempt.word.clone())
            .collect();
        Self {
            // They are shown only at the end, and are slow to find after each move of a large race.
            hardest: if results.iter().all(|result| result.is_done) {
                hardest(&results, &words)
            } else {
                Vec::new()
            },
            places: results.iter().map(place).collect(),
            words,
            has_finisher: results
                .iter()
                .any(|result| result.is_done && !result.has_resigned),
        }
    }

    /// Where a racer comes, from 1, and of how many. Someone who has yet to move comes nowhere.
    pub(super) fn place_of(&self, name: &str) -> Option<(usize, usize)> {
        let own = self.places.iter().find(|place| place.name == name)?;
        Some((own.so_far?, self.places.len()))
    }

    /// A row for each player, a column of misses for each word, and how many they found and played.
    pub(super) fn csv(&self) -> io::Result<String> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let words = self.words.iter().map(|word| spreadsheet_text(word));
        sheet.write_record(
            ["player", "place", "result"]
                .map(String::from)
                .into_iter()
                .chain(words)
                .chain(
                    ["found", "played"]
                        .map(String::from)
                        .into_iter()
                        .filter(|_| !self.words.is_empty()),
                ),
        )?;
        for place in &self.places {
            let rank = place.rank.map_or(String::new(), |rank| rank.to_string());
            let mut row = vec![
                spreadsheet_text(&place.name),
                rank,
                spreadsheet_text(&place.text),
            ];
            row.extend(
                place
                    .marks
                    .iter()
                    .map(|mark| mark.map_or("lost".into(), |misses| misses.to_string())),
            );
            row.resize(3 + self.words.len(), String::new());
            if !self.words.is_empty() {
                row.extend(
                    [place.marks.iter().flatten().count(), place.marks.len()]
                        .map(|count| count.to_string()),
                );
            }
            sheet.write_record(row)?;
        }
        String::from_utf8(sheet.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
    }
}
