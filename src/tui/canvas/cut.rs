//! Cutting strips off a rectangle.

use ratatui::layout::{Margin, Rect};

/// Layout by cutting strips off a rectangle, for parts whose size depends on what was drawn before
/// them. A cut takes no more than is there. A fixed split uses ratatui's `Layout`.
pub(crate) trait Cut {
    fn take_top(&mut self, rows: u16) -> Rect;
    fn take_bottom(&mut self, rows: u16) -> Rect;
    fn take_left(&mut self, columns: u16) -> Rect;
    fn take_right(&mut self, columns: u16) -> Rect;
    fn row(self, row: u16) -> Rect;
    fn pad(self, columns: u16, rows: u16) -> Rect;
    /// A centred rectangle, at most this large.
    fn middle(self, width: u16, height: u16) -> Rect;
    /// Equal columns.
    fn split(self, columns: usize) -> Vec<Rect>;
    /// Equal columns with a gap between them, centred.
    fn columns_apart(self, columns: usize, gap: u16) -> Vec<Rect>;
}

impl Cut for Rect {
    fn take_top(&mut self, rows: u16) -> Rect {
        let top = Rect {
            height: rows.min(self.height),
            ..*self
        };
        self.y += top.height;
        self.height -= top.height;
        top
    }

    fn take_bottom(&mut self, rows: u16) -> Rect {
        let top = self.take_top(self.height.saturating_sub(rows));
        std::mem::replace(self, top)
    }

    fn take_left(&mut self, columns: u16) -> Rect {
        let left = Rect {
            width: columns.min(self.width),
            ..*self
        };
        self.x += left.width;
        self.width -= left.width;
        left
    }

    fn take_right(&mut self, columns: u16) -> Rect {
        let left = self.take_left(self.width.saturating_sub(columns));
        std::mem::replace(self, left)
    }

    fn row(mut self, row: u16) -> Rect {
        self.take_top(row);
        self.take_top(1)
    }

    fn pad(self, columns: u16, rows: u16) -> Rect {
        self.inner(Margin::new(columns, rows))
    }

    fn middle(mut self, width: u16, height: u16) -> Rect {
        self.take_left(self.width.saturating_sub(width) / 2);
        self.take_top(self.height.saturating_sub(height) / 2);
        self.take_left(width).take_top(height)
    }

    fn split(mut self, columns: usize) -> Vec<Rect> {
        let width = self.width / columns.max(1) as u16;
        (0..columns).map(|_| self.take_left(width)).collect()
    }

    fn columns_apart(self, columns: usize, gap: u16) -> Vec<Rect> {
        let step = (self.width + gap) / columns.max(1) as u16;
        let mut row = self.middle((step * columns as u16).saturating_sub(gap), self.height);
        (0..columns)
            .map(|_| row.take_left(step).take_left(step.saturating_sub(gap)))
            .collect()
    }
}
