//! All that a server keeps, with no network: its database, its rooms and its guests' stores.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

use super::database::{Database, GuestStorage};
use super::folder::{FolderLock, ServerFolder};
use super::log::{Log, LogEcho};
use crate::catalogue::HostFiles;
use crate::engine::lock;
use crate::rooms::{Guest, GuestId, RoomList};
use crate::session::Workers;
use crate::store::{AsGuest, FailedSaves, Store};

/// A server's stored things, open for use.
pub(crate) struct ServerData {
    pub database: Arc<Database>,
    pub rooms: Arc<RoomList>,

    host: Store,
    /// Each guest's own saves that have failed. They are tried again after the guest has left.
    failed_saves: Mutex<HashMap<GuestId, FailedSaves>>,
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
        let database = Database::open(&folder.0, host, log)?;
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

    /// Where someone's own settings and games are.
    pub(crate) fn store_of(&self, guest: &Guest) -> Store {
        if guest.id.is_host() {
            return self.host.clone();
        }
        let storage = GuestStorage {
            database: Arc::clone(&self.database),
            guest: guest.clone(),
        };
        let as_guest = AsGuest {
            name: guest.name.clone(),
            host_files: self.rooms.public_files(),
            scores: self.database.clone(),
        };
        let failed_saves = lock(&self.failed_saves)
            .entry(guest.id.clone())
            .or_default()
            .clone();
        Store::for_guest(Arc::new(storage), as_guest, self.host.clock, failed_saves)
    }

    /// Ends a visit that [`Database::admit`] began.
    pub(crate) fn leave(&self, guest: &GuestId) {
        self.database.leave(guest);
        self.forget_absent_newcomers();
    }

    /// Whether the database has everything that has been played.
    pub(crate) fn is_all_stored(&self) -> bool {
        self.rooms.is_all_stored() && lock(&self.failed_saves).values().all(FailedSaves::is_empty)
    }

    /// Tries every failed save again, and closes and unloads idle rooms.
    pub(crate) fn upkeep(&self) {
        self.rooms.upkeep(self.host.clock.now());
        let all: Vec<FailedSaves> = lock(&self.failed_saves).values().cloned().collect();
        for failed in all {
            // The database logs why any still fails.
            failed.retry();
        }
        lock(&self.failed_saves).retain(|_, failed| failed.is_shared() || !failed.is_empty());
        self.database.write_copies_for_host();
        self.forget_absent_newcomers();
    }

    fn forget_absent_newcomers(&self) {
        if self.is_all_stored() {
            self.database.forget_absent_newcomers();
        }
    }
}

#[cfg(test)]
impl ServerData {
    /// With jobs that run at once.
    pub(crate) fn for_test(host: &Store, host_files: HostFiles) -> Self {
        Self::open(host, host_files, Workers::inline(), LogEcho::Nowhere).unwrap()
    }

    /// Lets in a guest whose key goes with their name.
    pub(crate) fn visitor(&self, name: &str) -> crate::rooms::Visitor {
        self.visitor_with_id(&GuestId::of_key(name.as_bytes()), name)
    }

    pub(crate) fn visitor_with_id(&self, id: &GuestId, name: &str) -> crate::rooms::Visitor {
        let guest = self.database.admit(id, name, None).unwrap().guest;
        crate::rooms::Visitor::new(&self.rooms, guest, Workers::inline().wake, Vec::new())
    }
}
