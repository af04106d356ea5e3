//! Bots, hints and verdicts for Hangman.

use super::vocabulary::CachedLexicon;
use super::{Event, Guesser, Hangman, MaskedWord, Move, Phase, Round, Word, common_words};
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
        let Some(round @ Round { masked, case, .. }) = view.guessing() else {
            return Ok(Advice::no_move(
                "Short words with rare letters are the hardest to find.",
            ));
        };
        let (letter, chance) = view.vocabulary.for_coach(round).best(masked)?;
        let reason = format!(
            "Try {}. Its chance of a hit is about {}.",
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
        let (Some(round), &Move::Guess(typed)) = (view.guessing(), mv) else {
            return Ok(None);
        };
        let letter = view.spelling.key(typed);
        let judge = |known: &CachedLexicon| verdict(known, &round.masked, letter);
        let by_dictionary = judge(&view.vocabulary.cached_lexicon())?;
        let Some(category) = view.vocabulary.of_category(round) else {
            return Ok(Some(by_dictionary));
        };
        // A player has seen the category but not its list, so a guess may be good by either.
        let cost = |verdict: &Verdict<Move>| view.scale().cost(verdict.expected);
        let by_category = judge(&category)?;
        Ok(Some(if cost(&by_category) <= cost(&by_dictionary) {
            by_category
        } else {
            Verdict {
                best: by_category.best,
                ..by_dictionary
            }
        }))
    }

    /// A clue, or a category of the player's own, tells them what the coach cannot know.
    fn is_vindicated(events: &[Event]) -> bool {
        matches!(events, [Event::Guessed { hits: 1.., .. }, ..])
    }
}

/// How a letter compares with the best one, going by some words.
fn verdict(
    known: &CachedLexicon,
    masked: &MaskedWord,
    letter: char,
) -> Result<Verdict<Move>, Stopped> {
    let guesser = Guesser::new(&known.lexicon, masked);
    let (best, _) = known.best(masked)?;
    // The lives left after this guess, less one for a word that is lost in the end.
    let lives = |letter: char| {
        let loses = 1.0 - guesser.win_chance(letter).unwrap_or(1.0);
        masked.lives() as f64 - 1.0 + guesser.chance(letter) - loses
    };
    Ok(Verdict {
        best: Move::Guess(best),
        expected: Expectation {
            best: lives(best),
            chosen: lives(letter),
        },
        exact: false,
    })
}
