//! Says what an advisor would do for the lion to act.

use super::race::SPRINT;
use super::{Advisor, Half, Lion, RandomEvent};

impl Lion {
    /// The events that an advisor would cancel on the rest of the way.
    pub(super) fn guarded_events(&self, advisor: Advisor) -> Vec<&RandomEvent> {
        let runner = self.race.runner();
        let halves = &Half::ALL[self.course.half(runner.tile) as usize..];
        let mut places: Vec<usize> = halves
            .iter()
            .flat_map(|&half| {
                self.course
                    .deck(runner.lane(), runner.age(&self.course), half)
            })
            .copied()
            .collect();
        places.sort_unstable();
        places.dedup();
        let events = places.into_iter().map(|place| self.course.event(place));
        events
            .filter(|event| event.points < 0 && event.advisor == Some(advisor))
            .collect()
    }

    /// What an advisor's power lets a lion do, in Legends.
    pub(super) fn power_text(advisor: Advisor) -> String {
        match advisor {
            Advisor::Rafiki => "hide from danger and keep your trail".into(),
            Advisor::Nala => "spin again for another number".into(),
            Advisor::Sarabi => "double this move's trail bonus".into(),
            Advisor::Zazu => "make each move 1 shorter".into(),
            Advisor::Sarafina => format!("make each move {SPRINT} longer"),
        }
    }

    /// The points that an advisor would save, in one half of the lane or in all that is left.
    fn points_saved(&self, advisor: Advisor, half: Option<Half>) -> i64 {
        let events = self.guarded_events(advisor).into_iter();
        let counted = events.filter(|event| half.is_none() || event.half == half);
        counted.map(|event| -i64::from(event.points)).sum()
    }

    /// What an advisor guards against, and how much that matters beside the other advisors.
    pub(super) fn protection(&self, advisor: Advisor) -> String {
        let saved = self.points_saved(advisor, None);
        let most = Advisor::ALL
            .map(|other| self.points_saved(other, None))
            .into_iter()
            .max()
            .unwrap_or(0);
        let when: &str =
            match Half::ALL.map(|half| 2 * self.points_saved(advisor, Some(half)) > saved) {
                [true, _] => ", mostly near the start",
                [_, true] => ", mostly near the end",
                _ => "",
            };
        let need: String = match saved {
            0 => "You will not need that on your path".into(),
            _ if 3 * saved >= 2 * most => format!("A big help on your path{when}"),
            _ if 3 * saved >= most => format!("Some help on your path{when}"),
            _ => "A little help on your path".into(),
        };
        let trouble = self.theme().guards(advisor).unwrap_or("trouble");
        format!("Keeps you safe from {trouble}. {need}.")
    }

    pub(super) fn advisor_summary(&self, advisor: Advisor) -> String {
        self.course.wording().advisor_summary(self, advisor)
    }
}
