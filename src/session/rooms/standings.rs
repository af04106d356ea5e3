//! Who is ahead in a room, told so that it helps nobody who is still playing.

use std::cmp::Ordering;
use std::io;

use crate::catalogue::Playable;
use crate::engine::{Playthrough, Seat, WordAttempt};
use crate::text::{as_text, score};

/// One seat's game so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Run {
    is_done: bool,
    /// Compared in order: not resigned, won, and the score turned so that more is better.
    merit: (bool, bool, f64),
    text: String,
    attempts: Vec<WordAttempt>,
}

impl Run {
    pub(super) fn of<G: Playable>(game: &Playthrough<G>, seat: Seat) -> Self {
        let state = game.state();
        let standing = game.standings()[seat.0];
        let is_done = game.is_over() || state.is_scored();
        let has_resigned = game.header.resigned == Some(seat) && !state.is_scored();
        let is_alone = state.players().len() == 1;
        let text = match is_done {
            _ if has_resigned => "Did not finish".into(),
            _ if !is_alone => format!("{} in all", score(standing.score)),
            true => state.share().result,
            false => state.progress(),
        };
        let merit = match is_done {
            true => (!has_resigned, standing.won, G::RANKING.merit(standing.score)),
            false => (true, false, if is_alone { game.steps().len() as f64 } else { 0.0 }),
        };
        let mut attempts = state.attempts(seat);
        attempts.retain(|attempt| attempt.pass == 1 && state.mode() == "list");
        Self { is_done, merit, text, attempts }
    }

    /// Those who finished, then those still playing, then those who gave up.
    fn order(&self, other: &Self) -> Ordering {
        let key = |run: &Self| (run.merit.0, run.is_done, run.merit.1, run.merit.2);
        key(other).partial_cmp(&key(self)).unwrap_or(Ordering::Equal)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub name: String,
    pub is_away: bool,
    /// From 1, once they have finished. Equal results share one.
    pub rank: Option<usize>,
    /// How far they have come, or their result.
    pub text: String,
    /// For each word of a list that they have played: its misses, or `None` if it was lost.
    pub marks: Vec<Option<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Standings {
    /// The leader first.
    pub places: Vec<Place>,
    /// The words that anyone has played. A view has them only where they give nothing away.
    pub(super) words: Vec<String>,
}

impl Standings {
    /// From each player's name, whether they are away, and their game.
    pub(super) fn new(mut runs: Vec<(String, bool, Run)>) -> Self {
        runs.sort_by(|a, b| a.2.order(&b.2));
        let place = |(name, is_away, run): &(String, bool, Run)| {
            let ahead = runs.iter().filter(|other| other.2.order(run).is_lt()).count();
            Place {
                name: name.clone(),
                is_away: *is_away,
                rank: (run.is_done && run.merit.0).then_some(ahead + 1),
                text: run.text.clone(),
                marks: run
                    .attempts
                    .iter()
                    .map(|attempt| attempt.found.then_some(attempt.misses))
                    .collect(),
            }
        };
        let furthest =
            runs.iter().map(|(.., run)| &run.attempts).max_by_key(|attempts| attempts.len());
        let words = furthest.into_iter().flatten().map(|attempt| attempt.word.clone()).collect();
        Self { places: runs.iter().map(place).collect(), words }
    }

    /// A row for each player, and a column of misses for each word.
    pub(super) fn csv(&self) -> io::Result<String> {
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let words = self.words.iter().map(|word| as_text(word));
        sheet.write_record(
            ["player", "place", "result"].map(String::from).into_iter().chain(words),
        )?;
        for place in &self.places {
            let rank = place.rank.map_or(String::new(), |rank| rank.to_string());
            let mut row = vec![as_text(&place.name), rank, as_text(&place.text)];
            row.extend(
                place
                    .marks
                    .iter()
                    .map(|mark| mark.map_or("lost".into(), |misses| misses.to_string())),
            );
            row.resize(3 + self.words.len(), String::new());
            sheet.write_record(row)?;
        }
        String::from_utf8(sheet.into_inner().map_err(io::Error::other)?).map_err(io::Error::other)
    }
}
