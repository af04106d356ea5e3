//! An overlay for reading a game's log, or a long report.

use ratatui::layout::Rect;

use crate::engine::Remark;

use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};

use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::ScrollingText;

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
        let by = match action {
            Action::Up => -1,
            Action::Down => 1,
            Action::PageUp => -12,
            Action::PageDown => 12,
            _ => return Transition::Close,
        };
        self.text.scroll(by);
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let width = area.width.min(102);
        let rows = self.text.rows(width - 6).min(200) as u16;
        let inside = canvas.popup(area.middle(width, rows + 2), self.title);
        self.text.draw(canvas, inside);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
