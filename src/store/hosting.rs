//! A server's folder: its lock, its key and its pass phrase, and what it lends to guests.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::disk::write_whole;
use super::{GuestId, GuestList, History, Store, Summary};
use crate::catalogue::{GameId, Options};
use crate::content::Source;
use crate::engine::Seed;

/// The most games, tables and tries at puzzles that one guest may keep.
pub(crate) const MOST_GAMES: usize = 2000;
pub(super) const MOST_TABLES: usize = 100;
pub(super) const MOST_TRIES: usize = 20_000;

pub(crate) struct ServerDir {
    pub(super) folder: PathBuf,
    /// The host's own files.
    host: Store,
    /// Games whose word list or pack the host has chosen.
    host_files: Vec<Options>,
    pub guests: GuestList,
    /// Held, so that no second server uses the folder.
    _lock: File,
}

impl ServerDir {
    pub(crate) fn open(host: &Store, host_files: Vec<Options>) -> io::Result<Arc<Self>> {
        let folder = host.data.join("serve");
        fs::create_dir_all(&folder)?;
        #[cfg(unix)]
        fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        let lock = File::create(folder.join("lock"))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            return Err(io::Error::other(format!(
                "another Recess is serving from {}",
                folder.display()
            )));
        }
        let guests = GuestList::read(folder.join("guests"));
        Ok(Arc::new(Self { folder, host: host.clone(), host_files, guests, _lock: lock }))
    }

    /// The text of one of the server's files, which `make` supplies the first time.
    pub(crate) fn text_or(
        &self,
        name: &str,
        make: impl FnOnce() -> io::Result<String>,
    ) -> io::Result<String> {
        let path = self.folder.join(name);
        if !path.exists() {
            write_whole(&path, &make()?)?;
        }
        Ok(Source::read(&path).map_err(io::Error::other)?.text)
    }

    /// The host may write another in its file.
    pub(crate) fn phrase(&self) -> io::Result<Seed> {
        let half = || Seed::sayable(rand::random());
        let phrase =
            Seed::new(&self.text_or("phrase.txt", || Ok(format!("{}-{}\n", half(), half())))?);
        if phrase == Seed::new("") {
            let path = self.folder.join("phrase.txt");
            return Err(io::Error::other(format!(
                "{} is empty. Write a phrase in it, or delete it for a new one",
                path.display()
            )));
        }
        Ok(phrase)
    }

    /// A game's options for a guest or a room.
    pub(crate) fn options(&self, game: GameId, names: &[String]) -> Options {
        let host_files = self.host_files.iter().find(|options| options.game() == game);
        let mut options = host_files.cloned().unwrap_or_else(|| Options::new(game, &[]));
        options.name(names);
        options.forbid_paths();
        options
    }

    pub(crate) fn has_host_file(&self, game: GameId) -> bool {
        self.host_files.iter().any(|options| options.game() == game)
    }

    pub(super) fn store_at(self: &Arc<Self>, folder: &str, name: &str) -> Store {
        Store {
            server_dir: Some(Arc::clone(self)),
            ..Store::at(&self.folder.join(folder).join(name))
        }
    }

    /// Where someone's own settings and games are.
    pub(crate) fn home(self: &Arc<Self>, guest: &GuestId) -> Store {
        if guest.is_host() { self.host.clone() } else { self.store_at("guests", guest.as_str()) }
    }

    /// Writes a race's results for the host, and returns where.
    pub(crate) fn file_results(&self, name: &str, csv: &str) -> io::Result<PathBuf> {
        let path = self.folder.join("results").join(format!("{name}.csv"));
        write_whole(&path, csv).map(|()| path)
    }
}

impl Store {
    /// The history and, on a server, every guest's ranked games under their registered name.
    pub(crate) fn history_with_rivals(&self) -> History {
        let mut history = self.history();
        let Some(server_dir) = &self.server_dir else { return history };
        for guest in server_dir.guests.all() {
            let home = server_dir.home(&guest.id);
            if home.data == self.data {
                // Their copy of a room's game speaks for them alone, as each rival's does.
                history.games =
                    history.games.iter().map(|summary| of_one(summary, &guest.name)).collect();
                continue;
            }
            let games = home.history().games;
            let ranked = games.iter().filter(|summary| summary.ranked_in().is_some());
            history.rivals.extend(ranked.map(|summary| of_one(summary, &guest.name)));
        }
        history
    }

    /// Whether this is a guest's store that may take no more games.
    pub(crate) fn is_full(&self) -> bool {
        self.has_used_up(MOST_GAMES, &["playing", "finished"])
    }

    /// Whether this is a guest's store with so many files in some of its folders.
    pub(super) fn has_used_up(&self, most: usize, folders: &[&str]) -> bool {
        let count = |folder: &&str| fs::read_dir(self.data.join(folder)).map_or(0, Iterator::count);
        self.belongs_to_guest() && folders.iter().map(count).sum::<usize>() >= most
    }

    /// A message as its reader may see it. For a guest, it does not say where the host keeps things.
    pub(crate) fn without_paths(&self, message: &str) -> String {
        if !self.belongs_to_guest() {
            return message.into();
        }
        message.replace(&format!("{}{}", self.data.display(), std::path::MAIN_SEPARATOR), "")
    }
}

/// A game in which only one name keeps records.
fn of_one(summary: &Summary, name: &str) -> Arc<Summary> {
    let mut summary = summary.clone();
    for player in &mut summary.players {
        player.is_person &= player.name == name;
    }
    Arc::new(summary)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tip::Table;
    use crate::store::{Config, SavedTable};

    #[test]
    fn a_guest_keeps_only_so_many_tables_and_can_still_change_those() {
        let home = tempfile::tempdir().unwrap();
        let host = Store::at(home.path());
        let guest = ServerDir::open(&host, Vec::new()).unwrap().store_at("guests", "ana");
        let rename = |saved: &mut SavedTable, name: &str| {
            saved.change(|table: &mut Table| table.name = name.into());
            saved.save_error.clone()
        };
        let open = |store: &Store| SavedTable::new(store, Config::default().blank_table());
        for store in [&host, &guest] {
            for _ in 0..MOST_TABLES {
                assert_eq!(rename(&mut open(store), "Kept"), None);
            }
        }
        assert_eq!(rename(&mut open(&host), "One more"), None);
        assert!(rename(&mut open(&guest), "One more").unwrap().contains("may keep 100 tables"));
        let mut kept = guest.tables().0;
        assert_eq!(kept.len(), MOST_TABLES);
        assert_eq!(rename(&mut kept[0], "Changed"), None);
    }
}
