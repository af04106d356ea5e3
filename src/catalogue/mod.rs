//! The one list of games, and how each is set up.

mod form;
mod guide;
mod options;
mod setups;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub(crate) use self::form::{Entry, Field};
pub(crate) use self::guide::Guide;
pub(crate) use self::options::{LONGEST_NAME, Options};
use crate::engine::{BadSetup, Coach, Seed, Wording};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GameId {
    Genz,
    Lion,
    Hangman,
    Mastermind,
    Dice,
}

/// Runs generic code with `$game` as the type of the game that an id names.
macro_rules! with_game {
    ($id:expr, $game:ident => $body:expr) => {
        with_game!(@match $id, $game, $body,
            Genz genz::GenZ, Lion lion::Lion, Hangman hangman::Hangman,
            Mastermind mastermind::Mastermind, Dice dice::Dice)
    };
    (@match $id:expr, $game:ident, $body:expr, $($name:ident $module:ident::$type:ident),+) => {
        match $id {
            $($crate::catalogue::GameId::$name => {
                type $game = $crate::games::$module::$type;
                $body
            })+
        }
    };
}
pub(crate) use with_game;

impl GameId {
    pub(crate) const ALL: [Self; 5] =
        [Self::Genz, Self::Lion, Self::Hangman, Self::Mastermind, Self::Dice];

    pub(crate) fn id(self) -> &'static str {
        with_game!(self, G => <G as crate::engine::Game>::ID)
    }

    pub(crate) fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.id() == id)
    }

    pub(crate) fn guide(self) -> &'static Guide {
        Guide::of(self.id())
    }

    pub(crate) fn name(self) -> &'static str {
        &self.guide().name
    }
}

/// A game that can be set up from [`Options`].
pub(crate) trait Playable: Coach + Wording {
    const GAME: GameId;

    /// What the player may set, apart from the mode and the seed.
    fn fields(options: &Options) -> Vec<Field>;
    /// How many seats a game with these options has.
    fn seats(options: &Options) -> usize;
    fn setup(options: &Options, seed: &Seed) -> Result<Self::Setup, BadSetup>;

    /// The setup for another seed, sharing what it can with the first.
    fn reseed(setup: &Self::Setup, _: &Options, _: &Seed) -> Result<Self::Setup, BadSetup> {
        Ok(setup.clone())
    }

    /// The kind of tag whose names a new game should not repeat. With none, no history is read.
    fn unrepeated(_: &Options) -> Option<&'static str> {
        None
    }

    /// A seed that repeats nothing in `seen`, if it can.
    fn fresh_seed(_: &Options, _seen: &[String], seeds: &mut dyn FnMut() -> Seed) -> Seed {
        seeds()
    }
}
