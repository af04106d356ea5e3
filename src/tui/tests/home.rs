//! The title and what joins the games up: players, rivals, Today and the playground.

use strum::VariantArray;

use super::*;
use crate::engine::Rival;
use crate::session::{Home, Thing};
use crate::store::{Binding, Config};
use crate::tui::kit::{Art, face, portrait};

const NAMELESS: &str = "animation = 'none'";

impl Driver {
    /// Breaks a code with the coach's help, in a game that has begun.
    fn break_the_code(&mut self) -> &mut Self {
        self.until("Enter play ", "^g ^g ^g Enter")
    }

    fn home(&self, name: &str) -> Home {
        Home::read(&self.store, &self.store.players.named_or_present(name))
    }
}

#[test]
fn the_first_game_joins_the_name_that_is_asked_for_once() {
    let mut player = Driver::setup(NAMELESS, GameId::Mastermind, "solo", |_| ());
    player
        .press("Enter")
        .break_the_code()
        .expect("New in your playground: the swing");
    player
        .restart()
        .expect("What is your name?")
        .press("Zoe Right")
        .snap("player")
        .press("Enter");
    player
        .expect("Welcome back, Zoe")
        .snap("title_after_a_game");
    let [zoe] = &player.store.games.history().players()[..] else {
        panic!("there is one player")
    };
    assert_eq!((zoe.name.as_str(), zoe.face()), ("Zoe", 1));

    let mut shy = Driver::setup(NAMELESS, GameId::Mastermind, "solo", |_| ());
    shy.press("Enter").break_the_code().restart().press("Esc");
    shy.restart().expect_no("What is your name?");
}

#[test]
fn tab_changes_player_and_each_has_their_own_playground() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player
        .break_the_code()
        .restart()
        .expect("Welcome back, Ann");
    player
        .press("Tab")
        .expect("Hello, Bo")
        .expect_no("the swing");
    player
        .restart()
        .expect("Hello, Bo")
        .press("a Cy Enter")
        .expect("Hello, Cy");
    player
        .press("Tab")
        .expect("Welcome back, Ann")
        .click("Me")
        .press("Enter")
        .snap("playground");
}

#[test]
fn beating_a_rival_on_the_same_luck_introduces_the_next() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player
        .break_the_code()
        .expect("play the next rival")
        .press("Left")
        .expect("You beat Pip!")
        .snap("ending_with_rival");
    assert_eq!(player.home("Ann").rival, Rival::Biscuit);
    assert_eq!(player.home("Bo").rival, Rival::Pip);
    player.press("Space 1122 Enter");
    assert_eq!(
        player.store.games.unfinished().games[0].header.rival,
        Some(Rival::Biscuit)
    );
    player
        .restart()
        .expect("Your game of Mastermind is waiting");
}

#[test]
fn rivals_take_the_computers_seats_under_their_own_names() {
    let mut player = Driver::setup(STILL, GameId::Dice, "classic", |options| {
        options
            .set("Players", 3)
            .set("Seat 2", "Juniper")
            .set("Seat 3", "Juniper");
    });
    player
        .expect("Against ‹ Juniper ›")
        .press("Enter")
        .expect("Juniper: \"");
    let game = &player.store.games.unfinished().games[0];
    let names: Vec<&str> = game.players.iter().map(|player| &*player.name).collect();
    assert_eq!(names, ["Ann", "Juniper", "Marmalade"]);
}

#[test]
fn help_runs_any_command_and_every_command_can_have_another_key() {
    let mut player = Driver::playing(GameId::Dice, "classic");
    player
        .press("Enter F1 Enter")
        .expect("Roll ● ● ○")
        .press("F1")
        .click("resign")
        .expect("Are you sure?");
    let config = format!("{STILL}\n[keys]\nadd = 'f5'\nhint = 'ctrl-p'");
    Driver::open(&config, |_| Opening::Title).expect("F5 add a player");
    let config = Config::default();
    let keys: std::collections::HashSet<String> = Binding::VARIANTS
        .iter()
        .map(|&binding| config.key(binding).to_string())
        .collect();
    assert_eq!(
        keys.len(),
        Binding::VARIANTS.len(),
        "one key means one thing"
    );
}

#[test]
fn the_cursor_rests_on_the_focus_and_shows_only_in_a_text_field() {
    let mut player = Driver::title();
    let frame = player.press("Down").frame();
    let focus = player.app.focus;
    assert!(frame[focus.at].symbol() == "►" && !focus.is_typing);
    let frame = player.press("a Zo").frame();
    let focus = player.app.focus;
    assert!(frame[(focus.at.x - 1, focus.at.y)].symbol() == "o" && focus.is_typing);
}

#[test]
fn a_number_holds_every_die_that_shows_it_and_then_lets_them_go_one_at_a_time() {
    let mut player = Driver::setup(STILL, GameId::Dice, "classic", |options| {
        options.seed = "a".into()
    });
    player.press("Enter Enter").expect("rolls 4 4 6 1 5");
    let keys = ["4", "4", "4", "4", "4", "6", "4", "2"];
    let held = keys.map(|key| player.press(key).screen().matches("held").count());
    assert_eq!(held, [2, 1, 0, 2, 1, 2, 3, 3]);
    player.expect("No die shows 2");
}

#[test]
fn the_playground_gives_one_thing_at_a_time_and_says_what_it_is_with_the_first() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player.break_the_code().expect("fills up as you play");
    let things = |player: &Driver| -> Vec<&str> {
        let playground = player.home("Ann").playground;
        playground.earned().map(|thing| thing.id.as_str()).collect()
    };
    assert_eq!(things(&player), ["swing"]);
    player.restart().expect("Your next game brings the slide");
    player.go("Play", "Mastermind").press("Enter");
    player.until("Enter play ", "^g y ^g ^g Enter");
    player
        .expect("New in your playground: the slide")
        .expect("Win a game");
    assert_eq!(things(&player), ["swing", "slide"]);
}

#[test]
fn every_thing_face_and_rival_is_drawn_and_every_goal_has_words() {
    assert!(Thing::all().len() >= 24);
    for thing in Thing::all() {
        assert!(
            Art::Playground.figure(&thing.id).sprite.is_some() && !thing.goal().is_empty(),
            "{}",
            thing.id
        );
    }
    assert!((0..crate::store::Person::FACES).all(|number| face(number).sprite.is_some()));
    for &rival in Rival::VARIANTS {
        assert!(
            [-1, 0, 1]
                .iter()
                .all(|side| portrait(rival, side.cmp(&0)).sprite.is_some()),
            "{}",
            rival.name()
        );
    }
}

#[test]
fn a_window_whose_game_was_taken_over_says_so_and_makes_no_move() {
    let mut first = Driver::playing(GameId::Dice, "classic");
    let second =
        crate::session::Start::Record(first.store.games.unfinished().games[0].path.clone())
            .open(&first.store);
    first.press("Enter").expect("opened in another window");
    drop(second);
    assert_eq!(first.store.games.unfinished().games[0].moves, 0);
}

#[test]
fn continue_shows_whose_a_game_is_before_it_opens_another_players() {
    let mut player = Driver::playing(GameId::Dice, "classic");
    player
        .press("Space")
        .restart()
        .press("Tab")
        .until("► Continue", "Up")
        .press("Enter");
    player.expect("In progress").expect("Ann");
}

#[test]
fn a_new_guest_is_kept_when_another_window_changes_the_table() {
    let mut waiter = Driver::title();
    waiter.go("Tools", "Tip").press("Ann Enter Enter Enter");
    let store = waiter.store.clone();
    let add_elsewhere = |entry: &str| {
        let mut other = store.tables.all().0.remove(0);
        other.try_change(|table| table.add(entry, &[])).unwrap();
    };
    add_elsewhere("Bo=2");
    waiter.press("a Cy Enter 5");
    add_elsewhere("Di=3");
    waiter.press("Enter");
    let stored = store.tables.all().0.remove(0);
    let guests: Vec<&str> = stored
        .table()
        .guests
        .iter()
        .map(|guest| guest.name.as_str())
        .collect();
    assert_eq!(guests, ["Ann", "Bo", "Di", "Cy"]);
}

#[test]
fn continue_offers_a_players_own_game_before_another_players() {
    let mut player = Driver::playing(GameId::Dice, "classic");
    let store = player.press("Space").store.clone();
    let [ann, bo] = ["Ann", "Bo"].map(|name| store.players.named_or_present(name));
    store.players.hand_to(&bo).unwrap();
    crate::session::Start::New(Box::new(store.options(GameId::Mastermind)))
        .open(&store)
        .unwrap();
    for (person, own, other) in [(ann, "Five Dice", "Bo"), (bo, "Mastermind", "Ann")] {
        store.players.hand_to(&person).unwrap();
        player
            .restart()
            .until("► Continue", "Up")
            .press("Enter")
            .expect(&format!("In progress, {other}"));
        let screen = player.screen();
        assert!(
            screen
                .lines()
                .any(|line| line.contains('►') && line.contains(own)),
            "{screen}"
        );
    }
}

#[test]
fn a_table_says_that_an_edit_was_lost_to_another_window() {
    let mut waiter = Driver::title();
    waiter
        .go("Tools", "Tip")
        .press("Ann Enter Enter Enter Enter")
        .expect("Edit guest");
    let mut other = waiter.store.tables.all().0.remove(0);
    other.try_change(|table| table.add("Bo=2", &[])).unwrap();
    assert!(waiter.app.next_change().is_some());
    waiter.wait(1).expect("Bo").expect("your edit was not made");
}

#[test]
fn tab_on_the_title_comes_to_every_player_in_turn() {
    let mut family = Driver::title();
    family.press("a Cy Enter");
    let names: Vec<String> = (0..4)
        .map(|_| family.press("Tab").store.players.present().name)
        .collect();
    assert_eq!(names, ["Bo", "Ann", "Cy", "Bo"]);
}

#[test]
fn a_key_falls_on_the_chosen_guest_whatever_another_window_does_to_the_others() {
    let mut waiter = Driver::title();
    waiter.go("Tools", "Tip").press("Ann Enter Enter Enter");
    waiter.press("a Bo Enter 2 Enter a Cy Enter 3 Enter a Di Enter 4 Enter Up");
    let store = waiter.store.clone();
    let stored = || store.tables.all().0.remove(0);
    let guests = || -> Vec<String> {
        let guests = stored().table().guests.clone();
        let word =
            |guest: crate::games::tip::Guest| format!("{} {}", guest.name, guest.paid.is_some());
        guests.into_iter().map(word).collect()
    };
    stored().try_change(|table| table.remove_guest(0)).unwrap();
    waiter.wait(1).expect("► Cy").press("p");
    assert_eq!(guests(), ["Bo false", "Cy true", "Di false"]);

    waiter.press("p x").expect("Remove Cy?");
    stored().try_change(|table| table.remove_guest(1)).unwrap();
    waiter.wait(1).press("y");
    assert_eq!(guests(), ["Bo false", "Di false"]);
}
