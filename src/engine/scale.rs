//! The units in which a coach measures moves, and the grades that it gives them.

use super::Expectation;
use crate::text::{commas, percent};

/// What a coach's figures measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Points,
    /// Points ahead of the mean rival.
    Lead,
    /// Guesses made. This is the only unit in which less is better.
    Guesses,
    Lives,
    /// A chance, from 0 to 1, of doing what is named.
    Chance(&'static str),
}

impl Unit {
    /// A move's figure as the last sentence of its reason. A final score is left out, since it
    /// follows from nothing that the player can see.
    pub(crate) fn outlook(self, figure: f64) -> Option<String> {
        match self {
            Self::Chance(aim) => Some(format!("Its chance to {aim} is {}.", percent(figure))),
            Self::Guesses => Some(format!("It takes {figure:.1} guesses, on average.")),
            Self::Points | Self::Lead | Self::Lives => None,
        }
    }

    /// The figure, negated where less is better, so that more is always better.
    pub(crate) fn merit(self, figure: f64) -> f64 {
        if self == Self::Guesses {
            -figure
        } else {
            figure
        }
    }

    /// A figure by itself, as on the axis of a graph.
    pub(crate) fn number(self, figure: f64) -> String {
        match self {
            Self::Chance(_) => percent(figure),
            Self::Guesses | Self::Lives => format!("{figure:.2}"),
            Self::Points if figure.abs() < 1000.0 => format!("{figure:.1}"),
            Self::Lead if figure.abs() < 100.0 => format!("{figure:.1}"),
            Self::Points | Self::Lead => commas(figure.round() as i64),
        }
    }

    /// `3.3 points`, or `12% to thrive`.
    pub(crate) fn amount(self, figure: f64) -> String {
        let number = self.number(figure);
        match self {
            Self::Points | Self::Lead => format!("{number} points"),
            Self::Guesses => format!("{number} guesses"),
            Self::Lives => format!("{number} lives"),
            Self::Chance(goal) => format!("{number} to {goal}"),
        }
    }

    /// What a graph in this unit shows, to follow a colon.
    pub(crate) fn caption(self) -> String {
        match self {
            Self::Points => "your likely final score".into(),
            Self::Lead => "your likely final lead".into(),
            Self::Guesses => "likely guesses in all".into(),
            Self::Lives => "lives to spare".into(),
            Self::Chance(goal) => format!("your chance to {goal}"),
        }
    }
}

/// A game's unit for judging moves, and the size of a blunder in that unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub unit: Unit,
    /// Giving away this much is a blunder.
    pub blunder: f64,
}

/// How good a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Best,
    Sound,
    Mistake,
    Blunder,
}

impl Scale {
    /// The cost below which a move is still sound.
    pub(crate) fn sound_limit(self) -> f64 {
        self.blunder / 4.0
    }

    /// How much worse the chosen move is than the best one.
    pub(crate) fn cost(self, expected: Expectation) -> f64 {
        self.unit.merit(expected.best - expected.chosen).max(0.0)
    }

    pub(crate) fn grade(self, expected: Expectation) -> Grade {
        match self.cost(expected) {
            cost if cost < self.blunder * 1e-6 => Grade::Best,
            cost if cost < self.sound_limit() => Grade::Sound,
            cost if cost < self.blunder => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }
}
