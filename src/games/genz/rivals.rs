//! How each rival gets through a week of Gen-Z Life.

use super::{Activity, DAYS, GenZ, Move, Plan};
use crate::engine::{Coach, JobControl, Level, Rival, SeededRng, Stopped, View};

/// What a student does who thinks only of tonight.
fn night_out() -> Option<Plan> {
    Plan::all().find(|plan| plan.activities().eq([Activity::Hangout]))
}

/// A weak rival gives in to a night out. A stronger one starts planning earlier in the week.
pub(super) fn rival_move(
    view: &View<GenZ>,
    rival: Rival,
    rng: &mut SeededRng,
    control: &JobControl,
) -> Result<Move, Stopped> {
    let (percent_of_nights_out, days_planned): (u8, usize) = match rival {
        Rival::Pip => (35, 0),
        Rival::Biscuit => (15, 0),
        Rival::Marmalade => (0, 0),
        Rival::Juniper => (0, 3),
        Rival::Sprocket => (0, 5),
        Rival::Hoot => (0, DAYS),
    };
    if view.is_planning() && rng.chance(percent_of_nights_out) {
        return night_out().map(Move::Plan).ok_or(Stopped);
    }
    let level = if view.day + days_planned >= DAYS {
        Level::Expert
    } else {
        Level::Casual
    };
    GenZ::choose(level, view, rng, control)
}
