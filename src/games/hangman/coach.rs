//! Bots, hints and verdicts for Hangman.

use super::{Guesser, Hangman, Move, Phase, Round, Word, common_words};
use crate::engine::{
    Advice, Coach, Expectation, JobControl, Level, Scale, SeededRng, Stopped, Unit, Verdict, View,
    pick,
};
use crate::text::percent;

impl Hangman {
    /// The round in which a letter is to be guessed.
    pub(super) fn guessing(&self) -> Option<&Round> {
        if self.phase == Phase::Guessing {
            self.round()
        } else {
            None
        }
    }
}

impl Coach for Hangman {
    fn choose(
        level: Level,
        view: &View<Self>,
        rng: &mut SeededRng,
        _: &JobControl,
    ) -> Result<Move, Stopped> {
        if view.phase == Phase::OfferingRetry {
            return Ok(Move::Again(level == Level::Random && rng.chance(30)));
        }
        let Some(Round { masked, .. }) = view.guessing() else {
            let words = common_words();
            let start = rng.below(words.len());
            let fits = |word: &&Word| {
                view.length
                    .is_none_or(|length| length == word.as_str().len())
            };
            return words[start..]
                .iter()
                .chain(words)
                .find(fits)
                .cloned()
                .map(Move::Secret)
                .ok_or(Stopped);
        };
        let letter = match level {
            Level::Random => pick(&masked.untried(), rng),
            Level::Casual => Guesser::new(&view.vocabulary.cached_lexicon().lexicon, masked)
                .best(1)
                .map(|(letter, _)| letter),
            Level::Rival(rival) => view.rival_guess(rival, masked, rng)?,
            Level::Expert => Some(view.vocabulary.cached_lexicon().best(masked)?.0),
        };
        letter.map(Move::Guess).ok_or(Stopped)
    }

    fn scale(&self) -> Scale {
        Scale {
            unit: Unit::Lives,
            blunder: 1.0,
        }
    }

    fn advise(view: &View<Self>, _: &JobControl) -> Result<Advice<Move>, Stopped> {
        if view.phase == Phase::OfferingRetry {
            return Ok(Advice::no_move(
                "A word that is missed once and found next time tends to stay.",
            ));
        }
        let Some(Round { masked, case, .. }) = view.guessing() else {
            return Ok(Advice::no_move(
                "Short words with rare letters are the hardest to find.",
            ));
        };
        let (letter, chance) = view.vocabulary.cached_lexicon().best(masked)?;
        let reason = format!(
            "Try {}: about {} to be in it.",
            case.letter(letter),
            percent(f64::from(chance).clamp(0.01, 0.99))
        );
        Ok(Advice {
            spots: Vec::new(),
            best: Some(Move::Guess(letter)),
            reason,
            exact: false,
        })
    }

    fn judge(
        view: &View<Self>,
        mv: &Move,
        _: &JobControl,
    ) -> Result<Option<Verdict<Move>>, Stopped> {
        let Some(Round { masked, .. }) = view.guessing() else {
            return Ok(None);
        };
        let &Move::Guess(typed) = mv else {
            return Ok(None);
        };
        let cached = view.vocabulary.cached_lexicon();
        let letter = view.spelling.key(typed);
        let guesser = Guesser::new(&cached.lexicon, masked);
        let (best, _) = cached.best(masked)?;
        let chances = guesser.chances();
        // The lives left after this guess, where a word that is lost in the end leaves none.
        let lives = |letter: char| {
            let hit = chances
                .iter()
                .find(|chance| chance.0 == letter)
                .map_or(0.0, |chance| f64::from(chance.1));
            (masked.lives() as f64 - 1.0 + hit) * guesser.win_chance(letter).unwrap_or(1.0)
        };
        let expected = Expectation {
            best: lives(best),
            chosen: lives(letter),
        };
        Ok(Some(Verdict {
            best: Move::Guess(best),
            expected,
            exact: false,
        }))
    }
}
