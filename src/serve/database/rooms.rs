//! Rooms, their games and their results.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use rusqlite::{Connection, params};

use super::desk::file_marks;
use super::games::insert_game;
use super::{Database, execute, rows, value};
use crate::catalogue::HostFile;
use crate::engine::{RecordId, lock};
use crate::rooms::storage::{EndedRound, RoomChange, RoomStorage};
use crate::rooms::{GuestId, RoomCode};

impl Database {
    fn file_round(
        &self,
        database: &Connection,
        code: &RoomCode,
        round: &EndedRound,
    ) -> rusqlite::Result<()> {
        self.keep_guest(database, &round.opener)?;
        for (guest, record) in &round.copies {
            self.keep_guest(database, &guest.id)?;
            insert_game(database, guest, record)?;
        }
        if let Some(marks) = &round.marks {
            file_marks(database, &round.id, marks)?;
        }
        execute(
            database,
            "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET unwritten = ?4, csv = ?5 WHERE ?4 IS NOT NULL",
            params![round.id, code.0, round.opener.0, round.file_name, round.csv],
        )
    }

    fn write_room(&self, database: &Connection, change: &RoomChange) -> rusqlite::Result<()> {
        let code = &change.code.0;
        let Some((record, summary)) = &change.room else {
            return execute(database, "DELETE FROM rooms WHERE code = ?", [code]);
        };
        // A room outlasts a restart, and so must those who have a place in it.
        for guest in &change.guests {
            self.keep_guest(database, guest)?;
        }
        if let Some(file) = change.host_file
            && value::<i64>(
                database,
                "SELECT 1 FROM host_files WHERE id = ?",
                [&file.id],
            )?
            .is_none()
        {
            execute(
                database,
                "INSERT INTO host_files VALUES (?, ?)",
                [&*file.id, &*file.json],
            )?;
        }
        execute(
            database,
            "INSERT INTO rooms VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET summary = ?2, record = ?3",
            [code, summary, record],
        )
    }
}

impl RoomStorage for Database {
    fn summaries(&self) -> io::Result<Vec<(RoomCode, Option<String>)>> {
        let all: Vec<(String, Option<String>)> =
            self.read(|database| rows(database, "SELECT code, summary FROM rooms", []))?;
        Ok(all
            .into_iter()
            .map(|(code, summary)| (RoomCode(code), summary))
            .collect())
    }

    fn room(&self, code: &RoomCode) -> io::Result<Option<String>> {
        self.read(|database| {
            value(
                database,
                "SELECT record FROM rooms WHERE code = ?",
                [&code.0],
            )
        })
    }

    fn game(&self, code: &RoomCode, id: &RecordId) -> io::Result<Option<String>> {
        self.read(|database| {
            value(
                database,
                "SELECT record FROM room_games WHERE room = ? AND id = ?",
                [&code.0, &id.to_string()],
            )
        })
    }

    fn host_file(&self, id: &str) -> io::Result<HostFile> {
        let json: Option<String> = self.read(|database| {
            value(
                database,
                "SELECT content FROM host_files WHERE id = ?",
                [id],
            )
        })?;
        Ok(HostFile::from_json(id, &json.unwrap_or_default())?)
    }

    fn commit(&self, change: &RoomChange) -> io::Result<()> {
        let code = &change.code.0;
        self.write(|database| {
            self.write_room(database, change)?;
            for id in change.old_games {
                execute(database, "DELETE FROM room_games WHERE room = ? AND id = ?", [code, &id.to_string()])?;
            }
            for (id, record) in &change.games {
                execute(database, "INSERT INTO room_games VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET record = ?3", [code, &id.to_string(), record])?;
            }
            change.ended.iter().try_for_each(|round| self.file_round(database, change.code, round))
        })?;
        if !change.ended.is_empty() {
            self.has_copies_for_host.store(true, Relaxed);
            self.write_copies_for_host();
        }
        Ok(())
    }

    fn results(&self, code: &RoomCode, opener: &GuestId) -> io::Result<Option<String>> {
        self.read(|database| {
            value(
                database,
                "SELECT csv FROM results WHERE room = ? AND opener = ? ORDER BY rowid DESC",
                [&code.0, &opener.0],
            )
        })
    }

    fn results_path(&self, name: &str) -> PathBuf {
        self.folder.join("results").join(name)
    }

    fn limit_reached(&self, guest: &GuestId) -> Option<String> {
        self.games_limit_reached(guest)
    }

    fn problem(&self) -> Option<String> {
        let saving = lock(&self.problem).clone();
        saving.or_else(|| lock(&self.copying_problem).clone())
    }

    fn log(&self, line: &str) {
        self.log.write(line);
    }
}
