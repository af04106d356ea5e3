//! The storm that chases lions who go together.

use serde::{Deserialize, Serialize};

use super::step::MoveInProgress;
use super::{EventKind, Lion, Phase, Race, Runner, Stats};
use crate::engine::{Game, Seat};
use crate::text::count;

/// About how many tiles a turn is good for.
const TILES_A_TURN: f64 = 4.2;
/// How many stars it takes to push the storm back a step.
const STARS_A_STEP: u64 = 2;
/// What the coach takes it to cost, in turns, that the storm has caught a lion.
const CAUGHT_TURNS: f64 = 3.0;

/// The numbers of going together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StormTuning {
    #[serde(flatten)]
    timing: Timing,
    /// How far the last lion comes when another calls from the goal.
    pub call_tiles: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Timing {
    Chase { behind: u8, steps: u8 },
    Countdown { turns_each: u8, spare_turns: u8 },
}

/// How near the storm is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Storm {
    /// It has reached a tile, which is below 0 before the start. It gains `steps` of speed each round.
    Chase { tile: i32, steps: u8 },
    /// It breaks after this many turns. Only a record from before stars has this kind.
    Countdown(u8),
}

impl StormTuning {
    pub(super) fn start(self, lions: usize) -> Storm {
        match self.timing {
            Timing::Chase { behind, steps } => Storm::Chase {
                tile: -i32::from(behind),
                steps,
            },
            Timing::Countdown {
                turns_each,
                spare_turns,
            } => Storm::Countdown(
                turns_each
                    .saturating_mul(lions as u8)
                    .saturating_add(spare_turns),
            ),
        }
    }
}

impl Storm {
    /// How far a change pushes the storm back. A loss brings it nearer.
    pub(super) fn steps_back(self, change: Stats) -> i32 {
        match self {
            Self::Chase { .. } => {
                let steps = change.points.unsigned_abs().div_ceil(STARS_A_STEP) as i32;
                steps * change.points.signum() as i32
            }
            Self::Countdown(_) => 0,
        }
    }
}

impl Race {
    /// The lion that is furthest from the goal.
    fn last(&self) -> Seat {
        Seat(
            (0..self.count)
                .min_by_key(|&seat| self.all[seat].tile)
                .unwrap_or(0),
        )
    }

    fn last_tile(&self) -> i32 {
        self.all[self.last().0].tile as i32
    }

    /// The tile that the storm has reached.
    pub(crate) fn storm_tile(&self) -> Option<i32> {
        Some(match self.storm? {
            Storm::Chase { tile, .. } => tile,
            Storm::Countdown(turns) => self.last_tile() - i32::from(turns),
        })
    }

    /// How many steps the storm is behind the last lion.
    pub(super) fn storm_gap(&self) -> Option<usize> {
        Some((self.last_tile() - self.storm_tile()?).max(0) as usize)
    }

    /// How far the storm moves when this round ends. More lions push it back more, so it is faster.
    fn storm_pace(&self, steps: u8) -> i32 {
        i32::from(steps) * self.round as i32 + self.on_the_way().count() as i32
    }

    /// Going together, about how many turns the pride has to spare.
    pub(super) fn spare_turns(&self) -> Option<f64> {
        Some(match self.storm? {
            Storm::Chase { tile, .. } => {
                // A lion that has yet to move in this round is counted as if it had.
                let reach = |seat: usize| {
                    let runner = &self.all[seat];
                    let has_turn = seat >= self.seat.0 || runner.arrived.is_some();
                    runner.tile as f64 / TILES_A_TURN + f64::from(has_turn)
                };
                let last = (0..self.count).map(reach).fold(f64::MAX, f64::min);
                let mean = (0..self.count).map(reach).sum::<f64>() / self.count as f64;
                let is_caught = self.phase == Phase::Over && !self.is_everyone_home();
                (last + mean) / 2.0
                    - f64::from(tile) / TILES_A_TURN
                    - CAUGHT_TURNS * f64::from(is_caught)
            }
            Storm::Countdown(turns) => {
                let needed =
                    |runner: &Runner| 0.5 + (self.goal - runner.tile) as f64 / TILES_A_TURN;
                f64::from(turns) - self.on_the_way().map(needed).sum::<f64>()
            }
        })
    }
}

impl MoveInProgress<'_> {
    /// Moves a chasing storm by what a lion has just won or lost.
    pub(super) fn push_storm(&mut self, change: Stats) {
        let back = self.race.storm.map_or(0, |storm| storm.steps_back(change));
        if let Some(Storm::Chase { tile, .. }) = &mut self.race.storm {
            *tile -= back;
        }
    }

    pub(super) fn hold_storm(&mut self) {
        if let Some(Storm::Countdown(turns)) = &mut self.race.storm {
            *turns = turns.saturating_add(1);
            self.note(EventKind::HeldStorm);
        }
    }

    /// Brings the storm nearer at the end of a turn, and says whether it has broken.
    pub(super) fn advance_storm(&mut self) -> bool {
        let race = &mut *self.race;
        let later = &race.runners()[race.seat.0 + 1..];
        let is_round_over = later.iter().all(|runner| runner.arrived.is_some());
        let has_broken = match race.storm {
            _ if race.round == 0 => false,
            Some(Storm::Countdown(turns)) => {
                race.storm = Some(Storm::Countdown(turns.saturating_sub(1)));
                turns <= 1
            }
            Some(Storm::Chase { tile: from, steps }) if is_round_over => {
                let last = race.last_tile();
                let to = (from + race.storm_pace(steps)).min(last).max(from);
                race.storm = Some(Storm::Chase { tile: to, steps });
                self.note(EventKind::StormMoved { from, to });
                to >= last
            }
            _ => false,
        };
        if has_broken {
            self.note(EventKind::StormBroke);
        }
        has_broken
    }
}

impl Lion {
    /// How near the storm is and, on a line of its own, when it moves.
    pub(crate) fn storm_in_words(&self) -> Option<String> {
        let race = &self.race;
        let name = self.name(race.last());
        Some(match (race.storm?, race.storm_gap()?) {
            _ if race.is_everyone_home() => "Everyone is out of the rain.".into(),
            (_, 0) => format!("The storm is right over {name}!"),
            (Storm::Chase { steps, .. }, gap) => {
                let is_on_the_way = |seat: &Seat| race.all[seat.0].arrived.is_none();
                let last_to_play = self.seats().filter(is_on_the_way).last()?;
                format!(
                    "The storm is {} behind {name}.\nIt moves {} after {}'s turn.",
                    count(gap, "step"),
                    count(race.storm_pace(steps).unsigned_abs() as usize, "step"),
                    self.name(last_to_play)
                )
            }
            (Storm::Countdown(turns), _) => {
                format!("The storm is {} away.", count(turns.into(), "turn"))
            }
        })
    }
}
