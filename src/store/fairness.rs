//! Luck that a player has seen outside the game that it belongs to.
//!
//! A chosen seed, a branch, a second copy, a review and a deleted daily all show what a seed
//! deals. Each leaves an empty file named after the seed, and a game that finds one is unranked.

use std::path::PathBuf;

use super::disk::write_quickly;
use crate::engine::Header;

/// Who has seen a seed's luck.
#[derive(Clone, Copy)]
pub(super) enum SeenBy<'a> {
    /// Whoever typed the seed in, under any name.
    Anyone,
    /// The first seat of a game, since others may still have a fair try at the same daily.
    Player(&'a str),
}

/// The folder of notes about whose luck has been seen.
#[derive(Clone)]
pub(super) struct SeenLuck(pub PathBuf);

impl SeenLuck {
    fn note_path(&self, header: &Header, seen_by: SeenBy) -> PathBuf {
        let name = match seen_by {
            SeenBy::Anyone => "",
            SeenBy::Player(name) => name,
        };
        let file = format!("{}-{:016x}", header.game, header.seed.fingerprint(name));
        self.0.join(file)
    }

    /// Where this fails, so does saving, and the player is told of that.
    pub(super) fn note(&self, header: &Header, seen_by: SeenBy) {
        let path = self.note_path(header, seen_by);
        if !path.exists() {
            _ = write_quickly(&path, "");
        }
    }

    /// Takes a ranked game off the leaderboards if its luck has been seen elsewhere.
    pub(super) fn check_fairness(&self, header: &mut Header, first_seat: &str) {
        if header.unranked().is_none() {
            header.chosen_seed = self.note_path(header, SeenBy::Anyone).exists();
            header.assisted = self.note_path(header, SeenBy::Player(first_seat)).exists();
        }
    }
}
