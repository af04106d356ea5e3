//! What the rest of a lane is worth: an estimate, worked backwards from the goal.

use std::sync::OnceLock;

use super::hand_values::HandValues;
use super::tuning::odds;
use super::{
    Advisor, Age, Course, GOAL, Half, LANE, Path, Race, Runner, SPINNER, Stats, Tile, Trait,
};
use crate::engine::Seat;

/// Stamina is tracked in lots above the floor, up to this many. More changes little.
const LEVELS: usize = 14;
/// A lane is worked out for a weak lion and a strong one. Others lie in between.
const STRENGTHS: [i64; 2] = [200, 1600];
/// Strength gained for each tile to go, as a mean over the rest of the way.
const GROWTH: f64 = 8.0;
/// What battles are worth for each tile to go, to a lion that wins them all.
const BATTLES: f64 = 100.0;
/// About how much of a lane's gain comes as traits, which a later conversion could sell.
const TRAIT_SHARE: f64 = 0.5;
/// What a spin of waiting for an advisor's power costs, and what the power is worth a tile.
const WAITING: f64 = 500.0;
const POWER: f64 = 200.0;
/// The lots of traits that a tile brings in Legends, the trail on which a patient lion can hope to
/// convert them, and about how many tiles it takes to find one.
const LOTS_A_TILE: f64 = 0.8;
const BEST_TRAIL: f64 = 3.3;
const TRAIL_TILES: f64 = 11.0;
/// The mean spin.
const PACE: f64 = 3.5;

type Gains = [[f64; LEVELS]; LANE];

/// What the tiles after each tile should bring a lion of one Strength, events aside.
enum Ahead {
    /// By tile and Stamina.
    Spun(Box<Gains>),
    Held(HandValues),
}

pub(super) struct LaneEstimate {
    /// By path and Strength.
    gains: [OnceLock<[Ahead; 2]>; 2],
    /// By path, tile and half: the landings on grassland to come.
    grass: [[[f64; 2]; LANE]; 2],
    /// By path, age, half and advisor (none last): the mean worth of a landing on grassland.
    events: [[[[f64; 6]; 2]; 3]; 2],
}

impl LaneEstimate {
    pub(super) fn new(course: &Course) -> Self {
        let tuning = &course.tuning;
        let mean = |deck: &[usize], advisor: Option<Advisor>| {
            let sum: i64 =
                deck.iter().map(|&event| tuning.worth(course.event_effect(event, advisor).0)).sum();
            sum as f64 / deck.len().max(1) as f64 * f64::from(tuning.event_chance) / 100.0
        };
        let by_advisor = |deck: &[usize]| {
            std::array::from_fn(|place| mean(deck, Advisor::ALL.get(place).copied()))
        };
        let grass = |path: Path| {
            let mut landings = [[0.0; 2]; LANE];
            for tile in (0..course.goal()).rev() {
                landings[tile] = landings[tile + 1];
                landings[tile][course.half(tile + 1) as usize] +=
                    f64::from(course.tile(path, tile + 1) == Tile::Grassland) / PACE;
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
        let advisor = runner.advisor.map_or(Advisor::ALL.len(), |advisor| advisor as usize);
        self.events[runner.lane() as usize][runner.age(course) as usize][half as usize][advisor]
    }

    /// The points that a seat can expect to add to its worth.
    pub(super) fn to_come(&self, course: &Course, race: &Race, seat: Seat) -> f64 {
        let runner = &race.all[seat.0];
        let Some(path) = runner.path.filter(|_| runner.arrived.is_none()) else { return 0.0 };
        let tile = if course.tuning.legends.is_some() {
            runner.furthest.max(runner.tile)
        } else {
            runner.tile
        };
        let gains = self.gains[path as usize]
            .get_or_init(|| STRENGTHS.map(|strength| gains(course, path, strength)));
        let rivals =
            race.runners().iter().map(|other| other.stats.get(Trait::Strength)).sum::<i64>()
                - runner.stats.get(Trait::Strength);
        let prospects =
            Prospects { course, gains, runner, rival: rivals as f64 / (race.count - 1) as f64 };
        let conversion =
            if runner.converted || course.is_revised() && course.tuning.legends.is_none() {
                0.0
            } else {
                prospects.later_conversion(runner.stats, tile)
            };
        let events: f64 = Half::ALL
            .into_iter()
            .map(|half| {
                self.grass[path as usize][tile][half as usize] * self.event_in(course, runner, half)
            })
            .sum();
        let power = match runner.advisor.and(course.tuning.tactics()) {
            Some(_) => (POWER * (GOAL - tile) as f64 - WAITING * f64::from(runner.wait)).max(0.0),
            None => 0.0,
        };
        prospects.from(tile, runner.stats, runner.converted)
            + events
            + power
            + conversion
            + arrival(course, race, seat)
    }
}

/// One lane, for a lion whose rivals have this mean Strength.
struct Prospects<'a> {
    course: &'a Course,
    gains: &'a [Ahead; 2],
    runner: &'a Runner,
    rival: f64,
}

impl Prospects<'_> {
    /// What the tiles and the battles after a tile should bring.
    fn from(&self, tile: usize, stats: Stats, converted: bool) -> f64 {
        let tuning = &self.course.tuning;
        let left = (self.course.goal() - tile) as f64;
        let level = ((stats.get(Trait::Stamina) - tuning.floor()) / Trait::LOT)
            .clamp(0, LEVELS as i64 - 1) as usize;
        let strength = stats.get(Trait::Strength) as f64 + GROWTH * left;
        // Odds grow ever more slowly with Strength, and so does its worth.
        let [weak, strong, mine] = [STRENGTHS[0] as f64, STRENGTHS[1] as f64, strength]
            .map(|value| value / (value + 1500.0));
        // After converting, the floor shields nothing, as if Stamina were endless.
        let level = if converted && self.course.is_revised() { LEVELS - 1 } else { level };
        let [low, high] = self.gains.each_ref().map(|ahead| match ahead {
            Ahead::Spun(gains) => gains[tile][level],
            Ahead::Held(hand_values) => hand_values.from(tile, self.runner.held, self.runner.trail),
        });
        let battles = if tuning.legends.is_some() {
            BATTLES * left * (strength / (strength + self.rival + 1.0) - 0.5)
        } else {
            0.0
        };
        low + (high - low) * (mine - weak) / (strong - weak) + battles
    }

    /// The most that converting on some later turn should add.
    fn later_conversion(&self, stats: Stats, tile: usize) -> f64 {
        let tuning = &self.course.tuning;
        let sale = tuning.conversion(stats, tuning.rate());
        if let Some(tactics) = tuning.tactics() {
            let left = (GOAL - tile) as f64;
            let lots = tuning.conversion(stats, 1).points as f64 + LOTS_A_TILE * left / 2.0;
            return lots
                * f64::from(tactics.trail_premium)
                * BEST_TRAIL
                * (1.0 - (-left / TRAIL_TILES).exp());
        }
        let rate = tuning.rate().max(1) as f64;
        let now = self.from(tile, stats, false);
        let gain_at = |later: usize| {
            let kept = self.from(later, stats, false);
            let traits = sale.points as f64 + (now - kept) * TRAIT_SHARE;
            traits * (tuning.rate_at(later) as f64 / rate - 1.0)
                + self.from(later, stats.plus(sale), true)
                - kept
        };
        // A lion cannot pick its tile, so each moment is the mean of two within a spin's reach.
        let moment = |first: usize| (gain_at(first) + gain_at(first + 3)) / 2.0;
        (tile + 2..GOAL - 3).step_by(6).map(moment).fold(0.0, f64::max)
    }
}

/// The arrival bonus to expect, from each rival's lead.
fn arrival(course: &Course, race: &Race, seat: Seat) -> f64 {
    let mine = race.all[seat.0].tile as f64;
    let spread = (course.goal() as f64 - mine).sqrt().max(1.0);
    let beats_me = |rival: &Runner| match rival.arrived {
        Some(_) => 1.0,
        None => 1.0 / (1.0 + ((mine - rival.tile as f64 + PACE / 2.0) / spread).exp()),
    };
    let rivals = race.runners().iter().enumerate().filter(|&(other, _)| other != seat.0);
    let place: f64 = rivals.map(|(_, rival)| beats_me(rival)).sum();
    let [better, worse] = [0, 1].map(|down| course.tuning.arrival(place as usize + down) as f64);
    better + (worse - better) * place.fract()
}

fn gains(course: &Course, path: Path, strength: i64) -> Ahead {
    let tuning = &course.tuning;
    let rate = tuning.rate() as f64;
    let lots = |change: Stats| (change.get(Trait::Stamina) / Trait::LOT) as isize;
    // A change's worth, with Stamina stopping at the floor, plus what is to come from a tile.
    let after = |ahead: &[f64; LEVELS], level: usize, change: Stats| {
        let next = level as isize + lots(change);
        tuning.worth(change) as f64
            + rate * (-next).max(0) as f64
            + ahead[next.clamp(0, LEVELS as isize - 1) as usize]
    };
    let mix = |percent: u8, hit: f64, miss: f64| miss + (hit - miss) * f64::from(percent) / 100.0;
    let landing = |gains: &Gains, from: usize, to: usize, level: usize| -> f64 {
        let kind = course.tile(path, to);
        let here = |change: Stats| after(&gains[to], level, change);
        let best = |changes: &mut dyn Iterator<Item = f64>| changes.fold(f64::MIN, f64::max);
        match (kind, &tuning.legends) {
            (Tile::Hyenas, None) => after(&gains[from], level, tuning.effect(kind)),
            (Tile::Graveyard, None) => after(
                &gains[to.saturating_sub(tuning.graveyard_tiles.into())],
                level,
                tuning.effect(kind),
            ),
            (Tile::Hyenas, Some(legends)) => {
                let fought = mix(
                    odds(strength, legends.hyena_strength),
                    here(legends.fight),
                    here(legends.fight.plus(tuning.effect(kind))),
                );
                fought.max(here(tuning.effect(kind)))
            }
            (Tile::Challenge, _) => {
                mix(tuning.riddle_chance(false), here(tuning.effect(kind)), gains[to][level])
            }
            (Tile::PlayFight, Some(legends)) if legends.tactics.is_some() => {
                mix(50, here(legends.play_won), here(legends.play_drawn))
            }
            (Tile::PlayFight, Some(legends)) => {
                mix(legends.tell_chance, here(legends.play_won), gains[to][level])
            }
            (Tile::Lesson, Some(legends)) => best(&mut legends.lessons.into_iter().map(here)),
            (Tile::Hunt, Some(legends)) => best(&mut legends.hunts.values().map(|hunt| {
                mix(odds(strength, hunt.strength), here(hunt.caught), here(hunt.missed))
            })),
            (Tile::Shortcut, Some(legends)) => {
                after(&gains[(to + usize::from(legends.leap_tiles)).min(GOAL)], level, legends.leap)
                    .max(here(legends.rest))
            }
            _ => here(tuning.effect(kind)),
        }
    };
    let mut gains = [[0.0; LEVELS]; LANE];
    if let Some(tactics) = tuning.tactics() {
        let worth = std::array::from_fn(|tile| landing(&gains, tile, tile, LEVELS - 1));
        return Ahead::Held(HandValues::new(&course.lanes[path as usize], tactics, worth));
    }
    match &tuning.legends {
        // Nothing happens twice, so one pass does, and a landing is worth the same from anywhere.
        Some(legends) => {
            let mut landings = [[0.0; LEVELS]; LANE + SPINNER + 1];
            for tile in (0..GOAL).rev() {
                for level in 0..LEVELS {
                    let affordable = level as isize + lots(legends.shift) >= 0;
                    let best = |spin: usize| {
                        let shifts = [spin - 1, spin + 1]
                            .into_iter()
                            .filter(|&tiles| affordable && tiles > 0);
                        shifts
                            .map(|tiles| after(&landings[tile + tiles], level, legends.shift))
                            .fold(landings[tile + spin][level], f64::max)
                    };
                    gains[tile][level] = (1..=SPINNER).map(best).sum::<f64>() / SPINNER as f64;
                }
                landings[tile] = std::array::from_fn(|level| landing(&gains, tile, tile, level));
            }
        }
        // Setbacks make loops, so the pass is repeated until it has settled.
        None => {
            for (tile, level) in (0..12)
                .flat_map(|_| (0..course.goal()).rev())
                .flat_map(|tile| (0..LEVELS).map(move |level| (tile, level)))
            {
                let spins = (1..=SPINNER)
                    .map(|spin| landing(&gains, tile, (tile + spin).min(course.goal()), level));
                gains[tile][level] = spins.sum::<f64>() / SPINNER as f64;
            }
        }
    }
    Ahead::Spun(Box::new(gains))
}
