//! A class's marks, and what a teacher wants to know from them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use jiff::civil::Date;

use super::assignment::Assignment;
use super::attempt::{Attempt, Author, Outcome, Progress};
use crate::engine::PersonId;
use crate::rooms::Guest;

/// How many of the latest lessons and homeworks say who needs help.
const RECENT: usize = 4;

/// What a pupil did with some lists.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Score {
    pub found: usize,
    pub played: usize,
    /// The number that were set, which is what the score is out of.
    pub words: usize,
}

impl Score {
    pub(crate) fn of(assignment: &Assignment, attempt: Option<&Attempt>) -> Self {
        let marks = attempt.map_or(&[][..], |attempt| &attempt.marks);
        let found = marks.iter().filter(|mark| mark.outcome == Outcome::Found);
        Self {
            found: found.count(),
            played: marks.len(),
            // Two pupils who were merged under schema 1 may have played one list twice.
            words: assignment.words.len().max(marks.len()),
        }
    }

    /// Whether fewer than two words in three were found.
    pub(crate) fn is_low(self) -> bool {
        3 * self.found < 2 * self.words
    }
}

impl std::iter::Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, score| Self {
            found: sum.found + score.found,
            played: sum.played + score.played,
            words: sum.words + score.words,
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}/{}", self.found, self.words))
    }
}

/// One lesson or homework, with everyone's attempts at it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Results {
    pub assignment: Assignment,
    pub attempts: Vec<Attempt>,
}

impl Results {
    pub(crate) fn attempt_of(&self, pupil: PersonId) -> Option<&Attempt> {
        self.attempts
            .iter()
            .find(|attempt| attempt.author.pupil() == Some(pupil))
    }

    pub(crate) fn progress_of(&self, pupil: PersonId) -> Progress {
        self.attempt_of(pupil)
            .map_or(Progress::NotStarted, |attempt| {
                attempt.progress(&self.assignment)
            })
    }

    pub(crate) fn score_of(&self, pupil: PersonId) -> Score {
        Score::of(&self.assignment, self.attempt_of(pupil))
    }

    /// How many have finished, under a typed name or not.
    pub(crate) fn finished(&self) -> usize {
        let is_finished =
            |attempt: &&Attempt| attempt.progress(&self.assignment) == Progress::Finished;
        self.attempts.iter().filter(is_finished).count()
    }

    /// How many attempts are under typed names.
    pub(crate) fn typed(&self) -> usize {
        let is_typed = |attempt: &&Attempt| matches!(attempt.author, Author::Typed(_));
        self.attempts.iter().filter(is_typed).count()
    }

    /// A lesson that was only opened has not been set to anyone.
    pub(crate) fn counts(&self) -> bool {
        !self.assignment.is_lesson() || self.attempts.iter().any(Attempt::has_begun)
    }

    /// Each word that anyone missed, with how many missed it and played it. The hardest is first.
    pub(crate) fn hardest_words(&self) -> Vec<(&str, usize, usize)> {
        let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
        for mark in self.attempts.iter().flat_map(|attempt| &attempt.marks) {
            let (missed, played) = counts.entry(&mark.word).or_default();
            *missed += usize::from(mark.outcome != Outcome::Found);
            *played += 1;
        }
        let mut words: Vec<(&str, usize, usize)> = counts
            .into_iter()
            .map(|(word, (missed, played))| (word, missed, played))
            .filter(|&(_, missed, _)| missed > 0)
            .collect();
        words.sort_by_key(|&(_, missed, played)| (Reverse(missed), played));
        words
    }
}

/// A class's roster, and the results of what it has been set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ClassMarks {
    pub class: String,
    /// In the order of their names.
    pub roster: Vec<Guest>,
    /// The oldest first.
    pub results: Vec<Results>,
}

impl ClassMarks {
    /// The names that the teacher has yet to check, in order.
    pub(crate) fn typed_names(&self) -> BTreeSet<&str> {
        let attempts = self.results.iter().flat_map(|results| &results.attempts);
        attempts
            .filter(|attempt| attempt.author.pupil().is_none())
            .map(|attempt| attempt.author.name())
            .collect()
    }

    pub(crate) fn words_to_learn(&self, pupil: PersonId) -> BTreeSet<&str> {
        self.results
            .iter()
            .filter_map(|results| results.attempt_of(pupil))
            .flat_map(Attempt::to_learn)
            .collect()
    }

    /// Those whose recent score is low, the lowest first. Being away says nothing of spelling, so
    /// only what a pupil began counts. In what is still open, only the words so far do.
    pub(crate) fn needing_help(&self, today: Date) -> Vec<(&Guest, Score)> {
        let recent = || {
            let counted = self.results.iter().filter(|results| results.counts());
            counted.rev().take(RECENT)
        };
        let recent_score = |pupil: PersonId| -> Score {
            let begun =
                recent().filter(|results| results.progress_of(pupil) != Progress::NotStarted);
            begun
                .map(|results| match results.score_of(pupil) {
                    score if results.assignment.is_open(today) => Score {
                        words: score.played,
                        ..score
                    },
                    score => score,
                })
                .sum()
        };
        let mut pupils: Vec<(&Guest, Score)> = self
            .roster
            .iter()
            .map(|pupil| (pupil, recent_score(pupil.id)))
            .filter(|(_, score)| score.is_low())
            .collect();
        pupils.sort_by_key(|(_, score)| 1000 * score.found / score.words);
        pupils
    }
}
