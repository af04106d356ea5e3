//! Why one plan or answer is worse than another.

use super::reasons::Reason;
use super::{GenZ, Move, Plan, Stat, Stats, WEEKDAYS};
use crate::engine::{Contrast, JobControl, Stopped, View};
use crate::text::{self, percent};

/// A risk must be this much greater to be the reason against a plan.
const GREATER_RISK: f64 = 0.05;

/// What is wrong with a move, beside a better one. Each pair has the worse move's figure first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drawback {
    /// The chance of dropping out tonight.
    DropsOut(f64),
    FailsTest,
    Crashes([f64; 2]),
    /// The score that the week most likely ends on.
    EndsLower([f64; 2]),
    /// A stat after the likeliest outcome, and the day of a test that it is then too low for.
    LeavesLower {
        stat: Stat,
        levels: [i16; 2],
        test_day: Option<usize>,
    },
    /// It does as well if all goes smoothly.
    RisksMore,
}

impl GenZ {
    fn plan_drawback(&self, plans: [Plan; 2]) -> Drawback {
        let today = self.today();
        let [worse, better] = plans.map(|plan| today.forecast(self.student, plan));
        let [ends, would_end] = [&worse, &better].map(|plan| plan.ending.map_or(0.0, |end| end.1));
        let scores = [&worse, &better].map(|plan| plan.likely.score(today.ceiling));
        if ends > would_end + GREATER_RISK {
            Drawback::DropsOut(ends)
        } else if (worse.passes, better.passes) == (Some(false), Some(true)) {
            Drawback::FailsTest
        } else if worse.crash > better.crash + GREATER_RISK {
            Drawback::Crashes([worse.crash, better.crash])
        } else if today.last && scores[0] < scores[1] {
            Drawback::EndsLower(scores)
        } else {
            let lower = self.lower_stat([worse.likely, better.likely]);
            lower.filter(|_| !today.last).unwrap_or(Drawback::RisksMore)
        }
    }

    /// Of the stats that the worse move leaves lower, the one that a test needs or else the one
    /// that it leaves furthest behind.
    fn lower_stat(&self, [worse, better]: [Stats; 2]) -> Option<Drawback> {
        let test = match self.next_test() {
            Some(Reason::Test { day, stat, needs }) if day > self.day && worse[stat] < needs => {
                Some((day, stat))
            }
            _ => None,
        };
        let test_day = |stat: Stat| test.filter(|test| test.1 == stat).map(|test| test.0);
        let ceiling = self.today().ceiling;
        let behind = |stat: Stat| better[stat].min(ceiling) - worse[stat].min(ceiling);
        let lower = Stat::ALL
            .into_iter()
            .filter(|&stat| worse[stat] < better[stat]);
        let stat = lower.max_by_key(|&stat| (test_day(stat).is_some(), behind(stat)))?;
        Some(Drawback::LeavesLower {
            stat,
            levels: [worse[stat], better[stat]],
            test_day: test_day(stat),
        })
    }
}

impl Contrast for GenZ {
    type Drawback = Drawback;

    fn drawback(
        view: &View<Self>,
        worse: &Move,
        better: &Move,
        _: &JobControl,
    ) -> Result<Option<Drawback>, Stopped> {
        Ok(match (worse, better, view.dilemma()) {
            (&Move::Plan(worse), &Move::Plan(better), _) => {
                match view.plan_drawback([worse, better]) {
                    // In a semester, a card may be better for its story alone.
                    Drawback::RisksMore if view.semester().is_some() => None,
                    drawback => Some(drawback),
                }
            }
            (&Move::Answer(worse), &Move::Answer(better), Some(dilemma)) => {
                view.lower_stat([worse, better].map(|answer| {
                    let change = dilemma.answers[answer].change;
                    view.today().answer(view.student, change).stats
                }))
            }
            _ => None,
        })
    }

    fn word_drawback(&self, drawback: &Drawback, worse: &str, better: &str) -> String {
        match *drawback {
            Drawback::DropsOut(chance) => format!(
                "{worse} risks dropping out tonight ({}), and {better} is safer.",
                percent(chance)
            ),
            Drawback::FailsTest => {
                format!("{worse} would fail today's test, and {better} should pass it.")
            }
            Drawback::Crashes([own, other]) => format!(
                "{worse} ends in a crash {} of the time, and {better} {}.",
                percent(own),
                if other > 0.0 {
                    format!("only {}", percent(other))
                } else {
                    "never does".into()
                }
            ),
            Drawback::EndsLower(scores) => {
                let [own, other] = scores.map(text::score);
                format!("{worse} most likely ends the week on {own}, and {better} on {other}.")
            }
            Drawback::LeavesLower {
                stat,
                levels: [own, other],
                test_day,
            } => {
                let test = test_day
                    .map(|day| format!(", with {}'s test to come", WEEKDAYS[day]))
                    .unwrap_or_default();
                format!(
                    "{worse} leaves {} at {own}, and {better} at {other}{test}.",
                    stat.name()
                )
            }
            Drawback::RisksMore => {
                format!(
                    "{worse} does at least as well on a smooth day, but a mishap would hurt it more than {better}."
                )
            }
        }
    }
}
