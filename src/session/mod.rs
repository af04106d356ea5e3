//! A game being played: whose turn it is, the computer's moves, hints, undo and saving.
//!
//! The full screen and plain text are both clients. A client takes a [`Snapshot`], submits a
//! [`Request`] against its revision, and calls [`Session::poll`] when it is woken.

mod client;
mod job;
mod opening;
mod report;
pub(crate) mod rooms;
mod start;
#[cfg(test)]
mod tests;
mod trainer;
mod training;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub(crate) use self::client::Client;
#[cfg(test)]
pub(crate) use self::job::HeldJobs;
pub(crate) use self::job::{Job, Progress, Wake, Workers};
pub(crate) use self::opening::Opening;
pub(crate) use self::report::ProgressReport;
pub(crate) use self::start::{CannotStart, Start};
pub(crate) use self::trainer::{CourseListing, PuzzleChoice, PuzzleCourse};
pub(crate) use self::training::{PuzzleState, Training};
use crate::catalogue::Playable;
use crate::engine::{
    Advice, Game, IllegalMove, JobControl, Level, Playthrough, Seat, Seed, Stopped, Timeline, View,
    Viewer, lock,
};
use crate::store::SavedGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A person has to decide.
    Choosing(Seat),
    Thinking(Seat),
    /// The computer has found no move, as it may in an edited record. An undo asks it again.
    Stuck(Seat),
    Over,
}

/// Counts the changes of position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision(u64);

pub(crate) enum Request<G: Game> {
    Move(G::Move),
    Hint,
    Undo,
    Redo,
    Resign,
}

/// Why a request changed nothing, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("The game has moved on since then.")]
    Stale,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("The game is over.")]
    Over,
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// The game as one viewer may know it.
pub(crate) struct Snapshot<G: Game> {
    pub viewer: Viewer,
    pub revision: Revision,
    /// Counts the undos and redos, which are shown without animation.
    pub rewinds: usize,
    pub phase: Phase,
    pub timeline: Timeline<G>,
    /// It gives the luck away, so until the end only those at the game's own keyboard have it.
    pub seed: Option<Seed>,
    pub assisted: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The coach's answer about this position, for the seat that asked.
    pub hint: Option<Advice<G::Move>>,
    /// Whether asking again would tell more.
    pub has_more_hints: bool,
    /// Whether a hint would take a daily challenge off the leaderboard.
    pub is_ranked_daily: bool,
    pub can_hint: bool,

    /// Why the last save failed.
    pub save_error: Option<String>,
}

impl<G: Game> Snapshot<G> {
    pub(crate) fn now(&self) -> &View<G> {
        self.timeline.now()
    }

    pub(crate) fn can_resign(&self) -> bool {
        self.viewer != Viewer::Spectator
    }

    /// The seat whose decision this viewer may make now.
    pub(crate) fn own_turn(&self) -> Option<Seat> {
        let Phase::Choosing(seat) = self.phase else { return None };
        [Viewer::Keyboard, Viewer::Seat(seat)].contains(&self.viewer).then_some(seat)
    }

    /// The seat that a shared keyboard speaks for: the person to act, or else the first person.
    pub(crate) fn keyboard_seat(&self) -> Seat {
        match self.phase {
            Phase::Choosing(seat) => seat,
            _ => {
                Seat(self.now().players().iter().position(|player| player.is_person()).unwrap_or(0))
            }
        }
    }
}

/// The hint on show, and then those that tell more.
type Hints<G> = VecDeque<Advice<<G as Game>::Move>>;

pub(crate) struct Session<G: Playable> {
    saved: SavedGame<G>,
    revision: Revision,
    rewinds: usize,
    /// Counts every change that a snapshot would show.
    edition: u64,
    workers: Workers,
    watchers: Arc<Mutex<Vec<Wake>>>,
    /// The computer's moves up to a person's turn. It has none if it is stuck.
    thinking: Option<Job<Vec<G::Move>>>,
    coaching: Option<Job<Result<Hints<G>, Stopped>>>,
    hints: Hints<G>,
}

impl<G: Playable> Session<G> {
    /// Its first watcher is whoever the workers wake.
    pub(crate) fn new(saved: SavedGame<G>, workers: &Workers) -> Self {
        let watchers: Arc<Mutex<Vec<Wake>>> = Arc::default();
        let all = Arc::clone(&watchers);
        let mut own = workers.clone();
        own.wake = Arc::new(move || {
            for wake in lock(&all).iter() {
                wake();
            }
        });
        let mut session = Self {
            saved,
            revision: Revision::default(),
            rewinds: 0,
            edition: 0,
            workers: own,
            watchers,
            thinking: None,
            coaching: None,
            hints: VecDeque::new(),
        };
        session.add_watcher(Arc::clone(&workers.wake));
        session.think();
        session
    }

    /// Has a client woken at every change, and whenever there is something to poll for.
    pub(crate) fn add_watcher(&mut self, wake: Wake) {
        lock(&self.watchers).push(wake);
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.saved.game().to_act() {
            None => Phase::Over,
            Some((seat, _)) if self.thinking.is_some() => Phase::Thinking(seat),
            Some((seat, None)) => Phase::Choosing(seat),
            Some((seat, Some(_))) => Phase::Stuck(seat),
        }
    }

    pub(crate) fn snapshot(&self, viewer: Viewer) -> Snapshot<G> {
        let game = self.saved.game();
        let phase = self.phase();
        let is_local = viewer == Viewer::Keyboard;
        let is_choosing = matches!(viewer, Viewer::Seat(seat) if phase == Phase::Choosing(seat));
        Snapshot {
            viewer,
            can_hint: true,

            rewinds: self.rewinds,
            revision: self.revision,
            phase,
            timeline: game.seen_by(viewer),
            seed: (is_local || phase == Phase::Over).then(|| game.header.seed.clone()),
            assisted: game.header.assisted,
            can_undo: game.last_by_person().is_some(),
            can_redo: game.can_redo(),
            hint: self.hints.front().cloned().filter(|_| is_local || is_choosing),
            has_more_hints: self.hints.len() > 1,
            is_ranked_daily: game.header.daily.is_some() && game.header.unranked().is_none(),
            save_error: self.saved.save_error.clone(),
        }
    }

    /// The whole record, once nothing in it is secret.
    pub(crate) fn finished(&self) -> Option<&Playthrough<G>> {
        Some(self.saved.game()).filter(|game| game.is_over())
    }

    /// Where the final report is, in a game that has one written.
    pub(crate) fn results_path(&self) -> Option<PathBuf> {
        self.saved.results_path().filter(|path| path.exists())
    }

    /// How far the coach or the computer has come, while either is thinking.
    pub(crate) fn progress(&self) -> Option<Progress> {
        self.coaching.as_ref().map(Job::progress).or(self.thinking.as_ref().map(Job::progress))
    }

    /// Carries out a seat's request, if it was made against the position as it stands.
    pub(crate) fn submit(
        &mut self,
        seat: Seat,
        seen: Revision,
        request: Request<G>,
    ) -> Result<(), Refusal> {
        self.allow(seat, seen, &request)?;
        self.edition += 1;
        self.rewinds += usize::from(matches!(request, Request::Undo | Request::Redo));
        match request {
            Request::Hint => {
                self.ask_coach(seat);
                return Ok(());
            }
            Request::Move(mv) => self.saved.change(|game| game.play(mv)),
            Request::Undo => self.saved.change(Playthrough::undo),
            Request::Redo => self.saved.change(Playthrough::redo),
            Request::Resign => self.saved.change(|game| {
                game.resign(seat);
                Ok(())
            }),
        }?;
        self.moved();
        Ok(())
    }

    fn allow(&self, seat: Seat, seen: Revision, request: &Request<G>) -> Result<(), Refusal> {
        let state = self.saved.game().state();
        // Whoever watches computers play one another may stop them.
        let only_computers = !state.players().iter().any(|player| player.is_person());
        let may_ask = match request {
            Request::Move(_) | Request::Hint => self.phase() == Phase::Choosing(seat),
            Request::Undo | Request::Redo => state.is_person(seat),
            Request::Resign => state.is_person(seat) || only_computers && seat == Seat(0),
        };
        match self.phase() {
            Phase::Over => Err(Refusal::Over),
            _ if seen != self.revision => Err(Refusal::Stale),
            _ if !may_ask => Err(Refusal::NotYourTurn),
            _ => Ok(()),
        }
    }

    /// Takes in what the workers have finished. True if a snapshot would now differ.
    pub(crate) fn poll(&mut self) -> bool {
        if let Some(moves) = Job::finish(&mut self.thinking) {
            if !moves.is_empty() {
                let played = self.saved.change(|game| {
                    game.header.assisted |= matches!(game.to_act(), Some((_, None)));
                    moves.into_iter().try_for_each(|mv| game.play(mv))
                });
                played.expect("the moves were made on a copy of this position");
                self.moved();
            }
        } else if let Some(hints) = Job::finish(&mut self.coaching) {
            self.hints =
                hints.unwrap_or_else(|stopped| [Advice::no_move(stopped.to_string())].into());
            if self.hints.iter().any(|hint| hint.best.is_some()) {
                _ = self.saved.change(|game| {
                    game.header.assisted = true;
                    Ok(())
                });
            }
        } else {
            return false;
        }
        self.edition += 1;
        (self.workers.wake)();
        true
    }

    fn ask_coach(&mut self, seat: Seat) {
        if self.hints.len() > 1 {
            self.hints.pop_front();
        } else if self.hints.is_empty() && self.coaching.is_none() {
            let view = self.saved.game().state().view(seat);
            self.coaching = Some(
                self.workers.start(move |control| G::hints(&view, control).map(VecDeque::from)),
            );
        }
    }

    /// Drops all that was about the old position.
    fn moved(&mut self) {
        self.revision.0 += 1;
        self.coaching = None;
        self.hints.clear();
        self.think();
        (self.workers.wake)();
    }

    fn think(&mut self) {
        let game = self.saved.game();
        self.thinking = matches!(game.to_act(), Some((_, Some(_)))).then(|| {
            let copy = game.clone();
            self.workers.start(move |control| computer_moves(copy, None, control))
        });
    }

    /// Has the computer play the rest of a person's turn. The game then counts as assisted.
    fn stand_in(&mut self, seat: Seat) {
        let copy = self.saved.game().clone();
        self.thinking =
            Some(self.workers.start(move |control| computer_moves(copy, Some(seat), control)));
        self.edition += 1;
    }
}

/// The computer's moves up to a person's turn, so that they are saved in one write.
fn computer_moves<G: Playable>(
    mut game: Playthrough<G>,
    mut absent: Option<Seat>,
    control: &JobControl,
) -> Vec<G::Move> {
    let mut moves = Vec::new();
    while let Some((seat, level)) = game.to_act()
        && let Some(level) = level.or((absent == Some(seat)).then_some(Level::Casual))
        && control.check().is_ok()
        && let Ok(mv) = G::choose(level, &game.state().view(seat), &mut game.bot_rng(), control)
        && game.play(mv.clone()).is_ok()
    {
        moves.push(mv);
        absent.take_if(|absent| *absent != seat);
    }
    moves
}
