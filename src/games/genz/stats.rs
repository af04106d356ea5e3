//! A student's four stats, and the score that they make.

use std::ops::{Add, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

use crate::text::signed;

/// One of a student's four stats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stat {
    Energy,
    Money,
    Grades,
    Happiness,
}

impl Stat {
    pub(crate) const ALL: [Self; 4] = [Self::Energy, Self::Money, Self::Grades, Self::Happiness];

    pub(crate) fn name(self) -> &'static str {
        ["Energy", "Money", "Grades", "Happiness"][self as usize]
    }
}

/// A student's stats, or a change to them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Stats {
    pub energy: i16,
    pub money: i16,
    pub grades: i16,
    pub happiness: i16,
}

impl Stats {
    /// The stats after an effect. Money alone has no floor and no ceiling.
    #[inline]
    pub(crate) fn after(self, effect: Self, ceiling: i16) -> Self {
        let sum = self + effect;
        let bound = |value: i16| value.max(0).min(ceiling);
        Self {
            energy: bound(sum.energy),
            money: sum.money,
            grades: bound(sum.grades),
            happiness: bound(sum.happiness),
        }
    }

    /// The Gen-Z Survival Score: the mean of the four, each counting up to the ceiling.
    #[inline]
    pub(crate) fn score(self, ceiling: i16) -> f64 {
        f64::from(
            Stat::ALL
                .iter()
                .map(|&stat| i32::from(self[stat].min(ceiling)))
                .sum::<i32>(),
        ) / 4.0
    }

    pub(crate) fn lowest(self) -> Stat {
        Stat::ALL
            .into_iter()
            .min_by_key(|&stat| self[stat])
            .unwrap_or(Stat::Energy)
    }

    /// The stats that a change touches.
    pub(crate) fn changes(self) -> impl Iterator<Item = (Stat, i16)> {
        Stat::ALL
            .into_iter()
            .map(move |stat| (stat, self[stat]))
            .filter(|&(_, by)| by != 0)
    }

    /// A change in words: `Energy -10, Grades +15`.
    pub(crate) fn in_words(self) -> String {
        let parts: Vec<String> = self
            .changes()
            .map(|(stat, by)| format!("{} {}", stat.name(), signed(by)))
            .collect();
        if parts.is_empty() {
            "no change".into()
        } else {
            parts.join(", ")
        }
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(i16, i16) -> i16) -> Self {
        Self {
            energy: join(self.energy, other.energy),
            money: join(self.money, other.money),
            grades: join(self.grades, other.grades),
            happiness: join(self.happiness, other.happiness),
        }
    }
}

impl Add for Stats {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i16::saturating_add)
    }
}

impl Sub for Stats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i16::saturating_sub)
    }
}

impl Index<Stat> for Stats {
    type Output = i16;

    #[inline]
    fn index(&self, stat: Stat) -> &i16 {
        [&self.energy, &self.money, &self.grades, &self.happiness][stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut i16 {
        match stat {
            Stat::Energy => &mut self.energy,
            Stat::Money => &mut self.money,
            Stat::Grades => &mut self.grades,
            Stat::Happiness => &mut self.happiness,
        }
    }
}
