//! The guests of schema 1, whose ids were the keys of their first devices.

use rusqlite::{Connection, params};

use crate::engine::PersonId;
use crate::rooms::Guest;
use crate::rooms::names;
use crate::rooms::return_code::ReturnCode;
use crate::serve::database::people::{free_name, fresh_id, insert_person};
use crate::serve::database::{execute, row, rows, value};

pub(super) const HOST: &str = "host";

pub(super) fn take_in(database: &Connection) -> rusqlite::Result<()> {
    let guests: Vec<(String, String, String, Option<String>)> = rows(
        database,
        "SELECT id, name, code, phrase FROM old_guests ORDER BY rowid",
        [],
    )?;
    for (old_id, name, code, phrase) in guests {
        let id = add(database, &old_id, &name, &ReturnCode(code))?;
        let settings: Option<String> = value(
            database,
            "SELECT text FROM old_documents WHERE guest = ? AND name = 'config.toml'",
            [&old_id],
        )?;
        let face = settings.and_then(|text| face_in(&text, &name));
        execute(
            database,
            "UPDATE people SET phrase = ?, face = ? WHERE id = ?",
            params![phrase, face, id],
        )?;
    }
    Ok(())
}

/// A guest whom the host renamed has their face under the name that they had.
fn face_in(settings: &str, name: &str) -> Option<i64> {
    let settings: toml::Table = settings.parse().ok()?;
    let faces = settings.get("faces")?.as_table()?;
    faces
        .get(name)
        .or(faces.values().next_back())?
        .as_integer()
        .filter(|&face| face > 0)
}

/// Whether anyone has exactly this name.
pub(super) fn is_someones_name(database: &Connection, name: &str) -> rusqlite::Result<bool> {
    let found: Option<PersonId> = value(
        database,
        "SELECT id FROM people WHERE likeness = ? AND name = ?",
        [&names::likeness(name), name],
    )?;
    Ok(found.is_some())
}

/// They keep their name to the letter, unless someone else has exactly that one.
fn add(
    database: &Connection,
    old_id: &str,
    name: &str,
    code: &ReturnCode,
) -> rusqlite::Result<PersonId> {
    let id = if old_id == HOST {
        PersonId::HOST
    } else {
        fresh_id()
    };
    let name: String = if is_someones_name(database, name)? {
        free_name(database, name, id)?
    } else {
        name.into()
    };
    insert_person(database, &Guest { id, name }, code)?;
    execute(database, "UPDATE people SET is_kept = 1 WHERE id = ?", [id])?;
    execute(
        database,
        "INSERT INTO old_ids VALUES (?, ?)",
        params![old_id, id],
    )?;
    Ok(id)
}

pub(super) fn find(database: &Connection, old_id: &str) -> rusqlite::Result<Option<Guest>> {
    let found: Option<(PersonId, String)> = row(
        database,
        "SELECT person, name FROM old_ids JOIN people ON people.id = person WHERE old_ids.id = ?",
        [old_id],
    )?;
    Ok(found.map(|(id, name)| Guest { id, name }))
}

/// A room may name someone who has no row, as it did the host in format 1.
pub(super) fn find_or_add(
    database: &Connection,
    old_id: &str,
    name: &str,
) -> rusqlite::Result<Guest> {
    if let Some(known) = find(database, old_id)? {
        return Ok(known);
    }
    let id = add(database, old_id, name, &ReturnCode::fresh())?;
    if !id.is_host() {
        execute(
            database,
            "INSERT OR IGNORE INTO devices (key) VALUES (?)",
            [old_id],
        )?;
        execute(
            database,
            "INSERT INTO device_people (device, person) VALUES (?, ?)",
            params![old_id, id],
        )?;
    }
    find_or_add(database, old_id, name)
}
