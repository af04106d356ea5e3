//! The title, its menus, and what a player has done.

use super::{LAST_PAGE, LONG_NAMES, scene};
use crate::catalogue::GameId;
use crate::gallery::Scene;
use crate::gallery::driver::{Driver, STILL};
use crate::opening::Opening;

fn opened(menu: &str, entry: &str) -> Driver {
    Driver::title().then(|player| player.go(menu, entry))
}

/// On the title, with a long name, one code broken and a game of dice begun.
fn regular() -> Driver {
    let mut player = Driver::setup(LONG_NAMES, GameId::Mastermind, "solo", |_| ());
    player
        .press("Enter")
        .until(LAST_PAGE, "^g ^g ^g Enter")
        .restart();
    player
        .go("Play", "Five Dice")
        .press("Enter Space")
        .restart();
    player
}

/// On Today, after a round that was played well and with no help.
fn good_day() -> Driver {
    let mut player = Driver::title();
    player.choose("Today").press("Enter eaorim");
    player
        .until("Today's puzzle", "Enter")
        .until("Guess 1 of", "Enter");
    player.press("1122 Enter 1344 Enter 2413 Enter 2144 Enter");
    player.until("That is all for today", "Enter");
    player
}

fn regular_at(entry: &str) -> Driver {
    regular().then(|player| player.go("Me", entry))
}

fn setup(game: GameId, mode: &str) -> Driver {
    Driver::setup(STILL, game, mode, |_| ())
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene(
            "title-first-visit",
            &["Welcome to Recess", "Pip would like a game", "Settings"],
            || Driver::open("animation = 'none'", |_| Opening::Title),
        ),
        scene(
            "title",
            &[
                "Welcome back, Maximiliana-Rose",
                "Five Dice is waiting",
                "Continue",
                "Settings",
            ],
            regular,
        ),
        scene("title-regular", &["Ann"], || {
            good_day().then(Driver::restart)
        }),
        scene("title-wrong-key", &["z does nothing here"], || {
            Driver::title().after("z")
        }),
        scene("title-bad-settings", &["Together"], || {
            Driver::open("animation = 'none'\ntheme = 3", |_| Opening::Title)
        }),
        scene(
            "menu-play",
            &["Gen-Z Life", "Puzzles", "leads the pride"],
            || Driver::title().after("Enter Down"),
        ),
        scene("menu-me", &["Playground", "Name and face"], || {
            regular().then(|player| player.choose("Me"))
        }),
        scene("menu-tools", &["Nicknames", "Big Spender"], || {
            Driver::title().then(|player| player.choose("Tools"))
        }),
        scene("setup-modes", &["Solo", "Against ‹ Pip ›"], || {
            setup(GameId::Hangman, "solo")
        }),
        scene("setup-modes-lion", &["Family"], || {
            setup(GameId::Lion, "family")
        }),
        scene("setup-form", &["Start", "Mode"], || {
            setup(GameId::Mastermind, "solo").after("Tab")
        }),
        scene("setup-form-five-players", &["Start", "Mode"], || {
            Driver::setup(LONG_NAMES, GameId::Lion, "legends", |options| {
                options.seating().count = 5
            })
            .after("Tab")
        }),
        scene("help", &["close help"], || {
            Driver::playing(GameId::Dice, "classic").after("Space F1")
        }),
        scene(
            "question",
            &["Are you sure?", "counts as your loss", "y Yes"],
            || Driver::playing(GameId::Dice, "classic").after("Space ^x"),
        ),
        scene("log", &["Log", "rolls"], || {
            Driver::playing(GameId::Dice, "classic").after("Enter Enter Enter Enter Enter ^l")
        }),
        scene(
            "today",
            &[
                "Three short things, the same for everyone",
                "starts a streak",
                "up to 6 points",
            ],
            || Driver::title().then(|player| player.choose("Today")),
        ),
        scene("today-result", &["Hoot", "You", "1-day streak"], || {
            Driver::title().then(|player| player.choose("Today").play_todays_round())
        }),
        scene("today-good-day", &["Hoot", "You"], good_day),
        scene(
            "dailies",
            &["May 2030", "The first try counts", "Ready to play"],
            || Driver::title().then(|player| player.choose("Today").press("d")),
        ),
        scene("new-player", &["Who is the new player?"], || {
            Driver::title().after("a Zoë")
        }),
        scene("playground", &["is on its way"], || {
            regular_at("Playground")
        }),
        scene("past-games", &["In progress", "Mastermind"], || {
            regular_at("Past games")
        }),
        scene(
            "past-games-none",
            &["No games here yet. Go and play one!"],
            || opened("Me", "Past games"),
        ),
        scene("records", &["Guesses to break a code", "Five Dice"], || {
            regular_at("Records")
        }),
        scene("records-endings", &["Endings: 0 of"], || {
            opened("Me", "Records")
        }),
        scene("progress", &["Practise next", "Accuracy, 1 game"], || {
            regular_at("Progress").then(|player| player.until("Accuracy, 1 game", "Right"))
        }),
        scene("album", &["more to find"], || opened("Me", "Album")),
        scene("spelling-none", &["its words show here"], || {
            opened("Me", "Spelling")
        }),
        scene("settings", &["Theme", "Animation"], || {
            Driver::title().then(|player| player.choose("Settings"))
        }),
        scene("settings-tax", &["Currency", "before tax"], || {
            opened("Tools", "Tax")
        }),
    ]
}
