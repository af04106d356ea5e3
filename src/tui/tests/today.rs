//! Today's round: its score, its card, and what cannot change either.

use jiff::civil::date;

use super::*;
use crate::session::{Home, Today};

impl Driver {
    fn on_today() -> Self {
        Driver::title().then(|player| player.choose("Today"))
    }

    fn today(&self) -> Today {
        Home::read(&self.store, &self.store.players.present()).today
    }

    /// The letters of the word that is being guessed, from its record.
    fn secret_letters(&self) -> String {
        let path = &self.store.games.unfinished().games[0].path;
        let file = self.store.games.read(path).unwrap();
        let game = file.replay::<crate::games::hangman::Hangman>().unwrap();
        let mut letters: Vec<char> = game
            .state()
            .round()
            .unwrap()
            .written()
            .to_lowercase()
            .chars()
            .collect();
        letters.retain(|letter| letter.is_alphabetic());
        letters.sort_unstable();
        letters.dedup();
        letters.into_iter().collect()
    }

    /// From Today, finds the word after so many misses.
    fn find_the_word(&mut self, misses: usize) -> &mut Self {
        let letters = self.press("Enter").secret_letters();
        let wrong = ('a'..='z').filter(|&letter| !letters.contains(letter));
        self.press(&wrong.take(misses).collect::<String>())
            .press(&letters);
        self.until("Enter go on", "Enter").press("Enter")
    }

    fn pass_midnight(&mut self) -> &mut Self {
        self.store = self
            .store
            .clone()
            .frozen_at(date(2030, 5, 2).at(0, 0, 1, 0));
        self.app.replace_store(self.store.clone());
        self.wait(1)
    }
}

#[test]
fn a_round_has_one_score_and_a_card_that_gives_nothing_away() {
    let mut player = Driver::on_today();
    player.snap("today").find_the_word(2).expect("4 of 6");
    player.play_todays_round().snap("today_result").press("c");
    let card = player.app.take_clipboard().unwrap();
    let lines: Vec<&str> = card.lines().collect();
    assert_eq!(
        lines[0],
        format!("Recess 2030-05-01: {} of 15", player.today().score())
    );
    assert!(
        lines[1].starts_with("🟥🟥🟩") && lines[1].ends_with("🟩 Hangman: 4 of 6 points"),
        "{card}"
    );
    assert_eq!(lines[2], "🟥 Lion King puzzle: 0 of 3 points");
    assert!(
        lines[3].contains("🟩 Mastermind: ") && lines[3].ends_with("with help"),
        "{card}"
    );
    assert!(lines[4].starts_with("Beat ") && lines[4].ends_with("of 6 rivals, 1-day streak"));
}

#[test]
fn seeing_a_finished_game_again_gives_no_prize_again() {
    let mut player = Driver::on_today();
    player.find_the_word(0).press("Up Enter");
    player
        .until("Enter go on", "Enter")
        .expect_no("New in your playground");
}

#[test]
fn help_halves_a_games_points_and_says_so_first() {
    let mut player = Driver::on_today();
    let letters = player.press("Enter").secret_letters();
    player
        .press("^g")
        .expect("halves")
        .press("y")
        .press(&letters);
    player
        .until("Enter go on", "Enter")
        .press("Enter")
        .expect("3 of 6, with help");
}

#[test]
fn a_lost_daily_cannot_be_deleted_on_its_day_and_scores_nothing_after_it() {
    let mut player = Driver::on_today();
    let letters = player.press("Enter").secret_letters();
    let wrong = ('a'..='z').filter(|&letter| !letters.contains(letter));
    player.press(&wrong.take(6).collect::<String>());
    player
        .restart()
        .go("Me", "Past games")
        .press("x")
        .expect("stays until tomorrow");
    assert_eq!(player.store.games.history().games.len(), 1);

    player.pass_midnight().press("x y").expect("Deleted");
    player
        .restart()
        .choose("Today")
        .press("d")
        .until("► Hangman", "Down")
        .press("Left");
    player.find_the_word(0);
    assert_eq!(player.today().yesterdays_score, None);
}

#[test]
fn past_games_hides_another_players_word_until_you_have_had_your_own_try() {
    let mut family = Driver::on_today();
    family.find_the_word(0).restart().press("Tab");
    family.go("Me", "Past games").expect_no("Hangman");
    family.restart().choose("Today").find_the_word(1);
    family.restart().go("Me", "Past games").expect("Ann");
}

#[test]
fn midnight_starts_a_new_round_on_today_and_on_the_title() {
    let mut player = Driver::on_today();
    player.find_the_word(1).expect("Wednesday 1 May");
    player
        .pass_midnight()
        .expect("Thursday 2 May")
        .expect("Yesterday: 5")
        .expect_no("5 of 6");

    let mut player = Driver::on_today();
    player.find_the_word(1).press("Esc").expect("Today ● ○ ○");
    player
        .pass_midnight()
        .expect("Today ○ ○ ○")
        .expect("1-day streak");
}

#[test]
fn a_finished_puzzle_is_shown_with_its_answer_and_is_not_set_again() {
    let mut player = Driver::on_today();
    player.press("Down Enter").until("The answer is", "^g");
    player.until("Right!", "Enter").expect("first try");
    player
        .press("Enter")
        .until("► Lion King puzzle", "Down")
        .expect("see it");
    player
        .press("Enter")
        .expect("You missed this. The answer is");
    player.press("Right").expect("Step 1 of");
    assert_eq!(player.today().score(), 0);
}
