//! How a game for one stands, in a form that can be shown to someone who is playing the same luck.

use std::fmt;

use super::{Game, Remark};
use crate::text::commas;

/// A game in which a rival can play beside one player, turn for turn.
pub(crate) trait SideBySide: Game {
    /// How many turns are over, such as guesses or days.
    fn turns_taken(&self) -> usize {
        0
    }

    /// How the game stands, after one turn more than `before`. It must give away no secret and no
    /// luck to come. `None` in a game that is never played alone.
    fn tally(&self, _before: &Self) -> Option<Tally> {
        None
    }
}

/// How one player is doing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally {
    /// Their last turn, in a few words. `None` before the first.
    pub news: Option<Remark>,
    pub so_far: SoFar,
}

/// What a player has to show for their turns.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SoFar {
    Lives { left: usize, most: usize },
    Words(String),
}

impl fmt::Display for SoFar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lives { left: 1, .. } => f.write_str("1 life left"),
            Self::Lives { left, .. } => write!(f, "{} lives left", commas(*left)),
            Self::Words(words) => f.write_str(words),
        }
    }
}
