//! Today's round: three short things that are the same for everyone, its score, and the one streak.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::{Date, Weekday};

use crate::catalogue::GameId;
use crate::engine::{Header, PersonId};
use crate::store::Summary;

/// What a round's puzzle is worth, and the most that each of its games is.
const PUZZLE_POINTS: usize = 3;
const GAME_POINTS: usize = 6;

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

    pub(crate) fn most_points(self) -> usize {
        match self {
            Self::Daily(_) => GAME_POINTS,
            Self::Puzzle(_) => PUZZLE_POINTS,
        }
    }

    /// The points for a game's own score: one for each of its marks that the score reaches.
    pub(super) fn points(self, score: f64) -> usize {
        let game = self.game();
        let marks: [f64; GAME_POINTS] = match game {
            GameId::Hangman => [1.0, 2.0, 3.0, 4.0, 5.0, 6.0],
            GameId::Mastermind => [10.0, 8.0, 7.0, 6.0, 5.0, 4.0],
            GameId::Dice => [100.0, 140.0, 170.0, 200.0, 230.0, 260.0],
            GameId::Genz => [1.0, 60.0, 65.0, 70.0, 75.0, 80.0],
            GameId::Lion => return 0,
        };
        let merit = |score: f64| game.ranking().merit(score);
        marks
            .into_iter()
            .filter(|&mark| merit(score) >= merit(mark))
            .count()
    }

    /// How its points are earned.
    pub(crate) fn scoring(self) -> &'static str {
        match self {
            Self::Puzzle(_) => "3 points if your first answer is right, with no hint.",
            Self::Daily(GameId::Hangman) => "A point for each life that you have left.",
            Self::Daily(GameId::Mastermind) => "6 points for four guesses, and fewer for more.",
            Self::Daily(GameId::Dice) => "4 points for a score of 200, and all 6 for 260.",
            Self::Daily(GameId::Genz) => "6 points if you thrive, and fewer for a lower score.",
            Self::Daily(GameId::Lion) => "",
        }
    }

    /// What the squares of its story mean.
    pub(crate) fn legend(self) -> &'static str {
        match self {
            Self::Puzzle(_) => "# is a right answer, and x is a miss.",
            Self::Daily(GameId::Hangman) => {
                "A square for each letter: # is a hit, and x is a miss."
            }
            Self::Daily(GameId::Mastermind) => {
                "A square for each guess: o got closer, and # was the code."
            }
            Self::Daily(GameId::Dice) => {
                "A square for each box: # scored well, o scored a little, and x scored 0."
            }
            Self::Daily(GameId::Genz) => {
                "A square for each day: # is smooth, o is a mishap, and x is a crash."
            }
            Self::Daily(GameId::Lion) => "",
        }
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
    Done { points: usize, terms: Terms },
}

/// How a thing was played, which decides how much of its points count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terms {
    Fair,
    /// Half count.
    Helped,
    /// None count, for this reason.
    Unranked(&'static str),
}

impl TaskState {
    fn of_game(summary: &Summary, score: f64) -> Self {
        if !summary.finished {
            return Self::Begun;
        }
        let header = &summary.header;
        let unhelped = Header {
            assisted: false,
            ..header.clone()
        };
        let earned = Task::Daily(summary.game).points(score);
        let (points, terms) = match unhelped.unranked() {
            Some(_) if header.chosen_seed => (0, Terms::Unranked("seen before")),
            Some(why) => (0, Terms::Unranked(why)),
            None if header.assisted => (earned / 2, Terms::Helped),
            None => (earned, Terms::Fair),
        };
        Self::Done { points, terms }
    }

    fn of_puzzle(is_solved: bool) -> Self {
        Self::Done {
            points: PUZZLE_POINTS * usize::from(is_solved),
            terms: Terms::Fair,
        }
    }

    pub(crate) fn is_done(self) -> bool {
        matches!(self, Self::Done { .. })
    }

    pub(crate) fn points(self) -> usize {
        match self {
            Self::Done { points, .. } => points,
            Self::Waiting | Self::Begun => 0,
        }
    }

    pub(crate) fn in_words(self, task: Task) -> String {
        let most = task.most_points();
        match self {
            Self::Waiting => format!("up to {most} points"),
            Self::Begun => "begun".into(),
            Self::Done { points, terms } => match terms {
                Terms::Fair => format!("{points} of {most} points"),
                Terms::Helped => format!("{points} of {most}, with help"),
                Terms::Unranked(why) => format!("{points} of {most}, {why}"),
            },
        }
    }
}

/// What one player has done on each day.
#[derive(Default)]
pub(super) struct DayLog {
    /// Any one challenge or daily puzzle makes a day count.
    days: BTreeSet<Date>,
    /// The first try at each challenge.
    games: BTreeMap<(Date, GameId), TaskState>,
    puzzles: BTreeMap<Date, TaskState>,
}

impl DayLog {
    /// Games must be added in the order in which they were begun.
    pub(super) fn add_game(&mut self, summary: &Summary, player: PersonId) {
        let header = &summary.header;
        let (Some(day), Some(outcome)) = (header.daily, summary.person(player)) else {
            return;
        };
        let state = TaskState::of_game(summary, outcome.score);
        self.games.entry((day, summary.game)).or_insert(state);
        if summary.finished && header.resigned.is_none() && !header.is_late() {
            self.days.insert(day);
        }
    }

    pub(super) fn add_puzzle(&mut self, day: Date, is_solved: bool) {
        let state = TaskState::of_puzzle(is_solved);
        self.puzzles.entry(day).or_insert(state);
        self.days.insert(day);
    }

    fn tasks(&self, day: Date) -> [(Task, TaskState); 3] {
        Task::of_day(day).map(|task| {
            let state = match task {
                Task::Daily(game) => self.games.get(&(day, game)),
                Task::Puzzle(_) => self.puzzles.get(&day),
            };
            (task, state.copied().unwrap_or(TaskState::Waiting))
        })
    }

    pub(super) fn streak_to(&self, last: Date) -> usize {
        std::iter::successors(Some(last), |day| day.yesterday().ok())
            .take_while(|day| self.days.contains(day))
            .count()
    }

    pub(super) fn is_whole(&self, day: Date) -> bool {
        self.tasks(day).iter().all(|(_, state)| state.is_done())
    }

    pub(super) fn round(&self, day: Date) -> Today {
        let yesterday = day.yesterday().ok().filter(|day| self.days.contains(day));
        // A streak is not broken until the day is over.
        let until_yesterday = yesterday.map_or(0, |yesterday| self.streak_to(yesterday));
        Today {
            day,
            tasks: self.tasks(day),
            yesterdays_score: yesterday.map(|day| total(&self.tasks(day))),
            streak: self.streak_to(day).max(until_yesterday),
        }
    }
}

fn total(tasks: &[(Task, TaskState)]) -> usize {
    tasks.iter().map(|(_, state)| state.points()).sum()
}

/// One player's round of one day.
#[derive(Clone, PartialEq)]
pub(crate) struct Today {
    pub day: Date,
    pub tasks: [(Task, TaskState); 3],
    /// `None` if they did not play.
    pub yesterdays_score: Option<usize>,
    /// Days running.
    pub streak: usize,
}

impl Today {
    pub(crate) const MOST_POINTS: usize = 2 * GAME_POINTS + PUZZLE_POINTS;

    /// The place of the first thing that is still to do.
    pub(crate) fn next(&self) -> Option<usize> {
        self.tasks.iter().position(|(_, state)| !state.is_done())
    }

    pub(crate) fn score(&self) -> usize {
        total(&self.tasks)
    }

    pub(crate) fn score_in_words(&self) -> String {
        format!("{} of {}", self.score(), Self::MOST_POINTS)
    }

    pub(crate) fn yesterday_in_words(&self) -> Option<String> {
        Some(format!("Yesterday: {}", self.yesterdays_score?))
    }

    pub(crate) fn streak_in_words(&self) -> Option<String> {
        (self.streak > 0).then(|| format!("{}-day streak", self.streak))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_points_follow_its_own_score() {
        let points =
            |game: GameId, scores: [f64; 5]| scores.map(|score| Task::Daily(game).points(score));
        assert_eq!(
            points(GameId::Hangman, [0.0, 1.0, 3.0, 5.0, 6.0]),
            [0, 1, 3, 5, 6]
        );
        assert_eq!(
            points(GameId::Mastermind, [11.0, 10.0, 9.0, 5.0, 1.0]),
            [0, 1, 1, 5, 6]
        );
        assert_eq!(
            points(GameId::Dice, [99.0, 100.0, 200.0, 259.0, 400.0]),
            [0, 1, 4, 5, 6]
        );
        assert_eq!(
            points(GameId::Genz, [0.0, 40.0, 60.0, 79.75, 80.0]),
            [0, 1, 2, 5, 6]
        );
    }
}
