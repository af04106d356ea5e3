//! A visitor's ways into a room.

use jiff::civil::Date;

use super::connection::Role;
use super::record::{Assignment, RoomRecord};
use super::{Denied, Listing, RoomCode, RoomConnection, RoomOptions, SavedList, Visitor};
use crate::catalogue::HostFiles;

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

    /// Opens a class's race. With a last day, pupils play it in their own time.
    pub(crate) fn open_lesson(
        &self,
        class: &str,
        list: &SavedList,
        open_until: Option<Date>,
    ) -> Result<RoomConnection, Denied> {
        Denied::unless(self.guest.id.is_host(), "Classes are for the host.")?;
        self.desk().add_class(class)?;
        let files = HostFiles(vec![list.file.clone()]);
        let mut record = RoomRecord::new(
            RoomCode::fresh(),
            RoomOptions::of_lesson(&files),
            &self.guest,
        );
        record.assignment = Some(Assignment {
            id: rand::random(),
            class: class.into(),
            began_on: None,
            last_day: open_until,
            is_ended: false,
        });
        RoomConnection::enter(self.rooms.add(record, &files)?, self, Role::Onlooker)
    }
}
