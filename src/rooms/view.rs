//! A room as one visitor may see it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::RoomCode;
use super::{HardWord, RoomAction, RoomKind, Standings};
use crate::catalogue::GameId;

/// How far a room has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum RoomState {
    /// Waiting for players.
    Lobby,
    Playing,
    Over,
    Closed,
}

/// A room's line in the list of all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listing {
    pub code: RoomCode,
    pub game: GameId,
    pub title: String,
    pub state: RoomState,
    pub people: String,
    /// Such as "your turn" or "2 seats free".
    pub status: String,
    pub is_own: bool,
    pub can_sit: bool,
}

/// All that one visitor is shown of the room that they are in, apart from its game.
#[derive(Clone, Debug)]
pub(crate) struct RoomView {
    pub code: RoomCode,
    pub game: GameId,
    pub kind: RoomKind,
    pub title: String,
    /// What those who join are agreeing to.
    pub conditions: String,
    pub state: RoomState,
    pub round: u32,
    /// What is being waited for, or how it ended.
    pub status: String,
    pub standings: Arc<Standings>,
    /// The headings of the places' marks. Empty while they are secret.
    pub words: Vec<String>,
    /// The hardest words of a race that is over, for its opener.
    pub hardest: Vec<HardWord>,
    /// Everyone who has a seat, for the opener.
    pub people: Vec<Person>,
    /// The visitor's name in this room.
    pub own_name: String,
    /// Where the visitor comes in the standings, from 1, and of how many.
    pub own_place: Option<(usize, usize)>,
    /// Whether the visitor opened it only to watch, as a teacher does.
    pub is_referee: bool,
    /// Whether it is a class's race.
    pub is_lesson: bool,
    pub free_seats: usize,
    pub onlookers: usize,
    /// When the time for this move runs out.
    pub(super) deadline: Option<Instant>,
    pub actions: Vec<(RoomAction, String)>,
    /// How the opener gets a race's results.
    pub export: Option<String>,
}

impl RoomView {
    /// The time that is left for this move.
    pub(crate) fn clock(&self) -> Option<Duration> {
        self.deadline
            .map(|ends| ends.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn offers(&self, action: RoomAction) -> bool {
        self.actions.iter().any(|(offered, _)| *offered == action)
    }
}

/// A member as the opener sees them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Person {
    /// As everyone sees it.
    pub name: String,
    pub held_name: Option<String>,
    /// The pupil that they say they are.
    pub claims: Option<String>,
}
