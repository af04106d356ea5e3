//! The home menus by ear.

use super::{after, assert_says, hear};
use crate::gallery::driver::Driver;
use crate::opening::Opening;
use crate::store::{Binding, Key, ThemeName};

#[test]
fn the_main_menu_keeps_its_documented_numbers() {
    let menu =
        "1. Continue\n2. Play\n3. Today\n4. Together\n5. Me\n6. Tools\n7. Settings\n8. Quit\n";
    let heard = hear(&Driver::title(), "8|1");
    assert!(
        heard.contains(menu) && after(&heard, "8").trim().is_empty(),
        "{heard}"
    );
}

#[test]
fn settings_keys_and_the_tax_are_changed_and_saved() {
    let home = Driver::title();
    let heard = hear(
        &home,
        "settings|theme|light|keys|key: hint|f2||mouse|off||tools|tax|1|20|1|150|currency|EUR|",
    );
    assert_says(
        &heard,
        &[
            "1. Theme: light",
            "The tax stays at 20%",
            "4. Currency: EUR",
        ],
    );
    let config = home.store.settings.load().config;
    assert_eq!(
        (config.theme, config.key(Binding::Hint), config.mouse),
        (ThemeName::Light, Key::Function(2), false)
    );
    assert_eq!(
        [config.tax.to_string(), config.currency.to_string()],
        ["20%", "EUR"]
    );
}

#[test]
fn a_past_game_is_replayed_taken_over_and_deleted() {
    let home = Driver::title();
    hear(&home, "play|mastermind|seed|otter||1122|4616|");
    let heard = hear(&home, "me|past|1|replay|2|4616|");
    assert_says(
        &heard,
        &["Move 1.", "Move 2.", "«4616»", "broke 4616 in 2 guesses"],
    );
    assert_eq!(home.store.games.history().games.len(), 2);
    hear(&home, "me|past|1|delete||me|past|1|delete|yes");
    assert_eq!(home.store.games.history().games.len(), 1);
}

#[test]
fn any_earlier_daily_can_be_reached_and_no_later_one() {
    let heard = hear(
        &Driver::title(),
        "today|other|another|2031-01-01|2029-12-25|hangman",
    );
    assert_says(
        &heard,
        &[
            "not today or an earlier day",
            "Tuesday 25 December 2029. A past day is not ranked",
            "guess a letter",
        ],
    );
}

#[test]
fn records_have_their_leaderboards_and_a_player_is_changed() {
    let home = Driver::title();
    hear(
        &home,
        &format!(
            "play|five|{}",
            (1..=13)
                .map(|slot| format!("||score {slot}"))
                .collect::<String>()
        ),
    );
    let heard = hear(&home, "me|change|bo|me|records|five");
    assert_says(
        &heard,
        &[
            "Hello, Bo",
            "Bo's records",
            "Ann's records",
            "Place 1: Ann, with ",
        ],
    );
}

#[test]
fn an_unfinished_hangman_is_listed_and_replayed_without_its_blanks() {
    let home = Driver::title();
    hear(&home, "play|hangman|seed|otter||z");
    hear(&home, "play|mastermind|seed|otter||1122");
    let heard = hear(&home, "continue||me|past|2|replay|");
    assert_eq!(heard.matches("Still guessing").count(), 2, "{heard}");
    assert!(!heard.contains('_'), "{heard}");
}

#[test]
fn a_choice_from_the_main_menu_is_never_taken_for_a_name() {
    let home = Driver::open("", |_| Opening::Title);
    hear(&home, "play|hangman||/resign");
    assert_says(
        &hear(&home, "5"),
        &["To give your name, choose Me.", "«5»", "Past games"],
    );
    assert!(home.store.players.present().is_nameless());
}
