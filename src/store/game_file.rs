//! The file of one game that is being played.

use std::fs;
use std::io;
use std::path::PathBuf;

use super::disk::{not_saving, sync_folder_of, text_file, write_whole};
use super::fairness::SeenBy;
use super::history_index::Folder;
use super::locks::WriteLock;
use super::record_file::{record_text, setup_text};
use super::retries::Save;
use super::{Games, Owner};
use crate::catalogue::Playable;
use crate::engine::{Playthrough, Seat};

/// Writes one game's record. If the last write failed, dropping it hands that on to be tried again.
pub(crate) struct GameFile {
    games: Games,
    lock: Option<WriteLock>,
    /// The part of the record that never changes, once it has been written out.
    setup_text: Option<String>,
    failed: Option<Save>,
}

impl GameFile {
    pub(super) fn new(games: &Games, lock: Option<WriteLock>) -> Self {
        Self {
            games: games.clone(),
            lock,
            setup_text: None,
            failed: None,
        }
    }

    /// Saves a game that has been played on. An error is a sentence for the player.
    pub(crate) fn save_change<G: Playable>(
        &mut self,
        game: &mut Playthrough<G>,
    ) -> Result<(), String> {
        // Playing on in a branch shows the luck of the game that it came from.
        if game.header.branched_from.is_some() {
            self.games
                .seen_luck
                .note(&game.header, SeenBy::Player(game.state().name(Seat(0))));
        }
        self.save(game)
    }

    /// Saves a game, first marking it unranked if its luck has been seen elsewhere.
    pub(super) fn save<G: Playable>(&mut self, game: &mut Playthrough<G>) -> Result<(), String> {
        let first_seat = game.state().name(Seat(0)).to_owned();
        self.games
            .seen_luck
            .check_fairness(&mut game.header, &first_seat);
        let save = self
            .pending_save(game)
            .map_err(|error| not_saving(&error))?;
        if let Err(error) = save() {
            self.failed = Some(save);
            return Err(not_saving(&error));
        }
        self.failed = None;
        if game.is_over() {
            self.lock = None;
        }
        Ok(())
    }

    /// Where the final report goes, in a finished game that has one.
    pub(crate) fn results_path<G: Playable>(&self, game: &Playthrough<G>) -> Option<PathBuf> {
        let dir = &self.games.dir;
        let is_due =
            game.is_over() && game.state().writes_results_file() && dir.owner != Owner::Guest;
        is_due.then(|| {
            dir.path
                .join("results")
                .join(format!("{}-{}.txt", G::ID, game.header.id))
        })
    }

    /// All that has to be written for the game as it stands.
    fn pending_save<G: Playable>(&mut self, game: &Playthrough<G>) -> io::Result<Save> {
        let setup = match &self.setup_text {
            Some(setup) => setup,
            None => self.setup_text.insert(setup_text::<G>(game.setup())?),
        };
        let text = record_text(game, setup)?;
        let playing = self.games.path(&game.header, Folder::Playing);
        if !game.is_over() {
            return Ok(Box::new(move || write_whole(&playing, &text)));
        }
        let finished = self.games.path(&game.header, Folder::Finished);
        let folder = self.games.index.folder(Folder::Finished);
        let lock = self.games.dir.locks.path(&game.header.id);
        let results = self
            .results_path(game)
            .map(|path| (path, final_report(game)));
        Ok(Box::new(move || {
            // Written and then moved, so that the game is never in both folders or in neither.
            write_whole(&playing, &text)?;
            fs::create_dir_all(&folder)?;
            fs::rename(&playing, &finished)?;
            sync_folder_of(&finished);
            _ = fs::remove_file(&lock);
            results
                .as_ref()
                .map_or(Ok(()), |(path, report)| write_whole(path, report))
        }))
    }
}

fn final_report<G: Playable>(game: &Playthrough<G>) -> String {
    let state = game.state();
    let title = format!("{}, {}", state.title(), game.header.date.date());
    text_file(&[vec![title, game.headline(), String::new()], state.report()].concat())
}

impl Drop for GameFile {
    fn drop(&mut self) {
        if let Some(save) = self.failed.take() {
            self.games
                .dir
                .failed_saves
                .try_or_keep("game", save, self.lock.take());
        }
    }
}
