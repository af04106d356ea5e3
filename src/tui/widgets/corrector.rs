//! The lines that a file was read as, for the player to correct and confirm.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::LineEditor;
use crate::content::{self, Loaded, Reading};
use crate::text::{clip, count, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;

/// The columns that are kept for a price, or for the start of a clue.
const PRICE_COLUMNS: usize = 10;

/// A function that reads the lines as they now stand.
pub(super) type ReadLines<T> = Arc<dyn Fn(String) -> Reading<T>>;

/// Editable lines, beside what they are read as.
pub(super) struct Corrector<T> {
    editor: LineEditor,
    read: ReadLines<T>,
    reading: Reading<T>,
    /// Whether the last key asked to use lines that are still in doubt.
    is_warned: bool,
}

impl<T> Corrector<T> {
    pub(super) fn new(lines: &[String], read: ReadLines<T>) -> Self {
        let mut editor = LineEditor::new(lines.to_vec());
        editor.go_to(
            lines
                .iter()
                .position(|line| content::is_in_doubt(line))
                .unwrap_or(0),
        );
        Self {
            reading: read(editor.text()),
            editor,
            read,
            is_warned: false,
        }
    }

    fn doubts(&self) -> usize {
        self.editor
            .lines()
            .iter()
            .filter(|line| content::is_in_doubt(line))
            .count()
    }

    pub(super) fn commands(&self) -> Vec<Command> {
        vec![
            Action::Next.to("use these"),
            Keys::Text.to("to correct"),
            Keys::UP_DOWN.to_move(),
            Action::Confirm.to("new line"),
            Keys::PAGES.to("page"),
        ]
    }

    /// What the lines are read as, once the player confirms them.
    pub(super) fn act(&mut self, action: Action) -> Option<Loaded<T>> {
        let was_warned = std::mem::replace(&mut self.is_warned, action == Action::Next);
        if action == Action::Next && (was_warned || self.doubts() == 0) {
            return (self.read)(self.editor.text()).loaded.ok();
        }
        if self.editor.act(action) {
            self.reading = (self.read)(self.editor.text());
        }
        None
    }

    /// `None` leaves a paste of a single line to be typed in.
    pub(super) fn paste(&mut self, pasted: &str) -> Option<Result<(), String>> {
        let outcome = self.editor.paste(pasted)?;
        self.reading = (self.read)(self.editor.text());
        Some(outcome)
    }

    fn advice(&self) -> (Ink, String) {
        let doubts = self.doubts();
        let notice = self
            .reading
            .loaded
            .iter()
            .flat_map(|loaded| &loaded.notices)
            .next();
        match notice {
            _ if doubts > 0 && self.is_warned => (
                Ink::Bad,
                format!("There is still a ? on {}. Press Tab again to use them as they are.", count(doubts, "line")),
            ),
            Some(notice) => (Ink::Yellow, notice.clone()),
            None if doubts > 0 => (
                Ink::Yellow,
                "A line that ends in ? is in doubt. Correct it and take off the ?, or erase the line.".into(),
            ),
            None => (Ink::Dim, "A line that starts with // is left out. Your file is not changed.".into()),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        canvas.fade(area);
        canvas.clear(area);
        let (ink, advice) = self.advice();
        let rows = if canvas.size.is_narrow() { 3 } else { 2 };
        let foot = area.take_bottom(rows).pad(2, 0);
        canvas.pages(foot, |width| wrapped(ink.span(&advice), width));
        let Reading { preview, loaded } = &self.reading;
        let why = loaded.as_ref().err().map(ToString::to_string);
        let widest = preview
            .rows
            .iter()
            .map(|row| row[0].width())
            .max()
            .unwrap_or(0);
        let row = |row: &Vec<String>, width: usize| -> Vec<Span> {
            let names = widest.min(width.saturating_sub(PRICE_COLUMNS));
            vec![
                Ink::Good.span(pad(&row[0], names) + "  "),
                Ink::Text.span(clip(&row[1], width.saturating_sub(names + 2))),
            ]
        };
        let noun = preview.headings[0].to_lowercase();
        let read = why.as_ref().map_or(Ok(&preview.rows[..]), Err);
        self.editor
            .draw_beside(canvas, area, ["Lines to correct", &noun], read, &[], row);
    }
}
