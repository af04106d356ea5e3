//! What people do in a room besides making moves.

use super::board::RoomGame;
use super::room::{Cover, Member, Room};
use super::{Denied, RoomState};
use crate::engine::Seat;
use crate::session::{Phase, Refusal, Revision};
use crate::store::{Guest, GuestId};
use crate::text::list;

/// All that anyone can say. With no free text, there is nothing to moderate.
pub(crate) const PHRASES: [&str; 6] =
    ["Good luck!", "Well played!", "Oh no!", "So close!", "One moment.", "Good game!"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomAction {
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
pub(super) type Favour = Box<dyn FnOnce(&mut RoomGame) -> Result<(), Refusal> + Send>;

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
    pub(super) fn actions(
        &self,
        guest: &GuestId,
        place: Option<usize>,
    ) -> Vec<(RoomAction, String)> {
        let is_opener = self.charter.opener.id == *guest;
        let member = place.map(|place| &self.charter.members[place]);
        let mut actions: Vec<(RoomAction, String)> = Vec::new();
        match self.state() {
            RoomState::Lobby if is_opener => {
                let start = match self.charter.members.len() {
                    1 if !self.is_race() => "Start now, against the computer",
                    _ => "Start now",
                };
                actions.extend(
                    (!self.charter.members.is_empty()).then(|| (RoomAction::Start, start.into())),
                );
                actions.push((RoomAction::Close, "Close the room".into()));
            }
            RoomState::Lobby => {
                actions.extend(member.map(|_| (RoomAction::GiveUpSeat, "Give up my seat".into())))
            }
            RoomState::Playing if self.is_race() => {
                actions.extend(is_opener.then(|| (RoomAction::EndRace, "End the race now".into())))
            }
            RoomState::Playing if member.is_some() => {
                if let Some(appeal) =
                    self.appeal.as_ref().filter(|appeal| appeal.waiting_for.contains(guest))
                {
                    actions.push((RoomAction::Agree, format!("Allow {}", appeal.what)));
                    actions.push((RoomAction::Refuse, format!("Refuse {}", appeal.what)));
                }
                let missing = list(self.missing().iter().map(|member| &member.guest.name));
                actions.extend((!missing.is_empty()).then(|| {
                    (RoomAction::StandIn, format!("Let the computer play for {missing}"))
                }));
            }
            RoomState::Over if is_opener && self.is_race() => {
                actions.push((RoomAction::Rematch, "Race again".into()))
            }
            RoomState::Playing
                if is_opener
                    && self.attendees.iter().all(|attendee| !attendee.is_seated)
                    && self.is_referee(guest) =>
            {
                actions.push((RoomAction::Close, "Close the room".into()))
            }
            RoomState::Over
                if !self.is_race() && member.is_some_and(|member| !member.wants_rematch) =>
            {
                actions.push((RoomAction::Rematch, "Ask for a rematch".into()))
            }
            RoomState::Playing | RoomState::Over | RoomState::Closed => {}
        }
        if member.is_some() || is_opener {
            actions.extend(
                PHRASES
                    .iter()
                    .enumerate()
                    .map(|(number, phrase)| (RoomAction::Say(number), format!("Say \"{phrase}\""))),
            );
        }
        actions
    }

    pub(super) fn perform(
        &mut self,
        deed: RoomAction,
        guest: &Guest,
        place: Option<usize>,
    ) -> Result<(), Denied> {
        let is_offered = self.actions(&guest.id, place).iter().any(|(offered, _)| *offered == deed);
        Denied::unless(is_offered, "That cannot be done now.")?;
        let name = &guest.name;
        match deed {
            RoomAction::Say(number) => self.announce(format!("{name}: {}", PHRASES[number])),
            RoomAction::Start => {
                self.start(self.charter.members.clone())?;
                self.save();
            }
            RoomAction::Close => self.close(),
            RoomAction::GiveUpSeat => {
                self.charter.members.retain(|member| member.guest.id != guest.id);
                self.announce(format!("{name} has left."));
                self.save();
            }
            RoomAction::Agree => self.agree(&guest.id),
            RoomAction::Refuse => {
                self.appeal = None;
                self.announce(format!("{name} says that the move stands."));
            }
            RoomAction::StandIn => self.call_stand_ins(),
            RoomAction::EndRace => {
                for board in self.boards.iter_mut().filter(|board| board.phase() != Phase::Over) {
                    _ = board.resign(Seat(0));
                }
                self.announce(format!("{name} has ended the race."));
            }
            RoomAction::Rematch => self.ask_for_rematch(guest, place)?,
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
