//! A room as one visitor may see it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::RoomCode;
use super::open_room::OpenRoom;
use super::{HardWord, RoomAction, RoomKind, RoomState, Standings};
use crate::catalogue::GameId;
use crate::engine::PersonId;
use crate::text::count;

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
    pub people: Vec<RoomPerson>,
    /// The visitor's name in this room.
    pub own_name: String,
    /// Where the visitor comes in a race, from 1, and of how many. `None` until they have moved.
    pub own_place: Option<(usize, usize)>,
    pub is_opener: bool,
    /// Whether the visitor opened it only to watch, as a teacher does.
    pub is_referee: bool,
    pub free_seats: usize,
    pub onlookers: usize,
    /// When the time for this move runs out.
    pub(super) deadline: Option<Instant>,
    pub actions: Vec<(RoomAction, String)>,
    /// What to ask before each action that cannot be taken back.
    questions: Vec<(RoomAction, String)>,
    /// How the opener gets a race's results.
    pub export: Option<String>,
}

impl RoomView {
    /// The time that is left for this move.
    pub(crate) fn clock(&self) -> Option<Duration> {
        self.deadline
            .map(|ends| ends.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn question(&self, action: RoomAction) -> Option<&str> {
        self.questions
            .iter()
            .find(|(about, _)| *about == action)
            .map(|(_, question)| question.as_str())
    }

    /// What the file of this round's results is called.
    pub(crate) fn results_name(&self) -> String {
        format!("{}-{}.csv", self.code, self.round)
    }

    pub(crate) fn offers(&self, action: RoomAction) -> bool {
        self.actions.iter().any(|(offered, _)| *offered == action)
    }
}

/// A member as the opener sees them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RoomPerson {
    pub id: PersonId,
    /// As everyone sees it.
    pub name: String,
    pub is_removed: bool,
}

impl OpenRoom {
    fn status(&self, guest: PersonId, standings: &Standings) -> String {
        let room = &self.room;
        let record = &room.record;
        let opener: &str = if record.opener.id == guest {
            "you"
        } else {
            record.name_of(&record.opener)
        };
        match room.state() {
            _ if record.is_removed(guest) => {
                format!("You have been removed from room {}.", record.code)
            }
            RoomState::Closed => format!("Room {} has closed.", record.code),
            RoomState::Lobby if record.is_locked => {
                format!("Waiting for {opener} to start.")
            }
            RoomState::Lobby => {
                format!(
                    "Waiting for {}, or for {opener} to start.",
                    count(room.free_seats(), "more player")
                )
            }
            RoomState::Playing => self.kind.status(room, standings),
            RoomState::Over => {
                let result = self.kind.status(room, standings);
                match record.rematch_status() {
                    Some(rematch) => format!("{}. {rematch}", result.trim_end_matches(['.', '!'])),
                    None => result,
                }
            }
        }
    }

    pub(super) fn view(&mut self, guest: PersonId, is_seated: bool) -> RoomView {
        let standings = self.standings();
        let room = &self.room;
        let record = &room.record;
        let own_name: &str = match room.seat_of(guest) {
            Some((game, seat)) => &room.games[game].players()[seat.0].name,
            None => record.member(guest).map_or("", |member| member.name()),
        };
        let is_opener = room.is_opener(guest);
        let may_export = is_opener && room.state() == RoomState::Over;
        let actions = self.actions(guest, is_seated);
        RoomView {
            code: record.code.clone(),
            game: record.options.game,
            kind: record.options.kind,
            title: record.options.title(),
            conditions: record.options.conditions(),
            state: if record.is_removed(guest) {
                RoomState::Closed
            } else {
                room.state()
            },
            round: record.rounds(),
            status: self.status(guest, &standings),
            words: if self.may_know_words(guest) {
                standings.words.clone()
            } else {
                Vec::new()
            },
            hardest: if may_export {
                standings.hardest.clone()
            } else {
                Vec::new()
            },
            people: if is_opener { self.people() } else { Vec::new() },
            own_name: own_name.into(),
            own_place: standings.place_of(own_name),
            is_opener,
            is_referee: room.is_referee(guest),
            free_seats: room.free_seats(),
            onlookers: room.onlookers(),
            deadline: self.kind.deadline(),
            questions: actions
                .iter()
                .filter_map(|&(action, _)| Some((action, self.question(action)?)))
                .collect(),
            actions,
            export: may_export.then(|| self.kind.export_note(room)).flatten(),
            standings,
        }
    }
}
