//! Why one letter is a worse guess than another.

use super::{Guesser, Hangman, Move};
use crate::engine::{Contrast, JobControl, Stopped, View};
use crate::text::{self, percent};

/// What is wrong with a guess, beside a better one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Drawback {
    /// Each letter's chance of being a hit, the worse first.
    Rarer([f64; 2]),
    /// It is as likely to hit, and still loses more words.
    SortsWorse,
    /// In a puzzle: it is a certain miss.
    InNoWord,
    /// In a puzzle: the answer after which most words are lost leaves these, with so many lives.
    Leaves {
        words: Vec<&'static str>,
        lives: usize,
    },
}

/// A share of some words, to go before "of the words".
fn share(chance: f64) -> String {
    match chance {
        ..0.005 => "none".into(),
        0.995.. => "all".into(),
        _ => percent(chance),
    }
}

impl Contrast for Hangman {
    type Drawback = Drawback;

    fn drawback(
        view: &View<Self>,
        worse: &Move,
        better: &Move,
        _: &JobControl,
    ) -> Result<Option<Drawback>, Stopped> {
        let (Some(round), &Move::Guess(worse), &Move::Guess(better)) =
            (view.guessing(), worse, better)
        else {
            return Ok(None);
        };
        let known = view.vocabulary.for_coach(round);
        let guesser = Guesser::new(&known.lexicon, &round.masked);
        let chances = [worse, better].map(|typed| guesser.chance(view.spelling.key(typed)));
        Ok(Some(if chances[0] < chances[1] {
            Drawback::Rarer(chances)
        } else {
            Drawback::SortsWorse
        }))
    }

    fn word_drawback(&self, drawback: &Drawback, worse: &str, better: &str) -> String {
        match *drawback {
            Drawback::Rarer(chances) => {
                let [own, other] = chances.map(share);
                let category = self.coached_category();
                let words = category.map_or("words".into(), |name| format!("words for {name}"));
                format!("{worse} is in {own} of the likely {words}, and {better} is in {other}.")
            }
            Drawback::SortsWorse => format!(
                "{worse} is as likely to hit, but {better} is better at telling look-alike words apart."
            ),
            Drawback::InNoWord => format!("{worse} is in no word that fits, so it costs a life."),
            Drawback::Leaves { ref words, lives } => {
                let capitals = words.iter().map(|word| word.to_uppercase());
                match lives {
                    0 => format!(
                        "{worse} loses at once if the word is {}.",
                        text::alternatives(capitals)
                    ),
                    _ => format!(
                        "{worse} can leave {}, which {} cannot be sure to tell apart.",
                        text::list(capitals),
                        super::wording::lives(lives)
                    ),
                }
            }
        }
    }
}
