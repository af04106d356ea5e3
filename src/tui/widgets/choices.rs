//! A short menu that opens over its owner's screen.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Cursor;
use super::list::POINTER_COLUMNS;
use crate::tui::canvas::Canvas;
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;

/// A popup with a row for each of some values.
pub(crate) struct Choices<T> {
    title: String,
    items: Vec<(T, String)>,
    cursor: Cursor,
}

impl<T: Clone> Choices<T> {
    pub(crate) fn new(
        title: impl Into<String>,
        items: impl IntoIterator<Item = (T, String)>,
    ) -> Self {
        Self {
            title: title.into(),
            items: items.into_iter().collect(),
            cursor: Cursor(0),
        }
    }

    pub(crate) fn commands() -> Vec<Command> {
        vec![Action::Confirm.to("choose"), Keys::UP_DOWN.to("move")]
    }

    /// Gives an action to a popup that is open. Esc closes it, and so does a choice, which is returned.
    pub(crate) fn act(popup: &mut Option<Self>, action: Action) -> Option<T> {
        let open = popup.as_mut()?;
        let place = open.cursor.act(action, open.items.len());
        let chosen = place.map(|place| open.items[place].0.clone());
        if chosen.is_some() || action == Action::Back {
            *popup = None;
        }
        chosen
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let texts = self
            .items
            .iter()
            .map(|(_, label)| label)
            .chain([&self.title]);
        let widest = texts.map(|text| text.width()).max().unwrap_or(0);
        let rows = self.items.len() * usize::from(canvas.size.tap_rows());
        let columns = POINTER_COLUMNS + widest as u16 + canvas.gutter_columns();
        let inside = canvas.popup(area, &self.title, columns, |_| rows);
        self.cursor.draw(canvas, inside, self.items.len(), |place| {
            vec![Ink::Text.span(self.items[place].1.as_str())]
        });
    }
}
