//! The moves that can be made in a race, and the events that they cause.

use serde::{Deserialize, Serialize};

use super::{Advisor, Company, Path, Prey, Stats, Tile, Trait};
use crate::engine::Seat;

/// A player's choice or a draw, as a record holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    /// The symbols of both lanes.
    Deal([String; 2]),
    /// A character, by its place in the pack.
    Lion(usize),
    Path(Path),
    Advisor(Advisor),
    /// Declines whatever is on offer.
    Pass,
    Convert,
    Spin,
    /// The last lion on the way leaves the rest of its spins to chance.
    Hurry,
    /// The number that the spinner gave.
    Spun(usize),
    /// Plays one of the moves in hand, by its number.
    Go(usize),
    /// Calls on the advisor.
    Power,
    /// Under rules 1, moves one tile less or more than was spun.
    Shift(Shift),
    /// Chance draws no event on grassland.
    Quiet,
    Event(usize),
    Riddle(usize),
    Answer(String),
    /// The computer attempts a riddle, and chance decides whether it is right.
    Ponder,
    Clue,
    /// The other players agree to count a wrong answer.
    Allow,
    /// Whether an attempt succeeded.
    Luck(bool),
    Fight,
    Battle(Stance),
    /// In a play-fight: the hand that the playmate shows, the lion's throw, or the playmate's
    /// throw.
    Hand(Hand),
    Lesson(Trait),
    Hunt(Prey),
    /// Takes a shortcut.
    Leap,
    Company(Company),
    HeadStart(Seat),
    /// Chance draws an encounter, by its place in the pack.
    Encounter(usize),
    Way(usize),
    /// Going together, gives the turn's move to the lion that is last.
    Help,
    /// Tries for a ledge in the finale.
    Climb(usize),
}

/// Which way a spin is changed by one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shift {
    Shorter,
    Longer,
}

/// How a lion attacks in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stance {
    Spar,
    Charge,
}

/// A throw in a play-fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Hand {
    Rock,
    Paper,
    Scissors,
}

impl Hand {
    pub(crate) const ALL: [Self; 3] = [Self::Rock, Self::Paper, Self::Scissors];

    pub(crate) fn beats(self, other: Self) -> bool {
        self as usize == (other as usize + 1) % 3
    }

    pub(crate) fn name(self) -> &'static str {
        ["Rock", "Paper", "Scissors"][self as usize]
    }
}

/// Something that happened to one lion, with the change that it made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Event {
    pub seat: Seat,
    pub kind: EventKind,
    pub change: Stats,
}

/// What happened in an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EventKind {
    ChoseLion,
    ChosePath,
    TookAdvisor(Advisor),
    Converted,
    Spun(usize),
    /// Under rules 1, a spin was changed to this many tiles.
    Shifted(usize),
    /// An advisor's power was used.
    Empowered(Advisor),
    /// A trail reached this length.
    Trailed(u8),
    /// A setback did not strike.
    Spared(Tile),
    Walked {
        from: usize,
        to: usize,
    },
    Landed(Tile),
    /// Landed on ground already covered, in Legends.
    Retraced,
    Quiet,
    /// A random event happened. `advisor` is the one who cancelled or improved it.
    Happened {
        event: usize,
        advisor: Option<Advisor>,
    },
    BoughtClue,
    Answered {
        riddle: usize,
        right: bool,
    },
    /// The other players counted a wrong answer.
    Allowed,
    Fought {
        won: bool,
    },
    Yielded {
        rival: Seat,
    },
    Battled {
        rival: Seat,
        won: bool,
    },
    Defended {
        won: bool,
    },
    /// A play-fight ended.
    Played {
        mine: Hand,
        theirs: Hand,
    },
    Studied,
    Hunted {
        prey: Prey,
        caught: bool,
    },
    Leapt,
    Rested,
    Arrived,
    ChoseCompany(Company),
    Met {
        encounter: usize,
        way: usize,
        worked: bool,
    },
    UsedKnack,
    /// A friend led the lion past a setback.
    Guided(Tile),
    Climbed {
        ledge: usize,
        reached: bool,
    },
    Helped {
        friend: Seat,
    },
    GotHeadStart,
    Hurried,
    HeldStorm,
    StormMoved {
        from: i32,
        to: i32,
    },
    StormBroke,
}
