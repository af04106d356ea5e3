//! Labelled rows, each a choice or a text field. The values live with the form's owner.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::{Cursor, TextField, scroll_window};
use crate::engine::{Change, Entry, Row};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// The columns of the pointer, and of the arrow on each side of a choice.
const MARK_COLUMNS: u16 = 2;
const VALUE_COLUMNS: u16 = 36;
/// More fields than any window has rows for.
const MOST_ROOMY: usize = 500;

/// The cursor and the text being typed in a form. It draws the rows, and turns keys into changes.
#[derive(Default)]
pub(crate) struct Fields {
    cursor: Cursor,
    /// The row under the cursor, once it has been typed in.
    typing: Option<TextField>,
}

impl Fields {
    pub(crate) fn at(&self) -> usize {
        self.cursor.0
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub(crate) fn go_to(&mut self, row: usize) {
        self.cursor = Cursor(row);
        self.typing = None;
    }

    pub(crate) fn commands(&self, rows: &[Row]) -> Vec<Command> {
        let change = match rows.get(self.at()) {
            Some(Row {
                entry: Entry::Text { .. },
                ..
            }) => Keys::Text.to("to edit"),
            _ => Keys::LEFT_RIGHT.to("change"),
        };
        let mut commands = vec![change];
        if rows.len() > 1 {
            commands.push(Keys::UP_DOWN.to_move());
        }
        commands
    }

    pub(crate) fn act(&mut self, action: Action, rows: &[Row]) -> Option<Change> {
        let before = self.cursor;
        self.cursor.act(action, rows.len());
        if self.cursor != before {
            self.typing = None;
            return None;
        }
        match (&rows.get(self.at())?.entry, action) {
            (Entry::Choice { choices, chosen }, Action::Left) => {
                Some(Change::Choice((chosen + choices.len() - 1) % choices.len()))
            }
            (Entry::Choice { choices, chosen }, Action::Right | Action::Pick(_)) => {
                Some(Change::Choice((chosen + 1) % choices.len()))
            }
            (Entry::Text { text, .. }, Action::Edit(request)) => {
                let field = self.typing.get_or_insert_with(|| TextField::offering(text));
                field.edit(request);
                Some(Change::Text(field.text().into()))
            }
            _ => None,
        }
    }

    /// Where a form goes if a choice may add rows to it. Under a finger, the choice must not move.
    pub(crate) fn alignment(size: Size) -> Flex {
        if size.is_for_fingers() {
            Flex::Start
        } else {
            Flex::Center
        }
    }

    /// The rows in which a form of so many fields has a gap after each.
    pub(crate) fn roomy_rows(size: Size, fields: usize) -> u16 {
        fields.min(MOST_ROOMY) as u16 * (size.tap_rows() + 1)
    }

    /// The rows that such a form takes, of those that there are.
    pub(crate) fn rows_within(size: Size, fields: usize, height: u16) -> u16 {
        let roomy = Self::roomy_rows(size, fields);
        if roomy <= height {
            roomy
        } else {
            height.min(fields.min(MOST_ROOMY) as u16 * size.tap_rows())
        }
    }

    /// Spreads the rows out where there is room. Their height is taken off the top of the area. In a
    /// narrow window each value is below its label.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: &mut Rect, rows: &[Row]) {
        let size = canvas.size;
        let labels = rows.iter().map(|row| row.label.width()).max().unwrap_or(0) as u16;
        let is_roomy = area.height >= Self::roomy_rows(size, rows.len());
        let step = size.tap_rows() + u16::from(is_roomy);
        let mut rest = area.take_top(rows.len().min(MOST_ROOMY) as u16 * step);
        for place in scroll_window(canvas, &mut rest, self.cursor, rows.len(), step) {
            let Row { label, entry, .. } = &rows[place];
            let own = rest.take_top(step).take_top(size.tap_rows());
            canvas.target(own, Action::Pick(place));
            if let Entry::Text { .. } = entry {
                canvas.text_field(own);
            }
            let layout = if size.is_narrow() {
                Layout::vertical([1, 1])
            } else {
                Layout::horizontal([Length(labels + 2 * MARK_COLUMNS), Max(VALUE_COLUMNS)])
            };
            let [name, value] = own.layout(&layout);
            let mut value = value.row(0);
            value.take_left(if size.is_narrow() { MARK_COLUMNS } else { 0 });
            if place != self.at() {
                canvas.line(name, Ink::Dim.span(format!("  {label}")));
                draw_value(canvas, value, entry);
                continue;
            }
            canvas.line(name, Ink::Accent.bold(format!("► {label}")));
            self.draw_open_value(canvas, value, entry);
            if let Entry::Choice { .. } = entry {
                let back = Rect {
                    x: value.x,
                    width: Size::FINGER.width,
                    ..own
                };
                canvas.target(back, Action::Left);
            }
        }
    }

    fn draw_open_value(&self, canvas: &mut Canvas, area: Rect, entry: &Entry) {
        let mut inside = area.pad(MARK_COLUMNS, 0);
        match entry {
            Entry::Choice { choices, chosen } => {
                let choice = pad(&choices[*chosen], inside.width.into());
                canvas.line(area, Ink::Accent.solid(format!("‹ {choice} ›")));
            }
            Entry::Text { text, if_empty, .. } => {
                canvas.tint(area, Ink::Panel);
                let field = self
                    .typing
                    .clone()
                    .unwrap_or_else(|| TextField::offering(text));
                field.draw(canvas, area.pad(MARK_COLUMNS - 1, 0), false);
                if text.is_empty() {
                    inside.take_left(1);
                    canvas.line(inside, Ink::Dim.span(if_empty));
                }
            }
        }
    }
}

fn draw_value(canvas: &mut Canvas, area: Rect, entry: &Entry) {
    let (ink, text) = match entry {
        Entry::Choice { choices, chosen } => (Ink::Text, &choices[*chosen]),
        Entry::Text { text, if_empty, .. } if text.is_empty() => (Ink::Dim, if_empty),
        Entry::Text { text, .. } => (Ink::Text, text),
    };
    // On a phone it must look like something to tap.
    if canvas.size.is_for_fingers() || matches!(entry, Entry::Text { .. }) {
        canvas.tint(area, Ink::Panel);
    }
    let inside = area.pad(MARK_COLUMNS, 0);
    canvas.line(inside, ink.span(clip(text, inside.width.into())));
}
