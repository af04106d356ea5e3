//! All that only a record of rules 1 needs, to replay, resume and be reviewed. No new game uses it.

use serde::{Deserialize, Serialize};

use super::estimate::{LaneForecast, LaneGains, LaneModel, STAMINA_LEVELS, stamina_lots};
use super::step::MoveInProgress;
use super::variant::{Edition, Legends};
use super::{
    Advisor, Course, EventKind, GOAL, Hand, LANE, Lion, Move, Race, Runner, SPINNER, Shift, Stats,
};
use crate::engine::{Contest, Game, IllegalMove, RulesVersion};

/// About how much of a lane's gain comes as traits, which a later conversion could sell.
const TRAIT_SHARE: f64 = 0.5;

/// The rules that version 2 added to every variant. All are off under rules 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Refinements {
    /// An event does not repeat while another is left.
    pub avoids_repeated_events: bool,
    /// A typed answer may have a slip, a plural or a lead-in.
    pub forgives_answers: bool,
    pub allows_passing_riddles: bool,
    /// Counseling asks nothing when no advisor is free, or it is too late for one to matter.
    pub skips_useless_counsel: bool,
    /// After converting, whatever would take a trait below its floor is taken from the points.
    pub charges_losses_after_converting: bool,
}

impl Refinements {
    pub(super) fn of(version: RulesVersion) -> Self {
        let has_them = version > RulesVersion(1);
        Self {
            avoids_repeated_events: has_them,
            forgives_answers: has_them,
            allows_passing_riddles: has_them,
            skips_useless_counsel: has_them,
            charges_losses_after_converting: has_them,
        }
    }
}

/// Legends under rules 1, in which a lion holds no moves, and may pay to shift its spin by a tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ShiftedSpins {
    /// The price of a shift.
    shift: Stats,
    /// What converting adds to a lot for each tile still to go.
    premium: u8,
    tell_chance: u8,
}

/// How many tiles a choice after a spin moves the lion.
fn distance(spin: usize, mv: &Move) -> Option<usize> {
    match mv {
        Move::Pass => Some(spin),
        Move::Shift(Shift::Shorter) => Some(spin - 1),
        Move::Shift(Shift::Longer) => Some(spin + 1),
        _ => None,
    }
}

impl Edition for ShiftedSpins {
    fn is_sound(&self) -> bool {
        true
    }

    fn starting_hand(&self) -> [u8; 2] {
        [0, 0]
    }

    fn conversion_premium(&self, runner: &Runner) -> i64 {
        i64::from(self.premium) * (GOAL - runner.tile) as i64
    }

    fn tell_chance(&self) -> u8 {
        self.tell_chance
    }

    fn spin_options(&self, race: &Race, course: &Course, spin: usize) -> Vec<Move> {
        let leads_elsewhere = |mv: &Move| {
            distance(spin, mv)
                .is_some_and(|tiles| tiles > 0 && race.ahead(tiles) != race.ahead(spin))
        };
        let mut options = vec![Move::Pass];
        if race.affords(course, self.shift) {
            let shifts = [Shift::Shorter, Shift::Longer].map(Move::Shift);
            options.extend(shifts.into_iter().filter(leads_elsewhere));
        }
        options
    }

    fn spin_target(&self, race: &Race, spin: usize, mv: &Move) -> Option<usize> {
        Some(race.ahead(distance(spin, mv)?))
    }

    fn play_spin(
        &self,
        step: &mut MoveInProgress,
        spin: usize,
        mv: &Move,
    ) -> Result<(), IllegalMove> {
        let tiles = distance(spin, mv).ok_or_else(IllegalMove::out_of_turn)?;
        if tiles != spin {
            step.grant(EventKind::Shifted(tiles), self.shift);
        }
        step.advance(tiles);
        Ok(())
    }

    fn before_landing(&self, _: &mut MoveInProgress, _: bool) {}

    fn play_prize(&self, legends: &Legends, _: Hand, mine: Hand, theirs: Hand) -> Stats {
        if mine.beats(theirs) {
            legends.play_won
        } else {
            Stats::default()
        }
    }

    fn shows_trails(&self) -> bool {
        false
    }

    fn contest(&self, contest: Contest) -> Contest {
        Contest {
            title: contest.title + ", first rules",
            ..contest
        }
    }

    fn conversion_offer(&self, rate: &str) -> String {
        format!("You may convert once: {rate} per 100 here, and less further on.")
    }

    fn advisor_power(&self, _: Advisor) -> Option<String> {
        None
    }

    fn spin_question(&self, game: &Lion, spin: usize) -> String {
        format!("{} spun {spin}. How far?", game.name(game.race.seat))
    }

    fn spin_move_name(&self, _: &Race, _: &Course, spin: usize, mv: &Move) -> Option<String> {
        Some(format!("Move {}", distance(spin, mv)?))
    }

    fn spin_terms(&self, game: &Lion, spin: usize, mv: &Move) -> Option<String> {
        let to = self.spin_target(&game.race, spin, mv)?;
        let rival = game
            .race
            .rival_on(to)
            .map(|rival| format!(", meet {}", game.name(rival)));
        let price = if *mv == Move::Pass {
            "free".into()
        } else {
            game.change_in_words(self.shift)
        };
        Some(format!(
            "{}{}; {price}",
            game.landing_name(to),
            rival.unwrap_or_default()
        ))
    }

    fn play_tell(&self, _: &Legends, _: &Lion, tell: Hand) -> String {
        format!("looks ready to throw {}.", tell.name())
    }

    fn play_terms(
        &self,
        legends: &Legends,
        game: &Lion,
        tell: Hand,
        throw: Hand,
    ) -> Option<String> {
        let chance = if throw.beats(tell) {
            self.tell_chance
        } else {
            100_u8.saturating_sub(self.tell_chance) / 2
        };
        Some(format!(
            "{chance}% to win {}",
            game.change_in_words(legends.play_won)
        ))
    }

    fn play_odds(&self, _: &Legends) -> (u8, Stats) {
        (self.tell_chance, Stats::default())
    }

    /// Nothing happens twice, so one pass does, and a landing is worth the same from anywhere.
    fn lane_gains(&self, legends: &Legends, lane: &LaneModel) -> LaneGains {
        let mut gains = [[0.0; STAMINA_LEVELS]; LANE];
        let mut landings = [[0.0; STAMINA_LEVELS]; LANE + SPINNER + 1];
        for tile in (0..GOAL).rev() {
            for level in 0..STAMINA_LEVELS {
                let can_shift = level as isize + stamina_lots(self.shift) >= 0;
                let best = |spin: usize| {
                    [spin - 1, spin + 1]
                        .into_iter()
                        .filter(|&tiles| can_shift && tiles > 0)
                        .map(|tiles| lane.value_after(&landings[tile + tiles], level, self.shift))
                        .fold(landings[tile + spin][level], f64::max)
                };
                gains[tile][level] = (1..=SPINNER).map(best).sum::<f64>() / SPINNER as f64;
            }
            landings[tile] =
                std::array::from_fn(|level| legends.landing_value(lane, &gains, tile, level));
        }
        LaneGains::from_table(gains)
    }

    fn power(&self, _: &Runner, _: usize) -> f64 {
        0.0
    }

    fn later_conversion(&self, forecast: &LaneForecast, tile: usize) -> f64 {
        later_conversion(forecast, tile)
    }
}

/// The most that converting on some later turn should add, where later losses are then free.
pub(super) fn later_conversion(forecast: &LaneForecast, tile: usize) -> f64 {
    let tuning = &forecast.course.tuning;
    let stats = forecast.runner.stats;
    let sale = tuning.conversion(stats, tuning.rate());
    let rate = tuning.rate().max(1) as f64;
    let now = forecast.gain_after(tile, stats, false);
    let gain_at = |later: usize| {
        let kept = forecast.gain_after(later, stats, false);
        let traits = sale.points as f64 + (now - kept) * TRAIT_SHARE;
        let later_rate = tuning.rate_for(&Runner {
            tile: later,
            ..*forecast.runner
        });
        traits * (later_rate as f64 / rate - 1.0)
            + forecast.gain_after(later, stats.plus(sale), true)
            - kept
    };
    // A lion cannot pick its tile, so each moment is the mean of two within a spin's reach.
    let moment = |first: usize| (gain_at(first) + gain_at(first + 3)) / 2.0;
    (tile + 2..GOAL - 3)
        .step_by(SPINNER)
        .map(moment)
        .fold(0.0, f64::max)
}
