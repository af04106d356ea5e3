//! What every game must do, in every mode.

use super::*;

trait Bounded {
    fn in_bounds(&self) -> bool;
}

impl Bounded for genz::GenZ {
    fn in_bounds(&self) -> bool {
        let stats = self.student.stats;
        [stats.energy, stats.grades, stats.happiness]
            .iter()
            .all(|stat| (0..=self.today().ceiling).contains(stat))
    }
}

impl Bounded for lion::Lion {
    fn in_bounds(&self) -> bool {
        let chosen = self
            .race
            .runners()
            .iter()
            .filter(|runner| runner.character.is_some());
        chosen.into_iter().all(|runner| {
            runner.tile <= lion::GOAL && runner.stats.traits.iter().all(|&value| value >= 100)
        })
    }
}

impl Bounded for hangman::Hangman {
    fn in_bounds(&self) -> bool {
        self.rounds
            .iter()
            .all(|round| round.masked.misses().count() <= hangman::LIVES)
    }
}

impl Bounded for mastermind::Mastermind {
    fn in_bounds(&self) -> bool {
        self.round.rows.len() <= self.board.guesses
    }
}

impl Bounded for dice::Dice {
    fn in_bounds(&self) -> bool {
        self.rolls <= dice::ROLLS && self.cards.iter().all(|card| card.total() <= 1575)
    }
}

fn random_play<G: Playable + Bounded>(mode: &str) {
    let mut options = options(G::GAME, mode);
    options.seating().bots_only = true;

    // Moves from earlier games, most of which make no sense in a later one.
    let mut strays: Vec<G::Move> = Vec::new();
    for round in 0..24 {
        options.seating().count = 2 + round % 3;
        let mut game = begin::<G>(&options, &format!("game {round}"));
        while !game.is_over() {
            assert!(game.steps().len() < 5000, "{} does not end", G::ID);
            let state = game.state();
            let mut rng = game
                .header
                .seed
                .rng(ChanceKey::new("stray", &[game.steps().len()]));
            for stray in (0..3).filter_map(|_| crate::engine::pick(&strays, &mut rng)) {
                let mut tried = state.clone();
                match tried.apply(&stray) {
                    Ok(_) => assert!(tried.in_bounds()),
                    Err(_) => assert!(&tried == state, "refusing {stray:?} changed the game"),
                }
            }
            assert!(!state.prompt().question.is_empty());
            game.play(bot_move(&game, Level::Random)).unwrap();
        }
        assert!(game.steps().iter().all(|step| step.after.in_bounds()));
        assert!(
            game.seen_by(Viewer::Spectator)
                .log_after(0, Viewer::Spectator)
                .iter()
                .all(|line| !line.is_empty())
        );
        let moves: Vec<G::Move> = game.steps().iter().map(|step| step.mv.clone()).collect();
        let replayed =
            Playthrough::<G>::replay(game.header.clone(), game.setup().clone(), moves.clone())
                .unwrap();
        assert!(replayed.state() == game.state());
        assert!(
            moves
                .iter()
                .all(|mv| game.state().clone().apply(mv).is_err()),
            "a finished game took a move"
        );
        assert_eq!(game.state().mode(), mode);
        strays.extend(moves);
    }
}

#[test]
fn random_play_ends_stays_in_bounds_and_replays() {
    for game in GameId::ALL {
        for mode in &game.guide().modes {
            with_game!(game, G => random_play::<G>(&mode.id));
        }
    }
}

#[test]
fn undo_and_redo_never_reroll() {
    fn check<G: Playable>() {
        let mut game = begin::<G>(&options(G::GAME, &G::GAME.guide().modes[0].id), "undo");
        let mv = bot_move(&game, Level::Random);
        game.play(mv.clone()).unwrap();
        let after = game.state().clone();
        game.undo().unwrap();
        assert!(game.header.assisted && game.state() != &after);
        game.redo().unwrap();
        assert!(game.state() == &after);
        game.undo().unwrap();
        game.play(mv).unwrap();
        assert!(game.state() == &after && game.redo().is_err());
    }
    for game in GameId::ALL {
        with_game!(game, G => check::<G>());
    }
}
