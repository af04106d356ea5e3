//! One room: who sits in it, its games, and their passage from the lobby to the end.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::actions::Appeal;
use super::board::RoomGame;
use super::standings::{Run, Standings};
use super::{Bell, Denied, RoomKind, RoomOptions, RoomState, Venue};
use crate::catalogue::{each_game, with_game};
use crate::content::FileError;
use crate::engine::{FORMAT, RecordId, Seat, Seed};
use crate::session::{Phase, Revision, Workers};
use crate::store::{Guest, GuestId, RoomCode, Store};

/// How long an empty room is kept: with a game to finish, and without.
const KEPT_PLAYING: Duration = Duration::from_hours(30 * 24);
const KEPT_OTHERWISE: Duration = Duration::from_hours(7 * 24);
const MOST_NEWS: usize = 20;

/// When the computer plays for someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Cover {
    Never,
    WhileAway,
    ForGood,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub guest: Guest,
    pub cover: Cover,
    #[serde(skip)]
    pub wants_rematch: bool,
}

/// All of a room that outlasts the server, but for its games' own records.
#[derive(Serialize, Deserialize)]
pub(super) struct Charter {
    format: u32,
    /// Counts the games that have begun.
    pub round: u32,
    seed: Seed,
    /// One for a table. In a race, one for each member.
    records: Vec<RecordId>,
    /// Whether the finished games have been copied to their players.
    is_filed: bool,
    /// Where the host can find a race's results.
    pub results_path: Option<String>,
    pub opener: Guest,
    pub plan: RoomOptions,
    /// By seat.
    pub members: Vec<Member>,
}

/// One connection that is in the room.
#[derive(PartialEq)]
pub(super) struct Attendee {
    pub guest: GuestId,
    pub is_seated: bool,
}

pub(super) struct Room {
    pub code: RoomCode,
    pub charter: Charter,
    pub boards: Vec<RoomGame>,
    pub attendees: Vec<Attendee>,
    pub bell: Bell,
    /// Numbered from 1, the oldest first.
    pub news: VecDeque<(u64, String)>,
    pub appeal: Option<Appeal>,
    /// The position that the clock is on, and when it runs out.
    pub clock: Option<(Revision, Instant)>,
    /// The last position that the computer was called in for. It is not asked twice.
    called: Option<Revision>,
    /// The last position that the lobby was told of, for a player who may be waiting there.
    listed: Option<Revision>,

    /// Worked out once for all who look, until something changes.
    standings: Option<Arc<Standings>>,
    is_closed: bool,
    store: Store,
    venue: Venue,
}

impl Room {
    pub(super) fn new(code: RoomCode, plan: RoomOptions, opener: &Guest, venue: &Venue) -> Self {
        let charter = Charter {
            format: FORMAT,
            round: 0,
            seed: Seed::new(""),
            records: Vec::new(),
            is_filed: false,
            results_path: None,
            opener: opener.clone(),
            plan,
            members: Vec::new(),
        };
        Self::empty(code, charter, venue)
    }

    fn empty(code: RoomCode, charter: Charter, venue: &Venue) -> Self {
        Self {
            store: venue.server_dir.room_store(&code),
            code,
            charter,
            boards: Vec::new(),
            attendees: Vec::new(),
            bell: Bell::default(),
            news: VecDeque::new(),
            appeal: None,
            clock: None,
            called: None,
            listed: None,
            standings: None,
            is_closed: false,
            venue: venue.clone(),
        }
    }

    pub(super) fn reopen(code: RoomCode, venue: &Venue) -> Result<Self, FileError> {
        let charter = venue.server_dir.room_store(&code).read_room()?;
        let mut room = Self::empty(code, charter, venue);
        room.store.sweep();
        for id in &room.charter.records {
            let board = with_game!(room.charter.plan.game, G => RoomGame::new(room.store.reopen::<G>(id)?, &room.workers()));
            room.boards.push(board);
        }
        room.tick();
        Ok(room)
    }

    fn workers(&self) -> Workers {
        let bell = self.bell.clone();
        self.venue.workers.waking(Arc::new(move || bell.ring()))
    }

    pub(super) fn is_race(&self) -> bool {
        self.charter.plan.kind == RoomKind::Race
    }

    pub(super) fn state(&self) -> RoomState {
        match &self.boards[..] {
            _ if self.is_closed => RoomState::Closed,
            [] => RoomState::Lobby,
            boards if boards.iter().all(|board| board.phase() == Phase::Over) => RoomState::Over,
            _ => RoomState::Playing,
        }
    }

    /// The one game of a room that is not a race.
    pub(super) fn table(&self) -> Option<&RoomGame> {
        self.boards.first().filter(|_| !self.is_race())
    }

    pub(super) fn place_of(&self, guest: &GuestId) -> Option<usize> {
        self.charter.members.iter().position(|member| member.guest.id == *guest)
    }

    pub(super) fn is_here(&self, member: &Member) -> bool {
        self.attendees
            .iter()
            .any(|attendee| attendee.is_seated && attendee.guest == member.guest.id)
    }

    /// Whether the computer is playing for them now.
    pub(super) fn is_covered(&self, member: &Member) -> bool {
        member.cover == Cover::ForGood || member.cover == Cover::WhileAway && !self.is_here(member)
    }

    /// Latecomers may join a race that has begun.
    pub(super) fn free_seats(&self) -> usize {
        let is_open = self.state() == RoomState::Lobby
            || self.is_race() && self.state() == RoomState::Playing;
        if is_open {
            self.charter.plan.people.saturating_sub(self.charter.members.len())
        } else {
            0
        }
    }

    pub(super) fn is_kept_open_by(&self, guest: &GuestId) -> bool {
        self.charter.opener.id == *guest
            && matches!(self.state(), RoomState::Lobby | RoomState::Playing)
    }

    /// A crowded hall keeps no finished room that is empty.
    pub(super) fn is_abandoned(&self, is_crowded: bool) -> bool {
        let kept = match self.state() {
            RoomState::Playing => KEPT_PLAYING,
            RoomState::Over if is_crowded => Duration::ZERO,
            _ => KEPT_OTHERWISE,
        };
        self.attendees.is_empty() && self.store.room_idle() >= kept
    }

    pub(super) fn close(&mut self) {
        self.is_closed = true;
        self.boards.clear();
        self.store.remove_room();
        self.changed();
        self.venue.lobby.ring_once();
    }

    /// For a change that those in the room can see.
    pub(super) fn changed(&mut self) {
        self.standings = None;
        self.bell.ring();
    }

    pub(super) fn announce(&mut self, line: String) {
        let number = self.news.back().map_or(0, |(number, _)| *number) + 1;
        self.news.push_back((number, line));
        if self.news.len() > MOST_NEWS {
            self.news.pop_front();
        }
        self.changed();
    }

    /// For a change to the charter.
    pub(super) fn save(&mut self) {
        if let Err(error) = self.store.write_room(&self.charter) {
            self.announce(format!("The room is not being saved: {}.", error.kind()));
        }
        self.changed();
        self.venue.lobby.ring_once();
    }

    pub(super) fn seat(&mut self, guest: &Guest) -> Result<(), Denied> {
        let full = format!("Room {0} has no free seat. To look on: watch {0}", self.code);
        Denied::unless(self.free_seats() > 0, &full)?;
        let member = Member { guest: guest.clone(), cover: Cover::Never, wants_rematch: false };
        if self.state() == RoomState::Playing {
            let board = self.begin(std::slice::from_ref(&member), &self.charter.seed)?;
            self.charter.records.push(board.id());
            self.boards.push(board);
        }
        self.charter.members.push(member);
        self.announce(format!("{} has joined.", guest.name));
        if self.state() == RoomState::Lobby
            && self.free_seats() == 0
            && let Err(why) = self.start(self.charter.members.clone())
        {
            self.announce(why.0);
        }
        self.save();
        Ok(())
    }

    /// Begins a round. The charter is still to be saved.
    pub(super) fn start(&mut self, mut members: Vec<Member>) -> Result<(), Denied> {
        let seed = Seed::unguessable(rand::random());
        let at_each = if self.is_race() { 1 } else { members.len() };
        let boards = members.chunks(at_each.max(1)).map(|seated| self.begin(seated, &seed));
        self.boards = boards.collect::<Result<_, _>>()?;
        for member in &mut members {
            member.cover = Cover::Never;
            member.wants_rematch = false;
        }
        self.charter.members = members;
        self.charter.records = self.boards.iter().map(RoomGame::id).collect();
        self.charter.seed = seed;
        self.charter.round += 1;
        self.charter.is_filed = false;
        self.charter.results_path = None;
        self.called = None;
        self.clock = None;
        Ok(())
    }

    /// A table that has only one person gets the computer too.
    fn begin(&self, seated: &[Member], seed: &Seed) -> Result<RoomGame, Denied> {
        let plan = &self.charter.plan;
        let mut options = plan.options(&self.venue.server_dir).map_err(|bad| Denied(bad.0))?;
        options.name(&seated.iter().map(|member| member.guest.name.clone()).collect::<Vec<_>>());
        let seating = options.seating();
        seating.count = if self.is_race() { 1 } else { (seated.len() + plan.computers).max(2) };
        seating.controls = std::array::from_fn(|seat| (seat >= seated.len()).then_some(plan.skill));
        options.load().map_err(|_| Denied("The host's pack can no longer be read.".into()))?;
        each_game!(&options.params, params => {
            let saved = self.store.begin_in_room(params, seed).map_err(|bad| Denied(bad.0))?;
            Ok(RoomGame::new(saved, &self.workers()))
        })
    }

    /// Takes in what the workers have finished, and does whatever has fallen due.
    pub(super) fn tick(&mut self) {
        loop {
            for place in 0..self.boards.len() {
                while self.boards[place].poll() {
                    self.changed();
                }
            }
            if !self.mind_the_turn() {
                break;
            }
        }
        let revision = self.table().map(RoomGame::revision);
        self.appeal.take_if(|request| Some(request.revision) != revision);
        if let Some(Phase::Choosing(seat)) = self.table().map(RoomGame::phase)
            && self.charter.members.get(seat.0).is_some_and(|member| !self.is_here(member))
            && std::mem::replace(&mut self.listed, revision) != revision
        {
            self.venue.lobby.ring_once();
        }
        if self.state() == RoomState::Over && !self.charter.is_filed {
            self.file();
        }
    }

    /// Runs the clock, and calls in the computer. Neither happens unless a player is there to see.
    fn mind_the_turn(&mut self) -> bool {
        let members = &self.charter.members;
        let is_attended = members.iter().any(|member| self.is_here(member));
        let (Some(Phase::Choosing(seat)), true) = (self.table().map(RoomGame::phase), is_attended)
        else {
            self.clock = None;
            return false;
        };
        let Some(member) = members.get(seat.0) else { return false };
        let position = self.boards[0].revision();
        if self.called == Some(position) {
            return false;
        }
        if self.clock.is_none_or(|(timed, _)| timed != position) {
            self.clock =
                self.charter.plan.clock.map(|seconds| {
                    (position, Instant::now() + Duration::from_secs(seconds.into()))
                });
        }
        if !self.is_covered(member) {
            if self.clock.is_none_or(|(_, ends)| Instant::now() < ends) {
                return false;
            }
            self.announce(format!(
                "{} ran out of time, so the computer plays the turn.",
                member.guest.name
            ));
        }
        self.clock = None;
        self.called = Some(position);
        self.boards[0].stand_in(seat);
        self.boards[0].poll();
        self.changed();
        self.boards[0].revision() != position
    }

    /// Gives each player their record, and the host a race's results.
    fn file(&mut self) {
        let server_dir = Arc::clone(&self.venue.server_dir);
        for (place, member) in self.charter.members.iter().enumerate() {
            let board = &self.boards[if self.is_race() { place } else { 0 }];
            let home = server_dir.home(&member.guest.id);
            // The room's own record stays, whatever becomes of a copy.
            _ = (!home.is_full()).then(|| board.copy_to(&home));
        }
        if self.is_race() {
            let name = format!("{}-{}-{}", self.store.now().date(), self.code, self.charter.round);
            let path = self.standings().csv().and_then(|csv| server_dir.file_results(&name, &csv));
            self.charter.results_path = path.ok().map(|path| path.display().to_string());
        }
        self.charter.is_filed = true;
        self.save();
    }

    pub(super) fn standings(&mut self) -> Arc<Standings> {
        let standings =
            self.standings.take().unwrap_or_else(|| Arc::new(Standings::new(self.runs())));
        Arc::clone(self.standings.insert(standings))
    }

    fn runs(&self) -> Vec<(String, bool, Run)> {
        let members = &self.charter.members;
        let is_away = |place: usize| members.get(place).is_some_and(|member| !self.is_here(member));
        if let Some(table) = self.table() {
            let players = table.players().iter().enumerate();
            return players
                .map(|(seat, player)| (player.name.clone(), is_away(seat), table.run(Seat(seat))))
                .collect();
        }
        let run = |place: usize| {
            self.boards.get(place).map_or_else(Run::default, |board| board.run(Seat(0)))
        };
        members
            .iter()
            .enumerate()
            .map(|(place, member)| (member.guest.name.clone(), is_away(place), run(place)))
            .collect()
    }

    pub(super) fn results(&mut self, guest: &GuestId) -> Result<String, Denied> {
        Denied::unless(
            self.charter.opener.id == *guest,
            "Results are for whoever opened the room.",
        )?;
        Denied::unless(self.may_know_words(guest), "The results are ready when the game is over.")?;
        self.standings().csv().map_err(|error| Denied(error.to_string()))
    }

    /// Before the end, only an opener who cannot play does.
    pub(super) fn may_know_words(&self, guest: &GuestId) -> bool {
        self.state() == RoomState::Over || self.is_referee(guest)
    }

    pub(super) fn is_referee(&self, guest: &GuestId) -> bool {
        self.charter.opener.id == *guest && !self.charter.plan.opener_plays
    }
}
