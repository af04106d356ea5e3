//! The state of a race, and which moves it allows. It is `Copy`, so the coach can try moves on it.

use super::tuning::{TrailRules, odds};
use super::{Advisor, Age, Course, Hand, Move, Path, Prey, SPINNER, Shift, Stance, Stats, Trait};
use crate::engine::{ChanceKey, Seat, SeededRng, Turn, pick};

pub(crate) const MOST_PLAYERS: usize = 5;
pub(crate) const LONGEST_TRAIL: u8 = 5;
/// How much further super speed carries a lion.
pub(super) const SPRINT: usize = 2;

/// One player's lion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Runner {
    pub character: Option<usize>,
    pub path: Option<Path>,
    pub advisor: Option<Advisor>,
    pub first_advisor: Option<Advisor>,
    pub stats: Stats,
    pub tile: usize,
    /// The furthest tile landed on. In Legends, nothing up to here happens again.
    pub furthest: usize,
    pub spins: usize,
    pub converted: bool,
    /// Moves in hand, besides the latest spin. 0 is none.
    pub held: [u8; 2],
    /// Landings running on good special tiles, up to [`LONGEST_TRAIL`].
    pub trail: u8,
    /// Spins until the advisor's power is ready again.
    pub wait: u8,
    /// Whether the last landing went badly.
    pub shaken: bool,
    /// The round of arrival.
    pub arrived: Option<u32>,
    pub riddles_solved: u16,
    pub battles_won: u16,
    pub setbacks: u16,
}

impl Runner {
    pub(crate) fn lane(&self) -> Path {
        self.path.unwrap_or_default()
    }

    pub(crate) fn age(&self, course: &Course) -> Age {
        self.character.map_or(Age::Grown, |place| Age::of(course.characters()[place].age))
    }
}

/// Something tried, whose success chance decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attempt {
    Riddle { riddle: usize, clue: bool },
    Fight,
    Battle { rival: Seat, stance: Stance },
    Hunt(Prey),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Dealing,
    Lion,
    Path,
    FirstAdvisor,
    Menu,
    Spinning,
    /// Spinning for a number other than this one.
    Respinning(usize),
    Spun(usize),
    Grassland,
    Counsel,
    Asking,
    Riddle {
        riddle: usize,
        clue: bool,
    },
    Missed {
        riddle: usize,
    },
    Hyenas,
    Battle {
        rival: Seat,
    },
    Telling,
    PlayFight {
        tell: Hand,
    },
    Throwing {
        tell: Hand,
        mine: Hand,
    },
    Lesson,
    Hunt,
    Shortcut,
    Trying(Attempt),
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Race {
    pub(super) all: [Runner; MOST_PLAYERS],
    pub(super) count: usize,
    pub seat: Seat,
    /// Counted from 1, and 0 during setup.
    pub round: u32,
    pub phase: Phase,
    /// Where the present move began.
    pub(super) origin: usize,
    pub(super) goal: usize,
    /// The advisor whose power is at work this turn.
    pub(super) power: Option<Advisor>,
}

impl Race {
    pub(super) fn new(count: usize, goal: usize) -> Self {
        Self {
            all: Default::default(),
            count,
            seat: Seat(0),
            round: 0,
            phase: Phase::Dealing,
            origin: 0,
            goal,
            power: None,
        }
    }

    pub(crate) fn runners(&self) -> &[Runner] {
        &self.all[..self.count]
    }

    /// The lion whose turn it is.
    pub(crate) fn runner(&self) -> &Runner {
        &self.all[self.seat.0]
    }

    /// Where a move of so many tiles ends. An overshoot stops on the goal.
    pub(crate) fn ahead(&self, tiles: usize) -> usize {
        (self.runner().tile + tiles).min(self.goal)
    }

    /// The tile that a choice leads to, if it is a choice of where to go.
    pub(crate) fn target(&self, course: &Course, mv: &Move) -> Option<usize> {
        match (self.phase, mv) {
            (_, &Move::Go(number)) => Some(self.ahead(self.stride(number))),
            (_, Move::Power) => None,
            (Phase::Spun(spin), Move::Shift(shift)) => Some(self.ahead(shift.applied_to(spin))),
            (Phase::Spun(spin), _) => Some(self.ahead(spin)),
            (Phase::Hyenas, Move::Pass) => Some(self.origin),
            (_, Move::Leap) => Some(self.ahead(course.tuning.legends.as_ref()?.leap_tiles.into())),
            _ => None,
        }
    }

    /// How many tiles a number is worth this turn.
    pub(crate) fn stride(&self, number: usize) -> usize {
        match self.power {
            Some(Advisor::Zazu) => number.saturating_sub(1).max(1),
            Some(Advisor::Sarafina) => number + SPRINT,
            _ => number,
        }
    }

    /// What reaching a trail of this length pays this turn.
    pub(super) fn trail_bonus(&self, tactics: &TrailRules, length: u8) -> i64 {
        tactics.trail_bonus(length) * if self.power == Some(Advisor::Sarabi) { 2 } else { 1 }
    }

    /// The moves to choose between. Of several that end on one tile, only the shortest.
    fn hand(&self, spin: usize) -> Vec<Move> {
        let mut numbers: Vec<usize> = self
            .runner()
            .held
            .into_iter()
            .map(usize::from)
            .chain([spin])
            .filter(|&number| number > 0)
            .collect();
        numbers.sort_unstable();
        numbers.dedup_by_key(|number| self.ahead(self.stride(*number)));
        numbers.into_iter().map(Move::Go).collect()
    }

    fn has_power(&self, course: &Course) -> bool {
        let runner = self.runner();
        let is_ready = runner.advisor.is_some() && runner.wait == 0 && self.power.is_none();
        // On the last step there is nothing left for a power to change.
        is_ready
            && self.ahead(1) < self.goal
            && course.tuning.tactics().is_some_and(|tactics| self.affords(course, tactics.power))
    }

    /// The events that could happen to the lion to act, where it stands.
    pub(super) fn deck<'a>(&self, course: &'a Course) -> &'a [usize] {
        let runner = self.runner();
        course.deck(runner.lane(), runner.age(course), course.half(runner.tile))
    }

    /// In the family game, no trouble comes straight after trouble.
    pub(super) fn is_sheltered(&self, course: &Course) -> bool {
        course.tuning.family.is_some() && self.runner().shaken
    }

    /// The percent chance of each throw of a playmate who has shown `tell`.
    pub(super) fn throw_odds(course: &Course, tell: Hand, throw: Hand) -> f64 {
        let shown = match &course.tuning.legends {
            Some(legends) if legends.tactics.is_none() => f64::from(legends.tell_chance),
            _ => 0.0,
        };
        if throw == tell { shown } else { (100.0 - shown) / 2.0 }
    }

    /// The first rival on a tile number, in either lane.
    pub(crate) fn rival_on(&self, tile: usize) -> Option<Seat> {
        let there = |&seat: &usize| seat != self.seat.0 && self.all[seat].tile == tile;
        (0..self.count).find(there).filter(|_| (1..self.goal).contains(&tile)).map(Seat)
    }

    pub(super) fn turn(&self, course: &Course) -> Turn {
        let name = match self.phase {
            Phase::Over => return Turn::Over,
            Phase::Dealing => "board",
            Phase::Lion if course.dealt => "lion",
            Phase::Path if self.seat.0 < course.paths.len() => "path",
            Phase::FirstAdvisor if course.dealt => "advisor",
            Phase::Spinning => "spin",
            Phase::Respinning(_) => "second spin",
            Phase::Grassland => "event",
            Phase::Asking => "riddle",
            Phase::Telling => "tell",
            Phase::Throwing { .. } => "throw",
            Phase::Trying(Attempt::Battle { .. }) => "battle",
            Phase::Trying(_) => "attempt",
            _ => return Turn::Seat(self.seat),
        };
        Turn::Chance(ChanceKey::new(name, &[self.seat.0, self.runner().spins]))
    }

    /// The percent chance that an attempt succeeds.
    pub(crate) fn odds(&self, course: &Course, attempt: Attempt) -> u8 {
        let strength = self.runner().stats.get(Trait::Strength);
        match (attempt, &course.tuning.legends) {
            (Attempt::Riddle { clue, .. }, _) => course.tuning.riddle_chance(clue),
            (Attempt::Fight, Some(legends)) => odds(strength, legends.hyena_strength),
            (Attempt::Hunt(prey), Some(legends)) => odds(strength, legends.hunts[&prey].strength),
            (Attempt::Battle { rival, stance }, Some(legends)) => {
                let might = i64::from(legends.attack(stance).might);
                odds(strength * might, self.all[rival.0].stats.get(Trait::Strength))
            }
            (_, None) => 0,
        }
    }

    pub(super) fn affords(&self, course: &Course, price: Stats) -> bool {
        self.runner().stats.affords(price, course.tuning.floor())
    }

    /// What the lion to act may choose from, apart from typing an answer.
    pub(crate) fn options(&self, course: &Course) -> Vec<Move> {
        let runners = self.runners();
        let advisors = Advisor::ALL
            .into_iter()
            .filter(|&one| runners.iter().all(|runner| runner.advisor != Some(one)));
        let only_if = |allowed: bool, mv: Move| allowed.then_some(mv);
        let paid = |price: Stats, mv: Move| only_if(self.affords(course, price), mv);
        let some = |moves: &[Option<Move>]| moves.iter().flatten().cloned().collect();
        match (self.phase, &course.tuning.legends) {
            (Phase::Lion, _) => (0..course.characters().len())
                .filter(|&one| runners.iter().all(|runner| runner.character != Some(one)))
                .map(Move::Lion)
                .collect(),
            (Phase::Path, _) => Path::ALL.map(Move::Path).into(),
            (Phase::FirstAdvisor, _) => advisors.map(Move::Advisor).collect(),
            (Phase::Counsel, _) if self.runner().advisor.is_none() => {
                advisors.map(Move::Advisor).chain([Move::Pass]).collect()
            }
            (Phase::Counsel, _) => {
                [Move::Pass].into_iter().chain(advisors.map(Move::Advisor)).collect()
            }
            (Phase::Menu, _) => {
                let spare = course.tuning.conversion(self.runner().stats, 1).points > 0;
                let may_convert =
                    spare && !self.runner().converted && course.tuning.family.is_none();
                some(&[Some(Move::Spin), only_if(may_convert, Move::Convert)])
            }
            (Phase::Riddle { clue: false, .. }, Some(legends)) => {
                some(&[Some(Move::Ponder), paid(legends.clue, Move::Clue)])
            }
            (Phase::Riddle { .. }, _) => vec![Move::Ponder],
            (Phase::Missed { .. }, _) => vec![Move::Pass, Move::Allow],
            (Phase::Spun(spin), _) if self.runner().held[0] > 0 => {
                [self.hand(spin), some(&[only_if(self.has_power(course), Move::Power)])].concat()
            }
            (Phase::Spun(spin), Some(legends)) => {
                let shift = |shift: Shift| {
                    let tiles = shift.applied_to(spin);
                    paid(legends.shift, Move::Shift(shift))
                        .filter(|_| tiles > 0 && self.ahead(tiles) != self.ahead(spin))
                };
                some(&[Some(Move::Pass), shift(Shift::Shorter), shift(Shift::Longer)])
            }
            (Phase::Hyenas, Some(legends)) => {
                some(&[paid(legends.fight, Move::Fight), Some(Move::Pass)])
            }
            (Phase::Battle { .. }, Some(legends)) => {
                let attack =
                    |stance: Stance| paid(legends.attack(stance).price, Move::Battle(stance));
                some(&[attack(Stance::Spar), attack(Stance::Charge), Some(Move::Pass)])
            }
            (Phase::PlayFight { .. }, _) => Hand::ALL.map(Move::Hand).into(),
            (Phase::Lesson, _) => Trait::ALL.map(Move::Lesson).into(),
            (Phase::Hunt, Some(legends)) => legends.hunts.keys().copied().map(Move::Hunt).collect(),
            (Phase::Shortcut, _) => vec![Move::Leap, Move::Pass],
            _ => Vec::new(),
        }
    }

    /// Chance's move. The riddle is a stand-in, since the race does not know the riddles.
    pub(super) fn draw(&self, course: &Course, rng: &mut SeededRng) -> Move {
        let tuning = &course.tuning;
        match self.phase {
            Phase::Dealing => Move::Deal(Path::ALL.map(|path| tuning.stretches(path).deal(rng))),
            Phase::Path => Move::Path(course.paths[self.seat.0]),
            Phase::Spinning => Move::Spun(1 + rng.below(SPINNER)),
            Phase::Respinning(first) => Move::Spun(1 + (first + rng.below(SPINNER - 1)) % SPINNER),
            Phase::Grassland if rng.chance(tuning.event_chance) => {
                pick(self.deck(course), rng).map_or(Move::Quiet, Move::Event)
            }
            Phase::Grassland => Move::Quiet,
            Phase::Asking => Move::Riddle(0),
            Phase::Telling => Move::Hand(Hand::ALL[rng.below(3)]),
            Phase::Throwing { tell, .. } => {
                let honest = rng.chance(Self::throw_odds(course, tell, tell) as u8);
                Move::Hand(if honest {
                    tell
                } else {
                    Hand::ALL[(tell as usize + 1 + rng.below(2)) % 3]
                })
            }
            Phase::Trying(attempt) => Move::Luck(rng.chance(self.odds(course, attempt))),
            _ => pick(&self.options(course), rng).unwrap_or(Move::Pass),
        }
    }

    /// Whether a move may be made now. [`Race::step`] takes that on trust.
    pub(super) fn allows(&self, course: &Course, mv: &Move) -> bool {
        match (self.phase, mv) {
            (Phase::Spinning | Phase::Respinning(_), Move::Spun(spin)) => {
                (1..=SPINNER).contains(spin)
            }
            (Phase::Grassland, Move::Event(event)) => self.deck(course).contains(event),
            (Phase::Riddle { .. }, Move::Pass) => course.is_revised(),
            (Phase::Dealing, Move::Deal(_))
            | (Phase::Grassland, Move::Quiet)
            | (Phase::Asking, Move::Riddle(_))
            | (Phase::Riddle { .. }, Move::Answer(_))
            | (Phase::Telling | Phase::Throwing { .. }, Move::Hand(_))
            | (Phase::Trying(_), Move::Luck(_)) => true,
            _ => self.options(course).contains(mv),
        }
    }
}
