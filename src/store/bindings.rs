//! The commands whose keys the player may change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Key;

/// A command with a key of its own, which means the same on every screen.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Binding {
    Hint,
    Undo,
    Redo,
    Resign,
    Log,
    Help,
    Roll,
    Tips,
    CheckFile,
    Display,
    Room,
    Pass,
    Review,
    Replay,
    TryFromHere,
    TurningPoint,
    Report,
    Copy,
    Delete,
    Problems,
    Lesson,
    Dailies,
    Add,
    Watch,
    SeeGame,
    People,
    Export,
    MyWords,
    Order,
    Paid,
    Rates,
    Menu,
    SaveBill,
    NewTable,
    CloseTable,
}

/// Where a command is offered, which decides the keys that it may have.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// In every game, even while letters are typed or guessed.
    EveryGame,
    /// In every game that has something to roll, and never while letters are typed.
    Rolling,
    /// On some screens, where letters may be typed or guessed.
    BesideTyping,
    /// Only where letters are free.
    FreeLetters,
}

impl Binding {
    pub(crate) fn id(self) -> &'static str {
        self.into()
    }

    fn reach(self) -> Reach {
        match self {
            Self::Hint | Self::Undo | Self::Redo | Self::Resign | Self::Log | Self::Help => {
                Reach::EveryGame
            }
            Self::Roll => Reach::Rolling,
            Self::Tips | Self::CheckFile | Self::Display | Self::Room | Self::Pass => {
                Reach::BesideTyping
            }
            Self::Review
            | Self::Replay
            | Self::TryFromHere
            | Self::TurningPoint
            | Self::Report
            | Self::Copy
            | Self::Delete
            | Self::Problems
            | Self::Lesson
            | Self::Dailies
            | Self::Add
            | Self::Watch
            | Self::SeeGame
            | Self::People
            | Self::Export
            | Self::MyWords
            | Self::Order
            | Self::Paid
            | Self::Rates
            | Self::Menu
            | Self::SaveBill
            | Self::NewTable
            | Self::CloseTable => Reach::FreeLetters,
        }
    }

    pub(crate) fn is_in_every_game(self) -> bool {
        self.reach() == Reach::EveryGame
    }

    /// If a basic command shares a key with one that is not, it gets the key, and the other is still
    /// in help's list.
    fn is_basic(self) -> bool {
        matches!(self.reach(), Reach::EveryGame | Reach::Rolling)
    }

    pub(super) fn may_have(self, key: Key) -> bool {
        match key {
            // These quit, suspend, or arrive as Backspace, Tab and Enter.
            Key::Ctrl(letter) => !"czhijm".contains(letter),
            Key::Function(_) => true,
            Key::Char(c) => {
                matches!(self.reach(), Reach::Rolling | Reach::FreeLetters)
                    && !c.is_ascii_digit()
                    && !"?hjkl".contains(c)
            }
            _ => false,
        }
    }
}

/// The key of every [`Binding`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Binding, Key>")]
pub(super) struct Keys(pub BTreeMap<Binding, Key>);

impl TryFrom<BTreeMap<Binding, Key>> for Keys {
    type Error = String;

    fn try_from(keys: BTreeMap<Binding, Key>) -> Result<Self, String> {
        for (&binding, &key) in &keys {
            if !binding.may_have(key) {
                return Err(format!(
                    "{key} is needed for other things; give {} a free Ctrl or F key",
                    binding.id()
                ));
            }
            let clashes = |&(&other, &same): &(&Binding, &Key)| {
                other != binding && same == key && other.is_basic() == binding.is_basic()
            };
            if let Some((other, _)) = keys.iter().find(clashes) {
                return Err(format!(
                    "{key} cannot be both {} and {}",
                    binding.id(),
                    other.id()
                ));
            }
        }
        Ok(Self(keys))
    }
}
