//! The open rooms, and who is in each.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, Row, params};

use super::desk::{drop_unused_files, write_host_file};
use super::people::{is_free, keep_person};
use super::rounds::{games_of, write_round};
use super::{Database, Parsed, column, execute, rows, unstorable, value};
use crate::catalogue::HostFile;
use crate::engine::{PersonId, Seed, lock};
use crate::rooms::names;
use crate::rooms::storage::{Member, RoomChange, RoomRecord, RoomStorage, Round, StoredGame};
use crate::rooms::{Guest, RoomCode, RoomOptions, RoomState};
use crate::store::disk::{parse, toml_text};

pub(super) fn write_room(database: &Connection, record: &RoomRecord) -> rusqlite::Result<()> {
    let code = &record.code.0;
    keep_person(database, record.opener.id)?;
    execute(
        database,
        "INSERT INTO rooms (code, opener, options, host_file, round, is_locked) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT DO UPDATE SET opener = ?2, options = ?3, host_file = ?4, round = ?5, is_locked = ?6",
        params![
            code,
            record.opener.id,
            toml_text(&record.options).map_err(unstorable)?,
            record.host_file,
            record.round.as_ref().map(|round| round.seed.to_string()),
            record.is_locked
        ],
    )?;
    execute(database, "DELETE FROM members WHERE room = ?", [code])?;
    for member in &record.members {
        keep_person(database, member.guest.id)?;
        execute(
            database,
            "INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![
                code,
                member.guest.id,
                member.alias,
                <&str>::from(member.stand_in),
                member.is_removed,
                <&str>::from(member.rematch),
                member.has_seen_result
            ],
        )?;
    }
    Ok(())
}

fn write_change(database: &Connection, change: &RoomChange) -> rusqlite::Result<()> {
    let record = change.record;
    if let Some(file) = change.host_file.filter(|_| change.has_record_changed) {
        write_host_file(database, file)?;
    }
    for round in change.rounds {
        write_round(database, change, round)?;
    }
    if record.state == RoomState::Closed {
        keep_person(database, record.opener.id)?;
        execute(
            database,
            "DELETE FROM rooms WHERE code = ?",
            [&record.code.0],
        )?;
        return drop_unused_files(database);
    }
    if change.has_record_changed {
        write_room(database, record)?;
    }
    execute(
        database,
        "UPDATE rooms SET state = ?, waiting_for = ?, active_day = ? WHERE code = ?",
        params![
            <&str>::from(record.state),
            record.waiting_for,
            record.active_day,
            record.code.0
        ],
    )
}

fn members(database: &Connection, code: &RoomCode) -> rusqlite::Result<Vec<Member>> {
    let mut query = database.prepare_cached(
        "SELECT members.*, name FROM members JOIN people ON id = person WHERE room = ? ORDER BY members.rowid",
    )?;
    let member = |row: &Row| {
        Ok(Member {
            guest: Guest {
                id: row.get("person")?,
                name: row.get("name")?,
            },
            alias: row.get("alias")?,
            stand_in: row.get::<_, Parsed<_>>("stand_in")?.0,
            is_removed: row.get("is_removed")?,
            rematch: row.get::<_, Parsed<_>>("rematch")?.0,
            has_seen_result: row.get("has_seen_result")?,
        })
    };
    query.query_map([&code.0], member)?.collect()
}

/// `None` if the room is damaged.
fn record_of(
    database: &Connection,
    code: &RoomCode,
    row: &Row,
) -> rusqlite::Result<Option<RoomRecord>> {
    let (Ok(options), Some(opener)) = (
        parse::<RoomOptions>(&row.get::<_, String>("options")?),
        row.get("opener")?,
    ) else {
        return Ok(None);
    };
    let mut record = RoomRecord::new(
        code.clone(),
        options,
        &Guest {
            id: opener,
            name: row.get("name")?,
        },
    );
    if let Some(seed) = row.get::<_, Option<String>>("round")? {
        record.round = Some(Round {
            seed: Seed::new(&seed),
            number: row.get("round_number")?,
            is_filed: row.get("is_filed")?,
            results_file: row.get("results_file")?,
        });
    }
    let state: Option<Parsed<RoomState>> = row.get("state")?;
    Ok(Some(RoomRecord {
        host_file: row.get("host_file")?,
        is_locked: row.get("is_locked")?,
        members: members(database, code)?,
        active_day: row.get("active_day")?,
        state: state.map_or(record.state, |state| state.0),
        waiting_for: row.get("waiting_for")?,
        ..record
    }))
}

impl RoomStorage for Database {
    fn room_codes(&self) -> io::Result<Vec<(RoomCode, bool)>> {
        let all: Vec<(String, bool)> =
            self.read(|database| rows(database, "SELECT code, state NOT NULL FROM rooms", []))?;
        Ok(all
            .into_iter()
            .map(|(code, has_state)| (RoomCode(code), has_state))
            .collect())
    }

    fn rooms_with_seat_of(&self, guest: PersonId) -> io::Result<Vec<RoomCode>> {
        let codes: Vec<String> = self.read(|database| {
            column(
                database,
                "SELECT DISTINCT code FROM seats JOIN games ON id = game JOIN rooms USING (round)
                 WHERE person = ?",
                [guest],
            )
        })?;
        Ok(codes.into_iter().map(RoomCode).collect())
    }

    fn room(&self, code: &RoomCode) -> io::Result<Option<RoomRecord>> {
        let found = self.read(|database| {
            let mut query = database.prepare_cached(
                "SELECT rooms.*, name, rounds.number AS round_number, is_filed, results_file
                 FROM rooms
                 LEFT JOIN people ON people.id = rooms.opener
                 LEFT JOIN rounds ON seed = round
                 WHERE rooms.code = ?",
            )?;
            query
                .query_row([&code.0], |row| record_of(database, code, row))
                .optional()
        })?;
        let damaged = || io::Error::new(io::ErrorKind::InvalidData, "its settings cannot be read");
        found.map(|record| record.ok_or_else(damaged)).transpose()
    }

    fn games(&self, round: &Seed) -> io::Result<Vec<StoredGame>> {
        self.read(|database| games_of(database, &round.to_string()))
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
        self.write(|database| write_change(database, change))?;
        if change
            .rounds
            .iter()
            .any(|change| change.round.is_filed && !change.games.is_empty())
        {
            self.has_copies_for_host.store(true, Relaxed);
            // A failure has been logged, and is tried again.
            _ = self.write_copies_for_host();
        }
        Ok(())
    }

    fn results(&self, code: &RoomCode, opener: PersonId) -> io::Result<Option<String>> {
        let seed: Option<String> = self.read(|database| {
            value(
                database,
                "SELECT seed FROM rounds WHERE opener = ? AND room_code = ? AND is_filed ORDER BY rowid DESC",
                params![opener, code.0],
            )
        })?;
        seed.map(|seed| self.round_csv(&seed)).transpose()
    }

    fn results_path(&self, name: &str) -> PathBuf {
        self.folder.join("results").join(name)
    }

    fn days(&self) -> io::Result<Vec<Date>> {
        let days: Vec<Parsed<Date>> =
            self.read(|database| column(database, "SELECT day FROM days", []))?;
        Ok(days.into_iter().map(|day| day.0).collect())
    }

    fn note_day(&self, day: Date) -> io::Result<()> {
        self.write(|database| {
            execute(
                database,
                "INSERT OR IGNORE INTO days VALUES (?)",
                [day.to_string()],
            )
        })
    }

    fn alias(&self, guest: PersonId, wish: &str, in_use: &[&str]) -> io::Result<Option<String>> {
        let name = names::tidy(wish);
        let is_distinct = in_use
            .iter()
            .all(|other| names::likeness(other) != names::likeness(&name));
        let is_usable = !wish.trim().is_empty()
            && is_distinct
            && self.read(|database| is_free(database, &name, guest))?;
        Ok(is_usable.then_some(name))
    }

    fn limit_reached(&self, guest: PersonId) -> Option<String> {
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
