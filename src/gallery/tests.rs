//! No scene has a flaw in any window, and nor has any moment of a whole game.

use rayon::prelude::*;

use super::*;
use crate::catalogue::GameId;

/// The smallest and the oddest shape of each class, besides the gallery's own windows.
const OTHER_WINDOWS: [Window; 8] = [
    Window::new(59, 28),
    Window::new(40, 60),
    Window::new(79, 23),
    Window::new(200, 20),
    Window::new(119, 35),
    Window::new(190, 48),
    Window::touch(40, 26),
    Window::touch(79, 34),
];

#[track_caller]
fn assert_none(mut flaws: Vec<String>) {
    flaws.sort();
    flaws.dedup();
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn every_scene_shows_its_words_with_no_flaw_in_any_window() {
    let windows = [Window::ALL, OTHER_WINDOWS].concat();
    let flaws = Scene::all().into_par_iter().flat_map_iter(|scene| {
        let frames = scene.frames(&windows).into_iter().zip(&windows);
        frames.flat_map(move |(frame, window)| {
            frame
                .flaws
                .into_iter()
                .map(move |flaw| format!("{} {window}: {flaw}", scene.name))
        })
    });
    assert_none(flaws.collect());
}

#[test]
fn scenes_have_names_of_their_own_and_words_to_show() {
    let scenes = Scene::all();
    let names: std::collections::HashSet<&str> = scenes.iter().map(|scene| scene.name).collect();
    assert_eq!(names.len(), scenes.len());
    assert!(scenes.iter().all(|scene| !scene.shows.is_empty()));
}

#[test]
fn a_stale_scene_and_our_own_shortened_words_are_flaws() {
    let scene = Scene {
        name: "stale",
        shows: &["Together", "Goodbye"],
        reach: Driver::title,
    };
    assert_eq!(
        scene.frames(&[Window::USUAL])[0].flaws,
        ["Missing(\"Goodbye\")"]
    );
    assert!(ends_in_players_text("Hello, Maximil"));
    assert!(!ends_in_players_text("Pip: Failed Studi"));
}

/// A scene is one moment, and a game has hundreds of texts. `RECESS_GAME_SEEDS` sets how many games
/// of each mode are played.
#[test]
fn no_moment_of_a_game_has_a_flaw_in_a_small_window() {
    let seeds: usize = std::env::var("RECESS_GAME_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let modes = GameId::ALL.into_iter().flat_map(|game| {
        game.guide()
            .modes
            .iter()
            .map(move |mode| (game, mode.id.as_str()))
    });
    let games: Vec<_> = modes
        .flat_map(|mode| (0..seeds).map(move |seed| (mode, seed)))
        .collect();
    let flaws = games.into_par_iter().flat_map_iter(|((game, mode), seed)| {
        let config = [driver::STILL, scenes::LONG_NAMES][seed % 2];
        let mut player = Driver::setup(config, game, mode, |options| {
            options.seed = format!("flaws-{seed}");
            if seed % 2 == 1 && matches!(game, GameId::Lion | GameId::Dice) {
                options.seating().count = if game == GameId::Lion { 5 } else { 4 };
            }
        });
        let keys = match game {
            GameId::Hangman => "Enter e a t o r Enter s i n l u c d m p h g b y f w k v x z j q",
            GameId::Mastermind => "Enter 1 1 2 2 Enter 3 4 5 6 Enter 2 3 Enter",
            GameId::Genz => "Enter 1 5 Enter Tab Tab 4 3 Enter Enter Down 5 2 Enter",
            GameId::Lion => "Enter x Enter Down Enter Enter Down Down",
            GameId::Dice => "Enter",
        };
        // The second offer in Family is to go together.
        if game == GameId::Lion && matches!(seed % 4, 1 | 2) {
            player.press("Enter 2");
        }
        let mut flaws = Vec::new();
        for key in keys.split(' ').cycle().take(600) {
            for window in Window::ALL[..4].iter().chain([&Window::PHONE_ON_ITS_SIDE]) {
                let found = flaws_in_words(&player.inspect(*window).1);
                flaws.extend(
                    found
                        .iter()
                        .map(|flaw| format!("{game:?} {mode} {window}: {flaw}")),
                );
            }
            if player.shows("Enter play ") {
                break;
            }
            player.press(key);
        }
        flaws
    });
    assert_none(flaws.collect());
}
