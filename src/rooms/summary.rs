//! What the list of rooms knows of a room without loading its games.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::{GuestId, Listing, RoomCode, RoomState};
use crate::catalogue::GameId;
use crate::text::count;

/// A room in brief.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct RoomSummary {
    pub game: GameId,
    pub title: String,
    pub state: RoomState,
    pub people: String,
    pub opener: GuestId,
    pub opener_plays: bool,
    pub members: Vec<GuestId>,
    pub free_seats: usize,
    pub waiting_for: Option<GuestId>,
    /// When it will be closed, unless something happens in it first.
    pub closes_at: DateTime,
}

impl RoomSummary {
    /// Whether a guest opened it, and it has yet to finish.
    pub(super) fn is_kept_open_by(&self, guest: &GuestId) -> bool {
        self.opener == *guest && self.state != RoomState::Over
    }

    /// Whether someone who is not waited for would see the same line for both.
    pub(super) fn lists_like(&self, other: &Self) -> bool {
        (self.state, &self.people, self.free_seats)
            == (other.state, &other.people, other.free_seats)
    }

    /// A finished room is listed only for those who were in it.
    pub(super) fn listing(&self, code: &RoomCode, guest: &GuestId) -> Option<Listing> {
        let is_member = self.members.contains(guest);
        let is_own = is_member || self.opener == *guest;
        let is_referee = self.opener == *guest && !self.opener_plays;
        let status = match self.state {
            RoomState::Over if !is_own => return None,
            RoomState::Over => "over".into(),
            _ if self.waiting_for.as_ref() == Some(guest) => "your turn".into(),
            _ if self.free_seats > 0 => format!("{} free", count(self.free_seats, "seat")),
            _ => "playing".into(),
        };
        Some(Listing {
            code: code.clone(),
            game: self.game,
            title: self.title.clone(),
            state: self.state,
            people: self.people.clone(),
            status,
            is_own,
            can_sit: is_member || self.free_seats > 0 && !is_referee,
        })
    }
}
