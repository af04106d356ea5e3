//! Stars, the one small score of Family, and how a pack's points and traits are priced in them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Character, Course, Pack, Stats, Tile, Trait};
use crate::assets;

/// The points that make a star. A lot of a trait makes one too.
pub(super) const POINTS_A_STAR: i64 = 1000;
/// However large a pack's numbers are, nothing in it wins or loses more stars than this.
const MOST_STARS: i64 = 5;

/// The numbers that only a game for stars has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stars {
    pub head_start: u8,
}

/// The `[prices]` table of `assets/lion/family.toml`. A record holds only what comes of it.
#[derive(Deserialize)]
pub(super) struct StarPrices {
    tiles: BTreeMap<Tile, i8>,
    knacks: BTreeMap<Tile, i8>,
}

impl StarPrices {
    pub(super) fn built_in() -> &'static Self {
        #[derive(Deserialize)]
        struct File {
            prices: StarPrices,
        }
        static FILE: LazyLock<File> = LazyLock::new(|| {
            toml::from_str(assets::LION_FAMILY).expect("the built-in tuning is valid")
        });
        &FILE.prices
    }

    pub(super) fn tile_effects(&self) -> BTreeMap<Tile, Stats> {
        self.tiles
            .iter()
            .map(|(&tile, &stars)| (tile, Stats::of_points(stars)))
            .collect()
    }

    /// Rewrites every change in a pack as stars.
    pub(super) fn apply(&self, pack: &mut Pack) {
        for character in &mut pack.characters {
            character.pride_points = 0;
        }
        for event in &mut pack.events {
            event.points = in_stars(Stats::of_points(event.points)).points as i32;
        }
        // Rounding a knack's own figure would favour those for the commonest tiles.
        for knack in pack.adventure.knacks.values_mut() {
            let sign = in_stars(knack.change).points.signum();
            let stars = self.knacks.get(&knack.on).copied().unwrap_or(1);
            knack.change = Stats::of_points(sign * i64::from(stars));
        }
        let encounters = pack.adventure.encounters.iter_mut();
        for way in encounters.flat_map(|encounter| &mut encounter.ways) {
            way.change = in_stars(way.change);
            if let Some(risk) = &mut way.risk {
                risk.change = in_stars(risk.change);
            }
        }
    }
}

/// A part of a star counts as a whole one, so that nothing good or bad comes to nothing.
fn in_stars(change: Stats) -> Stats {
    let points = change.points + change.traits.iter().sum::<i64>() * POINTS_A_STAR / Trait::LOT;
    let stars = (points.abs() + POINTS_A_STAR - 1) / POINTS_A_STAR;
    Stats::of_points(points.signum() * stars.min(MOST_STARS))
}

impl Course {
    /// The trait in which a character stands out most from the others. Where traits are not
    /// counted, it opens the ways that need that trait.
    pub(super) fn talent(&self, character: usize) -> Trait {
        let value = |lion: &Character, which: Trait| self.tuning.stats_of(lion).get(which) as f64;
        let share = |which: Trait| {
            let all: f64 = self
                .characters()
                .iter()
                .map(|lion| value(lion, which))
                .sum();
            value(&self.characters()[character], which) / all
        };
        Trait::ALL
            .into_iter()
            .max_by(|&a, &b| share(a).total_cmp(&share(b)))
            .unwrap_or(Trait::Strength)
    }
}

/// What someone with a talent is, in a child's words.
pub(super) fn talent_in_words(talent: Trait) -> &'static str {
    match talent {
        Trait::Strength => "strong",
        Trait::Stamina => "full of energy",
        Trait::Wisdom => "clever",
    }
}
