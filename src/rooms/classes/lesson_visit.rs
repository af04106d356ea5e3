//! One device in one lesson. It is signed in as nobody, so it can reach nothing but that lesson.

use std::sync::Arc;

use super::assignment::{Assignment, AssignmentId, ClassId};
use super::attempt::{Attempt, Author, Progress};
use super::changes::Watch;
use super::game::ClassGame;
use super::marks::{Results, Score};
use super::shared::Classes;
use crate::engine::{PersonId, lock};
use crate::rooms::names::{likeness, tidy};
use crate::rooms::return_code::code_in;
use crate::rooms::{Denied, Guest};
use crate::session::{Wake, Workers};
use crate::text::{count, list};

/// The most names that may be typed in one lesson.
const MOST_TYPED: usize = 100;
const OVER: &str = "The lesson is over.";
const FIRST_NAME_ALONE: &str = "Find your name on the list, or type your whole name.";

/// A device that has come to a lesson by its digits or a link.
#[derive(Clone)]
pub(crate) struct LessonVisit {
    classes: Arc<Classes>,
    class: ClassId,
    pub class_name: String,
    lesson: AssignmentId,
    device: String,
}

/// Whether a name on the roster can be tapped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NameState {
    Free,
    /// It is on another device.
    In,
    Done,
}

impl NameState {
    fn of(assignment: &Assignment, attempt: Option<&Attempt>) -> Self {
        match attempt {
            Some(attempt) if attempt.progress(assignment) == Progress::Finished => Self::Done,
            Some(attempt) if attempt.device.is_some() => Self::In,
            _ => Self::Free,
        }
    }

    /// What follows a name that is in this state.
    pub(crate) fn suffix(self) -> &'static str {
        match self {
            Self::Free => "",
            Self::In => " is in",
            Self::Done => " is done",
        }
    }

    pub(crate) fn label(self, name: &str) -> String {
        format!("{name}{}", self.suffix())
    }
}

/// All that one device may know of its lesson.
#[derive(Clone, Debug, Default)]
pub(crate) struct LessonView {
    pub is_over: bool,
    /// The roster. It has no typed name.
    pub names: Vec<(Guest, NameState)>,
    /// `None` until a name has been taken on this device.
    pub own: Option<OwnAttempt>,
}

/// What someone can do next, once they have a name or the lesson is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OwnStep {
    Play,
    Practise,
    HandOn,
    Leave,
}

impl LessonView {
    pub(crate) fn steps(&self) -> Vec<(OwnStep, String)> {
        let first = self.own.as_ref().and_then(|own| match own.progress {
            Progress::NotStarted if !self.is_over => {
                Some((OwnStep::Play, format!("Start as {}", own.name)))
            }
            Progress::Unfinished if !self.is_over => {
                Some((OwnStep::Play, format!("Carry on as {}", own.name)))
            }
            _ if own.to_learn > 0 => Some((
                OwnStep::Practise,
                format!("Practise {}", count(own.to_learn, "missed word")),
            )),
            _ => None,
        });
        let last = if self.is_over {
            (OwnStep::Leave, "Leave".into())
        } else {
            (OwnStep::HandOn, "Someone else".into())
        };
        first.into_iter().chain([last]).collect()
    }
}

/// How far the pupil who is at a device has come in its lesson.
#[derive(Clone, Debug)]
pub(crate) struct OwnAttempt {
    pub name: String,
    pub progress: Progress,
    score: Score,
    /// How many words they could practise.
    to_learn: usize,
    /// The words that they missed. It is empty until the lesson is over.
    missed: Vec<String>,
}

impl OwnAttempt {
    pub(crate) fn in_words(&self) -> String {
        let Score {
            found,
            played,
            words,
        } = self.score;
        let mut line: String = match self.progress {
            Progress::NotStarted => return format!("The list has {}.", count(words, "word")),
            Progress::Unfinished => {
                format!("You have played {played} of {words}, and found {found}.")
            }
            Progress::Finished => format!("You found {found} of {}.", count(words, "word")),
        };
        if !self.missed.is_empty() {
            line += &format!(" You missed {}.", list(&self.missed));
        } else if self.progress == Progress::Finished && found < words {
            line += " You will see the others when your teacher ends the lesson.";
        }
        line
    }
}

impl LessonVisit {
    pub(crate) fn new(
        classes: &Arc<Classes>,
        lesson: AssignmentId,
        device: String,
    ) -> Result<Self, Denied> {
        let storage = &classes.storage;
        let class = storage.assignment(lesson)?.map(|lesson| lesson.class);
        let class = storage
            .classes()?
            .into_iter()
            .find(|own| Some(own.id) == class);
        let class = class.ok_or_else(|| Denied(OVER.into()))?;
        Ok(Self {
            classes: Arc::clone(classes),
            class: class.id,
            class_name: class.name,
            lesson,
            device,
        })
    }

    /// For the changes to [`LessonView::names`].
    pub(crate) fn watch_names(&self, wake: &Wake) -> Watch {
        Watch::new(&self.classes.live(self.class).progress, wake)
    }

    /// For what the teacher does.
    pub(crate) fn watch_teacher(&self, wake: &Wake) -> Watch {
        Watch::new(&self.classes.live(self.class).rulings, wake)
    }

    /// `None` if the lesson has been deleted.
    fn results(&self) -> Result<Option<Results>, Denied> {
        Ok(self.classes.results(self.lesson)?)
    }

    fn own<'a>(&self, results: &'a Results) -> Option<&'a Attempt> {
        let is_own = |attempt: &&Attempt| attempt.device.as_ref() == Some(&self.device);
        results.attempts.iter().find(is_own)
    }

    pub(crate) fn view(&self) -> Result<LessonView, Denied> {
        let Some(results) = self.results()? else {
            return Ok(LessonView {
                is_over: true,
                ..LessonView::default()
            });
        };
        let lesson = &results.assignment;
        let is_over = lesson.digits().is_none();
        let with_state = |pupil: Guest| {
            let state = NameState::of(lesson, results.attempt_of(pupil.id));
            (pupil, state)
        };
        let roster = self.classes.storage.roster(self.class)?;
        let own = self.own(&results).map(|attempt| OwnAttempt {
            name: attempt.author.name().into(),
            progress: attempt.progress(lesson),
            score: Score::of(lesson, Some(attempt)),
            to_learn: attempt.to_learn().count(),
            missed: attempt
                .missed()
                .filter(|_| is_over)
                .map(String::from)
                .collect(),
        });
        Ok(LessonView {
            is_over,
            names: roster.into_iter().map(with_state).collect(),
            own,
        })
    }

    pub(crate) fn tap_name(&self, pupil: PersonId) -> Result<(), Denied> {
        self.take_name(|roster| {
            let pupil = roster.into_iter().find(|other| other.id == pupil);
            let pupil = pupil.ok_or_else(|| Denied("That name has left the class.".into()))?;
            Ok(Author::Pupil(pupil))
        })
    }

    /// A name that is on the roster counts as a tap, and one that was typed before goes on.
    pub(crate) fn type_name(&self, typed: &str) -> Result<(), Denied> {
        Denied::unless(typed.contains(char::is_alphabetic), "Type your name.")?;
        Denied::unless(
            code_in(typed).is_none(),
            "Give your name here, not your code.",
        )?;
        let name = tidy(typed);
        let is_same = |other: &str| likeness(other) == likeness(&name);
        self.take_name(|roster| {
            let typed = self.classes.storage.typed_attempts(self.class)?;
            let mut known = roster
                .iter()
                .cloned()
                .map(Author::Pupil)
                .chain(typed.into_iter().map(|attempt| attempt.author));
            if let Some(author) = known.find(|author| is_same(author.name())) {
                return Ok(author);
            }
            // A first name alone is most likely a pupil's, whose mark would be left to be matched.
            let has_it = |pupil: &Guest| pupil.name.split(' ').next().is_some_and(is_same);
            Denied::unless(!roster.iter().any(has_it), FIRST_NAME_ALONE)?;
            Ok(Author::Typed(name.clone()))
        })
    }

    /// `author` is given the roster.
    fn take_name(
        &self,
        author: impl FnOnce(Vec<Guest>) -> Result<Author, Denied>,
    ) -> Result<(), Denied> {
        let (storage, live) = (&self.classes.storage, self.classes.live(self.class));
        let _only_change = lock(&live.windows);
        let results = self
            .results()?
            .filter(|all| all.assignment.digits().is_some());
        let results = results.ok_or_else(|| Denied(OVER.into()))?;
        if let Some(own) = self.own(&results) {
            let name = own.author.name();
            return Err(Denied(format!("{name} is playing on this device.")));
        }
        let author = author(storage.roster(self.class)?)?;
        let (lesson, name) = (&results.assignment, author.name());
        let earlier = results
            .attempts
            .iter()
            .find(|attempt| attempt.author == author);
        let ask: String = match author {
            Author::Pupil(_) => "If that is wrong, ask your teacher.".into(),
            Author::Typed(_) => {
                format!("If you are another {name}, type a longer name. If not, ask your teacher.")
            }
        };
        match NameState::of(lesson, earlier) {
            NameState::In => return Err(Denied(format!("{name} is on another device. {ask}"))),
            NameState::Done => return Err(Denied(format!("{name} has finished. {ask}"))),
            NameState::Free => {}
        }
        let is_welcome = match author.pupil() {
            Some(pupil) => !storage.is_banned(pupil)?,
            None => earlier.is_some() || results.typed() < MOST_TYPED,
        };
        Denied::unless(
            is_welcome && (earlier.is_some() || !lesson.is_locked()),
            "The lesson is closed to you just now. Ask your teacher.",
        )?;
        storage.open_attempt(self.lesson, &author, Some(&self.device))?;
        live.progress.announce();
        Ok(())
    }

    /// Gives up the name that is on this device. What was played under it stays.
    pub(crate) fn hand_on(&self) -> Result<(), Denied> {
        self.classes.rule(self.class, |storage| {
            let results = self.results()?;
            let own = results.as_ref().and_then(|results| self.own(results));
            Ok(own.map_or(Ok(()), |own| storage.release_attempt(own.id))?)
        })
    }

    pub(crate) fn play(&self, workers: &Workers) -> Result<ClassGame, Denied> {
        self.with_own(|lesson, own| ClassGame::for_marks(&self.classes, lesson, own.id, workers))
    }

    /// Only this lesson's words, since a tap proves too little to show a pupil's others.
    pub(crate) fn practise(&self, workers: &Workers) -> Result<ClassGame, Denied> {
        self.with_own(|lesson, own| {
            ClassGame::for_practice(&self.classes, &[(lesson, own)], workers)
        })
    }

    fn with_own(
        &self,
        open: impl FnOnce(&Assignment, &Attempt) -> Result<ClassGame, Denied>,
    ) -> Result<ClassGame, Denied> {
        let results = self.results()?.ok_or_else(|| Denied(OVER.into()))?;
        let own = self.own(&results);
        open(
            &results.assignment,
            own.ok_or_else(|| Denied("Tap your name first.".into()))?,
        )
    }
}
