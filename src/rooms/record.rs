//! What is stored of a room.

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::Guest;
use super::RoomOptions;
use crate::engine::{FORMAT, RecordId, Seed};

/// When the computer plays for a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum StandIn {
    Never,
    WhileAway,
    /// They have resigned.
    ForGood,
}

/// Someone who has a seat in a room, whether or not they are connected.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub guest: Guest,
    #[serde(rename = "cover")]
    pub stand_in: StandIn,
    #[serde(skip)]
    pub wants_rematch: bool,
}

impl Member {
    pub(super) fn new(guest: &Guest) -> Self {
        Self {
            guest: guest.clone(),
            stand_in: StandIn::Never,
            wants_rematch: false,
        }
    }
}

/// All of a room that outlasts the server, but for its games' own records.
#[derive(Serialize, Deserialize)]
pub(super) struct RoomRecord {
    format: u32,
    /// Counts the games that have begun.
    pub round: u32,
    pub seed: Seed,
    /// One for a table. In a race, one for each member.
    pub records: Vec<RecordId>,
    /// Whether the finished games have been copied to their players.
    pub is_filed: bool,
    /// Where the host can find a race's results.
    pub results_path: Option<String>,
    /// When something last happened in it. A room that has been imported does not say.
    pub active_at: Option<DateTime>,
    /// The id of the host's word list or pack, as it was when the room opened.
    pub host_file: Option<String>,
    pub opener: Guest,
    #[serde(rename = "plan")]
    pub options: RoomOptions,
    /// By seat.
    pub members: Vec<Member>,
}

impl RoomRecord {
    pub(super) fn new(options: RoomOptions, opener: &Guest) -> Self {
        Self {
            format: FORMAT,
            round: 0,
            seed: Seed::new(""),
            records: Vec::new(),
            is_filed: false,
            results_path: None,
            active_at: None,
            host_file: None,
            opener: opener.clone(),
            options,
            members: Vec::new(),
        }
    }
}
