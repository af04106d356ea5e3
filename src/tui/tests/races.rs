//! What happens while a job has yet to finish, and the loop on a writer that is no terminal.

use std::sync::mpsc::channel;

use super::*;
use crate::tui::event_loop::{self, Message, Stop};

impl Driver {
    /// On the title, with one game to continue and workers that wait to be let go.
    fn held(mut self) -> (Self, HeldJobs) {
        let jobs = HeldJobs::default();
        self.restart_with(jobs.workers());
        (self, jobs)
    }

    pub(super) fn work(&mut self, jobs: &HeldJobs) -> &mut Self {
        while jobs.release() > 0 {
            self.app.tick(self.app.now());
        }
        self
    }
}

#[test]
fn keys_typed_while_a_game_opens_are_played_in_it() {
    let (mut player, jobs) = Driver::playing(GameId::Hangman, "solo").after("e").held();
    player
        .press("Enter zq")
        .expect("Together")
        .work(&jobs)
        .press("^l")
        .expect("No Z")
        .expect("No Q");
}

#[test]
fn a_hint_overtaken_by_a_move_is_dropped() {
    let (mut player, jobs) = Driver::playing(GameId::Hangman, "solo").after("e").held();
    player
        .press("Enter")
        .work(&jobs)
        .press("^g z")
        .work(&jobs)
        .expect_no("for more")
        .expect_no("assisted");
    player
        .press("^g")
        .expect_no("assisted")
        .work(&jobs)
        .expect("for more")
        .expect("assisted");
}

#[test]
fn keys_pressed_while_the_computer_thinks_make_no_move() {
    let mut game = Driver::setup(STILL, GameId::Dice, "classic", |options| {
        options.set("Players", 2).set("Seat 2", "Marmalade");
    });
    game.press("Enter Space");
    let (mut player, jobs) = game.held();
    player.press("Enter").work(&jobs).press("Down Enter");
    let moves = player.store.games.unfinished().games[0].moves;
    player.press("Space Enter Enter").expect("Round 1");
    assert_eq!(player.store.games.unfinished().games[0].moves, moves);
    player.work(&jobs).expect("Round 2");
}

#[test]
fn a_screen_that_is_left_before_its_history_comes_does_no_harm() {
    let (mut player, jobs) = Driver::playing(GameId::Dice, "classic").held();
    player
        .go("Me", "Past games")
        .press("x Enter Esc Down Enter")
        .work(&jobs)
        .expect("Records · Ann");
}

#[test]
fn the_loop_draws_to_any_writer_from_any_channel() {
    let mut player = Driver::title();
    let (sender, messages) = channel();
    let window = event_loop::Window {
        can_pause: true,
        ..event_loop::Window::remote((80, 24).into())
    };
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    for text in ["Together", "Choose a game"] {
        sender.send(Message::Bytes(b"\r\x1a".into())).unwrap();
        let stop = event_loop::run(&mut player.app, &mut terminal, window, &messages);
        assert_eq!(stop.unwrap(), Stop::Paused);
        assert!(terminal.screen().contents().contains(text));
    }
    drop(sender);
    assert_eq!(
        event_loop::run(&mut player.app, Vec::new(), window, &messages).unwrap(),
        Stop::Ended
    );
}

#[test]
fn a_console_is_asked_for_the_mouse_only_if_the_settings_want_it() {
    for (config, is_asked) in [("mouse = true", true), ("mouse = false", false)] {
        let mut player = Driver::open(config, |_| Opening::Title);
        let (sender, messages) = channel();
        sender.send(Message::Quit).unwrap();
        let window = event_loop::Window {
            capture_mouse: |_| Err(std::io::Error::other("asked")),
            ..event_loop::Window::remote((80, 24).into())
        };
        assert_eq!(
            event_loop::run(&mut player.app, Vec::new(), window, &messages).is_err(),
            is_asked
        );
    }
}

#[test]
fn a_hint_that_is_on_its_way_is_not_asked_about_again() {
    let game = Driver::setup(STILL, GameId::Hangman, "solo", |options| {
        options.seed.clear()
    });
    let (mut player, jobs) = game.after("Enter e").held();
    player
        .press("Enter")
        .work(&jobs)
        .press("^g")
        .expect("one anyway?")
        .press("y ^g")
        .expect_no("one anyway?")
        .work(&jobs)
        .expect("assisted");
}
