//! Whose a store is, and the limits that follow from that.

use std::fs;
use std::path::PathBuf;

/// The most games, tables and tries at puzzles that one guest may keep.
pub(crate) const MOST_GAMES: usize = 2000;
pub(super) const MOST_TABLES: usize = 100;
pub(super) const MOST_TRIES: usize = 20_000;

/// Whose files these are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    /// Whoever runs the program.
    LocalPlayer,
    /// A visitor to a server, who has quotas, is shown no path and may name none.
    Guest,
}

impl Owner {
    /// Whether the files in these folders leave no room for another.
    pub(super) fn has_used_up(self, most: usize, folders: &[PathBuf]) -> bool {
        let count = |folder: &PathBuf| fs::read_dir(folder).map_or(0, Iterator::count);
        self == Self::Guest && folders.iter().map(count).sum::<usize>() >= most
    }
}
