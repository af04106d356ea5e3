//! All the rooms of a server, and a visitor's ways into them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::connection::Role;
use super::open_room::OpenRoom;
use super::record::RoomRecord;
use super::room::{Room, Shared};
use super::{Denied, Listing, RoomConnection, RoomOptions, RoomState};
use crate::content::FileError;
use crate::engine::lock;
use crate::session::{Wake, Wakers, Workers};
use crate::store::{Guest, RoomCode, ServerDir};

const MOST_ROOMS: usize = 1000;
/// Unfinished rooms that one guest may have opened.
const MOST_ROOMS_EACH: usize = 10;

/// Every room of a server, by its code.
pub(crate) struct RoomList {
    shared: Shared,
    by_code: Mutex<BTreeMap<RoomCode, Arc<Mutex<OpenRoom>>>>,
}

impl RoomList {
    /// Loads every stored room. Those that cannot be read are reported, and left alone.
    pub(crate) fn open(
        server_dir: Arc<ServerDir>,
        workers: Workers,
    ) -> (Arc<Self>, Vec<FileError>) {
        let shared = Shared {
            server_dir,
            workers,
            lobby: Wakers::default(),
        };
        let mut by_code = BTreeMap::new();
        let mut problems = Vec::new();
        for code in shared.server_dir.room_codes() {
            match Room::load(code.clone(), &shared) {
                Ok(room) => _ = by_code.insert(code, Arc::new(Mutex::new(OpenRoom::new(room)))),
                Err(problem) => problems.push(problem),
            }
        }
        let rooms = Self {
            shared,
            by_code: Mutex::new(by_code),
        };
        rooms.forget_unused();
        (Arc::new(rooms), problems)
    }

    fn all(&self) -> Vec<Arc<Mutex<OpenRoom>>> {
        lock(&self.by_code).values().cloned().collect()
    }

    /// Forgets the rooms that have closed or been abandoned.
    fn forget_unused(&self) {
        let all = self.all();
        for open in &all {
            let mut open = lock(open);
            if open.is_abandoned(all.len() >= MOST_ROOMS) {
                open.room.close();
            }
            if open.room.state() == RoomState::Closed {
                lock(&self.by_code).remove(&open.room.code);
            }
        }
    }

    fn find(&self, code: &RoomCode) -> Result<Arc<Mutex<OpenRoom>>, Denied> {
        let found = lock(&self.by_code).get(code).cloned();
        found
            .filter(|open| lock(open).room.state() != RoomState::Closed)
            .ok_or_else(|| Denied(format!("There is no room {code}.")))
    }

    fn add(
        &self,
        options: RoomOptions,
        opener: &Guest,
        mut code: RoomCode,
    ) -> Result<Arc<Mutex<OpenRoom>>, Denied> {
        options.check(&self.shared.server_dir)?;
        self.forget_unused();
        let all = self.all();
        let own = all
            .iter()
            .filter(|open| lock(open).is_kept_open_by(&opener.id))
            .count();
        Denied::unless(
            all.len() < MOST_ROOMS,
            "This server has all the rooms that it can hold.",
        )?;
        Denied::unless(
            own < MOST_ROOMS_EACH,
            &format!("You have {MOST_ROOMS_EACH} rooms open. Finish or close one first."),
        )?;
        let mut by_code = lock(&self.by_code);

        while by_code.contains_key(&code) || self.shared.server_dir.room_dir(&code).exists() {
            code = RoomCode::fresh();
        }
        let room = Room::new(code.clone(), RoomRecord::new(options, opener), &self.shared);
        let open = Arc::new(Mutex::new(OpenRoom::new(room)));
        by_code.insert(code, Arc::clone(&open));
        drop(by_code);
        lock(&open).room.save();
        Ok(open)
    }
}

/// A guest who is connected to a server, and may list, open and enter its rooms.
#[derive(Clone)]
pub(crate) struct Visitor {
    rooms: Arc<RoomList>,
    pub guest: Guest,
    wake: Wake,
    /// What this visitor needs to know: how friends get in, or how to come back.
    pub notes: Vec<String>,
}

impl Visitor {
    pub(crate) fn new(rooms: &Arc<RoomList>, guest: Guest, wake: Wake, notes: Vec<String>) -> Self {
        Self {
            rooms: Arc::clone(rooms),
            guest,
            wake,
            notes,
        }
    }

    pub(crate) fn server_dir(&self) -> &ServerDir {
        &self.rooms.shared.server_dir
    }

    /// The visitor's own rooms come first. The visitor is woken at the next change to the list.
    pub(crate) fn rooms(&self) -> Vec<Listing> {
        self.rooms.shared.lobby.add(&self.wake);
        let all = self.rooms.all();
        let mut listings: Vec<Listing> = all
            .iter()
            .filter_map(|open| lock(open).listing(&self.guest.id))
            .collect();
        listings.sort_by_key(|listing| {
            (
                listing.state == RoomState::Over,
                !listing.is_own,
                !listing.can_sit,
            )
        });
        listings
    }

    pub(crate) fn open(&self, options: RoomOptions) -> Result<RoomConnection, Denied> {
        self.open_as(options, RoomCode::fresh())
    }

    /// Opens a room with this code or, if it is taken, with a fresh one.
    pub(crate) fn open_as(
        &self,
        options: RoomOptions,
        code: RoomCode,
    ) -> Result<RoomConnection, Denied> {
        let role = if options.opener_plays {
            Role::Player
        } else {
            Role::Onlooker
        };
        RoomConnection::enter(
            self.rooms.add(options, &self.guest, code)?,
            &self.guest,
            &self.wake,
            role,
        )
    }

    /// Takes a free seat, or the one that is the visitor's.
    pub(crate) fn join(&self, code: &RoomCode) -> Result<RoomConnection, Denied> {
        RoomConnection::enter(
            self.rooms.find(code)?,
            &self.guest,
            &self.wake,
            Role::Player,
        )
    }

    pub(crate) fn watch(&self, code: &RoomCode) -> Result<RoomConnection, Denied> {
        RoomConnection::enter(
            self.rooms.find(code)?,
            &self.guest,
            &self.wake,
            Role::Onlooker,
        )
    }

    /// Goes into a listed room, in a seat if there is one to be had.
    pub(crate) fn enter(&self, listing: &Listing) -> Result<RoomConnection, Denied> {
        if listing.can_sit {
            self.join(&listing.code)
        } else {
            self.watch(&listing.code)
        }
    }

    /// A race as CSV, for whoever opened it.
    pub(crate) fn results(&self, code: &RoomCode) -> Result<String, Denied> {
        let open = self.rooms.find(code)?;
        lock(&open).results(&self.guest.id)
    }
}
