//! The word list and the pack that a server's host has supplied for its guests.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AnyGame, GameId, Options};
use crate::games::hangman::{ListEntry, Word, Words};
use crate::games::lion::{BuiltInPack, Pack, PackChoice, PackFolder};

/// What was read from one file of the host's. Rooms store it, so its serde names must not change.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Content {
    Words(Arc<Vec<ListEntry>>),
    Pack { name: String, pack: Arc<Pack> },
    DeepSea,
}

/// A word list or a pack of the host's, which no longer depends on its file.
#[derive(Clone)]
pub(crate) struct HostFile {
    /// Equal for equal contents, so that many rooms store one copy.
    pub id: String,
    pub json: Arc<str>,
    /// Whether guests may meet it only in a race that someone else runs.
    pub is_private: bool,
    content: Content,
}

impl HostFile {
    /// The file that some options have read, if they have read one.
    pub(crate) fn of(options: &Options) -> Option<Self> {
        let content = match &options.params {
            AnyGame::Hangman(params) => Content::Words(params.own.read.clone()?),
            AnyGame::Lion(params) => match &params.choice {
                PackChoice::Offered(folder) => Content::Pack {
                    name: folder.name.clone(),
                    pack: params.pack.read.clone()?,
                },
                PackChoice::BuiltIn(BuiltInPack::DeepSea) => Content::DeepSea,
                PackChoice::BuiltIn(BuiltInPack::Savannah) | PackChoice::Typed => return None,
            },
            _ => return None,
        };
        Some(Self::holding(content))
    }

    pub(crate) fn of_words(words: Vec<ListEntry>) -> Self {
        Self::holding(Content::Words(words.into()))
    }

    /// Empty for a pack.
    pub(crate) fn words(&self) -> &[ListEntry] {
        match &self.content {
            Content::Words(words) => words,
            Content::Pack { .. } | Content::DeepSea => &[],
        }
    }

    /// The clue of a word as it is written, if the list has one.
    pub(crate) fn clue_of(&self, word: &str) -> Option<&str> {
        self.words()
            .iter()
            .find(|entry| entry.as_written() == word)?
            .clue
            .as_deref()
    }

    fn holding(content: Content) -> Self {
        let json: String =
            serde_json::to_string(&content).expect("lists and packs have only text keys");
        let mut hasher = DefaultHasher::new();
        json.hash(&mut hasher);
        Self {
            id: format!("{:016x}", hasher.finish()),
            json: json.into(),
            is_private: false,
            content,
        }
    }

    pub(crate) fn from_json(id: &str, json: &str) -> serde_json::Result<Self> {
        Ok(Self {
            id: id.into(),
            json: json.into(),
            is_private: false,
            content: serde_json::from_str(json)?,
        })
    }

    fn game(&self) -> GameId {
        match self.content {
            Content::Words(_) => GameId::Hangman,
            Content::Pack { .. } | Content::DeepSea => GameId::Lion,
        }
    }

    fn choose_in(&self, options: &mut Options) {
        match (&self.content, &mut options.params) {
            (Content::Words(words), AnyGame::Hangman(params)) => {
                params.words = Words::Own;
                params.own.read = Some(Arc::clone(words));
            }
            (Content::Pack { name, pack }, AnyGame::Lion(params)) => {
                let folder = PackFolder {
                    name: name.clone(),
                    path: String::new(),
                    copy: Some(Arc::clone(pack)),
                };
                params.offered = vec![folder.clone()];
                params.choice = PackChoice::Offered(folder);
            }
            (Content::DeepSea, AnyGame::Lion(params)) => {
                params.choice = PackChoice::BuiltIn(BuiltInPack::DeepSea);
            }
            _ => {}
        }
    }
}

/// The host's files, at most one for each game.
#[derive(Clone, Default)]
pub(crate) struct HostFiles(pub Vec<HostFile>);

impl HostFiles {
    pub(crate) fn for_game(&self, game: GameId) -> Option<&HostFile> {
        self.0.iter().find(|file| file.game() == game)
    }

    /// One list of some words, each with its clue if it has one.
    pub(crate) fn of_words<'a>(
        words: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
    ) -> Self {
        let entry = |(written, clue): (&str, Option<&str>)| {
            let word = Word::new(written).ok()?;
            Some(ListEntry {
                written: word.capitals_of(written),
                word,
                clue: clue.map(Box::from),
                category: None,
            })
        };
        Self(vec![HostFile::of_words(
            words.into_iter().filter_map(entry).collect(),
        )])
    }

    /// A game's options for a guest or a room, with the host's file chosen. They can name no path.
    pub(crate) fn options(&self, game: GameId, names: &[String]) -> Options {
        let mut options = Options::new(game, names);
        if let Some(file) = self.for_game(game) {
            file.choose_in(&mut options);
        }
        options.forbid_paths();
        options
    }
}
