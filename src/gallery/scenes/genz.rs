//! Gen-Z Life.

use super::{GAME_OVER, first_to_show, scene};
use crate::catalogue::GameId;
use crate::gallery::Scene;
use crate::gallery::driver::{Driver, STILL};

/// Days on which the first two cards are played, whatever they are.
const CARELESS: &str = "Enter 1 2 Enter";
/// Whatever the coach says.
const COACHED: &str = "^g ^g ^g Enter";

fn life(mode: &str) -> Driver {
    Driver::playing(GameId::Genz, mode)
}

fn ending(mode: &str, keys: &str) -> Driver {
    life(mode).then(|player| player.until(GAME_OVER, keys).press("Enter"))
}

fn semester_until(text: &str) -> Driver {
    life("semester").then(|player| player.until(text, COACHED))
}

/// In the first careless semester, from a list of seeds, in which a text shows.
fn in_some_semester(text: &str) -> Driver {
    first_to_show(text, CARELESS, |seed| {
        Driver::setup(STILL, GameId::Genz, "semester", |options| {
            options.seed = seed.into()
        })
    })
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene("genz-classic", &["10%", "You thrive at 80."], || {
            life("classic").after("Down")
        }),
        scene("genz-plan", &["Hang out"], || {
            life("classic").after("^t 15")
        }),
        scene("genz-planner", &["Energy", "Night"], || {
            life("finals").after("26")
        }),
        scene("genz-ahead", &["Saturday: Exam"], || {
            life("finals").after("Tab")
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
        scene("semester-planner", &["Week 2, Tuesday", "Night"], || {
            semester_until("Week 2, Tuesday")
                .then(|player| player.until("Night", "Enter"))
                .after("2")
        }),
        scene("semester-ahead", &["Tomorrow", "You have"], || {
            semester_until("Week 2, Tuesday")
                .then(|player| player.until("Night", "Enter"))
                .after("Tab")
        }),
        scene("semester-day", &["Week 1 scores"], || {
            semester_until("Week 1 scores")
        }),
        scene("semester-dilemma", &["Energy", "choose"], || {
            semester_until("next morning").after("Enter")
        }),
        scene("semester-answer", &["joins your deck"], || {
            semester_until("is still to plan").then(|player| player.until("deck", CARELESS))
        }),
        scene("semester-neglect", &["Further from", "year 1"], || {
            in_some_semester("Further from")
        }),
        scene("semester-ending", &["see friends"], || {
            ending("semester", COACHED)
        }),
        scene("semester-ending-friend", &["♥♥"], || {
            ending("semester", COACHED).after("Enter")
        }),
        scene(
            "semester-ending-score",
            &["Score, day by day", "×4"],
            || ending("semester", COACHED).then(|player| player.until("day by day", "Enter")),
        ),
        scene("semester-resigned", &["Happiness", "Score"], || {
            life("semester")
                .after("Enter ^x y")
                .then(|player| player.until("Happiness", "Enter"))
        }),
        scene("semester-album", &["Ending:", "more to find"], || {
            ending("semester", COACHED)
                .then(|player| player.restart().go("Me", "Album").until("Ending:", "Up"))
        }),
        scene(
            "semester-year-2",
            &["Welcome back, for year 2", "costs more"],
            || {
                ending("semester", COACHED)
                    .then(|player| player.until("Enter play on", "Enter"))
                    .after("Enter")
            },
        ),
    ]
}
