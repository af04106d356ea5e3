//! Counting the words that are lost from a position: a branch and bound over the commonest letters.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lexicon::{Letter, MOST_LETTERS, SameLength};

/// A set of more than this many words tries [`NARROW`] letters, and a smaller one [`WIDE`].
const LARGE: usize = 200;
const NARROW: usize = 2;
const WIDE: usize = 4;

/// The words that still fit, in order, with the letters tried and the lives left.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub shelf: &'a SameLength,
    pub words: &'a [u32],
    pub tried: u64,
    pub lives: usize,
}

/// Misses in any order lead to the same words, so counts are kept by a hash of words and lives.
#[derive(Default)]
pub(super) struct Search {
    /// Each count, and whether it is exact rather than a lower bound.
    known: FxHashMap<u64, (usize, bool)>,
    /// Lists that are done with, to be used again.
    spare: Vec<Lists>,
}

/// What one step of the search sorts its words into.
#[derive(Default)]
struct Lists {
    words: Vec<u32>,
    /// Words that have the letter, each after the letter's places in it.
    hits: Vec<(u64, u32)>,
}

/// The first letter with the highest count, and that count.
#[inline(always)]
fn commonest(counts: &[u32; MOST_LETTERS]) -> (usize, u32) {
    let mut most = 0;
    for &count in counts {
        most = most.max(count);
    }
    let mut letter = 0;
    while counts[letter] != most {
        letter += 1;
    }
    (letter, most)
}

impl Search {
    /// The weight of the words that are lost from here. Counting stops at `limit`.
    pub(super) fn lost(&mut self, at: Position, limit: usize) -> usize {
        let words = at.words.len();
        // Each miss rules out a word, so there are lives enough for this few.
        if words <= at.lives || at.lives == 0 {
            return if at.lives == 0 { at.shelf.mass(at.words) } else { 0 };
        }
        let key = FxBuildHasher.hash_one((at.words, at.lives));
        if let Some(&(lost, _)) =
            self.known.get(&key).filter(|&&(lost, exact)| exact || lost >= limit)
        {
            return lost;
        }
        let mut counts = at.shelf.counts(at.words, at.tried);
        let mass = at.shelf.mass(at.words);
        let mut fewest = limit;
        for _ in 0..if words > LARGE { NARROW } else { WIDE } {
            let (commonest, hits) = commonest(&counts);
            if hits == 0 {
                break;
            }
            // On the last life every miss is a loss, and rarer letters only miss more.
            if at.lives == 1 && mass - hits as usize >= fewest {
                break;
            }
            counts[commonest] = 0;
            fewest = fewest.min(self.lost_after(at, commonest as Letter, fewest));
            // A letter that is in every word is free, so no other can do better.
            if fewest == 0 || hits as usize == mass {
                break;
            }
        }
        self.known.insert(key, (fewest, fewest < limit));
        fewest
    }

    /// The same, if this letter is next.
    pub(super) fn lost_after(&mut self, at: Position, letter: Letter, limit: usize) -> usize {
        let mut lists: Lists = self.spare.pop().unwrap_or_default();
        let lost: usize = self.lost_in_parts(at, letter, limit, &mut lists);
        self.spare.push(lists);
        lost
    }

    fn lost_in_parts(
        &mut self,
        at: Position,
        letter: Letter,
        limit: usize,
        Lists { words, hits }: &mut Lists,
    ) -> usize {
        let tried = at.tried | 1 << letter;
        let has_letter = |word: u32| at.shelf.sets[word as usize] >> letter & 1 == 1;
        words.clear();
        words.extend_from_slice(at.words);
        // Whether a word has the letter is a toss-up, so this loop does not branch on it.
        let mut missed: usize = 0;
        for &word in at.words {
            words[missed] = word;
            missed += usize::from(!has_letter(word));
        }
        // The misses come first, since they are the likeliest to reach the limit.
        let misses = Position { words: &words[..missed], tried, lives: at.lives - 1, ..at };
        let mut lost = self.lost(misses, limit);
        if lost >= limit || at.words.len() - missed <= at.lives {
            return lost;
        }
        hits.clear();
        for &word in at.words {
            if has_letter(word) {
                hits.push((at.shelf.places(word, letter), word));
            }
        }
        hits.sort_unstable();
        for family in hits.chunk_by(|a, b| a.0 == b.0) {
            if lost < limit && family.len() > at.lives {
                for (slot, &(_, word)) in words.iter_mut().zip(family) {
                    *slot = word;
                }
                let words: &[u32] = &words[..family.len()];
                lost += self.lost(Position { words, tried, ..at }, limit - lost);
            }
        }
        lost
    }
}
