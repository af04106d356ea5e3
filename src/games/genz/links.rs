//! The solver's forward pass: the mornings that a week can reach, and how each leads to the next.
//!
//! Money changes nothing until it ends the week, so students who differ only in Money share a
//! *row*: one look-up serves them all, and an activity just slides the row along. Plans that start
//! alike share the links from their midday.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::horizon::{Horizon, Key};
use super::week::Day;
use super::{Activity, Student};
use crate::engine::Stopped;

/// The Money of a row's stand-in student: far enough from bankruptcy to show every change.
pub(super) const RICH: i16 = 4000;

/// The Money of students who are otherwise alike.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub least: i32,
    pub most: i32,
}

impl Row {
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.least > self.most
    }
}

/// Where something leads: a row, and the steps of Money gained on the way. There are millions.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Link(i32);

impl Link {
    const ROW_BITS: u32 = 21;
    /// To an early ending.
    const NOWHERE: Self = Self(i32::MIN);

    fn new(row: u32, steps: i32) -> Result<Self, Stopped> {
        let fits = row < 1 << Self::ROW_BITS && steps.abs() < 1 << (31 - Self::ROW_BITS);
        fits.then_some(Self(steps << Self::ROW_BITS | row as i32))
            .ok_or(Stopped)
    }

    #[inline]
    fn row(self) -> usize {
        (self.0 & ((1 << Self::ROW_BITS) - 1)) as usize
    }

    #[inline]
    fn steps(self) -> i32 {
        self.0 >> Self::ROW_BITS
    }
}

/// An activity's outcomes: without its mishap, and with it.
type Fork<T> = [T; 2];
const ACTIVITIES: usize = Activity::ALL.len();
type Forks<T> = [Fork<T>; ACTIVITIES];

/// So many rows are played out side by side, and then linked in order. Each batch has to wake the
/// pool, so smaller ones are slower.
const BATCH: usize = 2048;

/// Room for as many rows as any built-in week has. Unused room takes up no memory.
const MOST_ROWS: usize = 1 << 17;

/// Rows numbered in the order in which they were met.
pub(super) struct RowNumbers {
    horizon: Horizon,
    pub numbers: FxHashMap<Key, u32>,
    pub rows: Vec<Row>,
    /// A stand-in for each row. Only the forward pass and the endings need them.
    pub students: Vec<Student>,
}

/// What became of a row's stand-in.
#[derive(Clone, Copy)]
enum Outcome {
    Ended,
    Met { row: u32, money: i16 },
    New(Student),
}

impl RowNumbers {
    pub(super) fn new(horizon: Horizon) -> Self {
        Self {
            horizon,
            numbers: FxHashMap::default(),
            rows: returnable(MOST_ROWS),
            students: returnable(MOST_ROWS),
        }
    }

    /// The number of a student's row. A new row has no cells yet.
    pub(super) fn enrol(&mut self, mut student: Student) -> u32 {
        student.stats.money = RICH;
        *self
            .numbers
            .entry(self.horizon.key(student))
            .or_insert_with(|| {
                self.students.push(student);
                self.rows.push(Row {
                    least: i32::MAX,
                    most: i32::MIN,
                });
                self.rows.len() as u32 - 1
            })
    }

    #[inline]
    fn look_up(&self, student: Student) -> Outcome {
        match self.numbers.get(&self.horizon.key(student)) {
            Some(&row) => Outcome::Met {
                row,
                money: student.stats.money,
            },
            None => Outcome::New(student),
        }
    }

    /// Makes room for all of a row's students, given what became of its stand-in.
    #[inline]
    fn link(&mut self, from: Row, outcome: Outcome, step: i32) -> Result<Link, Stopped> {
        let (row, money) = match outcome {
            Outcome::Ended => return Ok(Link::NOWHERE),
            Outcome::Met { row, money } => (row, money),
            Outcome::New(student) => (self.enrol(student), student.stats.money),
        };
        let gained = i32::from(money - RICH);
        let to = &mut self.rows[row as usize];
        to.least = to.least.min(from.least + gained);
        to.most = to.most.max(from.most + gained);
        Link::new(row, gained / step)
    }

    /// Links some rows to this roll. `play` is what an activity makes of a student, with or without
    /// its mishap.
    fn follow(
        &mut self,
        rows: &[Row],
        students: &[Student],
        step: i32,
        play: impl Fn(Student, Activity, bool) -> Option<Student> + Sync,
    ) -> Result<Transitions, Stopped> {
        let mut leg = Transitions {
            forks: returnable(rows.len()),
            met: Vec::new(),
        };
        let mut outcomes: Vec<Forks<Outcome>> = Vec::new();
        for (batch, students) in rows.chunks(BATCH).zip(students.chunks(BATCH)) {
            let play_out = |(row, &stand_in): (&Row, &Student)| {
                let mut forks = [[Outcome::Ended; 2]; ACTIVITIES];
                if row.is_empty() {
                    return forks;
                }
                // After a crash, every activity comes to the same, and one look-up will do.
                let mut last = (None, Outcome::Ended);
                for (way, outcome) in forks.as_flattened_mut().iter_mut().enumerate() {
                    let student = play(stand_in, Activity::ALL[way / 2], way % 2 == 1);
                    if student != last.0 {
                        last = (
                            student,
                            student.map_or(Outcome::Ended, |student| self.look_up(student)),
                        );
                    }
                    *outcome = last.1;
                }
                forks
            };
            batch
                .par_iter()
                .zip(students)
                .with_min_len(BATCH / 16)
                .map(play_out)
                .collect_into_vec(&mut outcomes);
            for (&row, outcomes) in batch.iter().zip(&outcomes) {
                let mut forks = [[Link::NOWHERE; 2]; ACTIVITIES];
                for (way, link) in forks.as_flattened_mut().iter_mut().enumerate() {
                    *link = self.link(row, outcomes[way / 2][way % 2], step)?;
                }
                leg.forks.push(forks);
            }
            leg.met.push(self.rows.len());
        }
        Ok(leg)
    }
}

/// An empty vector whose memory goes back to the system when it is dropped. glibc holds on to
/// freed blocks unless they began at over 32 MB.
fn returnable<T>(capacity: usize) -> Vec<T> {
    let mut vector = Vec::with_capacity(first_capacity::<T>(capacity));
    vector.shrink_to(capacity);
    vector
}

/// The same, full of zeros that take up no memory until they are written over.
pub(super) fn returnable_zeros(length: usize) -> Vec<f64> {
    let mut zeros = vec![0.0; first_capacity::<f64>(length)];
    zeros.truncate(length);
    zeros.shrink_to_fit();
    zeros
}

fn first_capacity<T>(length: usize) -> usize {
    let is_long = length * size_of::<T>() > 1 << 17;
    if is_long {
        length.max((33 << 20) / size_of::<T>())
    } else {
        length
    }
}

/// Where each activity leads from each of some rows.
struct Transitions {
    forks: Vec<Forks<Link>>,
    /// By batch, how many rows it and the earlier batches lead to.
    met: Vec<usize>,
}

impl Transitions {
    /// Keeps the links of the first rows. They lead only to the first rows beyond: returns how many.
    fn truncate(&mut self, rows: usize) -> usize {
        self.forks.truncate(rows);
        self.forks.shrink_to(1);
        rows.checked_sub(1).map_or(0, |last| self.met[last / BATCH])
    }
}

/// How one day's mornings lead to the next day's.
pub(super) struct Links {
    /// From each morning to middays.
    firsts: Transitions,
    /// From each midday to the next mornings.
    seconds: Transitions,
}

impl Links {
    /// `midday` is the horizon after the day's first activity.
    pub(super) fn new(
        day: &Day,
        midday: Horizon,
        mornings: &RowNumbers,
        step: i32,
        tomorrow: &mut RowNumbers,
    ) -> Result<Self, Stopped> {
        let mut middays = RowNumbers::new(midday);
        let rows: Vec<Row> = mornings
            .rows
            .iter()
            .map(|&row| solvent(day, row, step))
            .collect();
        let firsts =
            middays.follow(&rows, &mornings.students, step, |student, first, mishap| {
                Some(day.attend(student, first, mishap))
            })?;
        drop(middays.numbers);
        drop(rows);
        let seconds = tomorrow.follow(
            &middays.rows,
            &middays.students,
            step,
            |student, second, mishap| next_morning(day, student, second, mishap),
        )?;
        Ok(Self { firsts, seconds })
    }

    #[inline(always)]
    pub(super) fn middays(&self, morning: usize) -> Middays<'_> {
        let mut middays = [[(0, &self.seconds.forks[0]); 2]; ACTIVITIES];
        for (way, midday) in middays.as_flattened_mut().iter_mut().enumerate() {
            let link = self.firsts.forks[morning][way / 2][way % 2];
            *midday = (link.steps(), &self.seconds.forks[link.row()]);
        }
        Middays(middays)
    }

    /// Keeps the links of the first mornings, and returns how many of tomorrow's they lead to.
    pub(super) fn truncate(&mut self, mornings: usize) -> usize {
        let middays = self.firsts.truncate(mornings);
        self.seconds.truncate(middays)
    }
}

/// One morning's middays: the steps of Money gained by each, and where its second activities lead.
pub(super) struct Middays<'a>(Forks<(i32, &'a Forks<Link>)>);

impl Middays<'_> {
    /// Where a plan leads, with no mishap, the second's, the first's, and both.
    #[inline(always)]
    pub(super) fn ways(&self, first: Activity, second: Activity) -> [Way; 4] {
        let mut ways = [Way::ENDED; 4];
        for (index, way) in ways.iter_mut().enumerate() {
            let (steps, seconds) = self.0[first as usize][index / 2];
            let night = seconds[second as usize][index % 2];
            if night != Link::NOWHERE {
                *way = Way {
                    row: night.row() as u32,
                    steps: steps + night.steps(),
                };
            }
        }
        ways
    }
}

/// A row of tomorrow's, and the steps of Money gained on the way.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Way {
    pub row: u32,
    pub steps: i32,
}

impl Way {
    pub(super) const ENDED: Self = Self {
        row: u32::MAX,
        steps: 0,
    };
}

/// What a second activity and the night make of a student, unless the week ends early.
#[inline(always)]
fn next_morning(day: &Day, midday: Student, second: Activity, mishap: bool) -> Option<Student> {
    // In second place, a skip stands for doing nothing more.
    let evening = if second == Activity::Skip {
        midday
    } else {
        day.attend(midday, second, mishap)
    };
    let (student, ending) = day.sleep(evening);
    ending
        .is_none_or(|ending| ending.message().is_none())
        .then_some(student)
}

/// The part of a row that is not bankrupt.
pub(super) fn solvent(day: &Day, row: Row, step: i32) -> Row {
    let broke = (i32::from(day.bankrupt) - row.least).div_euclid(step) + 1;
    Row {
        least: row.least + broke.max(0) * step,
        ..row
    }
}
