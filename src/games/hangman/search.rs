//! Counts the words that the guesser would fail to find, by branch and bound over the commonest
//! letters.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::letter::{Letter, MOST_LETTERS};
use super::lexicon::SameLength;

/// A set of more than this many words tries [`NARROW`] letters, and a smaller one [`WIDE`].
const LARGE: usize = 200;
const NARROW: usize = 2;
const WIDE: usize = 4;

/// A point in the search: the words that still fit, in order, the letters tried and the lives left.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub same_length: &'a SameLength,
    pub words: &'a [u32],
    pub tried: u64,
    pub lives: usize,
}

/// A search for the fewest words lost, with its cache. Misses in any order lead to the same words,
/// so the cache is keyed by a hash of the words and the lives.
#[derive(Default)]
pub(super) struct Search {
    /// Each count, and whether it is exact rather than a lower bound.
    known: FxHashMap<u64, (usize, bool)>,
    /// Buffers that are free to be used again.
    spare: Vec<Buffers>,
}

/// The buffers that one step of the search sorts its words into.
#[derive(Default)]
struct Buffers {
    words: Vec<u32>,
    /// The words that have the letter, as pairs of the letter's places and the word.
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
        // Each miss rules out a word, so no word is lost if there are no more words than lives.
        if words <= at.lives || at.lives == 0 {
            return if at.lives == 0 {
                at.same_length.total_weight(at.words)
            } else {
                0
            };
        }
        let key = FxBuildHasher.hash_one((at.words, at.lives));
        if let Some(&(lost, _)) = self
            .known
            .get(&key)
            .filter(|&&(lost, exact)| exact || lost >= limit)
        {
            return lost;
        }
        let mut counts = at.same_length.counts(at.words, at.tried);
        let total_weight = at.same_length.total_weight(at.words);
        let mut fewest = limit;
        for _ in 0..if words > LARGE { NARROW } else { WIDE } {
            let (commonest, hits) = commonest(&counts);
            if hits == 0 {
                break;
            }
            // On the last life every miss is a loss, and rarer letters only miss more.
            if at.lives == 1 && total_weight - hits as usize >= fewest {
                break;
            }
            counts[commonest] = 0;
            fewest = fewest.min(self.lost_after(at, commonest as Letter, fewest));
            // A letter that is in every word costs no life, so no other can do better.
            if fewest == 0 || hits as usize == total_weight {
                break;
            }
        }
        self.known.insert(key, (fewest, fewest < limit));
        fewest
    }

    /// The weight of the words that are lost if this letter is next. Counting stops at `limit`.
    pub(super) fn lost_after(&mut self, at: Position, letter: Letter, limit: usize) -> usize {
        let mut buffers: Buffers = self.spare.pop().unwrap_or_default();
        let lost: usize = self.lost_in_parts(at, letter, limit, &mut buffers);
        self.spare.push(buffers);
        lost
    }

    fn lost_in_parts(
        &mut self,
        at: Position,
        letter: Letter,
        limit: usize,
        Buffers { words, hits }: &mut Buffers,
    ) -> usize {
        let tried = at.tried | 1 << letter;
        let has_letter = |word: u32| at.same_length.sets[word as usize] >> letter & 1 == 1;
        words.clear();
        words.extend_from_slice(at.words);
        // Whether a word has the letter is unpredictable, so this loop does not branch on it.
        let mut missed: usize = 0;
        for &word in at.words {
            words[missed] = word;
            missed += usize::from(!has_letter(word));
        }
        // The misses come first, since they are the likeliest to reach the limit.
        let misses = Position {
            words: &words[..missed],
            tried,
            lives: at.lives - 1,
            ..at
        };
        let mut lost = self.lost(misses, limit);
        if lost >= limit || at.words.len() - missed <= at.lives {
            return lost;
        }
        hits.clear();
        for &word in at.words {
            if has_letter(word) {
                hits.push((at.same_length.places(word, letter), word));
            }
        }
        hits.sort_unstable();
        for group in hits.chunk_by(|a, b| a.0 == b.0) {
            if lost < limit && group.len() > at.lives {
                for (slot, &(_, word)) in words.iter_mut().zip(group) {
                    *slot = word;
                }
                let words: &[u32] = &words[..group.len()];
                lost += self.lost(Position { words, tried, ..at }, limit - lost);
            }
        }
        lost
    }
}
