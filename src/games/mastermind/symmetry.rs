//! Finds guesses that are equivalent by symmetry, so that the solver tries only one of each class.

use super::{BoardSpec, Code, MOST_COLOURS, MOST_PEGS};

/// Two sets of colours, one bit each. Within a set, swapping colours makes an equivalent guess.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Interchangeable {
    /// The colours that have not been guessed, and may be in the code.
    unguessed: u16,
    /// The colours that are in no code that still fits.
    ruled_out: u16,
}

impl Interchangeable {
    /// The lowest available colour that is interchangeable with this one, given those already
    /// `used`.
    fn representative(self, board: BoardSpec, colour: u8, used: u16) -> u8 {
        let first = |mask: u16| mask.trailing_zeros() as u8;
        match 1 << colour {
            bit if self.ruled_out & bit != 0 => first(if board.repeats {
                self.ruled_out
            } else {
                self.ruled_out & !used
            }),
            bit if self.unguessed & bit != 0 => first(self.unguessed & !used),
            _ => colour,
        }
    }

    /// One guess from each class of guesses that differ only by interchangeable colours.
    pub(super) fn guesses(self, board: BoardSpec) -> Vec<Code> {
        (0..board.pegs).fold(vec![Code::EMPTY], |starts, place| {
            let extend = |start: Code| {
                let used = start.colour_mask();
                let allowed = move |&colour: &u8| match used & 1 << colour {
                    0 => self.representative(board, colour, used) == colour,
                    _ => board.repeats,
                };
                (0..board.colours as u8)
                    .filter(allowed)
                    .map(move |colour| start.with(place, colour))
            };
            starts.into_iter().flat_map(extend).collect()
        })
    }

    /// The guess among [`Interchangeable::guesses`] that is equivalent to these pegs.
    fn canonical(self, board: BoardSpec, pegs: impl Iterator<Item = u8>) -> Code {
        let mut names = [None; MOST_COLOURS];
        let mut used = 0;
        Code::new(pegs.map(|colour| {
            let name = *names[usize::from(colour)]
                .get_or_insert_with(|| self.representative(board, colour, used));
            used |= 1 << name;
            name
        }))
    }
}

/// A reordering of the pegs with a renaming of the guessed colours.
#[derive(Clone, Copy)]
struct Relabelling {
    order: [usize; MOST_PEGS],
    names: [Option<u8>; MOST_COLOURS],
}

impl Relabelling {
    /// Extends this relabelling to more colours so that it leaves a guess unchanged, if it can.
    fn keeping(mut self, guess: Code) -> Option<Self> {
        let pegs = guess.pegs();
        for (&from, &to) in self.order.iter().zip(pegs) {
            let colour = usize::from(pegs[from]);
            if self.names[colour].is_none() && !self.names.contains(&Some(to)) {
                self.names[colour] = Some(to);
            }
            if self.names[colour] != Some(to) {
                return None;
            }
        }
        Some(self)
    }
}

/// The symmetries of a position: the relabellings that leave every guess so far unchanged.
#[derive(Clone)]
pub(super) struct Symmetry {
    guessed: u16,
    relabellings: Vec<Relabelling>,
}

impl Symmetry {
    pub(super) fn new(board: BoardSpec) -> Self {
        let unchanged = Relabelling {
            order: [0, 1, 2, 3, 4, 5],
            names: [None; MOST_COLOURS],
        };
        let mut relabellings = (1..board.pegs).fold(vec![unchanged], |shorter, last| {
            let swaps = |relabelling: Relabelling| {
                (0..=last).rev().map(move |other| {
                    let mut swapped = relabelling;
                    swapped.order.swap(last, other);
                    swapped
                })
            };
            shorter.into_iter().flat_map(swaps).collect()
        });
        relabellings.remove(0);
        Self {
            guessed: 0,
            relabellings,
        }
    }

    pub(super) fn after(&self, guess: Code) -> Self {
        let relabellings = self
            .relabellings
            .iter()
            .filter_map(|relabelling| relabelling.keeping(guess))
            .collect();
        Self {
            guessed: self.guessed | guess.colour_mask(),
            relabellings,
        }
    }

    pub(super) fn alike(&self, board: BoardSpec, secrets: &[Code]) -> Interchangeable {
        let possible = secrets
            .iter()
            .fold(0, |mask, secret| mask | secret.colour_mask());
        Interchangeable {
            unguessed: possible & !self.guessed,
            ruled_out: !possible & ((1 << board.colours) - 1),
        }
    }

    /// Whether a guess is the least of its class, and so the one worth trying.
    pub(super) fn is_canonical(
        &self,
        board: BoardSpec,
        alike: Interchangeable,
        guess: Code,
    ) -> bool {
        let pegs = guess.pegs();
        self.relabellings.iter().all(|relabelling| {
            let moved = relabelling.order[..board.pegs]
                .iter()
                .map(|&from| pegs[from]);
            alike.canonical(
                board,
                moved.map(|colour| relabelling.names[usize::from(colour)].unwrap_or(colour)),
            ) >= guess
        })
    }
}
