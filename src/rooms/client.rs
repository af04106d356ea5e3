//! Playing a room's game, under the room's rules.

use super::game::RoomGame;
use super::open_room::OpenRoom;
use super::record::StandIn;
use super::{Denied, RoomConnection, RoomState};
use crate::catalogue::Playable;
use crate::engine::{Playthrough, Viewer};
use crate::session::{Client, Phase, Progress, Refusal, Request, Session, Snapshot};

/// A visitor's client of one round of a room. A rematch needs another.
pub(crate) struct RoomClient {
    connection: RoomConnection,
    round: u32,
    /// The session's count of changes at the last snapshot.
    seen: Option<u64>,
    /// The room's state at the last snapshot, and whether it was stored.
    seen_room: Option<(RoomState, bool)>,
}

impl RoomClient {
    pub(crate) fn new(connection: RoomConnection) -> Self {
        let round = connection.lock().room.record.rounds();
        Self {
            connection,
            round,
            seen: None,
            seen_room: None,
        }
    }

    fn session<'a, G: Playable>(&self, open: &'a mut OpenRoom) -> Option<&'a mut Session<G>> {
        let (game, _) = self.connection.viewpoint(open, self.round)?;
        open.room.games[game].session()
    }
}

impl<G: Playable> Client<G> for RoomClient {
    fn look(&mut self) -> Option<Snapshot<G>> {
        let mut open = self.connection.lock();
        let (_, viewer) = self.connection.viewpoint(&open, self.round)?;
        let room_now = (open.room.state(), open.room.is_stored());
        if self.seen_room.replace(room_now) != Some(room_now) {
            self.seen = None;
        }
        let mut snapshot = self
            .session::<G>(&mut open)?
            .snapshot_if_changed(viewer, &mut self.seen)?;
        if open.room.state() != RoomState::Over {
            snapshot.seed = None;
        }
        snapshot.can_hint = open.room.record.options.hints;
        snapshot.can_undo =
            matches!(viewer, Viewer::Seat(seat) if open.kind.can_undo(&open.room, seat));
        snapshot.can_redo = false;
        if open.kind.hides_answers(&open.room) {
            snapshot.timeline.conceal_answers();
        }
        if !open.room.is_stored() {
            snapshot.save_error = Some("The server is not saving".into());
        }
        Some(snapshot)
    }

    fn submit(&mut self, seen: &Snapshot<G>, request: Request<G>) -> Result<(), Refusal> {
        let mut open = self.connection.lock();
        let Some((game, Viewer::Seat(seat))) = self.connection.viewpoint(&open, self.round) else {
            return Err(Refusal::NotYourTurn);
        };

        let OpenRoom { room, kind } = &mut *open;
        let has_resigned = room
            .at_table(seat)
            .is_some_and(|member| member.stand_in == StandIn::ForGood);
        Denied::unless(!has_resigned, "You have resigned.")?;
        let revision = seen.revision;
        let submit = move |game: &mut RoomGame, request: Request<G>| {
            game.session::<G>()
                .ok_or(Refusal::Stale)?
                .submit(seat, revision, request)
        };
        match request {
            _ if room.games[game].is_over() => return Err(Refusal::Over),
            Request::Hint if !room.record.options.hints => {
                return Err(Denied("Hints are off in this room.".into()).into());
            }
            Request::Redo => return Err(Denied("A room has no redo.".into()).into()),
            Request::Undo => kind.ask_to_undo(room, seat)?,
            Request::Resign => {
                if !kind.retire(room, seat) {
                    room.games[game].resign(seat)?;
                }
            }
            Request::Move(mv)
                if G::needs_consent(&mv) && room.games[game].phase() == Phase::Choosing(seat) =>
            {
                kind.ask_to_count(
                    room,
                    seat,
                    &seen.now().prompt().question,
                    Box::new(move |game| submit(game, Request::Move(mv))),
                )?;
            }
            Request::Hint | Request::Move(_) => submit(&mut room.games[game], request)?,
        }
        open.show_move(game);
        open.tick();
        Ok(())
    }

    fn progress(&self) -> Option<Progress> {
        self.session::<G>(&mut self.connection.lock())?.progress()
    }

    /// A record holds the seed, so none is given out while anyone is still racing.
    fn finished(&self) -> Option<Playthrough<G>> {
        let mut open = self.connection.lock();
        if open.room.state() != RoomState::Over {
            return None;
        }
        self.session::<G>(&mut open)?.finished().cloned()
    }

    fn is_gone(&self) -> bool {
        !self.connection.has_game(self.round)
    }
}
