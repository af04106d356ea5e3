//! Word lists, and the changes that a host can make to a guest.

use std::io;

use rusqlite::{Connection, params};

use super::deletion::delete_person;
use super::people::{rename_person, replace_code};
use super::{Database, execute, guests, rows};
use crate::catalogue::HostFile;
use crate::engine::{PersonId, lock};
use crate::rooms::{Desk, Guest, SavedList};
use crate::serve::dismissal::Dismissal;

pub(super) fn write_host_file(database: &Connection, file: &HostFile) -> rusqlite::Result<()> {
    execute(
        database,
        "INSERT OR IGNORE INTO host_files VALUES (?, ?)",
        [&*file.id, &*file.json],
    )
}

pub(super) fn drop_unused_files(database: &Connection) -> rusqlite::Result<()> {
    execute(
        database,
        "DELETE FROM host_files WHERE id IN (
            SELECT id FROM host_files EXCEPT SELECT host_file FROM lists
            EXCEPT SELECT host_file FROM rooms
        )",
        [],
    )
}

impl Desk for Database {
    fn lists(&self) -> io::Result<Vec<SavedList>> {
        let found: Vec<(String, String, String, bool)> = self.read(|database| {
            rows(
                database,
                "SELECT name, id, content, is_shared FROM lists JOIN host_files ON id = host_file
                 ORDER BY lists.rowid DESC",
                [],
            )
        })?;
        let list = |(name, id, json, is_shared): (String, String, String, bool)| {
            Ok(SavedList {
                name,
                file: HostFile::from_json(&id, &json)?,
                is_shared,
            })
        };
        found.into_iter().map(list).collect()
    }

    fn save_list(&self, list: &SavedList) -> io::Result<()> {
        self.write(|database| {
            write_host_file(database, &list.file)?;
            execute(
                database,
                "UPDATE lists SET is_shared = 0 WHERE ?",
                [list.is_shared],
            )?;
            execute(
                database,
                "REPLACE INTO lists VALUES (?, ?, ?)",
                params![list.name, list.file.id, list.is_shared],
            )?;
            drop_unused_files(database)
        })
    }

    fn delete_list(&self, name: &str) -> io::Result<()> {
        self.write(|database| {
            execute(database, "DELETE FROM lists WHERE name = ?", [name])?;
            drop_unused_files(database)
        })
    }

    fn guests(&self) -> io::Result<Vec<Guest>> {
        self.read(|database| {
            guests(
                database,
                "SELECT id, name FROM people WHERE is_kept AND id != ? AND id NOT IN (SELECT person FROM pupils)
                 ORDER BY name COLLATE NOCASE",
                [PersonId::HOST],
            )
        })
    }

    fn delete_guest(&self, guest: PersonId) -> io::Result<()> {
        self.delete_for_good(|database| delete_person(database, guest))
    }

    fn rename_guest(&self, guest: PersonId, name: &str) -> io::Result<()> {
        self.write(|database| rename_person(database, guest, name))
    }

    fn code_of(&self, guest: PersonId) -> io::Result<String> {
        self.shown_code(guest)
    }

    fn revoke_code(&self, guest: PersonId) -> io::Result<()> {
        self.write(|database| {
            replace_code(database, guest)?;
            execute(
                database,
                "DELETE FROM device_people WHERE person = ?",
                [guest],
            )
        })?;
        lock(&self.presence).dismiss(guest, Dismissal::NewCard);
        Ok(())
    }

    fn set_banned(&self, guests: &[PersonId], is_banned: bool) -> io::Result<()> {
        self.write(|database| {
            guests.iter().try_for_each(|guest| {
                execute(
                    database,
                    "UPDATE people SET is_banned = ?, is_kept = 1 WHERE id = ?",
                    params![is_banned, guest],
                )
            })
        })?;
        for &guest in guests.iter().filter(|_| is_banned) {
            lock(&self.presence).dismiss(guest, Dismissal::Banned);
        }
        Ok(())
    }

    fn banned(&self) -> io::Result<Vec<Guest>> {
        self.read(|database| {
            guests(
                database,
                "SELECT id, name FROM people WHERE is_banned ORDER BY name COLLATE NOCASE",
                [],
            )
        })
    }

    fn admitted(&self, guest: PersonId) -> io::Result<Option<Guest>> {
        let profile = self.profile(guest)?.filter(|profile| !profile.is_banned);
        Ok(profile.map(|profile| profile.guest))
    }
}
