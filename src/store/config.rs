//! The player's settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::bindings::Keys;
use super::{Binding, Key};
use crate::assets;

use crate::games::tip::{Currency, Percent, Table};

/// A colour theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Colours {
    Auto,
    Full,
    Indexed,
    Sixteen,
}

/// What Hangman's misses are drawn as.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum HangmanArt {
    Gallows,
    Balloons,
}

/// Which scene Lion King shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LionView {
    /// The board, and the close-up for a choice of moves.
    Auto,
    CloseUp,
    Board,
}

/// Every setting. `assets/config.toml` has the defaults, and explains each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Config {
    pub theme: ThemeName,
    pub animation: Animation,
    pub colours: Colours,
    pub ascii: bool,
    pub unicode: bool,
    pub mouse: bool,
    pub hangman: HangmanArt,
    pub chances: bool,
    pub lion_view: LionView,
    /// Players to add to those in `players.toml`. Recess never writes these or the faces.
    pub names: Vec<String>,
    /// Counted from 1, by name.
    pub faces: BTreeMap<String, i64>,
    pub tax: Percent,
    pub tax_name: String,
    pub tax_included: bool,
    pub currency: Currency,
    pub listen: String,
    pub web: String,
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

    /// What a new table starts as.
    pub(crate) fn blank_table(&self) -> Table {
        Table {
            tax_included: self.tax_included,
            currency: self.currency,
            ..Table::new(self.tax, &self.tax_name)
        }
    }

    /// Makes a table's tax and currency those that new tables start with.
    pub(crate) fn keep_rates(&mut self, table: &Table) {
        (self.tax, self.tax_included, self.currency) =
            (table.tax, table.tax_included, table.currency);
        self.tax_name.clone_from(&table.tax_name);
    }

    /// Whether a command may have a key, and no command has it now.
    pub(crate) fn is_free_for(&self, binding: Binding, key: Key) -> bool {
        binding.may_have(key) && self.keys.0.values().all(|&other| other != key)
    }

    pub(crate) fn rebind(&mut self, binding: Binding, key: Key) -> Result<(), String> {
        let mut keys = self.keys.0.clone();
        keys.insert(binding, key);
        self.keys = keys.try_into()?;
        Ok(())
    }
}
