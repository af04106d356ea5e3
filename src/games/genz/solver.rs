//! The exact value of every morning that a week can reach.
//!
//! A forward pass lists each day's mornings and middays (the student after one activity). Plans
//! with the same first activity, and mornings that lead to the same midday, share a midday's
//! work. A backward pass then values the days from last to first.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Activity, DAYS, Day, Ending, Plan, Student, Week};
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

    fn mix(outcomes: [Self; 2], chances: [f64; 2]) -> Self {
        let blend = |part: fn(&Self) -> f64| {
            part(&outcomes[0]) * chances[0] + part(&outcomes[1]) * chances[1]
        };
        Self {
            thrive: blend(|p| p.thrive),
            score: blend(|p| p.score),
            top_score: blend(|p| p.top_score),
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
            (self.thrive, self.score) = (other.thrive, other.score);
        }
        if other.top_score > self.top_score {
            self.top_score = other.top_score;
        }
    }
}

/// Students numbered in the order in which they were met.
#[derive(Default)]
struct Roll {
    numbers: FxHashMap<u64, u32>,
    students: Vec<Student>,
}

/// A student in 64 bits. `Tuning::validate` keeps each stat within its 14.
fn key(Student { stats, streaks, crash }: Student) -> u64 {
    let stats = [stats.energy, stats.money, stats.grades, stats.happiness];
    let packed = stats.iter().fold(0, |key, &stat| key << 14 | (stat as u64 & 0x3fff));
    let small = [streaks.miserable, streaks.failing, streaks.dry, crash as u8];
    small.iter().fold(packed, |key, &part| key << 2 | u64::from(part))
}

impl Roll {
    fn number(&mut self, student: Student) -> u32 {
        *self.numbers.entry(key(student)).or_insert_with(|| {
            self.students.push(student);
            self.students.len() as u32 - 1
        })
    }
}

/// For one activity and each student: where it leads without its mishap and with it.
type Forks = Vec<[u32; 2]>;

/// One day's students, and which morning leads to which midday.
struct Layer {
    mornings: FxHashMap<u64, u32>,
    /// By first activity.
    firsts: Vec<Forks>,
    middays: Vec<Student>,
}

/// A week that needs more middays in a day than this has been tuned beyond solving.
const MOST_MIDDAYS: usize = 6_000_000;

#[derive(Default)]
struct Mornings {
    numbers: FxHashMap<u64, u32>,
    prospects: Vec<Prospect>,
}

impl Mornings {
    /// The prospect of an evening, where `self` holds the next day's mornings.
    #[inline]
    fn after(&self, day: &Day, evening: Student) -> Prospect {
        match day.sleep(evening) {
            (student, Some(ending)) => Prospect::ended(day, student, ending),
            (student, None) => {
                let number = self.numbers.get(&key(student));
                number.map_or_else(Prospect::default, |&number| self.prospects[number as usize])
            }
        }
    }
}

pub(crate) struct Solution {
    week: Week,
    /// By day, with an empty one for the morning after the last.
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
        let mut mornings = Roll::default();
        mornings.number(student);
        let mut layers = Vec::new();
        for (index, day) in week.iter().enumerate().skip(from) {
            watch.report(1 << index, 2 << DAYS)?;
            let layer = Layer::new(day, mornings);
            if layer.middays.len() > MOST_MIDDAYS {
                return Err(Stopped);
            }
            mornings = if index + 1 < DAYS { layer.next_mornings(day) } else { Roll::default() };
            layers.push((index, layer));
        }
        let mut days: Vec<Mornings> = (0..=DAYS).map(|_| Mornings::default()).collect();
        for (index, layer) in layers.into_iter().rev() {
            watch.report((2 << DAYS) - (2 << index), 2 << DAYS)?;
            days[index] = layer.value(&week[index], &days[index + 1], watch)?;
        }
        Ok(Self { week: *week, days })
    }

    /// The prospect of a plan, on a morning that the solved one can lead to.
    pub(crate) fn rate(&self, day: usize, student: Student, plan: Plan) -> Prospect {
        let today = &self.week[day];
        today
            .evenings(student, plan)
            .into_iter()
            .fold(Prospect::default(), |sum, (evening, chance)| {
                sum.plus(self.days[day + 1].after(today, evening), chance)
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

    pub(crate) fn mornings(&self) -> usize {
        self.days.iter().map(|day| day.prospects.len()).sum()
    }
}

impl Layer {
    fn new(day: &Day, mornings: Roll) -> Self {
        let mut middays = Roll::default();
        let mut forks = |first: Activity| -> Forks {
            let fork = |&student: &Student| {
                [false, true].map(|mishap| middays.number(day.attend(student, first, mishap)))
            };
            mornings.students.iter().map(fork).collect()
        };
        let firsts = Activity::ALL.map(&mut forks).into();
        Self { mornings: mornings.numbers, firsts, middays: middays.students }
    }

    fn next_mornings(&self, day: &Day) -> Roll {
        let reached = |middays: &[Student]| {
            let mut roll = Roll::default();
            for &midday in middays {
                let seconds = Plan::seconds().flatten();
                let evenings = seconds.flat_map(|second| {
                    [false, true].map(|mishap| day.attend(midday, second, mishap))
                });
                evenings.chain([midday]).for_each(|evening| {
                    if let (student, None) = day.sleep(evening) {
                        roll.number(student);
                    }
                });
            }
            roll.students
        };
        let share = self.middays.len().div_ceil(rayon::current_num_threads());
        let mut students: Vec<Student> =
            self.middays.par_chunks(share.max(1)).flat_map_iter(reached).collect();
        // In key order, neighbours lead to neighbours, which keeps the later passes in cache.
        students.par_sort_unstable_by_key(|&student| key(student));
        let mut roll = Roll::default();
        students.into_iter().for_each(|student| _ = roll.number(student));
        roll
    }

    /// One pass for each second activity, so that only one prospect a midday is held at a time.
    fn value(self, day: &Day, tomorrow: &Mornings, watch: &Watch) -> Result<Mornings, Stopped> {
        let mut prospects = vec![Prospect::WORST; self.mornings.len()];
        let mut afternoons = Vec::new();
        let chances = Activity::ALL.map(|activity| day.chances(activity));
        for second in Plan::seconds() {
            watch.check()?;
            let afternoon = |&midday: &Student| match second {
                None => tomorrow.after(day, midday),
                Some(second) => Prospect::mix(
                    [false, true]
                        .map(|mishap| tomorrow.after(day, day.attend(midday, second, mishap))),
                    chances[second as usize],
                ),
            };
            self.middays.par_iter().map(afternoon).collect_into_vec(&mut afternoons);
            // A skip, which comes last, has no second activity.
            let firsts = &self.firsts[..Activity::ALL.len() - usize::from(second.is_some())];
            prospects.par_iter_mut().enumerate().for_each(|(morning, best)| {
                for (forks, &chances) in firsts.iter().zip(&chances) {
                    best.improve(Prospect::mix(
                        forks[morning].map(|midday| afternoons[midday as usize]),
                        chances,
                    ));
                }
            });
        }
        Ok(Mornings { numbers: self.mornings, prospects })
    }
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
