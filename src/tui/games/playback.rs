//! Shows a game's moves one after another, at the pace of their animations.

use std::time::Duration;

use super::{GameUi, HasUi};
use crate::engine::{Remark, Seat, SeenMove, Timeline};
use crate::session::RivalStanding;
use crate::store::Config;
use crate::tui::screen::Context;

/// The least time, in milliseconds, that a choice of the computer's stays on screen.
const MIN_COMPUTER_MILLIS: u32 = 450;

/// The share of its time for which a move animates. Then its lines join the log.
const MOVING_SHARE: f32 = 0.75;

/// A point at which a move's animation waits, so that one player can read what is on screen.
pub(crate) struct Reading {
    pub seat: Seat,
    /// From 0 to 1.
    pub progress: f32,
}

/// The state of showing a game's moves in order: how many are shown, and their log.
pub(crate) struct Playback {
    started: Duration,
    duration: Duration,
    log: Vec<Remark>,
    /// For each move shown, including one still animating: the length of the log before it.
    log_starts: Vec<usize>,
    /// The player whom a [`Reading`] waits for.
    pub reader: Option<Seat>,
    /// The progress at which the last move is waiting.
    held_at: Option<f32>,
}

/// Where a game is being shown, for the few things that are drawn differently there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Venue {
    /// On a device that the players share, or in a replay.
    SharedScreen,
    /// On one player's own device.
    Room {
        is_waiting: bool,
    },
    Puzzle,
}

/// What a game's UI needs to draw one frame of play.
pub(crate) struct Scene<'a, G: HasUi> {
    pub game: &'a G,
    /// The game before the last of `steps`.
    pub before: &'a G,
    pub steps: &'a [SeenMove<G>],
    /// How far the last step's animation has come, from 0 to 1.
    pub progress: f32,
    pub log: &'a [Remark],
    pub config: &'a Config,
    /// A person may act now.
    pub active: bool,
    /// Who is playing the same luck beside this game.
    pub rival: Option<&'a RivalStanding>,
    pub venue: Venue,
}

impl<G: HasUi> Scene<'_, G> {
    pub(crate) fn is_moving(&self) -> bool {
        self.progress < 1.0
    }

    /// Whether every move has been shown, and a person here or elsewhere is to make the next.
    pub(crate) fn awaits_a_person(&self) -> bool {
        self.active || self.venue == Venue::Room { is_waiting: true }
    }

    /// What the last move caused.
    pub(crate) fn events(&self) -> &[G::Event] {
        self.steps.last().map_or(&[], |step| &step.events)
    }
}

impl Playback {
    pub(crate) fn at<G: HasUi>(game: &Timeline<G>, shown: usize) -> Self {
        let mut playback = Self {
            started: Duration::ZERO,
            duration: Duration::ZERO,
            log: Vec::new(),
            log_starts: Vec::new(),
            reader: None,
            held_at: None,
        };
        for step in game.steps[..shown].iter() {
            playback.show(step);
        }
        playback
    }

    fn show<G: HasUi>(&mut self, step: &SeenMove<G>) {
        self.log_starts.push(self.log.len());
        self.log.extend(step.remarks());
    }

    pub(crate) fn at_end<G: HasUi>(game: &Timeline<G>) -> Self {
        Self::at(game, game.steps.len())
    }

    /// How many moves are on screen.
    pub(crate) fn shown(&self) -> usize {
        self.log_starts.len()
    }

    pub(crate) fn log(&self) -> &[Remark] {
        &self.log
    }

    pub(crate) fn title<G: HasUi>(&self, game: &Timeline<G>) -> String {
        game.after(self.shown()).title()
    }

    pub(crate) fn is_done<G: HasUi>(&self, game: &Timeline<G>, context: &Context) -> bool {
        !self.is_held()
            && self.shown() == game.steps.len()
            && context.now >= self.started + self.duration
    }

    /// Whether a move is waiting for its reader.
    pub(crate) fn is_held(&self) -> bool {
        self.held_at.is_some()
    }

    /// Lets a move that is waiting go on.
    pub(crate) fn release(&mut self, context: &Context) {
        if let Some(progress) = self.held_at.take() {
            self.started = context
                .now
                .saturating_sub(self.duration.mul_f32(MOVING_SHARE * progress));
        }
    }

    /// Starts the next move's animation, and returns how long it lasts.
    pub(crate) fn step<G: HasUi>(
        &mut self,
        game: &Timeline<G>,
        context: &Context,
    ) -> Option<Duration> {
        let step = game.steps.get(self.shown())?;
        let by_computer = step.by.is_some_and(|seat| !step.after.is_person(seat));
        self.duration = context
            .paced(G::Ui::move_millis(step).max(MIN_COMPUTER_MILLIS * u32::from(by_computer)));
        self.started = context.now;
        let reading = G::Ui::reading(step).filter(|reading| Some(reading.seat) == self.reader);
        self.held_at = reading.map(|reading| reading.progress);
        self.show(step);
        Some(self.duration)
    }

    /// Shows the moves that are due or, with `hurry`, skips to the end.
    pub(crate) fn advance<G: HasUi>(&mut self, game: &Timeline<G>, hurry: bool, context: &Context) {
        while !self.is_held()
            && (hurry || context.now >= self.started + self.duration)
            && self.step(game, context).is_some()
        {}
        if hurry && !self.is_held() {
            self.duration = Duration::ZERO;
        }
    }

    pub(crate) fn scene<'a, G: HasUi>(
        &'a self,
        game: &'a Timeline<G>,
        active: bool,
        context: &'a Context,
    ) -> Scene<'a, G> {
        let progress = self
            .held_at
            .unwrap_or_else(|| context.progress(self.started, self.duration.mul_f32(MOVING_SHARE)));
        let shown = self.shown();
        let log = match self.log_starts.last() {
            Some(&start) if progress < 1.0 => &self.log[..start],
            _ => &self.log[..],
        };
        Scene {
            game: game.after(shown),
            before: game.after(shown.saturating_sub(1)),
            steps: &game.steps[..shown],
            progress,
            log,
            config: &context.config,
            active,
            rival: None,
            venue: Venue::SharedScreen,
        }
    }
}
