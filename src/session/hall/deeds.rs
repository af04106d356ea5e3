//! What people do in a room besides making moves.

use super::board::Board;
use super::room::{Cover, Member, Room};
use super::{Denied, Stage};
use crate::engine::Seat;
use crate::session::{Phase, Refusal, Revision};
use crate::store::{Guest, GuestId};
use crate::text::list;

/// All that anyone can say. With no free text, there is nothing to moderate.
pub(crate) const PHRASES: [&str; 6] =
    ["Good luck!", "Well played!", "Oh no!", "So close!", "One moment.", "Good game!"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Start,
    /// To an undo, or to counting a missed riddle.
    Agree,
    Refuse,
    /// Has the computer play for all who are away.
    StandIn,
    EndRace,
    Rematch,
    GiveUpSeat,
    Close,
    /// One of [`PHRASES`].
    Say(usize),
}

/// What is done once all have agreed.
pub(super) type Favour = Box<dyn FnOnce(&mut Board) -> Result<(), Refusal> + Send>;

/// Something that a player may do only if the other people agree. It lapses with the next move.
pub(super) struct Appeal {
    pub revision: Revision,
    /// Such as "the undo".
    what: &'static str,
    favour: Favour,
    /// Those who have yet to agree.
    waiting_for: Vec<GuestId>,
}

impl Room {
    /// Those who are away, and whose turns would hold the game up.
    pub(super) fn missing(&self) -> Vec<&Member> {
        let members = self.charter.members.iter().filter(|_| self.table().is_some());
        members.filter(|member| !self.is_here(member) && !self.is_covered(member)).collect()
    }

    /// What someone may do now, in words. `place` is their seat, if they are in it.
    pub(super) fn deeds(&self, guest: &GuestId, place: Option<usize>) -> Vec<(Deed, String)> {
        let is_opener = self.charter.opener.id == *guest;
        let member = place.map(|place| &self.charter.members[place]);
        let mut deeds: Vec<(Deed, String)> = Vec::new();
        match self.stage() {
            Stage::Lobby if is_opener => {
                let start = match self.charter.members.len() {
                    1 if !self.is_race() => "Start now, against the computer",
                    _ => "Start now",
                };
                deeds.extend(
                    (!self.charter.members.is_empty()).then(|| (Deed::Start, start.into())),
                );
                deeds.push((Deed::Close, "Close the room".into()));
            }
            Stage::Lobby => {
                deeds.extend(member.map(|_| (Deed::GiveUpSeat, "Give up my seat".into())))
            }
            Stage::Playing if self.is_race() => {
                deeds.extend(is_opener.then(|| (Deed::EndRace, "End the race now".into())))
            }
            Stage::Playing if member.is_some() => {
                if let Some(appeal) =
                    self.appeal.as_ref().filter(|appeal| appeal.waiting_for.contains(guest))
                {
                    deeds.push((Deed::Agree, format!("Allow {}", appeal.what)));
                    deeds.push((Deed::Refuse, format!("Refuse {}", appeal.what)));
                }
                let missing = list(self.missing().iter().map(|member| &member.guest.name));
                deeds.extend(
                    (!missing.is_empty())
                        .then(|| (Deed::StandIn, format!("Let the computer play for {missing}"))),
                );
            }
            Stage::Over if is_opener && self.is_race() => {
                deeds.push((Deed::Rematch, "Race again".into()))
            }
            Stage::Playing
                if is_opener
                    && self.attendees.iter().all(|attendee| !attendee.is_seated)
                    && self.is_referee(guest) =>
            {
                deeds.push((Deed::Close, "Close the room".into()))
            }
            Stage::Over
                if !self.is_race() && member.is_some_and(|member| !member.wants_rematch) =>
            {
                deeds.push((Deed::Rematch, "Ask for a rematch".into()))
            }
            Stage::Playing | Stage::Over | Stage::Closed => {}
        }
        if member.is_some() || is_opener {
            deeds.extend(
                PHRASES
                    .iter()
                    .enumerate()
                    .map(|(number, phrase)| (Deed::Say(number), format!("Say \"{phrase}\""))),
            );
        }
        deeds
    }

    pub(super) fn perform(
        &mut self,
        deed: Deed,
        guest: &Guest,
        place: Option<usize>,
    ) -> Result<(), Denied> {
        let is_offered = self.deeds(&guest.id, place).iter().any(|(offered, _)| *offered == deed);
        Denied::unless(is_offered, "That cannot be done now.")?;
        let name = &guest.name;
        match deed {
            Deed::Say(number) => self.announce(format!("{name}: {}", PHRASES[number])),
            Deed::Start => {
                self.start(self.charter.members.clone())?;
                self.save();
            }
            Deed::Close => self.close(),
            Deed::GiveUpSeat => {
                self.charter.members.retain(|member| member.guest.id != guest.id);
                self.announce(format!("{name} has left."));
                self.save();
            }
            Deed::Agree => self.agree(&guest.id),
            Deed::Refuse => {
                self.appeal = None;
                self.announce(format!("{name} says that the move stands."));
            }
            Deed::StandIn => self.call_stand_ins(),
            Deed::EndRace => {
                for board in self.boards.iter_mut().filter(|board| board.phase() != Phase::Over) {
                    _ = board.resign(Seat(0));
                }
                self.announce(format!("{name} has ended the race."));
            }
            Deed::Rematch => self.ask_for_rematch(guest, place)?,
        }
        Ok(())
    }

    fn call_stand_ins(&mut self) {
        let missing: Vec<Guest> =
            self.missing().iter().map(|member| member.guest.clone()).collect();
        for member in
            self.charter.members.iter_mut().filter(|member| missing.contains(&member.guest))
        {
            member.cover = Cover::WhileAway;
        }
        self.announce(format!(
            "The computer plays for {} until they are back.",
            list(missing.iter().map(|guest| &guest.name))
        ));
        self.save();
    }

    /// It begins when all who are still here have asked, or in a race when the opener has.
    fn ask_for_rematch(&mut self, guest: &Guest, place: Option<usize>) -> Result<(), Denied> {
        if let Some(place) = place {
            self.charter.members[place].wants_rematch = true;
        }
        let mut here = self.charter.members.clone();
        here.retain(|member| self.is_here(member));
        Denied::unless(!here.is_empty(), "Nobody is left to play.")?;
        if !self.is_race() && here.iter().any(|member| !member.wants_rematch) {
            self.announce(format!("{} would like a rematch.", guest.name));
            return Ok(());
        }
        // Someone else goes first.
        here.rotate_left(1);
        self.start(here)?;
        self.save();
        Ok(())
    }

    /// Only whoever made the last move may ask, and all the other people have to agree.
    pub(super) fn ask_to_undo(&mut self, seat: Seat) -> Result<(), Denied> {
        let table = self.table().ok_or_else(|| Denied("A race has no undo.".into()))?;
        Denied::unless(table.last_mover() == Some(seat), "Only your own last move can be undone.")?;
        self.appeal(seat, "to undo a move", "the undo", Box::new(move |table| table.undo(seat)))
    }

    pub(super) fn appeal(
        &mut self,
        seat: Seat,
        asks: &str,
        what: &'static str,
        favour: Favour,
    ) -> Result<(), Denied> {
        Denied::unless(self.appeal.is_none(), "The others have yet to answer.")?;
        let members = &self.charter.members;
        let asker = members[seat.0].guest.clone();
        let waiting_for = members
            .iter()
            .filter(|member| !self.is_covered(member))
            .map(|member| member.guest.id.clone())
            .collect();
        self.appeal =
            Some(Appeal { revision: self.boards[0].revision(), what, favour, waiting_for });
        self.announce(format!("{} asks {asks}.", asker.name));
        self.agree(&asker.id);
        Ok(())
    }

    fn agree(&mut self, guest: &GuestId) {
        if let Some(appeal) = &mut self.appeal {
            appeal.waiting_for.retain(|other| other != guest);
        }
        if let Some(appeal) = self.appeal.take_if(|appeal| appeal.waiting_for.is_empty())
            && (appeal.favour)(&mut self.boards[0]).is_ok()
        {
            self.announce(format!("All agree to {}.", appeal.what));
        }
        self.changed();
    }

    /// Hands a seat to the computer, if at least two others are left to play on.
    pub(super) fn retire(&mut self, seat: Seat) -> bool {
        let staying = self
            .charter
            .members
            .iter()
            .enumerate()
            .filter(|&(place, member)| place != seat.0 && member.cover != Cover::ForGood);
        if self.is_race() || staying.count() < 2 {
            return false;
        }
        self.charter.members[seat.0].cover = Cover::ForGood;
        self.announce(format!(
            "{} has resigned, and the computer plays on.",
            self.charter.members[seat.0].guest.name
        ));
        self.save();
        true
    }
}
