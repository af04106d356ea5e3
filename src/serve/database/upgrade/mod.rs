//! Taking in what older servers stored. Each step is one transaction.

mod classes;
mod folders;
mod games;
mod old_room;
mod people;
mod results;
mod rooms;

use std::io;
use std::path::Path;

use rusqlite::Connection;

use super::file::VERSION;
use super::{io_error, rows};
use crate::catalogue::HostFiles;

/// Gives an empty database schema 1, with any folders of format 1. Returns what to tell the host.
pub(super) fn from_folders(database: &mut Connection, folder: &Path) -> io::Result<Vec<String>> {
    let transaction = database.transaction().map_err(io_error)?;
    transaction
        .execute_batch(include_str!("schema_1.sql"))
        .map_err(io_error)?;
    let report = folders::take_in(&transaction, folder)?;
    transaction.commit().map_err(io_error)?;
    Ok(report)
}

/// A room of format 1 had no copy of its words or its pack, and gets one of `host_files`.
pub(super) fn from_schema_1(
    database: &mut Connection,
    folder: &Path,
    host_files: &HostFiles,
) -> io::Result<()> {
    let results_files = results::read_files(&folder.join("results"))?;
    let mut upgrade = || {
        let transaction = database.transaction()?;
        let old_tables = set_old_tables_aside(&transaction)?;
        transaction.execute_batch(include_str!("../schema.sql"))?;
        people::take_in(&transaction)?;
        transaction.execute_batch(include_str!("copy_rows.sql"))?;
        results::take_in_rounds(&transaction)?;
        rooms::take_in(&transaction, host_files)?;
        games::take_in(&transaction)?;
        classes::take_in_marks(&transaction)?;
        results::take_in_lines(&transaction, &results_files)?;
        for table in old_tables {
            transaction.execute_batch(&format!("DROP TABLE {table}"))?;
        }
        transaction.execute_batch("DROP TABLE old_ids; DROP TABLE old_seat_names;")?;
        transaction.pragma_update(None, "user_version", VERSION)?;
        transaction.commit()
    };
    upgrade().map_err(io_error)
}

/// Puts `old_` before the name of each table, and returns those names.
fn set_old_tables_aside(database: &Connection) -> rusqlite::Result<Vec<String>> {
    let parts: Vec<(String, String)> = rows(
        database,
        "SELECT type, name FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'",
        [],
    )?;
    let mut tables: Vec<String> = Vec::new();
    for (kind, name) in parts {
        if kind == "index" {
            database.execute_batch(&format!("DROP INDEX \"{name}\""))?;
        } else {
            database.execute_batch(&format!("ALTER TABLE \"{name}\" RENAME TO \"old_{name}\""))?;
            tables.push(format!("\"old_{name}\""));
        }
    }
    // The person whom each of schema 1's ids and keys stands for, and what each was called in a round.
    database.execute_batch(
        "CREATE TABLE old_ids (id TEXT PRIMARY KEY, person INTEGER NOT NULL);
         CREATE TABLE old_seat_names (round TEXT, name TEXT, person INTEGER, PRIMARY KEY (round, name));",
    )?;
    Ok(tables)
}
