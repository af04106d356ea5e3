//! The state of a race, and which moves it allows. It is `Copy`, so the coach can try moves on it.

use super::storm::Storm;
use super::{Advisor, Age, Company, Course, Hand, Move, Path, Prey, SPINNER, Stance, Stats, Trait};
use crate::engine::{ChanceKey, Seat, SeededRng, Turn, pick};

pub(crate) const MOST_PLAYERS: usize = 5;
pub(crate) const LONGEST_TRAIL: u8 = 5;
/// How many tiles Sarafina's power adds to a move.
pub(super) const SPRINT: usize = 2;

/// The state of one player's lion during a race.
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
    /// How many landings in a row were on good special tiles, up to [`LONGEST_TRAIL`].
    pub trail: u8,
    /// Spins until the advisor's power is ready again.
    pub wait: u8,
    /// Whether the last landing went badly.
    pub had_bad_landing: bool,
    /// The round of arrival.
    pub arrived: Option<u32>,
    pub riddles_solved: u16,
    pub battles_won: u16,
    pub setbacks: u16,
    /// The encounter that returns at the next landing on grassland.
    pub(super) due: Option<u8>,
    pub(super) friends: u8,
    /// Whether a friend will lead the lion past its next setback.
    pub(super) has_guide: bool,
    pub(super) has_climbed: bool,
    pub(super) has_head_start: bool,
    /// Whether it spins without being asked.
    pub is_hurrying: bool,
}

impl Runner {
    pub(crate) fn lane(&self) -> Path {
        self.path.unwrap_or_default()
    }

    /// What a change comes to. A trait stops at the floor, and after converting the rest is paid in points.
    pub(super) fn real_change(&self, course: &Course, change: Stats) -> Stats {
        let mut made = self.stats.limited(change, course.tuning.floor());
        if self.converted && course.refinements.charges_losses_after_converting {
            let blocked: i64 = Trait::ALL
                .into_iter()
                .map(|which| made.get(which) - change.get(which))
                .sum();
            made.points -= blocked * course.tuning.rate() / Trait::LOT;
        }
        made
    }

    /// The spin takes the place of a held move that is played.
    pub(super) fn held_after(&self, spin: usize, played: usize) -> [u8; 2] {
        let mut held = self.held;
        if let Some(slot) = held.iter_mut().find(|held| usize::from(**held) == played) {
            *slot = spin as u8;
        }
        held
    }

    pub(crate) fn age(&self, course: &Course) -> Age {
        self.character
            .map_or(Age::Grown, |place| Age::of(course.characters()[place].age))
    }
}

/// Something that a lion tries, and that chance then decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attempt {
    Riddle { riddle: usize, clue: bool },
    Fight,
    Battle { rival: Seat, stance: Stance },
    Hunt(Prey),
    Way { encounter: usize, way: usize },
    Climb(usize),
}

/// What the race is waiting for: a choice from the lion to act, or a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Dealing,
    /// The table chooses whether to go together.
    Company,
    /// The table chooses who gets a head start.
    HeadStart,
    Lion,
    Path,
    FirstAdvisor,
    /// The turn menu is open: the lion may spin or convert its traits.
    Menu,
    Spinning,
    /// Spinning for a number other than this one.
    Respinning(usize),
    /// This number was spun, and the lion chooses how far to go.
    Spun(usize),
    /// An event may be drawn.
    Grassland,
    /// An advisor is on offer.
    Counsel,
    /// A riddle is to be drawn.
    DrawingRiddle,
    Riddle {
        riddle: usize,
        clue: bool,
    },
    /// The other players may count a wrong answer.
    Missed {
        riddle: usize,
    },
    Hyenas,
    Battle {
        rival: Seat,
    },
    /// The hand that a playmate shows is to be drawn.
    DrawingTell,
    PlayFight {
        tell: Hand,
    },
    /// The playmate's throw is to be drawn.
    Throwing {
        tell: Hand,
        mine: Hand,
    },
    Lesson,
    Hunt,
    Shortcut,
    Encounter(usize),
    /// All have arrived, and one lion chooses a ledge.
    Finale,
    /// Chance is to decide an attempt.
    Trying(Attempt),
    Over,
}

/// All that changes during a race: the lions, whose turn it is, and the phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Race {
    /// By seat. Only the first `count` are in the race.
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
    /// A bit for each encounter that has been met.
    pub(super) met: u128,
    /// `None` unless the lions go together.
    pub(super) storm: Option<Storm>,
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
            met: 0,
            storm: None,
        }
    }

    pub(crate) fn runners(&self) -> &[Runner] {
        &self.all[..self.count]
    }

    /// The lion whose turn it is.
    pub(crate) fn runner(&self) -> &Runner {
        &self.all[self.seat.0]
    }

    /// The tile that is `tiles` ahead of the lion to act. An overshoot stops on the goal.
    pub(crate) fn ahead(&self, tiles: usize) -> usize {
        (self.runner().tile + tiles).min(self.goal)
    }

    /// The tile that a choice leads to, if it is a choice of where to go.
    pub(crate) fn target(&self, course: &Course, mv: &Move) -> Option<usize> {
        course.rules().target(self, mv)
    }

    /// The tile that a move from the hand leads to.
    pub(super) fn common_target(&self, mv: &Move) -> Option<usize> {
        let &Move::Go(number) = mv else { return None };
        Some(self.ahead(self.stride(number)))
    }

    /// Whether Rafiki's power hides the lion to act from setbacks and rivals.
    pub(super) fn is_unseen(&self) -> bool {
        self.power == Some(Advisor::Rafiki)
    }

    /// How many tiles a number is worth this turn.
    pub(crate) fn stride(&self, number: usize) -> usize {
        match self.power {
            Some(Advisor::Zazu) => number.saturating_sub(1).max(1),
            Some(Advisor::Sarafina) => number + SPRINT,
            _ => number,
        }
    }

    /// The moves to choose between. Of several that end on one tile, only the shortest.
    pub(super) fn hand(&self, spin: usize) -> Vec<Move> {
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

    /// The events that could happen to the lion to act, where it stands.
    pub(super) fn deck<'a>(&self, course: &'a Course) -> &'a [usize] {
        let runner = self.runner();
        course.deck(runner.lane(), runner.age(course), course.half(runner.tile))
    }

    /// The percent chance of each throw of a playmate who has shown `tell`.
    pub(super) fn throw_odds(course: &Course, tell: Hand, throw: Hand) -> f64 {
        let shown = f64::from(course.rules().tell_chance());
        if throw == tell {
            shown
        } else {
            (100.0 - shown) / 2.0
        }
    }

    /// The first rival on a tile number, in either lane.
    pub(crate) fn rival_on(&self, tile: usize) -> Option<Seat> {
        // Nobody meets on the start or the goal.
        if !(1..self.goal).contains(&tile) {
            return None;
        }
        let there = |&seat: &usize| seat != self.seat.0 && self.all[seat].tile == tile;
        (0..self.count).find(there).map(Seat)
    }

    pub(super) fn turn(&self, course: &Course) -> Turn {
        let name = match self.phase {
            Phase::Over => return Turn::Over,
            Phase::Dealing => "board",
            Phase::Company if course.company.is_some() => "company",
            Phase::Trying(Attempt::Climb(_)) => "climb",
            Phase::Lion if course.dealt => "lion",
            Phase::Path if self.seat.0 < course.paths.len() => "path",
            Phase::FirstAdvisor if course.dealt => "advisor",
            Phase::Menu if self.runner().is_hurrying => "hurry",
            Phase::Spinning => "spin",
            Phase::Respinning(_) => "second spin",
            Phase::Grassland => "event",
            Phase::DrawingRiddle => "riddle",
            Phase::DrawingTell => "tell",
            Phase::Throwing { .. } => "throw",
            Phase::Trying(Attempt::Battle { .. }) => "battle",
            Phase::Trying(_) => "attempt",
            _ => return Turn::Seat(self.seat),
        };
        Turn::Chance(ChanceKey::new(name, &[self.seat.0, self.runner().spins]))
    }

    pub(super) fn affords(&self, course: &Course, price: Stats) -> bool {
        self.runner().stats.affords(price, course.tuning.floor())
    }

    /// The percent chance that an attempt succeeds.
    pub(crate) fn odds(&self, course: &Course, attempt: Attempt) -> u8 {
        match attempt {
            Attempt::Way { encounter, way } => course.encounter(encounter).ways[way]
                .risk
                .as_ref()
                .map_or(100, |risk| risk.chance),
            Attempt::Climb(ledge) => self.climbing_odds(course, ledge),
            _ => course.rules().odds(self, course, attempt),
        }
    }

    /// What the lion to act may choose from, apart from typing an answer.
    pub(crate) fn options(&self, course: &Course) -> Vec<Move> {
        course.rules().options(self, course)
    }

    /// The options in the phases that every variant has.
    pub(super) fn common_options(&self, course: &Course) -> Vec<Move> {
        let runner = self.runner();
        let advisors = self.free_advisors().map(Move::Advisor);
        match self.phase {
            Phase::Lion => (0..course.characters().len())
                .filter(|&one| {
                    self.runners()
                        .iter()
                        .all(|other| other.character != Some(one))
                })
                .map(Move::Lion)
                .collect(),
            Phase::Path => Path::ALL.map(Move::Path).into(),
            Phase::Company => Company::offered(&course.tuning)
                .iter()
                .copied()
                .map(Move::Company)
                .collect(),
            Phase::HeadStart => self.head_start_options(),
            Phase::Encounter(place) => self.open_ways(course, place),
            Phase::Finale => [0, 1, 2].map(Move::Climb).into(),
            Phase::FirstAdvisor => advisors.collect(),
            Phase::Counsel if runner.advisor.is_none() => advisors.chain([Move::Pass]).collect(),
            Phase::Counsel => [Move::Pass].into_iter().chain(advisors).collect(),
            // Where a lion may wait to see its spin, converting first is allowed, but never better.
            Phase::Menu if self.may_convert(course) && !course.converts_after_spin() => {
                vec![Move::Spin, Move::Convert]
            }
            Phase::Menu => vec![Move::Spin],
            Phase::Riddle { .. } => vec![Move::Ponder],
            Phase::Missed { .. } => vec![Move::Pass, Move::Allow],
            _ => Vec::new(),
        }
    }

    pub(super) fn may_convert(&self, course: &Course) -> bool {
        let runner = self.runner();
        let has_traits_to_spare = course.tuning.conversion(runner.stats, 1).points > 0;
        has_traits_to_spare && !runner.converted && course.rules().allows_conversion()
    }

    /// How far a seat's total is above the best of the others.
    pub(super) fn lead(&self, course: &Course, seat: Seat) -> i64 {
        let worth = |seat: usize| course.tuning.worth(self.all[seat].stats);
        let others = (0..self.count).filter(|&other| other != seat.0);
        worth(seat.0) - others.map(worth).max().unwrap_or(0)
    }

    pub(super) fn on_the_way(&self) -> impl Iterator<Item = &Runner> {
        self.runners()
            .iter()
            .filter(|runner| runner.arrived.is_none())
    }

    /// Whether all the others are home.
    pub(crate) fn is_last_on_the_way(&self) -> bool {
        self.runner().arrived.is_none() && self.on_the_way().count() == 1
    }

    pub(super) fn free_advisors(&self) -> impl Iterator<Item = Advisor> {
        let is_free = |&one: &Advisor| {
            self.runners()
                .iter()
                .all(|other| other.advisor != Some(one))
        };
        Advisor::ALL.into_iter().filter(is_free)
    }

    /// Chance's move. The riddle is a placeholder, since the race does not know the riddles.
    pub(super) fn draw(&self, course: &Course, rng: &mut SeededRng) -> Move {
        let tuning = &course.tuning;
        match self.phase {
            Phase::Dealing => Move::Deal(Path::ALL.map(|path| tuning.stretches(path).deal(rng))),
            Phase::Path => Move::Path(course.paths[self.seat.0]),
            Phase::Menu => Move::Spin,
            Phase::Spinning => Move::Spun(1 + rng.below(SPINNER)),
            Phase::Respinning(first) => Move::Spun(1 + (first + rng.below(SPINNER - 1)) % SPINNER),
            Phase::Company => Move::Company(course.company.unwrap_or(Company::Race)),
            Phase::Grassland
                if self.runner().due.is_none() && rng.chance(course.event_chance()) =>
            {
                pick(self.deck(course), rng).map_or(Move::Quiet, Move::Event)
            }
            Phase::Grassland => {
                pick(&self.open_encounters(course), rng).map_or(Move::Quiet, Move::Encounter)
            }
            Phase::DrawingRiddle => Move::Riddle(0),
            Phase::DrawingTell => Move::Hand(Hand::ALL[rng.below(3)]),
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

    /// Whether a move may be made now. [`Race::step`] does not check this.
    pub(super) fn allows(&self, course: &Course, mv: &Move) -> bool {
        match (self.phase, mv) {
            (Phase::Spinning | Phase::Respinning(_), Move::Spun(spin)) => {
                (1..=SPINNER).contains(spin)
            }
            (Phase::Grassland, Move::Event(event)) => self.deck(course).contains(event),
            (Phase::Grassland, Move::Encounter(place)) => {
                self.open_encounters(course).contains(place)
            }
            (Phase::Riddle { .. }, Move::Pass) => course.refinements.allows_passing_riddles,
            (Phase::Menu, Move::Convert) => self.may_convert(course),
            (Phase::Menu, Move::Hurry) => {
                course.rules().allows_hurrying()
                    && self.is_last_on_the_way()
                    && !self.runner().is_hurrying
            }
            (Phase::Dealing, Move::Deal(_))
            | (Phase::Grassland, Move::Quiet)
            | (Phase::DrawingRiddle, Move::Riddle(_))
            | (Phase::Riddle { .. }, Move::Answer(_))
            | (Phase::DrawingTell | Phase::Throwing { .. }, Move::Hand(_))
            | (Phase::Trying(_), Move::Luck(_)) => true,
            _ => self.options(course).contains(mv),
        }
    }
}
