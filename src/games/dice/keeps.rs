//! Every set of up to five dice, and the value of holding each.
//!
//! Holding some dice is worth the mean of holding one more, of each face. So a whole roll is
//! averaged in six steps a set, and the best hold is passed up in as many.

use std::sync::LazyLock;

use super::card::{Counts, DICE, FACES};
use super::lanes::LatticeValue;

/// The sets of up to four dice come first, and then the 252 rolls.
pub(super) const PARTIAL: usize = 210;
pub(super) const KEEPS: usize = 462;

/// A value for each set.
pub(super) type Values<W = f64> = [W; KEEPS];

/// The place of a set. It is narrow so that the lattice stays in the fastest cache.
type Place = u16;

pub(super) struct DiceSets {
    /// In order of size.
    pub sets: Vec<Counts>,
    /// For each set of up to four dice, those with one die more.
    more: Vec<[Place; FACES]>,
    /// The chance of each roll of all the dice.
    chances: Vec<f64>,
}

pub(super) static LATTICE: LazyLock<DiceSets> = LazyLock::new(DiceSets::new);

fn order(set: &Counts) -> (u8, Counts) {
    (set.iter().sum(), *set)
}

fn with(mut set: Counts, face: usize) -> Counts {
    set[face] += 1;
    set
}

impl DiceSets {
    fn new() -> Self {
        let mut sets: Vec<Counts> = vec![[0; FACES]];
        for face in 0..FACES {
            let mut next = 0;
            while let Some(&set) = sets.get(next) {
                if usize::from(order(&set).0) < DICE {
                    sets.push(with(set, face));
                }
                next += 1;
            }
        }
        sets.sort_by_key(order);
        let mut keeps = Self { sets, more: Vec::new(), chances: Vec::new() };

        let mut chances = vec![0.0; KEEPS];
        chances[0] = 1.0;
        for set in 0..PARTIAL {
            let more: [usize; FACES] =
                std::array::from_fn(|face| keeps.index(with(keeps.sets[set], face)));
            for larger in more {
                chances[larger] += chances[set] / FACES as f64;
            }
            keeps.more.push(more.map(|larger| larger as Place));
        }
        keeps.chances = chances.split_off(PARTIAL);
        keeps
    }

    pub(super) fn index(&self, set: Counts) -> usize {
        self.sets.partition_point(|other| order(other) < order(&set))
    }

    /// From the value of each roll, fills in the value of holding each smaller set.
    #[inline(always)]
    fn average<W: LatticeValue>(&self, values: &mut Values<W>) {
        for (set, more) in self.more[..PARTIAL].iter().enumerate().rev() {
            let mut sum = values[usize::from(more[0])];
            for &larger in &more[1..] {
                sum = sum.plus(values[usize::from(larger)]);
            }
            values[set] = sum.times(1.0 / FACES as f64);
        }
    }

    /// From the value of holding each set, the value of each with the best choice of what to hold.
    #[inline(always)]
    fn choose<W: LatticeValue>(&self, values: &mut Values<W>) {
        for (set, more) in self.more[..PARTIAL].iter().enumerate() {
            let held = values[set];
            for &larger in more {
                values[usize::from(larger)] = held.or_better(values[usize::from(larger)]);
            }
        }
    }

    /// From the value of each final roll, the value of each hold with so many rolls left.
    pub(super) fn holds(&self, values: &mut Values, rolls_left: usize) {
        self.average(values);
        for _ in 1..rolls_left {
            self.choose(values);
            self.average(values);
        }
    }

    /// From the value of each final roll, the value of a turn of so many rolls.
    #[inline(always)]
    pub(super) fn turn<W: LatticeValue>(&self, values: &mut Values<W>, rolls: usize) -> W {
        for _ in 1..rolls {
            self.average(values);
            self.choose(values);
        }
        let mut mean = values[PARTIAL].times(self.chances[0]);
        for roll in 1..KEEPS - PARTIAL {
            mean = mean.plus(values[PARTIAL + roll].times(self.chances[roll]));
        }
        mean
    }
}
