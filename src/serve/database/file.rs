//! The database as a file: making it, opening it and copying it.

use std::io;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::{io_error, upgrade};
use crate::catalogue::HostFiles;
use crate::serve::log::Log;
use crate::store::disk::make_new_file;

pub(super) const FILE: &str = "recess.db";
/// The schema's number, which `PRAGMA user_version` holds.
pub(super) const VERSION: i64 = 2;
/// What is deleted is overwritten, since it may be a child's.
const SETTINGS: &str =
    "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;";

/// Opens a database that exists, and gives its schema's number. One with none is refused.
pub(super) fn open(path: &Path, flags: OpenFlags) -> io::Result<(Connection, i64)> {
    if !path.exists() {
        return Err(io::Error::other(format!(
            "there is no {}. If the server keeps its data elsewhere, set RECESS_HOME to that folder",
            path.display()
        )));
    }
    let refuse =
        |why: &dyn std::fmt::Display| io::Error::other(format!("{}: {why}", path.display()));
    let database = Connection::open_with_flags(path, flags).map_err(|error| refuse(&error))?;
    let version = database.pragma_query_value(None, "user_version", |row| row.get(0));
    match version.map_err(|error| refuse(&error))? {
        ..1 => Err(refuse(
            &"it is empty. Put a backup in its place, or delete it to start a new server",
        )),
        version @ 1..=VERSION => Ok((database, version)),
        version => Err(refuse(&format!(
            "it is from a newer version of Recess (schema {version})"
        ))),
    }
}

/// Opens a server's database for writing. It is made or upgraded first, whole or not at all.
pub(super) fn open_writer(
    folder: &Path,
    host_files: &HostFiles,
    log: &Log,
) -> io::Result<Connection> {
    let path = folder.join(FILE);
    if !path.exists() {
        create(folder, host_files, log)?;
    }
    let (mut writer, version) = open(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    writer.execute_batch(SETTINGS).map_err(io_error)?;
    writer.set_prepared_statement_cache_capacity(64);
    if version < VERSION {
        upgrade::from_schema_1(&mut writer, folder, host_files).map_err(|error| {
            io::Error::other(format!(
                "{} cannot be upgraded, and is as it was: {error}",
                path.display()
            ))
        })?;
        log.write(&format!("Upgraded the database to schema {VERSION}."));
    }
    writer
        .execute_batch("PRAGMA journal_mode = WAL;")
        .map_err(io_error)?;
    Ok(writer)
}

/// It gets its name only once it is whole, so an empty file under that name is always a mistake.
fn create(folder: &Path, host_files: &HostFiles, log: &Log) -> io::Result<()> {
    let journal = folder.join(format!("{FILE}-wal"));
    if journal.metadata().is_ok_and(|journal| journal.len() > 0) {
        return Err(io::Error::other(format!(
            "{} is there without its database. Put {FILE} back, or delete both to start a new server",
            journal.display()
        )));
    }
    let mut report: Vec<String> = Vec::new();
    if folder.join("host_key").exists() && !folder.join("guests").exists() {
        report.push(format!(
            "There was no {FILE}, so this server starts with no guests, rooms or marks."
        ));
    }
    make_new_file(&folder.join(FILE), |draft| {
        let mut database = Connection::open(draft).map_err(io_error)?;
        // A draft that fails is thrown away.
        let settings = format!("{SETTINGS} PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;");
        database.execute_batch(&settings).map_err(io_error)?;
        report.extend(upgrade::from_folders(&mut database, folder)?);
        upgrade::from_schema_1(&mut database, folder, host_files)
    })?;
    for line in report {
        log.write(&line);
    }
    Ok(())
}

/// Whether a server's database has yet to be upgraded. It is an error if there is none.
pub(in crate::serve) fn is_outdated(folder: &Path) -> io::Result<bool> {
    if !folder.join(FILE).exists() && folder.join("guests").exists() {
        return Err(io::Error::other(
            "this server has no database yet. Start it once with recess serve",
        ));
    }
    let (_, version) = open(&folder.join(FILE), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    Ok(version < VERSION)
}

/// Copies a server's database as it is at one moment, whether or not the server is running.
pub(in crate::serve) fn back_up(folder: &Path, to: &Path) -> io::Result<()> {
    let (database, _) = open(&folder.join(FILE), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    if to.exists() {
        return Err(io::Error::other("it exists already"));
    }
    make_new_file(to, |draft| {
        let draft = draft
            .to_str()
            .ok_or_else(|| io::Error::other("its name is not UTF-8"))?;

        database
            .execute("VACUUM INTO ?", [draft])
            .map(drop)
            .map_err(io_error)
    })
}
