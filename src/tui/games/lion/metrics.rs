//! How much of a window each part of a race takes.

use crate::tui::size::{Scale, Size};

/// The sizes, in cells, of the parts of Lion King's screen.
pub(super) struct Metrics {
    /// What has just happened and the turn menu, or the answers to a question.
    pub foot_rows: u16,
    pub gap_rows: u16,
    /// A player's panel.
    pub panel_rows: u16,
    /// A player's name and each stat's, where every player has one row.
    pub name_columns: usize,
    pub stat_columns: usize,
}

impl Metrics {
    pub(super) fn of(size: Size) -> Self {
        let small = Self {
            foot_rows: 5,
            gap_rows: 0,
            panel_rows: 3,
            name_columns: 9,
            stat_columns: 3,
        };
        let large = Self {
            foot_rows: 7,
            gap_rows: 1,
            panel_rows: 5,
            name_columns: 16,
            stat_columns: 8,
        };
        match size.scale() {
            Scale::Narrow => Self {
                foot_rows: 10,
                name_columns: 10,
                ..small
            },
            Scale::Compact => small,
            Scale::Regular => Self {
                foot_rows: 6,
                ..small
            },
            Scale::Large => large,
            Scale::Huge => Self {
                foot_rows: 8,
                panel_rows: 6,
                stat_columns: 10,
                ..large
            },
        }
    }
}
