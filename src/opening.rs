//! Where the program starts, on the full screen or in plain text.

use crate::catalogue::{AnyPlaythrough, GameId, Options};
use crate::games::tip::Table;
use crate::rooms::RoomConnection;
use crate::rooms::classes::LessonVisit;
use crate::session::PuzzleChoice;

/// What the player sees first.
pub(crate) enum Opening {
    Title,
    Setup(Box<Options>),
    Daily(Option<GameId>),
    /// With `None`, the player chooses from a menu.
    Puzzles(Option<PuzzleChoice>),
    Room(RoomConnection),
    /// A lesson, and nothing else.
    Lesson(LessonVisit),
    Nickname,
    /// With what new tables start as.
    Tip(Table),
    Replay(Box<AnyPlaythrough>),
}
