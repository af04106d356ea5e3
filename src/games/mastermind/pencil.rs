//! What is known of a code so far, as a player would keep it in pencil.

use super::{BoardSpec, MOST_COLOURS, MOST_PEGS};

/// Something that can be known of the code. Places are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fact {
    /// With a count of 0, the colour is out.
    AtMost {
        colour: u8,
        count: usize,
    },
    AtLeast {
        colour: u8,
        count: usize,
    },
    At {
        colour: u8,
        place: usize,
    },
    NotAt {
        colour: u8,
        place: usize,
    },
}

impl Fact {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::AtMost { colour, count } => Self::AtLeast {
                colour,
                count: count + 1,
            },
            Self::AtLeast { colour, count } => Self::AtMost {
                colour,
                count: count.saturating_sub(1),
            },
            Self::At { colour, place } => Self::NotAt { colour, place },
            Self::NotAt { colour, place } => Self::At { colour, place },
        }
    }
}

/// The colours that each peg may still be, and how many pegs of each colour there may be.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pencil {
    pub board: BoardSpec,
    is_open: [[bool; MOST_COLOURS]; MOST_PEGS],
    at_least: [usize; MOST_COLOURS],
    at_most: [usize; MOST_COLOURS],
}

impl Pencil {
    pub(super) fn blank(board: BoardSpec) -> Self {
        Self {
            board,
            is_open: [[true; MOST_COLOURS]; MOST_PEGS],
            at_least: [0; MOST_COLOURS],
            at_most: [if board.repeats { board.pegs } else { 1 }; MOST_COLOURS],
        }
    }

    pub(super) fn colours(&self) -> impl Iterator<Item = u8> + use<> {
        0..self.board.colours as u8
    }

    pub(super) fn may_be(&self, place: usize, colour: u8) -> bool {
        self.is_open[place][usize::from(colour)]
    }

    /// Whether this colour is the only one left for a peg.
    pub(super) fn must_be(&self, place: usize, colour: u8) -> bool {
        self.colours()
            .all(|other| self.may_be(place, other) == (other == colour))
    }

    pub(super) fn places(&self, holds: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.board.pegs).filter(|&place| holds(place)).collect()
    }

    /// The fewest pegs of a colour that the code can have.
    pub(super) fn fewest(&self, colour: u8) -> usize {
        let placed = (0..self.board.pegs).filter(|&place| self.must_be(place, colour));
        self.at_least[usize::from(colour)].max(placed.count())
    }

    /// The most pegs of a colour that the code can have.
    pub(super) fn most(&self, colour: u8) -> usize {
        let open = (0..self.board.pegs).filter(|&place| self.may_be(place, colour));
        self.at_most[usize::from(colour)].min(open.count())
    }

    pub(super) fn knows(&self, fact: Fact) -> bool {
        match fact {
            Fact::AtMost { colour, count } => self.most(colour) <= count,
            Fact::AtLeast { colour, count } => self.fewest(colour) >= count,
            Fact::At { colour, place } => self.must_be(place, colour),
            Fact::NotAt { colour, place } => !self.may_be(place, colour),
        }
    }

    pub(super) fn with(mut self, facts: &[Fact]) -> Self {
        for &fact in facts {
            match fact {
                Fact::AtMost { colour, count } => {
                    let colour = usize::from(colour);
                    self.at_most[colour] = self.at_most[colour].min(count);
                    for peg in &mut self.is_open {
                        peg[colour] &= count > 0;
                    }
                }
                Fact::AtLeast { colour, count } => {
                    let known = &mut self.at_least[usize::from(colour)];
                    *known = count.max(*known);
                }
                Fact::At { colour, place } => {
                    for (other, is_open) in (0..).zip(&mut self.is_open[place]) {
                        *is_open &= other == colour;
                    }
                }
                Fact::NotAt { colour, place } => self.is_open[place][usize::from(colour)] = false,
            }
        }
        self
    }

    fn colours_left(&self, place: usize) -> usize {
        self.colours()
            .filter(|&colour| self.may_be(place, colour))
            .count()
    }

    pub(super) fn is_solved(&self) -> bool {
        (0..self.board.pegs).all(|place| self.colours_left(place) == 1)
    }

    /// Whether what is known contradicts itself, as it may after a wrong supposition.
    pub(super) fn is_impossible(&self) -> bool {
        (0..self.board.pegs).any(|place| self.colours_left(place) == 0)
            || self
                .colours()
                .any(|colour| self.fewest(colour) > self.most(colour))
    }

    /// Every place, with every colour.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, u8)> {
        (0..self.board.pegs).flat_map(|place| self.colours().map(move |colour| (place, colour)))
    }

    /// Each peg's place, with each colour that it cannot be.
    pub(super) fn ruled_out(&self) -> Vec<(usize, u8)> {
        self.cells()
            .filter(|&(place, colour)| !self.may_be(place, colour))
            .collect()
    }
}
