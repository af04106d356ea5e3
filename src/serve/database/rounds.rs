//! A room's rounds: their games, and the results that are worked out from those.

use std::io;
use std::path::Path;

use rusqlite::{Connection, params};

use super::games::{write_game, write_score};
use super::{Database, column, execute, rows, value};
use crate::engine::{PersonId, Seat};
use crate::rooms::storage::{RoomChange, RoundChange, StoredGame, results_csv};
use crate::store::RecordFile;
use crate::store::storage::record_name;

/// A round's games enter their players' histories in the commit that first has it as filed.
pub(super) fn write_round(
    database: &Connection,
    room: &RoomChange,
    change: &RoundChange,
) -> rusqlite::Result<()> {
    let round = &change.round;
    let seed = round.seed.to_string();
    let was_filed: Option<bool> = value(
        database,
        "SELECT is_filed FROM rounds WHERE seed = ?",
        [&seed],
    )?;
    let is_being_filed = round.is_filed && was_filed != Some(true);
    let is_file_due = round.results_file.is_some() && !change.games.is_empty();
    if room.has_record_changed || is_file_due {
        execute(
            database,
            "INSERT INTO rounds VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT DO UPDATE SET opener = ?4, is_filed = ?5, results_file = ?6, file_due = file_due + ?7",
            params![
                seed,
                room.record.code.0,
                round.number,
                room.record.opener.id,
                round.is_filed,
                round.results_file,
                is_file_due
            ],
        )?;
    }
    for game in &change.games {
        let summary = &game.record.summary;
        let row = value(
            database,
            "SELECT id FROM games WHERE round = ? AND name = ?",
            [&seed, &record_name(&summary.header)],
        )?;
        let row = write_game(database, row, Some(&seed), &game.record)?;
        for (seat, person) in summary.header.owners() {
            let is_in_results = !game.removed.contains(&seat);
            execute(
                database,
                "INSERT INTO seats VALUES (?1, ?2, ?3, ?4, ?5, (SELECT home_player FROM people WHERE id = ?2))
                 ON CONFLICT (game, person) DO UPDATE SET is_in_history = is_in_history OR ?4, is_in_results = ?5
                 WHERE ?4 OR is_in_results != ?5",
                params![row, person, seat.0, is_being_filed, is_in_results],
            )?;
            if is_being_filed {
                write_score(database, row, summary, (seat, person))?;
            }
        }
    }
    Ok(())
}

pub(super) fn games_of(database: &Connection, seed: &str) -> rusqlite::Result<Vec<StoredGame>> {
    let games: Vec<(i64, String, String)> = rows(
        database,
        "SELECT id, name, record FROM games WHERE round = ? ORDER BY id",
        [seed],
    )?;
    let stored = |(row, name, text): (i64, String, String)| {
        let seats: Vec<(usize, PersonId, bool)> = rows(
            database,
            "SELECT seat, person, is_in_results FROM seats WHERE game = ? AND seat NOT NULL ORDER BY seat",
            [row],
        )?;
        let owners = seats
            .iter()
            .map(|&(seat, person, _)| (Seat(seat), person))
            .collect();
        Ok(StoredGame {
            file: RecordFile::parse(Path::new(&name), text).map(|file| file.owned_by(owners)),
            owners: seats.iter().map(|&(_, person, _)| person).collect(),
            removed: seats
                .iter()
                .filter(|&&(.., is_in_results)| !is_in_results)
                .map(|&(seat, ..)| Seat(seat))
                .collect(),
        })
    };
    games.into_iter().map(stored).collect()
}

impl Database {
    /// The results of a round that has been filed.
    pub(super) fn round_csv(&self, seed: &str) -> io::Result<String> {
        let lines: Vec<String> = self.read(|database| {
            column(
                database,
                "SELECT line FROM result_lines WHERE round = ? ORDER BY rowid",
                [seed],
            )
        })?;
        if lines.is_empty() {
            results_csv(&self.read(|database| games_of(database, seed))?)
        } else {
            Ok(lines.join("\n") + "\n")
        }
    }
}
