//! A player's hold on a game, whether it is at their own keyboard or in a room.

use std::path::PathBuf;

use super::rooms::RoomConnection;
use super::{Progress, Refusal, Request, Session, Snapshot};
use crate::catalogue::Playable;
use crate::engine::{Playthrough, Viewer};

enum Hold<G: Playable> {
    Own(Box<Session<G>>),
    /// One round of a room. A rematch is another.
    Room {
        connection: RoomConnection,
        round: u32,
    },
}

pub(crate) struct Client<G: Playable> {
    hold: Hold<G>,
    /// The edition of the last snapshot.
    seen: Option<u64>,
}

impl<G: Playable> Client<G> {
    pub(crate) fn own(session: Session<G>) -> Self {
        Self { hold: Hold::Own(Box::new(session)), seen: None }
    }

    pub(crate) fn in_room(connection: RoomConnection) -> Self {
        Self { hold: Hold::Room { round: connection.view().round, connection }, seen: None }
    }

    pub(crate) fn connection(&self) -> Option<&RoomConnection> {
        match &self.hold {
            Hold::Own(_) => None,
            Hold::Room { connection, .. } => Some(connection),
        }
    }

    /// Whether the room has closed, or gone on to another game.
    pub(crate) fn is_gone(&self) -> bool {
        matches!(&self.hold, Hold::Room { connection, round } if !connection.has_board(*round))
    }

    /// Takes in what has happened, and gives a snapshot if it would differ from the last.
    pub(crate) fn look(&mut self) -> Option<Snapshot<G>> {
        match &mut self.hold {
            Hold::Own(session) => {
                while session.poll() {}
                (self.seen.replace(session.edition) != Some(session.edition))
                    .then(|| session.snapshot(Viewer::Keyboard))
            }
            Hold::Room { connection, round } => connection.look(*round, &mut self.seen),
        }
    }

    /// Makes a request against the position that was seen.
    pub(crate) fn submit(
        &mut self,
        seen: &Snapshot<G>,
        request: Request<G>,
    ) -> Result<(), Refusal> {
        match &mut self.hold {
            Hold::Own(session) => session.submit(seen.keyboard_seat(), seen.revision, request),
            Hold::Room { connection, round } => connection.submit(*round, seen.revision, request),
        }
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        match &self.hold {
            Hold::Own(session) => session.progress(),
            Hold::Room { connection, round } => connection.progress::<G>(*round),
        }
    }

    /// The whole record, once nothing in it is secret from anyone.
    pub(crate) fn finished(&self) -> Option<Playthrough<G>> {
        match &self.hold {
            Hold::Own(session) => session.finished().cloned(),
            Hold::Room { connection, round } => connection.finished(*round),
        }
    }

    pub(crate) fn results_path(&self) -> Option<PathBuf> {
        match &self.hold {
            Hold::Own(session) => session.results_path(),
            Hold::Room { .. } => None,
        }
    }
}
