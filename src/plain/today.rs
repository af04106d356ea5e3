//! Today's round, and the other daily challenges, in plain text.

use jiff::ToSpan;
use jiff::civil::Date;

use super::console::until_back;
use super::{Console, PlainExit, play, puzzles};
use crate::catalogue::GameId;
use crate::engine::{JobControl, Rival, Square};
use crate::menus::today::{self, TodayChoice};
use crate::menus::{Item, TextQuestion};
use crate::session::{Home, RoundCard, Start, Task, Today};
use crate::store::Store;
use crate::text;

pub(super) fn round(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let player = store.players.present();
    loop {
        let round = Home::read(store, &player).today;
        console.say(format!(
            "\nToday, {}. {}",
            round.day.strftime("%A %-d %B"),
            today::lead(&round)
        ))?;
        let has_begun = round.tasks.iter().any(|(_, state)| state.is_done());
        let score = has_begun.then(|| format!("Your score is {}", round.score_in_words()));
        let facts = [score, round.yesterday_in_words(), round.streak_in_words()];
        let facts = facts.into_iter().flatten().map(|fact| fact + ".");
        console.say_all(facts.reduce(|first, second| format!("{first} {second}")))?;
        if round.next().is_none() {
            let places = card(console, store, &round)?.places().into_iter();
            let place = |(rival, score): (Option<Rival>, usize)| {
                format!("{} {score}", rival.map_or("you", Rival::name))
            };
            console.say(format!(
                "Beside the rivals: {}.",
                text::list(places.map(place))
            ))?;
        }
        let next = round
            .next()
            .map(|place| TodayChoice::Task(round.tasks[place].0));
        let question = match next {
            Some(_) => "Choose, or /back, or press Enter for the next",
            None => "Choose, or press Enter to go back",
        };
        until_back(
            match console.pick(&today::items(&round), question)?.or(next) {
                Some(TodayChoice::Task(_)) if store.clock.today() != round.day => {
                    console.say("A new day has begun.")
                }
                Some(TodayChoice::Task(Task::Daily(game))) => {
                    play_daily(console, store, game, round.day)
                }
                Some(TodayChoice::Task(Task::Puzzle(game))) => puzzles::train(
                    console,
                    store,
                    today::puzzle(game, player.clone(), round.day),
                ),
                Some(TodayChoice::Dailies) => dailies(console, store),
                Some(TodayChoice::Share) => {
                    let lines = card(console, store, &round)?.share_lines(Square::ascii);
                    console.say_all(lines)
                }
                None => return Ok(()),
            },
        )?;
    }
}

fn card(console: &Console, store: &Store, round: &Today) -> Result<RoundCard, PlainExit> {
    let (round, store) = (round.clone(), store.clone());
    let make = move |control: &JobControl| {
        RoundCard::new(round, store.players.present().id, &store, control)
    };
    Ok(console.workers.wait_for(make)?)
}

fn dailies(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let (history, player) = (store.games.history(), store.players.present());
    let mut day = store.clock.today();
    loop {
        console.say(format!(
            "\n{}. {}",
            day.strftime("%A %-d %B %Y"),
            today::terms(day, store)
        ))?;
        let item = |game: GameId| {
            let standing = today::standing(history.daily(game, player.id, day));
            Item::new(Some(game), game.name()).detail(
                match today::comparison(store, &history, game, day) {
                    others if others.is_empty() => standing.into(),
                    others => format!("{standing}. {others}"),
                },
            )
        };
        let mut items: Vec<Item<Option<GameId>>> = GameId::ALL.map(item).into();
        items.push(Item::new(None, "Another day"));
        match console.pick_or_back(&items)? {
            Some(game) => return play_daily(console, store, game, day),
            None => day = ask_day(console, store.clock.today())?,
        }
    }
}

fn ask_day(console: &mut Console, today: Date) -> Result<Date, PlainExit> {
    let question = TextQuestion::new(
        "Which day?",
        "Type how many days ago, or a date such as 2026-12-25.",
    )
    .with("Day", "1", "");
    console.ask_text(&question, |typed| {
        let day = match typed.parse::<u16>() {
            Ok(days) => today.checked_sub(i32::from(days).days()),
            Err(_) => typed.parse(),
        };
        day.ok()
            .filter(|&day| day <= today)
            .ok_or("That is not today or an earlier day.")
    })
}

pub(super) fn play_daily(
    console: &mut Console,
    store: &Store,
    game: GameId,
    day: Date,
) -> Result<(), PlainExit> {
    let player = store.players.present();
    if store
        .games
        .history()
        .daily(game, player.id, day)
        .is_some_and(|first| first.finished)
    {
        let which = if day == store.clock.today() {
            "today's"
        } else {
            "that"
        };
        console.say(format!(
            "You have played {which} challenge. Only the first try counts."
        ))?;
    }
    play::start(
        console,
        store,
        Start::Daily {
            game,
            player: player.clone(),
            day,
        },
    )?;
    console.say(format!(
        "Daily streak: {}.",
        Home::read(store, &player).today.streak
    ))
}
