//! Draws Mastermind's board: a row of pegs for each guess, with its marks beside it.

use ratatui::layout::Rect;

use super::peg::{Peg, draw_marks};
use crate::engine::Spot;
use crate::games::mastermind::{BoardSpec, Mark, Round};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::kit::Bitmap;
use crate::tui::look::{Ink, Rgb};
use crate::tui::widgets::Cursor;

const WOOD: Rgb = Rgb(0x5a3520);
const LIT_WOOD: Rgb = Rgb(0x7a4a28);
/// The columns of a row's number, and of each mark.
const NUMBER_COLUMNS: u16 = 6;
const MARK_COLUMNS: u16 = 2;
const MARGIN: u16 = 2;

/// The row that is being entered or marked.
pub(super) struct OpenRow {
    pub pegs: Vec<Peg>,
    /// The peg that the next key fills, and which pegs are held, while pegs are being entered.
    pub cursor: Option<usize>,
    pub held: Vec<bool>,
    /// The marks that are being entered.
    pub mark: Option<Mark>,
}

/// One round of Mastermind, to be drawn as a board.
pub(super) struct BoardView<'a> {
    pub board: BoardSpec,
    pub round: &'a Round,
    /// Whether the code stands under the last guess.
    pub shows_code: bool,
    pub open_row: Option<OpenRow>,
    /// How many of the last row's marks the animation has revealed.
    pub marked: usize,
}

impl BoardView<'_> {
    fn lines(&self) -> usize {
        if self.shows_code {
            self.round.rows.len() + 1
        } else {
            self.board.guesses
        }
    }

    /// The rows and the columns that each peg gets, with its gaps. Every guess made stays in view.
    fn steps(&self, area: Rect) -> (u16, u16) {
        let needed = (self.round.rows.len() + 1).min(self.lines()) as u16;
        let rows = [3, 2]
            .into_iter()
            .find(|rows| rows * self.board.guesses as u16 <= area.height);
        let rows = rows.unwrap_or(if 2 * needed <= area.height { 2 } else { 1 });
        let spare = area.width.saturating_sub(self.width(0));
        (
            rows,
            (2 * rows + 2)
                .max(6)
                .min(spare / self.board.pegs as u16)
                .max(4)
                & !1,
        )
    }

    fn width(&self, peg_columns: u16) -> u16 {
        NUMBER_COLUMNS + self.board.pegs as u16 * (peg_columns + MARK_COLUMNS) + 2 + MARGIN
    }

    /// The columns that [`Self::draw`] would take.
    pub(super) fn columns(&self, area: Rect, keep: u16) -> u16 {
        self.width(
            self.steps(Rect {
                width: area.width.saturating_sub(keep),
                ..area
            })
            .1,
        )
    }

    /// Cuts the board's place off the left of an area, of which it leaves `keep` columns if it can.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: &mut Rect, keep: u16) {
        let (step, peg_columns) = self.steps(Rect {
            width: area.width.saturating_sub(keep),
            ..*area
        });
        let window = Cursor(self.round.rows.len()).window(self.lines(), area.height / step);
        // Going by the cursor alone could scroll a guess away while empty rows show.
        let window = if self.round.rows.len() < window.len() {
            0..window.len()
        } else {
            window
        };
        let place = area.take_left(self.width(peg_columns));
        let board = place.middle(
            place.width,
            window.len() as u16 * step + u16::from(step > 1),
        );
        let open = self.open_row.as_ref().map(|_| self.round.rows.len());
        if canvas.look.has_shades() {
            let mut bitmap = Bitmap::over(board, canvas.look);
            bitmap.rectangle(0, 0, bitmap.width(), bitmap.height(), WOOD);
            if let Some(line) = open.and_then(|open| window.clone().position(|index| index == open))
            {
                let (top, rows) = if step == 2 {
                    (2 * line as i32 + 1, 1)
                } else {
                    (line as i32 * i32::from(step), i32::from(step))
                };
                bitmap.rectangle(0, 2 * top, bitmap.width(), 2 * rows, LIT_WOOD);
            }
            bitmap.draw(canvas);
        }
        let mut rest = board;
        for index in window {
            let line = rest.take_top(step);
            self.draw_line(canvas, line, index, peg_columns);
            canvas.spot(Spot::Row(index), line.row(step / 2));
        }
    }

    fn draw_line(&self, canvas: &mut Canvas, mut area: Rect, index: usize, peg_columns: u16) {
        let colours = |pegs: &[u8]| pegs.iter().copied().map(Peg::Colour).collect::<Vec<Peg>>();
        let made = self.round.rows.len();
        let open = self.open_row.as_ref().filter(|_| index == made);
        let number = format!("{:>4}", index + 1);
        let (label, pegs, mark) = match (self.round.rows.get(index), open, self.round.secret) {
            (Some(row), ..) => (number, colours(row.guess.pegs()), Some(row.mark)),
            (None, Some(open), _) => (format!(" ►{:>2}", index + 1), open.pegs.clone(), open.mark),
            (None, None, Some(code)) if self.shows_code => {
                (" code".into(), colours(code.pegs()), None)
            }
            _ if self.shows_code => (
                " code".into(),
                vec![Peg::Covered('?'); self.board.pegs],
                None,
            ),
            _ => (number, vec![Peg::Empty; self.board.pegs], None),
        };
        let text_row = area.height / 2;
        let label = if index <= made {
            Ink::Text.bold(label)
        } else {
            Ink::Dim.span(label)
        };
        canvas.line(area.take_left(NUMBER_COLUMNS).row(text_row), label);
        for (place, peg) in pegs.into_iter().enumerate() {
            let cell = area.take_left(peg_columns).take_left(peg_columns - 1);
            peg.draw(canvas, cell);
            let Some(OpenRow {
                cursor: Some(cursor),
                held,
                ..
            }) = open
            else {
                continue;
            };
            canvas.target(cell, Action::Pick(place));
            let ends = match (*cursor == place, held[place]) {
                (true, false) => ["[", "]"],
                (true, true) => ["[", "="],
                (false, true) => ["=", "="],
                (false, false) => continue,
            };
            let row = cell.row(text_row);
            canvas.line(row, peg.ink_on(ends[0]));
            canvas.right(row, peg.ink_on(ends[1]));
            if *cursor == place {
                canvas.focus(row.middle(1, 1).as_position(), false);
            }
        }
        if let Some(mark) = mark {
            area.take_left(1);
            let shown = if index + 1 == made {
                self.marked
            } else {
                self.board.pegs
            };
            draw_marks(canvas, area.row(text_row), mark, self.board.pegs, shown);
        }
    }
}
