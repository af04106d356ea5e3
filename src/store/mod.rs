//! Saves, history and settings on disk.

mod backlog;
mod config;
mod disk;
mod fairness;
mod guests;
mod history;
mod hosting;
mod key;
mod library;
mod practice;
mod record_file;
mod records;
mod reviews;
mod rooms;
mod saved_game;
mod spelling;
mod table_cache;
mod tables;
#[cfg(test)]
mod tests;
mod tips;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use etcetera::BaseStrategy;
use jiff::civil::DateTime;

use self::backlog::Backlog;
pub(crate) use self::config::{
    Animation, Binding, Colours, Config, HangmanArt, Settings, ThemeName,
};
pub(crate) use self::guests::{Guest, GuestId, GuestList};
pub(crate) use self::history::{History, Outcome, Summary};
pub(crate) use self::hosting::{MOST_GAMES, ServerDir};
pub(crate) use self::key::Key;
pub(crate) use self::practice::{Practice, PuzzleId, ThemeRecord};
pub(crate) use self::record_file::RecordFile;
pub(crate) use self::records::PlayerRecord;

pub(crate) use self::rooms::RoomCode;
pub(crate) use self::saved_game::{SavedGame, SavedGameOf};
pub(crate) use self::spelling::SpellingTable;
pub(crate) use self::tables::SavedTable;
pub(crate) use self::tips::Tips;
use crate::catalogue::{GameId, Options};
use crate::engine::{RecordId, Seed};

/// Where Recess keeps things, and what time it is there. Clones share their caches.
#[derive(Clone)]
pub(crate) struct Store {
    settings: PathBuf,
    data: PathBuf,
    /// A clock that stands still, for tests.
    frozen: Option<DateTime>,
    library: library::Library,
    backlog: Backlog,
    /// The server whose guest or room this belongs to.
    server_dir: Option<Arc<ServerDir>>,
}

/// The folders that hold records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Folder {
    Playing,
    Finished,
}

/// The right to write one game or table, held until it is dropped.
struct Claim {
    lock: Option<File>,
}

impl Drop for Claim {
    /// Closing is not enough while a process that is being started shares the file.
    fn drop(&mut self) {
        _ = self.lock.as_ref().map(File::unlock);
    }
}

impl Store {
    /// `RECESS_HOME`, or else the platform's folders.
    pub(crate) fn locate() -> Self {
        if let Some(home) = std::env::var_os("RECESS_HOME").filter(|home| !home.is_empty()) {
            return Self::at(home.as_ref());
        }
        match etcetera::choose_base_strategy() {
            Ok(base) => Self {
                settings: base.config_dir().join("recess"),
                ..Self::at(&base.data_dir().join("recess"))
            },
            Err(_) => Self::at(Path::new(".recess")),
        }
    }

    pub(crate) fn at(home: &Path) -> Self {
        Self {
            settings: home.to_owned(),
            data: home.to_owned(),
            frozen: None,
            library: Default::default(),
            backlog: Backlog::default(),
            server_dir: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn frozen_at(self, now: DateTime) -> Self {
        Self { frozen: Some(now), ..self }
    }

    fn clock(&self) -> DateTime {
        self.frozen.unwrap_or_else(|| jiff::ZonedDateTime::now().datetime())
    }

    /// Local time, to the second.
    pub(crate) fn now(&self) -> DateTime {
        let now: DateTime = self.clock();
        now.date().at(now.hour(), now.minute(), now.second(), 0)
    }

    /// Ids made in one second still sort by time, which streaks rely on.
    fn new_id(&self) -> RecordId {
        static MADE_WHILE_FROZEN: AtomicU32 = AtomicU32::new(0);
        // One reading, or the second could change between its whole and its fraction.
        let now: DateTime = self.clock();
        let order: u32 = match self.frozen {
            Some(_) => MADE_WHILE_FROZEN.fetch_add(1, Relaxed),
            None => now.subsec_nanosecond().unsigned_abs() >> 10,
        };
        RecordId::new(now, order << 12 | rand::random::<u32>() & 0xfff)
    }

    /// A game's default options, with the player's names and packs.
    pub(crate) fn options(&self, game: GameId, config: &Config) -> Options {
        if let Some(server_dir) = &self.server_dir {
            return server_dir.options(game, &config.names);
        }
        let mut options = Options::new(game, &config.names);
        options.offer_packs(|| {
            let mut packs = disk::entries(&self.data.join("packs")).unwrap_or_default();
            packs.retain(|path| path.is_dir());
            packs.sort();
            packs
        });
        options
    }

    /// A guest is shown no path, and may name none.
    pub(crate) fn belongs_to_guest(&self) -> bool {
        self.server_dir.is_some()
    }

    /// Removes the temporary files that killed copies left behind.
    pub(crate) fn sweep(&self) {
        disk::sweep(&self.settings);
        disk::sweep(&self.data);
        for folder in ["playing", "tables", "cache", "results", "bills", "seeds", "puzzles"] {
            disk::sweep(&self.data.join(folder));
        }
    }

    fn folder(&self, folder: Folder) -> PathBuf {
        self.data.join(<&str>::from(folder))
    }

    fn lock_path(&self, id: &RecordId) -> PathBuf {
        self.data.join("locks").join(format!("{id}.lock"))
    }

    /// `None` if another copy holds it. Where locks cannot be made, play goes on without one.
    fn claim(&self, id: &RecordId) -> Option<Claim> {
        let lock = fs::create_dir_all(self.data.join("locks"))
            .and_then(|()| File::create(self.lock_path(id)))
            .ok();
        match lock.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Claim { lock }),
        }
    }

    /// Removes a game's or a table's file, unless another copy has it open.
    fn remove(&self, path: &Path, id: &RecordId) -> io::Result<()> {
        let _claim =
            self.claim(id).ok_or_else(|| io::Error::other("it is open in another window"))?;
        fs::remove_file(path)?;
        _ = fs::remove_file(self.lock_path(id));
        Ok(())
    }
}

/// Lines as a text file for people to read.
fn text_file(lines: &[String]) -> String {
    let safe = |line: &String| line.replace(crate::text::is_unsafe, "") + "\n";
    lines.iter().map(safe).collect()
}

/// A seed that nobody chose. The rules may not make one, since they know no global generator.
pub(crate) fn fresh_seed() -> Seed {
    Seed::sayable(rand::random())
}
