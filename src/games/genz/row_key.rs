//! Gives the same key to students whom the rest of a week cannot tell apart.
//!
//! A stat that is too high to fall to any threshold before the week ends only adds to the score. So
//! students with the same total to spare, whichever stats hold it, have the same prospects, and the
//! solver values them once.

use super::week::{Day, Streaks};
use super::{Stat, Stats, Student};

/// Makes the [`RowKey`] of a student at one point of a week.
#[derive(Clone, Copy)]
pub(super) struct RowKeyMaker {
    /// How many nights are left.
    nights: u8,
    /// At or above these levels, a stat can no longer cause a crash, reach 0 or fail a test.
    safe: Stats,
    /// At or above these levels, a stat is safe and cannot lengthen a streak either.
    streak_safe: Stats,
}

/// All that still matters about a student except Money, packed into one number.
pub(super) type RowKey = u64;

/// Enough for any stat of a valid tuning.
const STAT_BITS: u32 = 13;

impl RowKeyMaker {
    /// For the morning of the first of `days`, which are the days that are left.
    pub(super) fn morning(days: &[Day]) -> Self {
        Self::new(days, 2)
    }

    /// For the moment after the first activity of the first of `days`.
    pub(super) fn midday(days: &[Day]) -> Self {
        Self::new(days, 1)
    }

    fn new(days: &[Day], activities_today: i16) -> Self {
        let mut safe = Stats::default();
        let mut streak_safe = Stats::default();
        for stat in Stat::ALL {
            let mut fallen: i16 = 0;
            for (index, day) in days.iter().enumerate() {
                let activities = if index == 0 { activities_today } else { 2 };
                fallen = fallen.saturating_add(day.worst_fall(stat, activities));
                let above = |level: i16| level.saturating_add(fallen);
                safe[stat] = safe[stat].max(above(day.safe_level(stat)));
                streak_safe[stat] = streak_safe[stat].max(above(day.streak_level(stat)));
            }
            streak_safe[stat] = streak_safe[stat].max(safe[stat]);
        }
        Self {
            nights: days.len() as u8,
            safe,
            streak_safe,
        }
    }

    #[inline]
    pub(super) fn key(
        &self,
        Student {
            stats,
            streaks,
            crash,
        }: Student,
    ) -> RowKey {
        if self.nights == 0 {
            return stats.energy as RowKey + stats.grades as RowKey + stats.happiness as RowKey;
        }
        let may_burn_out = streaks.miserable + self.nights >= Streaks::LIMIT.miserable;
        let may_fail = streaks.failing + self.nights >= Streaks::LIMIT.failing;
        let levels = |is_threatened: bool| {
            if is_threatened {
                &self.streak_safe
            } else {
                &self.safe
            }
        };
        let energy = stats.energy.min(self.safe.energy);
        let grades = stats.grades.min(levels(may_fail).grades);
        let happiness = stats.happiness.min(levels(may_burn_out).happiness);
        let mut key =
            (stats.energy - energy + stats.grades - grades + stats.happiness - happiness) as RowKey;
        for stat in [energy, grades, happiness] {
            key = key << STAT_BITS | stat as RowKey;
        }
        let miserable = if may_burn_out { streaks.miserable } else { 0 };
        let failing = if may_fail { streaks.failing } else { 0 };
        for part in [miserable, failing, streaks.dry, crash as u8] {
            key = key << 2 | RowKey::from(part);
        }
        key
    }
}

impl Day {
    /// The most that a stat can lose in this many activities and the night.
    fn worst_fall(&self, stat: Stat, activities: i16) -> i16 {
        let loss = |change: Stats| (-change[stat]).max(0);
        let effects = self.odds.iter().flat_map(|odds| [odds.smooth, odds.mishap]);
        let activity = effects.map(loss).max().unwrap_or(0);
        let test = self
            .test
            .map_or(0, |test| loss(test.pass).max(loss(test.fail)));
        activities * activity + loss(self.crash).max(loss(self.upkeep)) + loss(self.night) + test
    }

    /// The least of a stat that neither crashes nor fails the day's test. With a ceiling no level
    /// is safe, because a higher stat loses more of each gain.
    fn safe_level(&self, stat: Stat) -> i16 {
        let test = self.test.filter(|test| test.stat == stat);
        match self.ceiling {
            i16::MAX => test
                .map_or(0, |test| test.needs)
                .max(i16::from(stat != Stat::Grades)),
            _ => i16::MAX,
        }
    }

    /// The least of a stat that adds nothing to its streak.
    fn streak_level(&self, stat: Stat) -> i16 {
        match stat {
            Stat::Grades => self.failing.saturating_add(1),
            Stat::Happiness => self.miserable.saturating_add(1),
            Stat::Energy | Stat::Money => 0,
        }
    }
}
