//! One guest's part of the database, which their store uses as a local player's uses a folder.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use jiff::civil::Date;
use rusqlite::{Connection, params};

use super::games::{remove_from_history, write_game, write_score};
use super::people::keep_person;
use super::{Database, column, execute, row, rows, value};
use crate::catalogue::GameId;
use crate::content::{FileError, FileProblem};
use crate::engine::{PersonId, RecordId, Seat, SeatOwners, lock};
use crate::rooms::Guest;
use crate::session::Wake;
use crate::store::disk::check_format;
use crate::store::storage::{
    Claim, Documents, Folder, GameRecords, GuestProfile, SharedScores, record_name,
};
use crate::store::{History, Leaderboard, NewRecord, Person, RecordFile, Summary};

/// One guest's documents and games, for one visit. Its paths are only names, and say nothing of
/// the host's disk.
pub(in crate::serve) struct GuestStorage {
    pub database: Arc<Database>,
    pub guest: Guest,
    pub has_phrase: Arc<AtomicBool>,
    /// Called when another of the guest's windows takes something over.
    pub wake: Wake,
}

/// The latest claim on each game and table that a guest has open.
pub(super) type Claims = Mutex<HashMap<(PersonId, String), Weak<GuestClaim>>>;

/// One window's claim.
pub(super) struct GuestClaim {
    is_held: Mutex<bool>,
    wake: Wake,
}

impl Claim for GuestClaim {
    fn write(&self, write: &mut dyn FnMut() -> io::Result<()>) -> Option<io::Result<()>> {
        lock(&self.is_held).then(write)
    }
}

/// A game's name, its summary as JSON, and the guest's seat in it.
type Listed = (String, Option<String>, Option<usize>);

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
    fn id(&self) -> PersonId {
        self.guest.id
    }

    /// Stores something that the guest is kept for. One who has been deleted stores nothing more.
    fn store(&self, change: impl FnOnce(&Connection) -> rusqlite::Result<()>) -> io::Result<()> {
        self.database.write(|database| {
            if keep_person(database, self.id())? {
                change(database)
            } else {
                Ok(())
            }
        })
    }

    /// The row of the game that has this name in the guest's history.
    fn row_of(&self, database: &Connection, name: &str) -> rusqlite::Result<Option<i64>> {
        value(
            database,
            "SELECT id FROM games CROSS JOIN seats ON game = id WHERE name = ? AND person = ? AND is_in_history",
            params![name, self.id()],
        )
    }

    /// Only the guest's own seat counts for anyone in their history.
    fn owners(&self, seat: Option<usize>) -> SeatOwners {
        seat.map(|seat| (Seat(seat), self.id()))
            .into_iter()
            .collect()
    }

    /// A record's text, and the guest's seat in it.
    fn record_text(&self, path: &Path) -> io::Result<Option<(String, Option<usize>)>> {
        let is_finished = path.starts_with(self.folder(Folder::Finished));
        self.database.read(|database| {
            row(
                database,
                "SELECT record, seat FROM games CROSS JOIN seats ON game = id
                 WHERE name = ? AND is_finished = ? AND person = ? AND is_in_history",
                params![file_name(path), is_finished, self.id()],
            )
        })
    }

    /// A summary that is missing, or that this version cannot read, is worked out again.
    fn summaries(&self, folder: Folder) -> Vec<Result<Arc<Summary>, FileError>> {
        let found: io::Result<Vec<Listed>> = self.database.read(|database| {
            rows(
                database,
                "SELECT name, summary, seat FROM seats JOIN games ON id = game
                 WHERE person = ? AND is_in_history = 1 AND is_finished = ?",
                params![self.id(), folder == Folder::Finished],
            )
        });
        let summary = |(name, json, seat): Listed| {
            let path = self.folder(folder).join(name);
            match json.and_then(|json| serde_json::from_str::<Summary>(&json).ok()) {
                Some(mut summary) => {
                    summary.header.people = Some(self.owners(seat));
                    Ok(Arc::new(Summary { path, ..summary }))
                }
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
                    "SELECT text FROM documents WHERE person = ? AND name = ?",
                    params![self.id(), name],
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
        let names: Vec<String> = self
            .database
            .read(|database| {
                column(
                    database,
                    "SELECT name FROM documents WHERE person = ? AND name GLOB ? ORDER BY name",
                    params![self.id(), &format!("{folder}/*.toml")],
                )
            })
            .map_err(unreadable(folder))?;
        Ok(names)
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.store(|database| {
            execute(
                database,
                "REPLACE INTO documents VALUES (?, ?, ?)",
                params![self.id(), name, text],
            )
        })
    }

    /// It is no reason to keep a visitor who has played nothing.
    fn write_optional(&self, name: &str, text: &str) -> io::Result<()> {
        self.database.write(|database| {
            execute(
                database,
                "REPLACE INTO documents SELECT id, ?2, ?3 FROM people WHERE id = ?1",
                params![self.id(), name, text],
            )
        })
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.database.write(|database| {
            execute(
                database,
                "DELETE FROM documents WHERE person = ? AND name = ?",
                params![self.id(), name],
            )
        })
    }

    fn claim(&self, id: &RecordId) -> Arc<dyn Claim> {
        let claim = Arc::new(GuestClaim {
            is_held: Mutex::new(true),
            wake: Arc::clone(&self.wake),
        });
        let mut claims = lock(&self.database.claims);
        claims.retain(|_, claim| claim.strong_count() > 0);
        let earlier = claims.insert((self.id(), id.to_string()), Arc::downgrade(&claim));
        drop(claims);
        if let Some(earlier) = earlier.as_ref().and_then(Weak::upgrade) {
            *lock(&earlier.is_held) = false;
            (earlier.wake)();
        }
        claim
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
        let names: Vec<String> = self
            .database
            .read(|database| {
                column(
                    database,
                    "SELECT name FROM seats JOIN games ON id = game
                     WHERE person = ? AND is_in_history = 1 AND NOT is_finished",
                    [self.id()],
                )
            })
            .unwrap_or_default();
        names
            .iter()
            .filter_map(|name| GameId::with_id(name.split('-').next()?))
            .collect()
    }

    fn limit_reached(&self) -> Option<String> {
        self.database.games_limit_reached(self.id())
    }

    fn exists(&self, path: &Path) -> bool {
        !matches!(self.record_text(path), Ok(None))
    }

    fn read(&self, path: &Path) -> Result<RecordFile, FileError> {
        let stored = self.record_text(path).map_err(unreadable(path))?;
        let (text, seat) =
            stored.ok_or_else(|| FileProblem::new("is no longer there").in_file(path))?;
        Ok(RecordFile::parse(path, text)?.owned_by(self.owners(seat)))
    }

    fn write(&self, record: &NewRecord) -> io::Result<()> {
        let (summary, person) = (&record.summary, self.id());
        let seat = summary.header.seat_of(person);
        self.store(|database| {
            let row = self.row_of(database, &record_name(&summary.header))?;
            let row = write_game(database, row, None, record)?;
            execute(
                database,
                "INSERT OR IGNORE INTO seats (game, person, seat, is_in_history) VALUES (?, ?, ?, 1)",
                params![row, person, seat.map(|seat| seat.0)],
            )?;
            seat.map_or(Ok(()), |seat| write_score(database, row, summary, (seat, person)))
        })
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        if from == to {
            return Ok(());
        }
        self.database.write(|database| {
            let row = self.row_of(database, &file_name(from))?;
            execute(
                database,
                "UPDATE games SET name = ? WHERE id = ?",
                params![file_name(to), row],
            )
        })
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.database.write(|database| {
            let row = self.row_of(database, &file_name(path))?;
            row.map_or(Ok(()), |row| remove_from_history(database, row, self.id()))
        })
    }
}

impl GuestProfile for GuestStorage {
    /// A failure has been logged, and leaves them as they were when they came.
    fn person(&self) -> Person {
        let stored: Option<(String, Option<usize>)> = self
            .database
            .read(|database| {
                row(
                    database,
                    "SELECT name, face FROM people WHERE id = ?",
                    [self.id()],
                )
            })
            .ok()
            .flatten();
        let (name, chosen_face) = stored.unwrap_or((self.guest.name.clone(), None));
        Person {
            chosen_face,
            ..Person::new(self.id(), &name)
        }
    }

    fn choose_face(&self, face: usize) -> io::Result<()> {
        self.store(|database| {
            execute(
                database,
                "UPDATE people SET face = ? WHERE id = ?",
                params![face, self.id()],
            )
        })
    }
}

impl SharedScores for GuestStorage {
    fn are_shown(&self) -> bool {
        self.has_phrase.load(Relaxed)
    }

    fn leaderboards(&self, game: GameId) -> io::Result<Vec<Leaderboard>> {
        self.database.leaderboards(game)
    }

    fn daily_scores(&self, game: GameId, day: Date) -> io::Result<Vec<f64>> {
        self.database.daily_scores(game, day)
    }
}
