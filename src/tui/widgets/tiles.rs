//! Large buttons in a grid, for a child's finger.

use std::cell::Cell;

use ratatui::layout::Rect;

use super::{Cursor, scroll_marks};
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;

const GAP: u16 = 2;
/// The rows from one tile to the next, the most comfortable first. All but the last leave a gap.
const STEPS: [u16; 4] = [4, 3, 2, 1];

/// One button.
pub(crate) struct Tile {
    pub label: String,
    /// A tile that is not still answers, so that its owner can say why.
    pub is_enabled: bool,
}

/// The highlight in a grid of tiles.
#[derive(Default)]
pub(crate) struct Tiles {
    /// `None` until a key has moved it, so that a stray Enter chooses nothing.
    pub cursor: Option<usize>,
    /// As it was last drawn.
    columns: Cell<usize>,
}

impl Tiles {
    /// Moves for an action. Returns the tile, if the action chose it.
    pub(crate) fn act(&mut self, action: Action, tiles: usize) -> Option<usize> {
        let (last, columns) = (tiles.checked_sub(1)?, self.columns.get().max(1));
        let moved: usize = match (action, self.cursor) {
            (Action::Pick(tile), _) => return Some(tile).filter(|&tile| tile <= last),
            (Action::Confirm, cursor) => return cursor.filter(|&tile| tile <= last),
            (_, None) => 0,
            (Action::Left, Some(at)) => at.saturating_sub(1),
            (Action::Right, Some(at)) => at + 1,
            (Action::Up, Some(at)) => at.checked_sub(columns).unwrap_or(at),
            (Action::Down, Some(at)) => at + columns,
            (_, Some(at)) => at,
        };
        self.cursor = Some(moved.min(last));
        None
    }

    /// Draws the tiles as tall as fits, and then in as few columns. Their rows are taken off the area.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: &mut Rect, tiles: &[Tile], width: u16) {
        let most = usize::from((area.width + GAP) / (width + GAP)).max(1);
        let mut layouts = STEPS
            .into_iter()
            .flat_map(|step| (most.min(2)..=most).map(move |columns| (step, columns)));
        let fits = |&(step, columns): &(u16, usize)| {
            tiles.len().div_ceil(columns) * usize::from(step) <= area.height.into()
        };
        let (step, columns) = layouts.find(fits).unwrap_or((1, most));
        self.columns.set(columns);
        let rows = tiles.len().div_ceil(columns);
        let shown = Cursor(self.cursor.unwrap_or(0) / columns).window(rows, area.height / step);
        let grid = area.take_top(shown.len() as u16 * step);
        let mut rest = grid.middle((width + GAP) * columns as u16 - GAP, grid.height);
        for row in shown.clone() {
            let cells = rest.take_top(step).columns_apart(columns, GAP);
            for ((place, tile), mut cell) in tiles.iter().enumerate().skip(row * columns).zip(cells)
            {
                canvas.target(cell, Action::Pick(place));
                let label = clip(&tile.label, cell.width.into());
                let face = match tile.is_enabled {
                    _ if self.cursor == Some(place) => Ink::Accent.solid(format!("► {label}")),
                    true => Ink::Border.solid(label),
                    false => Ink::Panel.chip(label).patch_style(Ink::Dim.span("").style),
                };
                canvas.plate(cell.take_top((step - 1).max(1)), face);
            }
        }
        scroll_marks(canvas, grid, shown.start > 0, shown.end < rows);
    }
}
