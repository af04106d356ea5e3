//! One connection in one room. It knows the visitor's seat, so a client cannot name another.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::board::RoomGame;
use super::room::{Attendee, Cover, Room};
use super::{Denied, RoomAction, RoomState, RoomView, Visitor};
use crate::catalogue::Playable;
use crate::engine::{IllegalMove, Playthrough, Seat, Viewer, lock};
use crate::session::{Phase, Progress, Refusal, Request, Revision, Session, Snapshot, Wake};
use crate::store::Guest;

const MOST_ONLOOKERS: usize = 100;
/// The least time between two phrases.
const BREATH: Duration = Duration::from_secs(2);

/// The visitor leaves when the last clone is dropped.
#[derive(Clone)]
pub(crate) struct RoomConnection(Arc<Stay>);

struct Stay {
    room: Arc<Mutex<Room>>,
    guest: Guest,
    is_seated: bool,
    wake: Wake,
    told: Mutex<Told>,
}

/// What this connection has been told already.
#[derive(Default)]
struct Told {
    news: u64,
    was_due: bool,
    spoke: Option<Instant>,
}

impl From<Denied> for Refusal {
    fn from(denied: Denied) -> Self {
        Self::Illegal(IllegalMove(denied.0))
    }
}

impl RoomConnection {
    pub(super) fn enter(
        shared: Arc<Mutex<Room>>,
        visitor: &Visitor,
        sits: bool,
    ) -> Result<Self, Denied> {
        let guest = visitor.guest.clone();
        let mut room = lock(&shared);
        let is_seated = sits && !room.is_referee(&guest.id);
        match room.place_of(&guest.id) {
            None if is_seated => room.seat(&guest)?,
            Some(place) if is_seated && !room.is_here(&room.charter.members[place]) => {
                if room.charter.members[place].cover == Cover::WhileAway {
                    room.charter.members[place].cover = Cover::Never;
                    room.save();
                }
                room.announce(format!("{} is back.", guest.name));
            }
            _ => {
                let onlookers =
                    room.attendees.iter().filter(|attendee| !attendee.is_seated).count();
                Denied::unless(
                    is_seated || onlookers < MOST_ONLOOKERS,
                    "The room has all the onlookers that it can hold.",
                )?;
            }
        }
        room.attendees.push(Attendee { guest: guest.id.clone(), is_seated });
        // A wake of its own, so that leaving removes no other stay's.
        let shared_wake = Arc::clone(&visitor.wake);
        let wake: Wake = Arc::new(move || shared_wake());
        room.bell.add(&wake);
        room.changed();
        let told =
            Told { news: room.news.back().map_or(0, |(number, _)| *number), ..Told::default() };
        drop(room);
        Ok(Self(Arc::new(Stay { room: shared, guest, is_seated, wake, told: Mutex::new(told) })))
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.guest.name
    }

    /// The room, brought up to date.
    fn room(&self) -> MutexGuard<'_, Room> {
        let mut room = lock(&self.0.room);
        room.tick();
        room
    }

    fn place(&self, room: &Room) -> Option<usize> {
        room.place_of(&self.0.guest.id).filter(|_| self.0.is_seated)
    }

    /// Which board the visitor may see, and as whom. Nobody sees another's board in a race.
    fn outlook(&self, room: &Room, round: u32) -> Option<(usize, Viewer)> {
        let place = self.place(room);
        let outlook = match place {
            _ if room.is_race() => (place?, Viewer::Seat(Seat(0))),
            Some(place) => (0, Viewer::Seat(Seat(place))),
            None => (0, Viewer::Spectator),
        };
        Some(outlook).filter(|_| round == room.charter.round && outlook.0 < room.boards.len())
    }

    fn session<'a, G: Playable>(
        &self,
        room: &'a mut Room,
        round: u32,
    ) -> Option<&'a mut Session<G>> {
        let (board, _) = self.outlook(room, round)?;
        room.boards[board].session()
    }

    pub(crate) fn view(&self) -> RoomView {
        let mut room = self.room();
        let place = self.place(&room);
        room.view(&self.0.guest.id, place)
    }

    pub(crate) fn has_board(&self, round: u32) -> bool {
        self.outlook(&self.room(), round).is_some()
    }

    /// Whether the visitor has a board on which the game goes on.
    pub(crate) fn has_live_board(&self) -> bool {
        let room = self.room();
        self.outlook(&room, room.charter.round)
            .is_some_and(|(board, _)| room.boards[board].phase() != Phase::Over)
    }

    pub(crate) fn perform(&self, deed: RoomAction) -> Result<(), Denied> {
        if let RoomAction::Say(_) = deed {
            let spoke = &mut lock(&self.0.told).spoke;
            Denied::unless(
                spoke.is_none_or(|spoke| spoke.elapsed() >= BREATH),
                "Give the others a moment.",
            )?;
            *spoke = Some(Instant::now());
        }
        let mut room = self.room();
        let place = self.place(&room);
        room.perform(deed, &self.0.guest, place)
    }

    /// What has been said or has happened since the last call.
    pub(crate) fn take_news(&self) -> Vec<String> {
        let room = self.room();
        let mut told = lock(&self.0.told);
        let fresh = room.news.iter().filter(|(number, _)| *number > told.news);
        let lines = fresh.map(|(_, line)| line.clone()).collect();
        told.news = room.news.back().map_or(0, |(number, _)| *number);
        lines
    }

    /// True once each time that the turn comes to the visitor.
    pub(crate) fn take_bell(&self) -> bool {
        let room = self.room();
        let is_due = match self.outlook(&room, room.charter.round) {
            Some((board, Viewer::Seat(seat))) => {
                room.boards[board].phase() == Phase::Choosing(seat)
            }
            _ => false,
        };
        !std::mem::replace(&mut lock(&self.0.told).was_due, is_due) && is_due
    }

    /// A snapshot, unless it would be of the edition that was seen.
    pub(in crate::session) fn look<G: Playable>(
        &self,
        round: u32,
        seen: &mut Option<u64>,
    ) -> Option<Snapshot<G>> {
        let mut room = self.room();
        let (_, viewer) = self.outlook(&room, round)?;
        let session = self.session::<G>(&mut room, round)?;
        if seen.replace(session.edition) == Some(session.edition) {
            return None;
        }
        let mut snapshot = session.snapshot(viewer);
        snapshot.seed.take_if(|_| room.state() != RoomState::Over);
        snapshot.can_hint = room.charter.plan.hints;
        snapshot.can_undo = room
            .table()
            .and_then(|table| table.last_mover())
            .is_some_and(|seat| viewer == Viewer::Seat(seat));
        snapshot.can_redo = false;

        snapshot.save_error = snapshot.save_error.map(|_| "The server is not saving".into());
        Some(snapshot)
    }

    pub(in crate::session) fn submit<G: Playable>(
        &self,
        round: u32,
        seen: Revision,
        request: Request<G>,
    ) -> Result<(), Refusal> {
        let mut room = self.room();
        let Some((board, Viewer::Seat(seat))) = self.outlook(&room, round) else {
            return Err(Refusal::NotYourTurn);
        };
        let is_over = room.boards[board].phase() == Phase::Over;
        let is_retired = self
            .place(&room)
            .is_some_and(|place| room.charter.members[place].cover == Cover::ForGood);
        Denied::unless(!is_retired, "You have resigned.")?;
        match request {
            _ if is_over => return Err(Refusal::Over),
            Request::Hint => {
                Denied::unless(room.charter.plan.hints, "Hints are off in this room.")?
            }
            Request::Redo => return Err(Denied("A room has no redo.".into()).into()),
            Request::Undo => return Ok(room.ask_to_undo(seat)?),
            Request::Resign if room.retire(seat) => return Ok(()),
            Request::Move(mv)
                if G::needs_consent(&mv) && room.boards[board].phase() == Phase::Choosing(seat) =>
            {
                let play = move |table: &mut RoomGame| {
                    table.session::<G>().ok_or(Refusal::Stale)?.submit(
                        seat,
                        seen,
                        Request::Move(mv),
                    )
                };
                return Ok(room.appeal(
                    seat,
                    "to have their answer counted",
                    "the answer",
                    Box::new(play),
                )?);
            }
            Request::Resign | Request::Move(_) => {}
        }
        let session = room.boards[board].session::<G>().ok_or(Refusal::Stale)?;
        // A resignation means the same whatever has been played since.
        let seen = if matches!(request, Request::Resign) { session.revision } else { seen };
        session.submit(seat, seen, request)?;
        room.changed();
        room.tick();
        Ok(())
    }

    pub(in crate::session) fn progress<G: Playable>(&self, round: u32) -> Option<Progress> {
        self.session::<G>(&mut self.room(), round)?.progress()
    }

    /// A record holds the seed, so none is given out while anyone is still racing.
    pub(in crate::session) fn finished<G: Playable>(&self, round: u32) -> Option<Playthrough<G>> {
        let mut room = Some(self.room()).filter(|room| room.state() == RoomState::Over)?;
        self.session::<G>(&mut room, round)?.finished().cloned()
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        let mut room = lock(&self.room);
        room.bell.remove(&self.wake);
        let own = Attendee { guest: self.guest.id.clone(), is_seated: self.is_seated };
        if let Some(place) = room.attendees.iter().position(|attendee| *attendee == own) {
            room.attendees.swap_remove(place);
        }
        let has_gone =
            self.is_seated && !room.attendees.contains(&own) && room.place_of(&own.guest).is_some();
        if has_gone && !room.is_race() {
            // Those who stay are asked afresh, since it would be another game.
            for member in &mut room.charter.members {
                member.wants_rematch = false;
            }

            room.announce(format!("{} is away.", self.guest.name));
        }
        room.changed();
    }
}
