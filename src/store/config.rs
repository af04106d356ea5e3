//! The player's settings.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml_edit::Value;

use super::Key;
use crate::assets;

use crate::engine::seat_name;
use crate::games::tip::{Currency, Percent, Table};

/// A colour theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ThemeName {
    Dark,
    Light,
    ColourBlind,
    Colourless,
}

impl ThemeName {
    pub(crate) const ALL: [Self; 4] =
        [Self::Dark, Self::Light, Self::ColourBlind, Self::Colourless];
    pub(crate) const IDS: [&str; 4] = ["dark", "light", "colour-blind", "colourless"];
}

/// How fast things move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Animation {
    Slow,
    Normal,
    Fast,
    None,
}

impl Animation {
    pub(crate) const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::None];
    pub(crate) const IDS: [&str; 4] = ["slow", "normal", "fast", "none"];
}

/// How many colours are sent. `Auto` goes by what the terminal says of itself.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Colours {
    Auto,
    Full,
    Indexed,
    Sixteen,
}

/// What Hangman's misses are drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum HangmanArt {
    Gallows,
    Balloons,
}

/// A command whose key the player may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Binding {
    Hint,
    Undo,
    Redo,
    Resign,
    Log,
    Help,
    Roll,
}

impl Binding {
    pub(crate) const ALL: [Self; 7] = [
        Self::Hint,
        Self::Undo,
        Self::Redo,
        Self::Resign,
        Self::Log,
        Self::Help,
        Self::Roll,
    ];

    pub(crate) fn id(self) -> &'static str {
        ["hint", "undo", "redo", "resign", "log", "help", "roll"][self as usize]
    }
}

/// The key of every [`Binding`]. No two share one, and none takes a key that has another use.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<Binding, Key>")]
pub(crate) struct Keys(BTreeMap<Binding, Key>);

impl TryFrom<BTreeMap<Binding, Key>> for Keys {
    type Error = String;

    fn try_from(keys: BTreeMap<Binding, Key>) -> Result<Self, String> {
        for (&binding, &key) in &keys {
            let free = match key {
                // These quit, suspend, show tips, or arrive as Backspace, Tab and Enter.
                Key::Ctrl(letter) => !"czhijmt".contains(letter),
                Key::Function(_) => true,
                Key::Char(c) => {
                    binding == Binding::Roll && !c.is_ascii_digit() && !"?hjkltv".contains(c)
                }
                _ => false,
            };
            if !free {
                return Err(format!(
                    "{key} is needed for other things; give {} a free Ctrl or F key",
                    binding.id()
                ));
            }
            if let Some((other, _)) = keys
                .iter()
                .find(|&(&other, &same)| other != binding && same == key)
            {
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

/// Every setting. `assets/config.toml` has the defaults, and explains each.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Config {
    pub theme: ThemeName,
    pub animation: Animation,
    pub colours: Colours,
    pub ascii: bool,
    pub unicode: bool,
    pub mouse: bool,
    pub hangman: HangmanArt,
    pub chances: bool,
    pub names: Vec<String>,
    pub tax: Percent,
    pub tax_name: String,
    pub tax_included: bool,
    pub currency: Currency,
    pub listen: String,
    keys: Keys,
}

impl Default for Config {
    fn default() -> Self {
        toml::from_str(assets::CONFIG).expect("a test reads the built-in settings")
    }
}

impl Config {
    pub(crate) fn key(&self, binding: Binding) -> Key {
        self.keys.0[&binding]
    }

    /// Whose daily challenge it is, unless another name is chosen.
    pub(crate) fn daily_name(&self) -> String {
        seat_name(self.names.first().map_or("", String::as_str), 0)
    }

    /// Everyone who is named in the settings, with that player first.
    pub(crate) fn players(&self) -> Vec<String> {
        let others = self.names.iter().skip(1).filter(|name| !name.is_empty());
        [self.daily_name()]
            .into_iter()
            .chain(others.map(|name| seat_name(name, 0)))
            .collect()
    }

    /// What a new table starts as.
    pub(crate) fn blank_table(&self) -> Table {
        Table {
            tax_included: self.tax_included,
            currency: self.currency,
            ..Table::new(self.tax, &self.tax_name)
        }
    }

    pub(crate) fn rebind(&mut self, binding: Binding, key: Key) -> Result<(), String> {
        let mut keys = self.keys.0.clone();
        keys.insert(binding, key);
        self.keys = keys.try_into()?;
        Ok(())
    }

    /// Each setting as it is written, under its table and name.
    pub(super) fn written(&self) -> Vec<(Option<&str>, &str, Value)> {
        let mut values: Vec<(Option<&str>, &str, Value)> = vec![
            (None, "theme", ThemeName::IDS[self.theme as usize].into()),
            (
                None,
                "animation",
                Animation::IDS[self.animation as usize].into(),
            ),
            (None, "colours", <&str>::from(self.colours).into()),
            (None, "ascii", self.ascii.into()),
            (None, "unicode", self.unicode.into()),
            (None, "mouse", self.mouse.into()),
            (None, "hangman", <&str>::from(self.hangman).into()),
            (None, "chances", self.chances.into()),
            (None, "names", Value::from_iter(&self.names)),
            (None, "tax", self.tax.to_string().into()),
            (None, "tax_name", self.tax_name.as_str().into()),
            (None, "tax_included", self.tax_included.into()),
            (None, "currency", self.currency.to_string().into()),
        ];
        values.extend(Binding::ALL.map(|binding| {
            (
                Some("keys"),
                binding.id(),
                self.key(binding).to_string().to_lowercase().into(),
            )
        }));
        values
    }
}
