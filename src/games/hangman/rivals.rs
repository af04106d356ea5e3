//! How each rival guesses at Hangman.

use super::word::COMMONEST;
use super::{Cell, Guesser, Hangman, MaskedWord};
use crate::engine::{Rival, SeededRng, Stopped, pick};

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
