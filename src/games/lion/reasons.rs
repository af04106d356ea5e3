//! What a choice costs now, and what that buys later.

use super::{Lion, Move, Phase, Trait};
use crate::engine::{Stopped, Teacher, View, Watch};
use crate::text::{commas, count};

/// Estimates are given to the nearest so many points.
const NEAREST: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    /// Ahead of the best rival by so many points, with so many tiles to go.
    Race { lead: i64, tiles: usize },
    /// The price and the odds that the choice is offered with.
    Terms(String),
    /// Converting would sell so many lots, each for `now` where the goal pays `at_goal`.
    Sale { lots: i64, now: i64, at_goal: i64 },
    /// Beside the best other choice: the points gained this turn, and those gained after it.
    Trade { against: Move, now: f64, later: f64 },
}

impl Lion {
    fn sale(&self) -> Option<Reason> {
        let tuning = &self.course.tuning;
        let runner = self.race.runner();
        let lots = tuning.conversion(runner.purse, 1).points;
        let sale = Reason::Sale { lots, now: tuning.rate_for(runner), at_goal: tuning.rate() };
        self.options().contains(&Move::Convert).then_some(sale)
    }

    /// The reasons that are the rules' own, with no estimate in them.
    pub(super) fn facts(&self, mv: &Move) -> Vec<Reason> {
        match self.race.phase {
            Phase::Menu => Vec::from_iter(self.sale()),
            Phase::Lion => Vec::new(),
            _ => Vec::from_iter(
                Some(self.terms(mv)).filter(|terms| !terms.is_empty()).map(Reason::Terms),
            ),
        }
    }

    fn trade(&self, mv: &Move) -> Option<Reason> {
        let [near, far] = [false, true].map(|far_sighted| self.ranked(&self.race, far_sighted));
        let (against, _) = far.iter().find(|(other, _)| other != mv)?;
        let gain = |ranked: &[(Move, f64)]| {
            let value = |wanted: &Move| {
                ranked.iter().find(|(other, _)| other == wanted).map(|rated| rated.1)
            };
            Some(value(mv)? - value(against)?)
        };
        let now = gain(&near)?;
        Some(Reason::Trade { against: against.clone(), now, later: gain(&far)? - now })
    }
}

impl Teacher for Lion {
    type Reason = Reason;

    fn notice(view: &View<Self>, _: &Watch) -> Result<Vec<Reason>, Stopped> {
        let race = &view.race;
        let rivals = view.seats().filter(|&seat| seat != race.seat).map(|seat| view.worth(seat));
        let lead = view.worth(race.seat) - rivals.max().unwrap_or(0);
        Ok(Vec::from_iter(
            (race.round > 0).then(|| Reason::Race { lead, tiles: race.goal - race.runner().tile }),
        ))
    }

    fn explain(view: &View<Self>, mv: &Move, _: &Watch) -> Result<Vec<Reason>, Stopped> {
        if !view.is_coachable() {
            return Ok(Vec::new());
        }
        Ok(view.trade(mv).into_iter().chain(view.facts(mv)).collect())
    }

    fn word(&self, reason: &Reason, subject: &str) -> String {
        match *reason {
            Reason::Race { lead, tiles } => {
                let side = if lead < 0 { "behind" } else { "ahead" };
                format!(
                    "You are {} {side}, with {} to go. Weigh what each choice pays now against what it leaves you.",
                    commas(lead.abs()),
                    count(tiles, "tile")
                )
            }
            Reason::Terms(ref terms) => {
                format!("{subject} means: {}.", terms.trim_end_matches('.'))
            }
            Reason::Sale { lots, now, at_goal } => format!(
                "You have {} of {} trait points: each sells for {} now, and for {} at {}.",
                count(lots as usize, "lot"),
                Trait::LOT,
                commas(now),
                commas(at_goal),
                self.theme().goal
            ),
            Reason::Trade { now, later, .. } => {
                let [now, later] =
                    [now, later].map(|points| ((points / NEAREST).round() * NEAREST) as i64);
                let this_turn = match now {
                    0 => "is level".into(),
                    1.. => format!("gains about {}", commas(now)),
                    _ => format!("costs about {}", commas(-now)),
                };
                let afterwards = match later {
                    0 => "changes nothing after it".into(),
                    1.. => format!("buys about {} on the way ahead", commas(later)),
                    _ => format!("gives up about {} on the way ahead", commas(-later)),
                };
                format!(
                    "{subject} {this_turn} this turn beside the best other choice, and {afterwards}."
                )
            }
        }
    }
}
