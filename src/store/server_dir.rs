//! A server's folder: its lock, its key and its pass phrase, and what it offers to guests.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::write_whole;
use super::{Clock, DataDir, GuestId, GuestList, History, Owner, Store, Summary};
use crate::catalogue::{GameId, Options};
use crate::content::Source;
use crate::engine::Seed;

/// The `serve` folder of a running server.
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
        Ok(Arc::new(Self {
            folder,
            host: host.clone(),
            host_files,
            guests,
            _lock: lock,
        }))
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
        let host_files = self
            .host_files
            .iter()
            .find(|options| options.game() == game);
        let mut options = host_files
            .cloned()
            .unwrap_or_else(|| Options::new(game, &[]));
        options.name(names);
        options.forbid_paths();
        options
    }

    pub(crate) fn has_host_file(&self, game: GameId) -> bool {
        self.host_files.iter().any(|options| options.game() == game)
    }

    fn guest_store(self: &Arc<Self>, name: &str) -> Store {
        let dir = DataDir::new(
            &self.folder.join("guests").join(name),
            Owner::Guest,
            Clock::System,
        );
        Store {
            server: Some(Arc::clone(self)),
            ..Store::new(dir)
        }
    }

    /// Adds every other guest's ranked games to the history of the guest whose folder is `own`.
    pub(super) fn add_rivals(self: &Arc<Self>, mut history: History, own: &Path) -> History {
        for guest in self.guests.all() {
            let home = self.home(&guest.id);
            if home.data == own {
                // Their copy of a room's game speaks for them alone, as each rival's does.
                history.games = history
                    .games
                    .iter()
                    .map(|summary| of_one(summary, &guest.name))
                    .collect();
                continue;
            }
            let games = home.games.history().games;
            let ranked = games.iter().filter(|summary| summary.ranked_in().is_some());
            history
                .rivals
                .extend(ranked.map(|summary| of_one(summary, &guest.name)));
        }
        history
    }

    /// Where someone's own settings and games are.
    pub(crate) fn home(self: &Arc<Self>, guest: &GuestId) -> Store {
        if guest.is_host() {
            self.host.clone()
        } else {
            self.guest_store(guest.as_str())
        }
    }

    /// Writes a race's results for the host, and returns where.
    pub(crate) fn file_results(&self, name: &str, csv: &str) -> io::Result<PathBuf> {
        let path = self
            .folder
            .join("results")
            .join(format!("{}-{name}.csv", self.host.clock.today()));
        write_whole(&path, csv).map(|()| path)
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
    use crate::store::owner::MOST_TABLES;
    use crate::store::{Config, SavedTable};

    #[test]
    fn a_guest_keeps_only_so_many_tables_and_can_still_change_those() {
        let home = tempfile::tempdir().unwrap();
        let host = Store::at(home.path());
        let guest = ServerDir::open(&host, Vec::new())
            .unwrap()
            .guest_store("ana");
        let rename = |saved: &mut SavedTable, name: &str| {
            saved.change(|table: &mut Table| table.name = name.into());
            saved.save_error.clone()
        };
        let open = |store: &Store| SavedTable::new(&store.tables, Config::default().blank_table());
        for store in [&host, &guest] {
            for _ in 0..MOST_TABLES {
                assert_eq!(rename(&mut open(store), "Kept"), None);
            }
        }
        assert_eq!(rename(&mut open(&host), "One more"), None);
        assert!(
            rename(&mut open(&guest), "One more")
                .unwrap()
                .contains("may keep 100 tables")
        );
        let mut kept = guest.tables.all().0;
        assert_eq!(kept.len(), MOST_TABLES);
        assert_eq!(rename(&mut kept[0], "Changed"), None);
    }
}
