//! What classes need of whatever stores them. Each call is one transaction.

use std::io;

use super::assignment::{Assignment, AssignmentId, Class, ClassId, Digits};
use super::attempt::{Attempt, AttemptId, Author, Mark};
use crate::engine::PersonId;
use crate::rooms::Guest;

/// Stores classes, with their rosters, lessons, homework and marks.
pub(crate) trait ClassStorage: Send + Sync {
    /// The one that was last written comes first.
    fn classes(&self) -> io::Result<Vec<Class>>;
    fn write_class(&self, class: &Class) -> io::Result<()>;
    /// Deletes a class and some people for good.
    fn delete_class(&self, class: ClassId, pupils: &[PersonId]) -> io::Result<()>;

    /// In the order of their names.
    fn roster(&self, class: ClassId) -> io::Result<Vec<Guest>>;
    fn classes_of(&self, pupil: PersonId) -> io::Result<Vec<ClassId>>;
    /// Makes a new person of each name, and gives them the attempts that come with it.
    fn add_pupils(&self, class: ClassId, pupils: &[(String, Vec<AttemptId>)]) -> io::Result<()>;
    fn is_banned(&self, pupil: PersonId) -> io::Result<bool>;

    /// The oldest first.
    fn assignments(&self, class: ClassId) -> io::Result<Vec<Assignment>>;
    fn assignment(&self, id: AssignmentId) -> io::Result<Option<Assignment>>;
    /// Every class's lessons that are on, the oldest first.
    fn open_lessons(&self) -> io::Result<Vec<(Digits, ClassId, AssignmentId)>>;
    /// Adds one, or changes its state.
    fn write_assignment(&self, assignment: &Assignment) -> io::Result<()>;
    fn delete_assignment(&self, id: AssignmentId) -> io::Result<()>;

    fn attempt(&self, id: AttemptId) -> io::Result<Option<Attempt>>;
    fn attempts_at(&self, assignment: AssignmentId) -> io::Result<Vec<Attempt>>;
    fn attempts_of(&self, pupil: PersonId) -> io::Result<Vec<Attempt>>;
    /// Those that were made under typed names, in any of a class's lessons.
    fn typed_attempts(&self, class: ClassId) -> io::Result<Vec<Attempt>>;
    /// Adds an author's attempt if they have none, and puts it on a device.
    fn open_attempt(
        &self,
        assignment: AssignmentId,
        author: &Author,
        device: Option<&str>,
    ) -> io::Result<AttemptId>;
    /// Takes an attempt off its device. One with no guess is deleted.
    fn release_attempt(&self, id: AttemptId) -> io::Result<()>;
    /// Each takes the place of any attempt that the pupil has at the same lesson.
    fn give_attempts(&self, attempts: &[AttemptId], pupil: PersonId) -> io::Result<()>;
    /// Gives each attempt to its pupil, all at once, so that two can change places.
    fn reassign_attempts(&self, owners: &[(AttemptId, PersonId)]) -> io::Result<()>;
    fn delete_attempts(&self, attempts: &[AttemptId]) -> io::Result<()>;

    /// Stores a guess, with the mark of the word that it ends, if it ends one.
    fn add_guess(&self, attempt: AttemptId, letter: char, mark: Option<&Mark>) -> io::Result<()>;
    /// Notes that an attempt's author has found a word, wherever they had missed it.
    fn note_learnt(&self, attempt: AttemptId, word: &str) -> io::Result<()>;
}
