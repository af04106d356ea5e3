//! The board: two lanes of tiles, and how they are dealt.

use serde::{Deserialize, Serialize};

use crate::engine::SeededRng;

/// Tiles in a full lane, the start and the goal included.
pub(crate) const LANE: usize = 52;
/// The number of the last tile in a full lane.
pub(crate) const GOAL: usize = LANE - 1;
/// The highest spin.
pub(crate) const SPINNER: usize = 6;

/// Which of the two lanes a lion races on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Path {
    #[default]
    Cub,
    Pride,
}

impl Path {
    pub(crate) const ALL: [Self; 2] = [Self::Cub, Self::Pride];

    pub(crate) fn id(self) -> &'static str {
        ["cub", "pride"][self as usize]
    }
}

/// A kind of tile on the board.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Tile {
    Start,
    Goal,
    Grassland,
    Oasis,
    Counseling,
    Challenge,
    Hyenas,
    Graveyard,
    PlayFight,
    Lesson,
    Hunt,
    Shortcut,
}

impl Tile {
    /// Every kind that can lie between the start and the goal.
    pub(crate) const DEALT: [Self; 10] = [
        Self::Grassland,
        Self::Oasis,
        Self::Counseling,
        Self::Challenge,
        Self::Hyenas,
        Self::Graveyard,
        Self::PlayFight,
        Self::Lesson,
        Self::Hunt,
        Self::Shortcut,
    ];

    pub(crate) fn symbol(self) -> char {
        ['S', 'R', '.', '~', '+', '?', 'H', 'X', 'P', 'L', '$', '>'][self as usize]
    }

    /// Its symbol in the legend and the rules, where a full stop would be missed.
    pub(crate) fn sign(self) -> char {
        if self == Self::Grassland {
            '∙'
        } else {
            self.symbol()
        }
    }

    fn with_symbol(symbol: char) -> Option<Self> {
        Self::DEALT.into_iter().find(|tile| tile.symbol() == symbol)
    }

    /// Whether it is a good special tile. Landing on one makes a trail longer.
    pub(crate) fn is_find(self) -> bool {
        !self.is_setback() && !matches!(self, Self::Start | Self::Goal | Self::Grassland)
    }

    pub(crate) fn is_setback(self) -> bool {
        matches!(self, Self::Hyenas | Self::Graveyard)
    }
}

/// The tiles of one path, from the start to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lane(pub [Tile; LANE]);

impl Lane {
    /// A placeholder for a lane that has not been dealt yet.
    pub(crate) const BLANK: Self = Self([Tile::Grassland; LANE]);

    /// The lane with these symbols between its ends, if it can be finished.
    pub(crate) fn parse(symbols: &str, goal: usize) -> Option<Self> {
        let inner: Vec<Tile> = symbols
            .chars()
            .map(Tile::with_symbol)
            .collect::<Option<_>>()?;
        let mut tiles = [Tile::Goal; LANE];
        tiles[0] = Tile::Start;
        tiles
            .get_mut(1..goal)
            .filter(|between| between.len() == inner.len())?
            .copy_from_slice(&inner);
        let blocked = tiles
            .windows(SPINNER)
            .any(|run| run.iter().all(|tile| tile.is_setback()));
        (!blocked).then_some(Self(tiles))
    }
}

/// The tiles that a lane is dealt from: stretches of symbols, each shuffled on its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stretches(Vec<String>);

impl Stretches {
    pub(crate) fn deal(&self, rng: &mut SeededRng) -> String {
        let shuffled = |stretch: &String| {
            let mut symbols: Vec<char> = stretch.chars().collect();
            rng.shuffle(&mut symbols);
            symbols
        };
        self.0.iter().flat_map(shuffled).collect()
    }

    /// Whether every deal can be finished: no two neighbouring stretches hold six setbacks in all.
    pub(crate) fn is_sound(&self, goal: usize) -> bool {
        let setbacks = |stretch: &String| {
            stretch
                .chars()
                .filter_map(Tile::with_symbol)
                .filter(|tile| tile.is_setback())
                .count()
        };
        Lane::parse(&self.0.concat(), goal).is_some()
            && self.0.len() > 1
            && self.0.iter().all(|stretch| stretch.len() >= SPINNER)
            && self
                .0
                .windows(2)
                .all(|pair| pair.iter().map(setbacks).sum::<usize>() < SPINNER)
    }
}
