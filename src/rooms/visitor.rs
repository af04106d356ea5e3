//! Someone who is connected to a server, and what they may see and do outside its rooms.

use std::sync::Arc;

use super::classes::{Card, Digits, Pupil, Teacher, cards_page};
use super::{Account, Denied, Desk, Guest, Listing, RoomCode, RoomList, SavedList};
use crate::catalogue::{GameId, HostFiles};
use crate::engine::PersonId;
use crate::session::Wake;

/// What the list of `recess serve --words` is called on the desk.
const STARTED_WITH: &str = "The server's list";

/// Makes the links that a browser opens.
pub(crate) trait WebLinks: Send + Sync {
    fn to_server(&self) -> String;
    fn to_room(&self, room: &RoomCode) -> String;
    fn to_lesson(&self, digits: Digits) -> String;
    fn to_class(&self, secret: &str) -> String;
    /// Signs in whoever has this code.
    fn to_person(&self, code: &str) -> String;
}

/// A guest who is connected to a server, and may list, open and enter its rooms.
#[derive(Clone)]
pub(crate) struct Visitor {
    pub(super) rooms: Arc<RoomList>,
    pub guest: Guest,
    pub(super) wake: Wake,
    /// For the host, how friends get in.
    pub notes: Vec<String>,
    /// For the host, the command that reaches the server. Unlike the notes, it may be projected.
    pub ssh_line: String,
    /// The host has none.
    pub account: Option<Arc<dyn Account>>,
    /// The room whose link they came by.
    pub invited_to: Option<RoomCode>,
    /// `None` if the server has no page.
    pub links: Option<Arc<dyn WebLinks>>,
    /// Told whether they are waiting for someone else, which is not being idle.
    pub note_waiting: Arc<dyn Fn(bool) + Send + Sync>,
}

impl Visitor {
    pub(crate) fn new(rooms: &Arc<RoomList>, guest: Guest, wake: Wake) -> Self {
        Self {
            rooms: Arc::clone(rooms),
            guest,
            wake,
            notes: Vec::new(),
            ssh_line: String::new(),
            account: None,
            invited_to: None,
            links: None,
            note_waiting: Arc::new(drop),
        }
    }

    /// Whether they may open rooms, and see other people's.
    pub(crate) fn has_phrase(&self) -> bool {
        self.account
            .as_ref()
            .is_none_or(|account| account.has_phrase())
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

    pub(crate) fn delete_list(&self, name: &str) -> Result<(), Denied> {
        let is_saved = self.desk().lists()?.iter().any(|list| list.name == name);
        Denied::unless(
            is_saved,
            "The server was started with that list. Start it without --words.",
        )?;
        Ok(self.desk().delete_list(name)?)
    }

    /// The desk, on the class that was last chosen.
    pub(crate) fn teacher(&self) -> Result<Teacher, Denied> {
        Denied::unless(self.guest.id.is_host(), "The desk is the host's.")?;
        Teacher::new(&self.rooms.classes)
    }

    /// `None` unless the visitor is on a roster.
    pub(crate) fn pupil(&self) -> Option<Pupil> {
        Pupil::new(&self.rooms.classes, &self.guest)
    }

    /// A class's cards, as a page to print.
    pub(crate) fn cards(&self, teacher: &Teacher) -> Result<String, Denied> {
        let links = self.links.as_deref();
        let mut cards: Vec<Card> = Vec::new();
        for Guest { id, name } in teacher.roster()? {
            let code = self.desk().code_of(id)?;
            let link = links.map(|links| links.to_person(&code));
            cards.push(Card { name, code, link });
        }
        let address = links.map(WebLinks::to_server);
        Ok(cards_page(&teacher.class.name, address.as_deref(), &cards))
    }

    pub(crate) fn rename_pupil(
        &self,
        teacher: &Teacher,
        id: PersonId,
        wish: &str,
    ) -> Result<(), Denied> {
        let name = teacher.name_for(id, wish)?;
        self.desk().rename_guest(id, &name)?;
        self.announce_name(&Guest { id, name })
    }

    /// Tells a guest's rooms and classes of a name that the host has given them.
    pub(super) fn announce_name(&self, guest: &Guest) -> Result<(), Denied> {
        self.rooms.classes.people_changed();
        let codes = self.rooms.codes(|room| room.involves(guest.id));
        self.rooms
            .change_rooms(codes, |open| open.note_new_name(guest))
    }

    /// Deletes a guest or a pupil for good. Those who played with them keep their own games.
    pub(crate) fn delete_guest(&self, guest: PersonId) -> Result<(), Denied> {
        self.clear_from_rooms(&[guest])?;
        let deleted = self.desk().delete_guest(guest);
        self.rooms.classes.people_changed();
        Ok(deleted?)
    }

    /// Deletes a class for good, with each pupil who is in no other.
    pub(crate) fn delete_class(&self, teacher: &Teacher) -> Result<(), Denied> {
        let pupils = teacher.pupils_of_no_other_class()?;
        self.clear_from_rooms(&pupils)?;
        teacher.delete_class(&pupils)
    }

    fn clear_from_rooms(&self, guests: &[PersonId]) -> Result<(), Denied> {
        Denied::unless(self.guest.id.is_host(), "That is for the host.")?;
        Denied::unless(
            !guests.contains(&PersonId::HOST),
            "You cannot delete yourself.",
        )?;
        // First, so that they can join no room that has been cleared of them.
        self.desk().set_banned(guests, true)?;
        for &guest in guests {
            let mut codes = self.rooms.codes(|room| room.involves(guest));
            // A deletion that was cut short has taken them out of the members, and left their games.
            codes.extend(self.rooms.shared.storage.rooms_with_seat_of(guest)?);
            codes.sort();
            codes.dedup();
            self.rooms.change_rooms(codes, |open| open.forget(guest))?;
        }
        Ok(())
    }

    /// Lets a banned guest back onto the server, and into the host's rooms that they were removed from.
    pub(crate) fn lift_ban(&self, guest: PersonId) -> Result<(), Denied> {
        Denied::unless(self.guest.id.is_host(), "That is for the host.")?;
        let codes = self
            .rooms
            .codes(|room| room.opener.is_host() && room.involves(guest));
        self.rooms.change_rooms(codes, |open| {
            let removed = open
                .room
                .record
                .member(guest)
                .filter(|member| member.is_removed);
            if let Some(member) = removed.cloned() {
                open.let_back(&member);
            }
            Ok(())
        })?;
        Ok(self.desk().set_banned(&[guest], false)?)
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
        let mut listings: Vec<Listing> = self.rooms.listings(self.guest.id);
        if !self.has_phrase() {
            listings.retain(|listing| {
                listing.is_own || self.invited_to.as_ref() == Some(&listing.code)
            });
        }
        listings.sort_by_key(|listing| (!listing.is_current, !listing.is_own, !listing.can_sit));
        listings
    }

    /// A race as CSV, for whoever opened it.
    pub(crate) fn results(&self, code: &RoomCode) -> Result<String, Denied> {
        self.rooms.results(code, self.guest.id)
    }
}
