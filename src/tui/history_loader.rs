//! Reads the saved games on a worker, when a screen that needs them comes into view.

use crate::catalogue::GameId;
use crate::session::{Job, Progress, Workers};
use crate::store::{History, Store};

/// How much of the history a screen shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Unfinished,
    All,
    /// All games, and on a server the leaderboards that its guests share.
    Leaderboards,
}

const FIRST_FEW: usize = 10;

/// Loads the history in the background for the screen in view.
#[derive(Default)]
pub(crate) struct HistoryLoader {
    /// The game of each unfinished record.
    pub in_progress: Vec<GameId>,
    reading: Option<Job<History>>,
    /// A long list of unfinished games is shown before it has all been read.
    is_first_few: bool,
}

impl HistoryLoader {
    pub(super) fn refresh(&mut self, scope: Option<Scope>, store: &Store, workers: &Workers) {
        self.in_progress = store.games.in_progress();
        self.is_first_few = scope == Some(Scope::Unfinished) && self.in_progress.len() > FIRST_FEW;
        let is_first_few = self.is_first_few;
        self.reading = scope.map(|scope| {
            let store = store.clone();
            workers.for_files().start(move |_| match scope {
                Scope::Unfinished if is_first_few => store.games.latest_unfinished(FIRST_FEW),
                Scope::Unfinished => store.games.unfinished(),
                Scope::All => store.games.history(),
                Scope::Leaderboards => store.history_with_shared_boards(),
            })
        });
    }

    pub(super) fn take_read(&mut self, store: &Store, workers: &Workers) -> Option<History> {
        let history = Job::finish(&mut self.reading)?;
        if std::mem::take(&mut self.is_first_few) {
            let store = store.clone();
            self.reading = Some(workers.for_files().start(move |_| store.games.unfinished()));
        }
        Some(history)
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.reading.as_ref().map(Job::progress)
    }
}
