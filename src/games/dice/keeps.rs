//! Every set of up to five dice, and the value of holding each.
//!
//! Holding some dice is worth the mean of holding one more, of each face. So a whole roll is
//! averaged in six steps a set, and the best hold is found by dropping one die at a time.

use std::sync::LazyLock;

use super::card::{Counts, DICE, FACES};

/// The sets of up to four dice come first, and then the 252 rolls.
pub(super) const PARTIAL: usize = 210;
pub(super) const KEEPS: usize = 462;

/// A value for each set, for `N` games side by side.
pub(super) type Values<const N: usize> = [[f64; N]; KEEPS];

pub(super) struct Keeps {
    /// In order of size.
    pub sets: Vec<Counts>,
    more: Vec<[usize; FACES]>,
    fewer: Vec<Vec<usize>>,
}

pub(super) static LATTICE: LazyLock<Keeps> = LazyLock::new(Keeps::new);

fn order(set: &Counts) -> (u8, Counts) {
    (set.iter().sum(), *set)
}

#[inline(always)]
pub(super) fn raise<const N: usize>(best: &mut [f64; N], other: [f64; N]) {
    // Written as a comparison, this becomes one vector instruction; `f64::max` does not.
    for (best, other) in best.iter_mut().zip(other) {
        *best = if other > *best { other } else { *best };
    }
}

impl Keeps {
    fn new() -> Self {
        let digits = |number: usize| {
            std::array::from_fn(|face| (number / 6_usize.pow(face as u32) % 6) as u8)
        };
        let mut sets: Vec<Counts> = (0..6_usize.pow(6))
            .map(digits)
            .filter(|set| usize::from(order(set).0) <= DICE)
            .collect();
        sets.sort_by_key(order);
        let mut keeps = Self { more: Vec::new(), fewer: vec![Vec::new(); KEEPS], sets };
        for set in 0..PARTIAL {
            let more: [usize; FACES] = std::array::from_fn(|face| {
                let mut larger = keeps.sets[set];
                larger[face] += 1;
                keeps.index(larger)
            });
            for &larger in more.iter() {
                keeps.fewer[larger].push(set);
            }
            keeps.more.push(more);
        }
        keeps
    }

    pub(super) fn index(&self, set: Counts) -> usize {
        self.sets.partition_point(|other| order(other) < order(&set))
    }

    /// From the value of each roll, fills in the value of holding each smaller set.
    #[inline(always)]
    pub(super) fn average<const N: usize>(&self, values: &mut Values<N>) {
        for (set, more) in self.more.iter().enumerate().rev() {
            let mut sum = [0.0; N];
            for &larger in more {
                for (sum, value) in sum.iter_mut().zip(values[larger]) {
                    *sum += value;
                }
            }
            for sum in &mut sum {
                *sum *= 1.0 / FACES as f64;
            }
            values[set] = sum;
        }
    }

    /// From the value of holding each set, the value of each with the best choice of what to hold.
    #[inline(always)]
    pub(super) fn choose<const N: usize>(&self, values: &mut Values<N>) {
        for (set, fewer) in self.fewer.iter().enumerate() {
            let mut best = values[set];
            for &smaller in fewer.iter() {
                raise(&mut best, values[smaller]);
            }
            values[set] = best;
        }
    }

    /// From the value of each final roll, the value of each hold with so many rolls left.
    #[inline(always)]
    pub(super) fn holds<const N: usize>(&self, values: &mut Values<N>, rolls_left: usize) {
        self.average(values);
        for _ in 1..rolls_left {
            self.choose(values);
            self.average(values);
        }
    }
}
