//! What a seed deals.

use super::*;

#[test]
fn pinned_seeds_give_pinned_luck() {
    let seed = "Amber Otter 42";
    let board = begin::<lion::Lion>(&options(GameId::Lion, "classic"), seed).steps()[0]
        .mv
        .clone();
    let word = begin::<hangman::Hangman>(&options(GameId::Hangman, "solo"), seed)
        .state()
        .rounds[0]
        .secret()
        .unwrap()
        .to_string();
    let code = begin::<mastermind::Mastermind>(&options(GameId::Mastermind, "solo"), seed)
        .state()
        .round
        .secret
        .unwrap();
    let calendar = begin::<genz::GenZ>(&options(GameId::Genz, "finals"), seed).steps()[0]
        .mv
        .clone();
    let mut dice = begin::<dice::Dice>(&options(GameId::Dice, "classic"), seed);
    dice.play(dice::Move::Roll([false; 5])).unwrap();
    insta::assert_snapshot!(format!(
        "{board:?}\n{word}\n{code}\n{calendar:?}\n{:?}",
        dice.state().faces
    ));
}

#[test]
fn an_early_choice_leaves_later_luck_alone() {
    let second_round = |rolls: usize| {
        let mut game = begin::<dice::Dice>(&options(GameId::Dice, "classic"), "luck");
        for _ in 0..rolls {
            game.play(dice::Move::Roll([false; 5])).unwrap();
        }
        game.play(dice::Move::Score(dice::Slot::Chance)).unwrap();
        game.play(dice::Move::Roll([false; 5])).unwrap();
        game.state().faces
    };
    assert_eq!(second_round(1), second_round(3));

    let spins = |level: Level| {
        let mut options = options(GameId::Lion, "legends");
        options.seating().controls.fill(Some(level));
        let mut game = begin::<lion::Lion>(&options, "luck");
        while !game.is_over() {
            game.play(bot_move(&game, level)).unwrap();
        }
        let events = game.steps().iter().flat_map(|step| &step.events);
        events
            .filter(|event| event.seat == Seat(0) && matches!(event.kind, lion::EventKind::Spun(_)))
            .map(|event| event.kind)
            .take(8)
            .collect::<Vec<_>>()
    };
    assert_eq!(spins(Level::Random), spins(Level::Expert));
}
