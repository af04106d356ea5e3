//! A game that is written to disk after everything that a player does.

use std::fs;
use std::io;
use std::path::PathBuf;

use jiff::civil::Date;

use super::backlog::Save;
use super::disk::{not_saving, sync_folder_of, write_whole};
use super::fairness::Witness;
use super::record_file::{record_text, setup_text};
use super::{Claim, Folder, RecordFile, Store, fresh_seed, text_file};
use crate::catalogue::{PerGame, Playable};
use crate::content::{FileError, FileProblem};
use crate::engine::{BadSetup, Header, IllegalMove, Params, Playthrough, RecordId, Seat, Seed};
use crate::text;

pub(crate) struct SavedGame<G: Playable> {
    game: Playthrough<G>,
    store: Store,
    claim: Option<Claim>,
    setup_text: Option<String>,
    /// Why the last save failed.
    pub save_error: Option<String>,
}

pub(crate) struct SavedGameOf;

impl PerGame for SavedGameOf {
    type Of<G: Playable> = SavedGame<G>;
}

impl Store {
    /// A new game from loaded parameters. With no seed typed, it gets a fresh one.
    pub(crate) fn begin<P: Params<Game: Playable>>(
        &self,
        params: &P,
        typed_seed: &str,
    ) -> Result<SavedGame<P::Game>, BadSetup> {
        let chosen_seed = !text::clean(typed_seed).is_empty();
        let seed = if chosen_seed {
            Seed::new(typed_seed)
        } else {
            params.fresh_seed(&|kind| self.history().tags(P::Game::GAME, kind), &mut fresh_seed)
        };
        let setup = params.setup(&seed)?;
        let header =
            Header { chosen_seed, custom: params.is_custom(), ..self.header::<P::Game>(seed) };
        let game = Playthrough::begin(header, setup)?;
        if chosen_seed {
            self.note_luck_seen(&game.header, Witness::Anyone);
        }
        Ok(SavedGame::adopt(self, game))
    }

    /// A day's challenge, from its loaded parameters.
    pub(crate) fn begin_daily<P: Params<Game: Playable>>(
        &self,
        params: &P,
        date: Date,
    ) -> Result<SavedGame<P::Game>, BadSetup> {
        let seed = Seed::new(&format!("daily-{date}"));
        let setup = params.setup(&seed)?;
        // The first release noted no seeds, but its records tell.
        let history = self.history();
        let chosen_seed = history
            .of(P::Game::GAME)
            .any(|other| other.header.chosen_seed && other.header.seed == seed);
        let header = Header { chosen_seed, daily: Some(date), ..self.header::<P::Game>(seed) };
        Ok(SavedGame::adopt(self, Playthrough::begin(header, setup)?))
    }

    /// A room's game, from its loaded parameters and a seed that nobody has seen.
    pub(crate) fn begin_in_room<P: Params<Game: Playable>>(
        &self,
        params: &P,
        seed: &Seed,
    ) -> Result<SavedGame<P::Game>, BadSetup> {
        let header = Header { custom: params.is_custom(), ..self.header::<P::Game>(seed.clone()) };
        Ok(SavedGame::adopt(self, Playthrough::begin(header, params.setup(seed)?)?))
    }

    /// A game of this store's, finished or not.
    pub(crate) fn reopen<G: Playable>(&self, id: &RecordId) -> Result<SavedGame<G>, FileError> {
        let [playing, finished] = [Folder::Playing, Folder::Finished]
            .map(|folder| self.folder(folder).join(format!("{}-{id}.toml", G::ID)));
        SavedGame::resume(
            self,
            &RecordFile::read(if finished.exists() { &finished } else { &playing })?,
        )
    }

    /// Adds a game that was finished in a room to a player's own history.
    pub(crate) fn keep_copy<G: Playable>(&self, game: &Playthrough<G>) -> io::Result<()> {
        let text = record_text(game, &setup_text::<G>(game.setup())?)?;
        write_whole(&self.record_path(&game.header, Folder::Finished), &text)
    }

    fn header<G: Playable>(&self, seed: Seed) -> Header {
        Header::new::<G>(self.new_id(), seed, self.now())
    }

    /// Notes that the coach, or the luck to come, has been seen from an unfinished game.
    pub(crate) fn note_assisted<G: Playable>(&self, game: &Playthrough<G>) {
        if game.is_over() {
            return;
        }
        self.note_luck_seen(&game.header, Witness::Player(game.state().name(Seat(0))));
        // A copy that has it open finds the note when it next saves. Otherwise resuming does.
        if self.claim(&game.header.id).is_some()
            && let Ok(file) = RecordFile::read(&self.record_path(&game.header, Folder::Playing))
        {
            _ = SavedGame::<G>::resume(self, &file);
        }
    }

    fn record_path(&self, header: &Header, folder: Folder) -> PathBuf {
        self.folder(folder).join(format!("{}-{}.toml", header.game, header.id))
    }
}

impl<G: Playable> SavedGame<G> {
    /// A new game that goes on from a move of another.
    pub(crate) fn branch(store: &Store, game: &Playthrough<G>, moves: usize) -> Self {
        let mut branch = game.branch(moves, store.new_id());
        branch.header.date = store.now();
        Self::adopt(store, branch)
    }

    /// The same game from its start, for the next person at the keyboard.
    pub(crate) fn hand_on(
        store: &Store,
        game: &Playthrough<G>,
        name: &str,
    ) -> Result<Self, BadSetup> {
        let setup = G::hand_on(game.setup(), name)
            .ok_or_else(|| BadSetup("This game cannot be handed on.".into()))?;
        let header = Header {
            chosen_seed: true,
            custom: game.header.custom,
            ..store.header::<G>(game.header.seed.clone())
        };
        Ok(Self::adopt(store, Playthrough::begin(header, setup)?))
    }

    /// Goes on with a saved game. If another copy has it open, this one plays on under a new id.
    pub(crate) fn resume(store: &Store, file: &RecordFile) -> Result<Self, FileError> {
        if file.path.starts_with(store.folder(Folder::Finished)) {
            return Ok(Self::unsaved(store, file.replay::<G>()?, None));
        }
        let claim = store.claim(&file.header.id);
        // The other copy may have moved on between the first reading and the lock.
        let file = RecordFile::read(&file.path)?;
        if file.game != G::GAME {
            return Err(FileProblem::new("has been replaced by another game").in_file(&file.path));
        }
        let mut game = file.replay::<G>()?;
        if claim.is_none() {
            return Ok(Self::branch(store, &game, game.steps().len()));
        }
        game.play_chance_moves();
        let mut saved = Self::unsaved(store, game, claim);
        let places = [Folder::Playing, Folder::Finished].map(|folder| saved.path(folder));
        // A copy or a restored backup is a second try, and must not overwrite the first.
        if places.iter().any(|place| *place != file.path && place.exists()) {
            saved.game = saved.game.branch(saved.game.steps().len(), store.new_id());
            saved.claim = store.claim(&saved.game.header.id);
        }
        _ = fs::rename(&file.path, saved.path(Folder::Playing));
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
        Self { game, store: store.clone(), claim, setup_text: None, save_error: None }
    }

    pub(crate) fn game(&self) -> &Playthrough<G> {
        &self.game
    }

    /// Makes a change and saves it.
    pub(crate) fn change(
        &mut self,
        change: impl FnOnce(&mut Playthrough<G>) -> Result<(), IllegalMove>,
    ) -> Result<(), IllegalMove> {
        change(&mut self.game)?;
        if self.game.header.branched_from.is_some() {
            let witness = Witness::Player(self.game.state().name(Seat(0)));
            self.store.note_luck_seen(&self.game.header, witness);
        }
        self.save();
        Ok(())
    }

    /// Where the final report is, in a game that has one written.
    pub(crate) fn results_path(&self) -> Option<PathBuf> {
        let name = format!("{}-{}.txt", G::ID, self.game.header.id);
        let is_due = self.game.is_over()
            && self.game.state().writes_results_file()
            && !self.store.belongs_to_guest();
        is_due.then(|| self.store.data.join("results").join(name))
    }

    fn path(&self, folder: Folder) -> PathBuf {
        self.store.record_path(&self.game.header, folder)
    }

    fn save(&mut self) {
        let first_seat = self.game.state().name(Seat(0)).to_owned();
        self.store.check_fairness(&mut self.game.header, &first_seat);
        let saved = self.filing().and_then(|save| save());
        self.save_error = saved.err().map(|error| not_saving(&error));
        if self.save_error.is_none() && self.game.is_over() {
            self.claim = None;
        }
    }

    /// All that has to be written for the game as it stands.
    fn filing(&mut self) -> io::Result<Save> {
        let setup =
            self.setup_text.take().map_or_else(|| setup_text::<G>(self.game.setup()), Ok)?;
        let text = record_text(&self.game, self.setup_text.insert(setup))?;
        let playing = self.path(Folder::Playing);
        if !self.game.is_over() {
            return Ok(Box::new(move || write_whole(&playing, &text)));
        }
        let finished = self.path(Folder::Finished);
        let folder = self.store.folder(Folder::Finished);
        let lock = self.store.lock_path(&self.game.header.id);
        let results_path = self.results_path().map(|path| (path, self.report()));
        Ok(Box::new(move || {
            // Written and then moved, so that the game is never in both folders or in neither.
            write_whole(&playing, &text)?;
            fs::create_dir_all(&folder)?;
            fs::rename(&playing, &finished)?;
            sync_folder_of(&finished);
            _ = fs::remove_file(&lock);
            results_path.as_ref().map_or(Ok(()), |(path, report)| write_whole(path, report))
        }))
    }

    fn report(&self) -> String {
        let state = self.game.state();
        let title = format!("{}, {}", state.title(), self.game.header.date.date());
        text_file(&[vec![title, self.game.headline(), String::new()], state.report()].concat())
    }
}

impl<G: Playable> Drop for SavedGame<G> {
    fn drop(&mut self) {
        if self.save_error.is_some()
            && let Ok(save) = self.filing()
        {
            self.store.backlog.retry("game", save, self.claim.take());
        }
    }
}
