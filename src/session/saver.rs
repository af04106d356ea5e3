//! How a session's game is kept.

use std::path::PathBuf;

use crate::catalogue::Playable;
use crate::engine::Playthrough;
use crate::store::GameFile;

/// Keeps one game. A session calls it after every change, before anyone can see that change.
pub(crate) trait GameSaver<G: Playable>: Send {
    /// It may mark the game as unranked. An error is a sentence for the player, and play goes on.
    fn save(&mut self, game: &mut Playthrough<G>) -> Result<(), String>;

    /// Whether another window has opened the game since, and goes on with it.
    fn is_taken_over(&self) -> bool {
        false
    }

    /// Where a finished game's report has been written, if it has.
    fn results_path(&self, _: &Playthrough<G>) -> Option<PathBuf> {
        None
    }
}

impl<G: Playable> GameSaver<G> for GameFile {
    fn save(&mut self, game: &mut Playthrough<G>) -> Result<(), String> {
        self.save_change(game)
    }

    fn is_taken_over(&self) -> bool {
        Self::is_taken_over(self)
    }

    fn results_path(&self, game: &Playthrough<G>) -> Option<PathBuf> {
        Self::results_path(self, game).filter(|path| path.exists())
    }
}
