//! Hangman, Mastermind and Five Dice.

use super::{GAME_OVER, LONG_CLUE, LONG_NAMES, scene};
use crate::catalogue::GameId;
use crate::gallery::Scene;
use crate::gallery::driver::{BLIND_GUESSES, Driver, STILL};

fn hangman(mode: &str) -> Driver {
    Driver::playing(GameId::Hangman, mode)
}

/// On a spelling list with a long clue and a long word.
fn spelling() -> Driver {
    let list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &list,
        format!("word,clue\nsea otter,{LONG_CLUE}\nmisunderstanding,{LONG_CLUE}"),
    )
    .unwrap();
    let mut player = Driver::setup(LONG_NAMES, GameId::Hangman, "list", |options| {
        options.use_file(list.path()).unwrap()
    });
    player.until("Word 1 of 2", "Enter");
    player
}

fn spelling_ending() -> Driver {
    spelling().then(|player| {
        player
            .until("Missed: ", "e q w x y z j Enter")
            .press("n Enter")
    })
}

fn mastermind(mode: &str) -> Driver {
    Driver::playing(GameId::Mastermind, mode)
}

fn cracked() -> Driver {
    mastermind("solo")
        .after("1122 Enter 1344 Enter 4616 Enter")
        .then(|player| player.until(GAME_OVER, "^g ^g ^g Enter").press("Enter"))
}

fn dice(config: &str, players: usize) -> Driver {
    Driver::setup(config, GameId::Dice, "classic", |options| {
        options.seating().count = players
    })
    .after("Enter")
}

fn dice_ending(config: &str, players: usize) -> Driver {
    dice(config, players).then(|player| player.until(GAME_OVER, "Enter").press("Enter"))
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene("hangman-tip", &["Tip:"], || hangman("solo")),
        scene("hangman", &["No T"], || hangman("solo").after("^t eazt")),
        scene(
            "hangman-long-clue",
            &["Word 1 of 2", "while it sleeps"],
            || spelling().after("^t e"),
        ),
        scene("hangman-missed-words", &["Missed:"], || {
            spelling().then(|player| player.until("Missed: ", "e q w x y z j Enter"))
        }),
        scene("hangman-secret", &["No peeking", "******"], || {
            Driver::setup(LONG_NAMES, GameId::Hangman, "versus", |_| ()).after("Enter Enter secret")
        }),
        scene("hangman-versus", &["is guessing"], || {
            Driver::setup(LONG_NAMES, GameId::Hangman, "versus", |_| ())
                .after("Enter Enter secret Enter Enter ez")
        }),
        scene("hangman-ending", &["Found it!"], || {
            hangman("solo").after("eaztglcir Enter")
        }),
        scene("hangman-ending-loss", &["Not today"], || {
            hangman("solo").after("zqxjvw Enter")
        }),
        scene("hangman-ending-words", &["To practise"], || {
            spelling_ending().after("Enter")
        }),
        scene(
            "hangman-next-player",
            &["Who is next?", "in the same order"],
            || spelling_ending().after("Tab"),
        ),
        scene("spelling", &["lost", "hardest first"], || {
            spelling_ending().then(|player| player.restart().go("Me", "Spelling"))
        }),
        scene(
            "mastermind",
            &["right colour, wrong place", "none", "Colours may repeat"],
            || mastermind("solo").after("2222 Enter 1122 Enter 1344 Enter 46"),
        ),
        scene("mastermind-largest", &["Guess 3 of 14"], || {
            Driver::setup(STILL, GameId::Mastermind, "solo", |options| {
                options.set("Pegs", 6).set("Colours", 10).set("Guesses", 14);
            })
            .after("Enter 567890 Enter 123456 Enter 1")
        }),
        scene("mastermind-marking", &["Black", "White"], || {
            mastermind("computer").after("00 Enter")
        }),
        scene("mastermind-correcting", &["Correct a row", "Row"], || {
            mastermind("computer").then(|player| player.until("Correct a row", "00 Enter"))
        }),
        scene("mastermind-versus", &["sets the code"], || {
            Driver::setup(LONG_NAMES, GameId::Mastermind, "versus", |_| ()).after("Enter Enter 12")
        }),
        scene("mastermind-ending", &["Cracked!"], cracked),
        scene("mastermind-ending-board", &["code"], || {
            cracked().after("Enter")
        }),
        scene(
            "mastermind-ending-rival",
            &["You beat Pip!", "That's his name!"],
            || cracked().after("Enter Enter"),
        ),
        scene(
            "mastermind-ending-earned",
            &["New in your playground"],
            || cracked().after("Enter Enter Enter"),
        ),
        scene("mastermind-ending-loss", &["Not today"], || {
            mastermind("solo").then(|player| player.until(GAME_OVER, BLIND_GUESSES).press("Enter"))
        }),
        scene("share-card", &["Share", "in place"], || {
            cracked().after("c")
        }),
        scene("report", &["Report", "The seed was otter"], || {
            cracked().then(|player| player.press("F1").choose("full report"))
        }),
        scene("dice", &["held", "Chance", "Round 1 of 13"], || {
            dice(STILL, 1).after("Space 13")
        }),
        scene("dice-four-players", &["Chance", "To go for bonus"], || {
            dice(LONG_NAMES, 4).after("^t Enter Enter Enter Enter Enter")
        }),
        scene("dice-rival-remark", &["Pip:"], || {
            Driver::setup(STILL, GameId::Dice, "classic", |options| {
                options.set("Players", 2).set("Seat 2", "Pip");
            })
            .after("Enter ^t")
        }),
        scene("dice-ending", &["Maximiliana-Rose", "see card"], || {
            dice_ending(LONG_NAMES, 4)
        }),
        scene("dice-ending-card", &["Total", "Chance", "Bonus"], || {
            dice_ending(STILL, 1).after("Enter")
        }),
        scene("dice-resigned", &["Ann resigned"], || {
            dice(STILL, 1).after("Space ^x y")
        }),
        scene("replay", &["replay", "Chance"], || {
            dice_ending(STILL, 2).after("r Down Down")
        }),
    ]
}
