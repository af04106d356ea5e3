//! How much of a window each part of the room screens takes.

use crate::tui::size::{Scale, Size};

/// The sizes, in cells, of the parts of the room screens for one size of window.
pub(super) struct Metrics {
    /// The picture under the list of rooms.
    pub lobby_picture_rows: u16,
    /// The game's cover, beside the form that opens a room.
    pub form_cover_columns: u16,
    /// The line of help under that form.
    pub form_note_rows: u16,
    /// The game's cover, in a room that is waiting for players.
    pub waiting_cover_columns: u16,
    /// The room's code, in large type.
    pub code_rows: u16,
}

impl Metrics {
    pub(super) fn of(size: Size) -> Self {
        match size.scale() {
            Scale::Narrow => Self {
                lobby_picture_rows: 0,
                form_cover_columns: 0,
                form_note_rows: 4,
                waiting_cover_columns: 0,
                code_rows: 4,
            },
            Scale::Compact => Self {
                lobby_picture_rows: 0,
                form_cover_columns: 0,
                form_note_rows: 2,
                waiting_cover_columns: 0,
                code_rows: 4,
            },
            Scale::Regular => Self {
                lobby_picture_rows: 5,
                form_cover_columns: 28,
                form_note_rows: 3,
                waiting_cover_columns: 0,
                code_rows: 5,
            },
            Scale::Large => Self {
                lobby_picture_rows: 10,
                form_cover_columns: 58,
                form_note_rows: 4,
                waiting_cover_columns: 44,
                code_rows: 8,
            },
            Scale::Huge => Self {
                lobby_picture_rows: 10,
                form_cover_columns: 104,
                form_note_rows: 5,
                waiting_cover_columns: 90,
                code_rows: 13,
            },
        }
    }
}
