//! The form that starts a lesson, or sets homework.

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::layout::{Flex, Layout, Rect};

use super::desk_chrome;
use crate::engine::{Form, Row, Tone};
use crate::games::hangman::LONGEST_LIST;
use crate::rooms::classes::{Due, Teacher};
use crate::rooms::{Denied, SavedList, Visitor};
use crate::store::HangmanArt;
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::route::{DeskPage, Route};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::Fields;

const COLUMNS: u16 = 52;
const USUAL_DAYS: i32 = 7;
const MOST_DAYS: i32 = 28;

/// What is chosen on the form.
#[derive(Clone, Copy)]
struct Choice {
    /// Its place among the lists.
    list: usize,
    due: Due,
    picture: HangmanArt,
}

impl Choice {
    fn form(&mut self, form: &mut Form, lists: &[SavedList], today: Date) {
        form.choice(
            "List",
            &mut self.list,
            lists.iter().map(|list| &list.name).enumerate(),
        );
        if let Due::By(last_day) = &mut self.due {
            let days = (0..=MOST_DAYS).map(|days| today.saturating_add(days.days()));
            form.choice(
                "Last day",
                last_day,
                days.map(|day| (day, day.strftime("%A %-d %B"))),
            );
        }
        let pictures = [
            (HangmanArt::Balloons, "Balloons"),
            (HangmanArt::Gallows, "Gallows"),
        ];
        form.choice("Picture", &mut self.picture, pictures);
    }
}

/// The screen on which a list is chosen for a class.
pub(crate) struct SetList {
    visitor: Visitor,
    teacher: Teacher,
    lists: Vec<SavedList>,
    has_roster: bool,
    choice: Choice,
    fields: Fields,
    /// Whether a teacher with no list has been sent to write one.
    has_asked_for_list: bool,
}

impl SetList {
    pub(crate) fn lesson(visitor: Visitor, teacher: Teacher) -> Result<Self, Denied> {
        // A teacher who has chosen the gallows for a class need not do so each week.
        let picture = teacher.assignments()?.last().map(|last| last.picture);
        Ok(Self {
            has_roster: !teacher.roster()?.is_empty(),
            visitor,
            teacher,
            lists: Vec::new(),
            choice: Choice {
                list: 0,
                due: Due::Now,
                picture: picture.unwrap_or(HangmanArt::Balloons),
            },
            fields: Fields::default(),
            has_asked_for_list: false,
        })
    }

    pub(crate) fn homework(visitor: Visitor, teacher: Teacher) -> Result<Self, Denied> {
        let mut screen = Self::lesson(visitor, teacher)?;
        screen.choice.due = Due::By(screen.teacher.today().saturating_add(USUAL_DAYS.days()));
        Ok(screen)
    }

    fn rows(&self) -> Vec<Row> {
        Form::rows(|form| {
            self.choice
                .clone()
                .form(form, &self.lists, self.teacher.today())
        })
    }

    fn explanation(&self, list: &SavedList) -> String {
        let words: String = match list.file.words().len() {
            all if all > LONGEST_LIST => format!("{LONGEST_LIST} of its {all} words are drawn."),
            all => format!("It has {}.", count(all, "word")),
        };
        let how = match self.choice.due {
            Due::Now => {
                "The next screen is for the projector. It shows how to join, and no word or mark."
            }
            Due::By(_) if self.has_roster => {
                "Pupils open it with their cards, whenever this server is running."
            }
            Due::By(_) => "Pupils open it with their cards, so add them under Pupils and cards.",
        };
        format!("{words} {how}")
    }

    fn set(&self, context: &mut Context) -> Result<Transition, Denied> {
        let Choice { list, due, picture } = self.choice;
        let id = self.teacher.set(&self.lists[list], picture, due)?;
        if due == Due::Now {
            return Ok(Transition::Replace(Route::desk_page(
                &self.teacher,
                DeskPage::Projector(id),
            )));
        }
        context.say(
            Tone::Good,
            "The homework is set. It can be done only while Recess is serving.",
        );
        Ok(Transition::Close)
    }
}

impl Screen for SetList {
    fn chrome(&self, _: &Context) -> Chrome {
        let title = if self.choice.due == Due::Now {
            "Start a lesson"
        } else {
            "Set homework"
        };
        desk_chrome(format!("{title} · {}", self.teacher.class.name))
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let enter = if self.choice.due == Due::Now {
            "start"
        } else {
            "set it"
        };
        let own = vec![Action::Confirm.to(enter), Action::ADD.to("new list")];
        [own, self.fields.commands(&self.rows())].concat()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match action {
            Action::Confirm => return self.set(context).unwrap_or_else(|why| context.refuse(why)),
            Action::ADD => {
                return Transition::Open(Route::desk_page(&self.teacher, DeskPage::EditList(None)));
            }
            _ => {}
        }
        if let Some(change) = self.fields.act(action, &self.rows()) {
            let today = self.teacher.today();
            Form::change(self.fields.at(), change, |form| {
                self.choice.form(form, &self.lists, today)
            });
        }
        Transition::Stay
    }

    /// The latest list comes first, and is chosen.
    fn appear(&mut self, context: &mut Context) {
        match self.visitor.lists() {
            Ok(lists) => (self.lists, self.choice.list) = (lists, 0),
            Err(error) => _ = context.refuse(Denied::from(error)),
        }
    }

    fn update(&mut self, _: &mut Context) -> Transition {
        if !self.lists.is_empty() {
            Transition::Stay
        } else if std::mem::replace(&mut self.has_asked_for_list, true) {
            Transition::Close
        } else {
            Transition::Open(Route::desk_page(&self.teacher, DeskPage::EditList(None)))
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(list) = self.lists.get(self.choice.list) else {
            return;
        };
        let area = area.pad(1, 0).middle(COLUMNS, area.height);
        let rows = self.rows();
        let lines = wrapped(Ink::Dim.span(self.explanation(list)), area.pad(2, 0).width);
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
