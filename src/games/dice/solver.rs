//! The expected score to come from every reachable card, with best solitaire play.

use rayon::prelude::*;

use super::card::{Counts, FACES, UPPER_BONUS, UPPER_GOAL};
use super::keeps::{KEEPS, LATTICE, PARTIAL, Values, raise};
use super::{ROLLS, Sheet, Slot};
use crate::engine::{Stopped, Watch};

/// Cards that differ only in their upper total are solved side by side.
const LANES: usize = 8;
const TOTALS: usize = UPPER_GOAL as usize + 1;
const FULL: u16 = (1 << Slot::ALL.len()) - 1;

pub(crate) struct Table {
    /// By filled boxes, `fifty` and upper total.
    rows: Vec<[[f64; TOTALS]; 2]>,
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

impl Table {
    pub(crate) fn solve(watch: &Watch) -> Result<Self, Stopped> {
        let mut table = Self { rows: vec![[[0.0; TOTALS]; 2]; usize::from(FULL) + 1] };
        let points: Vec<[u16; 13]> = LATTICE.sets[PARTIAL..]
            .iter()
            .map(|&dice| Slot::ALL.map(|slot| slot.points(dice, false)))
            .collect();
        for boxes in (0..Slot::ALL.len()).rev() {
            watch.report(Slot::ALL.len() - boxes, Slot::ALL.len())?;
            let cards =
                (0..FULL).into_par_iter().filter(|filled| filled.count_ones() as usize == boxes);
            let rows: Vec<_> = cards.map(|filled| (filled, table.row(filled, &points))).collect();
            for (filled, row) in rows {
                table.rows[usize::from(filled)] = row;
            }
        }
        Ok(table)
    }

    /// The points still to come at the start of a turn.
    pub(crate) fn to_come(&self, sheet: Sheet) -> f64 {
        self.rows[usize::from(sheet.filled)][usize::from(sheet.fifty)][usize::from(sheet.upper)]
    }

    fn row(&self, filled: u16, points: &[[u16; 13]]) -> [[f64; TOTALS]; 2] {
        let blank = Sheet { filled, upper: 0, fifty: false };
        let fifties = if blank.is_open(Slot::FiveOfAKind) { &[false][..] } else { &[false, true] };
        let totals = reachable(filled);
        let sheets: Vec<Sheet> = fifties
            .iter()
            .flat_map(|&fifty| totals.iter().map(move |&upper| Sheet { filled, upper, fifty }))
            .collect();
        let mut row = [[0.0; TOTALS]; 2];
        let mut values = [[0.0; LANES]; KEEPS];
        for group in sheets.chunks(LANES) {
            self.score_rolls(
                std::array::from_fn(|lane| group[lane % group.len()]),
                points,
                &mut values,
            );
            LATTICE.holds(&mut values, ROLLS);
            for (sheet, value) in group.iter().zip(values[0]) {
                row[usize::from(sheet.fifty)][usize::from(sheet.upper)] = value;
            }
        }
        row
    }

    /// The value of ending the turn on each roll.
    fn score_rolls(
        &self,
        sheets: [Sheet; LANES],
        points: &[[u16; 13]],
        values: &mut Values<LANES>,
    ) {
        let rolls = &LATTICE.sets[PARTIAL..];
        let values = &mut values[PARTIAL..];
        values.fill([0.0; LANES]);
        for slot in sheets[0].open() {
            let later = |points: u16| {
                sheets.map(|sheet| {
                    let after = sheet.after(slot, points);
                    self.to_come(after)
                        + if sheet.upper < UPPER_GOAL && after.upper == UPPER_GOAL {
                            UPPER_BONUS.into()
                        } else {
                            0.0
                        }
                })
            };
            // What follows depends only on the count of the box's face, and in a lower box not at all.
            let face = slot as usize;
            let by_count: [[f64; LANES]; 6] = match slot.is_upper() {
                true => std::array::from_fn(|count| later(((face + 1) * count) as u16)),
                false => [later(0); 6],
            };
            for ((best, dice), points) in values.iter_mut().zip(rolls).zip(points) {
                raise(
                    best,
                    by_count[usize::from(dice[face % FACES])]
                        .map(|later| later + f64::from(points[face])),
                );
            }
        }
        // Five of a kind has rules of its own.
        for (best, &dice) in values.iter_mut().zip(rolls).filter(|(_, dice)| dice.contains(&5)) {
            *best = sheets.map(|sheet| {
                best_box(sheet, dice, |next| self.to_come(next)).map_or(0.0, |(_, value)| value)
            });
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
