//! `config.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use toml_edit::{DocumentMut, Item, Value};

use super::disk::{check_format, not_saving, write_whole};
use super::{Key, Store};
use crate::assets;
use crate::content::{FileError, FileProblem, Source, patch};
use crate::engine::{FORMAT, seat_name};
use crate::games::tip::{Percent, Table};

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
    pub(crate) const ALL: [Self; 7] =
        [Self::Hint, Self::Undo, Self::Redo, Self::Resign, Self::Log, Self::Help, Self::Roll];

    pub(crate) fn id(self) -> &'static str {
        ["hint", "undo", "redo", "resign", "log", "help", "roll"][self as usize]
    }
}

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
            if let Some((other, _)) =
                keys.iter().find(|&(&other, &same)| other != binding && same == key)
            {
                return Err(format!("{key} cannot be both {} and {}", binding.id(), other.id()));
            }
        }
        Ok(Self(keys))
    }
}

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
        [self.daily_name()].into_iter().chain(others.map(|name| seat_name(name, 0))).collect()
    }

    /// What a new table starts as.
    pub(crate) fn blank_table(&self) -> Table {
        Table::new(self.tax, &self.tax_name)
    }

    pub(crate) fn rebind(&mut self, binding: Binding, key: Key) -> Result<(), String> {
        let mut keys = self.keys.0.clone();
        keys.insert(binding, key);
        self.keys = keys.try_into()?;
        Ok(())
    }

    /// Each setting as it is written, under its table and name.
    fn written(&self) -> Vec<(Option<&str>, &str, Value)> {
        let mut values: Vec<(Option<&str>, &str, Value)> = vec![
            (None, "theme", ThemeName::IDS[self.theme as usize].into()),
            (None, "animation", Animation::IDS[self.animation as usize].into()),
            (None, "colours", <&str>::from(self.colours).into()),
            (None, "ascii", self.ascii.into()),
            (None, "unicode", self.unicode.into()),
            (None, "mouse", self.mouse.into()),
            (None, "hangman", <&str>::from(self.hangman).into()),
            (None, "chances", self.chances.into()),
            (None, "names", Value::from_iter(&self.names)),
            (None, "tax", self.tax.to_string().into()),
            (None, "tax_name", self.tax_name.as_str().into()),
        ];
        values.extend(Binding::ALL.map(|binding| {
            (Some("keys"), binding.id(), self.key(binding).to_string().to_lowercase().into())
        }));
        values
    }
}

/// The settings in force, and what was wrong with their file.
#[derive(Clone)]
pub(crate) struct Settings {
    pub config: Config,
    /// What to tell the player.
    pub warning: Option<String>,
    /// False where a line that may have set the tax could not be read.
    pub tax_is_sure: bool,
}

/// A file with more mistakes than this is not settings at all.
const MOST_MISTAKES: usize = 20;

impl Store {
    pub(crate) fn config_path(&self) -> PathBuf {
        self.settings.join("config.toml")
    }

    /// People edit this file, so it is read as their own are.
    fn config_source(&self) -> Result<Option<Source>, FileError> {
        let path = self.config_path();
        if !path.exists() {
            return Ok(None);
        }
        let source = Source::read(&path)?;
        check_format(&source.text).map_err(|mistake| mistake.in_file(&path))?;
        Ok(Some(source))
    }

    /// The settings. A line with a mistake is left out, and the rest apply.
    pub(crate) fn settings(&self) -> Settings {
        self.lenient_settings().unwrap_or_else(|error| Settings {
            config: Config::default(),
            warning: Some(format!("{error}. The default settings apply.")),
            tax_is_sure: false,
        })
    }

    fn lenient_settings(&self) -> Result<Settings, FileError> {
        let Some(Source { text, notices, .. }) = self.config_source()? else {
            return Ok(Settings { config: Config::default(), warning: None, tax_is_sure: true });
        };
        let mut lines: Vec<&str> = text.lines().collect();
        let mut mistakes: Vec<FileError> = Vec::new();
        let mut tax_is_sure = true;
        while mistakes.len() < MOST_MISTAKES {
            let mistake = match patch(assets::CONFIG, &lines.join("\n")) {
                Ok(config) => {
                    let mut said: Vec<String> =
                        notices.iter().map(|notice| format!("config.toml: {notice}")).collect();
                    said.extend(mistakes.iter().map(|mistake| format!("{mistake}.")));
                    said.extend(mistakes.first().map(|_| "The other settings apply.".into()));
                    let warning = (!said.is_empty()).then(|| said.join(" "));
                    return Ok(Settings { config, warning, tax_is_sure });
                }
                Err(mistake) => mistake,
            };
            if let Some(line) = mistake.line.and_then(|line| lines.get_mut(line - 1)) {
                tax_is_sure &= !std::mem::take(line).to_lowercase().contains("tax");
            }
            mistakes.push(mistake.in_file(&self.config_path()));
        }
        Err(mistakes.swap_remove(0))
    }

    /// Writes only what differs between `before` and `after`, so that comments and another
    /// copy's changes stay. A file with a mistake is left alone.
    pub(crate) fn save_config(&self, before: &Config, after: &Config) -> Result<(), String> {
        let refused = |error: FileError| format!("Not saved, until this is mended: {error}");
        let mistaken = |mistake: FileProblem| refused(mistake.in_file(&self.config_path()));
        let source: Option<Source> = self.config_source().map_err(refused)?;
        // A first file starts as the defaults, whose comments explain each setting.
        let text: String = source.map_or(assets::CONFIG.into(), |source| source.text);
        patch::<Config>(assets::CONFIG, &text).map_err(mistaken)?;
        let mut document: DocumentMut =
            text.parse().map_err(|error| mistaken(FileProblem::new(error)))?;
        for ((_, _, old), (table, name, mut new)) in
            before.written().into_iter().zip(after.written())
        {
            if old.to_string() == new.to_string() {
                continue;
            }
            let slot = match table {
                Some(table) => &mut document[table][name],
                None => &mut document[name],
            };
            if let Some(written) = slot.as_value() {
                new.decor_mut().clone_from(written.decor());
            }
            *slot = Item::Value(new);
        }
        document.entry("format").or_insert(toml_edit::value(i64::from(FORMAT)));
        // Settings are often a link into a folder of dotfiles.
        let path = self.config_path().canonicalize().unwrap_or_else(|_| self.config_path());
        write_whole(&path, &document.to_string()).map_err(|error| not_saving(&error))
    }
}
