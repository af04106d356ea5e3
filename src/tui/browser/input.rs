//! What a page reports that its user did.

use serde::Deserialize;

use super::Tap;
use crate::store::Key;
use crate::tui::app::Input;

/// A [`Key`] in JSON.
#[derive(Deserialize)]
#[serde(remote = "Key")]
enum KeyJson {
    Char(char),
    Ctrl(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

/// Something that was done on the page.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BrowserInput {
    Key(#[serde(with = "KeyJson")] Key),
    Wheel(#[serde(with = "KeyJson")] Key),
    Tap(Tap),
    Swipe {
        row: u16,
        #[serde(with = "KeyJson")]
        towards: Key,
    },
    Paste(String),
}

impl From<BrowserInput> for Input {
    fn from(input: BrowserInput) -> Self {
        match input {
            BrowserInput::Key(key) => Self::Key(key),
            BrowserInput::Wheel(key) => Self::Wheel(key),
            BrowserInput::Tap(tap) => Self::Tap(tap),
            BrowserInput::Swipe { row, towards } => Self::Swipe { row, towards },
            BrowserInput::Paste(text) => Self::Paste(text),
        }
    }
}
