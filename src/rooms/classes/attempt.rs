//! One pupil's go at one lesson or homework.

use strum::{EnumString, IntoStaticStr};

use super::assignment::{Assignment, AssignmentId};
use crate::engine::PersonId;
use crate::rooms::Guest;

/// Tells one attempt from every other, whoever it is given to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AttemptId(pub i64);

/// One pupil's go at one lesson or homework. Nobody has two at the same one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attempt {
    pub id: AttemptId,
    pub assignment: AssignmentId,
    pub author: Author,
    /// In a lesson, the one device that may play it.
    pub device: Option<String>,
    /// Every letter that has been guessed, in order.
    pub guesses: String,
    /// One for each word that has ended, in order.
    pub marks: Vec<Mark>,
}

/// Whose an attempt is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Author {
    Pupil(Guest),
    /// Someone who typed a name that is not on the roster. The teacher has yet to check it, so it
    /// is never projected or shown to a classmate.
    Typed(String),
}

impl Author {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Pupil(Guest { name, .. }) | Self::Typed(name) => name,
        }
    }

    pub(crate) fn pupil(&self) -> Option<PersonId> {
        match self {
            Self::Pupil(pupil) => Some(pupil.id),
            Self::Typed(_) => None,
        }
    }
}

/// How a pupil's first go at one word ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub word: String,
    pub outcome: Outcome,
}

/// What came of a word.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Outcome {
    Found,
    Missed,
    /// It was missed, and still counts as that. The pupil has found it since.
    Learnt,
}

/// How far a pupil has come through a list.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Progress {
    NotStarted,
    Unfinished,
    Finished,
}

impl Attempt {
    pub(crate) fn has_begun(&self) -> bool {
        !self.guesses.is_empty() || !self.marks.is_empty()
    }

    pub(crate) fn progress(&self, assignment: &Assignment) -> Progress {
        if self.marks.len() >= assignment.words.len() {
            Progress::Finished
        } else if self.has_begun() {
            Progress::Unfinished
        } else {
            Progress::NotStarted
        }
    }

    pub(crate) fn missed(&self) -> impl Iterator<Item = &str> {
        self.marks
            .iter()
            .filter(|mark| mark.outcome != Outcome::Found)
            .map(|mark| mark.word.as_str())
    }

    /// The missed words that have not been found since.
    pub(crate) fn to_learn(&self) -> impl Iterator<Item = &str> {
        self.marks
            .iter()
            .filter(|mark| mark.outcome == Outcome::Missed)
            .map(|mark| mark.word.as_str())
    }
}
