//! The browsers and SSH keys that guests have come on.

use std::io;

use rusqlite::params;

use super::people::profile;
use super::{Database, DeviceKey, Profile, execute, rows, value};
use crate::engine::PersonId;

/// The most devices that are remembered for their pass phrase alone.
const MOST_UNUSED: usize = 10_000;

/// What the server remembers of one device.
#[derive(Default)]
pub(in crate::serve) struct Device {
    /// The last pass phrase that was typed on it.
    pub phrase: Option<String>,
    /// Whoever came first is first.
    pub people: Vec<(Profile, DeviceUse)>,
}

impl Device {
    pub(in crate::serve) fn is_known(&self) -> bool {
        self.phrase.is_some() || !self.people.is_empty()
    }
}

/// How one person was last let in on one device.
#[derive(Clone, Default, PartialEq)]
pub(in crate::serve) struct DeviceUse {
    /// The pass phrase that was in force, whether or not they gave it.
    pub phrase: Option<String>,
    /// The likeness of the SSH user name that they first came under.
    pub login: Option<String>,
}

impl Database {
    pub(in crate::serve) fn device(&self, key: &DeviceKey) -> io::Result<Device> {
        self.read(|database| {
            let phrase: Option<Option<String>> =
                value(database, "SELECT phrase FROM devices WHERE key = ?", [key])?;
            let mut device = Device {
                phrase: phrase.flatten(),
                people: Vec::new(),
            };
            let users: Vec<(PersonId, Option<String>, Option<String>)> = rows(
                database,
                "SELECT person, phrase, login FROM device_people WHERE device = ? ORDER BY rowid",
                [key],
            )?;
            for (person, phrase, login) in users {
                device.people.extend(
                    profile(database, person)?
                        .map(|profile| (profile, DeviceUse { phrase, login })),
                );
            }
            Ok(device)
        })
    }

    pub(in crate::serve) fn remember_use(
        &self,
        key: &DeviceKey,
        person: PersonId,
        used: &DeviceUse,
    ) -> io::Result<()> {
        self.write(|database| {
            execute(database, "INSERT OR IGNORE INTO devices (key) VALUES (?)", [key])?;
            execute(
                database,
                "INSERT INTO device_people VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET phrase = ?3, login = ?4",
                params![key, person, used.phrase, used.login],
            )?;
            execute(
                database,
                "DELETE FROM devices WHERE rowid <= (SELECT max(rowid) FROM devices) - ?
                 AND NOT EXISTS (SELECT 1 FROM device_people WHERE device = key)",
                [MOST_UNUSED],
            )
        })
    }

    /// Notes that someone has the pass phrase, and that it was typed on this device if one is given.
    pub(in crate::serve) fn remember_phrase(
        &self,
        person: PersonId,
        typed_on: Option<&DeviceKey>,
        phrase: &str,
    ) -> io::Result<()> {
        self.write(|database| {
            execute(database, "UPDATE people SET phrase = ?1 WHERE id = ?2 AND phrase IS NOT ?1", params![phrase, person])?;
            typed_on.map_or(Ok(()), |key| {
                execute(
                    database,
                    "INSERT INTO devices VALUES (?1, ?2) ON CONFLICT DO UPDATE SET phrase = ?2 WHERE phrase IS NOT ?2",
                    params![key, phrase],
                )
            })
        })
    }

    /// A device that is left with nobody forgets the pass phrase too.
    pub(in crate::serve) fn forget_on(&self, key: &DeviceKey, person: PersonId) -> io::Result<()> {
        self.write(|database| {
            execute(database, "DELETE FROM device_people WHERE device = ? AND person = ?", params![key, person])?;
            execute(
                database,
                "DELETE FROM devices WHERE key = ? AND NOT EXISTS (SELECT 1 FROM device_people WHERE device = key)",
                [key],
            )
        })
    }
}
