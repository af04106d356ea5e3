//! A secret as its guesser sees it.

use super::{Spelling, Word};

/// One position of a secret, as the guesser sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Hidden,
    Letter(char),
    /// A space or a punctuation mark.
    Gap,
}

/// A secret as the guesser sees it, with the letters tried and the letters on offer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MaskedWord {
    pub cells: Vec<Cell>,
    pub tried: Vec<char>,
    pub alphabet: Vec<char>,
}

pub(crate) const LIVES: usize = 6;

impl MaskedWord {
    pub(crate) fn new(secret: &Word, spelling: &Spelling) -> Self {
        let blank = |(_, key): (&str, Option<char>)| key.map_or(Cell::Gap, |_| Cell::Hidden);
        let cells = spelling.cells(secret.as_str()).map(blank).collect();
        Self {
            cells,
            tried: Vec::new(),
            alphabet: spelling.alphabet(secret),
        }
    }

    /// Whether a word has this blank puzzle's shape, and can be spelt with its alphabet.
    pub(super) fn could_be(&self, word: &Word, spelling: &Spelling) -> bool {
        let gaps = spelling.cells(word.as_str()).map(|(_, key)| key.is_none());
        gaps.eq(self.cells.iter().map(|&cell| cell == Cell::Gap))
            && spelling
                .letters(word)
                .all(|letter| self.alphabet.contains(&letter))
    }

    /// Whether a word agrees with every answer so far.
    pub(super) fn fits(&self, word: &Word, spelling: &Spelling) -> bool {
        let shown = |(_, key): (&str, Option<char>)| match key {
            None => Cell::Gap,
            Some(letter) if self.tried.contains(&letter) => Cell::Letter(letter),
            Some(_) => Cell::Hidden,
        };
        let cells = spelling.cells(word.as_str()).map(shown);
        cells.eq(self.cells.iter().copied())
    }

    pub(crate) fn reveal(&mut self, letter: char, places: &[usize]) {
        self.tried.push(letter);
        for &place in places.iter() {
            self.cells[place] = Cell::Letter(letter);
        }
    }

    pub(crate) fn is_hit(&self, letter: char) -> bool {
        self.cells.contains(&Cell::Letter(letter))
    }

    pub(crate) fn misses(&self) -> impl Iterator<Item = char> {
        self.tried
            .iter()
            .copied()
            .filter(|&letter| !self.is_hit(letter))
    }

    pub(crate) fn lives(&self) -> usize {
        LIVES - self.misses().count()
    }

    pub(crate) fn is_solved(&self) -> bool {
        !self.cells.contains(&Cell::Hidden)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_solved() || self.lives() == 0
    }

    pub(crate) fn untried(&self) -> Vec<char> {
        let mut letters: Vec<char> = self.alphabet.clone();
        letters.retain(|letter| !self.tried.contains(letter));
        letters
    }
}
