//! All that a record of Hangman holds besides its moves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Case, ListEntry, Vocabulary, Word};
use crate::engine::Player;

/// A mode, with the words and the options that it is played with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ModeSetup {
    Solo {
        secret: Word,
        category: String,
        clue: Option<Box<str>>,
    },
    /// `length` is the number of letters that every secret must have.
    Versus {
        turns_each: u8,
        length: Option<usize>,
    },
    /// The first seat sets a word for the second.
    Computer,
    Evil {
        candidates: Arc<[Word]>,
    },
    /// The words are in the order of play.
    List {
        words: Arc<[ListEntry]>,
    },
}

impl ModeSetup {
    /// The words that the setup holds as secrets.
    pub(super) fn words(&self) -> Vec<&Word> {
        match self {
            Self::Solo { secret, .. } => vec![secret],
            Self::Evil { candidates } => candidates.iter().collect(),
            Self::List { words } => words.iter().map(|entry| &entry.word).collect(),
            Self::Versus { .. } | Self::Computer => Vec::new(),
        }
    }
}

/// When a word's clue is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Clues {
    #[default]
    AtOnce,
    AfterThreeMisses,
    Never,
}

impl Clues {
    pub(super) fn is_due(self, misses: usize) -> bool {
        match self {
            Self::AtOnce => true,
            Self::AfterThreeMisses => misses >= 3,
            Self::Never => false,
        }
    }
}

/// What a game of Hangman starts from. A record stores it with the moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub players: Vec<Player>,
    #[serde(rename = "mode")]
    pub deal: ModeSetup,
    #[serde(default)]
    pub clues: Clues,
    #[serde(default)]
    pub case: Case,
    /// The accented letters on offer, if they are guessed separately from plain ones.
    pub accents: Option<String>,
    /// The words of the player's own list that the coach knows, so that a resumed game still does.
    #[serde(default, skip_serializing_if = "<[Word]>::is_empty")]
    pub known: Arc<[Word]>,
    /// Whether `known` is all that the coach was given. If not, it also knows the words in play.
    #[serde(default)]
    pub knows_no_more: bool,
    /// `None` in a game read from a record, which knows only the words that the record kept.
    #[serde(skip)]
    pub vocabulary: Option<Vocabulary>,
}

impl Setup {
    pub(crate) fn new(players: Vec<Player>, deal: ModeSetup) -> Self {
        Self {
            players,
            deal,
            clues: Clues::default(),
            case: Case::default(),
            accents: None,
            known: Arc::default(),
            knows_no_more: false,
            vocabulary: None,
        }
    }

    pub(super) fn vocabulary(&self) -> Vocabulary {
        match (&self.vocabulary, &self.deal) {
            (Some(vocabulary), _) => vocabulary.clone(),
            (None, ModeSetup::Evil { candidates }) if !self.knows_no_more => {
                Vocabulary::with_list(Arc::clone(candidates))
            }
            (None, ModeSetup::List { words }) if !self.knows_no_more => {
                Vocabulary::with_list(words.iter().map(|entry| entry.word.clone()).collect())
            }
            (None, _) if self.known.is_empty() => Vocabulary::default(),
            (None, _) => Vocabulary::with_list(Arc::clone(&self.known)),
        }
    }
}
