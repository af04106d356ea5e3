//! Shows a game's moves one after another, at the pace of their animations.

use std::time::Duration;

use super::{GameUi, HasUi};
use crate::engine::{Remark, SeenMove, Timeline};
use crate::store::Config;
use crate::tui::screen::Context;

/// The least time, in milliseconds, that a choice of the computer's stays on screen.
const COMPUTER_BEAT: u32 = 450;

pub(crate) struct Playback {
    started: Duration,
    lasts: Duration,
    log: Vec<Remark>,
    /// For each move on screen, the one in motion included: how much of the log came before it.
    told: Vec<usize>,
}

/// What a stage draws.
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
    /// Wins running, in a game that shows them.
    pub streak: Option<usize>,
}

impl<G: HasUi> Scene<'_, G> {
    pub(crate) fn is_moving(&self) -> bool {
        self.progress < 1.0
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
            lasts: Duration::ZERO,
            log: Vec::new(),
            told: Vec::new(),
        };
        for step in game.steps[..shown].iter() {
            playback.show(step);
        }
        playback
    }

    fn show<G: HasUi>(&mut self, step: &SeenMove<G>) {
        self.told.push(self.log.len());
        self.log.extend(step.remarks());
    }

    pub(crate) fn at_end<G: HasUi>(game: &Timeline<G>) -> Self {
        Self::at(game, game.steps.len())
    }

    /// How many moves are on screen.
    pub(crate) fn shown(&self) -> usize {
        self.told.len()
    }

    pub(crate) fn log(&self) -> &[Remark] {
        &self.log
    }

    pub(crate) fn title<G: HasUi>(&self, game: &Timeline<G>) -> String {
        game.after(self.shown()).title()
    }

    pub(crate) fn is_done<G: HasUi>(&self, game: &Timeline<G>, context: &Context) -> bool {
        self.shown() == game.steps.len() && context.now >= self.started + self.lasts
    }

    /// Sets the next move in motion, and returns how long it lasts.
    pub(crate) fn step<G: HasUi>(
        &mut self,
        game: &Timeline<G>,
        context: &Context,
    ) -> Option<Duration> {
        let step = game.steps.get(self.shown())?;
        let by_computer = step.by.is_some_and(|seat| !step.after.is_person(seat));
        self.lasts =
            context.paced(G::Ui::move_millis(step).max(COMPUTER_BEAT * u32::from(by_computer)));
        self.started = context.now;
        self.show(step);
        Some(self.lasts)
    }

    /// Moves on as far as the time allows or, in a hurry, to the end.
    pub(crate) fn advance<G: HasUi>(&mut self, game: &Timeline<G>, hurry: bool, context: &Context) {
        while (hurry || context.now >= self.started + self.lasts)
            && self.step(game, context).is_some()
        {}
        if hurry {
            self.lasts = Duration::ZERO;
        }
    }

    pub(crate) fn scene<'a, G: HasUi>(
        &'a self,
        game: &'a Timeline<G>,
        active: bool,
        context: &'a Context,
    ) -> Scene<'a, G> {
        // A move's lines join the log when the move has landed. What is left of its time is a rest.
        let progress = context.progress(self.started, self.lasts.mul_f32(0.75));
        let shown = self.shown();
        let in_motion = self.told.last().filter(|_| progress < 1.0);
        Scene {
            game: game.after(shown),
            before: game.after(shown.saturating_sub(1)),
            steps: &game.steps[..shown],
            progress,
            log: in_motion.map_or(&self.log[..], |&told| &self.log[..told]),
            config: &context.config,
            active,
            streak: None,
        }
    }
}
