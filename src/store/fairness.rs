//! Luck that a player has seen outside the game that it belongs to.
//!
//! A chosen seed, a branch, a second copy, a review and a deleted daily all show what a seed
//! deals. Each leaves an empty file named after the seed, and a game that finds one is unranked.

use std::path::PathBuf;

use super::Store;
use super::disk::write_quickly;
use crate::engine::Header;

/// Who has seen a seed's luck.
#[derive(Clone, Copy)]
pub(super) enum Witness<'a> {
    /// Whoever typed the seed in, under any name.
    Anyone,
    /// The first seat of a game, since others may still have a fair try at the same daily.
    Player(&'a str),
}

impl Store {
    fn sighting(&self, header: &Header, witness: Witness) -> PathBuf {
        let name = match witness {
            Witness::Anyone => "",
            Witness::Player(name) => name,
        };
        let file = format!("{}-{:016x}", header.game, header.seed.fingerprint(name));
        self.data.join("seeds").join(file)
    }

    /// Where this fails, so does saving, and the player is told of that.
    pub(super) fn note_luck_seen(&self, header: &Header, witness: Witness) {
        let path = self.sighting(header, witness);
        if !path.exists() {
            _ = write_quickly(&path, "");
        }
    }

    /// Takes a ranked game off the leaderboards if its luck has been seen elsewhere.
    pub(super) fn check_fairness(&self, header: &mut Header, first_seat: &str) {
        if header.unranked().is_none() {
            header.chosen_seed = self.sighting(header, Witness::Anyone).exists();
            header.assisted = self.sighting(header, Witness::Player(first_seat)).exists();
        }
    }
}
