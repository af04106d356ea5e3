//! All that a server keeps, with no network: its database, its rooms and its guests' stores.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::database::{Database, GuestStorage};
use super::folder::{FolderLock, ServerFolder};
use super::log::{Log, LogEcho};
use crate::catalogue::HostFiles;
use crate::engine::{PersonId, lock};
use crate::rooms::{Guest, RoomList};
use crate::session::{Wake, Workers};
use crate::store::{AsGuest, FailedSaves, Store};

/// A server's stored things, open for use.
pub(crate) struct ServerData {
    pub database: Arc<Database>,
    pub rooms: Arc<RoomList>,

    pub(super) host: Store,
    /// Each guest's own saves that have failed. They are tried again after the guest has left.
    failed_saves: Mutex<HashMap<PersonId, FailedSaves>>,
    _lock: FolderLock,
}

impl ServerData {
    /// `workers` run the computer's moves and the hints in rooms.
    pub(crate) fn open(
        host: &Store,
        host_files: HostFiles,
        workers: Workers,
        echo: LogEcho,
    ) -> io::Result<Self> {
        let folder = ServerFolder::of(host);
        let folder_lock = folder.lock()?;
        let log = Arc::new(Log {
            path: folder.0.join("log.txt"),
            echo,
        });
        let database = Database::open(&folder.0, host, &host_files, log)?;
        let rooms = RoomList::open(database.clone(), host_files, host.clock, workers)?;
        let data = Self {
            database,
            rooms,
            host: host.clone(),
            failed_saves: Mutex::default(),
            _lock: folder_lock,
        };
        data.upkeep();
        Ok(data)
    }

    /// Where a guest's own settings and games are, for one visit.
    pub(super) fn guest_store(
        &self,
        guest: &Guest,
        has_phrase: &Arc<AtomicBool>,
        wake: Wake,
    ) -> Store {
        let storage = Arc::new(GuestStorage {
            database: Arc::clone(&self.database),
            guest: guest.clone(),
            has_phrase: Arc::clone(has_phrase),
            wake,
        });
        let as_guest = AsGuest {
            host_files: self.rooms.public_files(),
            scores: storage.clone(),
        };
        let failed_saves = lock(&self.failed_saves)
            .entry(guest.id)
            .or_default()
            .clone();
        Store::for_guest(storage, as_guest, self.host.clock, failed_saves)
    }

    /// Whether the database has everything that has been played.
    pub(crate) fn is_all_stored(&self) -> bool {
        self.rooms.is_all_stored() && lock(&self.failed_saves).values().all(FailedSaves::is_empty)
    }

    /// Tries every failed save again, and closes and unloads idle rooms.
    pub(crate) fn upkeep(&self) {
        self.rooms.upkeep();
        let all: Vec<FailedSaves> = lock(&self.failed_saves).values().cloned().collect();
        for failed in all {
            // The database logs why any still fails.
            failed.retry();
        }
        lock(&self.failed_saves).retain(|_, failed| failed.is_shared() || !failed.is_empty());
        // Each failure is logged, and tried again.
        _ = self.database.write_copies_for_host();
        self.forget_absent_newcomers();
        self.database.checkpoint_if_quiet();
    }

    /// A failure has been logged, and leaves them for the next upkeep.
    pub(super) fn forget_absent_newcomers(&self) {
        if self.is_all_stored() {
            _ = self.database.forget_absent_newcomers();
        }
    }
}
