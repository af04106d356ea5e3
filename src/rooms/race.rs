//! A race: a game for each person, all with the same luck.

use super::game::RoomGame;
use super::kind::KindRules;
use super::record::Member;
use super::room::Room;
use super::{Denied, Guest, RoomAction, RoomState, Standings};
use crate::engine::{PersonId, Seat, Seed};
use crate::text::list;

/// The rules of a race.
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

    /// Nobody sees another's game, since it would give the luck away.
    fn onlookers_game(&self) -> Option<usize> {
        None
    }

    fn status(&self, room: &Room, standings: &Standings) -> String {
        if room.state() == RoomState::Playing {
            let racing = room
                .record
                .players()
                .filter_map(|member| room.seat_of(member.guest.id));
            let done = racing
                .filter(|&(game, _)| room.games[game].is_over())
                .count();
            return format!("{done} of {} finished.", standings.places.len());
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

    fn actions(&self, room: &Room, guest: PersonId, _: bool) -> Vec<(RoomAction, String)> {
        Vec::from_iter(
            room.is_opener(guest)
                .then(|| (RoomAction::EndRace, "End the race now".into())),
        )
    }

    fn perform(&mut self, room: &mut Room, action: RoomAction, guest: &Guest) {
        if action == RoomAction::EndRace {
            self.end_round(room);
            room.announce(format!("{} has ended the race.", guest.name));
        }
    }

    fn ask_to_undo(&mut self, _: &mut Room, _: Seat) -> Result<(), Denied> {
        Err(Denied("A race has no undo.".into()))
    }

    fn end_round(&mut self, room: &mut Room) {
        room.record_changed();
        for game in &mut room.games {
            // A game that is over refuses, and keeps its result.
            _ = game.resign(Seat(0));
        }
    }

    fn hides_answers(&self, room: &Room) -> bool {
        room.state() == RoomState::Playing
    }

    fn export_note(&self, room: &Room) -> Option<String> {
        let file = room.record.round.as_ref()?.results_file.as_ref();
        Some(
            match file.map(|name| room.shared.storage.results_path(name)) {
                Some(path) if room.record.opener.id.is_host() => {
                    if path.exists() {
                        format!("The results are in {}", path.display())
                    } else {
                        "The file of results is not written yet.".into()
                    }
                }
                _ => format!(
                    "For a CSV, end your ssh line with: results {} > results.csv",
                    room.record.code
                ),
            },
        )
    }
}
