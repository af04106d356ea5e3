//! The one list of scenes.

#[cfg(feature = "serve")]
mod classes;
mod coach;
mod genz;
mod home;
mod lion;
#[cfg(feature = "serve")]
mod rooms;
mod short_games;
mod tools;

use super::Scene;
use super::driver::Driver;

const LONG_NAME: &str = "Maximiliana-Rose";
const LONG_DISH: &str = "Slow-roasted aubergine with pomegranate and tahini";
const LONG_CLUE: &str = "It lives by rivers, floats on its back to eat, and holds hands with its family while it sleeps";
/// What the scenes' players have typed that is long. Nothing else may be shortened.
pub(super) const LONG_TEXTS: [&str; 9] = [
    "misunderstanding",
    LONG_NAME,
    "Bartholomew Finn",
    "Muhammad Ibrahim",
    "Alexandra M",
    "Alexandra P",
    "Slow-roasted aubergine with pomegranate and tahini 14.50",
    LONG_DISH,
    LONG_CLUE,
];
/// Settings with no animation, and two players whose names are as long as any may be.
pub(super) const LONG_NAMES: &str =
    "animation = 'none'\nnames = ['Maximiliana-Rose', 'Bartholomew Finn']";
/// What an ending's last page offers.
const LAST_PAGE: &str = "Enter play ";
/// What the end of a game offers, before its ending.
const GAME_OVER: &str = "see the result";

fn scene(name: &'static str, shows: &'static [&'static str], reach: fn() -> Driver) -> Scene {
    Scene { name, shows, reach }
}

pub(super) fn all() -> Vec<Scene> {
    let lists = [
        home::scenes(),
        lion::scenes(),
        genz::scenes(),
        short_games::scenes(),
        coach::scenes(),
        tools::scenes(),
        #[cfg(feature = "serve")]
        rooms::scenes(),
        #[cfg(feature = "serve")]
        classes::scenes(),
    ];
    lists.into_iter().flatten().collect()
}

/// Presses keys over and over in a game of each seed in a list, until one shows a text.
fn first_to_show(text: &str, keys: &str, start: impl Fn(&str) -> Driver) -> Driver {
    const MOST_SEEDS: usize = 20;
    const MOST_KEYS: usize = 600;
    let reach = |number: usize| {
        let mut player = start(&format!("otter-{number}"));
        for key in keys.split(' ').cycle().take(MOST_KEYS) {
            if player.shows(text) || player.shows(GAME_OVER) {
                break;
            }
            player.press(key);
        }
        player.shows(text).then_some(player)
    };
    (0..MOST_SEEDS)
        .find_map(reach)
        .unwrap_or_else(|| panic!("never saw {text}"))
}
