//! Marks many guesses at once with SIMD, one guess in each lane of a vector.

use pulp::Simd;

use super::{BoardSpec, Code, MOST_COLOURS, MOST_PEGS, Mark};

pub(super) const LANES: usize = 32;
/// A small number for each guess of a block.
pub(super) type Lanes = [u8; LANES];
/// How many marks the widest board has.
pub(super) const MOST_MARKS: usize = 27;
/// The most secrets that a lane can count at once.
pub(super) const BATCH: usize = u8::MAX as usize;

/// For each guess of a block, how many of a batch's secrets give each mark.
#[derive(Default)]
#[repr(align(32))]
pub(super) struct Tally {
    /// For each mark, in the order of [`BoardSpec::marks`]: how many secrets give it.
    pub sizes: [Lanes; MOST_MARKS],
    /// For each cap that was asked for: the sum of the sizes, each limited to the cap, without the
    /// winning mark. With a cap of one, that is the number of parts.
    pub capped: [Lanes; 3],
}

/// [`LANES`] guesses laid out for SIMD, one in each lane.
#[repr(align(32))]
pub(super) struct GuessBlock {
    pegs: [Lanes; MOST_PEGS],
    counts: [Lanes; MOST_COLOURS],
}

/// The guesses that the solver chooses from, both as codes and as blocks.
pub(super) struct GuessPool {
    pub guesses: Vec<Code>,
    pub blocks: Vec<GuessBlock>,
}

impl GuessPool {
    pub(super) fn new(guesses: Vec<Code>) -> Self {
        let block = |codes: &[Code]| {
            let mut pegs = [[0; LANES]; MOST_PEGS];
            let mut counts = [[0; LANES]; MOST_COLOURS];
            // Spare lanes repeat the first guesses.
            for (lane, code) in codes.iter().cycle().take(LANES).enumerate() {
                for (place, &peg) in code.pegs().iter().enumerate() {
                    pegs[place][lane] = peg;
                }
                for (colour, &count) in code.counts().iter().enumerate() {
                    counts[colour][lane] = count;
                }
            }
            GuessBlock { pegs, counts }
        };
        Self {
            blocks: guesses.chunks(LANES).map(block).collect(),
            guesses,
        }
    }
}

/// One secret, copied into every lane.
#[repr(align(32))]
struct SecretLanes {
    pegs: [Lanes; MOST_PEGS],
    /// Each colour once, with its count. Spare entries count 0.
    colours: [usize; MOST_PEGS],
    counts: [Lanes; MOST_PEGS],
}

/// Up to [`BATCH`] secrets, ready to be marked against blocks.
pub(super) struct SecretBatch {
    pegs: usize,
    slots: Vec<Lanes>,
    secrets: Vec<SecretLanes>,
    vectors: pulp::Arch,
}

impl SecretBatch {
    pub(super) fn new(board: BoardSpec, secrets: &[Code]) -> Self {
        let spread = |secret: &Code| {
            let zeros = [[0; LANES]; MOST_PEGS];
            let mut spread = SecretLanes {
                pegs: zeros,
                colours: [0; MOST_PEGS],
                counts: zeros,
            };
            for (place, &peg) in secret.pegs().iter().enumerate() {
                spread.pegs[place] = [peg; LANES];
            }
            let used = secret
                .counts()
                .iter()
                .enumerate()
                .filter(|&(_, &count)| count > 0);
            for (place, (colour, &count)) in used.enumerate() {
                spread.colours[place] = colour;
                spread.counts[place] = [count; LANES];
            }
            spread
        };
        Self {
            pegs: board.pegs,
            slots: board
                .marks()
                .map(|mark: Mark| [mark.slot() as u8; LANES])
                .collect(),
            secrets: secrets.iter().map(spread).collect(),
            vectors: pulp::Arch::new(),
        }
    }

    #[inline]
    pub(super) fn tally(&self, block: &GuessBlock, caps: &[u8], tally: &mut Tally) {
        self.vectors.dispatch(MarkBlock {
            batch: self,
            block,
            caps,
            tally,
        });
    }
}

/// The marking of one block, which pulp compiles once for each set of vector instructions.
struct MarkBlock<'a> {
    batch: &'a SecretBatch,
    block: &'a GuessBlock,
    caps: &'a [u8],
    tally: &'a mut Tally,
}

impl pulp::WithSimd for MarkBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        // Pulp's fallback has one lane. `Scalar128b` has sixteen, which the compiler can vectorise.
        if S::IS_SCALAR {
            self.count(pulp::Scalar128b)
        } else {
            self.count(simd)
        }
    }
}

impl MarkBlock<'_> {
    #[inline(always)]
    fn count<S: Simd>(self, simd: S) {
        match self.batch.pegs {
            3 => self.count_for::<S, 3, 9>(simd),
            4 => self.count_for::<S, 4, 14>(simd),
            5 => self.count_for::<S, 5, 20>(simd),
            _ => self.count_for::<S, 6, 27>(simd),
        }
    }

    /// With the sizes fixed, the compiler unrolls every inner loop.
    #[inline(always)]
    fn count_for<S: Simd, const PEGS: usize, const MARKS: usize>(self, simd: S) {
        let Self {
            batch,
            block,
            caps,
            tally,
        } = self;
        let slots = &batch.slots[..MARKS];
        for part in 0..LANES / S::U8_LANES {
            let mut counted = [simd.splat_u8s(0); MARKS];
            for secret in &batch.secrets {
                let mut slot = simd.splat_u8s(0);
                for place in 0..PEGS {
                    let pegs = vector::<S>(&block.pegs[place], part);
                    slot = count_equal(simd, slot, pegs, vector::<S>(&secret.pegs[place], part));
                }
                // As in `Mark::slot`: eight for each black, and then one for each right colour.
                for _ in 0..3 {
                    slot = simd.add_u8s(slot, slot);
                }
                for place in 0..PEGS {
                    let counts = vector::<S>(&block.counts[secret.colours[place]], part);
                    let common = simd.min_u8s(counts, vector::<S>(&secret.counts[place], part));
                    slot = simd.add_u8s(slot, common);
                }
                for mark in 0..MARKS {
                    counted[mark] =
                        count_equal(simd, counted[mark], slot, vector::<S>(&slots[mark], part));
                }
            }
            for (mark, &sizes) in counted.iter().enumerate() {
                S::as_mut_simd_u8s(&mut tally.sizes[mark]).0[part] = sizes;
            }
            for (index, &cap) in caps.iter().enumerate() {
                let cap = simd.splat_u8s(cap);
                let mut sum = simd.splat_u8s(0);
                for &size in &counted[..MARKS - 1] {
                    sum = simd.add_u8s(sum, simd.min_u8s(size, cap));
                }
                S::as_mut_simd_u8s(&mut tally.capped[index]).0[part] = sum;
            }
        }
    }
}

/// One vector's worth of the lanes, since a block may be wider than the processor's vectors.
#[inline(always)]
fn vector<S: Simd>(lanes: &Lanes, part: usize) -> S::u8s {
    S::as_simd_u8s(lanes).0[part]
}

/// Adds one in each lane where two vectors agree. Agreement is all ones, which is -1.
#[inline(always)]
fn count_equal<S: Simd>(simd: S, count: S::u8s, some: S::u8s, others: S::u8s) -> S::u8s {
    simd.sub_u8s(count, simd.transmute_u8s_m8s(simd.equal_u8s(some, others)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_mark_as_the_rules_do_with_vector_instructions_and_without() {
        for pegs in 3..=MOST_PEGS {
            let board = BoardSpec {
                pegs,
                colours: 5,
                repeats: true,
                guesses: 10,
            };
            let codes: Vec<Code> = board.fitting(&[]);
            let secrets: Vec<Code> = codes.iter().copied().step_by(3).take(BATCH).collect();
            let pool = GuessPool::new(codes.iter().copied().rev().take(LANES).collect());
            for vectors in [pulp::Arch::new(), pulp::Arch::Scalar] {
                let batch = SecretBatch {
                    vectors,
                    ..SecretBatch::new(board, &secrets)
                };
                let mut tally = Tally::default();
                batch.tally(&pool.blocks[0], &[2], &mut tally);
                for (lane, guess) in pool.guesses.iter().enumerate() {
                    let size = |mark| {
                        secrets
                            .iter()
                            .filter(|secret| guess.mark(secret) == mark)
                            .count() as u8
                    };
                    let sizes: Vec<u8> = board.marks().map(size).collect();
                    let counted: Vec<u8> = tally.sizes[..sizes.len()]
                        .iter()
                        .map(|lanes| lanes[lane])
                        .collect();
                    assert_eq!(counted, sizes);
                    let capped: u8 = sizes[..sizes.len() - 1]
                        .iter()
                        .map(|&size| size.min(2))
                        .sum();
                    assert_eq!(tally.capped[0][lane], capped);
                }
            }
        }
    }
}
