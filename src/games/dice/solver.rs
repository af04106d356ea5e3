//! Five Dice's solver: the expected points to come from every reachable card, with best play alone.

use pulp::Simd;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::card::{Counts, DICE, FACES, JOKER_BONUS, UPPER_BONUS, UPPER_GOAL};
use super::lanes::{Figures, Lanes, SetValue};
use super::sets::{ALL_SETS, DICE_SETS, PARTIAL_SETS, Values};
use super::{CardState, ROLLS, Slot};
use crate::engine::{JobControl, Stopped};

const TOTALS: usize = UPPER_GOAL as usize + 1;
const FULL: u16 = (1 << Slot::ALL.len()) - 1;

/// The expected points still to come from each state of a card, with best play.
#[derive(Serialize, Deserialize)]
pub(crate) struct ValueTable {
    /// Indexed by the filled boxes, then `joker_pays`, then the upper total.
    to_come: Vec<f64>,
}

/// The length of a row of the table. A row holds the states with the same boxes filled.
const ROW: usize = 2 * TOTALS;

#[inline]
fn place_in_row(state: CardState) -> usize {
    usize::from(state.joker_pays) * TOTALS + usize::from(state.upper)
}

/// The least upper total from which these filled boxes leave the bonus within reach.
fn least_upper_for_bonus(filled: u16) -> u16 {
    let open = (1..=FACES as u16).filter(|face| filled >> (face - 1) & 1 == 0);
    UPPER_GOAL.saturating_sub(5 * open.sum::<u16>())
}

/// The upper totals that these filled boxes can add up to.
fn reachable(filled: u16) -> Vec<u16> {
    let faces = (1..=FACES as u16).filter(|face| filled >> (face - 1) & 1 == 1);
    let totals = faces.fold(1_u128, |totals, face| {
        (0..=5).fold(0, |more, count| more | totals << (face * count))
    });
    let mut reachable: Vec<u16> = (0..UPPER_GOAL)
        .filter(|total| totals >> total & 1 == 1)
        .collect();
    if totals >> UPPER_GOAL != 0 {
        reachable.push(UPPER_GOAL);
    }
    reachable
}

/// The best box for some dice, and what it earns now and later.
pub(super) fn best_box(
    state: CardState,
    dice: Counts,
    to_come: impl Fn(CardState) -> f64,
) -> Option<(Slot, f64)> {
    let value = |slot: Slot| {
        state.fill(slot, dice).map(|fill| {
            (
                slot,
                f64::from(fill.total()) + to_come(state.after(slot, fill.points)),
            )
        })
    };
    state
        .open()
        .filter_map(value)
        .reduce(|best, other| if other.1 > best.1 { other } else { best })
}

/// A table of the rolls that score something in each box.
struct Scoring {
    /// By box: each roll's index, with its count of an upper box's face or its points in a lower
    /// box.
    rolls: [Vec<(u16, u8)>; Slot::ALL.len()],
    /// The indices of the rolls that are five of a kind.
    fives: Vec<usize>,
}

impl Scoring {
    fn new() -> Self {
        let rolls = Slot::ALL.map(|slot| {
            let scored = |roll: usize| {
                let dice = DICE_SETS.sets[roll];
                let worth = if slot.is_upper() {
                    dice[slot as usize]
                } else {
                    slot.points(dice, false) as u8
                };
                (worth > 0).then_some((roll as u16, worth))
            };
            (PARTIAL_SETS..ALL_SETS).filter_map(scored).collect()
        });
        let is_five = |roll: &usize| DICE_SETS.sets[*roll].contains(&(DICE as u8));
        Self {
            rolls,
            fives: (PARTIAL_SETS..ALL_SETS).filter(is_five).collect(),
        }
    }
}

impl ValueTable {
    pub(crate) fn solve(control: &JobControl) -> Result<Self, Stopped> {
        let mut table = Self {
            to_come: vec![0.0; (usize::from(FULL) + 1) * ROW],
        };
        let vectors = pulp::Arch::new();
        let scoring = Scoring::new();
        for boxes in (0..Slot::ALL.len()).rev() {
            control.report(Slot::ALL.len() - boxes, Slot::ALL.len())?;
            let cards: Vec<u16> = (0..FULL)
                .filter(|filled| filled.count_ones() as usize == boxes)
                .collect();
            let solve = |&filled: &u16| vectors.dispatch(RowSolver::new(&table, filled, &scoring));
            let rows: Vec<[f64; ROW]> = cards.par_iter().map(solve).collect();
            for (&filled, row) in cards.iter().zip(&rows) {
                table.to_come[usize::from(filled) * ROW..][..ROW].copy_from_slice(row);
            }
        }
        Ok(table)
    }

    /// The points still to come at the start of a turn.
    #[inline]
    pub(crate) fn to_come(&self, state: CardState) -> f64 {
        self.to_come[usize::from(state.filled) * ROW + place_in_row(state)]
    }
}

/// The states with these boxes filled that need solving.
fn states_to_solve(filled: u16) -> Vec<CardState> {
    let blank = CardState {
        filled,
        upper: 0,
        joker_pays: false,
    };
    let joker_cases = if blank.is_open(Slot::FiveOfAKind) {
        &[false][..]
    } else {
        &[false, true]
    };
    // The points to come are the same whether the bonus is out of reach or already earned.
    let least_upper = least_upper_for_bonus(filled);
    let mut totals = reachable(filled);
    totals.retain(|total| (least_upper..UPPER_GOAL).contains(total));
    totals.push(UPPER_GOAL);
    joker_cases
        .iter()
        .flat_map(|&joker_pays| {
            totals.iter().map(move |&upper| CardState {
                filled,
                upper,
                joker_pays,
            })
        })
        .collect()
}

/// The work of solving one row of the table. Pulp compiles it once for each set of vector
/// instructions, which only inlined code can use.
struct RowSolver<'a> {
    table: &'a ValueTable,
    filled: u16,
    scoring: &'a Scoring,
    /// Five of a kind has rules of its own: each such roll, a box that it may go in, and its points.
    fives: Vec<(usize, Slot, u16)>,
}

impl pulp::WithSimd for RowSolver<'_> {
    type Output = [f64; ROW];

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let mut row = [0.0; ROW];
        let mut values = [Lanes::all(simd, 0.0); ALL_SETS];
        for group in states_to_solve(self.filled).chunks(Lanes::<S>::WIDTH) {
            self.score_rolls(simd, group, &mut values);
            let turns = DICE_SETS.turn(&mut values, ROLLS).figures();
            for (&state, value) in group.iter().zip(turns) {
                row[place_in_row(state)] = value;
            }
        }
        for totals in row.chunks_mut(TOTALS) {
            let earned = totals[TOTALS - 1];
            totals[..least_upper_for_bonus(self.filled).into()].fill(earned);
        }
        row
    }
}

impl<'a> RowSolver<'a> {
    fn new(table: &'a ValueTable, filled: u16, scoring: &'a Scoring) -> Self {
        let state = CardState {
            filled,
            ..CardState::default()
        };
        let mut fives = Vec::new();
        for &roll in &scoring.fives {
            for slot in state.open() {
                fives.extend(
                    state
                        .fill(slot, DICE_SETS.sets[roll])
                        .map(|fill| (roll, slot, fill.points)),
                );
            }
        }
        Self {
            table,
            filled,
            scoring,
            fives,
        }
    }

    /// For each state, what scoring `points` in a box earns now and later, with any bonuses.
    #[inline(always)]
    fn worth(&self, states: &[CardState], slot: Slot, points: u16, is_five: bool) -> Figures {
        let mut figures = Figures::default();
        for (lane, &state) in states.iter().enumerate() {
            let after = state.after(slot, points);
            let earns_bonus = state.upper < UPPER_GOAL && after.upper == UPPER_GOAL;
            let bonuses = UPPER_BONUS * u16::from(earns_bonus)
                + JOKER_BONUS * u16::from(is_five && state.joker_pays);
            figures[lane] = self.table.to_come(after) + f64::from(points + bonuses);
        }
        figures
    }

    /// The value of ending the turn on each roll.
    #[inline(always)]
    fn score_rolls<S: Simd>(&self, simd: S, states: &[CardState], values: &mut Values<Lanes<S>>) {
        let nothing = Lanes::all(simd, 0.0);
        // Points never do harm, so any roll is worth at least the best box for a zero.
        let mut zeros = [nothing; Slot::ALL.len()];
        let mut least = nothing;
        for slot in states[0].open() {
            zeros[slot as usize] = Lanes::new(simd, &self.worth(states, slot, 0, false));
            least = least.or_better(zeros[slot as usize]);
        }
        for value in &mut values[PARTIAL_SETS..] {
            *value = least;
        }
        for slot in states[0].open() {
            let zero = zeros[slot as usize];
            let rolls = &self.scoring.rolls[slot as usize];
            if slot.is_upper() {
                let mut by_count = [zero; DICE + 1];
                for (count, worth) in by_count.iter_mut().enumerate().skip(1) {
                    let points = (slot as u16 + 1) * count as u16;
                    *worth = Lanes::new(simd, &self.worth(states, slot, points, false));
                }
                for &(roll, count) in rolls {
                    let value = &mut values[usize::from(roll)];
                    *value = value.or_better(by_count[usize::from(count)]);
                }
            } else {
                for &(roll, points) in rolls {
                    let value = &mut values[usize::from(roll)];
                    *value = value.or_better(zero.plus(Lanes::all(simd, points.into())));
                }
            }
        }
        for &roll in &self.scoring.fives {
            values[roll] = nothing;
        }
        for &(roll, slot, points) in &self.fives {
            let worth = Lanes::new(simd, &self.worth(states, slot, points, true));
            values[roll] = values[roll].or_better(worth);
        }
    }
}

/// The points to come, by plain memoised search over every hold and every roll.
#[cfg(any(test, feature = "bench"))]
pub(crate) fn baseline(
    state: CardState,
    known: &mut std::collections::HashMap<CardState, f64>,
) -> f64 {
    use std::collections::HashMap;
    fn mean(held: Counts, rolls: &HashMap<Counts, f64>) -> f64 {
        let with = |face: usize| {
            mean(
                std::array::from_fn(|other| held[other] + u8::from(other == face)),
                rolls,
            )
        };
        rolls
            .get(&held)
            .copied()
            .unwrap_or_else(|| (0..FACES).map(with).sum::<f64>() / FACES as f64)
    }
    if let Some(&value) = known.get(&state) {
        return value;
    }
    if state.filled == FULL {
        return 0.0;
    }
    let mut rolls: HashMap<Counts, f64> = HashMap::new();
    for &dice in &DICE_SETS.sets[PARTIAL_SETS..] {
        let fills = state
            .open()
            .filter_map(|slot| state.fill(slot, dice).map(|fill| (slot, fill)));
        let values = fills.map(|(slot, fill)| {
            f64::from(fill.total()) + baseline(state.after(slot, fill.points), known)
        });
        rolls.insert(dice, values.fold(0.0, f64::max));
    }
    for _ in 1..ROLLS {
        let holds: Vec<(Counts, f64)> = DICE_SETS
            .sets
            .iter()
            .map(|&held| (held, mean(held, &rolls)))
            .collect();
        for (dice, value) in &mut rolls {
            let possible = holds
                .iter()
                .filter(|(held, _)| held.iter().zip(dice).all(|(kept, rolled)| kept <= rolled));
            *value = possible.map(|hold| hold.1).fold(0.0, f64::max);
        }
    }
    let value = mean([0; FACES], &rolls);
    known.insert(state, value);
    value
}

#[cfg(any(test, feature = "bench"))]
impl CardState {
    /// A card on which every other box holds 0.
    pub(crate) fn with_open(open: &[Slot]) -> Self {
        Slot::ALL
            .into_iter()
            .filter(|slot| !open.contains(slot))
            .fold(Self::default(), |state, slot| state.after(slot, 0))
    }
}
