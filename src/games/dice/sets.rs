//! Every set of up to five dice, and the value of holding each.
//!
//! Holding some dice is worth the mean, over the six faces, of holding one die more. So averaging
//! over a roll takes six steps for each set, and so does finding each set's best hold.

use std::sync::LazyLock;

use super::card::{Counts, DICE, FACES};
use super::lanes::SetValue;

/// How many sets have up to four dice. They come first, and the 252 rolls of five dice follow.
pub(super) const PARTIAL_SETS: usize = 210;
pub(super) const ALL_SETS: usize = 462;

/// A value for each set of dice.
pub(super) type Values<W = f64> = [W; ALL_SETS];

/// The index of a set. It is narrow so that the tables stay in the fastest cache.
type SetIndex = u16;

/// Every set of up to five dice, with links to the sets of one die more.
pub(super) struct DiceSets {
    /// In order of size.
    pub sets: Vec<Counts>,
    /// For each set of up to four dice, those with one die more.
    more: Vec<[SetIndex; FACES]>,
    /// The chance of each roll of all the dice.
    chances: Vec<f64>,
}

pub(super) static DICE_SETS: LazyLock<DiceSets> = LazyLock::new(DiceSets::new);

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
        let mut dice_sets = Self {
            sets,
            more: Vec::new(),
            chances: Vec::new(),
        };

        let mut chances = vec![0.0; ALL_SETS];
        chances[0] = 1.0;
        for set in 0..PARTIAL_SETS {
            let more: [usize; FACES] =
                std::array::from_fn(|face| dice_sets.index(with(dice_sets.sets[set], face)));
            for larger in more {
                chances[larger] += chances[set] / FACES as f64;
            }
            dice_sets.more.push(more.map(|larger| larger as SetIndex));
        }
        dice_sets.chances = chances.split_off(PARTIAL_SETS);
        dice_sets
    }

    pub(super) fn index(&self, set: Counts) -> usize {
        self.sets
            .partition_point(|other| order(other) < order(&set))
    }

    /// From the value of each roll, fills in the value of holding each smaller set.
    #[inline(always)]
    fn average<W: SetValue>(&self, values: &mut Values<W>) {
        for (set, more) in self.more[..PARTIAL_SETS].iter().enumerate().rev() {
            let mut sum = values[usize::from(more[0])];
            for &larger in &more[1..] {
                sum = sum.plus(values[usize::from(larger)]);
            }
            values[set] = sum.times(1.0 / FACES as f64);
        }
    }

    /// From the value of holding each set, the value of each with the best choice of what to hold.
    #[inline(always)]
    fn choose<W: SetValue>(&self, values: &mut Values<W>) {
        for (set, more) in self.more[..PARTIAL_SETS].iter().enumerate() {
            let held = values[set];
            for &larger in more {
                values[usize::from(larger)] = held.or_better(values[usize::from(larger)]);
            }
        }
    }

    /// From the value of each final roll, the value of each hold with `rolls_left` rolls to go.
    pub(super) fn holds(&self, values: &mut Values, rolls_left: usize) {
        self.average(values);
        for _ in 1..rolls_left {
            self.choose(values);
            self.average(values);
        }
    }

    /// From the value of each final roll, the value of a turn with this number of rolls.
    #[inline(always)]
    pub(super) fn turn<W: SetValue>(&self, values: &mut Values<W>, rolls: usize) -> W {
        for _ in 1..rolls {
            self.average(values);
            self.choose(values);
        }
        let mut mean = values[PARTIAL_SETS].times(self.chances[0]);
        for roll in 1..ALL_SETS - PARTIAL_SETS {
            mean = mean.plus(values[PARTIAL_SETS + roll].times(self.chances[roll]));
        }
        mean
    }
}
