//! Tests that run every game through the catalogue. Each game also has tests of its own.

mod balance;
mod conformance;
mod drawbacks;
mod luck;
mod review;
mod setup;

use std::any::Any;

use jiff::civil::date;

use crate::catalogue::{GameId, Options, Playable, each_game, with_game};
use crate::engine::{
    Bot, ChanceKey, Coach, Game, Header, JobControl, Level, Params, Playthrough, RecordId, Review,
    Seat, Seed, Simulation, Turn, Viewer,
};
use crate::games::{dice, genz, hangman, lion, mastermind};

fn options(game: GameId, mode: &str) -> Options {
    let mut options = Options::new(game, &[]);
    options.set_mode(mode).unwrap();
    options.load().unwrap();
    options
}

/// The parameters inside options that are known to be one game's.
fn params<G: Playable>(options: &Options) -> &G::Params {
    each_game!(&options.params, params => (params as &dyn Any).downcast_ref().unwrap())
}

fn begin<G: Playable>(options: &Options, seed: &str) -> Playthrough<G> {
    let seed = Seed::new(seed);
    let now = date(2030, 1, 1).at(9, 0, 0, 0);
    let setup = params::<G>(options).setup(&seed).unwrap();
    Playthrough::begin(Header::new::<G>(RecordId::new(now, 0), seed, now), setup).unwrap()
}

fn bot_move<G: Playable>(game: &Playthrough<G>, level: Level) -> G::Move {
    G::choose(
        level,
        &game.state().view(game.to_act().unwrap().0),
        &mut game.bot_rng(),
        &JobControl::default(),
    )
    .unwrap()
}
