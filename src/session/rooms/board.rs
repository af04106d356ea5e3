//! What a room needs of a game, whichever game it is.

use std::io;

use super::standings::Run;
use crate::catalogue::{AnyGame, PerGame, Playable, each_game};
use crate::engine::{Game, Player, RecordId, Seat};
use crate::session::{Phase, Refusal, Request, Revision, Session, Workers};
use crate::store::{SavedGame, Store};

pub(super) struct SessionOf;

impl PerGame for SessionOf {
    type Of<G: Playable> = Session<G>;
}

pub(super) struct RoomGame(AnyGame<SessionOf>);

impl RoomGame {
    pub(super) fn new<G: Playable>(saved: SavedGame<G>, workers: &Workers) -> Self {
        Self(G::any(Session::new(saved, workers)))
    }

    pub(super) fn session<G: Playable>(&mut self) -> Option<&mut Session<G>> {
        G::own_mut(&mut self.0)
    }

    pub(super) fn id(&self) -> RecordId {
        each_game!(&self.0, session => session.saved.game().header.id.clone())
    }

    pub(super) fn phase(&self) -> Phase {
        each_game!(&self.0, session => session.phase())
    }

    pub(super) fn revision(&self) -> Revision {
        each_game!(&self.0, session => session.revision)
    }

    pub(super) fn players(&self) -> &[Player] {
        each_game!(&self.0, session => session.saved.game().state().players())
    }

    pub(super) fn headline(&self) -> String {
        each_game!(&self.0, session => session.saved.game().headline())
    }

    /// Who made the move that an undo would take back.
    pub(super) fn last_mover(&self) -> Option<Seat> {
        each_game!(&self.0, session => {
            let game = session.saved.game();
            game.steps()[game.last_by_person()?].by
        })
    }

    pub(super) fn run(&self, seat: Seat) -> Run {
        each_game!(&self.0, session => Run::of(session.saved.game(), seat))
    }

    pub(super) fn poll(&mut self) -> bool {
        each_game!(&mut self.0, session => session.poll())
    }

    pub(super) fn stand_in(&mut self, seat: Seat) {
        each_game!(&mut self.0, session => session.stand_in(seat));
    }

    pub(super) fn undo(&mut self, seat: Seat) -> Result<(), Refusal> {
        each_game!(&mut self.0, session => session.submit(seat, session.revision, Request::Undo))
    }

    pub(super) fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        each_game!(&mut self.0, session => session.submit(seat, session.revision, Request::Resign))
    }

    pub(super) fn copy_to(&self, home: &Store) -> io::Result<()> {
        each_game!(&self.0, session => home.keep_copy(session.saved.game()))
    }
}
