//! Gen-Z Life.

use super::{GAME_OVER, scene};
use crate::catalogue::GameId;
use crate::gallery::Scene;
use crate::gallery::driver::Driver;

/// Days that are planned with no thought.
const CARELESS: &str = "Enter 1 8 Enter Enter 3 8 Enter Enter 5 8 Enter";
/// Whatever the coach says.
const COACHED: &str = "^g ^g ^g Enter";

fn life(mode: &str) -> Driver {
    Driver::playing(GameId::Genz, mode)
}

fn ending(mode: &str, keys: &str) -> Driver {
    life(mode).then(|player| player.until(GAME_OVER, keys).press("Enter"))
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene("genz-planner", &["Energy", "Tonight"], || {
            life("finals").after("26")
        }),
        scene("genz-day", &["Energy", "next morning"], || {
            life("finals").after("26 Enter")
        }),
        scene("genz-ending", &["You scored"], || {
            ending("classic", COACHED)
        }),
        scene(
            "genz-ending-score",
            &["Score, day by day", "Happiness"],
            || ending("classic", COACHED).after("Enter Enter"),
        ),
        scene("genz-ending-loss", &["Exhaustion"], || {
            ending("finals", "2 4 Enter Enter")
        }),
        scene("genz-ending-rival", &["Pip"], || {
            ending("finals", "2 4 Enter Enter").after("Enter Enter Enter")
        }),
        scene(
            "semester-students",
            &["Who are you this semester?", "Homebody"],
            || life("semester"),
        ),
        scene(
            "semester-ambitions",
            &["What is this semester for?"],
            || life("semester").after("Enter"),
        ),
        scene("semester-perks", &["Energy"], || {
            life("semester").after("Enter Enter")
        }),
        scene("semester-planner", &["Tonight"], || {
            life("semester").then(|player| player.until("Tonight", "Enter"))
        }),
        scene("semester-dilemma", &["Energy", "choose"], || {
            life("semester").then(|player| {
                player
                    .until("Tonight", "Enter")
                    .until("Enter choose", CARELESS)
            })
        }),
        scene("semester-answer", &["is still to plan"], || {
            life("semester").then(|player| player.until("is still to plan", CARELESS))
        }),
        scene("semester-ending", &["the story"], || {
            ending("semester", COACHED)
        }),
        scene("semester-ending-story", &["The turning point"], || {
            ending("semester", COACHED).after("Enter")
        }),
        scene("semester-ending-score", &["Score, day by day"], || {
            ending("semester", COACHED).after("Enter Enter")
        }),
    ]
}
