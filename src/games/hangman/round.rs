//! One word and the attempt to find it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Case, Cell, ListEntry, MaskedWord, Spelling, Word};
use crate::engine::{IllegalMove, Seat};

/// One secret word and the guesses made at it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Round {
    pub guesser: Seat,
    /// Every word that the secret may still be. Only `evil` has more than one, and a viewer who
    /// may not know the secret has none.
    candidates: Arc<[Word]>,
    pub masked: MaskedWord,
    /// Each cell as it is shown, `None` while it is hidden.
    pub shown: Vec<Option<String>>,
    pub case: Case,
    pub category: Option<Arc<str>>,
    /// In a view, this is `None` until the clue is due.
    pub clue: Option<Box<str>>,
    pub has_clue: bool,
    /// The secret with the capitals that its list gives it, if any.
    capitalised: Option<Box<str>>,
    /// Counted from 1. In a list, a later pass goes over the words that were missed.
    pub pass: usize,
}

impl Round {
    pub(super) fn new(
        guesser: Seat,
        candidates: Arc<[Word]>,
        spelling: &Spelling,
        case: Case,
    ) -> Self {
        let mut round = Self {
            guesser,
            masked: MaskedWord::new(&candidates[0], spelling),
            candidates,
            shown: Vec::new(),
            case,
            category: None,
            clue: None,
            has_clue: false,
            capitalised: None,
            pass: 1,
        };
        round.show(spelling);
        round
    }

    pub(super) fn of_listed(
        entry: &ListEntry,
        spelling: &Spelling,
        case: Case,
        pass: usize,
    ) -> Self {
        // An older record's clue may still have its word.
        let clue = entry
            .clue
            .as_ref()
            .and_then(|clue| entry.word.blanked_in(clue));
        Self {
            category: entry.category.clone(),
            has_clue: clue.is_some(),
            clue,
            capitalised: entry.written.clone(),
            pass,
            ..Self::new(Seat(0), [entry.word.clone()].into(), spelling, case)
        }
    }

    /// The list's entry that this round was made from.
    pub(super) fn entry(&self) -> Option<ListEntry> {
        Some(ListEntry {
            word: self.secret()?.clone(),
            clue: self.clue.clone(),
            category: self.category.clone(),
            written: self.capitalised.clone(),
        })
    }

    /// A word that fits every answer so far, if the viewer may know it.
    pub(crate) fn secret(&self) -> Option<&Word> {
        self.candidates.get(self.candidates.len() / 2)
    }

    /// The secret as it is shown, or nothing where the viewer may not know it.
    pub(crate) fn written(&self) -> String {
        match &self.capitalised {
            Some(written) => written.to_string(),
            None => self.case.text(self.secret().map_or("", Word::as_str)),
        }
    }

    /// The word so far, with `_` for each hidden letter.
    pub(crate) fn pattern(&self, between: &str) -> String {
        let cells: Vec<&str> = self
            .shown
            .iter()
            .map(|cell| cell.as_deref().unwrap_or("_"))
            .collect();
        cells.join(between)
    }

    /// The word so far, as it would be read aloud: `7 letters: blank, O, O, 2 blanks, E, blank.`
    pub(crate) fn spoken(&self) -> String {
        format!(
            "{}: {}.",
            crate::text::count(self.letters(), "letter"),
            self.spoken_pattern()
        )
    }

    pub(super) fn spoken_pattern(&self) -> String {
        let say = |run: &[Option<String>]| -> String {
            match (&run[0], run.len()) {
                (None, 1) => "blank".into(),
                (None, blanks) => format!("{blanks} blanks"),
                (Some(gap), _) if gap.trim().is_empty() => "next word".into(),
                (Some(letter), _) => letter.clone(),
            }
        };
        let runs: Vec<String> = self
            .shown
            .chunk_by(|a, b| a.is_none() && b.is_none())
            .map(say)
            .collect();
        runs.join(", ")
    }

    fn show(&mut self, spelling: &Spelling) {
        let cells = spelling
            .cells(self.secret().map_or("", Word::as_str))
            .zip(&self.masked.cells);
        self.shown = cells
            .map(|((text, _), &cell)| (cell != Cell::Hidden).then(|| self.case.text(text)))
            .collect();
    }

    pub(super) fn hide_secret(&mut self) {
        self.candidates = Arc::default();
        self.capitalised = None;
    }

    pub(super) fn answer(
        &mut self,
        letter: char,
        places: &[usize],
        spelling: &Spelling,
    ) -> Result<(), IllegalMove> {
        let fitting = self
            .candidates
            .iter()
            .filter(|word| spelling.places(word, letter) == places);
        let candidates: Arc<[Word]> = fitting.cloned().collect();
        IllegalMove::unless(!candidates.is_empty(), "No word fits that reply.")?;
        self.candidates = candidates;
        self.masked.reveal(letter, places);
        self.show(spelling);
        Ok(())
    }

    /// The reply of `evil` mode: the letter's places that keep the most candidates, with the fewest
    /// hits among equals.
    pub(super) fn evil_reply(&self, letter: char, spelling: &Spelling) -> Vec<usize> {
        let mut sizes: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        for word in self.candidates.iter() {
            *sizes.entry(spelling.places(word, letter)).or_default() += 1;
        }
        let largest = sizes
            .into_iter()
            .max_by_key(|(places, size)| (*size, Reverse(places.len())));
        largest.map(|(places, _)| places).unwrap_or_default()
    }
}
