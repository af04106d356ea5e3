//! The ways into a game.

use std::path::PathBuf;

use jiff::civil::Date;

use crate::catalogue::{AnyGame, AnyPlaythrough, GameId, Options, Playable, each_game, with_game};
use crate::content::FileError;
use crate::engine::BadSetup;
use crate::store::{Person, SavedGame, SavedGameOf, Store};

/// Which game to open.
pub(crate) enum Start {
    New(Box<Options>),
    /// A player's first try at a day's challenge, whether it is new, begun or over.
    Daily {
        game: GameId,
        player: Person,
        day: Date,
    },
    /// A record, which may be of a finished game.
    Record(PathBuf),
    /// A new game that goes on after so many moves of another.
    Branch {
        game: Box<AnyPlaythrough>,
        moves: usize,
    },
    /// The same game again, for the next person at the keyboard.
    HandOn {
        game: Box<AnyPlaythrough>,
        name: String,
    },
}

/// Why a game could not be opened.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CannotStart {
    #[error(transparent)]
    Setup(#[from] BadSetup),
    #[error(transparent)]
    File(#[from] FileError),
}

fn any<G: Playable>(saved: SavedGame<G>) -> AnyGame<SavedGameOf> {
    G::any(saved)
}

impl Start {
    /// Reads what is needed, and saves the game. New options keep what was read for them.
    pub(crate) fn open(&mut self, store: &Store) -> Result<AnyGame<SavedGameOf>, CannotStart> {
        // A game that was left unsaved must not be resumed from its older file.
        store.failed_saves.retry();
        if !matches!(self, Self::Record(_))
            && let Some(why) = store.games.limit_reached()
        {
            return Err(BadSetup(why).into());
        }
        Ok(match self {
            Self::New(options) => {
                let player = store.players.named_or_present(&options.seating().names[0]);
                options.offer_rival(store.games.history().next_rival(player.id));
                options.load()?;
                each_game!(&options.params, params => any(store.games.begin(params, &options.seed)?))
            }
            Self::Daily { game, player, day } => {
                let history = store.games.history();
                if let Some(first) = history.daily(*game, player.id, *day) {
                    return Self::Record(first.path.clone()).open(store);
                }
                let mut options = Options::daily(*game, &player.name);
                options.seating().rival = history.next_rival(player.id);
                options.load()?;
                each_game!(&options.params, params => any(store.games.begin_daily(params, player, *day)?))
            }
            Self::Record(path) => {
                let file = store.games.read(path)?;
                with_game!(file.game, G => any(store.games.resume::<G>(&file)?))
            }
            Self::Branch { game, moves } => each_game!(&**game, game => {
                store.games.note_assisted(game);
                any(store.games.branch(game, *moves))
            }),
            Self::HandOn { game, name } => {
                each_game!(&**game, game => any(store.games.hand_on(game, name)?))
            }
        })
    }
}
