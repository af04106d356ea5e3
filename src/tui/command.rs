//! Maps keys to actions. A screen declares its commands once, and its key handling, hint bar, help
//! and clicks all come from them.

use tui_input::InputRequest;

use crate::store::{Binding, Config, Key};

/// What a key or a click means. Each action has the same key everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Next,
    Confirm,
    Back,
    Erase,
    Bound(Binding),
    Digit(u8),
    /// A guess, or the y or n that answers a question.
    Letter(char),
    Edit(InputRequest),
    /// A click on the item that the screen gave this number.
    Pick(usize),
    /// A click that shows the tab, day or other item with this number, without choosing it.
    Look(usize),
    /// A click on the button that starts what has been set up.
    Start,
    /// A click on a scroll mark, which moves the highlight to the item with this number.
    Highlight(usize),
    /// Turns the page of text that is longer than its place. No screen sees it.
    ReadOn,
    /// Turns it back. No screen sees that either.
    ReadBack,
    /// Ends an animation, as any input does, and does nothing more.
    FastForward,
}

impl Action {
    /// Treats Left as Up and Right as Down, for a list that may run across as well as down.
    pub(crate) fn as_vertical(self) -> Self {
        match self {
            Self::Left => Self::Up,
            Self::Right => Self::Down,
            _ => self,
        }
    }

    pub(crate) const ROLL: Self = Self::Bound(Binding::Roll);
    pub(crate) const HELP: Self = Self::Bound(Binding::Help);

    pub(crate) const TIPS: Self = Self::Bound(Binding::Tips);
    /// Shows how a player's file was read.
    pub(crate) const INSPECT: Self = Self::Bound(Binding::CheckFile);
    /// Toggles a game's display setting, such as Hangman's picture.
    pub(crate) const TOGGLE_DISPLAY: Self = Self::Bound(Binding::Display);
    /// Opens the menu of things to say and do in a room.
    pub(crate) const ROOM: Self = Self::Bound(Binding::Room);
    /// Passes on a question.
    pub(crate) const PASS: Self = Self::Bound(Binding::Pass);
    pub(crate) const REVIEW: Self = Self::Bound(Binding::Review);
    pub(crate) const REPLAY: Self = Self::Bound(Binding::Replay);
    pub(crate) const DELETE: Self = Self::Bound(Binding::Delete);
    pub(crate) const COPY: Self = Self::Bound(Binding::Copy);
    pub(crate) const EXPORT: Self = Self::Bound(Binding::Export);
    pub(crate) const ADD: Self = Self::Bound(Binding::Add);

    pub(super) fn key(self, config: &Config) -> Option<Key> {
        Some(match self {
            Self::Up => Key::Up,
            Self::Down => Key::Down,
            Self::Left => Key::Left,
            Self::Right => Key::Right,
            Self::PageUp => Key::PageUp,
            Self::PageDown | Self::ReadOn => Key::PageDown,
            Self::First => Key::Home,
            Self::Last => Key::End,
            Self::Next => Key::Tab,
            Self::Confirm | Self::FastForward => Key::Enter,
            Self::Back => Key::Esc,
            Self::Erase => Key::Backspace,

            Self::Bound(binding) => config.key(binding),
            Self::Letter(letter) => Key::Char(letter),
            Self::Digit(_)
            | Self::Edit(_)
            | Self::Pick(_)
            | Self::Look(_)
            | Self::Highlight(_)
            | Self::ReadBack
            | Self::Start => {
                return None;
            }
        })
    }

    /// Whether the action controls the program rather than makes a move, and so is always safe.
    pub(crate) fn is_global(self) -> bool {
        matches!(self, Self::Back | Self::TIPS | Self::ROOM)
            || matches!(self, Self::Bound(binding) if binding.is_in_every_game())
    }
}

/// The key or group of keys that a [`Command`] responds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keys {
    One(Action),
    Several(&'static [Action]),
    /// The digits from 1 to this number, where the 0 key stands for 10.
    Digits(usize),
    /// The digits from 0 to 9.
    Number,
    /// Any character, as a guess.
    Letters,
    /// Characters and editing keys, for a text field.
    Text,
}

impl Keys {
    pub(crate) const UP_DOWN: Self = Self::Several(&[Action::Up, Action::Down]);
    pub(crate) const LEFT_RIGHT: Self = Self::Several(&[Action::Left, Action::Right]);
    pub(crate) const ARROWS: Self =
        Self::Several(&[Action::Left, Action::Up, Action::Down, Action::Right]);
    pub(crate) const PAGES: Self = Self::Several(&[Action::PageUp, Action::PageDown]);
    pub(crate) const ENDS: Self = Self::Several(&[Action::First, Action::Last]);

    pub(crate) fn to(self, label: &'static str) -> Command {
        Command {
            keys: self,
            label,
            button_labels: &[],
            is_main_button: false,
            only_moves: false,
        }
    }

    /// Keys that move a highlight, which anyone would try.
    pub(crate) fn to_move(self) -> Command {
        Command {
            only_moves: true,
            ..self.to("move")
        }
    }
}

impl Action {
    pub(crate) fn to(self, label: &'static str) -> Command {
        Keys::One(self).to(label)
    }
}

/// Keys that a screen accepts, with their label for the hint bar and the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Command {
    pub keys: Keys,
    pub label: &'static str,
    button_labels: &'static [&'static str],
    pub(super) is_main_button: bool,
    pub(super) only_moves: bool,
}

impl Command {
    /// Gives each of its keys a button on a page. That is for arrows that no tap stands in for.
    pub(crate) fn with_buttons(self, button_labels: &'static [&'static str]) -> Self {
        Self {
            button_labels,
            ..self
        }
    }

    /// Makes it a page's main button, on a screen where a finger has no use for Enter.
    pub(crate) fn on_main_button(self) -> Self {
        Self {
            is_main_button: true,
            ..self
        }
    }

    /// Whether it is left to help's list, so that the hint bar has what matters now.
    pub(super) fn is_minor(&self) -> bool {
        use Binding::{Display, Log, Redo, Resign, Tips};
        matches!(
            self.keys,
            Keys::One(Action::Bound(Redo | Resign | Log | Tips | Display))
        ) || [Keys::PAGES, Keys::ENDS].contains(&self.keys)
    }

    /// The keys as the player reads them.
    pub(crate) fn name(&self, config: &Config) -> String {
        let name = |action: &Action| {
            action
                .key(config)
                .map(|key| key.to_string())
                .unwrap_or_default()
        };
        match self.keys {
            Keys::One(action) => name(&action),
            Keys::Several(actions) if config.ascii && actions.len() == 4 => "Arrows".into(),
            Keys::Several(actions) => {
                actions
                    .iter()
                    .map(name)
                    .collect::<Vec<_>>()
                    .join(if name(&actions[0]).is_ascii() {
                        "/"
                    } else {
                        ""
                    })
            }
            Keys::Digits(1) => "1".into(),
            Keys::Digits(most @ ..10) => format!("1-{most}"),
            Keys::Digits(_) | Keys::Number => "0-9".into(),
            Keys::Letters => "A-Z".into(),
            Keys::Text => "Type".into(),
        }
    }

    /// Each thing that it can do from a button, with the button's label.
    pub(super) fn buttons(&self) -> Vec<(Action, &'static str)> {
        match self.keys {
            Keys::One(action) => vec![(action, self.label)],
            Keys::Several(actions) => actions
                .iter()
                .copied()
                .zip(self.button_labels.iter().copied())
                .collect(),
            Keys::Digits(_) | Keys::Number | Keys::Letters | Keys::Text => Vec::new(),
        }
    }

    fn action(&self, key: Key, config: &Config) -> Option<Action> {
        let digit = if let Key::Char(c) = key {
            c.to_digit(10).map(|digit| digit as u8)
        } else {
            None
        };
        let has_key = |action: &Action| {
            action.key(config)
                == Some(if let Key::Char(c) = key {
                    Key::Char(c.to_ascii_lowercase())
                } else {
                    key
                })
        };
        match (self.keys, key) {
            (Keys::One(action), _) => Some(action).filter(has_key),
            (Keys::Several(actions), _) => actions.iter().copied().find(has_key),
            (Keys::Digits(most), _) => digit
                .map(|digit| if digit == 0 { 10 } else { digit })
                .filter(|&number| usize::from(number) <= most)
                .map(Action::Digit),
            (Keys::Number, _) => digit.map(Action::Digit),
            (Keys::Letters, Key::Char(c)) => (c != '?').then_some(Action::Letter(c)),
            (Keys::Letters, _) => None,
            (Keys::Text, _) => Some(Action::Edit(match key {
                Key::Char(c) => InputRequest::InsertChar(c),
                Key::Backspace => InputRequest::DeletePrevChar,
                Key::Delete => InputRequest::DeleteNextChar,
                Key::Left => InputRequest::GoToPrevChar,
                Key::Right => InputRequest::GoToNextChar,
                Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
                Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
                Key::Ctrl('w') => InputRequest::DeletePrevWord,
                _ => return None,
            })),
        }
    }
}

/// What a key means among these commands. `hjkl` act as arrows and `?` as help, unless a command
/// uses them.
pub(crate) fn resolve(commands: &[Command], key: Key, config: &Config) -> Option<Action> {
    let find = |key: Key| {
        let fields_last = commands
            .iter()
            .filter(|command| command.keys != Keys::Text)
            .chain(commands);
        let actions: Vec<Action> = fields_last
            .filter_map(|command| command.action(key, config))
            .collect();
        // A player may have given a command a key that the screen also uses.
        let bound = actions.iter().filter_map(|action| match (key, action) {
            (Key::Ctrl(_) | Key::Function(_), &Action::Bound(binding)) => Some(binding),
            _ => None,
        });
        bound.min().map(Action::Bound).or(actions.first().copied())
    };
    let key = match key {
        Key::Char(c) if find(key).is_none() => Key::Char(on_qwerty(c)),
        _ => key,
    };
    find(key).or_else(|| match key {
        Key::Char('h') => find(Key::Left),
        Key::Char('j') | Key::Tab => find(Key::Down),
        Key::Char('k') | Key::BackTab => find(Key::Up),
        Key::Char('l') => find(Key::Right),
        Key::Char('?') => find(config.key(Binding::Help)),
        Key::Delete => find(Key::Backspace),
        _ => None,
    })
}

/// The unshifted QWERTY key in the place of a Russian letter, or of AZERTY's number row.
pub(super) fn on_qwerty(typed: char) -> char {
    const OTHERS: &str = "йцукенгшщзфывапролдячсмить&é\"'(-è_çà";
    const QWERTY: &str = "qwertyuiopasdfghjklzxcvbnm1234567890";
    let typed = typed.to_lowercase().next().unwrap_or(typed);
    OTHERS
        .chars()
        .zip(QWERTY.chars())
        .find(|&(other, _)| other == typed)
        .map_or(typed, |(_, key)| key)
}
