//! What a pack supplies: characters, events, riddles and the names of things.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Adventure, Path, Riddle, Tile, Trait};
use crate::assets::Picture;

/// The content that a race is played with: a theme, characters, events and riddles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pack {
    pub theme: PackTheme,
    pub characters: Vec<Character>,
    pub events: Vec<RandomEvent>,
    pub riddles: Vec<Riddle>,
    /// Its own sprite sheet, as text.
    pub sprites: Option<String>,
    #[serde(default, skip_serializing_if = "Adventure::is_empty")]
    pub adventure: Adventure,
}

/// A lion that a player can choose, with its starting stats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Character {
    pub name: String,
    pub age: i32,
    pub strength: i32,
    pub stamina: i32,
    pub wisdom: i32,
    pub pride_points: i32,
}

/// A character's age group, which decides some of the events that it can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Age {
    Cub,
    Grown,
    Elder,
}

impl Age {
    pub(crate) const ALL: [Self; 3] = [Self::Cub, Self::Grown, Self::Elder];

    pub(crate) fn of(years: i32) -> Self {
        match years {
            ..=5 => Self::Cub,
            6..=15 => Self::Grown,
            _ => Self::Elder,
        }
    }

    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Cub => "little",
            Self::Grown => "grown up",
            Self::Elder => "old",
        }
    }
}

/// The five advisors, under their savannah names. A theme may call them anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Advisor {
    Rafiki,
    Nala,
    Sarabi,
    Zazu,
    Sarafina,
}

impl Advisor {
    pub(crate) const ALL: [Self; 5] = [
        Self::Rafiki,
        Self::Nala,
        Self::Sarabi,
        Self::Zazu,
        Self::Sarafina,
    ];
}

/// The size of the animal that a lion hunts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Prey {
    Small,
    Medium,
    Large,
}

/// A random event on grassland.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RandomEvent {
    pub text: String,
    /// `None` for either path.
    pub path: Option<Path>,
    /// Who guards against it.
    pub advisor: Option<Advisor>,
    pub points: i32,
    /// An event for one age happens only in Legends.
    pub age: Option<Age>,
    /// `None` for anywhere along the lane.
    pub half: Option<Half>,
}

/// The first or the second half of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Half {
    Early,
    Late,
}

impl Half {
    pub(crate) const ALL: [Self; 2] = [Self::Early, Self::Late];
}

/// What a pack calls an advisor and their ability.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AdvisorText {
    name: String,
    ability: String,
    /// What sort of trouble the advisor stops.
    guards: Option<String>,
}

/// A pack's title, picture and names for things, as read from `pack.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PackTheme {
    pub title: String,
    pub goal: String,
    pub points: String,
    pub prize: String,
    pub art: Picture,
    pub scenery: Vec<String>,
    paths: BTreeMap<Path, String>,
    traits: BTreeMap<Trait, String>,
    tiles: BTreeMap<Tile, String>,
    prey: BTreeMap<Prey, String>,
    advisors: BTreeMap<Advisor, AdvisorText>,
}

fn named<'a, K: Ord>(names: &'a BTreeMap<K, String>, key: &K) -> &'a str {
    names.get(key).map_or("?", String::as_str)
}

impl PackTheme {
    pub(crate) fn path(&self, path: Path) -> &str {
        named(&self.paths, &path)
    }

    pub(crate) fn trait_name(&self, which: Trait) -> &str {
        named(&self.traits, &which)
    }

    pub(crate) fn tile(&self, tile: Tile) -> &str {
        match tile {
            Tile::Start => "Start",
            Tile::Goal => &self.goal,
            _ => named(&self.tiles, &tile),
        }
    }

    pub(crate) fn prey(&self, prey: Prey) -> &str {
        named(&self.prey, &prey)
    }

    pub(crate) fn advisor(&self, advisor: Advisor) -> &str {
        self.advisors.get(&advisor).map_or("?", |text| &text.name)
    }

    pub(crate) fn ability(&self, advisor: Advisor) -> &str {
        self.advisors
            .get(&advisor)
            .map_or("?", |text| &text.ability)
    }

    pub(crate) fn guards(&self, advisor: Advisor) -> Option<&str> {
        self.advisors.get(&advisor)?.guards.as_deref()
    }

    /// The first word of the points' name, for tight places: "Pride".
    pub(crate) fn short_points(&self) -> &str {
        self.points.split(' ').next().unwrap_or_default()
    }
}
