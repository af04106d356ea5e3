//! Saves, history and settings, as a few small types with one job each.

mod bindings;
mod clock;
mod config;
pub(crate) mod disk;
mod disk_folder;
mod fairness;
mod game_file;
mod games;
mod history;
mod key;
mod person;
mod player_list;
mod players;
mod practice;
mod record_file;
mod record_folders;
mod records;
mod retries;
mod reviews;
mod settings_file;
mod spelling;
pub(crate) mod storage;
mod table_cache;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod tips;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use jiff::civil::Date;

pub(crate) use self::bindings::Binding;
pub(crate) use self::clock::Clock;
pub(crate) use self::config::{Animation, Colours, Config, HangmanArt, LionView, ThemeName};
use self::disk_folder::DiskFolder;
pub(crate) use self::game_file::GameFile;
pub(crate) use self::games::{Games, SavedGame, SavedGameOf};
pub(crate) use self::history::{History, Outcome, Summary};
pub(crate) use self::key::Key;
pub(crate) use self::person::Person;
use self::players::PlayerSource;
pub(crate) use self::players::Players;
pub(crate) use self::practice::{Practice, PuzzleId, PuzzleResult, PuzzleTries, ThemeRecord};
pub(crate) use self::record_file::{NewRecord, RecordFile, RecordWriter};
use self::record_folders::RecordFolders;
pub(crate) use self::records::{Leaderboard, PlayerRecord};
pub(crate) use self::retries::FailedSaves;
use self::reviews::ReviewCache;
pub(crate) use self::settings_file::{Settings, SettingsFile};
pub(crate) use self::spelling::SpellingTable;
use self::storage::{Documents, GameRecords, GuestProfile, SharedScores};
use self::table_cache::TableFiles;
pub(crate) use self::tables::{Menu, SavedTable, Tables};
use self::tips::SeenTips;
pub(crate) use self::tips::Tips;
use crate::catalogue::{GameId, HostFiles, Options};
use crate::content::FileProblem;
use crate::engine::{RecordId, Seed, TableCache};

/// All that is kept for one player. Clones share their caches.
#[derive(Clone)]
pub(crate) struct Store {
    pub clock: Clock,
    pub settings: SettingsFile,
    pub players: Players,
    pub games: Games,
    pub reviews: ReviewCache,
    pub puzzles: PuzzleTries,
    pub tables: Tables,
    pub tips: SeenTips,
    pub failed_saves: FailedSaves,
    documents: Arc<dyn Documents>,
    /// What can be worked out again.
    cache: Arc<dyn Documents>,
    /// `None` for a local player.
    server: Option<Arc<AsGuest>>,
}

/// What a server gives one of its guests, besides somewhere to keep things.
pub(crate) struct AsGuest {
    pub host_files: HostFiles,
    pub scores: Arc<dyn SharedScores>,
}

/// Whose a store is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    /// Whoever runs the program.
    LocalPlayer,
    /// A visitor to a server, who has limits, and has no files.
    Guest,
}

/// What every part of a store that saves things is given.
#[derive(Clone)]
struct Backing {
    documents: Arc<dyn Documents>,
    owner: Owner,
    players: Players,
    clock: Clock,
    failed_saves: FailedSaves,
}

impl Backing {
    /// Removes a game or a table, which any other window that has it open then loses.
    fn remove_claimed(
        &self,
        id: &RecordId,
        remove: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        let claim = self.documents.claim(id);
        remove()?;
        claim.remove();
        Ok(())
    }
}

impl Store {
    /// `RECESS_HOME`, or else the platform's folders.
    pub(crate) fn locate() -> Self {
        if let Some(home) = std::env::var_os("RECESS_HOME").filter(|home| !home.is_empty()) {
            return Self::at(home.as_ref());
        }
        match etcetera::choose_base_strategy() {
            Ok(base) => Self::on_disk(
                &base.config_dir().join("recess"),
                &base.data_dir().join("recess"),
                &base.cache_dir().join("recess"),
                Clock::System,
            ),
            Err(_) => Self::at(Path::new(".recess")),
        }
    }

    pub(crate) fn at(home: &Path) -> Self {
        Self::on_disk(home, home, &home.join("cache"), Clock::System)
    }

    pub(crate) fn frozen_at(self, now: jiff::civil::DateTime) -> Self {
        Self::on_disk(
            &self.path(""),
            &self.path(""),
            &self.cache.path(""),
            Clock::Frozen(now),
        )
    }

    fn on_disk(settings: &Path, home: &Path, cache: &Path, clock: Clock) -> Self {
        let settings = SettingsFile(Arc::new(DiskFolder(settings.to_owned())));
        let folder = DiskFolder(home.to_owned());
        let backing = Backing {
            documents: Arc::new(folder.clone()),
            owner: Owner::LocalPlayer,
            players: Players::new(PlayerSource::Home {
                folder,
                settings: settings.clone(),
            }),
            clock,
            failed_saves: FailedSaves::default(),
        };
        let records = Arc::new(RecordFolders::new(home, cache));
        Self {
            settings,
            ..Self::new(backing, records, Arc::new(DiskFolder(cache.to_owned())))
        }
    }

    /// The store of a server's guest. `failed_saves` may outlast the visit.
    pub(crate) fn for_guest<S: Documents + GameRecords + GuestProfile + 'static>(
        storage: Arc<S>,
        guest: AsGuest,
        clock: Clock,
        failed_saves: FailedSaves,
    ) -> Self {
        let backing = Backing {
            documents: storage.clone(),
            owner: Owner::Guest,
            players: Players::new(PlayerSource::Guest(storage.clone())),
            clock,
            failed_saves,
        };
        Self {
            server: Some(Arc::new(guest)),
            ..Self::new(backing, storage.clone(), storage)
        }
    }

    fn new(backing: Backing, records: Arc<dyn GameRecords>, cache: Arc<dyn Documents>) -> Self {
        Self {
            clock: backing.clock,
            settings: SettingsFile(Arc::clone(&backing.documents)),
            players: backing.players.clone(),
            games: Games::new(backing.clone(), records),
            reviews: ReviewCache(Arc::clone(&cache)),
            puzzles: PuzzleTries(backing.clone()),
            tables: Tables {
                backing: backing.clone(),
            },
            tips: SeenTips(Arc::clone(&backing.documents)),
            failed_saves: backing.failed_saves,
            documents: backing.documents,
            cache,
            server: None,
        }
    }

    pub(crate) fn owner(&self) -> Owner {
        if self.server.is_some() {
            Owner::Guest
        } else {
            Owner::LocalPlayer
        }
    }

    /// A file or a folder in a local player's data folder.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.documents.path(name)
    }

    /// Where a local player's solved tables are kept.
    pub(crate) fn table_cache(&self) -> Arc<dyn TableCache> {
        Arc::new(TableFiles(self.cache.path("")))
    }

    /// A game's default options, with the player's names and packs.
    pub(crate) fn options(&self, game: GameId) -> Options {
        let mut names = self.players.seat_names();
        if let Some(server) = &self.server {
            // A guest's store has no other players, only names for the other seats.
            names.extend(self.settings.load().config.names.into_iter().skip(1));
            return server.host_files.options(game, &names);
        }
        let mut options = Options::new(game, &names);
        options.offer_packs(|| {
            let mut packs = disk::entries(&self.path("packs")).unwrap_or_default();
            packs.retain(|path| path.is_dir());
            packs.sort();
            packs
        });
        options
    }

    /// The history and, on a server, the leaderboards that its guests share.
    pub(crate) fn history_with_shared_boards(&self) -> History {
        let mut history = self.games.history();
        let Some(server) = self
            .server
            .as_ref()
            .filter(|server| server.scores.are_shown())
        else {
            return history;
        };
        let boards = GameId::ALL
            .into_iter()
            .map(|game| Ok((game, server.scores.leaderboards(game)?)));
        match boards.collect() {
            Ok(boards) => history.shared_boards = Some(boards),
            Err(error) => history
                .problems
                .push(FileProblem::unreadable(&error).in_file(Path::new("leaderboards"))),
        }
        history
    }

    /// On a server, every guest's score at one day's challenge, the lowest first.
    pub(crate) fn shared_daily_scores(&self, game: GameId, day: Date) -> Option<Vec<f64>> {
        // The server's log has the cause of a failure, and the screen does without.
        Some(
            self.server
                .as_ref()
                .filter(|server| server.scores.are_shown())?
                .scores
                .daily_scores(game, day)
                .unwrap_or_default(),
        )
    }

    /// Removes the summaries and reviews that have been worked out, since they hold names.
    pub(crate) fn clear_summaries(&self) -> io::Result<()> {
        let cached = disk::entries(&self.cache.path("")).map_err(io::Error::other)?;
        let mut summaries = cached
            .iter()
            .filter(|path| path.extension().is_some_and(|end| end == "json"));
        summaries.try_for_each(std::fs::remove_file)
    }

    /// Removes the temporary files that killed copies left behind.
    pub(crate) fn sweep(&self) {
        self.settings.0.sweep();
        self.documents.sweep();
        self.cache.sweep();
    }
}

/// A seed that nobody chose. The rules may not make one, since they know no global generator.
pub(crate) fn fresh_seed() -> Seed {
    Seed::sayable(rand::random())
}
