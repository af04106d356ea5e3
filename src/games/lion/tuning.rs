//! The numbers of a race, as `assets/lion` and records hold them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::board::Stretches;
use super::{
    Advisor, Character, GOAL, Mode, Path, Prey, Runner, SPINNER, Stance, Stats, Tile, Trait,
};
use crate::assets;
use crate::engine::BadSetup;

/// One value for each path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuning {
    floor: u16,
    rate: u16,
    pub event_chance: u8,
    riddle_chance: u8,
    pub graveyard_tiles: u8,
    tiles: BTreeMap<Tile, Stats>,
    pub starts: ByPath<Stats>,
    lanes: ByPath<Stretches>,
    pub legends: Option<Legends>,
    pub family: Option<Family>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Family {
    graveyard_tiles: u8,
    arrival: Vec<u16>,
    lanes: ByPath<Stretches>,
}

/// Legends' hand of moves, and all that goes with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrailRules {
    pub held: [u8; 2],
    trail_bonus: u16,
    pub trail_premium: u8,
    pub power: Stats,
    pub waits: BTreeMap<Advisor, u8>,
    pub play_daring: Stats,
    pub play_lost: Stats,
}

impl TrailRules {
    /// What a landing pays that makes a trail this long.
    pub(crate) fn trail_bonus(&self, length: u8) -> i64 {
        i64::from(self.trail_bonus) * i64::from(length.saturating_sub(1))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Legends {
    /// Under rules 1, which have no tactics: the price of moving a spin by a tile.
    #[serde(default)]
    pub shift: Stats,
    pub tactics: Option<TrailRules>,
    pub fight: Stats,
    pub clue: Stats,
    pub hyena_strength: u16,
    clue_chance: u8,
    /// Under rules 1: what converting adds to a lot for each tile still to go.
    #[serde(default)]
    premium: u8,
    arrival: Vec<u16>,
    pub push_back: u8,
    spar: Attack,
    charge: Attack,
    /// Under rules 1: how often the playmate throws what it shows.
    #[serde(default)]
    pub tell_chance: u8,
    pub play_won: Stats,
    pub play_drawn: Stats,
    pub lessons: [Stats; 3],
    pub leap_tiles: u8,
    pub leap: Stats,
    pub rest: Stats,
    pub hunts: BTreeMap<Prey, Hunt>,
    pub boosts: BTreeMap<Advisor, Boost>,
    lanes: ByPath<Stretches>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attack {
    pub stake: u16,
    pub might: u8,
    pub price: Stats,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hunt {
    pub strength: u16,
    pub caught: Stats,
    pub missed: Stats,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Boost {
    pub gift: Stats,
    pub percent: u8,
}

/// The percent chance that one strength beats another. No contest is a certainty.
pub(crate) fn odds(mine: i64, theirs: impl Into<i64>) -> u8 {
    (mine * 100 / (mine + theirs.into()).max(1)).clamp(5, 95) as u8
}

impl Tuning {
    pub(crate) fn classic() -> Self {
        toml::from_str(assets::LION_TUNING).expect("the built-in tuning is valid")
    }

    pub(crate) fn legends() -> Self {
        let legends = toml::from_str(assets::LION_LEGENDS).expect("the built-in tuning is valid");
        Self { legends: Some(legends), ..Self::classic() }
    }

    pub(crate) fn family() -> Self {
        let family: Family =
            toml::from_str(assets::LION_FAMILY).expect("the built-in tuning is valid");
        Self { graveyard_tiles: family.graveyard_tiles, family: Some(family), ..Self::classic() }
    }

    pub(crate) fn mode(&self) -> Mode {
        match (&self.legends, &self.family) {
            (Some(_), _) => Mode::Legends,
            (None, Some(_)) => Mode::Family,
            (None, None) => Mode::Classic,
        }
    }

    pub(crate) fn tactics(&self) -> Option<&TrailRules> {
        self.legends.as_ref()?.tactics.as_ref()
    }

    /// The last tile of each lane.
    pub(crate) fn goal(&self) -> usize {
        if self.family.is_some() { GOAL / 2 } else { GOAL }
    }

    pub(crate) fn validate(&self) -> Result<(), BadSetup> {
        let sound = Path::ALL.iter().all(|&path| self.stretches(path).is_sound(self.goal()))
            && (self.legends.is_none() || self.family.is_none())
            && self.tactics().is_none_or(|tactics| {
                tactics.held.iter().all(|&tiles| (1..=SPINNER).contains(&tiles.into()))
            })
            && self.legends.as_ref().is_none_or(|legends| legends.hunts.len() == 3);
        BadSetup::unless(sound, "A lane cannot be finished, or a tuning number is missing.")
    }

    pub(crate) fn stretches(&self, path: Path) -> &Stretches {
        let own = self
            .legends
            .as_ref()
            .map(|legends| &legends.lanes)
            .or(self.family.as_ref().map(|family| &family.lanes));
        &own.unwrap_or(&self.lanes)[path]
    }

    pub(crate) fn floor(&self) -> i64 {
        self.floor.into()
    }

    /// What a character has before choosing a path.
    pub(crate) fn stats_of(&self, lion: &Character) -> Stats {
        let traits =
            [lion.strength, lion.stamina, lion.wisdom].map(|value| self.floor().max(value.into()));
        Stats { points: lion.pride_points.into(), traits }
    }

    /// The change to traits that a kind of tile brings.
    pub(crate) fn effect(&self, tile: Tile) -> Stats {
        self.tiles.get(&tile).copied().unwrap_or_default()
    }

    /// The computer's percent chance of solving a riddle.
    pub(crate) fn riddle_chance(&self, clue: bool) -> u8 {
        self.legends
            .as_ref()
            .filter(|_| clue)
            .map_or(self.riddle_chance, |legends| legends.clue_chance)
    }

    /// The points that a lot of a trait fetches at the goal.
    pub(crate) fn rate(&self) -> i64 {
        self.rate.into()
    }

    /// The points that a lot of a trait fetches on a tile.
    pub(crate) fn rate_at(&self, tile: usize) -> i64 {
        let premium = self.legends.as_ref().map_or(0, |legends| i64::from(legends.premium));
        i64::from(self.rate) + premium * (GOAL - tile) as i64
    }

    /// The points that a lot of a trait would fetch if a lion converted now.
    pub(crate) fn rate_for(&self, runner: &Runner) -> i64 {
        let premium = self.tactics().map_or(0, |tactics| i64::from(tactics.trail_premium));
        self.rate_at(runner.tile) + premium * i64::from(runner.trail)
    }

    /// The total if the game ended now.
    pub(crate) fn worth(&self, stats: Stats) -> i64 {
        let lots: i64 = stats.traits.iter().map(|value| value / Trait::LOT).sum();
        stats.points + lots * i64::from(self.rate)
    }

    /// The change that converting early makes, at a rate for each lot.
    pub(crate) fn conversion(&self, stats: Stats, rate: i64) -> Stats {
        let lots = stats.traits.map(|value| (value - self.floor()) / Trait::LOT);
        let points = lots.iter().sum::<i64>() * rate;
        Stats { points, traits: lots.map(|lots| -lots * Trait::LOT) }
    }

    /// The points for arriving behind `ahead` others.
    pub(crate) fn arrival(&self, ahead: usize) -> i64 {
        let bonuses = self
            .legends
            .as_ref()
            .map(|legends| &legends.arrival)
            .or(self.family.as_ref().map(|family| &family.arrival));
        bonuses.and_then(|bonuses| bonuses.get(ahead)).map_or(0, |&bonus| bonus.into())
    }
}

impl Legends {
    pub(crate) fn attack(&self, stance: Stance) -> Attack {
        match stance {
            Stance::Spar => self.spar,
            Stance::Charge => self.charge,
        }
    }
}
