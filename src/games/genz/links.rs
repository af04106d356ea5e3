//! The solver's forward pass: the mornings that a week can reach, and how each leads to the next.
//!
//! Money changes nothing until it ends the week, so students who differ only in Money share a
//! *row*: one look-up serves them all, and an activity just slides the row along. Plans that start
//! alike share the links from their midday.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::week::{Day, Streaks};
use super::{Activity, Student};
use crate::engine::Stopped;

/// The Money of a row's stand-in student: far enough from bankruptcy to show every change.
pub(super) const RICH: i16 = 4000;

/// Students who are alike but for their Money, which runs from `least` to `most`.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub student: Student,
    pub least: i32,
    pub most: i32,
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
        fits.then_some(Self(steps << Self::ROW_BITS | row as i32)).ok_or(Stopped)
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

/// Rows numbered in the order in which they were met.
#[derive(Default)]
pub(super) struct Roll {
    pub numbers: FxHashMap<u64, u32>,
    pub rows: Vec<Row>,
}

/// All that matters of a student with so many nights to go, but for Money. After the last night
/// that is only the sum of the stats.
#[inline]
pub(super) fn key(Student { stats, streaks, crash }: Student, nights: usize) -> u64 {
    let energy = u64::from(stats.energy as u16);
    let grades = u64::from(stats.grades as u16);
    let happiness = u64::from(stats.happiness as u16);
    if nights == 0 {
        return energy + grades + happiness;
    }
    let threat = |streak: u8, limit: u8| if streak + nights as u8 >= limit { streak } else { 0 };
    let small = [
        threat(streaks.miserable, Streaks::LIMIT.miserable),
        threat(streaks.failing, Streaks::LIMIT.failing),
        streaks.dry,
        crash as u8,
    ];
    small
        .iter()
        .fold(energy << 32 | grades << 16 | happiness, |key, &part| key << 2 | u64::from(part))
}

impl Roll {
    /// Makes room for all of a row's students, given what became of its stand-in.
    #[inline]
    pub(super) fn link(
        &mut self,
        from: Row,
        mut student: Student,
        nights: usize,
        step: i32,
    ) -> Result<Link, Stopped> {
        let money = i32::from(std::mem::replace(&mut student.stats.money, RICH) - RICH);
        let least = from.least + money;
        let most = from.most + money;
        let row = *self.numbers.entry(key(student, nights)).or_insert_with(|| {
            self.rows.push(Row { student, least, most });
            self.rows.len() as u32 - 1
        });
        let to = &mut self.rows[row as usize];
        to.least = to.least.min(least);
        to.most = to.most.max(most);
        Link::new(row, money / step)
    }
}

/// An activity's outcomes: without its mishap, and with it.
type Fork<T> = [T; 2];
const ACTIVITIES: usize = Activity::ALL.len();

/// The capacity for a long vector, so that its memory goes back to the system when it is dropped.
/// glibc holds on to freed blocks of up to 32 MB, and capacity that is never touched costs nothing.
pub(super) fn returnable<T>(length: usize) -> usize {
    let is_long = length * size_of::<T>() > 1 << 17;
    if is_long { length.max((33 << 20) / size_of::<T>()) } else { length }
}

/// How one day's mornings lead to the next day's.
pub(super) struct Links {
    /// By morning and first activity: the midday.
    firsts: Vec<Forks<Link>>,
    /// By midday and second activity: the next morning.
    seconds: Vec<Forks<Link>>,
}

type Forks<T> = [Fork<T>; ACTIVITIES];

impl Links {
    /// So many middays are played out side by side, and then linked in order.
    const BATCH: usize = 4096;

    /// Where a plan leads from a morning, with no mishap, the second's, the first's, and both: a row of
    /// tomorrow's and the steps of Money gained, or `None` for an early ending.
    #[inline(always)]
    pub(super) fn ways(
        &self,
        morning: usize,
        first: Activity,
        second: Activity,
    ) -> [Option<(usize, i32)>; 4] {
        let mut ways = [None; 4];
        for (way, leads) in ways.iter_mut().enumerate() {
            let midday = self.firsts[morning][first as usize][way / 2];
            let night = self.seconds[midday.row()][second as usize][way % 2];
            *leads =
                (night != Link::NOWHERE).then_some((night.row(), midday.steps() + night.steps()));
        }
        ways
    }

    /// `nights` counts this day's own.
    pub(super) fn new(
        day: &Day,
        nights: usize,
        mornings: &Roll,
        step: i32,
        tomorrow: &mut Roll,
    ) -> Result<Self, Stopped> {
        let nowhere = |rows: usize| {
            let mut links = Vec::with_capacity(returnable::<Forks<Link>>(rows));
            links.resize(rows, [[Link::NOWHERE; 2]; ACTIVITIES]);
            links
        };
        let mut middays = Roll::default();
        let mut firsts = nowhere(mornings.rows.len());
        for (&morning, forks) in mornings.rows.iter().zip(&mut firsts) {
            let Some(solvent) = solvent(day, morning, step) else { continue };
            for (first, fork) in Activity::ALL.into_iter().zip(forks) {
                for (mishap, link) in [false, true].into_iter().zip(fork) {
                    *link = middays.link(
                        solvent,
                        day.attend(morning.student, first, mishap),
                        nights,
                        step,
                    )?;
                }
            }
        }
        let mut seconds = nowhere(middays.rows.len());
        let mut students = Vec::new();
        for (rows, forks) in middays.rows.chunks(Self::BATCH).zip(seconds.chunks_mut(Self::BATCH)) {
            rows.par_iter()
                .map(|midday| next_mornings(day, midday.student))
                .collect_into_vec(&mut students);
            for ((&midday, students), forks) in rows.iter().zip(&students).zip(forks) {
                for (student, link) in students.as_flattened().iter().zip(forks.as_flattened_mut())
                {
                    if let Some(student) = student {
                        *link = tomorrow.link(midday, *student, nights - 1, step)?;
                    }
                }
            }
        }
        Ok(Self { firsts, seconds })
    }
}

/// What each second activity makes of a student, unless the week ends early.
fn next_mornings(day: &Day, midday: Student) -> Forks<Option<Student>> {
    let night = |evening: Student| {
        let (student, ending) = day.sleep(evening);
        ending.is_none_or(|ending| ending.message().is_none()).then_some(student)
    };
    let mut mornings = [[None; 2]; ACTIVITIES];
    for second in Activity::ALL {
        mornings[second as usize] = match second {
            // In second place, a skip stands for doing nothing more.
            Activity::Skip => [night(midday); 2],
            _ => {
                [night(day.attend(midday, second, false)), night(day.attend(midday, second, true))]
            }
        };
    }
    mornings
}

/// The part of a row that is not bankrupt.
pub(super) fn solvent(day: &Day, row: Row, step: i32) -> Option<Row> {
    let broke = (i32::from(day.bankrupt) - row.least).div_euclid(step) + 1;
    let least = row.least + broke.max(0) * step;
    (least <= row.most).then_some(Row { least, ..row })
}
