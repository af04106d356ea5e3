//! What rooms need of whatever stores them.

use std::io;
use std::path::PathBuf;

use jiff::civil::Date;

use super::classes::ClassStorage;
pub(crate) use super::record::{Member, RoomRecord, Round, StandIn};
use super::standings::{SeatResult, Standings};
use super::{Desk, RoomCode};
use crate::catalogue::{HostFile, each_game};
use crate::content::FileError;
use crate::engine::{PersonId, Seat, Seed};
use crate::store::{NewRecord, RecordFile};

/// Stores rooms, with their games and results.
pub(crate) trait RoomStorage: Desk + ClassStorage {
    /// Every room, and whether its state has been worked out. An upgrade leaves that to be done.
    fn room_codes(&self) -> io::Result<Vec<(RoomCode, bool)>>;

    /// A room that is damaged gives an error of the kind `InvalidData`.
    fn room(&self, code: &RoomCode) -> io::Result<Option<RoomRecord>>;

    /// The games of a round, the oldest first.
    fn games(&self, round: &Seed) -> io::Result<Vec<StoredGame>>;

    fn host_file(&self, id: &str) -> io::Result<HostFile>;

    /// Stores all of a change, or none of it.
    fn commit(&self, change: &RoomChange) -> io::Result<()>;

    /// The CSV of the latest round that a guest opened under a code, even if its room has closed.
    fn results(&self, code: &RoomCode, opener: PersonId) -> io::Result<Option<String>>;

    /// Where the host will find the results with this file name.
    fn results_path(&self, name: &str) -> PathBuf;

    /// Every date that the server's clock has shown.
    fn days(&self) -> io::Result<Vec<Date>>;

    fn note_day(&self, day: Date) -> io::Result<()>;

    /// The rooms in whose games a guest has a seat, whether or not they are still a member.
    fn rooms_with_seat_of(&self, guest: PersonId) -> io::Result<Vec<RoomCode>>;

    /// A name for a guest to go by in one room, beside those that are in use there. `None` if it
    /// could pass for anyone else's.
    fn alias(&self, guest: PersonId, wish: &str, in_use: &[&str]) -> io::Result<Option<String>>;

    /// Why a guest may begin no more games, if they have the most allowed.
    fn limit_reached(&self, guest: PersonId) -> Option<String>;

    /// Why saves are failing, if they are.
    fn problem(&self) -> Option<String>;

    /// Tells the host of something. It must name no guest, since nothing erases the log.
    fn log(&self, line: &str);
}

/// One game of a round, as it is stored.
pub(crate) struct StoredGame {
    /// With its owners.
    pub file: Result<RecordFile, FileError>,
    pub owners: Vec<PersonId>,
    /// The seats that are left out of the results.
    pub removed: Vec<Seat>,
}

/// All that has happened to one room since it was last stored.
pub(crate) struct RoomChange<'a> {
    pub record: &'a RoomRecord,
    /// False where only moves have been made.
    pub has_record_changed: bool,
    pub host_file: Option<&'a HostFile>,
    /// The oldest first.
    pub rounds: &'a [RoundChange],
}

/// A round, with those of its games that have changed.
pub(crate) struct RoundChange {
    pub round: Round,
    pub games: Vec<GameChange>,
}

/// A room's game as it now stands.
pub(crate) struct GameChange {
    pub record: NewRecord,
    /// The seats that are left out of the results.
    pub removed: Vec<Seat>,
}

/// The results of a round that is over, from its stored games. A damaged one is left out.
pub(crate) fn results_csv(games: &[StoredGame]) -> io::Result<String> {
    let mut results: Vec<SeatResult> = Vec::new();
    for stored in games {
        if let Some(game) = stored
            .file
            .as_ref()
            .ok()
            .and_then(|file| file.replay_any().ok())
        {
            let seats = (0..)
                .map(Seat)
                .zip(each_game!(&game, game => SeatResult::all(game)));
            results.extend(
                seats
                    .filter(|(seat, _)| !stored.removed.contains(seat))
                    .map(|(_, result)| result),
            );
        }
    }
    Standings::new(results).csv()
}
