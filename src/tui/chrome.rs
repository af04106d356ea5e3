//! What is drawn around every screen: its heading, its message and the hint bar.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Cut, wrap};
use super::command::{Action, Command, Keys};
use super::look::Ink;
use super::screen::Chrome;
use super::size::Size;
use crate::engine::{Remark, Tone};
use crate::store::Config;
use crate::text::{self, clip};

/// Draws the commands in order. Help and Esc always fit, and any overflow goes on the border.
pub(super) fn hint_bar(
    canvas: &mut Canvas,
    mut commands: Vec<Command>,
    config: &Config,
    mut bar: Rect,
    mut border: Rect,
    border_is_free: bool,
) {
    // A narrow bar has no room for remarks in brackets.
    if canvas.size == Size::Compact {
        for command in &mut commands {
            command.label = command.label.split(" (").next().unwrap_or_default();
        }
    }
    let width =
        |command: &Command| (command.name(config).width() + command.label.width() + 3) as u16;
    let is_last =
        |command: &Command| matches!(command.keys, Keys::One(Action::HELP | Action::Back));
    let mut room = bar.width.saturating_sub(
        commands
            .iter()
            .filter(|command| is_last(command))
            .map(width)
            .sum(),
    );
    for command in &commands {
        let place = if is_last(command) || width(command) <= room {
            room -= if is_last(command) { 0 } else { width(command) };
            bar.take_left(width(command))
        } else if border_is_free && width(command) <= border.width {
            room = 0;
            border.take_left(width(command))
        } else {
            continue;
        };
        canvas.line(
            place,
            [
                Ink::Accent.bold(format!(" {} ", command.name(config))),
                Ink::Dim.span(format!("{} ", command.label)),
            ],
        );
        match command.keys {
            Keys::One(action) => canvas.target(place, action),
            Keys::Several(actions) => {
                let mut rest = place;
                for &action in actions.iter() {
                    canvas.target(
                        rest.take_left(place.width.div_ceil(actions.len() as u16)),
                        action,
                    );
                }
            }
            _ => {}
        }
    }
}

pub(super) fn heading(canvas: &mut Canvas, mut row: Rect, chrome: &Chrome) {
    if !chrome.title.is_empty() {
        let title = format!(" {} ", clip(&chrome.title, usize::from(row.width) - 4));
        canvas.line(row.take_left(title.width() as u16), Ink::Accent.bold(title));
    }
    if !chrome.corner.is_empty() && row.width > 8 {
        canvas.line(
            row,
            Line::from(Ink::Dim.span(format!(
                " {} ",
                clip(&chrome.corner, usize::from(row.width) - 3)
            )))
            .right_aligned(),
        );
    }
}

/// A message on the bottom border, growing upwards if it is long.
pub(super) fn foot(canvas: &mut Canvas, mut area: Rect, note: &Remark) {
    let lines = wrap(&note.text, area.width - 2);
    let band = area.take_bottom(lines.len().min(6) as u16);
    let ink = match note.tone {
        Tone::Plain => Ink::Panel,
        Tone::Heading => Ink::Accent,
        Tone::Good => Ink::Good,
        Tone::Bad => Ink::Bad,
    };
    for (row, line) in band.rows().zip(lines) {
        canvas.line(
            row,
            ink.solid(text::pad(&format!(" {line}"), band.width.into())),
        );
    }
}
