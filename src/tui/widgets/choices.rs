//! A short menu that opens over its owner's screen.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Cursor;
use super::list::POINTER_COLUMNS;
use crate::tui::canvas::Canvas;
use crate::tui::command::Action;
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

    /// Returns the value that an action has chosen.
    pub(crate) fn act(&mut self, action: Action) -> Option<T> {
        let place = self.cursor.act(action, self.items.len())?;
        Some(self.items[place].0.clone())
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
