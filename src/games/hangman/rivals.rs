//! How each rival guesses at Hangman, and what the player beside them is shown.

use super::word::COMMONEST;
use super::{Cell, Guesser, Hangman, LIVES, MaskedWord, Mode};
use crate::engine::{Rival, Seat, SeededRng, SideBySide, SoFar, Stopped, Tally, Tone, pick};

impl Hangman {
    /// A weak rival tries common letters, and thinks of words only once most of this one shows.
    pub(super) fn rival_guess(
        &self,
        rival: Rival,
        masked: &MaskedWord,
        rng: &mut SeededRng,
    ) -> Result<Option<char>, Stopped> {
        let lexicon = self.vocabulary.cached_lexicon();
        // The percentage of letters that must show, and how many favourites they choose among.
        let (must_show, favourites): (usize, usize) = match rival {
            Rival::Pip => (75, 9),
            Rival::Biscuit => (60, 5),
            Rival::Marmalade => (45, 3),
            Rival::Juniper => (25, 2),
            Rival::Sprocket => (0, 1),
            Rival::Hoot => return Ok(Some(lexicon.best(masked)?.0)),
        };
        let letters = || masked.cells.iter().filter(|&&cell| cell != Cell::Gap);
        if 100 * letters().filter(|&&cell| cell != Cell::Hidden).count()
            < must_show * letters().count()
        {
            let mut untried = masked.untried();
            rng.shuffle(&mut untried);
            untried.sort_by_key(|&letter| COMMONEST.find(letter).unwrap_or(COMMONEST.len()));
            untried.truncate(favourites);
            return Ok(pick(&untried, rng));
        }
        // Now and then the second likeliest letter comes to mind first.
        let chances = Guesser::new(&lexicon.lexicon, masked).chances();
        let second = chances
            .get(1)
            .filter(|(_, chance)| *chance > 0.05 && rng.chance(35));
        Ok(second.or(chances.first()).map(|&(letter, _)| letter))
    }
}

/// A turn is a letter or, in a list, a whole word.
impl SideBySide for Hangman {
    fn turns_taken(&self) -> usize {
        match self.mode {
            Mode::List => {
                let first_pass = self.rounds.iter().filter(|round| round.pass == 1);
                first_pass.filter(|round| round.masked.is_over()).count()
            }
            _ => self.round().map_or(0, |round| round.masked.tried.len()),
        }
    }

    fn tally(&self, before: &Self) -> Option<Tally> {
        let turns = self.turns_taken();
        if self.mode == Mode::List {
            let found = self.score(Seat(0));
            let news = if found > before.score(Seat(0)) {
                Tone::Good.say("Found it")
            } else {
                Tone::Bad.say("Missed it")
            };
            return Some(Tally {
                news: (turns > 0).then_some(news),
                so_far: SoFar::Words(format!("{found} found")),
            });
        }
        let masked = &self.round()?.masked;
        let news = masked.tried.last().map(|&letter| match masked.lives() {
            0 => Tone::Bad.say("Out!"),
            _ if masked.is_solved() => Tone::Good.say("Found it!"),
            _ if masked.is_hit(letter) => Tone::Good.say("A hit"),
            _ => Tone::Bad.say("A miss"),
        });
        Some(Tally {
            news,
            so_far: SoFar::Lives {
                left: masked.lives(),
                most: LIVES,
            },
        })
    }
}
