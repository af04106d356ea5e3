//! A lion's stats: its points and its three Leadership Traits.

use serde::{Deserialize, Serialize};

use super::PackTheme;
use crate::text::{commas, signed};

/// One of the three Leadership Traits, which turn into points at the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trait {
    Strength,
    Stamina,
    Wisdom,
}

impl Trait {
    pub(crate) const ALL: [Self; 3] = [Self::Strength, Self::Stamina, Self::Wisdom];
    /// Traits turn into points in lots of this size.
    pub(crate) const LOT: i64 = 100;
}

/// A lion's points and traits, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub(crate) struct Stats {
    pub points: i64,
    pub traits: [i64; 3],
}

/// [`Stats`] as a tuning file writes them. The narrow numbers keep all sums far from overflowing.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    points: i16,
    strength: i16,
    stamina: i16,
    wisdom: i16,
}

impl From<Written> for Stats {
    fn from(
        Written {
            points,
            strength,
            stamina,
            wisdom,
        }: Written,
    ) -> Self {
        Self {
            points: points.into(),
            traits: [strength, stamina, wisdom].map(i64::from),
        }
    }
}

impl From<Stats> for Written {
    fn from(Stats { points, traits }: Stats) -> Self {
        let [strength, stamina, wisdom] = traits.map(|value| value as i16);
        Self {
            points: points as i16,
            strength,
            stamina,
            wisdom,
        }
    }
}

impl Stats {
    pub(crate) fn of_points(points: impl Into<i64>) -> Self {
        Self {
            points: points.into(),
            ..Self::default()
        }
    }

    pub(crate) fn get(&self, which: Trait) -> i64 {
        self.traits[which as usize]
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let traits = [0, 1, 2].map(|which| self.traits[which] + other.traits[which]);
        Self {
            points: self.points + other.points,
            traits,
        }
    }

    /// As much of a change as leaves each trait at the floor or above.
    pub(super) fn limited(self, by: Self, floor: i64) -> Self {
        let traits = [0, 1, 2].map(|which| by.traits[which].max(floor - self.traits[which]));
        Self { traits, ..by }
    }

    /// Whether a price can be paid in full without going below the floor.
    pub(crate) fn affords(self, price: Self, floor: i64) -> bool {
        self.plus(price).traits.iter().all(|&value| value >= floor)
    }

    /// The traits in words: `Strength 1,000, Stamina 800, Wisdom 2,000`.
    pub(crate) fn traits_in_words(self, theme: &PackTheme) -> String {
        Trait::ALL
            .map(|which| format!("{} {}", theme.trait_name(which), commas(self.get(which))))
            .join(", ")
    }

    /// Each non-zero part of a change, as an amount and in words.
    pub(crate) fn parts(self, theme: &PackTheme) -> Vec<(i64, String)> {
        let mut parts = vec![(self.points, theme.short_points())];
        match self.traits {
            [a, b, c] if a == b && b == c => parts.push((a, "each trait")),
            _ => parts.extend(Trait::ALL.map(|which| (self.get(which), theme.trait_name(which)))),
        }
        parts
            .into_iter()
            .filter(|&(by, _)| by != 0)
            .map(|(by, name)| (by, format!("{} {name}", signed(by))))
            .collect()
    }
}
