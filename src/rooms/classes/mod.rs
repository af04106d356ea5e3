//! Classes: a roster, the lessons and homework that are set for it, and their marks.
//!
//! None of these is a room. Each guess is stored as it is made, with the mark of any word that it
//! ends, so there is nothing to keep in memory and nothing to file.

mod assignment;
mod attempt;
mod cards;
mod changes;
mod csv;
mod game;
mod lesson_visit;
mod marks;
mod pupil;
mod shared;
mod storage;
mod teacher;

pub(crate) use self::assignment::{
    Assignment, AssignmentId, AssignmentKind, Class, ClassId, Digits, Homework, Lesson,
};
pub(crate) use self::attempt::{Attempt, AttemptId, Author, Mark, Outcome, Progress};
pub(crate) use self::cards::{Card, cards_page};
pub(crate) use self::changes::Watch;
pub(crate) use self::csv::{CsvRows, marks_csv};
pub(crate) use self::game::ClassGame;
pub(crate) use self::lesson_visit::{LessonView, LessonVisit, NameState, OwnStep};
pub(crate) use self::marks::{ClassMarks, Results};
pub(crate) use self::pupil::{OwnWork, Pupil, Task};
pub(crate) use self::shared::Classes;
pub(crate) use self::storage::ClassStorage;
pub(crate) use self::teacher::{Due, Teacher};
