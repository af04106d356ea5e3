//! `recess check`: what was read from a player's file.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::Failure;
use super::args::{Format, Kind};
use super::output::{answer, table};
use crate::content::{self, Loaded};
use crate::games::hangman::Word;
use crate::games::lion::{Character, Happening, Riddle};
use crate::games::tip::Item;
use crate::text::{count, signed};

/// One kind of content: its JSON key and value, and the same for people.
type Section = (&'static str, Value, Vec<String>);

fn section<T>(key: &'static str, items: &[T], json: Value, lines: Vec<String>) -> Section {
    (
        key,
        json,
        [lines, vec![count(items.len(), key.trim_end_matches('s')), String::new()]].concat(),
    )
}

fn characters(all: &[Character]) -> Section {
    let row = |lion: &Character| {
        let [age, strength, stamina, wisdom, points] =
            [lion.age, lion.strength, lion.stamina, lion.wisdom, lion.pride_points]
                .map(|number| number.to_string());
        [lion.name.clone(), age, strength, stamina, wisdom, points]
    };
    section(
        "characters",
        all,
        json!(all),
        table(["Name", "Age", "Strength", "Stamina", "Wisdom", "Points"], all.iter().map(row)),
    )
}

fn events(all: &[Happening]) -> Section {
    let path = |event: &Happening| event.path.map_or(2, |path| path as usize);
    let advisor = |event: &Happening| event.advisor.map_or(0, |advisor| advisor as usize + 1);
    let json = all.iter().map(|event| json!({"text": event.text, "path": path(event), "advisor": advisor(event), "points": event.points, "age": event.age}));
    let row = |event: &Happening| {
        [
            path(event).to_string(),
            advisor(event).to_string(),
            signed(event.points),
            event.text.clone(),
        ]
    };
    section(
        "events",
        all,
        json.collect(),
        table(["Path", "Advisor", "Points", "Event"], all.iter().map(row)),
    )
}

fn riddles(all: &[Riddle]) -> Section {
    section(
        "riddles",
        all,
        json!(all),
        table(
            ["Answer", "Question"],
            all.iter().map(|riddle| [riddle.answer.clone(), riddle.question.clone()]),
        ),
    )
}

fn words(all: &[Word]) -> Section {
    let some = all
        .iter()
        .take(20)
        .map(|word| word.as_str().to_owned())
        .chain((all.len() > 20).then(|| "...".into()));
    section("words", all, json!(all), some.collect())
}

fn items(all: &[Item]) -> Section {
    section(
        "items",
        all,
        json!(all),
        table(
            ["Item", "Price"],
            all.iter().map(|item| [item.name.clone(), item.cents.to_string()]),
        ),
    )
}

pub(crate) fn run(kind: Kind, path: &Path, format: Format) -> Result<(), Failure> {
    fn one<T>(loaded: Loaded<Vec<T>>, section: fn(&[T]) -> Section) -> (Vec<Section>, Vec<String>) {
        (vec![section(&loaded.value)], loaded.notices)
    }
    let (sections, notices) = match kind {
        Kind::Pack => {
            let Loaded { value: pack, notices } = content::read_pack(path)?;
            let title =
                ("title", json!(pack.theme.title), vec![pack.theme.title.clone(), String::new()]);
            (
                vec![
                    title,
                    characters(&pack.characters),
                    events(&pack.events),
                    riddles(&pack.riddles),
                ],
                notices,
            )
        }
        Kind::Characters => one(content::read_characters(path)?, characters),
        Kind::Events => one(content::read_events(path)?, events),
        Kind::Riddles => one(content::read_riddles(path)?, riddles),
        Kind::Words => one(content::read_words(path)?, words),
        Kind::Menu => one(content::read_menu(path)?, items),
    };
    let mut json = Map::from_iter([("notices".into(), json!(notices))]);
    let mut lines = Vec::new();
    for (key, value, text) in sections {
        json.insert(key.into(), value);
        lines.extend(text);
    }
    lines.extend(notices.iter().map(|notice| format!("Notice: {notice}")));
    answer(format, json.into(), || lines)
}
