//! What every room has, whatever its kind: people, games and news.

use std::collections::VecDeque;
use std::sync::Arc;

use super::game::RoomGame;
use super::record::{Member, RoomRecord, StandIn};
use super::{Denied, RoomState, Standings};
use crate::catalogue::{each_game, with_game};
use crate::content::FileError;
use crate::engine::Seed;
use crate::session::{Wakers, Workers};
use crate::store::{GuestId, RoomCode, RoomDir, ServerDir};

const MOST_NEWS: usize = 20;

/// What all the rooms of a server share.
#[derive(Clone)]
pub(super) struct Shared {
    pub server_dir: Arc<ServerDir>,
    pub workers: Workers,
    /// Those who are looking at the list of rooms.
    pub lobby: Wakers,
}

/// One connection that is in a room.
#[derive(PartialEq)]
pub(super) struct Attendee {
    pub guest: GuestId,
    pub is_seated: bool,
}

/// A room's people, games and news.
pub(super) struct Room {
    pub code: RoomCode,
    pub record: RoomRecord,
    /// The games of this round. There are none before the first.
    pub games: Vec<RoomGame>,
    pub attendees: Vec<Attendee>,
    /// The attendees' clients.
    pub wakers: Wakers,
    /// Numbered from 1, the oldest first.
    pub news: VecDeque<(u64, String)>,
    /// Worked out once for all who look, until something changes.
    pub standings: Option<Arc<Standings>>,
    pub dir: RoomDir,
    pub shared: Shared,
    is_closed: bool,
}

impl Room {
    pub(super) fn new(code: RoomCode, record: RoomRecord, shared: &Shared) -> Self {
        Self {
            dir: shared.server_dir.room_dir(&code),
            code,
            record,
            games: Vec::new(),
            attendees: Vec::new(),
            wakers: Wakers::default(),
            news: VecDeque::new(),
            standings: None,
            shared: shared.clone(),
            is_closed: false,
        }
    }

    /// A stored room, with its games.
    pub(super) fn load(code: RoomCode, shared: &Shared) -> Result<Self, FileError> {
        let record = shared.server_dir.room_dir(&code).read()?;
        let mut room = Self::new(code, record, shared);
        room.dir.sweep();
        for id in &room.record.records {
            room.games.push(with_game!(room.record.options.game, G => {
                RoomGame::new(room.dir.games.reopen::<G>(id)?, &room.workers())
            }));
        }
        Ok(room)
    }

    fn workers(&self) -> Workers {
        self.shared.workers.waking(self.wakers.as_wake())
    }

    pub(super) fn state(&self) -> RoomState {
        if self.is_closed {
            RoomState::Closed
        } else if self.games.is_empty() {
            RoomState::Lobby
        } else if self.games.iter().all(RoomGame::is_over) {
            RoomState::Over
        } else {
            RoomState::Playing
        }
    }

    /// Where a guest comes among the members.
    pub(super) fn place_of(&self, guest: &GuestId) -> Option<usize> {
        self.record
            .members
            .iter()
            .position(|member| member.guest.id == *guest)
    }

    pub(super) fn is_opener(&self, guest: &GuestId) -> bool {
        self.record.opener.id == *guest
    }

    /// Whether a guest opened the room only to watch, as a teacher does.
    pub(super) fn is_referee(&self, guest: &GuestId) -> bool {
        self.is_opener(guest) && !self.record.options.opener_plays
    }

    pub(super) fn is_here(&self, member: &Member) -> bool {
        self.attendees
            .iter()
            .any(|attendee| attendee.is_seated && attendee.guest == member.guest.id)
    }

    /// Whether the member in a place is not connected. The computer never is away.
    pub(super) fn is_away(&self, place: usize) -> bool {
        self.record
            .members
            .get(place)
            .is_some_and(|member| !self.is_here(member))
    }

    /// Whether the computer is playing for a member now.
    pub(super) fn has_stand_in(&self, member: &Member) -> bool {
        match member.stand_in {
            StandIn::Never => false,
            StandIn::WhileAway => !self.is_here(member),
            StandIn::ForGood => true,
        }
    }

    pub(super) fn onlookers(&self) -> usize {
        self.attendees
            .iter()
            .filter(|attendee| !attendee.is_seated)
            .count()
    }

    /// Begins a game for some members. The computer takes the rest of its seats.
    pub(super) fn begin_game(
        &self,
        seated: &[Member],
        seats: usize,
        seed: &Seed,
    ) -> Result<RoomGame, Denied> {
        let mut options = self.record.options.game_options(&self.shared.server_dir)?;
        options.name(
            &seated
                .iter()
                .map(|member| member.guest.name.clone())
                .collect::<Vec<_>>(),
        );
        let seating = options.seating();
        seating.count = seats;
        seating.controls =
            std::array::from_fn(|seat| (seat >= seated.len()).then_some(self.record.options.skill));
        options
            .load()
            .map_err(|_| Denied("The host's pack can no longer be read.".into()))?;
        each_game!(&options.params, params => {
            Ok(RoomGame::new(self.dir.games.begin_in_room(params, seed)?, &self.workers()))
        })
    }

    pub(super) fn close(&mut self) {
        self.is_closed = true;
        self.games.clear();
        self.dir.remove();
        self.changed();
        self.shared.lobby.wake_once();
    }

    /// Tells those in the room that there is something new to see.
    pub(super) fn changed(&mut self) {
        self.standings = None;
        self.wakers.wake_all();
    }

    /// The number of the latest line of news, or 0.
    pub(super) fn latest_news(&self) -> u64 {
        self.news.back().map_or(0, |(number, _)| *number)
    }

    pub(super) fn announce(&mut self, line: String) {
        self.news.push_back((self.latest_news() + 1, line));
        if self.news.len() > MOST_NEWS {
            self.news.pop_front();
        }
        self.changed();
    }

    /// Stores the record, after a change to it.
    pub(super) fn save(&mut self) {
        if let Err(error) = self.dir.write(&self.record) {
            self.announce(format!("The room is not being saved: {}.", error.kind()));
        }
        self.changed();
        self.shared.lobby.wake_once();
    }
}
