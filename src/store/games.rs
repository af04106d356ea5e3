//! A player's games: beginning them, resuming them, and listing them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::fairness::{SeenBy, SeenLuck};
use super::players::Seated;
use super::storage::{Claim, Folder, GameRecords, record_name};
use super::{
    Backing, GameFile, History, Owner, Person, RecordFile, RecordWriter, Summary, fresh_seed,
};
use crate::catalogue::{GameId, PerGame, Playable, with_game};
use crate::content::{FileError, FileProblem};
use crate::engine::{BadSetup, Game, Header, Params, Playthrough, Rival, Seat, SeatOwners, Seed};
use crate::text;

/// A game that has just been opened, and the file that it is saved to.
pub(crate) struct SavedGame<G: Playable> {
    pub game: Playthrough<G>,
    pub file: GameFile,
    /// Why it could not be saved on opening.
    pub save_error: Option<String>,
}

impl<G: Playable> SavedGame<G> {
    /// With the error of a save that came before the game's own.
    fn after(self, earlier_error: Option<String>) -> Self {
        Self {
            save_error: self.save_error.or(earlier_error),
            ..self
        }
    }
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
        self.records
            .history()
            .among(self.backing.players.fresh_list())
    }

    pub(crate) fn unfinished(&self) -> History {
        self.records
            .unfinished()
            .among(self.backing.players.fresh_list())
    }

    /// The few unfinished games that were begun last, for a list to show while the rest are read.
    pub(crate) fn latest_unfinished(&self, count: usize) -> History {
        self.records
            .latest_unfinished(count)
            .among(self.backing.players.fresh_list())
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
        let history = self.history();
        let chosen_seed = !text::clean(typed_seed).is_empty();
        let seed = if chosen_seed {
            Seed::new(typed_seed)
        } else {
            // A guest's seed ranks them against others, so it must not be found by trying them all.
            let mut seeds = || match self.backing.owner {
                Owner::LocalPlayer => fresh_seed(),
                Owner::Guest => Seed::unguessable(rand::random()),
            };
            params.fresh_seed(&|kind| history.tags(P::Game::GAME, kind), &mut seeds)
        };
        let mut setup = params.setup(&seed)?;
        if !chosen_seed {
            P::avoid_repeats(&mut setup, &|kind| history.tags(P::Game::GAME, kind));
        }
        let Seated { owners, save_error } = self
            .backing
            .players
            .seat(P::Game::setup_players(&mut setup), &history)?;
        let header = Header {
            people: Some(owners),
            chosen_seed,
            custom: params.is_custom(),
            rival: solo_rival(params),
            ..self.header::<P::Game>(seed)
        };
        let game = Playthrough::begin(header, setup)?;
        if chosen_seed {
            self.seen_luck.note(&game.header, SeenBy::Anyone);
        }
        Ok(self.save_new(game).after(save_error))
    }

    /// A day's challenge, from its loaded parameters.
    pub(crate) fn begin_daily<P: Params<Game: Playable>>(
        &self,
        params: &P,
        player: &Person,
        date: Date,
    ) -> Result<SavedGame<P::Game>, BadSetup> {
        let seed = Seed::of_day(date);
        let mut setup = params.setup(&seed)?;
        let seat = P::Game::setup_players(&mut setup)
            .iter()
            .position(|seated| seated.is_person());
        // Not every record with a chosen seed has a note in the folder of seen luck.
        let history = self.history();
        let chosen_seed = history
            .of(P::Game::GAME)
            .any(|other| other.header.chosen_seed && other.header.seed == seed);
        let header = Header {
            chosen_seed,
            daily: Some(date),
            people: Some(
                seat.map(|seat| (Seat(seat), player.id))
                    .into_iter()
                    .collect(),
            ),
            rival: solo_rival(params),
            ..self.header::<P::Game>(seed)
        };
        Ok(self.save_new(Playthrough::begin(header, setup)?))
    }

    /// A new game that goes on after so many moves of another. Those who do not play here leave
    /// no name in it.
    pub(crate) fn branch<G: Playable>(&self, game: &Playthrough<G>, moves: usize) -> SavedGame<G> {
        let mut branch = game.branch(moves, self.backing.clock.new_id());
        branch.header.date = self.backing.clock.now();
        // A room's game says who sat where on the server, and a stored one who they are here.
        if let Some(stored) = self.history().stored(game) {
            branch.header.people.clone_from(&stored.header.people);
        }
        for seat in (0..game.state().players().len()).map(Seat) {
            if game.state().is_person(seat) && branch.header.owner(seat).is_none() {
                branch = branch.without_name(seat).unwrap_or(branch);
            }
        }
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
        let Seated { owners, save_error } = self.backing.players.seat_next(name, &self.history());
        let header = Header {
            people: Some(owners),
            chosen_seed: true,
            custom: game.header.custom,
            ..self.header::<G>(game.header.seed.clone())
        };
        Ok(self
            .save_new(Playthrough::begin(header, setup)?)
            .after(save_error))
    }

    /// Goes on with a saved game. If another window has it open, this one takes it over.
    pub(crate) fn resume<G: Playable>(&self, file: &RecordFile) -> Result<SavedGame<G>, FileError> {
        if file.path.starts_with(self.records.folder(Folder::Finished)) {
            let game = file.replay::<G>()?;
            return Ok(SavedGame {
                game,
                file: GameFile::new(self, None),
                save_error: None,
            });
        }
        // Taking it over would throw those moves away.
        if self.backing.failed_saves.has_moves_of(&file.header.id) {
            let problem =
                FileProblem::new("has moves that are not saved yet. It can go on once they are");
            return Err(problem.in_file(&file.path));
        }
        let mut claim = self.backing.documents.claim(&file.header.id);
        // The other window may have moved on between the first reading and the claim.
        let file = self.read(&file.path)?;
        if file.game != G::GAME {
            return Err(FileProblem::new("has been replaced by another game").in_file(&file.path));
        }
        let mut game = self.under_present_names(file.replay::<G>()?);
        game.play_chance_moves();
        let places =
            [Folder::Playing, Folder::Finished].map(|folder| self.path(&game.header, folder));
        // A copy or a restored backup is a second try, and must not overwrite the first.
        if places
            .iter()
            .any(|place| *place != file.path && self.records.exists(place))
        {
            game = game.branch(game.steps().len(), self.backing.clock.new_id());
            claim = self.backing.documents.claim(&game.header.id);
        }
        // If this fails, so does the save, which is reported.
        _ = self
            .records
            .rename(&file.path, &self.path(&game.header, Folder::Playing));
        Ok(self.save_with(game, claim))
    }

    /// A game that is to go on calls its players what they are called now.
    fn under_present_names<G: Playable>(&self, mut game: Playthrough<G>) -> Playthrough<G> {
        let list = self.backing.players.fresh_list();
        for (seat, id) in game.header.owners().collect::<Vec<_>>() {
            let Some(person) = list.get(list.recognise(id, game.state().name(seat))) else {
                continue;
            };
            game.header.set_owner(seat, Some(person.id));
            let players = game.state().players();
            if seat.0 < players.len() && players.iter().all(|seated| seated.name != person.name) {
                game = game.renamed(seat, &person.name).unwrap_or(game);
            }
        }
        game
    }

    /// Adds a game that was finished in a room to the history of the player who had a seat in it.
    pub(crate) fn keep_copy(
        &self,
        file: RecordFile,
        seat: Seat,
        player: &Person,
    ) -> io::Result<()> {
        let file = file.owned_by(SeatOwners::from_iter([(seat, player.id)]));
        self.records.write(&with_game!(file.game, G => {
            RecordWriter::default().record(&file.replay::<G>().map_err(io::Error::other)?)?
        }))
    }

    /// Takes whoever sat in one seat out of a finished game, if there is one with this file name.
    /// A game that was theirs alone is deleted.
    pub(crate) fn erase_seat(&self, file_name: &str, seat: Seat) -> io::Result<()> {
        let path = self.records.folder(Folder::Finished).join(file_name);
        if !self.records.exists(&path) {
            return Ok(());
        }
        let file = self.read(&path).map_err(io::Error::other)?;
        let record = file.without_name(seat).map_err(io::Error::other)?;
        if record.summary.people().count() > 1 {
            self.records.write(&record)
        } else {
            self.records.remove(&path)
        }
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

    /// Notes that the coach, or the luck to come, has been seen from an unfinished game. Its next
    /// save finds the note, and marks the record.
    pub(crate) fn note_assisted<G: Playable>(&self, game: &Playthrough<G>) {
        if !game.is_over() {
            self.seen_luck.note(&game.header, SeenBy::FirstPlayer);
        }
    }

    /// Why a game may not be deleted yet. Deleting today's challenge would give a second first try.
    pub(crate) fn why_kept(&self, summary: &Summary) -> Option<&'static str> {
        (summary.header.daily >= Some(self.backing.clock.today())).then_some(
            "Only the first try at today's challenge counts, so it stays until tomorrow.",
        )
    }

    pub(crate) fn delete(&self, summary: &Summary) -> io::Result<()> {
        if let Some(why) = self.why_kept(summary) {
            return Err(io::Error::other(why));
        }
        self.backing
            .remove_claimed(&summary.header.id, || self.records.remove(&summary.path))?;
        if summary.header.daily.is_some() {
            self.seen_luck.note(&summary.header, SeenBy::FirstPlayer);
        }
        Ok(())
    }

    pub(super) fn path(&self, header: &Header, folder: Folder) -> PathBuf {
        self.records.folder(folder).join(record_name(header))
    }

    fn header<G: Playable>(&self, seed: Seed) -> Header {
        Header::new::<G>(self.backing.clock.new_id(), seed, self.backing.clock.now())
    }

    fn save_new<G: Playable>(&self, game: Playthrough<G>) -> SavedGame<G> {
        let claim = self.backing.documents.claim(&game.header.id);
        self.save_with(game, claim)
    }

    fn save_with<G: Playable>(
        &self,
        mut game: Playthrough<G>,
        claim: Arc<dyn Claim>,
    ) -> SavedGame<G> {
        let mut file = GameFile::new(self, Some(claim));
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
