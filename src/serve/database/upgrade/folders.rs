//! Taking in a server's folder of format 1, in which each guest and each room is a folder of files.
//! They go into the tables of schema 1.
//!
//! The files are only read. One that cannot be read stops the whole import, so that it can be tried
//! again. One that is damaged is reported and taken in as it is.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rusqlite::{Connection, params};
use serde::Deserialize;

use crate::content::{FileError, FileProblem};
use crate::rooms::names;
use crate::rooms::return_code::ReturnCode;
use crate::serve::database::{execute, io_error};
use crate::store::disk::{check_format, entries, parse};
use crate::store::storage::Folder;
use crate::store::{RecordFile, Summary};
use crate::text::count;

/// The contents of `guest.toml`.
#[derive(Deserialize)]
struct GuestFile {
    name: String,
    phrase: Option<String>,
}

/// One file of a game.
struct OldRecord {
    name: String,
    folder: Folder,
    text: String,
    summary: Result<Summary, FileError>,
}

/// An import that is under way.
struct Import<'a> {
    database: &'a Connection,
    /// What to tell the host once it has been committed.
    report: Vec<String>,
}

/// Returns what to tell the host.
pub(super) fn take_in(database: &Connection, folder: &Path) -> io::Result<Vec<String>> {
    let mut import = Import {
        database,
        report: Vec::new(),
    };
    let [guests, rooms] = [
        folders(&folder.join("guests"))?,
        folders(&folder.join("rooms"))?,
    ];
    // Those whose names are known go first, so that no made-up name takes one of theirs.
    let mut nameless: Vec<&PathBuf> = Vec::new();
    for home in &guests {
        match import.guest_file(home)? {
            Some(file) => import.guest(home, Some(file))?,
            None => nameless.push(home),
        }
    }
    for home in nameless {
        import.guest(home, None)?;
    }
    for room in &rooms {
        import.room(room)?;
    }
    if !guests.is_empty() || !rooms.is_empty() {
        import.report.push(format!(
            "Took {} and {} into the database. Their folders are no longer used, and are left as they are.",
            count(guests.len(), "guest"),
            count(rooms.len(), "room")
        ));
    }
    Ok(import.report)
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// A folder's entries in order, without the temporary files of a server that was killed.
fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = entries(folder).map_err(io::Error::other)?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

fn folders(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(sorted_entries(folder)?
        .into_iter()
        .filter(|path| path.is_dir())
        .collect())
}

impl Import<'_> {
    fn note(&mut self, problem: &FileError, outcome: &str) {
        self.report.push(format!("{problem}. {outcome}"));
    }

    /// `None` if there is no such file.
    fn text(&mut self, path: &Path) -> io::Result<Option<String>> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            bytes => bytes
                .map_err(|error| io::Error::other(FileProblem::unreadable(&error).in_file(path)))?,
        };
        if str::from_utf8(&bytes).is_err() {
            self.note(
                &FileProblem::new("is not UTF-8").in_file(path),
                "Its stray bytes are marked.",
            );
        }
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn guest_file(&mut self, home: &Path) -> io::Result<Option<GuestFile>> {
        let path = home.join("guest.toml");
        let text = self.text(&path)?.unwrap_or_default();
        let file = check_format(&text).and_then(|()| parse(&text));
        let outcome = "The guest keeps their games, and gives the pass phrase again.";
        Ok(file
            .map_err(|problem| self.note(&problem.in_file(&path), outcome))
            .ok())
    }

    fn records(&mut self, home: &Path) -> io::Result<Vec<OldRecord>> {
        let mut texts: Vec<(PathBuf, Folder, String)> = Vec::new();
        for folder in [Folder::Finished, Folder::Playing] {
            for path in sorted_entries(&home.join(<&str>::from(folder)))? {
                if path.extension().is_some_and(|end| end == "toml")
                    && let Some(text) = self.text(&path)?
                {
                    texts.push((path, folder, text));
                }
            }
        }
        let read = |(path, folder, text): (PathBuf, Folder, String)| {
            let summary =
                RecordFile::parse(&path, text.clone()).and_then(|file| Summary::of_file(&file));
            OldRecord {
                name: name_of(&path),
                folder,
                text,
                summary,
            }
        };
        let records: Vec<OldRecord> = texts.into_par_iter().map(read).collect();
        for problem in records
            .iter()
            .filter_map(|record| record.summary.as_ref().err())
        {
            self.note(problem, "It is kept as it is.");
        }
        Ok(records)
    }

    fn guest(&mut self, home: &Path, file: Option<GuestFile>) -> io::Result<()> {
        let id = name_of(home);
        let records = self.records(home)?;
        let GuestFile { name, phrase } = file.unwrap_or_else(|| GuestFile {
            name: names::tidy(usual_name(&records)),
            phrase: None,
        });
        execute(
            self.database,
            "INSERT INTO guests VALUES (?, ?, '', '', 1, ?, ?)",
            params![id, name, ReturnCode::fresh().0, phrase],
        )
        .map_err(io_error)?;
        let mut names: HashSet<&str> = HashSet::new();
        for record in &records {
            // A restored backup may be in both folders.
            let name = if names.insert(&record.name) {
                record.name.clone()
            } else {
                record.name.replace(".toml", "-copy.toml")
            };
            let is_finished = record.folder == Folder::Finished;
            let summary: Option<String> = record
                .summary
                .as_ref()
                .ok()
                .and_then(|summary| serde_json::to_string(summary).ok());
            execute(
                self.database,
                "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
                params![id, name, is_finished, summary, record.text],
            )
            .map_err(io_error)?;
        }
        let mut documents: Vec<String> = vec!["config.toml".into(), "seen.toml".into()];
        for folder in ["tables", "puzzles", "seeds"] {
            documents.extend(
                sorted_entries(&home.join(folder))?
                    .iter()
                    .map(|path| format!("{folder}/{}", name_of(path))),
            );
        }
        for name in documents {
            if let Some(text) = self.text(&home.join(&name))? {
                execute(
                    self.database,
                    "INSERT INTO documents VALUES (?, ?, ?)",
                    [&id, &name, &text],
                )
                .map_err(io_error)?;
            }
        }
        Ok(())
    }

    /// A folder with no `room.toml` is what was left of a room that was being closed.
    fn room(&mut self, folder: &Path) -> io::Result<()> {
        let code = name_of(folder);
        let Some(record) = self.text(&folder.join("room.toml"))? else {
            return Ok(());
        };
        execute(
            self.database,
            "INSERT INTO rooms VALUES (?, NULL, ?)",
            [&code, &record],
        )
        .map_err(io_error)?;
        for game in self.records(folder)? {
            let stem = game.name.trim_end_matches(".toml");
            let id = stem.split_once('-').map_or(stem, |(_, id)| id);
            execute(
                self.database,
                "INSERT OR IGNORE INTO room_games VALUES (?, ?, ?)",
                [&code, id, &game.text],
            )
            .map_err(io_error)?;
        }
        Ok(())
    }
}

/// The name that is in most of a guest's games, for a guest whose own file does not say.
fn usual_name(records: &[OldRecord]) -> &str {
    let summaries = || {
        records
            .iter()
            .filter_map(|record| record.summary.as_ref().ok())
    };
    let names = summaries()
        .flat_map(Summary::people)
        .map(|person| person.name.as_str());
    let mut games: HashMap<&str, usize> = HashMap::new();
    for name in names {
        *games.entry(name).or_default() += 1;
    }
    games
        .into_iter()
        .max_by_key(|&(name, games)| (games, name))
        .map_or("", |(name, _)| name)
}
