//! All that stays the same during a race, and that every player may know.

use std::sync::Arc;

use super::outlook::Outlook;
use super::{
    Advisor, Age, Character, Happening, Lane, Pack, Path, Purse, Setup, Theme, Tile, Tuning,
};
use crate::engine::{Memo, Player};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Course {
    pub players: Vec<Player>,
    pub tuning: Arc<Tuning>,
    pub lanes: [Lane; 2],
    pub(super) dealt: bool,
    pub(super) paths: Vec<Path>,
    pub(super) outlook: Memo<Outlook>,
    /// Private, so that a coach cannot read a riddle's answer.
    pack: Arc<Pack>,
    /// By path and age: the events that can happen.
    decks: [[Vec<usize>; 3]; 2],
}

impl Course {
    pub(super) fn new(setup: &Setup) -> Self {
        let legends = setup.tuning.legends.is_some();
        let deck = |path: Path, age: Age| -> Vec<usize> {
            let fits = |event: &Happening| {
                event.path.is_none_or(|only| only == path)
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
            outlook: Memo::default(),
            pack: Arc::clone(&setup.pack),
            decks: Path::ALL.map(|path| Age::ALL.map(|age| deck(path, age))),
        }
    }

    pub(crate) fn theme(&self) -> &Theme {
        &self.pack.theme
    }

    pub(crate) fn characters(&self) -> &[Character] {
        &self.pack.characters
    }

    pub(crate) fn event(&self, place: usize) -> &Happening {
        &self.pack.events[place]
    }

    pub(crate) fn tile(&self, path: Path, place: usize) -> Tile {
        self.lanes[path as usize].0[place]
    }

    pub(crate) fn deck(&self, path: Path, age: Age) -> &[usize] {
        &self.decks[path as usize][age as usize]
    }

    /// What an event does to a lion with this advisor, and the advisor again if that mattered.
    pub(crate) fn event_effect(
        &self,
        place: usize,
        advisor: Option<Advisor>,
    ) -> (Purse, Option<Advisor>) {
        let event = self.event(place);
        let points = i64::from(event.points);
        let boost = self.tuning.legends.as_ref().and_then(|legends| legends.boosts.get(&advisor?));
        match boost {
            _ if points < 0 && advisor.is_some() && advisor == event.advisor => {
                (Purse::default(), advisor)
            }
            Some(boost) if points > 0 => {
                let boosted = points + points * i64::from(boost.percent) / 100;
                (Purse::of_points(boosted).plus(boost.gift), advisor)
            }
            _ => (Purse::of_points(points), None),
        }
    }
}
