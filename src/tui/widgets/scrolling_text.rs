//! Text that may be longer than its place.

use std::cell::Cell;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::scroll_marks;
use crate::engine::Remark;
use crate::tui::canvas::{Canvas, wrap};
use crate::tui::look::Ink;

/// The columns at the right that are kept for the marks that there is more.
const MARK_COLUMNS: u16 = 2;

/// Paragraphs, and how far they have been scrolled.
pub(crate) struct ScrollingText {
    text: Vec<Remark>,
    /// The first line shown. `draw` clamps it, because only `draw` knows the height.
    top: Cell<usize>,
}

impl ScrollingText {
    pub(crate) fn new(text: Vec<Remark>) -> Self {
        Self {
            text,
            top: Cell::new(0),
        }
    }

    pub(crate) fn scroll(&self, lines: isize) {
        self.top.set(self.top.get().saturating_add_signed(lines));
    }

    fn lines(&self, width: u16) -> Vec<Span<'static>> {
        let lines = |remark: &Remark| {
            wrap(&remark.text, width)
                .into_iter()
                .map(|line| Ink::of_tone(remark.tone).span(line))
                .collect::<Vec<_>>()
        };
        self.text.iter().flat_map(lines).collect()
    }

    pub(crate) fn rows(&self, width: u16) -> usize {
        self.lines(width).len()
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let lines = self.lines(area.width.saturating_sub(MARK_COLUMNS));
        let last_top = lines.len().saturating_sub(area.height.into());
        self.top.set(self.top.get().min(last_top));
        for (row, line) in area.rows().zip(lines.into_iter().skip(self.top.get())) {
            canvas.line(row, line);
        }
        scroll_marks(canvas, area, self.top.get() > 0, self.top.get() < last_top);
    }
}
