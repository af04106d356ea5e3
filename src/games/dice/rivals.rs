//! How each rival plays Five Dice.

use super::coach::table;
use super::{Dice, Move, ROLLS};
use crate::engine::{JobControl, Rival, SeededRng, SideBySide, SoFar, Stopped, Tally, Tone};
use crate::text::count;

/// A box worth this much ends a hasty player's turn.
const TEMPTING: u16 = 25;

/// A rival is pleased with this many points in a box.
const GOOD_BOX: u16 = 20;

impl Dice {
    pub(super) fn rival_move(
        &self,
        rival: Rival,
        rng: &mut SeededRng,
        control: &JobControl,
    ) -> Result<Option<Move>, Stopped> {
        // How much a rival cares what a box would have been worth later.
        let foresight: f64 = match rival {
            Rival::Pip => return Ok(self.chase_matches(rng.chance(45))),
            Rival::Biscuit => return Ok(self.chase_matches(rng.chance(10))),
            Rival::Marmalade => 0.0,
            Rival::Juniper => 0.3,
            Rival::Sprocket => 0.55,
            Rival::Hoot => 1.0,
        };
        let ranked = if foresight == 0.0 {
            self.ranked(|_| 0.0)
        } else {
            let table = table(control)?;
            self.ranked(|state| foresight * table.to_come(state))
        };
        Ok(ranked.first().map(|&(mv, _)| mv))
    }

    /// Keeps the commonest face whatever boxes are open, and then takes the biggest number.
    fn chase_matches(&self, forgets_to_roll: bool) -> Option<Move> {
        let fills = self
            .card()
            .sheet
            .open()
            .filter_map(|slot| Some((slot, self.preview(slot)?.total())));
        let (slot, points) = fills.max_by_key(|&(_, points)| points)?;
        let times = |face: u8| self.faces.iter().filter(|&&other| other == face).count();
        let commonest = self
            .faces
            .into_iter()
            .max_by_key(|&face| (times(face), face))?;
        let held = self.faces.map(|face| face == commonest);
        let stops =
            self.rolls == ROLLS || points >= TEMPTING || forgets_to_roll || !held.contains(&false);
        Some(if stops {
            Move::Score(slot)
        } else {
            Move::Roll(held)
        })
    }
}

impl SideBySide for Dice {
    fn turns_taken(&self) -> usize {
        self.round
    }

    fn tally(&self, before: &Self) -> Option<Tally> {
        let card = self.card();
        let news = before.card().sheet.open().find_map(|slot| {
            let points = card.get(slot)?;
            let tone = match points {
                0 => Tone::Bad,
                GOOD_BOX.. => Tone::Good,
                _ => Tone::Plain,
            };
            Some(tone.say(format!("{points} in {}", slot.name())))
        });
        Some(Tally {
            news,
            so_far: SoFar::Words(count(card.total().into(), "point")),
        })
    }
}
