//! A player's games: beginning them, resuming them, and listing them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::fairness::{SeenBy, SeenLuck};
use super::storage::{Folder, GameRecords, WriteLock, record_name};
use super::{
    Backing, GameFile, History, NewRecord, Owner, RecordFile, RecordWriter, Summary, fresh_seed,
};
use crate::catalogue::{GameId, PerGame, Playable, with_game};
use crate::content::{FileError, FileProblem};
use crate::engine::{BadSetup, Header, Params, Playthrough, Rival, Seat, Seed};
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

/// One player's games.
#[derive(Clone)]
pub(crate) struct Games {
    pub(super) backing: Backing,
    pub(super) records: Arc<dyn GameRecords>,
    pub(super) seen_luck: SeenLuck,
}

impl Games {
    pub(super) fn new(backing: Backing, records: Arc<dyn GameRecords>) -> Self {
        let seen_luck = SeenLuck {
            documents: Arc::clone(&backing.documents),
            failed_saves: backing.failed_saves.clone(),
        };
        Self {
            backing,
            records,
            seen_luck,
        }
    }

    pub(crate) fn read(&self, path: &Path) -> Result<RecordFile, FileError> {
        self.records.read(path)
    }

    /// Why no more games may be begun, if the player is a guest who has the most allowed.
    pub(crate) fn limit_reached(&self) -> Option<String> {
        self.records.limit_reached()
    }

    pub(crate) fn history(&self) -> History {
        self.records.history()
    }

    pub(crate) fn unfinished(&self) -> History {
        self.records.unfinished()
    }

    /// The few unfinished games that were begun last, for a list to show while the rest are read.
    pub(crate) fn latest_unfinished(&self, count: usize) -> History {
        self.records.latest_unfinished(count)
    }

    /// The game of each unfinished record. It reads no file.
    pub(crate) fn in_progress(&self) -> Vec<GameId> {
        self.records.in_progress()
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
            // A guest's seed ranks them against others, so it must not be found by trying them all.
            let mut seeds = || match self.backing.owner {
                Owner::LocalPlayer => fresh_seed(),
                Owner::Guest => Seed::unguessable(rand::random()),
            };
            params.fresh_seed(&|kind| self.history().tags(P::Game::GAME, kind), &mut seeds)
        };
        let mut setup = params.setup(&seed)?;
        if !chosen_seed {
            P::avoid_repeats(&mut setup, &|kind| self.history().tags(P::Game::GAME, kind));
        }
        let header = Header {
            chosen_seed,
            custom: params.is_custom(),
            rival: solo_rival(params),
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
            rival: solo_rival(params),
            ..self.header::<P::Game>(seed)
        };
        Ok(self.save_new(Playthrough::begin(header, setup)?))
    }

    /// A new game that goes on after so many moves of another.
    pub(crate) fn branch<G: Playable>(&self, game: &Playthrough<G>, moves: usize) -> SavedGame<G> {
        let mut branch = game.branch(moves, self.backing.clock.new_id());
        branch.header.date = self.backing.clock.now();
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
        if file.path.starts_with(self.records.folder(Folder::Finished)) {
            let game = file.replay::<G>()?;
            return Ok(SavedGame {
                game,
                file: GameFile::new(self, None),
                save_error: None,
            });
        }
        let mut lock = self.backing.documents.lock(&file.header.id);
        // The other copy may have moved on between the first reading and the lock.
        let file = self.read(&file.path)?;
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
            .any(|place| *place != file.path && self.records.exists(place))
        {
            game = game.branch(game.steps().len(), self.backing.clock.new_id());
            lock = self.backing.documents.lock(&game.header.id);
        }
        // If this fails, so does the save, which is reported.
        _ = self
            .records
            .rename(&file.path, &self.path(&game.header, Folder::Playing));
        Ok(self.save_with(game, lock))
    }

    /// Adds a game that was finished in a room to a player's own history.
    pub(crate) fn keep_copy(&self, record: &NewRecord) -> io::Result<()> {
        self.records.write(record)
    }

    /// Keeps what a finished game's rival scored on the same luck.
    pub(crate) fn keep_rival_score<G: Playable>(
        &self,
        header: &Header,
        score: f64,
    ) -> io::Result<()> {
        let file = self
            .read(&self.path(header, Folder::Finished))
            .map_err(io::Error::other)?;
        let mut game = file.replay::<G>().map_err(io::Error::other)?;
        game.header.rival_score = Some(score);
        self.records.write(&RecordWriter::default().record(&game)?)
    }

    /// Gives one name's games to another. A game that is open elsewhere, or that the other name is in
    /// too, is left as it is.
    pub(super) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        for summary in self.history().games {
            let folder = if summary.finished {
                Folder::Finished
            } else {
                Folder::Playing
            };
            if summary.person(from).is_some()
                && summary.players.iter().all(|player| player.name != to)
                && summary.path == self.path(&summary.header, folder)
                && let Some(_lock) = self.backing.documents.lock(&summary.header.id)
            {
                let file = self.read(&summary.path).map_err(io::Error::other)?;
                self.records
                    .write(&with_game!(file.game, G => renamed::<G>(&file, from, to))?)?;
            }
        }
        Ok(())
    }

    /// Notes that the coach, or the luck to come, has been seen from an unfinished game.
    pub(crate) fn note_assisted<G: Playable>(&self, game: &Playthrough<G>) {
        if game.is_over() {
            return;
        }
        self.seen_luck
            .note(&game.header, SeenBy::Player(game.state().name(Seat(0))));
        // A copy that has it open finds the note when it next saves. Otherwise resuming does.
        if self.backing.documents.lock(&game.header.id).is_some()
            && let Ok(file) = self.read(&self.path(&game.header, Folder::Playing))
        {
            _ = self.resume::<G>(&file);
        }
    }

    pub(crate) fn delete(&self, summary: &Summary) -> io::Result<()> {
        self.backing
            .remove_unless_open(&summary.header.id, || self.records.remove(&summary.path))?;
        if summary.header.daily.is_some() {
            self.seen_luck
                .note(&summary.header, SeenBy::Player(&summary.players[0].name));
        }
        Ok(())
    }

    fn path(&self, header: &Header, folder: Folder) -> PathBuf {
        self.records.folder(folder).join(record_name(header))
    }

    fn header<G: Playable>(&self, seed: Seed) -> Header {
        Header::new::<G>(self.backing.clock.new_id(), seed, self.backing.clock.now())
    }

    fn save_new<G: Playable>(&self, game: Playthrough<G>) -> SavedGame<G> {
        let lock = self.backing.documents.lock(&game.header.id);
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

/// Who plays the same luck beside a game for one.
fn solo_rival<P: Params>(params: &P) -> Option<Rival> {
    (params.seats() == 1).then(|| params.clone().seating().rival)
}

fn renamed<G: Playable>(file: &RecordFile, from: &str, to: &str) -> io::Result<NewRecord> {
    let game = file.replay::<G>().map_err(io::Error::other)?;
    let seat = game
        .state()
        .players()
        .iter()
        .position(|player| player.name == from)
        .unwrap_or(0);
    RecordWriter::default().record(&game.renamed(Seat(seat), to).map_err(io::Error::other)?)
}
