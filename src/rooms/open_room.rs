//! A room's passage from its lobby to the end of each round, by the rules of its kind.

use std::io;
use std::sync::Arc;

use jiff::ToSpan;

use super::WordMark;
use super::game::RoomGame;
use super::kind::KindRules;
use super::race::Race;
use super::record::Member;
use super::record::StandIn;
use super::room::Room;
use super::rude_names::looks_rude;
use super::storage::EndedRound;
use super::storage::RoundMarks;
use super::summary::RoomSummary;
use super::table::Table;
use super::{Denied, PHRASES, RoomAction, RoomKind, RoomState, RoomView, Standings};
use super::{Guest, GuestId};
use crate::catalogue::{HostFile, HostFiles};
use crate::engine::{Seat, WordAttempt};
use crate::engine::{Seed, lock};
use crate::text::{count, list};

/// How many days a lobby or a finished room stays open with nothing happening in it.
const IDLE_DAYS: i32 = 7;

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

    fn free_seats(&self) -> usize {
        let record = &self.room.record;
        let is_open = match self.room.state() {
            RoomState::Lobby => true,
            RoomState::Playing => self.kind.takes_latecomers(),
            RoomState::Over | RoomState::Closed => false,
        };
        if is_open && !record.is_locked {
            record.options.people.saturating_sub(record.members.len())
        } else {
            0
        }
    }

    /// Gives a guest a free seat. Taking the last one starts the game.
    pub(super) fn seat(&mut self, guest: &Guest) -> Result<(), Denied> {
        let full = format!(
            "Room {0} has no free seat. To look on: watch {0}",
            self.room.code
        );
        Denied::unless(self.free_seats() > 0, &full)?;
        self.check_limit(guest)?;
        let mut member = Member::new(guest);
        let is_known = self.room.is_opener(&guest.id) || self.room.roster.contains(guest);
        if !is_known && looks_rude(&guest.name) {
            member.held_name = Some(std::mem::replace(&mut member.guest.name, self.spare_name()));
        }
        let room = &mut self.room;
        if room.state() == RoomState::Playing {
            let game = room.begin_race_game(room.games.first(), &member)?;
            room.record.records.push(game.id());
            room.games.push(game);
        }
        room.announce(format!("{} has joined.", member.guest.name));
        room.record.members.push(member);
        if room.state() == RoomState::Lobby
            && (self.free_seats() == 0 || self.room.record.open_until.is_some())
            && let Err(why) = self.start(&self.room.record.members.clone())
        {
            self.room.announce(why.0);
        }
        self.room.record_changed();
        Ok(())
    }

    /// A game is refused before it begins, so that a finished one is never turned away.
    fn check_limit(&self, guest: &Guest) -> Result<(), Denied> {
        match self.room.shared.storage.limit_reached(&guest.id) {
            Some(why) => Err(Denied(format!(
                "{} can play no more games. {why}",
                guest.name
            ))),
            None => Ok(()),
        }
    }

    /// Begins a round. The record is still to be saved.
    fn start(&mut self, members: &[Member]) -> Result<(), Denied> {
        let seed = Seed::unguessable(rand::random());
        self.room.games = self.kind.begin_round(&self.room, members, &seed)?;
        let record = &mut self.room.record;
        self.room.old_games.append(&mut record.records);
        record.members = members
            .iter()
            .map(|member| Member {
                stand_in: StandIn::Never,
                wants_rematch: false,
                ..member.clone()
            })
            .collect();
        record.records = self.room.games.iter().map(RoomGame::id).collect();
        record.seed = seed;
        record.round += 1;
        let today = self.room.shared.clock.today();
        record.week = Some(today.saturating_sub(today.weekday().to_monday_zero_offset().days()));
        record.is_filed = false;
        record.results_path = None;
        Ok(())
    }

    /// Takes in what the workers have finished, does whatever has fallen due, and stores every
    /// change. It ends each use of the room, so nobody sees a move before it has been committed.
    pub(super) fn tick(&mut self) {
        loop {
            for place in 0..self.room.games.len() {
                while self.room.games[place].poll() {
                    self.room.changed();
                }
            }
            if !self.kind.tick(&mut self.room) {
                break;
            }
        }
        if self.room.state() == RoomState::Over
            && !self.room.record.is_filed
            && let Err(error) = self.file_round()
        {
            self.room.shared.storage.log(&format!(
                "Room {} cannot be filed: {error}.",
                self.room.code
            ));
        }
        let mut has_changed = std::mem::take(&mut self.room.has_changed);
        for game in &mut self.room.games {
            has_changed |= game.take_change();
        }
        if has_changed {
            self.room.record.active_at = Some(self.room.shared.clock.now());
            self.store();
        }
    }

    /// Brings the storage and the list of rooms up to date.
    pub(super) fn store(&mut self) {
        let summary = (!self.room.is_closed).then(|| self.summary());
        self.room.store(summary.as_ref());
        let room = &self.room;
        let mut summaries = lock(&room.shared.summaries);
        let old = match summary.clone() {
            Some(summary) => summaries.insert(room.code.clone(), summary),
            None => summaries.remove(&room.code),
        };
        drop(summaries);
        // A player who is away may be in the lobby, waiting to be told that it is their turn.
        let awaits_absentee = self
            .kind
            .waiting_for(room)
            .is_some_and(|place| room.is_away(place));
        if awaits_absentee
            || old
                .zip(summary)
                .is_none_or(|(old, new)| !old.lists_like(&new))
        {
            room.shared.lobby.wake_once();
        }
    }

    fn summary(&self) -> RoomSummary {
        let room = &self.room;
        let record = &room.record;
        let members = &record.members;
        let idle_days = if room.state() == RoomState::Playing {
            self.kind.idle_days()
        } else {
            IDLE_DAYS
        };
        let active_at = record.active_at.unwrap_or_else(|| room.shared.clock.now());
        let waiting_for = self
            .kind
            .waiting_for(room)
            .and_then(|place| members.get(place));
        RoomSummary {
            game: record.options.game,
            title: record.options.title(),
            state: room.state(),
            people: match members.len() {
                1..=3 => list(members.iter().map(|member| &member.guest.name)),
                all => format!("{}'s, {}", record.opener.name, count(all, "player")),
            },
            opener: record.opener.id.clone(),
            opener_plays: record.options.opener_plays,
            members: members
                .iter()
                .map(|member| member.guest.id.clone())
                .collect(),
            free_seats: self.free_seats(),
            waiting_for: waiting_for.map(|member| member.guest.id.clone()),
            closes_at: record
                .open_until
                .map_or(active_at.saturating_add(idle_days.days()), |day| {
                    day.at(23, 59, 59, 0)
                }),
        }
    }

    /// The results of the round that is over, with nothing yet for any history.
    fn ended_round(&mut self) -> io::Result<EndedRound> {
        Ok(EndedRound {
            csv: self.standings().csv()?,
            id: self.room.record.seed.to_string(),
            opener: self.room.record.opener.id.clone(),
            file_name: None,
            copies: Vec::new(),
            marks: None,
        })
    }

    fn marks(&self) -> Option<RoundMarks> {
        let room = &self.room;
        let week = room.record.week?;
        // A second go at the hardest words is practice, and would blur the week's mark.
        let class = room
            .record
            .class
            .clone()
            .filter(|_| room.record.round == 1)?;
        let clue = |word: &str| {
            Some(
                room.host_files
                    .0
                    .first()?
                    .words()
                    .iter()
                    .find(|entry| entry.as_written() == word)?
                    .clue
                    .as_deref()?
                    .to_owned(),
            )
        };
        let mark = |attempt: WordAttempt| WordMark {
            week,
            clue: clue(&attempt.word),
            found: attempt.found,
            word: attempt.word,
        };
        let pupils = room
            .record
            .members
            .iter()
            .zip(&room.games)
            .map(|(member, game)| {
                (
                    member.guest.id.clone(),
                    game.result(Seat(0))
                        .attempts
                        .into_iter()
                        .map(mark)
                        .collect(),
                )
            });
        Some(RoundMarks {
            class,
            pupils: pupils.collect(),
        })
    }

    /// Prepares each player's record and the results, to be stored with the last move.
    fn file_round(&mut self) -> io::Result<()> {
        let mut ended = self.ended_round()?;
        ended.marks = self.marks();
        let room = &mut self.room;
        // The teacher's own history and spelling table have each pupil's game.
        let is_for_teacher = room.record.opener.id.is_host()
            && room.is_referee(&room.record.opener.id)
            && room.record.options.kind == RoomKind::Race;
        for (place, member) in room
            .record
            .members
            .iter()
            .enumerate()
            .filter(|(_, member)| !room.record.removed.contains(&member.guest.id))
        {
            if let Some((game, _)) = self.kind.viewpoint(Some(place))
                && let Some(game) = room.games.get_mut(game)
            {
                ended.copies.push((member.guest.clone(), game.record()?));
                if is_for_teacher {
                    ended
                        .copies
                        .push((room.record.opener.clone(), game.record()?));
                }
            }
        }
        if self.kind.has_results_file() {
            let name = format!(
                "{}-{}-{}.csv",
                room.shared.clock.today(),
                room.code,
                room.record.round
            );
            room.record.results_path = Some(
                room.shared
                    .storage
                    .results_path(&name)
                    .display()
                    .to_string(),
            );
            ended.file_name = Some(name);
        }
        room.ended.push(ended);
        room.record.is_filed = true;
        room.record_changed();
        Ok(())
    }

    /// Files whatever has been played, and closes the room. Its results can still be asked for.
    pub(super) fn close(&mut self) -> Result<(), Denied> {
        if self.room.state() == RoomState::Playing {
            self.kind.end_round(&mut self.room);
            self.room.changed();
            self.tick();
        }
        if self.room.state() != RoomState::Lobby {
            Denied::unless(
                self.room.record.is_filed,
                "The room's games could not be filed.",
            )?;
            // A round that ended before the room was imported has no stored results yet.
            let ended = self
                .ended_round()
                .map_err(|error| Denied(error.to_string()))?;
            self.room.ended.push(ended);
        }
        let room = &mut self.room;
        room.is_closed = true;
        room.games.clear();
        room.old_games.append(&mut room.record.records);
        room.record_changed();
        self.tick();
        Ok(())
    }

    fn standings(&mut self) -> Arc<Standings> {
        let known = self.room.standings.take();
        let standings =
            known.unwrap_or_else(|| Arc::new(Standings::new(self.kind.results(&self.room))));
        Arc::clone(self.room.standings.insert(standings))
    }

    /// The standings as CSV.
    pub(super) fn results(&mut self, guest: &GuestId) -> Result<String, Denied> {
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
    fn may_know_words(&self, guest: &GuestId) -> bool {
        self.room.state() == RoomState::Over || self.room.is_referee(guest)
    }

    /// What someone may do now, in words. `place` is their seat, if they are in it.
    fn actions(&self, guest: &GuestId, place: Option<usize>) -> Vec<(RoomAction, String)> {
        let room = &self.room;
        let mut actions: Vec<(RoomAction, String)> = Vec::new();
        match room.state() {
            RoomState::Lobby if room.is_opener(guest) => {
                if !room.record.members.is_empty() {
                    actions.push((RoomAction::Start, self.kind.start_label(room).into()));
                }
                actions.push((RoomAction::Close, "Close the room".into()));
            }
            RoomState::Lobby if place.is_some() => {
                actions.push((RoomAction::GiveUpSeat, "Give up my seat".into()));
            }
            RoomState::Playing | RoomState::Over => actions = self.kind.actions(room, guest, place),
            RoomState::Lobby | RoomState::Closed => {}
        }
        if room.is_opener(guest) && matches!(room.state(), RoomState::Lobby | RoomState::Playing) {
            actions.push((
                RoomAction::Lock,
                if room.record.is_locked {
                    "Let new people in again"
                } else {
                    "Lock: let nobody new in"
                }
                .into(),
            ));
        }
        if room.is_opener(guest)
            && room.state() == RoomState::Over
            && room
                .standings
                .as_ref()
                .is_some_and(|standings| !standings.hardest.is_empty())
        {
            actions.push((RoomAction::RaceHardest, "Race the hardest words".into()));
        }
        actions.extend(self.claims_open_to(place));
        if place.is_some() || room.is_opener(guest) {
            for (number, phrase) in PHRASES.iter().enumerate() {
                actions.push((RoomAction::Say(number), format!("Say \"{phrase}\"")));
            }
        }
        actions
    }

    pub(super) fn perform(
        &mut self,
        action: RoomAction,
        guest: &Guest,
        place: Option<usize>,
    ) -> Result<(), Denied> {
        let standings = self.standings();
        // The name that the room knows them by, which is not one that has been held back.
        let guest: &Guest = &place
            .map_or(guest, |place| &self.room.record.members[place].guest)
            .clone();
        let is_offered = self
            .actions(&guest.id, place)
            .iter()
            .any(|(offered, _)| *offered == action);
        Denied::unless(is_offered, "That cannot be done now.")?;
        let room = &mut self.room;
        match action {
            RoomAction::Say(number) => {
                room.announce(format!("{}: {}", guest.name, PHRASES[number]))
            }
            RoomAction::Start => {
                self.start(&self.room.record.members.clone())?;
                self.room.record_changed();
            }
            RoomAction::Close => self.close()?,
            RoomAction::Lock => {
                room.record.is_locked = !room.record.is_locked;
                room.announce(
                    if room.record.is_locked {
                        "The room is locked."
                    } else {
                        "The room is open again."
                    }
                    .into(),
                );
                room.record_changed();
            }
            RoomAction::Claim(pupil) => {
                room.record.members[place.unwrap_or(0)].claims = Some(room.roster[pupil].clone());
                room.announce(format!(
                    "{} is waiting to be let in as {}.",
                    guest.name, room.roster[pupil].name
                ));
            }
            RoomAction::RaceHardest => {
                Denied::unless(
                    room.record
                        .members
                        .iter()
                        .any(|member| room.is_here(member)),
                    "Nobody is left to play.",
                )?;
                let listed = room.host_files.0.first().map_or(&[][..], HostFile::words);
                let clue = |word: &str| {
                    listed
                        .iter()
                        .find(|entry| entry.as_written() == word)?
                        .clue
                        .as_deref()
                };
                room.host_files = HostFiles::of_words(
                    standings
                        .hardest
                        .iter()
                        .map(|hard| (hard.word.as_str(), clue(&hard.word))),
                );
                room.record.host_file = room.host_files.0.first().map(|file| file.id.clone());
                room.record.options.use_hosts_words();
                self.ask_for_rematch(guest, place)?;
            }
            RoomAction::GiveUpSeat => {
                room.record
                    .members
                    .retain(|member| member.guest.id != guest.id);
                room.announce(format!("{} has left.", guest.name));
                room.record_changed();
            }
            RoomAction::Rematch => self.ask_for_rematch(guest, place)?,
            RoomAction::Agree | RoomAction::Refuse | RoomAction::StandIn | RoomAction::EndRace => {
                self.kind.perform(room, action, guest);
            }
        }
        Ok(())
    }

    /// A rematch is among the members who are still here.
    fn ask_for_rematch(&mut self, guest: &Guest, place: Option<usize>) -> Result<(), Denied> {
        if let Some(place) = place {
            self.room.record.members[place].wants_rematch = true;
        }
        let mut here = self.room.record.members.clone();
        here.retain(|member| {
            self.room.is_here(member) && !self.room.record.removed.contains(&member.guest.id)
        });
        Denied::unless(!here.is_empty(), "Nobody is left to play.")?;
        if !self.kind.is_rematch_agreed(&here) {
            self.room
                .announce(format!("{} would like a rematch.", guest.name));
            return Ok(());
        }
        Denied::unless(
            self.room.record.is_filed,
            "The last game could not be filed.",
        )?;
        for member in &here {
            self.check_limit(&member.guest)?;
        }
        // Someone else goes first.
        here.rotate_left(1);
        self.start(&here)?;
        // What was said of the last game would mislead in this one.
        self.room.announce("A new game has begun.".into());
        let stale = self.room.news.len() - 1;
        self.room.news.drain(..stale);
        self.room.record_changed();
        Ok(())
    }

    pub(super) fn view(&mut self, guest: &GuestId, place: Option<usize>) -> RoomView {
        let standings = self.standings();
        let room = &self.room;
        let options = &room.record.options;
        let is_removed = room.record.removed.contains(guest);
        let own_name = room
            .place_of(guest)
            .map(|place| room.record.members[place].guest.name.clone());
        let own_place = standings
            .places
            .iter()
            .position(|place| Some(&place.name) == own_name.as_ref())
            .map(|order| {
                (
                    standings.places[order].rank.unwrap_or(order + 1),
                    standings.places.len(),
                )
            });
        let is_opener = room.is_opener(guest);
        let status = match room.state() {
            _ if is_removed => "You have been removed from this room.".into(),
            RoomState::Lobby if room.record.open_until.is_some() => {
                "It begins for each pupil when they come.".into()
            }
            RoomState::Lobby if room.record.class.is_some() || room.record.is_locked => {
                format!("Waiting for {} to start.", room.record.opener.name)
            }
            RoomState::Closed => "The room has closed.".into(),
            RoomState::Lobby => format!(
                "Waiting for {}, or for {} to start.",
                count(self.free_seats(), "more player"),
                room.record.opener.name
            ),
            RoomState::Playing | RoomState::Over => self.kind.status(room, &standings),
        };
        let may_export = room.is_opener(guest) && room.state() == RoomState::Over;
        RoomView {
            code: room.code.clone(),
            game: options.game,
            kind: options.kind,
            title: options.title(),
            conditions: options.conditions(),
            state: if is_removed {
                RoomState::Closed
            } else {
                room.state()
            },
            hardest: if may_export {
                standings.hardest.clone()
            } else {
                Vec::new()
            },
            people: if is_opener { self.people() } else { Vec::new() },
            own_place,
            is_referee: room.is_referee(guest),
            is_lesson: room.record.class.is_some(),
            round: room.record.round,
            status,
            words: if self.may_know_words(guest) {
                standings.words.clone()
            } else {
                Vec::new()
            },
            free_seats: self.free_seats(),
            onlookers: room.onlookers(),
            deadline: self.kind.deadline(),
            actions: self.actions(guest, place),
            export: if may_export {
                self.kind.export_note(room)
            } else {
                None
            },
            standings: match &own_name {
                _ if is_opener
                    || room.record.class.is_none()
                    || room.state() == RoomState::Lobby =>
                {
                    standings
                }
                name => Arc::new(standings.for_pupil(name.as_deref().unwrap_or_default())),
            },
            own_name: own_name.unwrap_or_default(),
        }
    }
}
