//! What a teacher can do with a class.

use std::io;
use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::Date;
use rand::seq::SliceRandom;

use super::assignment::{
    Assignment, AssignmentId, AssignmentKind, Class, ClassId, Digits, Homework, Lesson,
};
use super::attempt::{Attempt, AttemptId};
use super::changes::Watch;
use super::marks::{ClassMarks, Results};
use super::shared::Classes;
use super::storage::ClassStorage;
use crate::content::MOST_PUPILS;
use crate::engine::{Game, PersonId};
use crate::games::hangman::{Hangman, LONGEST_LIST};
use crate::rooms::names::{likeness, tidy};
use crate::rooms::{Denied, Guest, SavedList};
use crate::session::Wake;
use crate::store::HangmanArt;
use crate::text;

/// What a teacher's first class is called, until they rename it.
const FIRST_CLASS: &str = "My class";
const LONGEST_CLASS_NAME: usize = 32;

/// When a list is to be played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Due {
    /// In a lesson.
    Now,
    /// As homework, with this last day.
    By(Date),
}

/// The host, at work on one class.
#[derive(Clone)]
pub(crate) struct Teacher {
    classes: Arc<Classes>,
    pub class: Class,
}

fn fresh_link() -> String {
    format!("{:016x}", rand::random::<u64>())
}

fn ids(attempts: &[Attempt]) -> Vec<AttemptId> {
    attempts.iter().map(|attempt| attempt.id).collect()
}

/// A name for a pupil, unless it looks like a classmate's.
fn name_among(classmates: &[Guest], wish: &str) -> Result<String, Denied> {
    Denied::unless(!wish.trim().is_empty(), "Give them a name.")?;
    let name = tidy(wish);
    let is_free = classmates
        .iter()
        .all(|other| likeness(&other.name) != likeness(&name));
    Denied::unless(
        is_free,
        "A pupil has that name already. Add a letter or two.",
    )?;
    Ok(name)
}

fn check_size(pupils: usize) -> Result<(), Denied> {
    Denied::unless(
        pupils <= MOST_PUPILS,
        &format!("A class has at most {MOST_PUPILS} pupils."),
    )
}

impl Teacher {
    /// On the class that was last chosen. A first one is made if there is none.
    pub(in crate::rooms) fn new(classes: &Arc<Classes>) -> Result<Self, Denied> {
        let latest = classes.storage.classes()?.into_iter().next();
        let is_first = latest.is_none();
        let class = latest.unwrap_or_else(|| Self::blank_class(FIRST_CLASS));
        if is_first {
            classes.storage.write_class(&class)?;
        }
        Ok(Self {
            classes: Arc::clone(classes),
            class,
        })
    }

    fn blank_class(name: &str) -> Class {
        Class {
            id: ClassId(rand::random()),
            name: name.into(),
            link: fresh_link(),
        }
    }

    fn storage(&self) -> &dyn ClassStorage {
        self.classes.storage.as_ref()
    }

    /// Another window may have deleted the class.
    fn rule<T>(
        &self,
        change: impl FnOnce(&dyn ClassStorage) -> Result<T, Denied>,
    ) -> Result<T, Denied> {
        self.classes.rule(self.class.id, |storage| {
            self.stored(self.class.id)?;
            change(storage)
        })
    }

    pub(crate) fn today(&self) -> Date {
        self.classes.clock.today()
    }

    /// For every change to the class, its pupils' progress included.
    pub(crate) fn watch(&self, wake: &Wake) -> Watch {
        Watch::new(&self.classes.live(self.class.id).progress, wake)
    }

    /// In the order of their names.
    pub(crate) fn classes(&self) -> io::Result<Vec<Class>> {
        let mut classes = self.storage().classes()?;
        classes.sort_by_key(|class| class.name.to_lowercase());
        Ok(classes)
    }

    /// A class as it is stored now, since another screen may have changed or deleted it.
    fn stored(&self, id: ClassId) -> Result<Class, Denied> {
        let found = self.classes()?.into_iter().find(|class| class.id == id);
        found.ok_or_else(|| Denied("That class has been deleted.".into()))
    }

    /// Takes up what other screens have done to the class. If it is gone, another is turned to.
    pub(crate) fn refresh(&mut self) -> Result<(), Denied> {
        match self.stored(self.class.id) {
            Ok(class) => self.class = class,
            Err(_) => *self = Self::new(&self.classes)?,
        }
        Ok(())
    }

    /// Stores a class and turns to it. The desk opens on it from then on.
    fn save_class(&mut self, mut class: Class) -> Result<(), Denied> {
        class.name = text::clip(&text::clean(&class.name), LONGEST_CLASS_NAME);
        Denied::unless(!class.name.is_empty(), "Give the class a name.")?;
        let is_taken = |other: &Class| other.id != class.id && other.name == class.name;
        Denied::unless(
            !self.classes()?.iter().any(is_taken),
            "Another class has that name.",
        )?;
        self.storage().write_class(&class)?;
        self.class = class;
        Ok(())
    }

    pub(crate) fn turn_to(&mut self, class: ClassId) -> Result<(), Denied> {
        self.save_class(self.stored(class)?)
    }

    pub(crate) fn add_class(&mut self, name: &str) -> Result<(), Denied> {
        self.save_class(Self::blank_class(name))
    }

    pub(crate) fn rename_class(&mut self, name: &str) -> Result<(), Denied> {
        self.save_class(Class {
            name: name.into(),
            ..self.stored(self.class.id)?
        })
    }

    pub(crate) fn replace_link(&mut self) -> Result<(), Denied> {
        self.save_class(Class {
            link: fresh_link(),
            ..self.stored(self.class.id)?
        })
    }

    /// The pupils who would be in no class without this one.
    pub(in crate::rooms) fn pupils_of_no_other_class(&self) -> io::Result<Vec<PersonId>> {
        let mut pupils: Vec<PersonId> = Vec::new();
        for pupil in self.roster()? {
            if self.storage().classes_of(pupil.id)? == [self.class.id] {
                pupils.push(pupil.id);
            }
        }
        Ok(pupils)
    }

    pub(in crate::rooms) fn delete_class(&self, pupils: &[PersonId]) -> Result<(), Denied> {
        self.rule(|storage| Ok(storage.delete_class(self.class.id, pupils)?))
    }

    pub(crate) fn roster(&self) -> io::Result<Vec<Guest>> {
        self.storage().roster(self.class.id)
    }

    /// Adds those who are not on the roster yet, and returns how many that is. Each gets whatever
    /// was played under their name when it was only typed.
    pub(crate) fn add_pupils(&self, names: &[impl AsRef<str>]) -> Result<usize, Denied> {
        self.rule(|storage| {
            let mut taken: Vec<String> = self
                .roster()?
                .iter()
                .map(|pupil| likeness(&pupil.name))
                .collect();
            let mut pupils: Vec<(String, Vec<AttemptId>)> = Vec::new();
            for name in names.iter().map(|name| tidy(name.as_ref())) {
                if !taken.contains(&likeness(&name)) {
                    taken.push(likeness(&name));
                    let attempts = ids(&self.attempts_typed_as(&name)?);
                    pupils.push((name, attempts));
                }
            }
            check_size(taken.len())?;
            storage.add_pupils(self.class.id, &pupils)?;
            Ok(pupils.len())
        })
    }

    /// A new name for a pupil, who may be in several classes.
    pub(in crate::rooms) fn name_for(&self, pupil: PersonId, wish: &str) -> Result<String, Denied> {
        let mut classmates: Vec<Guest> = Vec::new();
        for class in self.storage().classes_of(pupil)? {
            classmates.extend(self.storage().roster(class)?);
        }
        classmates.retain(|other| other.id != pupil);
        name_among(&classmates, wish)
    }

    /// Every attempt under a typed name, in the order of those names.
    pub(crate) fn typed_attempts(&self) -> io::Result<Vec<Attempt>> {
        let mut attempts = self.storage().typed_attempts(self.class.id)?;
        attempts.sort_by(|a, b| a.author.name().cmp(b.author.name()));
        Ok(attempts)
    }

    fn attempts_typed_as(&self, name: &str) -> io::Result<Vec<Attempt>> {
        let mut attempts = self.typed_attempts()?;
        attempts.retain(|attempt| likeness(attempt.author.name()) == likeness(name));
        Ok(attempts)
    }

    /// Makes a pupil of a typed name, under that name or a better one.
    pub(crate) fn add_typed_name(&self, typed: &str, wish: &str) -> Result<(), Denied> {
        self.rule(|storage| {
            let roster = self.roster()?;
            let name = name_among(&roster, wish)?;
            check_size(roster.len() + 1)?;
            let attempts = ids(&self.attempts_typed_as(typed)?);
            Ok(storage.add_pupils(self.class.id, &[(name, attempts)])?)
        })
    }

    /// Gives a pupil all that was played under a typed name.
    pub(crate) fn match_name(&self, typed: &str, pupil: PersonId) -> Result<(), Denied> {
        self.rule(|_| self.give(&self.attempts_typed_as(typed)?, pupil))
    }

    /// For when a pupil tapped the wrong name.
    pub(crate) fn give_attempt(&self, attempt: &Attempt, pupil: PersonId) -> Result<(), Denied> {
        self.rule(|_| self.give(std::slice::from_ref(attempt), pupil))
    }

    /// For when two pupils tapped each other's names.
    pub(crate) fn swap_attempts(&self, attempts: [AttemptId; 2]) -> Result<(), Denied> {
        self.rule(|storage| {
            let pupil_of = |id: AttemptId| {
                let pupil = storage.attempt(id)?.and_then(|own| own.author.pupil());
                pupil.ok_or_else(|| Denied("That mark has been cleared.".into()))
            };
            let [one, other] = attempts;
            let owners = [(one, pupil_of(other)?), (other, pupil_of(one)?)];
            Ok(storage.reassign_attempts(&owners)?)
        })
    }

    /// It refuses to write over any mark.
    fn give(&self, attempts: &[Attempt], pupil: PersonId) -> Result<(), Denied> {
        let is_on_roster = self.roster()?.iter().any(|other| other.id == pupil);
        Denied::unless(is_on_roster, "That pupil has left the class.")?;
        for own in self.storage().attempts_of(pupil)? {
            let clashes = attempts
                .iter()
                .any(|other| other.assignment == own.assignment);
            if clashes && !own.marks.is_empty() {
                return Err(Denied(format!(
                    "{} has a mark for the same list. Move or clear it in Marks first.",
                    own.author.name()
                )));
            }
        }
        Ok(self.storage().give_attempts(&ids(attempts), pupil)?)
    }

    pub(crate) fn delete_typed_name(&self, typed: &str) -> Result<(), Denied> {
        self.rule(|storage| Ok(storage.delete_attempts(&ids(&self.attempts_typed_as(typed)?))?))
    }

    /// Deletes a pupil's marks for one lesson or homework. While it is open they can start again.
    pub(crate) fn clear_attempt(&self, attempt: AttemptId) -> Result<(), Denied> {
        self.rule(|storage| Ok(storage.delete_attempts(&[attempt])?))
    }

    /// Lets a name that is in a lesson be taken on another device, which goes on from there.
    pub(crate) fn free_name(&self, attempt: AttemptId) -> Result<(), Denied> {
        self.rule(|storage| Ok(storage.release_attempt(attempt)?))
    }

    pub(crate) fn set(
        &self,
        list: &SavedList,
        picture: HangmanArt,
        due: Due,
    ) -> Result<AssignmentId, Denied> {
        let mut words = list.file.words().to_vec();
        Denied::unless(!words.is_empty(), "That list has no words.")?;
        words.shuffle(&mut rand::rng());
        words.truncate(LONGEST_LIST);
        let kind = match due {
            Due::Now => AssignmentKind::Lesson(Lesson::Open {
                digits: self.unused_digits()?,
                is_locked: false,
            }),
            Due::By(last_day) => AssignmentKind::Homework(Homework {
                last_day,
                is_closed_early: false,
            }),
        };
        let assignment = Assignment {
            id: AssignmentId(rand::random()),
            class: self.class.id,
            list_name: list.name.clone(),
            words: words.into(),
            rules: Hangman::RULES,
            picture,
            set_on: self.today(),
            kind,
        };
        self.rule(|storage| Ok(storage.write_assignment(&assignment)?))?;
        Ok(assignment.id)
    }

    fn unused_digits(&self) -> io::Result<Digits> {
        let lessons = self.storage().open_lessons()?;
        Ok(Digits::fresh(|digits| {
            lessons.iter().any(|&(used, ..)| used == digits)
        }))
    }

    fn change_state(
        &self,
        id: AssignmentId,
        change: impl FnOnce(&mut AssignmentKind),
    ) -> Result<(), Denied> {
        self.rule(|storage| {
            let assignment = storage.assignment(id)?;
            let mut assignment =
                assignment.ok_or_else(|| Denied("That has been deleted.".into()))?;
            change(&mut assignment.kind);
            Ok(storage.write_assignment(&assignment)?)
        })
    }

    pub(crate) fn lock_lesson(&self, id: AssignmentId, locks: bool) -> Result<(), Denied> {
        self.change_state(id, |kind| {
            if let AssignmentKind::Lesson(Lesson::Open { is_locked, .. }) = kind {
                *is_locked = locks;
            }
        })
    }

    /// Ends a lesson, or closes homework before its last day.
    pub(crate) fn close(&self, id: AssignmentId) -> Result<(), Denied> {
        self.change_state(id, |kind| match kind {
            AssignmentKind::Lesson(lesson) => *lesson = Lesson::Ended,
            AssignmentKind::Homework(homework) => homework.is_closed_early = true,
        })?;
        // A lesson in which nobody guessed leaves nothing behind.
        match self.results(id)? {
            Some(results) if !results.counts() => self.delete_assignment(id),
            _ => Ok(()),
        }
    }

    /// Gives homework more days. If it has closed, it opens again and they count from today.
    pub(crate) fn extend(&self, id: AssignmentId, days: i32) -> Result<(), Denied> {
        let today = self.today();
        self.change_state(id, |kind| {
            if let AssignmentKind::Homework(homework) = kind {
                let from = if homework.is_closed_early {
                    today
                } else {
                    homework.last_day.max(today)
                };
                *homework = Homework {
                    last_day: from.saturating_add(days.days()),
                    is_closed_early: false,
                };
            }
        })
    }

    pub(crate) fn delete_assignment(&self, id: AssignmentId) -> Result<(), Denied> {
        self.rule(|storage| Ok(storage.delete_assignment(id)?))
    }

    /// `None` if it has been deleted.
    pub(crate) fn results(&self, id: AssignmentId) -> io::Result<Option<Results>> {
        self.classes.results(id)
    }

    /// The oldest first.
    pub(crate) fn assignments(&self) -> io::Result<Vec<Assignment>> {
        self.storage().assignments(self.class.id)
    }

    pub(crate) fn marks(&self) -> io::Result<ClassMarks> {
        let with_attempts = |assignment: Assignment| {
            let attempts = self.storage().attempts_at(assignment.id)?;
            Ok(Results {
                assignment,
                attempts,
            })
        };
        Ok(ClassMarks {
            class: self.class.name.clone(),
            roster: self.roster()?,
            results: self
                .assignments()?
                .into_iter()
                .map(with_attempts)
                .collect::<io::Result<_>>()?,
        })
    }
}
