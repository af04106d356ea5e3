//! Packs for the board game.

use std::path::{Path as FilePath, PathBuf};

use super::columns::{Column, Layout, Row, heading, number};
use super::{FileError, Loaded, Mistake, notice, patch, read_with};
use crate::assets::{PackFiles, SAVANNAH};
use crate::games::lion::{Advisor, Age, Character, Happening, Pack, Path, Riddle, Theme, Tuning};
use crate::text;

const POINTS: Column =
    Column { name: "points", keywords: &["pridepoints", "points", "point", "score"] };

fn has_a_number(cells: &[String]) -> bool {
    cells.iter().filter(|cell| number(cell).is_some()).count() > usize::from(cells.len() < 4)
}

const CHARACTERS: Layout = Layout {
    columns: &[
        Column { name: "name", keywords: &["name", "character", "lion", "player"] },
        Column { name: "age", keywords: &["age", "years"] },
        Column { name: "strength", keywords: &["strength", "str"] },
        Column { name: "stamina", keywords: &["stamina", "sta"] },
        Column { name: "wisdom", keywords: &["wisdom", "wis"] },
        POINTS,
    ],
    optional: None,
    spaces: true,
    is_data: has_a_number,
};

const EVENTS: Layout = Layout {
    columns: &[
        Column { name: "text", keywords: &["text", "description", "event"] },
        Column { name: "path", keywords: &["path", "lane"] },
        Column { name: "advisor", keywords: &["advisor", "adviser"] },
        POINTS,
    ],
    optional: Some("age"),
    spaces: false,
    is_data: has_a_number,
};

const RIDDLES: Layout = Layout {
    columns: &[
        Column {
            name: "question",
            keywords: &["question", "riddle", "puzzle", "prompt", "clue", "q"],
        },
        Column { name: "answer", keywords: &["answer", "solution", "response", "a"] },
    ],
    optional: None,
    spaces: false,
    is_data: is_riddle,
};

/// A header is short, asks nothing, and has a word that a header would have.
fn is_riddle(cells: &[String]) -> bool {
    let bare = || cells.iter().map(|cell| cell.split('(').next().unwrap_or_default());
    let labels = bare().all(|cell| !cell.contains('?') && cell.split_whitespace().count() <= 3);
    let words =
        RIDDLES.columns.iter().flat_map(|column| column.keywords).filter(|word| **word != "a");
    let named = |word: &&str| {
        bare().map(heading).any(|cell| cell == *word || word.len() > 3 && cell.contains(word))
    };
    cells.len() > 1 && !(labels && words.into_iter().any(named))
}

fn all_of<T>(
    layout: &Layout,
    text: &str,
    what: &str,
    read: impl Fn(&Row) -> Result<T, Mistake>,
) -> Result<Loaded<Vec<T>>, Mistake> {
    let mut notices = Vec::new();
    let value = layout.read(text, &mut notices, |row, _| read(row))?;
    if value.is_empty() {
        Err(Mistake::new(format!("found no {what}, expected at least one")))
    } else {
        Ok(Loaded { value, notices })
    }
}

pub(super) fn characters(text: &str) -> Result<Loaded<Vec<Character>>, Mistake> {
    let floor = Tuning::classic().floor() as i32;
    let mut loaded = all_of(&CHARACTERS, text, "characters", |row| {
        Ok(Character {
            name: row.text(0, "a name")?,
            age: row.number(1, "an age")?,
            strength: row.number(2, "Strength")?.max(floor),
            stamina: row.number(3, "Stamina")?.max(floor),
            wisdom: row.number(4, "Wisdom")?.max(floor),
            pride_points: row.number(5, "points")?,
        })
    })?;
    loaded.drop_total(|lion| &lion.name);
    Ok(loaded)
}

pub(super) fn riddles(text: &str) -> Result<Loaded<Vec<Riddle>>, Mistake> {
    all_of(&RIDDLES, text, "riddles", |row| {
        Ok(Riddle { question: row.text(0, "a question")?, answer: row.text(1, "an answer")? })
    })
}

pub(super) fn events(text: &str, theme: &Theme) -> Result<Loaded<Vec<Happening>>, Mistake> {
    let mut notices = Vec::new();
    let value = EVENTS.read(text, &mut notices, |row, notices| {
        let path = match number(row.cell(1)) {
            Some(0) => Some(Path::Cub),
            Some(1) => Some(Path::Pride),
            Some(2) => None,
            _ => {
                return Err(Mistake::found(row.line, row.cell(1), "a path: 0, 1, or 2 for either"));
            }
        };
        let age = match row.cell(4).to_lowercase().as_str() {
            "" | "any" => None,
            "cub" | "cubs" => Some(Age::Cub),
            "grown" => Some(Age::Grown),
            "elder" | "elders" => Some(Age::Elder),
            other => {
                return Err(Mistake::found(row.line, other, "an age: any, cub, grown or elder"));
            }
        };
        let named = number(row.cell(2))
            .map_or_else(|| text::clean(row.cell(2)).to_lowercase(), |number| number.to_string());
        let by = |name: &dyn Fn(Advisor) -> String| {
            Advisor::ALL.into_iter().find(|&advisor| name(advisor).to_lowercase() == named)
        };
        let advisor = by(&|advisor| (advisor as usize + 1).to_string())
            .or_else(|| by(&|advisor| theme.advisor(advisor).into()))
            .or_else(|| by(&|advisor| format!("{advisor:?}")));
        if advisor.is_none() && !["", "0", "none", "-"].contains(&named.as_str()) {
            notice(notices, || {
                format!(
                    "Line {}: the advisor \"{}\" is unknown, so the event is unguarded.",
                    row.line,
                    text::clip(&named, 30)
                )
            });
        }
        Ok(Happening {
            text: row.text(0, "the event's text")?,
            path,
            advisor,
            points: row.number(3, "points")?,
            age,
        })
    })?;
    let quiet = Path::ALL
        .into_iter()
        .filter(|&path| value.iter().all(|event| event.path.is_some_and(|only| only != path)));
    notices.extend(
        quiet.map(|path| {
            format!("{} has no events, so its grasslands are quiet.", theme.path(path))
        }),
    );
    Ok(Loaded { value, notices })
}

pub(super) fn theme(text: &str) -> Result<Loaded<Theme>, Mistake> {
    Ok(Loaded { value: patch(SAVANNAH.theme, text)?, notices: Vec::new() })
}

pub(crate) fn built_in_pack(files: &PackFiles) -> Pack {
    let read = || -> Result<Pack, Mistake> {
        let theme: Theme = toml::from_str(files.theme).map_err(Mistake::new)?;
        let events = events(files.events, &theme)?.value;
        Ok(Pack {
            theme,
            events,
            characters: characters(files.characters)?.value,
            riddles: riddles(files.riddles)?.value,
        })
    };
    read().expect("the built-in packs are valid")
}

pub(crate) fn read_characters(path: &FilePath) -> Result<Loaded<Vec<Character>>, FileError> {
    read_with(path, characters)
}

pub(crate) fn read_events(path: &FilePath) -> Result<Loaded<Vec<Happening>>, FileError> {
    read_with(path, |text| events(text, &built_in_pack(&SAVANNAH).theme))
}

pub(crate) fn read_riddles(path: &FilePath) -> Result<Loaded<Vec<Riddle>>, FileError> {
    read_with(path, riddles)
}

/// Replaces a part of a pack with a file's contents.
fn take<T>(
    part: &mut T,
    path: &FilePath,
    notices: &mut Vec<String>,
    parse: impl FnOnce(&str) -> Result<Loaded<T>, Mistake>,
) -> Result<(), FileError> {
    let loaded = read_with(path, parse)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    notices.extend(loaded.notices.iter().map(|notice| format!("{name}: {notice}")));
    *part = loaded.value;
    Ok(())
}

pub(crate) fn read_pack(folder: &FilePath) -> Result<Loaded<Pack>, FileError> {
    const FILES: [&[&str]; 4] = [
        &["pack.toml"],
        &["characters.txt", "character.txt", "chars.txt"],
        &["random_events.txt", "randomEvents.txt", "events.txt", "random.txt"],
        &["riddles.txt"],
    ];
    let entries = std::fs::read_dir(folder).map_err(|error| {
        Mistake::new(format!("cannot be read as a pack's folder: {error}")).in_file(folder)
    })?;
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let named = |name: &&str| {
        paths
            .iter()
            .find(|path| path.file_name().is_some_and(|file| file.eq_ignore_ascii_case(name)))
    };
    let found = FILES.map(|names| names.iter().find_map(named));
    if found == [None; 4] {
        return Err(Mistake::new("found no pack files, expected characters.txt, random_events.txt, riddles.txt or pack.toml").in_file(folder));
    }
    let missing = FILES.iter().zip(found).skip(1).filter(|(_, path)| path.is_none());
    let mut notices: Vec<String> = missing
        .map(|(names, _)| format!("There is no {}, so the built-in one is used.", names[0]))
        .collect();
    let spares =
        FILES.iter().flat_map(|names| names.iter().filter(|name| named(name).is_some()).skip(1));
    notices.extend(
        spares.map(|name| {
            format!("{name} is not read, because the pack has another file of its kind.")
        }),
    );
    let [titles, lions, happenings, puzzles] = found;
    let mut pack = built_in_pack(&SAVANNAH);
    titles.map_or(Ok(()), |path| take(&mut pack.theme, path, &mut notices, theme))?;
    lions.map_or(Ok(()), |path| take(&mut pack.characters, path, &mut notices, characters))?;
    happenings.map_or(Ok(()), |path| {
        take(&mut pack.events, path, &mut notices, |text| events(text, &pack.theme))
    })?;
    puzzles.map_or(Ok(()), |path| take(&mut pack.riddles, path, &mut notices, riddles))?;
    Ok(Loaded { value: pack, notices })
}
