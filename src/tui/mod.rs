//! The full-screen program: a stack of screens, and the one loop that feeds it.

mod app;
mod canvas;
mod command;
mod job;
mod look;
mod screen;
mod screens;
mod stages;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use self::terminal::run;

use crate::catalogue::{GameId, Options};
use crate::games::tip::{Item, Table};
use crate::store::RecordFile;

/// Where the program starts.
pub(crate) enum Opening {
    Title,
    Setup(Box<Options>),
    Daily(Option<GameId>),
    Nickname,
    /// `blank` has the tip and the tax that new tables start with.
    Tip {
        menu: Vec<Item>,
        blank: Table,
    },
    Replay(Box<RecordFile>),
}
