//! What an opener can do about the people in their room.

use super::open_room::OpenRoom;
use super::record::Member;
use super::{Denied, Guest, RoomKind, RoomPerson, RoomState};
use crate::engine::PersonId;

/// Something that the opener does to one member.
#[derive(Clone, Debug, PartialEq, strum::EnumIter)]
pub(crate) enum Ruling {
    /// Lets back someone who was removed.
    Allow,
    /// In this room. Only the host changes a guest's own name.
    Rename(String),
    Remove,
    /// The host keeps the guest off the whole server.
    Ban,
}

impl OpenRoom {
    pub(super) fn people(&self) -> Vec<RoomPerson> {
        let person = |member: &Member| RoomPerson {
            id: member.guest.id,
            name: member.name().into(),
            is_removed: member.is_removed,
        };
        self.room.record.members.iter().map(person).collect()
    }

    /// Returns the member if their own name has changed, which other rooms must then be told.
    pub(super) fn rule(
        &mut self,
        opener: PersonId,
        person: PersonId,
        ruling: Ruling,
    ) -> Result<Option<Guest>, Denied> {
        let room = &mut self.room;
        Denied::unless(
            room.is_opener(opener),
            "That is for whoever opened the room.",
        )?;
        let member: Member = room
            .record
            .member(person)
            .cloned()
            .ok_or_else(|| Denied("They have left the room.".into()))?;
        let storage = &room.shared.storage;
        match ruling {
            Ruling::Allow if member.is_removed => {
                if opener.is_host() {
                    storage.set_banned(&[person], false)?;
                }
                self.let_back(&member);
            }
            Ruling::Allow => return Err(Denied("They are in the room already.".into())),
            Ruling::Rename(wish) => {
                let others = room
                    .record
                    .members
                    .iter()
                    .filter(|other| other.guest.id != person);
                let in_use: Vec<&str> = others.map(Member::name).collect();
                let name = storage.alias(person, &wish, &in_use)?;
                let name =
                    name.ok_or_else(|| Denied("Give a name that is nobody else's.".into()))?;
                if !opener.is_host() || person.is_host() {
                    self.call(person, Some(name))?;
                    return Ok(None);
                }
                storage.rename_guest(person, &name)?;
                room.change_member(person, |member| member.guest.name.clone_from(&name));
                self.call(person, None)?;
                return Ok(Some(Guest { id: person, name }));
            }
            Ruling::Remove | Ruling::Ban if person == opener => {
                return Err(Denied("You cannot remove yourself.".into()));
            }
            Ruling::Ban => {
                Denied::unless(opener.is_host(), "That is for the host.")?;
                storage.set_banned(&[person], true)?;
                room.set_removed(person, true);
            }
            Ruling::Remove => room.set_removed(person, true),
        }
        Ok(None)
    }

    /// Someone who has a game gets it back. Anyone else may join again.
    pub(super) fn let_back(&mut self, member: &Member) {
        let room = &mut self.room;
        room.set_removed(member.guest.id, false);
        if room.seat_of(member.guest.id).is_none() {
            room.record.drop_member(member.guest.id);
        }
        room.announce(format!("{} may come back.", member.name()));
    }

    /// Gives a member an alias or their own name, here and in their game.
    fn call(&mut self, person: PersonId, alias: Option<String>) -> Result<(), Denied> {
        let room = &mut self.room;
        room.change_member(person, |member| member.alias = alias);
        if let (Some((game, seat)), Some(member)) =
            (room.seat_of(person), room.record.member(person))
        {
            room.games[game].rename(seat, member.name())?;
        }
        room.forget_news();
        Ok(())
    }

    /// Takes in a name that the host has given a guest.
    pub(super) fn note_new_name(&mut self, guest: &Guest) -> Result<(), Denied> {
        let room = &mut self.room;
        if room.is_opener(guest.id) {
            room.record.opener = guest.clone();
        }
        room.change_member(guest.id, |member| member.guest = guest.clone());
        let mut others = room
            .record
            .members
            .iter()
            .filter(|other| other.guest.id != guest.id);
        let alias = others
            .any(|other| other.name() == guest.name)
            .then(|| room.spare_name());
        self.call(guest.id, alias)
    }

    /// Leaves nothing in the room of someone who is being deleted. The others keep their games.
    pub(super) fn forget(&mut self, person: PersonId) -> Result<(), Denied> {
        let room = &mut self.room;
        let heir = room
            .record
            .players()
            .find(|member| member.guest.id != person)
            .map(|member| member.guest.clone());
        match heir {
            Some(heir) if room.is_opener(person) => {
                room.record.opener = heir;
                room.record.options.opener_plays = true;
            }
            // An open race can still take others.
            None if room.is_opener(person)
                || room.state() == RoomState::Over
                || room.state() == RoomState::Playing
                    && room.record.options.kind == RoomKind::Table =>
            {
                return self.close();
            }
            _ => {}
        }
        match (room.seat_of(person), room.record.options.kind) {
            (Some((game, _)), RoomKind::Race) => drop(room.games.remove(game)),
            (Some((game, seat)), RoomKind::Table) => room.games[game].vacate(seat)?,
            (None, _) => {}
        }
        room.record.drop_member(person);
        room.forget_news();
        room.record_changed();
        Ok(())
    }
}
