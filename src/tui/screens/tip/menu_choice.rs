//! Choosing a menu of one's own: naming its file, and then checking how that was read.

use ratatui::layout::Rect;

use crate::content::Columns;
use crate::games::tip::Item;
use crate::menus::bills;
use crate::store::Menu;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command};
use crate::tui::screen::Context;
use crate::tui::widgets::{Dialog, FileCheck};

/// The popups in which a menu is chosen.
pub(super) enum MenuChoice {
    Asking(Dialog),
    Checking {
        /// As it was typed.
        path: String,
        check: Box<FileCheck<Vec<Item>>>,
    },
}

/// Where a choice stands after an action.
pub(super) enum Outcome {
    Open,
    Cancelled,
    /// `None` is the built-in menu.
    Chosen(Option<Menu>),
}

impl MenuChoice {
    pub(super) fn asking(path: &str) -> Self {
        Self::Asking(bills::own_menu_question(path).into())
    }

    pub(super) fn checking(path: String, first_columns: Columns, context: &Context) -> Self {
        let typed = path.clone();
        let read = move |columns: Option<Columns>| {
            bills::read_menu(&typed, columns.as_ref().unwrap_or(&first_columns))
        };
        let check = FileCheck::new(
            "Is this right?",
            &context.workers,
            read,
            bills::read_corrected_menu,
        );
        Self::Checking {
            path,
            check: Box::new(check),
        }
    }

    pub(super) fn commands(&self) -> Vec<Command> {
        match self {
            Self::Asking(dialog) => dialog.commands(),
            Self::Checking { check, .. } => check.commands("use it"),
        }
    }

    pub(super) fn act(&mut self, action: Action, context: &Context) -> Outcome {
        let keeps_esc = matches!(self, Self::Checking { check, .. } if check.keeps_esc());
        match self {
            _ if action == Action::Back && !keeps_esc => return Outcome::Cancelled,
            Self::Asking(dialog) => match dialog.act(action).map(|mut texts| texts.remove(0)) {
                Some(path) if path.trim().is_empty() => return Outcome::Chosen(None),
                Some(path) => *self = Self::checking(path, Columns::default(), context),
                None => {}
            },
            Self::Checking { path, check } => {
                if let Some(loaded) = check.act(action) {
                    return Outcome::Chosen(Some(Menu {
                        path: path.clone(),
                        items: loaded.value,
                    }));
                }
            }
        }
        Outcome::Open
    }

    /// Returns whether the paste was taken.
    pub(super) fn paste(&mut self, pasted: &str, context: &mut Context) -> bool {
        match self {
            Self::Asking(_) => false,
            Self::Checking { check, .. } => check.paste(pasted, context),
        }
    }

    /// Asks for the path again if its file turns out to be no menu.
    pub(super) fn poll(&mut self, context: &mut Context) {
        if let Self::Checking { path, check } = self
            && let Some(error) = check.poll()
        {
            *self = Self::asking(path);
            context.refuse(error);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        match self {
            Self::Asking(dialog) => dialog.draw(canvas, area),
            Self::Checking { check, .. } => check.draw(canvas, area),
        }
    }
}
