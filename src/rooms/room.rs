//! What every room has, whatever its kind: people, games and news.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;
use std::sync::{Arc, Mutex};

use super::game::RoomGame;
use super::record::{Member, RoomRecord, StandIn};
use super::storage::{EndedRound, RoomChange, RoomStorage};
use super::summary::RoomSummary;
use super::{Denied, Guest, GuestId, RoomCode, RoomState, Standings};
use crate::catalogue::{HostFiles, Playable, each_game};
use crate::engine::{Header, Params, Playthrough, RecordId, Seed, lock};
use crate::session::{Wakers, Workers};
use crate::store::Clock;
use crate::store::disk::toml_text;

const MOST_NEWS: usize = 20;

/// What all the rooms of a server share.
pub(super) struct Shared {
    pub storage: Arc<dyn RoomStorage>,
    /// What the server was started with.
    pub host_files: HostFiles,
    pub clock: Clock,
    pub workers: Workers,
    /// Every open room, whether or not it is loaded.
    pub summaries: Mutex<BTreeMap<RoomCode, RoomSummary>>,
    /// The rooms whose last change could not be stored.
    pub unstored: Mutex<BTreeSet<RoomCode>>,
    /// Those who are looking at the list of rooms.
    pub lobby: Wakers,
}

impl Shared {
    /// The host's files that guests may play as they like.
    pub(super) fn public_files(&self) -> HostFiles {
        // A list that cannot be read has been logged, and stays private.
        let shared = self
            .storage
            .lists()
            .unwrap_or_default()
            .into_iter()
            .filter(|list| list.is_shared);
        let started_with = self
            .host_files
            .0
            .iter()
            .filter(|file| !file.is_private)
            .cloned();
        HostFiles(shared.map(|list| list.file).chain(started_with).collect())
    }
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
    /// The room's own copy of the host's word list or pack.
    pub host_files: HostFiles,
    pub shared: Arc<Shared>,
    /// The pupils of its class, if it has one.
    pub roster: Vec<Guest>,
    pub is_closed: bool,
    /// Whether the record has changed since the last try at storing it.
    pub has_changed: bool,
    /// Rounds that are over, and games that have been replaced, until the storage has been told.
    pub ended: Vec<EndedRound>,
    pub old_games: Vec<RecordId>,
    is_stored: bool,
}

impl Room {
    pub(super) fn new(
        code: RoomCode,
        record: RoomRecord,
        host_files: HostFiles,
        shared: &Arc<Shared>,
    ) -> Self {
        let mut room = Self {
            roster: Vec::new(),
            code,
            record,
            games: Vec::new(),
            attendees: Vec::new(),
            wakers: Wakers::default(),
            news: VecDeque::new(),
            standings: None,
            host_files,
            shared: Arc::clone(shared),
            is_closed: false,
            has_changed: false,
            ended: Vec::new(),
            old_games: Vec::new(),
            is_stored: true,
        };
        room.read_roster();
        room
    }

    /// A roster that cannot be read has been logged, and means only that nobody can pick a name.
    pub(super) fn read_roster(&mut self) {
        let marks = self
            .record
            .class
            .as_ref()
            .and_then(|class| self.shared.storage.class_marks(class).ok());
        self.roster = marks
            .unwrap_or_default()
            .0
            .into_iter()
            .map(|(pupil, _)| pupil)
            .collect();
    }

    /// The workers for a game. Its jobs count against its first player's share.
    pub(super) fn workers(&self, first: &Member) -> Workers {
        self.shared
            .workers
            .owned_by(&first.guest.id.0)
            .waking(self.wakers.as_wake())
    }

    /// False from a failed save until the next that succeeds.
    pub(super) fn is_stored(&self) -> bool {
        self.is_stored
    }

    pub(super) fn state(&self) -> RoomState {
        if self.is_closed {
            RoomState::Closed
        } else if self.games.is_empty() {
            RoomState::Lobby
        } else if self.record.open_until.is_none() && self.games.iter().all(RoomGame::is_over) {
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
        let mut options = self.record.options.game_options(&self.host_files)?;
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
        options.load().map_err(|error| Denied(error.to_string()))?;
        let workers = self.workers(&seated[0]);
        each_game!(&options.params, params => Ok(RoomGame::new(self.begin_playthrough(params, seed)?, &workers)))
    }

    fn begin_playthrough<P: Params<Game: Playable>>(
        &self,
        params: &P,
        seed: &Seed,
    ) -> Result<Playthrough<P::Game>, Denied> {
        let clock = self.shared.clock;
        let header = Header {
            custom: params.is_custom(),
            ..Header::new::<P::Game>(clock.new_id(), seed.clone(), clock.now())
        };
        Ok(Playthrough::begin(header, params.setup(seed)?)?)
    }

    /// A game for someone who starts a race late. It is a copy of a rival's, if there is one, so
    /// that it is the same game even if Recess or the host's files have changed since.
    pub(super) fn begin_race_game(
        &self,
        rival: Option<&RoomGame>,
        racer: &Member,
    ) -> Result<RoomGame, Denied> {
        match rival {
            Some(rival) => {
                Ok(rival.same_for(&racer.guest.name, self.shared.clock, &self.workers(racer))?)
            }
            None => self.begin_game(std::slice::from_ref(racer), 1, &self.record.seed),
        }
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

    /// Has the record stored, before the room is next unlocked.
    pub(super) fn record_changed(&mut self) {
        self.has_changed = true;
        self.changed();
    }

    /// Stores all that has changed in one step, and tells those in the room if saving stops or
    /// starts again. A room that has closed has no summary.
    pub(super) fn store(&mut self, summary: Option<&RoomSummary>) {
        let was_stored = self.is_stored;
        // The storage logs why.
        self.is_stored = self.commit(summary).is_ok();
        if self.is_stored {
            self.ended.clear();
            self.old_games.clear();
            for game in &mut self.games {
                game.is_stored = true;
            }
        }
        if self.is_stored && !was_stored {
            lock(&self.shared.unstored).remove(&self.code);
            self.announce("The room is saved again.".into());
        } else if was_stored && !self.is_stored {
            lock(&self.shared.unstored).insert(self.code.clone());
            self.announce("The server cannot save this room, and keeps trying.".into());
        }
    }

    fn commit(&mut self, summary: Option<&RoomSummary>) -> io::Result<()> {
        let unstored = self.games.iter_mut().filter(|game| !game.is_stored);
        let games = unstored
            .map(|game| Ok((game.id(), game.text()?)))
            .collect::<io::Result<_>>()?;
        let room = match summary {
            Some(summary) => Some((toml_text(&self.record)?, serde_json::to_string(summary)?)),
            None => None,
        };
        let members = self.record.members.iter().map(|member| &member.guest.id);
        self.shared.storage.commit(&RoomChange {
            code: &self.code,
            room,
            guests: members.chain([&self.record.opener.id]).collect(),
            host_file: self.host_files.0.first(),
            games,
            old_games: &self.old_games,
            ended: &self.ended,
        })
    }
}
