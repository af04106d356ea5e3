//! Text that may be longer than its place.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::scroll_marks;
use crate::engine::Remark;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::look::Ink;

/// Paragraphs, and how far they have been scrolled.
pub(crate) struct ScrollingText {
    text: Vec<Remark>,
    /// The first line shown. `draw` clamps it, because only `draw` knows the height.
    top: Cell<usize>,
    rows_shown: Cell<usize>,
}

impl ScrollingText {
    pub(crate) fn new(text: Vec<Remark>) -> Self {
        Self {
            text,
            top: Cell::new(0),
            rows_shown: Cell::new(0),
        }
    }

    pub(crate) fn scroll(&self, lines: isize) {
        self.top.set(self.top.get().saturating_add_signed(lines));
    }

    /// Scrolls by all but one of the rows on show, so that no line is skipped.
    pub(crate) fn turn(&self, pages: isize) {
        self.scroll(pages * (self.rows_shown.get() as isize - 1).max(1));
    }

    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let lines = |remark: &Remark| {
            let ink = Ink::of_tone(remark.tone);
            wrap(&remark.text, width)
                .into_iter()
                .map(move |line| ink.span(line).into())
        };
        self.text.iter().flat_map(lines).collect()
    }

    pub(crate) fn rows(&self, width: u16) -> usize {
        self.lines(width).len()
    }

    /// A click on a scroll mark is an [`Action::PageUp`] or an [`Action::PageDown`].
    pub(crate) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let rows = usize::from(area.height);
        self.rows_shown.set(rows);
        let scrolls = self.rows(area.width) > rows;
        let gutter = area.take_right(if scrolls { canvas.gutter_columns() } else { 0 });
        let lines = self.lines(area.width);
        let last_top = lines.len().saturating_sub(rows);
        let top = self.top.get().min(last_top);
        self.top.set(top);
        canvas.lines(&mut area, lines.into_iter().skip(top).take(rows));
        let above = (top > 0).then_some(Action::PageUp);
        scroll_marks(
            canvas,
            gutter,
            above,
            (top < last_top).then_some(Action::PageDown),
        );
    }
}
