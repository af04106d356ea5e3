//! Today's round, and the other daily challenges, in plain text.

use jiff::civil::Date;

use super::{Console, PlainExit, play, puzzles};
use crate::catalogue::{GameId, each_game};
use crate::engine::Square;
use crate::session::{Home, PuzzleChoice, PuzzleCourse, Start, Task};
use crate::store::Store;

pub(super) fn round(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let player = store.players.present();
    loop {
        let today = Home::read(store, &player).today;
        console.say(format!("\nToday, {}.", today.day.strftime("%A %-d %B")))?;
        if today.next().is_none() {
            console.say_all(today.share_lines(Square::ascii))?;
        }
        let tasks = today
            .tasks
            .iter()
            .map(|(task, state)| format!("{}: {}", task.name(), state.in_words()));
        let lines: Vec<String> = tasks
            .chain(
                [
                    "Another of today's challenges",
                    "An earlier challenge",
                    "Back",
                ]
                .map(String::from),
            )
            .collect();
        let question = if today.next().is_some() {
            "Choose, or press Enter for the next"
        } else {
            "Choose, or press Enter to go back"
        };
        let place = console.choose_or(&lines, question, today.next().or(Some(lines.len() - 1)))?;
        match (
            today.tasks.get(place),
            place.saturating_sub(today.tasks.len()),
        ) {
            (Some(&(Task::Daily(game), _)), _) => daily(console, store, Some(game))?,
            (Some(&(Task::Puzzle(game), _)), _) => {
                puzzles::train(
                    console,
                    store,
                    PuzzleChoice {
                        game,
                        player: player.clone(),
                        course: PuzzleCourse::Daily(today.day),
                    },
                )?;
            }
            (None, 0) => daily(console, store, None)?,
            (None, 1) => earlier_daily(console, store)?,
            (None, _) => return Ok(()),
        }
    }
}

pub(super) fn daily(
    console: &mut Console,
    store: &Store,
    game: Option<GameId>,
) -> Result<(), PlainExit> {
    let game = game.map_or_else(|| console.choose_game("Today's challenge"), Ok)?;
    play_daily(console, store, game, store.clock.today())
}

fn earlier_daily(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    const DAYS: usize = 14;
    let game = console.choose_game("Which game")?;
    let player = store.players.present();
    let history = store.games.history();
    let earlier = std::iter::successors(store.clock.today().yesterday().ok(), |day| {
        day.yesterday().ok()
    });
    let days: Vec<Date> = earlier.take(DAYS).collect();
    let line = |&day: &Date| {
        let first = history.daily(game, player.id, day);
        format!(
            "{}: {}",
            day.strftime("%A %-d %B"),
            first.map_or("not played", |first| &first.headline)
        )
    };
    let place = console.choose(
        &days.iter().map(line).collect::<Vec<_>>(),
        "Which day (it will not be ranked)",
    )?;
    play_daily(console, store, game, days[place])
}

fn play_daily(
    console: &mut Console,
    store: &Store,
    game: GameId,
    day: Date,
) -> Result<(), PlainExit> {
    let player = store.players.present();
    each_game!(Start::Daily { game, player: player.clone(), day }.open(store)?, saved => {
        if saved.game.is_over() {
            let which = if day == store.clock.today() { "today's" } else { "that" };
            console.say(format!("You have played {which} challenge. Only the first try counts."))?;
            play::share(console, &saved.game)?;
        } else {
            play::play(console, store, saved)?;
        }
    });
    console.say(format!(
        "Daily streak: {}.",
        Home::read(store, &player).today.streak
    ))
}
