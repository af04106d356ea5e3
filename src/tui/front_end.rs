//! How a command is reached on each front end.

use super::command::{Action, Command};
use crate::menus::FrontEnd;
use crate::store::{Config, Key};

impl FrontEnd {
    /// The key to tell the player of, if there is one that they could press.
    pub(super) fn key_for(self, action: Action, config: &Config) -> Option<Key> {
        action
            .key(config)
            .filter(|&key| self != Self::TouchPage && self.passes_on(key))
    }

    /// How a command is given, to begin a sentence: `Press Ctrl-Y`, or `Tap Say`.
    pub(super) fn how_to(self, command: Command, config: &Config) -> String {
        let (first, rest) = command.label.split_at(1);
        let button = first.to_uppercase() + rest;
        match self {
            Self::Terminal => format!("Press {}", command.name(config)),
            Self::Page => format!("Click {button}"),
            Self::TouchPage => format!("Tap {button}"),
        }
    }
}
