//! An overlay for reading a game's log, or a long report.

use ratatui::layout::Rect;

use crate::engine::Remark;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::ScrollingText;

const COLUMNS: u16 = 98;

/// A popup of scrolling text.
pub(crate) struct Reader {
    title: &'static str,

    text: ScrollingText,
}

impl Reader {
    /// Opens at the end, where the latest lines are.
    pub(crate) fn log(text: Vec<Remark>) -> Self {
        let log = Self::titled("Log", text);
        log.text.scroll(isize::MAX);
        log
    }

    pub(crate) fn titled(title: &'static str, text: Vec<Remark>) -> Self {
        Self {
            title,

            text: ScrollingText::new(text),
        }
    }
}

impl Screen for Reader {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome {
            exit: "close",
            ..Chrome::titled(self.title)
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        vec![
            Action::Confirm.to("close"),
            Keys::UP_DOWN.to("scroll"),
            Keys::PAGES.to("page"),
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Up => self.text.scroll(-1),
            Action::Down => self.text.scroll(1),
            Action::PageUp => self.text.turn(-1),
            Action::PageDown => self.text.turn(1),
            _ => return Transition::Close,
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let inside = canvas.popup(area, self.title, COLUMNS, |width| self.text.rows(width));
        self.text.draw(canvas, inside);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
