//! The legend, which names each kind of tile on the board.

use ratatui::text::Line;

use super::board::tile_label;
use crate::games::lion::{Lion, Tile};
use crate::text::clip;
use crate::tui::kit::side_by_side;
use crate::tui::look::Ink;

/// The most columns of a pack's name for a tile.
const LONGEST_NAME: usize = 16;

/// The legend in as few rows as it takes. To save a row, it closes up and leaves out plain grassland.
pub(super) fn lines(game: &Lion, width: u16) -> Vec<Line<'static>> {
    let is_dealt = |tile: &Tile| game.course.lanes.iter().any(|lane| lane.0.contains(tile));
    let kinds: Vec<Tile> = Tile::DEALT.into_iter().filter(is_dealt).collect();
    let special: Vec<Tile> = kinds
        .iter()
        .copied()
        .filter(|&tile| tile != Tile::Grassland)
        .collect();
    let entry = |&tile: &Tile| {
        let name = clip(game.theme().tile(tile), LONGEST_NAME);
        Line::from(vec![tile_label(tile), Ink::Dim.span(format!(" {name}"))])
    };
    let set = [(&kinds, 2), (&special, 2), (&special, 1)].map(|(kinds, gap)| {
        let entries: Vec<Line> = kinds.iter().map(entry).collect();
        side_by_side(&entries, gap, width)
    });
    set.into_iter().min_by_key(Vec::len).unwrap_or_default()
}
