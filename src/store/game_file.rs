//! The file of one game that is being played.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::disk::{not_saving, text_file};
use super::fairness::SeenBy;
use super::retries::Save;
use super::storage::{Claim, Folder};
use super::{Games, Owner, RecordWriter};
use crate::catalogue::Playable;
use crate::engine::{Playthrough, RecordId, Seat};

/// Writes one game's record. If the last write failed, dropping it hands that on to be tried again.
pub(crate) struct GameFile {
    games: Games,
    /// `None` once the game is over and saved.
    claim: Option<Arc<dyn Claim>>,
    writer: RecordWriter,
    failed: Option<(RecordId, Save)>,
    /// Set while the record is to be removed if the game is left.
    unplayed: Option<Unplayed>,
}

/// A new game as it was opened.
struct Unplayed {
    path: PathBuf,
    last_move: Option<usize>,
    is_assisted: bool,
}

impl GameFile {
    pub(super) fn new(games: &Games, claim: Option<Arc<dyn Claim>>) -> Self {
        Self {
            games: games.clone(),
            claim,
            writer: RecordWriter::default(),
            failed: None,
            unplayed: None,
        }
    }

    /// Has the record removed if the game is left before anyone has moved or asked for a hint.
    pub(crate) fn remove_unless_played<G: Playable>(&mut self, game: &Playthrough<G>) {
        self.unplayed = Some(Unplayed {
            path: self.games.path(&game.header, Folder::Playing),
            last_move: game.last_by_person(),
            is_assisted: game.header.assisted,
        });
    }

    /// Whether another window has opened the game since, so that this one writes no more.
    pub(crate) fn is_taken_over(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| !claim.is_held())
    }

    /// Saves a game that has been played on. An error is a sentence for the player.
    pub(crate) fn save_change<G: Playable>(
        &mut self,
        game: &mut Playthrough<G>,
    ) -> Result<(), String> {
        self.unplayed.take_if(|opened| {
            game.is_over()
                || game.last_by_person() != opened.last_move
                || game.header.assisted != opened.is_assisted
        });
        // Playing on in a branch shows the luck of the game that it came from.
        if game.header.branched_from.is_some() {
            self.games.seen_luck.note(&game.header, SeenBy::FirstPlayer);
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
            self.failed = Some((game.header.id.clone(), save));
            return Err(not_saving(&error));
        }
        self.failed = None;
        if game.is_over()
            && !self.is_taken_over()
            && let Some(claim) = self.claim.take()
        {
            claim.remove();
        }
        Ok(())
    }

    /// Where the final report goes, in a finished game that has one.
    pub(crate) fn results_path<G: Playable>(&self, game: &Playthrough<G>) -> Option<PathBuf> {
        Some(self.games.backing.documents.path(&self.results_name(game)?))
    }

    fn results_name<G: Playable>(&self, game: &Playthrough<G>) -> Option<String> {
        let is_due = game.is_over()
            && game.state().writes_results_file()
            && self.games.backing.owner != Owner::Guest;
        is_due.then(|| format!("results/{}-{}.txt", G::ID, game.header.id))
    }

    /// All that has to be written for the game as it stands.
    fn pending_save<G: Playable>(&mut self, game: &Playthrough<G>) -> io::Result<Save> {
        let record = self.writer.record(game)?;
        let results = self
            .results_name(game)
            .map(|name| (name, final_report(game)));
        let records = Arc::clone(&self.games.records);
        let documents = Arc::clone(&self.games.backing.documents);
        let claim = self.claim.clone();
        Ok(Box::new(move || {
            let mut write = || {
                records.write(&record)?;
                results
                    .as_ref()
                    .map_or(Ok(()), |(name, report)| documents.write(name, report))
            };
            match &claim {
                Some(claim) => claim.write(&mut write).unwrap_or(Ok(())),
                None => write(),
            }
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
        if let Some(Unplayed { path, .. }) = self.unplayed.take()
            && !self.is_taken_over()
            && let Some(claim) = self.claim.take()
        {
            let records = Arc::clone(&self.games.records);
            let remove = move || {
                if records.exists(&path) {
                    records.remove(&path)?;
                }
                claim.remove();
                Ok(())
            };
            self.games
                .backing
                .failed_saves
                .try_or_keep("game", None, Box::new(remove));
        } else if let Some((id, save)) = self.failed.take() {
            self.games
                .backing
                .failed_saves
                .try_or_keep("game", Some(id), save);
        }
    }
}
