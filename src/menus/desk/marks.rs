//! A class's marks, and what can be done about one of them or about a whole lesson or homework.

use super::DeskPage;
use crate::engine::PersonId;
use crate::menus::{Item, Menu, Outcome, Page, Question, Shortcut};
use crate::rooms::classes::{
    AssignmentId, AssignmentKind, Attempt, AttemptId, ClassMarks, CsvRows, Progress, Results,
    Teacher, Watch, marks_csv,
};
use crate::rooms::{Denied, Guest};
use crate::session::Wake;
use crate::store::{Binding, Store};
use crate::text::{self, count};

#[derive(Clone, PartialEq)]
pub(crate) enum Choice {
    /// Everyone's marks in one lesson or homework.
    Column(AssignmentId),
    Pupils,
    /// Every mark of one pupil.
    Pupil(Guest),
    Mark(Attempt),
    Extend(AssignmentId, i32),
    Close(AssignmentId),
    Delete(AssignmentId),
    Give(Attempt),
    GiveTo(Attempt, PersonId),
    Swap([AttemptId; 2]),
    Clear(Attempt),
    TypedNames,
    Export,
    ExportAs(CsvRows),
}

/// The page that has every mark of a class. The full screen shows its columns side by side.
pub(crate) struct MarksPage {
    teacher: Teacher,
    store: Store,
    watch: Watch,
    pub marks: ClassMarks,
}

impl MarksPage {
    pub(crate) fn new(teacher: Teacher, store: &Store, wake: &Wake) -> Self {
        Self {
            watch: teacher.watch(wake),
            teacher,
            store: store.clone(),
            marks: ClassMarks::default(),
        }
    }

    /// What a lesson or homework is called, whether it is open, and its list.
    pub(crate) fn heading(&self, Results { assignment, .. }: &Results) -> String {
        let state: String = match assignment.kind {
            _ if !assignment.is_open(self.teacher.today()) => String::new(),
            AssignmentKind::Homework(homework) => homework
                .last_day
                .strftime("open until %a %-d %b")
                .to_string(),
            AssignmentKind::Lesson(_) => "still on".into(),
        };
        let mut parts = vec![assignment.title(), state, assignment.list_name.clone()];
        parts.retain(|part| !part.is_empty());
        parts.join(" · ")
    }

    /// What a pupil did, as a sentence, and the words that they missed.
    pub(crate) fn result(results: &Results, Guest { id, name }: &Guest) -> (String, Vec<String>) {
        let score = results.score_of(*id);
        let did = match results.progress_of(*id) {
            Progress::NotStarted => format!("{name} has not started."),
            Progress::Unfinished => format!(
                "{name} has played {} of {}, and found {}.",
                score.played, score.words, score.found
            ),
            Progress::Finished => format!("{name} found {} of {}.", score.found, score.words),
        };
        let missed = results
            .attempt_of(*id)
            .into_iter()
            .flat_map(Attempt::missed);
        (did, missed.map(String::from).collect())
    }

    /// The line that says who is left out, if anyone is.
    pub(crate) fn left_out(&self) -> Option<String> {
        let typed = self.marks.typed_names().len();
        (typed > 0).then(|| {
            format!(
                "You have yet to check {} that pupils typed. Those marks are left out.",
                count(typed, "name")
            )
        })
    }

    /// What can be done about one pupil's mark, and about its column.
    pub(crate) fn cell_menu(&self, results: &Results, pupil: Option<&Guest>) -> Menu<Choice> {
        let attempt = pupil.and_then(|pupil| results.attempt_of(pupil.id));
        self.changes(results, attempt.into_iter().flat_map(Self::changes_to_mark))
    }

    /// What can be done about a column, around some choices about its marks.
    fn changes(
        &self,
        Results { assignment, .. }: &Results,
        about_marks: impl Iterator<Item = Item<Choice>>,
    ) -> Menu<Choice> {
        let id = assignment.id;
        let is_open = assignment.is_open(self.teacher.today());
        let mut items: Vec<Item<Choice>> = Vec::new();
        if !assignment.is_lesson() {
            let [day, week] = if is_open {
                ["Give everyone another day", "Give everyone another week"]
            } else {
                ["Open it again until tomorrow", "Open it again for a week"]
            };
            items.extend([
                Item::new(Choice::Extend(id, 1), day),
                Item::new(Choice::Extend(id, 7), week),
            ]);
            items.extend(is_open.then(|| Item::new(Choice::Close(id), "Close it now")));
        }
        items.extend(about_marks);
        items.push(Item::new(
            Choice::Delete(id),
            format!("Delete this {}", assignment.noun()),
        ));
        Menu::new(assignment.title(), items)
    }

    fn changes_to_mark(attempt: &Attempt) -> [Item<Choice>; 2] {
        let name = attempt.author.name();
        [
            Item::new(
                Choice::Give(attempt.clone()),
                format!("Someone else played as {name}"),
            ),
            Item::new(
                Choice::Clear(attempt.clone()),
                format!("Clear {name}'s mark"),
            ),
        ]
    }

    fn results(&self, id: AssignmentId) -> Result<&Results, Denied> {
        let found = self
            .marks
            .results
            .iter()
            .find(|results| results.assignment.id == id);
        found.ok_or_else(|| Denied("That has been deleted.".into()))
    }

    fn sentence(results: &Results, pupil: &Guest) -> String {
        match Self::result(results, pupil) {
            (did, missed) if missed.is_empty() => did,
            (did, missed) => format!("{did} Missed: {}.", text::list(missed)),
        }
    }

    fn column_menu(&self, results: &Results) -> Menu<Choice> {
        let mark = |pupil: &Guest| {
            let attempt = results.attempt_of(pupil.id);
            let choice = attempt.map_or(Choice::Pupil(pupil.clone()), |attempt| {
                Choice::Mark(attempt.clone())
            });
            Item::new(choice, Self::sentence(results, pupil))
        };
        let title = format!(
            "{}. {} finished.",
            results.assignment.title(),
            results.finished()
        );
        Menu {
            title,
            ..self.changes(results, self.marks.roster.iter().map(mark))
        }
    }

    fn pupils_marks(&self, pupil: &Guest) -> String {
        let line = |results: &Results| {
            format!(
                "{}: {}",
                results.assignment.title(),
                Self::sentence(results, pupil)
            )
        };
        let to_learn = text::list(self.marks.words_to_learn(pupil.id));
        let mut lines =
            Vec::from_iter((!to_learn.is_empty()).then(|| format!("Still to learn: {to_learn}.")));
        lines.extend(self.marks.results.iter().rev().map(line));
        lines.join("\n")
    }

    fn new_owners(&self, attempt: &Attempt) -> Result<Menu<Choice>, Denied> {
        let results = self.results(attempt.assignment)?;
        let others = self
            .marks
            .roster
            .iter()
            .filter(|pupil| attempt.author.pupil() != Some(pupil.id));
        let item = |Guest { id, name }: &Guest| match results
            .attempt_of(*id)
            .filter(|theirs| !theirs.marks.is_empty())
        {
            Some(theirs) => Item::new(
                Choice::Swap([attempt.id, theirs.id]),
                format!("{name} (swap their marks)"),
            ),
            None => Item::new(Choice::GiveTo(attempt.clone(), *id), name),
        };
        Ok(Menu::new("Whose mark is it?", others.map(item)))
    }
}

impl Page for MarksPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        self.marks = self.teacher.marks()?;
        let ClassMarks {
            class,
            roster,
            results,
        } = &self.marks;
        let column = |results: &Results| {
            Item::new(Choice::Column(results.assignment.id), self.heading(results))
        };
        let mut menu = Menu {
            count: count(roster.len(), "pupil"),
            if_empty: if roster.is_empty() {
                "The roster has no pupils yet."
            } else {
                "No lesson or homework has been set yet."
            },
            ..Menu::new(format!("Marks · {class}"), results.iter().rev().map(column))
        };
        if self.left_out().is_some() {
            menu.add_keyed(
                Item::new(Choice::TypedNames, "Check the typed names"),
                Shortcut::Bound(Binding::People),
                "check names",
            );
        }
        if !results.is_empty() {
            menu.items.extend(
                (!roster.is_empty()).then(|| Item::new(Choice::Pupils, "One pupil's marks")),
            );
            menu.add_keyed(
                Item::new(Choice::Export, "Export as CSV"),
                Shortcut::Bound(Binding::Export),
                "export",
            );
        }
        Ok(menu)
    }

    fn has_changed(&mut self) -> bool {
        self.watch.has_changed()
    }

    fn summary(&self) -> Vec<String> {
        Vec::from_iter(self.left_out())
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        Some(Question::YesOrNo(match choice {
            Choice::Delete(id) => format!(
                "Delete this whole {}, with everyone's marks in it?",
                self.results(*id)
                    .map_or("column", |results| results.assignment.noun())
            ),
            Choice::Clear(attempt) => format!(
                "Delete this mark of {}'s? While it is open, they can start again.",
                attempt.author.name()
            ),
            _ => return None,
        }))
    }

    fn take(&mut self, choice: Choice, _: &str) -> Result<Outcome<Choice>, Denied> {
        let teacher = &self.teacher;
        let report =
            |outcome: Result<(), Denied>, line: &str| outcome.map(|()| Outcome::done(line));
        match choice {
            Choice::Column(id) => Ok(Outcome::Menu(self.column_menu(self.results(id)?))),
            Choice::Pupils => {
                let pupils = self
                    .marks
                    .roster
                    .iter()
                    .map(|pupil| Item::new(Choice::Pupil(pupil.clone()), &pupil.name));
                Ok(Outcome::Menu(Menu::new("Whose marks?", pupils)))
            }
            Choice::Pupil(pupil) => Ok(Outcome::Done(self.pupils_marks(&pupil))),
            Choice::Mark(attempt) => Ok(Outcome::Menu(Menu::new(
                attempt.author.name(),
                Self::changes_to_mark(&attempt),
            ))),
            Choice::Extend(id, days) => report(teacher.extend(id, days), "Its last day has moved."),
            Choice::Close(id) => report(teacher.close(id), "It is closed. You can open it again."),
            Choice::Delete(id) => report(teacher.delete_assignment(id), "It is deleted."),
            Choice::Give(attempt) => self.new_owners(&attempt).map(Outcome::Menu),
            Choice::GiveTo(attempt, pupil) => {
                report(teacher.give_attempt(&attempt, pupil), "The mark has moved.")
            }
            Choice::Swap(attempts) => report(
                teacher.swap_attempts(attempts),
                "The two marks have changed places.",
            ),
            Choice::Clear(attempt) => {
                report(teacher.clear_attempt(attempt.id), "The mark is cleared.")
            }
            Choice::TypedNames => Ok(Outcome::open(teacher, DeskPage::TypedNames)),
            Choice::Export => {
                let items = [
                    Item::new(
                        Choice::ExportAs(CsvRows::Each),
                        "A row for each lesson and homework",
                    ),
                    Item::new(Choice::ExportAs(CsvRows::Weeks), "A row for each week"),
                ];
                Ok(Outcome::Menu(Menu::new("Export as CSV", items)))
            }
            Choice::ExportAs(rows) => Ok(Outcome::Export {
                name: format!("marks-{}.csv", self.store.clock.new_id()),
                text: marks_csv(&[teacher.marks()?], rows)
                    .map_err(|error| Denied(error.to_string()))?,
            }),
        }
    }
}
