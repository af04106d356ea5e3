//! A game being played: whose turn it is, the computer's moves, hints, undo and saving.
//!
//! The full screen and plain text are both clients. A client takes a [`Snapshot`], submits a
//! [`Request`] against its revision, and calls [`Session::poll`] when it is woken.

mod aftermath;
mod client;
mod home;
mod job;
mod playground;
mod talk;
mod today;

mod messages;
mod pool;
mod report;
mod rival_game;
mod round_card;
mod saver;
mod start;
#[cfg(test)]
mod tests;
mod trainer;
mod training;
mod wakers;

use std::collections::VecDeque;
use std::path::PathBuf;

pub(crate) use self::aftermath::{Aftermath, RivalResult, Viewing};
pub(crate) use self::client::{Client, LocalClient};
pub(crate) use self::home::Home;
#[cfg(test)]
pub(crate) use self::job::HeldJobs;
pub(crate) use self::job::{Job, Progress, Wake, Workers};
pub(crate) use self::messages::{Phase, Refusal, Request, Revision, Snapshot};
pub(crate) use self::playground::{Playground, Thing, ThingState};
pub(crate) use self::report::ProgressReport;
pub(crate) use self::rival_game::RivalStanding;
pub(crate) use self::round_card::RoundCard;
pub(crate) use self::saver::GameSaver;
pub(crate) use self::start::{CannotStart, Start};
pub(crate) use self::talk::rival_talk;
pub(crate) use self::today::{Task, TaskState, Today};
pub(crate) use self::trainer::{CourseListing, PuzzleChoice, PuzzleCourse};
pub(crate) use self::training::{PuzzleState, Training};
pub(crate) use self::wakers::Wakers;
use crate::catalogue::Playable;
use crate::engine::{Advice, Game, Header, JobControl, Level, Playthrough, Seat, Stopped, Viewer};
use crate::store::SavedGame;

/// The hint on show, and then those that tell more.
type Hints<G> = VecDeque<Advice<<G as Game>::Move>>;

/// One game being played. It alone decides whose turn it is, runs the computer, and saves.
pub(crate) struct Session<G: Playable> {
    game: Playthrough<G>,
    saver: Box<dyn GameSaver<G>>,
    /// Why the last save failed.
    save_error: Option<String>,
    revision: Revision,
    rewinds: usize,
    /// Counts every change that a snapshot would show.
    changes: u64,
    workers: Workers,
    /// The computer's moves up to a person's turn. It has none if it is stuck.
    thinking: Option<Job<Vec<G::Move>>>,
    coaching: Option<Job<Result<Hints<G>, Stopped>>>,
    hints: Hints<G>,
}

impl<G: Playable> Session<G> {
    /// Whoever the workers wake is woken at every change, and whenever there is something to poll for.
    pub(crate) fn new(
        game: Playthrough<G>,
        saver: impl GameSaver<G> + 'static,
        workers: &Workers,
    ) -> Self {
        let mut session = Self {
            game,
            saver: Box::new(saver),
            save_error: None,
            revision: Revision::default(),
            rewinds: 0,
            changes: 0,
            workers: workers.clone(),
            thinking: None,
            coaching: None,
            hints: VecDeque::new(),
        };
        session.start_computer();
        session
    }

    /// A session that saves to the game's own file.
    pub(crate) fn of_saved(saved: SavedGame<G>, workers: &Workers) -> Self {
        Self {
            save_error: saved.save_error,
            ..Self::new(saved.game, saved.file, workers)
        }
    }

    /// The whole game, secrets included. A player is given a [`Snapshot`] instead.
    pub(crate) fn game(&self) -> &Playthrough<G> {
        &self.game
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(crate) fn phase(&self) -> Phase {
        match self.game.to_act() {
            None => Phase::Over,
            Some((seat, _)) if self.thinking.is_some() => Phase::Thinking(seat),
            Some((seat, None)) => Phase::Choosing(seat),
            Some((seat, Some(_))) => Phase::Stuck(seat),
        }
    }

    pub(crate) fn snapshot(&self, viewer: Viewer) -> Snapshot<G> {
        let game = &self.game;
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
            seed: match phase {
                Phase::Over => Some(game.header.seed.clone()),
                _ if is_local => game.header.open_seed().cloned(),
                _ => None,
            },
            assisted: game.header.assisted,
            can_undo: game.last_by_person().is_some(),
            can_redo: game.can_redo(),
            hint: if is_local || is_choosing {
                self.hints.front().cloned()
            } else {
                None
            },
            has_more_hints: self.hints.len() > 1,
            is_ranked: game.header.unranked().is_none(),
            daily: game.header.daily,
            rival: None,
            save_error: self.save_error.clone(),
        }
    }

    /// A snapshot, unless nothing has changed since the count of changes in `seen`, which it updates.
    pub(crate) fn snapshot_if_changed(
        &self,
        viewer: Viewer,
        seen: &mut Option<u64>,
    ) -> Option<Snapshot<G>> {
        let has_changed = seen.replace(self.changes) != Some(self.changes);
        has_changed.then(|| self.snapshot(viewer))
    }

    /// The whole record, once nothing in it is secret.
    pub(crate) fn finished(&self) -> Option<&Playthrough<G>> {
        Some(&self.game).filter(|game| game.is_over())
    }

    /// Where the final report is, in a game that has one written.
    pub(crate) fn results_path(&self) -> Option<PathBuf> {
        self.saver.results_path(&self.game)
    }

    pub(crate) fn is_taken_over(&self) -> bool {
        self.saver.is_taken_over()
    }

    /// How far the coach or the computer has come, while either is thinking.
    pub(crate) fn progress(&self) -> Option<Progress> {
        self.coaching
            .as_ref()
            .map(Job::progress)
            .or(self.thinking.as_ref().map(Job::progress))
    }

    /// Carries out a seat's request, if it was made against the position as it stands.
    pub(crate) fn submit(
        &mut self,
        seat: Seat,
        seen: Revision,
        request: Request<G>,
    ) -> Result<(), Refusal> {
        self.allow(seat, seen, &request)?;
        self.changes += 1;
        self.rewinds += usize::from(matches!(request, Request::Undo | Request::Redo));
        match request {
            Request::Hint => {
                self.ask_coach(seat);
                return Ok(());
            }
            Request::Move(mv) => {
                self.game.play(mv)?;
                self.game.header.stood_in.retain(|&other| other != seat);
            }
            Request::Undo => self.game.undo()?,
            Request::Redo => self.game.redo()?,
            Request::Resign => self.game.resign(seat),
        }
        self.save();
        self.position_changed();
        Ok(())
    }

    fn allow(&self, seat: Seat, seen: Revision, request: &Request<G>) -> Result<(), Refusal> {
        let state = self.game.state();
        // Whoever watches computers play one another may stop them.
        let only_computers = !state.players().iter().any(|player| player.is_person());
        let may_ask = match request {
            Request::Move(_) | Request::Hint => self.phase() == Phase::Choosing(seat),
            Request::Undo | Request::Redo => state.is_person(seat),
            Request::Resign => state.is_person(seat) || only_computers && seat == Seat(0),
        };
        match self.phase() {
            Phase::Over => Err(Refusal::Over),
            _ if self.is_taken_over() => Err(Refusal::TakenOver),
            _ if seen != self.revision => Err(Refusal::Stale),
            _ if !may_ask => Err(Refusal::NotYourTurn),
            _ => Ok(()),
        }
    }

    /// Takes in what the workers have finished. True if a snapshot would now differ.
    pub(crate) fn poll(&mut self) -> bool {
        // A solver's panic has been reported, and must not end the game of whoever happens to poll.
        if let Some(moves) = Job::finish_or_panic(&mut self.thinking) {
            let moves: Vec<G::Move> = moves.unwrap_or_default();
            if !moves.is_empty() {
                // A person's turn that the computer has played counts as help.
                self.game.header.assisted |= matches!(self.game.to_act(), Some((_, None)));
                for mv in moves {
                    self.game
                        .play(mv)
                        .expect("the moves were made on a copy of this position");
                }
                self.save();
                self.position_changed();
            }
        } else if let Some(hints) = Job::finish_or_panic(&mut self.coaching) {
            self.hints = match hints {
                Ok(Ok(hints)) => hints,
                Ok(Err(stopped)) => [Advice::no_move(stopped.to_string())].into(),
                Err(_) => [Advice::no_move(
                    "The coach has hit a bug, and has no answer.",
                )]
                .into(),
            };
            if self.hints.iter().any(|hint| hint.best.is_some()) {
                self.mark_assisted();
            }
        } else {
            return false;
        }
        self.changes += 1;
        (self.workers.wake)();
        true
    }

    pub(crate) fn rename(&mut self, seat: Seat, name: &str) -> Result<(), crate::engine::BadSetup> {
        self.game = self.game.renamed(seat, name)?;
        self.changes += 1;
        self.rewinds += 1;
        self.save();
        self.position_changed();
        Ok(())
    }

    /// Changes what the record says besides its moves.
    pub(crate) fn change_header(&mut self, change: impl FnOnce(&mut Header)) {
        change(&mut self.game.header);
        self.save();
    }

    /// Keeps the game off the leaderboards.
    pub(crate) fn mark_assisted(&mut self) {
        self.change_header(|header| header.assisted = true);
    }

    fn save(&mut self) {
        self.save_error = self.saver.save(&mut self.game).err();
    }

    fn ask_coach(&mut self, seat: Seat) {
        if self.hints.len() > 1 {
            self.hints.pop_front();
        } else if self.hints.is_empty() && self.coaching.is_none() {
            let view = self.game.state().view(seat);
            self.coaching = Some(
                self.workers
                    .start(move |control| G::hints(&view, control).map(VecDeque::from)),
            );
        }
    }

    /// Drops all that was about the old position.
    fn position_changed(&mut self) {
        self.revision.0 += 1;
        self.coaching = None;
        self.hints.clear();
        self.start_computer();
        (self.workers.wake)();
    }

    fn start_computer(&mut self) {
        let game = &self.game;
        self.thinking = matches!(game.to_act(), Some((_, Some(_)))).then(|| {
            let copy = game.clone();
            self.workers
                .start(move |control| computer_moves(copy, None, control))
        });
    }

    /// Has the computer play the rest of a person's turn. The game then counts as assisted.
    pub(crate) fn stand_in(&mut self, seat: Seat) {
        let copy = self.game.clone();
        self.thinking = Some(
            self.workers
                .start(move |control| computer_moves(copy, Some(seat), control)),
        );
        self.changes += 1;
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
        && let Ok(mv) = G::choose(
            level,
            &game.state().view(seat),
            &mut game.bot_rng(),
            control,
        )
        && game.play(mv.clone()).is_ok()
    {
        moves.push(mv);
        // Once another seat has moved, the absent person's turn is over.
        if absent != Some(seat) {
            absent = None;
        }
    }
    moves
}
