//! What is drawn around every screen: its heading, its message and the hint bar.

use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Cut, wrap};
use super::command::{Action, Command, Keys, resolve};
use super::look::Ink;
use super::screen::Chrome;
use super::size::Size;

use crate::engine::{Remark, Tone};
use crate::store::{Config, Key};
use crate::text::{self, clip};

/// The most of a screen's own commands that the hint bar shows.
const MOST_HINTS: usize = 4;
const HINT_GAP: u16 = 3;

/// Draws the few commands that matter most, and then help and Esc, which always fit.
pub(super) fn hint_bar(canvas: &mut Canvas, commands: &[Command], config: &Config, mut bar: Rect) {
    // Some editors and browsers keep F1 for themselves.
    let asks_for_help = resolve(commands, Key::Char('?'), config) == Some(Action::HELP);
    let name = |command: &Command| match command.keys {
        Keys::One(Action::HELP) if asks_for_help => format!("?/{}", command.name(config)),
        _ => command.name(config),
    };
    let label = |command: &Command| command.label.split(" (").next().unwrap_or_default();
    let width = |command: &Command| (name(command).width() + 1 + label(command).width()) as u16;
    let is_last =
        |command: &Command| matches!(command.keys, Keys::One(Action::HELP | Action::Back));
    let mut shown: Vec<&Command> = commands
        .iter()
        .filter(|command| !command.is_minor())
        .collect();
    let gap: u16 = if canvas.size == Size::Compact {
        HINT_GAP - 1
    } else {
        HINT_GAP
    };
    bar = bar.pad(gap - 1, 0);
    while shown.len() > MOST_HINTS + 2
        || shown
            .iter()
            .map(|command| width(command) + gap)
            .sum::<u16>()
            > bar.width + gap
    {
        // Anyone would try the arrows, so they go first.
        let moving = shown.iter().rposition(|command| command.label == "move");
        let Some(least) = moving.or(shown.iter().rposition(|command| !is_last(command))) else {
            break;
        };
        shown.remove(least);
    }
    for command in shown {
        let place = bar.take_left(width(command));
        bar.take_left(gap);
        canvas.line(
            place,
            [
                Ink::Accent.bold(name(command)),
                Ink::Dim.span(format!(" {}", label(command))),
            ],
        );
        match command.keys {
            Keys::One(action) => canvas.target(place, action),
            Keys::Several(actions) => {
                let mut rest = place;
                for &action in actions {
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

pub(super) fn heading(canvas: &mut Canvas, row: Rect, chrome: &Chrome) {
    let mut row = row.pad(u16::from(canvas.size > Size::Compact), 0);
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
    let margin = " ".repeat(if canvas.size == Size::Compact { 1 } else { 2 });
    let lines = wrap(&note.text, area.width - 2 * margin.len() as u16);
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
            ink.solid(text::pad(&format!("{margin}{line}"), band.width.into())),
        );
    }
}
