//! Reading and saving `config.toml`.

use std::path::PathBuf;
use std::sync::Arc;

use toml_edit::{DocumentMut, Item, TomlError, Value};

use super::Config;
use super::disk::{check_format, not_saving};
use super::storage::Documents;
use crate::assets;
use crate::content::{FileError, FileProblem, Source, patch};
use crate::engine::FORMAT;

/// A file with more mistakes than this is not settings at all.
const MOST_MISTAKES: usize = 20;

/// The settings in force, and what was wrong with their file.
#[derive(Clone)]
pub(crate) struct Settings {
    pub config: Config,
    /// What to tell the player.
    pub warning: Option<String>,
    /// False where a line that may have set the tax or the currency could not be read.
    pub tax_is_sure: bool,
}

const FILE: &str = "config.toml";

/// A player's `config.toml`.
#[derive(Clone)]
pub(crate) struct SettingsFile(pub(super) Arc<dyn Documents>);

impl SettingsFile {
    pub(crate) fn path(&self) -> PathBuf {
        self.0.path(FILE)
    }

    /// People edit this file, so it is decoded as a player's own file is.
    fn source(&self) -> Result<Option<Source>, FileError> {
        let Some(source) = self.0.read_edited(FILE)? else {
            return Ok(None);
        };
        check_format(&source.text).map_err(|mistake| mistake.in_file(&source.path))?;
        Ok(Some(source))
    }

    /// The settings. A line with a mistake is left out, and the rest apply.
    pub(crate) fn load(&self) -> Settings {
        self.load_leniently().unwrap_or_else(|error| Settings {
            config: Config::default(),
            warning: Some(format!("{error}. The default settings apply.")),
            tax_is_sure: false,
        })
    }

    fn load_leniently(&self) -> Result<Settings, FileError> {
        let Some(Source { text, notices, .. }) = self.source()? else {
            return Ok(Settings {
                config: Config::default(),
                warning: None,
                tax_is_sure: true,
            });
        };
        let mut lines: Vec<&str> = text.lines().collect();
        let mut mistakes: Vec<FileError> = Vec::new();
        let mut tax_is_sure = true;
        while mistakes.len() < MOST_MISTAKES {
            let mistake = match patch(assets::CONFIG, &lines.join("\n")) {
                Ok(config) => {
                    let mut said: Vec<String> = notices
                        .iter()
                        .map(|notice| format!("config.toml: {notice}"))
                        .collect();
                    said.extend(mistakes.iter().map(|mistake| format!("{mistake}.")));
                    if !mistakes.is_empty() {
                        said.push("The other settings apply.".into());
                    }
                    let warning = (!said.is_empty()).then(|| said.join(" "));
                    return Ok(Settings {
                        config,
                        warning,
                        tax_is_sure,
                    });
                }
                Err(mistake) => mistake,
            };
            if let Some(line) = mistake.line.and_then(|line| lines.get_mut(line - 1)) {
                let line = std::mem::take(line).to_lowercase();
                tax_is_sure &= !line.contains("tax") && !line.contains("currency");
            }
            mistakes.push(mistake.in_file(&self.path()));
        }
        Err(mistakes.swap_remove(0))
    }

    /// Saves `config` if it is not as `saved` has it, and then brings `saved` up to date.
    pub(crate) fn catch_up(&self, saved: &mut Config, config: &Config) -> Result<(), String> {
        if saved != config {
            self.save(saved, config)?;
            saved.clone_from(config);
        }
        Ok(())
    }

    /// Writes only what differs between `before` and `after`, so that comments and another
    /// copy's changes stay. A file with a mistake is left alone.
    pub(crate) fn save(&self, before: &Config, after: &Config) -> Result<(), String> {
        let refused = |error: FileError| format!("Not saved, until this is mended: {error}");
        let mistaken = |mistake: FileProblem| refused(mistake.in_file(&self.path()));
        let source: Option<Source> = self.source().map_err(refused)?;
        // A first file starts as the defaults, whose comments explain each setting.
        let text: String = source.map_or(assets::CONFIG.into(), |source| source.text);
        patch::<Config>(assets::CONFIG, &text).map_err(mistaken)?;
        let mut document: DocumentMut = text
            .parse()
            .map_err(|error| mistaken(FileProblem::new(error)))?;
        let written = |config: &Config| {
            toml::Table::try_from(config).map_err(|error| mistaken(FileProblem::new(error)))
        };
        write_changes(document.as_item_mut(), &written(before)?, &written(after)?)
            .map_err(|error| mistaken(FileProblem::new(error)))?;
        document
            .entry("format")
            .or_insert(toml_edit::value(i64::from(FORMAT)));
        self.0
            .write(FILE, &document.to_string())
            .map_err(|error| not_saving(&error))
    }
}

/// Writes each value of a table that has changed, and keeps the comments around it.
fn write_changes(
    written: &mut Item,
    before: &toml::Table,
    after: &toml::Table,
) -> Result<(), TomlError> {
    for (name, new) in after {
        match (before.get(name), new) {
            (Some(old), _) if old == new => {}
            (Some(toml::Value::Table(old)), toml::Value::Table(new)) => {
                write_changes(&mut written[name], old, new)?
            }
            _ => {
                let mut value: Value = new.to_string().parse()?;
                if let Some(old) = written.get(name).and_then(Item::as_value) {
                    value.decor_mut().clone_from(old.decor());
                }
                written[name] = Item::Value(value);
            }
        }
    }
    Ok(())
}
