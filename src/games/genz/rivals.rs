//! How each rival gets through a week of Gen-Z Life.

use super::{Activity, CardFace, DAYS, Ending, GenZ, Move, Plan, Stat};
use crate::engine::{
    Coach, JobControl, Level, Rival, SeededRng, SideBySide, SoFar, Stopped, Tally, Tone, View,
};

/// In a semester, a rival stays in when a night out would leave a stat under this.
const LEAST_AFTER_NIGHT_OUT: i16 = 35;

/// What a student does who thinks only of tonight. `None` if it is a semester, and they cannot afford it.
fn night_out(game: &GenZ) -> Option<Plan> {
    if game.semester().is_none() {
        return Some(Plan::only(Activity::Hangout));
    }
    let fun = |card: &CardFace| game.today().odds[card.activity as usize].smooth.happiness;
    let plan = Plan::only(game.cards().into_iter().max_by_key(fun)?.activity);
    let morning = game.today().forecast(game.student, plan).likely;
    Stat::ALL
        .iter()
        .all(|&stat| morning[stat] >= LEAST_AFTER_NIGHT_OUT)
        .then_some(plan)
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
    if view.is_planning()
        && rng.chance(percent_of_nights_out)
        && let Some(plan) = night_out(view)
    {
        return Ok(Move::Plan(plan));
    }
    let level = if view.day + days_planned >= DAYS {
        Level::Expert
    } else {
        Level::Casual
    };
    GenZ::choose(level, view, rng, control)
}

impl SideBySide for GenZ {
    fn turns_taken(&self) -> usize {
        self.days_lived.len()
    }

    fn tally(&self, _: &Self) -> Option<Tally> {
        if self.ending().is_some_and(Ending::is_early) {
            return Some(Tally {
                news: Some(Tone::Bad.say("Dropped out")),
                so_far: SoFar::Words("no score".into()),
            });
        }
        let news = self.days_lived.last().map(|day| {
            if day.crashed {
                Tone::Bad.say("A crash")
            } else if day.had_mishap() {
                Tone::Bad.say("A mishap")
            } else {
                Tone::Good.say("A smooth day")
            }
        });
        // The planner shows the player this same figure, until the game's own score is final.
        let score = match self.ending() {
            Some(_) => self.score(),
            None => self.student.stats.score(self.today().ceiling),
        };
        Some(Tally {
            news,
            so_far: SoFar::Words(format!("score {}", score.floor())),
        })
    }
}
