//! The moves that a record holds, and the events that they cause.

use serde::{Deserialize, Serialize};

use super::variant::semester::OFFERED;
use super::{Activity, Ending, Plan, Stats};

/// A player's choice or a draw, as a record holds it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Move {
    /// The student id, and the calendar as pairs of a day and an occasion.
    Enrol {
        id: u32,
        calendar: Vec<(usize, usize)>,
    },
    Plan(Plan),
    /// How an activity went. `telling` picks its line of story.
    Luck {
        mishap: bool,
        telling: u8,
    },
    /// Chooses a student. This and the moves below are Semester's, and number things in its
    /// content.
    Become(usize),
    /// Chooses an ambition.
    Pursue(usize),
    Dilemma(usize),
    NoDilemma,
    Answer(usize),
    Offer([usize; OFFERED]),
    /// Too few perks are left.
    NoOffer,
    Take(usize),
    /// The hand of the first day that has none.
    Deal(Vec<usize>),
}

/// Something that happened to the student, for the log and the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Enrolled,
    Planned {
        day: usize,
        plan: Plan,
    },
    Attended {
        activity: Activity,
        mishap: bool,
        telling: Option<usize>,
        change: Stats,
    },
    /// The student crashed. `lost` is the planned activity that was called off.
    Crashed {
        telling: Option<usize>,
        change: Stats,
        lost: Option<Activity>,
    },
    Occasion {
        day: usize,
        passed: Option<bool>,
        change: Stats,
    },
    /// The nightly costs were paid.
    Upkeep(Stats),
    Slept {
        day: usize,
    },
    Ended(Ending),
    /// A semester's student was chosen.
    Became,
    /// An ambition was chosen.
    SetOut,
    Answered {
        dilemma: usize,
        answer: usize,
        change: Stats,
    },
    /// A perk was taken.
    Took(usize),
    /// A combo was completed.
    Discovered(usize),
    /// A week of a semester was scored.
    Marked,
}
