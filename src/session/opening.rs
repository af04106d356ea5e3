//! Where the program starts, on the full screen or in plain text.

use super::PuzzleChoice;
use super::rooms::RoomConnection;
use crate::catalogue::{AnyPlaythrough, GameId, Options};
use crate::games::tip::{Item, Table};

pub(crate) enum Opening {
    Title,
    Setup(Box<Options>),
    Daily(Option<GameId>),
    /// With no lineup, the player chooses one.
    Puzzles(Option<PuzzleChoice>),
    Room(RoomConnection),
    Nickname,
    /// `blank` has the tip and the tax that new tables start with.
    Tip {
        menu: Vec<Item>,
        blank: Table,
    },
    Replay(Box<AnyPlaythrough>),
}
