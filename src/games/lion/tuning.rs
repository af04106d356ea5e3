//! The numbers of a race, as `assets/lion` and records hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::adventure::AdventureTuning;
use super::board::Stretches;
use super::stars::{POINTS_A_STAR, StarPrices, Stars};
use super::storm::StormTuning;
use super::variant::{Family, Variant};
use super::{Character, Mode, Path, Runner, Stats, Tile, Trait};
use crate::assets;
use crate::engine::BadSetup;

/// One value for each path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ByPath<T> {
    cub: T,
    pride: T,
}

impl<T> std::ops::Index<Path> for ByPath<T> {
    type Output = T;

    fn index(&self, path: Path) -> &T {
        [&self.cub, &self.pride][path as usize]
    }
}

/// The numbers that set a race's rules, including those of its variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    /// No trait falls below this.
    floor: u16,
    /// The points that a lot of a trait fetches at the goal.
    rate: u16,
    /// The percent chance of an event on grassland.
    pub event_chance: u8,
    /// The computer's percent chance of solving a riddle.
    pub riddle_chance: u8,
    /// How many tiles a graveyard sends a lion back.
    pub graveyard_tiles: u8,
    tiles: BTreeMap<Tile, Stats>,
    pub starts: ByPath<Stats>,
    lanes: ByPath<Stretches>,
    /// `None` for a plain race, with no finale.
    pub(super) adventure: Option<AdventureTuning>,
    #[serde(flatten)]
    pub(super) variant: Variant,
}

impl Tuning {
    pub(crate) fn classic() -> Self {
        toml::from_str(assets::LION_TUNING).expect("the built-in tuning is valid")
    }

    pub(crate) fn legends() -> Self {
        let legends = toml::from_str(assets::LION_LEGENDS).expect("the built-in tuning is valid");
        Self {
            variant: Variant::Legends(legends),
            ..Self::classic()
        }
    }

    pub(crate) fn family() -> Self {
        let family: Family =
            toml::from_str(assets::LION_FAMILY).expect("the built-in tuning is valid");
        Self {
            rate: 0,
            graveyard_tiles: family.graveyard_tiles,
            tiles: StarPrices::built_in().tile_effects(),
            starts: ByPath::default(),
            variant: Variant::Family(family),
            ..Self::classic()
        }
    }

    /// This tuning with its variant's finale and storm, if the variant has them.
    pub(super) fn with_adventure(self) -> Self {
        let mut tables: BTreeMap<String, AdventureTuning> =
            toml::from_str(assets::LION_ADVENTURE).expect("the built-in tuning is valid");
        Self {
            adventure: tables.remove(<&str>::from(self.mode())),
            ..self
        }
    }

    pub(super) fn storm(&self) -> Option<StormTuning> {
        self.adventure.as_ref()?.storm
    }

    /// Whether the adventure, if there is one, has a rule.
    pub(super) fn has_rule(&self, rule: fn(&AdventureTuning) -> bool) -> bool {
        self.adventure.as_ref().is_some_and(rule)
    }

    pub(super) fn stars(&self) -> Option<Stars> {
        self.variant.rules().stars()
    }

    /// What the coach's figures, which are in points, come to in this game's score.
    pub(super) fn in_score(&self, points: f64) -> f64 {
        match self.stars() {
            Some(_) => points / POINTS_A_STAR as f64,
            None => points,
        }
    }

    pub(crate) fn mode(&self) -> Mode {
        self.variant.rules().mode()
    }

    /// The last tile of each lane.
    pub(crate) fn goal(&self) -> usize {
        self.variant.rules().goal()
    }

    pub(crate) fn validate(&self) -> Result<(), BadSetup> {
        let sound = Path::ALL
            .iter()
            .all(|&path| self.stretches(path).is_sound(self.goal()))
            && self.variant.rules().is_sound();
        BadSetup::unless(
            sound,
            "A lane cannot be finished, or a tuning number is missing.",
        )
    }

    pub(crate) fn stretches(&self, path: Path) -> &Stretches {
        &self.variant.rules().lanes().unwrap_or(&self.lanes)[path]
    }

    pub(crate) fn floor(&self) -> i64 {
        self.floor.into()
    }

    /// What a character has before choosing a path.
    pub(crate) fn stats_of(&self, lion: &Character) -> Stats {
        let traits =
            [lion.strength, lion.stamina, lion.wisdom].map(|value| self.floor().max(value.into()));
        Stats {
            points: lion.pride_points.into(),
            traits,
        }
    }

    /// The change to traits that a kind of tile brings.
    pub(crate) fn effect(&self, tile: Tile) -> Stats {
        self.tiles.get(&tile).copied().unwrap_or_default()
    }

    /// The points that a lot of a trait fetches at the goal.
    pub(crate) fn rate(&self) -> i64 {
        self.rate.into()
    }

    /// The points that a lot of a trait would fetch if a lion converted now.
    pub(crate) fn rate_for(&self, runner: &Runner) -> i64 {
        self.rate() + self.variant.rules().conversion_premium(runner)
    }

    /// The total if the game ended now.
    pub(crate) fn worth(&self, stats: Stats) -> i64 {
        let lots: i64 = stats.traits.iter().map(|value| value / Trait::LOT).sum();
        stats.points + lots * i64::from(self.rate)
    }

    /// The change that converting early makes, at a rate for each lot.
    pub(crate) fn conversion(&self, stats: Stats, rate: i64) -> Stats {
        let lots = stats
            .traits
            .map(|value| (value - self.floor()) / Trait::LOT);
        let points = lots.iter().sum::<i64>() * rate;
        Stats {
            points,
            traits: lots.map(|lots| -lots * Trait::LOT),
        }
    }

    /// The points for arriving behind `ahead` others.
    pub(crate) fn arrival(&self, ahead: usize) -> i64 {
        self.variant
            .rules()
            .arrival_bonuses()
            .get(ahead)
            .map_or(0, |&bonus| bonus.into())
    }
}
