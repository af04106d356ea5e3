//! A visitor's ways into a server's rooms.

use std::sync::Arc;

use jiff::civil::Date;

use super::connection::Role;
use super::record::RoomRecord;
use super::{Denied, Guest, Listing, RoomCode, RoomConnection, RoomList, RoomOptions, RoomState};
use super::{Desk, SavedList, WordMark, words_to_learn};
use crate::catalogue::{GameId, HostFiles, Options};
use crate::session::Wake;

/// What the list of `recess serve --words` is called on the desk.
const STARTED_WITH: &str = "The server's list";

/// Makes the links that a browser opens.
pub(crate) trait RoomLinks: Send + Sync {
    fn to_server(&self) -> String;
    fn to_room(&self, room: &RoomCode) -> String;
}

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
    /// `None` if the server has no page.
    pub links: Option<Arc<dyn RoomLinks>>,
}

impl Visitor {
    pub(crate) fn new(rooms: &Arc<RoomList>, guest: Guest, wake: Wake, notes: Vec<String>) -> Self {
        Self {
            rooms: Arc::clone(rooms),
            guest,
            wake,
            notes,
            return_line: None,
            links: None,
        }
    }

    pub(crate) fn host_files(&self) -> &HostFiles {
        &self.rooms.shared.host_files
    }

    /// The host's files that this guest's rooms get. Whoever opens a race can see its words, so a
    /// private list is for the host's rooms alone.
    pub(crate) fn files_for_rooms(&self) -> HostFiles {
        let mut files = self.rooms.public_files();
        if self.guest.id.is_host() {
            files.0.splice(0..0, self.host_files().0.iter().cloned());
        }
        files
    }

    /// Only the host's screens may use it.
    pub(crate) fn desk(&self) -> &dyn Desk {
        self.rooms.shared.storage.as_ref()
    }

    /// The saved lists, and the one that the server was started with.
    pub(crate) fn lists(&self) -> std::io::Result<Vec<SavedList>> {
        let mut lists = self.desk().lists()?;
        if let Some(file) = self.host_files().for_game(GameId::Hangman)
            && lists.iter().all(|list| list.name != STARTED_WITH)
        {
            lists.push(SavedList {
                name: STARTED_WITH.into(),
                file: file.clone(),
                is_shared: !file.is_private,
            });
        }
        Ok(lists)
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
        let mut record = RoomRecord::new(RoomOptions::of_lesson(&files), &self.guest);
        (record.class, record.open_until) = (Some(class.into()), open_until);
        RoomConnection::enter(
            self.rooms.add(record, &files, RoomCode::fresh())?,
            &self.guest,
            &self.wake,
            Role::Onlooker,
        )
    }

    pub(crate) fn delete_pupil(&self, pupil: &Guest) -> Result<(), Denied> {
        self.rooms.remove_everywhere(pupil)?;
        Ok(self.desk().delete_pupil(pupil)?)
    }

    /// Deletes a class, and each pupil who is in no other.
    pub(crate) fn delete_class(&self, class: &str) -> Result<(), Denied> {
        let mut elsewhere: Vec<Guest> = Vec::new();
        for other in self
            .desk()
            .classes()?
            .iter()
            .filter(|&other| other != class)
        {
            elsewhere.extend(
                self.desk()
                    .class_marks(other)?
                    .0
                    .into_iter()
                    .map(|(pupil, _)| pupil),
            );
        }
        for (pupil, _) in self
            .desk()
            .class_marks(class)?
            .0
            .iter()
            .filter(|(pupil, _)| !elsewhere.contains(pupil))
        {
            self.delete_pupil(pupil)?;
        }
        Ok(self.desk().delete_class(class)?)
    }

    pub(crate) fn own_marks(&self) -> std::io::Result<Vec<WordMark>> {
        self.desk().marks_of(&self.guest.id)
    }

    /// A game of the words that the visitor has still to learn.
    pub(crate) fn practice(&self) -> Result<Options, Denied> {
        let marks = self.own_marks()?;
        let missed = words_to_learn(&marks);
        Denied::unless(!missed.is_empty(), "You have no words left to learn.")?;
        let files = HostFiles::of_words(
            missed
                .iter()
                .map(|mark| (mark.word.as_str(), mark.clue.as_deref())),
        );
        let mut options = files.options(GameId::Hangman, std::slice::from_ref(&self.guest.name));
        options.set_mode("list")?;
        Ok(options)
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
            self.rooms.add(
                RoomRecord::new(options.clone(), &self.guest),
                &self.files_for_rooms(),
                code,
            )?,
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
