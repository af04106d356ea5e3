//! Lion King.

use super::{GAME_OVER, LAST_PAGE, LONG_NAMES, scene};
use crate::catalogue::GameId;
use crate::gallery::Scene;
use crate::gallery::driver::Driver;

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
        scene("lion-board", &["Spin"], || {
            race("classic").then(|player| player.until("5 Spin", "Enter"))
        }),
        scene("lion-turn", &["Spin"], || {
            race("classic").then(|player| player.until("5 Spin", "Enter").press("Space"))
        }),
        scene("lion-five-players", &["Spin"], || {
            five_players("classic").then(|player| player.until("5 Spin", "Enter").press("Space"))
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
            race("family").then(|player| player.until("A riddle", "Enter"))
        }),
        scene("lion-close-up", &["Pride Rock"], || {
            race("legends").then(|player| player.until("Play one", "Enter").press("Tab"))
        }),
        scene("lion-last-climb", &["The last climb"], || {
            at(race("legends"), "The last climb")
        }),
        scene("lion-ending", &["Pride Leader", "the journey"], || {
            ending(race("family"))
        }),
        scene("lion-ending-journey", &["the points"], || {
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
        scene("lion-ending-earned", &["New in your playground"], || {
            at(race("classic"), LAST_PAGE)
        }),
    ]
}
