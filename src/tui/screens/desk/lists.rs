//! The teacher's word lists.

use ratatui::layout::Rect;

use super::{ask, desk_chrome};
use crate::engine::Tone;
use crate::rooms::classes::Teacher;
use crate::rooms::{Denied, SavedList, Visitor};
use crate::text::{count, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::route::{DeskPage, Route};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Choices, Cursor};

const COLUMNS: u16 = 52;
const NAME_COLUMNS: usize = 24;

/// What can be done with a list.
#[derive(Clone, Copy)]
enum Choice {
    Change,
    Share,
    Delete,
}

/// The screen that has a row for each list.
pub(crate) struct ListsScreen {
    visitor: Visitor,
    teacher: Teacher,
    lists: Vec<SavedList>,
    /// Row 0 is "New list", and the lists follow it.
    cursor: Cursor,
    menu: Option<Choices<Choice>>,
}

impl ListsScreen {
    pub(crate) fn new(visitor: Visitor, teacher: Teacher) -> Self {
        Self {
            visitor,
            teacher,
            lists: Vec::new(),
            cursor: Cursor(0),
            menu: None,
        }
    }

    fn chosen(&self) -> Option<SavedList> {
        self.lists.get(self.cursor.0.checked_sub(1)?).cloned()
    }

    fn edit(&self) -> Transition {
        Transition::Open(Route::desk_page(
            &self.teacher,
            DeskPage::EditList(self.chosen()),
        ))
    }

    fn share(&mut self, mut list: SavedList, context: &mut Context) -> Transition {
        list.is_shared = !list.is_shared;
        let saved = self.visitor.desk().save_list(&list).map_err(Denied::from);
        self.cursor = Cursor(1);
        self.appear(context);
        let line = if list.is_shared {
            "Guests can now play it as they like, in place of any other list."
        } else {
            "It is private again."
        };
        context.report(saved, line)
    }
}

impl Screen for ListsScreen {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            note: Some(
                Tone::Plain.say("A lesson or homework keeps the words that it was set with."),
            ),
            ..desk_chrome("Word lists")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to("move")]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.menu.is_some() {
            return match Choices::act(&mut self.menu, action).zip(self.chosen()) {
                Some((Choice::Change, _)) => self.edit(),
                Some((Choice::Share, list)) => self.share(list, context),
                Some((Choice::Delete, list)) => ask(format!(
                    "Delete the list \"{}\"? Lessons and homework that used it keep their words and marks.",
                    list.name
                )),
                None => Transition::Stay,
            };
        }
        match (self.cursor.act(action, self.lists.len() + 1), self.chosen()) {
            (Some(_), None) => return self.edit(),
            (Some(_), Some(list)) => {
                let share = if list.is_shared {
                    "Stop sharing it"
                } else {
                    "Share it for practice"
                };
                let items = [
                    (Choice::Change, "See or change its words".into()),
                    (Choice::Share, share.into()),
                    (Choice::Delete, "Delete it".into()),
                ];
                self.menu = Some(Choices::new(list.name, items));
            }
            (None, _) => {}
        }
        Transition::Stay
    }

    fn agreed(&mut self, _: Action, context: &mut Context) -> Transition {
        let deleted = self
            .chosen()
            .map_or(Ok(()), |list| self.visitor.delete_list(&list.name));
        context.report(deleted, "The list is deleted.")
    }

    fn appear(&mut self, context: &mut Context) {
        match self.visitor.lists() {
            Ok(lists) => self.lists = lists,
            Err(error) => _ = context.refuse(Denied::from(error)),
        }
        self.cursor.0 = self.cursor.0.min(self.lists.len());
    }

    fn keeps_esc(&self) -> bool {
        self.menu.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let rows = self.lists.len() + 1;
        self.cursor
            .draw_centred(canvas, area.pad(1, 1), COLUMNS, rows, |row| {
                let Some(list) = row.checked_sub(1).map(|place| &self.lists[place]) else {
                    return vec![Ink::Accent.span(pad("New list", NAME_COLUMNS))];
                };
                vec![
                    Ink::Text.span(pad(&list.name, NAME_COLUMNS)),
                    Ink::Dim.span(format!(" {}", count(list.file.words().len(), "word"))),
                    Ink::Yellow.span(if list.is_shared { ", shared" } else { "" }),
                ]
            });
        if let Some(menu) = &self.menu {
            menu.draw(canvas, area);
        }
    }
}
