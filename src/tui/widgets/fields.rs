//! Labelled rows, each a choice or a text field. The values live with the form's owner.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Cursor, TextField};
use crate::engine::{Change, Entry, Row};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;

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
            commands.push(Keys::UP_DOWN.to("move"));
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

    /// Spreads the rows out where there is room. Their height is taken off the top of the area.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: &mut Rect, rows: &[Row]) {
        let labels = rows.iter().map(|row| row.label.width()).max().unwrap_or(0);
        let window = self.cursor.window(rows.len(), area.height);
        let step = 1 + u16::from(usize::from(area.height) >= 2 * rows.len());
        let whole = *area;
        for place in window.clone() {
            let Row { label, entry, .. } = &rows[place];
            let mut row = area.take_top(step).row(0);
            let here = place == self.at();
            canvas.target(row, Action::Pick(place));
            let label = pad(label, labels);
            canvas.line(
                row.take_left(labels as u16 + 4),
                if here {
                    Ink::Accent.bold(format!("► {label}"))
                } else {
                    Ink::Dim.span(format!("  {label}"))
                },
            );
            let mut value = row.take_left(row.width.saturating_sub(2).min(34));
            let inner = usize::from(value.width.saturating_sub(4));
            match entry {
                Entry::Choice { choices, chosen } if here => {
                    canvas.line(
                        value,
                        Ink::Accent.solid(format!("‹ {} ›", pad(&choices[*chosen], inner))),
                    );
                    canvas.target(value.take_left(2), Action::Left);
                }
                Entry::Choice { choices, chosen } => canvas.line(
                    value,
                    Ink::Text.span(format!("  {}", clip(&choices[*chosen], inner))),
                ),
                Entry::Text { text, if_empty, .. } => {
                    canvas.tint(value, Ink::Panel);
                    let mut value = value.pad(2, 0);
                    if here {
                        self.typing
                            .clone()
                            .unwrap_or_else(|| TextField::offering(text))
                            .draw(canvas, value, false);
                        value.take_left(1);
                    }
                    if text.is_empty() {
                        canvas.line(value, Ink::Dim.span(if_empty));
                    } else if !here {
                        canvas.line(value, Ink::Text.span(clip(text, inner)));
                    }
                }
            }
        }
        super::scroll_marks(canvas, whole, window.start > 0, window.end < rows.len());
    }
}
