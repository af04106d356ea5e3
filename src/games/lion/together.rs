//! Going together: one pride against a storm, in which all win or lose as one.

use serde::{Deserialize, Serialize};

use super::step::MoveInProgress;
use super::{EventKind, Lion, Race};
use crate::engine::{Game, Seat};
use crate::text;

/// About how many tiles a turn is good for.
const TILES_A_TURN: f64 = 4.2;

/// Whether the lions race one another or the storm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Company {
    Race,
    Together,
}

impl Company {
    pub(super) const ALL: [Self; 2] = [Self::Race, Self::Together];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Race => "Race",
            Self::Together => "Go together",
        }
    }

    pub(super) fn about(self) -> &'static str {
        match self {
            Self::Race => "Each for themselves. The most points wins.",
            Self::Together => {
                "Get everyone home before the storm. Riddles and friends hold it back. All win, or none."
            }
        }
    }
}

impl Race {
    /// Going together, the last of the others, if it is behind the lion to act.
    pub(super) fn straggler(&self) -> Option<Seat> {
        self.storm?;
        let behind = (0..self.count)
            .filter(|&seat| self.all[seat].tile < self.runner().tile.min(self.goal - 1));
        behind.min_by_key(|&seat| self.all[seat].tile).map(Seat)
    }

    /// How far helping brings the straggler: the larger of the two spins.
    pub(super) fn helping_tiles(&self, spin: usize) -> usize {
        spin.max(self.runner().held[0].into())
    }

    pub(crate) fn is_everyone_home(&self) -> bool {
        self.runners().iter().all(|runner| runner.arrived.is_some())
    }

    /// Going together, about how many turns the pride has to spare.
    pub(super) fn spare_turns(&self) -> Option<f64> {
        let on_the_way = self
            .runners()
            .iter()
            .filter(|runner| runner.arrived.is_none());
        let needed: f64 = on_the_way
            .map(|runner| 0.5 + (self.goal - runner.tile) as f64 / TILES_A_TURN)
            .sum();
        Some(f64::from(self.storm?) - needed)
    }
}

impl MoveInProgress<'_> {
    pub(super) fn keep_company(&mut self, company: Company) {
        let storm = self
            .course
            .tuning
            .storm()
            .filter(|_| company == Company::Together);
        self.race.storm = storm.map(|storm| {
            storm
                .turns_each
                .saturating_mul(self.race.count as u8)
                .saturating_add(storm.spare_turns)
        });
        self.note(EventKind::ChoseCompany(company));
    }

    pub(super) fn hold_storm(&mut self) {
        if let Some(turns) = &mut self.race.storm {
            *turns = turns.saturating_add(1);
            self.note(EventKind::HeldStorm);
        }
    }

    /// Brings the storm a turn nearer, and says whether it has broken.
    pub(super) fn advance_storm(&mut self) -> bool {
        let Some(turns) = self.race.storm.filter(|_| self.race.round > 0) else {
            return false;
        };
        self.race.storm = Some(turns.saturating_sub(1));
        if turns <= 1 {
            self.note(EventKind::StormBroke);
        }
        turns <= 1
    }

    /// Brings the straggler forward, if there is one.
    pub(super) fn help(&mut self, tiles: usize) {
        if let Some(friend) = self.race.straggler() {
            self.note(EventKind::Helped { friend });
            self.bring_forward(friend, tiles);
        }
    }
}

impl Lion {
    pub(crate) fn is_together(&self) -> bool {
        self.race.storm.is_some()
    }

    pub(super) fn together_headline(&self) -> String {
        let names = text::list(
            self.seats()
                .map(|seat| self.name(seat))
                .collect::<Vec<&str>>(),
        );
        if self.race.is_everyone_home() {
            format!("{names} reached {} before the storm", self.theme().goal)
        } else {
            format!("The storm caught {names}. They will dry off and try again")
        }
    }
}
