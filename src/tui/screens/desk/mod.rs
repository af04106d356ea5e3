//! The teacher's desk: choose a class and a list, and start a race.

mod list_editor;
mod marks;
mod own_words;

use std::io;

use jiff::ToSpan;
use ratatui::layout::Rect;
use strum::VariantArray;

pub(crate) use self::list_editor::ListEditor;
pub(crate) use self::marks::MarksScreen;
pub(crate) use self::own_words::OwnWords;
use crate::engine::{LONGEST_NAME, Tone};
use crate::rooms::{Denied, Guest, SavedList, Visitor};
use crate::text::{self, count, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, Dialog, TextForm};

/// What a teacher's first class is called, until they make another.
const FIRST_CLASS: &str = "My class";
const LONGEST_HOMEWORK_DAYS: i32 = 28;

/// A row of the desk.
#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Entry {
    Race,
    Homework,
    Marks,
    Class,
    List,
    NewList,
    ChangeList,
    Share,
    NewClass,
    DeleteList,
    DeleteClass,
    LetBack,
}

/// The screen from which a teacher runs a class.
pub(crate) struct DeskScreen {
    visitor: Visitor,
    /// The chosen one comes first, here and in the next two.
    classes: Vec<String>,
    lists: Vec<SavedList>,
    banned: Vec<Guest>,
    homework_days: i32,
    cursor: Cursor,
    new_class: Option<Dialog>,
}

impl DeskScreen {
    pub(crate) fn new(visitor: Visitor) -> Self {
        Self {
            visitor,
            classes: Vec::new(),
            lists: Vec::new(),
            banned: Vec::new(),
            homework_days: 7,
            cursor: Cursor(0),
            new_class: None,
        }
    }

    fn class(&self) -> &str {
        self.classes.first().map_or(FIRST_CLASS, String::as_str)
    }

    fn entries(&self) -> Vec<Entry> {
        use Entry::{
            ChangeList, Class, DeleteClass, DeleteList, Homework, LetBack, List, Marks, NewClass,
            NewList, Race, Share,
        };
        let mut entries = Entry::VARIANTS.to_vec();
        entries.retain(|entry| match entry {
            Race | Homework | List | ChangeList | Share | DeleteList => !self.lists.is_empty(),
            Marks | Class | DeleteClass => !self.classes.is_empty(),
            LetBack => !self.banned.is_empty(),
            NewList | NewClass => true,
        });
        entries
    }

    fn entry(&self) -> Entry {
        self.entries()
            .get(self.cursor.0)
            .copied()
            .unwrap_or(Entry::NewList)
    }

    /// Reads the lists and the classes again. The class that was chosen stays chosen.
    fn refresh(&mut self) -> io::Result<()> {
        let chosen = self.classes.first().cloned();
        self.classes = self.visitor.desk().classes()?;
        let place = self
            .classes
            .iter()
            .position(|class| Some(class) == chosen.as_ref());
        self.classes.rotate_left(place.unwrap_or(0));
        self.lists = self.visitor.lists()?;
        self.banned = self.visitor.desk().banned()?;
        self.cursor = Cursor(0);
        Ok(())
    }

    /// A row's name, its value, and a line about it.
    fn words(&self, entry: Entry, context: &Context) -> (&'static str, String, &'static str) {
        let list = self.lists.first();
        let choice = |text: String| format!("‹ {text} ›");
        match entry {
            Entry::Race => (
                "Open a race",
                String::new(),
                "It shows a link and a QR code, and waits for you to start.",
            ),
            Entry::Homework => (
                "Leave it open",
                choice(
                    context
                        .store
                        .clock
                        .today()
                        .saturating_add(self.homework_days.days())
                        .strftime("until %a %-d %B")
                        .to_string(),
                ),
                "Pupils play in their own time, while Recess is serving. A missed word is shown at once.",
            ),
            Entry::Marks => (
                "Marks",
                String::new(),
                "Pupils by weeks, and the words that each has still to learn.",
            ),
            Entry::Class => (
                "Class",
                choice(self.class().into()),
                "Whoever plays in its races joins its roster.",
            ),
            Entry::List => (
                "List",
                choice(
                    list.map(|list| {
                        format!("{}, {}", list.name, count(list.file.words().len(), "word"))
                    })
                    .unwrap_or_default(),
                ),
                "Its words are shown only when you change it.",
            ),
            Entry::NewList => (
                "New list",
                String::new(),
                "Type or paste this week's words, or name a file.",
            ),
            Entry::ChangeList => (
                "Change the list",
                String::new(),
                "A race that is open keeps the words that it has.",
            ),
            Entry::Share => (
                "Share for practice",
                choice(
                    if list.is_some_and(|list| list.is_shared) {
                        "yes"
                    } else {
                        "no"
                    }
                    .into(),
                ),
                "A list is private to its races until it is shared. One is shared at a time.",
            ),
            Entry::NewClass => (
                "New class",
                String::new(),
                "Each class has its own roster and marks.",
            ),
            Entry::DeleteList => (
                "Delete the list",
                String::new(),
                "The marks from it are kept.",
            ),
            Entry::DeleteClass => (
                "Delete the class",
                String::new(),
                "With its pupils, their marks and their games.",
            ),
            Entry::LetBack => (
                "Let back",
                choice(self.banned[0].name.clone()),
                "You removed them from the server. Enter undoes that.",
            ),
        }
    }

    fn turn(&mut self, step: isize) -> io::Result<()> {
        let turned = |count: usize| step.rem_euclid(count.max(1) as isize) as usize;
        let (classes, lists) = (turned(self.classes.len()), turned(self.lists.len()));
        match self.entry() {
            Entry::Class => self.classes.rotate_left(classes),
            Entry::List => self.lists.rotate_left(lists),
            Entry::LetBack => {
                let by = turned(self.banned.len());
                self.banned.rotate_left(by)
            }
            Entry::Homework => {
                self.homework_days =
                    (self.homework_days + step as i32).clamp(1, LONGEST_HOMEWORK_DAYS)
            }
            Entry::Share => {
                self.visitor.desk().save_list(&SavedList {
                    is_shared: !self.lists[0].is_shared,
                    ..self.lists[0].clone()
                })?;
                self.lists = self.visitor.lists()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn choose(&mut self, context: &mut Context) -> Result<Transition, Denied> {
        let ask = |text: String| Route::Question {
            about: Action::DELETE,
            text,
        };
        Ok(Transition::Open(match self.entry() {
            entry @ (Entry::Race | Entry::Homework) => {
                let until = (entry == Entry::Homework).then(|| {
                    context
                        .store
                        .clock
                        .today()
                        .saturating_add(self.homework_days.days())
                });
                Route::Room(
                    self.visitor
                        .open_lesson(self.class(), &self.lists[0], until)?,
                )
            }
            Entry::Marks => Route::Marks(self.class().into()),
            Entry::NewList => Route::EditList(None),
            Entry::ChangeList => Route::EditList(self.lists.first().cloned()),
            Entry::DeleteList => ask(format!("Delete the list \"{}\"?", self.lists[0].name)),
            Entry::DeleteClass => ask(format!(
                "Delete {} for good, with its pupils, their marks and their games?",
                self.class()
            )),
            Entry::NewClass => {
                self.new_class = Some(Dialog::new(
                    "New class",
                    "Pupils join it by playing.",
                    TextForm::default().with("Name", "", ""),
                ));
                return Ok(Transition::Stay);
            }
            Entry::LetBack => {
                let Guest { id, name } = self.banned[0].clone();
                self.visitor.lift_ban(id)?;
                self.refresh()?;
                return Ok(context.say(Tone::Good, format!("{name} may come back.")));
            }
            Entry::Class | Entry::List | Entry::Share => {
                return Ok(self.turn(1).map(|()| Transition::Stay)?);
            }
        }))
    }

    fn add_class(&mut self, typed: &str) -> Result<(), Denied> {
        let name = text::clip(&text::clean(typed), 2 * LONGEST_NAME);
        if name.is_empty() {
            return Err(Denied("Give the class a name.".into()));
        }
        self.visitor.desk().add_class(&name)?;
        (self.classes, self.new_class) = (vec![name], None);
        Ok(self.refresh()?)
    }
}

impl Screen for DeskScreen {
    fn chrome(&self, context: &Context) -> Chrome {
        Chrome {
            note: Some(Tone::Plain.say(self.words(self.entry(), context).2)),
            accent: Ink::Green,
            ..Chrome::titled("Teacher's desk")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match &self.new_class {
            Some(dialog) => dialog.commands(),
            None => vec![
                Action::Confirm.to("choose"),
                Keys::LEFT_RIGHT.to("change"),
                Keys::UP_DOWN.to("move"),
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let rows = self.entries().len();
        let done: Result<(), Denied> = match (&mut self.new_class, action) {
            (Some(_), Action::Back) => {
                self.new_class = None;
                Ok(())
            }
            (Some(dialog), _) => dialog
                .act(action)
                .map_or(Ok(()), |texts| self.add_class(&texts[0])),
            (None, Action::Left) => self.turn(-1).map_err(Denied::from),
            (None, Action::Right) => self.turn(1).map_err(Denied::from),
            (None, _) if self.cursor.act(action, rows).is_some() => {
                return self
                    .choose(context)
                    .unwrap_or_else(|why| context.refuse(why));
            }
            (None, _) => Ok(()),
        };
        done.map_or_else(|why| context.refuse(why), |()| Transition::Stay)
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        let deleted: Result<(), Denied> = match self.entry() {
            Entry::DeleteClass => self.visitor.delete_class(self.class()),
            _ => self
                .visitor
                .desk()
                .delete_list(&self.lists[0].name)
                .map_err(Denied::from),
        };
        deleted.map_or_else(|why| context.refuse(why), |()| Transition::Stay)
    }

    fn appear(&mut self, context: &mut Context) {
        if let Err(error) = self.refresh() {
            context.refuse(Denied::from(error));
        }
    }

    fn keeps_esc(&self) -> bool {
        self.new_class.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let entries = self.entries();
        self.cursor.draw(
            canvas,
            area.middle(56, entries.len() as u16),
            entries.len(),
            |place| {
                let (name, value, _) = self.words(entries[place], context);
                vec![
                    Ink::Text.span(pad(name, 19)),
                    Ink::Yellow.span(format!(" {value}")),
                ]
            },
        );
        if let Some(dialog) = &self.new_class {
            dialog.draw(canvas, area);
        }
    }
}
