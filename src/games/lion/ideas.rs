//! Explains Legends to a newcomer: one idea at a time, as it comes up.

use super::{EventKind, Lion, Move, Phase};

/// In a first game, no power is offered before this spin.
pub(super) const FIRST_POWER_SPIN: usize = 4;

impl Lion {
    /// The idea that the present choice is the first to need.
    pub(crate) fn new_idea(&self) -> Option<&'static str> {
        let race = &self.race;
        let runner = race.runner();
        if !self.course.is_first_legends || !self.shows_trails() {
            return None;
        }
        let has_done = |deed: fn(EventKind) -> bool| {
            self.journey
                .iter()
                .any(|event| event.seat == race.seat && deed(event.kind))
        };
        let options = self.options();
        let leads_to_old_ground = |mv: &Move| {
            race.target(&self.course, mv)
                .is_some_and(|tile| tile <= runner.furthest)
        };
        Some(match race.phase {
            Phase::Spun(_) if runner.spins == 1 => {
                "Your hand is two saved numbers and the spin. Play one, and save the rest."
            }
            Phase::Spun(_) if runner.spins < FIRST_POWER_SPIN => {
                "A trail is good tiles in a row. Each pays more, and any other tile ends it."
            }
            Phase::Spun(_) if options.iter().any(leads_to_old_ground) => {
                "Old ground is a tile that you have passed before. Nothing happens there."
            }
            Phase::Spun(_)
                if options.contains(&Move::Power)
                    && !has_done(|kind| matches!(kind, EventKind::Empowered(_))) =>
            {
                "Your advisor has a power. Use it, and you still get to move."
            }
            Phase::Spun(_) if options.contains(&Move::Convert) && runner.trail > 2 => {
                "Converting pays more the longer your trail is, but leaves no traits to spend."
            }
            Phase::Battle { .. }
                if !has_done(|kind| {
                    matches!(kind, EventKind::Battled { .. } | EventKind::Yielded { .. })
                }) =>
            {
                "Land level with a rival, on either lane, and you may battle. Strength helps."
            }
            _ => return None,
        })
    }
}
