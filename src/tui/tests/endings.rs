//! The pages of an ending, and games that are left before they begin.

use super::*;
use crate::session::Start;

fn cracked() -> Driver {
    Driver::playing(GameId::Mastermind, "solo").after("4616 Enter Enter")
}

#[test]
fn an_ending_goes_from_the_result_to_the_figures_the_rival_and_the_prize() {
    let mut player = cracked();
    player
        .expect("● ○ ○ ○")
        .expect("Ann broke 4616")
        .expect_no("Pip");
    player
        .press("Enter")
        .expect("code")
        .press("Enter")
        .expect("You beat Pip!");
    player
        .press("Right Right")
        .expect("○ ○ ○ ●")
        .expect("New in your playground");
    player.press("Left Left Left Left").expect("Ann broke 4616");
    player.click("Ann broke").expect("○ ● ○ ○");
    player.press("Enter Enter Enter").expect("Ann is guessing");
}

#[test]
fn every_page_of_an_ending_is_one_key_from_another_game_and_from_leaving() {
    for page in 0..4 {
        let turns = "Enter ".repeat(page);
        cracked()
            .press(&turns)
            .press("Space")
            .expect("Ann is guessing");
        assert!(!cracked().press(&turns).press("Esc").app.is_running());
    }
}

#[test]
fn enter_does_not_skip_a_rival_who_is_still_playing() {
    let jobs = HeldJobs::default();
    let mut player = cracked();
    player
        .restart_with(jobs.workers())
        .go("Me", "Past games")
        .work(&jobs)
        .press("Enter");
    // This opens the ending, and leaves the rival's game waiting.
    jobs.release();
    player
        .wait(1)
        .press("Enter Enter")
        .expect_no("You beat Pip!");
    player.work(&jobs).expect("You beat Pip!");
}

#[test]
fn a_game_that_is_left_with_no_move_is_not_one_to_continue() {
    for game in GameId::ALL {
        let mut player = Driver::playing(game, &game.guide().modes[0].id);
        player.press("Down F1 Esc").restart().expect_no("Continue");
        assert!(player.store.games.history().games.is_empty(), "{game:?}");
    }
    let mut daily = Driver::open(STILL, |_| Opening::Daily(Some(GameId::Hangman)));
    daily.expect("Category").restart().expect_no("Continue");
}

#[test]
fn a_move_a_hint_or_another_window_keeps_a_new_game() {
    for keys in ["e", "^g", "e ^u"] {
        Driver::playing(GameId::Hangman, "solo")
            .press(keys)
            .restart()
            .expect("Continue");
    }
    let mut first = Driver::playing(GameId::Hangman, "solo");
    let path = first.store.games.unfinished().games[0].path.clone();
    let _second = Start::Record(path).open(&first.store);
    first.restart().expect("Continue");
}

#[test]
fn playing_again_goes_on_once_the_name_has_been_asked_for() {
    for (answer, breaker) in [("Zoe Enter", "Zoe is guessing"), ("Esc", "is guessing")] {
        let mut player = Driver::setup("animation = 'none'", GameId::Mastermind, "solo", |_| ());
        player
            .press("Enter 4616 Enter Enter Space")
            .expect("What is your name?")
            .press(answer)
            .expect(breaker);
    }
}
