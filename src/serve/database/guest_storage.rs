//! One guest's part of the database, which their store uses as a local player's uses a folder.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::params;

use super::games::{delete_game, insert_game};
use super::{Database, execute, rows, value};
use crate::catalogue::GameId;
use crate::content::{FileError, FileProblem};
use crate::engine::{RecordId, lock};
use crate::rooms::{Guest, GuestId};
use crate::store::disk::check_format;
use crate::store::storage::{Documents, Folder, GameRecords, WriteLock};
use crate::store::{History, NewRecord, RecordFile, Summary};

/// One guest's documents and games. Its paths are only names, and say nothing of the host's disk.
pub(crate) struct GuestStorage {
    pub database: Arc<Database>,
    pub guest: Guest,
}

/// Marks a game or a table as open in one of a guest's connections, until it is dropped.
struct OpenMark {
    database: Arc<Database>,
    key: (GuestId, String),
}

impl Drop for OpenMark {
    fn drop(&mut self) {
        lock(&self.database.locks).remove(&self.key);
    }
}

fn unreadable(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> FileError {
    move |error| FileProblem::new(format!("cannot be read ({error})")).in_file(path.as_ref())
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

impl GuestStorage {
    fn id(&self) -> &str {
        &self.guest.id.0
    }

    fn record_text(&self, path: &Path) -> io::Result<Option<String>> {
        let is_finished = path.starts_with(self.folder(Folder::Finished));
        self.database.read(|database| {
            value(
                database,
                "SELECT record FROM games WHERE guest = ? AND name = ? AND finished = ?",
                params![self.id(), file_name(path), is_finished],
            )
        })
    }

    /// A summary that is missing, or that this version cannot read, is worked out again.
    fn summaries(&self, folder: Folder) -> Vec<Result<Arc<Summary>, FileError>> {
        let found: io::Result<Vec<(String, Option<String>)>> = self.database.read(|database| {
            rows(
                database,
                "SELECT name, summary FROM games WHERE guest = ? AND finished = ?",
                params![self.id(), folder == Folder::Finished],
            )
        });
        let summary = |(name, json): (String, Option<String>)| {
            let path = self.folder(folder).join(name);
            match json.and_then(|json| serde_json::from_str(&json).ok()) {
                Some(summary) => Ok(Arc::new(Summary { path, ..summary })),
                None => Summary::of_file(&GameRecords::read(self, &path)?).map(Arc::new),
            }
        };
        match found {
            Ok(found) => found.into_iter().map(summary).collect(),
            Err(error) => vec![Err(unreadable(self.folder(folder))(error))],
        }
    }
}

impl Documents for GuestStorage {
    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn read(&self, name: &str) -> Result<Option<String>, FileError> {
        let text: Option<String> = self
            .database
            .read(|database| {
                value(
                    database,
                    "SELECT text FROM documents WHERE guest = ? AND name = ?",
                    [self.id(), name],
                )
            })
            .map_err(unreadable(name))?;
        check_format(text.as_deref().unwrap_or_default())
            .map_err(|problem| problem.in_file(name.as_ref()))?;
        Ok(text)
    }

    /// A failure has been logged, and leaves a rating as it was estimated.
    fn theme_correction(&self, theme: &str) -> f64 {
        let points = self.database.read(|database| {
            value(
                database,
                "SELECT points FROM theme_corrections WHERE theme = ?",
                [theme],
            )
        });
        points.ok().flatten().unwrap_or(0.0)
    }

    fn correct_theme(&self, theme: &str, by: f64) -> io::Result<()> {
        self.database.write(|database| execute(database, "INSERT INTO theme_corrections VALUES (?1, ?2) ON CONFLICT DO UPDATE SET points = max(-400, min(400, points + ?2))", params![theme, by]))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let names: Vec<(String,)> = self
            .database
            .read(|database| {
                rows(
                    database,
                    "SELECT name FROM documents WHERE guest = ? AND name GLOB ? ORDER BY name",
                    [self.id(), &format!("{folder}/*.toml")],
                )
            })
            .map_err(unreadable(folder))?;
        Ok(names.into_iter().map(|(name,)| name).collect())
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.database.write(|database| {
            self.database.keep_guest(database, &self.guest.id)?;
            execute(
                database,
                "REPLACE INTO documents VALUES (?, ?, ?)",
                [self.id(), name, text],
            )
        })
    }

    /// It is no reason to keep a visitor who has played nothing.
    fn write_optional(&self, name: &str, text: &str) -> io::Result<()> {
        self.database.write(|database| {
            execute(
                database,
                "REPLACE INTO documents SELECT id, ?2, ?3 FROM guests WHERE id = ?1",
                [self.id(), name, text],
            )
        })
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.database.write(|database| {
            execute(
                database,
                "DELETE FROM documents WHERE guest = ? AND name = ?",
                [self.id(), name],
            )
        })
    }

    fn lock(&self, id: &RecordId) -> Option<WriteLock> {
        let key = (self.guest.id.clone(), id.to_string());
        if !lock(&self.database.locks).insert(key.clone()) {
            return None;
        }
        Some(Box::new(OpenMark {
            database: Arc::clone(&self.database),
            key,
        }))
    }
}

impl GameRecords for GuestStorage {
    fn folder(&self, folder: Folder) -> PathBuf {
        <&str>::from(folder).into()
    }

    fn history(&self) -> History {
        History::new(
            [Folder::Playing, Folder::Finished]
                .into_iter()
                .flat_map(|folder| self.summaries(folder)),
        )
    }

    fn unfinished(&self) -> History {
        History::new(self.summaries(Folder::Playing))
    }

    fn in_progress(&self) -> Vec<GameId> {
        // A failure is logged, and shows again when the list is opened.
        let names: Vec<(String,)> = self
            .database
            .read(|database| {
                rows(
                    database,
                    "SELECT name FROM games WHERE guest = ? AND finished = 0",
                    [self.id()],
                )
            })
            .unwrap_or_default();
        names
            .iter()
            .filter_map(|(name,)| GameId::with_id(name.split('-').next()?))
            .collect()
    }

    fn limit_reached(&self) -> Option<String> {
        self.database.games_limit_reached(&self.guest.id)
    }

    fn exists(&self, path: &Path) -> bool {
        !matches!(self.record_text(path), Ok(None))
    }

    fn read(&self, path: &Path) -> Result<RecordFile, FileError> {
        let text = self.record_text(path).map_err(unreadable(path))?;
        RecordFile::parse(
            path,
            text.ok_or_else(|| FileProblem::new("is no longer there").in_file(path))?,
        )
    }

    fn write(&self, record: &NewRecord) -> io::Result<()> {
        self.database.write(|database| {
            self.database.keep_guest(database, &self.guest.id)?;
            insert_game(database, &self.guest, record)
        })
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if from == to {
            return Ok(());
        }
        self.database.write(|database| {
            execute(
                database,
                "UPDATE games SET name = ? WHERE guest = ? AND name = ?",
                [&file_name(to), self.id(), &file_name(from)],
            )
        })
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.database
            .write(|database| delete_game(database, &self.guest.id, &file_name(path)))
    }
}
