//! A player's TOML laid over built-in defaults.

use serde::de::DeserializeOwned;
use toml::{Table, Value};
use toml_edit::{Document, TableLike};

use super::Mistake;
use crate::text;

/// One value that a patch sets, with the keys that lead to it and its line.
struct Change {
    keys: Vec<String>,
    value: Value,
    line: usize,
}

/// The defaults with the patch's values. Only names that the defaults have are allowed.
pub(crate) fn patch<T: DeserializeOwned>(defaults: &str, text: &str) -> Result<T, Mistake> {
    let defaults: Table = defaults.parse().map_err(Mistake::new)?;
    if text.is_empty() {
        return defaults.try_into().map_err(Mistake::new);
    }
    let values: Table = text.parse().map_err(|error| Mistake::in_toml(text, &error))?;
    let spans = Document::parse(text).map_err(Mistake::new)?;
    let mut changes = Vec::new();
    collect(text, spans.as_table(), &values, &defaults, &[], &mut changes)?;
    let mut merged: Table = defaults.clone();
    for change in &changes {
        apply(&mut merged, change);
    }
    let refusal = |table: &Table| table.clone().try_into::<T>().err();
    merged.try_into().map_err(|error| {
        culprit(defaults, &changes, &refusal).unwrap_or_else(|| Mistake::new(error))
    })
}

fn apply(table: &mut Table, Change { keys, value, .. }: &Change) {
    let slot = keys[1..].iter().fold(table.get_mut(&keys[0]), |slot, key| slot?.get_mut(key));
    if let Some(slot) = slot {
        *slot = value.clone();
    }
}

/// Finds the line of a value that is not allowed, by making each change in turn. A refusal may
/// pass, since two changes may need each other, so the blame goes to where the last one began.
fn culprit(
    mut table: Table,
    changes: &[Change],
    refusal: &dyn Fn(&Table) -> Option<toml::de::Error>,
) -> Option<Mistake> {
    let mut blamed: Option<Mistake> = None;
    for change in changes {
        apply(&mut table, change);
        let message: Option<String> = refusal(&table).map(|error| {
            text::clean(error.message()).replace("unknown variant", "found").replace('`', "\"")
        });
        if blamed.as_ref().map(|mistake| &mistake.message) != message.as_ref() {
            blamed = message.map(|message| Mistake::at(change.line, message));
        }
    }
    blamed
}

fn collect(
    text: &str,
    spans: &dyn TableLike,
    values: &Table,
    defaults: &Table,
    path: &[String],
    changes: &mut Vec<Change>,
) -> Result<(), Mistake> {
    for (key, value) in values {
        let line = text::line_of(
            text,
            spans.key(key).and_then(|key| key.span()).map_or(0, |span| span.start),
        );
        let Some(default) = defaults.get(key) else {
            let allowed: Vec<&str> = defaults.keys().map(String::as_str).collect();
            return Err(Mistake::found(line, key, &format!("one of: {}", allowed.join(", "))));
        };
        let keys = [path, std::slice::from_ref(key)].concat();
        match (value, default, spans.get(key).and_then(|item| item.as_table_like())) {
            (Value::Table(values), Value::Table(defaults), Some(spans)) => {
                collect(text, spans, values, defaults, &keys, changes)?
            }
            _ if !value.same_type(default) => {
                return Err(Mistake::found(
                    line,
                    &value.to_string().replace('"', ""),
                    &format!("{key} to be like {default}"),
                ));
            }
            (Value::String(name), ..) if text::clean(name).is_empty() => {
                return Err(Mistake::found(line, "", &format!("some text for {key}")));
            }
            _ => changes.push(Change { keys, value: cleaned(value), line }),
        }
    }
    Ok(())
}

fn cleaned(value: &Value) -> Value {
    match value {
        Value::String(line) => text::clean(line).into(),
        Value::Array(items) => Value::Array(items.iter().map(cleaned).collect()),
        other => other.clone(),
    }
}
