//! How a player is getting on at one game, and what to practise next.

use super::PuzzleCourse;
use crate::catalogue::GameId;
use crate::engine::{JobControl, Stopped};
use crate::store::{Person, Practice, Store};
use crate::text::count;

/// A player's puzzles and reviews in one game.
pub(crate) struct ProgressReport {
    pub practice: Practice,
    /// Of each reviewed game, the oldest first.
    pub accuracies: Vec<f64>,
    pub mistakes_due: usize,
}

impl ProgressReport {
    pub(crate) fn new(
        store: &Store,
        game: GameId,
        player: &Person,
        control: &JobControl,
    ) -> Result<Self, Stopped> {
        let practice = store.puzzles.practice(game, player);
        let reviewed = store
            .reviews
            .of_player(&store.games, game, player.id, control)?;
        let today = store.clock.today();
        Ok(Self {
            accuracies: reviewed.iter().map(|review| review.accuracy).collect(),
            mistakes_due: reviewed
                .iter()
                .map(|review| review.due(&practice, today).len())
                .sum(),
            practice,
        })
    }

    /// What to practise next, and why.
    pub(crate) fn advice(&self) -> (PuzzleCourse, String) {
        if self.mistakes_due > 0 {
            return (
                PuzzleCourse::Mistakes,
                format!(
                    "{} from your own games",
                    count(self.mistakes_due, "mistake")
                ),
            );
        }
        let weakest = self.practice.themes_by_need()[0];
        let theme = weakest.theme;
        let why = if weakest.tried == 0 {
            "which you have yet to try"
        } else {
            "your weakest theme"
        };
        (
            PuzzleCourse::Rated {
                theme: Some(theme),
                seed: None,
            },
            format!("{}, {why}", theme.name),
        )
    }
}
