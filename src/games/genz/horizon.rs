//! What can still tell two students apart, at one point of a week.
//!
//! A stat that is too high to reach any line before the week ends only adds to the score. So
//! students who have the same to spare in all, whichever stats hold it, have the same prospects.

use super::week::{Day, Streaks};
use super::{Stat, Stats, Student};

#[derive(Clone, Copy)]
pub(super) struct Horizon {
    nights: u8,
    /// From these up, a stat can no longer crash, meet its floor or fail a test.
    safe: Stats,
    /// From these up, it cannot lengthen a streak either.
    unthreatened: Stats,
}

/// All that matters of a student, but for Money.
pub(super) type Key = u64;

/// Enough for any stat of a valid tuning.
const STAT_BITS: u32 = 13;

impl Horizon {
    /// On the morning of the first of the days that are left.
    pub(super) fn morning(days: &[Day]) -> Self {
        Self::new(days, 2)
    }

    /// After that day's first activity.
    pub(super) fn midday(days: &[Day]) -> Self {
        Self::new(days, 1)
    }

    fn new(days: &[Day], activities_today: i16) -> Self {
        let mut safe = Stats::default();
        let mut unthreatened = Stats::default();
        for stat in Stat::ALL {
            let mut fallen: i16 = 0;
            for (index, day) in days.iter().enumerate() {
                let activities = if index == 0 { activities_today } else { 2 };
                fallen = fallen.saturating_add(day.worst_fall(stat, activities));
                let above = |line: i16| line.saturating_add(fallen);
                safe[stat] = safe[stat].max(above(day.safe_line(stat)));
                unthreatened[stat] = unthreatened[stat].max(above(day.streak_line(stat)));
            }
            unthreatened[stat] = unthreatened[stat].max(safe[stat]);
        }
        Self {
            nights: days.len() as u8,
            safe,
            unthreatened,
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
    ) -> Key {
        if self.nights == 0 {
            return stats.energy as Key + stats.grades as Key + stats.happiness as Key;
        }
        let may_burn_out = streaks.miserable + self.nights >= Streaks::LIMIT.miserable;
        let may_fail = streaks.failing + self.nights >= Streaks::LIMIT.failing;
        let lines = |is_threatened: bool| {
            if is_threatened {
                &self.unthreatened
            } else {
                &self.safe
            }
        };
        let energy = stats.energy.min(self.safe.energy);
        let grades = stats.grades.min(lines(may_fail).grades);
        let happiness = stats.happiness.min(lines(may_burn_out).happiness);
        let mut key =
            (stats.energy - energy + stats.grades - grades + stats.happiness - happiness) as Key;
        for stat in [energy, grades, happiness] {
            key = key << STAT_BITS | stat as Key;
        }
        let miserable = if may_burn_out { streaks.miserable } else { 0 };
        let failing = if may_fail { streaks.failing } else { 0 };
        for part in [miserable, failing, streaks.dry, crash as u8] {
            key = key << 2 | Key::from(part);
        }
        key
    }
}

impl Day {
    /// The most that a stat can lose in so many activities and the night.
    fn worst_fall(&self, stat: Stat, activities: i16) -> i16 {
        let loss = |change: Stats| (-change[stat]).max(0);
        let effects = self.odds.iter().flat_map(|odds| [odds.smooth, odds.mishap]);
        let activity = effects.map(loss).max().unwrap_or(0);
        let test = self
            .test
            .map_or(0, |test| loss(test.pass).max(loss(test.fail)));
        activities * activity + loss(self.crash).max(loss(self.upkeep)) + loss(self.night) + test
    }

    /// The least of a stat that neither crashes nor fails the day's test. Under a ceiling, more of
    /// a stat is never just more score.
    fn safe_line(&self, stat: Stat) -> i16 {
        let test = self.test.filter(|test| test.stat == stat);
        match self.ceiling {
            i16::MAX => test
                .map_or(0, |test| test.needs)
                .max(i16::from(stat != Stat::Grades)),
            _ => i16::MAX,
        }
    }

    /// The least of a stat that adds nothing to its streak.
    fn streak_line(&self, stat: Stat) -> i16 {
        match stat {
            Stat::Grades => self.failing.saturating_add(1),
            Stat::Happiness => self.miserable.saturating_add(1),
            Stat::Energy | Stat::Money => 0,
        }
    }
}
