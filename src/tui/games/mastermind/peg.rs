//! Draws Mastermind's pegs and marks at any size.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::games::mastermind::{MOST_COLOURS, Mark, digit};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::{Bitmap, Lettering};
use crate::tui::look::{Ink, Rgb};

const INKS: [Ink; MOST_COLOURS] = [
    Ink::Red,
    Ink::Yellow,
    Ink::Green,
    Ink::Blue,
    Ink::Pink,
    Ink::White,
    Ink::Orange,
    Ink::Cyan,
    Ink::Purple,
    Ink::Brown,
];
/// The background of the marks. It is a mid tone, so that black and white both stand out.
const TRAY: Rgb = Rgb(0xb08050);
const HOLE: Rgb = Rgb(0x3a2214);
const DARK: Rgb = Rgb(0x14161f);

/// What one hole of the board shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Peg {
    Empty,
    Colour(u8),
    /// A hidden peg, with the character shown in its place.
    Covered(char),
}

impl Peg {
    pub(super) fn of(colour: Option<u8>) -> Self {
        colour.map_or(Self::Empty, Self::Colour)
    }

    pub(super) fn draw(self, canvas: &mut Canvas, cell: Rect) {
        let (ink, sign) = match self {
            Self::Empty => (Ink::Black, '∙'),
            Self::Colour(colour) => (INKS[usize::from(colour)], digit(colour)),
            Self::Covered(sign) => (Ink::Grey, sign),
        };
        let size = i32::from(cell.width.min(2 * cell.height));
        let middle = cell.row(cell.height.saturating_sub(1) / 2);
        if size < 4 || !canvas.look.has_colour() || !canvas.look.has_large_type() {
            return match self {
                Self::Empty => canvas.centre(middle, Ink::Text.span("∙")),
                _ => canvas.plate(cell, ink.solid(sign.to_string())),
            };
        }
        let colour = canvas.shade(ink);
        let mut bitmap = Bitmap::over(cell, canvas.look);
        let corner = [
            (bitmap.width() - size) / 2,
            (bitmap.height() - size) / 4 * 2,
        ];
        bitmap.shape(corner[0], corner[1], size, |across, down| {
            match across.hypot(down) {
                distance if self == Self::Empty => (distance < 0.45).then_some(HOLE),
                1.04.. => None,
                _ if size > 5 && (across + 0.5).hypot(down + 0.55) < 0.22 => {
                    Some(colour.mix(Rgb::WHITE, 0.6))
                }
                _ if size > 5 && (across + 0.2).hypot(down + 0.25) > 1.02 => {
                    Some(colour.mix(DARK, 0.35))
                }
                _ => Some(colour),
            }
        });
        let sign = sign.to_string();
        let large = if self == Self::Empty {
            None
        } else {
            Lettering::fitting(&sign, size * 2 / 3, size * 3 / 5)
        };
        if let Some(lettering) = large {
            lettering.write(
                &mut bitmap,
                [corner[0] + size / 2, corner[1] + (size + 1) / 2],
                &sign,
                DARK,
            );
        }
        bitmap.draw(canvas);
        if large.is_none() && self != Self::Empty {
            canvas.centre(middle, ink.solid(sign));
        }
    }
}

/// Draws the first `shown` marks of a row. With few colours or in ASCII, a white mark is a ring.
pub(super) fn draw_mark_pegs(
    canvas: &mut Canvas,
    area: Rect,
    mark: Mark,
    pegs: usize,
    shown: usize,
) {
    let black = usize::from(mark.black).min(shown);
    let all = usize::from(mark.black + mark.white).min(shown);
    let mut bitmap = Bitmap::over(area, canvas.look);
    let step = bitmap.width() / pegs as i32;
    let size = (step - 1).min(bitmap.height() - 1);
    if size < 3 || !canvas.look.has_shades() || !canvas.look.has_large_type() {
        let on_tray = |sign: &str, shade: Rgb| {
            Span::styled(
                format!("{sign:^width$}", width = step as usize),
                Style::new()
                    .fg(Color::from_u32(shade.0))
                    .bg(Color::from_u32(TRAY.0))
                    .bold(),
            )
        };
        let ring = if canvas.look.has_shades() && canvas.look.has_large_type() {
            "●"
        } else {
            "○"
        };
        let sign = |place: usize| match place {
            _ if place < black => on_tray("●", Rgb::BLACK),
            _ if place < all => on_tray(ring, Rgb::WHITE),
            _ => on_tray("∙", HOLE),
        };
        return canvas.line(
            area.row(area.height.saturating_sub(1) / 2),
            (0..pegs).map(sign).collect::<Vec<_>>(),
        );
    }
    bitmap.rectangle(0, 0, step * pegs as i32 + 1, bitmap.height(), TRAY);
    for place in 0..pegs {
        bitmap.shape(
            1 + place as i32 * step,
            (bitmap.height() - size) / 2,
            size,
            |across, down| match across.hypot(down) {
                1.04.. => None,
                _ if place < black => Some(Rgb::BLACK),
                _ if place < all => Some(Rgb::WHITE),
                distance => (distance < 0.4).then_some(TRAY.mix(HOLE, 0.4)),
            },
        );
    }
    bitmap.draw(canvas);
}
