//! The time, and the ids that are made from it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use jiff::civil::{Date, DateTime};

use crate::engine::RecordId;

/// Where the local time comes from.
#[derive(Clone, Copy)]
pub(crate) enum Clock {
    System,
    /// For the gallery and the tests.
    Frozen(DateTime),
}

impl Clock {
    fn read(self) -> DateTime {
        match self {
            Self::System => jiff::ZonedDateTime::now().datetime(),
            Self::Frozen(now) => now,
        }
    }

    /// Local time, to the second.
    pub(crate) fn now(self) -> DateTime {
        let now: DateTime = self.read();
        now.date().at(now.hour(), now.minute(), now.second(), 0)
    }

    pub(crate) fn today(self) -> Date {
        self.read().date()
    }

    /// How long the day has left, unless the clock is stopped.
    pub(crate) fn until_midnight(self) -> Option<Duration> {
        let Self::System = self else { return None };
        let now = jiff::ZonedDateTime::now();
        let midnight = now.tomorrow().ok()?.start_of_day().ok()?;
        now.duration_until(&midnight).try_into().ok()
    }

    /// Ids made in one second still sort by time, which streaks rely on.
    pub(crate) fn new_id(self) -> RecordId {
        static MADE_WHILE_FROZEN: AtomicU32 = AtomicU32::new(0);
        // One reading, or the second could change between its whole and its fraction.
        let now: DateTime = self.read();
        let order: u32 = match self {
            Self::System => now.subsec_nanosecond().unsigned_abs() >> 10,
            Self::Frozen(_) => MADE_WHILE_FROZEN.fetch_add(1, Relaxed),
        };
        RecordId::new(now, order << 12 | rand::random::<u32>() & 0xfff)
    }
}
