//! Large buttons in a grid, for a child's finger.

use std::cell::Cell;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Cursor, scroll_window};
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;

const GAP: u16 = 2;
/// The rows from one tile to the next, the most comfortable first.
const STEPS: [u16; 3] = [3, 2, 1];

/// One button.
pub(crate) struct Tile {
    pub label: String,
    /// Follows the label, and stays whole where a long name is shortened.
    pub state: &'static str,
    /// A disabled tile still answers, so that its owner can say why.
    pub is_enabled: bool,
}

impl Tile {
    pub(crate) fn new(label: String) -> Self {
        Self {
            label,
            state: "",
            is_enabled: true,
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, place: usize, is_chosen: bool) {
        let pointer = if is_chosen { "►" } else { "" };
        let gap = if is_chosen && self.label.width() + self.state.len() + 4 <= area.width.into() {
            " "
        } else {
            ""
        };
        let room = usize::from(area.width).saturating_sub(2 + pointer.width() + self.state.len());
        let label = format!("{pointer}{gap}{}{}", clip(&self.label, room), self.state);
        let face = match self.is_enabled {
            _ if is_chosen => Ink::Accent.solid(label),
            true => Ink::Border.solid(label),
            false => Ink::Panel.chip(label).patch_style(Ink::Dim.span("").style),
        };
        canvas.button(area, face, Action::Pick(place));
    }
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
            (Action::Highlight(row), _) => row * columns,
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
        let least_step = canvas.size.tap_rows();
        let mut layouts = STEPS
            .into_iter()
            .filter(|&step| step >= least_step)
            .flat_map(|step| (most.min(2)..=most).map(move |columns| (step, columns)));
        let fits = |&(step, columns): &(u16, usize)| {
            tiles.len().div_ceil(columns) * usize::from(step) <= area.height.into()
        };
        let (step, columns) = layouts.find(fits).unwrap_or((least_step, most));
        self.columns.set(columns);

        let rows = tiles.len().div_ceil(columns);
        let mut grid = area.take_top(rows.min((area.height / step).into()) as u16 * step);
        let shown = scroll_window(
            canvas,
            &mut grid,
            Cursor(self.cursor.unwrap_or(0) / columns),
            rows,
            step,
        );
        let mut rest = grid.middle((width + GAP) * columns as u16 - GAP, grid.height);
        for row in shown {
            let cells = rest.take_top(step).columns_apart(columns, GAP);
            for ((place, tile), cell) in tiles.iter().enumerate().skip(row * columns).zip(cells) {
                tile.draw(canvas, cell, place, self.cursor == Some(place));
            }
        }
    }
}
