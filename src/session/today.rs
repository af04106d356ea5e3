//! Today's round: three short things that are the same for everyone, and the one streak.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::{Date, Weekday};

use crate::catalogue::GameId;
use crate::engine::{PersonId, Square};
use crate::store::History;
use crate::text::count;

/// One of a round's three things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// A game's daily challenge.
    Daily(GameId),
    Puzzle(GameId),
}

impl Task {
    /// A word, a puzzle from one of the other games, and a code or, at the weekend, something longer.
    pub(crate) fn of_day(day: Date) -> [Self; 3] {
        let last = match day.weekday() {
            Weekday::Saturday => GameId::Dice,
            Weekday::Sunday => GameId::Genz,
            _ => GameId::Mastermind,
        };
        let others: Vec<GameId> = GameId::ALL
            .into_iter()
            .filter(|&game| game != GameId::Hangman && game != last)
            .collect();
        let puzzle = others[day.day_of_year().unsigned_abs() as usize % others.len()];
        [
            Self::Daily(GameId::Hangman),
            Self::Puzzle(puzzle),
            Self::Daily(last),
        ]
    }

    pub(crate) fn game(self) -> GameId {
        let (Self::Daily(game) | Self::Puzzle(game)) = self;
        game
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Daily(game) => game.name().into(),
            Self::Puzzle(game) => format!("{} puzzle", game.name()),
        }
    }
}

/// How far a player has come with one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaskState {
    Waiting,
    Begun,
    Missed,
    Won,
}

impl TaskState {
    pub(crate) fn is_done(self) -> bool {
        matches!(self, Self::Missed | Self::Won)
    }

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Waiting => "to play",
            Self::Begun => "begun",
            Self::Missed => "played",
            Self::Won => "won",
        }
    }

    pub(crate) fn square(self) -> Square {
        match self {
            Self::Won => Square::Green,
            Self::Missed => Square::Yellow,
            Self::Waiting | Self::Begun => Square::Blank,
        }
    }
}

/// What one player has done on each day.
pub(super) struct DayLog {
    /// Any one challenge or daily puzzle makes a day count.
    days: BTreeSet<Date>,
    games: BTreeMap<(Date, GameId), TaskState>,
    puzzles: BTreeMap<Date, bool>,
}

impl DayLog {
    pub(super) fn new(history: &History, player: PersonId, puzzles: BTreeMap<Date, bool>) -> Self {
        // The oldest comes last, so the first try is the one that stays.
        let tries = history.games.iter().filter_map(|summary| {
            let state = match (summary.finished, summary.person(player)?.won) {
                (false, _) => TaskState::Begun,
                (true, false) => TaskState::Missed,
                (true, true) => TaskState::Won,
            };
            Some(((summary.header.daily?, summary.game), state))
        });
        Self {
            days: history
                .daily_days(player)
                .chain(puzzles.keys().copied())
                .collect(),
            games: tries.collect(),
            puzzles,
        }
    }

    fn state(&self, day: Date, task: Task) -> TaskState {
        let state = match task {
            Task::Daily(game) => self.games.get(&(day, game)).copied(),
            Task::Puzzle(_) => self.puzzles.get(&day).map(|&solved| {
                if solved {
                    TaskState::Won
                } else {
                    TaskState::Missed
                }
            }),
        };
        state.unwrap_or(TaskState::Waiting)
    }

    fn streak_to(&self, last: Date) -> usize {
        std::iter::successors(Some(last), |day| day.yesterday().ok())
            .take_while(|day| self.days.contains(day))
            .count()
    }

    pub(super) fn longest_streak(&self) -> usize {
        let ends = self
            .days
            .iter()
            .filter(|day| !day.tomorrow().is_ok_and(|next| self.days.contains(&next)));
        ends.map(|&day| self.streak_to(day)).max().unwrap_or(0)
    }

    pub(super) fn whole_rounds(&self) -> usize {
        self.puzzles
            .keys()
            .filter(|&&day| {
                Task::of_day(day)
                    .iter()
                    .all(|&task| self.state(day, task).is_done())
            })
            .count()
    }

    pub(super) fn round(&self, day: Date) -> Today {
        // A streak is not broken until the day is over.
        let until_yesterday = day
            .yesterday()
            .map_or(0, |yesterday| self.streak_to(yesterday));
        Today {
            day,
            tasks: Task::of_day(day).map(|task| (task, self.state(day, task))),
            streak: self.streak_to(day).max(until_yesterday),
        }
    }
}

/// One player's round of one day.
#[derive(Clone)]
pub(crate) struct Today {
    pub day: Date,
    pub tasks: [(Task, TaskState); 3],
    /// Days running.
    pub streak: usize,
}

impl Today {
    /// The place of the first thing that is still to do.
    pub(crate) fn next(&self) -> Option<usize> {
        self.tasks.iter().position(|(_, state)| !state.is_done())
    }

    pub(crate) fn streak_in_words(&self) -> Option<String> {
        (self.streak > 0).then(|| format!("{} running", count(self.streak, "day")))
    }

    /// The card to send to a friend, which gives nothing away.
    pub(crate) fn share_lines(&self, symbol: fn(Square) -> char) -> Vec<String> {
        let tasks = self.tasks.iter().map(|(task, state)| {
            format!(
                "{} {}: {}",
                symbol(state.square()),
                task.name(),
                state.in_words()
            )
        });
        [format!("Recess today, {}", self.day)]
            .into_iter()
            .chain(tasks)
            .chain(self.streak_in_words())
            .collect()
    }
}
