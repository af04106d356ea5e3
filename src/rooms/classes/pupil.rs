//! What a pupil who has come with their card may see and play.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::assignment::{Assignment, AssignmentId, AssignmentKind};
use super::attempt::{Attempt, Author, Progress};
use super::changes::Watch;
use super::game::ClassGame;
use super::marks::Score;
use super::shared::Classes;
use crate::rooms::{Denied, Guest};
use crate::session::{Wake, Workers};
use crate::text::count;

/// Someone who is signed in, and may be on a roster.
#[derive(Clone)]
pub(crate) struct Pupil {
    classes: Arc<Classes>,
    guest: Guest,
}

/// One lesson or homework, with one pupil's attempt at it.
#[derive(Clone, Debug)]
pub(crate) struct OwnWork {
    pub assignment: Assignment,
    pub is_open: bool,
    attempt: Option<Attempt>,
}

impl OwnWork {
    pub(crate) fn progress(&self) -> Progress {
        let attempt = self.attempt.as_ref();
        attempt.map_or(Progress::NotStarted, |own| own.progress(&self.assignment))
    }

    fn score(&self) -> Score {
        Score::of(&self.assignment, self.attempt.as_ref())
    }

    pub(crate) fn is_to_do(&self) -> bool {
        self.is_open && self.progress() != Progress::Finished
    }

    /// What to offer, where it is still to do.
    fn invitation(&self) -> String {
        let verb = match self.progress() {
            Progress::NotStarted => "Do",
            Progress::Unfinished | Progress::Finished => "Finish",
        };
        match self.assignment.kind {
            AssignmentKind::Lesson(_) => "Play the lesson that is on".into(),
            AssignmentKind::Homework(homework) => {
                format!(
                    "{verb} the homework, by {}",
                    homework.last_day.strftime("%a %-d %b")
                )
            }
        }
    }

    pub(crate) fn result(&self) -> String {
        let Score { found, words, .. } = self.score();
        match self.progress() {
            Progress::NotStarted => "not done".into(),
            Progress::Unfinished => format!("{found} of {words}, not finished"),
            Progress::Finished => format!("{found} of {words}"),
        }
    }

    /// In the order of the alphabet, which gives nothing away about the order of practice.
    pub(crate) fn words_to_learn(work: &[Self]) -> Vec<String> {
        let attempts = work.iter().filter_map(Self::to_practise);
        let words: BTreeSet<&str> = attempts
            .flat_map(|(_, attempt)| attempt.to_learn())
            .collect();
        words.into_iter().map(String::from).collect()
    }

    /// The attempt, unless its missed words are still a secret from the class.
    fn to_practise(&self) -> Option<(&Assignment, &Attempt)> {
        let attempt = self.attempt.as_ref()?;
        let is_secret = self.assignment.digits().is_some();
        (!is_secret).then_some((&self.assignment, attempt))
    }
}

/// Something that a pupil can play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    Play(AssignmentId),
    Practise,
}

impl Task {
    /// All that there is to do, in words.
    pub(crate) fn all(work: &[OwnWork]) -> Vec<(Self, String)> {
        let to_do = work.iter().filter(|own| own.is_to_do());
        let mut tasks: Vec<(Self, String)> = to_do
            .map(|own| (Self::Play(own.assignment.id), own.invitation()))
            .collect();
        let words = OwnWork::words_to_learn(work);
        if !words.is_empty() {
            tasks.push((
                Self::Practise,
                format!("Practise {}", count(words.len(), "missed word")),
            ));
        }
        tasks
    }
}

impl Pupil {
    /// `None` for someone who is in no class. A failure to find out has been logged.
    pub(in crate::rooms) fn new(classes: &Arc<Classes>, guest: &Guest) -> Option<Self> {
        let own_classes = classes.storage.classes_of(guest.id).ok()?;
        (!own_classes.is_empty()).then(|| Self {
            classes: Arc::clone(classes),
            guest: guest.clone(),
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.guest.name
    }

    /// One for each of their classes.
    pub(crate) fn watch_teacher(&self, wake: &Wake) -> Result<Vec<Watch>, Denied> {
        let classes = self.classes.storage.classes_of(self.guest.id)?;
        let watch = |class| Watch::new(&self.classes.live(class).rulings, wake);
        Ok(classes.into_iter().map(watch).collect())
    }

    /// All the homework that they have been set, and the lessons that are on or that they were in.
    /// The latest is first.
    pub(crate) fn work(&self) -> Result<Vec<OwnWork>, Denied> {
        let (storage, today) = (&self.classes.storage, self.classes.clock.today());
        let attempts = storage.attempts_of(self.guest.id)?;
        let mut work: Vec<OwnWork> = Vec::new();
        for class in storage.classes_of(self.guest.id)? {
            work.extend(storage.assignments(class)?.into_iter().map(|assignment| {
                OwnWork {
                    is_open: assignment.is_open(today),
                    attempt: attempts
                        .iter()
                        .find(|own| own.assignment == assignment.id)
                        .cloned(),
                    assignment,
                }
            }));
        }
        work.retain(|own| own.is_open || own.attempt.is_some() || !own.assignment.is_lesson());
        work.sort_by_key(|own| own.assignment.set_on);
        work.reverse();
        Ok(work)
    }

    pub(crate) fn start(&self, task: Task, workers: &Workers) -> Result<ClassGame, Denied> {
        match task {
            Task::Play(id) => self.play(id, workers),
            Task::Practise => self.practise(workers),
        }
    }

    /// A card proves more than a tap, so in a lesson it takes the name from any other device.
    fn play(&self, id: AssignmentId, workers: &Workers) -> Result<ClassGame, Denied> {
        let work = self.work()?;
        let own = work
            .iter()
            .find(|own| own.assignment.id == id && own.is_open);
        let own = own.ok_or_else(|| Denied("That has closed.".into()))?;
        let assignment = &own.assignment;
        Denied::unless(
            own.attempt.is_some() || !assignment.is_locked(),
            "The lesson is closed to you just now. Ask your teacher.",
        )?;
        let device = assignment
            .is_lesson()
            .then(|| format!("card-{}", self.guest.id));
        let attempt = self.classes.rule(assignment.class, |storage| {
            let author = Author::Pupil(self.guest.clone());
            Ok(storage.open_attempt(id, &author, device.as_deref())?)
        })?;
        ClassGame::for_marks(&self.classes, assignment, attempt, workers)
    }

    fn practise(&self, workers: &Workers) -> Result<ClassGame, Denied> {
        let work = self.work()?;
        let attempts: Vec<(&Assignment, &Attempt)> =
            work.iter().filter_map(OwnWork::to_practise).collect();
        ClassGame::for_practice(&self.classes, &attempts, workers)
    }
}
