//! What the full screen is shown on, and how a command is reached there.

use super::command::{Action, Command};
use crate::store::{Config, Key};

/// What a player sees the screens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrontEnd {
    Terminal,
    /// A browser with a keyboard and a mouse.
    Page,
    /// A browser on a phone or a tablet.
    TouchPage,
}

impl FrontEnd {
    pub(super) fn is_page(self) -> bool {
        self != Self::Terminal
    }

    /// Whether a key arrives. A browser keeps some for its tabs, its clipboard and its own tools.
    pub(super) fn passes_on(self, key: Key) -> bool {
        match key {
            Key::Ctrl(letter) => !self.is_page() || !"cnqtvw".contains(letter),
            Key::Function(number) => !self.is_page() || number <= 4,
            _ => true,
        }
    }

    /// The key to tell the player of, if there is one that they could press.
    pub(super) fn key_for(self, action: Action, config: &Config) -> Option<Key> {
        action
            .key(config)
            .filter(|&key| self != Self::TouchPage && self.passes_on(key))
    }

    /// How a command is given, to begin a sentence: `Press Ctrl-Y`, or `Tap Say`.
    pub(super) fn how_to(self, command: Command, config: &Config) -> String {
        let (first, rest) = command.short_label().split_at(1);
        let button = first.to_uppercase() + rest;
        match self {
            Self::Terminal => format!("Press {}", command.name(config)),
            Self::Page => format!("Click {button}"),
            Self::TouchPage => format!("Tap {button}"),
        }
    }
}
