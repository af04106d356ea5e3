//! A yes-or-no question, over the screen that asks it.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};

use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};

const COLUMNS: u16 = 48;
const BUTTON_COLUMNS: u16 = 11;

/// A popup that asks for confirmation. Enter means no, so that a hasty key destroys nothing.
pub(crate) struct Question {
    about: Action,
    text: String,
}

impl Question {
    pub(crate) fn new(about: Action, text: String) -> Self {
        Self { about, text }
    }
}

impl Screen for Question {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            exit: "no",
            ..Chrome::titled("")
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Letter('y').to("yes"),
            Action::Letter('n').to("no"),
            Action::Confirm.to("no"),
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        if action == Action::Letter('y') {
            Transition::Agree(self.about)
        } else {
            Transition::Close
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let lines = |width: u16| wrapped(Ink::Text.span(&self.text), width);
        let button_rows = canvas.size.tap_rows();
        let rows = |width: u16| lines(width).len() + 1 + usize::from(button_rows);
        let inside = canvas.popup(area, "Are you sure?", COLUMNS, rows);
        let [text, buttons] =
            inside.layout(&Layout::vertical([Fill(1), Length(button_rows)]).spacing(1));
        canvas.pages(text, lines);
        let [yes, no] = buttons.layout(
            &Layout::horizontal([BUTTON_COLUMNS; 2])
                .spacing(2)
                .flex(Flex::Center),
        );
        let [yes_label, no_label] =
            [('y', "Yes"), ('n', "No")].map(|(key, label)| canvas.keyed(key, label));
        canvas.button(yes, Ink::Border.chip(yes_label), Action::Letter('y'));
        canvas.button(no, Ink::Accent.solid(no_label), Action::Letter('n'));
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
