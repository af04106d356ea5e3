//! The exact value of every morning that a week can reach.
//!
//! A forward pass, in [`super::links`], finds the rows of each day. A backward pass then values
//! the days from last to first.

use std::ops::Range;

use pulp::Simd;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::links::{Links, RICH, Roll, Row, key, returnable, solvent};
use super::{Activity, DAYS, Day, Ending, Plan, Stats, Student, Week};
use crate::engine::{Stopped, Watch};

/// What the rest of the week is worth.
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
    /// Chances closer than this are level, so that rounding errors do not pick the plan.
    const LEVEL: f64 = 1e-9;
    const WORST: Self = Self { thrive: -1.0, score: f64::MIN, top_score: f64::MIN };

    fn ended(day: &Day, student: Student, ending: Ending) -> Self {
        let score = day.final_score(student.stats, ending);
        Self { thrive: f64::from(ending == Ending::Thriving), score, top_score: score }
    }

    fn plus(self, other: Self, chance: f64) -> Self {
        Self {
            thrive: self.thrive + other.thrive * chance,
            score: self.score + other.score * chance,
            top_score: self.top_score + other.top_score * chance,
        }
    }

    pub(crate) fn is_level_with(self, other: Self) -> bool {
        (self.thrive - other.thrive).abs() <= Self::LEVEL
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

/// A day that needs more cells than this has been tuned beyond solving.
const MOST_CELLS: usize = 20_000_000;

/// The most figures in one vector. Rows are worked on in whole vectors, and the excess is dropped.
const WIDEST: usize = 8;

/// Where a row's prospects are.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span {
    /// The Money of its first cell, in steps.
    least: i32,
    start: u32,
    cells: u32,
}

/// One day's mornings with their prospects. A bankrupt student's is nothing.
#[derive(Default, Serialize, Deserialize)]
struct Mornings {
    numbers: FxHashMap<u64, u32>,
    spans: Vec<Span>,
    /// Row by row: all its chances of thriving, all its scores, and all its top scores. A figure's
    /// run suits vector instructions.
    figures: Vec<f64>,
}

type Figures<'a> = [&'a [f64]; 3];

impl Mornings {
    /// `value` fills in the figures of a row, by its number.
    fn new(roll: Roll, step: i32, value: impl Fn(usize, Row, [&mut [f64]; 3]) + Sync) -> Self {
        let mut spans = Vec::with_capacity(roll.rows.len());
        let mut start = 0;
        for row in &roll.rows {
            let cells = ((row.most - row.least) / step + 1) as u32;
            spans.push(Span { least: row.least.div_euclid(step), start, cells });
            start += 3 * cells;
        }
        let mut figures = vec![0.0; returnable::<f64>(start as usize + WIDEST)];
        figures.truncate(start as usize + WIDEST);
        let mut rest = &mut figures[..];
        let mut run = |cells: u32| rest.split_off_mut(..cells as usize).unwrap_or_default();
        let runs: Vec<[&mut [f64]; 3]> =
            spans.iter().map(|span| [span.cells; 3].map(&mut run)).collect();
        runs.into_par_iter()
            .zip(roll.rows)
            .enumerate()
            .for_each(|(number, (runs, row))| value(number, row, runs));
        Self { numbers: roll.numbers, spans, figures }
    }

    /// So many cells of a row, from the one with so many steps of Money. They may run past its end.
    #[inline(always)]
    fn cells(&self, row: usize, steps: i32, length: usize) -> Figures<'_> {
        let Span { least, start, cells } = self.spans[row];
        let first = start as usize + (steps - least) as usize;
        let cells = cells as usize;
        [
            &self.figures[first..][..length],
            &self.figures[first + cells..][..length],
            &self.figures[first + 2 * cells..][..length],
        ]
    }
}

pub(crate) struct Solution {
    week: Week,
    /// Every change in Money is a multiple of this.
    step: i32,
    /// By day, the mornings that follow it. Empty for a day that was not asked for.
    tomorrows: Vec<Mornings>,
}

fn money_step(week: &Week) -> i32 {
    week.iter()
        .flat_map(Day::money_changes)
        .fold(0, |step, change| divisor(step, change.into()))
        .max(1)
}

/// The mornings that follow each of some days, the first of which has this student.
fn solve(
    week: &Week,
    days: Range<usize>,
    student: Student,
    watch: &Watch,
) -> Result<Vec<Mornings>, Stopped> {
    let step = money_step(week);
    let mut roll = Roll::default();
    let mut layers = Vec::new();
    let money = student.stats.money.into();
    let stand_in = Student { stats: Stats { money: RICH, ..student.stats }, ..student };
    roll.link(Row { student, least: money, most: money }, stand_in, DAYS, step)?;
    for (index, day) in week.iter().enumerate().skip(days.start) {
        watch.report(index * index / 4, 4 * DAYS)?;
        let mut tomorrow = Roll::default();
        // The first morning is played whatever its Money, since only a night can end the week.
        let today = if index == days.start { Day { bankrupt: i16::MIN, ..*day } } else { *day };
        let links = Links::new(&today, DAYS - index, &roll, step, &mut tomorrow)?;
        let cells = tomorrow.rows.iter().map(|row| ((row.most - row.least) / step + 16) as usize);
        if cells.sum::<usize>() > MOST_CELLS {
            return Err(Stopped);
        }
        if !days.contains(&index.wrapping_sub(1)) {
            roll.numbers = FxHashMap::default();
        }
        layers.push((index, std::mem::replace(&mut roll, tomorrow), links));
    }
    let mut tomorrows: Vec<Mornings> = week.iter().map(|_| Mornings::default()).collect();
    tomorrows[DAYS - 1] =
        Mornings::new(roll, step, |_, row, runs| value_endings(&week[DAYS - 1], row, step, runs));
    let vectors = pulp::Arch::new();
    // The first morning itself is valued by whoever asks.
    for (index, roll, links) in layers.into_iter().skip(1).rev() {
        watch.report(4 * DAYS - index * index / 2, 4 * DAYS)?;
        let longest = roll.rows.iter().map(|row| (row.most - row.least) / step).max().unwrap_or(0);
        let nothing = vec![0.0; longest as usize + WIDEST];
        let today = Today { day: &week[index], links, tomorrow: &tomorrows[index], step, nothing };
        tomorrows[index - 1] = Mornings::new(roll, step, |number, row, runs| {
            vectors.dispatch(Valuation { today: &today, number, row, runs })
        });
        if !days.contains(&index) {
            tomorrows[index] = Mornings::default();
        }
    }
    Ok(tomorrows)
}

fn value_endings(last: &Day, row: Row, step: i32, [thrive, score, top_score]: [&mut [f64]; 3]) {
    for (cell, money) in (row.least..=row.most).step_by(step as usize).enumerate() {
        let stats = Stats { money: money as i16, ..row.student.stats };
        let ending = if stats.money <= last.bankrupt {
            Ending::Bankrupt
        } else {
            Ending::for_score(stats.score(last.ceiling))
        };
        let prospect = Prospect::ended(last, Student { stats, ..row.student }, ending);
        thrive[cell] = prospect.thrive;
        score[cell] = prospect.score;
        top_score[cell] = prospect.top_score;
    }
}

/// What one day's mornings are valued from.
struct Today<'a> {
    day: &'a Day,
    links: Links,
    tomorrow: &'a Mornings,
    step: i32,
    /// What an early ending is worth, for the longest row.
    nothing: Vec<f64>,
}

/// The valuing of one row, which pulp compiles once for each set of vector instructions.
struct Valuation<'a> {
    today: &'a Today<'a>,
    number: usize,
    row: Row,
    runs: [&'a mut [f64]; 3],
}

impl pulp::WithSimd for Valuation<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let Today { day, ref links, tomorrow, step, ref nothing } = *self.today;
        let Some(solvent) = solvent(day, self.row, step) else { return };
        let bankrupt = ((solvent.least - self.row.least) / step) as usize;
        let cells = self.runs[0].len() - bankrupt;
        let length = cells.next_multiple_of(size_of::<S::f64s>() / size_of::<f64>());
        let least = solvent.least.div_euclid(step);
        let mut best = vec![Prospect::WORST.score; 3 * length];
        for first in Activity::ALL {
            let early = day.chances(first);
            for second in Activity::ALL
                .into_iter()
                .filter(|&second| first != Activity::Skip || second == Activity::Skip)
            {
                let ways = links.ways(self.number, first, second);
                // Most plans come to the same in either order.
                if (second as usize) < first as usize
                    && second != Activity::Skip
                    && links.ways(self.number, second, first)
                        == [ways[0], ways[2], ways[1], ways[3]]
                {
                    continue;
                }
                let late = day.chances(second);
                let mut outcomes = [([&nothing[..length]; 3], 0.0); 4];
                for (way, (figures, chance)) in outcomes.iter_mut().enumerate() {
                    *chance = early[way / 2] * late[way % 2];
                    if let Some((row, steps)) = ways[way] {
                        *figures = tomorrow.cells(row, least + steps, length);
                    }
                }
                improve(simd, S::as_mut_simd_f64s(&mut best).0, &outcomes);
            }
        }
        for (run, best) in self.runs.into_iter().zip(best.chunks(length)) {
            run[bankrupt..].copy_from_slice(&best[..cells]);
        }
    }
}

/// One figure of one vector of cells, over a plan's outcomes and their chances.
#[inline(always)]
fn mean<S: Simd>(simd: S, outcomes: &[(Figures, f64); 4], figure: usize, vector: usize) -> S::f64s {
    let mut sum = simd.splat_f64s(0.0);
    for (figures, chance) in outcomes {
        sum = simd.add_f64s(
            sum,
            simd.mul_f64s(S::as_simd_f64s(figures[figure]).0[vector], simd.splat_f64s(*chance)),
        );
    }
    sum
}

/// [`Prospect::improve`] for a whole row, whose three figures follow one another in `best`.
#[inline(always)]
fn improve<S: Simd>(simd: S, best: &mut [S::f64s], outcomes: &[(Figures, f64); 4]) {
    let vectors = best.len() / 3;
    for vector in 0..vectors {
        let [at_thrive, at_score, at_top] = [vector, vectors + vector, 2 * vectors + vector];
        let thrive = mean(simd, outcomes, 0, vector);
        let score = mean(simd, outcomes, 1, vector);
        let gain = simd.sub_f64s(thrive, best[at_thrive]);
        let is_likelier = simd.greater_than_f64s(gain, simd.splat_f64s(Prospect::LEVEL));
        let is_level = simd.greater_than_or_equal_f64s(gain, simd.splat_f64s(-Prospect::LEVEL));
        let scores_more = simd.greater_than_f64s(score, best[at_score]);
        let beats = simd.or_m64s(is_likelier, simd.and_m64s(is_level, scores_more));
        best[at_thrive] = simd.select_f64s(beats, thrive, best[at_thrive]);
        best[at_score] = simd.select_f64s(beats, score, best[at_score]);
        best[at_top] = simd.max_f64s(best[at_top], mean(simd, outcomes, 2, vector));
    }
}

impl Solution {
    /// For one morning.
    pub(crate) fn new(
        week: &Week,
        day: usize,
        student: Student,
        watch: &Watch,
    ) -> Result<Self, Stopped> {
        Self::over(week, day..day + 1, student, None, watch)
    }

    /// For every morning of some days that the first can lead to. With a name, it is kept in the cellar.
    pub(super) fn over(
        week: &Week,
        days: Range<usize>,
        student: Student,
        name: Option<&str>,
        watch: &Watch,
    ) -> Result<Self, Stopped> {
        let work = || solve(week, days.clone(), student, watch);
        let tomorrows = name.map_or_else(work, |name| watch.cellared(name, work))?;
        Ok(Self { week: *week, step: money_step(week), tomorrows })
    }

    /// The prospect of an evening.
    fn after(&self, day: usize, evening: Student) -> Prospect {
        let today = &self.week[day];
        let tomorrow = &self.tomorrows[day];
        match today.sleep(evening) {
            (student, Some(ending)) => Prospect::ended(today, student, ending),
            (student, None) => {
                let row = tomorrow.numbers[&key(student, DAYS - 1 - day)] as usize;
                let [thrive, score, top_score] = tomorrow
                    .cells(row, i32::from(student.stats.money).div_euclid(self.step), 1)
                    .map(|run| run[0]);
                Prospect { thrive, score, top_score }
            }
        }
    }

    /// The prospect of a plan, on a morning that the solved one can lead to.
    pub(crate) fn rate(&self, day: usize, student: Student, plan: Plan) -> Prospect {
        let evenings = self.week[day].evenings(student, plan).into_iter();
        evenings.fold(Prospect::default(), |sum, (evening, chance)| {
            sum.plus(self.after(day, evening), chance)
        })
    }

    /// The coach's plan, and the morning's prospect.
    pub(crate) fn best(&self, day: usize, student: Student) -> (Plan, Prospect) {
        let mut best = (Plan { first: Activity::Skip, second: None }, Prospect::WORST);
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

/// The greatest common divisor.
fn divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a.abs() } else { divisor(b, a % b) }
}

/// The highest chance of thriving and the highest expected score, by plain memoised search.
#[cfg(any(test, feature = "bench"))]
pub(crate) fn baseline(week: &Week, day: usize, student: Student) -> [f64; 2] {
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
