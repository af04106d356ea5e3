//! Draws the spinner that decides how far a lion moves.

use std::f32::consts::TAU;

use ratatui::layout::Rect;

use crate::games::lion::SPINNER;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::motion::ease_out;
use crate::tui::kit::{Bitmap, headline};
use crate::tui::look::{Ink, Rgb};

const SECTORS: [Ink; SPINNER] = [
    Ink::Red,
    Ink::Orange,
    Ink::Yellow,
    Ink::Green,
    Ink::Blue,
    Ink::Purple,
];
const COLUMNS: u16 = 20;
const ROWS: u16 = 5;
const LEAST_ROWS: u16 = 3;
/// The columns that are left for the lion on each side of its tile.
const LION_COLUMNS: u16 = 10;
/// How many times the needle goes round before it stops.
const LAPS: f32 = 2.0;

/// Draws the spinner in a sky, on the side of a column that has more room. `part` is the
/// animation's progress, from 0 to 1.
pub(super) fn draw_beside(canvas: &mut Canvas, sky: Rect, column: u16, spin: usize, part: f32) {
    let mut left = sky.middle(sky.width, ROWS);
    let mut right = left.take_right(sky.right() - column);
    left.take_right(LION_COLUMNS);
    right.take_left(LION_COLUMNS + 1);
    let area = if right.width >= left.width {
        right.take_left(COLUMNS)
    } else {
        left.take_right(COLUMNS)
    };
    if area.height >= LEAST_ROWS {
        draw(canvas, area, spin, part);
    }
}

/// Draws the wheel, and beside it the number under the needle.
fn draw(canvas: &mut Canvas, area: Rect, spin: usize, part: f32) {
    let size = (2 * area.height).min(area.width * 2 / 3) & !1;
    let mut area = area.middle(area.width, size / 2);
    let needle = ((spin as f32 - 0.5) / SPINNER as f32 + LAPS * ease_out(part)).fract();
    let sector = |turn: f32| (turn * SPINNER as f32) as usize % SPINNER;
    let shades = SECTORS.map(|ink| canvas.shade(ink));
    let (sine, cosine) = (needle * TAU).sin_cos();
    let mut bitmap = Bitmap::over(area.take_left(size), canvas.look);
    bitmap.shape(0, 0, size.into(), |x, y| {
        let along = x * sine - y * cosine;
        let across = (x * cosine + y * sine).abs();
        let here = sector((x.atan2(-y) / TAU).rem_euclid(1.0));
        if x.hypot(y) > 1.02 {
            None
        } else if along > -0.2 && across < 0.2 - 0.12 * along {
            Some(if canvas.look.has_colour() {
                Rgb::WHITE
            } else {
                Rgb::BLACK
            })
        } else {
            Some(shades[here].mix(Rgb::BLACK, if sector(needle) == here { 0.0 } else { 0.35 }))
        }
    });
    bitmap.draw(canvas);
    let number = (sector(needle) + 1).to_string();
    headline(canvas, area.pad(1, 0), &number, Ink::White);
}
