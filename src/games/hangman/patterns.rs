//! Guessing at a word that is in no dictionary, from the runs of letters in words that are.
//!
//! A tree of contexts gives the chance of each letter after the five before it. A beam search
//! then fills the blanks in the likeliest ways, and each filling votes for its letters.

use std::ops::Range;

use super::letter::{Letter, MOST_LETTERS};

/// How many earlier letters a prediction looks at.
const CONTEXT: usize = 5;
/// How many partial fillings the beam search keeps.
const BEAM: usize = 64;
/// The count that a context gives to the next shorter one, for each different letter seen after it.
const BACKOFF: f32 = 3.0;
/// The symbol for the start and the end of a word.
const EDGE: u8 = MOST_LETTERS as u8;
const SYMBOLS: usize = MOST_LETTERS + 1;
/// The context at the start of a word. A context is the last letters, a byte each, the latest
/// highest.
const START_CONTEXT: u64 = u64::from_be_bytes([EDGE, EDGE, EDGE, EDGE, EDGE, 0, 0, 0]);

fn next_context(context: u64, symbol: u8) -> u64 {
    (context >> 8 | u64::from(symbol) << 56) & !0xff_ffff
}

/// One context in the tree: a run of letters, and what has been seen to follow it.
#[derive(Clone)]
struct Node {
    /// The letter that this context has further back than its parent.
    symbol: u8,
    children: Range<u32>,
    followers: Range<u32>,
    /// The share of the chance that is left to shorter contexts.
    rest: f32,
}

/// A model of spelling, which gives the chance of each letter after the letters before it.
pub(super) struct Patterns {
    nodes: Vec<Node>,
    followers: Vec<(u8, f32)>,
}

impl Patterns {
    pub(super) fn new<'a>(words: impl Iterator<Item = &'a [Letter]>) -> Self {
        // A run is a context with the letter that followed in its lowest byte.
        let mut runs: Vec<u64> = Vec::new();
        for word in words {
            word.iter()
                .chain([&EDGE])
                .fold(START_CONTEXT, |context, &symbol| {
                    runs.push(context | u64::from(symbol));
                    next_context(context, symbol)
                });
        }
        runs.sort_unstable();
        let root = Node {
            symbol: EDGE,
            children: 0..0,
            followers: 0..0,
            rest: 1.0,
        };
        let mut patterns = Self {
            nodes: vec![root],
            followers: Vec::new(),
        };
        patterns.grow(0, &runs, 0);
        patterns
    }

    fn grow(&mut self, node: usize, runs: &[u64], depth: usize) {
        let mut counts = [0_u32; SYMBOLS];
        for &run in runs.iter() {
            counts[usize::from(run as u8)] += 1;
        }
        let backoff = BACKOFF * counts.iter().filter(|&&count| count > 0).count().max(1) as f32;
        let total = runs.len() as f32 + backoff;
        let first = self.followers.len() as u32;
        let seen = (0..).zip(counts).filter(|&(_, count)| count > 0);
        self.followers
            .extend(seen.map(|(symbol, count)| (symbol, count as f32 / total)));
        self.nodes[node].followers = first..self.followers.len() as u32;
        self.nodes[node].rest = backoff / total;
        if depth == CONTEXT || runs.len() == 1 {
            return;
        }
        let symbol = |run: u64| run.to_be_bytes()[depth];
        let groups = runs.chunk_by(|&a, &b| symbol(a) == symbol(b));
        let first = self.nodes.len();
        self.nodes.extend(groups.clone().map(|group| Node {
            symbol: symbol(group[0]),
            children: 0..0,
            followers: 0..0,
            rest: 1.0,
        }));
        self.nodes[node].children = first as u32..self.nodes.len() as u32;
        for (place, group) in groups.enumerate() {
            self.grow(first + place, group, depth + 1);
        }
    }

    /// The chance of each symbol after a context.
    fn predict(&self, context: u64) -> [f32; SYMBOLS] {
        let span = |range: &Range<u32>| range.start as usize..range.end as usize;
        let mut path = [&self.nodes[0]; CONTEXT + 1];
        let mut depth = 0;
        while let Some(child) = self.nodes[span(&path[depth].children)]
            .iter()
            .find(|child| child.symbol == context.to_be_bytes()[depth])
        {
            depth += 1;
            path[depth] = child;
        }
        let mut chances = [1e-9; SYMBOLS];
        let mut share = 1.0;
        for node in path[..=depth].iter().rev() {
            for &(symbol, chance) in self.followers[span(&node.followers)].iter() {
                chances[usize::from(symbol)] += share * chance;
            }
            share *= node.rest;
        }
        chances
    }

    /// The chance that each letter is in a word. A blank is `None`, and holds one of `open`.
    pub(super) fn chances(&self, word: &[Option<Letter>], open: u64) -> [f32; MOST_LETTERS] {
        let open: Vec<Letter> = (0..MOST_LETTERS as Letter)
            .filter(|letter| open >> letter & 1 == 1)
            .collect();
        // Each filling: its weight, its context and the letters that it put in blanks.
        let mut beam: Vec<(f32, u64, u64)> = vec![(1.0, START_CONTEXT, 0)];
        for cell in word.iter().chain([&Some(EDGE)]) {
            let mut next =
                Vec::with_capacity(beam.len() * if cell.is_some() { 1 } else { open.len() });
            for &(weight, context, used) in &beam {
                let chances = self.predict(context);
                let filled = |symbol: u8, used: u64| {
                    (
                        weight * chances[usize::from(symbol)],
                        next_context(context, symbol),
                        used,
                    )
                };
                match *cell {
                    Some(symbol) => next.push(filled(symbol, used)),
                    None => next.extend(
                        open.iter()
                            .map(|&letter| filled(letter, used | 1 << letter)),
                    ),
                }
            }
            if next.len() > BEAM {
                next.select_nth_unstable_by(BEAM, |a, b| b.0.total_cmp(&a.0));
                next.truncate(BEAM);
            }
            let total: f32 = next.iter().map(|filling| filling.0).sum();
            for filling in next.iter_mut() {
                filling.0 /= total;
            }
            beam = next;
        }
        std::array::from_fn(|letter| {
            beam.iter()
                .filter(|filling| filling.2 >> letter & 1 == 1)
                .map(|filling| filling.0)
                .sum()
        })
    }
}
