//! A class, and the lists that it is set.

use std::fmt;
use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::Date;

use crate::engine::RulesVersion;
use crate::games::hangman::ListEntry;
use crate::store::HangmanArt;

/// Which class something belongs to, whatever the class is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClassId(pub i64);

/// A class, without its roster.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Class {
    pub id: ClassId,
    pub name: String,
    /// The secret in its link, which leads to whatever lesson is on.
    pub link: String,
}

/// Tells one lesson or homework from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AssignmentId(pub i64);

/// A list that a class has been set.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub id: AssignmentId,
    pub class: ClassId,
    pub list_name: String,
    /// Its own copy, in the order of play.
    pub words: Arc<[ListEntry]>,
    /// The version of Hangman's rules under which its guesses are made.
    pub rules: RulesVersion,
    pub picture: HangmanArt,
    pub set_on: Date,
    pub kind: AssignmentKind,
}

/// Whether a list is played together or at home.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AssignmentKind {
    Lesson(Lesson),
    Homework(Homework),
}

/// A list that is played now. It lasts until the teacher ends it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lesson {
    Open {
        digits: Digits,
        /// Whether it admits only those who have been in it.
        is_locked: bool,
    },
    Ended,
}

/// A list that pupils play with their cards, in their own time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Homework {
    pub last_day: Date,
    pub is_closed_early: bool,
}

impl Assignment {
    /// Homework's last day is checked at each use, so nothing has to run for it to close.
    pub(crate) fn is_open(&self, today: Date) -> bool {
        match self.kind {
            AssignmentKind::Lesson(lesson) => lesson != Lesson::Ended,
            AssignmentKind::Homework(homework) => {
                !homework.is_closed_early && today <= homework.last_day
            }
        }
    }

    pub(crate) fn is_lesson(&self) -> bool {
        matches!(self.kind, AssignmentKind::Lesson(_))
    }

    /// `None` unless it is a lesson that is on.
    pub(crate) fn digits(&self) -> Option<Digits> {
        match self.kind {
            AssignmentKind::Lesson(Lesson::Open { digits, .. }) => Some(digits),
            AssignmentKind::Lesson(Lesson::Ended) | AssignmentKind::Homework(_) => None,
        }
    }

    pub(crate) fn is_locked(&self) -> bool {
        matches!(
            self.kind,
            AssignmentKind::Lesson(Lesson::Open {
                is_locked: true,
                ..
            })
        )
    }

    /// The Monday of the week in which it was set.
    pub(crate) fn week(&self) -> Date {
        let day = self.set_on;
        day.saturating_sub(day.weekday().to_monday_zero_offset().days())
    }

    /// As it comes in the middle of a sentence.
    pub(crate) fn noun(&self) -> &'static str {
        if self.is_lesson() {
            "lesson"
        } else {
            "homework"
        }
    }

    /// What it is called for as long as it is open.
    pub(crate) fn while_open(&self) -> String {
        match self.kind {
            AssignmentKind::Lesson(_) => self.title(),
            AssignmentKind::Homework(homework) => {
                homework.last_day.strftime("Homework by %-d %b").to_string()
            }
        }
    }

    /// Such as "Homework of 7 Jan". A list's name is left out, since it may give words away.
    pub(crate) fn title(&self) -> String {
        let kind = if self.is_lesson() {
            "Lesson"
        } else {
            "Homework"
        };
        format!("{kind} of {}", self.set_on.strftime("%-d %b"))
    }
}

/// The six digits that pupils type to join a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digits(u32);

impl Digits {
    pub(crate) fn fresh(is_used: impl Fn(Self) -> bool) -> Self {
        loop {
            let digits = Self(rand::random_range(100_000..=999_999));
            if !is_used(digits) {
                return digits;
            }
        }
    }

    /// Spaces and hyphens are ignored. `None` if the text is anything but six digits.
    pub(crate) fn typed(text: &str) -> Option<Self> {
        let digits: String = text
            .chars()
            .filter(|&c| !c.is_whitespace() && c != '-')
            .collect();
        let is_six = digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_six).map(Self)
    }

    /// In two halves, to be read from a board.
    pub(crate) fn spaced(self) -> String {
        format!("{:03} {:03}", self.0 / 1000, self.0 % 1000)
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06}", self.0)
    }
}
