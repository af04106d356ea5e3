//! Pixel art, two pixels to a cell.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use crate::assets::Picture;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::Ink;

fn ink(pixel: u8, colour: bool) -> Option<Ink> {
    let ink = match pixel {
        b'r' => Ink::Red,
        b'o' => Ink::Orange,
        b'y' => Ink::Yellow,
        b'g' => Ink::Green,
        b'c' => Ink::Cyan,
        b'b' => Ink::Blue,
        b'p' => Ink::Purple,
        b'm' => Ink::Pink,
        b't' => Ink::Tan,
        b'w' => Ink::White,
        b's' => Ink::Grey,
        b'n' => Ink::Brown,
        b'k' => Ink::Black,
        b'd' => Ink::Forest,
        b'u' => Ink::Navy,
        _ => return None,
    };
    // Without colour, the dark pixels are the gaps that give a picture its shape.
    (colour || !b"nkdu".contains(&pixel)).then_some(ink)
}

/// Columns and rows at a scale of 1.
pub(crate) fn art_size(picture: Picture) -> (u16, u16) {
    let rows = picture.pixels().lines();
    (rows.clone().map(str::len).max().unwrap_or(0) as u16, rows.count().div_ceil(2) as u16)
}

pub(crate) fn art(canvas: &mut Canvas, area: Rect, picture: Picture) {
    pixels(canvas, area, picture.pixels());
}

/// Draws in the middle of the area, as large as fits. If even the smallest does not, nothing.
pub(crate) fn pixels(canvas: &mut Canvas, area: Rect, picture: &str) {
    let rows: Vec<&[u8]> = picture.lines().map(str::as_bytes).collect();
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(1);
    let height = rows.len().max(1);
    let scale = (usize::from(area.width) / width).min(usize::from(area.height) * 2 / height).min(3);
    let area = area.middle((width * scale) as u16, (height * scale).div_ceil(2) as u16);
    let colour = canvas.look.has_colour();
    for (y, row) in area.rows().enumerate() {
        let pixel = |x: usize, y: usize| ink(*rows.get(y / scale)?.get(x / scale)?, colour);
        let cell = |x: usize| match (pixel(x, 2 * y), pixel(x, 2 * y + 1)) {
            (None, None) => Span::raw(" "),
            (Some(top), None) => top.blocks("▀"),
            (None, Some(bottom)) => bottom.blocks("▄"),
            (Some(top), Some(bottom)) => top
                .blocks(if colour { "▀" } else { "█" })
                .patch_style(Style::new().bg(bottom.colour())),
        };
        for (x, place) in row.columns().enumerate() {
            canvas.cell(place, &cell(x));
        }
    }
}
