//! A class's roster, its cards and its link.

use ratatui::layout::Rect;

use super::{ask, ask_to_delete, desk_chrome};
use crate::engine::Tone;
use crate::rooms::classes::Teacher;
use crate::rooms::{Denied, Guest, Visitor};
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::{DeskPage, Route};
use crate::tui::screen::{COPIED, Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Choices, Cursor, Dialog, TextForm};

const COLUMNS: u16 = 34;

/// A row of the screen, or of one of its menus.
#[derive(Clone)]
enum Choice {
    Add,
    Cards,
    Link,
    CopyLink,
    ReplaceLink,
    Pupil(Guest),
    ShowCode(Guest),
    Rename(Guest),
    NewCard(Guest),
    Delete(Guest),
}

/// The screen on which the roster is kept.
pub(crate) struct PupilsScreen {
    visitor: Visitor,
    teacher: Teacher,
    rows: Vec<(Choice, String)>,
    cursor: Cursor,
    menu: Option<Choices<Choice>>,
    renaming: Option<(Guest, Dialog)>,
    /// What the open question is about.
    asked: Option<Choice>,
}

impl PupilsScreen {
    pub(crate) fn new(visitor: Visitor, teacher: Teacher) -> Self {
        Self {
            visitor,
            teacher,
            rows: Vec::new(),
            cursor: Cursor(0),
            menu: None,
            renaming: None,
            asked: None,
        }
    }

    fn link(&self) -> Option<String> {
        Some(
            self.visitor
                .links
                .as_ref()?
                .to_class(&self.teacher.class.link),
        )
    }

    fn read(&mut self) -> Result<(), Denied> {
        let roster = self.teacher.roster()?;
        self.rows = vec![(Choice::Add, "Add pupils".into())];
        self.rows.extend(
            (!roster.is_empty()).then(|| (Choice::Cards, "Save the cards, to print".into())),
        );
        self.rows.extend(
            self.link()
                .map(|_| (Choice::Link, "The class's link".into())),
        );
        self.rows.extend(
            roster
                .into_iter()
                .map(|pupil| (Choice::Pupil(pupil.clone()), pupil.name)),
        );
        self.cursor.0 = self.cursor.0.min(self.rows.len() - 1);
        Ok(())
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Result<Transition, Denied> {
        self.asked = Some(choice.clone());
        match choice {
            Choice::Add => {
                return Ok(Transition::Open(Route::desk_page(
                    &self.teacher,
                    DeskPage::AddPupils,
                )));
            }
            Choice::Cards => {
                let class: String = self
                    .teacher
                    .class
                    .name
                    .replace(|c: char| !c.is_alphanumeric(), "-");
                return Ok(context.export(
                    &format!("cards-{class}.html"),
                    &self.visitor.cards(&self.teacher)?,
                ));
            }
            Choice::Link => {
                let items = [
                    (Choice::CopyLink, "Copy it".into()),
                    (Choice::ReplaceLink, "Make a new one".into()),
                ];
                self.menu = Some(Choices::new("The class's link", items));
            }
            Choice::CopyLink => {
                if let Some(link) = self.link() {
                    context.copy(link, COPIED);
                }
            }
            Choice::ReplaceLink => {
                return Ok(ask(
                    "Make a new link for the class? The old one stops working.".into(),
                ));
            }
            Choice::Pupil(pupil) => {
                let items = [
                    (Choice::ShowCode(pupil.clone()), "Show their code".into()),
                    (Choice::Rename(pupil.clone()), "Rename".into()),
                    (Choice::NewCard(pupil.clone()), "Replace a lost card".into()),
                    (Choice::Delete(pupil.clone()), "Delete for good".into()),
                ];
                self.menu = Some(Choices::new(pupil.name, items));
            }
            Choice::ShowCode(Guest { id, name }) => {
                let code = self.visitor.desk().code_of(id)?;
                context.say(Tone::Good, format!("{name}'s code is {code}"));
            }
            Choice::Rename(pupil) => {
                let form = TextForm::default().with("Name", &pupil.name, "");
                self.renaming = Some((
                    pupil,
                    Dialog::new("Rename", "Their marks and their card stay theirs.", form),
                ));
            }
            Choice::NewCard(Guest { name, .. }) => {
                return Ok(ask(format!(
                    "Give {name} a new code? The old card stops working, and every device that used it forgets them."
                )));
            }
            Choice::Delete(Guest { name, .. }) => {
                return Ok(ask_to_delete(
                    &format!("Delete {name} for good, with all their marks and games?"),
                    context,
                ));
            }
        }
        Ok(Transition::Stay)
    }

    fn try_act(&mut self, action: Action, context: &mut Context) -> Result<Transition, Denied> {
        if let Some((pupil, dialog)) = &mut self.renaming {
            let typed = dialog.act(action);
            if let Some(typed) = &typed {
                self.visitor
                    .rename_pupil(&self.teacher, pupil.id, &typed[0])?;
            }
            self.renaming
                .take_if(|_| typed.is_some() || action == Action::Back);
            return self.read().map(|()| Transition::Stay);
        }
        let choice = match self.menu {
            Some(_) => Choices::act(&mut self.menu, action),
            None => self
                .cursor
                .act(action, self.rows.len())
                .map(|place| self.rows[place].0.clone()),
        };
        choice.map_or(Ok(Transition::Stay), |choice| self.choose(choice, context))
    }
}

impl Screen for PupilsScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        let note: Option<String> = match self.rows.get(self.cursor.0) {
            Some((Choice::Add, _)) => Some("Type or paste their names, or name a file.".into()),
            Some((Choice::Cards, _)) => {
                Some("One page to open in a browser. A card lets a pupil do homework.".into())
            }
            Some((Choice::Link, _)) => self
                .link()
                .map(|link| format!("It opens whatever lesson is on: {link}")),
            _ => None,
        };
        let pupils = self
            .rows
            .iter()
            .filter(|(row, _)| matches!(row, Choice::Pupil(_)));
        Chrome {
            corner: count(pupils.count(), "pupil"),
            note: note.map(|note| Tone::Plain.say(note)),
            ..desk_chrome(format!("Pupils and cards · {}", self.teacher.class.name))
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        match &self.renaming {
            Some((_, dialog)) => dialog.commands(),
            None => vec![
                Action::Confirm.to("choose"),
                Keys::UP_DOWN.to("move"),
                Keys::PAGES.to("page"),
            ],
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.try_act(action, context)
            .unwrap_or_else(|why| context.refuse(why))
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        match self.asked.take() {
            Some(Choice::ReplaceLink) => {
                context.report(self.teacher.replace_link(), "The class has a new link.")
            }
            Some(Choice::NewCard(Guest { id, name })) => {
                let revoked = self.visitor.desk().revoke_code(id).map_err(Denied::from);
                context.report(
                    revoked,
                    format!("{name} has a new code. Save the cards again to print it."),
                )
            }
            Some(Choice::Delete(Guest { id, name })) => {
                context.report(self.visitor.delete_guest(id), format!("{name} is deleted."))
            }
            _ => Transition::Stay,
        }
    }

    fn appear(&mut self, context: &mut Context) {
        if let Err(why) = self.read() {
            context.refuse(why);
        }
    }

    fn keeps_esc(&self) -> bool {
        self.menu.is_some() || self.renaming.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        self.cursor
            .draw_centred(canvas, area.pad(1, 1), COLUMNS, self.rows.len(), |place| {
                let (row, label) = &self.rows[place];
                let ink = if matches!(row, Choice::Pupil(_)) {
                    Ink::Text
                } else {
                    Ink::Accent
                };
                vec![ink.span(label.as_str())]
            });
        if let Some(menu) = &self.menu {
            menu.draw(canvas, area);
        }
        if let Some((_, dialog)) = &self.renaming {
            dialog.draw(canvas, area);
        }
    }
}
