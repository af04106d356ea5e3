//! Who the guests are: their names and codes.

use std::io;

use rusqlite::{Connection, params};

use super::{Database, DeviceKey, execute, row, value};
use crate::engine::{PersonId, lock};
use crate::rooms::Guest;
use crate::rooms::names;
use crate::rooms::return_code::ReturnCode;

/// The most guests that a server stores.
const MOST_GUESTS: usize = 10_000;

/// What the server knows of one person.
#[derive(Clone)]
pub(in crate::serve) struct Profile {
    pub guest: Guest,
    pub code: ReturnCode,
    /// The last pass phrase that they gave.
    pub phrase: Option<String>,
    pub is_banned: bool,
}

pub(super) fn insert_person(
    database: &Connection,
    guest: &Guest,
    code: &ReturnCode,
) -> rusqlite::Result<()> {
    let (stem, number) = names::stem_and_number(&guest.name);
    execute(
        database,
        "INSERT INTO people (id, name, likeness, stem, number, code) VALUES (?, ?, ?, ?, ?, ?)",
        params![
            guest.id,
            guest.name,
            names::likeness(&guest.name),
            stem,
            number,
            code.0
        ],
    )
}

pub(super) fn rename_person(
    database: &Connection,
    id: PersonId,
    name: &str,
) -> rusqlite::Result<()> {
    let (stem, number) = names::stem_and_number(name);
    execute(
        database,
        "UPDATE people SET name = ?, likeness = ?, stem = ?, number = ? WHERE id = ?",
        params![name, names::likeness(name), stem, number, id],
    )
}

pub(super) fn replace_code(database: &Connection, id: PersonId) -> rusqlite::Result<()> {
    execute(
        database,
        "UPDATE people SET code = ? WHERE id = ?",
        params![ReturnCode::fresh().0, id],
    )?;
    let long_codes = format!("{}*", DeviceKey::LONG_CODE);
    execute(
        database,
        "DELETE FROM device_people WHERE person = ? AND device GLOB ?",
        params![id, long_codes],
    )
}

/// Notes that someone has stored something. False if they have been deleted.
pub(super) fn keep_person(database: &Connection, id: PersonId) -> rusqlite::Result<bool> {
    execute(
        database,
        "UPDATE people SET is_kept = 1 WHERE id = ? AND NOT is_kept",
        [id],
    )?;
    Ok(value::<i64>(database, "SELECT 1 FROM people WHERE id = ?", [id])?.is_some())
}

pub(super) fn profile(database: &Connection, id: PersonId) -> rusqlite::Result<Option<Profile>> {
    let found: Option<(String, String, Option<String>, bool)> = row(
        database,
        "SELECT name, code, phrase, is_banned FROM people WHERE id = ?",
        [id],
    )?;
    Ok(found.map(|(name, code, phrase, is_banned)| Profile {
        guest: Guest { id, name },
        code: ReturnCode(code),
        phrase,
        is_banned,
    }))
}

/// Someone else whose name looks like this one.
fn namesake(
    database: &Connection,
    name: &str,
    own: PersonId,
) -> rusqlite::Result<Option<PersonId>> {
    value(
        database,
        "SELECT id FROM people WHERE likeness = ? AND id != ?",
        params![names::likeness(name), own],
    )
}

pub(super) fn is_free(database: &Connection, name: &str, own: PersonId) -> rusqlite::Result<bool> {
    Ok(!names::is_reserved(name, own) && namesake(database, name, own)?.is_none())
}

/// A name as near to a wish as can be, which looks like nobody else's.
pub(super) fn free_name(
    database: &Connection,
    wish: &str,
    own: PersonId,
) -> rusqlite::Result<String> {
    let wish = names::tidy(wish);
    if is_free(database, &wish, own)? {
        return Ok(wish);
    }
    // Counting on from the highest keeps a login quick, however many share the name.
    let (stem, _) = names::stem_and_number(&names::numbered(&wish, 2));
    let highest: Option<Option<usize>> = value(
        database,
        "SELECT max(number) FROM people WHERE stem = ? AND id != ?",
        params![stem, own],
    )?;
    let mut number = highest.flatten().unwrap_or(1).max(1);
    loop {
        number += 1;
        let name = names::numbered(&wish, number);
        if is_free(database, &name, own)? {
            return Ok(name);
        }
    }
}

pub(super) fn fresh_id() -> PersonId {
    PersonId(rand::random_range(PersonId::HOST.0 + 1..=i64::MAX))
}

impl Database {
    pub(in crate::serve) fn profile(&self, id: PersonId) -> io::Result<Option<Profile>> {
        self.read(|database| profile(database, id))
    }

    /// Whose a code is. The host's own files are reached only from the host's own keyboard.
    pub(in crate::serve) fn owner_of_code(&self, typed: &str) -> io::Result<Option<PersonId>> {
        let owner: Option<PersonId> = self.read(|database| match ReturnCode::typed(typed) {
            Some(code) => value(database, "SELECT id FROM people WHERE code = ?", [code.0]),
            None => value(
                database,
                "SELECT person FROM device_people WHERE device = ?",
                [DeviceKey::of_long_code(typed)],
            ),
        })?;
        Ok(owner.filter(|owner| !owner.is_host()))
    }

    /// The name of the guest whom this one looks like, if they have anything to come back to.
    pub(in crate::serve) fn taken_name(&self, wish: &str) -> io::Result<Option<String>> {
        self.release_name(wish)?;
        let likeness = names::likeness(&names::tidy(wish));
        self.read(|database| {
            value(
                database,
                "SELECT name FROM people WHERE likeness = ? AND id != ?",
                params![likeness, PersonId::HOST],
            )
        })
    }

    /// Adds someone under the free name that is nearest to a wish.
    pub(in crate::serve) fn add_person(&self, wish: &str) -> io::Result<PersonId> {
        self.release_name(wish)?;
        self.check_room_for(1)?;
        let id = fresh_id();
        lock(&self.presence).expect(id);
        self.write(|database| {
            insert_person(
                database,
                &Guest {
                    id,
                    name: free_name(database, wish, id)?,
                },
                &ReturnCode::fresh(),
            )
        })?;
        Ok(id)
    }

    /// The host, as the player at home who has this name.
    pub(crate) fn host_named(&self, wish: &str) -> io::Result<Guest> {
        let id = PersonId::HOST;
        let host = Guest {
            id,
            name: self.read(|database| free_name(database, wish, id))?,
        };
        let home_player = self.host.players.named_or_present(wish).id;
        let before: Option<(String, Option<PersonId>)> = self.read(|database| {
            row(
                database,
                "SELECT name, home_player FROM people WHERE id = ?",
                [id],
            )
        })?;
        if before != Some((host.name.clone(), Some(home_player))) {
            self.write(|database| {
                if before.is_none() {
                    insert_person(database, &host, &ReturnCode::fresh())?;
                }
                rename_person(database, id, &host.name)?;
                execute(
                    database,
                    "UPDATE people SET is_kept = 1, home_player = ? WHERE id = ?",
                    [home_player, id],
                )
            })?;
        }
        Ok(host)
    }

    /// Someone who has been shown their code is kept, so that it goes on working.
    pub(in crate::serve) fn shown_code(&self, id: PersonId) -> io::Result<String> {
        self.write(|database| keep_person(database, id).map(drop))?;
        Ok(self.profile(id)?.ok_or(io::ErrorKind::NotFound)?.code.0)
    }

    pub(in crate::serve) fn replace_code(&self, id: PersonId) -> io::Result<()> {
        self.write(|database| replace_code(database, id))
    }

    pub(super) fn check_room_for(&self, newcomers: usize) -> io::Result<()> {
        let stored: Option<usize> =
            self.read(|database| value(database, "SELECT count(*) FROM people", []))?;
        if stored.unwrap_or(0) + newcomers > MOST_GUESTS {
            return Err(io::Error::other("it has no room for new guests"));
        }
        Ok(())
    }
}
