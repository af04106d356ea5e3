//! Bars and charts.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::Cursor;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::Ink;

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A bar from 0 to `full`. The stretch between `value` and `next` is hatched.
pub(crate) fn bar(width: u16, value: i64, next: i64, full: i64, ink: Ink) -> Vec<Span<'static>> {
    let cells = |value: i64| ((value.clamp(0, full) * i64::from(width) + full - 1) / full) as usize;
    let low = cells(value.min(next));
    let high = cells(value.max(next));
    let change = if next < value { Ink::Bad } else { Ink::Good };
    vec![
        ink.blocks("▇".repeat(low)),
        change.blocks("▒".repeat(high - low)),
        Ink::Border.blocks("▁".repeat(usize::from(width) - high)),
    ]
}

/// A column for each value, rising or falling from zero, on a scale that covers `range`.
pub(crate) fn columns(
    canvas: &mut Canvas,
    area: Rect,
    values: &[f64],
    range: (f64, f64),
    ink: Ink,
) {
    let (low, high) = values.iter().fold(range, |(low, high), &value| {
        (low.min(value), high.max(value))
    });
    let rows = f64::from(area.height);
    let shown = values.len().min(area.width.into());
    let below = if low < 0.0 {
        (rows * low / (low - high))
            .round()
            .max(1.0)
            .min(rows - f64::from(high > 0.0))
    } else {
        0.0
    };
    let unit = (high / (rows - below).max(1.0))
        .max(-low / below.max(1.0))
        .max(1e-9);
    for (place, column) in area.split(shown).into_iter().enumerate() {
        let height = values[(place + 1) * values.len() / shown - 1] / unit;
        let width = usize::from(column.width - u16::from(column.width > 2));
        for (row, cell) in column.rows().enumerate() {
            let floor = rows - below - 1.0 - row as f64;
            let block = match (floor >= 0.0, ((height - floor) * 8.0).round()) {
                (true, ..=0.0) if floor == 0.0 && height >= 0.0 => '▁',
                (true, eighths) => EIGHTHS[eighths.clamp(0.0, 8.0) as usize],
                (false, ..=2.0) => '█',
                (false, eighths) if eighths <= 6.0 || floor == -1.0 && height < 0.0 => '▀',
                (false, _) => ' ',
            };
            canvas.line(
                cell,
                if height < 0.0 { Ink::Bad } else { ink }.blocks(block.to_string().repeat(width)),
            );
        }
    }
}

/// One column of a [`graph`].
pub(crate) struct Column {
    pub value: f64,
    /// The best that `value` could have been. The stretch between the two is hatched.
    pub ideal: f64,
    pub ink: Ink,
    /// Drawn above the column.
    pub mark: Option<Span<'static>>,
}

/// Columns on an axis that spans just their figures. Those near `focus` are shown if not all fit.
pub(crate) fn graph(
    canvas: &mut Canvas,
    mut area: Rect,
    all: &[Column],
    focus: usize,
    label: impl Fn(f64) -> String,
) {
    let figures = || all.iter().flat_map(|column| [column.value, column.ideal]);
    let low = figures().fold(f64::MAX, f64::min);
    let high = figures().fold(f64::MIN, f64::max);
    // If all figures are equal, the axis starts at zero, so that a perfect run has tall columns.
    let low = if low == high { low.min(0.0) } else { low };
    let labels = [label(high), label(low)];
    let marks = area.take_top(u16::from(all.iter().any(|column| column.mark.is_some())));
    let axis = area.take_left(labels.iter().map(String::len).max().unwrap_or(0) as u16 + 1);
    let [top, bottom] = labels;
    if top != bottom {
        canvas.right(axis.row(0), Ink::Dim.span(top + " "));
    }
    canvas.right(
        axis.row(axis.height.saturating_sub(1)),
        Ink::Dim.span(bottom + " "),
    );
    // The lowest figure still gets half a cell, so that every column shows.
    let range = f64::from(area.height) * 8.0 - 4.0;
    let eighths =
        |figure: f64| (4.0 + range * (figure - low) / (high - low).max(1e-9)).round() as i32;
    let shown = Cursor(focus).window(all.len(), area.width);
    let step = (area.width / shown.len().max(1) as u16).min(20);
    for column in &all[shown] {
        let place = area.take_left(step);
        let width = step - u16::from(step > 2);
        if let Some(mark) = &column.mark {
            canvas.centre(
                Rect {
                    x: place.x,
                    width,
                    ..marks
                },
                mark.clone(),
            );
        }
        let solid = eighths(column.value.min(column.ideal));
        let hatched = eighths(column.value.max(column.ideal));
        for (floor, cell) in (0..).step_by(8).zip(place.rows().rev()) {
            let block = match solid - floor {
                ..8 if hatched > solid && hatched > floor => {
                    Ink::Bad.blocks("▒".repeat(width.into()))
                }
                filled => column.ink.blocks(
                    EIGHTHS[filled.clamp(0, 8) as usize]
                        .to_string()
                        .repeat(width.into()),
                ),
            };
            canvas.line(cell, block);
        }
    }
}
