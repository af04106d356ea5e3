//! Estimates what the rest of a lane is worth, working backwards from the goal.

use std::sync::OnceLock;

use super::{Advisor, Age, Course, Half, LANE, Path, Race, Runner, SPINNER, Stats, Tile, Trait};
use crate::engine::Seat;

/// How many levels of Stamina are tracked, in lots above the floor. More would change little.
pub(super) const STAMINA_LEVELS: usize = 14;
/// A lane is worked out for a weak lion and a strong one. Other Strengths are interpolated.
const STRENGTHS: [i64; 2] = [200, 1600];
/// Strength gained for each tile to go, as a mean over the rest of the way.
const STRENGTH_PER_TILE: f64 = 8.0;

/// What the coach takes an encounter to bring.
const ENCOUNTER_WORTH: f64 = 1600.0;
/// What the coach takes a friend, or a guide past one setback, to be worth.
const HELP_WORTH: f64 = 1500.0;

const MEAN_SPIN: f64 = 3.5;

/// How many passes it takes for the values of a lane with setbacks to settle.
const PASSES: usize = 12;

/// A table of the points still to come, by tile and level of Stamina.
pub(super) type GainTable = [[f64; STAMINA_LEVELS]; LANE];

/// The points that the rest of a lane should bring a lion of one Strength, apart from events.
pub(super) struct LaneGains(Box<GainLookup>);

/// A function from a tile, a level of Stamina and a lion to the points still to come.
type GainLookup = dyn Fn(usize, usize, &Runner) -> f64 + Send + Sync;

impl LaneGains {
    pub(super) fn new(
        lookup: impl Fn(usize, usize, &Runner) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(lookup))
    }

    pub(super) fn from_table(table: GainTable) -> Self {
        Self::new(move |tile, level, _| table[tile][level])
    }
}

/// The coach's tables of what the rest of each lane is worth, made once for a race.
pub(super) struct LaneEstimate {
    /// By path and Strength.
    gains: [OnceLock<[LaneGains; 2]>; 2],
    /// By path, tile and half: the landings on grassland to come.
    grass: [[[f64; 2]; LANE]; 2],
    /// By path, age, half and advisor (none last): the mean worth of a landing on grassland.
    events: [[[[f64; 6]; 2]; 3]; 2],
}

impl LaneEstimate {
    pub(super) fn new(course: &Course) -> Self {
        let tuning = &course.tuning;
        let encounter: f64 = if course.first_encounters.is_empty() {
            0.0
        } else {
            tuning.in_score(ENCOUNTER_WORTH)
        };
        let mean = |deck: &[usize], advisor: Option<Advisor>| {
            let sum: i64 = deck
                .iter()
                .map(|&event| tuning.worth(course.event_effect(event, advisor).0))
                .sum();
            weighted_mean(
                course.event_chance(),
                sum as f64 / deck.len().max(1) as f64,
                encounter,
            )
        };
        let by_advisor = |deck: &[usize]| {
            std::array::from_fn(|place| mean(deck, Advisor::ALL.get(place).copied()))
        };
        let grass = |path: Path| {
            let mut landings = [[0.0; 2]; LANE];
            for tile in (0..course.goal()).rev() {
                landings[tile] = landings[tile + 1];
                landings[tile][course.half(tile + 1) as usize] +=
                    f64::from(course.tile(path, tile + 1) == Tile::Grassland) / MEAN_SPIN;
            }
            landings
        };
        Self {
            gains: Default::default(),
            grass: Path::ALL.map(grass),
            events: Path::ALL.map(|path| {
                Age::ALL.map(|age| Half::ALL.map(|half| by_advisor(course.deck(path, age, half))))
            }),
        }
    }

    /// The mean worth of one landing on grassland.
    pub(super) fn event(&self, course: &Course, runner: &Runner) -> f64 {
        self.event_in(course, runner, course.half(runner.tile))
    }

    fn event_in(&self, course: &Course, runner: &Runner, half: Half) -> f64 {
        let advisor = runner
            .advisor
            .map_or(Advisor::ALL.len(), |advisor| advisor as usize);
        self.events[runner.lane() as usize][runner.age(course) as usize][half as usize][advisor]
    }

    /// The points that a seat can expect to add to its worth.
    pub(super) fn to_come(&self, course: &Course, race: &Race, seat: Seat) -> f64 {
        let runner = &race.all[seat.0];
        let (Some(path), None) = (runner.path, runner.arrived) else {
            return 0.0;
        };
        let variant = course.tuning.variant.estimate();
        let tile = variant.gains_from(runner);
        let gains = self.gains[path as usize].get_or_init(|| {
            STRENGTHS.map(|strength| {
                variant.lane_gains(&LaneModel {
                    course,
                    path,
                    strength,
                })
            })
        });
        let rivals = race
            .runners()
            .iter()
            .map(|other| other.stats.get(Trait::Strength))
            .sum::<i64>()
            - runner.stats.get(Trait::Strength);
        let forecast = LaneForecast {
            course,
            gains,
            runner,
            rival: rivals as f64 / (race.count - 1) as f64,
        };
        let conversion = if runner.converted {
            0.0
        } else {
            variant.later_conversion(&forecast, tile)
        };
        let events: f64 = Half::ALL
            .into_iter()
            .map(|half| {
                self.grass[path as usize][tile][half as usize] * self.event_in(course, runner, half)
            })
            .sum();

        forecast.gain_after(tile, runner.stats, runner.converted)
            + events
            + variant.power(runner, tile)
            + conversion
            + course.tuning.in_score(HELP_WORTH)
                * (f64::from(runner.friends) + f64::from(runner.has_guide))
            + arrival(course, race, seat)
    }
}

/// An estimate of what one lion will gain on the rest of its lane.
pub(super) struct LaneForecast<'a> {
    pub course: &'a Course,
    gains: &'a [LaneGains; 2],
    pub runner: &'a Runner,
    /// The mean Strength of its rivals.
    rival: f64,
}

impl LaneForecast<'_> {
    /// What the tiles and the battles after a tile should bring.
    pub(super) fn gain_after(&self, tile: usize, stats: Stats, converted: bool) -> f64 {
        let tuning = &self.course.tuning;
        let left = (self.course.goal() - tile) as f64;
        let level = ((stats.get(Trait::Stamina) - tuning.floor()) / Trait::LOT)
            .clamp(0, STAMINA_LEVELS as i64 - 1) as usize;
        let strength = stats.get(Trait::Strength) as f64 + STRENGTH_PER_TILE * left;
        // Odds grow ever more slowly with Strength, and so does its worth.
        let [weak, strong, mine] = [STRENGTHS[0] as f64, STRENGTHS[1] as f64, strength]
            .map(|value| value / (value + 1500.0));
        // After converting, every loss is paid in full, as if Stamina never reached the floor.
        let is_unshielded = converted && self.course.refinements.charges_losses_after_converting;
        let level = if is_unshielded {
            STAMINA_LEVELS - 1
        } else {
            level
        };
        let [low, high] = self
            .gains
            .each_ref()
            .map(|gains| gains.0(tile, level, self.runner));
        let battles = tuning
            .variant
            .estimate()
            .battles(left, strength, self.rival);
        low + (high - low) * (mine - weak) / (strong - weak) + battles
    }
}

/// The arrival bonus to expect, from each rival's lead.
fn arrival(course: &Course, race: &Race, seat: Seat) -> f64 {
    let mine = race.all[seat.0].tile as f64;
    let spread = (course.goal() as f64 - mine).sqrt().max(1.0);
    let beats_me = |rival: &Runner| match rival.arrived {
        Some(_) => 1.0,
        None => 1.0 / (1.0 + ((mine - rival.tile as f64 + MEAN_SPIN / 2.0) / spread).exp()),
    };
    let rivals = race
        .runners()
        .iter()
        .enumerate()
        .filter(|&(other, _)| other != seat.0);
    let place: f64 = rivals.map(|(_, rival)| beats_me(rival)).sum();
    let [better, worse] = [0, 1].map(|down| course.tuning.arrival(place as usize + down) as f64);
    better + (worse - better) * place.fract()
}

/// One lane and one Strength, for which a table of gains is worked out.
pub(super) struct LaneModel<'a> {
    pub course: &'a Course,
    pub path: Path,
    pub strength: i64,
}

impl LaneModel<'_> {
    pub(super) fn tile(&self, place: usize) -> Tile {
        self.course.tile(self.path, place)
    }

    /// A change's worth, with Stamina stopping at the floor, plus what is to come after it.
    pub(super) fn value_after(
        &self,
        ahead: &[f64; STAMINA_LEVELS],
        level: usize,
        change: Stats,
    ) -> f64 {
        let tuning = &self.course.tuning;
        let next = level as isize + stamina_lots(change);
        tuning.worth(change) as f64
            + tuning.rate() as f64 * (-next).max(0) as f64
            + ahead[next.clamp(0, STAMINA_LEVELS as isize - 1) as usize]
    }

    /// What landing on a tile is worth with all that follows, if the lion stays there.
    pub(super) fn plain_landing_value(&self, gains: &GainTable, tile: usize, level: usize) -> f64 {
        let tuning = &self.course.tuning;
        let with_effect = self.value_after(&gains[tile], level, tuning.effect(self.tile(tile)));
        match self.tile(tile) {
            Tile::Challenge => weighted_mean(tuning.riddle_chance, with_effect, gains[tile][level]),
            _ => with_effect,
        }
    }

    /// The gains of a lion that goes as far as it spins. Setbacks make loops, so it takes many passes.
    pub(super) fn gains_with_setbacks(&self) -> LaneGains {
        let tuning = &self.course.tuning;
        let goal = self.course.goal();
        let landing = |gains: &GainTable, from: usize, to: usize, level: usize| {
            let back = match self.tile(to) {
                Tile::Hyenas => from,
                Tile::Graveyard => to.saturating_sub(tuning.graveyard_tiles.into()),
                _ => return self.plain_landing_value(gains, to, level),
            };
            self.value_after(&gains[back], level, tuning.effect(self.tile(to)))
        };
        let mut gains = [[0.0; STAMINA_LEVELS]; LANE];
        for _ in 0..PASSES {
            for tile in (0..goal).rev() {
                for level in 0..STAMINA_LEVELS {
                    let spins = (1..=SPINNER)
                        .map(|spin| landing(&gains, tile, (tile + spin).min(goal), level));
                    gains[tile][level] = spins.sum::<f64>() / SPINNER as f64;
                }
            }
        }
        LaneGains::from_table(gains)
    }
}

/// How many levels of Stamina a change is.
pub(super) fn stamina_lots(change: Stats) -> isize {
    (change.get(Trait::Stamina) / Trait::LOT) as isize
}

/// The mean of `hit` and `miss`, where `hit` has the given percent chance.
pub(super) fn weighted_mean(percent: u8, hit: f64, miss: f64) -> f64 {
    miss + (hit - miss) * f64::from(percent) / 100.0
}
