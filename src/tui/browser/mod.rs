//! Frames and input as a browser has them: JSON in place of escape codes.

mod buttons;
mod input;
mod runs;
mod svg;
mod taps;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Modifier;
use serde::Serialize;

pub(super) use self::buttons::{Buttons, button_action};
pub(crate) use self::input::BrowserInput;
use self::runs::{Run, runs};
pub(crate) use self::svg::{icon_svg, logo_svg};
pub(super) use self::taps::{Meaning, TapFilter};
pub(crate) use self::taps::{Situation, Tap, Tapped};
use super::app::App;

/// The theme's colours for what is around the screen, as `0xRRGGBB`.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub(super) struct PageColours {
    pub page: u32,
    pub panel: u32,
    pub text: u32,
    pub accent: u32,
    pub on_accent: u32,
}

/// All that the page shows or keeps besides the cells.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct Surroundings {
    pub situation: Situation,
    pub is_moving: bool,
    pub buttons: Buttons,
    pub can_go_back: bool,
    pub colours: PageColours,
    /// Whether text is wanted. Single letters and digits have keys on the screen.
    pub typing: bool,
    /// The cell of a text field's cursor.
    pub cursor: Option<[u16; 2]>,
    /// Where a tap raises the device's keyboard, as column, row, width and height.
    pub fields: Vec<[u16; 4]>,
    /// Keys of two rows, in the same form. A page can put their labels between the rows.
    pub keys: Vec<[u16; 4]>,
    /// What is said at the foot, which that keyboard may cover.
    pub message: Option<String>,
    /// The room to come back to, and whether to take a seat in it.
    pub room: Option<(String, bool)>,
    pub room_link: Option<String>,
    pub turn: bool,
}

/// What has changed since the last frame.
#[derive(Serialize)]
struct Frame {
    size: [u16; 2],
    runs: Vec<Run>,
    around: Option<Surroundings>,
    bell: bool,
    copy: Option<String>,
    /// A file's name and text.
    download: Option<(String, String)>,
}

/// A writer of frames to one page, which remembers what that page shows.
#[derive(Default)]
pub(super) struct BrowserPainter {
    shown: Buffer,
    around: Surroundings,
}

impl BrowserPainter {
    /// The message that brings the page up to date. It is empty if nothing has changed.
    pub(super) fn paint(&mut self, app: &mut App, size: Size) -> serde_json::Result<Vec<u8>> {
        let mut cells = Buffer::empty(Rect::from(size));
        app.draw(&mut cells);
        if self.shown.area != cells.area {
            // Unlike every real cell, so that all are sent.
            self.shown = Buffer::empty(cells.area);
            self.shown.set_style(cells.area, Modifier::HIDDEN);
        }
        let around = app.surroundings();
        let frame = Frame {
            size: [size.width, size.height],
            runs: runs(self.shown.diff_iter(&cells)),
            around: (around != self.around).then(|| around.clone()),
            bell: app.take_bell(),
            copy: app.take_clipboard(),
            download: app.take_download(),
        };
        (self.shown, self.around) = (cells, around);
        let is_empty = frame.runs.is_empty()
            && frame.around.is_none()
            && !frame.bell
            && frame.copy.is_none()
            && frame.download.is_none();
        if is_empty {
            Ok(Vec::new())
        } else {
            serde_json::to_vec(&frame)
        }
    }
}
