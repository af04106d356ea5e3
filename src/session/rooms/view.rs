//! A room as one visitor may see it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::room::Room;
use super::{RoomAction, RoomKind, Standings};
use crate::catalogue::GameId;
use crate::session::Phase;
use crate::store::{GuestId, RoomCode};
use crate::text::{count, list};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RoomState {
    Lobby,
    Playing,
    Over,
    Closed,
}

/// A room in the list of all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listing {
    pub code: RoomCode,
    pub game: GameId,
    pub title: String,
    pub state: RoomState,
    pub people: String,
    pub status: String,
    pub is_own: bool,
    pub can_sit: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RoomView {
    pub code: RoomCode,
    pub game: GameId,
    pub kind: RoomKind,
    pub title: String,
    pub terms: String,
    pub state: RoomState,
    pub round: u32,
    /// What is being waited for, or how it ended.
    pub status: String,
    pub standings: Arc<Standings>,
    /// The headings of the places' marks. Empty while they are secret.
    pub words: Vec<String>,
    pub free_seats: usize,
    pub onlookers: usize,
    /// When the time for this move runs out.
    deadline: Option<Instant>,
    pub actions: Vec<(RoomAction, String)>,
    /// How the opener gets a race's results.
    pub export: Option<String>,
}

impl RoomView {
    /// The time that is left for this move.
    pub(crate) fn clock(&self) -> Option<Duration> {
        self.deadline.map(|ends| ends.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn offers(&self, deed: RoomAction) -> bool {
        self.actions.iter().any(|(offered, _)| *offered == deed)
    }
}

impl Room {
    /// A finished room is listed only for those who were in it.
    pub(super) fn listing(&mut self, guest: &GuestId) -> Option<Listing> {
        self.tick();
        let place = self.place_of(guest);
        let is_own = place.is_some() || self.charter.opener.id == *guest;
        let members = &self.charter.members;
        let turn = self.table().map(|table| table.phase());
        let status = match self.state() {
            RoomState::Closed => return None,
            RoomState::Over if !is_own => return None,
            RoomState::Over => "over".into(),
            _ if matches!(turn, Some(Phase::Choosing(seat)) if Some(seat.0) == place) => {
                "your turn".into()
            }
            _ if self.free_seats() > 0 => format!("{} free", count(self.free_seats(), "seat")),
            _ => "playing".into(),
        };
        Some(Listing {
            code: self.code.clone(),
            game: self.charter.plan.game,
            title: self.charter.plan.title(),
            state: self.state(),
            people: match members.len() {
                1..=3 => list(members.iter().map(|member| &member.guest.name)),
                all => format!("{}'s, {}", self.charter.opener.name, count(all, "player")),
            },
            status,
            is_own,
            can_sit: place.is_some() || self.free_seats() > 0 && !self.is_referee(guest),
        })
    }

    pub(super) fn view(&mut self, guest: &GuestId, place: Option<usize>) -> RoomView {
        let standings = self.standings();
        let plan = &self.charter.plan;
        let may_export =
            self.is_race() && self.charter.opener.id == *guest && self.state() == RoomState::Over;
        let export = match &self.charter.results_path {
            Some(path) if guest.is_host() => format!("The results are in {path}"),
            _ => format!("For a CSV, end your ssh line with: results {} > results.csv", self.code),
        };
        RoomView {
            code: self.code.clone(),
            game: plan.game,
            kind: plan.kind,
            title: plan.title(),
            terms: plan.terms(),
            state: self.state(),
            round: self.charter.round,
            status: self.status(&standings),
            words: if self.may_know_words(guest) { standings.words.clone() } else { Vec::new() },
            free_seats: self.free_seats(),
            onlookers: self.attendees.iter().filter(|attendee| !attendee.is_seated).count(),
            deadline: self.clock.map(|(_, ends)| ends),
            actions: self.actions(guest, place),
            export: may_export.then_some(export),
            standings,
        }
    }

    fn status(&self, standings: &Standings) -> String {
        match (self.state(), self.table()) {
            (RoomState::Closed, _) => "The room has closed.".into(),
            (RoomState::Lobby, _) => format!(
                "Waiting for {}, or for {} to start.",
                count(self.free_seats(), "more player"),
                self.charter.opener.name
            ),
            (RoomState::Playing, Some(table)) => {
                let (Phase::Choosing(seat) | Phase::Thinking(seat) | Phase::Stuck(seat)) =
                    table.phase()
                else {
                    return String::new();
                };
                let is_missing = self
                    .missing()
                    .iter()
                    .any(|member| self.place_of(&member.guest.id) == Some(seat.0));
                format!(
                    "Waiting for {}{}.",
                    table.players()[seat.0].name,
                    if is_missing { ", who is away" } else { "" }
                )
            }
            (RoomState::Playing, None) => {
                let done = self.boards.iter().filter(|board| board.phase() == Phase::Over).count();
                format!("{done} of {} finished.", self.boards.len())
            }
            (RoomState::Over, Some(table)) => table.headline(),
            (RoomState::Over, None) => {
                let first: Vec<&String> = standings
                    .places
                    .iter()
                    .filter(|place| place.rank == Some(1))
                    .map(|place| &place.name)
                    .collect();
                match first[..] {
                    [] => "Nobody finished the race.".into(),
                    [one] => format!("{one} wins the race."),
                    [_, _] | [_, _, _] => format!("{} tie.", list(first)),
                    _ => format!("{} players tie.", first.len()),
                }
            }
        }
    }
}
