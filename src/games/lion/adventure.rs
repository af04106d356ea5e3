//! The optional parts of a pack and of a tuning that make a race an adventure.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::storm::StormTuning;
use super::{Advisor, Age, SPINNER, Stats, Tile};

/// A race remembers which encounters were met in the bits of one number.
pub(crate) const MOST_ENCOUNTERS: usize = u128::BITS as usize;
const MOST_WAYS: usize = 4;

/// A pack's `encounters.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Adventure {
    /// For each land, the lines that a quiet tile may show.
    pub scenery: Vec<Vec<String>>,
    /// By the character's name.
    pub knacks: BTreeMap<String, Knack>,
    pub encounters: Vec<Encounter>,
}

/// What one lion gains whenever it first lands on a tile of one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Knack {
    pub name: String,
    pub on: Tile,
    pub change: Stats,
}

/// A meeting on grassland, with a choice of ways to go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Encounter {
    pub id: String,
    pub title: String,
    /// The name of a sprite.
    #[serde(default)]
    pub picture: String,
    /// Counted from 1. `None` for anywhere.
    pub land: Option<usize>,
    pub text: String,
    pub ways: Vec<Way>,
}

/// One answer to an encounter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Way {
    pub label: String,
    pub needs: Option<Need>,
    #[serde(default)]
    pub change: Stats,
    pub says: String,
    /// How the ending retells it, after the lion's name.
    pub memory: Option<String>,
    /// The id of the encounter that comes back. It makes a friend.
    pub leads_to: Option<String>,
    /// How far the lion runs ahead.
    #[serde(default)]
    pub tiles: u8,
    /// Whether the lion will be led past its next setback.
    #[serde(default)]
    pub guide: bool,
    pub risk: Option<Risk>,
}

/// What opens a way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Need {
    Strength(u16),
    Stamina(u16),
    Wisdom(u16),
    Age(Age),
    Advisor(Advisor),
}

/// The percent chance that a way works, and what happens if it does not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Risk {
    pub chance: u8,
    pub says: String,
    #[serde(default)]
    pub change: Stats,
}

impl Way {
    /// What is said once it has been taken.
    pub(super) fn told(&self, worked: bool) -> &str {
        self.risk
            .as_ref()
            .filter(|_| !worked)
            .map_or(&self.says, |risk| &risk.says)
    }
}

impl Adventure {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The encounter that a way brings back.
    pub(super) fn sequel(&self, way: &Way) -> Option<usize> {
        let id = way.leads_to.as_ref()?;
        self.encounters.iter().position(|other| other.id == *id)
    }

    /// The first thing that would make it unplayable, in words.
    pub(crate) fn fault(&self) -> Option<String> {
        if self.encounters.len() > MOST_ENCOUNTERS {
            return Some(format!(
                "has more than the limit of {MOST_ENCOUNTERS} encounters"
            ));
        }
        self.encounters.iter().find_map(|encounter| {
            let ways = &encounter.ways;
            let namesakes = self
                .encounters
                .iter()
                .filter(|other| other.id == encounter.id);
            let fault: &str = if namesakes.count() > 1 {
                "shares its id with another"
            } else if ways.len() > MOST_WAYS {
                "has more than 4 ways"
            } else if ways.iter().all(|way| way.needs.is_some()) {
                "needs a way that is open to everyone"
            } else if ways
                .iter()
                .any(|way| way.leads_to.is_some() && self.sequel(way).is_none())
            {
                "leads to an id that no encounter has"
            } else if ways.iter().any(|way| usize::from(way.tiles) > SPINNER) {
                "runs more than 6 tiles ahead"
            } else if ways
                .iter()
                .flat_map(|way| &way.risk)
                .any(|risk| risk.chance > 100)
            {
                "has a chance of more than 100"
            } else {
                return None;
            };
            Some(format!("the encounter \"{}\" {fault}", encounter.id))
        })
    }

    /// Every text in it, so that a reader can clean them.
    pub(crate) fn texts_mut(&mut self) -> Vec<&mut String> {
        let mut texts: Vec<&mut String> = self.scenery.iter_mut().flatten().collect();
        texts.extend(self.knacks.values_mut().map(|knack| &mut knack.name));
        for encounter in &mut self.encounters {
            texts.extend([&mut encounter.id, &mut encounter.title, &mut encounter.text]);
            for way in &mut encounter.ways {
                texts.extend([&mut way.label, &mut way.says]);
                texts.extend(way.memory.iter_mut().chain(&mut way.leads_to));
                texts.extend(way.risk.as_mut().map(|risk| &mut risk.says));
            }
        }
        texts
    }
}

/// One variant's table in `assets/lion/adventure.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AdventureTuning {
    pub event_chance: u8,
    /// If not, those who arrive in one round share a place.
    #[serde(default)]
    pub pays_arrivals_in_order: bool,
    #[serde(default)]
    pub converts_after_spin: bool,
    pub ledges: [Ledge; 3],
    #[serde(default)]
    pub top_can_win: bool,
    pub friend_chance: u8,
    /// `None` if the lions cannot go together.
    pub storm: Option<StormTuning>,
}

/// A place to climb to in the finale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ledge {
    pub chance: u8,
    pub prize: u16,
}
