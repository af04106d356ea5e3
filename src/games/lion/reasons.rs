//! Explains a choice in Lion King: what it costs now, and what it gains later.

use super::coach::SCALE;
use super::{Lion, Move, Phase, Trait};
use crate::engine::{Explainer, JobControl, Stopped, View};
use crate::text::{commas, count, signed};

/// Estimates are rounded to a multiple of this many points.
const ROUNDED_TO: f64 = 10.0;

/// A fact that the coach gives about a position or a choice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The player is `lead` points ahead of the best rival, with `tiles` to go.
    Race { lead: i64, tiles: usize },
    /// The price and the odds that the choice is offered with.
    Terms(String),
    /// The tile that a move leads to, and what waits there.
    Landing(String),
    /// Converting would sell `lots` of traits, each for `now` points in place of `at_goal`.
    Sale { lots: i64, now: i64, at_goal: i64 },
    /// Spinning keeps the lion's one conversion for later.
    Waits,
    /// Compared with the best other choice, the points gained this turn and those gained after it.
    Trade { against: Move, now: f64, later: f64 },
}

impl Lion {
    fn sale(&self) -> Option<Reason> {
        let tuning = &self.course.tuning;
        let runner = self.race.runner();
        let lots = tuning.conversion(runner.stats, 1).points;
        let sale = Reason::Sale {
            lots,
            now: tuning.rate_for(runner),
            at_goal: tuning.rate(),
        };
        self.options().contains(&Move::Convert).then_some(sale)
    }

    /// The reasons that follow from the rules alone, with no estimate in them.
    pub(super) fn facts(&self, mv: &Move) -> Vec<Reason> {
        match self.race.phase {
            Phase::Menu => match self.sale() {
                Some(sale) if *mv == Move::Spin => vec![Reason::Waits, sale],
                Some(sale) => vec![sale],
                None => Vec::new(),
            },
            Phase::Lion => Vec::new(),
            _ if matches!(mv, Move::Go(_)) => vec![Reason::Landing(self.terms(mv))],
            _ => {
                let terms = self.terms(mv);
                if terms.is_empty() {
                    Vec::new()
                } else {
                    vec![Reason::Terms(terms)]
                }
            }
        }
    }

    fn trade(&self, mv: &Move) -> Option<Reason> {
        let [near, far] = [false, true].map(|looks_to_goal| self.ranked(&self.race, looks_to_goal));
        let (against, _) = far.iter().find(|(other, _)| other != mv)?;
        let gain = |ranked: &[(Move, f64)]| {
            let value = |wanted: &Move| {
                ranked
                    .iter()
                    .find(|(other, _)| other == wanted)
                    .map(|rated| rated.1)
            };
            Some(value(mv)? - value(against)?)
        };
        let now = gain(&near)?;
        Some(Reason::Trade {
            against: against.clone(),
            now,
            later: gain(&far)? - now,
        })
    }
}

impl Explainer for Lion {
    type Reason = Reason;

    fn position_reasons(view: &View<Self>, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let race = &view.race;
        if race.round == 0 {
            return Ok(Vec::new());
        }
        let rivals = view
            .seats()
            .filter(|&seat| seat != race.seat)
            .map(|seat| view.worth(seat));
        let lead = view.worth(race.seat) - rivals.max().unwrap_or(0);
        Ok(vec![Reason::Race {
            lead,
            tiles: race.goal - race.runner().tile,
        }])
    }

    fn explain(view: &View<Self>, mv: &Move, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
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
            Reason::Waits => format!(
                "{subject} keeps your traits to spend, and your one sale for a trail that may grow longer."
            ),

            Reason::Landing(ref tile) => format!("{subject} lands here: {tile}."),
            Reason::Terms(ref terms) => {
                format!("{subject} comes to this: {}.", terms.trim_end_matches('.'))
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
                    [now, later].map(|points| ((points / ROUNDED_TO).round() * ROUNDED_TO) as i64);
                let side = if now + later < 0 { "worse" } else { "better" };
                let is_level = ((now + later).abs() as f64) < SCALE.sound_limit();
                let verdict = if is_level {
                    format!("{subject} is about level with the best other choice")
                } else {
                    format!(
                        "{subject} is about {} points {side} than the best other choice",
                        commas((now + later).abs())
                    )
                };
                match (now, later) {
                    (0, _) | (_, 0) if is_level => format!("{verdict}."),
                    _ if self.race.round == 0 => format!("{verdict}, over the whole race."),
                    (_, 0) => format!("{verdict}, all of it this turn."),
                    (0, _) => format!("{verdict}, all of it on the way ahead."),
                    _ => format!(
                        "{verdict}: {} this turn, and {} on the way ahead.",
                        signed(now),
                        signed(later)
                    ),
                }
            }
        }
    }
}
