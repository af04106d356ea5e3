//! What is on a terminal, and how to change it with the fewest bytes.

use std::io::{self, Write};

use crossterm::clipboard::CopyToClipboard;
use crossterm::{Command, cursor};
use ratatui::buffer::{Buffer, BufferDiff, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::app::App;

/// The alternate screen, no cursor, and bracketed paste.
pub(crate) const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?2004h";
pub(crate) const LEAVE: &str = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[0m\x1b[?1049l\x1b[?25h";
/// Clicks and the wheel. A report of every movement would wake Recess for nothing.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";
const MODIFIERS: [(Modifier, u8); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];
/// The colours from 30, and then those from 90.
const SIXTEEN: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

#[derive(Default)]
pub(super) struct Painter {
    shown: Buffer,
    mouse: bool,
}

impl Painter {
    /// The bytes that bring the terminal up to date.
    pub(super) fn paint(&mut self, app: &mut App, size: Size) -> io::Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        if self.mouse != app.wants_mouse() {
            self.mouse = app.wants_mouse();
            bytes.extend(if self.mouse { MOUSE_ON } else { MOUSE_OFF }.as_bytes());
        }
        if let Some(text) = app.take_clipboard() {
            bytes.extend(ansi(&CopyToClipboard::to_clipboard_from(text)).as_bytes());
        }
        if app.take_bell() {
            bytes.push(b'\x07');
        }
        let mut frame = Buffer::empty(Rect::from(size));
        app.draw(&mut frame);
        if self.shown.area != frame.area {
            bytes.extend(b"\x1b[2J");
            self.shown = Buffer::empty(frame.area);
        }
        write_cells(&mut bytes, self.shown.diff_iter(&frame))?;
        self.shown = frame;
        Ok(bytes)
    }
}

fn ansi(command: &impl Command) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    _ = command.write_ansi(&mut text);
    text
}

/// ratatui's own backend sends the sixteen colours as `38;5;n`, which the terminals that have only
/// sixteen do not know.
fn write_cells(out: &mut Vec<u8>, cells: BufferDiff) -> io::Result<()> {
    let before: usize = out.len();
    let blank = Cell::EMPTY;
    let mut pen = &blank;
    let mut cursor: Option<Position> = None;
    for (x, y, cell) in cells {
        if cursor != Some(Position { x, y }) {
            write!(out, "\x1b[{};{}H", y + 1, x + 1)?;
        }
        if cell.modifier != pen.modifier {
            out.extend(b"\x1b[0");
            for (_, code) in
                MODIFIERS.iter().filter(|(modifier, _)| cell.modifier.contains(*modifier))
            {
                write!(out, ";{code}")?;
            }
            out.push(b'm');
            pen = &blank;
        }
        if cell.fg != pen.fg {
            write_colour(out, cell.fg, 30)?;
        }
        if cell.bg != pen.bg {
            write_colour(out, cell.bg, 40)?;
        }
        out.extend(cell.symbol().as_bytes());
        pen = cell;
        // Terminals disagree on how far a wide character moves the cursor.
        cursor = (cell.symbol().width() == 1).then_some(Position { x: x + 1, y });
    }
    if out.len() > before {
        write!(out, "\x1b[0m{}", ansi(&cursor::Hide))?;
    }
    Ok(())
}

/// `base` is 30 for the text, and 40 for what is behind it.
fn write_colour(out: &mut Vec<u8>, colour: Color, base: usize) -> io::Result<()> {
    match (colour, SIXTEEN.iter().position(|&named| named == colour)) {
        (Color::Rgb(red, green, blue), _) => {
            write!(out, "\x1b[{};2;{red};{green};{blue}m", base + 8)
        }
        (Color::Indexed(number), _) => write!(out, "\x1b[{};5;{number}m", base + 8),
        (_, Some(number)) => write!(out, "\x1b[{}m", base + number % 8 + number / 8 * 60),
        (_, None) => write!(out, "\x1b[{}m", base + 9),
    }
}
