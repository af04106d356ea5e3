//! Draws both lanes from end to end, with each lion marked by name.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::AnimationState;
use super::pack_art::tile_ink;
use crate::engine::{Game, Seat};
use crate::games::lion::{Lion, Path, Tile};
use crate::text::{clip, shorten};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::SEAT_INKS;
use crate::tui::look::Ink;

/// The most columns given to a lane's name.
const MAX_LABEL_WIDTH: u16 = 14;

/// Draws the lanes in rows that it takes off the top of the area.
pub(super) fn draw(canvas: &mut Canvas, area: &mut Rect, game: &Lion, animation: &AnimationState) {
    let height = canvas.size.pick([1, 1, 1, 2]);
    let tiles = game.course.goal() as u16 + 1;
    let width = (area.width.saturating_sub(MAX_LABEL_WIDTH + 1) / tiles).max(1);
    let label = area
        .width
        .saturating_sub(width * tiles + 1)
        .min(MAX_LABEL_WIDTH);
    let whole = area.take_top(2 + 2 * height);
    let board = whole.middle(label + width * tiles, 2 * height);
    for (path, top) in Path::ALL.into_iter().zip([0, height]) {
        let name = shorten(
            game.theme().path(path),
            usize::from(label).saturating_sub(1),
        );
        let mut lane = Rect {
            y: board.y + top,
            height,
            ..board
        };
        canvas.line(lane.take_left(label), Ink::Dim.span(name));
        let cells = lane.split(tiles.into());
        for (place, &cell) in cells.iter().enumerate() {
            let tile = game.course.tile(path, place);
            canvas.tint(cell, tile_ink(tile));
            let symbol = if tile == Tile::Grassland {
                '∙'
            } else {
                tile.symbol()
            };
            canvas.centre(cell, tile_ink(tile).chip(symbol.to_string()));
        }
        let mut seats: Vec<Seat> = game
            .seats()
            .filter(|&seat| game.race.runners()[seat.0].path == Some(path))
            .collect();
        seats.sort_by_key(|&seat| animation.tile(seat));
        let row = whole.row(if path == Path::Cub {
            0
        } else {
            whole.height.saturating_sub(1)
        });
        let columns: Vec<u16> = seats
            .iter()
            .map(|&seat| cells[animation.tile(seat)].x + (width - 1) / 2)
            .collect();
        draw_markers(
            canvas,
            row,
            game,
            &seats,
            &columns,
            if path == Path::Cub { "▼" } else { "▲" },
        );
    }
}

/// Draws an arrow and a name at each lion's column. Lions that are too close are named together.
fn draw_markers(
    canvas: &mut Canvas,
    row: Rect,
    game: &Lion,
    seats: &[Seat],
    columns: &[u16],
    arrow: &'static str,
) {
    let longest = usize::from(row.width) / (2 * seats.len() + 1);
    let name =
        |seat: Seat| SEAT_INKS[seat.0].bold(format!(" {}", clip(game.name(seat), longest.min(12))));
    let mut free = row.x;
    let mut first = 0;
    // The leftmost column of the previous group of names and arrows.
    let mut taken = columns.first().copied().unwrap_or(0);
    for (place, (&seat, &column)) in seats.iter().zip(columns).enumerate() {
        canvas.line(
            Rect {
                x: column,
                width: 1,
                ..row
            },
            SEAT_INKS[seat.0].bold(arrow),
        );
        let names: Vec<Span> = seats[first..=place].iter().copied().map(name).collect();
        let width = names.iter().map(Span::width).sum::<usize>() as u16;
        let next = columns
            .get(place + 1)
            .map_or(row.right(), |&next| next.saturating_sub(1));
        let x = if column + 1 + width <= next {
            column + 1
        } else if free + width < columns[first] && next >= column {
            columns[first] - width - 1
        } else if place + 1 < seats.len() {
            continue;
        } else if taken.min(columns[first]) > row.x + width && column + width >= row.right() {
            taken.min(columns[first]) - width - 1
        } else {
            row.right().saturating_sub(width)
        };
        canvas.line(Rect { x, width, ..row }.intersection(row), names);
        free = (x + width).max(column + 1);
        taken = x.min(columns[first]);
        first = place + 1;
    }
}
