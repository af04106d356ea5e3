//! The moves and the tiles that only Legends has.

use super::{Legends, strength_odds};
use crate::engine::{IllegalMove, Seat};
use crate::games::lion::board::Stretches;
use crate::games::lion::race::Attempt;
use crate::games::lion::step::{Landing, MoveInProgress};
use crate::games::lion::tuning::ByPath;
use crate::games::lion::variant::VariantRules;
use crate::games::lion::{
    Advisor, Course, EventKind, Hand, Mode, Move, Phase, Race, Runner, Stance, Stats, Tile, Trait,
};

impl VariantRules for Legends {
    fn mode(&self) -> Mode {
        Mode::Legends
    }

    fn is_sound(&self) -> bool {
        self.hunts.len() == 3 && self.edition().is_sound()
    }

    fn lanes(&self) -> Option<&ByPath<Stretches>> {
        Some(&self.lanes)
    }

    fn arrival_bonuses(&self) -> &[u16] {
        &self.arrival
    }

    fn starting_hand(&self) -> [u8; 2] {
        self.edition().starting_hand()
    }

    fn has_age_events(&self) -> bool {
        true
    }

    fn boosted_event(&self, points: i64, advisor: Advisor) -> Option<Stats> {
        let boost = self.boosts.get(&advisor)?;
        Some(Stats::of_points(points + points * i64::from(boost.percent) / 100).plus(boost.gift))
    }

    fn conversion_premium(&self, runner: &Runner) -> i64 {
        self.edition().conversion_premium(runner)
    }

    fn is_used_up(&self, runner: &Runner, tile: usize) -> bool {
        tile <= runner.furthest
    }

    fn tell_chance(&self) -> u8 {
        self.edition().tell_chance()
    }

    fn odds(&self, race: &Race, course: &Course, attempt: Attempt) -> u8 {
        let strength = race.runner().stats.get(Trait::Strength);
        match attempt {
            Attempt::Riddle { clue: true, .. } => self.clue_chance,
            Attempt::Riddle { clue: false, .. } | Attempt::Way { .. } | Attempt::Climb(_) => {
                course.tuning.riddle_chance
            }
            Attempt::Fight => strength_odds(strength, self.hyena_strength),
            Attempt::Hunt(prey) => strength_odds(strength, self.hunts[&prey].strength),
            Attempt::Battle { rival, stance } => {
                let might = i64::from(self.attack(stance).might);
                strength_odds(
                    strength * might,
                    race.all[rival.0].stats.get(Trait::Strength),
                )
            }
        }
    }

    fn options(&self, race: &Race, course: &Course) -> Vec<Move> {
        let affords = |price: Stats| race.affords(course, price);
        match race.phase {
            Phase::Spun(spin) => self.edition().spin_options(race, course, spin),
            Phase::Riddle { clue: false, .. } if affords(self.clue) => {
                vec![Move::Ponder, Move::Clue]
            }
            // A lion that cannot pay for a fight is chased back without being asked.
            Phase::Hyenas => vec![Move::Fight, Move::Pass],
            Phase::Battle { .. } => [Stance::Spar, Stance::Charge]
                .into_iter()
                .filter(|&stance| affords(self.attack(stance).price))
                .map(Move::Battle)
                .chain([Move::Pass])
                .collect(),
            Phase::PlayFight { .. } => Hand::ALL.map(Move::Hand).into(),
            Phase::Lesson => Trait::ALL.map(Move::Lesson).into(),
            Phase::Hunt => self.hunts.keys().copied().map(Move::Hunt).collect(),
            Phase::Shortcut => vec![Move::Leap, Move::Pass],
            _ => race.common_options(course),
        }
    }

    fn target(&self, race: &Race, mv: &Move) -> Option<usize> {
        match (race.phase, mv) {
            (Phase::Spun(spin), _) => self.edition().spin_target(race, spin, mv),
            (Phase::Hyenas, Move::Pass) => Some(race.origin),
            (_, Move::Leap) => Some(race.ahead(self.leap_tiles.into())),
            _ => race.common_target(mv),
        }
    }

    fn make(&self, step: &mut MoveInProgress, mv: &Move) -> Result<(), IllegalMove> {
        match (step.race.phase, mv) {
            (Phase::Spun(spin), _) => return self.edition().play_spin(step, spin, mv),
            (Phase::Riddle { riddle, .. }, Move::Clue) => {
                step.grant(EventKind::BoughtClue, self.clue);
                step.race.phase = Phase::Riddle { riddle, clue: true };
            }
            (Phase::Hyenas, Move::Fight) => step.race.phase = Phase::Trying(Attempt::Fight),
            (Phase::Hyenas, Move::Pass) => step.land_on(Tile::Hyenas),
            (Phase::Trying(Attempt::Fight), &Move::Luck(won)) => {
                step.grant(EventKind::Fought { won }, self.fight);
                if won {
                    step.end_turn()
                } else {
                    step.land_on(Tile::Hyenas)
                }
            }
            (Phase::Battle { rival }, &Move::Battle(stance)) => {
                step.race.phase = Phase::Trying(Attempt::Battle { rival, stance });
            }
            (Phase::Battle { rival }, Move::Pass) => {
                step.mark_reached();
                step.finish(EventKind::Yielded { rival }, Stats::default());
            }
            (Phase::Trying(Attempt::Battle { rival, stance }), &Move::Luck(won)) => {
                self.end_battle(step, rival, stance, won);
            }
            (Phase::Hunt, &Move::Hunt(prey)) => {
                step.race.phase = Phase::Trying(Attempt::Hunt(prey))
            }
            (Phase::Trying(Attempt::Hunt(prey)), &Move::Luck(caught)) => {
                let hunt = self.hunts[&prey];
                let change = if caught { hunt.caught } else { hunt.missed };
                step.finish(EventKind::Hunted { prey, caught }, change);
            }
            (Phase::DrawingTell, &Move::Hand(tell)) => step.race.phase = Phase::PlayFight { tell },
            (Phase::PlayFight { tell }, &Move::Hand(mine)) => {
                step.race.phase = Phase::Throwing { tell, mine };
            }
            (Phase::Throwing { tell, mine }, &Move::Hand(theirs)) => {
                let prize = if mine == theirs {
                    self.play_drawn
                } else {
                    self.edition().play_prize(self, tell, mine, theirs)
                };
                step.finish(EventKind::Played { mine, theirs }, prize);
            }
            (Phase::Lesson, &Move::Lesson(subject)) => {
                step.finish(EventKind::Studied, self.lessons[subject as usize]);
            }
            (Phase::Shortcut, Move::Leap) => self.take_shortcut(step),
            (Phase::Shortcut, Move::Pass) => step.finish(EventKind::Rested, self.rest),
            _ => return step.make_common(mv),
        }
        Ok(())
    }

    fn after_walk(&self, step: &mut MoveInProgress) {
        let runner = step.race.runner();
        // A setback strikes before any rival can.
        let is_set_back = !self.is_used_up(runner, runner.tile)
            && step.course.tile(runner.lane(), runner.tile).is_setback();
        match step.race.rival_on(runner.tile) {
            Some(rival) if !is_set_back && !step.race.is_unseen() => {
                step.race.phase = Phase::Battle { rival };
            }
            _ => step.enter_tile(),
        }
    }

    fn land(&self, step: &mut MoveInProgress, landing: Landing) {
        let Landing {
            tile,
            is_new_ground,
            ..
        } = landing;
        self.edition()
            .before_landing(step, tile.is_find() && is_new_ground);
        match tile {
            Tile::Goal => step.land_on(tile),
            _ if !is_new_ground => step.finish(EventKind::Retraced, Stats::default()),
            Tile::Hyenas | Tile::Graveyard if step.race.is_unseen() => {
                step.finish(EventKind::Spared(tile), Stats::default());
            }
            Tile::Hyenas if step.race.affords(step.course, self.fight) => {
                step.race.phase = Phase::Hyenas;
            }
            Tile::PlayFight => step.race.phase = Phase::DrawingTell,
            Tile::Lesson => step.race.phase = Phase::Lesson,
            Tile::Hunt => step.race.phase = Phase::Hunt,
            Tile::Shortcut => step.race.phase = Phase::Shortcut,
            _ => step.land_on(tile),
        }
    }
}

impl Legends {
    /// The loser pays the stake and is pushed back. An attacker who wins takes the tile.
    fn end_battle(&self, step: &mut MoveInProgress, rival: Seat, stance: Stance, won: bool) {
        let attack = self.attack(stance);
        let stake = i64::from(attack.stake) * if won { 1 } else { -1 };
        step.grant(
            EventKind::Battled { rival, won },
            attack.price.plus(Stats::of_points(stake)),
        );
        step.grant_to(
            rival,
            EventKind::Defended { won: !won },
            Stats::of_points(-stake),
        );
        let back = step.runner().tile.saturating_sub(self.push_back.into());
        if won {
            step.runner().battles_won += 1;
            step.walk(rival, back);
            step.enter_tile();
        } else {
            step.mark_reached();
            step.walk(step.race.seat, back);
            step.end_turn();
        }
    }

    /// The tile at the far end has no effect, unless it is the goal.
    fn take_shortcut(&self, step: &mut MoveInProgress) {
        step.grant(EventKind::Leapt, self.leap);
        step.walk(step.race.seat, step.race.ahead(self.leap_tiles.into()));
        step.mark_reached();
        if step.runner().tile == step.race.goal {
            step.land_on(Tile::Goal)
        } else {
            step.end_turn()
        }
    }
}
