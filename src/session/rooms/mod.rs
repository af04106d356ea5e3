//! Playing together: rooms and races, and the hall that holds them. Nothing here knows a network.

mod actions;
mod board;
mod connection;
mod plan;
mod room;
mod standings;
mod view;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

pub(crate) use self::actions::{PHRASES, RoomAction};
pub(crate) use self::connection::RoomConnection;
pub(crate) use self::plan::{RoomKind, RoomOptions};
use self::room::Room;
pub(crate) use self::standings::{Place, Standings};
pub(crate) use self::view::{Listing, RoomState, RoomView};
use super::{Wake, Workers};
use crate::content::FileError;
use crate::engine::lock;
use crate::store::{Guest, RoomCode, ServerDir};

const MOST_ROOMS: usize = 1000;
/// Unfinished rooms that one guest may have opened.
const MOST_ROOMS_EACH: usize = 10;

/// Why something was not done, as a sentence for the guest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Denied(pub String);

impl Denied {
    fn unless(holds: bool, reason: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self(reason.into())) }
    }
}

/// Wakes a set of clients. It has its own lock, so that it can be rung from anywhere.
#[derive(Clone, Default)]
struct Bell(Arc<Mutex<Vec<Wake>>>);

impl Bell {
    fn add(&self, wake: &Wake) {
        let mut listeners = lock(&self.0);
        if !listeners.iter().any(|other| Arc::ptr_eq(other, wake)) {
            listeners.push(Arc::clone(wake));
        }
    }

    fn remove(&self, wake: &Wake) {
        lock(&self.0).retain(|other| !Arc::ptr_eq(other, wake));
    }

    fn ring(&self) {
        for wake in lock(&self.0).iter() {
            wake();
        }
    }

    /// Only those who add themselves again hear the next.
    fn ring_once(&self) {
        for wake in std::mem::take(&mut *lock(&self.0)) {
            wake();
        }
    }
}

/// What all rooms share.
#[derive(Clone)]
struct Venue {
    server_dir: Arc<ServerDir>,
    workers: Workers,
    /// Those who are looking at the list of rooms.
    lobby: Bell,
}

pub(crate) struct RoomList {
    venue: Venue,
    rooms: Mutex<BTreeMap<RoomCode, Arc<Mutex<Room>>>>,
}

impl RoomList {
    /// Takes up every room that was left. Those that cannot be read are returned, and left alone.
    pub(crate) fn open(
        server_dir: Arc<ServerDir>,
        workers: Workers,
    ) -> (Arc<Self>, Vec<FileError>) {
        let venue = Venue { server_dir, workers, lobby: Bell::default() };
        let mut rooms = BTreeMap::new();
        let mut problems = Vec::new();
        for code in venue.server_dir.room_codes() {
            match Room::reopen(code.clone(), &venue) {
                Ok(room) => _ = rooms.insert(code, Arc::new(Mutex::new(room))),
                Err(problem) => problems.push(problem),
            }
        }
        let rooms = Self { venue, rooms: Mutex::new(rooms) };
        rooms.tidy();
        (Arc::new(rooms), problems)
    }

    fn all(&self) -> Vec<Arc<Mutex<Room>>> {
        lock(&self.rooms).values().cloned().collect()
    }

    /// Forgets the rooms that have closed or been abandoned.
    fn tidy(&self) {
        let all = self.all();
        for room in &all {
            let mut room = lock(room);
            if room.is_abandoned(all.len() >= MOST_ROOMS) {
                room.close();
            }
            if room.state() == RoomState::Closed {
                lock(&self.rooms).remove(&room.code);
            }
        }
    }
}

/// One connection's way into the hall.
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
        Self { rooms: Arc::clone(rooms), guest, wake, notes }
    }

    pub(crate) fn server_dir(&self) -> &ServerDir {
        &self.rooms.venue.server_dir
    }

    /// The visitor's own rooms first. They are woken at the next change to the list.
    pub(crate) fn rooms(&self) -> Vec<Listing> {
        self.rooms.venue.lobby.add(&self.wake);
        let rooms = self.rooms.all();
        let mut listings: Vec<Listing> =
            rooms.iter().filter_map(|room| lock(room).listing(&self.guest.id)).collect();
        listings.sort_by_key(|listing| {
            (listing.state == RoomState::Over, !listing.is_own, !listing.can_sit)
        });
        listings
    }

    pub(crate) fn open(&self, plan: RoomOptions) -> Result<RoomConnection, Denied> {
        plan.check(self.server_dir())?;
        self.rooms.tidy();
        let all = self.rooms.all();
        let own = all.iter().filter(|room| lock(room).is_kept_open_by(&self.guest.id)).count();
        Denied::unless(all.len() < MOST_ROOMS, "This server has all the rooms that it can hold.")?;
        Denied::unless(
            own < MOST_ROOMS_EACH,
            &format!("You have {MOST_ROOMS_EACH} rooms open. Finish or close one first."),
        )?;
        let venue = &self.rooms.venue;
        let sits = plan.opener_plays;
        let mut rooms = lock(&self.rooms.rooms);
        let is_free = |code: &RoomCode| {
            !rooms.contains_key(code) && !venue.server_dir.room_store(code).has_room()
        };
        let code =
            std::iter::repeat_with(RoomCode::fresh).find(is_free).unwrap_or_else(RoomCode::fresh);
        let room = Arc::new(Mutex::new(Room::new(code.clone(), plan, &self.guest, venue)));
        rooms.insert(code, Arc::clone(&room));
        drop(rooms);
        lock(&room).save();
        RoomConnection::enter(room, self, sits)
    }

    /// Takes a free seat, or the one that is the visitor's.
    pub(crate) fn join(&self, code: &RoomCode) -> Result<RoomConnection, Denied> {
        RoomConnection::enter(self.room(code)?, self, true)
    }

    pub(crate) fn watch(&self, code: &RoomCode) -> Result<RoomConnection, Denied> {
        RoomConnection::enter(self.room(code)?, self, false)
    }

    /// Goes into a listed room, in a seat if there is one to be had.
    pub(crate) fn enter(&self, listing: &Listing) -> Result<RoomConnection, Denied> {
        RoomConnection::enter(self.room(&listing.code)?, self, listing.can_sit)
    }

    /// A race as CSV, for whoever opened it.
    pub(crate) fn results(&self, code: &RoomCode) -> Result<String, Denied> {
        let room = self.room(code)?;
        lock(&room).results(&self.guest.id)
    }

    fn room(&self, code: &RoomCode) -> Result<Arc<Mutex<Room>>, Denied> {
        let room = lock(&self.rooms.rooms).get(code).cloned();
        room.filter(|room| lock(room).state() != RoomState::Closed)
            .ok_or_else(|| Denied(format!("There is no room {code}.")))
    }
}
