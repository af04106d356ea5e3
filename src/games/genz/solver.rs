//! Works out the exact value of every morning that a week can reach.
//!
//! A forward pass, in [`super::links`], finds the rows of each day. A backward pass then values the
//! days from last to first.

use std::ops::Range;

use pulp::Simd;

use rustc_hash::FxHashMap;

use super::links::{DayLinks, Destination, MoneyRow, RowIndex, solvent};
use super::mornings::{MOST_LANES, MorningTable, RowFigures, RowFiguresMut};
use super::row_key::RowKeyMaker;
use super::{Activity, DAYS, Day, Ending, Plan, Stats, Student, Week};
use crate::engine::{JobControl, Stopped};

/// What the rest of the week is worth: the chance of thriving, and the scores to expect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Prospect {
    /// The chance of thriving under the coach's play, which is the highest possible.
    pub thrive: f64,
    /// The expected score under the coach's play.
    pub score: f64,
    /// The expected score when playing for score alone.
    pub top_score: f64,
}

impl Prospect {
    /// Chances closer than this count as equal, so that rounding errors do not pick the plan.
    const TOLERANCE: f64 = 1e-9;
    const WORST: Self = Self {
        thrive: -1.0,
        score: f64::MIN,
        top_score: f64::MIN,
    };

    fn ended(day: &Day, student: Student, ending: Ending) -> Self {
        let score = day.final_score(student.stats, ending);
        Self {
            thrive: f64::from(ending == Ending::Thriving),
            score,
            top_score: score,
        }
    }

    fn plus(self, other: Self, chance: f64) -> Self {
        Self {
            thrive: self.thrive + other.thrive * chance,
            score: self.score + other.score * chance,
            top_score: self.top_score + other.top_score * chance,
        }
    }

    pub(crate) fn is_level_with(self, other: Self) -> bool {
        (self.thrive - other.thrive).abs() <= Self::TOLERANCE
    }

    /// The coach's order: thriving first, and score only between plans that are level.
    pub(crate) fn beats(self, other: Self) -> bool {
        if self.is_level_with(other) {
            self.score > other.score
        } else {
            self.thrive > other.thrive
        }
    }

    fn improve(&mut self, other: Self) {
        if other.beats(*self) {
            self.thrive = other.thrive;
            self.score = other.score;
        }
        if other.top_score > self.top_score {
            self.top_score = other.top_score;
        }
    }
}

/// The solver gives up on a day that needs more cells than this.
const MOST_CELLS: usize = 20_000_000;
/// How many rows are valued in parallel before memory is freed.
const ROWS_AT_ONCE: usize = 2048;

/// A solved week, from which the prospect of any plan on the solved days can be read.
pub(crate) struct Solution {
    week: Week,
    /// Every change in Money is a multiple of this.
    step: i32,
    /// By day, the mornings that follow it. Empty for a day that was not asked for.
    tomorrows: Vec<MorningTable>,
    /// By day, the maker of the next morning's keys.
    key_makers: [RowKeyMaker; DAYS],
}

/// The largest amount of which every change in Money is a multiple.
fn money_step(week: &Week) -> i32 {
    week.iter()
        .flat_map(Day::money_changes)
        .fold(0, |step, change| {
            greatest_common_divisor(step, change.into())
        })
        .max(1)
}

/// Returns, by day, the table of the mornings that follow each of `days`. The first of them begins
/// with `student`.
fn solve(
    week: &Week,
    days: Range<usize>,
    student: Student,
    control: &JobControl,
) -> Result<Vec<MorningTable>, Stopped> {
    let step = money_step(week);
    let mut reached = RowIndex::new(RowKeyMaker::morning(&week[days.start..]));
    let mut layers = Vec::new();
    reached.find_or_add(student);
    reached.rows[0].least = student.stats.money.into();
    reached.rows[0].most = student.stats.money.into();
    for (index, day) in week.iter().enumerate().skip(days.start) {
        control.report(index * index / 4, 4 * DAYS)?;
        let mut tomorrow = RowIndex::new(RowKeyMaker::morning(&week[index + 1..]));
        // The first morning is played whatever its Money, since only a night can end the week.
        let today = if index == days.start {
            Day {
                bankrupt: i16::MIN,
                ..*day
            }
        } else {
            *day
        };
        let links = DayLinks::new(
            &today,
            RowKeyMaker::midday(&week[index..]),
            &reached,
            step,
            &mut tomorrow,
        )?;
        let cells = tomorrow
            .rows
            .iter()
            .map(|row| ((row.most - row.least) / step + 16) as usize);
        if cells.sum::<usize>() > MOST_CELLS {
            return Err(Stopped);
        }
        if !days.contains(&index.wrapping_sub(1)) {
            reached.numbers = FxHashMap::default();
        }
        reached.students = Vec::new();
        layers.push((index, std::mem::replace(&mut reached, tomorrow), links));
    }
    let mut tomorrows: Vec<MorningTable> = week.iter().map(|_| MorningTable::default()).collect();
    let mut endings = MorningTable::blank(reached.numbers, &reached.rows, step);
    endings.fill(0..reached.rows.len(), &|number, row_figures| {
        value_endings(
            &week[DAYS - 1],
            reached.students[number],
            reached.rows[number],
            step,
            row_figures,
        )
    });
    tomorrows[DAYS - 1] = endings;
    // The first morning needs no table: `Solution::best` values it from the next.
    for (index, reached, links) in layers.into_iter().skip(1).rev() {
        control.report(4 * DAYS - index * index / 2, 4 * DAYS)?;
        let keeps_tomorrow = days.contains(&index);
        tomorrows[index - 1] = value_day(
            &week[index],
            reached,
            links,
            &mut tomorrows[index],
            keeps_tomorrow,
            step,
        );
        if !keeps_tomorrow {
            tomorrows[index] = MorningTable::default();
        }
    }
    Ok(tomorrows)
}

/// Values one day's mornings from the next day's. The last rows go first, so that the part of
/// `tomorrow` that only they lead to can be freed, unless `keeps_tomorrow` is set.
fn value_day(
    day: &Day,
    reached: RowIndex,
    mut links: DayLinks,
    tomorrow: &mut MorningTable,
    keeps_tomorrow: bool,
    step: i32,
) -> MorningTable {
    let rows = reached.rows;
    let mut mornings = MorningTable::blank(reached.numbers, &rows, step);
    let longest = rows
        .iter()
        .map(|row| (row.most - row.least) / step)
        .max()
        .unwrap_or(0);
    let zeros = vec![0.0; longest as usize + MOST_LANES];
    let vectors = pulp::Arch::new();
    for first in (0..rows.len()).step_by(ROWS_AT_ONCE).rev() {
        let inputs = DayInputs {
            day,
            links: &links,
            tomorrow,
            step,
            zeros: &zeros,
        };
        mornings.fill(
            first..rows.len().min(first + ROWS_AT_ONCE),
            &|number, row_figures| {
                vectors.dispatch(RowValuation {
                    inputs,
                    number,
                    row: rows[number],
                    row_figures,
                });
            },
        );
        let needed = links.truncate(first);
        if !keeps_tomorrow {
            tomorrow.truncate(needed);
        }
    }
    mornings
}

/// Fills in the figures of one row after the last night.
fn value_endings(
    last: &Day,
    student: Student,
    row: MoneyRow,
    step: i32,
    [thrive, score, top_score]: RowFiguresMut,
) {
    for (cell, money) in (row.least..=row.most).step_by(step as usize).enumerate() {
        let stats = Stats {
            money: money as i16,
            ..student.stats
        };
        let ending = if stats.money <= last.bankrupt {
            Ending::Bankrupt
        } else {
            Ending::for_score(stats.score(last.ceiling))
        };
        let prospect = Prospect::ended(last, Student { stats, ..student }, ending);
        thrive[cell] = prospect.thrive;
        score[cell] = prospect.score;
        top_score[cell] = prospect.top_score;
    }
}

/// The rules, links and next-day table from which one day's mornings are valued.
#[derive(Clone, Copy)]
struct DayInputs<'a> {
    day: &'a Day,
    links: &'a DayLinks,
    tomorrow: &'a MorningTable,
    step: i32,
    /// The figures of an early ending, enough for the longest row.
    zeros: &'a [f64],
}

/// The job of valuing one row, which pulp compiles once for each set of vector instructions.
struct RowValuation<'a> {
    inputs: DayInputs<'a>,
    number: usize,
    row: MoneyRow,
    row_figures: RowFiguresMut<'a>,
}

impl pulp::WithSimd for RowValuation<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let DayInputs {
            day,
            links,
            tomorrow,
            step,
            zeros,
        } = self.inputs;
        let solvent = solvent(day, self.row, step);
        if solvent.is_empty() {
            return;
        }
        let bankrupt = ((solvent.least - self.row.least) / step) as usize;
        let cells = self.row_figures[0].len() - bankrupt;
        let length = cells.next_multiple_of(S::F64_LANES);
        let least = solvent.least.div_euclid(step);
        let middays = links.middays(self.number);
        let mut best = vec![[simd.splat_f64s(Prospect::WORST.score); 3]; length / S::F64_LANES];
        for first in Activity::ALL {
            let first_chances = day.chances(first);
            let mut tried = [Destination::ENDED; 4];
            for second in Activity::ALL {
                if first == Activity::Skip && second != Activity::Skip {
                    continue;
                }
                let destinations = middays.destinations(first, second);
                // After a crash, every second activity has the same outcomes.
                if second != Activity::ALL[0]
                    && destinations[0] == destinations[1]
                    && destinations[2] == destinations[3]
                    && are_same(destinations, tried)
                {
                    continue;
                }
                tried = destinations;
                // Most plans have the same outcomes in either order.
                if second < first
                    && are_same(
                        middays.destinations(second, first),
                        [
                            destinations[0],
                            destinations[2],
                            destinations[1],
                            destinations[3],
                        ],
                    )
                {
                    continue;
                }
                let second_chances = day.chances(second);
                let mut outcomes = [([&zeros[..length]; 3], 0.0); 4];
                for (index, (figures, chance)) in outcomes.iter_mut().enumerate() {
                    let destination = destinations[index];
                    *chance = first_chances[index / 2] * second_chances[index % 2];
                    if destination != Destination::ENDED {
                        *figures =
                            tomorrow.cells(destination.row, least + destination.steps, length);
                    }
                }
                improve(simd, &mut best, &outcomes);
            }
        }
        for (figure, slice) in self.row_figures.into_iter().enumerate() {
            let (whole, rest) = S::as_mut_simd_f64s(&mut slice[bankrupt..]);
            for (index, vector) in whole.iter_mut().enumerate() {
                *vector = best[index][figure];
            }
            simd.partial_store_f64s(rest, best[best.len() - 1][figure]);
        }
    }
}

/// Compares item by item, because `==` on the arrays would compile to a function call.
#[inline(always)]
fn are_same(some: [Destination; 4], others: [Destination; 4]) -> bool {
    (0..4).all(|index| some[index] == others[index])
}

/// One figure of a plan's four outcomes, as SIMD vectors, with the chance of each outcome.
struct WeightedOutcomes<'a, S: Simd>([(&'a [S::f64s], S::f64s); 4]);

impl<'a, S: Simd> WeightedOutcomes<'a, S> {
    #[inline(always)]
    fn new(simd: S, outcomes: &[(RowFigures<'a>, f64); 4], figure: usize, vectors: usize) -> Self {
        let mut weighted = [(&[][..], simd.splat_f64s(0.0)); 4];
        for (index, (figures, chance)) in outcomes.iter().enumerate() {
            weighted[index] = (
                &S::as_simd_f64s(figures[figure]).0[..vectors],
                simd.splat_f64s(*chance),
            );
        }
        Self(weighted)
    }

    #[inline(always)]
    fn mean(&self, simd: S, vector: usize) -> S::f64s {
        let mut sum = simd.mul_f64s(self.0[0].0[vector], self.0[0].1);
        for &(run, chance) in &self.0[1..] {
            sum = simd.add_f64s(sum, simd.mul_f64s(run[vector], chance));
        }
        sum
    }
}

/// [`Prospect::improve`] for a whole row.
#[inline(always)]
fn improve<S: Simd>(simd: S, best: &mut [[S::f64s; 3]], outcomes: &[(RowFigures, f64); 4]) {
    let zero = simd.splat_f64s(0.0);
    let thrives = WeightedOutcomes::new(simd, outcomes, 0, best.len());
    let scores = WeightedOutcomes::new(simd, outcomes, 1, best.len());
    let top_scores = WeightedOutcomes::new(simd, outcomes, 2, best.len());
    for (vector, [best_thrive, best_score, top_score]) in best.iter_mut().enumerate() {
        let thrive = thrives.mean(simd, vector);
        let score = scores.mean(simd, vector);
        let gain = simd.sub_f64s(thrive, *best_thrive);
        let is_likelier = simd.greater_than_f64s(gain, simd.splat_f64s(Prospect::TOLERANCE));
        let is_level = simd.greater_than_or_equal_f64s(gain, simd.splat_f64s(-Prospect::TOLERANCE));
        let scores_more = simd.greater_than_f64s(score, *best_score);
        let beats = simd.or_m64s(is_likelier, simd.and_m64s(is_level, scores_more));
        // Adding zero keeps the compiler from masked stores, which are slow on AMD processors.
        *best_thrive = simd.add_f64s(simd.select_f64s(beats, thrive, *best_thrive), zero);
        *best_score = simd.add_f64s(simd.select_f64s(beats, score, *best_score), zero);
        *top_score = simd.max_f64s(*top_score, top_scores.mean(simd, vector));
    }
}

impl Solution {
    /// Solves one morning.
    pub(crate) fn new(
        week: &Week,
        day: usize,
        student: Student,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        Self::over(week, day..day + 1, student, None, control)
    }

    /// Solves every morning of `days` that `student` can reach from the first. With a `name`, the
    /// result is kept in the table cache.
    pub(super) fn over(
        week: &Week,
        days: Range<usize>,
        student: Student,
        name: Option<&str>,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let work = || solve(week, days.clone(), student, control);
        let tomorrows = name.map_or_else(work, |name| control.cached(name, work))?;
        let key_makers = std::array::from_fn(|day| RowKeyMaker::morning(&week[day + 1..]));
        Ok(Self {
            week: *week,
            step: money_step(week),
            tomorrows,
            key_makers,
        })
    }

    /// The prospect of an evening.
    fn after(&self, day: usize, evening: Student) -> Prospect {
        let today = &self.week[day];
        let tomorrow = &self.tomorrows[day];
        match today.sleep(evening) {
            (student, Some(ending)) => Prospect::ended(today, student, ending),
            (student, None) => {
                let row = tomorrow.numbers[&self.key_makers[day].key(student)];
                let [thrive, score, top_score] = tomorrow
                    .cells(row, i32::from(student.stats.money).div_euclid(self.step), 1)
                    .map(|run| run[0]);
                Prospect {
                    thrive,
                    score,
                    top_score,
                }
            }
        }
    }

    /// The prospect of a plan, on one of the solved mornings.
    pub(crate) fn rate(&self, day: usize, student: Student, plan: Plan) -> Prospect {
        let evenings = self.week[day].evenings(student, plan).into_iter();
        evenings.fold(Prospect::default(), |sum, (evening, chance)| {
            sum.plus(self.after(day, evening), chance)
        })
    }

    /// The coach's plan, and the morning's prospect.
    pub(crate) fn best(&self, day: usize, student: Student) -> (Plan, Prospect) {
        let mut best = (
            Plan {
                first: Activity::Skip,
                second: None,
            },
            Prospect::WORST,
        );
        for plan in Plan::all() {
            let prospect = self.rate(day, student, plan);
            if prospect.beats(best.1) {
                best.0 = plan;
            }
            best.1.improve(prospect);
        }
        best
    }
}

fn greatest_common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 {
        a.abs()
    } else {
        greatest_common_divisor(b, a % b)
    }
}

/// The highest chance of thriving and the highest expected score, by plain memoised search.
#[cfg(any(test, feature = "bench"))]
pub(crate) fn baseline(week: &Week, day: usize, student: Student) -> [f64; 2] {
    /// The result for each day and student that has been searched.
    type Known = std::collections::HashMap<(usize, Student), [f64; 2]>;
    fn search(week: &Week, day: usize, student: Student, known: &mut Known) -> [f64; 2] {
        if let Some(&best) = known.get(&(day, student)) {
            return best;
        }
        let mut best = [f64::MIN; 2];
        for plan in Plan::all() {
            let mut sum = [0.0; 2];
            for (evening, chance) in week[day].evenings(student, plan) {
                let value = match week[day].sleep(evening) {
                    (next, None) => search(week, day + 1, next, known),
                    (next, Some(ending)) => [
                        f64::from(ending == Ending::Thriving),
                        week[day].final_score(next.stats, ending),
                    ],
                };
                sum = [sum[0] + chance * value[0], sum[1] + chance * value[1]];
            }
            best = [best[0].max(sum[0]), best[1].max(sum[1])];
        }
        known.insert((day, student), best);
        best
    }
    search(week, day, student, &mut Known::new())
}
