//! Which guesses are the same guess in disguise.

use super::{BoardSpec, Code, MOST_COLOURS, MOST_PEGS};

/// The colours that can stand in for one another, one bit each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Interchangeable {
    /// Not yet guessed.
    free: u16,
    /// In no code that still fits.
    dead: u16,
}

impl Interchangeable {
    /// The colour that stands for this one, given the alike colours that a code has used.
    fn stand_in(self, board: BoardSpec, colour: u8, used: u16) -> u8 {
        let first = |mask: u16| mask.trailing_zeros() as u8;
        match 1 << colour {
            bit if self.dead & bit != 0 => {
                first(if board.repeats { self.dead } else { self.dead & !used })
            }
            bit if self.free & bit != 0 => first(self.free & !used),
            _ => colour,
        }
    }

    /// One guess for each way of renaming the alike colours.
    pub(super) fn guesses(self, board: BoardSpec) -> Vec<Code> {
        (0..board.pegs).fold(vec![Code::EMPTY], |starts, place| {
            let extend = |start: Code| {
                let used = start.palette();
                let allowed = move |&colour: &u8| match used & 1 << colour {
                    0 => self.stand_in(board, colour, used) == colour,
                    _ => board.repeats,
                };
                (0..board.colours as u8)
                    .filter(allowed)
                    .map(move |colour| start.with(place, colour))
            };
            starts.into_iter().flat_map(extend).collect()
        })
    }

    /// The one of [`Interchangeable::guesses`] that stands for these pegs.
    fn tidy(self, board: BoardSpec, pegs: impl Iterator<Item = u8>) -> Code {
        let mut names = [None; MOST_COLOURS];
        let mut used = 0;
        Code::new(pegs.map(|colour| {
            let name = *names[usize::from(colour)]
                .get_or_insert_with(|| self.stand_in(board, colour, used));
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
    /// This disguise with more colours renamed so that it leaves a guess unchanged, if it can.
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

/// The disguises that leave every guess so far unchanged.
#[derive(Clone)]
pub(super) struct Symmetry {
    guessed: u16,
    relabellings: Vec<Relabelling>,
}

impl Symmetry {
    pub(super) fn new(board: BoardSpec) -> Self {
        let unchanged = Relabelling { order: [0, 1, 2, 3, 4, 5], names: [None; MOST_COLOURS] };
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
        Self { guessed: 0, relabellings }
    }

    pub(super) fn after(&self, guess: Code) -> Self {
        let relabellings =
            self.relabellings.iter().filter_map(|relabelling| relabelling.keeping(guess)).collect();
        Self { guessed: self.guessed | guess.palette(), relabellings }
    }

    pub(super) fn alike(&self, board: BoardSpec, secrets: &[Code]) -> Interchangeable {
        let live = secrets.iter().fold(0, |mask, secret| mask | secret.palette());
        Interchangeable { free: live & !self.guessed, dead: !live & ((1 << board.colours) - 1) }
    }

    /// Whether a guess is the least of its class, and so the one worth trying.
    pub(super) fn leads(&self, board: BoardSpec, alike: Interchangeable, guess: Code) -> bool {
        let pegs = guess.pegs();
        self.relabellings.iter().all(|relabelling| {
            let moved = relabelling.order[..board.pegs].iter().map(|&from| pegs[from]);
            alike.tidy(
                board,
                moved.map(|colour| relabelling.names[usize::from(colour)].unwrap_or(colour)),
            ) >= guess
        })
    }
}
