//! The names that were typed in lessons, for the teacher to add, match or delete.

use ratatui::layout::Rect;

use super::{ask, desk_chrome, pupil_rows};
use crate::engine::{LONGEST_NAME, PersonId, Tone};
use crate::rooms::Denied;
use crate::rooms::classes::{Attempt, Teacher, Watch};
use crate::text::{count, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Choices, Cursor, Dialog, TextForm};

const COLUMNS: u16 = 44;

/// What can be done about one name.
#[derive(Clone, Copy)]
enum Choice {
    Add,
    AddAsAnother,
    Match,
    MatchTo(PersonId),
    Free,
    Delete,
}

/// The one screen that shows typed names.
pub(crate) struct TypedNames {
    teacher: Teacher,
    watch: Watch,
    /// Each name's attempts, in the order in which the names came, so that a new one moves no row.
    names: Vec<Vec<Attempt>>,
    cursor: Cursor,
    /// The name that the menu, the dialog or the question is about.
    chosen: String,
    /// The names that the teacher was asked about. More may have been typed since.
    to_add: Vec<String>,
    menu: Option<Choices<Choice>>,
    naming: Option<Dialog>,
}

impl TypedNames {
    pub(crate) fn new(teacher: Teacher, context: &Context) -> Self {
        Self {
            watch: teacher.watch(&context.workers.wake),
            teacher,
            names: Vec::new(),
            cursor: Cursor(0),
            chosen: String::new(),
            to_add: Vec::new(),
            menu: None,
            naming: None,
        }
    }

    fn read(&mut self) -> Result<(), Denied> {
        let attempts = self.teacher.typed_attempts()?;
        self.names = attempts
            .chunk_by(|a, b| a.author == b.author)
            .map(Vec::from)
            .collect();
        self.names.sort_by_key(|attempts| attempts[0].id.0);
        self.cursor.0 = self.cursor.0.min(self.names.len().saturating_sub(1));
        Ok(())
    }

    fn open_menu(&mut self, place: usize) -> Result<(), Denied> {
        self.chosen = self.names[place][0].author.name().into();
        let has_roster = !self.teacher.roster()?.is_empty();
        let is_in = self.names[place]
            .iter()
            .any(|attempt| attempt.device.is_some());
        let items = [
            Some((Choice::Add, "Add to the roster")),
            Some((Choice::AddAsAnother, "Add under another name")),
            has_roster.then_some((Choice::Match, "It is a pupil on the roster")),
            is_in.then_some((Choice::Free, "Free it for another device")),
            Some((Choice::Delete, "Delete it, with its marks")),
        ];
        let items = items
            .into_iter()
            .flatten()
            .map(|(choice, label)| (choice, label.into()));
        self.menu = Some(Choices::new(&self.chosen, items));
        Ok(())
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Result<Transition, Denied> {
        let (teacher, name) = (&self.teacher, &self.chosen);
        match choice {
            Choice::Add => teacher.add_typed_name(name, name)?,
            Choice::AddAsAnother => {
                let form = TextForm::default().with("Name", name, "");
                self.naming = Some(Dialog::new(
                    "Add to the roster",
                    "The class will see this name.",
                    form,
                ));
            }
            Choice::Match => {
                let roster = teacher.roster()?;
                let pupils = pupil_rows(&roster).map(|(id, name)| (Choice::MatchTo(id), name));
                self.menu = Some(Choices::new(format!("Who is {name}?"), pupils));
            }
            Choice::MatchTo(pupil) => teacher.match_name(name, pupil)?,
            Choice::Free => {
                let own = self
                    .names
                    .iter()
                    .flatten()
                    .filter(|attempt| attempt.author.name() == name);
                own.into_iter()
                    .try_for_each(|attempt| teacher.free_name(attempt.id))?;
                context.say(
                    Tone::Good,
                    "It can be typed on another device, and goes on where it was.",
                );
            }
            Choice::Delete => {
                return Ok(ask(format!(
                    "Delete {name}, and all that was played under that name?"
                )));
            }
        }
        Ok(Transition::Stay)
    }

    fn try_act(&mut self, action: Action, context: &mut Context) -> Result<Transition, Denied> {
        if let Some(dialog) = &mut self.naming {
            let typed = dialog.act(action);
            if let Some(typed) = &typed {
                self.teacher.add_typed_name(&self.chosen, &typed[0])?;
            }
            self.naming
                .take_if(|_| typed.is_some() || action == Action::Back);
        } else if self.menu.is_some() {
            if let Some(choice) = Choices::act(&mut self.menu, action) {
                return self.choose(choice, context);
            }
        } else if action == Action::ADD {
            let name = |attempts: &Vec<Attempt>| attempts[0].author.name().into();
            self.to_add = self.names.iter().map(name).collect();
            let text = format!(
                "Add {} to the roster? The whole class will see them, so read them first.",
                count(self.to_add.len(), "name")
            );
            let about = Action::ADD;
            return Ok(Transition::Open(Route::Question { about, text }));
        } else if let Some(place) = self.cursor.act(action, self.names.len()) {
            self.open_menu(place)?;
        }
        Ok(Transition::Stay)
    }
}

impl Screen for TypedNames {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            note: Some(Tone::Plain.say("The class sees a name only once it is on the roster.")),
            ..desk_chrome(format!("Typed names · {}", self.teacher.class.name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match (&self.naming, &self.menu) {
            (Some(dialog), _) => dialog.commands(),
            (_, Some(_)) => Choices::<Choice>::commands(),
            _ if self.names.is_empty() => Vec::new(),
            _ => vec![
                Action::Confirm.to("choose"),
                Action::ADD.to("add them all"),
                Keys::UP_DOWN.to("move"),
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.try_act(action, context)
            .unwrap_or_else(|why| context.refuse(why))
    }

    fn agreed(&mut self, about: Action, context: &mut Context) -> Transition {
        if about == Action::ADD {
            let added = self.teacher.add_pupils(&self.to_add);
            return context.report(added.map(drop), "They are on the roster.");
        }
        context.report(
            self.teacher.delete_typed_name(&self.chosen),
            "It is deleted.",
        )
    }

    fn update(&mut self, context: &mut Context) -> Transition {
        if self.watch.has_changed()
            && let Err(why) = self.read()
        {
            context.refuse(why);
        }
        Transition::Stay
    }

    fn keeps_esc(&self) -> bool {
        self.menu.is_some() || self.naming.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        if self.names.is_empty() {
            canvas.notice(area, Ink::Good.span("No name is left to check."));
        }
        self.cursor
            .draw_centred(canvas, area.pad(1, 1), COLUMNS, self.names.len(), |place| {
                let attempts = &self.names[place];
                let played: usize = attempts.iter().map(|attempt| attempt.marks.len()).sum();
                vec![
                    Ink::Text.span(pad(attempts[0].author.name(), LONGEST_NAME)),
                    Ink::Dim.span(format!(" {} played", count(played, "word"))),
                ]
            });
        if let Some(menu) = &self.menu {
            menu.draw(canvas, area);
        }
        if let Some(dialog) = &self.naming {
            dialog.draw(canvas, area);
        }
    }
}
