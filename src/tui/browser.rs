//! Frames and input as a browser has them: JSON in place of escape codes.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier};
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::app::{App, Input};
use super::command::{Command, Keys};
use crate::store::{Config, Key};

const BOLD: u8 = 1;
const DIM: u8 = 2;
const UNDERLINED: u8 = 4;
const REVERSED: u8 = 8;
/// The run is one symbol, and not one character to a cell.
const SINGLE: u8 = 16;
const WIDE: u8 = 32;

/// A [`Key`] in JSON.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Key")]
enum KeyJson {
    Char(char),
    Ctrl(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

/// Something that was done on the page.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum BrowserInput {
    Key(#[serde(with = "KeyJson")] Key),
    Wheel(#[serde(with = "KeyJson")] Key),
    Click(u16, u16),
    Paste(String),
}

impl From<BrowserInput> for Input {
    fn from(input: BrowserInput) -> Self {
        match input {
            BrowserInput::Key(key) => Self::Key(key),
            BrowserInput::Wheel(key) => Self::Wheel(key),
            BrowserInput::Click(column, row) => Self::Click((column, row).into()),
            BrowserInput::Paste(text) => Self::Paste(text),
        }
    }
}

/// A button under the screen, and the key that it presses.
#[derive(Clone, PartialEq, Serialize)]
struct Button {
    label: String,
    #[serde(with = "KeyJson")]
    key: Key,
}

/// All that the page shows or keeps besides the cells.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(super) struct Surroundings {
    buttons: Vec<Button>,
    /// Whether the device's keyboard is wanted.
    typing: bool,
    /// The cell of a text field's cursor.
    pub cursor: Option<[u16; 2]>,
    /// The room to come back to, and whether to take a seat in it.
    pub room: Option<(String, bool)>,
    pub turn: bool,
}

impl Surroundings {
    pub(super) fn of(commands: &[Command], config: &Config) -> Self {
        let mut buttons: Vec<Button> = Vec::new();
        for (label, key) in commands.iter().flat_map(|command| command.buttons(config)) {
            // Two keys for one command need only one button.
            match buttons.iter_mut().find(|button| button.label == label) {
                Some(button) if key == Key::Enter => button.key = key,
                Some(_) => {}
                None => buttons.push(Button { label, key }),
            }
        }
        Self {
            buttons,
            typing: commands
                .iter()
                .any(|command| matches!(command.keys, Keys::Text | Keys::Letters)),
            ..Self::default()
        }
    }
}

/// Cells side by side in one style: column, row, text colour, background, flags and text.
#[derive(Serialize)]
struct Run(u16, u16, Option<u32>, Option<u32>, u8, String);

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

fn rgb(colour: Color) -> Option<u32> {
    let Color::Rgb(red, green, blue) = colour else {
        return None;
    };
    Some(u32::from_be_bytes([0, red, green, blue]))
}

fn runs<'a>(cells: impl Iterator<Item = (u16, u16, &'a Cell)>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut next_column: u16 = 0;
    for (column, row, cell) in cells {
        let symbol: &str = cell.symbol();
        let has = |modifier: Modifier| cell.modifier.contains(modifier);
        let is_wide = symbol.width() > 1;
        let flags = [
            (has(Modifier::BOLD), BOLD),
            (has(Modifier::DIM), DIM),
            (has(Modifier::UNDERLINED), UNDERLINED),
            (has(Modifier::REVERSED), REVERSED),
            (is_wide || symbol.chars().count() > 1, SINGLE),
            (is_wide, WIDE),
        ];
        let flags: u8 = flags
            .into_iter()
            .filter(|&(is_set, _)| is_set)
            .map(|(_, flag)| flag)
            .sum();
        let style = (row, rgb(cell.fg), rgb(cell.bg), flags);
        match runs.last_mut() {
            Some(run)
                if flags & SINGLE == 0
                    && column == next_column
                    && (run.1, run.2, run.3, run.4) == style =>
            {
                run.5 += symbol
            }
            _ => runs.push(Run(column, row, style.1, style.2, flags, symbol.into())),
        }
        next_column = column + 1;
    }
    runs
}
