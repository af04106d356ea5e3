//! Every game on disk, summarised. A cache of the summaries keeps that fast.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use jiff::civil::Date;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{RecordFile, Store, toml_files, write_whole};
use crate::catalogue::{GameId, Playable, with_game};
use crate::content::{FileError, Mistake};
use crate::engine::{Header, Playthrough, Seat, Tag};

/// A cache made by another version may word things differently, so each has its own.
const CACHE: &str = concat!("summaries-", env!("CARGO_PKG_VERSION"), ".json");

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    #[serde(skip)]
    pub path: PathBuf,
    pub header: Header,
    pub game: GameId,
    pub mode: String,
    pub title: String,
    pub headline: String,
    pub moves: usize,
    pub finished: bool,
    /// The people who played. The computer keeps no records.
    pub people: Vec<Outcome>,
}

/// How one person did in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub name: String,
    pub score: f64,
    pub won: bool,
    pub tags: Vec<Tag>,
    pub feats: Vec<String>,
}

impl Summary {
    pub(crate) fn of<G: Playable>(game: &Playthrough<G>, path: &Path) -> Self {
        let state = game.state();
        let seats =
            game.standings().into_iter().enumerate().map(|(seat, standing)| (Seat(seat), standing));
        let people =
            seats.filter(|&(seat, _)| game.is_person(seat)).map(|(seat, standing)| Outcome {
                name: state.name(seat).into(),
                score: standing.score,
                won: standing.won,
                tags: state.tags(seat),
                feats: game.feats(seat).into_iter().map(String::from).collect(),
            });
        Self {
            path: path.to_owned(),
            header: game.header.clone(),
            game: G::GAME,
            mode: state.mode().into(),
            title: state.title(),
            headline: game.headline(),
            moves: game.steps().len(),
            finished: game.is_over(),
            people: people.collect(),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        Self::of_file(&RecordFile::read(path)?)
    }

    /// Fails unless the rules allow every move.
    pub(crate) fn of_file(file: &RecordFile) -> Result<Self, FileError> {
        with_game!(file.game, G => Ok(Self::of(&file.replay::<G>()?, &file.path)))
    }

    pub(crate) fn person(&self, name: &str) -> Option<&Outcome> {
        self.people.iter().find(|person| person.name == name)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// The newest first.
    pub games: Vec<Summary>,
    /// Files that could not be opened. They are left as they are.
    pub problems: Vec<FileError>,
}

impl History {
    fn new(read: impl IntoIterator<Item = Result<Summary, FileError>>) -> Self {
        let mut history = Self::default();
        for result in read {
            match result {
                Ok(summary) => history.games.push(summary),
                Err(problem) => history.problems.push(problem),
            }
        }
        history.games.sort_by_cached_key(|summary| {
            std::cmp::Reverse((summary.header.date, summary.header.id.to_string()))
        });
        history.problems.sort_by(|a, b| a.path.cmp(&b.path));
        history
    }

    /// With only one game's records, if one is named.
    pub(crate) fn narrowed_to(mut self, game: Option<GameId>) -> Self {
        self.games.retain(|summary| game.is_none_or(|game| game == summary.game));
        self
    }

    /// A player's first try at a day's challenge.
    pub(crate) fn daily(&self, game: GameId, name: &str, date: Date) -> Option<&Summary> {
        self.games.iter().rfind(|summary| {
            summary.game == game
                && summary.header.daily == Some(date)
                && summary.person(name).is_some()
        })
    }

    /// The names of all tags of one kind in one game.
    pub(super) fn tags(&self, game: GameId, kind: &str) -> Vec<String> {
        let people = self
            .games
            .iter()
            .filter(|summary| summary.game == game)
            .flat_map(|summary| &summary.people);
        people
            .flat_map(|person| &person.tags)
            .filter(|tag| tag.kind == kind)
            .map(|tag| tag.name.clone())
            .collect()
    }
}

/// A file's size and time. If neither has changed, nor has the file.
type Stamp = (u64, Duration);

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?))
}

impl Store {
    /// The games that have an unfinished record, going by file names alone.
    pub(crate) fn in_progress(&self) -> Vec<GameId> {
        let named = |path: PathBuf| GameId::with_id(path.file_name()?.to_str()?.split('-').next()?);
        toml_files(&self.folder(false)).filter_map(named).collect()
    }

    pub(crate) fn unfinished(&self) -> History {
        History::new(self.read_unfinished())
    }

    fn read_unfinished(&self) -> impl Iterator<Item = Result<Summary, FileError>> {
        toml_files(&self.folder(false)).map(|path| Summary::read(&path))
    }

    pub(crate) fn history(&self) -> History {
        let cache = self.data.join("cache").join(CACHE);
        let mut known: HashMap<String, (Stamp, Summary)> = std::fs::read_to_string(&cache)
            .ok()
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default();
        let cached = known.len();
        let name =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut entries = Vec::new();
        let mut unknown = Vec::new();
        for path in toml_files(&self.folder(true)) {
            let now = stamp(&path).unwrap_or_default();
            match known.remove(&name(&path)).filter(|(then, _)| *then == now) {
                Some((_, summary)) => entries.push((now, Ok(Summary { path, ..summary }))),
                None => unknown.push((now, path)),
            }
        }
        let reused = entries.len();
        entries.par_extend(unknown.into_par_iter().map(|(now, path)| (now, Summary::read(&path))));
        let sound =
            || entries.iter().filter_map(|(now, summary)| Some((now, summary.as_ref().ok()?)));
        if reused != cached || sound().count() != reused {
            let fresh: HashMap<String, (&Stamp, &Summary)> =
                sound().map(|entry| (name(&entry.1.path), entry)).collect();
            // Without a cache, the next reading is only slower.
            _ = serde_json::to_string(&fresh).map(|text| write_whole(&cache, &text));
        }
        let unfinished = self.read_unfinished();
        let unreadable =
            self.data.read_dir().err().filter(|error| error.kind() != io::ErrorKind::NotFound);
        let unreadable = unreadable
            .map(|error| Err(Mistake::new(format!("cannot be read: {error}")).in_file(&self.data)));
        History::new(
            entries.into_iter().map(|(_, summary)| summary).chain(unfinished).chain(unreadable),
        )
    }

    pub(crate) fn delete(&self, summary: &Summary) -> io::Result<()> {
        self.remove(&summary.path, &summary.header.id)
    }
}
