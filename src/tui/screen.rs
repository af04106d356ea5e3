//! What a screen is.

use std::time::Duration;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::command::{Action, Command};
use super::job::Workers;
use super::look::{Depth, Ink};
use crate::catalogue::Guide;
use crate::engine::{Remark, Tone};
use crate::store::{Animation, Config, Store};

pub(crate) trait Screen {
    fn chrome(&self, context: &Context) -> Chrome;
    /// The commands that work now. Help and Esc are added to them.
    fn commands(&self) -> Vec<Command>;
    fn act(&mut self, action: Action, context: &mut Context) -> Transition;
    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context);

    /// Called when time has passed or a job has finished, and after every action.
    fn update(&mut self, _: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Whether another frame is needed without any input.
    fn is_moving(&self, _: &Context) -> bool {
        false
    }

    /// Ends any animation, before a key is read. True if the key must not make a move too.
    fn skip(&mut self, _: &mut Context) -> bool {
        false
    }

    /// Carries out an action that the player was asked about, and said yes to.
    fn agreed(&mut self, _: Action, _: &mut Context) -> Transition {
        Transition::Stay
    }

    /// Called when the screen above has closed.
    fn uncovered(&mut self, _: &mut Context) {}

    /// Whether Esc goes to [`Screen::act`] for now, instead of closing the screen.
    fn keeps_esc(&self) -> bool {
        false
    }

    /// Whether the screen below shows around this one.
    fn is_overlay(&self) -> bool {
        false
    }
}

pub(crate) enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Pop,
    /// Closes a question, and hands the action that it was about to [`Screen::agreed`] below.
    Agree(Action),
}

impl Transition {
    pub(crate) fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// What goes around a screen.
pub(crate) struct Chrome {
    pub title: String,
    pub corner: String,
    pub accent: Ink,
    /// The rules that help shows.
    pub guide: Option<&'static Guide>,
    /// Shown at the foot for as long as there is no message.
    pub note: Option<Remark>,
    /// What Esc does.
    pub exit: &'static str,
}

impl Chrome {
    pub(crate) fn titled(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            corner: String::new(),
            accent: Ink::Cyan,
            guide: None,
            note: None,
            exit: "back",
        }
    }

    /// In the colour of a game or a tool, and with its rules.
    pub(crate) fn of(guide: &'static Guide) -> Self {
        Self { accent: Ink::of_picture(guide.art), guide: Some(guide), ..Self::titled(&guide.name) }
    }
}

/// What all screens share.
pub(crate) struct Context {
    pub store: Store,
    pub config: Config,
    pub depth: Depth,
    pub workers: Workers,
    /// Time since the program started.
    pub now: Duration,
    /// Shown at the foot until the next key.
    pub message: Option<Remark>,
}

impl Context {
    pub(crate) fn say(&mut self, tone: Tone, text: impl ToString) -> Transition {
        self.message = Some(tone.say(text.to_string()));
        Transition::Stay
    }

    /// Says why something was refused.
    pub(crate) fn refuse(&mut self, why: impl ToString) -> Transition {
        self.say(Tone::Bad, why)
    }

    /// How long an animation lasts at the player's speed.
    pub(crate) fn paced(&self, millis: u32) -> Duration {
        let percent = match self.config.animation {
            Animation::Slow => 180,
            Animation::Normal => 100,
            Animation::Fast => 40,
            Animation::None => 0,
        };
        Duration::from_millis(u64::from(millis) * percent / 100)
    }

    /// How far an animation has come, from 0 to 1.
    pub(crate) fn progress(&self, started: Duration, lasts: Duration) -> f32 {
        if lasts.is_zero() {
            1.0
        } else {
            self.now.saturating_sub(started).div_duration_f32(lasts).min(1.0)
        }
    }

    /// Changes the settings and saves them. If they cannot be saved, they last until Recess ends.
    pub(crate) fn configure(&mut self, change: impl FnOnce(&mut Config)) -> Result<(), String> {
        let before = self.config.clone();
        change(&mut self.config);
        if before == self.config { Ok(()) } else { self.store.save_config(&before, &self.config) }
    }

    /// Shows a tool's tip, the first time that it is opened.
    pub(crate) fn first_tip(&mut self, guide: &Guide) {
        if self.store.first_sight(&guide.name) {
            self.message = self
                .message
                .take()
                .or(guide.tips.first().map(|tip| Tone::Plain.say(format!("Tip: {tip}"))));
        }
    }
}
