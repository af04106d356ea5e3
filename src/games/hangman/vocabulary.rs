//! The words that the computer knows in a game, with the lexicon that is built from them once.

use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;

use super::{
    EXPERT_WIDTH, Guesser, Lexicon, MaskedWord, Round, Spelling, Word, categories, familiarity,
};
use crate::engine::{Memo, Stopped, lock};

/// How many opening guesses are cached. They are the slowest to find, and recur most often.
const CACHED_GUESSES: usize = 3;

/// The words that the computer knows: the dictionary, the built-in secrets and the player's list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vocabulary {
    list: Arc<[Word]>,
    spelling: Spelling,
    cached_lexicon: Memo<CachedLexicon>,
}

/// A lexicon, with the best opening guesses that have been worked out from it.
pub(super) struct CachedLexicon {
    pub lexicon: Lexicon,
    openings: Mutex<FxHashMap<MaskedWord, (char, f32)>>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Memo<CachedLexicon>> = LazyLock::new(Memo::default);
        Self {
            list: Arc::default(),
            spelling: Spelling::Folded,
            cached_lexicon: BUILT_IN.clone(),
        }
    }
}

impl Vocabulary {
    pub(crate) fn with_list(list: Arc<[Word]>) -> Self {
        Self {
            list,
            spelling: Spelling::Folded,
            cached_lexicon: Memo::default(),
        }
    }

    /// These words under a game's spelling. The built-in words have no accents, so they are left
    /// alone.
    pub(super) fn with_spelling(self, spelling: &Spelling) -> Self {
        if self.list.is_empty() || self.spelling == *spelling {
            return self;
        }
        Self {
            spelling: spelling.clone(),
            ..Self::with_list(self.list)
        }
    }

    pub(super) fn warm_up(&self) {
        self.cached_lexicon();
    }

    /// The lexicon, which is built on first use.
    pub(super) fn cached_lexicon(&self) -> Arc<CachedLexicon> {
        self.cached_lexicon.get_or(|| {
            let known = familiarity::dictionary()
                .chain(familiarity::secrets())
                .chain(familiarity::own(&self.list));
            CachedLexicon {
                lexicon: Lexicon::weighted(known, &self.spelling),
                openings: Mutex::default(),
            }
        })
    }

    /// The words that fit a round, of the built-in category that it shows. `None` if there are
    /// none. A player's own list may give its categories the same names, and other words.
    pub(super) fn of_category(&self, round: &Round) -> Option<Arc<CachedLexicon>> {
        let name = round.category.as_deref().filter(|_| self.list.is_empty())?;
        let category = categories().iter().find(|category| category.name == name)?;
        let words = category.words.iter().map(|entry| &entry.word);
        let mut fitting = words
            .filter(|word| round.masked.fits(word, &self.spelling))
            .map(|word| (word.as_str(), 1))
            .peekable();
        fitting.peek()?;
        Some(Arc::new(CachedLexicon {
            lexicon: Lexicon::weighted(fitting, &self.spelling),
            openings: Mutex::default(),
        }))
    }

    /// The words that the coach reasons with: the category's if any fit, or else all of them.
    pub(super) fn for_coach(&self, round: &Round) -> Arc<CachedLexicon> {
        self.of_category(round)
            .unwrap_or_else(|| self.cached_lexicon())
    }

    /// How many known words fit. `None` for a phrase.
    pub(super) fn words_left(&self, puzzle: &MaskedWord) -> Option<usize> {
        Guesser::new(&self.cached_lexicon().lexicon, puzzle).words_left()
    }
}

impl CachedLexicon {
    pub(super) fn best(&self, puzzle: &MaskedWord) -> Result<(char, f32), Stopped> {
        let openings = || lock(&self.openings);
        if let Some(&known) = openings().get(puzzle) {
            return Ok(known);
        }
        let best = Guesser::new(&self.lexicon, puzzle)
            .best(EXPERT_WIDTH)
            .ok_or(Stopped)?;
        if puzzle.tried.len() < CACHED_GUESSES {
            openings().insert(puzzle.clone(), best);
        }
        Ok(best)
    }
}
