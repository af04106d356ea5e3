//! The page on which the desk opens.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::{ask_to_delete, desk_chrome, overview};
use crate::engine::Tone;
use crate::rooms::classes::{AssignmentId, ClassId, ClassMarks, Teacher, Watch};
use crate::rooms::{Denied, Visitor};
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::{DeskPage, Route};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Choices, Cursor, Dialog, TextForm};

const COLUMNS: u16 = 100;
const ROWS: u16 = 26;
const MENU_COLUMNS: u16 = 26;
const NARROW_MENU_ROWS: u16 = 10;

/// A row of the menu.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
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
}

impl Entry {
    fn about(self) -> &'static str {
        match self {
            Self::OpenLesson(_) => "Show the lesson on the projector, or end it.",
            Self::OpenHomework(_) => "See who has done it, give more time, or close it.",
            Self::TypedNames => "Their marks count once you add them or match them to a pupil.",
            Self::StartLesson => "The class plays a list now. It needs no roster.",
            Self::SetHomework => "Pupils play a list at home, with their cards.",
            Self::Marks => "Every pupil, in every lesson and homework.",
            Self::Pupils => "The roster, and the cards that pupils take home.",
            Self::Lists => "Write, change, share or delete a list.",
            Self::Classes => "Turn to another class, add one, or rename or delete this one.",
            Self::Guests => "People who are in no class, or who are banned.",
        }
    }
}

/// What can be done under Classes.
#[derive(Clone, PartialEq)]
enum ClassChoice {
    TurnTo(ClassId),
    Add,
    Rename,
    Delete,
}

/// The screen from which a teacher runs a class.
pub(crate) struct DeskScreen {
    visitor: Visitor,
    teacher: Teacher,
    watch: Watch,
    marks: ClassMarks,
    entries: Vec<(Entry, String)>,
    cursor: Cursor,
    /// Set while a lesson is on and after one, since the screen may be on a projector.
    hides_help: bool,
    classes: Option<Choices<ClassChoice>>,
    naming: Option<(ClassChoice, Dialog)>,
}

impl DeskScreen {
    pub(crate) fn new(visitor: Visitor, context: &Context) -> Result<Self, Denied> {
        let teacher = visitor.teacher()?;
        Ok(Self {
            watch: teacher.watch(&context.workers.wake),
            visitor,
            teacher,
            marks: ClassMarks::default(),
            entries: Vec::new(),
            cursor: Cursor(0),
            hides_help: false,
            classes: None,
            naming: None,
        })
    }

    fn entry(&self) -> Option<Entry> {
        self.entries.get(self.cursor.0).map(|&(entry, _)| entry)
    }

    /// The highlight stays on its entry, unless something new has been opened.
    fn read(&mut self, context: &Context) -> Result<(), Denied> {
        self.teacher.refresh()?;
        self.watch = self.teacher.watch(&context.workers.wake);
        self.watch.has_changed();
        self.marks = self.teacher.marks()?;
        let mut entries: Vec<(Entry, String)> = Vec::new();
        for assignment in self
            .marks
            .results
            .iter()
            .rev()
            .map(|results| &results.assignment)
        {
            let entry = if assignment.is_lesson() {
                Entry::OpenLesson
            } else {
                Entry::OpenHomework
            };
            if assignment.is_open(self.teacher.today()) {
                entries.push((entry(assignment.id), assignment.while_open()));
            }
        }
        let is_new =
            |(entry, _): &(Entry, String)| self.entries.iter().all(|(old, _)| old != entry);
        self.hides_help |= entries
            .iter()
            .any(|open| matches!(open.0, Entry::OpenLesson(_)) && is_new(open));
        let chosen = entries
            .iter()
            .find(|&open| is_new(open))
            .map(|&(entry, _)| entry)
            .or(self.entry());
        let typed = self.marks.typed_names().len();
        entries.extend(
            (typed > 0).then(|| (Entry::TypedNames, format!("Check {}", count(typed, "name")))),
        );
        let always = [
            (Entry::StartLesson, "Start a lesson"),
            (Entry::SetHomework, "Set homework"),
            (Entry::Marks, "Marks"),
            (Entry::Pupils, "Pupils and cards"),
            (Entry::Lists, "Word lists"),
            (Entry::Classes, "Classes"),
            (Entry::Guests, "Other guests"),
        ];
        entries.extend(always.map(|(entry, label)| (entry, label.into())));
        self.cursor = Cursor(
            entries
                .iter()
                .position(|&(entry, _)| Some(entry) == chosen)
                .unwrap_or(0),
        );
        self.entries = entries;
        Ok(())
    }

    fn open(&mut self, entry: Entry) -> Result<Transition, Denied> {
        self.hides_help |= matches!(entry, Entry::OpenLesson(_) | Entry::StartLesson);
        let page = match entry {
            Entry::OpenLesson(id) => DeskPage::Projector(id),
            Entry::OpenHomework(id) => DeskPage::Marks(Some(id)),
            Entry::TypedNames => DeskPage::TypedNames,
            Entry::StartLesson => DeskPage::StartLesson,
            Entry::SetHomework => DeskPage::SetHomework,
            Entry::Marks => DeskPage::Marks(None),
            Entry::Pupils => DeskPage::Pupils,
            Entry::Lists => DeskPage::Lists,
            Entry::Guests => DeskPage::Guests,
            Entry::Classes => {
                let mut others = self.teacher.classes()?;
                others.retain(|class| class.id != self.teacher.class.id);
                let turns = others.into_iter().map(|class| {
                    let label = format!("Turn to {}", class.name);
                    (ClassChoice::TurnTo(class.id), label)
                });
                let changes = [
                    (ClassChoice::Add, "Add a class".into()),
                    (ClassChoice::Rename, "Rename this class".into()),
                    (ClassChoice::Delete, "Delete this class".into()),
                ];
                self.classes = Some(Choices::new("Classes", turns.chain(changes)));
                return Ok(Transition::Stay);
            }
        };
        Ok(Transition::Open(Route::desk_page(&self.teacher, page)))
    }

    fn choose(&mut self, choice: ClassChoice, context: &Context) -> Result<Transition, Denied> {
        let name: &str = &self.teacher.class.name;
        let (title, typed) = match choice {
            ClassChoice::TurnTo(class) => {
                self.teacher.turn_to(class)?;
                return self.start_afresh(context);
            }
            ClassChoice::Delete => {
                let question = format!(
                    "Delete {name} for good, with its lessons, homework and marks, and each pupil who is in no other class?"
                );
                return Ok(ask_to_delete(&question, context));
            }
            ClassChoice::Add => ("Add a class", ""),
            ClassChoice::Rename => ("Rename this class", name),
        };
        let form = TextForm::default().with("Name", typed, "");
        self.naming = Some((
            choice,
            Dialog::new(title, "Its pupils see this name.", form),
        ));
        Ok(Transition::Stay)
    }

    fn start_afresh(&mut self, context: &Context) -> Result<Transition, Denied> {
        (self.entries, self.naming) = (Vec::new(), None);
        self.read(context).map(|()| Transition::Stay)
    }

    fn try_act(&mut self, action: Action, context: &Context) -> Result<Transition, Denied> {
        if let Some((choice, dialog)) = &mut self.naming {
            match dialog.act(action) {
                Some(typed) if *choice == ClassChoice::Add => self.teacher.add_class(&typed[0])?,
                Some(typed) => self.teacher.rename_class(&typed[0])?,
                None => {
                    self.naming.take_if(|_| action == Action::Back);
                    return Ok(Transition::Stay);
                }
            }
            return self.start_afresh(context);
        }
        if self.classes.is_some() {
            let choice = Choices::act(&mut self.classes, action);
            return choice.map_or(Ok(Transition::Stay), |choice| self.choose(choice, context));
        }
        self.hides_help &= action != Action::Next;
        match self.cursor.act(action, self.entries.len()) {
            Some(place) => self.open(self.entries[place].0),
            None => Ok(Transition::Stay),
        }
    }
}

impl Screen for DeskScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            corner: count(self.marks.roster.len(), "pupil"),
            note: self.entry().map(|entry| Tone::Plain.say(entry.about())),
            ..desk_chrome(&self.teacher.class.name)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        if let Some((_, dialog)) = &self.naming {
            return dialog.commands();
        }
        let mut commands = vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to("move")];
        if self.hides_help && self.classes.is_none() {
            commands.push(Action::Next.to("who needs help"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.try_act(action, context)
            .unwrap_or_else(|why| context.refuse(why))
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        let deleted = self.visitor.delete_class(&self.teacher);
        context.report(deleted, format!("{} is deleted.", self.teacher.class.name))
    }

    fn appear(&mut self, context: &mut Context) {
        if let Err(why) = self.read(context) {
            context.refuse(why);
        }
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.watch.has_changed() {
            self.appear(context);
        }
        Transition::Stay
    }

    fn keeps_esc(&self) -> bool {
        self.classes.is_some() || self.naming.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, _: &Context) {
        let mut area = whole.pad(1, 0).middle(COLUMNS, ROWS);
        area.take_top(1);
        let layout = if canvas.size.is_narrow() {
            Layout::vertical([Length(NARROW_MENU_ROWS), Fill(1)])
        } else {
            Layout::horizontal([Length(MENU_COLUMNS), Fill(1)]).spacing(1)
        };
        let [menu, area] = area.layout(&layout);
        self.cursor.draw(canvas, menu, self.entries.len(), |place| {
            let (entry, label) = &self.entries[place];
            let is_pending = matches!(
                entry,
                Entry::OpenLesson(_) | Entry::OpenHomework(_) | Entry::TypedNames
            );
            vec![if is_pending { Ink::Yellow } else { Ink::Text }.span(label.as_str())]
        });
        overview::draw(
            canvas,
            area,
            &self.marks,
            self.teacher.today(),
            self.hides_help,
        );
        if let Some(classes) = &self.classes {
            classes.draw(canvas, whole);
        }
        if let Some((_, dialog)) = &self.naming {
            dialog.draw(canvas, whole);
        }
    }
}
