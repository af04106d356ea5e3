//! The games by ear.

use super::{after, assert_says, hear};
use crate::gallery::driver::Driver;

/// Sets the seed, after any other changes to the options, and starts.
fn play(home: &Driver, game: &str, lines: &str) -> String {
    hear(home, &format!("play|{game}|seed|otter||{lines}"))
}

#[test]
fn a_number_that_could_be_a_slip_fills_no_box_while_a_roll_is_left() {
    let home = Driver::title();
    let numbers: Vec<String> = (1..=6)
        .chain([12])
        .map(|number| number.to_string())
        .collect();
    let heard = play(
        &home,
        "five",
        &format!("5||{}|hold|/card", numbers.join("|")),
    );
    assert_says(
        &heard,
        &[
            "No dice are rolled yet.",
            "and roll the rest, type hold",
            "To fill Sixes for",
            "type score 6.",
        ],
    );
    assert!(
        !heard.contains("Filled") && !heard.contains("Round 2"),
        "{heard}"
    );
    let heard = hear(&home, "continue|score chance||roll|roll|1|/card");
    assert_says(
        &heard,
        &[
            "These would score 0: ",
            "Round 3",
            "Filled: Ones for",
            "and Chance for",
            "Open: Twos, ",
        ],
    );
}

#[test]
fn lion_king_reads_its_menu_once_and_a_rivals_riddle_with_its_question() {
    let heard = play(&Driver::title(), "lion", &"|/pass|2|".repeat(60));
    assert_says(&heard, &["Pip is asked: \"", "The final stats are in"]);
    assert!(
        (1..=2).contains(&heard.matches("5. Spin").count()),
        "{heard}"
    );
    assert!(!heard.contains("Ann is asked"), "{heard}");
}

#[test]
fn another_lions_encounter_comes_with_its_story() {
    let heard = play(&Driver::title(), "lion|mode|legends", &"|".repeat(120));
    assert_says(
        &heard,
        &["Pip is told: \"", "Pip chooses \"", "\", and is told: \""],
    );
    assert!(!heard.contains("Ann is told"), "{heard}");
}

#[test]
fn hangman_has_no_underscores_and_a_daily_is_shared_only_when_asked() {
    let letters: Vec<String> = ('a'..='z').map(String::from).collect();
    let heard = hear(
        &Driver::title(),
        &format!("today||{}|review||share", letters.join("|")),
    );
    let (before, asked) = heard.split_once("«share»").unwrap();
    assert!(
        !before.contains('_') && !before.contains("Recess daily"),
        "{before}"
    );
    assert_says(asked, &["Recess daily hangman"]);
}

#[test]
fn a_review_says_when_it_does_not_understand_and_then_reads_every_move() {
    let letters: Vec<String> = ('a'..='z').map(String::from).collect();
    let heard = hear(
        &Driver::title(),
        &format!("today||{}|review|oops|all", letters.join("|")),
    );
    assert_says(
        after(&heard, "oops"),
        &["That is not one of the choices.", "At guess 1, when"],
    );
}

#[test]
fn lion_kings_rules_name_its_tiles_and_enter_says_what_it_takes() {
    let heard = play(&Driver::title(), "lion|mode|legends", "/help");
    assert_says(
        &heard,
        &["Choose, or Enter for 1", "Oasis: each trait +200"],
    );
    assert!(!heard.contains('~') && !heard.contains('∙'), "{heard}");
}

#[test]
fn a_spare_enter_does_not_answer_a_puzzle() {
    let home = Driver::title();
    let heard = hear(&home, "play|puzzles|lion|rated|||");
    assert!(
        after(&heard, "rated").matches("«»").count() == 3
            && !heard.contains("Yours")
            && !heard.contains("Right"),
        "{heard}"
    );
}

#[test]
fn a_plan_is_tried_without_being_made() {
    let heard = play(&Driver::title(), "gen-z", "/try 1 2|/try 99");
    assert_says(
        after(&heard, "/try 1 2"),
        &["most likely leaves Energy", "Type a number"],
    );
    assert!(!heard.contains("Day 2"), "{heard}");
}

#[test]
fn an_ending_answers_until_it_is_left_and_plays_again() {
    let heard = play(
        &Driver::title(),
        "mastermind",
        "4616|reveiw|report|again|1122|/undo|/back",
    );
    assert_says(
        &heard,
        &[
            "The game is over.",
            "Not on the leaderboard",
            "«again»",
            "Mastermind",
            "now off the leaderboards",
            "8. Quit",
        ],
    );
}
