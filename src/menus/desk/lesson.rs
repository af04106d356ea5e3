//! A lesson as the whole class may see or hear it. Until the teacher asks, it gives away no word,
//! mark, typed name or pass phrase.

use super::DeskPage;
use crate::menus::{Item, Menu, Outcome, Page, Question};
use crate::rooms::classes::{AssignmentId, AttemptId, Digits, Progress, Results, Teacher, Watch};
use crate::rooms::{Denied, Guest, Visitor};
use crate::session::Wake;
use crate::text::{self, count};

const HARDEST_SHOWN: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    FreeAName,
    Free(AttemptId),
    Lock,
    Unlock,
    HardestWords,
    TypedNames,
    Marks,
    End,
}

/// The page that says how to join a lesson, and who has.
pub(crate) struct LessonPage {
    pub visitor: Visitor,
    pub teacher: Teacher,
    lesson: AssignmentId,
    watch: Watch,
    pub roster: Vec<Guest>,
    /// `None` if the lesson has been deleted.
    pub results: Option<Results>,
    pub shows_hardest: bool,
}

impl LessonPage {
    pub(crate) const NOTHING_MISSED: &str = "Nobody missed a word.";

    pub(crate) fn new(
        visitor: Visitor,
        teacher: Teacher,
        lesson: AssignmentId,
        wake: &Wake,
    ) -> Self {
        Self {
            watch: teacher.watch(wake),
            visitor,
            teacher,
            lesson,
            roster: Vec::new(),
            results: None,
            shows_hardest: false,
        }
    }

    /// The words before the server's address, the address, and the words that lead to the digits.
    pub(crate) fn way_in(&self) -> (&'static str, String, &'static str) {
        match &self.visitor.links {
            Some(links) => ("Go to", links.to_server(), "and type"),
            None => (
                "In a terminal, run",
                self.visitor.ssh_line.replacen("ssh", "ssh -t", 1),
                "followed by join and",
            ),
        }
    }

    /// Each with how many missed it, and how many played it.
    pub(crate) fn hardest_words(&self) -> Vec<(&str, usize, usize)> {
        self.results
            .iter()
            .flat_map(Results::hardest_words)
            .take(HARDEST_SHOWN)
            .collect()
    }

    fn while_on(&self, results: &Results, digits: Digits) -> Vec<String> {
        let (lead, address, then) = self.way_in();
        let mut lines = vec![
            format!("To join: {lead} {address} {then} {}", digits.spaced()),
            format!(
                "{} in, {} finished.",
                results.attempts.len(),
                results.finished()
            ),
        ];
        let state = |pupil: &Guest| match results.attempt_of(pupil.id) {
            None => Progress::NotStarted,
            Some(_) if results.progress_of(pupil.id) == Progress::Finished => Progress::Finished,
            Some(_) => Progress::Unfinished,
        };
        for (wanted, heading) in [
            (Progress::NotStarted, "Not in"),
            (Progress::Unfinished, "Playing"),
            (Progress::Finished, "Finished"),
        ] {
            let names = text::list(
                self.roster
                    .iter()
                    .filter(|pupil| state(pupil) == wanted)
                    .map(|pupil| &pupil.name),
            );
            if !names.is_empty() {
                lines.push(format!("{heading}: {names}."));
            }
        }
        lines
    }

    /// The pupils whose names are on devices, and who have yet to finish.
    fn names_in(results: &Results) -> Vec<Item<Choice>> {
        let playing = results.attempts.iter().filter(|attempt| {
            attempt.device.is_some() && attempt.progress(&results.assignment) != Progress::Finished
        });
        let mut names: Vec<Item<Choice>> = playing
            .filter(|attempt| attempt.author.pupil().is_some())
            .map(|attempt| Item::new(Choice::Free(attempt.id), attempt.author.name()))
            .collect();
        names.sort_by(|a, b| a.label.cmp(&b.label));
        if results.typed() > 0 {
            names.push(Item::new(
                Choice::TypedNames,
                "A typed name (not for the projector)",
            ));
        }
        names
    }
}

impl Page for LessonPage {
    type Choice = Choice;

    /// What a hasty Enter would take comes first, and is harmless.
    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        self.roster = self.teacher.roster()?;
        self.results = self.teacher.results(self.lesson)?;
        let Some(results) = &self.results else {
            return Err(Denied("The lesson is over, and has left no marks.".into()));
        };
        let (lesson, typed) = (&results.assignment, results.typed());
        let is_on = lesson.digits().is_some();
        let lock = if lesson.is_locked() {
            Item::new(Choice::Unlock, "Let new people in again")
        } else {
            Item::new(Choice::Lock, "Lock: let nobody new in")
        };
        let check = format!(
            "Check {} (not for the projector)",
            count(typed, "typed name")
        );
        let items = [
            is_on.then(|| Item::new(Choice::FreeAName, "Let a pupil change device")),
            is_on.then_some(lock),
            (!is_on).then(|| Item::new(Choice::HardestWords, "Show the hardest words")),
            (typed > 0).then(|| Item::new(Choice::TypedNames, check)),
            Some(Item::new(
                Choice::Marks,
                "See the marks (not for the projector)",
            )),
            is_on.then(|| Item::new(Choice::End, "End the lesson")),
        ];
        Ok(Menu::new("The lesson", items.into_iter().flatten()))
    }

    fn has_changed(&mut self) -> bool {
        self.watch.has_changed()
    }

    fn summary(&self) -> Vec<String> {
        let Some(results) = &self.results else {
            return Vec::new();
        };
        if let Some(digits) = results.assignment.digits() {
            return self.while_on(results, digits);
        }
        let mut lines = vec![format!(
            "The lesson is over. {} finished the list.",
            results.finished()
        )];
        if self.shows_hardest {
            let hardest = self.hardest_words();
            lines.extend(hardest.is_empty().then(|| Self::NOTHING_MISSED.into()));
            lines.extend(
                hardest.iter().map(|(word, missed, played)| {
                    format!("{word}: missed by {missed} of {played}.")
                }),
            );
        }
        lines
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        (*choice == Choice::End).then(|| {
            Question::YesOrNo(
                "End the lesson for everyone? Words that are not played count as not found.".into(),
            )
        })
    }

    fn take(&mut self, choice: Choice, _: &str) -> Result<Outcome<Choice>, Denied> {
        let teacher = &self.teacher;
        Ok(match choice {
            Choice::FreeAName => match teacher.results(self.lesson)?.as_ref().map(Self::names_in) {
                Some(names) if !names.is_empty() => {
                    Outcome::Menu(Menu::new("Who is changing device?", names))
                }
                _ => Outcome::done("Nobody is in the middle of the list."),
            },
            Choice::Free(attempt) => {
                teacher.free_name(attempt)?;
                Outcome::done("That name can be tapped again, and goes on where it was.")
            }
            Choice::Lock => {
                teacher.lock_lesson(self.lesson, true)?;
                Outcome::done("The lesson is locked.")
            }
            Choice::Unlock => {
                teacher.lock_lesson(self.lesson, false)?;
                Outcome::done("The lesson is open again.")
            }
            Choice::HardestWords => {
                self.shows_hardest = true;
                Outcome::Changed
            }
            Choice::TypedNames => Outcome::open(teacher, DeskPage::TypedNames),
            Choice::Marks => Outcome::open(teacher, DeskPage::Marks(Some(self.lesson))),
            Choice::End => {
                teacher.close(self.lesson)?;
                Outcome::Changed
            }
        })
    }
}
