//! What the rest of a lane is worth to a lion with a hand of moves, played as well as can be.

use super::trails::Trails;
use crate::games::lion::{GOAL, LANE, LONGEST_TRAIL, Lane, SPINNER};

const TRAILS: usize = LONGEST_TRAIL as usize + 1;

/// A table of the points to come, by tile, the two moves held (less 1) and the length of the trail.
pub(super) struct HandValues(Vec<[[[f64; TRAILS]; SPINNER]; SPINNER]>);

impl HandValues {
    /// `worth` is what a landing on each tile brings by itself.
    pub(super) fn new(lane: &Lane, trails: &Trails, worth: [f64; LANE]) -> Self {
        let mut hand_values = Self(vec![Default::default(); LANE]);
        for tile in (0..GOAL).rev() {
            let play = |number: usize, kept: [usize; 2], trail: usize| {
                let to = (tile + number + 1).min(GOAL);
                let trail = if lane.0[to].is_find() {
                    (trail + 1).min(TRAILS - 1)
                } else {
                    0
                };
                worth[to]
                    + trails.bonus(trail as u8) as f64
                    + hand_values.0[to][kept[0]][kept[1]][trail]
            };
            let mean = |first: usize, second: usize, trail: usize| {
                let best = |spin: usize| {
                    play(spin, [first, second], trail)
                        .max(play(first, [spin, second], trail))
                        .max(play(second, [first, spin], trail))
                };
                (0..SPINNER).map(best).sum::<f64>() / SPINNER as f64
            };
            hand_values.0[tile] = std::array::from_fn(|first| {
                std::array::from_fn(|second| {
                    std::array::from_fn(|trail| mean(first, second, trail))
                })
            });
        }
        hand_values
    }

    pub(super) fn gain_after(&self, tile: usize, held: [u8; 2], trail: u8) -> f64 {
        let [first, second] = held.map(|number| usize::from(number).saturating_sub(1));
        self.0[tile][first][second][usize::from(trail)]
    }
}
