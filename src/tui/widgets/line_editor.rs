//! Several lines that are typed or pasted, or that name a file.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use tui_input::InputRequest;

use super::list::PAGE;
use super::{Cursor, TextField, scroll_window};
use crate::content::{self, MOST_LINES};
use crate::text;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::Action;
use crate::tui::look::Ink;

/// The most that the lines and their reading take together.
const MOST_COLUMNS: u16 = 124;
const MOST_ROWS: u16 = 34;

/// Editable lines of text.
pub(crate) struct LineEditor {
    /// Never empty. The line that is being edited is kept up to date from `field`.
    lines: Vec<String>,
    at: usize,
    field: TextField,
}

impl LineEditor {
    /// With the cursor on a new line after the others.
    pub(crate) fn new(mut lines: Vec<String>) -> Self {
        lines.push(String::new());
        Self {
            at: lines.len() - 1,
            lines,
            field: TextField::default(),
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.lines.iter().all(|line| line.trim().is_empty())
    }

    pub(super) fn lines(&self) -> &[String] {
        &self.lines
    }

    pub(crate) fn text(&self) -> String {
        self.lines.join("\n")
    }

    pub(super) fn go_to(&mut self, line: usize) {
        self.at = line.min(self.lines.len() - 1);
        self.field = TextField::with(self.lines[self.at].replace('\t', " "));
    }

    /// Returns whether the text has changed.
    pub(crate) fn act(&mut self, action: Action) -> bool {
        match action {
            Action::Confirm if self.lines.len() < MOST_LINES => {
                self.lines.insert(self.at + 1, String::new());
                self.go_to(self.at + 1);
            }
            Action::Up => self.go_to(self.at.saturating_sub(1)),
            Action::Down => self.go_to(self.at + 1),
            Action::PageUp => self.go_to(self.at.saturating_sub(PAGE)),
            Action::PageDown => self.go_to(self.at + PAGE),
            Action::Pick(line) | Action::Highlight(line) => self.go_to(line),
            Action::Edit(InputRequest::DeletePrevChar)
                if self.field.text().is_empty() && self.at > 0 =>
            {
                self.lines.remove(self.at);
                self.go_to(self.at - 1);
            }
            Action::Edit(request) => {
                self.field.edit(request);
                self.lines[self.at] = self.field.text().into();
                return true;
            }
            _ => {}
        }
        false
    }

    /// Takes a paste of several lines. `None` leaves one of a single line to be typed in.
    pub(crate) fn paste(&mut self, pasted: &str) -> Option<Result<(), String>> {
        let lines: Vec<String> = pasted
            .replace("\r\n", "\n")
            .split(['\n', '\r'])
            .map(String::from)
            .collect();
        if lines.len() < 2 {
            return None;
        }
        if self.lines.len() + lines.len() > MOST_LINES {
            return Some(Err(format!(
                "That is more than {MOST_LINES} lines. Name its file instead."
            )));
        }
        let start = self.at + usize::from(!self.lines[self.at].is_empty());
        let end = start + lines.len() - 1;
        self.lines.splice(start..self.at + 1, lines);
        self.go_to(end);
        Some(Ok(()))
    }

    /// Draws the lines under a title, beside or above the things that they are read as, or else why
    /// not. `row` sets one thing to a width.
    pub(crate) fn draw_beside<'a, T>(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        [title, noun]: [&str; 2],
        read: Result<&[T], &String>,
        notices: &[String],
        row: impl Fn(&T, usize) -> Vec<Span<'a>>,
    ) {
        let layout = if canvas.size.is_narrow() {
            Layout::vertical([Fill(3), Fill(2)])
        } else {
            Layout::horizontal([Fill(1), Fill(1)]).spacing(1)
        };
        let [typed, understood] = area
            .pad(1, 0)
            .middle(MOST_COLUMNS, MOST_ROWS)
            .layout(&layout);
        let mut written = canvas.panel(typed, title, Ink::Border);
        self.draw(canvas, written);
        // A file's name leaves room for all that there is to say of the file.
        if self.lines.len() == 1 {
            written.take_top(2);
            canvas.pages(written, |width| {
                wrapped(Ink::Yellow.span(notices.join("\n")), width)
            });
        }
        let title = read.map_or(String::new(), |all| {
            format!("Read as {}", text::count(all.len(), noun))
        });
        let mut inside = canvas.panel(understood, &title, Ink::Border);
        match read {
            Err(why) => canvas.pages(inside, |width| wrapped(Ink::Dim.span(why), width)),
            Ok(all) => {
                let is_entry = |line: &&String| content::is_entry(line);
                let entry = self.lines[..self.at].iter().filter(is_entry).count();
                let shown = Cursor(entry).window(all.len(), inside.height);
                let width = usize::from(inside.width);
                canvas.lines(
                    &mut inside,
                    all[shown].iter().map(|item| row(item, width).into()),
                );
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let rows = canvas.size.tap_rows();
        for line in scroll_window(canvas, &mut area, Cursor(self.at), self.lines.len(), rows) {
            let row = area.take_top(rows);
            canvas.target(row, Action::Pick(line));
            if line == self.at {
                self.field.draw(canvas, row, false);
            } else {
                let ink = match &self.lines[line] {
                    line if content::is_remark(line) => Ink::Dim,
                    line if content::is_in_doubt(line) => Ink::Yellow,
                    _ => Ink::Text,
                };
                let row = row.pad(1, 0);
                let shown = text::clip(&text::clean(&self.lines[line]), row.width.into());
                canvas.line(row, ink.span(shown));
            }
        }
    }
}
