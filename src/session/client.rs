//! A player's hold on a game, whether it is at their own keyboard or in a room.

use std::path::PathBuf;

use super::hall::Presence;
use super::{Progress, Refusal, Request, Session, Snapshot};
use crate::catalogue::Playable;
use crate::engine::{Playthrough, Viewer};

enum Hold<G: Playable> {
    Own(Box<Session<G>>),
    /// One round of a room. A rematch is another.
    Room {
        presence: Presence,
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

    pub(crate) fn in_room(presence: Presence) -> Self {
        Self { hold: Hold::Room { round: presence.view().round, presence }, seen: None }
    }

    pub(crate) fn presence(&self) -> Option<&Presence> {
        match &self.hold {
            Hold::Own(_) => None,
            Hold::Room { presence, .. } => Some(presence),
        }
    }

    /// Whether the room has closed, or gone on to another game.
    pub(crate) fn is_gone(&self) -> bool {
        matches!(&self.hold, Hold::Room { presence, round } if !presence.has_board(*round))
    }

    /// Takes in what has happened, and gives a snapshot if it would differ from the last.
    pub(crate) fn look(&mut self) -> Option<Snapshot<G>> {
        match &mut self.hold {
            Hold::Own(session) => {
                while session.poll() {}
                (self.seen.replace(session.edition) != Some(session.edition))
                    .then(|| session.snapshot(Viewer::Keyboard))
            }
            Hold::Room { presence, round } => presence.look(*round, &mut self.seen),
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
            Hold::Room { presence, round } => presence.submit(*round, seen.revision, request),
        }
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        match &self.hold {
            Hold::Own(session) => session.progress(),
            Hold::Room { presence, round } => presence.progress::<G>(*round),
        }
    }

    /// The whole record, once nothing in it is secret from anyone.
    pub(crate) fn finished(&self) -> Option<Playthrough<G>> {
        match &self.hold {
            Hold::Own(session) => session.finished().cloned(),
            Hold::Room { presence, round } => presence.finished(*round),
        }
    }

    pub(crate) fn keepsake(&self) -> Option<PathBuf> {
        match &self.hold {
            Hold::Own(session) => session.keepsake(),
            Hold::Room { .. } => None,
        }
    }
}
