//! The expected score to come from every reachable card, with best solitaire play.

use pulp::Simd;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::card::{Counts, DICE, FACES, JOKER_BONUS, UPPER_BONUS, UPPER_GOAL};
use super::keeps::{KEEPS, LATTICE, PARTIAL, Values};
use super::lanes::{Figures, Lanes, LatticeValue};
use super::{CardState, ROLLS, Slot};
use crate::engine::{JobControl, Stopped};

const TOTALS: usize = UPPER_GOAL as usize + 1;
const FULL: u16 = (1 << Slot::ALL.len()) - 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct ValueTable {
    /// By filled boxes, `fifty` and upper total.
    to_come: Vec<f64>,
}

/// The cards with the same boxes filled.
const ROW: usize = 2 * TOTALS;

#[inline]
fn place_in_row(sheet: CardState) -> usize {
    usize::from(sheet.fifty) * TOTALS + usize::from(sheet.upper)
}

/// The least upper total from which these filled boxes leave the bonus within reach.
fn least_hopeful(filled: u16) -> u16 {
    let open = (1..=FACES as u16).filter(|face| filled >> (face - 1) & 1 == 0);
    UPPER_GOAL.saturating_sub(5 * open.sum::<u16>())
}

/// The upper totals that these filled boxes can add up to.
fn reachable(filled: u16) -> Vec<u16> {
    let faces = (1..=FACES as u16).filter(|face| filled >> (face - 1) & 1 == 1);
    let totals = faces.fold(1_u128, |totals, face| {
        (0..=5).fold(0, |more, count| more | totals << (face * count))
    });
    (0..UPPER_GOAL)
        .filter(|total| totals >> total & 1 == 1)
        .chain((totals >> UPPER_GOAL != 0).then_some(UPPER_GOAL))
        .collect()
}

/// The best box for some dice, and what it earns now and later.
pub(super) fn best_box(
    sheet: CardState,
    dice: Counts,
    to_come: impl Fn(CardState) -> f64,
) -> Option<(Slot, f64)> {
    let value = |slot: Slot| {
        sheet
            .fill(slot, dice)
            .map(|fill| (slot, f64::from(fill.total()) + to_come(sheet.after(slot, fill.points))))
    };
    sheet.open().filter_map(value).reduce(|best, other| if other.1 > best.1 { other } else { best })
}

/// The rolls that score something in each box, with their points, and the five-of-a-kinds apart.
struct Scoring {
    /// By box: the roll's place, and how many of the box's face it has or the points it scores.
    rolls: [Vec<(u16, u8)>; Slot::ALL.len()],
    fives: Vec<usize>,
}

impl Scoring {
    fn new() -> Self {
        let rolls = Slot::ALL.map(|slot| {
            let scored = |roll: usize| {
                let dice = LATTICE.sets[roll];
                let worth = if slot.is_upper() {
                    dice[slot as usize]
                } else {
                    slot.points(dice, false) as u8
                };
                (worth > 0).then_some((roll as u16, worth))
            };
            (PARTIAL..KEEPS).filter_map(scored).collect()
        });
        let is_five = |roll: &usize| LATTICE.sets[*roll].contains(&(DICE as u8));
        Self { rolls, fives: (PARTIAL..KEEPS).filter(is_five).collect() }
    }
}

impl ValueTable {
    pub(crate) fn solve(control: &JobControl) -> Result<Self, Stopped> {
        let mut table = Self { to_come: vec![0.0; (usize::from(FULL) + 1) * ROW] };
        let vectors = pulp::Arch::new();
        let scoring = Scoring::new();
        for boxes in (0..Slot::ALL.len()).rev() {
            control.report(Slot::ALL.len() - boxes, Slot::ALL.len())?;
            let cards: Vec<u16> =
                (0..FULL).filter(|filled| filled.count_ones() as usize == boxes).collect();
            let solve = |&filled: &u16| vectors.dispatch(RowOf::new(&table, filled, &scoring));
            let rows: Vec<[f64; ROW]> = cards.par_iter().map(solve).collect();
            for (&filled, row) in cards.iter().zip(&rows) {
                table.to_come[usize::from(filled) * ROW..][..ROW].copy_from_slice(row);
            }
        }
        Ok(table)
    }

    /// The points still to come at the start of a turn.
    #[inline]
    pub(crate) fn to_come(&self, sheet: CardState) -> f64 {
        self.to_come[usize::from(sheet.filled) * ROW + place_in_row(sheet)]
    }
}

/// The cards with these boxes filled that need solving.
fn sheets(filled: u16) -> Vec<CardState> {
    let blank = CardState { filled, upper: 0, fifty: false };
    let fifties = if blank.is_open(Slot::FiveOfAKind) { &[false][..] } else { &[false, true] };
    // A bonus that is out of reach leaves the same to come as one that has been earned.
    let hopeful = least_hopeful(filled);
    let mut totals = reachable(filled);
    totals.retain(|total| (hopeful..UPPER_GOAL).contains(total));
    totals.push(UPPER_GOAL);
    fifties
        .iter()
        .flat_map(|&fifty| totals.iter().map(move |&upper| CardState { filled, upper, fifty }))
        .collect()
}

/// The solving of one row, which pulp compiles once for each set of vector instructions. Only what
/// is inlined gets them.
struct RowOf<'a> {
    table: &'a ValueTable,
    filled: u16,
    scoring: &'a Scoring,
    /// Five of a kind has rules of its own: each such roll, a box that it may go in, and its points.
    fives: Vec<(usize, Slot, u16)>,
}

impl pulp::WithSimd for RowOf<'_> {
    type Output = [f64; ROW];

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let mut row = [0.0; ROW];
        let mut values = [Lanes::all(simd, 0.0); KEEPS];
        for group in sheets(self.filled).chunks(Lanes::<S>::WIDTH) {
            self.score_rolls(simd, group, &mut values);
            let turns = LATTICE.turn(&mut values, ROLLS).figures();
            for (&sheet, value) in group.iter().zip(turns) {
                row[place_in_row(sheet)] = value;
            }
        }
        for totals in row.chunks_mut(TOTALS) {
            let earned = totals[TOTALS - 1];
            totals[..least_hopeful(self.filled).into()].fill(earned);
        }
        row
    }
}

impl<'a> RowOf<'a> {
    fn new(table: &'a ValueTable, filled: u16, scoring: &'a Scoring) -> Self {
        let sheet = CardState { filled, ..CardState::default() };
        let mut fives = Vec::new();
        for &roll in &scoring.fives {
            for slot in sheet.open() {
                fives.extend(
                    sheet.fill(slot, LATTICE.sets[roll]).map(|fill| (roll, slot, fill.points)),
                );
            }
        }
        Self { table, filled, scoring, fives }
    }

    /// What so many points in a box earn now and later, with any bonuses.
    #[inline(always)]
    fn worth(&self, sheets: &[CardState], slot: Slot, points: u16, is_five: bool) -> Figures {
        let mut figures = Figures::default();
        for (lane, &sheet) in sheets.iter().enumerate() {
            let after = sheet.after(slot, points);
            let earns_bonus = sheet.upper < UPPER_GOAL && after.upper == UPPER_GOAL;
            let bonuses = UPPER_BONUS * u16::from(earns_bonus)
                + JOKER_BONUS * u16::from(is_five && sheet.fifty);
            figures[lane] = self.table.to_come(after) + f64::from(points + bonuses);
        }
        figures
    }

    /// The value of ending the turn on each roll.
    #[inline(always)]
    fn score_rolls<S: Simd>(&self, simd: S, sheets: &[CardState], values: &mut Values<Lanes<S>>) {
        let nothing = Lanes::all(simd, 0.0);
        // Points never do harm, so any roll is worth at least the best box for a zero.
        let mut zeros = [nothing; Slot::ALL.len()];
        let mut least = nothing;
        for slot in sheets[0].open() {
            zeros[slot as usize] = Lanes::new(simd, &self.worth(sheets, slot, 0, false));
            least = least.or_better(zeros[slot as usize]);
        }
        for value in &mut values[PARTIAL..] {
            *value = least;
        }
        for slot in sheets[0].open() {
            let zero = zeros[slot as usize];
            let rolls = &self.scoring.rolls[slot as usize];
            if slot.is_upper() {
                let mut by_count = [zero; DICE + 1];
                for (count, worth) in by_count.iter_mut().enumerate().skip(1) {
                    let points = (slot as u16 + 1) * count as u16;
                    *worth = Lanes::new(simd, &self.worth(sheets, slot, points, false));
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
            let worth = Lanes::new(simd, &self.worth(sheets, slot, points, true));
            values[roll] = values[roll].or_better(worth);
        }
    }
}

/// The points to come, by plain memoised search over every hold and every roll.
#[cfg(any(test, feature = "bench"))]
pub(crate) fn baseline(
    sheet: CardState,
    known: &mut std::collections::HashMap<CardState, f64>,
) -> f64 {
    use std::collections::HashMap;
    fn mean(held: Counts, rolls: &HashMap<Counts, f64>) -> f64 {
        let with = |face: usize| {
            mean(std::array::from_fn(|other| held[other] + u8::from(other == face)), rolls)
        };
        rolls
            .get(&held)
            .copied()
            .unwrap_or_else(|| (0..FACES).map(with).sum::<f64>() / FACES as f64)
    }
    if let Some(value) = known.get(&sheet).copied().or((sheet.filled == FULL).then_some(0.0)) {
        return value;
    }
    let mut rolls: HashMap<Counts, f64> = HashMap::new();
    for &dice in &LATTICE.sets[PARTIAL..] {
        let fills = sheet.open().filter_map(|slot| sheet.fill(slot, dice).map(|fill| (slot, fill)));
        let values = fills.map(|(slot, fill)| {
            f64::from(fill.total()) + baseline(sheet.after(slot, fill.points), known)
        });
        rolls.insert(dice, values.fold(0.0, f64::max));
    }
    for _ in 1..ROLLS {
        let holds: Vec<(Counts, f64)> =
            LATTICE.sets.iter().map(|&held| (held, mean(held, &rolls))).collect();
        for (dice, value) in &mut rolls {
            let possible = holds
                .iter()
                .filter(|(held, _)| held.iter().zip(dice).all(|(kept, rolled)| kept <= rolled));
            *value = possible.map(|hold| hold.1).fold(0.0, f64::max);
        }
    }
    let value = mean([0; FACES], &rolls);
    known.insert(sheet, value);
    value
}

#[cfg(any(test, feature = "bench"))]
impl CardState {
    /// A card on which every other box holds 0.
    pub(crate) fn with_open(open: &[Slot]) -> Self {
        Slot::ALL
            .into_iter()
            .filter(|slot| !open.contains(slot))
            .fold(Self::default(), |sheet, slot| sheet.after(slot, 0))
    }
}
