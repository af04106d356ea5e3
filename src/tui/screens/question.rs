//! A yes-or-no question, over the screen that asks it.

use ratatui::layout::Rect;

use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::{Action, Command};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};

const WIDTH: u16 = 52;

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
        let mut inside = canvas.popup(
            area.middle(WIDTH, wrap(&self.text, WIDTH - 4).len() as u16 + 4),
            "Are you sure?",
        );
        let buttons = inside.take_bottom(1).middle(24, 1).split(2);
        canvas.paragraph(&mut inside, &self.text, Ink::Text);
        for (button, (label, key)) in buttons.into_iter().zip([
            (Ink::Panel.chip("  y Yes  "), 'y'),
            (Ink::Accent.solid("  n No  "), 'n'),
        ]) {
            canvas.centre(button, label);
            canvas.target(button, Action::Letter(key));
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
