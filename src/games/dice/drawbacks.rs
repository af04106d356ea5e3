//! Why one hold or box is worse than another.

use super::card::{UPPER_BONUS, counts};
use super::coach::table;
use super::reasons::{Aim, can_reach_bonus, makes, pace};
use super::sets::{ALL_SETS, DICE_SETS};
use super::{Dice, Held, Move, ROLLS, Slot, UPPER_GOAL, ValueTable};
use crate::engine::{Contrast, JobControl, Stopped, View};
use crate::text::{self, percent};

/// Chances that are closer than this read alike.
const SAME_CHANCE: f64 = 0.01;
/// From this chance, a hold is tempting for how often it works.
const FAIR_CHANCE: f64 = 0.3;

/// What is wrong with a move, beside a better one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Drawback {
    /// It fills a box, where the better move rolls for this.
    StopsEarly(Option<Aim>),
    /// It rolls some of the dice that make this box, which the better move fills or holds.
    BreaksUp(Slot),
    /// It holds all that the better move does, and these faces too.
    HoldsSpare(Vec<u8>),
    /// It does less for a box than the better move does.
    Weaker {
        own: Aim,
        better: Aim,
    },
    /// It is for one box, and the better move is surer of another.
    LongerShot {
        own: Aim,
        better: Aim,
    },
    /// It is for a box that a whole turn makes more often than it makes `harder`.
    CanWait {
        own: Aim,
        harder: Slot,
    },
    MissesBonus,
    /// It puts the upper bonus out of reach, where the better move leaves it needing so much.
    LosesBonus {
        needs: u16,
    },
    /// It scores `gain` more now, which may be none, and does less for the upper bonus.
    SlowsBonus {
        gain: i32,
    },
    /// It scores `gain` more now, which may be none, and uses a box that is worth more later.
    SpendsBox {
        gain: i32,
        spent: Slot,
        other: Slot,
    },
    /// It scores this much less now.
    ScoresLess(i32),
}

/// The chance of making a box in a whole turn that is played for it.
fn chance_in_a_turn(slot: Slot) -> f64 {
    let mut values: [f64; ALL_SETS] =
        std::array::from_fn(|set| makes(slot, DICE_SETS.sets[set]).into());
    DICE_SETS.turn(&mut values, ROLLS)
}

/// What makes a box, as the object of a sentence.
fn goal(slot: Slot) -> String {
    if slot.is_upper() {
        format!("three {}s", slot as usize + 1)
    } else {
        slot.name().into()
    }
}

/// What a hold does for its box, to follow the hold's name.
fn prospect(aim: Aim) -> String {
    match aim.slot {
        Slot::Chance => format!("scores {:.1} in Chance, on average", aim.mean),
        slot if aim.is_in_hand() => format!("has {} already", goal(slot)),
        slot => format!("makes {} {} of the time", goal(slot), percent(aim.chance)),
    }
}

impl Dice {
    fn hold_drawback(
        &self,
        worse: Held,
        better_hold: Held,
        table: &ValueTable,
    ) -> Option<Drawback> {
        let (own, wanted) = (self.aim(worse, table), self.aim(better_hold, table));
        let [held, needed] = [worse, better_hold].map(|held| counts(self.kept(held)));
        let holds_more = held
            .iter()
            .zip(needed)
            .all(|(&held, needed)| held >= needed);
        let weaker_for = |slot: Slot| (self.aim_at(slot, worse), self.aim_at(slot, better_hold));
        if let (Some(own), Some(better)) = (own, wanted)
            && own.slot != better.slot
            && own.slot != Slot::Chance
        {
            let harder = better.slot;
            let is_its_strength = own.chance > self.aim_at(own.slot, better_hold).chance;
            if is_its_strength
                && own.chance >= FAIR_CHANCE
                && chance_in_a_turn(own.slot) > chance_in_a_turn(harder) + SAME_CHANCE
            {
                return Some(Drawback::CanWait { own, harder });
            }
            if is_its_strength && better.chance > own.chance + SAME_CHANCE && !better.is_in_hand() {
                return Some(Drawback::LongerShot { own, better });
            }
        }
        if let Some((own, better)) = wanted.map(|aim| weaker_for(aim.slot))
            && better.chance > own.chance + SAME_CHANCE
        {
            return Some(if better.is_in_hand() {
                Drawback::BreaksUp(better.slot)
            } else {
                Drawback::Weaker { own, better }
            });
        }
        if holds_more {
            let spare = (1..).zip(held.into_iter().zip(needed));
            let faces = spare.flat_map(|(face, (held, needed))| vec![face; (held - needed).into()]);
            return Some(Drawback::HoldsSpare(faces.collect()));
        }
        let gap = |(own, better): &(Aim, Aim)| better.mean - own.mean;
        let boxes = self.card().sheet.open().map(weaker_for);
        boxes
            .max_by(|a, b| gap(a).total_cmp(&gap(b)))
            .filter(|aims| gap(aims) > 0.1)
            .map(|(own, better)| Drawback::Weaker { own, better })
    }

    fn box_drawback(&self, spent: Slot, other: Slot) -> Option<Drawback> {
        let (own, better) = (self.preview(spent)?, self.preview(other)?);
        let sheet = self.card().sheet;
        let left = sheet.after(other, better.points);
        let gain = i32::from(own.total()) - i32::from(better.total());
        let is_bonus_open = left.upper < UPPER_GOAL && can_reach_bonus(left);
        Some(if better.upper_bonus > own.upper_bonus {
            Drawback::MissesBonus
        } else if is_bonus_open && !can_reach_bonus(sheet.after(spent, own.points)) {
            Drawback::LosesBonus {
                needs: UPPER_GOAL - left.upper,
            }
        } else if gain < 0 {
            Drawback::ScoresLess(-gain)
        } else if is_bonus_open && pace(spent, own.points) < pace(other, better.points) {
            Drawback::SlowsBonus { gain }
        } else {
            Drawback::SpendsBox { gain, spent, other }
        })
    }
}

impl Contrast for Dice {
    type Drawback = Drawback;

    fn drawback(
        view: &View<Self>,
        worse: &Move,
        better: &Move,
        control: &JobControl,
    ) -> Result<Option<Drawback>, Stopped> {
        let table = table(control)?;
        Ok(match (*worse, *better) {
            (Move::Roll(worse), Move::Roll(better)) => view.hold_drawback(worse, better, &table),
            (Move::Score(worse), Move::Score(better)) => view.box_drawback(worse, better),
            (Move::Score(_), Move::Roll(held)) => {
                Some(Drawback::StopsEarly(view.aim(held, &table)))
            }
            (Move::Roll(held), Move::Score(slot)) => {
                (!view.aim_at(slot, held).is_in_hand()).then_some(Drawback::BreaksUp(slot))
            }
            (Move::Rolled(_), _) | (_, Move::Rolled(_)) => None,
        })
    }

    fn word_drawback(&self, drawback: &Drawback, worse: &str, better: &str) -> String {
        let scores = |gain: i32| match gain {
            0 => format!("{worse} scores the same as {better}"),
            _ => format!("{worse} scores {gain} more now than {better}"),
        };
        match *drawback {
            Drawback::StopsEarly(aim) => {
                let rolls = text::count(ROLLS - self.rolls, "roll");
                let hope = match aim {
                    Some(aim) if aim.is_in_hand() => "could still make these dice better".into(),
                    Some(aim) => prospect(aim),
                    None => "gets fresh dice".into(),
                };
                format!("{worse} stops with {rolls} to spare, when {better} {hope}.")
            }
            Drawback::BreaksUp(slot) => format!(
                "{worse} breaks up dice that were ready for {}.",
                slot.name()
            ),
            Drawback::HoldsSpare(ref faces) => format!(
                "{worse} keeps a spare {}, so it has fewer dice to roll than {better}.",
                text::list(faces.iter().map(u8::to_string))
            ),
            Drawback::Weaker { own, better: best } if best.chance > own.chance + SAME_CHANCE => {
                format!(
                    "{worse} {}, but {better} makes it {} of the time.",
                    prospect(own),
                    percent(best.chance)
                )
            }
            Drawback::Weaker { own, better: best } => format!(
                "{worse} scores {:.1} in {} on average, but {better} scores {:.1}.",
                own.mean,
                own.slot.name(),
                best.mean
            ),
            Drawback::LongerShot { own, better: best } => {
                format!(
                    "{worse} {}, but {better} {}.",
                    prospect(own),
                    prospect(best)
                )
            }
            Drawback::CanWait { own, harder } => format!(
                "{worse} {}, but that is easier to get on a later turn than {}.",
                prospect(own),
                goal(harder)
            ),
            Drawback::MissesBonus => {
                format!(
                    "{better} earns the upper bonus of {UPPER_BONUS} now, and {worse} does not."
                )
            }
            Drawback::LosesBonus { needs } => format!(
                "{worse} puts the upper bonus of {UPPER_BONUS} out of reach, but {better} keeps a box open for the {needs} more that it needs."
            ),
            Drawback::SlowsBonus { gain } => format!(
                "{}, but makes the upper bonus of {UPPER_BONUS} harder to reach.",
                scores(gain)
            ),
            Drawback::SpendsBox { gain, spent, other } => format!(
                "{}, but uses up {}, which will be worth more later than {}.",
                scores(gain),
                spent.name(),
                other.name()
            ),
            Drawback::ScoresLess(less) => format!(
                "{worse} scores {less} less than {better}, and later turns will not make that up."
            ),
        }
    }
}
