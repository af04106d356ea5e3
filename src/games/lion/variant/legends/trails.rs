//! How a lion moves in Legends: a hand of three moves, trails of good tiles, and advisors' powers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::hand_values::HandValues;
use super::{Edition, Legends};
use crate::engine::{Contest, Game, IllegalMove};
use crate::games::lion::estimate::{LaneForecast, LaneGains, LaneModel, STAMINA_LEVELS};
use crate::games::lion::ideas::FIRST_POWER_SPIN;
use crate::games::lion::step::MoveInProgress;
use crate::games::lion::{
    Advisor, Course, EventKind, GOAL, Hand, LANE, LONGEST_TRAIL, Lion, Move, Phase, Race, Runner,
    SPINNER, Stats, Tile,
};
use crate::text;

/// What the coach takes a spin of waiting for an advisor's power to cost.
const WAIT_COST: f64 = 500.0;
/// What the coach takes an advisor's power to be worth for each tile to go.
const POWER_PER_TILE: f64 = 200.0;
/// The lots of traits that a tile brings on average.
const LOTS_A_TILE: f64 = 0.8;
/// The length of trail on which a patient lion can hope to convert.
const BEST_TRAIL: f64 = 3.3;
/// About how many tiles it takes to find such a trail.
const TRAIL_TILES: f64 = 11.0;

/// Legends under rules 2, with the numbers of its hands, trails and powers. They are the
/// `[tactics]` table of `assets/lion/legends.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trails {
    held: [u8; 2],
    trail_bonus: u16,
    trail_premium: u8,
    power: Stats,
    waits: BTreeMap<Advisor, u8>,
    play_daring: Stats,
    play_lost: Stats,
}

impl Trails {
    /// What a landing pays that makes a trail this long.
    pub(super) fn bonus(&self, length: u8) -> i64 {
        i64::from(self.trail_bonus) * i64::from(length.saturating_sub(1))
    }

    /// What one more find would pay the lion to act.
    fn next_bonus(&self, race: &Race) -> i64 {
        let bonus = self.bonus((race.runner().trail + 1).min(LONGEST_TRAIL));
        if race.power == Some(Advisor::Sarabi) {
            2 * bonus
        } else {
            bonus
        }
    }

    fn wait(&self, advisor: Advisor) -> u8 {
        self.waits.get(&advisor).copied().unwrap_or(0)
    }

    fn can_use_power(&self, race: &Race, course: &Course) -> bool {
        let runner = race.runner();
        let is_ready = runner.advisor.is_some() && runner.wait == 0 && race.power.is_none();
        let is_introduced = !course.is_first_legends || runner.spins >= FIRST_POWER_SPIN;
        // On the last step there is nothing left for a power to change.
        is_ready && is_introduced && race.ahead(1) < race.goal && race.affords(course, self.power)
    }

    /// Where a number leads, and what that would do to the trail.
    fn destination(&self, game: &Lion, spin: usize, number: usize) -> String {
        let race = &game.race;
        let runner = race.runner();
        let to = race.ahead(race.stride(number));
        let tile = game.course.tile(runner.lane(), to);
        let mut facts = vec![game.landing_name(to)];
        let is_danger = tile.is_setback() && to > runner.furthest;
        if is_danger && (race.is_unseen() || runner.has_guide) {
            facts.push("safe this time".into());
        }
        if let Some(rival) = race.rival_on(to)
            && !race.is_unseen()
            && !is_danger
        {
            facts.push(format!("battle {}", game.name(rival)));
        }
        if tile.is_find() && to > runner.furthest {
            facts.push(match self.next_bonus(race) {
                0 => "starts a trail of good tiles".into(),
                bonus => format!("trail bonus {}", text::signed(bonus)),
            });
        } else if runner.trail > 0 && !race.is_unseen() && tile != Tile::Goal {
            facts.push("ends your trail".into());
        }
        let facts = facts.join(", ");
        if to < race.goal && (tile == Tile::Grassland || to <= runner.furthest) {
            format!(
                "{facts}. {}",
                next_reach(game, to, runner.held_after(spin, number))
            )
        } else {
            facts
        }
    }
}

/// The good tiles that saved numbers would reach from a tile. It is all that tells plain tiles apart.
fn next_reach(game: &Lion, from: usize, held: [u8; 2]) -> String {
    let runner = game.race.runner();
    let mut numbers: Vec<usize> = held.map(usize::from).into();
    numbers.sort_unstable();
    numbers.dedup();
    let reached = |&number: &usize| {
        let to = (from + number).min(game.race.goal);
        let tile = game.course.tile(runner.lane(), to);
        let is_good = tile == Tile::Goal || tile.is_find() && to > runner.furthest;
        is_good.then(|| format!("{} is {number} further on", game.theme().tile(tile)))
    };
    let finds: Vec<String> = numbers.iter().filter_map(reached).collect();
    if finds.is_empty() {
        let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
        format!("No good tile is {} further on", numbers.join(" or "))
    } else {
        finds.join(", ")
    }
}

impl Edition for Trails {
    fn is_sound(&self) -> bool {
        self.held
            .iter()
            .all(|&tiles| (1..=SPINNER).contains(&tiles.into()))
    }

    fn starting_hand(&self) -> [u8; 2] {
        self.held
    }

    fn conversion_premium(&self, runner: &Runner) -> i64 {
        i64::from(self.trail_premium) * i64::from(runner.trail)
    }

    fn tell_chance(&self) -> u8 {
        0
    }

    fn spin_options(&self, race: &Race, course: &Course, spin: usize) -> Vec<Move> {
        let mut options = race.hand(spin);
        // With no trail, traits fetch no more now than at the goal.
        if course.converts_after_spin() && race.runner().trail > 0 && race.may_convert(course) {
            options.push(Move::Convert);
        }
        if self.can_use_power(race, course) {
            options.push(Move::Power);
        }
        options
    }

    fn spin_target(&self, race: &Race, _: usize, mv: &Move) -> Option<usize> {
        race.common_target(mv)
    }

    fn play_spin(
        &self,
        step: &mut MoveInProgress,
        spin: usize,
        mv: &Move,
    ) -> Result<(), IllegalMove> {
        let (Move::Power, Some(advisor)) = (mv, step.runner().advisor) else {
            return step.make_common(mv);
        };
        step.race.power = Some(advisor);
        step.runner().wait = self.wait(advisor);
        step.grant(EventKind::Empowered(advisor), self.power);
        if advisor == Advisor::Nala {
            step.race.phase = Phase::Respinning(spin);
        } else {
            step.ask_how_far(spin);
        }
        Ok(())
    }

    /// A find makes the trail longer. Any other tile ends it, unless the lion goes unseen.
    fn before_landing(&self, step: &mut MoveInProgress, is_find: bool) {
        if is_find {
            let bonus = self.next_bonus(step.race);
            let length = (step.runner().trail + 1).min(LONGEST_TRAIL);
            step.runner().trail = length;
            if bonus > 0 {
                step.grant(EventKind::Trailed(length), Stats::of_points(bonus));
            }
        } else if !step.race.is_unseen() {
            step.runner().trail = 0;
        }
    }

    fn play_prize(&self, legends: &Legends, tell: Hand, mine: Hand, theirs: Hand) -> Stats {
        if theirs.beats(mine) {
            self.play_lost
        } else if tell.beats(mine) {
            // The playmate never throws the tell, so this throw could not have lost.
            legends.play_won
        } else {
            self.play_daring
        }
    }

    fn shows_trails(&self) -> bool {
        true
    }

    /// Trails pay far more than a race without them can.
    fn contest(&self, contest: Contest) -> Contest {
        Contest {
            id: contest.id + "/trails",
            ..contest
        }
    }

    fn conversion_offer(&self, rate: &str) -> String {
        format!(
            "Once a game, you may convert them early. Each 100 pays {rate} now, and more on a longer trail."
        )
    }

    fn advisor_power(&self, advisor: Advisor) -> Option<String> {
        Some(format!("Lets you {}.", Lion::power_text(advisor)))
    }

    fn spin_question(&self, game: &Lion, spin: usize) -> String {
        let name = game.name(game.race.seat);
        let [first, second] = game.race.runner().held;
        format!("{name} spun {spin}, and has {first} and {second} saved. Play one.")
    }

    fn spin_move_name(&self, race: &Race, course: &Course, _: usize, mv: &Move) -> Option<String> {
        let (Move::Power, Some(advisor)) = (mv, race.runner().advisor) else {
            return None;
        };
        Some(course.theme().advisor(advisor).into())
    }

    fn spin_terms(&self, game: &Lion, spin: usize, mv: &Move) -> Option<String> {
        match (mv, game.race.runner().advisor) {
            (&Move::Go(number), _) => Some(self.destination(game, spin, number)),
            (Move::Power, Some(advisor)) => Some(format!(
                "{}. {}, and ready again in {}",
                Lion::power_text(advisor),
                game.change_in_words(self.power),
                text::count(self.wait(advisor).into(), "turn")
            )),
            _ => None,
        }
    }

    fn play_tell(&self, legends: &Legends, game: &Lion, tell: Hand) -> String {
        let [won, daring, drawn, lost] = [
            legends.play_won,
            self.play_daring,
            legends.play_drawn,
            self.play_lost,
        ]
        .map(|prize| game.offer_in_words(prize));
        format!(
            "will not throw {}. Win: {won}, or {daring} with a throw that could have lost. Draw: {drawn}. Loss: {lost}.",
            tell.name()
        )
    }

    /// The question gives the stakes, and working out the odds is the player's part.
    fn play_terms(&self, _: &Legends, _: &Lion, _: Hand, _: Hand) -> Option<String> {
        None
    }

    fn play_odds(&self, legends: &Legends) -> (u8, Stats) {
        (50, legends.play_drawn)
    }

    fn lane_gains(&self, legends: &Legends, lane: &LaneModel) -> LaneGains {
        let nothing_after = [[0.0; STAMINA_LEVELS]; LANE];
        let tile_values = std::array::from_fn(|tile| {
            legends.landing_value(lane, &nothing_after, tile, STAMINA_LEVELS - 1)
        });
        let values = HandValues::new(&lane.course.lanes[lane.path as usize], self, tile_values);
        LaneGains::new(move |tile, _, runner| values.gain_after(tile, runner.held, runner.trail))
    }

    fn power(&self, runner: &Runner, tile: usize) -> f64 {
        if runner.advisor.is_none() {
            return 0.0;
        }
        (POWER_PER_TILE * (GOAL - tile) as f64 - WAIT_COST * f64::from(runner.wait)).max(0.0)
    }

    fn later_conversion(&self, forecast: &LaneForecast, tile: usize) -> f64 {
        let left = (GOAL - tile) as f64;
        let lots_now = forecast
            .course
            .tuning
            .conversion(forecast.runner.stats, 1)
            .points;
        let lots = lots_now as f64 + LOTS_A_TILE * left / 2.0;
        let hoped_for = lots * BEST_TRAIL * (1.0 - (-left / TRAIL_TILES).exp());
        // A lion that may see its next spin first is sure of the trail that it has.
        let trail = forecast.runner.trail * u8::from(forecast.course.converts_after_spin());
        f64::from(self.trail_premium) * hoped_for.max(lots_now as f64 * f64::from(trail))
    }
}
