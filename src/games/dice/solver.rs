//! The expected score to come from every reachable card, with best solitaire play.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::card::{Counts, DICE, FACES, JOKER_BONUS, UPPER_BONUS, UPPER_GOAL};
use super::keeps::{KEEPS, LATTICE, PARTIAL, Values, raise};
use super::{ROLLS, Sheet, Slot};
use crate::engine::{Stopped, Watch};

/// Cards that differ only in their upper total are solved side by side.
const LANES: usize = 8;
const TOTALS: usize = UPPER_GOAL as usize + 1;
const FULL: u16 = (1 << Slot::ALL.len()) - 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Table {
    /// By filled boxes, `fifty` and upper total.
    to_come: Vec<f64>,
}

/// The cards with the same boxes filled.
const ROW: usize = 2 * TOTALS;

#[inline]
fn place_in_row(sheet: Sheet) -> usize {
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
    sheet: Sheet,
    dice: Counts,
    to_come: impl Fn(Sheet) -> f64,
) -> Option<(Slot, f64)> {
    let value = |slot: Slot| {
        sheet
            .fill(slot, dice)
            .map(|fill| (slot, f64::from(fill.total()) + to_come(sheet.after(slot, fill.points))))
    };
    sheet.open().filter_map(value).reduce(|best, other| if other.1 > best.1 { other } else { best })
}

/// [`Table::row`], in a form that pulp can compile once for each set of vector instructions.
struct RowOf<'a> {
    table: &'a Table,
    filled: u16,
    points: &'a [[f64; 13]],
}

impl pulp::WithSimd for RowOf<'_> {
    type Output = [f64; ROW];

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        self.table.row(self.filled, self.points)
    }
}

impl Table {
    pub(crate) fn solve(watch: &Watch) -> Result<Self, Stopped> {
        let mut table = Self { to_come: vec![0.0; (usize::from(FULL) + 1) * ROW] };
        let vectors = pulp::Arch::new();
        let points: Vec<[f64; 13]> = LATTICE.sets[PARTIAL..]
            .iter()
            .map(|&dice| Slot::ALL.map(|slot| slot.points(dice, false).into()))
            .collect();
        for boxes in (0..Slot::ALL.len()).rev() {
            watch.report(Slot::ALL.len() - boxes, Slot::ALL.len())?;
            let cards =
                (0..FULL).into_par_iter().filter(|filled| filled.count_ones() as usize == boxes);
            let solve = |filled: u16| {
                (filled, vectors.dispatch(RowOf { table: &table, filled, points: &points }))
            };
            for (filled, row) in cards.map(solve).collect::<Vec<_>>() {
                table.to_come[usize::from(filled) * ROW..][..ROW].copy_from_slice(&row);
            }
        }
        Ok(table)
    }

    /// The points still to come at the start of a turn.
    #[inline]
    pub(crate) fn to_come(&self, sheet: Sheet) -> f64 {
        self.to_come[usize::from(sheet.filled) * ROW + place_in_row(sheet)]
    }

    /// Only what is inlined gets the wider vectors.
    #[inline(always)]
    fn row(&self, filled: u16, points: &[[f64; 13]]) -> [f64; ROW] {
        let blank = Sheet { filled, upper: 0, fifty: false };
        let fifties = if blank.is_open(Slot::FiveOfAKind) { &[false][..] } else { &[false, true] };
        // A bonus that is out of reach leaves the same to come as one that has been earned.
        let hopeful = least_hopeful(filled);
        let mut totals = reachable(filled);
        totals.retain(|total| (hopeful..UPPER_GOAL).contains(total));
        totals.push(UPPER_GOAL);
        let sheets: Vec<Sheet> = fifties
            .iter()
            .flat_map(|&fifty| totals.iter().map(move |&upper| Sheet { filled, upper, fifty }))
            .collect();
        let mut row = [0.0; ROW];
        let mut values = [[0.0; LANES]; KEEPS];
        for group in sheets.chunks(LANES) {
            self.score_rolls(
                std::array::from_fn(|lane| group[lane % group.len()]),
                points,
                &mut values,
            );
            LATTICE.holds(&mut values, ROLLS);
            for (&sheet, value) in group.iter().zip(values[0]) {
                row[place_in_row(sheet)] = value;
            }
        }
        for totals in row.chunks_mut(TOTALS) {
            let earned = totals[TOTALS - 1];
            totals[..hopeful.into()].fill(earned);
        }
        row
    }

    /// What follows from putting so many points in a box, with any upper bonus.
    #[inline(always)]
    fn later(&self, sheets: &[Sheet; LANES], slot: Slot, points: u16) -> [f64; LANES] {
        let mut later = [0.0; LANES];
        for lane in 0..LANES {
            let after = sheets[lane].after(slot, points);
            let earns_bonus = sheets[lane].upper < UPPER_GOAL && after.upper == UPPER_GOAL;
            later[lane] = self.to_come(after) + f64::from(UPPER_BONUS * u16::from(earns_bonus));
        }
        later
    }

    /// The value of ending the turn on each roll.
    #[inline(always)]
    fn score_rolls(
        &self,
        sheets: [Sheet; LANES],
        points: &[[f64; 13]],
        values: &mut Values<LANES>,
    ) {
        // What follows depends only on the count of the box's face, and in a lower box not at all.
        let mut by_count = [[[0.0; LANES]; DICE + 1]; 13];
        let open: Vec<usize> = sheets[0].open().map(|slot| slot as usize).collect();
        for &place in &open {
            let slot = Slot::ALL[place];
            by_count[place] = match slot.is_upper() {
                true => std::array::from_fn(|count| {
                    self.later(&sheets, slot, ((place + 1) * count) as u16)
                }),
                false => [self.later(&sheets, slot, 0); DICE + 1],
            };
        }
        let rolls = LATTICE.sets[PARTIAL..].iter().zip(points);
        for (value, (&dice, points)) in values[PARTIAL..].iter_mut().zip(rolls) {
            let mut best = [0.0; LANES];
            if usize::from(dice.into_iter().fold(0, u8::max)) == DICE {
                // Five of a kind has rules of its own, and they allow the same boxes in every lane.
                for slot in sheets[0].open() {
                    let Some(scored) = sheets[0].fill(slot, dice).map(|fill| fill.points) else {
                        continue;
                    };
                    let mut worth = self.later(&sheets, slot, scored);
                    for (worth, sheet) in worth.iter_mut().zip(sheets) {
                        *worth += f64::from(scored + JOKER_BONUS * u16::from(sheet.fifty));
                    }
                    raise(&mut best, worth);
                }
            } else {
                for &place in &open {
                    let mut worth = by_count[place][usize::from(dice[place % FACES])];
                    for worth in &mut worth {
                        *worth += points[place];
                    }
                    raise(&mut best, worth);
                }
            }
            *value = best;
        }
    }
}

/// The points to come, by plain memoised search over every hold and every roll.
#[cfg(any(test, feature = "bench"))]
pub(crate) fn baseline(sheet: Sheet, known: &mut std::collections::HashMap<Sheet, f64>) -> f64 {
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
impl Sheet {
    /// A card on which every other box holds 0.
    pub(crate) fn with_open(open: &[Slot]) -> Self {
        Slot::ALL
            .into_iter()
            .filter(|slot| !open.contains(slot))
            .fold(Self::default(), |sheet, slot| sheet.after(slot, 0))
    }
}
