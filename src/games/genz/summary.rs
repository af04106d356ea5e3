//! Sums up a finished game: the scores by day, the deciding day and how the time was spent.

use super::plan::TYPES;
use super::{Activity, Ending, GenZ, WEEKDAYS};
use crate::text;

impl GenZ {
    pub(super) fn thrived(&self) -> bool {
        self.ending() == Some(Ending::Thriving)
    }

    pub(super) fn crashes(&self) -> usize {
        self.days_lived.iter().filter(|day| day.crashed).count()
    }

    /// The Survival Score on the first morning, and after each day.
    pub(crate) fn daily_scores(&self) -> Vec<f64> {
        let mornings = self
            .days_lived
            .iter()
            .map(|day| day.morning)
            .chain([self.student.stats]);
        mornings
            .map(|stats| stats.score(self.today().ceiling))
            .collect()
    }

    /// How far the score is from the next ending up or, at the top, from the one below.
    pub(crate) fn score_gap(&self) -> Option<String> {
        if self.ending()?.is_early() {
            return Some("An early ending scores 0.".into());
        }
        let score = self.score();
        Some(
            match Ending::LEAST_SCORES
                .into_iter()
                .rfind(|&(_, least)| score < least)
            {
                Some((ending, least)) => {
                    format!("{} short of {}.", text::score(least - score), ending.name())
                }
                None => format!(
                    "{} clear of the mark for thriving.",
                    text::score(score - Ending::LEAST_SCORES[0].1)
                ),
            },
        )
    }

    /// The best day of a student who thrived, and the worst of anyone else.
    pub(crate) fn deciding_day(&self) -> Option<String> {
        let sign = if self.thrived() { 1.0 } else { -1.0 };
        let scores = self.daily_scores();
        let swings = scores.windows(2).map(|pair| pair[1] - pair[0]).enumerate();
        let (day, swing) = swings.max_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)))?;
        if self.ending()?.is_early() {
            return Some(format!("{} was the last straw.", WEEKDAYS[self.day]));
        }
        let record = &self.days_lived[day];
        let cause = match (record.crashed, record.done.iter().any(|done| done.1)) {
            (true, _) => "a crash",
            (false, true) => "a mishap",
            (false, false) if self.thrived() => "your best day",
            (false, false) => "your weakest day",
        };
        Some(format!(
            "{} decided it: {cause}, {swing:+.1} on the score.",
            self.tuning.variant.wording().day_name(day)
        ))
    }

    /// Three lines that count the activities, the skips and the crashes.
    pub(super) fn tally(&self) -> [String; 3] {
        let of_kind = |kind: &str| {
            self.attended()
                .filter(|done| done.kind() == Some(kind))
                .count()
        };
        let skips = self
            .days_lived
            .iter()
            .filter(|day| day.done.iter().any(|done| done.0 == Activity::Skip));
        [
            format!("Activities attended: {}", self.attended().count()),
            TYPES
                .map(|kind| format!("{kind} {}", of_kind(kind)))
                .join(", "),
            format!(
                "Days skipped: {}. Days crashed: {}.",
                skips.count(),
                self.crashes()
            ),
        ]
    }
}
