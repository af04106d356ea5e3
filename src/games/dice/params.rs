//! What can be chosen before a game of Five Dice.

use strum::{IntoStaticStr, VariantArray};

use super::{Dice, MOST_PLAYERS, Setup};
use crate::engine::{self, BadSetup, Form, Seating, Seed};

/// A way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Classic,
}

/// The choices that are made before a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Params {
    mode: Mode,
    seating: Seating,
}

impl engine::Params for Params {
    type Game = Dice;
    type Mode = Mode;

    const MOST_PLAYERS: usize = MOST_PLAYERS;

    fn suits_table(_: Mode) -> bool {
        true
    }

    fn suits_race(_: Mode) -> bool {
        true
    }

    fn mode(&mut self) -> &mut Mode {
        &mut self.mode
    }

    fn seating(&mut self) -> &mut Seating {
        &mut self.seating
    }

    fn seats(&self) -> usize {
        self.seating.count
    }

    fn form(&mut self, form: &mut Form) {
        self.seating.table_form(form, 1..=MOST_PLAYERS);
    }

    fn setup(&self, _: &Seed) -> Result<Setup, BadSetup> {
        Ok(Setup {
            players: self.seating.table()?,
        })
    }
}
