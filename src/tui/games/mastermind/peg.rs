//! Draws Mastermind's pegs and marks.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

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

    fn ink(self) -> Option<Ink> {
        match self {
            Self::Empty => None,
            Self::Colour(colour) => Some(INKS[usize::from(colour)]),
            Self::Covered(_) => Some(Ink::Grey),
        }
    }

    /// Draws a peg across the middle row of a cell, with a rounded top and foot where there are rows for them.
    pub(super) fn draw(self, canvas: &mut Canvas, cell: Rect) {
        self.draw_between(canvas, cell, None);
    }

    /// The same, with a sign at each end.
    pub(super) fn draw_between(self, canvas: &mut Canvas, cell: Rect, ends: Option<[char; 2]>) {
        let middle = cell.row(cell.height / 2);
        let sign = match self {
            Self::Empty => '∙',
            Self::Colour(colour) => digit(colour),
            Self::Covered(sign) => sign,
        };
        let label: String = match ends {
            Some([left, right]) => format!(
                "{left}{sign:^0$}{right}",
                usize::from(cell.width).saturating_sub(2)
            ),
            None => sign.into(),
        };
        let Some(ink) = self.ink() else {
            let ink = if ends.is_some() { Ink::Text } else { Ink::Dim };
            return canvas.centre(middle, ink.span(label));
        };
        if canvas.look.has_colour() && canvas.look.has_large_type() {
            let mut bitmap = Bitmap::over(cell, canvas.look);
            let top = 2 * i32::from(cell.height / 2) - 1;
            let inset = i32::from(cell.width > 3);
            bitmap.rectangle(inset, top, bitmap.width() - 2 * inset, 4, canvas.shade(ink));
            bitmap.draw(canvas);
        }
        canvas.plate(middle, ink.solid(label));
    }
}

/// A colour to choose, with its key.
pub(super) fn swatch(colour: u8) -> Span<'static> {
    INKS[usize::from(colour)].solid(digit(colour).to_string())
}

/// Marks on their tray, with `gap` after each and room for `slots` of them. What is not marked is
/// left bare, since a hole would pass for a black mark. Without the tray's mid tone a black dot
/// would be the bright one on a dark screen, so marks are then letters.
pub(super) fn tray(canvas: &Canvas, mark: Mark, slots: usize, gap: &str) -> Line<'static> {
    let has_tray = canvas.look.has_shades() && canvas.look.has_large_type();
    let on_tray = |text: String, shade: Rgb| {
        let style = Style::new()
            .fg(Color::from_u32(shade.0))
            .bg(Color::from_u32(TRAY.0));
        if has_tray {
            Span::styled(text, style)
        } else {
            Ink::Text.span(text)
        }
    };
    let [black, white] = if has_tray { ['●', '●'] } else { ['B', 'w'] };
    let signs = |sign: char, count: u8| format!("{sign}{gap}").repeat(count.into());
    let bare = slots.saturating_sub(mark.total()) * (1 + gap.len());
    Line::from(vec![
        on_tray(format!(" {}", signs(black, mark.black)), Rgb::BLACK),
        on_tray(signs(white, mark.white) + &" ".repeat(bare), Rgb::WHITE),
    ])
}
