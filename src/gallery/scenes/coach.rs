//! Hints, reviews and puzzles.

use super::{GAME_OVER, scene};
use crate::catalogue::GameId;
use crate::engine::Seed;
use crate::gallery::Scene;
use crate::gallery::driver::{BLIND_GUESSES, Driver};
use crate::session::PuzzleCourse;

fn puzzle(game: GameId) -> Driver {
    Driver::training(
        game,
        PuzzleCourse::Rated {
            theme: Some(&game.themes()[0]),
            seed: Some(Seed::new("otter")),
        },
    )
}

fn review(game: GameId, mode: &str, keys: &str) -> Driver {
    Driver::playing(game, mode).then(|player| player.until(GAME_OVER, keys).press("Enter v"))
}

pub(super) fn scenes() -> Vec<Scene> {
    vec![
        scene("hint-hangman", &["assisted"], || {
            Driver::playing(GameId::Hangman, "solo").after("e ^g ^g ^g")
        }),
        scene("hint-dice", &["assisted"], || {
            Driver::playing(GameId::Dice, "classic").after("Space ^g ^g ^g")
        }),
        scene("hint-genz", &["assisted"], || {
            Driver::playing(GameId::Genz, "classic").after("^g ^g ^g")
        }),
        scene("review", &["One thing to learn", "better"], || {
            review(GameId::Mastermind, "solo", BLIND_GUESSES)
        }),
        scene("review-dice", &["What went well"], || {
            review(GameId::Dice, "classic", "Enter")
        }),
        scene(
            "review-moves-mastermind",
            &["good one", "was better, by"],
            || review(GameId::Mastermind, "solo", BLIND_GUESSES).after("Enter"),
        ),
        scene("review-moves-genz", &["a better move each time"], || {
            review(GameId::Genz, "classic", "Enter").after("Enter")
        }),
        scene("review-moves-lion", &["good one"], || {
            review(GameId::Lion, "legends", "Enter x").after("Enter")
        }),
        scene("puzzle-menu", &["Puzzles"], || {
            Driver::title().then(|player| player.go("Play", "Puzzles"))
        }),
        scene("puzzle-lesson", &["It is not rated"], || {
            Driver::training(
                GameId::Dice,
                PuzzleCourse::Lesson(&GameId::Dice.themes()[0]),
            )
        }),
        scene("puzzle-genz", &["Energy"], || puzzle(GameId::Genz)),
        scene("puzzle-lion", &["Weigh the odds", "Buffalo"], || {
            puzzle(GameId::Lion)
        }),
        scene("puzzle-hangman", &["Step 1 of"], || {
            puzzle(GameId::Hangman).after("^g")
        }),
        scene("puzzle-mastermind", &["Step 3 of", "left"], || {
            puzzle(GameId::Mastermind).after("^g ^g ^g")
        }),
        scene("puzzle-solved", &["Right!"], || {
            puzzle(GameId::Dice)
                .then(|player| player.until("The answer is", "^g").until("Right!", "Enter"))
        }),
        scene("puzzle-comparison", &["Played out", "Yours:"], || {
            puzzle(GameId::Dice).after("Enter")
        }),
        scene("puzzle-comparison-genz", &["Played out", "Yours:"], || {
            puzzle(GameId::Genz).after("9 Enter")
        }),
    ]
}
