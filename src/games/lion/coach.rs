//! Bots, hints, verdicts and winning chances for Lion King.
//!
//! A choice is valued by playing the rest of the turn through the real rules. `casual` then
//! counts what it holds, and `expert` adds the [`LaneEstimate`] from there to the goal.

use std::sync::Arc;

use super::estimate::LaneEstimate;
use super::{Company, Course, Hand, Lion, Move, Path, Phase, Race, SPINNER};
use crate::engine::{
    Advice, ChanceKey, Coach, Game, JobControl, Level, Rival, Routine, Scale, Seat, Seed,
    SeededRng, SideBySide, Stopped, Turn, Unit, Verdict, View, pick,
};
use crate::text::percent;

const PLAYOUTS: usize = 600;
/// Going together, what a turn to spare is worth on the coach's scale.
const SPARE_TURN: f64 = 4000.0;
/// The loss, in points, that makes a choice a blunder.
const BLUNDER: f64 = 2000.0;

/// Values one seat's choices by playing the rest of the turn.
struct MoveRater<'a> {
    course: &'a Course,
    estimate: &'a LaneEstimate,
    seat: Seat,
    /// Whether to add the estimate of the rest of the lane.
    looks_to_goal: bool,
}

impl MoveRater<'_> {
    /// The seat's lead over the mean of its rivals, or the pride's over the storm.
    fn lead(&self, race: &Race) -> f64 {
        if let Some(turns) = race.spare_turns() {
            return self.course.tuning.in_score(SPARE_TURN) * turns;
        }
        let worth = |seat: usize| self.course.tuning.worth(race.all[seat].stats) as f64;
        let rivals: f64 = (0..race.count)
            .filter(|&seat| seat != self.seat.0)
            .map(worth)
            .sum();
        let to_come = if self.looks_to_goal {
            self.estimate.to_come(self.course, race, self.seat)
        } else {
            self.estimate.event(self.course, &race.all[self.seat.0])
        };
        worth(self.seat.0) + to_come - rivals / (race.count - 1) as f64
    }

    fn value(&self, mut race: Race, mv: &Move) -> f64 {
        race.step(self.course, mv);
        let weigh = |mv: Move, percent: f64| self.value(race, &mv) * percent / 100.0;
        match race.phase {
            Phase::Lion
            | Phase::Path
            | Phase::Menu
            | Phase::Spinning
            | Phase::Finale
            | Phase::Over => self.lead(&race),
            Phase::Grassland if race.storm.is_some() => self.value(race, &Move::Quiet),
            Phase::Grassland => {
                self.value(race, &Move::Quiet) + self.estimate.event(self.course, race.runner())
            }
            Phase::DrawingRiddle => self.value(race, &Move::Riddle(0)),
            Phase::DrawingTell => self.value(race, &Move::Hand(Hand::Rock)),
            Phase::Throwing { tell, .. } => Hand::ALL
                .into_iter()
                .map(|hand| weigh(Move::Hand(hand), Race::throw_odds(self.course, tell, hand)))
                .sum(),
            Phase::Respinning(first) => (1..=SPINNER)
                .filter(|&spin| spin != first)
                .map(|spin| weigh(Move::Spun(spin), 100.0 / (SPINNER - 1) as f64))
                .sum(),
            Phase::Trying(attempt) => {
                let odds = f64::from(race.odds(self.course, attempt));
                weigh(Move::Luck(true), odds) + weigh(Move::Luck(false), 100.0 - odds)
            }
            _ => race
                .options(self.course)
                .iter()
                .filter(|mv| self.looks_to_goal || **mv != Move::Convert)
                .map(|mv| self.value(race, mv))
                .fold(f64::MIN, f64::max),
        }
    }

    /// Every option with its value, the best first.
    fn ranked(&self, race: &Race) -> Vec<(Move, f64)> {
        let rate = |mv: Move| {
            let value = self.value(*race, &mv);
            (mv, value)
        };
        let mut ranked: Vec<(Move, f64)> =
            race.options(self.course).into_iter().map(rate).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }
}

impl Lion {
    fn estimate(&self) -> Arc<LaneEstimate> {
        self.course
            .estimate
            .get_or(|| LaneEstimate::new(&self.course))
    }

    /// Every option with the lead that it brings, by the goal or else by the end of this turn.
    pub(super) fn ranked(&self, race: &Race, looks_to_goal: bool) -> Vec<(Move, f64)> {
        MoveRater {
            course: &self.course,
            estimate: &self.estimate(),
            seat: race.seat,
            looks_to_goal,
        }
        .ranked(race)
    }

    fn decide(&self, race: &Race, level: Level, rng: &mut SeededRng) -> Move {
        let options = race.options(&self.course);
        if let Level::Rival(rival) = level {
            return self.rival_move(race, rival, &options, rng);
        }
        let choice = match (level, race.phase) {
            (_, Phase::Company) => Some(Move::Company(Company::Race)),
            (Level::Random, _) => pick(&options, rng),
            (_, Phase::Finale) => Some(race.ranked_climbs(&self.course).swap_remove(0).0),
            (Level::Casual, Phase::Menu) => Some(Move::Spin),
            // A beginner cannot tell the paths apart, and takes the one with fewer lions.
            (Level::Casual, Phase::Path) => {
                let mut paths = Path::ALL;
                rng.shuffle(&mut paths);
                let crowd = |path: &Path| {
                    race.runners()
                        .iter()
                        .filter(|runner| runner.path == Some(*path))
                        .count()
                };
                paths.into_iter().min_by_key(crowd).map(Move::Path)
            }
            _ if options.len() == 1 => options.into_iter().next(),
            _ => {
                let is_expert = level == Level::Expert;
                let mut ranked = self.ranked(race, is_expert).into_iter().map(|(mv, _)| mv);
                ranked.find(|mv| is_expert || *mv != Move::Convert)
            }
        };
        choice.unwrap_or(Move::Pass)
    }

    /// A weak rival runs as far as they can, whatever is there. A strong one more often looks ahead.
    fn rival_move(&self, race: &Race, rival: Rival, options: &[Move], rng: &mut SeededRng) -> Move {
        let (percent_hasty, percent_careful): (u8, u8) = match rival {
            Rival::Pip => (100, 0),
            Rival::Biscuit => (45, 0),
            Rival::Marmalade => (0, 0),
            Rival::Juniper => (0, 40),
            Rival::Sprocket => (0, 72),
            Rival::Hoot => (0, 100),
        };
        let distance = |mv: &Move| {
            if let Move::Go(tiles) = mv {
                Some(*tiles)
            } else {
                None
            }
        };
        match options.iter().filter_map(distance).max() {
            Some(furthest) if rng.chance(percent_hasty) => Move::Go(furthest),
            _ => self.decide(
                race,
                if rng.chance(percent_careful) {
                    Level::Expert
                } else {
                    Level::Casual
                },
                rng,
            ),
        }
    }

    /// Each seat's chance of winning, from playouts in which people play as `casual` does.
    pub(crate) fn win_chances(&self, control: &JobControl) -> Result<Vec<f64>, Stopped> {
        let course = &*self.course;
        let mut chances = vec![0.0; self.race.count];
        let mut rng = Seed::new("playouts").rng(ChanceKey::new("playouts", &[]));
        for playout in 0..PLAYOUTS {
            control.report(playout, PLAYOUTS)?;
            let mut race = self.race;
            loop {
                control.check()?;
                let mv = match race.turn(course) {
                    Turn::Over => break,
                    Turn::Chance(_) => race.draw(course, &mut rng),
                    Turn::Seat(_) if matches!(race.phase, Phase::Missed { .. }) => Move::Pass,
                    Turn::Seat(seat) => self.decide(
                        &race,
                        course.players[seat.0].computer.unwrap_or(Level::Casual),
                        &mut rng,
                    ),
                };
                race.step(course, &mv);
            }
            let scores = race
                .runners()
                .iter()
                .map(|runner| course.tuning.worth(runner.stats) as f64);
            let standings = crate::engine::Ranking::HighestWins.rank(scores, true);
            let share =
                1.0 / (standings.iter().filter(|standing| standing.won).count() * PLAYOUTS) as f64;
            for (chance, standing) in chances.iter_mut().zip(standings) {
                *chance += share * f64::from(standing.won);
            }
        }
        Ok(chances)
    }

    /// The mean of what the rivals can still expect to gain. Until all have chosen a path, they are
    /// taken to gain as much as the player's best choice does, so that the lead starts level.
    fn rivals_to_come(&self, best: f64) -> f64 {
        if self
            .race
            .runners()
            .iter()
            .any(|runner| runner.path.is_none())
        {
            return best;
        }
        let estimate = self.estimate();
        let rivals = self.seats().filter(|&seat| seat != self.race.seat);
        rivals
            .map(|seat| estimate.to_come(&self.course, &self.race, seat))
            .sum::<f64>()
            / (self.race.count - 1) as f64
    }

    /// Whether the choice can be valued in points. The coach cannot know a riddle's answer or what the
    /// table wants, and a climb is for the win.
    pub(super) fn is_coachable(&self) -> bool {
        !matches!(
            self.race.phase,
            Phase::Riddle { .. }
                | Phase::Missed { .. }
                | Phase::Company
                | Phase::HeadStart
                | Phase::Finale
        )
    }
}

impl Coach for Lion {
    fn choose(
        level: Level,
        view: &View<Self>,
        rng: &mut SeededRng,
        _: &JobControl,
    ) -> Result<Move, Stopped> {
        let mv = view.decide(&view.race, level, rng);
        // Only a computer's seat may `Ponder`, so in a person's seat it gives a wrong answer.
        if view.is_person(view.race.seat) && matches!(view.race.phase, Phase::Riddle { .. }) {
            return Ok(Move::Answer("?".into()));
        }
        Ok(if view.is_person(view.race.seat) && mv == Move::Allow {
            Move::Pass
        } else {
            mv
        })
    }

    fn scale(&self) -> Scale {
        Scale {
            unit: Unit::Lead,
            blunder: self.course.tuning.in_score(BLUNDER),
        }
    }

    fn advise(view: &View<Self>, _: &JobControl) -> Result<Advice<Move>, Stopped> {
        if matches!(view.race.phase, Phase::Company | Phase::HeadStart) {
            return Ok(Advice::no_move("There is no wrong choice here."));
        }
        if view.race.phase == Phase::Finale {
            let (best, shares) = view.race.ranked_climbs(&view.course).swap_remove(0);
            let reason = format!(
                "{} gives the best chance of winning: {}.",
                view.race.name_of(&view.course, &best),
                percent(shares[view.race.seat.0])
            );
            return Ok(Advice {
                spots: Vec::new(),
                best: Some(best),
                reason,
                exact: true,
            });
        }
        if !view.is_coachable() {
            return Ok(Advice::no_move(
                "The coach cannot see the answers to riddles.",
            ));
        }
        let ranked = view.ranked(&view.race, true);
        let (best, value) = ranked.first().ok_or(Stopped)?;
        let name = |mv: &Move| view.race.name_of(&view.course, mv);
        let gain = view
            .estimate()
            .to_come(&view.course, &view.race, view.race.seat);

        let reason = match ranked.get(1) {
            None if view.is_together() => "There is nothing to choose until you have spun.".into(),
            _ if view.is_together() => {
                format!("{} keeps everyone furthest ahead of the storm.", name(best))
            }
            Some((next, less)) if value - less < view.scale().sound_limit() => {
                format!("{} and {} are about level.", name(best), name(next))
            }
            Some((next, less)) => format!(
                "{}: about {} better than \"{}\".",
                name(best),
                view.estimate_in_words(value - less),
                name(next)
            ),
            None => {
                format!(
                    "{}: about {} lie ahead.",
                    name(best),
                    view.estimate_in_words(gain)
                )
            }
        };
        Ok(Advice {
            spots: Vec::new(),
            best: Some(best.clone()),
            reason,
            exact: false,
        })
    }

    fn judge(
        view: &View<Self>,
        mv: &Move,
        _: &JobControl,
    ) -> Result<Option<Verdict<Move>>, Stopped> {
        let ranked = if view.is_coachable() {
            view.ranked(&view.race, true)
        } else {
            Vec::new()
        };
        let ([(best, value), _, ..], Some((_, chosen))) =
            (&ranked[..], ranked.iter().find(|(option, _)| option == mv))
        else {
            return Ok(None);
        };
        // The review lists a spin only when converting would have been better.
        if *mv == Move::Spin && value - chosen < view.scale().sound_limit() {
            return Ok(None);
        }
        let rivals = if view.is_together() {
            0.0
        } else {
            view.rivals_to_come(*value)
        };
        let expected = crate::engine::Expectation {
            best: value - rivals,
            chosen: chosen - rivals,
        };
        Ok(Some(Verdict {
            best: best.clone(),
            expected,
            exact: false,
        }))
    }

    /// A bot that plays as `expert` does, except for one fixed habit.
    fn routine(name: &str) -> Option<Routine<Self>> {
        if name == "never-convert" {
            return Some(Box::new(|view, rng| {
                match view.decide(&view.race, Level::Expert, rng) {
                    Move::Convert => {
                        let mut ranked =
                            view.ranked(&view.race, true).into_iter().map(|(mv, _)| mv);
                        ranked.find(|mv| *mv != Move::Convert).unwrap_or(Move::Spin)
                    }
                    other => other,
                }
            }));
        }
        let habit: fn(&[Move]) -> Option<&Move> = match name {
            "convert-at-once" => |options| options.iter().find(|mv| **mv == Move::Convert),

            "shortest" => |options| options.iter().find(|mv| matches!(mv, Move::Go(_))),
            "longest" => |options| options.iter().rfind(|mv| matches!(mv, Move::Go(_))),
            "power-at-once" => |options| options.iter().find(|mv| **mv == Move::Power),
            _ => return None,
        };
        Some(Box::new(move |view, rng| {
            let options = view.race.options(&view.course);
            habit(&options)
                .cloned()
                .unwrap_or_else(|| view.decide(&view.race, Level::Expert, rng))
        }))
    }
}

/// A race always has a rival in a seat of their own.
impl SideBySide for Lion {}
