//! Saves that failed, kept after their game or table is left so that they can be tried again.

use std::io;
use std::sync::{Arc, Mutex};

use crate::engine::{RecordId, lock};

/// One save, which can be tried any number of times.
pub(super) type Save = Box<dyn Fn() -> io::Result<()> + Send>;

/// A save that is waiting for its next try.
struct FailedSave {
    /// Such as "game".
    what: &'static str,
    /// The game whose moves it has, if any.
    game: Option<RecordId>,
    save: Save,
}

/// The saves that have failed. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct FailedSaves(Arc<Mutex<Vec<FailedSave>>>);

impl FailedSaves {
    /// Tries a save, and keeps it if it fails.
    pub(super) fn try_or_keep(&self, what: &'static str, game: Option<RecordId>, save: Save) {
        if save().is_err() {
            lock(&self.0).push(FailedSave { what, game, save });
        }
    }

    pub(super) fn has_moves_of(&self, game: &RecordId) -> bool {
        lock(&self.0)
            .iter()
            .any(|failed| failed.game.as_ref() == Some(game))
    }

    pub(crate) fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    /// Whether any other clone exists.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// Tries every one again. Returns what to tell the player if any still fails.
    pub(crate) fn retry(&self) -> Option<String> {
        let mut message = None;
        lock(&self.0).retain(|failed| {
            let Err(error) = (failed.save)() else {
                return false;
            };
            message = Some(format!(
                "The latest changes to a {} are not saved: {error}.",
                failed.what
            ));
            true
        });
        message
    }
}
