//! Writes text on a canvas: a line, a paragraph, or pages that are read in turn.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{Canvas, Cut, IntoLine, centred, wrapped};
use crate::engine::Remark;
use crate::menus::FrontEnd;
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// The widest that a sentence in the middle of an empty screen is set.
const NOTICE_COLUMNS: u16 = 60;

impl Canvas<'_> {
    /// Draws one line, on the first row of the area.
    pub(crate) fn line<'b>(&mut self, area: Rect, line: impl IntoLine<'b>) {
        let mut line = line.into_line();
        if line.width() > area.width.into() {
            // Whatever is too long loses its end, and not its start.
            line.alignment = None;
        }
        (&line).render(area, self.buffer);
        if let Some(inspection) = &mut self.inspection {
            inspection.note_line(area, &line, self.buffer);
        }
    }

    pub(crate) fn centre<'b>(&mut self, area: Rect, line: impl IntoLine<'b>) {
        self.line(area, line.into_line().centered());
    }

    pub(crate) fn right<'b>(&mut self, area: Rect, line: impl IntoLine<'b>) {
        self.line(area, line.into_line().right_aligned());
    }

    /// Draws lines, and takes their rows off the top of the area.
    pub(crate) fn lines<'b>(&mut self, area: &mut Rect, lines: impl IntoIterator<Item = Line<'b>>) {
        for line in lines {
            self.line(area.take_top(1), line);
        }
    }

    /// Draws lines, and takes their rows off the bottom of the area.
    pub(crate) fn lines_at_foot(&mut self, area: &mut Rect, lines: Vec<Line>) {
        self.lines(&mut area.take_bottom(lines.len() as u16), lines);
    }

    /// Draws lines halfway down an area.
    pub(crate) fn lines_in_middle(&mut self, area: Rect, lines: Vec<Line>) {
        self.lines(&mut area.middle(area.width, lines.len() as u16), lines);
    }

    /// Wrapped text, whose rows are taken off the top of the area.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, text: &str, ink: Ink) {
        self.lines(area, wrapped(ink.span(text), area.width));
    }

    /// A sentence or two in the middle of an area that has nothing else.
    pub(crate) fn notice(&mut self, area: Rect, text: Span) {
        let area = area.pad(1, 0).middle(NOTICE_COLUMNS, area.height);
        self.lines_in_middle(area, centred(text, area.width));
    }

    /// A button's label, after its key where there is a keyboard.
    pub(crate) fn keyed(&self, key: char, label: &str) -> String {
        if self.size.front_end == FrontEnd::TouchPage {
            label.into()
        } else {
            format!("{key} {label}")
        }
    }

    /// The columns at the right of whatever scrolls, for the marks that there is more.
    pub(crate) fn gutter_columns(&self) -> u16 {
        if self.size.is_for_fingers() {
            Size::FINGER.width
        } else {
            2
        }
    }

    /// Draws text that may be longer than its area. If it is, the area shows one page of it, and
    /// [`Action::ReadOn`] turns to the next. `lines` sets the text to a width.
    pub(crate) fn pages<'b>(&mut self, mut area: Rect, lines: impl Fn(u16) -> Vec<Line<'b>>) {
        let whole = lines(area.width);
        let rows = usize::from(area.height);
        if whole.len() <= rows || area.is_empty() {
            return self.lines(&mut area, whole);
        }
        let gutter = area.take_right(self.gutter_columns());
        let all = lines(area.width);
        let pages = all.len().div_ceil(rows).max(1);
        let page = self.page % pages;
        self.lines(&mut area, all.into_iter().skip(page * rows).take(rows));
        let mark = if page + 1 == pages { "▲" } else { "▼" };
        self.right(gutter.row(gutter.height - 1), Ink::Text.bold(mark));
        self.page_gutters.push((gutter, Action::ReadOn));
        self.scroller(
            gutter,
            (page > 0).then_some(Action::ReadBack),
            (page + 1 < pages).then_some(Action::ReadOn),
        );
    }

    /// Draws paragraphs halfway down an area. They have gaps between them if that leaves
    /// `spare_rows` free, and take pages if they must.
    pub(crate) fn paragraphs<'b>(
        &mut self,
        area: Rect,
        spare_rows: usize,
        paragraphs: impl Fn(u16) -> Vec<Vec<Line<'b>>>,
    ) {
        let whole = paragraphs(area.width);
        let spaced = whole.join(&Line::default());
        if spaced.len() + spare_rows <= area.height.into() {
            return self.lines_in_middle(area, spaced);
        }
        let rows = whole.iter().map(Vec::len).sum::<usize>() as u16;
        self.pages(area.middle(area.width, rows), |width| {
            paragraphs(width).concat()
        });
    }

    /// The latest remarks that fit whole, and the last one even if it takes pages.
    pub(crate) fn log(&mut self, area: Rect, remarks: &[Remark]) {
        self.pages(area, |width| {
            let mut lines: Vec<Line> = Vec::new();
            for remark in remarks.iter().rev() {
                let earlier = wrapped(Ink::of_tone(remark.tone).span(&remark.text), width);
                if !lines.is_empty() && lines.len() + earlier.len() > area.height.into() {
                    break;
                }
                lines.splice(..0, earlier);
            }
            lines
        });
    }
}
