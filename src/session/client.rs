//! How a front end plays a game, whether it is at the player's own keyboard or in a room.

use std::path::PathBuf;

use super::rival_game::RivalGame;
use super::{Progress, Refusal, Request, RivalStanding, Session, Snapshot};
use crate::catalogue::Playable;
use crate::engine::{Playthrough, Viewer};

/// One player's access to one game. It shows only what that player may know.
pub(crate) trait Client<G: Playable>: Send {
    /// Takes in what has happened, and gives a snapshot if it would differ from the last.
    fn look(&mut self) -> Option<Snapshot<G>>;

    /// Makes a request against the position that was seen.
    fn submit(&mut self, seen: &Snapshot<G>, request: Request<G>) -> Result<(), Refusal>;

    /// How far the coach or the computer has come, while either is thinking.
    fn progress(&self) -> Option<Progress>;

    /// The whole record, once nothing in it is secret from anyone.
    fn finished(&self) -> Option<Playthrough<G>>;

    /// Where a finished game's report has been written, if it has.
    fn results_path(&self) -> Option<PathBuf> {
        None
    }

    /// Whether the player has opened the game in another window since.
    fn is_taken_over(&self) -> bool {
        false
    }

    /// Whether the game has been taken away, as when its room closes or starts another.
    fn is_gone(&self) -> bool {
        false
    }
}

/// The client of a game whose people all share one keyboard. It owns the session.
pub(crate) struct LocalClient<G: Playable> {
    session: Session<G>,
    /// The session's count of changes at the last snapshot.
    seen: Option<u64>,
    rival_game: Option<RivalGame<G>>,
    /// The rival's standing at the last snapshot.
    seen_rival: Option<RivalStanding>,
}

impl<G: Playable> LocalClient<G> {
    pub(crate) fn new(session: Session<G>) -> Self {
        Self {
            rival_game: RivalGame::beside(session.game()),
            session,
            seen: None,
            seen_rival: None,
        }
    }
}

impl<G: Playable> Client<G> for LocalClient<G> {
    fn look(&mut self) -> Option<Snapshot<G>> {
        while self.session.poll() {}
        let Session { game, workers, .. } = &self.session;
        let rival = self
            .rival_game
            .as_mut()
            .map(|rival| rival.keep_step(game, workers));
        if rival != self.seen_rival {
            self.seen_rival.clone_from(&rival);
            self.seen = None;
        }
        let snapshot = self
            .session
            .snapshot_if_changed(Viewer::Keyboard, &mut self.seen)?;
        Some(Snapshot { rival, ..snapshot })
    }

    fn submit(&mut self, seen: &Snapshot<G>, request: Request<G>) -> Result<(), Refusal> {
        self.session
            .submit(seen.keyboard_seat(), seen.revision, request)
    }

    fn progress(&self) -> Option<Progress> {
        self.session.progress()
    }

    fn finished(&self) -> Option<Playthrough<G>> {
        self.session.finished().cloned()
    }

    fn results_path(&self) -> Option<PathBuf> {
        self.session.results_path()
    }

    fn is_taken_over(&self) -> bool {
        self.session.is_taken_over()
    }
}
