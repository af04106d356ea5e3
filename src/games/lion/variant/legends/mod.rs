//! Legends: battles, hunts, lessons and shortcuts, on tiles that pay only once.

mod estimate;
mod hand_values;
mod rules;
mod trails;
mod wording;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::trails::Trails;
use crate::engine::{Contest, IllegalMove};
use crate::games::lion::board::Stretches;
use crate::games::lion::estimate::{LaneForecast, LaneGains, LaneModel};
use crate::games::lion::rules_1::ShiftedSpins;
use crate::games::lion::step::MoveInProgress;
use crate::games::lion::tuning::ByPath;
use crate::games::lion::{Advisor, Course, Hand, Lion, Move, Prey, Race, Runner, Stance, Stats};

/// The Legends variant, with the numbers of `assets/lion/legends.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Legends {
    /// A record of rules 1 has none, and plays by `shifted_spins`.
    #[serde(rename = "tactics")]
    trails: Option<Trails>,
    #[serde(flatten)]
    shifted_spins: ShiftedSpins,
    fight: Stats,
    clue: Stats,
    hyena_strength: u16,
    clue_chance: u8,
    arrival: Vec<u16>,
    push_back: u8,
    spar: Attack,
    charge: Attack,
    pub play_won: Stats,
    pub play_drawn: Stats,
    lessons: [Stats; 3],
    leap_tiles: u8,
    leap: Stats,
    rest: Stats,
    hunts: BTreeMap<Prey, Hunt>,
    boosts: BTreeMap<Advisor, Boost>,
    lanes: ByPath<Stretches>,
}

/// One way to attack in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Attack {
    stake: u16,
    /// Multiplies the attacker's Strength.
    might: u8,
    price: Stats,
}

/// How hard one kind of prey is to catch, and what each outcome brings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Hunt {
    strength: u16,
    caught: Stats,
    missed: Stats,
}

/// What an advisor adds to a good event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Boost {
    gift: Stats,
    percent: u8,
}

impl Legends {
    fn edition(&self) -> &dyn Edition {
        match &self.trails {
            Some(trails) => trails,
            None => &self.shifted_spins,
        }
    }

    fn attack(&self, stance: Stance) -> Attack {
        match stance {
            Stance::Spar => self.spar,
            Stance::Charge => self.charge,
        }
    }
}

/// The percent chance that one strength beats another. No contest is a certainty.
fn strength_odds(mine: i64, theirs: impl Into<i64>) -> u8 {
    (mine * 100 / (mine + theirs.into()).max(1)).clamp(5, 95) as u8
}

/// The parts of Legends that differ between versions of the rules.
///
/// They are how a spin becomes a move, the play-fight, and what converting pays. A method that is
/// also in one of the variant traits means the same here.
pub(in crate::games::lion) trait Edition {
    fn is_sound(&self) -> bool;
    fn starting_hand(&self) -> [u8; 2];
    fn conversion_premium(&self, runner: &Runner) -> i64;
    fn tell_chance(&self) -> u8;
    /// The choices after a spin.
    fn spin_options(&self, race: &Race, course: &Course, spin: usize) -> Vec<Move>;
    /// The tile that a choice after a spin leads to.
    fn spin_target(&self, race: &Race, spin: usize, mv: &Move) -> Option<usize>;
    /// Makes a choice after a spin.
    fn play_spin(
        &self,
        step: &mut MoveInProgress,
        spin: usize,
        mv: &Move,
    ) -> Result<(), IllegalMove>;
    /// Called at each landing, before the tile takes effect. A find is a new, good, special tile.
    fn before_landing(&self, step: &mut MoveInProgress, is_find: bool);
    /// What a play-fight brings when it is not drawn.
    fn play_prize(&self, legends: &Legends, tell: Hand, mine: Hand, theirs: Hand) -> Stats;

    fn shows_trails(&self) -> bool;
    fn contest(&self, contest: Contest) -> Contest;
    fn conversion_offer(&self, rate: &str) -> String;
    /// The sentence about an advisor's power, if advisors have one.
    fn advisor_power(&self, advisor: Advisor) -> Option<String>;
    fn spin_question(&self, game: &Lion, spin: usize) -> String;
    fn spin_move_name(
        &self,
        race: &Race,
        course: &Course,
        spin: usize,
        mv: &Move,
    ) -> Option<String>;
    fn spin_terms(&self, game: &Lion, spin: usize, mv: &Move) -> Option<String>;
    /// What the playmate's tell means, as the end of a sentence about the playmate.
    fn play_tell(&self, legends: &Legends, game: &Lion, tell: Hand) -> String;
    fn play_terms(&self, legends: &Legends, game: &Lion, tell: Hand, throw: Hand)
    -> Option<String>;

    /// A play-fight's percent chance of a win with the sensible throw, and what it brings otherwise.
    fn play_odds(&self, legends: &Legends) -> (u8, Stats);
    fn lane_gains(&self, legends: &Legends, lane: &LaneModel) -> LaneGains;
    fn power(&self, runner: &Runner, tile: usize) -> f64;
    fn later_conversion(&self, forecast: &LaneForecast, tile: usize) -> f64;
}
