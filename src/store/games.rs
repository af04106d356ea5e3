//! A player's games: beginning them, resuming them, and listing them.

use std::fs;
use std::io;
use std::path::PathBuf;

use jiff::civil::Date;

use super::disk::write_whole;
use super::fairness::{SeenBy, SeenLuck};
use super::history_index::{Folder, HistoryIndex};
use super::locks::WriteLock;
use super::record_file::{record_text, setup_text};
use super::{DataDir, GameFile, History, MOST_GAMES, RecordFile, Summary, fresh_seed};
use crate::catalogue::{GameId, PerGame, Playable};
use crate::content::{FileError, FileProblem};
use crate::engine::{BadSetup, Header, Params, Playthrough, RecordId, Seat, Seed};
use crate::text;

/// A game that has just been opened, and the file that it is saved to.
pub(crate) struct SavedGame<G: Playable> {
    pub game: Playthrough<G>,
    pub file: GameFile,
    /// Why it could not be saved on opening.
    pub save_error: Option<String>,
}

/// Stands for [`SavedGame`] in an [`AnyGame`](crate::catalogue::AnyGame).
pub(crate) struct SavedGameOf;

impl PerGame for SavedGameOf {
    type Of<G: Playable> = SavedGame<G>;
}

/// The records in one data folder.
#[derive(Clone)]
pub(crate) struct Games {
    pub(super) dir: DataDir,
    pub(super) index: HistoryIndex,
    pub(super) seen_luck: SeenLuck,
}

impl Games {
    pub(super) fn new(dir: DataDir) -> Self {
        let index = HistoryIndex::new(&dir.path, dir.owner);
        Self {
            index,
            seen_luck: SeenLuck(dir.path.join("seeds")),
            dir,
        }
    }

    pub(crate) fn history(&self) -> History {
        self.index.history()
    }

    pub(crate) fn unfinished(&self) -> History {
        self.index.unfinished()
    }

    /// The few unfinished games that were begun last, for a list to show while the rest are read.
    pub(crate) fn latest_unfinished(&self, count: usize) -> History {
        self.index.latest_unfinished(count)
    }

    /// The game of each unfinished record. It reads no file.
    pub(crate) fn in_progress(&self) -> Vec<GameId> {
        self.index.in_progress()
    }

    /// Whether these are a guest's, who may keep no more.
    pub(crate) fn is_full(&self) -> bool {
        let folders = [Folder::Playing, Folder::Finished].map(|folder| self.index.folder(folder));
        self.dir.owner.has_used_up(MOST_GAMES, &folders)
    }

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
            params.fresh_seed(
                &|kind| self.history().tags(P::Game::GAME, kind),
                &mut fresh_seed,
            )
        };
        let setup = params.setup(&seed)?;
        let header = Header {
            chosen_seed,
            custom: params.is_custom(),
            ..self.header::<P::Game>(seed)
        };
        let game = Playthrough::begin(header, setup)?;
        if chosen_seed {
            self.seen_luck.note(&game.header, SeenBy::Anyone);
        }
        Ok(self.save_new(game))
    }

    /// A day's challenge, from its loaded parameters.
    pub(crate) fn begin_daily<P: Params<Game: Playable>>(
        &self,
        params: &P,
        date: Date,
    ) -> Result<SavedGame<P::Game>, BadSetup> {
        let seed = Seed::new(&format!("daily-{date}"));
        let setup = params.setup(&seed)?;
        // Not every record with a chosen seed has a note in the folder of seen luck.
        let history = self.history();
        let chosen_seed = history
            .of(P::Game::GAME)
            .any(|other| other.header.chosen_seed && other.header.seed == seed);
        let header = Header {
            chosen_seed,
            daily: Some(date),
            ..self.header::<P::Game>(seed)
        };
        Ok(self.save_new(Playthrough::begin(header, setup)?))
    }

    /// A room's game, from its loaded parameters and a seed that nobody has seen.
    pub(crate) fn begin_in_room<P: Params<Game: Playable>>(
        &self,
        params: &P,
        seed: &Seed,
    ) -> Result<SavedGame<P::Game>, BadSetup> {
        let header = Header {
            custom: params.is_custom(),
            ..self.header::<P::Game>(seed.clone())
        };
        Ok(self.save_new(Playthrough::begin(header, params.setup(seed)?)?))
    }

    /// A new game that goes on after so many moves of another.
    pub(crate) fn branch<G: Playable>(&self, game: &Playthrough<G>, moves: usize) -> SavedGame<G> {
        let mut branch = game.branch(moves, self.dir.clock.new_id());
        branch.header.date = self.dir.clock.now();
        self.save_new(branch)
    }

    /// The same game from its start, for the next person at the keyboard.
    pub(crate) fn hand_on<G: Playable>(
        &self,
        game: &Playthrough<G>,
        name: &str,
    ) -> Result<SavedGame<G>, BadSetup> {
        let setup = G::hand_on(game.setup(), name)
            .ok_or_else(|| BadSetup("This game cannot be handed on.".into()))?;
        let header = Header {
            chosen_seed: true,
            custom: game.header.custom,
            ..self.header::<G>(game.header.seed.clone())
        };
        Ok(self.save_new(Playthrough::begin(header, setup)?))
    }

    /// Goes on with a saved game. If another copy has it open, this one plays on under a new id.
    pub(crate) fn resume<G: Playable>(&self, file: &RecordFile) -> Result<SavedGame<G>, FileError> {
        if file.path.starts_with(self.index.folder(Folder::Finished)) {
            let game = file.replay::<G>()?;
            return Ok(SavedGame {
                game,
                file: GameFile::new(self, None),
                save_error: None,
            });
        }
        let mut lock = self.dir.locks.take(&file.header.id);
        // The other copy may have moved on between the first reading and the lock.
        let file = RecordFile::read(&file.path)?;
        if file.game != G::GAME {
            return Err(FileProblem::new("has been replaced by another game").in_file(&file.path));
        }
        let mut game = file.replay::<G>()?;
        if lock.is_none() {
            return Ok(self.branch(&game, game.steps().len()));
        }
        game.play_chance_moves();
        let places =
            [Folder::Playing, Folder::Finished].map(|folder| self.path(&game.header, folder));
        // A copy or a restored backup is a second try, and must not overwrite the first.
        if places
            .iter()
            .any(|place| *place != file.path && place.exists())
        {
            game = game.branch(game.steps().len(), self.dir.clock.new_id());
            lock = self.dir.locks.take(&game.header.id);
        }
        _ = fs::rename(&file.path, self.path(&game.header, Folder::Playing));
        Ok(self.save_with(game, lock))
    }

    /// Opens a game by its id, whether it is finished or not.
    pub(crate) fn reopen<G: Playable>(&self, id: &RecordId) -> Result<SavedGame<G>, FileError> {
        let [playing, finished] = [Folder::Playing, Folder::Finished].map(|folder| {
            self.index
                .folder(folder)
                .join(format!("{}-{id}.toml", G::ID))
        });
        self.resume(&RecordFile::read(if finished.exists() {
            &finished
        } else {
            &playing
        })?)
    }

    /// Adds a game that was finished in a room to a player's own history.
    pub(crate) fn keep_copy<G: Playable>(&self, game: &Playthrough<G>) -> io::Result<()> {
        let text = record_text(game, &setup_text::<G>(game.setup())?)?;
        write_whole(&self.path(&game.header, Folder::Finished), &text)
    }

    /// Notes that the coach, or the luck to come, has been seen from an unfinished game.
    pub(crate) fn note_assisted<G: Playable>(&self, game: &Playthrough<G>) {
        if game.is_over() {
            return;
        }
        self.seen_luck
            .note(&game.header, SeenBy::Player(game.state().name(Seat(0))));
        // A copy that has it open finds the note when it next saves. Otherwise resuming does.
        if self.dir.locks.take(&game.header.id).is_some()
            && let Ok(file) = RecordFile::read(&self.path(&game.header, Folder::Playing))
        {
            _ = self.resume::<G>(&file);
        }
    }

    pub(crate) fn delete(&self, summary: &Summary) -> io::Result<()> {
        self.dir
            .locks
            .remove_file(&summary.path, &summary.header.id)?;
        if summary.header.daily.is_some() {
            self.seen_luck
                .note(&summary.header, SeenBy::Player(&summary.players[0].name));
        }
        Ok(())
    }

    pub(super) fn path(&self, header: &Header, folder: Folder) -> PathBuf {
        self.index
            .folder(folder)
            .join(format!("{}-{}.toml", header.game, header.id))
    }

    fn header<G: Playable>(&self, seed: Seed) -> Header {
        Header::new::<G>(self.dir.clock.new_id(), seed, self.dir.clock.now())
    }

    fn save_new<G: Playable>(&self, game: Playthrough<G>) -> SavedGame<G> {
        let lock = self.dir.locks.take(&game.header.id);
        self.save_with(game, lock)
    }

    fn save_with<G: Playable>(
        &self,
        mut game: Playthrough<G>,
        lock: Option<WriteLock>,
    ) -> SavedGame<G> {
        let mut file = GameFile::new(self, lock);
        let save_error = file.save(&mut game).err();
        SavedGame {
            game,
            file,
            save_error,
        }
    }
}
