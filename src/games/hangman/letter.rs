//! Letters as the solver numbers them.

/// A letter's number in a lexicon. A set of letters is one bit each in a `u64`.
pub(super) type Letter = u8;
pub(super) const MOST_LETTERS: usize = 64;
