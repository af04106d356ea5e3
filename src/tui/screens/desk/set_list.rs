//! Shows the form that starts a lesson, or sets homework.

use ratatui::layout::{Flex, Layout, Rect};

use super::desk_chrome;
use crate::engine::Tone;
use crate::menus::desk::{DeskPage, SetListForm};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::route::Route;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Fields;

const COLUMNS: u16 = 52;

/// The screen on which a list is chosen for a class.
pub(crate) struct SetList {
    form: SetListForm,
    fields: Fields,
    /// Whether a teacher with no list has been sent to write one.
    has_asked_for_list: bool,
}

impl SetList {
    pub(crate) fn new(form: SetListForm) -> Self {
        Self {
            form,
            fields: Fields::default(),
            has_asked_for_list: false,
        }
    }

    fn route(&self, page: DeskPage) -> Route {
        Route::DeskPage(Box::new(self.form.teacher.clone()), page)
    }

    fn set(&self, context: &mut Context) -> Transition {
        match self.form.set() {
            Ok(lesson) if self.form.is_lesson() => {
                Transition::Replace(self.route(DeskPage::Lesson(lesson)))
            }
            Ok(_) => {
                context.say(Tone::Good, SetListForm::HOMEWORK_IS_SET);
                Transition::Close
            }
            Err(why) => context.refuse(why),
        }
    }
}

impl Screen for SetList {
    fn chrome(&self, _: &Context) -> Chrome {
        desk_chrome(self.form.title())
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let enter = if self.form.is_lesson() {
            "start"
        } else {
            "set it"
        };
        let own = vec![Action::Confirm.to(enter), Action::ADD.to("new list")];
        [own, self.fields.commands(&self.form.rows())].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Confirm => return self.set(context),
            Action::ADD => return Transition::Open(self.route(DeskPage::EditList(None))),
            _ => {}
        }
        if let Some(change) = self.fields.act(action, &self.form.rows()) {
            self.form.change(self.fields.at(), change);
        }
        Transition::Stay
    }

    fn appear(&mut self, context: &mut Context) {
        if let Err(why) = self.form.read_lists() {
            context.refuse(why);
        }
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if self.form.has_list() {
            Transition::Stay
        } else if std::mem::replace(&mut self.has_asked_for_list, true) {
            Transition::Close
        } else {
            Transition::Open(self.route(DeskPage::EditList(None)))
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        if !self.form.has_list() {
            return;
        }
        let area = area.pad(1, 0).middle(COLUMNS, area.height);
        let rows = self.form.rows();
        let lines = wrapped(Ink::Dim.span(self.form.explanation()), area.pad(2, 0).width);
        let heights = [
            Fields::roomy_rows(canvas.size, rows.len()),
            lines.len() as u16,
        ];
        let [mut form, words] =
            area.layout(&Layout::vertical(heights).spacing(1).flex(Flex::Center));
        self.fields.draw(canvas, &mut form, &rows);
        canvas.lines(&mut words.pad(2, 0), lines);
    }
}
