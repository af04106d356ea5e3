//! What is stored of a room.

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};

use super::RoomOptions;
use super::{Guest, GuestId};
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
    /// Their own name, while it waits for the opener's yes.
    pub held_name: Option<String>,
    /// The pupil that they say they are.
    #[serde(skip)]
    pub claims: Option<Guest>,
    #[serde(skip)]
    pub wants_rematch: bool,
}

impl Member {
    pub(super) fn new(guest: &Guest) -> Self {
        Self {
            guest: guest.clone(),
            stand_in: StandIn::Never,
            held_name: None,
            claims: None,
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
    #[serde(default)]
    pub is_locked: bool,
    /// Those whom the opener has put out.
    #[serde(default)]
    pub removed: Vec<GuestId>,
    /// The class whose marks a race adds to.
    pub class: Option<String>,
    /// The Monday of the week in which the round began.
    pub week: Option<Date>,
    /// The last day of a race that pupils play in their own time. `None` once it has been ended.
    pub open_until: Option<Date>,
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
            is_locked: false,
            removed: Vec::new(),
            class: None,
            week: None,
            open_until: None,
            opener: opener.clone(),
            options,
            members: Vec::new(),
        }
    }
}
