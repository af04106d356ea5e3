//! The server's one SQLite database: its guests, their games, the rooms and the results.

mod desk;
mod games;
mod guest_storage;
mod guests;
mod host_copies;
mod import;
mod rooms;

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, Weak};

use rusqlite::{Connection, OpenFlags, Transaction};

pub(super) use self::guest_storage::GuestStorage;
use self::guests::Newcomer;
pub(super) use self::guests::{Login, Profile};
use super::log::Log;
use crate::engine::lock;
use crate::rooms::GuestId;
use crate::store::Store;

const FILE: &str = "recess.db";
/// The schema's number, which `PRAGMA user_version` holds.
const VERSION: i64 = 1;

/// The open database, and what is known only while the server runs.
pub(crate) struct Database {
    own: Weak<Self>,
    folder: PathBuf,
    writer: Mutex<Connection>,
    /// Separate, so that nobody's screen waits for a commit.
    reader: Mutex<Connection>,
    /// Guests who have yet to store anything, and so have no row.
    newcomers: Mutex<HashMap<GuestId, Newcomer>>,
    /// The ids of the games and tables that each guest has open.
    locks: Mutex<HashSet<(GuestId, String)>>,
    /// The host's own files, which get a copy of each game that the host plays in a room.
    host: Store,
    has_copies_for_host: AtomicBool,
    /// Why writing those last failed.
    copying_problem: Mutex<Option<String>>,
    /// Why the last write failed.
    problem: Mutex<Option<String>>,
    pub(super) log: Arc<Log>,
    /// Asked before each commit, so that a test can make it fail.
    #[cfg(test)]
    pub(crate) fails: Mutex<Box<dyn FnMut() -> bool + Send>>,
}

fn io_error(error: rusqlite::Error) -> io::Error {
    io::Error::other(error.to_string())
}

impl Database {
    /// Opens the database in a server's folder. A new one takes in any older files that are there.
    pub(super) fn open(folder: &Path, host: &Store, log: Arc<Log>) -> io::Result<Arc<Self>> {
        let path = folder.join(FILE);
        let in_file = |error: io::Error| io::Error::other(format!("{}: {error}", path.display()));
        let writer = open_writer(&path, &log).map_err(in_file)?;
        let reader = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .map_err(io_error)
            .map_err(in_file)?;
        Ok(Arc::new_cyclic(|own| Self {
            own: Weak::clone(own),
            folder: folder.to_owned(),
            writer: Mutex::new(writer),
            reader: Mutex::new(reader),
            newcomers: Mutex::default(),
            locks: Mutex::default(),
            host: host.clone(),
            has_copies_for_host: true.into(),
            copying_problem: Mutex::default(),
            problem: Mutex::default(),
            log,
            #[cfg(test)]
            fails: Mutex::new(Box::new(|| false)),
        }))
    }

    /// Copies a server's database as it is at one moment, whether or not the server is running.
    pub(super) fn back_up(folder: &Path, to: &Path) -> io::Result<()> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Err(io::Error::other(format!("there is no {}", path.display())));
        }
        let to = to
            .to_str()
            .ok_or_else(|| io::Error::other("its name is not UTF-8"))?;
        // It holds every guest's code, so only its owner may read it. SQLite fills an empty file.
        let mut file = std::fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
        file.write(true).create_new(true).open(to)?;
        let copied =
            Connection::open(path).and_then(|database| database.execute("VACUUM INTO ?", [to]));
        if let Err(error) = copied {
            std::fs::remove_file(to)?;
            return Err(io_error(error));
        }
        Ok(())
    }

    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> io::Result<T> {
        let result = query(&lock(&self.reader)).map_err(io_error);
        result.inspect_err(|error| {
            self.log
                .write(&format!("Cannot read the database: {error}."))
        })
    }

    /// Empties the write-ahead log, which still holds what has been deleted.
    fn empty_journal(&self) -> io::Result<()> {
        lock(&self.writer)
            .execute_batch("PRAGMA wal_checkpoint(TRUNCATE);")
            .map_err(io_error)
    }

    /// Makes some changes in one transaction, which has reached the disk when this returns.
    fn write(&self, change: impl FnOnce(&Transaction) -> rusqlite::Result<()>) -> io::Result<()> {
        let mut writer = lock(&self.writer);
        let commit = || {
            let transaction = writer.transaction().map_err(io_error)?;
            let before = transaction.total_changes();
            change(&transaction).map_err(io_error)?;
            #[cfg(test)]
            if lock(&self.fails)() {
                return Err(io::Error::other("database or disk is full"));
            }
            let has_written = transaction.total_changes() > before;
            transaction.commit().map_err(io_error)?;
            Ok(has_written)
        };
        match commit() {
            // A transaction that wrote nothing says nothing about the disk.
            Ok(false) => Ok(()),
            result => {
                self.log
                    .note_outcome(&self.problem, "save to the database", result.map(drop))
            }
        }
    }
}

fn open_writer(path: &Path, log: &Log) -> io::Result<Connection> {
    let mut writer = Connection::open(path).map_err(io_error)?;
    let version: i64 = writer
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .map_err(io_error)?;
    if version > VERSION {
        return Err(io::Error::other(format!(
            "it is from a newer version of Recess (schema {version})"
        )));
    }
    if version == 0 {
        let transaction = writer.transaction().map_err(io_error)?;
        transaction
            .execute_batch(include_str!("schema.sql"))
            .map_err(io_error)?;
        let report = import::take_in(&transaction, path.parent().unwrap_or(path))?;
        transaction
            .pragma_update(None, "user_version", VERSION)
            .map_err(io_error)?;
        transaction.commit().map_err(io_error)?;
        for line in report {
            log.write(&line);
        }
    }
    writer
        // What is deleted is overwritten, since it may be a child's.
        .execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;",
        )
        .map_err(io_error)?;
    writer.set_prepared_statement_cache_capacity(32);
    Ok(writer)
}

/// Runs a statement, which is compiled only the first time.
fn execute(
    database: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<()> {
    database.prepare_cached(sql)?.execute(values).map(drop)
}

/// Every row of a query, as a tuple.
fn rows<T>(
    database: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
{
    database
        .prepare_cached(sql)?
        .query_map(values, |row| T::try_from(row))?
        .collect()
}

/// The first value of a query's first row, if it has one.
fn value<T: rusqlite::types::FromSql>(
    database: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Option<T>> {
    use rusqlite::OptionalExtension;
    database
        .prepare_cached(sql)?
        .query_row(values, |row| row.get(0))
        .optional()
}
