//! Saves, history and settings on disk.

mod config;
mod daily;
mod history;
mod key;
mod record_file;
mod records;
mod saved_game;
mod tables;
#[cfg(test)]
mod tests;
mod tips;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use jiff::civil::DateTime;
use serde::de::DeserializeOwned;

pub(crate) use self::config::{Animation, Binding, Config, ThemeName};
pub(crate) use self::daily::Daily;
pub(crate) use self::history::{History, Summary};
pub(crate) use self::key::Key;
pub(crate) use self::record_file::RecordFile;
pub(crate) use self::records::Record;
pub(crate) use self::saved_game::SavedGame;
pub(crate) use self::tables::SavedTable;
use crate::catalogue::{GameId, Options};
use crate::content::Mistake;
use crate::engine::{FORMAT, RecordId, Seed};

/// Where Recess keeps things, and what time it is there.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    settings: PathBuf,
    data: PathBuf,
    /// A clock that stands still, for tests.
    frozen: Option<DateTime>,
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
        match (
            std::env::var_os("RECESS_HOME").filter(|home| !home.is_empty()),
            etcetera::choose_base_strategy(),
        ) {
            (Some(home), _) => Self::at(home.as_ref()),
            (None, Ok(base)) => Self {
                settings: base.config_dir().join("recess"),
                data: base.data_dir().join("recess"),
                frozen: None,
            },
            (None, Err(_)) => Self::at(Path::new(".recess")),
        }
    }

    pub(crate) fn at(home: &Path) -> Self {
        Self { settings: home.to_owned(), data: home.to_owned(), frozen: None }
    }

    #[cfg(test)]
    pub(crate) fn frozen_at(self, now: DateTime) -> Self {
        Self { frozen: Some(now), ..self }
    }

    /// Local time, to the second.
    pub(crate) fn now(&self) -> DateTime {
        let now = self.frozen.unwrap_or_else(|| jiff::ZonedDateTime::now().datetime());
        now.date().at(now.hour(), now.minute(), now.second(), 0)
    }

    /// Ids made in one second still sort by time, which streaks rely on.
    fn new_id(&self) -> RecordId {
        let nanos = jiff::Timestamp::now().subsec_nanosecond().unsigned_abs();
        RecordId::new(self.now(), (nanos << 2) & !0xfff | rand::random::<u32>() & 0xfff)
    }

    /// A game's default options, with the player's names and packs.
    pub(crate) fn options(&self, game: GameId, config: &Config) -> Options {
        let mut packs: Vec<PathBuf> =
            entries(&self.data.join("packs")).filter(|path| path.is_dir()).collect();
        packs.sort();
        Options::new(game, &config.names, packs)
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

    /// Writes a text file for people to read, and returns where it is.
    fn keep(&self, folder: &str, name: &str, lines: &[String]) -> io::Result<PathBuf> {
        let path = self.data.join(folder).join(format!("{name}.txt"));
        let safe = lines
            .iter()
            .flat_map(|line| line.chars().filter(|&c| !crate::text::is_unsafe(c)).chain(['\n']));
        write_whole(&path, &safe.collect::<String>()).map(|()| path)
    }
}

/// A seed that nobody chose. The rules may not make one, since they know no global generator.
pub(crate) fn fresh_seed() -> Seed {
    Seed::sayable(rand::random())
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn toml_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
}

/// Replaces a file in one step, so that a kill leaves the old text or the new, never a mix.
fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let create = || tempfile::NamedTempFile::new_in(folder);
    let mut file = create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    toml::from_str(text).map_err(|error| Mistake::in_toml(text, &error))
}

/// Refuses a file from a newer version, before any of its other contents can confuse the reader.
fn check_format(text: &str) -> Result<(), Mistake> {
    let version = text.lines().find_map(|line| {
        line.trim()
            .strip_prefix("format")?
            .trim_start()
            .strip_prefix('=')?
            .split('#')
            .next()?
            .trim()
            .parse::<u64>()
            .ok()
    });
    match version {
        Some(version) if version > FORMAT.into() => {
            Err(Mistake::new(format!("is from a newer version of Recess (format {version})")))
        }
        _ => Ok(()),
    }
}

/// What to tell the player when a save fails.
fn not_saving(error: &io::Error) -> String {
    format!("Not saving: {}", error.kind())
}
