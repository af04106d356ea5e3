//! The three ways to play. Each is a type in a file of its own.
//!
//! The rest of the game never asks which variant it is. It calls [`VariantRules`],
//! [`VariantWording`] and [`VariantEstimate`], whose default methods are the plain race.

mod classic;
mod family;
mod legends;

use serde::{Deserialize, Serialize};

use self::classic::Classic;
pub(super) use self::family::Family;
pub(super) use self::legends::{Edition, Legends};
use super::board::Stretches;
use super::estimate::{LaneForecast, LaneGains, LaneModel};
use super::race::Attempt;
use super::stars::Stars;
use super::step::{Landing, MoveInProgress};
use super::tuning::ByPath;
use super::{Advisor, Course, GOAL, Lion, Mode, Move, Page, Race, Runner, Stats, rules_1};
use crate::engine::{Contest, IllegalMove};

/// Which variant a race is, with the numbers that only that variant has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredVariant", into = "StoredVariant")]
pub(crate) enum Variant {
    Classic,
    Legends(Box<Legends>),
    Family(Family),
}

impl Variant {
    pub(super) fn rules(&self) -> &dyn VariantRules {
        match self {
            Self::Classic => &Classic,
            Self::Legends(legends) => legends.as_ref(),
            Self::Family(family) => family,
        }
    }

    pub(super) fn wording(&self) -> &dyn VariantWording {
        match self {
            Self::Classic => &Classic,
            Self::Legends(legends) => legends.as_ref(),
            Self::Family(family) => family,
        }
    }

    pub(super) fn estimate(&self) -> &dyn VariantEstimate {
        match self {
            Self::Classic => &Classic,
            Self::Legends(legends) => legends.as_ref(),
            Self::Family(family) => family,
        }
    }
}

/// A variant as a record holds it: a table under its name, or no table for Classic.
#[derive(Serialize, Deserialize)]
struct StoredVariant {
    legends: Option<Box<Legends>>,
    family: Option<Family>,
}

impl TryFrom<StoredVariant> for Variant {
    type Error = &'static str;

    fn try_from(stored: StoredVariant) -> Result<Self, Self::Error> {
        match (stored.legends, stored.family) {
            (None, None) => Ok(Self::Classic),
            (Some(legends), None) => Ok(Self::Legends(legends)),
            (None, Some(family)) => Ok(Self::Family(family)),
            (Some(_), Some(_)) => Err("a race cannot be both Legends and Family"),
        }
    }
}

impl From<Variant> for StoredVariant {
    fn from(variant: Variant) -> Self {
        match variant {
            Variant::Classic => Self {
                legends: None,
                family: None,
            },
            Variant::Legends(legends) => Self {
                legends: Some(legends),
                family: None,
            },
            Variant::Family(family) => Self {
                legends: None,
                family: Some(family),
            },
        }
    }
}

/// How a player answers a riddle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RiddleStyle {
    /// The other players may still count an answer that was marked wrong.
    Typed,
    MultipleChoice,
}

/// What a variant changes in the rules of a race.
pub(super) trait VariantRules {
    fn mode(&self) -> Mode;

    /// Whether its own numbers can be played with. A record may have been edited.
    fn is_sound(&self) -> bool {
        true
    }

    /// The last tile of each lane.
    fn goal(&self) -> usize {
        GOAL
    }

    /// Lanes to deal in place of the tuning's own.
    fn lanes(&self) -> Option<&ByPath<Stretches>> {
        None
    }

    /// The points for arriving first, second and so on.
    fn arrival_bonuses(&self) -> &[u16] {
        &[]
    }

    /// `None` unless the race is scored in stars.
    fn stars(&self) -> Option<Stars> {
        None
    }

    /// Whether the last lion on the way may leave its spins to chance, since they hold no choice.
    fn allows_hurrying(&self) -> bool {
        false
    }

    /// The moves that every lion holds at the start. 0 is none.
    fn starting_hand(&self) -> [u8; 2] {
        [0, 0]
    }

    fn riddle_style(&self) -> RiddleStyle {
        RiddleStyle::Typed
    }

    /// Whether events meant for one age are in the deck.
    fn has_age_events(&self) -> bool {
        false
    }

    /// Whether Counseling offers an advisor to a lion that is within one spin of the goal.
    fn offers_late_advisor(&self) -> bool {
        false
    }

    /// A good event's points with what an advisor adds, if the advisor adds anything.
    fn boosted_event(&self, _points: i64, _: Advisor) -> Option<Stats> {
        None
    }

    fn allows_conversion(&self) -> bool {
        true
    }

    /// The extra points for each lot of traits, if this lion converted now.
    fn conversion_premium(&self, _: &Runner) -> i64 {
        0
    }

    /// Whether a tile has nothing more to give this lion.
    fn is_used_up(&self, _: &Runner, _tile: usize) -> bool {
        false
    }

    /// The percent chance that a playmate throws the hand that it showed.
    fn tell_chance(&self) -> u8 {
        0
    }

    /// The percent chance that an attempt succeeds. Every variant has riddles.
    fn odds(&self, _: &Race, course: &Course, _: Attempt) -> u8 {
        course.tuning.riddle_chance
    }

    /// What the lion to act may choose from, apart from typing an answer.
    fn options(&self, race: &Race, course: &Course) -> Vec<Move> {
        race.common_options(course)
    }

    /// The tile that a choice leads to, if it is a choice of where to go.
    fn target(&self, race: &Race, mv: &Move) -> Option<usize> {
        race.common_target(mv)
    }

    /// Makes a move. One that does not fit the phase is refused, and changes nothing.
    fn make(&self, step: &mut MoveInProgress, mv: &Move) -> Result<(), IllegalMove> {
        step.make_common(mv)
    }

    /// The lion has walked to a tile, which has yet to take effect.
    fn after_walk(&self, step: &mut MoveInProgress) {
        step.enter_tile();
    }

    /// The tile takes effect.
    fn land(&self, step: &mut MoveInProgress, landing: Landing) {
        step.land_on(landing.tile);
    }
}

/// What a variant tells and shows the player.
pub(super) trait VariantWording {
    /// What follows the pack's title, such as " · Legends".
    fn title_suffix(&self) -> &'static str;

    /// What an advisor would do for the player to act.
    fn advisor_summary(&self, game: &Lion, advisor: Advisor) -> String {
        game.protection(advisor)
    }

    /// The leaderboard for a race with this many players, from the one for its mode and pack.
    fn contest(&self, contest: Contest, players: usize) -> Contest;

    /// The pages of the turn menu.
    fn pages(&self) -> &'static [Page] {
        &Page::ALL
    }

    fn shows_win_chances(&self) -> bool {
        true
    }

    fn shows_trails(&self) -> bool {
        false
    }

    /// The offer to convert traits early, at a rate that is already in words.
    fn conversion_offer(&self, rate: &str) -> String {
        format!("Once a game, you may convert them early, at {rate} for each 100.")
    }

    /// The question of a phase that only this variant has.
    fn question(&self, _: &Lion) -> Option<String> {
        None
    }

    /// The name of a move that only this variant has.
    fn move_name(&self, _: &Race, _: &Course, _: &Move) -> Option<String> {
        None
    }

    /// The price and the odds of a move that only this variant has.
    fn terms(&self, _: &Lion, _: &Move) -> Option<String> {
        None
    }
}

/// What a variant changes in the coach's estimate of the rest of a race. All values are in points.
pub(super) trait VariantEstimate {
    /// The tile after which a lion still has something to gain.
    fn gains_from(&self, runner: &Runner) -> usize {
        runner.tile
    }

    fn lane_gains(&self, lane: &LaneModel) -> LaneGains {
        lane.gains_with_setbacks()
    }

    /// What battles should bring a lion of some Strength against rivals of a mean Strength.
    fn battles(&self, _tiles_left: f64, _strength: f64, _rival_strength: f64) -> f64 {
        0.0
    }

    /// What the advisor's power should bring from a tile on.
    fn power(&self, _: &Runner, _tile: usize) -> f64 {
        0.0
    }

    /// The most that converting on some later turn should add.
    fn later_conversion(&self, forecast: &LaneForecast, tile: usize) -> f64 {
        if forecast.course.refinements.charges_losses_after_converting {
            0.0
        } else {
            rules_1::later_conversion(forecast, tile)
        }
    }
}

/// Splits a leaderboard by the number of players, for a variant in which that changes the scores.
fn by_player_count(contest: Contest, players: usize) -> Contest {
    if players <= 2 {
        return contest;
    }
    Contest {
        id: format!("{}/{players}", contest.id),
        title: format!("{}, {players} players", contest.title),
    }
}
