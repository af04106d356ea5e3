//! The tables and races of schema 1.

use std::collections::HashSet;
use std::path::Path;

use rusqlite::{Connection, params};

use super::classes::take_in_race;
use super::old_room::{OldMember, OldRoom};
use super::people::{HOST, find};
use crate::catalogue::HostFiles;
use crate::engine::{PersonId, Seed};
use crate::rooms::storage::{Member, RoomRecord, Round, StandIn};
use crate::rooms::{RoomCode, RoomKind};
use crate::serve::database::desk::write_host_file;
use crate::serve::database::rooms::write_room;
use crate::serve::database::{execute, rows, value};
use crate::store::disk::{check_format, parse};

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
                if !take_in_race(database, &code, &room)? {
                    take_in_room(database, RoomCode(code), &room, host_files)?;
                }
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
    // A name that was held back from a projector stays off it.
    let is_name_held = old.held_name.is_some() && record.is_refereed_race();
    let has_alias =
        old.guest.name != guest.name && !is_removed && (old.held_name.is_none() || is_name_held);
    Ok(Some(Member {
        alias: has_alias.then(|| old.guest.name.clone()),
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
        number: old.round,
        is_filed: old.is_filed,
        results_file: old.results_path.as_ref().and_then(file_name),
    };
    execute(
        database,
        "INSERT INTO rounds VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0)
         ON CONFLICT DO UPDATE SET number = ?3, results_file = coalesce(results_file, ?6)",
        params![
            seed,
            record.code.0,
            round.number,
            record.opener.id,
            round.is_filed,
            round.results_file
        ],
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
