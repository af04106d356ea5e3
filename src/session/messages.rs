//! What passes between a session and its clients.

use jiff::civil::Date;

use super::RivalStanding;
use crate::engine::{Advice, Game, IllegalMove, Seat, Seed, Timeline, View, Viewer};

/// Who a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A person has to decide.
    Choosing(Seat),
    Thinking(Seat),
    /// The computer has found no move, as it may in an edited record. An undo asks it again.
    Stuck(Seat),
    Over,
}

/// Counts the changes of position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(pub(super) u64);

/// What a player asks a session to do.
pub(crate) enum Request<G: Game> {
    Move(G::Move),
    Hint,
    Undo,
    Redo,
    Resign,
}

/// Why a request changed nothing, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The game has moved on since then.")]
    Stale,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("The game is over.")]
    Over,
    #[error("This game has been opened in another window, and goes on there.")]
    TakenOver,
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// The game as one viewer may know it.
pub(crate) struct Snapshot<G: Game> {
    pub viewer: Viewer,
    pub revision: Revision,
    /// Counts the undos and redos, which are shown without animation.
    pub rewinds: usize,
    pub phase: Phase,
    pub timeline: Timeline<G>,
    /// It gives the luck away, so until the end only those at the game's own keyboard have it.
    pub seed: Option<Seed>,
    pub assisted: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The coach's answer about this position, for the seat that asked.
    pub hint: Option<Advice<G::Move>>,
    /// Whether asking again would tell more.
    pub has_more_hints: bool,
    /// Whether a hint or an undo would take the game off the leaderboards.
    pub is_ranked: bool,
    /// The day whose challenge this is.
    pub daily: Option<Date>,
    /// In a game for one, how the rival who plays beside it is doing.
    pub rival: Option<RivalStanding>,
    pub can_hint: bool,

    /// Why the last save failed.
    pub save_error: Option<String>,
}

impl<G: Game> Snapshot<G> {
    pub(crate) fn now(&self) -> &View<G> {
        self.timeline.now()
    }

    pub(crate) fn can_resign(&self) -> bool {
        self.viewer != Viewer::Spectator
    }

    /// The seat whose decision this viewer may make now.
    pub(crate) fn own_turn(&self) -> Option<Seat> {
        let Phase::Choosing(seat) = self.phase else {
            return None;
        };
        [Viewer::Keyboard, Viewer::Seat(seat)]
            .contains(&self.viewer)
            .then_some(seat)
    }

    /// The seat that a shared keyboard speaks for: the person to act, or else the first person.
    pub(crate) fn keyboard_seat(&self) -> Seat {
        match self.phase {
            Phase::Choosing(seat) => seat,
            _ => Seat(
                self.now()
                    .players()
                    .iter()
                    .position(|player| player.is_person())
                    .unwrap_or(0),
            ),
        }
    }
}
