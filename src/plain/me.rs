//! A player's own pages in plain text: their playground, games, records and name.

use super::{Console, PlainExit, account, play, puzzles};
use crate::catalogue::{GameId, each_game};
use crate::engine::seat_name;
use crate::rooms::Visitor;
use crate::session::Home;
use crate::store::{Store, Summary};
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
    /// Only for a guest of a server.
    Code,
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
    home: &Home,
    visitor: Option<&Visitor>,
) -> Result<(), PlainExit> {
    let account = visitor.and_then(|visitor| visitor.account.as_deref());
    let mut pages: Vec<(Page, &str)> = PAGES.into();
    pages.extend(account.map(|_| (Page::Code, "My code")));
    let names: Vec<&str> = pages.iter().map(|&(_, name)| name).collect();
    match pages[console.choose(&names, "Choose")?].0 {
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
                let record = history.record(game, home.player.id);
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
                history.tags_of(home.player.id, GameId::Genz, kind)
            });
            console.say_all(pages.iter().map(|page| {
                format!(
                    "{}: {} of {} found. {}",
                    page.title,
                    page.count(),
                    page.total,
                    [&page.found[..], &page.endings].concat().join(", ")
                )
            }))
        }
        Page::Progress => puzzles::progress(console, store),
        Page::Name if account.is_some() => console.say(format!(
            "On this server you are {}. Only its host can change that.",
            home.player.name
        )),
        Page::Name => rename(console, store),
        Page::ChangePlayer => match account {
            Some(account) => account::leave(console, account),
            None => change_player(console, store, home),
        },
        Page::Code => account.map_or(Ok(()), |account| account::code(console, account)),
    }
}

fn change_player(console: &mut Console, store: &Store, home: &Home) -> Result<(), PlainExit> {
    let others = home.others.iter().map(|other| other.name.as_str());
    let choices: Vec<&str> = others.chain(["A new player"]).collect();
    let changed = match home.others.get(console.choose(&choices, "Who is playing")?) {
        Some(other) => store.players.hand_to(other),
        None => match console.ask("Their name")? {
            typed if typed.is_empty() => Ok(()),
            typed => store
                .players
                .add(&seat_name(&typed, 0), &store.games.history()),
        },
    };
    console.say_all(changed.err())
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

pub(super) fn rename(console: &mut Console, store: &Store) -> Result<(), PlainExit> {
    let name: String = store.players.present().name;
    let typed = console.ask(&format!("What is your name? Press Enter to stay {name}"))?;
    if typed.is_empty() {
        return Ok(());
    }
    console.say_all(
        store
            .players
            .rename(&seat_name(&typed, 0), &store.games.history())
            .err(),
    )
}
