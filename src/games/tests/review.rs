//! Reviews, and what counts as help.

use super::*;

#[test]
fn a_review_adds_up_to_the_score() {
    let mut game = begin::<dice::Dice>(&options(GameId::Dice, "classic"), "review");
    while game.state().turn() != Turn::Over {
        game.play(bot_move(&game, Level::Casual)).unwrap();
    }
    let review = Review::all(&game, &JobControl::default())
        .unwrap()
        .remove(0);
    let (luck, skill) = review.luck_and_skill().unwrap();
    assert!((254.59 + luck + skill - game.standings()[0].score).abs() < 0.01);
    assert!(skill < 0.0 && review.accuracy() < 1.0 && review.turning_point().is_some());
}

#[test]
fn a_forced_move_is_no_decision() {
    let mut game = begin::<dice::Dice>(&options(GameId::Dice, "classic"), "forced");
    let roll = dice::Move::Roll([false; 5]);
    while game.state().round + 1 < dice::ROUNDS {
        game.play(bot_move(&game, Level::Casual)).unwrap();
    }
    for _ in 0..dice::ROLLS {
        game.play(roll).unwrap();
    }
    let forced = game.steps().len();
    game.play(bot_move(&game, Level::Casual)).unwrap();
    let review = Review::all(&game, &JobControl::default())
        .unwrap()
        .remove(0);
    assert!(review.decisions.iter().all(|made| made.index != forced));
    let (luck, skill) = review.luck_and_skill().unwrap();
    assert!((254.59 + luck + skill - game.standings()[0].score).abs() < 0.01);
}

#[test]
fn counting_your_own_missed_riddle_is_assistance_unless_someone_else_is_there() {
    for (rival, assisted) in [("Marmalade", true), ("Person", false)] {
        let mut options = options(GameId::Lion, "classic");
        options.set("Seat 2", rival);
        let mut game = begin::<lion::Lion>(&options, "otter");
        while !matches!(
            (game.state().race.phase, game.to_act()),
            (lion::Phase::Riddle { .. }, Some((_, None)))
        ) {
            game.play(bot_move(&game, Level::Casual)).unwrap();
        }
        game.play(lion::Move::Answer("no idea".into())).unwrap();
        assert!(!game.header.assisted);
        game.play(lion::Move::Allow).unwrap();
        assert_eq!(game.header.assisted, assisted);
    }
}
