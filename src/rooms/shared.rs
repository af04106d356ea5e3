//! What all the rooms of a server share.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use jiff::civil::Date;

use super::RoomCode;
use super::storage::RoomStorage;
use super::summary::RoomSummary;
use crate::catalogue::HostFiles;
use crate::engine::lock;
use crate::session::{Wakers, Workers};
use crate::store::Clock;

/// The storage, the clock and the list that every room uses.
pub(super) struct Shared {
    pub storage: Arc<dyn RoomStorage>,
    /// What the server was started with.
    pub host_files: HostFiles,
    pub clock: Clock,
    /// Every date that the clock has shown. Rooms grow idle by counting these, so a clock that
    /// jumps by years adds only one.
    pub days: Mutex<BTreeSet<Date>>,
    pub workers: Workers,
    /// Every open room, whether or not it is loaded.
    pub summaries: Mutex<BTreeMap<RoomCode, RoomSummary>>,
    /// The rooms whose last change could not be stored.
    pub unstored: Mutex<BTreeSet<RoomCode>>,
    /// Those who are looking at the list of rooms.
    pub lobby: Wakers,
}

impl Shared {
    pub(super) fn days_run(&self) -> usize {
        lock(&self.days).len()
    }

    /// The host's files that guests may play as they like.
    pub(super) fn public_files(&self) -> HostFiles {
        // A list that cannot be read has been logged, and stays private.
        let shared = self
            .storage
            .lists()
            .unwrap_or_default()
            .into_iter()
            .filter(|list| list.is_shared);
        let started_with = self
            .host_files
            .0
            .iter()
            .filter(|file| !file.is_private)
            .cloned();
        HostFiles(shared.map(|list| list.file).chain(started_with).collect())
    }
}
