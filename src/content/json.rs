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
        named: String::new(),
        unnamed: String::new(),
        is_under_words: false,
        notices,
    };
    writer.value(whole, "", 0);
    let TableWriter { named, unnamed, .. } = writer;
    let header = "word\tclue\tcategory\n";
    if named.lines().nth(1).is_none() {
        return Ok(format!("{header}{named}{unnamed}"));
    }
    if let Some(label) = unnamed.split('\t').next().filter(|label| !label.is_empty()) {
        notices.add(|| {
            format!(
                "Only what the file calls words is read, and not labels such as \"{}\".",
                text::clip(label, 30)
            )
        });
    }
    Ok(format!("{header}{named}"))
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
    /// The rows of what a key calls a word, and of every other text, which may be only a label.
    named: String,
    unnamed: String,
    /// Whether the value in hand is under a key such as `words`.
    is_under_words: bool,
    notices: &'a mut Notices,
}

impl TableWriter<'_> {
    fn row(&mut self, cells: [&str; 3]) {
        let table = if self.is_under_words {
            &mut self.named
        } else {
            &mut self.unnamed
        };
        *table += &(cells
            .map(|cell| text::clean(cell).replace('"', "“"))
            .join("\t")
            + "\n");
    }

    fn names_words(&self, key: &str) -> bool {
        let key = super::columns::heading(key);
        key != "name"
            && (self.roles[0].is_named(&key) || key.ends_with("words") || key == "wordlist")
    }

    fn value(&mut self, value: &RawValue, category: &str, depth: usize) {
        if let Some(word) = scalar(value) {
            self.row([&word, "", category]);
        } else if depth == DEEPEST {
            self.notices
                .add(|| "A part that is nested too deeply is left out.".into());
        } else if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            for item in items {
                if !self.unnamed_fields(item, category) {
                    self.value(item, category, depth + 1);
                }
            }
        } else if let Ok(object) = serde_json::from_str::<Object>(value.get()) {
            self.object(&object, category, depth + 1);
        }
    }

    /// In a list of objects whose keys name no role, the first text is the word and the next its
    /// clue. False if the value is not such an object.
    fn unnamed_fields(&mut self, value: &RawValue, category: &str) -> bool {
        let Ok(object) = serde_json::from_str::<Object>(value.get()) else {
            return false;
        };
        let keys: Vec<String> = object.keys().take(30).cloned().collect();
        let Some(texts) = object
            .values()
            .map(|value| scalar(value))
            .collect::<Option<Vec<String>>>()
        else {
            return false;
        };
        let mut texts = keys
            .iter()
            .zip(texts)
            .filter(|(_, text)| text.contains(char::is_alphabetic));
        let (Some((key, word)), 2.., None) = (
            texts.next(),
            keys.len(),
            by_heading(self.roles, &keys, |_, _| true)[0],
        ) else {
            return false;
        };
        if self.named.is_empty() && self.unnamed.is_empty() {
            self.notices.add(|| {
                format!(
                    "No key names the word, so \"{}\" is read as that.",
                    text::clip(key, 30)
                )
            });
        }
        self.row([
            &word,
            &texts.next().map(|(_, clue)| clue).unwrap_or_default(),
            category,
        ]);
        true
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
            .any(|key| (is_plain_key(key) || self.names_words(key)) && !keys.contains(key));
        let was_under_words = self.is_under_words;
        let has_words = object.keys().any(|key| self.names_words(key));
        match (word, clue) {
            (Some(word), _) if !has_list => {
                self.is_under_words |= has_words;
                self.row([
                    word,
                    clue.unwrap_or_default(),
                    own_category.unwrap_or(category),
                ]);
                self.is_under_words = was_under_words;
                return;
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
            if has_words && has_list {
                self.is_under_words = self.names_words(key);
            }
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
        self.is_under_words = was_under_words;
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
