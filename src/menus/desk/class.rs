//! The page on which the desk opens.

use super::{DeskPage, deletion_question};
use crate::menus::{Item, ItemKind, Menu, Outcome, Page, Question, Shortcut};
use crate::rooms::classes::{AssignmentId, ClassId, ClassMarks, Progress, Results, Teacher, Watch};
use crate::rooms::{Denied, Visitor};
use crate::session::Wake;
use crate::store::Store;
use crate::text::{self, count};

const ABOUT_NAME: &str = "Its pupils see this name.";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    OpenLesson(AssignmentId),
    OpenHomework(AssignmentId),
    TypedNames,
    StartLesson,
    SetHomework,
    Marks,
    Pupils,
    Lists,
    Classes,
    Guests,
    ShowWhoNeedsHelp,
    TurnTo(ClassId),
    AddClass,
    RenameClass,
    DeleteClass,
}

/// A few words about the class, and the names that follow them.
pub(crate) struct Standing {
    pub lead: String,
    pub names: Vec<String>,
}

impl Standing {
    fn without_names(lead: impl Into<String>) -> Self {
        Self {
            lead: lead.into(),
            names: Vec::new(),
        }
    }

    fn sentence(&self) -> String {
        match self.names[..] {
            [] => self.lead.clone(),
            _ => format!("{}{}.", self.lead, text::list(&self.names)),
        }
    }
}

/// The page from which a teacher runs a class.
pub(crate) struct ClassPage {
    visitor: Visitor,
    store: Store,
    teacher: Teacher,
    wake: Wake,
    watch: Watch,
    marks: ClassMarks,
    /// Set while a lesson is on and after one, since the class may be able to see or hear the desk.
    pub hides_help: bool,
}

impl ClassPage {
    pub(crate) const NOTHING_OPEN: &str = "No lesson or homework is open.";

    pub(crate) fn new(visitor: Visitor, store: &Store, wake: &Wake) -> Result<Self, Denied> {
        let teacher = visitor.teacher()?;
        Ok(Self {
            watch: teacher.watch(wake),
            wake: wake.clone(),
            visitor,
            store: store.clone(),
            teacher,
            marks: ClassMarks::default(),
            hides_help: false,
        })
    }

    /// The lessons and homework that are open, the latest first.
    pub(crate) fn open_now(&self) -> impl Iterator<Item = &Results> {
        let today = self.teacher.today();
        self.marks
            .results
            .iter()
            .rev()
            .filter(move |results| results.assignment.is_open(today))
    }

    pub(crate) fn not_done(&self, results: &Results) -> Standing {
        let roster = &self.marks.roster;
        let names: Vec<String> = roster
            .iter()
            .filter(|pupil| results.progress_of(pupil.id) != Progress::Finished)
            .map(|pupil| pupil.name.clone())
            .collect();
        match names.len() {
            _ if roster.is_empty() => {
                Standing::without_names(format!("{} finished.", results.finished()))
            }
            0 => Standing::without_names("Everyone has finished."),
            all if all == roster.len() => Standing::without_names("Nobody has finished."),
            _ => Standing {
                lead: "Not done: ".into(),
                names,
            },
        }
    }

    pub(crate) fn needing_help(&self) -> Standing {
        let names: Vec<String> = self
            .marks
            .needing_help(self.teacher.today())
            .iter()
            .map(|(pupil, score)| match score.words - score.played {
                0 => format!("{} {score}", pupil.name),
                left => format!("{} {score} ({left} not played)", pupil.name),
            })
            .collect();
        if names.is_empty() {
            return Standing::without_names("Nobody's recent marks are low.");
        }
        Standing {
            lead: "Recent marks: ".into(),
            names,
        }
    }

    fn open_lessons(&self) -> Vec<AssignmentId> {
        self.open_now()
            .filter(|results| results.assignment.is_lesson())
            .map(|results| results.assignment.id)
            .collect()
    }

    fn items(&self) -> Vec<Item<Choice>> {
        let open = |Results { assignment, .. }: &Results| {
            let (choice, about) = if assignment.is_lesson() {
                (
                    Choice::OpenLesson(assignment.id),
                    "Show the lesson on the projector, or end it.",
                )
            } else {
                (
                    Choice::OpenHomework(assignment.id),
                    "See who has done it, give more time, or close it.",
                )
            };
            Item::new(choice, assignment.while_open())
                .about(about)
                .kind(ItemKind::Open)
        };
        let mut items: Vec<Item<Choice>> = self.open_now().map(open).collect();
        let typed = self.marks.typed_names().len();
        if typed > 0 {
            let check = Item::new(
                Choice::TypedNames,
                format!("Check {}", count(typed, "name")),
            );
            items.push(
                check
                    .about("Their marks count once you add them or match them to a pupil.")
                    .kind(ItemKind::ToCheck),
            );
        }
        let always = [
            (
                Choice::StartLesson,
                "Start a lesson",
                "Have the class play a word list. You need not add pupils first.",
            ),
            (
                Choice::SetHomework,
                "Set homework",
                "Pupils play a list at home, with their sign-in cards.",
            ),
            (
                Choice::Marks,
                "Marks",
                "Every pupil, in every lesson and homework.",
            ),
            (
                Choice::Pupils,
                "Pupils and cards",
                "The roster, and the cards that pupils take home.",
            ),
            (
                Choice::Lists,
                "Word lists",
                "Write, change, share or delete a list.",
            ),
            (
                Choice::Classes,
                "Classes",
                "Turn to another class, add one, or rename or delete this one.",
            ),
            (
                Choice::Guests,
                "Other guests",
                "People who are in no class, or who are banned.",
            ),
        ];
        items.extend(always.map(|(choice, label, about)| Item::new(choice, label).about(about)));
        items
    }

    fn classes(&self) -> Result<Menu<Choice>, Denied> {
        let mut others = self.teacher.classes()?;
        others.retain(|class| class.id != self.teacher.class.id);
        let turns = others
            .iter()
            .map(|class| Item::new(Choice::TurnTo(class.id), format!("Turn to {}", class.name)));
        let changes = [
            Item::new(Choice::AddClass, "Add a class"),
            Item::new(Choice::RenameClass, "Rename this class"),
            Item::new(Choice::DeleteClass, "Delete this class"),
        ];
        Ok(Menu::new("Classes", turns.chain(changes)))
    }
}

impl Page for ClassPage {
    type Choice = Choice;

    fn read(&mut self) -> Result<Menu<Choice>, Denied> {
        self.teacher.refresh()?;
        self.watch = self.teacher.watch(&self.wake);
        self.watch.has_changed();
        let known = self.open_lessons();
        self.marks = self.teacher.marks()?;
        self.hides_help |= self
            .open_lessons()
            .iter()
            .any(|lesson| !known.contains(lesson));
        let mut menu = Menu {
            count: count(self.marks.roster.len(), "pupil"),
            ..Menu::new(&self.teacher.class.name, self.items())
        };
        if self.hides_help {
            menu.add_keyed(
                Item::new(Choice::ShowWhoNeedsHelp, "Who needs help"),
                Shortcut::Tab,
                "who needs help",
            );
        }
        Ok(menu)
    }

    fn has_changed(&mut self) -> bool {
        self.watch.has_changed()
    }

    fn summary(&self) -> Vec<String> {
        let open = |results: &Results| {
            format!(
                "{}, {}. {}",
                results.assignment.while_open(),
                count(results.assignment.words.len(), "word"),
                self.not_done(results).sentence()
            )
        };
        let mut lines: Vec<String> = self.open_now().map(open).collect();
        if lines.is_empty() {
            lines.push(Self::NOTHING_OPEN.into());
        }
        if !self.hides_help && !self.marks.results.is_empty() {
            lines.push(format!(
                "Who needs help? {}",
                self.needing_help().sentence()
            ));
        }
        lines
    }

    fn question(&self, choice: &Choice) -> Option<Question> {
        let name: &str = &self.teacher.class.name;
        Some(match choice {
            Choice::AddClass => Question::name("Add a class", ABOUT_NAME, ""),
            Choice::RenameClass => Question::name("Rename this class", ABOUT_NAME, name),
            Choice::DeleteClass => {
                let question = format!(
                    "Delete {name} for good, with its lessons, homework and marks, and each pupil who is in no other class?"
                );
                deletion_question(&question, &self.store)
            }
            _ => return None,
        })
    }

    fn take(&mut self, choice: Choice, typed: &str) -> Result<Outcome<Choice>, Denied> {
        self.hides_help |= matches!(choice, Choice::OpenLesson(_) | Choice::StartLesson);
        let open = |page: DeskPage| Ok(Outcome::open(&self.teacher, page));
        match choice {
            Choice::OpenLesson(id) => open(DeskPage::Lesson(id)),
            Choice::OpenHomework(id) => open(DeskPage::Marks(Some(id))),
            Choice::TypedNames => open(DeskPage::TypedNames),
            Choice::StartLesson => open(DeskPage::StartLesson),
            Choice::SetHomework => open(DeskPage::SetHomework),
            Choice::Marks => open(DeskPage::Marks(None)),
            Choice::Pupils => open(DeskPage::Pupils),
            Choice::Lists => open(DeskPage::Lists),
            Choice::Guests => open(DeskPage::Guests),
            Choice::Classes => self.classes().map(Outcome::Menu),
            Choice::ShowWhoNeedsHelp => {
                self.hides_help = false;
                Ok(Outcome::Changed)
            }
            Choice::TurnTo(class) => self.teacher.turn_to(class).map(|()| Outcome::Changed),
            Choice::AddClass => self.teacher.add_class(typed).map(|()| Outcome::Changed),
            Choice::RenameClass => self.teacher.rename_class(typed).map(|()| Outcome::Changed),
            Choice::DeleteClass => {
                self.visitor.delete_class(&self.teacher)?;
                Ok(Outcome::Done(format!(
                    "{} is deleted.",
                    self.teacher.class.name
                )))
            }
        }
    }
}
