//! What the coach says against a move.

use super::*;
use crate::catalogue::{nth_puzzle, puzzle};
use crate::engine::Grade;

/// The working of a puzzle in a series, as one text.
fn working(game: GameId, theme: &str, seed: &str, index: usize) -> String {
    let control = JobControl::default();
    let theme = game.themes().iter().find(|known| known.id == theme);
    let steps = with_game!(game, G => {
        let (theme, seed) = nth_puzzle::<G>(theme, &Seed::new(seed), index);
        puzzle::<G>(theme, &seed, "Ann", &control).unwrap().steps(&control).unwrap()
    });
    crate::engine::Step::joined(steps).text
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words} in: {text}");
}

#[test]
fn five_dice_says_why_the_tempting_move_loses() {
    assert_says(
        &working(GameId::Dice, "hold", "j1", 0),
        "\"Hold the 3, 4 and 5\" makes Small straight 80% of the time, but that is easier to get on a later turn than three 3s.",
    );
    assert_says(
        &working(GameId::Dice, "sacrifice", "j1", 1),
        "\"Ones for 1\" puts the upper bonus of 35 out of reach",
    );
}

#[test]
fn each_figure_of_a_wager_follows_from_those_before_it() {
    assert_eq!(
        working(GameId::Lion, "wager", "j1", 0),
        "Traits count too: each 100 of one is worth 1,000 at the end. \
         Hare wins 3,500 if it works (90%), and wins nothing if not (10%). On average it wins 3,150. \
         Gazelle wins 4,500 if it works (62%), and loses 1,000 if not (38%). On average it wins 2,410. \
         That is worse than Hare."
    );
}

#[test]
fn every_working_names_its_runner_up_which_is_wrong() {
    fn check<G: Playable>() {
        let control = JobControl::default();
        for index in 0..2 * G::THEMES.len() {
            let (theme, seed) = nth_puzzle::<G>(None, &Seed::new("runner-up"), index);
            let puzzle = puzzle::<G>(theme, &seed, "Ann", &control).unwrap();
            let Some(runner_up) = puzzle.runner_up() else {
                assert!(["deduce", "one-word"].contains(&theme.id), "{theme:?}");
                continue;
            };
            assert!(!puzzle.is_right(runner_up, &control).unwrap());
            let [steps, clues] =
                [puzzle.steps(&control), puzzle.clues(&control)].map(Result::unwrap);
            assert_says(&steps[clues.len()].text, &puzzle.view().describe(runner_up));
        }
    }
    for game in GameId::ALL {
        with_game!(game, G => check::<G>());
    }
}

fn hangman_review(letters: &str) -> Review {
    let mut game = begin::<hangman::Hangman>(&options(GameId::Hangman, "solo"), "j2");
    assert_eq!(game.state().round().unwrap().written(), "SKUNK");
    for letter in letters.chars() {
        game.play(hangman::Move::Guess(letter)).unwrap();
    }
    Review::all(&game, &JobControl::default())
        .unwrap()
        .remove(0)
}

#[test]
fn hangmans_coach_knows_the_category_and_calls_no_hit_a_mistake() {
    let review = hangman_review("snkzu");
    let grades: Vec<Grade> = review.decisions.iter().map(|made| made.grade).collect();
    assert_eq!(grades[2], Grade::Best, "K for S__N_ under Animals");
    assert_eq!(review.mistakes(), [3]);
    assert_eq!(
        review.main_lesson(|made| &made.moment).unwrap().join(" "),
        "At guess 4, when the word was SK_NK, you chose Z, but U was better. \
         Z is in none of the likely words for Animals, and U is in all."
    );
}

#[test]
fn a_wild_guess_on_the_last_life_is_a_mistake() {
    assert!(hangman_review("ezaioq").decisions[5].is_mistake());
}

#[test]
fn a_review_that_cites_a_row_gives_its_guess_and_its_marks() {
    let mut game = begin::<mastermind::Mastermind>(&options(GameId::Mastermind, "solo"), "cite");
    game.play(bot_move(&game, Level::Random)).unwrap();
    while game.state().board.fitting(&game.state().round.rows).len() > 2 {
        game.play(bot_move(&game, Level::Random)).unwrap();
    }
    let first = game.state().round.rows[0];
    let rows = &game.state().round.rows;
    let is_ruled_out = |code: &mastermind::Code| {
        code.mark(&first.guess) != first.mark && rows.iter().all(|row| row.guess != *code)
    };
    let mut codes = game.state().board.fitting(&[]).into_iter();
    let wrong = codes.find(is_ruled_out).unwrap();
    game.play(mastermind::Move::Guess(wrong)).unwrap();
    let review = Review::all(&game, &JobControl::default())
        .unwrap()
        .remove(0);
    assert_says(
        &review.decisions.last().unwrap().lesson,
        &format!("row 1 ({}) got {}", first.guess, first.mark),
    );
}
