//! What an opener can do about the people in their room.

use super::open_room::OpenRoom;
use super::record::{Member, StandIn};
use super::{Denied, Guest, GuestId, Person, RoomAction, RoomKind, RoomState, Ruling};
use crate::engine::{LONGEST_NAME, Seat};
use crate::text;

impl OpenRoom {
    pub(super) fn people(&self) -> Vec<Person> {
        let person = |member: &Member| Person {
            name: member.guest.name.clone(),
            held_name: member.held_name.clone(),
            claims: member.claims.as_ref().map(|pupil| pupil.name.clone()),
        };
        self.room.record.members.iter().map(person).collect()
    }

    /// For a member who is new to a class: each pupil of it who is not in the room.
    pub(super) fn claims_open_to(&self, place: Option<usize>) -> Vec<(RoomAction, String)> {
        let room = &self.room;
        let is_pupil = |guest: &GuestId| room.roster.iter().any(|pupil| pupil.id == *guest);
        if place.is_none_or(|place| is_pupil(&room.record.members[place].guest.id)) {
            return Vec::new();
        }
        let absent = room
            .roster
            .iter()
            .enumerate()
            .filter(|(_, pupil)| room.place_of(&pupil.id).is_none());
        absent
            .map(|(number, pupil)| (RoomAction::Claim(number), format!("I am {}", pupil.name)))
            .collect()
    }

    /// `name` is the member's, as everyone sees it.
    pub(super) fn rule(
        &mut self,
        opener: &GuestId,
        name: &str,
        ruling: Ruling,
    ) -> Result<(), Denied> {
        let room = &mut self.room;
        Denied::unless(
            room.is_opener(opener),
            "That is for whoever opened the room.",
        )?;
        let is_named = |member: &Member| {
            member
                .held_name
                .iter()
                .chain([&member.guest.name])
                .any(|own| own.to_lowercase() == name.to_lowercase())
        };
        let place = room
            .record
            .members
            .iter()
            .position(is_named)
            .ok_or_else(|| Denied(format!("Nobody here is called {name}.")))?;
        let member = room.record.members[place].clone();
        let desk = &room.shared.storage;
        let is_opener = member.guest.id == *opener;
        match ruling {
            Ruling::AllowName => {
                let name = member
                    .held_name
                    .ok_or_else(|| Denied("That name is not held back.".into()))?;
                self.show_as(place, name)?;
            }
            Ruling::LetIn => {
                let pupil = member
                    .claims
                    .filter(|pupil| room.place_of(&pupil.id).is_none())
                    .ok_or_else(|| Denied("They have not picked a name that is free.".into()))?;
                desk.merge_pupil(&pupil, &member.guest.id)?;
                room.read_roster();
                self.show_as(place, pupil.name)?;
            }
            // Only the host's word goes beyond the room.
            Ruling::Rename(wish) if opener.is_host() && !is_opener => {
                Denied::unless(!text::clean(&wish).is_empty(), "Give a new name.")?;
                let name = desk.rename_guest(&member.guest.id, &wish)?;
                self.show_as(place, name)?;
            }
            Ruling::Rename(wish) => {
                let name = text::clip(&text::clean(&wish), LONGEST_NAME);
                let is_free = room
                    .record
                    .members
                    .iter()
                    .all(|other| other.guest.name.to_lowercase() != name.to_lowercase());
                Denied::unless(
                    !name.is_empty() && is_free,
                    "Give a name that nobody here has.",
                )?;
                self.show_as(place, name)?;
            }
            Ruling::Remove | Ruling::Ban if is_opener => {
                return Err(Denied("You cannot remove yourself.".into()));
            }
            Ruling::Ban => {
                Denied::unless(opener.is_host(), "That is for the host.")?;
                desk.ban(&member.guest.id)?;
                self.remove(place)?;
            }
            Ruling::Remove => self.remove(place)?,
        }
        // Results that have been filed are filed again.
        self.room.record.is_filed = false;
        self.room.record_changed();
        Ok(())
    }

    fn show_as(&mut self, place: usize, name: String) -> Result<(), Denied> {
        let room = &mut self.room;
        let (game, seat) = if room.record.options.kind == RoomKind::Race {
            (place, Seat(0))
        } else {
            (0, Seat(place))
        };
        if let Some(game) = room.games.get_mut(game) {
            game.rename(seat, &name)?;
        }
        let member = &mut room.record.members[place];
        (member.guest.name, member.held_name, member.claims) = (name, None, None);
        room.news.clear();
        Ok(())
    }

    /// A name to show in place of a member's own, which nobody here has.
    pub(super) fn spare_name(&self) -> String {
        let is_free = |name: &String| {
            self.room
                .record
                .members
                .iter()
                .all(|member| member.guest.name != *name)
        };
        (self.room.record.members.len() + 1..)
            .map(|number| format!("Guest {number}"))
            .find(is_free)
            .unwrap_or_default()
    }

    pub(super) fn remove_guest(&mut self, guest: &Guest) -> Result<(), Denied> {
        self.room.roster.retain(|pupil| pupil.id != guest.id);
        if let Some(place) = self.room.place_of(&guest.id) {
            self.remove(place)?;
            self.room.record_changed();
        }
        Ok(())
    }

    fn remove(&mut self, place: usize) -> Result<(), Denied> {
        let guest = self.room.record.members[place].guest.id.clone();
        self.room.record.removed.push(guest);
        if self.room.record.options.kind == RoomKind::Table && self.room.state() != RoomState::Lobby
        {
            // A seat cannot leave a game that has begun, so the computer plays on in it.
            self.show_as(place, self.spare_name())?;
            self.room.record.members[place].stand_in = StandIn::ForGood;
            return Ok(());
        }
        let room = &mut self.room;
        room.record.members.remove(place);
        if place < room.games.len() {
            room.games.remove(place);
            room.old_games.push(room.record.records.remove(place));
        }
        room.news.clear();
        Ok(())
    }
}
