//! How much of a window each part of a race takes.

use crate::tui::size::{Scale, Size};

/// The sizes, in cells, of the parts of Lion King's screen.
pub(super) struct Metrics {
    /// The most that both lanes take.
    pub board_rows: u16,
    /// The lanes above a scene.
    pub small_board_rows: u16,
    /// The most that a card takes, and a close-up.
    pub card_rows: u16,
    pub close_up_rows: u16,
    pub gap_rows: u16,
    /// The least that a player's news has in a panel.
    pub news_rows: u16,
    /// A player's name, where every player has one row.
    pub name_columns: usize,
}

impl Metrics {
    pub(super) fn of(size: Size) -> Self {
        let small = Self {
            board_rows: 14,
            small_board_rows: 4,
            card_rows: 12,
            close_up_rows: 10,
            gap_rows: 0,
            news_rows: 1,
            name_columns: 9,
        };
        let large = Self {
            board_rows: 22,
            card_rows: 22,
            close_up_rows: 16,
            gap_rows: 1,
            news_rows: 2,
            name_columns: 16,
            ..small
        };
        match size.scale() {
            Scale::Narrow => Self {
                board_rows: 30,
                card_rows: 17,
                ..small
            },
            Scale::Compact => small,
            Scale::Regular => Self {
                board_rows: 16,
                ..small
            },
            Scale::Large => large,
            Scale::Huge => Self {
                board_rows: 26,
                small_board_rows: 14,
                close_up_rows: 20,
                news_rows: 4,
                ..large
            },
        }
    }
}
