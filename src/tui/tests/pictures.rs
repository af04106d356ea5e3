//! Games as pictures: they have the sprites that they ask for.

use super::*;
use crate::games::genz::{Activity, Ending, SemesterContent};
use crate::games::lion::Tile;
use crate::tui::kit::Art;

#[test]
fn every_tile_activity_and_ending_has_a_sprite() {
    for art in [Art::Savannah, Art::Undersea, Art::Neutral] {
        let tiles = Tile::DEALT
            .into_iter()
            .chain([Tile::Start, Tile::Goal])
            .map(|tile| <&str>::from(tile).to_owned());
        let cast = (1..=5).flat_map(|number| {
            ["lion", "advisor", "trouble"].map(|kind| format!("{kind}-{number}"))
        });
        for name in tiles
            .chain(cast)
            .chain(["walker", "arrival", "path-cub", "path-pride", "land-4"].map(String::from))
        {
            assert!(art.sheet().get(&name).is_some(), "{art:?} has no {name}");
        }
    }
    for name in Activity::ALL
        .map(Activity::id)
        .into_iter()
        .chain(Ending::ALL.map(Ending::id))
    {
        assert!(Art::Campus.sheet().get(name).is_some(), "{name}");
    }
}

#[test]
fn everyone_in_a_semester_has_a_portrait_for_the_mood_of_each_scene() {
    let content = SemesterContent::built_in();
    let speakers = content.dilemmas.iter().map(|scene| {
        let who: &str = scene.who.into();
        format!("{who}{}", scene.mood.map_or("", |_| "-sad"))
    });
    for name in speakers.chain(content.perks.into_iter().filter_map(|perk| perk.picture)) {
        assert!(Art::Campus.sheet().get(&name).is_some(), "{name}");
    }
}

#[test]
fn the_page_of_what_is_coming_closes_without_losing_the_plan() {
    Driver::playing(GameId::Genz, "finals")
        .press("3 Tab")
        .expect("Saturday: Exam")
        .press("Esc")
        .click("Calendar")
        .expect("Saturday: Exam")
        .press("Enter 8 Enter")
        .expect("Part-time shift")
        .expect("Gym or meditation")
        .expect("Tomorrow is Tuesday");
}

#[test]
fn a_classic_week_leads_on_to_finals_week() {
    Driver::playing(GameId::Genz, "classic")
        .until("Enter play ", "Enter")
        .expect("Next, try Finals Week")
        .press("Tab")
        .expect("Finals Week")
        .expect("new game");
}

#[test]
fn a_large_window_shows_every_guests_dishes_and_turns_to_the_chosen_guest() {
    let mut player = Driver::title();
    player.size = (120, 36);
    player
        .go("Tools", "Tip")
        .press("Tab")
        .expect("Tomato Soup")
        .expect("Curly Fries")
        .expect("(1/3)");
    player
        .press("a Zoë Enter 7.77 Enter")
        .expect("Amount 7.77")
        .expect_no("Curly Fries");
    player.press("Down").expect("Curly Fries").expect("▼");
}

#[test]
fn history_in_a_large_window_shows_everyones_score() {
    let mut player = Driver::setup(STILL, GameId::Dice, "classic", |options| {
        options.seating().count = 2
    });
    player
        .until("Enter play ", "Enter")
        .restart()
        .go("Me", "Past games");
    player.size = (120, 36);
    let screen = player.screen();
    let outcome = &player.store.games.history().games[0].players;
    for player in outcome {
        assert!(
            screen.contains(&format!("{} {}", player.name, player.score)),
            "{screen}"
        );
    }
}

#[test]
fn history_tells_how_a_game_stands_once_besides_its_row() {
    let mut player = Driver::playing(GameId::Dice, "classic");
    player.press("Space").restart().go("Me", "Past games");
    let headline = player.store.games.history().games[0].headline.clone();
    for size in [(80, 24), (120, 36), (200, 50)] {
        player.size = size;
        let screen = player.screen();
        assert_eq!(screen.matches(&headline).count(), 2, "{screen}");
    }
}

#[test]
fn the_tiles_of_a_word_are_in_the_middle() {
    let mut player = Driver::playing(GameId::Hangman, "versus");
    let frame = player.press("Enter otter Enter Enter").frame();
    let row: Vec<_> = (0..80).map(|x| frame[(x, 7)].bg).collect();
    let left = row.iter().position(|&colour| colour == row[40]).unwrap();
    let right = row
        .iter()
        .rev()
        .position(|&colour| colour == row[40])
        .unwrap();
    assert!(left > 2 && left.abs_diff(right) <= 1, "{}", player.screen());
}
