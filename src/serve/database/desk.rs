//! Lists, classes and marks, and the changes that a host can make to a guest.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rusqlite::{Connection, OpenFlags, params};

use super::guests::rename_row;
use super::{Database, FILE, GuestStorage, execute, io_error, rows, value};
use crate::catalogue::{HostFile, HostFiles};
use crate::engine::lock;
use crate::rooms::storage::RoundMarks;
use crate::rooms::{ClassMarks, Desk, Guest, GuestId, SavedList, WordMark};
use crate::store::disk::{csv_file, write_whole};
use crate::store::{AsGuest, FailedSaves, Store};
use crate::text::spreadsheet_text;

/// The tables whose rows belong to a guest, by a column called `guest`.
const OWNED: [&str; 6] = ["marks", "pupils", "games", "scores", "documents", "keys"];

/// Stores a round's marks in place of any that it had, and puts its racers on the roster.
pub(super) fn file_marks(
    database: &Connection,
    round: &str,
    marks: &RoundMarks,
) -> rusqlite::Result<()> {
    execute(database, "DELETE FROM marks WHERE round = ?", [round])?;
    for (pupil, words) in &marks.pupils {
        execute(
            database,
            "INSERT OR IGNORE INTO pupils SELECT name, ? FROM classes WHERE name = ?",
            [&pupil.0, &marks.class],
        )?;
        for mark in words {
            execute(
                database,
                "INSERT INTO marks SELECT name, ?, ?, ?, ?, ?, ? FROM classes WHERE name = ?",
                params![
                    pupil.0,
                    round,
                    mark.week.to_string(),
                    mark.word,
                    mark.clue,
                    mark.found,
                    marks.class
                ],
            )?;
        }
    }
    Ok(())
}

/// `class` is `None` for every class.
fn marks(
    database: &Connection,
    guest: &str,
    class: Option<&str>,
) -> rusqlite::Result<Vec<WordMark>> {
    let found: Vec<(String, String, Option<String>, bool)> = rows(
        database,
        "SELECT week, word, clue, found FROM marks WHERE guest = ?1 AND class = coalesce(?2, class) ORDER BY week, rowid",
        params![guest, class],
    )?;
    Ok(found
        .into_iter()
        .map(|(week, word, clue, found)| WordMark {
            week: week.parse().unwrap_or_default(),
            word,
            clue,
            found,
        })
        .collect())
}

fn classes(database: &Connection) -> rusqlite::Result<Vec<String>> {
    let names: Vec<(String,)> = rows(database, "SELECT name FROM classes ORDER BY rowid DESC", [])?;
    Ok(names.into_iter().map(|(name,)| name).collect())
}

fn class_marks(database: &Connection, class: &str) -> rusqlite::Result<ClassMarks> {
    let roster: Vec<(String, String)> = rows(
        database,
        "SELECT id, name FROM pupils JOIN guests ON id = guest WHERE class = ? ORDER BY name COLLATE NOCASE",
        [class],
    )?;
    let pupil = |(id, name): (String, String)| {
        Ok((
            Guest {
                id: GuestId(id.clone()),
                name,
            },
            marks(database, &id, Some(class))?,
        ))
    };
    roster
        .into_iter()
        .map(pupil)
        .collect::<rusqlite::Result<_>>()
        .map(ClassMarks)
}

/// A round's results without one player's row. `None` if they have none.
fn without_row(csv: &str, name: &str) -> Option<String> {
    let records: Vec<csv::StringRecord> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes())
        .into_records()
        .collect::<Result<_, _>>()
        .ok()?;
    let name = spreadsheet_text(name);
    let place = 1 + records
        .iter()
        .skip(1)
        .position(|record| record.get(0) == Some(&name))?;
    let mut sheet = csv::Writer::from_writer(Vec::new());
    records[..place]
        .iter()
        .chain(&records[place + 1..])
        .try_for_each(|record| sheet.write_record(record))
        .ok()?;
    String::from_utf8(sheet.into_inner().ok()?).ok()
}

impl Database {
    /// Every class with its marks, whether or not the server is running.
    pub(in crate::serve) fn read_marks(
        folder: &std::path::Path,
    ) -> io::Result<Vec<(String, ClassMarks)>> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(Vec::new());
        }
        let read = || {
            let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            classes(&database)?
                .into_iter()
                .map(|class| Ok((class.clone(), class_marks(&database, &class)?)))
                .collect::<rusqlite::Result<_>>()
        };
        read().map_err(io_error)
    }

    /// A guest's records are kept by name, so they follow it.
    fn rename_records(&self, guest: &Guest, from: &str) -> io::Result<()> {
        let database: Arc<Self> = self.own.upgrade().ok_or(io::ErrorKind::NotConnected)?;
        let as_guest = AsGuest {
            name: guest.name.clone(),
            host_files: HostFiles::default(),
            scores: database.clone(),
        };
        let storage = GuestStorage {
            database,
            guest: guest.clone(),
        };
        Store::for_guest(
            Arc::new(storage),
            as_guest,
            self.host.clock,
            FailedSaves::default(),
        )
        .rename_player(from, &guest.name)
    }

    fn set_name(
        &self,
        id: &GuestId,
        name: &str,
        with: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> io::Result<()> {
        let before = self.profile(id)?.ok_or(io::ErrorKind::NotFound)?.guest.name;
        self.write(|database| {
            self.keep_guest(database, id)?;
            with(database)?;
            rename_row(database, id, name)
        })?;
        // They have a row now, which a newcomer's old name must not hide.
        lock(&self.newcomers).remove(id);
        self.rename_records(
            &Guest {
                id: id.clone(),
                name: name.into(),
            },
            &before,
        )
    }

    /// Takes a pupil out of the files that the host was given.
    fn delete_from_hosts_files(&self, pupil: &Guest, records: &[String]) -> io::Result<()> {
        for summary in self.host.games.history().games {
            if records.contains(&crate::store::storage::record_name(&summary.header)) {
                self.host.games.delete(&summary)?;
            }
        }
        // Reading the history again takes the name out of its cache.
        self.host.games.history();
        let results = self.folder.join("results");
        for entry in results
            .exists()
            .then(|| results.read_dir())
            .transpose()?
            .into_iter()
            .flatten()
        {
            let path = entry?.path();
            let text = String::from_utf8_lossy(&std::fs::read(&path)?).into_owned();
            if let Some(rest) = without_row(text.trim_start_matches('\u{feff}'), &pupil.name) {
                write_whole(&path, &csv_file(&rest))?;
            }
        }
        Ok(())
    }
}

impl Desk for Database {
    fn lists(&self) -> io::Result<Vec<SavedList>> {
        let found: Vec<(String, String, String, bool)> = self.read(|database| {
            rows(
                database,
                "SELECT name, id, content, shared FROM lists ORDER BY rowid DESC",
                [],
            )
        })?;
        found
            .into_iter()
            .map(|(name, id, json, is_shared)| {
                Ok(SavedList {
                    name,
                    file: HostFile::from_json(&id, &json)?,
                    is_shared,
                })
            })
            .collect()
    }

    fn save_list(&self, list: &SavedList) -> io::Result<()> {
        self.write(|database| {
            execute(
                database,
                "UPDATE lists SET shared = 0 WHERE ?",
                [list.is_shared],
            )?;
            execute(
                database,
                "REPLACE INTO lists VALUES (?, ?, ?, ?)",
                params![list.name, list.file.id, &*list.file.json, list.is_shared],
            )
        })
    }

    fn delete_list(&self, name: &str) -> io::Result<()> {
        self.write(|database| execute(database, "DELETE FROM lists WHERE name = ?", [name]))
    }

    fn classes(&self) -> io::Result<Vec<String>> {
        self.read(classes)
    }

    fn add_class(&self, name: &str) -> io::Result<()> {
        self.write(|database| execute(database, "REPLACE INTO classes VALUES (?)", [name]))
    }

    fn class_marks(&self, class: &str) -> io::Result<ClassMarks> {
        self.read(|database| class_marks(database, class))
    }

    fn marks_of(&self, guest: &GuestId) -> io::Result<Vec<WordMark>> {
        self.read(|database| marks(database, &guest.0, None))
    }

    fn delete_class(&self, class: &str) -> io::Result<()> {
        self.write(|database| {
            [
                "marks WHERE class",
                "pupils WHERE class",
                "classes WHERE name",
            ]
            .iter()
            .try_for_each(|rows| execute(database, &format!("DELETE FROM {rows} = ?"), [class]))
        })
    }

    fn delete_pupil(&self, pupil: &Guest) -> io::Result<()> {
        let id = &pupil.id.0;
        self.has_copies_for_host.store(true, Relaxed);
        self.write_copies_for_host();
        let records: Vec<(String,)> =
            self.read(|database| rows(database, "SELECT name FROM games WHERE guest = ?", [id]))?;
        self.delete_from_hosts_files(
            pupil,
            &records
                .into_iter()
                .map(|(name,)| name)
                .collect::<Vec<String>>(),
        )?;
        self.write(|database| {
            OWNED.iter().try_for_each(|table| {
                execute(
                    database,
                    &format!("DELETE FROM {table} WHERE guest = ?"),
                    [id],
                )
            })?;
            let results: Vec<(String, String)> = rows(
                database,
                "SELECT round, csv FROM results WHERE instr(csv, ?)",
                [pupil.name.replace('"', "\"\"")],
            )?;
            for (round, csv) in results {
                execute(
                    database,
                    "UPDATE results SET csv = coalesce(?, csv) WHERE round = ?",
                    params![without_row(&csv, &pupil.name), round],
                )?;
            }
            execute(database, "DELETE FROM guests WHERE id = ?", [id])
        })?;
        lock(&self.newcomers).remove(&pupil.id);
        self.empty_journal()
    }

    fn rename_guest(&self, guest: &GuestId, wish: &str) -> io::Result<String> {
        let name = self.name_for(guest, wish)?;
        self.set_name(guest, &name, |_| Ok(())).map(|()| name)
    }

    fn merge_pupil(&self, pupil: &Guest, into: &GuestId) -> io::Result<()> {
        self.set_name(into, &pupil.name, |database| {
            let ids = [&into.0, &pupil.id.0];
            for table in OWNED {
                execute(
                    database,
                    &format!("UPDATE OR REPLACE {table} SET guest = ? WHERE guest = ?"),
                    ids,
                )?;
            }
            // Their first device still knows them.
            execute(
                database,
                "INSERT OR IGNORE INTO keys SELECT id, ?, phrase FROM guests WHERE id = ?",
                ids,
            )?;
            execute(database, "DELETE FROM guests WHERE id = ?", [&pupil.id.0])
        })?;
        lock(&self.newcomers).remove(&pupil.id);
        Ok(())
    }

    fn ban(&self, guest: &GuestId) -> io::Result<()> {
        self.write(|database| {
            execute(database, "DELETE FROM scores WHERE guest = ?", [&guest.0])?;
            execute(database, "REPLACE INTO banned VALUES (?)", [&guest.0])
        })
    }

    fn is_banned(&self, guest: &GuestId) -> io::Result<bool> {
        Ok(self
            .read(|database| {
                value::<i64>(database, "SELECT 1 FROM banned WHERE guest = ?", [&guest.0])
            })?
            .is_some())
    }
}
