//! Today's round, and the other daily challenges.

use jiff::civil::Date;

use super::page::Item;
use crate::catalogue::GameId;
use crate::session::{PuzzleChoice, PuzzleCourse, Task, Today};
use crate::store::{History, Person, Store, Summary};
use crate::text;

/// What can be done from today's round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TodayChoice {
    Task(Task),
    Dailies,
    Share,
}

pub(crate) fn items(today: &Today) -> Vec<Item<TodayChoice>> {
    let tasks = today.tasks.iter().map(|&(task, state)| {
        Item::new(TodayChoice::Task(task), task.name())
            .detail(state.in_words(task))
            .about(task.scoring())
    });
    let others = [
        Item::new(TodayChoice::Share, "Share")
            .about("A few lines to send to a friend, which give nothing away."),
        Item::new(TodayChoice::Dailies, "Other dailies")
            .about("Every game's challenge, for today or an earlier day."),
    ];
    tasks.chain(others).collect()
}

pub(crate) fn lead(today: &Today) -> &'static str {
    if today.next().is_some() {
        "Three short things, the same for everyone."
    } else {
        "That is all for today. See you tomorrow."
    }
}

/// What a hint or an undo would do to a ranked game, to follow its name.
pub(crate) fn cost_of_help(game: GameId, daily: Option<Date>) -> &'static str {
    if daily.is_some_and(|day| Task::of_day(day).contains(&Task::Daily(game))) {
        "halves this game's points for Today, and keeps it off the leaderboard"
    } else {
        "keeps this game off the leaderboard"
    }
}

pub(crate) fn puzzle(game: GameId, player: Person, day: Date) -> PuzzleChoice {
    PuzzleChoice {
        game,
        player,
        course: PuzzleCourse::Daily(day),
    }
}

/// What a day's challenges count for.
pub(crate) fn terms(day: Date, store: &Store) -> &'static str {
    if day == store.clock.today() {
        "Everyone has the same luck today. The first try counts."
    } else {
        "A past day is not ranked, and adds to no streak."
    }
}

/// How a challenge stands, from the player's first try at it.
pub(crate) fn standing(first: Option<&Summary>) -> &str {
    match first {
        None => "Ready to play",
        Some(first) if first.finished => &first.headline,
        Some(_) => "In progress",
    }
}

/// How others did at a challenge. Empty if too few have played it.
pub(crate) fn comparison(store: &Store, history: &History, game: GameId, day: Date) -> String {
    match store.shared_daily_scores(game, day) {
        Some(scores) => spread(&scores),
        None => best_three(&history.daily_board(game, day)),
    }
}

/// The best tries of those who share a keyboard, if more than one has played.
fn best_three(board: &[(&str, f64)]) -> String {
    if board.len() < 2 {
        return String::new();
    }
    let best = board
        .iter()
        .take(3)
        .map(|(name, score)| format!("{name} {}", text::score(*score)));
    format!("Best: {}", best.collect::<Vec<String>>().join(" · "))
}

/// A server's guests are not ranked at a daily, since anyone can rehearse it at home.
fn spread(sorted_scores: &[f64]) -> String {
    let [lowest, .., highest] = *sorted_scores else {
        return String::new();
    };
    format!(
        "{} played here: from {} to {}, with {} in the middle",
        text::commas(sorted_scores.len()),
        text::score(lowest),
        text::score(highest),
        text::score(sorted_scores[sorted_scores.len() / 2])
    )
}
