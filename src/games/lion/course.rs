//! All that stays the same during a race, and that every player may know.

use std::sync::Arc;

use super::estimate::LaneEstimate;
use super::{
    Advisor, Age, Character, Half, Lane, Pack, PackTheme, Path, RandomEvent, Setup, Stats, Tile,
    Tuning,
};
use crate::engine::{Memo, Player, RulesVersion};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Course {
    pub players: Vec<Player>,
    pub tuning: Arc<Tuning>,
    pub lanes: [Lane; 2],
    pub(super) dealt: bool,
    pub(super) paths: Vec<Path>,
    pub(super) estimate: Memo<LaneEstimate>,
    /// Private, so that a coach cannot read a riddle's answer.
    pack: Arc<Pack>,
    pub(super) rules: RulesVersion,
    /// By path, age and half: the events that can happen.
    decks: [[[Vec<usize>; 2]; 3]; 2],
}

impl Course {
    pub(super) fn new(setup: &Setup, rules: RulesVersion) -> Self {
        let legends = setup.tuning.legends.is_some();
        let deck = |path: Path, age: Age, half: Half| -> Vec<usize> {
            let fits = |event: &RandomEvent| {
                event.path.is_none_or(|only| only == path)
                    && event.half.is_none_or(|only| only == half)
                    && event.age.is_none_or(|only| legends && only == age)
            };
            (0..setup.pack.events.len()).filter(|&place| fits(&setup.pack.events[place])).collect()
        };
        Self {
            players: setup.players.clone(),
            tuning: Arc::clone(&setup.tuning),
            lanes: [Lane::BLANK; 2],
            dealt: setup.dealt,
            paths: setup.paths.clone(),
            estimate: Memo::default(),
            pack: Arc::clone(&setup.pack),
            rules,
            decks: Path::ALL
                .map(|path| Age::ALL.map(|age| Half::ALL.map(|half| deck(path, age, half)))),
        }
    }

    pub(crate) fn theme(&self) -> &PackTheme {
        &self.pack.theme
    }

    pub(crate) fn sprites(&self) -> Option<&str> {
        self.pack.sprites.as_deref()
    }

    pub(crate) fn characters(&self) -> &[Character] {
        &self.pack.characters
    }

    pub(crate) fn event(&self, place: usize) -> &RandomEvent {
        &self.pack.events[place]
    }

    pub(crate) fn tile(&self, path: Path, place: usize) -> Tile {
        self.lanes[path as usize].0[place]
    }

    /// The last tile of each lane.
    pub(crate) fn goal(&self) -> usize {
        self.tuning.goal()
    }

    /// Which of the theme's stretches of scenery a tile lies in.
    pub(crate) fn stretch_at(&self, tile: usize) -> usize {
        tile * self.theme().scenery.len() / (self.goal() + 1)
    }

    pub(crate) fn scenery_at(&self, tile: usize) -> &str {
        self.theme()
            .scenery
            .get(self.stretch_at(tile))
            .map_or("wild", |name| name.trim_start_matches("the "))
    }

    pub(crate) fn half(&self, tile: usize) -> Half {
        if 2 * tile <= self.goal() { Half::Early } else { Half::Late }
    }

    pub(crate) fn deck(&self, path: Path, age: Age, half: Half) -> &[usize] {
        &self.decks[path as usize][age as usize][half as usize]
    }

    /// Rules 1 have strict riddles, events that may repeat, and free losses after converting.
    pub(super) fn is_revised(&self) -> bool {
        self.rules >= RulesVersion(2)
    }

    /// What an event does to a lion with this advisor, and the advisor again if that mattered.
    pub(crate) fn event_effect(
        &self,
        place: usize,
        advisor: Option<Advisor>,
    ) -> (Stats, Option<Advisor>) {
        let event = self.event(place);
        let points = i64::from(event.points);
        let boost = self.tuning.legends.as_ref().and_then(|legends| legends.boosts.get(&advisor?));
        match boost {
            _ if points < 0 && advisor.is_some() && advisor == event.advisor => {
                (Stats::default(), advisor)
            }
            Some(boost) if points > 0 => {
                let boosted = points + points * i64::from(boost.percent) / 100;
                (Stats::of_points(boosted).plus(boost.gift), advisor)
            }
            _ => (Stats::of_points(points), None),
        }
    }
}
