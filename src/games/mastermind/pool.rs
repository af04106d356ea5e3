//! Marking sixteen guesses at a time.

use wide::u8x16;

use super::{Board, Code, MOST_COLOURS, MOST_PEGS, Mark};

pub(super) const LANES: usize = 16;
/// How many marks the widest board has.
pub(super) const MOST_MARKS: usize = 27;
/// The most secrets that a lane can count at once.
pub(super) const BATCH: usize = u8::MAX as usize;

/// Sixteen guesses, one to a lane.
pub(super) struct Block {
    pegs: [u8x16; MOST_PEGS],
    counts: [u8x16; MOST_COLOURS],
}

/// Guesses to choose from.
pub(super) struct Pool {
    pub guesses: Vec<Code>,
    pub blocks: Vec<Block>,
}

impl Pool {
    pub(super) fn new(guesses: Vec<Code>) -> Self {
        let block = |codes: &[Code]| {
            let mut pegs = [[0; LANES]; MOST_PEGS];
            let mut counts = [[0; LANES]; MOST_COLOURS];
            // Spare lanes repeat the first guesses.
            for (lane, code) in codes.iter().cycle().take(LANES).enumerate() {
                for (lanes, &peg) in pegs.iter_mut().zip(code.pegs()) {
                    lanes[lane] = peg;
                }
                for (lanes, &count) in counts.iter_mut().zip(code.counts()) {
                    lanes[lane] = count;
                }
            }
            Block { pegs: pegs.map(u8x16::from_array), counts: counts.map(u8x16::from_array) }
        };
        Self { blocks: guesses.chunks(LANES).map(block).collect(), guesses }
    }
}

/// A secret spread across all lanes.
struct Spread {
    pegs: [u8x16; MOST_PEGS],
    /// Each colour once, with its count. Spare entries count 0.
    colours: [usize; MOST_PEGS],
    counts: [u8x16; MOST_PEGS],
}

/// Up to [`BATCH`] secrets, ready to be marked against blocks.
pub(super) struct Batch {
    pegs: usize,
    slots: Vec<u8x16>,
    secrets: Vec<Spread>,
}

impl Batch {
    pub(super) fn new(board: Board, secrets: &[Code]) -> Self {
        let spread = |secret: &Code| {
            let zeros = [u8x16::splat(0); MOST_PEGS];
            let mut spread = Spread { pegs: zeros, colours: [0; MOST_PEGS], counts: zeros };
            for (lanes, &peg) in spread.pegs.iter_mut().zip(secret.pegs()) {
                *lanes = u8x16::splat(peg);
            }
            let used = secret.counts().iter().enumerate().filter(|&(_, &count)| count > 0);
            for (place, (colour, &count)) in used.enumerate() {
                spread.colours[place] = colour;
                spread.counts[place] = u8x16::splat(count);
            }
            spread
        };
        let slots = board.marks().map(|mark: Mark| u8x16::splat(mark.slot() as u8)).collect();
        Self { pegs: board.pegs, slots, secrets: secrets.iter().map(spread).collect() }
    }

    /// For each mark, in the order of [`Board::marks`]: how many secrets give it to each guess.
    #[inline]
    pub(super) fn tally(&self, block: &Block, sizes: &mut [u8x16; MOST_MARKS]) {
        match self.pegs {
            3 => self.tally_for::<3, 9>(block, sizes),
            4 => self.tally_for::<4, 14>(block, sizes),
            5 => self.tally_for::<5, 20>(block, sizes),
            _ => self.tally_for::<6, 27>(block, sizes),
        }
    }

    /// With the sizes fixed, the compiler unrolls every inner loop.
    #[inline]
    fn tally_for<const PEGS: usize, const MARKS: usize>(
        &self,
        block: &Block,
        sizes: &mut [u8x16; MOST_MARKS],
    ) {
        let mut counted = [u8x16::splat(0); MARKS];
        let slots = &self.slots[..MARKS];
        for secret in &self.secrets {
            let mut black = u8x16::splat(0);
            let mut common = u8x16::splat(0);
            for place in 0..PEGS {
                // A match is all ones, which is -1.
                black -= block.pegs[place].simd_eq(secret.pegs[place]);
                common += block.counts[secret.colours[place]].min(secret.counts[place]);
            }
            let slot = (0..3).fold(black, |doubled, _| doubled + doubled) + common;
            // A `zip` here is not inlined without link-time optimisation, and doubles the time.
            for mark in 0..MARKS {
                counted[mark] -= slot.simd_eq(slots[mark]);
            }
        }
        sizes[..MARKS].copy_from_slice(&counted);
    }
}
