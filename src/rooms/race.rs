//! A race: a game for each person, all with the same luck.

use std::path::Path;

use super::game::RoomGame;
use super::kind::KindRules;
use super::record::Member;
use super::room::Room;
use super::standings::SeatResult;
use super::{Denied, RoomAction, RoomState, Standings};
use super::{Guest, GuestId};
use crate::engine::{Seat, Seed, Viewer};
use crate::text::list;

/// The rules of a race. Each member's game is at their own place among the room's games.
pub(super) struct Race;

impl KindRules for Race {
    fn begin_round(
        &mut self,
        room: &Room,
        members: &[Member],
        seed: &Seed,
    ) -> Result<Vec<RoomGame>, Denied> {
        members
            .chunks(1)
            .map(|racer| room.begin_game(racer, 1, seed))
            .collect()
    }

    fn takes_latecomers(&self) -> bool {
        true
    }

    /// Nobody sees another's game, since it would give the luck away.
    fn viewpoint(&self, place: Option<usize>) -> Option<(usize, Viewer)> {
        Some((place?, Viewer::Seat(Seat(0))))
    }

    fn results(&self, room: &Room) -> Vec<(String, bool, SeatResult)> {
        let result = |(place, member): (usize, &Member)| {
            let so_far = room.games.get(place).map(|game| game.result(Seat(0)));
            (
                member.guest.name.clone(),
                room.is_away(place),
                so_far.unwrap_or_default(),
            )
        };
        room.record.members.iter().enumerate().map(result).collect()
    }

    fn status(&self, room: &Room, standings: &Standings) -> String {
        if room.state() == RoomState::Playing {
            let done = room.games.iter().filter(|game| game.is_over()).count();
            let until = room
                .record
                .open_until
                .map(|day| day.strftime(" It is open until %A %-d %B.").to_string());
            return format!(
                "{done} of {} finished.{}",
                room.games.len(),
                until.unwrap_or_default()
            );
        }
        let first = standings
            .places
            .iter()
            .filter(|place| place.rank == Some(1));
        let winners: Vec<&String> = first.map(|place| &place.name).collect();
        match winners[..] {
            [] if standings.has_finisher => "Nobody won the race.".into(),
            [] => "Nobody finished the race.".into(),
            [one] => format!("{one} wins the race."),
            [_, _] | [_, _, _] => format!("{} tie.", list(winners)),
            _ => format!("{} players tie.", winners.len()),
        }
    }

    fn actions(&self, room: &Room, guest: &GuestId, _: Option<usize>) -> Vec<(RoomAction, String)> {
        if !room.is_opener(guest) {
            Vec::new()
        } else if room.state() == RoomState::Over {
            vec![(RoomAction::Rematch, "Race again".into())]
        } else {
            vec![(RoomAction::EndRace, "End the race now".into())]
        }
    }

    fn perform(&mut self, room: &mut Room, action: RoomAction, guest: &Guest) {
        if action == RoomAction::EndRace {
            self.end_round(room);
            room.announce(format!("{} has ended the race.", guest.name));
        }
    }

    /// Only the opener can ask, and that is enough.
    fn is_rematch_agreed(&self, _: &[Member]) -> bool {
        true
    }

    fn ask_to_undo(&mut self, _: &mut Room, _: Seat) -> Result<(), Denied> {
        Err(Denied("A race has no undo.".into()))
    }

    fn end_round(&mut self, room: &mut Room) {
        room.record.open_until = None;
        room.record_changed();
        for game in &mut room.games {
            // A game that is over refuses, and keeps its result.
            _ = game.resign(Seat(0));
        }
    }

    fn has_results_file(&self) -> bool {
        true
    }

    /// Those who have finished get nothing into their history until the race ends.
    fn idle_days(&self) -> i32 {
        7
    }

    fn hides_answers(&self, room: &Room) -> bool {
        room.state() == RoomState::Playing && room.record.open_until.is_none()
    }

    /// The racer starts again. They have seen some of the luck, so the game is not ranked.
    fn replace_damaged(&self, room: &Room, games: &mut [Option<RoomGame>]) -> bool {
        for (place, member) in room.record.members.iter().enumerate().take(games.len()) {
            if games[place].is_some() {
                continue;
            }
            let Ok(mut game) = room.begin_race_game(games.iter().flatten().next(), member) else {
                return false;
            };
            game.mark_assisted();
            // A race that is over stays over.
            if room.record.is_filed {
                _ = game.resign(Seat(0));
            }
            games[place] = Some(game);
        }
        true
    }

    fn export_note(&self, room: &Room) -> Option<String> {
        Some(match &room.record.results_path {
            Some(path) if room.record.opener.id.is_host() => {
                if Path::new(path).exists() {
                    format!("The results are in {path}")
                } else {
                    "The file of results is not written yet.".into()
                }
            }
            _ => format!(
                "For a CSV, end your ssh line with: results {} > results.csv",
                room.code
            ),
        })
    }
}
