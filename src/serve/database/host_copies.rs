//! The files that the host gets from a round: its results, and the host's own game.
//!
//! They cannot be part of the round's transaction. So it notes them in the database, and they are
//! tried until they have been written. Writing one twice only replaces it with itself.

use std::io;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use super::games::delete_game;
use super::{Database, execute, rows};
use crate::rooms::GuestId;
use crate::rooms::storage::RoomStorage;
use crate::store::disk::{csv_file, write_whole};
use crate::store::{NewRecord, RecordFile, Summary};

impl Database {
    /// Writes any that are waiting. A failure is logged, and left for the next call.
    pub(crate) fn write_copies_for_host(&self) {
        if self.has_copies_for_host.swap(false, Relaxed) {
            let written = self.write_results().and(self.write_hosts_games());
            if self
                .log
                .note_outcome(&self.copying_problem, "write the host's files", written)
                .is_err()
            {
                self.has_copies_for_host.store(true, Relaxed);
            }
        }
    }

    fn write_results(&self) -> io::Result<()> {
        let waiting: Vec<(String, String, String)> = self.read(|database| {
            rows(
                database,
                "SELECT round, unwritten, csv FROM results WHERE unwritten IS NOT NULL",
                [],
            )
        })?;
        for (round, name, csv) in waiting {
            write_whole(&self.results_path(&name), &csv_file(&csv))?;
            self.write(|database| {
                execute(
                    database,
                    "UPDATE results SET unwritten = NULL WHERE round = ?",
                    [round],
                )
            })?;
        }
        Ok(())
    }

    fn write_hosts_games(&self) -> io::Result<()> {
        let host = GuestId::host();
        let waiting: Vec<(String, String)> = self.read(|database| {
            rows(
                database,
                "SELECT name, record FROM games WHERE guest = ?",
                [&host.0],
            )
        })?;
        for (name, text) in waiting {
            let file = RecordFile::parse(Path::new(&name), text.clone());
            let summary = file
                .and_then(|file| Summary::of_file(&file))
                .map_err(io::Error::other)?;
            self.host.games.keep_copy(&NewRecord { summary, text })?;
            self.write(|database| delete_game(database, &host, &name))?;
        }
        Ok(())
    }
}
