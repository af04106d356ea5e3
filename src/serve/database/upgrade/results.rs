//! The results of schema 1. A round's results were CSV, in a row and in a file.

use std::io;
use std::path::Path;

use rusqlite::{Connection, params};

use crate::engine::PersonId;
use crate::rooms::names;
use crate::serve::database::{column, execute, rows, value};
use crate::store::disk::entries;

/// A file in `results/`.
pub(super) struct ResultsFile {
    name: String,
    csv: String,
}

/// Those that are as Recess writes them. Any other is the host's own.
pub(super) fn read_files(folder: &Path) -> io::Result<Vec<ResultsFile>> {
    let mut files: Vec<ResultsFile> = Vec::new();
    for path in entries(folder)
        .map_err(io::Error::other)?
        .iter()
        .filter(|path| path.is_file())
    {
        let text = String::from_utf8(std::fs::read(path)?).unwrap_or_default();
        let csv = text.trim_start_matches('\u{feff}');
        if let Some(name) = path.file_name().and_then(|name| name.to_str())
            && csv.starts_with("player,place,result")
        {
            files.push(ResultsFile {
                name: name.into(),
                csv: csv.into(),
            });
        }
    }
    Ok(files)
}

pub(super) fn take_in_rounds(database: &Connection) -> rusqlite::Result<()> {
    execute(
        database,
        "INSERT INTO rounds
         SELECT round, room, 1, person, 1, unwritten, unwritten NOT NULL
         FROM old_results LEFT JOIN old_ids ON id = opener ORDER BY old_results.rowid",
        [],
    )
}

/// Keeps each result that cannot be worked out again, with whose each line is. A file that no round
/// has becomes a round of its own, so that a deleted person's line leaves it too.
pub(super) fn take_in_lines(database: &Connection, files: &[ResultsFile]) -> rusqlite::Result<()> {
    let results: Vec<(String, String, String, bool)> = rows(
        database,
        "SELECT round, room, csv, round IN (SELECT round FROM rooms WHERE round NOT NULL) FROM old_results",
        [],
    )?;
    let named: Vec<String> = column(
        database,
        "SELECT results_file FROM rounds WHERE results_file NOT NULL",
        [],
    )?;
    let mut unclaimed: Vec<&ResultsFile> = files
        .iter()
        .filter(|file| !named.contains(&file.name))
        .collect();
    for (seed, room, csv, has_games) in results {
        if has_games {
            continue;
        }
        insert_lines(database, &seed, &csv)?;
        if let Some(place) = unclaimed
            .iter()
            .position(|file| file.csv == csv && file.name.contains(&room))
        {
            execute(
                database,
                "UPDATE rounds SET results_file = ? WHERE seed = ?",
                [&unclaimed.swap_remove(place).name, &seed],
            )?;
        }
    }
    for ResultsFile { name, csv } in unclaimed {
        execute(
            database,
            "INSERT INTO rounds VALUES (?1, '', 1, NULL, 1, ?1, 0)",
            [name],
        )?;
        insert_lines(database, name, csv)?;
    }
    Ok(())
}

fn insert_lines(database: &Connection, round: &str, csv: &str) -> rusqlite::Result<()> {
    for (number, line) in csv.lines().enumerate() {
        let mut cells = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(line.as_bytes());
        let name: Option<String> = cells
            .records()
            .next()
            .and_then(|cells| Some(cells.ok()?.get(0)?.to_owned()));
        let person: Option<PersonId> = value(
            database,
            "SELECT person FROM old_seat_names WHERE round = ?1 AND name = ?2
             UNION ALL SELECT id FROM people WHERE likeness = ?3",
            params![round, name, name.as_deref().map(names::likeness)],
        )?;
        execute(
            database,
            "INSERT INTO result_lines VALUES (?, ?, ?)",
            params![round, person.filter(|_| number > 0), line],
        )?;
    }
    Ok(())
}
