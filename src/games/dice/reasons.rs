//! The reasons behind Five Dice's hints: what a hold aims for, and what a box costs.

use super::card::{Counts, FACES, UPPER_BONUS, counts};
use super::coach::table;
use super::sets::{ALL_SETS, DICE_SETS, PARTIAL_SETS, Values};
use super::{CardState, DICE, Dice, Held, Move, ROLLS, Slot, UPPER_GOAL, ValueTable};
use crate::engine::{Explainer, JobControl, Spot, Stopped, View};
use crate::text::percent;

/// Scoring this many dice in every upper box exactly reaches the upper bonus.
const PACE: u8 = 3;
/// A box with a lower chance than this is named as a hold's aim only if no likelier box can be.
const LONG_SHOT: f64 = 1.0 / 8.0;

/// A fact about a position or a move that the coach can put into words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The upper bonus can still be earned, with `needs` more points. Three dice in each open upper
    /// box would overshoot by `spare`.
    Bonus {
        needs: u16,
        spare: i32,
    },
    /// Whether the best move rolls again.
    RollsOn(bool),
    /// The chance of making the box by the last roll, if every later hold is for it too.
    Aim {
        slot: Slot,
        chance: f64,
    },
    /// The held dice make the box already.
    InHand(Slot),
    /// The mean of the dice after the last roll, played for Chance.
    HighFaces {
        mean: f64,
    },
    /// The hold brings no open box closer.
    Aimless,
    Takes {
        slot: Slot,
        points: u16,
    },
    /// The points above or below three dice of the box's face, while the bonus can be earned.
    Pace(i32),
    EarnsBonus,
}

/// The box that a hold is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    pub slot: Slot,
    /// Of making the box by the last roll, if every later hold is for it too.
    pub chance: f64,
    /// The points to expect there.
    pub mean: f64,
}

impl Aim {
    pub(super) fn is_in_hand(self) -> bool {
        self.chance > 1.0 - 1e-9
    }

    fn reason(self) -> Reason {
        let Self { slot, chance, mean } = self;
        match slot {
            Slot::Chance => Reason::HighFaces { mean },
            _ if self.is_in_hand() => Reason::InHand(slot),
            _ => Reason::Aim { slot, chance },
        }
    }
}

/// Whether dice make a box: in the upper ones, by keeping pace with the bonus.
pub(super) fn makes(slot: Slot, dice: Counts) -> bool {
    if slot.is_upper() {
        dice[slot as usize] >= PACE
    } else {
        slot.points(dice, false) > 0
    }
}

/// How far a score is above three dice of an upper box's face. It is 0 in any other box.
pub(super) fn pace(slot: Slot, points: u16) -> i32 {
    if slot.is_upper() {
        i32::from(points) - i32::from(PACE) * (slot as i32 + 1)
    } else {
        0
    }
}

/// The sum of the faces whose upper boxes are open.
fn open_faces(sheet: CardState) -> u16 {
    let open = sheet.open().filter(|slot| slot.is_upper());
    open.map(|slot| slot as u16 + 1).sum()
}

/// Whether the upper bonus has been earned, or still can be.
pub(super) fn can_reach_bonus(sheet: CardState) -> bool {
    sheet.upper + open_faces(sheet) * DICE as u16 >= UPPER_GOAL
}

impl Dice {
    /// For each hold, the mean of `measure` over the last roll, if later holds maximise it.
    pub(super) fn hold_values(&self, measure: impl Fn(Counts) -> f64) -> Values {
        let mut values = [0.0; ALL_SETS];
        for (value, &dice) in values.iter_mut().zip(&DICE_SETS.sets).skip(PARTIAL_SETS) {
            *value = measure(dice);
        }
        DICE_SETS.holds(&mut values, ROLLS - self.rolls);
        values
    }

    /// How a hold does for one box.
    pub(super) fn aim_at(&self, slot: Slot, held: Held) -> Aim {
        let hold = DICE_SETS.index(counts(self.kept(held)));
        Aim {
            slot,
            chance: self.hold_values(|dice| makes(slot, dice).into())[hold],
            mean: self.hold_values(|dice| slot.points(dice, false).into())[hold],
        }
    }

    /// Of the boxes that a hold brings closer, the one that would be worth most to play for.
    pub(super) fn aim(&self, held: Held, table: &ValueTable) -> Option<Aim> {
        let state = self.card().sheet;
        let kept = counts(self.kept(held));
        let hold = DICE_SETS.index(kept);
        // Nobody holds 2, 3 and 4 for the sake of Twos.
        let is_evident =
            |slot: Slot| !slot.is_upper() || 2 * kept[slot as usize] > kept.iter().sum::<u8>();
        let rated = |slot: Slot| {
            let worth = self.hold_values(|dice| {
                let points = slot.points(dice, false);
                let bonus = state.fill(slot, dice).map_or(0, |fill| fill.upper_bonus);
                f64::from(points + bonus) + table.to_come(state.after(slot, points))
            });
            let aim = self.aim_at(slot, held);
            let helps = aim.mean > self.aim_at(slot, Held::default()).mean + 1e-9;
            // Chance takes any dice, so it is the aim only where nothing else is.
            let rank = (
                slot != Slot::Chance,
                is_evident(slot),
                aim.chance >= LONG_SHOT,
            );
            helps.then_some((aim, rank, worth[hold]))
        };
        let best = state
            .open()
            .filter_map(rated)
            .max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2)));
        best.map(|(aim, ..)| aim)
    }

    /// What the upper bonus still needs. `None` once it is earned or out of reach.
    pub(super) fn bonus(&self) -> Option<Reason> {
        let sheet = self.card().sheet;
        let needs = UPPER_GOAL - sheet.upper;
        let spare = i32::from(open_faces(sheet)) * i32::from(PACE) - i32::from(needs);
        (needs > 0 && can_reach_bonus(sheet)).then_some(Reason::Bonus { needs, spare })
    }
}

impl Explainer for Dice {
    type Reason = Reason;

    fn position_reasons(view: &View<Self>, control: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let mut reasons = Vec::from_iter(view.bonus());
        if (1..ROLLS).contains(&view.rolls) {
            let ranked = view.ranked_by_solver(control)?;
            reasons.push(Reason::RollsOn(matches!(
                ranked.first(),
                Some((Move::Roll(_), _))
            )));
        }
        Ok(reasons)
    }

    fn explain(view: &View<Self>, mv: &Move, control: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let table = table(control)?;
        Ok(match *mv {
            Move::Roll(held) if (1..ROLLS).contains(&view.rolls) => {
                vec![view.aim(held, &table).map_or(Reason::Aimless, Aim::reason)]
            }
            Move::Score(slot) => {
                let fill = view.preview(slot).ok_or(Stopped)?;
                let mut reasons = vec![Reason::Takes {
                    slot,
                    points: fill.points,
                }];
                if fill.upper_bonus > 0 {
                    reasons.push(Reason::EarnsBonus);
                } else if slot.is_upper() && view.bonus().is_some() {
                    reasons.push(Reason::Pace(pace(slot, fill.points)));
                }
                reasons
            }
            _ => Vec::new(),
        })
    }

    fn spots(&self, reason: &Reason) -> Vec<Spot> {
        let open_above = self.card().sheet.open().filter(|slot| slot.is_upper());
        match *reason {
            Reason::Aim { slot, .. } | Reason::InHand(slot) | Reason::Takes { slot, .. } => {
                vec![Spot::ScoreBox(slot as usize)]
            }
            Reason::HighFaces { .. } => vec![Spot::ScoreBox(Slot::Chance as usize)],
            Reason::Bonus { .. } | Reason::Pace(_) => open_above
                .map(|slot| Spot::ScoreBox(slot as usize))
                .collect(),
            _ => Vec::new(),
        }
    }

    fn word(&self, reason: &Reason, subject: &str) -> String {
        match *reason {
            Reason::Bonus { needs, spare } => {
                let pace = match spare {
                    0 => "would be just enough".into(),
                    1.. => format!("would be enough, with {spare} to spare"),
                    _ => format!("would leave you {} short", -spare),
                };
                format!("The bonus needs {needs} more. Three dice in each open upper box {pace}.")
            }
            Reason::RollsOn(true) => "Another roll is worth more than any box now.".into(),
            Reason::RollsOn(false) => "There is a box worth stopping for.".into(),
            Reason::Aim { slot, chance } if (slot as usize) < FACES => {
                let bonus = if self.bonus().is_some() {
                    ", which keeps pace with the upper bonus"
                } else {
                    ""
                };
                format!(
                    "{subject} goes for {}: {} to get three or more{bonus}.",
                    slot.name(),
                    percent(chance)
                )
            }
            Reason::Aim { slot, chance } => {
                format!(
                    "{subject} goes for {}: {} to make it by the last roll.",
                    slot.name(),
                    percent(chance)
                )
            }
            Reason::InHand(slot) => {
                format!(
                    "{subject} keeps enough for {}, and rolls for more.",
                    slot.name()
                )
            }
            Reason::HighFaces { mean } => {
                format!("{subject} keeps high faces for Chance, and should total {mean:.1}.")
            }
            Reason::Aimless => {
                format!("{subject} brings no open box any closer.")
            }
            Reason::Takes { points: 0, .. } => format!("{subject} gives up a box."),
            Reason::Takes { points, .. } => format!("{subject} scores {points} now."),
            Reason::Pace(0) => format!("{subject} keeps pace with the upper bonus."),
            Reason::Pace(by @ 1..) => {
                format!("That is {by} more than the upper bonus asks of that box.")
            }
            Reason::Pace(by) => {
                format!(
                    "That is {} less than the upper bonus asks of that box.",
                    -by
                )
            }
            Reason::EarnsBonus => format!("{subject} earns the upper bonus of {UPPER_BONUS}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{ChanceKey, Coach, Game, Level, Params, Seat, Seed, Turn};

    /// The mean of a measure of the last roll, by trying every roll and every later hold.
    fn mean(
        held: Vec<u8>,
        rolls: usize,
        measure: &impl Fn(Counts) -> f64,
        known: &mut std::collections::HashMap<(Counts, usize), f64>,
    ) -> f64 {
        let key = (counts(held.clone()), rolls);
        if let Some(&value) = known.get(&key) {
            return value;
        }
        let value = match (held.len(), rolls) {
            (DICE, 1) => measure(key.0),
            (DICE, _) => (0..32)
                .map(|bits| {
                    (0..DICE)
                        .filter(|die| bits >> die & 1 == 1)
                        .map(|die| held[die])
                        .collect()
                })
                .map(|kept| mean(kept, rolls - 1, measure, known))
                .fold(0.0, f64::max),
            _ => {
                (1..=6)
                    .map(|face| mean([&held[..], &[face]].concat(), rolls, measure, known))
                    .sum::<f64>()
                    / 6.0
            }
        };
        known.insert(key, value);
        value
    }

    fn reasoning(faces: [u8; DICE], held: Held) -> String {
        let setup = super::super::Params::default()
            .setup(&Seed::new("aim"))
            .unwrap();
        let mut game = Dice::start(&setup, Dice::RULES).unwrap();
        for _ in 0..2 {
            game.apply(&Move::Roll(Held::default())).unwrap();
            game.apply(&Move::Rolled(faces)).unwrap();
        }
        let reasons = Dice::explain(
            &game.view(Seat(0)),
            &Move::Roll(held),
            &JobControl::default(),
        );
        game.word(&reasons.unwrap()[0], "It")
    }

    #[test]
    fn a_hold_is_not_said_to_go_for_a_long_shot_or_for_what_it_has() {
        let first_three = [true, true, true, false, false];
        assert_eq!(
            reasoning([2, 3, 5, 1, 6], first_three),
            "It goes for Small straight: 31% to make it by the last roll."
        );
        assert_eq!(
            reasoning([6, 6, 6, 1, 2], first_three),
            "It keeps enough for Sixes, and rolls for more."
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn every_reason_is_true_of_its_position(seed in 0..9999_usize, moves in 2..50_usize) {
            let seed = Seed::new("reasons").nth(seed);
            let mut rng = seed.rng(ChanceKey::new("test", &[]));
            let control = JobControl::default();
            let mut game = Dice::start(&super::super::Params::default().setup(&seed).unwrap(), Dice::RULES).unwrap();
            for made in 0.. {
                let mv = match game.turn() {
                    Turn::Chance(_) => game.draw(&mut rng),
                    _ if game.rolls > 0 && (made >= moves || game.round == 12) => break,
                    _ => Dice::choose(Level::Casual, &game.view(Seat(0)), &mut rng, &control).unwrap(),
                };
                game.apply(&mv).unwrap();
            }
            let view = game.view(Seat(0));
            let ranked = view.ranked_by_solver(&control).unwrap();
            let card = *view.card();
            for mv in [ranked[0].0, ranked[rng.below(ranked.len())].0] {
                let mut after = game.clone();
                after.apply(&mv).unwrap();
                let ahead = |measure: &dyn Fn(Counts) -> f64| {
                    mean(view.kept(after.held).collect(), ROLLS - view.rolls, &measure, &mut Default::default())
                };
                for reason in [Dice::position_reasons(&view, &control).unwrap(), Dice::explain(&view, &mv, &control).unwrap()].concat() {
                    let holds = match reason {
                        Reason::Bonus { needs, spare } => {
                            let paced: i32 = (0..6).map(|face| card.get(Slot::ALL[face]).map_or(3 * (face as i32 + 1), i32::from)).sum();
                            card.upper() + needs == 63 && paced - 63 == spare
                        }
                        Reason::RollsOn(rolls) => rolls == matches!(ranked[0].0, Move::Roll(_)),
                        Reason::Aim { slot, chance } => card.get(slot).is_none() && (chance - ahead(&|dice| makes(slot, dice).into())).abs() < 1e-9,
                        Reason::HighFaces { mean } => (mean - ahead(&|dice| Slot::Chance.points(dice, false).into())).abs() < 1e-9,
                        Reason::Aimless => card.sheet.open().all(|slot| {
                            let points = |dice| f64::from(slot.points(dice, false));
                            ahead(&points) <= mean(Vec::new(), ROLLS - view.rolls, &points, &mut Default::default()) + 1e-6
                        }),
                        Reason::InHand(slot) => card.get(slot).is_none() && ahead(&|dice| makes(slot, dice).into()) > 0.999,
                        Reason::Takes { slot, points } => after.cards[0].get(slot) == Some(points),
                        Reason::Pace(by) => matches!(mv, Move::Score(slot) if i32::from(after.cards[0].upper() - card.upper()) == 3 * (slot as i32 + 1) + by),
                        Reason::EarnsBonus => after.cards[0].upper_bonus() > card.upper_bonus(),
                    };
                    prop_assert!(holds, "{reason:?} of {mv:?} in {game:?}");
                }
            }
        }
    }
}
