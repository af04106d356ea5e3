//! A table: one game, in which people take turns.

use std::time::{Duration, Instant};

use super::game::RoomGame;
use super::kind::{AgreedChange, KindRules};
use super::record::{Member, StandIn};
use super::room::Room;
use super::standings::SeatResult;
use super::{Denied, RoomAction, RoomState, Standings};
use super::{Guest, GuestId};
use crate::engine::{Player, Seat, Seed, Viewer};
use crate::session::{Phase, Revision};
use crate::text::list;

/// The rules of a table, with its turn clock and any open request. A member's place is their seat.
#[derive(Default)]
pub(super) struct Table {
    proposal: Option<Proposal>,
    /// The position that the clock is on, and when it runs out.
    clock: Option<(Revision, Instant)>,
    /// The last position that the computer was called in for. It is not asked twice.
    stood_in_for: Option<Revision>,
}

/// Something that a player may do only if the other people agree. It lapses with the next move.
struct Proposal {
    revision: Revision,
    /// Such as "the undo".
    what: &'static str,
    change: AgreedChange,
    /// Those who have yet to agree.
    waiting_for: Vec<GuestId>,
}

/// Those who are away, and whose turns would hold the game up.
fn missing(room: &Room) -> impl Iterator<Item = &Member> {
    room.record
        .members
        .iter()
        .filter(|member| !room.is_here(member) && !room.has_stand_in(member))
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
        let asker = room.record.members[seat.0].guest.clone();
        let playing = room
            .record
            .members
            .iter()
            .filter(|member| !room.has_stand_in(member));
        let waiting_for = playing.map(|member| member.guest.id.clone()).collect();
        self.proposal = Some(Proposal {
            revision: room.games[0].revision(),
            what,
            change,
            waiting_for,
        });
        room.announce(format!("{} asks {asks}", asker.name));
        self.agree(room, &asker.id);
        Ok(())
    }

    fn agree(&mut self, room: &mut Room, guest: &GuestId) {
        if let Some(proposal) = &mut self.proposal {
            proposal.waiting_for.retain(|other| other != guest);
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

    fn call_stand_ins(room: &mut Room) {
        let away: Vec<Guest> = missing(room).map(|member| member.guest.clone()).collect();
        for member in &mut room.record.members {
            if away.contains(&member.guest) {
                member.stand_in = StandIn::WhileAway;
            }
        }
        let names = list(away.iter().map(|guest| &guest.name));
        room.announce(format!(
            "The computer plays for {names} until they are back."
        ));
        room.record_changed();
    }

    /// Runs the clock, and has the computer play for someone who is out of time or has a stand-in.
    /// Neither happens unless a player is there to see. True if the game has moved on.
    fn run_clock(&mut self, room: &mut Room) -> bool {
        let is_attended = room
            .record
            .members
            .iter()
            .any(|member| room.is_here(member));
        let (Some(place), true) = (self.waiting_for(room), is_attended) else {
            self.clock = None;
            return false;
        };
        let Some(member) = room.record.members.get(place) else {
            return false;
        };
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
        if !room.has_stand_in(member) {
            if self.deadline().is_none_or(|ends| Instant::now() < ends) {
                return false;
            }
            let name = &member.guest.name;
            room.announce(format!(
                "{name} ran out of time, so the computer plays the turn."
            ));
        }
        self.clock = None;
        self.stood_in_for = Some(position);
        room.games[0].stand_in(Seat(place));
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

    fn takes_latecomers(&self) -> bool {
        false
    }

    fn viewpoint(&self, place: Option<usize>) -> Option<(usize, Viewer)> {
        Some((
            0,
            place.map_or(Viewer::Spectator, |place| Viewer::Seat(Seat(place))),
        ))
    }

    fn tick(&mut self, room: &mut Room) -> bool {
        if self.run_clock(room) {
            return true;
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
        if let Some(id) = replaced.map(|member| member.guest.id.clone()) {
            self.agree(room, &id);
            return true;
        }
        false
    }

    fn deadline(&self) -> Option<Instant> {
        self.clock.map(|(_, ends)| ends)
    }

    fn waiting_for(&self, room: &Room) -> Option<usize> {
        let Phase::Choosing(seat) = room.games.first()?.phase() else {
            return None;
        };
        Some(seat.0)
    }

    fn results(&self, room: &Room) -> Vec<(String, bool, SeatResult)> {
        let Some(game) = room.games.first() else {
            let waiting = |(place, member): (usize, &Member)| {
                (
                    member.guest.name.clone(),
                    room.is_away(place),
                    SeatResult::default(),
                )
            };
            return room
                .record
                .members
                .iter()
                .enumerate()
                .map(waiting)
                .collect();
        };
        let result = |(seat, player): (usize, &Player)| {
            (
                player.name.clone(),
                room.is_away(seat),
                game.result(Seat(seat)),
            )
        };
        game.players().iter().enumerate().map(result).collect()
    }

    fn status(&self, room: &Room, _: &Standings) -> String {
        let game = &room.games[0];
        let (Phase::Choosing(seat) | Phase::Thinking(seat) | Phase::Stuck(seat)) = game.phase()
        else {
            return game.headline();
        };
        let is_missing =
            missing(room).any(|member| room.place_of(&member.guest.id) == Some(seat.0));
        let away = if is_missing { ", who is away" } else { "" };
        format!("Waiting for {}{away}.", game.players()[seat.0].name)
    }

    fn start_label(&self, room: &Room) -> &'static str {
        if room.record.members.len() == 1 {
            "Start now, against the computer"
        } else {
            "Start now"
        }
    }

    fn actions(
        &self,
        room: &Room,
        guest: &GuestId,
        place: Option<usize>,
    ) -> Vec<(RoomAction, String)> {
        let mut actions: Vec<(RoomAction, String)> = Vec::new();
        match (room.state(), place) {
            (RoomState::Playing, Some(_)) => {
                if let Some(proposal) = &self.proposal
                    && proposal.waiting_for.contains(guest)
                {
                    actions.push((RoomAction::Agree, format!("Allow {}", proposal.what)));
                    actions.push((RoomAction::Refuse, format!("Refuse {}", proposal.what)));
                }
                let away = list(missing(room).map(|member| &member.guest.name));
                if !away.is_empty() {
                    actions.push((
                        RoomAction::StandIn,
                        format!("Let the computer play for {away}"),
                    ));
                }
            }
            (RoomState::Playing, None)
                if room.is_referee(guest) && room.onlookers() == room.attendees.len() =>
            {
                actions.push((RoomAction::Close, "Close the room".into()));
            }
            (RoomState::Over, Some(place)) if !room.record.members[place].wants_rematch => {
                actions.push((RoomAction::Rematch, "Ask for a rematch".into()));
            }
            _ => {}
        }
        actions
    }

    fn perform(&mut self, room: &mut Room, action: RoomAction, guest: &Guest) {
        match action {
            RoomAction::Agree => self.agree(room, &guest.id),
            RoomAction::Refuse => {
                self.proposal = None;
                room.announce(format!("{} says that the move stands.", guest.name));
            }
            RoomAction::StandIn => Self::call_stand_ins(room),
            _ => {}
        }
    }

    fn is_rematch_agreed(&self, here: &[Member]) -> bool {
        here.iter().all(|member| member.wants_rematch)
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
        let members = &mut room.record.members;
        let stays = |&(place, member): &(usize, &Member)| {
            place != seat.0 && member.stand_in != StandIn::ForGood
        };
        if members.iter().enumerate().filter(stays).count() < 2 {
            return false;
        }
        members[seat.0].stand_in = StandIn::ForGood;
        let line = format!(
            "{} has resigned, and the computer plays on.",
            members[seat.0].guest.name
        );
        room.announce(line);
        room.record_changed();
        true
    }

    /// Whoever the game was waiting for is taken to have resigned.
    fn end_round(&mut self, room: &mut Room) {
        let seat = Seat(self.waiting_for(room).unwrap_or(0));
        // A game that is over refuses, and keeps its result.
        _ = room.games[0].resign(seat);
    }

    fn idle_days(&self) -> i32 {
        30
    }

    fn member_left(&mut self, room: &mut Room, guest: &Guest) {
        // Those who stay are asked afresh, since it would be another game.
        for member in &mut room.record.members {
            member.wants_rematch = false;
        }
        room.announce(format!("{} is away.", guest.name));
    }
}
