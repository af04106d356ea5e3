//! Every screen at 80x24.

use ratatui::style::Color;

use super::*;

impl Driver {
    /// The text, and below it a letter for each cell's foreground and for its background.
    pub(super) fn snap(&mut self, name: &str) -> &mut Self {
        // The foot of one screen holds a path, which may take up to six rows.
        let screen = self.screen();
        let rows = if screen.contains(" Final stats:") {
            17
        } else {
            24
        };
        let mut steady: String = screen.split_inclusive('\n').take(rows).collect();
        let mut colours: Vec<Color> = Vec::new();
        let mut letter = |colour: Color| {
            if !colours.contains(&colour) {
                colours.push(colour);
            }
            let place = colours.iter().position(|&other| other == colour).unwrap();
            ('a'..='z')
                .chain('A'..='Z')
                .chain('0'..='9')
                .nth(place)
                .unwrap_or('*')
        };
        for row in self.frame().content.chunks(self.size.0.into()).take(rows) {
            let front: String = row
                .iter()
                .map(|cell| {
                    if cell.symbol() == " " {
                        ' '
                    } else {
                        letter(cell.fg)
                    }
                })
                .collect();
            let back: String = row.iter().map(|cell| letter(cell.bg)).collect();
            steady += &format!("\n{front}|{back}");
        }
        let legend: Vec<String> = colours.iter().map(Color::to_string).collect();
        steady += &format!("\n\n{}", legend.join(" "));
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, { insta::assert_snapshot!(name, steady) });
        self
    }
}

#[test]
fn the_shell() {
    let mut player = Driver::title();
    player
        .snap("title")
        .press("Enter Down")
        .snap("select")
        .press("Enter")
        .snap("setup")
        .press("F1")
        .snap("help");
    player
        .restart()
        .press("Down Enter")
        .snap("daily")
        .restart()
        .click("Settings")
        .snap("settings");
}

#[test]
fn genz() {
    let mut player = Driver::playing(GameId::Genz, "finals");
    player
        .press("26")
        .snap("genz_planner")
        .press("Enter")
        .snap("genz_report")
        .until("Enter play ", "Enter")
        .snap("genz_ending");
    Driver::playing(GameId::Genz, "semester")
        .snap("semester_students")
        .press("Enter")
        .snap("semester_perks")
        .until("Night ", "Enter")
        .snap("semester_planner")
        .until("Enter choose", "1 4 Enter Enter")
        .snap("semester_dilemma");
}

#[test]
fn lion() {
    let mut player = Driver::playing(GameId::Lion, "classic");
    player
        .snap("lion_characters")
        .press("Enter Enter Enter Space")
        .snap("lion_turn")
        .press("1 Enter")
        .snap("lion_progress")
        .press("Enter");
    player
        .until("your answer", "Enter")
        .snap("lion_riddle")
        .until("Enter play ", "Enter x")
        .snap("lion_ending");
    let mut player = Driver::setup(STILL, GameId::Lion, "legends", |options| {
        options.seating().count = 5
    });
    player.until("Play one", "Enter").snap("lion_legends");
    Driver::playing(GameId::Lion, "family")
        .until("Which?", "Enter")
        .snap("lion_family");
}

#[test]
fn hangman() {
    let mut player = Driver::playing(GameId::Hangman, "solo");
    player
        .press("eazt")
        .snap("hangman")
        .press("glcir Enter")
        .snap("hangman_ending");
    Driver::playing(GameId::Hangman, "versus")
        .press("Enter secret")
        .snap("hangman_secret");
}

#[test]
fn mastermind() {
    let mut player = Driver::playing(GameId::Mastermind, "solo");
    player
        .press("1122 Enter 1344 Enter 46")
        .snap("mastermind")
        .press("16 Enter Enter")
        .snap("mastermind_ending");
    Driver::setup(STILL, GameId::Mastermind, "solo", |options| {
        options.set("Pegs", 6).set("Colours", 10).set("Guesses", 14);
    })
    .press("Enter 567890 Enter")
    .snap("mastermind_largest");
    Driver::playing(GameId::Mastermind, "computer")
        .press("00 Enter")
        .snap("mastermind_marking");
}

#[test]
fn dice_and_what_follows_a_game() {
    let mut player = Driver::playing(GameId::Dice, "classic");
    player
        .press("Space 13")
        .snap("dice")
        .until("Enter play ", "Enter")
        .snap("dice_ending")
        .press("v")
        .snap("review")
        .press("u Enter")
        .snap("replay");
    player
        .restart()
        .go("Me", "Past games")
        .snap("history")
        .press("x")
        .snap("question")
        .restart()
        .go("Me", "Records")
        .snap("records");
}

#[test]
fn the_tools() {
    let mut player = Driver::title();
    player
        .go("Tools", "Nicknames")
        .press("Zoë Enter")
        .snap("nicknames")
        .restart()
        .go("Tools", "Tip")
        .press("Tab")
        .snap("tip")
        .press("o Tab")
        .snap("tip_orders")
        .press("Esc a Zoë Enter 1,200 Enter")
        .snap("tip_guest");
}
