//! The one list of games, and how each is set up.

mod guide;
mod host_files;
mod options;
mod player_files;
mod puzzle;

use serde::{Deserialize, Serialize};

pub(crate) use self::guide::Guide;
pub(crate) use self::host_files::{HostFile, HostFiles};
pub(crate) use self::options::Options;
pub(crate) use self::puzzle::{nth_puzzle, puzzle};
use crate::engine::{Game, Params, Playthrough, PuzzleSource, Ranking, SideBySide, Theme};

/// A game in the catalogue.
pub(crate) trait Playable: PuzzleSource + SideBySide {
    const GAME: GameId;
    type Params: Params<Game = Self>;

    fn any<H: PerGame>(held: H::Of<Self>) -> AnyGame<H>;

    /// The value inside `any`, if it belongs to this game.
    fn own<H: PerGame>(any: AnyGame<H>) -> Option<H::Of<Self>>;
    fn own_mut<H: PerGame>(any: &mut AnyGame<H>) -> Option<&mut H::Of<Self>>;
}

/// Maps each game to a type, such as its parameters. It selects what an [`AnyGame`] holds.
pub(crate) trait PerGame {
    type Of<G: Playable>;
}

/// Maps each game to its parameters.
pub(crate) struct ParamsOf;

impl PerGame for ParamsOf {
    type Of<G: Playable> = G::Params;
}

/// Maps each game to its [`Playthrough`].
pub(crate) struct PlaythroughOf;

impl PerGame for PlaythroughOf {
    type Of<G: Playable> = Playthrough<G>;
}

/// A playthrough of any game.
pub(crate) type AnyPlaythrough = AnyGame<PlaythroughOf>;

/// Defines everything that depends on the list of games. `$d` is a `$` for the nested macros.
macro_rules! games {
    ($d:tt $($name:ident: $module:ident::$game:ident,)+) => {
        /// Identifies one of the games.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
        #[serde(rename_all = "lowercase")]
        pub(crate) enum GameId {
            $($name,)+
        }

        impl GameId {
            pub(crate) const ALL: [Self; [$(Self::$name),+].len()] = [$(Self::$name),+];
        }

        /// A value that belongs to one game, where the game is known only at run time.
        pub(crate) enum AnyGame<H: PerGame> {
            $($name(H::Of<crate::games::$module::$game>),)+
        }

        impl<H: PerGame> AnyGame<H> {
            pub(crate) fn id(&self) -> GameId {
                match self {
                    $(Self::$name(_) => GameId::$name,)+
                }
            }
        }

        impl<H: PerGame> Clone for AnyGame<H>
        where
            $(H::Of<crate::games::$module::$game>: Clone,)+
        {
            fn clone(&self) -> Self {
                match self {
                    $(Self::$name(held) => Self::$name(held.clone()),)+
                }
            }
        }

        $(impl Playable for crate::games::$module::$game {
            const GAME: GameId = GameId::$name;
            type Params = crate::games::$module::Params;

            fn any<H: PerGame>(held: H::Of<Self>) -> AnyGame<H> {
                AnyGame::$name(held)
            }

            fn own<H: PerGame>(any: AnyGame<H>) -> Option<H::Of<Self>> {
                if let AnyGame::$name(held) = any { Some(held) } else { None }
            }

            fn own_mut<H: PerGame>(any: &mut AnyGame<H>) -> Option<&mut H::Of<Self>> {
                if let AnyGame::$name(held) = any { Some(held) } else { None }
            }
        })+

        /// Runs generic code with `alias` bound to the type of the game that `id` names.
        macro_rules! with_game {
            ($d id:expr, $d alias:ident => $d body:expr) => {
                match $d id {
                    $($crate::catalogue::GameId::$name => {
                        type $d alias = $crate::games::$module::$game;
                        $d body
                    })+
                }
            };
        }

        /// Runs generic code on what an [`AnyGame`] holds.
        macro_rules! each_game {
            ($d any:expr, $d held:pat => $d body:expr) => {
                match $d any {
                    $($crate::catalogue::AnyGame::$name($d held) => $d body,)+
                }
            };
        }

        pub(crate) use {each_game, with_game};
    };
}

games! { $
    Genz: genz::GenZ,
    Lion: lion::Lion,
    Hangman: hangman::Hangman,
    Mastermind: mastermind::Mastermind,
    Dice: dice::Dice,
}

impl GameId {
    pub(crate) fn id(self) -> &'static str {
        with_game!(self, G => G::ID)
    }

    pub(crate) fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.id() == id)
    }

    pub(crate) fn ranking(self) -> Ranking {
        with_game!(self, G => G::RANKING)
    }

    pub(crate) fn themes(self) -> &'static [Theme] {
        with_game!(self, G => G::THEMES)
    }

    pub(crate) fn guide(self) -> &'static Guide {
        Guide::of(self.id())
    }

    pub(crate) fn name(self) -> &'static str {
        &self.guide().name
    }
}
