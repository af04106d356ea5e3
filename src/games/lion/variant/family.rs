//! Family: half a board, a choice of two spins, and never two setbacks running.

use serde::{Deserialize, Serialize};

use super::{RiddleStyle, VariantEstimate, VariantRules, VariantWording, by_player_count};
use crate::engine::{Contest, Game, IllegalMove};
use crate::games::lion::board::Stretches;
use crate::games::lion::estimate::LaneForecast;
use crate::games::lion::stars::Stars;
use crate::games::lion::step::{Landing, MoveInProgress};
use crate::games::lion::tuning::ByPath;
use crate::games::lion::{
    Course, EventKind, GOAL, Lion, Mode, Move, Page, Phase, Race, Stats, Tile,
};

/// The Family variant, with the numbers of `assets/lion/family.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Family {
    pub graveyard_tiles: u8,
    arrival: Vec<u16>,
    /// A record that has none is scored in points and traits.
    stars: Option<Stars>,
    lanes: ByPath<Stretches>,
}

impl VariantRules for Family {
    fn mode(&self) -> Mode {
        Mode::Family
    }

    fn goal(&self) -> usize {
        GOAL / 2
    }

    fn lanes(&self) -> Option<&ByPath<Stretches>> {
        Some(&self.lanes)
    }

    fn arrival_bonuses(&self) -> &[u16] {
        &self.arrival
    }

    fn stars(&self) -> Option<Stars> {
        self.stars
    }

    fn riddle_style(&self) -> RiddleStyle {
        RiddleStyle::MultipleChoice
    }

    fn allows_conversion(&self) -> bool {
        false
    }

    fn options(&self, race: &Race, course: &Course) -> Vec<Move> {
        match race.phase {
            Phase::Spun(spin) => race
                .hand(spin)
                .into_iter()
                .chain(race.straggler().map(|_| Move::Help))
                .collect(),
            _ => race.common_options(course),
        }
    }

    fn make(&self, step: &mut MoveInProgress, mv: &Move) -> Result<(), IllegalMove> {
        match (step.race.phase, mv) {
            // The first spin is held while the second is made.
            (Phase::Spinning, &Move::Spun(spin)) => {
                step.note(EventKind::Spun(spin));
                step.runner().held = [spin as u8, 0];
                step.race.phase = Phase::Respinning(spin);
                Ok(())
            }
            (Phase::Grassland, &Move::Event(event))
                if step.course.event(event).points < 0 && step.race.runner().had_bad_landing =>
            {
                step.make_common(&Move::Quiet)
            }
            _ => step.make_common(mv),
        }
    }

    fn land(&self, step: &mut MoveInProgress, landing: Landing) {
        if landing.tile.is_setback() && landing.follows_bad_landing {
            step.finish(EventKind::Spared(landing.tile), Stats::default());
        } else {
            step.land_on(landing.tile);
        }
    }
}

impl VariantWording for Family {
    fn title_suffix(&self) -> &'static str {
        " · Family"
    }

    fn contest(&self, contest: Contest, players: usize) -> Contest {
        by_player_count(contest, players)
    }

    fn pages(&self) -> &'static [Page] {
        &[]
    }

    fn shows_win_chances(&self) -> bool {
        false
    }

    fn question(&self, game: &Lion) -> Option<String> {
        let Phase::Spun(second) = game.race.phase else {
            return None;
        };
        let [first, _] = game.race.runner().held;
        Some(format!(
            "{} spun {first} and {second}. Which?",
            game.name(game.race.seat)
        ))
    }

    fn terms(&self, game: &Lion, mv: &Move) -> Option<String> {
        let &Move::Go(number) = mv else { return None };
        let runner = game.race.runner();
        let to = game.race.ahead(number);
        let tile = game.course.tile(runner.lane(), to);
        let effect = game.course.tuning.effect(tile);
        let (what, change): (&str, Stats) = match tile {
            _ if tile.is_setback() && (runner.had_bad_landing || runner.has_guide) => {
                ("safe this time", Stats::default())
            }
            Tile::Hyenas | Tile::Graveyard => ("you go back", effect),
            Tile::Oasis => ("go again", effect),
            Tile::Counseling => ("good advice", effect),
            Tile::Challenge => ("solve a riddle", effect),
            Tile::Goal => ("you are home", game.race.arrival_prize(&game.course)),
            _ if runner.due.is_some() => ("a friend is waiting", effect),
            _ => ("a surprise", effect),
        };
        let mut terms = format!("{}: {what}", game.landing_name(to));
        for price in game.change_words(change) {
            terms += &format!(", {price}");
        }
        if to > runner.furthest
            && let Some(knack) = game.race.knack_for(&game.course, tile)
        {
            terms += &format!(". {}: {}", knack.name, game.change_in_words(knack.change));
        }
        Some(terms)
    }
}

impl VariantEstimate for Family {
    fn later_conversion(&self, _: &LaneForecast, _: usize) -> f64 {
        0.0
    }
}
