//! A room as schema 1 stored it: one TOML text, with its people's ids in it.

use jiff::civil::Date;
use rusqlite::Connection;
use serde::Deserialize;

use super::people::{HOST, find, find_or_add};
use crate::engine::Seed;
use crate::rooms::{Guest, RoomOptions};

#[derive(Deserialize)]
pub(super) struct OldGuest {
    pub id: String,
    pub name: String,
}

#[derive(Deserialize)]
pub(super) struct OldMember {
    /// With the name that the room showed.
    pub guest: OldGuest,
    pub cover: String,
    pub held_name: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct OldRoom {
    pub round: u32,
    pub seed: Seed,
    /// One for a table. In a race, one for each member.
    pub records: Vec<String>,
    pub is_filed: bool,
    pub results_path: Option<String>,
    /// Format 1 has neither of these.
    pub active_at: Option<String>,
    pub host_file: Option<String>,
    #[serde(default)]
    pub is_locked: bool,
    #[serde(default)]
    pub removed: Vec<String>,
    pub class: Option<String>,
    pub week: Option<Date>,
    pub open_until: Option<Date>,
    pub opener: OldGuest,
    pub plan: RoomOptions,
    /// By seat.
    pub members: Vec<OldMember>,
}

impl OldRoom {
    /// `None` for someone who has been deleted. Schema 1 kept a row for everyone else but the host.
    pub(super) fn person(
        &self,
        database: &Connection,
        id: &str,
        name: &str,
    ) -> rusqlite::Result<Option<Guest>> {
        let may_lack_row = id == HOST || self.active_at.is_none();
        if may_lack_row {
            find_or_add(database, id, name).map(Some)
        } else {
            find(database, id)
        }
    }

    /// A deleted opener's room goes to its first member, or else to the host.
    pub(super) fn heir(&self, database: &Connection) -> rusqlite::Result<Guest> {
        for member in &self.members {
            if !self.removed.contains(&member.guest.id)
                && let Some(heir) = find(database, &member.guest.id)?
            {
                return Ok(heir);
            }
        }
        find_or_add(database, HOST, "Host")
    }
}
