//! The games of schema 1, where each player had a copy and was known in it only by name.

use std::path::Path;

use rusqlite::{Connection, params};

use super::people::is_someones_name;
use crate::engine::{PersonId, Seat};
use crate::serve::database::games::write_score;
use crate::serve::database::{column, execute, rows, unstorable, value};
use crate::store::{RecordFile, Summary};
use crate::text::spreadsheet_text;

/// One guest's copy of a game.
struct OldCopy {
    person: PersonId,
    guest_name: String,
    is_finished: bool,
    text: String,
    /// `None` if it is damaged.
    summary: Option<Summary>,
}

impl OldCopy {
    fn seat_by_name(&self) -> Option<usize> {
        let players = &self.summary.as_ref()?.players;
        players
            .iter()
            .position(|player| player.is_person && player.name == self.guest_name)
    }
}

pub(super) fn take_in(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch("CREATE INDEX old_games_by_name ON old_games (name)")?;
    let names: Vec<String> = column(
        database,
        "SELECT name FROM old_games GROUP BY name ORDER BY min(rowid)",
        [],
    )?;
    for name in names {
        let mut copies = copies_of(database, &name)?;
        // Those who are named go first, so that the others get the seats that are left.
        copies.sort_by_key(|copy| (copy.seat_by_name().is_none(), copy.person.is_host()));
        for copy in copies {
            take_in_copy(database, &name, &copy)?;
        }
    }
    Ok(())
}

fn copies_of(database: &Connection, name: &str) -> rusqlite::Result<Vec<OldCopy>> {
    let stored: Vec<(PersonId, String, bool, Option<String>, String)> = rows(
        database,
        "SELECT person, people.name, finished, summary, record FROM old_games
         JOIN old_ids ON old_ids.id = guest JOIN people ON people.id = person WHERE old_games.name = ?",
        [name],
    )?;
    let copy = |(person, guest_name, is_finished, json, text): (
        PersonId,
        String,
        bool,
        Option<String>,
        String,
    )| {
        let replayed =
            || Summary::of_file(&RecordFile::parse(Path::new(name), text.clone()).ok()?).ok();
        let mut summary: Option<Summary> = json
            .and_then(|json| serde_json::from_str(&json).ok())
            .or_else(replayed);
        if let Some(summary) = &mut summary {
            summary.header.people = None;
        }
        OldCopy {
            person,
            guest_name,
            is_finished,
            text,
            summary,
        }
    };
    Ok(stored.into_iter().map(copy).collect())
}

/// A seat that has no owner yet: the one with the guest's name, or else the first with nobody's.
/// A room may have called them something else, and so may they themselves.
fn free_seat(
    database: &Connection,
    row: Option<i64>,
    copy: &OldCopy,
) -> rusqlite::Result<Option<usize>> {
    let Some(summary) = &copy.summary else {
        return Ok(None);
    };
    let taken: Vec<usize> = column(
        database,
        "SELECT seat FROM seats WHERE game = ? AND seat NOT NULL",
        [row],
    )?;
    if let Some(seat) = copy.seat_by_name() {
        return Ok(Some(seat).filter(|seat| !taken.contains(seat)));
    }
    // It was handed on to someone at their keyboard.
    if summary.header.chosen_seed {
        return Ok(None);
    }
    let mut free: Vec<(bool, usize)> = Vec::new();
    for (seat, player) in summary.players.iter().enumerate() {
        if player.is_person && !taken.contains(&seat) {
            free.push((is_someones_name(database, &player.name)?, seat));
        }
    }
    Ok(free.into_iter().min().map(|(_, seat)| seat))
}

fn take_in_copy(database: &Connection, name: &str, copy: &OldCopy) -> rusqlite::Result<()> {
    let known: Option<i64> = value(
        database,
        "SELECT id FROM games WHERE name = ? ORDER BY id",
        [name],
    )?;
    let seated: Option<Option<usize>> = value(
        database,
        "SELECT seat FROM seats WHERE game = ? AND person = ?",
        params![known, copy.person],
    )?;
    let shared_seat = match seated {
        Some(seat) => seat,
        None if known.is_some() => free_seat(database, known, copy)?,
        None => None,
    };
    let json: Option<String> = copy
        .summary
        .as_ref()
        .map(serde_json::to_string)
        .transpose()
        .map_err(unstorable)?;
    let seed: Option<String> = copy
        .summary
        .as_ref()
        .map(|summary| summary.header.seed.to_string());
    let (row, seat) = match (known, shared_seat) {
        (Some(row), Some(_)) => (row, shared_seat),
        // A teacher's copy of a pupil's game was still to be written, and the pupil has their own.
        (Some(_), None) if copy.person.is_host() => return Ok(()),
        _ => {
            execute(
                database,
                "INSERT INTO games VALUES (NULL, ?1, (
                    SELECT seed FROM rounds WHERE seed = ?2 AND ?3
                    AND NOT EXISTS (SELECT 1 FROM rooms WHERE round = seed)
                 ), ?4, ?5, ?6)",
                params![
                    name,
                    seed,
                    copy.summary.as_ref().is_some_and(is_as_dealt),
                    copy.is_finished,
                    json,
                    copy.text
                ],
            )?;
            (
                database.last_insert_rowid(),
                free_seat(database, None, copy)?,
            )
        }
    };
    execute(
        database,
        "INSERT INTO seats (game, person, seat, is_in_history) VALUES (?, ?, ?, 1)
         ON CONFLICT DO UPDATE SET is_in_history = 1",
        params![row, copy.person, seat],
    )?;
    let (Some(summary), Some(seat)) = (&copy.summary, seat) else {
        return Ok(());
    };
    if let Some(own) = summary.players.get(seat).filter(|_| is_as_dealt(summary)) {
        execute(
            database,
            "INSERT OR IGNORE INTO old_seat_names SELECT seed, ?, ? FROM rounds WHERE seed = ?",
            params![spreadsheet_text(&own.name), copy.person, seed],
        )?;
    }
    write_score(database, row, summary, (Seat(seat), copy.person))
}

/// False for a game that has a round's seed only because it was typed in, or taken over from a replay.
fn is_as_dealt(summary: &Summary) -> bool {
    !summary.header.chosen_seed && summary.header.branched_from.is_none()
}
