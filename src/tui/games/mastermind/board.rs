//! Draws Mastermind's board, with the hidden code on top and a row for each guess.

use ratatui::layout::Rect;

use super::peg::{Peg, draw_mark_pegs};
use crate::games::mastermind::{BoardSpec, Round};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::Bitmap;
use crate::tui::look::{Ink, Rgb};
use crate::tui::widgets::Cursor;

const WOOD: Rgb = Rgb(0x6a4024);
const LIT_EDGE: Rgb = Rgb(0x96592c);
const SHADOW: Rgb = Rgb(0x3a2214);
/// The width in columns of a row's number.
const NUMBER_WIDTH: u16 = 4;
const FEWEST_LINES: u16 = 9;

/// One round of Mastermind, to be drawn as a board.
pub(super) struct BoardView<'a> {
    pub board: BoardSpec,
    pub round: &'a Round,
    pub shows_code: bool,
    /// The guess being entered or marked, if there is one.
    pub current: Option<Vec<Peg>>,
    /// How many of the last row's marks the animation has revealed.
    pub marked: usize,
}

impl BoardView<'_> {
    /// Cuts the board's place off the left of an area, and draws it there.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: &mut Rect) {
        let pegs = self.board.pegs as u16;
        let lines = self.board.guesses as u16 + 1;
        let most = (area.width * 3 / 5 - NUMBER_WIDTH - 3) / pegs;
        // A peg two rows tall has no middle row for its number, so a few guesses scroll instead.
        let fits = |&step: &u16| {
            (step * lines <= area.height || step == 3 && step * FEWEST_LINES <= area.height)
                && 3 * step < most
        };
        let step = [5, 4, 3].into_iter().find(fits).unwrap_or(1);
        let peg = (2 * step).max(3) + 1;
        let mark = step + 1;
        let board = area.take_left(NUMBER_WIDTH + pegs * (peg + mark) + 4);
        let mut rows = board.pad(1, 0).middle(board.width, step * lines);
        let window = Cursor(self.round.rows.len())
            .window(self.board.guesses, (rows.height / step).saturating_sub(1));
        draw_background(canvas, board, rows.y - board.y, step);
        let code = if self.shows_code {
            self.round.secret
        } else {
            None
        };
        let code: Vec<Peg> = (0..self.board.pegs)
            .map(|place| code.map_or(Peg::Covered('?'), |code| Peg::Colour(code.pegs()[place])))
            .collect();
        let mut next_row = |canvas: &mut Canvas, label: &str, pegs: &[Peg]| {
            let mut row = rows.take_top(step);
            canvas.line(
                row.take_left(NUMBER_WIDTH).row((step - 1) / 2),
                Ink::Text.bold(label),
            );
            for one in pegs {
                one.draw(canvas, row.take_left(peg).take_left(peg - 1));
            }
            row.take_left(1);
            row
        };
        let beside = next_row(canvas, "", &code);
        canvas.line(beside.row((step - 1) / 2), Ink::Text.span("code"));
        for index in window {
            let number = format!("{:>3}", index + 1);
            match (self.round.rows.get(index), &self.current) {
                (Some(row), _) => {
                    let guess: Vec<Peg> =
                        row.guess.pegs().iter().copied().map(Peg::Colour).collect();
                    let mut tray = next_row(canvas, &number, &guess).take_left(pegs * mark + 1);
                    tray.take_bottom(u16::from(step > 2));
                    let shown = if index + 1 == self.round.rows.len() {
                        self.marked
                    } else {
                        self.board.pegs
                    };
                    draw_mark_pegs(canvas, tray, row.mark, self.board.pegs, shown);
                }
                (None, Some(current)) if index == self.round.rows.len() => {
                    _ = next_row(canvas, &format!("►{:>2}", index + 1), current)
                }
                _ => _ = next_row(canvas, &number, &vec![Peg::Empty; self.board.pegs]),
            }
        }
    }
}

/// Draws the board's wooden background, with a darker band behind the code's row.
fn draw_background(canvas: &mut Canvas, area: Rect, top: u16, step: u16) {
    if !canvas.look.has_shades() {
        return;
    }
    let mut bitmap = Bitmap::over(area, canvas.look);
    let [width, height] = [bitmap.width(), bitmap.height()];
    bitmap.rectangle(0, 0, width, height, WOOD);
    for row in (top + step..area.height).step_by(2 * usize::from(step)) {
        bitmap.rectangle(
            0,
            2 * i32::from(row),
            width,
            2 * i32::from(step),
            WOOD.mix(LIT_EDGE, 0.25),
        );
    }
    bitmap.rectangle(0, 0, width, 2 * i32::from(top + step), SHADOW);
    bitmap.rectangle(0, 0, 1, height, LIT_EDGE);
    bitmap.rectangle(width - 1, 0, 1, height, SHADOW);
    bitmap.draw(canvas);
}
