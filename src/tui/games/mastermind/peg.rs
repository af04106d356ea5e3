//! Draws Mastermind's pegs and marks.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::games::mastermind::{MOST_COLOURS, Mark, digit};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::Bitmap;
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

    /// Text as it is written on this peg.
    pub(super) fn ink_on(self, text: impl Into<String>) -> Span<'static> {
        self.ink()
            .map_or(Ink::Text.bold(""), |ink| ink.solid(""))
            .content(text.into())
    }

    fn ink(self) -> Option<Ink> {
        match self {
            Self::Empty => None,
            Self::Colour(colour) => Some(INKS[usize::from(colour)]),
            Self::Covered(_) => Some(Ink::Grey),
        }
    }

    /// Draws a peg across the middle row of a cell, with a rounded top and foot where there are rows for them.
    pub(super) fn draw(self, canvas: &mut Canvas, cell: Rect) {
        let middle = cell.row(cell.height / 2);
        let sign = match self {
            Self::Empty => return canvas.centre(middle, Ink::Dim.span("∙")),
            Self::Colour(colour) => digit(colour),
            Self::Covered(sign) => sign,
        };
        if let Some(ink) = self.ink()
            && canvas.look.has_colour()
            && canvas.look.has_large_type()
        {
            let mut bitmap = Bitmap::over(cell, canvas.look);
            let top = 2 * i32::from(cell.height / 2) - 1;
            bitmap.rectangle(1, top, bitmap.width() - 2, 4, canvas.shade(ink));
            bitmap.draw(canvas);
        }
        canvas.plate(middle, self.ink_on(sign));
    }
}

/// A mark as it is drawn. Without the tray's mid tone, a black dot would be the bright one on a
/// dark screen, so marks are then letters.
pub(super) fn mark_signs(canvas: &Canvas) -> [Span<'static>; 3] {
    if !canvas.look.has_shades() || !canvas.look.has_large_type() {
        return [
            Ink::Text.bold("B "),
            Ink::Text.span("w "),
            Ink::Dim.span("∙ "),
        ];
    }
    let on_tray = |sign: &'static str, shade: Rgb| {
        Span::styled(
            sign,
            Style::new()
                .fg(Color::from_u32(shade.0))
                .bg(Color::from_u32(TRAY.0)),
        )
    };
    [
        on_tray("● ", Rgb::BLACK),
        on_tray("● ", Rgb::WHITE),
        on_tray("∙ ", HOLE),
    ]
}

/// The space that opens a tray of marks.
pub(super) fn tray_edge(canvas: &Canvas) -> Span<'static> {
    let [.., hole] = mark_signs(canvas);
    hole.content(" ")
}

/// Draws the first `shown` marks of a row.
pub(super) fn draw_marks(canvas: &mut Canvas, row: Rect, mark: Mark, pegs: usize, shown: usize) {
    let black = usize::from(mark.black).min(shown);
    let all = usize::from(mark.black + mark.white).min(shown);
    let signs = mark_signs(canvas);
    let sign =
        |place: usize| signs[usize::from(place >= black) + usize::from(place >= all)].clone();
    canvas.line(
        row,
        [tray_edge(canvas)]
            .into_iter()
            .chain((0..pegs).map(sign))
            .collect::<Vec<Span>>(),
    );
}
