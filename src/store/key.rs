//! Keys, as settings name them and as screens show them.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A key press, with Ctrl if it was held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Key {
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

/// As the settings name it.
impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string().to_lowercase()
    }
}

impl Key {
    /// Ctrl with a letter. Terminals send Ctrl-H for Backspace, and Ctrl-J or Ctrl-M for Enter.
    pub(crate) fn with_ctrl(letter: char) -> Self {
        match letter.to_ascii_lowercase() {
            'h' => Self::Backspace,
            'j' | 'm' => Self::Enter,
            letter => Self::Ctrl(letter),
        }
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let only = |text: &str| text.parse::<char>().ok();
        let lower = name.to_lowercase();
        let key = match lower.as_str() {
            "space" => Some(Self::Char(' ')),

            _ => (only(&lower).map(Self::Char))
                .or_else(|| {
                    only(
                        lower
                            .strip_prefix("ctrl-")
                            .or(lower.strip_prefix("ctrl+"))?,
                    )
                    .filter(char::is_ascii_lowercase)
                    .map(Self::Ctrl)
                })
                .or_else(|| {
                    lower
                        .strip_prefix('f')?
                        .parse()
                        .ok()
                        .filter(|number| (1..=12).contains(number))
                        .map(Self::Function)
                }),
        };
        key.ok_or_else(|| format!("found \"{name}\", expected a key such as ctrl-g, f2 or space"))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Char(' ') => "Space".into(),
            Self::Char(c) => c.to_string(),
            Self::Ctrl(c) => format!("Ctrl-{}", c.to_ascii_uppercase()),
            Self::Function(number) => format!("F{number}"),
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            Self::Backspace => "Bksp".into(),
            Self::Delete => "Del".into(),
            Self::PageUp => "PgUp".into(),
            Self::PageDown => "PgDn".into(),
            named => format!("{named:?}"),
        })
    }
}
