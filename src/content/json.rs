//! Turns a word list in JSON into a tab-separated table.

use indexmap::IndexMap;
use serde_json::value::RawValue;

use super::columns::{Role, by_heading};
use super::{FileProblem, Notices};
use crate::text;

/// Anything nested more deeply than this is left out.
const DEEPEST: usize = 8;

/// A JSON object with its keys in order and its values not yet parsed.
type Object<'a> = IndexMap<String, &'a RawValue>;

/// Whether a text opens as JSON does, and not as a heading in brackets.
pub(super) fn is_json(text: &str) -> bool {
    let mut start = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        [start.next(), start.next()],
        [Some('{'), Some('"' | '}')] | [Some('['), Some('"' | '{' | '[' | ']')]
    )
}

/// The word, the clue and the category of each entry, with tabs between, under a header.
pub(super) fn to_table(
    text: &str,
    roles: &'static [Role],
    notices: &mut Notices,
) -> Result<String, FileProblem> {
    let whole: &RawValue = serde_json::from_str(text)
        .map_err(|error| FileProblem::at(error.line(), format!("is not valid JSON: {error}")))?;
    let mut writer = TableWriter {
        roles,
        table: "word\tclue\tcategory\n".into(),
        notices,
    };
    writer.value(whole, "", 0);
    Ok(writer.table)
}

fn scalar(value: &RawValue) -> Option<String> {
    let is_nested = value.get().starts_with(['[', '{']);
    let text = || {
        serde_json::from_str::<Option<String>>(value.get())
            .unwrap_or_else(|_| Some(value.get().into()))
    };
    (!is_nested).then(|| text().unwrap_or_default())
}

/// A walker over JSON that writes each entry as a row of the table.
struct TableWriter<'a> {
    roles: &'static [Role],
    table: String,
    notices: &'a mut Notices,
}

impl TableWriter<'_> {
    fn row(&mut self, cells: [&str; 3]) {
        self.table += &cells
            .map(|cell| text::clean(cell).replace('"', "“"))
            .join("\t");
        self.table.push('\n');
    }

    fn value(&mut self, value: &RawValue, category: &str, depth: usize) {
        if let Some(word) = scalar(value) {
            self.row([&word, "", category]);
        } else if depth == DEEPEST {
            self.notices
                .add(|| "A part that is nested too deeply is left out.".into());
        } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            for item in items {
                self.value(item, category, depth + 1);
            }
        } else if let Ok(object) = serde_json::from_str::<Object>(value.get()) {
            self.object(&object, category, depth + 1);
        }
    }

    fn object(&mut self, object: &Object, category: &str, depth: usize) {
        let (keys, texts): (Vec<String>, Vec<String>) = object
            .iter()
            .filter_map(|(key, value)| Some((key.clone(), scalar(value)?)))
            .unzip();
        let places = if keys.len() < 30 {
            by_heading(self.roles, &keys, |_, _| true)
        } else {
            vec![None; 3]
        };
        let [word, clue, own_category] =
            [0, 1, 2].map(|role| places[role].map(|place| texts[place].as_str()));
        let has_list = object
            .keys()
            .any(|key| is_plain_key(key) && !keys.contains(key));
        match (word, clue) {
            (Some(word), _) if !has_list => {
                return self.row([
                    word,
                    clue.unwrap_or_default(),
                    own_category.unwrap_or(category),
                ]);
            }
            // The key above this object is the word, as in `{"otter": {"clue": "Swims"}}`.
            (None, Some(clue))
                if !has_list && !category.is_empty() && keys.len() == object.len() =>
            {
                return self.row([category, clue, own_category.unwrap_or_default()]);
            }
            _ => {}
        }
        for (key, value) in object {
            match scalar(value) {
                Some(clue) if keys.len() == object.len() => self.row([key, &clue, category]),
                Some(text) if Some(text.as_str()) == own_category.or(word) => {}
                Some(_) => self.notices.add(|| {
                    format!(
                        "The key \"{}\" holds no list, and is left out.",
                        text::clip(&text::clean(key), 30)
                    )
                }),
                None if is_plain_key(key) => {
                    self.value(value, own_category.or(word).unwrap_or(category), depth)
                }
                None => self.value(value, key, depth),
            }
        }
    }
}

/// Whether a key says only that a list follows, and names no category.
fn is_plain_key(key: &str) -> bool {
    [
        "words",
        "wordlist",
        "list",
        "data",
        "items",
        "entries",
        "categories",
    ]
    .contains(&super::columns::heading(key).as_str())
}
