//! Sums up a finished game: the scores by day, a verdict and how the time was spent.

use super::{Activity, Ending, GenZ, Kind, WEEKDAYS};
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

    /// A sentence or two about the score.
    pub(crate) fn verdict(&self) -> Vec<String> {
        match self.ending() {
            None => Vec::new(),
            Some(ending) if ending.is_early() => vec![
                "An early ending scores 0.".into(),
                format!("{} was the last straw.", WEEKDAYS[self.day]),
            ],
            Some(_) => self.tuning.variant.wording().verdict(self),
        }
    }

    /// How far the score is over or under what it takes to thrive.
    pub(super) fn gap_to_thriving(&self) -> String {
        let (score, least) = (self.score(), Ending::THRIVING_SCORE);
        if score < least {
            format!(
                "You were {} short of thriving, which takes {least}.",
                text::score(least - score)
            )
        } else {
            format!("You thrived, with {} to spare.", text::score(score - least))
        }
    }

    /// The verdict on a game of one week.
    pub(super) fn week_verdict(&self) -> Vec<String> {
        let score = self.score();
        let next = Ending::LEAST_SCORES
            .into_iter()
            .rfind(|&(_, least)| score < least);
        match next {
            Some((ending, least)) => {
                let gap = format!(
                    "You were {} short of {}.",
                    text::score(least - score),
                    ending.name()
                );
                [gap].into_iter().chain(self.hardest_day()).collect()
            }
            None => vec![self.gap_to_thriving(), self.thriving_since()],
        }
    }

    /// The night from which the score never fell below thriving.
    fn thriving_since(&self) -> String {
        let nights = &self.daily_scores()[1..];
        let last_low = nights
            .iter()
            .rposition(|&score| score < Ending::THRIVING_SCORE);
        match last_low.map_or(0, |day| day + 1) {
            day if day + 1 >= nights.len() => {
                format!("You reached {} on the last day.", Ending::THRIVING_SCORE)
            }
            day => format!(
                "You were at {} or more from {} on.",
                Ending::THRIVING_SCORE,
                WEEKDAYS[day]
            ),
        }
    }

    /// The day that took most off the score, if any took some.
    fn hardest_day(&self) -> Option<String> {
        let scores = self.daily_scores();
        let falls = scores.windows(2).map(|pair| pair[0] - pair[1]).enumerate();
        let (day, fall) = falls.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let cause = if self.days_lived[day].crashed {
            ", in a crash"
        } else {
            ""
        };
        (fall > 0.0).then(|| {
            format!(
                "The score fell most on {}{cause}, by {}.",
                WEEKDAYS[day],
                text::score(fall)
            )
        })
    }

    /// Three lines that count the activities, the skips and the crashes.
    pub(super) fn tally(&self) -> [String; 3] {
        let of_kind = |kind: Kind| {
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
            Kind::ALL
                .map(|kind| format!("{} {}", kind.name(), of_kind(kind)))
                .join(", "),
            format!(
                "Days skipped: {}. Days crashed: {}.",
                skips.count(),
                self.crashes()
            ),
        ]
    }
}
