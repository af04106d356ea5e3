//! Who the guests are: their names, keys and codes.

use std::collections::HashMap;
use std::io;

use rusqlite::{Connection, params};

use super::{Database, execute, rows, value};
use crate::engine::{Seed, lock};
use crate::rooms::{Guest, GuestId};
use crate::serve::names;
use crate::serve::return_code::ReturnCode;

/// The most guests that a server stores.
const MOST_GUESTS: usize = 10_000;
/// The most keys that are remembered for their pass phrase alone.
const MOST_IDLE_KEYS: usize = 10_000;

/// What the server knows of one guest.
#[derive(Clone)]
pub(crate) struct Profile {
    pub guest: Guest,
    pub code: ReturnCode,
    /// The last pass phrase that they gave.
    pub(super) phrase: Option<String>,
}

/// A guest who has stored nothing yet. They are forgotten once they have left, unless they do.
pub(super) struct Newcomer {
    profile: Profile,
    likeness: String,
    connections: usize,
}

/// What a key or a code proves.
#[derive(Clone)]
pub(crate) struct Login {
    pub guest: GuestId,
    /// The last pass phrase that was given with it.
    pub phrase: Option<String>,
}

pub(super) fn insert_guest(database: &Connection, profile: &Profile) -> rusqlite::Result<()> {
    let Guest { id, name } = &profile.guest;
    let (stem, number) = names::stem_and_number(name);
    execute(
        database,
        "INSERT INTO guests VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING",
        params![
            id.0,
            name,
            names::likeness(name),
            stem,
            number,
            profile.code.to_string(),
            profile.phrase
        ],
    )
}

pub(super) fn rename_row(database: &Connection, id: &GuestId, name: &str) -> rusqlite::Result<()> {
    let (stem, number) = names::stem_and_number(name);
    execute(
        database,
        "UPDATE guests SET name = ?, likeness = ?, stem = ?, number = ? WHERE id = ?",
        params![name, names::likeness(name), stem, number, id.0],
    )
}

fn stored_profile(database: &Connection, id: &GuestId) -> rusqlite::Result<Option<Profile>> {
    let found: Vec<(String, String, Option<String>)> = rows(
        database,
        "SELECT name, code, phrase FROM guests WHERE id = ?",
        [&id.0],
    )?;
    Ok(found
        .into_iter()
        .next()
        .map(|(name, code, phrase)| Profile {
            guest: Guest {
                id: id.clone(),
                name,
            },
            code: ReturnCode(code),
            phrase,
        }))
}

fn is_stored_name(database: &Connection, likeness: &str) -> rusqlite::Result<bool> {
    Ok(value::<i64>(
        database,
        "SELECT 1 FROM guests WHERE likeness = ?",
        [likeness],
    )?
    .is_some())
}

/// A name as near to a wish as can be, which looks like nobody else's.
pub(super) fn free_name(
    database: &Connection,
    newcomers: &HashMap<GuestId, Newcomer>,
    id: &GuestId,
    wish: &str,
) -> rusqlite::Result<String> {
    let wish = names::tidy(wish);
    let is_free = |name: &str| {
        let likeness = names::likeness(name);
        Ok::<bool, rusqlite::Error>(
            !names::is_reserved(name, id)
                && newcomers.values().all(|other| other.likeness != likeness)
                && !is_stored_name(database, &likeness)?,
        )
    };
    if is_free(&wish)? {
        return Ok(wish);
    }
    // Counting on from the highest keeps a login quick, however many share the name.
    let (stem, _) = names::stem_and_number(&names::numbered(&wish, 2));
    let stored: Option<Option<usize>> = value(
        database,
        "SELECT max(number) FROM guests WHERE stem = ?",
        [&stem],
    )?;
    let mut number = stored.flatten().unwrap_or(1).max(1);
    loop {
        number += 1;
        let name = names::numbered(&wish, number);
        if is_free(&name)? {
            return Ok(name);
        }
    }
}

impl Database {
    /// Whose a key is, if it has been here before.
    pub(crate) fn login_by_key(&self, key: &GuestId) -> io::Result<Option<Login>> {
        let linked: Vec<(String, Option<String>)> = self.read(|database| {
            rows(
                database,
                "SELECT guest, phrase FROM keys WHERE key = ?",
                [&key.0],
            )
        })?;
        if let Some((guest, phrase)) = linked.into_iter().next() {
            return Ok(Some(Login {
                guest: GuestId(guest),
                phrase,
            }));
        }
        Ok(self.profile(key)?.map(Profile::into_login))
    }

    /// Whose a code is. A keyless guest's id serves too, since their long code is part of it.
    pub(crate) fn login_by_code(&self, code: &str) -> io::Result<Option<Login>> {
        let id = match ReturnCode::typed(code) {
            Some(code) => {
                let here = lock(&self.newcomers)
                    .iter()
                    .find(|(_, new)| new.profile.code == code)
                    .map(|(id, _)| id.clone());
                let stored = self.read(|database| {
                    value(
                        database,
                        "SELECT id FROM guests WHERE code = ?",
                        [code.to_string()],
                    )
                })?;
                stored.map(GuestId).or(here)
            }
            None => u128::from_str_radix(code, 16).ok().map(GuestId::keyless),
        };
        // The host's own files are reached only from the host's own keyboard.
        let Some(id) = id.filter(|id| !id.is_host()) else {
            return Ok(None);
        };
        Ok(self.profile(&id)?.map(Profile::into_login))
    }

    /// Whether a stored guest has this name.
    pub(crate) fn has_name(&self, wish: &str) -> io::Result<bool> {
        self.read(|database| is_stored_name(database, &names::likeness(&names::tidy(wish))))
    }

    /// The free name that is nearest to a wish.
    pub(super) fn name_for(&self, id: &GuestId, wish: &str) -> io::Result<String> {
        let newcomers = lock(&self.newcomers);
        self.read(|database| free_name(database, &newcomers, id, wish))
    }

    pub(in crate::serve) fn profile(&self, id: &GuestId) -> io::Result<Option<Profile>> {
        let here = lock(&self.newcomers).get(id).map(|new| new.profile.clone());
        Ok(self.read(|database| stored_profile(database, id))?.or(here))
    }

    /// Lets a guest in, until [`Database::leave`]. A stored guest keeps their name, since their
    /// records are kept by it.
    pub(crate) fn admit(
        &self,
        id: &GuestId,
        wish: &str,
        phrase: Option<&Seed>,
    ) -> io::Result<Profile> {
        let mut newcomers = lock(&self.newcomers);
        if let Some(new) = newcomers.get_mut(id) {
            new.connections += 1;
            return Ok(new.profile.clone());
        }
        if let Some(profile) = self.read(|database| stored_profile(database, id))? {
            return Ok(profile);
        }
        let stored: Option<Option<usize>> =
            self.read(|database| value(database, "SELECT count(*) FROM guests", []))?;
        if stored.flatten().unwrap_or(0) >= MOST_GUESTS && !id.is_host() {
            return Err(io::Error::other("it has no room for new guests"));
        }
        let name = self.read(|database| free_name(database, &newcomers, id, wish))?;
        let likeness = names::likeness(&name);
        let profile = Profile {
            guest: Guest {
                id: id.clone(),
                name,
            },
            code: ReturnCode::fresh(),
            phrase: phrase.map(Seed::to_string),
        };
        newcomers.insert(
            id.clone(),
            Newcomer {
                profile: profile.clone(),
                likeness,
                connections: 1,
            },
        );
        Ok(profile)
    }

    pub(crate) fn leave(&self, id: &GuestId) {
        if let Some(new) = lock(&self.newcomers).get_mut(id) {
            new.connections = new.connections.saturating_sub(1);
        }
    }

    /// Forgets the newcomers who have left. It must wait until all that they did has been stored.
    pub(crate) fn forget_absent_newcomers(&self) {
        lock(&self.newcomers).retain(|_, new| new.connections > 0);
    }

    /// Remembers that a guest gave the pass phrase, and that a key is theirs, if that is news.
    pub(crate) fn remember_login(
        &self,
        profile: &Profile,
        key: Option<&GuestId>,
        phrase: Option<&Seed>,
    ) -> io::Result<()> {
        let id = &profile.guest.id;
        let phrase: Option<String> = phrase.map(Seed::to_string);
        if phrase.is_some() && phrase != profile.phrase {
            self.write(|database| {
                execute(
                    database,
                    "UPDATE guests SET phrase = ? WHERE id = ?",
                    params![phrase, id.0],
                )
            })?;
        }
        let Some(key) = key.filter(|key| phrase.is_some() || *key != id) else {
            return Ok(());
        };
        let known: Vec<(String, Option<String>)> = self.read(|database| {
            rows(
                database,
                "SELECT guest, phrase FROM keys WHERE key = ?",
                [&key.0],
            )
        })?;
        if known
            .first()
            .is_some_and(|(guest, given)| *guest == id.0 && (phrase.is_none() || *given == phrase))
        {
            return Ok(());
        }
        self.write(|database| {
            execute(database, "REPLACE INTO keys VALUES (?, ?, ?)", params![key.0, id.0, phrase])?;
            execute(
                database,
                "DELETE FROM keys WHERE rowid <= last_insert_rowid() - ? AND guest NOT IN (SELECT id FROM guests)",
                [MOST_IDLE_KEYS],
            )
        })
    }

    /// Gives a newcomer a row, as part of a transaction that stores something of theirs.
    pub(super) fn keep_guest(&self, database: &Connection, id: &GuestId) -> rusqlite::Result<()> {
        let profile = lock(&self.newcomers).get(id).map(|new| new.profile.clone());
        profile.map_or(Ok(()), |profile| insert_guest(database, &profile))
    }
}

impl Profile {
    fn into_login(self) -> Login {
        Login {
            guest: self.guest.id,
            phrase: self.phrase,
        }
    }
}
