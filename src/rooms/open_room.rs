//! A room's passage from its lobby to the end of each round, by the rules of its kind.

use std::sync::Arc;

use super::kind::KindRules;
use super::race::Race;
use super::record::{Member, Rematch, Round, StandIn};
use super::room::Room;
use super::summary::RoomSummary;
use super::table::Table;
use super::{Denied, Guest, RoomKind, RoomState, Standings};
use crate::engine::{PersonId, Seat, Seed, lock};

/// A room, and the rules of its kind.
pub(super) struct OpenRoom {
    pub room: Room,
    pub kind: Box<dyn KindRules>,
}

impl OpenRoom {
    pub(super) fn new(room: Room) -> Self {
        let kind: Box<dyn KindRules> = match room.record.options.kind {
            RoomKind::Table => Box::new(Table::default()),
            RoomKind::Race => Box::new(Race),
        };
        Self { room, kind }
    }

    /// Gives a guest a free seat. Taking the last one starts the game.
    pub(super) fn seat(&mut self, guest: &Guest) -> Result<(), Denied> {
        let full = format!(
            "Room {0} has no free seat. To look on: watch {0}",
            self.room.record.code
        );
        Denied::unless(self.room.free_seats() > 0, &full)?;
        self.check_limit(guest.id)?;
        let room = &mut self.room;
        let mut member = Member::new(guest);
        if room
            .record
            .members
            .iter()
            .any(|other| other.name() == guest.name)
        {
            member.alias = Some(room.spare_name());
        }
        if room.state() == RoomState::Playing {
            let game = room.begin_race_game(&member)?;
            room.games.push(game);
        }
        room.announce(format!("{} has joined.", member.name()));
        room.record.members.push(member);
        room.record_changed();
        if room.state() == RoomState::Lobby
            && room.free_seats() == 0
            && let Err(why) = self.start_first_round()
        {
            self.room.announce(why.0);
        }
        Ok(())
    }

    /// A game is refused before it begins, so that a finished one is never turned away.
    pub(super) fn check_limit(&self, guest: PersonId) -> Result<(), Denied> {
        self.room
            .shared
            .storage
            .limit_reached(guest)
            .map_or(Ok(()), |why| Err(Denied(why)))
    }

    pub(super) fn start_first_round(&mut self) -> Result<(), Denied> {
        self.start(self.room.record.players().cloned().collect())
    }

    /// Begins a round. Those who are not in it stop being members, unless they are being kept out.
    pub(super) fn start(&mut self, players: Vec<Member>) -> Result<(), Denied> {
        // A round whose every player has been deleted is begun again.
        let unplayed = self
            .room
            .record
            .round
            .clone()
            .filter(|round| !round.is_filed);
        let round = unplayed.unwrap_or_else(|| Round {
            seed: Seed::unguessable(rand::random()),
            number: self.room.record.rounds() + 1,
            is_filed: false,
            results_file: None,
        });
        let games = self.kind.begin_round(&self.room, &players, &round.seed)?;
        let room = &mut self.room;
        room.set_round_aside()?;
        room.games = games;
        let record = &mut room.record;
        record.round = Some(round);
        record.members.retain(|member| member.is_removed);
        let afresh = |member: Member| Member {
            stand_in: StandIn::Never,
            rematch: Rematch::Undecided,
            has_seen_result: false,
            ..member
        };
        record.members.splice(0..0, players.into_iter().map(afresh));

        room.record_changed();
        Ok(())
    }

    /// Takes in what the workers have finished, does whatever has fallen due, and stores every
    /// change. It ends each use of the room, so nobody sees a move before it has been committed.
    pub(super) fn tick(&mut self) {
        loop {
            for place in 0..self.room.games.len() {
                while self.room.games[place].poll() {
                    self.show_move(place);
                }
            }
            if self.room.state() == RoomState::Over && !self.room.record.is_filed() {
                self.file_round();
            }
            if !self.kind.tick(&mut self.room) && !self.start_agreed_rematch() {
                break;
            }
        }
        let mut has_changed = std::mem::take(&mut self.room.has_changed);
        for game in &mut self.room.games {
            has_changed |= game.take_change();
        }
        if has_changed {
            self.room.record.active_day = self.room.shared.days_run();
            self.store();
        }
    }

    /// Brings the storage and the list of rooms up to date.
    pub(super) fn store(&mut self) {
        let awaited = self
            .kind
            .waiting_for(&self.room)
            .and_then(|seat| self.room.at_table(seat));
        // A player who is away may be in the lobby, waiting to be told that it is their turn.
        let awaits_absentee = awaited.is_some_and(|member| !self.room.is_here(member));
        self.room.record.waiting_for = awaited.map(|member| member.guest.id);
        self.room.record.state = self.room.state();
        self.room.store();
        let room = &self.room;
        let summary = (!room.is_closed).then(|| RoomSummary::of(&room.record));
        let mut summaries = lock(&room.shared.summaries);
        let old = match summary.clone() {
            Some(summary) => summaries.insert(room.record.code.clone(), summary),
            None => summaries.remove(&room.record.code),
        };
        drop(summaries);
        if awaits_absentee
            || old
                .zip(summary)
                .is_none_or(|(old, new)| !old.lists_like(&new))
        {
            room.shared.lobby.wake_once();
        }
    }

    /// Has the round go into its players' histories, in the same commit as its last move.
    fn file_round(&mut self) {
        let room = &mut self.room;
        for game in &mut room.games {
            // Only a racer who was removed can still be playing.
            _ = game.resign(Seat(0));
            game.is_stored = false;
        }
        let here: Vec<PersonId> = room.present().map(|member| member.guest.id).collect();
        let record = &mut room.record;
        for member in &mut record.members {
            member.has_seen_result = here.contains(&member.guest.id);
        }

        if let Some(round) = &mut record.round {
            round.is_filed = true;
            round.results_file = (record.options.kind == RoomKind::Race).then(|| {
                format!(
                    "{}-{}-{}.csv",
                    room.shared.clock.today(),
                    record.code,
                    round.number
                )
            });
        }
        room.record_changed();
    }

    /// Files whatever has been played, and closes the room. Its results can still be asked for.
    pub(super) fn close(&mut self) -> Result<(), Denied> {
        if self.room.state() == RoomState::Playing {
            self.kind.end_round(&mut self.room);
            self.tick();
        }
        let room = &mut self.room;
        room.set_round_aside()?;
        room.is_closed = true;
        room.games.clear();
        room.record_changed();
        self.tick();
        Ok(())
    }

    pub(super) fn standings(&mut self) -> Arc<Standings> {
        let known = self.room.standings.take();
        let standings = known.unwrap_or_else(|| Arc::new(Standings::new(self.room.results())));
        Arc::clone(self.room.standings.insert(standings))
    }

    /// Wakes those who need to see a move. A racer sees only their place and the leader, and
    /// drawing every screen again for each move would cost the square of the race's size. So
    /// their place waits for their own next key, or for the leader's.
    pub(super) fn show_move(&mut self, game: usize) {
        self.room.standings = None;
        let standings = self.standings();
        let room = &self.room;
        let mover: &str = &room.games[game].players()[0].name;
        let is_leading = standings
            .places
            .first()
            .is_some_and(|leader| leader.name == mover);
        for attendee in &room.attendees {
            let plays_another = attendee.is_seated
                && room
                    .seat_of(attendee.guest)
                    .is_some_and(|(own, _)| own != game && !room.games[own].is_over());
            if !plays_another || is_leading || room.games[game].is_over() {
                room.wakers_of(attendee.guest).wake_all();
            }
        }
    }

    /// The standings as CSV.
    pub(super) fn results(&mut self, guest: PersonId) -> Result<String, Denied> {
        Denied::unless(
            self.room.is_opener(guest),
            "Results are for whoever opened the room.",
        )?;
        Denied::unless(
            self.may_know_words(guest),
            "The results are ready when the game is over.",
        )?;
        self.standings()
            .csv()
            .map_err(|error| Denied(error.to_string()))
    }

    /// Before the end, only an opener who cannot play does.
    pub(super) fn may_know_words(&self, guest: PersonId) -> bool {
        self.room.state() == RoomState::Over || self.room.is_referee(guest)
    }
}
