//! Luck that a player has seen outside the game that it belongs to.
//!
//! A chosen seed, a branch, a second copy, a review and a deleted daily all show what a seed
//! deals. Each leaves an empty file named after the seed, and a game that finds one is unranked.

use std::sync::Arc;

use super::FailedSaves;
use super::storage::Documents;
use crate::engine::Header;

/// Who has seen a seed's luck.
#[derive(Clone, Copy)]
pub(super) enum SeenBy<'a> {
    /// Whoever typed the seed in, under any name.
    Anyone,
    /// The first seat of a game, since others may still have a fair try at the same daily.
    Player(&'a str),
}

/// The notes about whose luck has been seen.
#[derive(Clone)]
pub(super) struct SeenLuck {
    pub documents: Arc<dyn Documents>,
    pub failed_saves: FailedSaves,
}

impl SeenLuck {
    fn note_name(&self, header: &Header, seen_by: SeenBy) -> String {
        let name = match seen_by {
            SeenBy::Anyone => "",
            SeenBy::Player(name) => name,
        };
        format!(
            "seeds/{}-{:016x}",
            header.game,
            header.seed.fingerprint(name)
        )
    }

    pub(super) fn note(&self, header: &Header, seen_by: SeenBy) {
        let name = self.note_name(header, seen_by);
        if !self.documents.exists(&name) {
            let documents = Arc::clone(&self.documents);
            let save = Box::new(move || documents.write(&name, ""));
            self.failed_saves.try_or_keep("game", save, None);
        }
    }

    /// Takes a ranked game off the leaderboards if its luck has been seen elsewhere.
    pub(super) fn check_fairness(&self, header: &mut Header, first_seat: &str) {
        if header.unranked().is_none() {
            header.chosen_seed = self
                .documents
                .exists(&self.note_name(header, SeenBy::Anyone));
            header.assisted = self
                .documents
                .exists(&self.note_name(header, SeenBy::Player(first_seat)));
        }
    }
}
