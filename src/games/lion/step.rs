//! What each move does to a race.

use super::race::Attempt;
use super::tuning::Legends;
use super::{
    Advisor, Course, Event, EventKind, Hand, LONGEST_TRAIL, Mode, Move, Path, Phase, Race, Runner,
    SPINNER, Stats, Tile, Trait,
};
use crate::engine::Seat;

/// A race in the middle of a move.
pub(super) struct MoveInProgress<'a, F> {
    pub race: &'a mut Race,
    pub course: &'a Course,
    pub tell: F,
}

impl Race {
    /// Makes a move that [`Race::allows`], without telling anyone.
    pub(super) fn step(&mut self, course: &Course, mv: &Move) {
        MoveInProgress { race: self, course, tell: |_| () }.make(mv);
    }
}

impl<F: FnMut(Event)> MoveInProgress<'_, F> {
    pub(super) fn make(&mut self, mv: &Move) {
        let course = self.course;
        let tuning = &course.tuning;
        let runner = *self.race.runner();
        match (self.race.phase, mv) {
            (_, Move::Deal(_)) => self.race.phase = Phase::Lion,
            (_, &Move::Lion(place)) => {
                self.runner().character = Some(place);
                self.runner().stats = tuning.stats_of(&course.characters()[place]);
                self.runner().held =
                    tuning.tactics().map(|tactics| tactics.held).unwrap_or_default();
                self.note(EventKind::ChoseLion);
                self.race.phase = Phase::Path;
            }
            (_, &Move::Path(path)) => {
                self.runner().path = Some(path);
                self.grant(EventKind::ChosePath, tuning.starts[path]);
                match path {
                    Path::Cub => self.race.phase = Phase::FirstAdvisor,
                    Path::Pride => self.end_turn(),
                }
            }
            (phase, &Move::Advisor(advisor)) => {
                self.runner().advisor = Some(advisor);
                if phase == Phase::FirstAdvisor {
                    self.runner().first_advisor = Some(advisor);
                }
                self.note(EventKind::TookAdvisor(advisor));
                self.end_turn();
            }
            (_, Move::Convert) => {
                self.runner().converted = true;
                self.grant(
                    EventKind::Converted,
                    tuning.conversion(runner.stats, tuning.rate_for(&runner)),
                );
            }
            (_, Move::Spin) => {
                self.runner().spins += 1;
                self.runner().wait = runner.wait.saturating_sub(1);
                self.race.power = None;
                self.race.phase = Phase::Spinning;
            }
            (Phase::Spinning, &Move::Spun(spin)) if tuning.family.is_some() => {
                self.note(EventKind::Spun(spin));
                self.runner().held = [spin as u8, 0];
                self.race.phase = Phase::Respinning(spin);
            }
            (_, &Move::Spun(spin)) => {
                self.note(EventKind::Spun(spin));
                self.offer(spin);
            }
            (Phase::Spun(spin), &Move::Go(number)) => {
                // The spin takes the place of the move that is played.
                if let Some(played) =
                    self.runner().held.iter_mut().find(|held| usize::from(**held) == number)
                {
                    *played = spin as u8;
                }
                self.advance(self.race.stride(number));
            }
            (Phase::Spun(spin), Move::Power) => self.empower(spin),
            (_, Move::Quiet) => {
                self.runner().shaken = false;
                self.finish(EventKind::Quiet, Stats::default())
            }
            (_, &Move::Event(event))
                if course.event(event).points < 0 && self.race.is_sheltered(course) =>
            {
                self.make(&Move::Quiet)
            }
            (_, &Move::Event(event)) => {
                let (change, advisor) = course.event_effect(event, runner.advisor);
                self.runner().shaken = change.points < 0;
                self.finish(EventKind::Happened { event, advisor }, change);
            }
            (Phase::Riddle { riddle, .. }, Move::Pass) => {
                self.finish(EventKind::Answered { riddle, right: false }, Stats::default())
            }
            (_, &Move::Riddle(riddle)) => self.race.phase = Phase::Riddle { riddle, clue: false },
            (Phase::Riddle { riddle, clue }, Move::Ponder) => {
                self.race.phase = Phase::Trying(Attempt::Riddle { riddle, clue })
            }
            (Phase::Trying(Attempt::Riddle { riddle, .. }), &Move::Luck(right)) => {
                if right {
                    self.answer(riddle, right)
                } else {
                    self.finish(EventKind::Answered { riddle, right }, Stats::default())
                }
            }
            (_, Move::Allow) => self.finish(EventKind::Allowed, tuning.effect(Tile::Challenge)),
            (Phase::Counsel | Phase::Missed { .. }, Move::Pass) => self.end_turn(),
            _ => {
                if let Some(legends) = &tuning.legends {
                    self.make_legendary(legends, mv);
                }
            }
        }
    }

    /// Asks how far to go, unless there is only one answer.
    fn offer(&mut self, spin: usize) {
        self.race.phase = Phase::Spun(spin);
        match &self.race.options(self.course)[..] {
            [only @ Move::Go(_)] => self.make(only),
            [] | [_] => self.advance(spin),
            _ => {}
        }
    }

    fn empower(&mut self, spin: usize) {
        let (Some(advisor), Some(tactics)) = (self.runner().advisor, self.course.tuning.tactics())
        else {
            return;
        };
        self.race.power = Some(advisor);
        self.runner().wait = tactics.waits.get(&advisor).copied().unwrap_or(0);
        self.grant(EventKind::Empowered(advisor), tactics.power);
        if advisor == Advisor::Nala {
            self.race.phase = Phase::Respinning(spin)
        } else {
            self.offer(spin)
        }
    }

    fn make_legendary(&mut self, legends: &Legends, mv: &Move) {
        match (self.race.phase, mv) {
            (Phase::Spun(spin), Move::Shift(shift)) => {
                self.grant(EventKind::Shifted(shift.applied_to(spin)), legends.shift);
                self.advance(shift.applied_to(spin));
            }
            (Phase::Spun(spin), _) => self.advance(spin),
            (Phase::Riddle { riddle, .. }, Move::Clue) => {
                self.grant(EventKind::BoughtClue, legends.clue);
                self.race.phase = Phase::Riddle { riddle, clue: true };
            }
            (_, Move::Fight) => self.race.phase = Phase::Trying(Attempt::Fight),
            (Phase::Hyenas, _) => self.set_back(Tile::Hyenas, self.race.origin),
            (Phase::Battle { rival }, &Move::Battle(stance)) => {
                self.race.phase = Phase::Trying(Attempt::Battle { rival, stance })
            }
            (Phase::Battle { rival }, _) => {
                self.cover_ground();
                self.finish(EventKind::Yielded { rival }, Stats::default());
            }
            (_, &Move::Hunt(prey)) => self.race.phase = Phase::Trying(Attempt::Hunt(prey)),
            (Phase::Trying(attempt), &Move::Luck(won)) => self.settle(legends, attempt, won),
            (Phase::Telling, &Move::Hand(tell)) => self.race.phase = Phase::PlayFight { tell },
            (Phase::PlayFight { tell }, &Move::Hand(mine)) => {
                self.race.phase = Phase::Throwing { tell, mine }
            }
            (Phase::Throwing { tell, mine }, &Move::Hand(theirs)) => self.finish(
                EventKind::Played { mine, theirs },
                play_prize(legends, tell, mine, theirs),
            ),
            (_, &Move::Lesson(subject)) => {
                self.finish(EventKind::Studied, legends.lessons[subject as usize])
            }
            (_, Move::Leap) => {
                self.grant(EventKind::Leapt, legends.leap);
                self.walk(self.race.seat, self.race.ahead(legends.leap_tiles.into()));
                self.cover_ground();
                if self.runner().tile == self.race.goal { self.arrive() } else { self.end_turn() }
            }
            _ => self.finish(EventKind::Rested, legends.rest),
        }
    }

    fn settle(&mut self, legends: &Legends, attempt: Attempt, won: bool) {
        match attempt {
            Attempt::Fight => {
                self.grant(EventKind::Fought { won }, legends.fight);
                if won { self.end_turn() } else { self.set_back(Tile::Hyenas, self.race.origin) }
            }
            Attempt::Hunt(prey) => {
                let hunt = legends.hunts[&prey];
                self.finish(
                    EventKind::Hunted { prey, caught: won },
                    if won { hunt.caught } else { hunt.missed },
                );
            }
            Attempt::Battle { rival, stance } => {
                let attack = legends.attack(stance);
                let stake = i64::from(attack.stake) * if won { 1 } else { -1 };
                self.grant(
                    EventKind::Battled { rival, won },
                    attack.price.plus(Stats::of_points(stake)),
                );
                self.grant_to(rival, EventKind::Defended { won: !won }, Stats::of_points(-stake));
                let back = self.runner().tile.saturating_sub(legends.push_back.into());
                if won {
                    self.runner().battles_won += 1;
                    self.walk(rival, back);
                    self.enter();
                } else {
                    self.cover_ground();
                    self.walk(self.race.seat, back);
                    self.end_turn();
                }
            }
            Attempt::Riddle { .. } => {}
        }
    }

    /// A wrong answer leaves the table free to count it after all.
    pub(super) fn answer(&mut self, riddle: usize, right: bool) {
        if right {
            self.runner().riddles_solved = self.runner().riddles_solved.saturating_add(1);
            self.finish(
                EventKind::Answered { riddle, right },
                self.course.tuning.effect(Tile::Challenge),
            );
        } else if self.course.tuning.family.is_some() {
            self.finish(EventKind::Answered { riddle, right }, Stats::default());
        } else {
            self.note(EventKind::Answered { riddle, right });
            self.race.phase = Phase::Missed { riddle };
        }
    }

    fn advance(&mut self, tiles: usize) {
        let to = self.race.ahead(tiles);
        let runner = *self.race.runner();
        self.race.origin = runner.tile;
        self.walk(self.race.seat, to);
        // A setback strikes before any rival can.
        let safe = to <= runner.furthest || !self.course.tile(runner.lane(), to).is_setback();
        match self.race.rival_on(to) {
            Some(rival) if safe && self.course.tuning.legends.is_some() && !self.is_invisible() => {
                self.race.phase = Phase::Battle { rival }
            }
            _ => self.enter(),
        }
    }

    fn is_invisible(&self) -> bool {
        self.race.power == Some(Advisor::Rafiki)
    }

    /// A good special tile makes the trail longer. Any other ends it, unless the lion goes unseen.
    fn follow_trail(&mut self, is_find: bool) {
        let Some(tactics) = self.course.tuning.tactics() else { return };
        if !is_find && !self.is_invisible() {
            self.runner().trail = 0;
            return;
        }
        let trail = (self.runner().trail + u8::from(is_find)).min(LONGEST_TRAIL);
        self.runner().trail = trail;
        let bonus = self.race.trail_bonus(tactics, trail);
        if is_find && bonus > 0 {
            self.grant(EventKind::Trailed(trail), Stats::of_points(bonus));
        }
    }

    /// Whether there is a free advisor, and time left for one to matter.
    fn could_take_advice(&self) -> bool {
        let is_free = |advisor: Advisor| {
            self.race.runners().iter().all(|runner| runner.advisor != Some(advisor))
        };
        let is_late = self.course.tuning.mode() != Mode::Classic
            && self.race.ahead(SPINNER) == self.race.goal;
        !self.course.is_revised() || Advisor::ALL.into_iter().any(is_free) && !is_late
    }

    /// The tile underfoot takes effect.
    fn enter(&mut self) {
        let tuning = &self.course.tuning;
        let runner = *self.race.runner();
        let tile = self.course.tile(runner.lane(), runner.tile);
        self.cover_ground();
        self.follow_trail(tile.is_find() && runner.tile > runner.furthest);
        let is_spared =
            tile.is_setback() && (self.is_invisible() || self.race.is_sheltered(self.course));
        self.runner().shaken &= tile == Tile::Grassland;
        self.race.phase = match (tile, &tuning.legends) {
            (Tile::Goal, _) => return self.arrive(),
            (_, Some(_)) if runner.tile <= runner.furthest => {
                return self.finish(EventKind::Retraced, Stats::default());
            }
            _ if is_spared => return self.finish(EventKind::Spared(tile), Stats::default()),
            (Tile::Counseling, _) if !self.could_take_advice() => {
                return self.finish(EventKind::Landed(tile), tuning.effect(tile));
            }
            (Tile::Oasis | Tile::Counseling, _) => {
                self.grant(EventKind::Landed(tile), tuning.effect(tile));
                if tile == Tile::Oasis { Phase::Menu } else { Phase::Counsel }
            }
            (Tile::Hyenas, Some(legends)) if self.race.affords(self.course, legends.fight) => {
                Phase::Hyenas
            }
            (Tile::Hyenas, _) => return self.set_back(tile, self.race.origin),
            (Tile::Graveyard, _) => {
                return self
                    .set_back(tile, runner.tile.saturating_sub(tuning.graveyard_tiles.into()));
            }
            (Tile::Challenge, _) => Phase::Asking,
            (Tile::PlayFight, Some(_)) => Phase::Telling,
            (Tile::Lesson, Some(_)) => Phase::Lesson,
            (Tile::Hunt, Some(_)) => Phase::Hunt,
            (Tile::Shortcut, Some(_)) => Phase::Shortcut,
            _ => Phase::Grassland,
        };
    }

    fn set_back(&mut self, tile: Tile, to: usize) {
        self.runner().shaken = true;
        self.runner().setbacks = self.runner().setbacks.saturating_add(1);
        self.grant(EventKind::Landed(tile), self.course.tuning.effect(tile));
        self.walk(self.race.seat, to);
        self.end_turn();
    }

    fn arrive(&mut self) {
        let round = self.race.round;
        let ahead = self
            .race
            .runners()
            .iter()
            .filter(|other| other.arrived.is_some_and(|when| when < round))
            .count();
        self.runner().arrived = Some(round);
        self.finish(EventKind::Arrived, Stats::of_points(self.course.tuning.arrival(ahead)));
    }

    fn end_turn(&mut self) {
        let race = &mut *self.race;
        let later = (1..=race.count).map(|ahead| (race.seat.0 + ahead) % race.count);
        let Some(next) = later.into_iter().find(|&seat| race.all[seat].arrived.is_none()) else {
            race.phase = Phase::Over;
            return;
        };
        race.round += u32::from(next <= race.seat.0);
        race.seat = Seat(next);
        race.phase = if race.round == 0 { Phase::Lion } else { Phase::Menu };
    }

    fn runner(&mut self) -> &mut Runner {
        &mut self.race.all[self.race.seat.0]
    }

    fn cover_ground(&mut self) {
        let runner = self.runner();
        runner.furthest = runner.furthest.max(runner.tile);
    }

    fn walk(&mut self, seat: Seat, to: usize) {
        let from = std::mem::replace(&mut self.race.all[seat.0].tile, to);
        (self.tell)(Event { seat, kind: EventKind::Walked { from, to }, change: Stats::default() });
    }

    fn note(&mut self, kind: EventKind) {
        self.grant(kind, Stats::default());
    }

    fn grant(&mut self, kind: EventKind, change: Stats) {
        self.grant_to(self.race.seat, kind, change);
    }

    fn grant_to(&mut self, seat: Seat, kind: EventKind, change: Stats) {
        let tuning = &self.course.tuning;
        let runner = &mut self.race.all[seat.0];
        let mut made = runner.stats.change(change, tuning.floor());
        if runner.converted && self.course.is_revised() {
            let blocked: i64 =
                Trait::ALL.into_iter().map(|which| made.get(which) - change.get(which)).sum();
            let owed = blocked * tuning.rate() / Trait::LOT;
            runner.stats.points -= owed;
            made.points -= owed;
        }
        (self.tell)(Event { seat, kind, change: made });
    }

    fn finish(&mut self, kind: EventKind, change: Stats) {
        self.grant(kind, change);
        self.end_turn();
    }
}

fn play_prize(legends: &Legends, tell: Hand, mine: Hand, theirs: Hand) -> Stats {
    match &legends.tactics {
        _ if mine == theirs => legends.play_drawn,
        Some(tactics) if theirs.beats(mine) => tactics.play_lost,
        // The playmate never throws the tell, so only the throw that it beats is safe.
        Some(tactics) if !tell.beats(mine) => tactics.play_daring,
        _ if mine.beats(theirs) => legends.play_won,
        _ => Stats::default(),
    }
}
