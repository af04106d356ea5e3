//! Tells the taps that were meant from those that were not.

use serde::{Deserialize, Serialize};

use crate::tui::command::{Action, Command};

/// Two taps on one spot within this time are a double tap.
const DOUBLE_TAP_MILLIS: u64 = 450;
/// How many columns and rows a finger may stray between them.
const SAME_SPOT: [u16; 2] = [3, 1];

/// Counts the times that the player has been faced with something new, such as a screen or a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Situation(u32);

impl Situation {
    pub(crate) fn advance(&mut self) {
        self.0 = self.0.wrapping_add(1);
    }
}

/// A tap or a click on a page.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Tap {
    pub on: Tapped,
    /// What the page showed a moment before, when its user made up their mind.
    pub situation: Situation,
    /// By the page's clock, since a network may bunch taps together.
    pub millis: u64,
}

/// What a finger landed on.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Tapped {
    Cell(u16, u16),
    /// By its label, so that it cannot do anything but what it said.
    Button(String),
}

impl Tapped {
    fn is_near(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cell(column, row), Self::Cell(other_column, other_row)) => {
                column.abs_diff(*other_column) <= SAME_SPOT[0]
                    && row.abs_diff(*other_row) <= SAME_SPOT[1]
            }
            (Self::Button(_), Self::Button(_)) => true,
            _ => false,
        }
    }
}

/// What a tap would do, and the commands that were on offer at the time.
#[derive(PartialEq)]
pub(in crate::tui) struct Meaning {
    pub action: Option<Action>,
    pub commands: Vec<Command>,
}

/// Remembers the last tap that counted.
#[derive(Default)]
pub(in crate::tui) struct TapFilter {
    last: Option<(Tap, Meaning)>,
}

impl TapFilter {
    /// False for a tap that was meant for what went before, and for the second half of a double tap.
    pub(in crate::tui) fn counts(&mut self, tap: Tap, meaning: Meaning, now: Situation) -> bool {
        let is_second_half = self.last.as_ref().is_some_and(|(last, meant)| {
            tap.millis.abs_diff(last.millis) < DOUBLE_TAP_MILLIS
                && tap.on.is_near(&last.on)
                && !(last.situation == now && may_follow_at_once(meant, &meaning))
        });
        let counts = tap.situation == now && !is_second_half;
        if counts {
            self.last = Some((tap, meaning));
        }
        counts
    }
}

/// Keys are typed quickly, and so are steps through a list or a setting.
fn may_follow_at_once(first: &Meaning, second: &Meaning) -> bool {
    use Action::{Digit, Down, Erase, Highlight, Left, Letter, Look, Pick, Right, Up};
    match (first.action, second.action) {
        (Some(Letter(_)), Some(Letter(_))) | (Some(Digit(_)), Some(Digit(_))) => true,
        (Some(Highlight(_)), Some(Highlight(_))) => true,
        (Some(Look(one)), Some(Look(other))) => one != other,
        (Some(Pick(_) | Erase | Left | Right | Up | Down), _) => first == second,
        _ => false,
    }
}
