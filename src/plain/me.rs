//! A player's own pages in plain text: their playground, games, records and name.

use super::{Console, PlainExit, play, puzzles};
use crate::catalogue::{GameId, each_game};
use crate::engine::seat_name;
use crate::session::Home;
use crate::store::{Config, Owner, Store, Summary};
use crate::text::{self, count};

/// How many past games are listed.
const LATEST: usize = 10;

/// An entry of the menu.
#[derive(Clone, Copy)]
enum Page {
    Playground,
    PastGames,
    Records,
    Progress,
    Album,
    Name,
    ChangePlayer,
}

const PAGES: [(Page, &str); 7] = [
    (Page::Playground, "Playground"),
    (Page::PastGames, "Past games"),
    (Page::Records, "Records"),
    (Page::Progress, "Progress"),
    (Page::Album, "Album"),
    (Page::Name, "My name"),
    (Page::ChangePlayer, "Change player"),
];

pub(super) fn menu(
    console: &mut Console,
    store: &Store,
    config: &mut Config,
    home: &Home,
) -> Result<(), PlainExit> {
    match PAGES[console.choose(&PAGES.map(|(_, name)| name), "Choose")?].0 {
        Page::Playground => {
            let earned = text::list(home.playground.earned().map(|thing| &thing.name));
            let earned = if earned.is_empty() {
                "only grass so far".into()
            } else {
                earned
            };
            console.say(format!(
                "Your playground has {earned}. {}",
                home.playground.next_in_words()
            ))
        }
        Page::PastGames => past_games(console, store),
        Page::Records => {
            let history = store.games.history();
            console.say_all(GameId::ALL.map(|game| {
                let record = history.record(game, &home.player);
                let best = record
                    .best
                    .map(|best| format!(", best {}", text::score(best)))
                    .unwrap_or_default();
                format!(
                    "{}: {}, {}{best}.",
                    game.name(),
                    count(record.games, "game"),
                    count(record.wins, "win")
                )
            }))
        }
        Page::Album => {
            let history = store.games.history();
            let pages = crate::games::genz::album(&|kind| {
                history.tags_of(&home.player, GameId::Genz, kind)
            });
            console.say_all(pages.iter().map(|page| {
                format!(
                    "{}: {} of {} found. {}",
                    page.title,
                    page.found.len(),
                    page.total,
                    page.found.join(", ")
                )
            }))
        }
        Page::Progress => puzzles::progress(console, store, config),
        Page::Name | Page::ChangePlayer if store.owner() == Owner::Guest => {
            console.say(format!("On this server you are {}.", home.player))
        }
        Page::Name => rename(console, store, config),
        Page::ChangePlayer => {
            let others = home.others(store, config);
            let choices: Vec<&str> = others
                .iter()
                .map(String::as_str)
                .chain(["A new player"])
                .collect();
            let name = match others.get(console.choose(&choices, "Who is playing")?) {
                Some(name) => name.clone(),
                None => seat_name(&console.ask("Their name")?, others.len() + 1),
            };
            configure(console, store, config, |config| {
                home.hand_over(config, &name)
            })
        }
    }
}

fn past_games(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let mut games = store.games.history().games;
    games.retain(|summary| summary.finished);
    games.truncate(LATEST);
    let line = |summary: &Summary| {
        format!(
            "{}, {}: {}",
            summary.header.date.strftime("%A %-d %B"),
            summary.title,
            summary.headline
        )
    };
    let lines: Vec<String> = games
        .iter()
        .map(|summary| line(summary))
        .chain(["Back".into()])
        .collect();
    let Some(summary) = games.get(console.choose_or(
        &lines,
        "Choose one to hear again, or press Enter",
        Some(games.len()),
    )?) else {
        return Ok(());
    };
    match store
        .games
        .read(&summary.path)
        .and_then(|file| file.replay_any())
    {
        Ok(game) => each_game!(game, game => play::tell_replay(console, &game)),
        Err(problem) => console.say(problem),
    }
}

/// Changes the settings, and says so if they cannot be saved.
pub(super) fn configure(
    console: &mut Console,
    store: &Store,
    config: &mut Config,
    change: impl FnOnce(&mut Config),
) -> Result<(), PlainExit> {
    let before = config.clone();
    change(config);
    console.say_all(store.settings.save(&before, config).err())
}

pub(super) fn rename(
    console: &mut Console,
    store: &Store,
    config: &mut Config,
) -> Result<(), PlainExit> {
    let old_name = config.player();
    let typed = console.ask(&format!(
        "What is your name? Press Enter to stay {old_name}"
    ))?;
    let name = seat_name(&typed, 0);
    if typed.is_empty() || name == old_name {
        return Ok(());
    }
    if config.names.contains(&name) {
        return console.say(format!("{name} plays here already."));
    }
    configure(console, store, config, |config| {
        config.rename_player(&old_name, &name)
    })?;
    console.say_all(
        store
            .rename_player(&old_name, &name)
            .err()
            .map(|error| format!("Some games keep the old name: {error}.")),
    )
}
