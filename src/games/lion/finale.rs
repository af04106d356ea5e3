//! The climb that ends an adventure. The leader goes first, so whoever is behind knows what to dare.

use super::adventure::Ledge;
use super::race::Attempt;
use super::step::MoveInProgress;
use super::{Course, EventKind, Lion, Move, Phase, Race, Stats};
use crate::engine::{Game, Seat};
use crate::text;

pub(super) const LEDGE_NAMES: [&str; 3] = ["the low step", "the high ledge", "the very top"];
/// However many friends push, a climb can fail.
const BEST_CHANCE: u8 = 95;
/// However far behind a lion is, the top can be reached.
const WORST_CHANCE: u8 = 5;
const TOP: usize = LEDGE_NAMES.len() - 1;
/// A prize that is raised is a multiple of this many points.
const PRIZE_STEP: f64 = 1000.0;

impl Race {
    fn climbing_prize(&self, course: &Course, ledge: usize) -> i64 {
        let Some(adventure) = &course.tuning.adventure else {
            return 0;
        };
        let usual = i64::from(adventure.ledges[ledge].prize);
        if ledge != TOP || !adventure.top_can_win {
            return usual;
        }
        let step = course.tuning.in_score(PRIZE_STEP) as i64;
        usual.max((-self.lead(course, self.seat) / step + 1) * step)
    }

    /// Twice the usual prize is a quarter as likely, so that a large lead is nearly safe.
    pub(super) fn climbing_odds(&self, course: &Course, ledge: usize) -> u8 {
        let Some(adventure) = &course.tuning.adventure else {
            return 0;
        };
        let Ledge {
            chance,
            prize: usual,
        } = adventure.ledges[ledge];
        let help = adventure
            .friend_chance
            .saturating_mul(self.runner().friends);
        let chance = chance.saturating_add(help).min(BEST_CHANCE);
        match self.climbing_prize(course, ledge) {
            prize if prize > usual.into() => {
                let share = f64::from(usual) / prize as f64;
                ((f64::from(chance) * share * share) as u8).max(WORST_CHANCE)
            }
            _ => chance,
        }
    }

    /// Whether reaching a ledge would leave the climber in the lead.
    pub(super) fn would_lead(&self, course: &Course, ledge: usize) -> bool {
        self.lead(course, self.seat) + self.climbing_prize(course, ledge) > 0
    }

    /// The leader among those who have yet to climb.
    pub(super) fn next_climber(&self, course: &Course) -> Option<Seat> {
        if course.tuning.adventure.is_none() || self.storm.is_some() {
            return None;
        }
        let waiting = (0..self.count).filter(|&seat| !self.all[seat].has_climbed);
        waiting
            .min_by_key(|&seat| -course.tuning.worth(self.all[seat].stats))
            .map(Seat)
    }

    /// Each seat's share of the win after a climb, if everyone who follows climbs for the win too.
    fn shares_after(mut self, course: &Course, mv: &Move) -> Vec<f64> {
        self.step(course, mv);
        match self.phase {
            Phase::Trying(attempt) => {
                let odds = f64::from(self.odds(course, attempt)) / 100.0;
                let [reached, fell] =
                    [true, false].map(|luck| self.shares_after(course, &Move::Luck(luck)));
                reached
                    .iter()
                    .zip(fell)
                    .map(|(reached, fell)| odds * reached + (1.0 - odds) * fell)
                    .collect()
            }
            Phase::Finale => self.ranked_climbs(course).swap_remove(0).1,
            _ => {
                let totals = || {
                    self.runners()
                        .iter()
                        .map(|runner| course.tuning.worth(runner.stats))
                };
                let best = totals().max();
                let winners = totals().filter(|&total| Some(total) == best).count();
                totals()
                    .map(|total| f64::from(Some(total) == best) / winners as f64)
                    .collect()
            }
        }
    }

    /// Every climb with each seat's chance of winning after it, the climber's best first.
    pub(super) fn ranked_climbs(&self, course: &Course) -> Vec<(Move, Vec<f64>)> {
        let rate = |mv: Move| {
            let shares = self.shares_after(course, &mv);
            (mv, shares)
        };
        let mut ranked: Vec<(Move, Vec<f64>)> =
            self.options(course).into_iter().map(rate).collect();
        ranked.sort_by(|a, b| b.1[self.seat.0].total_cmp(&a.1[self.seat.0]));
        ranked
    }
}

impl MoveInProgress<'_> {
    pub(super) fn end_climb(&mut self, ledge: usize, reached: bool) {
        self.runner().has_climbed = true;
        let prize = if reached {
            self.race.climbing_prize(self.course, ledge)
        } else {
            0
        };
        self.finish(
            EventKind::Climbed { ledge, reached },
            Stats::of_points(prize),
        );
    }
}

impl Lion {
    pub(super) fn finale_question(&self) -> String {
        let name = self.name(self.race.seat);
        let standing: String = match self.race.lead(&self.course, self.race.seat) {
            0 => "is level".into(),
            lead @ 1.. => format!("leads by {}", self.score_in_words(lead)),
            lead => format!("is {} behind", self.score_in_words(-lead)),
        };
        let help: String = match self.race.runner().friends {
            0 => String::new(),
            friends => format!(" {} came to help.", text::count(friends.into(), "friend")),
        };
        let adventure = self.course.tuning.adventure.as_ref();
        let is_raised = adventure.is_some_and(|rules| {
            self.race.climbing_prize(&self.course, TOP) > rules.ledges[TOP].prize.into()
        });
        let raised: &str = if is_raised {
            " From so far behind, the top pays more, but is harder."
        } else {
            ""
        };
        format!(
            "One last climb, up {}. {name} {standing}.{help}{raised} How high?",
            self.theme().goal
        )
    }

    pub(super) fn climb_terms(&self, ledge: usize) -> String {
        let prize = self.race.climbing_prize(&self.course, ledge);
        let lead = self.race.lead(&self.course, self.race.seat);
        let overtakes = if lead <= 0 && self.race.would_lead(&self.course, ledge) {
            ", and the lead"
        } else {
            ""
        };
        let odds = self.race.odds(&self.course, Attempt::Climb(ledge));
        self.chance_in_words(
            odds,
            &(self.change_in_words(Stats::of_points(prize)) + overtakes),
        )
    }
}
