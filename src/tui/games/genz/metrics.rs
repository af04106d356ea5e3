//! How much of a window each part of Gen-Z Life's screens takes.

use crate::tui::size::{Scale, Size};

/// The sizes, in cells, of the parts that several of the screens have.
pub(super) struct Metrics {
    /// The student's room, beside the stats at the foot.
    pub room_columns: u16,
    pub foot_rows: u16,
    pub gap_rows: u16,
    /// The words of each card of a day.
    pub card_text_rows: u16,
    /// All nine activities, in a large window.
    pub activity_rows: u16,
    pub activity_picture_columns: u16,
}

impl Metrics {
    pub(super) fn of(size: Size) -> Self {
        let small = Self {
            room_columns: 0,
            foot_rows: 4,
            gap_rows: 0,
            card_text_rows: 5,
            activity_rows: 0,
            activity_picture_columns: 0,
        };
        match size.scale() {
            Scale::Narrow | Scale::Compact => small,
            Scale::Regular => Self {
                card_text_rows: 6,
                ..small
            },
            Scale::Large => Self {
                room_columns: 66,
                foot_rows: 10,
                gap_rows: 1,
                card_text_rows: 8,
                activity_rows: 18,
                activity_picture_columns: 14,
            },
            Scale::Huge => Self {
                room_columns: 110,
                foot_rows: 13,
                gap_rows: 1,
                card_text_rows: 9,
                activity_rows: 27,
                activity_picture_columns: 26,
            },
        }
    }
}
