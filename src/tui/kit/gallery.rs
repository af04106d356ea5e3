//! Things to choose between, side by side, each under its picture.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Figure, Sky, tableau};
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::widgets::Cursor;

pub(crate) struct Exhibit<'a> {
    pub figures: Vec<Figure<'a>>,
    pub name: String,
    pub lines: Vec<Line<'static>>,
}

/// `exhibit` gets an item's place, and the width that its lines may have.
pub(crate) fn gallery<'a>(
    canvas: &mut Canvas,
    area: Rect,
    count: usize,
    most_shown: usize,
    chosen: Option<usize>,
    ink: Ink,
    exhibit: impl Fn(usize, u16) -> Exhibit<'a>,
) {
    let window = Cursor(chosen.unwrap_or(0)).window(count, most_shown as u16);
    let columns = area.columns_apart(window.len(), 1);
    let margin = canvas.size.pick([0, 0, 1, 2]);
    let exhibits: Vec<Exhibit> =
        window.clone().map(|place| exhibit(place, columns[0].width - 2 * margin)).collect();
    let rows =
        exhibits.iter().map(|exhibit| exhibit.lines.len()).max().unwrap_or(0) as u16 + margin;
    for ((place, exhibit), mut column) in window.clone().zip(exhibits).zip(columns) {
        let is_chosen = chosen == Some(place);
        canvas.target(column, Action::Pick(place));
        canvas.tint(column, Ink::Panel);
        let mut words =
            column.take_bottom(rows.min(column.height.saturating_sub(1))).pad(margin, 0);
        let plate = column.take_bottom(canvas.size.pick([1, 1, 1, 3]));
        let sky = if is_chosen { Sky::of(canvas.shade(ink)) } else { Sky::PLAIN };
        tableau(canvas, column, sky, &exhibit.figures);
        let lead = if is_chosen { "►".into() } else { (place + 1).to_string() };
        let name = clip(&format!("{lead} {}", exhibit.name), plate.width.into());
        canvas.plate(plate, if is_chosen { ink.solid(name) } else { Ink::Border.chip(name) });
        words.take_top(margin.min(1));
        for (row, line) in words.rows().zip(exhibit.lines) {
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
