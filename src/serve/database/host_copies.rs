//! The files that follow from the database: results, and the host's own copies of games.
//!
//! They cannot be part of a transaction. So it notes what they lack, and they are tried until they
//! have been written. Writing one twice only replaces it with itself.

use std::io;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use rusqlite::params;

use super::games::remove_from_history;
use super::{Database, execute, rows};
use crate::engine::{PersonId, Seat, lock};
use crate::rooms::storage::RoomStorage;
use crate::store::RecordFile;
use crate::store::disk::{csv_file, write_whole};

impl Database {
    /// Writes any that are waiting. A failure is logged, and left for the next call.
    pub(in crate::serve) fn write_copies_for_host(&self) -> io::Result<()> {
        let _only_writer = lock(&self.copying);
        if !self.has_copies_for_host.swap(false, Relaxed) {
            return Ok(());
        }
        let written = self
            .write_results()
            .and(self.write_hosts_games())
            .and(self.finish_erasing());
        self.log
            .note_outcome(&self.copying_problem, "write the host's files", written)
            .inspect_err(|_| self.has_copies_for_host.store(true, Relaxed))
    }

    fn write_results(&self) -> io::Result<()> {
        let waiting: Vec<(String, String, i64)> = self.read(|database| {
            rows(
                database,
                "SELECT seed, results_file, file_due FROM rounds WHERE file_due > 0",
                [],
            )
        })?;
        for (seed, name, _) in &waiting {
            write_whole(&self.results_path(name), &csv_file(&self.round_csv(seed)?))?;
        }
        if waiting.is_empty() {
            return Ok(());
        }
        self.write(|database| {
            waiting.iter().try_for_each(|(seed, _, written)| {
                execute(
                    database,
                    "UPDATE rounds SET file_due = file_due - ? WHERE seed = ?",
                    params![written, seed],
                )
            })
        })
    }

    fn write_hosts_games(&self) -> io::Result<()> {
        let waiting: Vec<(i64, String, String, usize, Option<PersonId>, String)> =
            self.read(|database| {
                rows(
                    database,
                    "SELECT game, games.name, record, seat, seats.home_player, people.name
                 FROM seats JOIN games ON games.id = game JOIN people ON people.id = person
                 WHERE person = ? AND is_in_history = 1 AND seat NOT NULL",
                    [PersonId::HOST],
                )
            })?;
        let players = &self.host.players;
        for (row, name, text, seat, home_player, host_name) in waiting {
            let file = RecordFile::parse(Path::new(&name), text).map_err(io::Error::other)?;
            let player = home_player
                .and_then(|id| players.find(id))
                .unwrap_or_else(|| players.named_or_present(&host_name));
            self.host.games.keep_copy(file, Seat(seat), &player)?;
            self.write(|database| remove_from_history(database, row, PersonId::HOST))?;
        }
        Ok(())
    }
}
