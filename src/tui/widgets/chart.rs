//! Bars and charts.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::Ink;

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
    let (low, high) =
        values.iter().fold(range, |(low, high), &value| (low.min(value), high.max(value)));
    let rows = f64::from(area.height);
    let shown = values.len().min(area.width.into());
    let below = if low < 0.0 {
        (rows * low / (low - high)).round().max(1.0).min(rows - f64::from(high > 0.0))
    } else {
        0.0
    };
    let unit = (high / (rows - below).max(1.0)).max(-low / below.max(1.0)).max(1e-9);
    for (place, column) in area.split(shown).into_iter().enumerate() {
        let height = values[(place + 1) * values.len() / shown - 1] / unit;
        let width = usize::from(column.width - u16::from(column.width > 2));
        for (row, cell) in column.rows().enumerate() {
            let floor = rows - below - 1.0 - row as f64;
            let block = match (floor >= 0.0, ((height - floor) * 8.0).round()) {
                (true, ..=0.0) if floor == 0.0 && height >= 0.0 => '▁',
                (true, eighths) => {
                    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths.clamp(0.0, 8.0) as usize]
                }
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
