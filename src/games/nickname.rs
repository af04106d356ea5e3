//! Draws a nickname that starts with the same letter as a person's last name.

use crate::assets;
use crate::engine::{ChanceKey, Seed, pick};
use crate::text::{base_letter, clean};

/// A person's name, with the nickname that was drawn for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Nickname {
    first: String,
    last: String,
    pub word: &'static str,
    /// Why the nickname does not start like the last name, if it does not.
    pub note: Option<&'static str>,
}

impl Nickname {
    /// Draws a nickname other than `avoid`.
    pub(crate) fn draw(
        first: &str,
        last: &str,
        avoid: Option<&str>,
        seed: &Seed,
    ) -> Result<Self, &'static str> {
        let first = clean(first);
        let last = clean(last);
        if first.is_empty() || last.is_empty() {
            return Err("A nickname needs a first name and a last name.");
        }
        let initial = last
            .chars()
            .find(|c| c.is_alphabetic())
            .map(base_letter)
            .filter(char::is_ascii_lowercase);
        let fits = |word: &&str| {
            Some(*word) != avoid
                && initial.is_none_or(|initial| word.starts_with(initial.to_ascii_uppercase()))
        };
        let words: Vec<&str> = assets::NICKNAMES.lines().filter(fits).collect();
        let word = pick(&words, &mut seed.rng(ChanceKey::new("nickname", &[])))
            .ok_or("No nickname fits that name.")?;
        let note = initial
            .is_none()
            .then_some("That last name has no Latin initial, so this one comes from any letter.");
        Ok(Self {
            first,
            last,
            word,
            note,
        })
    }

    pub(crate) fn full_name(&self) -> String {
        format!("{} \"The {}\" {}", self.first, self.word, self.last)
    }

    pub(crate) fn sentence(&self) -> String {
        format!("Your funked up nickname is: {}.", self.full_name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn draw(last: &str, avoid: Option<&str>) -> Nickname {
        Nickname::draw("Jo", last, avoid, &Seed::new("a")).unwrap()
    }

    #[test]
    fn the_initial_ignores_case_and_accents() {
        for (last, initial) in [
            ("Ñúñez", 'N'),
            ("o'Brien", 'O'),
            ("Ørsted", 'O'),
            ("Łoś", 'L'),
            ("'t Hart", 'T'),
        ] {
            assert!(draw(last, None).word.starts_with(initial), "{last}");
            assert_eq!(draw(last, None).note, None);
        }
    }

    #[test]
    fn another_script_gets_any_letter_and_a_note() {
        assert!(draw("山田", None).note.is_some());
    }

    #[test]
    fn drawing_again_gives_a_different_one() {
        let first = draw("Smith", None);
        assert_eq!(
            first.sentence(),
            format!(
                "Your funked up nickname is: Jo \"The {}\" Smith.",
                first.word
            )
        );
        assert_ne!(draw("Smith", Some(first.word)).word, first.word);
    }

    #[test]
    fn every_letter_has_at_least_three() {
        assert!(('A'..='Z').all(|letter| {
            assets::NICKNAMES
                .lines()
                .filter(|word| word.starts_with(letter))
                .count()
                >= 3
        }));
    }
}
