//! What a race is played for, and how gains and chances are put in its terms.

use super::{Lion, Stats};
use crate::engine::Seat;
use crate::text::{commas, count, signed};

/// What decides a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// Points, and traits that turn into points at the goal.
    Points,
    Stars,
    /// Nobody has a score. All must get home before the storm.
    Storm,
}

/// The effects of something, which may have none.
pub(super) fn listed(effects: &[String]) -> String {
    if effects.is_empty() {
        "nothing".into()
    } else {
        effects.join(", ")
    }
}

impl Lion {
    pub(crate) fn scoring(&self) -> Scoring {
        if self.is_together() {
            Scoring::Storm
        } else if self.course.tuning.stars().is_some() {
            Scoring::Stars
        } else {
            Scoring::Points
        }
    }

    /// Whether a seat's total is higher than every other.
    pub(crate) fn is_winning(&self, seat: Seat) -> bool {
        !self.is_together() && self.race.lead(&self.course, seat) > 0
    }

    /// A score or a difference in scores, where the pack's name for points is understood.
    pub(crate) fn score_in_words(&self, score: i64) -> String {
        match self.scoring() {
            Scoring::Points => commas(score),
            Scoring::Stars | Scoring::Storm => count(score.unsigned_abs() as usize, "star"),
        }
    }

    /// What a change is worth: points, stars, or steps by which the storm goes back.
    pub(crate) fn gain(&self, change: Stats) -> i64 {
        match self.race.storm {
            Some(storm) => storm.steps_back(change).into(),
            None => self.course.tuning.worth(change),
        }
    }

    /// `None` for no gain or loss.
    pub(super) fn gain_in_words(&self, gain: i64) -> Option<String> {
        Some(match (self.scoring(), gain) {
            (_, 0) => return None,
            (Scoring::Points, _) => format!("Total {}", signed(gain)),
            (Scoring::Stars, 1..) => format!("+{}", self.score_in_words(gain)),
            (Scoring::Stars, _) => format!("-{}", self.score_in_words(gain)),
            (Scoring::Storm, 1..) => format!("storm goes back {gain}"),
            (Scoring::Storm, _) => format!("storm comes {} nearer", -gain),
        })
    }

    /// Each part of a change that matters, as an amount and in words.
    pub(crate) fn change_parts(&self, change: Stats) -> Vec<(i64, String)> {
        if self.scoring() == Scoring::Points {
            return change.parts(self.theme());
        }
        let gain = self.gain(change);
        Vec::from_iter(self.gain_in_words(gain).map(|words| (gain, words)))
    }

    /// The same parts, in words alone.
    pub(super) fn change_words(&self, change: Stats) -> Vec<String> {
        self.change_parts(change)
            .into_iter()
            .map(|(_, words)| words)
            .collect()
    }

    /// A change in words: `+600 Pride, -300 Stamina`, or `+2 stars`.
    pub(super) fn change_in_words(&self, change: Stats) -> String {
        listed(&self.change_words(change))
    }

    /// What a change would come to for the lion to act.
    pub(super) fn offer_in_words(&self, change: Stats) -> String {
        self.change_in_words(self.race.runner().real_change(&self.course, change))
    }

    /// A percent chance of a prize. A young child cannot read a percentage.
    pub(super) fn chance_in_words(&self, percent: u8, prize: &str) -> String {
        let chance: &str = match percent {
            _ if self.scoring() == Scoring::Points => return format!("{percent}% for {prize}"),
            80.. => "very good chance",
            55.. => "good chance",
            40.. => "fair chance",
            _ => "small chance",
        };
        format!("{chance}: {prize}")
    }
}
