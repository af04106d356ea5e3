//! Draws a row of choices, each with a picture above its name.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Figure, Sky, figures_on_sky};
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::widgets::Cursor;

/// One choice in a gallery: its picture, its name and a few lines about it.
pub(crate) struct GalleryItem<'a> {
    pub figures: Vec<Figure<'a>>,
    pub name: String,
    pub lines: Vec<Line<'static>>,
}

/// Draws up to `most_shown` of `count` items, scrolled to show the chosen one. `item` gets an
/// item's index, and the width that its lines may have.
pub(crate) fn gallery<'a>(
    canvas: &mut Canvas,
    area: Rect,
    count: usize,
    most_shown: usize,
    chosen: Option<usize>,
    ink: Ink,
    item: impl Fn(usize, u16) -> GalleryItem<'a>,
) {
    let window = Cursor(chosen.unwrap_or(0)).window(count, most_shown as u16);
    let columns = area.columns_apart(window.len(), 1);
    let margin = canvas.size.pick([0, 0, 1, 2]);
    let items: Vec<GalleryItem> = window
        .clone()
        .map(|place| item(place, columns[0].width - 2 * margin))
        .collect();
    let rows = items.iter().map(|item| item.lines.len()).max().unwrap_or(0) as u16 + margin;
    for ((place, item), mut column) in window.clone().zip(items).zip(columns) {
        let is_chosen = chosen == Some(place);
        canvas.target(column, Action::Pick(place));
        canvas.tint(column, Ink::Panel);
        let mut words = column
            .take_bottom(rows.min(column.height.saturating_sub(1)))
            .pad(margin, 0);
        let plate = column.take_bottom(canvas.size.pick([1, 1, 1, 3]));
        let sky = if is_chosen {
            Sky::of(canvas.shade(ink))
        } else {
            Sky::PLAIN
        };
        figures_on_sky(canvas, column, sky, &item.figures);
        let lead = if is_chosen {
            "►".into()
        } else {
            (place + 1).to_string()
        };
        let name = clip(&format!("{lead} {}", item.name), plate.width.into());
        canvas.plate(
            plate,
            if is_chosen {
                ink.solid(name)
            } else {
                Ink::Border.chip(name)
            },
        );
        words.take_top(margin.min(1));
        for (row, line) in words.rows().zip(item.lines) {
            canvas.line(row, line);
        }
    }
    if window.start > 0 {
        canvas.line(area, Ink::Accent.solid("‹"));
    }
    if window.end < count {
        canvas.right(area, Ink::Accent.solid("›"));
    }
}
