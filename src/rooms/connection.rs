//! One connection in one room. It knows the visitor's seat, so a client cannot name another.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::Guest;
use super::open_room::OpenRoom;
use super::record::StandIn;
use super::room::Attendee;
use super::{Denied, RoomAction, RoomView};
use super::{RoomCode, Ruling};
use crate::engine::{Viewer, lock};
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
    guest: Guest,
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

impl RoomConnection {
    pub(super) fn enter(
        shared: Arc<Mutex<OpenRoom>>,
        guest: &Guest,
        wake: &Wake,
        role: Role,
    ) -> Result<Self, Denied> {
        let mut open = lock(&shared);
        Denied::unless(!open.room.is_closed, "The room has closed.")?;
        Denied::unless(
            !open.room.record.removed.contains(&guest.id),
            "You have been removed from that room.",
        )?;
        Denied::unless(
            !open.room.shared.storage.is_banned(&guest.id)?,
            "The host has removed you from this server.",
        )?;
        let belongs = open.room.is_opener(&guest.id) || open.room.place_of(&guest.id).is_some();
        Denied::unless(
            belongs || !open.room.record.is_locked,
            "That room is locked.",
        )?;
        let was_stored = open.room.is_stored();
        let is_seated = role == Role::Player && !open.room.is_referee(&guest.id);
        match open.room.place_of(&guest.id) {
            None if is_seated => open.seat(guest)?,
            Some(place) if is_seated && open.room.is_away(place) => {
                let member = &mut open.room.record.members[place];
                if member.stand_in == StandIn::WhileAway {
                    member.stand_in = StandIn::Never;
                    open.room.record_changed();
                }
                let line = format!("{} is back.", open.room.record.members[place].guest.name);
                open.room.announce(line);
            }
            _ => Denied::unless(
                is_seated || open.room.onlookers() < MOST_ONLOOKERS,
                "The room has all the onlookers that it can hold.",
            )?,
        }
        open.room.attendees.push(Attendee {
            guest: guest.id.clone(),
            is_seated,
        });
        // A wake of its own, so that leaving removes no other connection's.
        let visitors_wake = Arc::clone(wake);
        let wake: Wake = Arc::new(move || visitors_wake());
        open.room.wakers.add(&wake);
        open.room.changed();
        open.tick();
        // Someone whose own arrival could not be saved is told so.
        let news = open.room.latest_news() - u64::from(was_stored && !open.room.is_stored());
        let recent = Mutex::new(Recent {
            news,
            ..Recent::default()
        });
        drop(open);
        Ok(Self(Arc::new(Inner {
            room: shared,
            guest: guest.clone(),
            is_seated,
            wake,
            recent,
        })))
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.guest.name
    }

    /// The room, locked and brought up to date.
    pub(super) fn lock(&self) -> MutexGuard<'_, OpenRoom> {
        let mut open = lock(&self.0.room);
        open.tick();
        open
    }

    /// The visitor's place among the members, unless they came only to look on.
    pub(super) fn place(&self, open: &OpenRoom) -> Option<usize> {
        if self.0.is_seated && !open.room.record.removed.contains(&self.0.guest.id) {
            open.room.place_of(&self.0.guest.id)
        } else {
            None
        }
    }

    /// Which game of a round the visitor may see, and as whom.
    pub(super) fn viewpoint(&self, open: &OpenRoom, round: u32) -> Option<(usize, Viewer)> {
        let (game, viewer) = open.kind.viewpoint(self.place(open))?;
        (round == open.room.record.round && game < open.room.games.len()).then_some((game, viewer))
    }

    pub(crate) fn view(&self) -> RoomView {
        let mut open = self.lock();
        let place = self.place(&open);
        open.view(&self.0.guest.id, place)
    }

    /// Whether the visitor may see a game of this round.
    pub(crate) fn has_game(&self, round: u32) -> bool {
        self.viewpoint(&self.lock(), round).is_some()
    }

    /// Whether the visitor may see a game that is still going on.
    pub(crate) fn has_live_game(&self) -> bool {
        let open = self.lock();
        self.viewpoint(&open, open.room.record.round)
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
        let place = self.place(&open);
        let outcome = open.perform(action, &self.0.guest, place);
        open.tick();
        outcome
    }

    /// Does something to the member with this name, if the visitor is the opener.
    pub(crate) fn rule(&self, name: &str, ruling: Ruling) -> Result<(), Denied> {
        let mut open = self.lock();
        let outcome = open.rule(&self.0.guest.id, name, ruling);
        open.tick();
        outcome
    }

    pub(crate) fn is_host(&self) -> bool {
        self.0.guest.id.is_host()
    }

    /// The room's code, and whether the visitor has a seat in it.
    pub(crate) fn whereabouts(&self) -> (RoomCode, bool) {
        (lock(&self.0.room).room.code.clone(), self.0.is_seated)
    }

    /// The standings as CSV, for the opener.
    pub(crate) fn results(&self) -> Result<String, Denied> {
        self.lock().results(&self.0.guest.id)
    }

    /// Whether it was the visitor's turn when the bell was last asked for.
    pub(crate) fn is_own_turn(&self) -> bool {
        lock(&self.0.recent).was_own_turn
    }

    /// What has been said or has happened since the last call.
    pub(crate) fn take_news(&self) -> Vec<String> {
        let open = self.lock();
        let told = std::mem::replace(&mut lock(&self.0.recent).news, open.room.latest_news());
        let fresh = open.room.news.iter().filter(|(number, _)| *number > told);
        fresh.map(|(_, line)| line.clone()).collect()
    }

    /// True once each time that the turn comes to the visitor.
    pub(crate) fn take_bell(&self) -> bool {
        let open = self.lock();
        let is_own_turn = match self.viewpoint(&open, open.room.record.round) {
            Some((game, Viewer::Seat(seat))) => {
                open.room.games[game].phase() == Phase::Choosing(seat)
            }
            _ => false,
        };
        let was_own_turn = std::mem::replace(&mut lock(&self.0.recent).was_own_turn, is_own_turn);
        is_own_turn && !was_own_turn
    }
}

impl Drop for Inner {
    fn drop(&mut self) {
        let OpenRoom { room, kind } = &mut *lock(&self.room);
        room.wakers.remove(&self.wake);
        let own = Attendee {
            guest: self.guest.id.clone(),
            is_seated: self.is_seated,
        };
        if let Some(place) = room.attendees.iter().position(|attendee| *attendee == own) {
            room.attendees.swap_remove(place);
        }
        if self.is_seated
            && room
                .place_of(&own.guest)
                .is_some_and(|place| room.is_away(place))
        {
            let known_as = room
                .place_of(&own.guest)
                .map_or(&self.guest, |place| &room.record.members[place].guest)
                .clone();
            kind.member_left(room, &known_as);
        }
        room.changed();
    }
}
