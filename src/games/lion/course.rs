//! Holds what stays the same during a race, all of which every player may know.

use std::sync::Arc;

use super::estimate::LaneEstimate;
use super::rules_1::Refinements;
use super::variant::{VariantRules, VariantWording};
use super::{
    Adventure, Advisor, Age, Character, Company, Encounter, Half, Knack, Lane, Pack, PackTheme,
    Path, RandomEvent, Setup, Stats, Tile, Tuning,
};
use crate::engine::{Memo, Player, RulesVersion};

/// The players, the lanes, the tuning and the pack of one race.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Course {
    pub players: Vec<Player>,
    pub tuning: Arc<Tuning>,
    pub lanes: [Lane; 2],
    /// Whether chance deals the characters and first advisors.
    pub(super) dealt: bool,
    pub(super) paths: Vec<Path>,
    pub(super) company: Option<Company>,
    pub(super) is_first_legends: bool,
    /// The encounters that no other leads to.
    pub(super) first_encounters: Vec<usize>,
    pub(super) estimate: Memo<LaneEstimate>,
    /// Private, so that a coach cannot read a riddle's answer.
    pack: Arc<Pack>,
    pub(super) refinements: Refinements,
    /// By path, age and half: the events that can happen.
    decks: [[[Vec<usize>; 2]; 3]; 2],
}

impl Course {
    pub(super) fn new(setup: &Setup, rules: RulesVersion) -> Self {
        let has_age_events = setup.tuning.variant.rules().has_age_events();
        let adventure = &setup.pack.adventure;
        let ways = adventure
            .encounters
            .iter()
            .flat_map(|encounter| &encounter.ways);
        let sequels: Vec<usize> = ways.filter_map(|way| adventure.sequel(way)).collect();
        let deck = |path: Path, age: Age, half: Half| -> Vec<usize> {
            let fits = |event: &RandomEvent| {
                event.path.is_none_or(|only| only == path)
                    && event.half.is_none_or(|only| only == half)
                    && event.age.is_none_or(|only| has_age_events && only == age)
            };
            (0..setup.pack.events.len())
                .filter(|&place| fits(&setup.pack.events[place]))
                .collect()
        };
        Self {
            players: setup.players.clone(),
            tuning: Arc::clone(&setup.tuning),
            lanes: [Lane::BLANK; 2],
            dealt: setup.dealt,
            paths: setup.paths.clone(),
            company: setup.company,
            is_first_legends: setup.is_first_legends,
            first_encounters: (0..adventure.encounters.len())
                .filter(|place| !sequels.contains(place))
                .collect(),
            estimate: Memo::default(),
            pack: Arc::clone(&setup.pack),
            refinements: Refinements::of(rules),
            decks: Path::ALL
                .map(|path| Age::ALL.map(|age| Half::ALL.map(|half| deck(path, age, half)))),
        }
    }

    pub(super) fn rules(&self) -> &dyn VariantRules {
        self.tuning.variant.rules()
    }

    pub(super) fn wording(&self) -> &dyn VariantWording {
        self.tuning.variant.wording()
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

    pub(super) fn adventure(&self) -> &Adventure {
        &self.pack.adventure
    }

    pub(crate) fn encounter(&self, place: usize) -> &Encounter {
        &self.pack.adventure.encounters[place]
    }

    pub(super) fn knack(&self, character: usize) -> Option<&Knack> {
        self.adventure()
            .knacks
            .get(&self.characters()[character].name)
    }

    /// The percent chance of an event on grassland. It is lower where encounters fill the rest.
    pub(super) fn event_chance(&self) -> u8 {
        match &self.tuning.adventure {
            Some(adventure) if !self.first_encounters.is_empty() => adventure.event_chance,
            _ => self.tuning.event_chance,
        }
    }

    pub(super) fn converts_after_spin(&self) -> bool {
        self.tuning.has_rule(|rules| rules.converts_after_spin)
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
        if 2 * tile <= self.goal() {
            Half::Early
        } else {
            Half::Late
        }
    }

    pub(crate) fn deck(&self, path: Path, age: Age, half: Half) -> &[usize] {
        &self.decks[path as usize][age as usize][half as usize]
    }

    /// What an event does to a lion with this advisor. Also returns the advisor if they changed it.
    pub(crate) fn event_effect(
        &self,
        place: usize,
        advisor: Option<Advisor>,
    ) -> (Stats, Option<Advisor>) {
        let event = self.event(place);
        let points = i64::from(event.points);
        if points < 0 && advisor.is_some() && advisor == event.advisor {
            return (Stats::default(), advisor);
        }
        if points > 0
            && let Some(boosted) = advisor.and_then(|one| self.rules().boosted_event(points, one))
        {
            return (boosted, advisor);
        }
        (Stats::of_points(points), None)
    }
}
