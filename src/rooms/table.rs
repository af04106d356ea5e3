//! A table: one game, in which people take turns.

use std::time::{Duration, Instant};

use super::game::RoomGame;
use super::kind::{AgreedChange, KindRules};
use super::record::{Member, StandIn};
use super::room::Room;
use super::{Denied, Guest, RoomAction, Standings};
use crate::engine::{PersonId, Seat, Seed};
use crate::session::{Phase, Revision};
use crate::text::list;

/// The rules of a table, with its turn clock and any open request.
#[derive(Default)]
pub(super) struct Table {
    proposal: Option<Proposal>,
    /// The position that the clock is on, and when it runs out.
    clock: Option<(Revision, Instant)>,
    /// The last position that the computer was called in for. It is not asked twice.
    stood_in_for: Option<Revision>,
    /// Those who would let the computer play for whoever is away.
    for_stand_in: Vec<PersonId>,
}

/// Something that a player may do only if the other people agree. It lapses with the next move.
struct Proposal {
    revision: Revision,
    /// Such as "the undo".
    what: &'static str,
    change: AgreedChange,
    /// Those who have yet to agree.
    waiting_for: Vec<PersonId>,
}

impl Table {
    /// `asks` is the rest of a line that begins "Ann asks".
    fn propose(
        &mut self,
        room: &mut Room,
        seat: Seat,
        asks: &str,
        what: &'static str,
        change: AgreedChange,
    ) -> Result<(), Denied> {
        Denied::unless(self.proposal.is_none(), "The others have yet to answer.")?;
        let asker = room
            .at_table(seat)
            .cloned()
            .ok_or_else(|| Denied("That is not your seat.".into()))?;
        let playing = room
            .record
            .members
            .iter()
            .filter(|member| !room.has_stand_in(member));
        let waiting_for = playing.map(|member| member.guest.id).collect();
        self.proposal = Some(Proposal {
            revision: room.games[0].revision(),
            what,
            change,
            waiting_for,
        });
        room.announce(format!("{} asks {asks}", asker.name()));
        self.agree(room, asker.guest.id);
        Ok(())
    }

    fn agree(&mut self, room: &mut Room, guest: PersonId) {
        if let Some(proposal) = &mut self.proposal {
            proposal.waiting_for.retain(|other| *other != guest);
        }
        if let Some(proposal) = self
            .proposal
            .take_if(|proposal| proposal.waiting_for.is_empty())
            && (proposal.change)(&mut room.games[0]).is_ok()
        {
            room.announce(format!("All agree to {}.", proposal.what));
        }
        room.changed();
    }

    /// The computer takes the seats of those who are away, once all who are here have asked for it.
    fn ask_for_stand_ins(&mut self, room: &mut Room, asker: &Guest) {
        self.for_stand_in.push(asker.id);
        let away: Vec<PersonId> = room.missing().map(|member| member.guest.id).collect();
        let names = list(room.missing().map(Member::name));
        let playing = room.present().filter(|member| !room.has_stand_in(member));
        let undecided = list(
            playing
                .filter(|member| !self.for_stand_in.contains(&member.guest.id))
                .map(Member::name),
        );
        if !undecided.is_empty() {
            return room.announce(format!(
                "{} would let the computer play for {names}. That needs {undecided} too.",
                asker.name
            ));
        }
        self.for_stand_in.clear();
        for person in away {
            room.change_member(person, |member| member.stand_in = StandIn::WhileAway);
        }
        room.announce(format!(
            "The computer plays for {names} until they are back."
        ));
    }

    /// Runs the clock, and has the computer play for someone who is out of time or has a stand-in.
    /// Neither happens unless a player is there to see. True if the game has moved on.
    fn run_clock(&mut self, room: &mut Room) -> bool {
        let is_attended = room.present().next().is_some();
        let (Some(seat), true) = (self.waiting_for(room), is_attended) else {
            self.clock = None;
            return false;
        };
        let member = room.at_table(seat);
        let has_gone =
            member.is_none_or(|member| !room.is_here(member) || room.has_stand_in(member));
        let position = room.games[0].revision();
        if self.stood_in_for == Some(position) {
            return false;
        }
        if self.clock.is_none_or(|(timed, _)| timed != position) {
            let allowed = room
                .record
                .options
                .clock
                .map(|seconds| Duration::from_secs(seconds.into()));
            self.clock = allowed.map(|allowed| (position, Instant::now() + allowed));
        }
        if let Some(member) = member.filter(|member| !room.has_stand_in(member)) {
            if self.deadline().is_none_or(|ends| Instant::now() < ends) {
                return false;
            }
            let name = member.name();
            room.announce(format!(
                "{name} ran out of time, so the computer plays the turn."
            ));
        }
        self.clock = None;
        self.stood_in_for = Some(position);
        if has_gone {
            room.games[0].mark_stood_in(seat);
        }
        room.games[0].stand_in(seat);
        room.games[0].poll();
        room.changed();
        room.games[0].revision() != position
    }
}

impl KindRules for Table {
    /// A table that has only one person gets the computer too.
    fn begin_round(
        &mut self,
        room: &Room,
        members: &[Member],
        seed: &Seed,
    ) -> Result<Vec<RoomGame>, Denied> {
        let seats = (members.len() + room.record.options.computers).max(2);
        let game = room.begin_game(members, seats, seed)?;
        *self = Self::default();
        Ok(vec![game])
    }

    fn onlookers_game(&self) -> Option<usize> {
        Some(0)
    }

    fn tick(&mut self, room: &mut Room) -> bool {
        if self.run_clock(room) {
            return true;
        }
        if room.missing().next().is_none() {
            self.for_stand_in.clear();
        }
        let position = room.games.first().map(RoomGame::revision);
        self.proposal
            .take_if(|proposal| Some(proposal.revision) != position);
        // Nobody waits for the answer of someone whom the computer has replaced since the asking.
        let replaced = room.record.members.iter().find(|member| {
            room.has_stand_in(member)
                && self
                    .proposal
                    .as_ref()
                    .is_some_and(|proposal| proposal.waiting_for.contains(&member.guest.id))
        });
        if let Some(id) = replaced.map(|member| member.guest.id) {
            self.agree(room, id);
            return true;
        }
        false
    }

    fn deadline(&self) -> Option<Instant> {
        self.clock.map(|(_, ends)| ends)
    }

    fn waiting_for(&self, room: &Room) -> Option<Seat> {
        let Phase::Choosing(seat) = room.games.first()?.phase() else {
            return None;
        };
        Some(seat)
    }

    fn status(&self, room: &Room, _: &Standings) -> String {
        let game = &room.games[0];
        let (Phase::Choosing(seat) | Phase::Thinking(seat) | Phase::Stuck(seat)) = game.phase()
        else {
            return game.headline();
        };
        let is_missing = room
            .missing()
            .any(|member| game.header().owner(seat) == Some(member.guest.id));
        let away = if is_missing { ", who is away" } else { "" };
        format!("Waiting for {}{away}.", game.players()[seat.0].name)
    }

    fn actions(&self, room: &Room, guest: PersonId, is_seated: bool) -> Vec<(RoomAction, String)> {
        let mut actions: Vec<(RoomAction, String)> = Vec::new();
        if !is_seated {
            if room.is_referee(guest) && room.onlookers() == room.attendees.len() {
                actions.push((RoomAction::Close, "Close the room".into()));
            }
            return actions;
        }
        if let Some(proposal) = &self.proposal
            && proposal.waiting_for.contains(&guest)
        {
            actions.push((RoomAction::Agree, format!("Allow {}", proposal.what)));
            actions.push((RoomAction::Refuse, format!("Refuse {}", proposal.what)));
        }
        let away = list(room.missing().map(Member::name));
        if !away.is_empty() && !self.for_stand_in.contains(&guest) {
            actions.push((
                RoomAction::StandIn,
                format!("Let the computer play for {away}"),
            ));
        }
        actions
    }

    fn perform(&mut self, room: &mut Room, action: RoomAction, guest: &Guest) {
        match action {
            RoomAction::Agree => self.agree(room, guest.id),
            RoomAction::Refuse => {
                self.proposal = None;
                room.announce(format!("{} says that the move stands.", guest.name));
            }
            RoomAction::StandIn => self.ask_for_stand_ins(room, guest),
            _ => {}
        }
    }

    fn can_undo(&self, room: &Room, seat: Seat) -> bool {
        room.games[0].last_mover() == Some(seat)
    }

    fn ask_to_undo(&mut self, room: &mut Room, seat: Seat) -> Result<(), Denied> {
        Denied::unless(
            self.can_undo(room, seat),
            "Only your own last move can be undone.",
        )?;
        self.propose(
            room,
            seat,
            "to undo a move.",
            "the undo",
            Box::new(move |game| game.undo(seat)),
        )
    }

    fn ask_to_count(
        &mut self,
        room: &mut Room,
        seat: Seat,
        question: &str,
        change: AgreedChange,
    ) -> Result<(), Denied> {
        self.propose(
            room,
            seat,
            &format!("to have their answer counted. {question}"),
            "the answer",
            change,
        )
    }

    /// The game goes on only if at least two other people are left to play it.
    fn retire(&mut self, room: &mut Room, seat: Seat) -> bool {
        let staying = room
            .record
            .players()
            .filter(|member| member.stand_in != StandIn::ForGood);
        let Some(member) = room.at_table(seat).filter(|_| staying.count() > 2).cloned() else {
            return false;
        };
        room.change_member(member.guest.id, |member| member.stand_in = StandIn::ForGood);
        room.games[0].mark_stood_in(seat);
        room.announce(format!(
            "{} has resigned, and the computer plays on.",
            member.name()
        ));
        true
    }

    /// Whoever the game was waiting for is taken to have resigned.
    fn end_round(&mut self, room: &mut Room) {
        let seat = self.waiting_for(room).unwrap_or(Seat(0));
        // A game that is over refuses, and keeps its result.
        _ = room.games[0].resign(seat);
        room.changed();
    }

    fn member_left(&mut self, room: &mut Room, name: &str) {
        // Nobody has been asked about this seat.
        self.for_stand_in.clear();
        room.announce(format!("{name} is away."));
    }
}
