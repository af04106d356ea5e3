//! A game that is written to disk after everything that a player does.

use std::fs;
use std::io;
use std::path::PathBuf;

use jiff::civil::Date;

use super::record_file::{record_text, setup_text};
use super::{Claim, RecordFile, Store, fresh_seed, not_saving, write_whole};
use crate::catalogue::{Options, Playable};
use crate::content::{FileError, Mistake};
use crate::engine::{BadSetup, Header, IllegalMove, Playthrough, Seed};
use crate::text;

pub(crate) struct SavedGame<G: Playable> {
    game: Playthrough<G>,
    store: Store,
    claim: Option<Claim>,
    setup_text: Option<String>,
    /// Why the last save failed.
    pub trouble: Option<String>,
    /// Where the final report was written.
    pub keepsake: Option<PathBuf>,
}

impl Store {
    pub(super) fn folder(&self, finished: bool) -> PathBuf {
        self.data.join(if finished { "finished" } else { "playing" })
    }

    /// Whether a record is among the finished games.
    pub(crate) fn is_filed(&self, path: &std::path::Path) -> bool {
        path.starts_with(self.folder(true))
    }

    /// Notes that the coach, or the luck to come, has been seen from an unfinished game.
    pub(crate) fn note_assisted<G: Playable>(&self, game: &Playthrough<G>) {
        let path = self.folder(false).join(format!("{}-{}.toml", G::ID, game.header.id));
        if !game.is_over()
            && self.claim(&game.header.id).is_some()
            && let Ok(mut saved) =
                RecordFile::read(&path).and_then(|file| SavedGame::<G>::resume(self, &file))
        {
            saved.assist();
        }
    }
}

impl<G: Playable> SavedGame<G> {
    /// A new game from loaded options.
    pub(crate) fn begin(
        store: &Store,
        options: &Options,
        daily: Option<Date>,
    ) -> Result<Self, BadSetup> {
        let chosen = !text::clean(&options.seed).is_empty();
        let seed = if chosen {
            Seed::new(&options.seed)
        } else {
            let seen = G::unrepeated(options)
                .map(|kind| store.history().tags(G::GAME, kind))
                .unwrap_or_default();
            G::fresh_seed(options, &seen, &mut fresh_seed)
        };
        let setup = G::setup(options, &seed)?;
        let header = Header {
            chosen_seed: chosen && daily.is_none(),
            custom: options.is_custom(),
            daily,
            ..Header::new::<G>(store.new_id(), seed, store.now())
        };
        Ok(Self::adopt(store, Playthrough::begin(header, setup)?))
    }

    /// A new game that goes on from a move of another.
    pub(crate) fn branch(store: &Store, game: &Playthrough<G>, moves: usize) -> Self {
        let mut branch = game.branch(moves, store.new_id());
        branch.header.date = store.now();
        Self::adopt(store, branch)
    }

    /// Goes on with a saved game. If another copy has it open, this one plays on under a new id.
    pub(crate) fn resume(store: &Store, file: &RecordFile) -> Result<Self, FileError> {
        let claim = store.claim(&file.header.id);
        // The other copy may have moved on between the first reading and the lock.
        let file = RecordFile::read(&file.path)?;
        if file.game != G::GAME {
            return Err(Mistake::new("has been replaced by another game").in_file(&file.path));
        }
        let mut game = file.replay::<G>()?;
        if claim.is_none() {
            return Ok(Self::branch(store, &game, game.steps().len()));
        }
        game.settle();
        let mut saved = Self::unsaved(store, game, claim);
        // A copy, or a restored backup, shares its id with the original and must not overwrite it.
        if saved.path(false) != file.path || saved.path(true).exists() {
            saved.game.header.id = store.new_id();
            saved.claim = store.claim(&saved.game.header.id);
            _ = fs::rename(&file.path, saved.path(false));
        }
        saved.save();
        Ok(saved)
    }

    fn adopt(store: &Store, game: Playthrough<G>) -> Self {
        let claim = store.claim(&game.header.id);
        let mut saved = Self::unsaved(store, game, claim);
        saved.save();
        saved
    }

    fn unsaved(store: &Store, game: Playthrough<G>, claim: Option<Claim>) -> Self {
        Self { game, store: store.clone(), claim, setup_text: None, trouble: None, keepsake: None }
    }

    pub(crate) fn game(&self) -> &Playthrough<G> {
        &self.game
    }

    pub(crate) fn play(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        self.change(|game| game.play(mv))
    }

    pub(crate) fn undo(&mut self) -> Result<(), IllegalMove> {
        self.change(Playthrough::undo)
    }

    pub(crate) fn redo(&mut self) -> Result<(), IllegalMove> {
        self.change(Playthrough::redo)
    }

    pub(crate) fn resign(&mut self) {
        _ = self.change(|game| {
            game.resign();
            Ok(())
        });
    }

    /// Notes that a hint was shown.
    pub(crate) fn assist(&mut self) {
        _ = self.change(|game| {
            game.header.assisted = true;
            Ok(())
        });
    }

    fn change(
        &mut self,
        change: impl FnOnce(&mut Playthrough<G>) -> Result<(), IllegalMove>,
    ) -> Result<(), IllegalMove> {
        IllegalMove::unless(!self.game.is_over(), "The game is over.")?;
        change(&mut self.game)?;
        self.save();
        Ok(())
    }

    fn name(&self) -> String {
        format!("{}-{}", G::ID, self.game.header.id)
    }

    fn path(&self, finished: bool) -> PathBuf {
        self.store.folder(finished).join(self.name() + ".toml")
    }

    fn save(&mut self) {
        self.trouble = self.write().err().map(|error| not_saving(&error));
    }

    fn write(&mut self) -> io::Result<()> {
        let setup =
            self.setup_text.take().map_or_else(|| setup_text::<G>(self.game.setup()), Ok)?;
        let text = record_text(&self.game, self.setup_text.insert(setup))?;
        write_whole(&self.path(false), &text)?;
        if self.game.is_over() {
            // Written and then moved, so that the game is never in both folders or in neither.
            fs::create_dir_all(self.store.folder(true))?;
            fs::rename(self.path(false), self.path(true))?;
            _ = fs::remove_file(self.store.lock_path(&self.game.header.id));
            self.claim = None;
            let state = self.game.state();
            if state.keepsake() {
                let top = vec![
                    format!("{}, {}", state.title(), self.game.header.date.date()),
                    self.game.headline(),
                    String::new(),
                ];
                self.keepsake = Some(self.store.keep(
                    "results",
                    &self.name(),
                    &[top, state.report()].concat(),
                )?);
            }
        }
        Ok(())
    }
}
