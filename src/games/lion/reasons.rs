//! Explains a choice in Lion King: what it costs now, and what it gains later.

use super::{Lion, Move, Phase, Scoring, Trait};
use crate::engine::{Coach, Explainer, JobControl, Spot, Stopped, View};
use crate::text::{commas, count};

/// Estimates are rounded to a multiple of this many points, or to as much of a star.
const ROUNDED_TO: f64 = 100.0;

/// A fact that the coach gives about a position or a choice.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The player is `lead` points ahead of the best rival, with `tiles` to go.
    Race { lead: i64, tiles: usize },
    /// The price and the odds that the choice is offered with.
    Terms(String),
    /// The tile that a move leads to, and what waits there.
    Landing(usize, String),
    /// The percent chance of an attempt, and what the total gains if it works and if it fails.
    Bet { odds: u8, win: i64, lose: i64 },
    /// What the total gains from a choice that leaves nothing to chance.
    Sure(i64),
    /// What each lot of a trait adds to the total.
    TraitRate(i64),
    /// Converting would sell `lots` of traits, each for `now` points in place of `at_goal`.
    Sale { lots: i64, now: i64, at_goal: i64 },
    /// Spinning keeps the lion's one conversion for later.
    Waits,
    /// Compared with the best other choice, the points gained this turn and those gained after it.
    Trade { against: Move, now: f64, later: f64 },
}

impl Phase {
    /// Whether a tile is offering prizes or costs to weigh.
    pub(super) fn is_wager(self) -> bool {
        matches!(
            self,
            Self::Hunt | Self::Hyenas | Self::Shortcut | Self::Lesson
        )
    }
}

impl Reason {
    /// What the total gains on average, if this is the sum of a choice.
    pub(super) fn mean_gain(&self) -> Option<i64> {
        match *self {
            Self::Bet { odds, win, lose } => {
                Some((win * i64::from(odds) + lose * i64::from(100 - odds)) / 100)
            }
            Self::Sure(gain) => Some(gain),
            _ => None,
        }
    }
}

/// A change to the total, to follow the name of what makes it.
fn change_in_words(gain: i64) -> String {
    match gain {
        0 => "wins nothing".into(),
        1.. => format!("wins {}", commas(gain)),
        _ => format!("loses {}", commas(-gain)),
    }
}

impl Lion {
    /// An estimate, rounded and with its unit.
    pub(super) fn estimate_in_words(&self, estimate: f64) -> String {
        match self.course.tuning.stars() {
            Some(_) => format!("{estimate:.1} stars"),
            None => format!(
                "{} {}",
                commas(self.rounded(estimate) as i64),
                self.theme().points
            ),
        }
    }

    pub(super) fn rounded(&self, estimate: f64) -> f64 {
        let step = self.course.tuning.in_score(ROUNDED_TO);
        (estimate / step).round() * step
    }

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

    /// What a choice on a tile does to the total at once.
    pub(super) fn sum(&self, mv: &Move) -> Option<Reason> {
        if self.scoring() != Scoring::Points {
            return None;
        }
        let mut trying = self.race;
        trying.step(&self.course, mv);
        let Phase::Trying(attempt) = trying.phase else {
            let worth = self.course.tuning.worth(trying.all[self.race.seat.0].stats);
            let sure = Reason::Sure(worth - self.worth(self.race.seat));
            return self.race.phase.is_wager().then_some(sure);
        };
        let [win, lose] = [true, false].map(|luck| {
            let mut after = trying;
            after.step(&self.course, &Move::Luck(luck));
            self.course.tuning.worth(after.all[self.race.seat.0].stats) - self.worth(self.race.seat)
        });
        Some(Reason::Bet {
            odds: trying.odds(&self.course, attempt),
            win,
            lose,
        })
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
            _ if *mv == Move::Convert => Vec::from_iter(self.sale()),
            _ if let &Move::Go(number) = mv => vec![Reason::Landing(
                self.race.ahead(self.race.stride(number)),
                self.terms(mv),
            )],
            _ if let Some(sum) = self.sum(mv) => vec![sum],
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
        if race.round == 0 || view.is_together() {
            return Ok(Vec::new());
        }
        Ok(vec![Reason::Race {
            lead: race.lead(&view.course, race.seat),
            tiles: race.goal - race.runner().tile,
        }])
    }

    fn explain(view: &View<Self>, mv: &Move, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        if !view.is_coachable() {
            return Ok(Vec::new());
        }
        let trade = view.trade(mv).filter(|_| !view.is_together());
        Ok(view.facts(mv).into_iter().chain(trade).collect())
    }

    fn spots(&self, reason: &Reason) -> Vec<Spot> {
        match *reason {
            Reason::Landing(tile, _) => vec![Spot::Tile(tile)],
            _ => Vec::new(),
        }
    }

    fn word(&self, reason: &Reason, subject: &str) -> String {
        match *reason {
            Reason::Race { lead: 0, tiles } => {
                format!("The scores are level, with {} to go.", count(tiles, "tile"))
            }
            Reason::Race { lead, tiles } => {
                let side = if lead < 0 { "behind" } else { "ahead" };
                format!(
                    "You are {} {side}, with {} to go.",
                    self.score_in_words(lead.abs()),
                    count(tiles, "tile")
                )
            }
            Reason::Waits => format!(
                "{subject} keeps your traits to spend, and your one sale for a trail that may grow longer."
            ),

            Reason::Landing(_, ref tile) => format!("{subject} lands on {tile}."),
            Reason::Bet { odds, win, lose } => format!(
                "{subject} {} if it works ({odds}%), and {} if not ({}%). On average it {}.",
                change_in_words(win),
                change_in_words(lose),
                100 - odds,
                change_in_words(reason.mean_gain().unwrap_or(0))
            ),
            Reason::Sure(0) => format!("{subject} wins nothing now, and risks nothing."),
            Reason::Sure(gain) => format!("{subject} {} for certain.", change_in_words(gain)),
            Reason::TraitRate(rate) => format!(
                "Traits count too: each {} of one is worth {} at the end.",
                Trait::LOT,
                commas(rate)
            ),
            Reason::Terms(ref terms) => {
                format!("{subject} means: {}.", terms.trim_end_matches('.'))
            }
            Reason::Sale { lots, now, at_goal } => format!(
                "Each {} of a trait sells for {} now, or {} at the end. You have {}, so selling now {}.",
                Trait::LOT,
                commas(now),
                commas(at_goal),
                commas(lots * Trait::LOT),
                change_in_words(lots * (now - at_goal))
            ),
            // These are estimates, which follow from no figure on the screen.
            Reason::Trade { now, later, .. } => {
                let [now, later] = [now, later].map(|estimate| self.rounded(estimate));
                let verdict = match (now + later > 0.0, now > 0.0) {
                    _ if (now + later).abs() < self.scale().sound_limit() => {
                        "is about as good as the best other choice"
                    }
                    (true, true) if later < 0.0 => "gains more now than it gives up later",
                    (true, false) if now < 0.0 => "gives less now, and more in the end",
                    (true, _) => "should bring more than any other choice",
                    (false, true) => "gives more now, but less in the end",
                    (false, false) => "should bring less than the best choice",
                };
                format!("{subject} {verdict}.")
            }
        }
    }
}
