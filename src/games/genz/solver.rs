//! The exact value of every morning that a week can reach.
//!
//! A forward pass, in [`super::links`], finds the rows of each day. A backward pass then values
//! the days from last to first.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::links::{Link, Links, RICH, Roll, Row, key, solvent};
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

/// Where a row's prospects are.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span {
    /// The Money of its first cell.
    least: i32,
    start: u32,
    cells: u32,
}

/// One day's mornings with their prospects. A bankrupt student's is nothing.
#[derive(Default, Serialize, Deserialize)]
struct Mornings {
    numbers: FxHashMap<u64, u32>,
    spans: Vec<Span>,
    /// Row by row: all its chances of thriving, all its scores, and all its top scores. One block
    /// of memory goes back to the system when it is dropped, and a figure's run suits vectors.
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
            spans.push(Span { least: row.least, start, cells });
            start += 3 * cells;
        }
        let mut figures = vec![0.0; start as usize];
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

    /// So many cells of a row, from the one with this Money.
    #[inline(always)]
    fn cells(&self, row: usize, money: i32, step: i32, length: usize) -> Figures<'_> {
        let Span { least, start, cells } = self.spans[row];
        let first = start as usize + ((money - least) / step) as usize;
        let run = |figure: usize| &self.figures[first + figure * cells as usize..][..length];
        [run(0), run(1), run(2)]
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
        let valuer = Valuer {
            day: &week[index],
            links,
            tomorrow: &tomorrows[index],
            step,
            nothing: vec![
                0.0;
                roll.rows.iter().map(|row| (row.most - row.least) / step + 1).max().unwrap_or(0)
                    as usize
            ],
        };
        tomorrows[index - 1] = Mornings::new(roll, step, |number, row, runs| {
            vectors.dispatch(
                #[inline(always)]
                || valuer.value(number, row, runs),
            )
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

/// Values one day's mornings from the next day's.
struct Valuer<'a> {
    day: &'a Day,
    links: Links,
    tomorrow: &'a Mornings,
    step: i32,
    /// What an early ending is worth, for the longest row.
    nothing: Vec<f64>,
}

impl Valuer<'_> {
    #[inline(always)]
    fn value(&self, number: usize, row: Row, runs: [&mut [f64]; 3]) {
        let Some(solvent) = solvent(self.day, row, self.step) else { return };
        let [thrive, score, top_score] =
            runs.map(|run| &mut run[((solvent.least - row.least) / self.step) as usize..]);
        let length = thrive.len();
        thrive.fill(Prospect::WORST.thrive);
        score.fill(Prospect::WORST.score);
        top_score.fill(Prospect::WORST.top_score);
        for (first, middays) in Activity::ALL.into_iter().zip(self.links.firsts[number]) {
            let early = self.day.chances(first);
            for second in Activity::ALL
                .into_iter()
                .filter(|&second| first != Activity::Skip || second == Activity::Skip)
            {
                let late = self.day.chances(second);
                let mut outcomes = [[&self.nothing[..length]; 3]; 4];
                let mut chances = [0.0; 4];
                for way in 0..4 {
                    let midday = middays[way / 2];
                    let night = self.links.seconds[midday.row()][second as usize][way % 2];
                    chances[way] = early[way / 2] * late[way % 2];
                    if night != Link::NOWHERE {
                        let money = solvent.least + (midday.steps() + night.steps()) * self.step;
                        outcomes[way] = self.tomorrow.cells(night.row(), money, self.step, length);
                    }
                }
                improve(thrive, score, top_score, outcomes, chances);
            }
        }
    }
}

/// [`Prospect::improve`] for a whole row, with no branches, so that it becomes vector instructions.
#[inline(always)]
fn improve(
    thrive: &mut [f64],
    score: &mut [f64],
    top_score: &mut [f64],
    outcomes: [Figures; 4],
    chances: [f64; 4],
) {
    let length = thrive.len();
    let score = &mut score[..length];
    let top_score = &mut top_score[..length];
    let mean = |figure: usize| {
        let run = |way: usize| &outcomes[way][figure][..length];
        let [a, b, c, d] = [run(0), run(1), run(2), run(3)];
        move |cell: usize| {
            a[cell] * chances[0]
                + b[cell] * chances[1]
                + c[cell] * chances[2]
                + d[cell] * chances[3]
        }
    };
    let new_thrive = mean(0);
    let new_score = mean(1);
    let new_top_score = mean(2);
    for cell in 0..length {
        let gain = new_thrive(cell) - thrive[cell];
        let beats =
            (gain > Prospect::LEVEL) | (gain >= -Prospect::LEVEL) & (new_score(cell) > score[cell]);
        let [new, old] = [[new_thrive(cell), new_score(cell)], [thrive[cell], score[cell]]];
        thrive[cell] = if beats { new[0] } else { old[0] };
        score[cell] = if beats { new[1] } else { old[1] };
        top_score[cell] = if new_top_score(cell) > top_score[cell] {
            new_top_score(cell)
        } else {
            top_score[cell]
        };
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
                let [thrive, score, top_score] =
                    tomorrow.cells(row, student.stats.money.into(), self.step, 1).map(|run| run[0]);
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
