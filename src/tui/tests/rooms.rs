//! The screens of rooms.

use super::*;
use crate::gallery::server::Server;
use crate::rooms::RoomKind;

#[test]
fn the_lobby_and_a_room_that_is_waiting() {
    let server = Server::new(STILL);
    let mut ana = server.open(STILL, GameId::Dice, RoomKind::Table);
    ana.snap("room_waiting").press("^y").snap("room_menu");
    let mut ben = server.screen(STILL, "Ben", |_| None);
    ben.click("Together")
        .press("Enter")
        .snap("lobby")
        .press("Up Enter")
        .snap("room_setup");
}

#[test]
fn a_table_and_a_race() {
    let [_ana, mut ben, _cy] = Server::new(STILL).full_room(STILL, GameId::Dice, RoomKind::Table);
    ben.wait(10).snap("room_table");
    let server = Server::new(STILL);
    let [mut ana, _ben, mut cy] = server.full_room(STILL, GameId::Dice, RoomKind::Race);
    cy.wait(10).snap("race_standings");
    ana.press("^y 1");
    cy.wait(10).snap("race_over");
}

/// Screens draw letters and pegs as pixels, so a secret is looked for by changing it.
#[test]
fn a_screen_that_may_not_know_a_secret_is_the_same_whatever_the_secret_is() {
    for (game, secrets, guess) in [
        (GameId::Hangman, ["table", "dance"], "a"),
        (GameId::Mastermind, ["1344", "1555"], "1122 Enter"),
    ] {
        let [one, other] = secrets.map(|secret| {
            let server = Server::new(STILL);
            let [mut ana, mut ben, mut cy] = server.full_room(STILL, game, RoomKind::Table);
            let mut frames = Vec::new();
            let mut look = |screens: [&mut Driver; 2]| {
                for screen in screens {
                    for size in [(60, 20), (80, 24), (200, 50)] {
                        screen.size = size;
                        frames.push(screen.wait(1).frame());
                    }
                }
            };
            ana.press(secret).press("Enter");
            look([&mut ben, &mut cy]);
            ben.press(guess);
            look([&mut ben, &mut cy]);
            frames
        });
        assert!(one[0] != one[6], "the guess was not made in {game:?}");
        assert!(one == other, "{game:?}");
    }
}

#[test]
fn a_second_enter_after_opening_a_table_does_not_start_against_the_computer() {
    let server = Server::new(STILL);
    let mut ana = server.open(STILL, GameId::Dice, RoomKind::Table);
    ana.press("Enter")
        .expect("Nobody else has joined")
        .press("Enter")
        .expect("Waiting for 1 more");
    ana.press("Enter y").expect("Marmalade");
}

#[test]
fn an_absent_friends_seat_is_handed_over_only_after_a_yes() {
    let server = Server::new(STILL);
    let [mut ana, ben, _] = server.full_room(STILL, GameId::Dice, RoomKind::Table);
    drop(ben);
    ana.wait(1);
    ana.press("^y")
        .expect("8 Let the computer play for Ben")
        .press("8")
        .expect("Its moves stand");
    ana.press("Enter")
        .expect_no("The computer plays")
        .press("8 y")
        .expect("The computer plays for Ben");
}

#[test]
fn a_guesser_sees_how_their_word_ended_before_they_set_the_next() {
    let server = Server::new(STILL);
    let [mut ana, mut ben, _] = server.full_room(STILL, GameId::Hangman, RoomKind::Table);
    ana.press("cat Enter");
    ben.wait(1);
    ben.press("cat")
        .expect("Ben found CAT")
        .press("s Enter dog Enter");
    ana.wait(1);
    ana.press("dog").expect("see the result");
}

#[test]
fn a_breaker_sees_how_their_code_ended_before_they_set_the_next() {
    let server = Server::new(STILL);
    let [mut ana, mut ben, _] = server.full_room(STILL, GameId::Mastermind, RoomKind::Table);
    ana.press("1234 Enter");
    ben.wait(1);
    ben.press("1234 Enter")
        .expect("set your code")
        .press("6 Enter 1111 Enter");
    ana.wait(1);
    ana.press("1111 Enter").expect("see the result");
}

#[test]
fn a_racer_is_given_a_place_only_once_they_have_moved() {
    let server = Server::new(STILL);
    let [mut ana, mut ben, _] = server.full_room(STILL, GameId::Dice, RoomKind::Race);
    ben.wait(1).expect_no("You are");
    ana.press("Space").expect("You are 1 of 2");
    ben.wait(1)
        .expect_no("You are")
        .press("Space")
        .expect("You are 1 of 2");
}

#[test]
fn a_shared_loss_has_no_podium_and_any_full_card_has_a_place() {
    let server = Server::new(STILL);
    let [mut ana, mut ben, _cy] = server.full_room(STILL, GameId::Hangman, RoomKind::Table);
    ana.press("cat Enter");
    ben.wait(1).press("zqxjvw Enter dog Enter");
    ana.wait(1)
        .press("zqxjvw Enter Esc")
        .expect("0 in all")
        .expect_no("1 Ana")
        .expect_no("1 Ben");

    let server = Server::new(STILL);
    let [mut ana, mut ben, _cy] = server.full_room(STILL, GameId::Dice, RoomKind::Race);
    ana.until("see the result", "Enter");
    ben.wait(1)
        .until("see the result", "Enter")
        .press("Enter")
        .expect("1 Ana")
        .expect("1 Ben");
}

#[test]
fn a_player_who_is_waiting_in_lion_king_is_told_whose_turn_it_is() {
    let [mut ana, mut ben, _cy] =
        Server::new(STILL).full_room(STILL, GameId::Lion, RoomKind::Table);
    let mut handed_over = 0;
    for _ in 0..12 {
        for (player, name) in [(&mut ana, "Ana"), (&mut ben, "Ben")] {
            if !player.wait(1).shows("Waiting for") {
                player.press("x Enter");
            }
            if player.shows("Waiting for") {
                player.expect_no(&format!("{name}'s turn"));
                player.expect_no(&format!("{name} spins"));
                handed_over += usize::from(player.shows("'s turn"));
            }
        }
    }
    assert!(handed_over > 0);
}

#[test]
fn a_word_is_shown_to_its_setter_and_only_the_winner_is_celebrated() {
    let [mut ana, mut ben, _cy] =
        Server::new(STILL).full_room(STILL, GameId::Hangman, RoomKind::Table);
    ana.until("type a word", "Enter")
        .press("table")
        .expect("table");
    ben.wait(1).expect_no("table");
    ana.press("Enter");
    ben.wait(1)
        .press("table")
        .until("type a word", "Enter")
        .press("dance Enter");
    ana.wait(1).until("is guessing", "Enter").press("qwxyzj");
    let [lost, won] = [ana, ben].map(|mut player| {
        player
            .wait(1)
            .until("see the result", "Enter")
            .press("Enter")
            .expect("Ben wins, 6 to 0")
            .frame()
    });
    assert_ne!(lost, won);
}

#[test]
fn the_first_choice_in_the_menu_of_a_room_does_not_lock_it() {
    let [mut ana, _ben, _cy] = Server::new(STILL).full_room(STILL, GameId::Dice, RoomKind::Table);
    ana.wait(1).press("^y").expect("► 1 Say").expect("Lock");
}
