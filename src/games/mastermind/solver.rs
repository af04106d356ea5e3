//! Mastermind's solver, which finds the guess that breaks a code soonest on average.
//!
//! A search finds the *cost* of a set of secrets: the guesses needed for all of them, added up.
//! A guess splits a set into *parts*, one for each mark. The search is a branch and bound. An exact
//! search tries every guess whose lower bound could still win; a quick one tries only the few whose
//! parts look cheapest.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::pool::{BATCH, GuessBlock, GuessPool, LANES, Lanes, MOST_MARKS, SecretBatch, Tally};
use super::symmetry::{Interchangeable, Symmetry};
use super::{BoardSpec, Code, Mark, Row};
use crate::engine::{JobControl, Stopped};

/// How widely an inexact search looks, as pairs of the most secrets in a set and the guesses to try
/// on it. The first pair that applies is used.
type LookAhead = &'static [(usize, usize)];
const QUICK: LookAhead = &[(48, 3)];
const THOROUGH: LookAhead = &[(20, 1), (100, 8), (500, 24)];
/// The most pairs of a guess and a secret that one step may mark. Beyond that it takes samples.
const MOST_PAIRS: usize = 120_000_000;
/// How many guesses are sampled on a huge board.
const SAMPLE: usize = 2040;
/// On a board with more codes than this, only codes that fit are guessed, without looking ahead.
const HUGE_BOARD: usize = 40_000;
/// The smallest set that is worth sharing out between threads.
const PARALLEL_SIZE: usize = 64;

/// The least that a set can cost when a guess splits it into at most `parts` other parts.
fn least_cost(size: usize, parts: usize) -> u32 {
    let mut cost = 0;
    let mut left = size;
    let mut level = 1;
    while left > 0 {
        cost += left;
        left = left.saturating_sub(level);
        level *= parts.max(1);
    }
    cost as u32
}

/// An estimate of what a set costs, supposing that each guess leaves about a tenth of it.
fn cost_formula(size: usize) -> f32 {
    let size = size as f32;
    (size * (1.0 + size.max(1.0).log10()))
        .max(2.0 * size - 1.0 + 0.02 * size * (size - 1.0).min(10.0))
        .max(0.0)
}

static SMALL_SET_COSTS: LazyLock<[f32; BATCH + 1]> =
    LazyLock::new(|| std::array::from_fn(cost_formula));

/// [`cost_formula`], looked up in a table for small sets.
fn estimated_cost(size: usize) -> f32 {
    SMALL_SET_COSTS
        .get(size)
        .copied()
        .unwrap_or_else(|| cost_formula(size))
}

/// The secrets split by their mark against a guess, without the guess itself.
pub(super) fn split(secrets: &[Code], guess: Code) -> Vec<(Mark, Vec<Code>)> {
    let mut parts = Vec::<(Mark, Vec<Code>)>::with_capacity(MOST_MARKS);
    let mut places = [u8::MAX; Mark::SLOTS];
    for secret in secrets.iter().filter(|&&secret| secret != guess) {
        let mark = guess.mark(secret);
        if places[mark.slot()] == u8::MAX {
            places[mark.slot()] = parts.len() as u8;
            parts.push((mark, Vec::with_capacity(secrets.len().min(32))));
        }
        parts[usize::from(places[mark.slot()])].1.push(*secret);
    }
    parts
}

/// Solves a set without a search, if one of the secrets tells the rest apart, or all but one pair.
/// No other guess can do better. Returns the cost and that guess.
fn solve_directly(secrets: &[Code]) -> Option<(u32, Code)> {
    if secrets.len() > MOST_MARKS {
        return None;
    }
    let size = secrets.len() as u32;
    let mut best = None;
    for &guess in secrets {
        let marks = secrets.iter().fold(0_u64, |marks, secret| {
            marks | 1 << guess.mark(secret).slot()
        });
        match size - marks.count_ones() {
            0 => return Some((2 * size - 1, guess)),
            1 => best = best.or(Some((2 * size, guess))),
            _ => {}
        }
    }
    best
}

/// Guesses worth trying on a set, the most promising first, each with a lower bound.
struct Shortlist {
    guesses: Vec<(u32, Code)>,
    /// The most parts that any guess makes, not counting the win. No subset splits into more.
    parts: usize,
}

/// A search for the best guess on one board, either exact or quick.
pub(crate) struct Solver {
    pub(super) board: BoardSpec,
    pub(super) exact: bool,
    look_ahead: LookAhead,
    marks: usize,
    pools: RwLock<FxHashMap<Interchangeable, Arc<GuessPool>>>,
}

impl Solver {
    pub(crate) fn new(board: BoardSpec, exact: bool) -> Self {
        Self {
            board,
            exact,
            look_ahead: QUICK,
            marks: board.marks().count(),
            pools: RwLock::default(),
        }
    }

    /// Slower than the quick search, and nearer to the best.
    pub(crate) fn thorough(board: BoardSpec) -> Self {
        Self {
            look_ahead: THOROUGH,
            ..Self::new(board, false)
        }
    }

    pub(super) fn symmetry(&self, rows: &[Row]) -> Symmetry {
        rows.iter()
            .fold(Symmetry::new(self.board), |symmetry, row| {
                symmetry.after(row.guess)
            })
    }

    fn pool(&self, alike: Interchangeable) -> Arc<GuessPool> {
        let known = self
            .pools
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&alike)
            .cloned();
        known.unwrap_or_else(|| {
            let pool = Arc::new(GuessPool::new(alike.guesses(self.board)));
            self.pools
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(alike, Arc::clone(&pool));
            pool
        })
    }

    /// The guess to make. It depends on nothing but the secrets and the guesses so far.
    pub(super) fn choose(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        control: &JobControl,
    ) -> Result<Code, Stopped> {
        let best = if self.exact || self.width(secrets) > 1 {
            self.search(secrets, symmetry, self.marks - 1, u32::MAX, control)
                .1
        } else {
            let first = || {
                self.quick_shortlist(secrets, symmetry)
                    .guesses
                    .first()
                    .map(|&(_, guess)| guess)
            };
            solve_directly(secrets)
                .map(|(_, guess)| guess)
                .or_else(first)
        };
        control.check()?;
        best.ok_or(Stopped)
    }

    /// The mean number of guesses still needed if this one is next: exact, or else an estimate.
    pub(super) fn rate(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        guess: Code,
        control: &JobControl,
    ) -> f64 {
        let after = symmetry.after(guess);
        let cost = |(_, part): (Mark, Vec<Code>)| {
            if self.exact {
                f64::from(
                    self.search(&part, &after, self.marks - 1, u32::MAX, control)
                        .0,
                )
            } else {
                f64::from(estimated_cost(part.len()))
            }
        };
        let parts = split(secrets, guess);
        let costs: Vec<f64> = if secrets.len() < PARALLEL_SIZE {
            parts.into_iter().map(cost).collect()
        } else {
            parts.into_par_iter().map(cost).collect()
        };
        1.0 + costs.iter().sum::<f64>() / secrets.len() as f64
    }

    /// How many guesses an inexact search tries on this set.
    fn width(&self, secrets: &[Code]) -> usize {
        let applies = |&&(most, _): &&(usize, usize)| {
            secrets.len() <= most && self.board.size() <= HUGE_BOARD
        };
        self.look_ahead
            .iter()
            .find(applies)
            .map_or(1, |&(_, width)| width)
    }

    /// The cost of a set and the guess that achieves it, or `limit` and `None` if no guess costs
    /// less.
    fn search(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        parts: usize,
        limit: u32,
        control: &JobControl,
    ) -> (u32, Option<Code>) {
        match solve_directly(secrets) {
            Some((cost, guess)) => (cost, Some(guess)),
            None => self.try_all(
                secrets,
                symmetry,
                &self.shortlist(secrets, symmetry, parts, limit),
                limit,
                control,
            ),
        }
    }

    /// The guesses to try on a set that [`solve_directly`] cannot solve. Such a set costs at least
    /// twice its size.
    fn shortlist(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        parts: usize,
        limit: u32,
    ) -> Shortlist {
        if 2 * secrets.len() as u32 >= limit {
            Shortlist {
                guesses: Vec::new(),
                parts,
            }
        } else if self.exact {
            self.exact_shortlist(secrets, symmetry, parts, limit)
        } else {
            self.quick_shortlist(secrets, symmetry)
        }
    }

    fn try_all(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        list: &Shortlist,
        limit: u32,
        control: &JobControl,
    ) -> (u32, Option<Code>) {
        if control.check().is_err() {
            return (limit, None);
        }
        let alike = symmetry.alike(self.board, secrets);
        // The high half is the cost and the low half is the guess's place in the list, so that ties
        // go the same way however the threads run.
        let best = AtomicU64::new(u64::from(limit) << 32);
        let consider = |(place, &(bound, guess)): (usize, &(u32, Code))| {
            let so_far = best.load(Relaxed);
            let limit = (so_far >> 32) as u32 + u32::from((place as u32) < so_far as u32);
            if bound < limit
                && (!self.exact || symmetry.is_canonical(self.board, alike, guess))
                && let Some(cost) =
                    self.try_guess(secrets, symmetry, guess, list.parts, limit, control)
            {
                best.fetch_min(u64::from(cost) << 32 | place as u64, Relaxed);
            }
        };
        if (PARALLEL_SIZE..self.board.size()).contains(&secrets.len()) {
            list.guesses
                .iter()
                .enumerate()
                .par_bridge()
                .for_each(consider);
        } else {
            for guess in list.guesses.iter().enumerate() {
                consider(guess);
            }
        }
        let best = best.into_inner();
        let cost = (best >> 32) as u32;
        match list.guesses.get(best as u32 as usize) {
            Some(&(_, guess)) if cost < limit => (cost, Some(guess)),
            _ => (cost, None),
        }
    }

    /// The cost of a set after a guess, if it is under `limit`.
    fn try_guess(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        guess: Code,
        parts: usize,
        limit: u32,
        control: &JobControl,
    ) -> Option<u32> {
        let mut split = split(secrets, guess);
        split.sort_by_key(|(_, part)| part.len());
        let mut cost = secrets.len() as u32
            + split
                .iter()
                .map(|(_, part)| least_cost(part.len(), parts))
                .sum::<u32>();
        let after = symmetry.after(guess);
        // Every part's bound is raised before any part is searched, which rules most guesses out.
        let mut open = Vec::new();
        for (_, part) in split.iter().filter(|(_, part)| part.len() > 2) {
            let known = least_cost(part.len(), parts);
            let room = limit
                .checked_sub(cost)
                .filter(|&room| room > 0)?
                .saturating_add(known);
            let bound = match solve_directly(part) {
                Some((exact, _)) => exact,
                None => {
                    let list = self.shortlist(part, &after, parts, room);
                    let bound = list.guesses.first()?.0.max(known);
                    open.push((part, list, bound));
                    bound
                }
            };
            cost = cost - known + bound;
        }
        for (part, list, bound) in open {
            let room = limit
                .checked_sub(cost)
                .filter(|&room| room > 0)?
                .saturating_add(bound);
            let (exact, guess) = self.try_all(part, &after, &list, room, control);
            cost = cost - bound + guess.map(|_| exact)?;
        }
        (cost < limit).then_some(cost)
    }

    /// For each guess of a block, the size of each part.
    fn sizes(&self, batches: &[SecretBatch], block: &GuessBlock) -> [[u32; MOST_MARKS]; LANES] {
        let mut tally = Tally::default();
        let mut sizes = [[0; MOST_MARKS]; LANES];
        for batch in batches {
            batch.tally(block, &[], &mut tally);
            for (mark, lanes) in tally.sizes[..self.marks - 1].iter().enumerate() {
                for lane in 0..LANES {
                    sizes[lane][mark] += u32::from(lanes[lane]);
                }
            }
        }
        sizes
    }

    /// Every guess whose lower bound is under `limit`.
    fn exact_shortlist(
        &self,
        secrets: &[Code],
        symmetry: &Symmetry,
        parts: usize,
        limit: u32,
    ) -> Shortlist {
        let pool = self.pool(symmetry.alike(self.board, secrets));
        let size = secrets.len() as u32;
        let batches: Vec<SecretBatch> = secrets
            .chunks(BATCH)
            .map(|chunk| SecretBatch::new(self.board, chunk))
            .collect();
        let mut list = Shortlist {
            guesses: Vec::new(),
            parts: 0,
        };
        let mut tally = Tally::default();
        // The most secrets of one part that can be found within one, two and three more guesses.
        let caps = [1, 1 + parts, 1 + parts + parts * parts].map(|cap| cap.min(BATCH) as u8);
        for (block, guesses) in pool.blocks.iter().zip(pool.guesses.chunks(LANES)) {
            // By lane: the lower bound, and how many parts there are besides the win.
            let (bounds, counts): ([u32; LANES], Lanes) = if let [batch] = &batches[..] {
                batch.tally(block, &caps, &mut tally);
                let wins = &tally.sizes[self.marks - 1];
                let [count, in_two, in_three] = tally.capped;
                let mut bounds = [0; LANES];
                for lane in 0..LANES {
                    let early = u32::from(count[lane])
                        + u32::from(in_two[lane])
                        + u32::from(in_three[lane]);
                    // Five guesses each, less one for each turn by which a secret may have been found.
                    bounds[lane] = 5 * size - 4 * u32::from(wins[lane]) - early;
                }
                (bounds, count)
            } else {
                let sizes = self.sizes(&batches, block);
                let bound = |sizes: [u32; MOST_MARKS]| {
                    size + sizes
                        .iter()
                        .map(|&part| least_cost(part as usize, parts))
                        .sum::<u32>()
                };
                (
                    sizes.map(bound),
                    sizes.map(|sizes| sizes.iter().filter(|&&part| part > 0).count() as u8),
                )
            };
            list.parts = list
                .parts
                .max(counts.iter().fold(0, |most, &count| count.max(most)).into());
            if bounds
                .iter()
                .fold(false, |any, &bound| any | (bound < limit))
            {
                for (lane, &guess) in guesses.iter().enumerate() {
                    if bounds[lane] < limit && counts[lane] > 1 {
                        list.guesses.push((bounds[lane], guess));
                    }
                }
            }
        }

        list.guesses.sort_by_key(|&(bound, _)| bound);
        list
    }

    /// The few guesses whose parts look cheapest.
    fn quick_shortlist(&self, secrets: &[Code], symmetry: &Symmetry) -> Shortlist {
        let sample = |most: usize| -> Vec<Code> {
            // A prime stride far larger than the set visits it evenly, whatever its pattern.
            (0..most.min(secrets.len()))
                .map(|step| secrets[(step as u64 * 2_654_435_761 % secrets.len() as u64) as usize])
                .collect()
        };
        let alike = symmetry.alike(self.board, secrets);
        let pool = if self.board.size() <= HUGE_BOARD || secrets.len() == self.board.size() {
            self.pool(alike)
        } else {
            Arc::new(GuessPool::new(sample(SAMPLE)))
        };
        let marked = sample(if self.board.size() <= HUGE_BOARD {
            MOST_PAIRS / pool.guesses.len()
        } else {
            4 * SAMPLE
        });
        let batches: Vec<SecretBatch> = marked
            .chunks(BATCH)
            .map(|chunk| SecretBatch::new(self.board, chunk))
            .collect();
        let width = self.width(secrets);
        let mut best: Vec<(f32, Code)> = Vec::with_capacity(width + 1);
        let mut tally = Tally::default();
        let mut most = 0_u8;
        let costs = &*SMALL_SET_COSTS;
        for (block, guesses) in pool.blocks.iter().zip(pool.guesses.chunks(LANES)) {
            let mut offer = |lane: usize, cost: f32| {
                let place = best.partition_point(|&(other, _)| other <= cost);
                // A large set gets few tries, so equivalent guesses are skipped.
                let is_new = || {
                    secrets.len() < PARALLEL_SIZE
                        || width == 1
                        || symmetry.is_canonical(self.board, alike, guesses[lane])
                };
                if place < width && is_new() {
                    best.insert(place, (cost, guesses[lane]));
                    best.truncate(width);
                }
            };
            if let [batch] = &batches[..] {
                // A guess with far fewer parts than the best so far is not worth estimating.
                batch.tally(block, &[1], &mut tally);
                // A guess that might win counts as having two more parts.
                let mut counts = tally.capped[0];
                let wins = &tally.sizes[self.marks - 1];
                for lane in 0..LANES {
                    counts[lane] += 2 * wins[lane];
                }
                let threshold = most.saturating_sub(1 + (secrets.len() / 32) as u8);
                let highest = counts.iter().fold(0, |highest, &count| count.max(highest));
                most = most.max(highest);
                if highest < threshold {
                    continue;
                }
                for lane in (0..guesses.len()).filter(|&lane| counts[lane] >= threshold) {
                    let parts = &tally.sizes[..self.marks - 1];
                    offer(
                        lane,
                        parts
                            .iter()
                            .map(|sizes| costs[usize::from(sizes[lane])])
                            .sum(),
                    );
                }
            } else {
                for (lane, sizes) in self
                    .sizes(&batches, block)
                    .iter()
                    .take(guesses.len())
                    .enumerate()
                {
                    offer(
                        lane,
                        sizes
                            .iter()
                            .map(|&size| estimated_cost(size as usize))
                            .sum(),
                    );
                }
            }
        }
        let useful = |&(_, guess): &(f32, Code)| {
            secrets
                .iter()
                .any(|secret| guess.mark(secret) != guess.mark(&secrets[0]))
        };
        Shortlist {
            guesses: best
                .into_iter()
                .filter(useful)
                .map(|(_, guess)| (0, guess))
                .collect(),
            parts: self.marks - 1,
        }
    }
}
