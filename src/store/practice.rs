//! Every first try at a puzzle, one to a file. Ratings derive from them, and are never stored.

use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{
    Glicko2Config, Glicko2Rating, decay_deviation, expected_score, glicko2,
};

use super::disk::{parse, toml_text};
use super::{Backing, Owner, Person};
use crate::catalogue::GameId;
use crate::content::FileError;
use crate::engine::{FORMAT, PersonId, RecordId, Seed, Theme};

/// Where everyone starts: among the puzzles that the obvious move solves.
const NEWCOMER: Glicko2Rating = Glicko2Rating {
    rating: 1000.0,
    deviation: 250.0,
    volatility: 0.06,
};
/// How unsure a puzzle's own rating is, since it is only an estimate.
const PUZZLE_DEVIATION: f64 = 120.0;
/// The most that one first try moves its theme's puzzles, on a server.
const CORRECTION_STEP: f64 = 8.0;
/// The days until a mistake returns, by how many times running it has been put right.
const INTERVALS: [i32; 5] = [1, 3, 7, 21, 60];
/// How many of the latest tries a theme is judged by.
const RECENT: usize = 20;

/// Which puzzle was tried, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(crate) enum PuzzleId {
    Rated {
        theme: String,
        seed: Seed,
        rating: u32,
    },
    /// `place` counts from 1 in its run.
    Streak {
        theme: String,
        seed: Seed,
        place: usize,
    },
    Lesson {
        theme: String,
    },
    /// The puzzle of a day's round.
    Daily {
        day: Date,
    },
    /// The position after so many moves of a game.
    Mistake {
        record: RecordId,
        moves: usize,
    },
}

/// One player's first try at one puzzle, as its file holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PuzzleTry {
    format: u32,
    id: RecordId,
    date: DateTime,
    game: GameId,
    player: String,
    /// `None` on a server, which keeps that apart, and in a file that has only a name.
    person: Option<PersonId>,
    /// At the first try, with no help.
    solved: bool,
    puzzle: PuzzleId,
}

impl PuzzleTry {
    fn file_name(&self) -> String {
        format!("puzzles/{}-{}.toml", self.game.id(), self.id)
    }

    /// Of a puzzle that was played without a guide.
    fn theme(&self) -> Option<&str> {
        match &self.puzzle {
            PuzzleId::Rated { theme, .. } | PuzzleId::Streak { theme, .. } => Some(theme),
            PuzzleId::Lesson { .. } | PuzzleId::Daily { .. } | PuzzleId::Mistake { .. } => None,
        }
    }
}

/// How one try at a puzzle went.
pub(crate) struct PuzzleResult {
    /// It sorts by time, among the ids of games too.
    pub id: RecordId,
    pub is_solved: bool,
    /// The day whose round it belongs to.
    pub daily: Option<Date>,
}

/// How the latest tries at one theme went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ThemeRecord {
    pub theme: &'static Theme,
    pub tried: usize,
    pub solved: usize,
}

impl ThemeRecord {
    pub(crate) fn in_words(&self) -> String {
        match self.tried {
            0 => "not tried yet".into(),
            tried => format!("{} of {tried} solved", self.solved),
        }
    }

    /// The chance of solving the next, by Laplace's rule, so that one miss is not damning.
    fn chance_of_solving(&self) -> f64 {
        (self.solved + 1) as f64 / (self.tried + 2) as f64
    }
}

/// One player's tries at one game's puzzles.
#[derive(Clone, Debug)]
pub(crate) struct Practice {
    game: GameId,
    player: Person,
    /// The oldest first.
    tries: Vec<PuzzleTry>,
    /// Files that could not be opened. They are left as they are.
    pub problems: Vec<FileError>,
}

/// Every player's tries at puzzles.
#[derive(Clone)]
pub(crate) struct PuzzleTries(pub(super) Backing);

impl PuzzleTries {
    pub(crate) fn practice(&self, game: GameId, player: &Person) -> Practice {
        let mut practice = Practice {
            game,
            player: player.clone(),
            tries: Vec::new(),
            problems: Vec::new(),
        };
        let documents = &self.0.documents;
        let names = documents.list("puzzles").unwrap_or_else(|problem| {
            practice.problems.push(problem);
            Vec::new()
        });
        let players = self.0.players.fresh_list();
        let is_own = |attempt: &PuzzleTry| {
            let id = attempt
                .person
                .unwrap_or_else(|| PersonId::of_first_named(&attempt.player));
            self.0.owner == Owner::Guest || players.recognise(id, &attempt.player) == player.id
        };
        let prefix = format!("puzzles/{}", game.id());
        for name in names.iter().filter(|name| name.starts_with(&prefix)) {
            let read = documents.read(name).and_then(|text| {
                parse::<PuzzleTry>(&text.unwrap_or_default())
                    .map_err(|problem| problem.in_file(&documents.path(name)))
            });
            match read {
                Ok(attempt) if is_own(&attempt) && attempt.game == game => {
                    practice.tries.push(attempt)
                }
                Ok(_) => {}
                Err(problem) => practice.problems.push(problem),
            }
        }
        practice.tries.sort_by(|a, b| a.id.cmp(&b.id));
        practice.tries.dedup_by(|a, b| a.id == b.id);
        practice
    }

    pub(crate) fn correction(&self, theme: &str) -> f64 {
        self.0.documents.theme_correction(theme)
    }
}

fn puzzle_rating(rating: u32) -> Glicko2Rating {
    Glicko2Rating {
        rating: rating.into(),
        deviation: PUZZLE_DEVIATION,
        ..NEWCOMER
    }
}

/// Each day away is one of Glickman's rating periods, in which the deviation grows.
fn after_days_away(mut player: Glicko2Rating, days: i32) -> Glicko2Rating {
    for _ in 1..days {
        if player.deviation >= NEWCOMER.deviation {
            break;
        }
        player = decay_deviation(&player);
    }
    player
}

impl Practice {
    /// Adds a try and saves it. A save that fails is tried again, as a game's is.
    pub(crate) fn note(&mut self, tries: &PuzzleTries, puzzle: PuzzleId, solved: bool) {
        let backing = &tries.0;

        let correction: Option<(String, f64)> = match &puzzle {
            PuzzleId::Rated { theme, rating, .. } => {
                let player = Glicko2Rating {
                    rating: self.rating().into(),
                    ..puzzle_rating(0)
                };
                let (expected, _) = expected_score(&player, &puzzle_rating(*rating));
                Some((
                    theme.clone(),
                    CORRECTION_STEP * (expected - f64::from(solved)),
                ))
            }
            _ => None,
        };
        let attempt = PuzzleTry {
            format: FORMAT,
            id: backing.clock.new_id(),
            date: backing.clock.now(),
            game: self.game,
            player: self.player.name.clone(),
            person: (backing.owner == Owner::LocalPlayer).then_some(self.player.id),
            solved,
            puzzle,
        };
        let name = attempt.file_name();
        self.tries.push(attempt.clone());
        let documents = Arc::clone(&backing.documents);
        let save = move || {
            documents.write(&name, &toml_text(&attempt)?)?;
            correction
                .as_ref()
                .map_or(Ok(()), |(theme, by)| documents.correct_theme(theme, *by))
        };
        backing
            .failed_saves
            .try_or_keep("puzzle", None, Box::new(save));
    }

    /// The Glicko-2 rating at the start, and after each rated puzzle.
    pub(crate) fn ratings(&self) -> Vec<f64> {
        let mut player = NEWCOMER;
        let mut ratings = vec![player.rating];
        let mut last_day: Option<Date> = None;
        for attempt in &self.tries {
            let PuzzleId::Rated { rating, .. } = attempt.puzzle else {
                continue;
            };
            let day = attempt.date.date();
            player = after_days_away(
                player,
                last_day
                    .replace(day)
                    .map_or(0, |last| (day - last).get_days()),
            );
            let puzzle = puzzle_rating(rating);
            let outcome = if attempt.solved {
                Outcomes::WIN
            } else {
                Outcomes::LOSS
            };
            player = glicko2(&player, &puzzle, &outcome, &Glicko2Config::new()).0;
            ratings.push(player.rating);
        }
        ratings
    }

    pub(crate) fn rating(&self) -> i32 {
        self.ratings()
            .last()
            .map_or(0, |rating| rating.round() as i32)
    }

    pub(crate) fn best_streak(&self) -> usize {
        let place = |attempt: &PuzzleTry| match attempt.puzzle {
            PuzzleId::Streak { place, .. } if attempt.solved => place,
            _ => 0,
        };
        self.tries.iter().map(place).max().unwrap_or(0)
    }

    /// Every try, the oldest first.
    pub(crate) fn results(&self) -> impl Iterator<Item = PuzzleResult> {
        self.tries.iter().map(|attempt| PuzzleResult {
            id: attempt.id.clone(),
            is_solved: attempt.solved,
            daily: match attempt.puzzle {
                PuzzleId::Daily { day } => Some(day),
                _ => None,
            },
        })
    }

    /// Whether a day's puzzle was solved, if it was tried.
    pub(crate) fn result_on(&self, day: Date) -> Option<bool> {
        let first = self.results().find(|result| result.daily == Some(day))?;
        Some(first.is_solved)
    }

    pub(crate) fn has_tried(&self, puzzle: &PuzzleId) -> bool {
        self.tries.iter().any(|attempt| attempt.puzzle == *puzzle)
    }

    pub(crate) fn has_met(&self, theme: &Theme) -> bool {
        self.has_tried(&PuzzleId::Lesson {
            theme: theme.id.into(),
        }) || self
            .tries
            .iter()
            .any(|attempt| attempt.theme() == Some(theme.id))
    }

    /// Whether the last two puzzles were both of this theme.
    pub(crate) fn had_twice_running(&self, theme: &Theme) -> bool {
        let latest = self.tries.iter().rev().take(2);
        latest
            .filter(|attempt| attempt.theme() == Some(theme.id))
            .count()
            == 2
    }

    /// In the game's own order.
    pub(crate) fn themes(&self) -> Vec<ThemeRecord> {
        let record = |theme: &'static Theme| {
            let tries = self
                .tries
                .iter()
                .rev()
                .filter(|attempt| attempt.theme() == Some(theme.id));
            let recent: Vec<bool> = tries.take(RECENT).map(|attempt| attempt.solved).collect();
            ThemeRecord {
                theme,
                tried: recent.len(),
                solved: recent.iter().filter(|&&solved| solved).count(),
            }
        };
        self.game.themes().iter().map(record).collect()
    }

    /// The weakest first. One that was never tried counts as half known.
    pub(crate) fn themes_by_need(&self) -> Vec<ThemeRecord> {
        let mut themes = self.themes();
        themes.sort_by(|a, b| a.chance_of_solving().total_cmp(&b.chance_of_solving()));
        themes
    }

    /// When a mistake is next to be tried. `None` once it has been learnt.
    pub(crate) fn due(&self, mistake: &PuzzleId) -> Option<Date> {
        let tries = || {
            self.tries
                .iter()
                .rev()
                .filter(|attempt| attempt.puzzle == *mistake)
        };
        let Some(last) = tries().next() else {
            return Some(Date::MIN);
        };
        let running = tries().take_while(|attempt| attempt.solved).count();
        Some(
            last.date
                .date()
                .saturating_add(INTERVALS.get(running)?.days()),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deviation_grows_with_time_away_until_it_is_a_newcomers() {
        let settled = Glicko2Rating {
            deviation: 60.0,
            ..NEWCOMER
        };
        let [next_day, month, decade] =
            [1, 31, 3650].map(|days| after_days_away(settled, days).deviation);
        assert_eq!(next_day, 60.0);
        assert!(
            (month - (60.0_f64.powi(2) + 30.0 * (0.06 * 173.7178_f64).powi(2)).sqrt()).abs() < 0.01
        );
        assert!((decade - NEWCOMER.deviation).abs() < 1.0);
    }
}
