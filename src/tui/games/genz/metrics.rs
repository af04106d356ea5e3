//! How much of a window each part of Gen-Z Life's screens takes.

use ratatui::layout::Rect;

use crate::tui::canvas::Cut;
use crate::tui::size::{Scale, Size};

/// The sizes, in cells, of the parts that several of the screens have.
pub(super) struct Metrics {
    /// The picture beside the stats' bars.
    pub picture_columns: u16,
    pub picture_rows: u16,
    /// The columns that are added before each figure of a table.
    pub figure_gap: usize,
    most_columns: u16,
    most_rows: u16,
    margin: u16,
}

impl Metrics {
    pub(super) fn of(size: Size) -> Self {
        let regular = Self {
            picture_columns: 26,
            picture_rows: 6,
            figure_gap: 0,
            most_columns: 84,
            most_rows: 22,
            margin: size.margin(),
        };
        match size.scale() {
            Scale::Narrow | Scale::Compact | Scale::Regular => regular,
            Scale::Large | Scale::Huge => Self {
                picture_columns: 56,
                picture_rows: 10,
                figure_gap: 3,
                most_columns: 110,
                most_rows: 26,
                ..regular
            },
        }
    }

    /// The part of a screen's body that is drawn in.
    pub(super) fn page(&self, body: Rect) -> Rect {
        body.pad(self.margin, 0)
            .middle(self.most_columns, self.most_rows)
    }
}
