//! A visitor's ways into a room.

use super::connection::Role;
use super::record::RoomRecord;
use super::{Denied, Listing, RoomCode, RoomConnection, RoomOptions, Visitor};

impl Visitor {
    pub(crate) fn open(&self, options: RoomOptions) -> Result<RoomConnection, Denied> {
        self.open_as(options, RoomCode::fresh())
    }

    /// Opens a room with this code or, if it is taken, with a fresh one.
    pub(crate) fn open_as(
        &self,
        options: RoomOptions,
        code: RoomCode,
    ) -> Result<RoomConnection, Denied> {
        Denied::unless(
            self.has_phrase(),
            "Opening a room needs the pass phrase. Give it under Together.",
        )?;
        let role = if options.opener_plays {
            Role::Player
        } else {
            Role::Onlooker
        };
        RoomConnection::enter(
            self.rooms.add(
                RoomRecord::new(code, options, &self.guest),
                &self.files_for_rooms(),
            )?,
            self,
            role,
        )
    }

    /// Takes a free seat, or the one that is the visitor's.
    pub(crate) fn join(&self, code: &RoomCode) -> Result<RoomConnection, Denied> {
        RoomConnection::enter(self.rooms.find(code)?, self, Role::Player)
    }

    pub(crate) fn watch(&self, code: &RoomCode) -> Result<RoomConnection, Denied> {
        RoomConnection::enter(self.rooms.find(code)?, self, Role::Onlooker)
    }

    /// Goes into a listed room, in a seat if there is one to be had.
    pub(crate) fn enter(&self, listing: &Listing) -> Result<RoomConnection, Denied> {
        if listing.can_sit {
            self.join(&listing.code)
        } else {
            self.watch(&listing.code)
        }
    }
}
