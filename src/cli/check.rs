//! `recess check`: what was read from a player's file.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Failure;
use super::args::{FileKind, Format};
use super::output::{say_all, table};
use crate::content::{self, Columns, Loaded, Source};
use crate::games::hangman::ListEntry;
use crate::games::lion::{Character, RandomEvent, Riddle};
use crate::games::tip::Item;
use crate::text::{count, signed};

/// The text output shows at most this many rows of a table.
const MOST_ROWS: usize = 1000;
/// The text output shows at most this many words of a list.
const MOST_WORDS: usize = 20;

/// The contents of a checked file, ready to print. It borrows them, so that a large file is not
/// held twice.
#[derive(Default, Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    characters: Option<&'a [Character]>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "events")]
    events: Option<&'a [RandomEvent]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    riddles: Option<&'a [Riddle]>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "words")]
    words: Option<&'a [ListEntry]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<&'a [ListEntry]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    names: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    items: Option<&'a [Item]>,
    notices: &'a [String],
}

fn path(event: &RandomEvent) -> usize {
    event.path.map_or(2, |path| path as usize)
}

fn advisor(event: &RandomEvent) -> usize {
    event.advisor.map_or(0, |advisor| advisor as usize + 1)
}

fn events<S: Serializer>(events: &Option<&[RandomEvent]>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(events.unwrap_or_default().iter().map(|event| {
        json!({"text": event.text, "path": path(event), "advisor": advisor(event), "points": event.points, "age": event.age, "when": event.half})
    }))
}

fn words<S: Serializer>(entries: &Option<&[ListEntry]>, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(
        entries
            .unwrap_or_default()
            .iter()
            .map(|listed| &listed.word),
    )
}

/// The first rows under their headings, and a count.
fn section<T, const N: usize>(
    all: Option<&[T]>,
    noun: &str,
    most: usize,
    headings: [&str; N],
    row: impl Fn(&T) -> [String; N],
) -> Vec<String> {
    let Some(all) = all else { return Vec::new() };
    let mut lines = table(headings, all.iter().take(most).map(row));
    if all.len() > most {
        lines.push("...".into());
    }
    lines.extend([count(all.len(), noun), String::new()]);
    lines
}

impl Report<'_> {
    fn lines(&self) -> Vec<String> {
        let lion = |lion: &Character| {
            let [age, strength, stamina, wisdom, points] = [
                lion.age,
                lion.strength,
                lion.stamina,
                lion.wisdom,
                lion.pride_points,
            ]
            .map(|number| number.to_string());
            [lion.name.clone(), age, strength, stamina, wisdom, points]
        };
        let event = |event: &RandomEvent| {
            [
                path(event).to_string(),
                advisor(event).to_string(),
                signed(event.points),
                event.text.clone(),
            ]
        };
        let riddle = |riddle: &Riddle| [riddle.answer.clone(), riddle.question.clone()];
        let word = |listed: &ListEntry| {
            [
                Some(listed.as_written()),
                listed.category.as_deref(),
                listed.clue.as_deref(),
            ]
            .map(|cell| cell.unwrap_or_default().to_owned())
        };
        let item = |item: &Item| [item.name.clone(), item.cents.to_string()];
        [
            self.title
                .map_or(Vec::new(), |title| vec![title.into(), String::new()]),
            section(
                self.characters,
                "character",
                MOST_ROWS,
                ["Name", "Age", "Strength", "Stamina", "Wisdom", "Points"],
                lion,
            ),
            section(
                self.events,
                "event",
                MOST_ROWS,
                ["Path", "Advisor", "Points", "Event"],
                event,
            ),
            section(
                self.riddles,
                "riddle",
                MOST_ROWS,
                ["Answer", "Question"],
                riddle,
            ),
            section(
                self.entries,
                "word",
                MOST_WORDS,
                ["Word", "Category", "Clue"],
                word,
            ),
            section(self.names, "name", MOST_ROWS, ["Name"], |name| {
                [name.clone()]
            }),
            section(self.items, "item", MOST_ROWS, ["Item", "Price"], item),
            self.notices
                .iter()
                .map(|notice| format!("Notice: {notice}"))
                .collect(),
        ]
        .concat()
    }

    fn print(&self, format: Format) -> Result<(), Failure> {
        if !format.json {
            return say_all(self.lines());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        serde_json::to_writer(&mut out, self).map_err(io::Error::from)?;
        writeln!(out)?;
        Ok(out.flush()?)
    }
}

pub(crate) fn run(
    kind: FileKind,
    path: &Path,
    chosen: &Columns,
    format: Format,
) -> Result<(), Failure> {
    fn print<T>(
        loaded: Loaded<T>,
        format: Format,
        report: fn(&T) -> Report,
    ) -> Result<(), Failure> {
        Report {
            notices: &loaded.notices,
            ..report(&loaded.value)
        }
        .print(format)
    }
    let source = || Source::read(path);
    match kind {
        FileKind::Pack => {
            let mut loaded = content::read_pack(path)?;
            if !chosen.roles.is_empty() {
                loaded
                    .notices
                    .push("--columns was not used: a pack's files go by their headers.".into());
            }
            print(loaded, format, |pack| Report {
                title: Some(&pack.theme.title),
                characters: Some(&pack.characters),
                events: Some(&pack.events),
                riddles: Some(&pack.riddles),
                ..Report::default()
            })
        }
        FileKind::Roster => print(content::roster(&source()?, chosen)?, format, |names| {
            Report {
                names: Some(names),
                ..Report::default()
            }
        }),
        FileKind::Characters => print(
            content::read_characters(&source()?, chosen)?,
            format,
            |all| Report {
                characters: Some(all),
                ..Report::default()
            },
        ),
        FileKind::Events => print(content::read_events(&source()?, chosen)?, format, |all| {
            Report {
                events: Some(all),
                ..Report::default()
            }
        }),
        FileKind::Riddles => print(content::read_riddles(&source()?, chosen)?, format, |all| {
            Report {
                riddles: Some(all),
                ..Report::default()
            }
        }),
        FileKind::Words => print(content::words(&source()?, chosen).loaded?, format, |all| {
            Report {
                words: Some(all),
                entries: Some(all),
                ..Report::default()
            }
        }),
        FileKind::Menu => print(content::menu(&source()?, chosen).loaded?, format, |all| {
            Report {
                items: Some(all),
                ..Report::default()
            }
        }),
    }
}
