//! Lion King.

use std::path::Path;
use std::time::Duration;

use super::{GAME_OVER, LAST_PAGE, LONG_NAMES, first_to_show, scene};
use crate::catalogue::GameId;
use crate::gallery::Scene;
use crate::gallery::driver::{Driver, STILL};

const LANES: &[&str] = &["Cub Training →", "Pride Lands →"];

fn race(mode: &str) -> Driver {
    Driver::playing(GameId::Lion, mode)
}

fn five_players(mode: &str) -> Driver {
    Driver::setup(LONG_NAMES, GameId::Lion, mode, |options| {
        options.seating().count = 5
    })
    .after("Enter")
}

fn at(player: Driver, text: &str) -> Driver {
    player.then(|player| player.until(text, "Enter x"))
}

/// On the board, just before a person's spin, after some turns.
fn after_turns(mut player: Driver, turns: usize) -> Driver {
    for _ in 0..turns {
        player.until("Enter spin", "Enter x").press("Enter");
    }
    at(player, "Enter spin")
}

fn with_seed(config: &str, mode: &str, seed: &str) -> Driver {
    Driver::setup(config, GameId::Lion, mode, |options| {
        options.seed = seed.into()
    })
    .after("Enter")
}

/// In the first game, from a list of seeds, in which a text shows.
fn in_some_game(mode: &str, first_keys: &str, text: &str) -> Driver {
    first_to_show(text, "Enter x", |seed| {
        with_seed(STILL, mode, seed).after(first_keys)
    })
}

fn with_pack(folder: &Path) -> Driver {
    Driver::setup(STILL, GameId::Lion, "classic", |options| {
        options.use_file(folder).unwrap()
    })
    .after("Enter")
}

fn own_pack() -> Driver {
    let folder = tempfile::tempdir().unwrap();
    let theme = "title = 'Moon Run'\ngoal = 'Moon Base'\npaths = { cub = 'Near Side', pride = 'Far Side' }\ntiles.hyenas = 'Meteors'";
    std::fs::write(folder.path().join("pack.toml"), theme).unwrap();
    std::fs::write(
        folder.path().join("riddles.txt"),
        "What is full once a month?|moon",
    )
    .unwrap();
    with_pack(folder.path())
}

/// Part of the way through a lion's walk back.
fn sent_back() -> Driver {
    let mut player = with_seed("names = ['Ann']", "classic", "otter");
    while !player.shows("Graveyard: back") {
        if player.app.is_moving() {
            player
                .app
                .tick(player.app.now() + Duration::from_millis(500));
        } else {
            player.press("x Enter");
        }
    }
    player
}

fn ending(player: Driver) -> Driver {
    at(player, GAME_OVER).after("Enter")
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene(
            "lion-characters",
            &["choose your character", "Stamina", "Wisdom"],
            || race("classic"),
        ),
        scene(
            "lion-characters-tapped",
            &["Pick it again to choose it"],
            || race("legends").then(|player| player.click("3 ")),
        ),
        scene("lion-company", &["Will you race, or go together?"], || {
            race("family")
        }),
        scene("lion-paths", &["choose your path", "early, and"], || {
            race("classic").after("Enter")
        }),
        scene("lion-advisors", &["advisor"], || {
            race("classic").after("Enter Enter")
        }),
        scene("lion-head-start", &["Who gets a head start?"], || {
            race("family").after("3")
        }),
        scene("lion-family-characters", &["Curious", "stars"], || {
            race("family").after("Enter")
        }),
        scene("lion-family-paths", &["Easy at first"], || {
            race("family").after("Enter Enter")
        }),
        scene("lion-board", LANES, || after_turns(race("classic"), 0)),
        scene("lion-turn", LANES, || {
            after_turns(with_seed(STILL, "classic", "heron"), 7)
        }),
        scene("lion-sent-back", LANES, sent_back),
        scene("lion-five-at-the-start", LANES, || {
            after_turns(five_players("classic"), 0)
        }),
        scene("lion-five-players", LANES, || {
            after_turns(five_players("classic"), 4)
        }),
        scene("lion-legends", LANES, || {
            after_turns(with_seed(STILL, "legends", "chirpy-jigsaw-58"), 6)
        }),
        scene("lion-deep-sea", &["Reef School", "Open Ocean"], || {
            after_turns(with_pack(Path::new("deep-sea")), 5)
        }),
        scene("lion-own-pack", &["Near Side", "Far Side"], || {
            after_turns(own_pack(), 5)
        }),
        scene("lion-family", &["stars", "Spin, "], || {
            after_turns(race("family"), 6)
        }),
        scene("lion-storm", &["The storm is", "Spin, "], || {
            after_turns(with_seed(STILL, "family", "heron").after("2"), 4)
        }),
        scene("lion-storm-moves", &["Which?", "Help"], || {
            in_some_game("family", "2", "9 Help")
        }),
        scene("lion-hurry", &["Hurry"], || {
            in_some_game("classic", "", "6 Hurry")
        }),
        scene("lion-position", &["tile"], || {
            after_turns(race("classic"), 2).after("3 Enter Right")
        }),
        scene("lion-convert", &["Play one"], || {
            in_some_game("legends", "", "8 Convert")
        }),
        scene("lion-encounter", &["star"], || {
            in_some_game("family", "", "star, a friend")
        }),
        scene("lion-story", &["go on"], || {
            in_some_game("family", "", "star, a friend").after("Enter")
        }),
        scene("lion-family-help", &["Spin two numbers"], || {
            after_turns(race("family"), 0).after("F1")
        }),
        scene("lion-family-climb", &["The last climb", "stars"], || {
            at(with_seed(STILL, "family", "11"), "The last climb")
        }),
        scene("lion-progress", &["Back"], || {
            race("classic").then(|player| player.until("5 Spin", "Enter").press("1 Enter"))
        }),
        scene("lion-moves", &["Play one"], || {
            five_players("legends").then(|player| player.until("Play one", "Enter"))
        }),
        scene("lion-riddle", &["A riddle"], || {
            race("classic").then(|player| player.until("your answer", "Enter"))
        }),
        scene("lion-family-moves", &["Which?"], || {
            race("family").then(|player| player.until("Which?", "Enter"))
        }),
        scene("lion-family-riddle", &["A riddle"], || {
            in_some_game("family", "", "A riddle")
        }),
        scene("lion-close-up", &["Play one"], || {
            after_turns(race("legends"), 3).after("Enter")
        }),
        scene("lion-last-climb", &["The last climb"], || {
            at(race("legends"), "The last climb")
        }),
        scene("lion-ending", &["Pride Leader", "see journey"], || {
            ending(race("family"))
        }),
        scene("lion-ending-journey", &["Ann ", "Bo "], || {
            ending(race("family")).after("Enter")
        }),
        scene(
            "lion-ending-five-players",
            &["Pride Leader", "Maximiliana-Rose"],
            || ending(five_players("classic")),
        ),
        scene("lion-ending-points", &["Stamina"], || {
            ending(five_players("classic")).after("Enter Enter")
        }),
        scene("lion-ending-together", &["storm"], || {
            ending(race("family").after("2"))
        }),
        scene("lion-ending-all-win", &["You all win!"], || {
            in_some_game("family", "2", "Everyone is at").after("Enter")
        }),
        scene("lion-ending-earned", &["New in your playground"], || {
            at(race("classic"), LAST_PAGE)
        }),
    ]
}
