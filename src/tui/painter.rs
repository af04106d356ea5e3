//! Turns each frame into escape codes, sending only the cells that have changed.

use std::io::Write;

use crossterm::clipboard::CopyToClipboard;
use crossterm::{Command, cursor};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::canvas::Focus;

/// Switches to the alternate screen, hides the cursor and turns on bracketed paste.
pub(crate) const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?2004h";
pub(crate) const LEAVE: &str = "\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[0m\x1b[?1049l\x1b[?25h";
/// Asks for clicks and the wheel only. Reports of movement would wake Recess for nothing.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1000l";
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const MODIFIERS: [(Modifier, u16); 4] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];
/// The ANSI colours, in the order of their codes: 30 to 37, and then 90 to 97.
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

/// A writer of frames to one terminal, which remembers what that terminal shows.
#[derive(Default)]
pub(super) struct Painter {
    shown: Buffer,
    mouse: bool,
    focus: Focus,
}

impl Painter {
    /// The bytes that bring the terminal up to date.
    pub(super) fn paint(&mut self, app: &mut App, size: Size) -> Vec<u8> {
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
        let mut cells: Vec<u8> = Vec::new();
        write_cells(&mut cells, self.shown.diff_iter(&frame));
        if !cells.is_empty() || self.focus != app.focus {
            // A cursor that showed would flicker across the cells as they are written.
            if self.focus.is_typing {
                bytes.extend(HIDE_CURSOR.as_bytes());
            }
            bytes.extend(cells);
            self.focus = app.focus;
            write_control(
                &mut bytes,
                &[self.focus.at.y + 1, self.focus.at.x + 1],
                b'H',
            );
            if self.focus.is_typing {
                bytes.extend(SHOW_CURSOR.as_bytes());
            }
        }
        self.shown = frame;
        bytes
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
fn write_cells<'a>(out: &mut Vec<u8>, cells: impl Iterator<Item = (u16, u16, &'a Cell)>) {
    let before: usize = out.len();
    let mut pen = Cell::EMPTY;
    let mut cursor: Option<Position> = None;
    for (x, y, cell) in cells {
        if cursor != Some(Position { x, y }) {
            write_control(out, &[y + 1, x + 1], b'H');
        }
        if cell.modifier != pen.modifier {
            let set = MODIFIERS
                .iter()
                .filter(|(modifier, _)| cell.modifier.contains(*modifier));
            let codes: Vec<u16> = [0].into_iter().chain(set.map(|&(_, code)| code)).collect();
            write_control(out, &codes, b'm');
            pen = Cell::EMPTY;
            pen.modifier = cell.modifier;
        }
        let symbol: &str = cell.symbol();
        // Much of a picture is spaces, which show only their background.
        let shows_foreground: bool = symbol != " " || !cell.modifier.is_empty();
        if shows_foreground && cell.fg != pen.fg {
            write_colour(out, cell.fg, 30);
            pen.fg = cell.fg;
        }
        if cell.bg != pen.bg {
            write_colour(out, cell.bg, 40);
            pen.bg = cell.bg;
        }
        out.extend(symbol.as_bytes());
        // Terminals disagree on how far a wide character moves the cursor.
        cursor = (symbol.width() == 1).then_some(Position { x: x + 1, y });
    }
    if out.len() > before {
        write_control(out, &[0], b'm');
        out.extend(ansi(&cursor::Hide).as_bytes());
    }
}

/// `base` is 30 for the foreground, and 40 for the background.
fn write_colour(out: &mut Vec<u8>, colour: Color, base: u16) {
    let codes: &[u16] = match colour {
        Color::Rgb(red, green, blue) => &[base + 8, 2, red.into(), green.into(), blue.into()],
        Color::Indexed(number) => &[base + 8, 5, number.into()],
        _ => match (0..).zip(SIXTEEN).find(|&(_, named)| named == colour) {
            Some((number, _)) => &[base + number % 8 + number / 8 * 60],
            None => &[base + 9],
        },
    };
    write_control(out, codes, b'm');
}

/// Writes `ESC [`, the numbers with semicolons between them, and the command.
fn write_control(out: &mut Vec<u8>, numbers: &[u16], command: u8) {
    out.extend(b"\x1b[");
    for (place, &number) in numbers.iter().enumerate() {
        if place > 0 {
            out.push(b';');
        }
        write!(out, "{number}").expect("a vector takes any bytes");
    }
    out.push(command);
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn a_space_takes_a_text_colour_only_where_it_shows() {
        let ink = |colour| Style::new().fg(colour).bg(Color::Indexed(17));
        let mut frame = Buffer::empty(Rect::new(0, 0, 4, 1));
        frame.set_string(0, 0, "a", ink(Color::LightRed));
        frame.set_string(1, 0, " b", ink(Color::Rgb(1, 20, 255)));
        frame.set_string(
            3,
            0,
            " ",
            ink(Color::Green).add_modifier(Modifier::UNDERLINED),
        );
        let mut bytes = Vec::new();
        write_cells(&mut bytes, Buffer::empty(frame.area).diff_iter(&frame));
        assert_eq!(
            String::from_utf8(bytes).unwrap().replace('\x1b', ""),
            "[1;1H[91m[48;5;17ma [38;2;1;20;255mb[0;4m[32m[48;5;17m [0m[?25l"
        );
    }
}
