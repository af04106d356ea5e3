//! The exact value of every morning that a week can reach.
//!
//! Money changes nothing until it ends the week, so students who differ only in Money share a
//! *row*: one look-up serves them all, and an activity just slides the row along. A forward pass
//! finds each day's rows and how they link to the next day's, with plans that start alike sharing
//! the links from their midday. A backward pass then values the days from last to first.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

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

/// The Money of a row's stand-in student: far enough from bankruptcy to show every change.
const RICH: i16 = 4000;
/// A day that needs more cells than this has been tuned beyond solving.
const MOST_CELLS: usize = 20_000_000;

/// Students who are alike but for their Money, which runs from `least` to `most`.
#[derive(Clone, Copy)]
struct Row {
    student: Student,
    least: i32,
    most: i32,
}

/// Where something leads: a row, and the change in Money on the way.
#[derive(Clone, Copy)]
struct Link {
    row: u32,
    money: i32,
}

/// Rows numbered in the order in which they were met.
#[derive(Default)]
struct Roll {
    numbers: FxHashMap<u64, u32>,
    rows: Vec<Row>,
}

/// All of a student but Money. After the last day only the sum of the stats matters.
fn key(Student { stats, streaks, crash }: Student, ended: bool) -> u64 {
    let [energy, grades, happiness] =
        [stats.energy, stats.grades, stats.happiness].map(|stat| u64::from(stat as u16));
    let small = [streaks.miserable, streaks.failing, streaks.dry, crash as u8];
    let stats = energy << 32 | grades << 16 | happiness;
    if ended {
        energy + grades + happiness
    } else {
        small.iter().fold(stats, |key, &part| key << 2 | u64::from(part))
    }
}

impl Roll {
    /// Makes room for all of a row's students, given what became of its stand-in.
    fn link(&mut self, from: Row, mut student: Student, ended: bool) -> Link {
        let money = i32::from(std::mem::replace(&mut student.stats.money, RICH) - RICH);
        let least = from.least + money;
        let most = from.most + money;
        let row = *self.numbers.entry(key(student, ended)).or_insert_with(|| {
            self.rows.push(Row { student, least, most });
            self.rows.len() as u32 - 1
        });
        let to = &mut self.rows[row as usize];
        to.least = to.least.min(least);
        to.most = to.most.max(most);
        Link { row, money }
    }
}

/// An activity's outcomes: without its mishap, and with it.
type Fork<T> = [T; 2];
const ACTIVITIES: usize = Activity::ALL.len();

/// How one day's mornings lead to the next day's.
struct Links {
    /// By morning and first activity: the midday. Empty for a row that is all bankrupt.
    firsts: Vec<Option<[Fork<Link>; ACTIVITIES]>>,
    /// By midday and second activity: the next morning, unless the week ends early.
    seconds: Vec<[Fork<Option<Link>>; ACTIVITIES]>,
}

impl Links {
    fn new(day: &Day, mornings: &Roll, step: i32, tomorrow: &mut Roll) -> Self {
        let mut middays = Roll::default();
        let first = |&morning: &Row| {
            let solvent = solvent(day, morning, step)?;
            Some(Activity::ALL.map(|first| {
                [false, true].map(|mishap| {
                    middays.link(solvent, day.attend(morning.student, first, mishap), false)
                })
            }))
        };
        let firsts = mornings.rows.iter().map(first).collect();
        let second = |&midday: &Row| {
            let mut night = |evening: Student| match day.sleep(evening) {
                (_, Some(ending)) if ending.message().is_some() => None,
                (student, ending) => Some(tomorrow.link(midday, student, ending.is_some())),
            };
            Activity::ALL.map(|second| match second {
                // In second place, a skip stands for doing nothing more.
                Activity::Skip => [night(midday.student); 2],
                _ => [false, true].map(|mishap| night(day.attend(midday.student, second, mishap))),
            })
        };
        Self { firsts, seconds: middays.rows.iter().map(second).collect() }
    }
}

/// The part of a row that is not bankrupt.
fn solvent(day: &Day, row: Row, step: i32) -> Option<Row> {
    let broke = (i32::from(day.bankrupt) - row.least).div_euclid(step) + 1;
    let least = row.least + broke.max(0) * step;
    (least <= row.most).then_some(Row { least, ..row })
}

/// One day's mornings with their prospects. A bankrupt student's is nothing.
struct Mornings {
    roll: Roll,
    prospects: Vec<Vec<Prospect>>,
}

pub(crate) struct Solution {
    week: Week,
    /// Every change in Money is a multiple of this.
    step: i32,
    /// From the morning after the last day backwards.
    days: Vec<Mornings>,
}

impl Solution {
    /// Solves the week from one morning on.
    pub(crate) fn new(
        week: &Week,
        from: usize,
        student: Student,
        watch: &Watch,
    ) -> Result<Self, Stopped> {
        let step = week
            .iter()
            .flat_map(Day::money_changes)
            .fold(0, |step, change| divisor(step, change.into()))
            .max(1);
        let mut roll = Roll::default();
        let mut layers = Vec::new();
        let money = student.stats.money.into();
        let stand_in = Student { stats: Stats { money: RICH, ..student.stats }, ..student };
        roll.link(Row { student, least: money, most: money }, stand_in, false);
        for (index, day) in week.iter().enumerate().skip(from) {
            watch.report(index, 4 * DAYS)?;
            let mut tomorrow = Roll::default();
            // The first morning is played whatever its Money, since only a night can end the week.
            let today = if index == from { Day { bankrupt: i16::MIN, ..*day } } else { *day };
            let links = Links::new(&today, &roll, step, &mut tomorrow);
            if tomorrow
                .rows
                .iter()
                .map(|row| ((row.most - row.least) / step + 16) as usize)
                .sum::<usize>()
                > MOST_CELLS
            {
                return Err(Stopped);
            }
            layers.push((index, std::mem::replace(&mut roll, tomorrow), links));
        }
        let mut solution = Self { week: *week, step, days: Vec::new() };
        let prospects = roll.rows.iter().map(|&row| solution.final_row(row)).collect();
        solution.days.push(Mornings { roll, prospects });
        // The first morning itself is valued by whoever asks.
        for (index, roll, links) in layers.into_iter().skip(1).rev() {
            watch.report(4 * DAYS - index * index / 2, 4 * DAYS)?;
            let value = |(&row, firsts): (&Row, &Option<_>)| {
                watch.check().map(|()| solution.row(&week[index], row, firsts.as_ref(), &links))
            };
            let prospects =
                roll.rows.par_iter().zip(&links.firsts).map(value).collect::<Result<_, _>>()?;
            solution.days.push(Mornings { roll, prospects });
        }
        Ok(solution)
    }

    fn cells(&self, least: i32, most: i32) -> usize {
        ((most - least) / self.step) as usize
    }

    fn final_row(&self, row: Row) -> Vec<Prospect> {
        let day = &self.week[DAYS - 1];
        let prospect = |money: i32| {
            let stats = Stats { money: money as i16, ..row.student.stats };
            let ending = if stats.money <= day.bankrupt {
                Ending::Bankrupt
            } else {
                Ending::for_score(stats.score(day.ceiling))
            };
            Prospect::ended(day, Student { stats, ..row.student }, ending)
        };
        (row.least..=row.most).step_by(self.step as usize).map(prospect).collect()
    }

    /// A row's prospects, where the last of `self.days` is the next morning.
    fn row(
        &self,
        day: &Day,
        row: Row,
        firsts: Option<&[Fork<Link>; ACTIVITIES]>,
        links: &Links,
    ) -> Vec<Prospect> {
        let mut prospects = vec![Prospect::default(); self.cells(row.least, row.most) + 1];
        let (Some(firsts), Some(solvent), Some(tomorrow)) =
            (firsts, solvent(day, row, self.step), self.days.last())
        else {
            return prospects;
        };
        let best = &mut prospects[self.cells(row.least, solvent.least)..];
        let length = best.len();
        let nothing = best.to_vec();
        best.fill(Prospect::WORST);
        for (first, middays) in Activity::ALL.into_iter().zip(firsts) {
            for second in Activity::ALL
                .into_iter()
                .filter(|&second| first != Activity::Skip || second == Activity::Skip)
            {
                let early = day.chances(first);
                let late = day.chances(second);
                let outcome = |one: usize, two: usize| {
                    let cells = links.seconds[middays[one].row as usize][second as usize][two]
                        .map_or(&nothing[..], |night| {
                            let least = tomorrow.roll.rows[night.row as usize].least;
                            &tomorrow.prospects[night.row as usize][self
                                .cells(least, solvent.least + middays[one].money + night.money)..]
                        });
                    (&cells[..length], early[one] * late[two])
                };
                let [a, b, c, d] = [outcome(0, 0), outcome(0, 1), outcome(1, 0), outcome(1, 1)];
                for (cell, best) in best.iter_mut().enumerate() {
                    best.improve(
                        Prospect::default()
                            .plus(a.0[cell], a.1)
                            .plus(b.0[cell], b.1)
                            .plus(c.0[cell], c.1)
                            .plus(d.0[cell], d.1),
                    );
                }
            }
        }
        prospects
    }

    /// The prospect of an evening.
    fn after(&self, day: usize, evening: Student) -> Prospect {
        let today = &self.week[day];
        let tomorrow = &self.days[DAYS - 1 - day];
        match today.sleep(evening) {
            (student, Some(ending)) => Prospect::ended(today, student, ending),
            (student, None) => {
                let row = tomorrow.roll.numbers[&key(student, false)] as usize;
                tomorrow.prospects[row]
                    [self.cells(tomorrow.roll.rows[row].least, student.stats.money.into())]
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
