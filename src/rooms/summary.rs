//! What the list of rooms knows of a room without loading its games.

use super::record::{Member, Rematch, RoomRecord};
use super::{RoomCode, RoomKind, RoomState};
use crate::catalogue::GameId;
use crate::engine::PersonId;
use crate::text::{count, list};

/// On how many days a room may stand still before it is closed. A table may go a turn a day.
const IDLE_DAYS: usize = 7;
const IDLE_DAYS_AT_A_TABLE: usize = 30;

/// A room's line in the list of all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listing {
    pub code: RoomCode,
    pub game: GameId,
    pub title: String,
    pub people: String,
    /// Such as "your turn" or "2 seats free".
    pub status: String,
    /// Whether it is being played, or has something for the visitor to see or answer.
    pub is_current: bool,
    pub is_own: bool,
    pub can_sit: bool,
}

/// A room in brief.
#[derive(Clone)]
pub(super) struct RoomSummary {
    game: GameId,
    pub title: String,
    pub state: RoomState,
    people: String,
    pub opener: PersonId,
    opener_plays: bool,
    players: Vec<PersonId>,
    removed: Vec<PersonId>,
    free_seats: usize,
    waiting_for: Option<PersonId>,
    /// Those who were away when it ended, and have yet to come and see.
    pub yet_to_see: Vec<PersonId>,
    /// Those whose answer a rematch is waiting for.
    asked_again: Vec<PersonId>,
    pub active_day: usize,
    pub idle_days: usize,
}

impl RoomSummary {
    pub(super) fn of(record: &RoomRecord) -> Self {
        let ids = |is_wanted: &dyn Fn(&Member) -> bool| -> Vec<PersonId> {
            record
                .members
                .iter()
                .filter(|member| is_wanted(member))
                .map(|member| member.guest.id)
                .collect()
        };
        let players = ids(&|member| !member.is_removed);
        let asked_again: Vec<PersonId> = record
            .yet_to_agree()
            .map(|member| member.guest.id)
            .collect();
        let has_result = record.state == RoomState::Over && !record.is_refereed_race();
        let is_table_in_use = record.options.kind == RoomKind::Table
            && (record.state == RoomState::Playing || !asked_again.is_empty());
        Self {
            game: record.options.game,
            title: record.options.title(),
            state: record.state,
            people: match players.len() {
                1..=3 => list(record.players().map(Member::name)),
                all => format!("{}'s, {}", record.opener.name, count(all, "player")),
            },
            opener: record.opener.id,
            opener_plays: record.options.opener_plays,
            players,
            removed: ids(&|member| member.is_removed),
            free_seats: record.free_seats(record.state),
            waiting_for: record.waiting_for,
            yet_to_see: ids(&|member| {
                has_result
                    && !member.is_removed
                    && !member.has_seen_result
                    && member.rematch == Rematch::Undecided
            }),
            asked_again,
            active_day: record.active_day,
            idle_days: if is_table_in_use {
                IDLE_DAYS_AT_A_TABLE
            } else {
                IDLE_DAYS
            },
        }
    }

    /// Whether the room's record names someone.
    pub(super) fn involves(&self, person: PersonId) -> bool {
        self.opener == person || self.players.contains(&person) || self.removed.contains(&person)
    }

    /// Whether a guest opened it, and it has yet to finish.
    pub(super) fn is_kept_open_by(&self, guest: PersonId) -> bool {
        self.opener == guest && self.state != RoomState::Over
    }

    /// Whether someone who is not waited for would see the same line for both.
    pub(super) fn lists_like(&self, other: &Self) -> bool {
        (self.state, &self.people, self.free_seats, &self.asked_again)
            == (
                other.state,
                &other.people,
                other.free_seats,
                &other.asked_again,
            )
    }

    /// A finished room is listed only for those who were in it.
    pub(super) fn listing(&self, code: &RoomCode, guest: PersonId) -> Option<Listing> {
        let is_member = self.players.contains(&guest);
        let is_own = is_member || self.opener == guest;
        let is_referee = self.opener == guest && !self.opener_plays;
        let (status, is_current): (String, bool) = match self.state {
            _ if self.removed.contains(&guest) => return None,
            RoomState::Over if !is_own => return None,
            RoomState::Over if self.yet_to_see.contains(&guest) => ("see the result".into(), true),
            RoomState::Over if self.asked_again.contains(&guest) => ("rematch?".into(), true),
            RoomState::Over => ("over".into(), false),
            _ if self.waiting_for == Some(guest) => ("your turn".into(), true),
            _ if self.free_seats > 0 => (format!("{} free", count(self.free_seats, "seat")), true),
            _ => ("playing".into(), true),
        };
        Some(Listing {
            code: code.clone(),
            game: self.game,
            title: self.title.clone(),
            people: self.people.clone(),
            status,
            is_current,
            is_own,
            can_sit: is_member || self.free_seats > 0 && !is_referee,
        })
    }
}
