//! What every room has, whatever its kind: people, games and news.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::sync::{Arc, Mutex};

use super::game::RoomGame;
use super::record::{Member, RoomRecord, StandIn};
use super::shared::Shared;
use super::standings::SeatResult;
use super::storage::{GameChange, RoomChange, RoundChange};
use super::{Denied, RoomKind, RoomState, Standings};
use crate::catalogue::{HostFiles, Playable, each_game};
use crate::engine::{Header, Params, PersonId, Playthrough, Seat, Seed, lock};
use crate::session::{Wake, Wakers, Workers};

const MOST_NEWS: usize = 20;

/// One connection that is in a room.
#[derive(PartialEq)]
pub(super) struct Attendee {
    pub guest: PersonId,
    pub is_seated: bool,
}

/// A room's people, games and news.
pub(super) struct Room {
    pub record: RoomRecord,
    /// The games of this round, each of which says who sits in it. There are none before the first.
    pub games: Vec<RoomGame>,
    pub attendees: Vec<Attendee>,
    /// The attendees' clients.
    pub wakers: Wakers,
    /// The same clients, by whose they are.
    own_wakers: Mutex<BTreeMap<PersonId, Wakers>>,
    /// Numbered from 1, the oldest first.
    pub news: VecDeque<(u64, String)>,
    /// The number of the latest line of news, or 0.
    pub latest_news: u64,
    /// Worked out once for all who look, until something changes.
    pub standings: Option<Arc<Standings>>,
    /// The room's own copy of the host's word list or pack.
    pub host_files: HostFiles,
    pub shared: Arc<Shared>,
    pub is_closed: bool,
    /// Whether the record has changed since the last try at storing it.
    pub has_changed: bool,
    is_record_stored: bool,
    /// Rounds that have been replaced, until the storage has all of them.
    earlier_rounds: Vec<RoundChange>,
    is_stored: bool,
}

impl Room {
    pub(super) fn new(record: RoomRecord, host_files: HostFiles, shared: &Arc<Shared>) -> Self {
        Self {
            record,
            games: Vec::new(),
            attendees: Vec::new(),
            wakers: Wakers::default(),
            own_wakers: Mutex::default(),
            news: VecDeque::new(),
            latest_news: 0,
            standings: None,
            host_files,
            shared: Arc::clone(shared),
            is_closed: false,
            has_changed: false,
            is_record_stored: true,
            earlier_rounds: Vec::new(),
            is_stored: true,
        }
    }

    pub(super) fn wakers_of(&self, guest: PersonId) -> Wakers {
        lock(&self.own_wakers).entry(guest).or_default().clone()
    }

    /// The workers for a game. Its jobs count against its first player's share.
    pub(super) fn workers(&self, first: PersonId) -> Workers {
        let (everyone, racer) = (self.wakers.clone(), self.wakers_of(first));
        let is_race = self.record.options.kind == RoomKind::Race;
        // Somebody has to take in a finished job, even if its racer has left.
        let wake: Wake = Arc::new(move || {
            if is_race && !racer.is_empty() {
                racer.wake_all();
            } else {
                everyone.wake_all();
            }
        });
        let workers = self.shared.workers.owned_by(&first.to_string());
        workers.waking(wake)
    }

    /// False from a failed save until the next that succeeds.
    pub(super) fn is_stored(&self) -> bool {
        self.is_stored
    }

    pub(super) fn state(&self) -> RoomState {
        // A race does not wait for someone who has been removed.
        let is_awaited = |game: &RoomGame| {
            self.record.options.kind == RoomKind::Table
                || game
                    .header()
                    .owners()
                    .all(|(_, person)| !self.record.is_removed(person))
        };
        let is_played_out = || {
            self.games.iter().any(RoomGame::is_over)
                && self
                    .games
                    .iter()
                    .all(|game| game.is_over() || !is_awaited(game))
        };
        if self.is_closed {
            RoomState::Closed
        } else if self.games.is_empty() {
            RoomState::Lobby
        } else if is_played_out() {
            RoomState::Over
        } else {
            RoomState::Playing
        }
    }

    pub(super) fn free_seats(&self) -> usize {
        self.record.free_seats(self.state())
    }

    /// Which of the games someone is in, and where they sit.
    pub(super) fn seat_of(&self, person: PersonId) -> Option<(usize, Seat)> {
        let mut games = self.games.iter().enumerate();
        games.find_map(|(place, game)| Some((place, game.header().seat_of(person)?)))
    }

    /// Whose a seat at a table is. It is nobody's if it is the computer's, or its player was deleted.
    pub(super) fn at_table(&self, seat: Seat) -> Option<&Member> {
        self.record
            .member(self.games.first()?.header().owner(seat)?)
    }

    pub(super) fn change_member(&mut self, person: PersonId, change: impl FnOnce(&mut Member)) {
        if let Some(member) = self
            .record
            .members
            .iter_mut()
            .find(|member| member.guest.id == person)
        {
            change(member);
        }
        self.record_changed();
    }

    pub(super) fn set_removed(&mut self, person: PersonId, is_removed: bool) {
        self.change_member(person, |member| member.is_removed = is_removed);
        // Their place in the results is stored with their game.
        if let Some((game, _)) = self.seat_of(person) {
            self.games[game].is_stored = false;
        }
        self.forget_news();
    }

    /// A name to show in place of a member's own, which nobody here has.
    pub(super) fn spare_name(&self) -> String {
        let members = &self.record.members;
        let mut names = (members.len() + 1..).map(|number| format!("Guest {number}"));
        names
            .find(|name| members.iter().all(|member| member.name() != name))
            .unwrap_or_default()
    }

    pub(super) fn is_opener(&self, guest: PersonId) -> bool {
        self.record.opener.id == guest
    }

    /// Whether a guest opened the room only to watch, as a teacher does.
    pub(super) fn is_referee(&self, guest: PersonId) -> bool {
        self.is_opener(guest) && !self.record.options.opener_plays
    }

    pub(super) fn is_here(&self, member: &Member) -> bool {
        !member.is_removed
            && self
                .attendees
                .iter()
                .any(|attendee| attendee.is_seated && attendee.guest == member.guest.id)
    }

    /// Whether the computer is playing for a member now.
    pub(super) fn has_stand_in(&self, member: &Member) -> bool {
        match member.stand_in {
            StandIn::Never => member.is_removed,
            StandIn::WhileAway => !self.is_here(member),
            StandIn::ForGood => true,
        }
    }

    /// The members who are connected to their seats.
    pub(super) fn present(&self) -> impl Iterator<Item = &Member> {
        self.record.players().filter(|member| self.is_here(member))
    }

    /// Those who are away, and whose turns would hold the game up.
    pub(super) fn missing(&self) -> impl Iterator<Item = &Member> {
        self.record
            .players()
            .filter(|member| !self.is_here(member) && !self.has_stand_in(member))
    }

    /// How everyone is doing, but for those who have been removed.
    pub(super) fn results(&self) -> Vec<SeatResult> {
        let mut all: Vec<(Option<&Member>, SeatResult)> = Vec::new();
        if self.games.is_empty() {
            all.extend(
                self.record
                    .players()
                    .map(|member| (Some(member), SeatResult::unplayed(member.name()))),
            );
        }
        for game in &self.games {
            let member = |seat: usize| self.record.member(game.header().owner(Seat(seat))?);
            all.extend((0..).map(member).zip(game.results()));
        }
        all.retain(|(member, _)| member.is_none_or(|member| !member.is_removed));
        for (member, result) in &mut all {
            result.is_away = member.is_some_and(|member| !self.is_here(member));
        }
        all.into_iter().map(|(_, result)| result).collect()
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
                .map(|member| member.name().to_owned())
                .collect::<Vec<_>>(),
        );
        let seating = options.seating();
        seating.count = seats;
        seating.controls =
            std::array::from_fn(|seat| (seat >= seated.len()).then_some(self.record.options.skill));
        options.load().map_err(|error| Denied(error.to_string()))?;
        let workers = self.workers(seated[0].guest.id);
        each_game!(&options.params, params => Ok(RoomGame::new(self.begin_playthrough(params, seated, seed)?, &workers)))
    }

    fn begin_playthrough<P: Params<Game: Playable>>(
        &self,
        params: &P,
        seated: &[Member],
        seed: &Seed,
    ) -> Result<Playthrough<P::Game>, Denied> {
        let clock = self.shared.clock;
        let header = Header {
            custom: params.is_custom(),
            people: Some(
                (0..)
                    .map(Seat)
                    .zip(seated.iter().map(|member| member.guest.id))
                    .collect(),
            ),
            ..Header::new::<P::Game>(clock.new_id(), seed.clone(), clock.now())
        };
        Ok(Playthrough::begin(header, params.setup(seed)?)?)
    }

    /// A game for someone who starts a race late. It is a copy of a rival's, if there is one, so
    /// that it is the same game even if Recess or the host's files have changed since.
    pub(super) fn begin_race_game(&self, racer: &Member) -> Result<RoomGame, Denied> {
        match (self.games.first(), &self.record.round) {
            (Some(rival), _) => {
                Ok(rival.same_for(racer, self.shared.clock, &self.workers(racer.guest.id))?)
            }
            (None, Some(round)) => self.begin_game(std::slice::from_ref(racer), 1, &round.seed),
            (None, None) => Err(Denied("The race has not begun.".into())),
        }
    }

    /// Tells those in the room that there is something new to see.
    pub(super) fn changed(&mut self) {
        self.standings = None;
        self.wakers.wake_all();
    }

    /// For when what was said would mislead, or has a name that is not to be shown.
    pub(super) fn forget_news(&mut self) {
        self.news.clear();
    }

    pub(super) fn announce(&mut self, line: String) {
        self.latest_news += 1;
        self.news.push_back((self.latest_news, line));
        if self.news.len() > MOST_NEWS {
            self.news.pop_front();
        }
        self.changed();
    }

    /// Has the record stored, before the room is next unlocked.
    pub(super) fn record_changed(&mut self) {
        (self.has_changed, self.is_record_stored) = (true, false);
        self.changed();
    }

    /// Stores all that has changed in one step, and tells those in the room if saving stops or
    /// starts again.
    pub(super) fn store(&mut self) {
        let was_stored = self.is_stored;
        // The storage logs why.
        self.is_stored = self.commit().is_ok();
        if self.is_stored {
            self.earlier_rounds.clear();
            self.is_record_stored = true;
            for game in &mut self.games {
                game.is_stored = true;
            }
        }
        if self.is_stored && !was_stored {
            lock(&self.shared.unstored).remove(&self.record.code);
            self.announce("The room is saved again.".into());
        } else if was_stored && !self.is_stored {
            lock(&self.shared.unstored).insert(self.record.code.clone());
            self.announce("The server cannot save this room, and keeps trying.".into());
        }
    }

    /// What the storage lacks of the present round.
    fn round_change(&mut self) -> io::Result<Option<RoundChange>> {
        let record = &self.record;
        let Some(round) = record.round.clone() else {
            return Ok(None);
        };
        let mut games: Vec<GameChange> = Vec::new();
        for game in &mut self.games {
            // The change is still to be noticed if the round is being replaced.
            if game.take_change() || !game.is_stored {
                let removed = game
                    .header()
                    .owners()
                    .filter(|&(_, person)| record.is_removed(person));
                games.push(GameChange {
                    removed: removed.map(|(seat, _)| seat).collect(),
                    record: game.record()?,
                });
            }
        }
        Ok(Some(RoundChange { round, games }))
    }

    /// Keeps what the storage lacks of a round whose games are about to be dropped.
    pub(super) fn set_round_aside(&mut self) -> io::Result<()> {
        let change = self.round_change()?;
        self.earlier_rounds.extend(change);
        Ok(())
    }

    fn commit(&mut self) -> io::Result<()> {
        let earlier = self.earlier_rounds.len();
        self.set_round_aside()?;
        let committed = self.shared.storage.commit(&RoomChange {
            record: &self.record,
            has_record_changed: !self.is_record_stored,
            host_file: self.host_files.0.first(),
            rounds: &self.earlier_rounds,
        });
        self.earlier_rounds.truncate(earlier);
        committed
    }
}
