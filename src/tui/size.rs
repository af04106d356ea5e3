//! The one scale of window sizes.

use ratatui::layout::Rect;

/// A class of window sizes. Each is at least the window that [`Size::least`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    Compact,
    Regular,
    Large,
    Huge,
}

impl Size {
    /// Columns and rows.
    pub(crate) fn least(self) -> (u16, u16) {
        self.pick([(60, 20), (80, 24), (120, 36), (190, 48)])
    }

    /// `None` for a window too small to play in.
    pub(crate) fn of(window: Rect) -> Option<Self> {
        [Self::Huge, Self::Large, Self::Regular, Self::Compact]
            .into_iter()
            .find(|size| {
                let (columns, rows) = size.least();
                window.width >= columns && window.height >= rows
            })
    }

    /// The value for this size, from a list that starts with the smallest.
    pub(crate) fn pick<T: Copy>(self, values: [T; 4]) -> T {
        values[self as usize]
    }
}
