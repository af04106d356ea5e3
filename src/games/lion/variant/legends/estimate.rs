//! What the tiles and the battles of Legends are worth to the coach.

use super::{Legends, strength_odds};
use crate::games::lion::estimate::{GainTable, LaneForecast, LaneGains, LaneModel, weighted_mean};
use crate::games::lion::variant::VariantEstimate;
use crate::games::lion::{GOAL, Runner, Stats, Tile};

/// What battles are worth for each tile to go, to a lion that wins them all.
const BATTLES_PER_TILE: f64 = 100.0;

impl VariantEstimate for Legends {
    fn gains_from(&self, runner: &Runner) -> usize {
        runner.furthest.max(runner.tile)
    }

    fn lane_gains(&self, lane: &LaneModel) -> LaneGains {
        self.edition().lane_gains(self, lane)
    }

    fn battles(&self, tiles_left: f64, strength: f64, rival_strength: f64) -> f64 {
        BATTLES_PER_TILE * tiles_left * (strength / (strength + rival_strength + 1.0) - 0.5)
    }

    fn power(&self, runner: &Runner, tile: usize) -> f64 {
        self.edition().power(runner, tile)
    }

    fn later_conversion(&self, forecast: &LaneForecast, tile: usize) -> f64 {
        self.edition().later_conversion(forecast, tile)
    }
}

impl Legends {
    /// What landing on a tile is worth with the best choice there, and all that follows.
    pub(in crate::games::lion) fn landing_value(
        &self,
        lane: &LaneModel,
        gains: &GainTable,
        tile: usize,
        level: usize,
    ) -> f64 {
        let here = |change: Stats| lane.value_after(&gains[tile], level, change);
        match lane.tile(tile) {
            Tile::Hyenas => {
                let chased = lane.course.tuning.effect(Tile::Hyenas);
                let odds = strength_odds(lane.strength, self.hyena_strength);
                weighted_mean(odds, here(self.fight), here(self.fight.plus(chased)))
                    .max(here(chased))
            }
            Tile::PlayFight => {
                let (odds, otherwise) = self.edition().play_odds(self);
                weighted_mean(odds, here(self.play_won), here(otherwise))
            }
            Tile::Lesson => self.lessons.into_iter().map(here).fold(f64::MIN, f64::max),
            Tile::Hunt => {
                let values = self.hunts.values().map(|hunt| {
                    let odds = strength_odds(lane.strength, hunt.strength);
                    weighted_mean(odds, here(hunt.caught), here(hunt.missed))
                });
                values.fold(f64::MIN, f64::max)
            }
            Tile::Shortcut => {
                let far_end = (tile + usize::from(self.leap_tiles)).min(GOAL);
                lane.value_after(&gains[far_end], level, self.leap)
                    .max(here(self.rest))
            }
            _ => lane.plain_landing_value(gains, tile, level),
        }
    }
}
