//! What a small window and a finger need.

use super::*;
use crate::engine::Rival;

const PHONE: (u16, u16) = (40, 28);

fn on_a_phone(mut player: Driver) -> Driver {
    player.size = PHONE;
    player
}

#[test]
fn a_first_tap_shows_a_choice_and_a_second_takes_it() {
    let choices = [
        (
            GameId::Lion,
            "classic",
            ["1 Apollo", "3 Elsa"],
            "choose your character",
        ),
        (
            GameId::Genz,
            "semester",
            ["1 Night Owl", "6 Homebody"],
            "Who are you",
        ),
    ];
    for (game, mode, [first, other], question) in choices {
        let mut player = on_a_phone(Driver::playing(game, mode));
        // The first is highlighted already, and has not been asked for.
        player.click(first).expect(question).expect("Pick it again");
        player
            .click(other)
            .expect(question)
            .click(other)
            .expect_no(question);
    }
}

#[test]
fn a_phone_shows_the_portrait_of_each_student() {
    let mut player = on_a_phone(Driver::playing(GameId::Genz, "semester"));
    for _ in 0..6 {
        let frame = player.frame();
        let colours = frame.content.iter().filter(|cell| cell.symbol() == "▀");
        let colours: std::collections::HashSet<_> = colours.map(|cell| cell.fg).collect();
        assert!(colours.len() > 6, "{}", player.screen());
        player.press("Down");
    }
}

#[test]
fn a_note_moves_nothing_and_a_long_one_is_read_a_page_at_a_time() {
    let mut player = on_a_phone(Driver::playing(GameId::Hangman, "solo").after("^t"));
    let body = |player: &mut Driver| player.screen().lines().take(23).collect::<String>();
    let without = body(&mut player);
    assert_eq!(body(player.press("^t").expect("Tip:")), without);

    let long = format!("theme = 'first {}last'", "and so on ".repeat(3));
    let mut player = on_a_phone(Driver::open(&long, |_| Opening::Title));
    player
        .expect("PgDn")
        .expect_no("settings apply")
        .expect("► Play");
    player
        .click("▼")
        .until("settings apply", "PgDn")
        .expect("► Play");
    player.press("Down").expect_no("PgDn").expect("► Today");
}

#[test]
fn a_tap_on_a_scroll_mark_brings_the_rest_of_a_list_and_chooses_nothing() {
    let mut player = on_a_phone(Driver::title());
    player
        .click("Settings")
        .expect_no("Key: log")
        .expect_no("▲");
    player.click("▼").expect("Key: log").expect("▲");
    assert_eq!(
        player.store.settings.load().config,
        Driver::title().store.settings.load().config
    );
}

#[test]
fn games_are_played_on_a_phone_by_taps_alone() {
    let mut hangman = on_a_phone(Driver::playing(GameId::Hangman, "solo"));
    hangman.click(" Q ").expect("No Q");
    let mut mastermind = on_a_phone(Driver::playing(GameId::Mastermind, "solo"));
    for _ in 0..4 {
        mastermind.click("1     2     3");
    }
    mastermind.click("Enter").expect("none");
    let mut dice = on_a_phone(Driver::playing(GameId::Dice, "classic"));
    dice.click("Roll")
        .click("Chance")
        .click("Chance")
        .expect("Total 15");
}

#[test]
fn every_colour_of_mastermind_can_be_clicked_in_every_window() {
    for size in [PHONE, (60, 20), (80, 24)] {
        let mut player = Driver::setup(STILL, GameId::Mastermind, "solo", |options| {
            options.set("Colours", 10);
        });
        player.size = size;
        let frame = player.press("Enter").frame();
        let keys = frame
            .area
            .positions()
            .filter(|&at| frame[at].modifier.contains(ratatui::style::Modifier::BOLD));
        let symbols: String = keys.map(|at| frame[at].symbol()).collect();
        assert!(
            ('0'..='9').all(|key| symbols.contains(key)),
            "{}",
            player.screen()
        );
    }
}

/// A face is drawn in pixels, so it is told by changing whose it would be.
#[test]
fn the_rival_who_would_like_a_game_is_the_face_on_the_title() {
    let with_face = |face: usize| {
        let mut player = Driver::open(&format!("{STILL}\nfaces = {{ Ann = {face} }}"), |_| {
            Opening::Title
        });
        player
            .expect(&format!("{} would like", Rival::Pip.name()))
            .frame()
    };
    assert!(with_face(1) == with_face(5));
}
