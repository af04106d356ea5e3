//! A list with one item highlighted.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::look::Ink;

pub(super) const PAGE: usize = 10;
/// The columns of the pointer before an item, and of the space after its first span.
const POINTER_COLUMNS: u16 = 3;

/// The index of the highlighted item in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor(pub usize);

impl Cursor {
    /// Moves for an action. Returns the item, if the action chose it.
    pub(crate) fn act(&mut self, action: Action, items: usize) -> Option<usize> {
        let last = items.checked_sub(1)?;
        self.0 = last.min(match action {
            Action::Up => (self.0 + last) % items,
            Action::Down => (self.0 + 1) % items,
            Action::PageUp => self.0.saturating_sub(PAGE),
            Action::PageDown => self.0 + PAGE,
            Action::First => 0,
            Action::Last => last,
            Action::Digit(number) => usize::from(number).saturating_sub(1),
            Action::Pick(item) | Action::Highlight(item) => item,
            _ => self.0,
        });
        matches!(action, Action::Confirm | Action::Digit(_) | Action::Pick(_)).then_some(self.0)
    }

    /// Like [`Cursor::act`], but a click chooses an item only once it is highlighted.
    pub(crate) fn browse(&mut self, action: Action, items: usize) -> Option<usize> {
        let before = self.0;
        self.act(action, items)
            .filter(|&item| item == before || !matches!(action, Action::Pick(_)))
    }

    /// The items that fit in `rows` rows, with the highlighted one among them.
    pub(crate) fn window(self, items: usize, rows: u16) -> Range<usize> {
        let first = self
            .0
            .saturating_sub(usize::from(rows) / 2)
            .min(items.saturating_sub(rows.into()));
        first..items.min(first + usize::from(rows))
    }

    /// The columns that an item's text has in a list of this width, if the list scrolls.
    pub(crate) fn text_columns(canvas: &Canvas, width: u16) -> usize {
        width
            .saturating_sub(
                POINTER_COLUMNS + canvas.gutter_columns() + u16::from(canvas.size.is_narrow()),
            )
            .into()
    }

    /// Draws a list in the middle of an area, at most `columns` wide.
    pub(crate) fn draw_centred<'a>(
        self,
        canvas: &mut Canvas,
        area: Rect,
        columns: u16,
        items: usize,
        item: impl Fn(usize) -> Vec<Span<'a>>,
    ) {
        let rows = items.min(area.height.into()) as u16 * canvas.size.tap_rows();
        self.draw(canvas, area.middle(columns, rows), items, item);
    }

    /// Draws one row an item, or two in a narrow window. An item's first span is what the highlight
    /// covers.
    pub(crate) fn draw<'a>(
        self,
        canvas: &mut Canvas,
        mut area: Rect,
        items: usize,
        item: impl Fn(usize) -> Vec<Span<'a>>,
    ) {
        let rows = canvas.size.tap_rows();
        for place in scroll_window(canvas, &mut area, self, items, rows) {
            let own = area.take_top(rows);
            if place == self.0 {
                canvas.focus(own.as_position(), false);
            }
            canvas.target(own, Action::Pick(place));
            draw_item(canvas, own, item(place), place == self.0);
        }
    }
}

/// In a narrow window an item is a key, as wide as its list.
fn draw_item(canvas: &mut Canvas, area: Rect, spans: Vec<Span>, is_chosen: bool) {
    let mut text = area;
    if !canvas.size.is_narrow() {
        return canvas.lines(&mut text, item_lines(spans, is_chosen, area));
    }
    let is_one_label = spans
        .iter()
        .skip(1)
        .all(|span| span.content.trim().is_empty());
    let ground = if is_chosen && is_one_label {
        Ink::Accent.solid("")
    } else {
        Ink::Panel.chip("")
    };
    text.take_right(1);
    let lines = item_lines(spans, is_chosen, text);
    if lines.len() == 1 {
        canvas.key(area, ground);
    } else {
        canvas.plate(area, ground);
    }
    canvas.lines(&mut text, lines);
}

/// An item on one row if it fits, or else on two.
fn item_lines(mut spans: Vec<Span>, is_chosen: bool, area: Rect) -> Vec<Line> {
    let lead = spans.remove(0);
    let marked = |text: &str, pointer: char| {
        if is_chosen {
            Ink::Accent.solid(format!("{pointer} {text} "))
        } else {
            Span::styled(format!("  {text} "), lead.style)
        }
    };
    let whole = Line::from_iter(
        [marked(&lead.content, '►')]
            .into_iter()
            .chain(spans.clone()),
    );
    if area.height < 2 || whole.to_string().trim_end().width() <= area.width.into() {
        return vec![whole];
    }
    let rows = wrap(
        lead.content.trim_end(),
        area.width.saturating_sub(POINTER_COLUMNS),
    );
    let mut lines: Vec<Line> = rows
        .iter()
        .zip(['►', ' ', ' '])
        .map(|(text, pointer)| marked(text, pointer).into())
        .collect();
    if let Some(first) = spans.first_mut() {
        first.content = format!("  {}", first.content.trim_start()).into();
        lines.push(spans.into());
    }
    lines
}

/// The items to show in an area, at so many rows each. If there are others, it takes a gutter off
/// the area and marks it.
pub(crate) fn scroll_window(
    canvas: &mut Canvas,
    area: &mut Rect,
    cursor: Cursor,
    items: usize,
    rows: u16,
) -> Range<usize> {
    let window = cursor.window(items, area.height / rows);
    if window.len() < items {
        let above = window.start.checked_sub(1).map(Action::Highlight);
        let below = (window.end < items).then_some(Action::Highlight(window.end));
        let gutter = area.take_right(canvas.gutter_columns());
        scroll_marks(canvas, gutter, above, below);
    }
    window
}

/// Marks the ends of a gutter beyond which there is more, with what a click on each does.
pub(crate) fn scroll_marks(
    canvas: &mut Canvas,
    mut gutter: Rect,
    above: Option<Action>,
    below: Option<Action>,
) {
    let last_row = gutter.row(gutter.height.saturating_sub(1));
    let top = gutter.take_top(gutter.height / 2);
    for (action, half, row, mark) in [(above, top, top, "▲"), (below, gutter, last_row, "▼")] {
        if let Some(action) = action {
            canvas.right(row, Ink::Accent.span(mark));
            canvas.target(half, action);
        }
    }
}
