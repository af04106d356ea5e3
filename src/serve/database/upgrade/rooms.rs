//! The rooms of schema 1, each of which was one TOML text with its people's ids in it.

use std::collections::HashSet;
use std::path::Path;

use jiff::civil::Date;
use rusqlite::{Connection, params};
use serde::Deserialize;

use super::people::{HOST, find, find_or_add};
use crate::catalogue::HostFiles;
use crate::engine::{PersonId, Seed};
use crate::rooms::storage::{Assignment, Member, RoomRecord, Round, StandIn};
use crate::rooms::{Guest, RoomCode, RoomKind, RoomOptions};
use crate::serve::database::desk::{write_assignment, write_host_file};
use crate::serve::database::rooms::write_room;
use crate::serve::database::{execute, rows, value};
use crate::store::disk::{check_format, parse};

#[derive(Deserialize)]
struct OldGuest {
    id: String,
    name: String,
}

#[derive(Deserialize)]
struct OldMember {
    /// With the name that the room showed.
    guest: OldGuest,
    cover: String,
    held_name: Option<String>,
}

#[derive(Deserialize)]
struct OldRoom {
    round: u32,
    seed: Seed,
    /// One for a table. In a race, one for each member.
    records: Vec<String>,
    is_filed: bool,
    results_path: Option<String>,
    /// Format 1 has neither of these.
    active_at: Option<String>,
    host_file: Option<String>,
    #[serde(default)]
    is_locked: bool,
    #[serde(default)]
    removed: Vec<String>,
    class: Option<String>,
    week: Option<Date>,
    open_until: Option<Date>,
    opener: OldGuest,
    plan: RoomOptions,
    /// By seat.
    members: Vec<OldMember>,
}

impl OldRoom {
    /// `None` for someone who has been deleted. Schema 1 kept a row for everyone else but the host.
    fn person(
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
    fn heir(&self, database: &Connection) -> rusqlite::Result<Guest> {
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

pub(super) fn take_in(database: &Connection, host_files: &HostFiles) -> rusqlite::Result<()> {
    let rooms: Vec<(String, String)> = rows(database, "SELECT code, record FROM old_rooms", [])?;
    let mut seeds: HashSet<String> = HashSet::new();
    for (code, text) in rooms {
        match check_format(&text).and_then(|()| parse::<OldRoom>(&text)) {
            Ok(mut room) => {
                // A round goes by its seed, and a copied room must not share the other's games.
                if !seeds.insert(room.seed.to_string()) {
                    room.seed = Seed::unguessable(rand::random());
                }
                take_in_room(database, RoomCode(code), &room, host_files)?;
            }
            Err(_) => execute(
                database,
                "INSERT INTO rooms (code, options) VALUES (?, ?)",
                [&code, &text],
            )?,
        }
    }
    // What is left belongs to a damaged room, or was damaged itself, and is kept as it is.
    execute(
        database,
        "INSERT INTO games (name, is_finished, record) SELECT room || '-' || id, 0, record FROM old_room_games",
        [],
    )
}

fn take_in_room(
    database: &Connection,
    code: RoomCode,
    old: &OldRoom,
    host_files: &HostFiles,
) -> rusqlite::Result<()> {
    let mut options = old.plan.clone();
    let opener = match old.person(database, &old.opener.id, &old.opener.name)? {
        Some(opener) => opener,
        None => {
            let heir = old.heir(database)?;
            options.opener_plays =
                old.members.iter().any(|member| member.guest.id == HOST) || !heir.id.is_host();
            heir
        }
    };
    let mut record = RoomRecord::new(code, options, &opener);
    record.is_locked = old.is_locked;
    record.host_file = value(
        database,
        "SELECT id FROM host_files WHERE id = ?",
        [&old.host_file],
    )?;
    if let Some(file) = host_files
        .for_game(old.plan.game)
        .filter(|_| old.active_at.is_none())
    {
        write_host_file(database, file)?;
        record.host_file = Some(file.id.clone());
    }
    let mut seated: Vec<Option<PersonId>> = Vec::new();
    for member in &old.members {
        let member = member_of(database, member, old, &record)?;
        seated.push(member.as_ref().map(|member| member.guest.id));
        record.members.extend(member);
    }
    for id in &old.removed {
        let guest = find(database, id)?.filter(|guest| record.member(guest.id).is_none());
        record.members.extend(guest.map(|guest| Member {
            is_removed: true,
            ..Member::new(&guest)
        }));
    }

    take_in_round(database, old, &mut record)?;
    take_in_games(database, old, &record, &seated)?;
    write_room(database, &record)
}

/// `None` for the seat of someone who has been deleted.
fn member_of(
    database: &Connection,
    old: &OldMember,
    room: &OldRoom,
    record: &RoomRecord,
) -> rusqlite::Result<Option<Member>> {
    let is_removed = room.removed.contains(&old.guest.id);
    let own_name = old.held_name.as_ref().unwrap_or(&old.guest.name);
    let Some(guest) = room.person(database, &old.guest.id, own_name)? else {
        return Ok(None);
    };
    if record.member(guest.id).is_some() {
        return Ok(None);
    }
    let is_name_held = old.held_name.is_some() && record.is_refereed_race();
    let has_alias =
        old.guest.name != guest.name && !is_removed && (old.held_name.is_none() || is_name_held);
    Ok(Some(Member {
        alias: has_alias.then(|| old.guest.name.clone()),
        is_name_held,
        stand_in: old
            .cover
            .parse()
            .ok()
            .filter(|_| !is_removed)
            .unwrap_or(StandIn::Never),
        is_removed,
        has_seen_result: room.is_filed,
        ..Member::new(&guest)
    }))
}

fn take_in_round(
    database: &Connection,
    old: &OldRoom,
    record: &mut RoomRecord,
) -> rusqlite::Result<()> {
    let seed = old.seed.to_string();
    // Removing a race's only racer began another round, although none had been played.
    let earlier: Option<i64> = value(
        database,
        "SELECT 1 FROM rounds WHERE opener = ? AND room_code = ? AND seed != ?",
        params![record.opener.id, record.code.0, seed],
    )?;
    let number = if old.class.is_some() && earlier.is_none() {
        1
    } else {
        old.round
    };
    if let Some(class) = &old.class {
        let marked: Option<Option<i64>> = value(
            database,
            "SELECT assignment FROM rounds WHERE seed = ?",
            [&seed],
        )?;
        let assignment = Assignment {
            id: marked.flatten().unwrap_or_else(rand::random),
            class: class.clone(),
            began_on: old.week,
            last_day: old.open_until,
            is_ended: old.is_filed || number > 1,
        };
        write_assignment(database, &assignment, record.host_file.as_deref())?;
        record.assignment = Some(assignment);
    }
    if old.records.is_empty() {
        return Ok(());
    }
    let file_name = |path: &String| {
        Some(
            Path::new(path.rsplit('\\').next()?)
                .file_name()?
                .to_str()?
                .to_owned(),
        )
    };
    let round = Round {
        seed: old.seed.clone(),
        number,
        is_filed: old.is_filed,
        results_file: old.results_path.as_ref().and_then(file_name),
    };
    let marked_for = record
        .assignment
        .as_ref()
        .filter(|_| number == 1)
        .map(|assignment| assignment.id);
    execute(
        database,
        "INSERT INTO rounds VALUES (?1, ?2, ?3, ?4, (SELECT id FROM assignments WHERE id = ?5), ?6, ?7, 0)
         ON CONFLICT DO UPDATE SET number = ?3, results_file = coalesce(results_file, ?7)",
        params![seed, record.code.0, number, record.opener.id, marked_for, round.is_filed, round.results_file],
    )?;
    record.round = Some(round);
    Ok(())
}

fn take_in_games(
    database: &Connection,
    old: &OldRoom,
    record: &RoomRecord,
    seated: &[Option<PersonId>],
) -> rusqlite::Result<()> {
    for (place, id) in old.records.iter().enumerate() {
        let text: Option<String> = value(
            database,
            "DELETE FROM old_room_games WHERE room = ? AND id = ? RETURNING record",
            [&record.code.0, id],
        )?;
        execute(
            database,
            "INSERT INTO games (name, round, is_finished, record) VALUES (?, ?, ?, ?)",
            params![
                format!("{}-{id}.toml", old.plan.game.id()),
                old.seed.to_string(),
                old.is_filed,
                text.unwrap_or_default()
            ],
        )?;
        let row = database.last_insert_rowid();
        let people: &[Option<PersonId>] = match old.plan.kind {
            RoomKind::Table => seated,
            RoomKind::Race => seated.get(place..=place).unwrap_or_default(),
        };
        for (seat, person) in people
            .iter()
            .enumerate()
            .filter(|(_, person)| person.is_some())
        {
            execute(
                database,
                "INSERT INTO seats (game, person, seat, is_in_history) VALUES (?, ?, ?, 0)",
                params![row, person, seat],
            )?;
        }
    }
    Ok(())
}
