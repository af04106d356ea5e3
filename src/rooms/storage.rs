//! What rooms need of whatever stores them.

use std::io;
use std::path::PathBuf;

use super::{Desk, Guest, GuestId, RoomCode, WordMark};
use crate::catalogue::HostFile;
use crate::engine::RecordId;
use crate::store::NewRecord;

/// Stores rooms, with their games and results.
pub(crate) trait RoomStorage: Desk {
    /// Every room, with its summary. A room that has been imported has none yet.
    fn summaries(&self) -> io::Result<Vec<(RoomCode, Option<String>)>>;

    fn room(&self, code: &RoomCode) -> io::Result<Option<String>>;

    fn game(&self, code: &RoomCode, id: &RecordId) -> io::Result<Option<String>>;

    fn host_file(&self, id: &str) -> io::Result<HostFile>;

    /// Stores all of a change, or none of it.
    fn commit(&self, change: &RoomChange) -> io::Result<()>;

    /// The CSV of the latest round that a guest opened under a code, even if its room has closed.
    fn results(&self, code: &RoomCode, opener: &GuestId) -> io::Result<Option<String>>;

    /// Where the host will find the results with this file name.
    fn results_path(&self, name: &str) -> PathBuf;

    /// Why a guest may begin no more games, if they have the most allowed.
    fn limit_reached(&self, guest: &GuestId) -> Option<String>;

    /// Why saves are failing, if they are.
    fn problem(&self) -> Option<String>;

    /// Tells the host of something that went wrong.
    fn log(&self, line: &str);
}

/// All that has happened to one room since it was last stored.
pub(crate) struct RoomChange<'a> {
    pub code: &'a RoomCode,
    /// The room's record and its summary. `None` once it has closed.
    pub room: Option<(String, String)>,
    /// Everyone whom the record names.
    pub guests: Vec<&'a GuestId>,
    pub host_file: Option<&'a HostFile>,
    /// The records of the games that have changed.
    pub games: Vec<(RecordId, String)>,
    /// The games of rounds that have been replaced.
    pub old_games: &'a [RecordId],
    pub ended: &'a [EndedRound],
}

/// What is kept of a round that is over.
pub(crate) struct EndedRound {
    /// Tells it from every other round.
    pub id: String,
    pub opener: GuestId,
    pub csv: String,
    /// The name of the file to write the CSV to, if the host gets one.
    pub file_name: Option<String>,
    /// The game that goes into each player's history.
    pub copies: Vec<(Guest, NewRecord)>,
    pub marks: Option<RoundMarks>,
}

/// What a class's race adds to its marks.
pub(crate) struct RoundMarks {
    pub class: String,
    pub pupils: Vec<(GuestId, Vec<WordMark>)>,
}
