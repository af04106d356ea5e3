//! Saves, history and settings on disk, as a few small types with one job each.

mod clock;
mod config;
mod disk;
mod fairness;
mod game_file;
mod games;
mod guests;
mod history;
mod history_index;
mod key;
mod locks;
mod owner;
mod practice;
mod record_file;
mod records;
mod retries;
mod reviews;
mod room_dir;
mod server_dir;
mod settings_file;
mod spelling;
mod table_cache;
mod tables;
#[cfg(test)]
mod tests;
mod tips;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;

pub(crate) use self::clock::Clock;
pub(crate) use self::config::{Animation, Binding, Colours, Config, HangmanArt, ThemeName};
pub(crate) use self::game_file::GameFile;
pub(crate) use self::games::{Games, SavedGame, SavedGameOf};
pub(crate) use self::guests::{Guest, GuestId, GuestList};
pub(crate) use self::history::{History, Outcome, Summary};
pub(crate) use self::key::Key;
use self::locks::Locks;
pub(crate) use self::owner::{MOST_GAMES, Owner};
pub(crate) use self::practice::{Practice, PuzzleId, PuzzleTries, ThemeRecord};
pub(crate) use self::record_file::RecordFile;
pub(crate) use self::records::PlayerRecord;
use self::retries::FailedSaves;
use self::reviews::ReviewCache;
pub(crate) use self::room_dir::{RoomCode, RoomDir};
pub(crate) use self::server_dir::ServerDir;
pub(crate) use self::settings_file::{Settings, SettingsFile};
pub(crate) use self::spelling::SpellingTable;
use self::table_cache::TableFiles;
pub(crate) use self::tables::{SavedTable, Tables};
use self::tips::SeenTips;
pub(crate) use self::tips::Tips;
use crate::catalogue::{GameId, Options};
use crate::engine::{Seed, TableCache};

/// All that is kept for one player. Clones share their caches.
#[derive(Clone)]
pub(crate) struct Store {
    pub clock: Clock,
    pub settings: SettingsFile,
    pub games: Games,
    pub reviews: ReviewCache,
    pub puzzles: PuzzleTries,
    pub tables: Tables,
    pub tips: SeenTips,
    pub failed_saves: FailedSaves,
    pub table_cache: Arc<dyn TableCache>,
    data: PathBuf,
    /// The server that the player is a guest of.
    server: Option<Arc<ServerDir>>,
}

/// What every part of a store that writes files is given.
#[derive(Clone)]
struct DataDir {
    path: PathBuf,
    owner: Owner,
    clock: Clock,
    locks: Locks,
    failed_saves: FailedSaves,
}

impl DataDir {
    fn new(path: &Path, owner: Owner, clock: Clock) -> Self {
        let locks = Locks(path.join("locks"));
        Self {
            path: path.to_owned(),
            owner,
            clock,
            locks,
            failed_saves: FailedSaves::default(),
        }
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
                settings: SettingsFile::in_folder(&base.config_dir().join("recess")),
                ..Self::at(&base.data_dir().join("recess"))
            },
            Err(_) => Self::at(Path::new(".recess")),
        }
    }

    pub(crate) fn at(home: &Path) -> Self {
        Self::new(DataDir::new(home, Owner::LocalPlayer, Clock::System))
    }

    fn new(dir: DataDir) -> Self {
        let cache = dir.path.join("cache");
        Self {
            clock: dir.clock,
            settings: SettingsFile::in_folder(&dir.path),
            games: Games::new(dir.clone()),
            reviews: ReviewCache(cache.clone()),
            puzzles: PuzzleTries(dir.clone()),
            tables: Tables { dir: dir.clone() },
            tips: SeenTips(dir.path.join("seen.toml")),
            failed_saves: dir.failed_saves,
            table_cache: Arc::new(TableFiles(cache)),
            data: dir.path,
            server: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn frozen_at(self, now: jiff::civil::DateTime) -> Self {
        Self::new(DataDir::new(
            &self.data,
            Owner::LocalPlayer,
            Clock::Frozen(now),
        ))
    }

    pub(crate) fn owner(&self) -> Owner {
        if self.server.is_some() {
            Owner::Guest
        } else {
            Owner::LocalPlayer
        }
    }

    /// A game's default options, with the player's names and packs.
    pub(crate) fn options(&self, game: GameId, config: &Config) -> Options {
        if let Some(server) = &self.server {
            return server.options(game, &config.names);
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

    /// The history and, on a server, every other guest's ranked games.
    pub(crate) fn history_with_rivals(&self) -> History {
        match &self.server {
            Some(server) => server.add_rivals(self.games.history(), &self.data),
            None => self.games.history(),
        }
    }

    /// A message as its reader may see it. For a guest, it does not say where the host keeps things.
    pub(crate) fn without_paths(&self, message: &str) -> String {
        match self.owner() {
            Owner::LocalPlayer => message.into(),
            Owner::Guest => message.replace(
                &format!("{}{}", self.data.display(), std::path::MAIN_SEPARATOR),
                "",
            ),
        }
    }

    /// Removes the temporary files that killed copies left behind.
    pub(crate) fn sweep(&self) {
        self.settings.sweep();
        disk::sweep_data(&self.data);
    }
}

/// A seed that nobody chose. The rules may not make one, since they know no global generator.
pub(crate) fn fresh_seed() -> Seed {
    Seed::sayable(rand::random())
}
