//! Statistics and leaderboards. All derive from the history, so none can disagree with it.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::history::Outcome;
use super::{History, Summary};
use crate::catalogue::GameId;
use crate::engine::{Contest, PersonId, Rival};
use crate::games::mastermind;

/// One player's statistics over their finished plays of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PlayerRecord {
    pub games: usize,
    pub wins: usize,

    /// The best score on the leaderboard where the player has most games.
    pub best: Option<f64>,

    /// How often each tag was seen, by kind and name.
    pub tags: BTreeMap<(String, String), usize>,
}

impl PlayerRecord {
    /// Codes that took this many guesses or more are counted together.
    pub(crate) const MANY_GUESSES: usize = 9;

    /// How many of Mastermind's codes were broken in one guess, in two, and so on.
    pub(crate) fn codes_by_guesses(&self) -> [usize; Self::MANY_GUESSES] {
        let mut counts = [0; Self::MANY_GUESSES];
        for guesses in 1..=mastermind::MOST_GUESSES {
            counts[guesses.min(Self::MANY_GUESSES) - 1] +=
                self.times(mastermind::GUESSES, &guesses.to_string());
        }
        counts
    }

    pub(crate) fn times(&self, kind: &str, name: &str) -> usize {
        self.tags
            .get(&(kind.to_owned(), name.to_owned()))
            .copied()
            .unwrap_or(0)
    }
}

/// The top ten scores of one contest.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Leaderboard {
    pub title: String,
    /// The best first: name, score and date.
    pub places: Vec<(String, f64, Date)>,
}

impl Leaderboard {
    pub(crate) const PLACES: usize = 10;
}

impl Summary {
    /// The leaderboard that this game counts for, if any.
    pub(crate) fn ranked_in(&self) -> Option<&Contest> {
        if self.finished && self.header.unranked().is_none() {
            self.contest.as_ref()
        } else {
            None
        }
    }
}

impl History {
    /// A player's finished games, the oldest first.
    fn played(&self, game: GameId, player: PersonId) -> impl Iterator<Item = (&Summary, &Outcome)> {
        let finished = self.of(game).rev().filter(|summary| summary.finished);
        finished.filter_map(move |summary| Some((summary, summary.person(player)?)))
    }

    pub(crate) fn record(&self, game: GameId, player: PersonId) -> PlayerRecord {
        let mut record = PlayerRecord::default();
        let mut ranked: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
        for (summary, person) in self.played(game, player) {
            record.games += 1;
            record.wins += usize::from(person.won);

            if let Some(contest) = summary.ranked_in() {
                ranked.entry(&contest.id).or_default().push(person.score);
            }

            for tag in person.tags.iter() {
                *record
                    .tags
                    .entry((tag.kind.to_string(), tag.name.clone()))
                    .or_default() += 1;
            }
        }
        let merit = |score: &f64| game.ranking().merit(*score);
        let usual = ranked
            .into_values()
            .max_by_key(Vec::len)
            .unwrap_or_default();
        record.best = usual
            .into_iter()
            .max_by(|a, b| merit(a).total_cmp(&merit(b)));
        record
    }

    /// The strongest rival whom a player has beaten, in any game.
    pub(crate) fn best_beaten(&self, player: PersonId) -> Option<Rival> {
        self.games
            .iter()
            .filter_map(|summary| summary.person(player)?.beaten)
            .max()
    }

    /// The rival whom a player is to meet next.
    pub(crate) fn next_rival(&self, player: PersonId) -> Rival {
        self.best_beaten(player)
            .map_or(Rival::default(), |beaten| beaten.next().unwrap_or(beaten))
    }

    /// Each ranked try at a day's challenge, the best first.
    pub(crate) fn daily_board(&self, game: GameId, day: Date) -> Vec<(&str, f64)> {
        let tries = self
            .of(game)
            .rev()
            .filter(|summary| summary.header.daily == Some(day) && summary.ranked_in().is_some());
        let mut places: Vec<(&str, f64)> = tries
            .flat_map(|summary| self.people_in(summary))
            .map(|(name, person)| (name, person.score))
            .collect();
        places.sort_by(|a, b| {
            game.ranking()
                .merit(b.1)
                .total_cmp(&game.ranking().merit(a.1))
        });
        places
    }

    /// A leaderboard for each contest that has a ranked game.
    pub(crate) fn leaderboards(&self, game: GameId) -> Vec<Leaderboard> {
        if let Some(shared) = &self.shared_boards {
            return shared.get(&game).cloned().unwrap_or_default();
        }
        let mut boards: BTreeMap<&str, Leaderboard> = BTreeMap::new();
        for summary in self.of(game).rev() {
            let Some(Contest { id, title }) = summary.ranked_in() else {
                continue;
            };
            let board = boards.entry(id).or_insert_with(|| Leaderboard {
                title: title.clone(),
                places: Vec::new(),
            });
            let date = summary.header.date.date();
            board.places.extend(
                self.people_in(summary)
                    .map(|(name, person)| (name.to_owned(), person.score, date)),
            );
        }
        let merit = |score: f64| game.ranking().merit(score);
        for board in boards.values_mut() {
            board
                .places
                .sort_by(|a, b| merit(b.1).total_cmp(&merit(a.1)));
            board.places.truncate(Leaderboard::PLACES);
        }
        boards.into_values().collect()
    }
}
