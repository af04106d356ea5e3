//! What can be chosen before a game of Gen-Z Life.

use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::{GenZ, Setup, Tuning};
use crate::engine::{self, BadSetup, Duel, Form, Memo, Seating, Seed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Classic,
    Finals,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Params {
    mode: Mode,
    seating: Seating,
}

impl engine::Params for Params {
    type Game = GenZ;
    type Mode = Mode;

    fn mode(&mut self) -> &mut Mode {
        &mut self.mode
    }

    fn seating(&mut self) -> &mut Seating {
        &mut self.seating
    }

    fn seats(&self) -> usize {
        1
    }

    fn form(&mut self, form: &mut Form) {
        self.seating.duel_form(form, Duel::Alone);
    }

    fn setup(&self, _: &Seed) -> Result<Setup, BadSetup> {
        let tuning = match self.mode {
            Mode::Classic => Tuning::classic(),
            Mode::Finals => Tuning::finals(),
        };
        let player = self.seating.duellists(Duel::Alone)?.remove(0);
        Ok(Setup { player, tuning: Arc::new(tuning), solution: Memo::default() })
    }

    /// Classic weeks differ only in their mishaps.
    fn daily() -> Self {
        Self { mode: Mode::Finals, ..Self::default() }
    }
}
