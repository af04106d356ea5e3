//! What a room needs of a game, whichever game it is.

use std::io;

use super::standings::SeatResult;
use crate::catalogue::{AnyGame, PerGame, Playable, each_game};
use crate::engine::{Game, Player, RecordId, Seat};
use crate::session::{Phase, Refusal, Request, Revision, Session, Workers};
use crate::store::{Games, SavedGame};

/// Stands for [`Session`] in an [`AnyGame`].
struct SessionOf;

impl PerGame for SessionOf {
    type Of<G: Playable> = Session<G>;
}

/// The session of one game in a room.
pub(super) struct RoomGame(AnyGame<SessionOf>);

impl RoomGame {
    pub(super) fn new<G: Playable>(saved: SavedGame<G>, workers: &Workers) -> Self {
        Self(G::any(Session::of_saved(saved, workers)))
    }

    /// `None` if it is a session of another game.
    pub(super) fn session<G: Playable>(&mut self) -> Option<&mut Session<G>> {
        G::own_mut(&mut self.0)
    }

    pub(super) fn id(&self) -> RecordId {
        each_game!(&self.0, session => session.game().header.id.clone())
    }

    pub(super) fn phase(&self) -> Phase {
        each_game!(&self.0, session => session.phase())
    }

    pub(super) fn is_over(&self) -> bool {
        self.phase() == Phase::Over
    }

    pub(super) fn revision(&self) -> Revision {
        each_game!(&self.0, session => session.revision())
    }

    pub(super) fn players(&self) -> &[Player] {
        each_game!(&self.0, session => session.game().state().players())
    }

    pub(super) fn headline(&self) -> String {
        each_game!(&self.0, session => session.game().headline())
    }

    /// Who made the move that an undo would take back.
    pub(super) fn last_mover(&self) -> Option<Seat> {
        each_game!(&self.0, session => {
            let game = session.game();
            game.steps()[game.last_by_person()?].by
        })
    }

    pub(super) fn result(&self, seat: Seat) -> SeatResult {
        each_game!(&self.0, session => SeatResult::of(session.game(), seat))
    }

    pub(super) fn poll(&mut self) -> bool {
        each_game!(&mut self.0, session => session.poll())
    }

    pub(super) fn stand_in(&mut self, seat: Seat) {
        each_game!(&mut self.0, session => session.stand_in(seat));
    }

    pub(super) fn undo(&mut self, seat: Seat) -> Result<(), Refusal> {
        each_game!(&mut self.0, session => session.submit(seat, session.revision(), Request::Undo))
    }

    /// A resignation means the same whatever has been played since it was asked for.
    pub(super) fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        each_game!(&mut self.0, session => session.submit(seat, session.revision(), Request::Resign))
    }

    pub(super) fn copy_to(&self, games: &Games) -> io::Result<()> {
        each_game!(&self.0, session => games.keep_copy(session.game()))
    }
}
