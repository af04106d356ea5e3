//! How a player is getting on at one game, and what to practise next.

use super::Course;
use crate::catalogue::GameId;
use crate::engine::{Stopped, Watch};
use crate::store::{Practice, Store};
use crate::text::count;

pub(crate) struct Report {
    pub practice: Practice,
    /// Of each reviewed game, the oldest first.
    pub accuracies: Vec<f64>,
    pub mistakes_due: usize,
}

impl Report {
    pub(crate) fn new(
        store: &Store,
        game: GameId,
        player: &str,
        watch: &Watch,
    ) -> Result<Self, Stopped> {
        let practice = store.practice(game, player);
        let reviewed = store.reviewed(game, player, watch)?;
        let today = store.now().date();
        Ok(Self {
            accuracies: reviewed.iter().map(|review| review.accuracy).collect(),
            mistakes_due: reviewed.iter().map(|review| review.due(&practice, today).len()).sum(),
            practice,
        })
    }

    /// What to practise next, and why.
    pub(crate) fn advice(&self) -> (Course, String) {
        if self.mistakes_due > 0 {
            return (
                Course::Mistakes,
                format!("{} from your own games", count(self.mistakes_due, "mistake")),
            );
        }
        let weakest = self.practice.themes_by_need()[0];
        let theme = weakest.theme;
        let why =
            if weakest.tried == 0 { "which you have yet to try" } else { "your weakest theme" };
        (Course::Rated { theme: Some(theme), seed: None }, format!("{}, {why}", theme.name))
    }
}
