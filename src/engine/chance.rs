//! Reproducible random numbers, which depend only on a seed and a key.

use std::fmt;

use jiff::civil::Date;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use crate::assets;

const UNGUESSABLE_PREFIX: &str = "room-";

/// The text that decides a game's luck. Two games with the same seed get the same draws.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seed(String);

impl Seed {
    /// Case and spacing are ignored, because seeds are passed on by word of mouth.
    pub(crate) fn new(text: &str) -> Self {
        Self(crate::text::clean(text).to_lowercase().replace(' ', "-"))
    }

    /// The seed of a day's challenges and puzzle.
    pub(crate) fn of_day(day: Date) -> Self {
        Self::new(&format!("daily-{day}"))
    }

    /// A seed that is easy to say, such as `amber-otter-42`.
    pub(crate) fn sayable(entropy: u64) -> Self {
        let mut rng = SeededRng(ChaCha8Rng::seed_from_u64(entropy));
        let mut text = String::new();
        for line in assets::SEED_WORDS.lines() {
            let words: Vec<&str> = line.split_whitespace().collect();
            text.extend(
                pick(&words, &mut rng)
                    .into_iter()
                    .flat_map(|word| [word, "-"]),
            );
        }
        Self(format!("{text}{}", 10 + rng.below(90)))
    }

    /// A seed that is too long to find by brute force, unlike a sayable one.
    pub(crate) fn unguessable(entropy: u128) -> Self {
        Self(format!("{UNGUESSABLE_PREFIX}{entropy:032x}"))
    }

    pub(super) fn is_unguessable(&self) -> bool {
        self.entropy().is_some()
    }

    fn entropy(&self) -> Option<u128> {
        let digits = self
            .0
            .strip_prefix(UNGUESSABLE_PREFIX)
            .filter(|digits| digits.len() == 32)?;
        u128::from_str_radix(digits, 16).ok()
    }

    /// The seed of the `index`th game in a series.
    pub(crate) fn nth(&self, index: usize) -> Self {
        Self(format!("{}/{index}", self.0))
    }

    /// A hash of this seed and a name, for places such as file names that cannot hold any text.
    pub(crate) fn fingerprint(&self, name: &str) -> u64 {
        fnv(
            fnv(FNV_START, self.0.as_bytes()),
            &[&[0], name.as_bytes()].concat(),
        )
    }

    pub(crate) fn rng(&self, key: ChanceKey) -> SeededRng {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&fnv(FNV_START, self.0.as_bytes()).to_le_bytes());
        bytes[8..16].copy_from_slice(&key.0.to_le_bytes());
        bytes[16..].copy_from_slice(&self.entropy().unwrap_or(0).to_le_bytes());
        SeededRng(ChaCha8Rng::from_seed(bytes))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The identity of one random draw, such as the second roll of round 3. It does not include the
/// number of moves made, so neither undo nor a different earlier choice changes what is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChanceKey(u64);

impl ChanceKey {
    pub(crate) fn new(name: &str, numbers: &[usize]) -> Self {
        let named = fnv(FNV_START, name.as_bytes());
        Self(numbers.iter().fold(named, |hash, &number| {
            fnv(hash, &(number as u64).to_le_bytes())
        }))
    }
}

const FNV_START: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a. The standard library's hashes may change between releases; seeds must not.
fn fnv(start: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(start, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// A reproducible random number generator. It uses only ChaCha8's raw output, because `rand` is
/// free to change how its ranges and shuffles consume a generator.
pub(crate) struct SeededRng(ChaCha8Rng);

impl SeededRng {
    /// A number from 0 up to, but not including, `limit`.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    /// True `percent` times in a hundred.
    pub(crate) fn chance(&mut self, percent: u8) -> bool {
        self.below(100) < usize::from(percent)
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// One of the items, or `None` if there are none.
pub(crate) fn pick<T: Clone>(items: &[T], rng: &mut SeededRng) -> Option<T> {
    items.get(rng.below(items.len())).cloned()
}
