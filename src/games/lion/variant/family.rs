//! Family: half a board, a choice of two spins, and never two setbacks running.

use serde::{Deserialize, Serialize};

use super::{RiddleStyle, VariantEstimate, VariantRules, VariantWording, by_player_count};
use crate::engine::{Contest, Game, IllegalMove};
use crate::games::lion::board::Stretches;
use crate::games::lion::estimate::LaneForecast;
use crate::games::lion::step::{Landing, MoveInProgress};
use crate::games::lion::tuning::ByPath;
use crate::games::lion::{
    Advisor, Course, EventKind, GOAL, Lion, Mode, Move, Page, Phase, Race, Stats, Tile,
};

/// The Family variant, with the numbers of `assets/lion/family.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Family {
    pub graveyard_tiles: u8,
    arrival: Vec<u16>,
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

    fn advisor_summary(&self, game: &Lion, advisor: Advisor) -> String {
        format!("Keeps you safe from {}.", game.guarded_against(advisor))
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
        let what = match game.course.tile(runner.lane(), to) {
            Tile::Hyenas | Tile::Graveyard if runner.had_bad_landing || runner.has_guide => {
                "safe this time"
            }
            Tile::Hyenas | Tile::Graveyard => "you go back",
            Tile::Oasis => "grow stronger, and go again",
            Tile::Counseling => "grow stronger, and meet a friend",
            Tile::Challenge => "try a riddle",
            Tile::Goal => "you are there!",
            _ if runner.due.is_some() => "a friend is waiting",
            _ => "a surprise",
        };
        Some(format!("{}: {what}", game.landing_name(to)))
    }
}

impl VariantEstimate for Family {
    fn later_conversion(&self, _: &LaneForecast, _: usize) -> f64 {
        0.0
    }
}
