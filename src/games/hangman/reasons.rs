//! The reasons behind Hangman's hints: what fits the pattern, and where a letter would go.

use super::{Guesser, Hangman, Move, Round};
use crate::engine::{Explainer, JobControl, Spot, Stopped, View};
use crate::text::{commas, count, list, percent};

/// A fact about a position or a guess that the coach can put into words.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    /// The number of known words that fit a secret of one word.
    Words(usize),
    /// The number of known phrases that fit a secret of several words.
    Phrases(usize),
    /// The cell that is easiest to fill next.
    LookAt(usize),
    /// The letter's chance of being a hit, and the cell that it most often fills.
    Fills { cell: usize, chance: f64 },
    /// The letter is in nothing that is known to fit.
    Unknown { chance: f64 },
    /// The letter `than` is likelier to hit, but this letter has a chance of winning that is higher
    /// by `by`.
    Safer { than: char, by: f64 },
    /// In a puzzle: the letter is in `holders` of the words that fit, and splits the words into
    /// groups.
    Sorts {
        holders: usize,
        words: usize,
        groups: usize,
    },
    /// In a puzzle: the words that are left if the letter fills these cells, or none.
    Leaves {
        cells: Vec<usize>,
        words: Vec<&'static str>,
    },
}

impl Round {
    /// Which letter of the secret a cell is, from 1. Gaps are not counted.
    fn letter_number(&self, cell: usize) -> usize {
        let so_far = self.masked.cells.iter().take(cell + 1);
        so_far.filter(|&&cell| cell != super::Cell::Gap).count()
    }
}

impl Hangman {
    /// The category whose words the coach is reasoning with, if it is.
    pub(super) fn coached_category(&self) -> Option<&str> {
        let round = self.round()?;
        self.vocabulary.of_category(round)?;
        round.category.as_deref()
    }
}

impl Explainer for Hangman {
    type Reason = Reason;

    fn position_reasons(view: &View<Self>, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let round @ Round { masked, .. } = view.guessing().ok_or(Stopped)?;
        let cached = view.vocabulary.for_coach(round);
        let guesser = Guesser::new(&cached.lexicon, masked);
        let fitting = guesser
            .words_left()
            .map_or_else(|| Reason::Phrases(guesser.phrases().len()), Reason::Words);
        Ok([fitting]
            .into_iter()
            .chain(
                guesser
                    .likeliest_cell(cached.best(masked)?.0)
                    .map(Reason::LookAt),
            )
            .collect())
    }

    fn explain(view: &View<Self>, mv: &Move, _: &JobControl) -> Result<Vec<Reason>, Stopped> {
        let (Some(round @ Round { masked, .. }), &Move::Guess(typed)) = (view.guessing(), mv)
        else {
            return Ok(Vec::new());
        };
        let letter = view.spelling.key(typed);
        let cached = view.vocabulary.for_coach(round);
        let guesser = Guesser::new(&cached.lexicon, masked);
        let chance = guesser.chance(letter);
        let fills = guesser
            .likeliest_cell(letter)
            .map(|cell| Reason::Fills { cell, chance });
        let mut reasons = vec![fills.unwrap_or(Reason::Unknown { chance })];
        let &(likeliest, most) = guesser.chances().first().ok_or(Stopped)?;
        if f64::from(most) > chance && cached.best(masked)?.0 == letter {
            let both = guesser
                .win_chance(letter)
                .zip(guesser.win_chance(likeliest));
            reasons.extend(both.map(|(mine, theirs)| Reason::Safer {
                than: likeliest,
                by: mine - theirs,
            }));
        }
        Ok(reasons)
    }

    fn spots(&self, reason: &Reason) -> Vec<Spot> {
        match reason {
            &Reason::LookAt(cell) | &Reason::Fills { cell, .. } => vec![Spot::Cell(cell)],
            Reason::Leaves { cells, .. } => cells.iter().copied().map(Spot::Cell).collect(),
            _ => Vec::new(),
        }
    }

    fn word(&self, reason: &Reason, subject: &str) -> String {
        let Some(round) = self.round() else {
            return String::new();
        };
        match *reason {
            Reason::Leaves {
                ref cells,
                ref words,
            } => {
                let capitals = words.iter().map(|word| word.to_uppercase());
                let words = list(capitals.clone());
                let places = list(cells.iter().map(|cell| (cell + 1).to_string()));
                match (cells.len(), round.masked.lives()) {
                    (0, 1) => format!(
                        "A miss loses, if the word is {}.",
                        crate::text::alternatives(capitals)
                    ),
                    (0, _) => format!("A miss costs a life, and leaves {words}."),
                    (1, _) => format!("A hit at letter {places} leaves {words}."),
                    _ => format!("A hit at letters {places} leaves {words}."),
                }
            }
            Reason::Words(words) if let Some(category) = self.coached_category() => format!(
                "The coach knows {} in {category} that would fit.",
                count(words, "word")
            ),
            Reason::Words(0) => {
                "No word that the coach knows fits, so go by how words are spelt.".into()
            }
            Reason::Words(1) => "Only one word that the coach knows fits.".into(),
            Reason::Words(words) => {
                format!(
                    "{} words fit, and the familiar ones are likeliest.",
                    commas(words)
                )
            }
            Reason::Phrases(0) => "Take it word by word, and start with the shortest.".into(),
            Reason::Phrases(_) => "Read it as a whole: it may be a name or a saying.".into(),
            Reason::LookAt(cell) => format!(
                "Look at letter {}. What usually goes there?",
                round.letter_number(cell)
            ),
            Reason::Fills { cell, chance } => format!(
                "{subject} would most likely fill in letter {}. It hits about {} of the time.",
                round.letter_number(cell),
                percent(chance.min(0.99))
            ),
            Reason::Unknown { chance } if chance > 0.0 => {
                format!(
                    "{subject} has about a {} chance, going by how words are spelt.",
                    percent(chance.min(0.9))
                )
            }
            Reason::Unknown { .. } if let Some(category) = self.coached_category() => {
                format!("{subject} is in no word of {category} that the coach knows would fit.")
            }
            Reason::Unknown { .. } => format!("{subject} is in no known word that fits."),
            Reason::Safer { than, by } => format!(
                "{} hits more often, but tells look-alike words apart less well: it would lose {} more of them.",
                round.case.letter(than),
                percent(by)
            ),
            Reason::Sorts { holders: 0, .. } => format!("{subject} is in no word that fits."),
            Reason::Sorts { words: 1, .. } => {
                format!("{subject} completes the only word that fits.")
            }
            Reason::Sorts {
                holders,
                words,
                groups,
            } => {
                format!(
                    "{subject} is in {holders} of the {words} words, and sorts them into {}.",
                    count(groups, "group")
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{Cell, Params, Spelling, Word, categories, familiarity};
    use super::*;
    use crate::engine::{ChanceKey, Coach, Game, Level, Params as _, Seat, Seed, pick};

    proptest! {
        #![proptest_config(crate::seeded(80))]

        #[test]
        fn every_reason_is_true_of_its_position(seed in 0..9999_usize, guesses in 1..6_usize, has_category: bool) {
            let seed = Seed::new("reasons").nth(seed);
            let mut rng = seed.rng(ChanceKey::new("test", &[]));
            let control = JobControl::default();
            let mut game = Hangman::start(&Params::default().setup(&seed).unwrap(), Hangman::RULES).unwrap();
            for _ in 0..guesses {
                let before = game.clone();
                game.apply(&Hangman::choose(Level::Casual, &game.view(Seat(0)), &mut rng, &control).unwrap()).unwrap();
                if game.guessing().is_none() {
                    game = before;
                }
            }
            std::sync::Arc::make_mut(&mut game.rounds[0]).category.take_if(|_| !has_category);
            let view = game.view(Seat(0));
            let masked = &view.round().unwrap().masked;
            let is_phrase = masked.cells.contains(&Cell::Gap);
            let fits = |word: &str| {
                word.len() == masked.cells.len() && word.chars().zip(&masked.cells).all(|(letter, &cell)| match cell {
                    Cell::Hidden => letter.is_alphabetic() && !masked.tried.contains(&letter),
                    Cell::Letter(shown) => shown == letter,
                    Cell::Gap => !letter.is_alphabetic(),
                })
            };
            let mut fit = std::collections::BTreeMap::<&str, u32>::new();
            if has_category {
                let category = categories().iter().find(|category| Some(category.name) == view.coached_category()).unwrap();
                fit.extend(category.words.iter().map(|entry| entry.word.as_str()).filter(|word| fits(word)).map(|word| (word, 1)));
            } else {
                for (entry, weight) in familiarity::dictionary().chain(familiarity::secrets()) {
                    let words = entry.split(|c: char| !is_phrase && !c.is_alphabetic());
                    for word in words.filter(|word| fits(word)) {
                        fit.insert(word, weight.max(fit.get(word).copied().unwrap_or(0)));
                    }
                }
            }
            let share = |letter: char| {
                let holders = fit.iter().filter(|(word, _)| word.contains(letter)).map(|(_, weight)| weight);
                f64::from(holders.sum::<u32>()) / f64::from(fit.values().sum::<u32>())
            };
            let Some(Move::Guess(best)) = Hangman::advise(&view, &control).unwrap().best else { unreachable!() };
            for letter in [best, pick(&masked.untried(), &mut rng).unwrap()] {
                let explained = Hangman::explain(&view, &Move::Guess(letter), &control).unwrap();
                for reason in [Hangman::position_reasons(&view, &control).unwrap(), explained].concat() {
                    let fills = |cell: usize, letter: char| {
                        masked.cells[cell] == Cell::Hidden
                            && (is_phrase || fit.keys().any(|word| Spelling::Folded.places(&Word::new(word).unwrap(), letter).contains(&cell)))
                    };
                    let holds = match reason.clone() {
                        Reason::Words(count) | Reason::Phrases(count) => count == fit.len(),
                        Reason::LookAt(cell) => fills(cell, best),
                        Reason::Fills { cell, chance } => fills(cell, letter) && (is_phrase || (chance - share(letter)).abs() < 1e-4),
                        Reason::Unknown { .. } => share(letter) == 0.0,
                        Reason::Safer { than, by } => share(than) > share(letter) && by >= 0.009,
                        Reason::Sorts { .. } | Reason::Leaves { .. } => false,
                    };
                    prop_assert!(holds, "{reason:?} of {letter} in {masked:?}");
                }
            }
        }
    }
}
