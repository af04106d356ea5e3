//! One connection in one room. It knows the visitor's seat, so a client cannot name another.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::open_room::OpenRoom;
use super::record::StandIn;
use super::room::Attendee;
use super::{Denied, RoomAction, RoomCode, RoomState, RoomView, Ruling, Visitor};
use crate::engine::{PersonId, Viewer, lock};
use crate::session::{Phase, Wake};

const MOST_ONLOOKERS: usize = 100;
/// The least time between two phrases from one connection.
const PHRASE_GAP: Duration = Duration::from_secs(2);

/// A visitor's connection to a room. The visitor leaves when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct RoomConnection(Arc<Inner>);

/// What the clones of a [`RoomConnection`] share.
struct Inner {
    room: Arc<Mutex<OpenRoom>>,
    visitor: Visitor,
    is_seated: bool,
    wake: Wake,
    recent: Mutex<Recent>,
}

/// What a connection has lately been told, and has said.
#[derive(Default)]
struct Recent {
    /// The number of the last line of news.
    news: u64,
    was_own_turn: bool,
    spoke_at: Option<Instant>,
}

/// Whether a visitor comes to play, or only to look on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Player,
    Onlooker,
}

impl OpenRoom {
    fn check_entry(&self, visitor: &Visitor) -> Result<(), Denied> {
        let (room, guest) = (&self.room, visitor.guest.id);
        let code = &room.record.code;
        Denied::unless(!room.is_closed, &format!("Room {code} has closed."))?;
        Denied::unless(
            !room.record.is_removed(guest),
            &format!("You have been removed from room {code}."),
        )?;
        if room.is_opener(guest) {
            return Ok(());
        }
        if room.record.member(guest).is_some() {
            return Ok(());
        }
        Denied::unless(
            visitor.has_phrase() || visitor.invited_to.as_ref() == Some(code),
            "That room needs its link, or the pass phrase.",
        )?;
        Denied::unless(!room.record.is_locked, "That room is locked.")
    }
}

impl RoomConnection {
    pub(super) fn enter(
        shared: Arc<Mutex<OpenRoom>>,
        visitor: &Visitor,
        role: Role,
    ) -> Result<Self, Denied> {
        let mut open = lock(&shared);
        open.tick();
        // The host may have renamed or banned them since their visit began.
        let guest = &open
            .room
            .shared
            .storage
            .admitted(visitor.guest.id)?
            .ok_or_else(|| Denied("The host has removed you from this server.".into()))?;
        open.check_entry(visitor)?;
        if open.room.is_opener(guest.id) {
            open.room.record.opener.clone_from(guest);
        }
        let was_stored = open.room.is_stored();
        let is_seated = role == Role::Player && !open.room.is_referee(guest.id);
        let room = &mut open.room;
        match room.record.member(guest.id).cloned() {
            None if is_seated => open.seat(guest)?,
            Some(member) if is_seated && !room.is_here(&member) => {
                if member.stand_in == StandIn::WhileAway {
                    room.change_member(guest.id, |member| member.stand_in = StandIn::Never);
                }
                room.announce(format!("{} is back.", member.name()));
            }
            _ => Denied::unless(
                is_seated || room.onlookers() < MOST_ONLOOKERS,
                "The room has all the onlookers that it can hold.",
            )?,
        }
        open.room.attendees.push(Attendee {
            guest: guest.id,
            is_seated,
        });
        // A wake of its own, so that leaving removes no other connection's.
        let visitors_wake = Arc::clone(&visitor.wake);
        let wake: Wake = Arc::new(move || visitors_wake());
        open.room.wakers.add(&wake);
        open.room.wakers_of(guest.id).add(&wake);
        open.room.changed();
        open.tick();
        // Someone whose own arrival could not be saved is told so.
        let news = open.room.latest_news - u64::from(was_stored && !open.room.is_stored());
        let recent = Mutex::new(Recent {
            news,
            ..Recent::default()
        });
        drop(open);
        Ok(Self(Arc::new(Inner {
            room: shared,
            visitor: visitor.clone(),
            is_seated,
            wake,
            recent,
        })))
    }

    fn guest(&self) -> PersonId {
        self.0.visitor.guest.id
    }

    /// What the visitor is called here.
    pub(crate) fn name(&self) -> String {
        let open = lock(&self.0.room);
        open.room.record.name_of(&self.0.visitor.guest).into()
    }

    /// The room, locked and brought up to date.
    pub(super) fn lock(&self) -> MutexGuard<'_, OpenRoom> {
        let mut open = lock(&self.0.room);
        open.tick();
        open
    }

    /// Whether the visitor came to play, and still may.
    fn is_seated(&self, open: &OpenRoom) -> bool {
        self.0.is_seated
            && open
                .room
                .record
                .member(self.guest())
                .is_some_and(|member| !member.is_removed)
    }

    /// Which game of a round the visitor may see, and as whom.
    pub(super) fn viewpoint(&self, open: &OpenRoom, round: u32) -> Option<(usize, Viewer)> {
        let room = &open.room;
        if round != room.record.rounds()
            || room.games.is_empty()
            || room.record.is_removed(self.guest())
        {
            return None;
        }
        match room.seat_of(self.guest()).filter(|_| self.0.is_seated) {
            Some((game, seat)) => Some((game, Viewer::Seat(seat))),
            None => Some((open.kind.onlookers_game()?, Viewer::Spectator)),
        }
    }

    pub(crate) fn view(&self) -> RoomView {
        let mut open = self.lock();
        let is_seated = self.is_seated(&open);
        open.view(self.guest(), is_seated)
    }

    /// Whether the visitor may see a game of this round.
    pub(crate) fn has_game(&self, round: u32) -> bool {
        self.viewpoint(&self.lock(), round).is_some()
    }

    /// Whether the visitor may see a game that is still going on.
    pub(crate) fn has_live_game(&self) -> bool {
        let open = self.lock();
        self.viewpoint(&open, open.room.record.rounds())
            .is_some_and(|(game, _)| !open.room.games[game].is_over())
    }

    pub(crate) fn perform(&self, action: RoomAction) -> Result<(), Denied> {
        if let RoomAction::Say(_) = action {
            let spoke_at = &mut lock(&self.0.recent).spoke_at;
            Denied::unless(
                spoke_at.is_none_or(|at| at.elapsed() >= PHRASE_GAP),
                "Give the others a moment.",
            )?;
            *spoke_at = Some(Instant::now());
        }
        let mut open = self.lock();
        let is_seated = self.is_seated(&open);
        let outcome = open.perform(action, &self.0.visitor.guest, is_seated);
        open.tick();
        outcome
    }

    /// Does something to a member, if the visitor is the opener.
    pub(crate) fn rule(&self, member: PersonId, ruling: Ruling) -> Result<(), Denied> {
        let mut open = self.lock();
        let outcome = open.rule(self.guest(), member, ruling);
        open.tick();
        drop(open);
        let Some(renamed) = outcome? else {
            return Ok(());
        };
        self.0.visitor.announce_name(&renamed)
    }

    /// `None` if the server has no page.
    pub(crate) fn link(&self) -> Option<String> {
        Some(
            self.0
                .visitor
                .links
                .as_ref()?
                .to_room(&self.whereabouts().0),
        )
    }

    pub(crate) fn is_host(&self) -> bool {
        self.guest().is_host()
    }

    /// The room's code, and whether the visitor has a seat in it.
    pub(crate) fn whereabouts(&self) -> (RoomCode, bool) {
        (
            lock(&self.0.room).room.record.code.clone(),
            self.0.is_seated,
        )
    }

    /// The standings as CSV, for the opener.
    pub(crate) fn results(&self) -> Result<String, Denied> {
        self.lock().results(self.guest())
    }

    /// Whether it was the visitor's turn when the bell was last asked for.
    pub(crate) fn is_own_turn(&self) -> bool {
        lock(&self.0.recent).was_own_turn
    }

    /// What has been said or has happened since the last call.
    pub(crate) fn take_news(&self) -> Vec<String> {
        let open = self.lock();
        let told = std::mem::replace(&mut lock(&self.0.recent).news, open.room.latest_news);
        let fresh = open.room.news.iter().filter(|(number, _)| *number > told);
        fresh.map(|(_, line)| line.clone()).collect()
    }

    /// True once each time that the turn comes to the visitor. It also tells the server whether
    /// they are waiting for someone else.
    pub(crate) fn take_bell(&self) -> bool {
        let open = self.lock();
        let is_own_turn = match self.viewpoint(&open, open.room.record.rounds()) {
            Some((game, Viewer::Seat(seat))) => {
                open.room.games[game].phase() == Phase::Choosing(seat)
            }
            _ => false,
        };
        let is_awaiting_rematch = open.room.record.yet_to_agree().next().is_some();
        let is_going_on = matches!(open.room.state(), RoomState::Lobby | RoomState::Playing);
        (self.0.visitor.note_waiting)(!is_own_turn && (is_going_on || is_awaiting_rematch));
        let was_own_turn = std::mem::replace(&mut lock(&self.0.recent).was_own_turn, is_own_turn);
        is_own_turn && !was_own_turn
    }
}

impl Drop for Inner {
    fn drop(&mut self) {
        (self.visitor.note_waiting)(false);
        let mut open = lock(&self.room);
        let OpenRoom { room, kind } = &mut *open;
        room.wakers.remove(&self.wake);
        room.wakers_of(self.visitor.guest.id).remove(&self.wake);
        let own = Attendee {
            guest: self.visitor.guest.id,
            is_seated: self.is_seated,
        };
        if let Some(place) = room.attendees.iter().position(|attendee| *attendee == own) {
            room.attendees.swap_remove(place);
        }
        let member = room
            .record
            .players()
            .find(|member| member.guest.id == own.guest)
            .cloned();
        if let Some(member) = member.filter(|member| self.is_seated && !room.is_here(member)) {
            kind.member_left(room, member.name());
            if room.state() == RoomState::Over && !member.has_seen_result {
                room.change_member(own.guest, |member| member.has_seen_result = true);
            }
        }
        room.changed();
        // A second panic would end the whole server.
        if !std::thread::panicking() {
            open.tick();
        }
    }
}
