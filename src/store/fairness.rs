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
pub(super) enum SeenBy {
    /// Whoever typed the seed in, under any name.
    Anyone,
    /// The game's first player, since others may still have a fair try at the same daily.
    FirstPlayer,
}

/// The notes about whose luck has been seen.
#[derive(Clone)]
pub(super) struct SeenLuck {
    pub documents: Arc<dyn Documents>,
    pub failed_saves: FailedSaves,
}

fn note_name(header: &Header, who: &str) -> String {
    format!(
        "seeds/{}-{:016x}",
        header.game,
        header.seed.fingerprint(who)
    )
}

impl SeenBy {
    fn note_name(self, header: &Header) -> String {
        let who: String = match (self, header.owners().next()) {
            (Self::Anyone, _) => String::new(),
            (Self::FirstPlayer, Some((_, person))) => person.to_string(),
            (Self::FirstPlayer, None) => "nobody".into(),
        };
        note_name(header, &who)
    }
}

impl SeenLuck {
    pub(super) fn note(&self, header: &Header, seen_by: SeenBy) {
        let name = seen_by.note_name(header);
        if !self.documents.exists(&name) {
            let documents = Arc::clone(&self.documents);
            let save = Box::new(move || documents.write(&name, ""));
            self.failed_saves.try_or_keep("game", None, save);
        }
    }

    /// Takes a ranked game off the leaderboards if its luck has been seen elsewhere.
    pub(super) fn check_fairness(&self, header: &mut Header, first_seat: &str) {
        if header.unranked().is_none() {
            header.chosen_seed = self.documents.exists(&SeenBy::Anyone.note_name(header));
            // A stored note may be under the player's name, and not their id.
            header.assisted = self
                .documents
                .exists(&SeenBy::FirstPlayer.note_name(header))
                || self.documents.exists(&note_name(header, first_seat));
        }
    }
}
