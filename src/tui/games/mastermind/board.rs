//! Draws Mastermind's board: a row of pegs for each guess, with its marks beside it.

use ratatui::layout::Rect;

use super::peg::{Peg, swatch, tray};
use crate::engine::Spot;
use crate::games::mastermind::{BoardSpec, Mark, Round};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::kit::Bitmap;
use crate::tui::look::{Ink, Rgb};
use crate::tui::widgets::Cursor;

const WOOD: Rgb = Rgb(0x5a3520);
const LIT_WOOD: Rgb = Rgb(0x7a4a28);
/// The columns of a row's number, with its pointer.
const NUMBER_COLUMNS: u16 = 6;
/// The columns from one peg to the next: the fewest, and the most.
const LEAST_PEG_COLUMNS: u16 = 4;
const MOST_PEG_COLUMNS: u16 = 8;
/// The pencil marks in each line under a peg, which the narrowest peg has room for.
const PENCIL_ACROSS: usize = 3;

/// The spacing of a board's pegs and marks.
#[derive(Clone, Copy)]
struct Spacing {
    rows: u16,
    peg_columns: u16,
    mark_gap: &'static str,
}

impl Spacing {
    fn width(self, pegs: usize) -> u16 {
        let mark_columns = 1 + self.mark_gap.len() as u16;
        NUMBER_COLUMNS + pegs as u16 * (self.peg_columns + mark_columns) + 2
    }
}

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
    /// Each place and colour that the coach has ruled out. If there are any, what is left of each
    /// peg's colours stands under the open row.
    pub ruled_out: Vec<(usize, u8)>,
}

impl BoardView<'_> {
    fn lines(&self) -> usize {
        if self.shows_code {
            self.round.rows.len() + 1
        } else {
            self.board.guesses
        }
    }

    fn pencil_rows(&self) -> u16 {
        if self.ruled_out.is_empty() || self.open_row.is_none() {
            0
        } else {
            self.board.colours.div_ceil(PENCIL_ACROSS) as u16
        }
    }

    /// The roomiest spacing that fits, in which every guess made stays in view.
    fn spacing(&self, area: Rect) -> Spacing {
        let needed = (self.round.rows.len() + 1).min(self.lines()) as u16;
        let height = area.height.saturating_sub(self.pencil_rows());
        let rows = if 3 * self.board.guesses as u16 <= area.height {
            3
        } else if 2 * needed <= height {
            2
        } else {
            1
        };
        let roomiest = (2 * rows + 2).clamp(LEAST_PEG_COLUMNS + 2, MOST_PEG_COLUMNS);
        let tightest = Spacing {
            rows,
            peg_columns: LEAST_PEG_COLUMNS,
            mark_gap: "",
        };
        (LEAST_PEG_COLUMNS..=roomiest)
            .rev()
            .step_by(2)
            .map(|peg_columns| Spacing {
                peg_columns,
                mark_gap: " ",
                ..tightest
            })
            .find(|spacing| spacing.width(self.board.pegs) <= area.width)
            .unwrap_or(tightest)
    }

    /// The columns that [`Self::draw`] would take of an area.
    pub(super) fn columns(&self, area: Rect) -> u16 {
        self.spacing(area).width(self.board.pegs)
    }

    /// Draws the board in the middle of an area.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let spacing = self.spacing(area);
        let step = spacing.rows;
        // A peg of the last row needs the row below it to fit a finger.
        let edge = u16::from(step < canvas.size.tap_rows());
        let mut fitting = area.height.saturating_sub(edge) / step;
        // A board that shows only some of its rows has a foot, or it would look cropped.
        if usize::from(fitting) < self.lines() && usize::from(fitting) > self.round.rows.len() + 1 {
            fitting = area.height.saturating_sub(1) / step;
        }
        let window = Cursor(self.round.rows.len()).window(self.lines(), fitting);
        // Going by the cursor alone could scroll a guess away while empty rows show.
        let window = if self.round.rows.len() < window.len() {
            0..window.len()
        } else {
            window
        };
        let pencil_foot = match self.pencil_rows() {
            0 => 0,
            rows => (self.round.rows.len() + 1).saturating_sub(window.start) as u16 * step + rows,
        };
        let board = area.middle(
            spacing.width(self.board.pegs),
            pencil_foot.max(window.len() as u16 * step + u16::from(step <= 2)),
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
        // Pencil marks take the place of the rows that are still empty.
        for index in window.filter(|&index| pencil_foot == 0 || index <= self.round.rows.len()) {
            let line = rest.take_top(step);
            self.draw_line(canvas, line, index, spacing);
            canvas.spot(Spot::Row(index), line.row(step / 2).pad(1, 0));
        }
        if pencil_foot > 0 && rest.height >= self.pencil_rows() {
            self.draw_pencil_marks(canvas, rest, spacing);
        }
    }

    /// Under each peg, the colours that it may still be.
    fn draw_pencil_marks(&self, canvas: &mut Canvas, mut area: Rect, spacing: Spacing) {
        canvas.line(area.take_left(NUMBER_COLUMNS), Ink::Text.span(" left"));
        let colours: Vec<u8> = (0..self.board.colours as u8).collect();
        for place in 0..self.board.pegs {
            let mut cell = area.take_left(spacing.peg_columns);
            cell.take_right(1);
            let sign = |&colour: &u8| {
                if self.ruled_out.contains(&(place, colour)) {
                    Ink::Dim.span("∙")
                } else {
                    swatch(colour)
                }
            };
            for line in colours.chunks(PENCIL_ACROSS) {
                canvas.centre(cell.take_top(1), Vec::from_iter(line.iter().map(sign)));
            }
        }
    }

    fn draw_line(&self, canvas: &mut Canvas, mut area: Rect, index: usize, spacing: Spacing) {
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
        let entering = open.and_then(|open| Some((open.cursor?, &open.held)));
        for (place, peg) in pegs.into_iter().enumerate() {
            let whole = area.take_left(spacing.peg_columns);
            let cell = Rect {
                width: whole.width.saturating_sub(1),
                ..whole
            };
            let Some((cursor, held)) = entering else {
                peg.draw(canvas, cell);
                continue;
            };
            let ends = match (cursor == place, held[place]) {
                (true, false) => Some(['[', ']']),
                (true, true) => Some(['[', '=']),
                (false, true) => Some(['=', '=']),
                (false, false) => None,
            };
            peg.draw_between(canvas, cell, ends);
            let height = whole.height.max(canvas.size.tap_rows());
            canvas.target(Rect { height, ..whole }, Action::Pick(place));
            if cursor == place {
                canvas.focus(cell.row(text_row).middle(1, 1).as_position(), false);
            }
        }
        let Some(mark) = mark else { return };
        let shown = if index + 1 == made {
            self.marked
        } else {
            self.board.pegs
        } as u8;
        let row = area.row(text_row);
        if mark.total() == 0 && usize::from(shown) >= self.board.pegs {
            return canvas.line(row, Ink::Text.span(" none"));
        }
        let black = mark.black.min(shown);
        let white = mark.white.min(shown - black);
        let marks = tray(
            canvas,
            Mark { black, white },
            self.board.pegs,
            spacing.mark_gap,
        );
        canvas.line(row, marks);
    }
}
