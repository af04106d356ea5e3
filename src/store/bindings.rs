//! The commands whose keys the player may change.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::Key;

/// A command with a key of its own, which means the same on every screen.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoStaticStr, VariantArray,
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

impl Binding {
    pub(crate) fn id(self) -> &'static str {
        self.into()
    }

    /// Whether it works in every game. If it shares a key with one that does not, it gets the key,
    /// and the other is still in help's list.
    fn is_basic(self) -> bool {
        self <= Self::Roll
    }

    pub(super) fn may_have(self, key: Key) -> bool {
        match key {
            // These quit, suspend, or arrive as Backspace, Tab and Enter.
            Key::Ctrl(letter) => !"czhijm".contains(letter),
            Key::Function(_) => true,
            // The others are offered while letters are being typed or guessed.
            Key::Char(c) => {
                (self == Self::Roll || self >= Self::Review)
                    && !c.is_ascii_digit()
                    && !"?hjkl".contains(c)
            }
            _ => false,
        }
    }
}

/// The key of every [`Binding`].
#[derive(Clone, Debug, PartialEq, Deserialize)]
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
