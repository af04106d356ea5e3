//! A player's TOML laid over built-in defaults.

use serde::de::DeserializeOwned;
use toml::{Table, Value};
use toml_edit::Document;

use super::FileProblem;
use crate::text;

/// One value that a patch sets, with the keys that lead to it.
struct Change {
    keys: Vec<String>,
    value: Value,
}

/// The defaults with the patch's values. Only names that the defaults have are allowed.
pub(crate) fn patch<T: DeserializeOwned>(defaults: &str, text: &str) -> Result<T, FileProblem> {
    let defaults: Table = defaults.parse().map_err(FileProblem::new)?;
    let values: Table = text
        .parse()
        .map_err(|error| FileProblem::in_toml(text, &error))?;
    let mut changes = Vec::new();
    collect(text, &values, &defaults, &[], &mut changes)?;
    let mut merged: Table = defaults.clone();
    for change in &changes {
        apply(&mut merged, change);
    }
    let error_of = |table: &Table| table.clone().try_into::<T>().err();
    merged.try_into().map_err(|error| {
        find_bad_change(text, defaults, &changes, &error_of)
            .unwrap_or_else(|| FileProblem::new(error))
    })
}

fn apply(table: &mut Table, Change { keys, value }: &Change) {
    let slot = keys[1..]
        .iter()
        .fold(table.get_mut(&keys[0]), |slot, key| slot?.get_mut(key));
    if let Some(slot) = slot {
        *slot = value.clone();
    }
}

/// Finds the line of a value that is not allowed, by applying the changes one at a time. A later
/// change may cure an error, so the one blamed is the change that began the final error.
fn find_bad_change(
    text: &str,
    mut table: Table,
    changes: &[Change],
    error_of: &dyn Fn(&Table) -> Option<toml::de::Error>,
) -> Option<FileProblem> {
    let mut blamed: Option<FileProblem> = None;
    for change in changes {
        apply(&mut table, change);
        let message: Option<String> = error_of(&table).map(|error| {
            text::clean(error.message())
                .replace("unknown variant", "found")
                .replace('`', "\"")
        });
        if blamed.as_ref().map(|problem| &problem.message) != message.as_ref() {
            blamed = message.map(|message| FileProblem::at(line_of(text, &change.keys), message));
        }
    }
    blamed
}

fn collect(
    text: &str,
    values: &Table,
    defaults: &Table,
    path: &[String],
    changes: &mut Vec<Change>,
) -> Result<(), FileProblem> {
    for (key, value) in values {
        let keys = [path, std::slice::from_ref(key)].concat();
        let problem =
            |found: &str, wanted: &str| FileProblem::found(line_of(text, &keys), found, wanted);
        let Some(default) = defaults.get(key) else {
            let allowed: Vec<&str> = defaults.keys().map(String::as_str).collect();
            return Err(problem(key, &format!("one of: {}", allowed.join(", "))));
        };
        match (value, default) {
            // A table that starts empty takes any names.
            (Value::Table(values), Value::Table(defaults)) if !defaults.is_empty() => {
                collect(text, values, defaults, &keys, changes)?
            }
            _ if !value.same_type(default) => {
                let found: String = value.to_string().replace('"', "");
                return Err(problem(
                    &found,
                    &format!("a value for {key}, such as {default}"),
                ));
            }
            (Value::String(name), Value::String(usual))
                if text::clean(name).is_empty() && !usual.is_empty() =>
            {
                return Err(problem("", &format!("some text for {key}")));
            }
            _ => changes.push(Change {
                keys,
                value: cleaned(value),
            }),
        }
    }
    Ok(())
}

/// The line that names the last of these keys. It parses the text again, so it is only for errors.
fn line_of(text: &str, keys: &[String]) -> usize {
    let start = || {
        let document = Document::parse(text).ok()?;
        let (key, path) = keys.split_last()?;
        let table = path
            .iter()
            .try_fold(document.as_item(), |table, name| table.get(name))?;
        Some(table.as_table_like()?.key(key)?.span()?.start)
    };
    text::line_of(text, start().unwrap_or(0))
}

fn cleaned(value: &Value) -> Value {
    match value {
        Value::String(line) => text::clean(line).into(),
        Value::Array(items) => Value::Array(items.iter().map(cleaned).collect()),
        other => other.clone(),
    }
}
