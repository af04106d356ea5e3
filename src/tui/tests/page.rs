//! The screens on a page: its buttons, and which taps count.

use serde_json::Value;

use super::*;
use crate::menus::FrontEnd;
use crate::store::Binding;
use crate::tui::browser::{Situation, Tap, Tapped};

/// A page that is worked by a finger, with a clock of its own.
struct Phone {
    player: Driver,
    millis: u64,
}

impl Phone {
    fn of(mut player: Driver) -> Self {
        player.app.show_on(FrontEnd::TouchPage);
        player.size = (40, 29);
        Self { player, millis: 0 }
    }

    fn situation(&mut self) -> Situation {
        self.player.frame();
        self.player.app.surroundings().situation
    }

    /// The label in each place: the four others, and then back, the main one and help.
    fn labels(&mut self) -> Vec<String> {
        self.player.frame();
        let buttons = serde_json::to_value(self.player.app.surroundings().buttons).unwrap();
        let others = buttons["others"].as_array().unwrap().iter();
        let label = |button: &Value| button["label"].as_str().unwrap_or_default().to_owned();
        others
            .chain(["back", "main", "help"].map(|place| &buttons[place]))
            .map(label)
            .collect()
    }

    fn cell(&mut self, text: &str) -> Tapped {
        let Input::Click(at) = self.player.find(text) else {
            unreachable!()
        };
        Tapped::Cell(at.x, at.y)
    }

    fn tap_in(&mut self, situation: Situation, after: u64, on: Tapped) -> &mut Self {
        self.millis += after;
        self.player.app.handle(Input::Tap(Tap {
            on,
            situation,
            millis: self.millis,
        }));
        self
    }

    fn tap_after(&mut self, millis: u64, on: Tapped) -> &mut Self {
        let situation = self.situation();
        self.tap_in(situation, millis, on)
    }

    fn tap(&mut self, text: &str) -> &mut Self {
        let cell = self.cell(text);
        self.tap_after(1000, cell)
    }

    fn press(&mut self, label: &str) -> &mut Self {
        self.tap_after(1000, Tapped::Button(label.into()))
    }
}

fn animated(game: GameId, mode: &str) -> Phone {
    Phone::of(Driver::setup("", game, mode, |_| ()).after("Enter"))
}

#[test]
fn hint_and_undo_keep_their_places_and_the_main_command_is_under_the_thumb() {
    let mut phone = Phone::of(Driver::title());
    assert_eq!(
        phone.labels(),
        [
            "",
            "",
            "add a player",
            "change player",
            "",
            "choose",
            "help"
        ]
    );
    phone
        .tap("Play")
        .tap("Five Dice")
        .press("choose")
        .press("start");
    assert_eq!(
        phone.labels(),
        ["hint", "", "", "", "leave", "roll", "help"]
    );
    phone.tap("Roll ●").tap("Ones");
    assert_eq!(
        phone.labels(),
        ["hint", "undo", "", "", "leave", "score", "help"]
    );
}

#[test]
fn no_button_moves_while_it_is_on_offer_and_no_screen_names_a_key() {
    let keys = "Enter 1 2 Enter e 3 4 Tab Enter Down Enter Bksp t 5 Enter";
    for game in GameId::ALL {
        for mode in &game.guide().modes {
            let mut phone = Phone::of(Driver::playing(game, &mode.id));
            let mut before = phone.labels();
            for key in keys.split(' ').cycle().take(80) {
                phone.player.press(key);
                let now = phone.labels();
                for (place, label) in before[..4].iter().enumerate() {
                    assert!(
                        label.is_empty() || !now[..4].contains(label) || now[place] == *label,
                        "{before:?} {now:?}"
                    );
                }
                let screen = phone.player.screen();
                let names_key = ["Ctrl-", "F1", "Esc ", "Press "]
                    .iter()
                    .any(|key| screen.contains(key));
                assert!(!names_key, "{screen}");
                before = now;
            }
        }
    }
}

#[test]
fn a_tap_during_a_roll_spends_no_second_one() {
    let mut phone = animated(GameId::Dice, "classic");
    let roll = phone.cell("Roll ●");
    phone
        .tap_after(1000, roll.clone())
        .tap_after(150, roll.clone())
        .tap_after(350, roll);
    phone.player.wait(2).expect("Roll ● ● ○");
    phone.tap("Roll ●").press("fast-forward");
    phone.player.wait(2).expect("Roll ● ○ ○");
}

#[test]
fn quick_taps_on_pegs_all_count_and_a_double_tap_on_a_die_holds_it() {
    let mut phone = animated(GameId::Mastermind, "solo");
    let Tapped::Cell(column, row) = phone.cell("black: right") else {
        unreachable!()
    };
    for _ in 0..4 {
        phone.tap_after(120, Tapped::Cell(column, row - 2));
    }
    phone.press("guess").player.wait(1).expect("Guess 2 of");

    let mut phone = Phone::of(Driver::playing(GameId::Dice, "classic"));
    let die = Tapped::Cell(4, 4);
    phone
        .tap("Roll ●")
        .tap_after(1000, die.clone())
        .tap_after(150, die);
    phone.player.expect("held");
}

#[test]
fn a_tap_that_was_meant_for_the_last_screen_does_nothing() {
    let mut phone = Phone::of(Driver::title());
    let title = phone.situation();
    phone.tap("Play");
    let entry = phone.cell("Hangman");
    let menu = phone.player.screen();
    phone.tap_in(title, 1000, entry).press("play again");
    assert_eq!(phone.player.screen(), menu);
}

#[test]
fn a_hint_or_an_undo_asks_once_before_it_unranks_a_game() {
    for command in ["hint", "undo"] {
        let game = Driver::setup(STILL, GameId::Dice, "classic", |options| {
            options.seed.clear()
        });
        let mut phone = Phone::of(game.after("Enter Enter"));
        phone.press(command).player.expect("leaderboard");
        assert!(!phone.tap("No ").player.shows("assisted"));
        phone.press(command).tap("Yes").player.expect("assisted");
        assert!(!phone.press("hint").player.shows("leaderboard"));
    }
}

#[test]
fn settings_offer_a_page_only_what_works_there() {
    let mut laptop = Driver::title();
    laptop.app.show_on(FrontEnd::Page);
    laptop.choose("Settings");
    assert!(!laptop.shows("Mouse"));
    laptop.until("► Key: hint", "Down");
    for _ in 0..40 {
        let key = laptop
            .press("Right")
            .store
            .settings
            .load()
            .config
            .key(Binding::Hint);
        assert!(
            !["Ctrl-N", "Ctrl-T", "Ctrl-W", "Ctrl-V", "F5", "F12"]
                .contains(&key.to_string().as_str())
        );
    }
    let mut phone = Phone::of(Driver::title());
    phone.tap("Settings").player.expect("Theme");
    assert!(!phone.player.shows("Key:"));
}

#[test]
fn a_click_leaves_a_scrolled_list_where_it_is() {
    let mut player = Driver::title();
    player.size = (60, 20);
    player.choose("Settings");
    let row = player.find("Key: undo");
    player.click("Key: undo").expect("► Key: undo");
    assert_eq!(player.find("Key: undo"), row);
}

#[test]
fn a_box_that_is_suggested_still_takes_two_taps() {
    let mut phone = Phone::of(Driver::playing(GameId::Dice, "classic"));
    phone.press("roll").press("roll").press("roll").tap("► ");
    phone.player.expect("Round 1").expect("again to score");
    phone.tap("► ").player.expect("Round 2");
}

#[test]
fn a_screen_has_the_same_buttons_whichever_way_it_was_reached() {
    let mut phone = Phone::of(Driver::title());
    phone.tap("Tools").press("choose").press("sample table");
    let before = phone.labels();
    phone.press("order").tap("On the table").press("back");
    assert_eq!(phone.labels(), before);
}

#[test]
fn a_slow_double_tap_on_yes_guesses_no_letter() {
    let game = Driver::setup(STILL, GameId::Hangman, "solo", |options| {
        options.seed.clear()
    });
    let mut phone = Phone::of(game.after("Enter q"));
    let yes = phone.press("undo").cell("Yes");
    phone.tap_after(1000, yes.clone());
    let undone = phone.player.screen();
    phone.tap_after(400, yes);
    assert_eq!(phone.player.screen(), undone);
}
