//! Where a store keeps things: a folder on disk, or a guest's part of a server's database.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::{History, Leaderboard, NewRecord, Person, RecordFile};
use crate::catalogue::GameId;
use crate::content::{FileError, Source};
use crate::engine::{Header, RecordId};

/// One window's right to write one game or table. It lasts until another window claims that.
pub(crate) trait Claim: Send + Sync {
    /// Writes, while no other window can take over. `None` if one has.
    fn write(&self, write: &mut dyn FnMut() -> io::Result<()>) -> Option<io::Result<()>>;

    fn is_held(&self) -> bool {
        self.write(&mut || Ok(())).is_some()
    }

    /// Clears the claim away, for something that will not be written again.
    fn remove(&self) {}
}

/// What a server knows of one guest.
pub(crate) trait GuestProfile: Send + Sync {
    fn person(&self) -> Person;

    /// The face is counted from 1.
    fn choose_face(&self, face: usize) -> io::Result<()>;
}

/// A player's small texts, by names such as `tables/ID.toml`.
pub(crate) trait Documents: Send + Sync {
    /// What a message calls the text with this name.
    fn path(&self, name: &str) -> PathBuf;

    /// A text that Recess wrote, or `None` if there is none.
    fn read(&self, name: &str) -> Result<Option<String>, FileError>;

    /// A text that a person may have edited, or `None` if there is none.
    fn read_edited(&self, name: &str) -> Result<Option<Source>, FileError> {
        let source = |text: String| Source {
            path: self.path(name),
            text,
            ..Source::default()
        };
        Ok(self.read(name)?.map(source))
    }

    fn exists(&self, name: &str) -> bool {
        !matches!(self.read(name), Ok(None))
    }

    /// The names of the TOML texts in a folder, in order.
    fn list(&self, folder: &str) -> Result<Vec<String>, FileError>;

    /// Replaces a text in one step, and makes it last.
    fn write(&self, name: &str, text: &str) -> io::Result<()>;

    /// Replaces a text that Recess can do without, such as a cache.
    fn write_optional(&self, name: &str, text: &str) -> io::Result<()>;

    fn remove(&self, name: &str) -> io::Result<()>;

    /// Takes the game or table with this id over from any other window.
    fn claim(&self, id: &RecordId) -> Arc<dyn Claim>;

    /// The rating points to add to a theme's puzzles, going by everyone's first tries. Only a server has enough.
    fn theme_correction(&self, _theme: &str) -> f64 {
        0.0
    }

    fn correct_theme(&self, _theme: &str, _by: f64) -> io::Result<()> {
        Ok(())
    }

    /// Removes what killed copies of Recess left behind.
    fn sweep(&self) {}
}

/// Whether a record is of a game that is over. Each is the name of a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Folder {
    Playing,
    Finished,
}

/// The name of a record's file, without its folder.
pub(crate) fn record_name(header: &Header) -> String {
    format!("{}-{}.toml", header.game, header.id)
}

/// A player's records of games. A record is known by its path, as in [`super::Summary::path`].
pub(crate) trait GameRecords: Send + Sync {
    fn folder(&self, folder: Folder) -> PathBuf;

    fn history(&self) -> History;

    fn unfinished(&self) -> History;

    /// The few unfinished games that were begun last, for a list to show while the rest are read.
    fn latest_unfinished(&self, _count: usize) -> History {
        self.unfinished()
    }

    /// The game of each unfinished record. It reads no record.
    fn in_progress(&self) -> Vec<GameId>;

    /// Why no more games may be begun, if there is a limit and it has been reached.
    fn limit_reached(&self) -> Option<String> {
        None
    }

    fn exists(&self, path: &Path) -> bool;

    fn read(&self, path: &Path) -> Result<RecordFile, FileError>;

    /// Stores a record in one step, among the finished ones if its game is over.
    fn write(&self, record: &NewRecord) -> io::Result<()>;

    /// Gives a record that was copied in under another name the name that it is saved by.
    fn rename(&self, _from: &Path, _to: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()>;
}

/// The scores of all the guests of a server.
pub(crate) trait SharedScores: Send + Sync {
    /// Whether this guest may see them.
    fn are_shown(&self) -> bool;

    /// The leaderboards of one game. Dailies are on none, since they can be rehearsed at home.
    fn leaderboards(&self, game: GameId) -> io::Result<Vec<Leaderboard>>;

    /// Every ranked score at one day's challenge, the lowest first.
    fn daily_scores(&self, game: GameId, day: Date) -> io::Result<Vec<f64>>;
}
