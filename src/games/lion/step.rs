//! Applies the moves and the tiles that every variant has to a race.

use super::race::Attempt;
use super::variant::RiddleStyle;
use super::{Course, Event, EventKind, Move, Path, Phase, Race, Runner, SPINNER, Stats, Tile};
use crate::engine::{IllegalMove, Seat};

/// A race in the middle of a move.
pub(super) struct MoveInProgress<'a> {
    pub race: &'a mut Race,
    pub course: &'a Course,
    /// `None` when the coach is only trying the move.
    pub events: Option<&'a mut Vec<Event>>,
}

/// A lion's arrival on a tile, and how things stood just before it.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub tile: Tile,
    /// Whether the lion has never been this far.
    pub is_new_ground: bool,
    /// Whether its last landing went badly.
    pub follows_bad_landing: bool,
}

impl Race {
    /// What the lion to act would get for arriving now.
    pub(super) fn arrival_prize(&self, course: &Course) -> Stats {
        let is_in_order = course.tuning.has_rule(|rules| rules.pays_arrivals_in_order);
        let came_earlier = |other: &&Runner| {
            other
                .arrived
                .is_some_and(|round| is_in_order || round < self.round)
        };
        Stats::of_points(
            course
                .tuning
                .arrival(self.runners().iter().filter(came_earlier).count()),
        )
    }

    /// Makes a move that [`Race::allows`], without recording any events.
    pub(super) fn step(&mut self, course: &Course, mv: &Move) {
        let made = MoveInProgress {
            race: self,
            course,
            events: None,
        }
        .make(mv);
        debug_assert_eq!(made, Ok(()), "{mv:?} in {:?}", self.phase);
    }
}

impl MoveInProgress<'_> {
    /// Makes a move by the variant's rules. One that does not fit the phase is refused.
    pub(super) fn make(&mut self, mv: &Move) -> Result<(), IllegalMove> {
        self.course.rules().make(self, mv)
    }

    /// Makes one of the moves that every variant has.
    pub(super) fn make_common(&mut self, mv: &Move) -> Result<(), IllegalMove> {
        let course = self.course;
        let tuning = &course.tuning;
        match (self.race.phase, mv) {
            (Phase::Dealing, Move::Deal(_)) if tuning.storm().is_some() => {
                self.race.phase = Phase::Company
            }
            (Phase::Dealing, Move::Deal(_)) => self.race.phase = Phase::Lion,
            (Phase::Company, &Move::Company(company)) => self.keep_company(company),
            (Phase::HeadStart, &Move::HeadStart(seat)) => self.give_head_start(seat),
            (Phase::HeadStart, Move::Pass) => self.race.phase = Phase::Lion,
            (Phase::Spun(spin), Move::Help) => {
                self.help(self.race.helping_tiles(spin));
                self.end_turn();
            }
            (Phase::Grassland, &Move::Encounter(place)) => self.meet(place),
            (Phase::Encounter(place), &Move::Way(way)) => self.take_way(place, way),
            (Phase::Trying(Attempt::Way { encounter, way }), &Move::Luck(worked)) => {
                self.end_encounter(encounter, way, worked)
            }
            (Phase::Finale, &Move::Climb(ledge)) => {
                self.race.phase = Phase::Trying(Attempt::Climb(ledge))
            }
            (Phase::Trying(Attempt::Climb(ledge)), &Move::Luck(reached)) => {
                self.end_climb(ledge, reached)
            }
            (Phase::Lion, &Move::Lion(place)) => {
                self.runner().character = Some(place);
                self.runner().stats = tuning.stats_of(&course.characters()[place]);
                self.runner().held = course.rules().starting_hand();
                self.note(EventKind::ChoseLion);
                if let Some(stars) = tuning.stars().filter(|_| self.runner().has_head_start) {
                    self.grant(EventKind::GotHeadStart, Stats::of_points(stars.head_start));
                }
                self.race.phase = Phase::Path;
            }
            (Phase::Path, &Move::Path(path)) => {
                self.runner().path = Some(path);
                self.grant(EventKind::ChosePath, tuning.starts[path]);
                match path {
                    Path::Cub => self.race.phase = Phase::FirstAdvisor,
                    Path::Pride => self.end_turn(),
                }
            }
            (phase @ (Phase::FirstAdvisor | Phase::Counsel), &Move::Advisor(advisor)) => {
                self.runner().advisor = Some(advisor);
                if phase == Phase::FirstAdvisor {
                    self.runner().first_advisor = Some(advisor);
                }
                self.finish(EventKind::TookAdvisor(advisor), Stats::default());
            }
            (phase @ (Phase::Menu | Phase::Spun(_)), Move::Convert) => {
                let runner = self.runner();
                runner.converted = true;
                let sale = tuning.conversion(runner.stats, tuning.rate_for(runner));
                self.grant(EventKind::Converted, sale);
                if let Phase::Spun(spin) = phase {
                    self.ask_how_far(spin);
                }
            }
            (Phase::Menu, Move::Hurry) => {
                self.runner().is_hurrying = true;
                self.note(EventKind::Hurried);
            }
            (Phase::Menu, Move::Spin) => {
                let runner = self.runner();
                runner.spins += 1;
                runner.wait = runner.wait.saturating_sub(1);
                self.race.power = None;
                self.race.phase = Phase::Spinning;
            }
            (Phase::Spinning | Phase::Respinning(_), &Move::Spun(spin)) => {
                self.note(EventKind::Spun(spin));
                self.ask_how_far(spin);
            }
            (Phase::Spun(spin), &Move::Go(number)) => self.play_from_hand(spin, number),
            (Phase::Grassland, Move::Quiet) => {
                self.runner().had_bad_landing = false;
                self.finish(EventKind::Quiet, Stats::default());
            }
            (Phase::Grassland, &Move::Event(event)) => {
                let (change, advisor) = course.event_effect(event, self.runner().advisor);
                self.runner().had_bad_landing = change.points < 0;
                self.finish(EventKind::Happened { event, advisor }, change);
            }
            (Phase::DrawingRiddle, &Move::Riddle(riddle)) => {
                self.race.phase = Phase::Riddle {
                    riddle,
                    clue: false,
                };
            }
            (Phase::Riddle { riddle, clue }, Move::Ponder) => {
                self.race.phase = Phase::Trying(Attempt::Riddle { riddle, clue });
            }
            (Phase::Trying(Attempt::Riddle { riddle, .. }), Move::Luck(true)) => {
                self.answer(riddle, true);
            }
            (Phase::Trying(Attempt::Riddle { riddle, .. }), Move::Luck(false))
            | (Phase::Riddle { riddle, .. }, Move::Pass) => {
                self.finish(
                    EventKind::Answered {
                        riddle,
                        right: false,
                    },
                    Stats::default(),
                );
            }
            (Phase::Missed { .. }, Move::Allow) => {
                self.finish(EventKind::Allowed, tuning.effect(Tile::Challenge));
            }
            (Phase::Counsel | Phase::Missed { .. }, Move::Pass) => self.end_turn(),
            _ => return Err(IllegalMove::out_of_turn()),
        }
        Ok(())
    }

    /// Waits for the player's choice after a spin, unless there is nothing to choose.
    pub(super) fn ask_how_far(&mut self, spin: usize) {
        self.race.phase = Phase::Spun(spin);
        match self.race.options(self.course)[..] {
            [Move::Go(number)] => self.play_from_hand(spin, number),
            [] | [_] => self.advance(spin),
            _ => {}
        }
    }

    /// Plays a held move or the spin itself.
    fn play_from_hand(&mut self, spin: usize, number: usize) {
        self.runner().held = self.runner().held_after(spin, number);
        self.advance(self.race.stride(number));
    }

    /// Scores the answer to a riddle.
    pub(super) fn answer(&mut self, riddle: usize, right: bool) {
        let answered = EventKind::Answered { riddle, right };
        if right {
            self.runner().riddles_solved = self.runner().riddles_solved.saturating_add(1);
            self.grant(answered, self.course.tuning.effect(Tile::Challenge));
            self.hold_storm();
            return self.end_turn();
        }
        self.note(answered);
        match self.course.rules().riddle_style() {
            RiddleStyle::Typed => self.race.phase = Phase::Missed { riddle },
            RiddleStyle::MultipleChoice => self.end_turn(),
        }
    }

    pub(super) fn advance(&mut self, tiles: usize) {
        self.race.origin = self.runner().tile;
        self.walk(self.race.seat, self.race.ahead(tiles));
        self.course.rules().after_walk(self);
    }

    /// Marks the lion's tile as reached, and lets the variant say what it does.
    pub(super) fn enter_tile(&mut self) {
        let runner = self.race.runner();
        let is_used_up = self.course.rules().is_used_up(runner, runner.tile);
        let landing = Landing {
            tile: self.course.tile(runner.lane(), runner.tile),
            is_new_ground: runner.tile > runner.furthest,
            follows_bad_landing: runner.had_bad_landing,
        };
        self.mark_reached();
        // On grassland, the event decides whether the landing went badly.
        self.runner().had_bad_landing &= landing.tile == Tile::Grassland;
        self.use_knack(landing);
        let is_struck = landing.tile.is_setback() && !is_used_up;
        if is_struck && std::mem::take(&mut self.runner().has_guide) {
            return self.finish(EventKind::Guided(landing.tile), Stats::default());
        }
        self.course.rules().land(self, landing);
    }

    /// What a tile does in every variant. A tile of another variant's counts as grassland.
    pub(super) fn land_on(&mut self, tile: Tile) {
        let tuning = &self.course.tuning;
        match tile {
            Tile::Goal => self.arrive(),
            Tile::Oasis => {
                self.grant(EventKind::Landed(tile), tuning.effect(tile));
                self.race.phase = Phase::Menu;
            }
            Tile::Counseling => {
                self.grant(EventKind::Landed(tile), tuning.effect(tile));
                if self.offers_advisor() {
                    self.race.phase = Phase::Counsel
                } else {
                    self.end_turn()
                }
            }
            Tile::Hyenas => self.set_back(tile, self.race.origin),
            Tile::Graveyard => {
                let back = self
                    .runner()
                    .tile
                    .saturating_sub(tuning.graveyard_tiles.into());
                self.set_back(tile, back);
            }
            Tile::Challenge => self.race.phase = Phase::DrawingRiddle,
            Tile::Start
            | Tile::Grassland
            | Tile::PlayFight
            | Tile::Lesson
            | Tile::Hunt
            | Tile::Shortcut => self.race.phase = Phase::Grassland,
        }
    }

    fn offers_advisor(&self) -> bool {
        if !self.course.refinements.skips_useless_counsel {
            return true;
        }
        let is_late = self.race.ahead(SPINNER) == self.race.goal;
        self.race.free_advisors().next().is_some()
            && (!is_late || self.course.rules().offers_late_advisor())
    }

    fn set_back(&mut self, tile: Tile, to: usize) {
        self.runner().had_bad_landing = true;
        self.runner().setbacks = self.runner().setbacks.saturating_add(1);
        self.grant(EventKind::Landed(tile), self.course.tuning.effect(tile));
        self.walk(self.race.seat, to);
        self.end_turn();
    }

    /// Pays for the lion's place among those who are home.
    fn arrive(&mut self) {
        let prize = self.race.arrival_prize(self.course);
        self.runner().arrived = Some(self.race.round);
        self.grant(EventKind::Arrived, prize);
        if let Some(storm) = self.course.tuning.storm() {
            self.help(storm.call_tiles.into());
        }
        self.end_turn();
    }

    pub(super) fn end_turn(&mut self) {
        if !self.race.is_everyone_home() && self.advance_storm() {
            self.race.phase = Phase::Over;
            return;
        }
        let race = &mut *self.race;
        let mut later = (1..=race.count).map(|ahead| (race.seat.0 + ahead) % race.count);
        let Some(next) = later.find(|&seat| race.all[seat].arrived.is_none()) else {
            let climber = race.next_climber(self.course);
            race.seat = climber.unwrap_or(race.seat);
            race.phase = climber.map_or(Phase::Over, |_| Phase::Finale);
            return;
        };
        race.round += u32::from(next <= race.seat.0);
        race.seat = Seat(next);
        race.phase = if race.round == 0 {
            Phase::Lion
        } else {
            Phase::Menu
        };
    }

    /// The lion whose turn it is.
    pub(super) fn runner(&mut self) -> &mut Runner {
        &mut self.race.all[self.race.seat.0]
    }

    /// Marks the lion's tile as reached.
    pub(super) fn mark_reached(&mut self) {
        let runner = self.runner();
        runner.furthest = runner.furthest.max(runner.tile);
    }

    pub(super) fn walk(&mut self, seat: Seat, to: usize) {
        let from = std::mem::replace(&mut self.race.all[seat.0].tile, to);
        self.record(seat, EventKind::Walked { from, to }, Stats::default());
    }

    /// Moves a lion ahead to a tile that has no effect. It stops short of the goal.
    pub(super) fn bring_forward(&mut self, seat: Seat, tiles: usize) {
        let runner = &mut self.race.all[seat.0];
        let to = (runner.tile + tiles).min(self.race.goal - 1);
        if to > runner.tile {
            runner.furthest = runner.furthest.max(to);
            self.walk(seat, to);
        }
    }

    /// Records an event that changes no stats.
    pub(super) fn note(&mut self, kind: EventKind) {
        self.record(self.race.seat, kind, Stats::default());
    }

    /// Changes the stats of the lion to act, and records why.
    pub(super) fn grant(&mut self, kind: EventKind, change: Stats) {
        self.grant_to(self.race.seat, kind, change);
    }

    pub(super) fn grant_to(&mut self, seat: Seat, kind: EventKind, mut change: Stats) {
        self.push_storm(change);
        let tuning = &self.course.tuning;
        let runner = &mut self.race.all[seat.0];
        // Nobody has fewer stars than none.
        if tuning.stars().is_some() && self.race.storm.is_none() {
            change.points = change.points.max(-runner.stats.points);
        }
        let made = runner.real_change(self.course, change);
        runner.stats = runner.stats.plus(made);
        self.record(seat, kind, made);
    }

    /// Grants a change, and ends the turn.
    pub(super) fn finish(&mut self, kind: EventKind, change: Stats) {
        self.grant(kind, change);
        self.end_turn();
    }

    fn record(&mut self, seat: Seat, kind: EventKind, change: Stats) {
        if let Some(events) = &mut self.events {
            events.push(Event { seat, kind, change });
        }
    }
}
