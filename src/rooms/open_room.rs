//! A room's passage from its lobby to the end of each round, by the rules of its kind.

use std::sync::Arc;
use std::time::Duration;

use super::game::RoomGame;
use super::kind::KindRules;
use super::race::Race;
use super::record::Member;
use super::room::Room;
use super::table::Table;
use super::{Denied, Listing, PHRASES, RoomAction, RoomKind, RoomState, RoomView, Standings};
use crate::engine::Seed;
use crate::store::{Guest, GuestId};
use crate::text::{count, list};

/// How long an empty room is kept: with a game to finish, and without.
const KEPT_PLAYING: Duration = Duration::from_hours(30 * 24);
const KEPT_OTHERWISE: Duration = Duration::from_hours(7 * 24);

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
        let mut open = Self { room, kind };
        open.tick();
        open
    }

    fn free_seats(&self) -> usize {
        let record = &self.room.record;
        let is_open = match self.room.state() {
            RoomState::Lobby => true,
            RoomState::Playing => self.kind.takes_latecomers(),
            RoomState::Over | RoomState::Closed => false,
        };
        if is_open {
            record.options.people.saturating_sub(record.members.len())
        } else {
            0
        }
    }

    /// Whether a guest opened it, and it has yet to finish.
    pub(super) fn is_kept_open_by(&self, guest: &GuestId) -> bool {
        self.room.is_opener(guest)
            && matches!(self.room.state(), RoomState::Lobby | RoomState::Playing)
    }

    /// A crowded server keeps no finished room that is empty.
    pub(super) fn is_abandoned(&self, is_crowded: bool) -> bool {
        let kept = match self.room.state() {
            RoomState::Playing => KEPT_PLAYING,
            RoomState::Over if is_crowded => Duration::ZERO,
            _ => KEPT_OTHERWISE,
        };
        self.room.attendees.is_empty() && self.room.dir.idle_time() >= kept
    }

    /// Gives a guest a free seat. Taking the last one starts the game.
    pub(super) fn seat(&mut self, guest: &Guest) -> Result<(), Denied> {
        let full = format!(
            "Room {0} has no free seat. To look on: watch {0}",
            self.room.code
        );
        Denied::unless(self.free_seats() > 0, &full)?;
        let room = &mut self.room;
        let member = Member::new(guest);
        if room.state() == RoomState::Playing {
            let game = room.begin_game(std::slice::from_ref(&member), 1, &room.record.seed)?;
            room.record.records.push(game.id());
            room.games.push(game);
        }
        room.record.members.push(member);
        room.announce(format!("{} has joined.", guest.name));
        if room.state() == RoomState::Lobby
            && self.free_seats() == 0
            && let Err(why) = self.start(&self.room.record.members.clone())
        {
            self.room.announce(why.0);
        }
        self.room.save();
        Ok(())
    }

    /// Begins a round. The record is still to be saved.
    fn start(&mut self, members: &[Member]) -> Result<(), Denied> {
        let seed = Seed::unguessable(rand::random());
        self.room.games = self.kind.begin_round(&self.room, members, &seed)?;
        let record = &mut self.room.record;
        record.members = members
            .iter()
            .map(|member| Member::new(&member.guest))
            .collect();
        record.records = self.room.games.iter().map(RoomGame::id).collect();
        record.seed = seed;
        record.round += 1;
        record.is_filed = false;
        record.results_path = None;
        Ok(())
    }

    /// Takes in what the workers have finished, and does whatever has fallen due.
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
        if self.room.state() == RoomState::Over && !self.room.record.is_filed {
            self.file_round();
        }
    }

    /// Gives each player their record, and the host a race's results.
    fn file_round(&mut self) {
        let room = &self.room;
        for (place, member) in room.record.members.iter().enumerate() {
            let home = room.shared.server_dir.home(&member.guest.id);
            if let Some((game, _)) = self.kind.viewpoint(Some(place))
                && !home.games.is_full()
            {
                // The room's own record stays, whatever becomes of a copy.
                _ = room.games[game].copy_to(&home.games);
            }
        }
        let standings = self.standings();
        self.kind.round_ended(&mut self.room, &standings);
        self.room.record.is_filed = true;
        self.room.save();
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
                self.room.save();
            }
            RoomAction::Close => room.close(),
            RoomAction::GiveUpSeat => {
                room.record
                    .members
                    .retain(|member| member.guest.id != guest.id);
                room.announce(format!("{} has left.", guest.name));
                room.save();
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
        here.retain(|member| self.room.is_here(member));
        Denied::unless(!here.is_empty(), "Nobody is left to play.")?;
        if !self.kind.is_rematch_agreed(&here) {
            self.room
                .announce(format!("{} would like a rematch.", guest.name));
            return Ok(());
        }
        // Someone else goes first.
        here.rotate_left(1);
        self.start(&here)?;
        self.room.save();
        Ok(())
    }

    /// A finished room is listed only for those who were in it.
    pub(super) fn listing(&mut self, guest: &GuestId) -> Option<Listing> {
        self.tick();
        let room = &self.room;
        let place = room.place_of(guest);
        let is_own = place.is_some() || room.is_opener(guest);
        let members = &room.record.members;
        let status = match room.state() {
            RoomState::Closed => return None,
            RoomState::Over if !is_own => return None,
            RoomState::Over => "over".into(),
            _ if place.is_some() && self.kind.waiting_for(room) == place => "your turn".into(),
            _ if self.free_seats() > 0 => format!("{} free", count(self.free_seats(), "seat")),
            _ => "playing".into(),
        };
        Some(Listing {
            code: room.code.clone(),
            game: room.record.options.game,
            title: room.record.options.title(),
            state: room.state(),
            people: match members.len() {
                1..=3 => list(members.iter().map(|member| &member.guest.name)),
                all => format!("{}'s, {}", room.record.opener.name, count(all, "player")),
            },
            status,
            is_own,
            can_sit: place.is_some() || self.free_seats() > 0 && !room.is_referee(guest),
        })
    }

    pub(super) fn view(&mut self, guest: &GuestId, place: Option<usize>) -> RoomView {
        let standings = self.standings();
        let room = &self.room;
        let options = &room.record.options;
        let status = match room.state() {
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
            state: room.state(),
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
            standings,
        }
    }
}
