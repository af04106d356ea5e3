//! How each rival breaks a code.

use super::{Code, Mastermind};
use crate::engine::{JobControl, Rival, SeededRng, Stopped, pick};

impl Mastermind {
    /// A weak rival checks a guess against only the last few rows.
    pub(super) fn rival_guess(
        &self,
        rival: Rival,
        rng: &mut SeededRng,
        control: &JobControl,
    ) -> Result<Code, Stopped> {
        let rows = &self.round.rows;
        let remembered: usize = match rival {
            Rival::Pip => 1,
            Rival::Biscuit => 2,
            Rival::Marmalade => 3,
            Rival::Juniper => rows.len(),
            Rival::Sprocket if rng.chance(40) => rows.len(),
            Rival::Sprocket | Rival::Hoot => return self.best(&self.board.fitting(rows), control),
        };
        let mut codes = self
            .board
            .fitting(&rows[rows.len().saturating_sub(remembered)..]);
        codes.retain(|&code| rows.iter().all(|row| row.guess != code));
        pick(&codes, rng).ok_or(Stopped)
    }
}
