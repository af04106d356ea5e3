//! Deleting people for good. Their rows go by cascade, and this does what a cascade cannot.

use std::io;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use rusqlite::{Connection, params};

use super::games::write_game;
use super::{Database, execute, io_error, rows};
use crate::engine::{PersonId, Seat, lock, seat_name};
use crate::store::RecordFile;

/// Takes someone's name out of a game that others have too.
fn clear_seat(
    database: &Connection,
    row: i64,
    seat: Seat,
    person: PersonId,
) -> rusqlite::Result<()> {
    let stored: Vec<(String, String)> = rows(
        database,
        "SELECT name, record FROM games WHERE id = ?",
        [row],
    )?;
    for (name, text) in stored {
        match RecordFile::parse(Path::new(&name), text).and_then(|file| file.without_name(seat)) {
            Ok(record) => _ = write_game(database, Some(row), None, &record)?,
            // A damaged record can be changed only as text.
            Err(_) => execute(
                database,
                "UPDATE games SET summary = NULL,
                 record = replace(record, (SELECT name FROM people WHERE id = ?), ?) WHERE id = ?",
                params![person, seat_name("", seat.0), row],
            )?,
        }
    }
    Ok(())
}

pub(super) fn delete_person(database: &Connection, person: PersonId) -> rusqlite::Result<()> {
    execute(
        database,
        "UPDATE rounds SET file_due = file_due + 1 WHERE results_file NOT NULL AND seed IN (
            SELECT round FROM seats JOIN games ON id = game WHERE person = ?1
            UNION SELECT round FROM result_lines WHERE person = ?1
        )",
        [person],
    )?;
    execute(
        database,
        "INSERT INTO erasures (game_name, seat)
         SELECT name, seat FROM seats JOIN games ON id = game WHERE person = ? AND seat NOT NULL",
        [person],
    )?;
    execute(
        database,
        "DELETE FROM games WHERE id IN (SELECT game FROM seats WHERE person = ?1)
         AND NOT EXISTS (SELECT 1 FROM seats WHERE game = id AND person != ?1)",
        [person],
    )?;
    let shared: Vec<(i64, usize)> = rows(
        database,
        "SELECT game, seat FROM seats WHERE person = ? AND seat NOT NULL",
        [person],
    )?;
    for (row, seat) in shared {
        clear_seat(database, row, Seat(seat), person)?;
    }
    execute(
        database,
        "DELETE FROM devices WHERE key IN (SELECT device FROM device_people WHERE person = ?1)
         AND NOT EXISTS (SELECT 1 FROM device_people WHERE device = key AND person != ?1)",
        [person],
    )?;
    execute(database, "DELETE FROM people WHERE id = ?", [person])
}

impl Database {
    /// Runs a deletion, and then wipes what it deleted from the database's files and the host's.
    pub(super) fn delete_for_good(
        &self,
        delete: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> io::Result<()> {
        self.write(|database| {
            delete(database)?;
            execute(database, "INSERT INTO erasures DEFAULT VALUES", [])
        })?;
        self.has_copies_for_host.store(true, Relaxed);
        self.write_copies_for_host()
    }

    /// Does what deletions have left to do, even those of a server that was killed.
    pub(super) fn finish_erasing(&self) -> io::Result<()> {
        let due: Vec<(i64, Option<String>, Option<usize>)> = self.read(|database| {
            rows(
                database,
                "SELECT id, game_name, seat FROM erasures ORDER BY id",
                [],
            )
        })?;
        let mut done: Vec<i64> = Vec::new();
        let mut outcome: io::Result<()> = Ok(());
        // One file that cannot be changed waits for the next try, and holds up nothing else.
        for (id, name, seat) in due {
            let erase =
                |(name, seat): (String, usize)| self.host.games.erase_seat(&name, Seat(seat));
            match name.zip(seat).map_or(Ok(()), erase) {
                Ok(()) => done.push(id),
                Err(error) => outcome = Err(error),
            }
        }
        if done.is_empty() {
            return outcome;
        }
        self.host.clear_summaries()?;
        // A page may still hold an old copy of a row that SQLite once moved.
        lock(&self.writer)
            .execute_batch("VACUUM")
            .map_err(io_error)?;
        self.empty_journal()?;
        self.write(|database| {
            done.iter()
                .try_for_each(|id| execute(database, "DELETE FROM erasures WHERE id = ?", [id]))
        })?;
        outcome
    }
}
