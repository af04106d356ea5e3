//! Bots, hints and verdicts for Hangman.

use std::sync::{Arc, LazyLock, Mutex};

use rustc_hash::FxHashMap;

use super::{
    EXPERT_WIDTH, Guesser, Hangman, Lexicon, MaskedWord, Move, Phase, Round, Spelling, Word,
    common_words, familiarity,
};
use crate::engine::{
    Advice, Coach, Expectation, JobControl, Level, Memo, Scale, SeededRng, Stopped, Unit, Verdict,
    View, lock, pick,
};
use crate::text::percent;

/// The first guesses are the slowest to find, and the likeliest to be asked for again.
const OPENING: usize = 3;

/// What the computer knows: the dictionary, the built-in secrets and the player's list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Vocabulary {
    list: Arc<[Word]>,
    spelling: Spelling,
    study: Memo<Study>,
}

pub(super) struct Study {
    pub lexicon: Lexicon,
    openings: Mutex<FxHashMap<MaskedWord, (char, f32)>>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Memo<Study>> = LazyLock::new(Memo::default);
        Self { list: Arc::default(), spelling: Spelling::Folded, study: BUILT_IN.clone() }
    }
}

impl Vocabulary {
    pub(crate) fn with_list(list: Arc<[Word]>) -> Self {
        Self { list, spelling: Spelling::Folded, study: Memo::default() }
    }

    /// The same words under a game's spelling. The built-in ones have no accents to differ in.
    pub(super) fn spelt(self, spelling: &Spelling) -> Self {
        if self.list.is_empty() || self.spelling == *spelling {
            return self;
        }
        Self { spelling: spelling.clone(), ..Self::with_list(self.list) }
    }

    pub(super) fn warm_up(&self) {
        self.study();
    }

    pub(super) fn study(&self) -> Arc<Study> {
        self.study.get_or(|| {
            let known = familiarity::dictionary()
                .chain(familiarity::secrets())
                .chain(familiarity::own(&self.list));
            Study { lexicon: Lexicon::weighted(known, &self.spelling), openings: Mutex::default() }
        })
    }

    /// How many known words fit. `None` for a phrase.
    pub(super) fn words_left(&self, puzzle: &MaskedWord) -> Option<usize> {
        Guesser::new(&self.study().lexicon, puzzle).words_left()
    }
}

impl Study {
    pub(super) fn best(&self, puzzle: &MaskedWord) -> Result<(char, f32), Stopped> {
        let openings = || lock(&self.openings);
        if let Some(&known) = openings().get(puzzle) {
            return Ok(known);
        }
        let best = Guesser::new(&self.lexicon, puzzle).best(EXPERT_WIDTH).ok_or(Stopped)?;
        if puzzle.tried.len() < OPENING {
            openings().insert(puzzle.clone(), best);
        }
        Ok(best)
    }
}

impl Hangman {
    /// The round in which a letter is to be guessed.
    pub(super) fn guessing(&self) -> Option<&Round> {
        self.round().filter(|_| self.phase == Phase::Guessing)
    }
}

impl Coach for Hangman {
    fn choose(
        level: Level,
        view: &View<Self>,
        rng: &mut SeededRng,
        _: &JobControl,
    ) -> Result<Move, Stopped> {
        if view.phase == Phase::Offering {
            return Ok(Move::Again(level == Level::Random && rng.chance(30)));
        }
        let Some(Round { puzzle, .. }) = view.guessing() else {
            let words = common_words();
            let start = rng.below(words.len());
            let fits =
                |word: &&Word| view.length.is_none_or(|length| length == word.as_str().len());
            return words[start..]
                .iter()
                .chain(words)
                .find(fits)
                .cloned()
                .map(Move::Secret)
                .ok_or(Stopped);
        };
        let letter = match level {
            Level::Random => pick(&puzzle.untried(), rng),
            Level::Casual => Guesser::new(&view.vocabulary.study().lexicon, puzzle)
                .best(1)
                .map(|(letter, _)| letter),
            Level::Expert => Some(view.vocabulary.study().best(puzzle)?.0),
        };
        letter.map(Move::Guess).ok_or(Stopped)
    }

    fn scale(&self) -> Scale {
        Scale { unit: Unit::Lives, blunder: 1.0 }
    }

    fn advise(view: &View<Self>, _: &JobControl) -> Result<Advice<Move>, Stopped> {
        if view.phase == Phase::Offering {
            return Ok(Advice::no_move(
                "A word that is missed once and found next time tends to stay.",
            ));
        }
        let Some(Round { puzzle, case, .. }) = view.guessing() else {
            return Ok(Advice::no_move("Short words with rare letters are the hardest to find."));
        };
        let (letter, chance) = view.vocabulary.study().best(puzzle)?;
        let reason = format!(
            "Try {}: about {} to be in it.",
            case.letter(letter),
            percent(f64::from(chance).clamp(0.01, 0.99))
        );
        Ok(Advice { best: Some(Move::Guess(letter)), reason, exact: false })
    }

    fn judge(
        view: &View<Self>,
        mv: &Move,
        _: &JobControl,
    ) -> Result<Option<Verdict<Move>>, Stopped> {
        let Some(Round { puzzle, .. }) = view.guessing() else { return Ok(None) };
        let &Move::Guess(typed) = mv else { return Ok(None) };
        let study = view.vocabulary.study();
        let letter = view.spelling.key(typed);
        let guesser = Guesser::new(&study.lexicon, puzzle);
        let (best, _) = study.best(puzzle)?;
        let chances = guesser.chances();
        // The lives left after this guess, where a word that is lost in the end leaves none.
        let lives = |letter: char| {
            let hit = chances
                .iter()
                .find(|chance| chance.0 == letter)
                .map_or(0.0, |chance| f64::from(chance.1));
            (puzzle.lives() as f64 - 1.0 + hit) * guesser.win_chance(letter).unwrap_or(1.0)
        };
        let expected = Expectation { best: lives(best), chosen: lives(letter) };
        Ok(Some(Verdict { best: Move::Guess(best), expected, exact: false }))
    }
}
