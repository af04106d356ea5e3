//! The solver's forward pass: the mornings that a week can reach, and how each leads to the next.
//!
//! Money changes nothing until it ends the week, so students who differ only in Money share a
//! *row*, with one *cell* for each amount. One stand-in student is played for the whole row, and an
//! activity shifts all its cells by the same number of *steps* of Money. *Midday* is the moment
//! between a day's two activities. Plans with the same first activity share the links from there.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::row_key::{RowKey, RowKeyMaker};
use super::week::Day;
use super::{Activity, Student};
use crate::engine::Stopped;

/// The Money of a row's stand-in student: far enough from bankruptcy to show every change.
pub(super) const STAND_IN_MONEY: i16 = 4000;

/// The range of Money in one row of students who are otherwise alike.
#[derive(Clone, Copy)]
pub(super) struct MoneyRow {
    pub least: i32,
    pub most: i32,
}

impl MoneyRow {
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.least > self.most
    }
}

/// The row that an activity leads to, and the steps of Money that it gains. They are packed into 32
/// bits, because there are millions of links.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Link(i32);

impl Link {
    const ROW_BITS: u32 = 21;
    /// The link to an early ending.
    const ENDED: Self = Self(i32::MIN);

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

/// A value for each outcome of one activity: without its mishap, and with it.
type ByMishap<T> = [T; 2];
const ACTIVITIES: usize = Activity::ALL.len();
/// A value for each outcome of every activity.
type ByOutcome<T> = [ByMishap<T>; ACTIVITIES];

/// How many rows are played in parallel before they are linked in order. Each batch has to wake the
/// thread pool, so smaller ones are slower.
const BATCH: usize = 2048;

/// Room for as many rows as any built-in week has. Unused room takes up no memory.
const MOST_ROWS: usize = 1 << 17;

/// The rows that can be reached at one point of a week, numbered in the order they were found.
pub(super) struct RowIndex {
    key_maker: RowKeyMaker,
    pub numbers: FxHashMap<RowKey, u32>,
    pub rows: Vec<MoneyRow>,
    /// The stand-in student of each row. Only the forward pass and the endings need them.
    pub students: Vec<Student>,
}

/// Where an activity leaves a row's stand-in: at an early ending, in a known row or in a new one.
#[derive(Clone, Copy)]
enum NextRow {
    Ended,
    Found { row: u32, money: i16 },
    New(Student),
}

impl RowIndex {
    pub(super) fn new(key_maker: RowKeyMaker) -> Self {
        Self {
            key_maker,
            numbers: FxHashMap::default(),
            rows: releasable_vec(MOST_ROWS),
            students: releasable_vec(MOST_ROWS),
        }
    }

    /// Returns the number of a student's row, and adds the row if it is new. A new row has no
    /// cells.
    pub(super) fn find_or_add(&mut self, mut student: Student) -> u32 {
        student.stats.money = STAND_IN_MONEY;
        *self
            .numbers
            .entry(self.key_maker.key(student))
            .or_insert_with(|| {
                self.students.push(student);
                self.rows.push(MoneyRow {
                    least: i32::MAX,
                    most: i32::MIN,
                });
                self.rows.len() as u32 - 1
            })
    }

    #[inline]
    fn look_up(&self, student: Student) -> NextRow {
        match self.numbers.get(&self.key_maker.key(student)) {
            Some(&row) => NextRow::Found {
                row,
                money: student.stats.money,
            },
            None => NextRow::New(student),
        }
    }

    /// Links a row to the one that its stand-in reached, which is widened to hold all the students.
    #[inline]
    fn link(&mut self, from: MoneyRow, outcome: NextRow, step: i32) -> Result<Link, Stopped> {
        let (row, money) = match outcome {
            NextRow::Ended => return Ok(Link::ENDED),
            NextRow::Found { row, money } => (row, money),
            NextRow::New(student) => (self.find_or_add(student), student.stats.money),
        };
        let gained = i32::from(money - STAND_IN_MONEY);
        let to = &mut self.rows[row as usize];
        to.least = to.least.min(from.least + gained);
        to.most = to.most.max(from.most + gained);
        Link::new(row, gained / step)
    }

    /// Plays every activity from each of `rows`, and adds the rows that they lead to. `play` gives
    /// the student after an activity, with or without its mishap.
    fn link_rows(
        &mut self,
        rows: &[MoneyRow],
        students: &[Student],
        step: i32,
        play: impl Fn(Student, Activity, bool) -> Option<Student> + Sync,
    ) -> Result<ActivityLinks, Stopped> {
        let mut links = ActivityLinks {
            by_row: releasable_vec(rows.len()),
            rows_reached: Vec::new(),
        };
        let mut outcomes: Vec<ByOutcome<NextRow>> = Vec::new();
        for (batch, students) in rows.chunks(BATCH).zip(students.chunks(BATCH)) {
            let play_out = |(row, &stand_in): (&MoneyRow, &Student)| {
                let mut by_outcome = [[NextRow::Ended; 2]; ACTIVITIES];
                if row.is_empty() {
                    return by_outcome;
                }
                // After a crash, every activity has the same outcome, and one look-up will do.
                let mut last = (None, NextRow::Ended);
                for (index, outcome) in by_outcome.as_flattened_mut().iter_mut().enumerate() {
                    let student = play(stand_in, Activity::ALL[index / 2], index % 2 == 1);
                    if student != last.0 {
                        last = (
                            student,
                            student.map_or(NextRow::Ended, |student| self.look_up(student)),
                        );
                    }
                    *outcome = last.1;
                }
                by_outcome
            };
            batch
                .par_iter()
                .zip(students)
                .with_min_len(BATCH / 16)
                .map(play_out)
                .collect_into_vec(&mut outcomes);
            for (&row, outcomes) in batch.iter().zip(&outcomes) {
                let mut by_outcome = [[Link::ENDED; 2]; ACTIVITIES];
                for (index, link) in by_outcome.as_flattened_mut().iter_mut().enumerate() {
                    *link = self.link(row, outcomes[index / 2][index % 2], step)?;
                }
                links.by_row.push(by_outcome);
            }
            links.rows_reached.push(self.rows.len());
        }
        Ok(links)
    }
}

/// An empty vector whose memory goes back to the system when it is dropped. glibc holds on to
/// freed blocks unless they began at over 32 MB.
fn releasable_vec<T>(capacity: usize) -> Vec<T> {
    let mut vector = Vec::with_capacity(first_capacity::<T>(capacity));
    vector.shrink_to(capacity);
    vector
}

/// A vector of zeros that is freed as [`releasable_vec`] is. The zeros take up no memory until they
/// are written over.
pub(super) fn releasable_zeros(length: usize) -> Vec<f64> {
    let mut zeros = vec![0.0; first_capacity::<f64>(length)];
    zeros.truncate(length);
    zeros.shrink_to_fit();
    zeros
}

/// The capacity to allocate first: over 32 MB for a long vector, so that glibc maps it separately.
fn first_capacity<T>(length: usize) -> usize {
    let is_long = length * size_of::<T>() > 1 << 17;
    if is_long {
        length.max((33 << 20) / size_of::<T>())
    } else {
        length
    }
}

/// The links for every outcome of every activity, from each row at one point of a day.
struct ActivityLinks {
    by_row: Vec<ByOutcome<Link>>,
    /// By batch, how many rows that batch and the earlier ones lead to.
    rows_reached: Vec<usize>,
}

impl ActivityLinks {
    /// Keeps the links of the first `rows` rows. Returns how many of the next rows they can lead
    /// to.
    fn truncate(&mut self, rows: usize) -> usize {
        self.by_row.truncate(rows);
        self.by_row.shrink_to(1);
        rows.checked_sub(1)
            .map_or(0, |last| self.rows_reached[last / BATCH])
    }
}

/// The links from one day's mornings, through its middays, to the next day's mornings.
pub(super) struct DayLinks {
    /// From each morning to middays.
    firsts: ActivityLinks,
    /// From each midday to the next mornings.
    seconds: ActivityLinks,
}

impl DayLinks {
    /// `midday` makes the keys after the day's first activity.
    pub(super) fn new(
        day: &Day,
        midday: RowKeyMaker,
        mornings: &RowIndex,
        step: i32,
        tomorrow: &mut RowIndex,
    ) -> Result<Self, Stopped> {
        let mut middays = RowIndex::new(midday);
        let rows: Vec<MoneyRow> = mornings
            .rows
            .iter()
            .map(|&row| solvent(day, row, step))
            .collect();
        let firsts =
            middays.link_rows(&rows, &mornings.students, step, |student, first, mishap| {
                Some(day.attend(student, first, mishap))
            })?;
        drop(middays.numbers);
        drop(rows);
        let seconds = tomorrow.link_rows(
            &middays.rows,
            &middays.students,
            step,
            |student, second, mishap| next_morning(day, student, second, mishap),
        )?;
        Ok(Self { firsts, seconds })
    }

    #[inline(always)]
    pub(super) fn middays(&self, morning: usize) -> MiddayLinks<'_> {
        let mut middays = [[(0, &self.seconds.by_row[0]); 2]; ACTIVITIES];
        for (index, midday) in middays.as_flattened_mut().iter_mut().enumerate() {
            let link = self.firsts.by_row[morning][index / 2][index % 2];
            *midday = (link.steps(), &self.seconds.by_row[link.row()]);
        }
        MiddayLinks(middays)
    }

    /// Keeps the links of the first mornings, and returns how many of tomorrow's they lead to.
    pub(super) fn truncate(&mut self, mornings: usize) -> usize {
        let middays = self.firsts.truncate(mornings);
        self.seconds.truncate(middays)
    }
}

/// The middays that one morning leads to, each with the steps of Money gained and its own links.
pub(super) struct MiddayLinks<'a>(ByOutcome<(i32, &'a ByOutcome<Link>)>);

impl MiddayLinks<'_> {
    /// Where a plan leads with no mishap, with only the second activity's, with only the first's,
    /// and with both.
    #[inline(always)]
    pub(super) fn destinations(&self, first: Activity, second: Activity) -> [Destination; 4] {
        let mut destinations = [Destination::ENDED; 4];
        for (index, destination) in destinations.iter_mut().enumerate() {
            let (steps, seconds) = self.0[first as usize][index / 2];
            let night = seconds[second as usize][index % 2];
            if night != Link::ENDED {
                *destination = Destination {
                    row: night.row() as u32,
                    steps: steps + night.steps(),
                };
            }
        }
        destinations
    }
}

/// The row that a whole plan leads to next morning, and the steps of Money that it gains.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Destination {
    pub row: u32,
    pub steps: i32,
}

impl Destination {
    pub(super) const ENDED: Self = Self {
        row: u32::MAX,
        steps: 0,
    };
}

/// What a second activity and the night make of a student, unless the week ends early.
#[inline(always)]
fn next_morning(day: &Day, midday: Student, second: Activity, mishap: bool) -> Option<Student> {
    // As the second activity, a skip stands for doing nothing more.
    let evening = if second == Activity::Skip {
        midday
    } else {
        day.attend(midday, second, mishap)
    };
    let (student, ending) = day.sleep(evening);
    ending
        .is_none_or(|ending| !ending.is_early())
        .then_some(student)
}

/// The part of a row that is not bankrupt.
pub(super) fn solvent(day: &Day, row: MoneyRow, step: i32) -> MoneyRow {
    let broke = (i32::from(day.bankrupt) - row.least).div_euclid(step) + 1;
    MoneyRow {
        least: row.least + broke.max(0) * step,
        ..row
    }
}
