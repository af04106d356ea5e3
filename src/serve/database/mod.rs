//! The server's one SQLite database: its guests, their games, the rooms and the classes.

mod attempts;
mod classes;
mod deletion;
mod desk;
mod device_key;
mod devices;
mod file;
mod games;
mod guest_storage;
mod host_copies;
mod people;
mod presence;
mod rooms;
mod rounds;
mod upgrade;

use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, Transaction};

pub(super) use self::classes::read_marks;
pub(crate) use self::device_key::DeviceKey;
pub(super) use self::devices::{Device, DeviceUse};
pub(super) use self::file::{back_up, is_outdated};
use self::guest_storage::Claims;
pub(super) use self::guest_storage::GuestStorage;
pub(super) use self::people::Profile;
pub(super) use self::presence::{Dismiss, Presence};
use super::log::Log;
use crate::catalogue::HostFiles;
use crate::engine::{PersonId, lock};
use crate::rooms::Guest;
use crate::store::{Store, disk};

/// The open database, and what is known only while the server runs.
pub(crate) struct Database {
    folder: PathBuf,
    /// Separate, so that nobody's screen waits for a commit. It is closed first, so that closing
    /// the writer folds the write-ahead log into the database.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
    journal: Mutex<Journal>,
    pub(super) presence: Mutex<Presence>,
    claims: Claims,
    /// The host's own files, which get a copy of each game that the host plays in a room.
    host: Store,
    has_copies_for_host: AtomicBool,
    /// Held while those are written.
    copying: Mutex<()>,
    /// Why that last failed.
    copying_problem: Mutex<Option<String>>,
    /// Why the last write failed.
    problem: Mutex<Option<String>>,
    pub(super) log: Arc<Log>,
    /// Asked before each commit, so that a test can make it fail.
    #[cfg(test)]
    pub(crate) fails: Mutex<Box<dyn FnMut() -> bool + Send>>,
}

/// What the write-ahead log has that the database's own file lacks.
#[derive(Clone, Copy, PartialEq)]
enum Journal {
    Nothing,
    /// Commits since the last upkeep.
    Fresh,
    Older,
}

impl ToSql for PersonId {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(to)
    }
}

impl FromSql for PersonId {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_i64().map(Self)
    }
}

/// A date or an enum, which is stored as text.
struct Parsed<T>(T);

impl<T: FromStr> FromSql for Parsed<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value
            .as_str()?
            .parse()
            .map(Self)
            .map_err(|_| FromSqlError::InvalidType)
    }
}

fn io_error(error: rusqlite::Error) -> io::Error {
    io::Error::other(error.to_string())
}

impl Database {
    /// Opens the database in a server's folder. A new one takes in any older files that are there.
    pub(super) fn open(
        folder: &Path,
        host: &Store,
        host_files: &HostFiles,
        log: Arc<Log>,
    ) -> io::Result<Arc<Self>> {
        disk::sweep(folder);
        let writer = file::open_writer(folder, host_files, &log)?;
        let (reader, _) = file::open(&folder.join(file::FILE), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        reader.set_prepared_statement_cache_capacity(64);
        let database = Self {
            folder: folder.to_owned(),
            reader: Mutex::new(reader),
            writer: Mutex::new(writer),
            journal: Mutex::new(Journal::Older),
            presence: Mutex::default(),
            claims: Claims::default(),
            host: host.clone(),
            has_copies_for_host: true.into(),
            copying: Mutex::default(),
            copying_problem: Mutex::default(),
            problem: Mutex::default(),
            log,
            #[cfg(test)]
            fails: Mutex::new(Box::new(|| false)),
        };
        database.expect_newcomers_back()?;
        Ok(Arc::new(database))
    }

    fn read<T>(&self, query: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> io::Result<T> {
        let result = query(&lock(&self.reader)).map_err(io_error);
        result.inspect_err(|error| {
            self.log
                .write(&format!("Cannot read the database: {error}."))
        })
    }

    /// Moves all that is in the write-ahead log into the database's own file, and empties the log.
    pub(super) fn empty_journal(&self) -> io::Result<()> {
        let (writer, _reader) = (lock(&self.writer), lock(&self.reader));
        let is_busy: Option<bool> =
            value(&writer, "PRAGMA wal_checkpoint(TRUNCATE)", []).map_err(io_error)?;
        if is_busy == Some(true) {
            return Err(io::Error::other("another program is reading the database"));
        }
        *lock(&self.journal) = Journal::Nothing;
        Ok(())
    }

    /// Brings the database's own file up to date whenever play pauses, so that it is whole by itself
    /// even if the server is then killed.
    pub(super) fn checkpoint_if_quiet(&self) {
        let writer = lock(&self.writer);
        let mut journal = lock(&self.journal);
        if *journal == Journal::Fresh {
            *journal = Journal::Older;
        } else if *journal == Journal::Older {
            // It waits for no reader. What it cannot move stays safe in the log, for the next try.
            let pages = rows::<(bool, i64, i64)>(&writer, "PRAGMA wal_checkpoint(PASSIVE)", []);
            if matches!(pages.as_deref(), Ok(&[(false, logged, moved)]) if logged == moved) {
                *journal = Journal::Nothing;
            }
        }
    }

    /// Makes some changes in one transaction, which has reached the disk when this returns.
    fn write<T>(&self, change: impl FnOnce(&Transaction) -> rusqlite::Result<T>) -> io::Result<T> {
        let mut writer = lock(&self.writer);
        let commit = || {
            let transaction = writer.transaction().map_err(io_error)?;
            let before = transaction.total_changes();
            let value = change(&transaction).map_err(io_error)?;
            #[cfg(test)]
            if lock(&self.fails)() {
                return Err(io::Error::other("database or disk is full"));
            }
            let has_written = transaction.total_changes() > before;
            transaction.commit().map_err(io_error)?;
            if has_written {
                *lock(&self.journal) = Journal::Fresh;
            }
            Ok((value, has_written))
        };
        match commit() {
            // A transaction that wrote nothing says nothing about the disk.
            Ok((value, false)) => Ok(value),
            result => {
                let result = result.map(|(value, _)| value);
                self.log
                    .note_outcome(&self.problem, "save to the database", result)
            }
        }
    }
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

/// A query's only row, if it has one.
fn row<T>(
    database: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Option<T>>
where
    T: for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
{
    Ok(rows(database, sql, values)?.pop())
}

/// The first value of a query's first row, if it has one.
fn value<T: FromSql>(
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

/// The first value of each row of a query.
fn column<T: FromSql>(
    database: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<T>> {
    database
        .prepare_cached(sql)?
        .query_map(values, |row| row.get(0))?
        .collect()
}

/// The rows of a query for ids and names.
fn guests(
    database: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
) -> rusqlite::Result<Vec<Guest>> {
    let found: Vec<(PersonId, String)> = rows(database, sql, values)?;
    Ok(found
        .into_iter()
        .map(|(id, name)| Guest { id, name })
        .collect())
}

/// For something that could not be turned into what a column holds.
fn unstorable(error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(Box::new(error))
}
