//! A visitor's ways into a server's rooms.

use std::sync::Arc;

use super::connection::Role;
use super::{Denied, Guest, Listing, RoomCode, RoomConnection, RoomList, RoomOptions, RoomState};
use crate::catalogue::HostFiles;
use crate::session::Wake;

/// A guest who is connected to a server, and may list, open and enter its rooms.
#[derive(Clone)]
pub(crate) struct Visitor {
    rooms: Arc<RoomList>,
    pub guest: Guest,
    wake: Wake,
    /// What this visitor needs to know: how friends get in, or how to come back.
    pub notes: Vec<String>,
    /// How a guest can be themselves on another computer. The host has none.
    pub return_line: Option<String>,
}

impl Visitor {
    pub(crate) fn new(rooms: &Arc<RoomList>, guest: Guest, wake: Wake, notes: Vec<String>) -> Self {
        Self {
            rooms: Arc::clone(rooms),
            guest,
            wake,
            notes,
            return_line: None,
        }
    }

    pub(crate) fn host_files(&self) -> &HostFiles {
        &self.rooms.shared.host_files
    }

    /// For the host, why the server is not saving, if it is not.
    pub(crate) fn server_problem(&self) -> Option<String> {
        if self.guest.id.is_host() {
            self.rooms.shared.storage.problem()
        } else {
            None
        }
    }

    /// The visitor's own rooms come first. The visitor is woken at the next change to the list.
    pub(crate) fn rooms(&self) -> Vec<Listing> {
        self.rooms.shared.lobby.add(&self.wake);
        let mut listings: Vec<Listing> = self.rooms.listings(&self.guest.id);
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
        self.rooms.results(code, &self.guest.id)
    }
}
