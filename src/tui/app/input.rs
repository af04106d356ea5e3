//! Turns keys, clicks, taps and pastes into the top screen's actions.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tui_input::InputRequest;

use super::App;
use crate::engine::Tone;
use crate::store::Key;
use crate::text;
use crate::tui::browser::{Meaning, Tap, Tapped, button_action};
use crate::tui::canvas::Controls;
use crate::tui::command::{Action, Command, Keys, resolve};
use crate::tui::screen::{PROGRESS_DELAY, Transition};
use crate::tui::size::Size;

const LONGEST_PASTE: usize = 1000;

/// Something that the player did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Key(Key),
    /// The mouse wheel, as an arrow key that shows no error where it does nothing.
    Wheel(Key),
    Paste(String),
    Click(Position),
    Tap(Tap),
    /// A finger dragged from a row, to see what lies the way of an arrow key.
    Swipe {
        row: u16,
        towards: Key,
    },
}

impl App {
    pub(crate) fn handle(&mut self, input: Input) {
        let is_slow = self
            .pending
            .as_ref()
            .is_some_and(|job| job.progress().waited >= PROGRESS_DELAY);
        let is_too_small = self
            .window
            .is_some_and(|window| Size::of(window, self.context.front_end).is_none());
        match input {
            Input::Key(Key::Ctrl('c')) => {
                self.stack.clear();
                self.pending = None;
            }
            Input::Key(Key::Esc) if is_slow => {
                self.pending = None;
                self.typed_ahead.clear();
            }
            _ if self.pending.is_some() => self.typed_ahead.push_back(input),
            Input::Key(Key::Esc) => self.press(Key::Esc),
            // Nobody should make a move that they cannot see.
            _ if is_too_small => {}
            Input::Key(key) => self.press(key),
            Input::Wheel(key) => _ = self.try_key(key),
            Input::Paste(pasted) => self.paste(&pasted),
            Input::Click(at) => {
                let action = self.controls().action_at(at);
                self.point(action);
            }
            Input::Tap(tap) => self.tap(tap),
            Input::Swipe { row, towards } => self.swipe(row, towards),
        }
    }

    fn press(&mut self, key: Key) {
        if !self.try_key(key) {
            let help = self.context.how_to(Action::HELP.to("help"));
            self.context.say(
                Tone::Plain,
                format!("{key} does nothing here. {help} to see what does."),
            );
        }
    }

    /// False if the key did nothing.
    fn try_key(&mut self, key: Key) -> bool {
        self.held_tops.clear();
        // Down reads on too, where it has nothing else to do.
        let is_free = || resolve(&self.commands(), key, &self.context.config).is_none();
        if self.page.is_some() && (key == Key::PageDown || key == Key::Down && is_free()) {
            self.point(Some(Action::ReadOn));
            return true;
        }
        let only_skips = self.begin_input();
        let action = resolve(&self.commands(), key, &self.context.config);
        self.act_on_all(action, only_skips);
        action.is_some() || only_skips
    }

    fn paste(&mut self, pasted: &str) {
        let only_skips = self.begin_input();
        let top = self.stack.last_mut();
        if top.is_some_and(|top| top.paste_lines(pasted, &mut self.context)) {
            return;
        }
        let commands = self.commands();
        let actions = pasted_actions(pasted, &commands, |key| {
            resolve(&commands, key, &self.context.config)
        });
        if actions.is_empty() {
            self.context.say(Tone::Plain, "That cannot be pasted here.");
        }
        self.act_on_all(actions, only_skips);
    }

    fn tap(&mut self, tap: Tap) {
        let commands = self.offered_commands(self.page.is_some());
        let action = match &tap.on {
            &Tapped::Cell(column, row) => self.controls().action_at(Position::new(column, row)),
            Tapped::Button(label) => button_action(label, &commands),
        };
        if self
            .taps
            .counts(tap, Meaning { action, commands }, self.context.situation)
        {
            self.point(action);
        }
    }

    /// Up and down only ever scroll. Sideways is an arrow key, which turns pages and tabs.
    fn swipe(&mut self, row: u16, towards: Key) {
        let [above, below] = self.controls().scrolling_near(row);
        match towards {
            Key::Up if above.is_some() => self.point(above),
            Key::Down if below.is_some() => self.point(below),
            Key::Left | Key::Right => _ = self.try_key(towards),
            _ => {}
        }
    }

    /// Carries out what was clicked, tapped or swiped to. A miss still ends an animation.
    fn point(&mut self, action: Option<Action>) {
        let tops = self.controls().list_tops.clone();
        self.held_tops = if let Some(Action::Highlight(_)) = action {
            Vec::new()
        } else {
            tops
        };
        match (action, self.page) {
            (Some(Action::ReadOn), page) => self.page = page.map(|page| page + 1),
            (Some(Action::ReadBack), page) => self.page = page.map(|page| page.saturating_sub(1)),
            _ => {
                let only_skips = self.begin_input();
                self.act_on_all(action, only_skips);
            }
        }
        self.controls = None;
    }

    /// Clears the message, and ends any animation. True if the input must not make a move too.
    fn begin_input(&mut self) -> bool {
        self.controls = None;
        self.page = None;
        self.context.message = None;
        let only_skips = self
            .stack
            .last_mut()
            .is_none_or(|top| top.skip(&mut self.context));
        // Update first, so that the input is matched to the commands of the screen that gets it.
        self.follow(Transition::Stay);
        only_skips
    }

    fn act_on_all(&mut self, actions: impl IntoIterator<Item = Action>, only_skips: bool) {
        for action in actions {
            if !only_skips || action.is_global() {
                self.act(action);
            }
        }
    }

    /// Input that comes before the next frame is read against what that frame will show.
    fn controls(&mut self) -> &Controls {
        if let (None, Some(window)) = (&self.controls, self.window) {
            self.draw(&mut Buffer::empty(window));
        }
        self.controls.get_or_insert_default()
    }
}

/// A paste fills a text field, and never presses Enter. Elsewhere only a lone letter counts.
fn pasted_actions(
    pasted: &str,
    commands: &[Command],
    meaning: impl Fn(Key) -> Option<Action>,
) -> Vec<Action> {
    let text = text::clean(pasted);
    if commands.iter().any(|command| command.keys == Keys::Text) {
        return text
            .chars()
            .take(LONGEST_PASTE)
            .map(|c| Action::Edit(InputRequest::InsertChar(c)))
            .collect();
    }
    // An input method may send a single letter as a paste.
    let mut letters = text.chars();
    let takes_letters = commands.iter().any(|command| command.keys == Keys::Letters);
    match (letters.next(), letters.next()) {
        (Some(letter), None) if takes_letters => Vec::from_iter(meaning(Key::Char(letter))),
        _ => Vec::new(),
    }
}
