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
pub(super) const POINTER_COLUMNS: u16 = 3;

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
                POINTER_COLUMNS + canvas.gutter_columns() + u16::from(canvas.size.is_for_fingers()),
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

    /// Draws one row an item, or a key of two for a finger. An item's first span is what the
    /// highlight covers.
    pub(crate) fn draw<'a>(
        self,
        canvas: &mut Canvas,
        mut area: Rect,
        items: usize,
        item: impl Fn(usize) -> Vec<Span<'a>>,
    ) {
        let rows = canvas.size.tap_rows();
        let window = scroll_window(canvas, &mut area, self, items, rows);
        let is_for_fingers = canvas.size.is_for_fingers();
        let text = Rect {
            width: area.width.saturating_sub(is_for_fingers.into()),
            height: rows,
            ..area
        };
        let set = |place: usize| {
            let spans = item(place);
            let is_one_label = spans
                .iter()
                .skip(1)
                .all(|span| span.content.trim().is_empty());
            (item_lines(spans, place == self.0, text), is_one_label)
        };
        let shown: Vec<(Vec<Line>, bool)> = window.clone().map(set).collect();
        // Items of two lines leave no gap between them, so every other one goes without its key.
        let is_striped = shown.iter().any(|(lines, _)| lines.len() > 1);
        for (place, (lines, is_one_label)) in window.zip(shown) {
            let mut own = area.take_top(rows);
            canvas.target(own, Action::Pick(place));
            if place == self.0 {
                canvas.focus(own.as_position(), false);
            }

            let ground = if place == self.0 && is_one_label {
                Some(Ink::Accent.solid(""))
            } else {
                (!is_striped || place % 2 == 0).then(|| Ink::Panel.chip(""))
            };
            match ground.filter(|_| is_for_fingers) {
                Some(ground) if is_striped => canvas.plate(own, ground),
                Some(ground) => canvas.key(own, ground),
                None => {}
            }
            canvas.lines(&mut own.take_left(text.width), lines);
        }
    }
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
    let centred = cursor.window(items, area.height / rows);
    let from = |top: usize| top..top + centred.len();
    let suits = |top: usize| from(top).contains(&cursor.0) && from(top).end <= items;
    let window = from(canvas.list_top(area.as_position(), centred.start, suits));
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
    canvas.scroller(gutter, above, below);
    let rows = canvas.size.tap_rows();
    let top = gutter.take_top(gutter.height / 2);
    let ends = [
        (above, top, { top }.take_top(rows), "▲"),
        (below, gutter, { gutter }.take_bottom(rows), "▼"),
    ];
    for (action, half, mut end, mark) in ends {
        let Some(action) = action else { continue };
        end.take_left(1);
        if canvas.size.is_for_fingers() {
            canvas.key(end, Ink::Border.solid(mark));
        } else {
            canvas.line(end, Ink::Accent.span(mark));
        }
        canvas.target(half, action);
    }
}
