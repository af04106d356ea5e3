//! A share card, over the screen that offers it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::engine::{ShareCard, Square};
use crate::tui::canvas::{Canvas, centred};
use crate::tui::kit::flow;
use crate::tui::look::Ink;

const COLUMNS: u16 = 52;
const SQUARE_COLUMNS: u16 = 3;

pub(crate) fn square_ink(square: Square) -> Ink {
    match square {
        Square::Green => Ink::Green,
        Square::Yellow => Ink::Yellow,
        Square::Red => Ink::Red,
        Square::Blank => Ink::Grey,
    }
}

fn square(square: Square) -> Span<'static> {
    square_ink(square).solid(format!(" {} ", square.ascii()))
}

pub(crate) fn share_card(canvas: &mut Canvas, area: Rect, card: &ShareCard) {
    let inside = canvas.popup(area, "Share", COLUMNS, |width| lines(card, width).len());
    canvas.pages(inside, |width| lines(card, width));
}

fn lines(card: &ShareCard, width: u16) -> Vec<Line<'static>> {
    let longest = card.grid.rows.iter().map(Vec::len).max().unwrap_or(0);
    let across = longest.min((width / SQUARE_COLUMNS).into()).max(1);
    let indent = width.saturating_sub(across as u16 * SQUARE_COLUMNS) / 2;
    let grid = card
        .grid
        .rows
        .iter()
        .flat_map(|row| row.chunks(across))
        .map(|squares| {
            let squares = squares.iter().copied().map(square);
            [Span::raw(" ".repeat(indent.into()))]
                .into_iter()
                .chain(squares)
                .collect()
        });
    let keys: Vec<Span> = card
        .grid
        .legend
        .iter()
        .map(|&(key, meaning)| Ink::Dim.span(format!("{} {meaning}", key.ascii())))
        .collect();
    let mut foot: Vec<Line> = flow(&keys, width).into_iter().map(Line::centered).collect();
    foot.extend(centred(Ink::Accent.bold(&card.results), width));
    [
        centred(Ink::Text.bold(&card.heading), width),
        grid.collect(),
        foot,
    ]
    .join(&Line::default())
}
