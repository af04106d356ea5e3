//! A share card, over the screen that offers it.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::engine::{ShareCard, Square};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::kit::flow;
use crate::tui::look::Ink;

const WIDTH: u16 = 56;

fn square(square: Square) -> Span<'static> {
    let ink = match square {
        Square::Green => Ink::Green,
        Square::Yellow => Ink::Yellow,
        Square::Red => Ink::Red,
        Square::Blank => Ink::Grey,
    };
    ink.solid(format!(" {} ", square.ascii()))
}

pub(crate) fn share_card(canvas: &mut Canvas, area: Rect, card: &ShareCard) {
    canvas.fade(area);
    let width = WIDTH - 4;
    let keys = card
        .grid
        .legend
        .iter()
        .map(|&(key, meaning)| Ink::Dim.span(format!("{} {meaning}", key.ascii())));
    let legend = flow(&keys.collect::<Vec<_>>(), width);
    let heading = wrap(&card.heading, width);
    let results = wrap(&card.results, width);
    let words = (heading.len() + legend.len() + results.len()) as u16;
    let grid = card.grid.rows.len() as u16;
    let mut inside = canvas.popup(area.middle(WIDTH, words + grid + 4), "Share");
    for line in heading {
        canvas.centre(inside.take_top(1), Ink::Text.bold(line));
    }
    for line in results.into_iter().rev() {
        canvas.centre(inside.take_bottom(1), Ink::Accent.bold(line));
    }
    for line in legend.into_iter().rev() {
        canvas.centre(inside.take_bottom(1), line);
    }
    let longest = card.grid.rows.iter().map(Vec::len).max().unwrap_or(0) as u16;
    for (row, squares) in inside.middle(3 * longest, grid).rows().zip(&card.grid.rows) {
        canvas.line(row, squares.iter().copied().map(square).collect::<Vec<_>>());
    }
}
