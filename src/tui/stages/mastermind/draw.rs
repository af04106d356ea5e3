//! How Mastermind looks: a board of numbered pegs.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{Pegboard, counters};
use crate::assets::Picture;
use crate::engine::{Game, Seat};
use crate::games::mastermind::{MOST_COLOURS, Mark, Mastermind, Mode, Phase, Row, digit};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::stages::Scene;
use crate::tui::widgets::{Cursor, art, tab};

const PEG_INKS: [Ink; MOST_COLOURS] = [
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

fn peg(colour: Option<u8>, width: u16) -> Span<'static> {
    let face = |symbol: char| format!("{symbol:^width$}", width = width.into());
    colour.map_or(Ink::Panel.chip(face('∙')), |colour| {
        PEG_INKS[usize::from(colour)].solid(face(digit(colour)))
    })
}

fn marks(mark: Mark, pegs: usize) -> Vec<Span<'static>> {
    let [black, white] = [mark.black, mark.white].map(usize::from);
    vec![
        Ink::Accent.bold("● ".repeat(black)),
        Ink::Text.bold("○ ".repeat(white)),
        Ink::Dim.span("∙ ".repeat(pegs - black - white)),
    ]
}

/// The places of a row's number, its pegs and its marks.
fn layout(mut row: Rect, pegs: usize, width: u16) -> (Rect, Vec<Rect>, Rect) {
    let number = row.take_left(4);
    let cells = (0..pegs).map(|_| row.take_left(width + 1).take_left(width)).collect();
    row.take_left(1);
    (number, cells, row)
}

fn draw_pegs(canvas: &mut Canvas, cells: &[Rect], colours: impl Iterator<Item = Option<u8>>) {
    for (&cell, colour) in cells.iter().zip(colours) {
        let peg = peg(colour, cell.width);
        canvas.fill(cell, peg.style);
        canvas.line(cell.row((cell.height - 1) / 2), peg);
    }
}

impl Pegboard {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Mastermind>) {
        let pegs = scene.game.board.pegs as u16;
        let width = [7, 5]
            .into_iter()
            .find(|width| pegs * (width + 3) + 5 + 9 * width < area.width + 8)
            .unwrap_or(3);
        let board = pegs * (width + 3) + 5;
        let mut area = area.middle(board + 40, area.height);
        self.draw_board(canvas, area.take_left(board), scene, width);
        area.take_left(if area.width > 30 { 3 } else { 1 });
        self.draw_side(
            canvas,
            area.middle(area.width, if area.height >= 36 { 32 } else { 19 }),
            scene,
        );
    }

    fn draw_entry(&self, canvas: &mut Canvas, cells: &[Rect], masked: bool) {
        draw_pegs(canvas, cells, self.slots.iter().map(|slot| slot.filter(|_| !masked)));
        for (place, &cell) in cells.iter().enumerate() {
            let middle = cell.row((cell.height - 1) / 2);
            if masked && self.slots[place].is_some() {
                canvas.centre(middle, Span::raw("*"));
            }
            let [left, right] = if place == self.cursor {
                ["[", if self.held[place] { "=" } else { "]" }]
            } else if self.held[place] {
                ["=", "="]
            } else {
                ["", ""]
            };
            canvas.line(middle, Span::raw(left));
            canvas.right(middle, Span::raw(right));
            canvas.target(cell, Action::Pick(place));
        }
    }

    fn draw_board(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        scene: &Scene<Mastermind>,
        width: u16,
    ) {
        let game = scene.game;
        let setting = scene.active && scene.game.phase == Phase::Setting;
        // Between rounds, the last board stays up until the next code is typed.
        let round = game
            .past
            .last()
            .filter(|_| game.phase == Phase::Setting && !setting)
            .unwrap_or(&game.round);
        let pegs = game.board.pegs;
        let lines = game.board.guesses as u16 + 1;
        let step = ((area.height + 1) / lines).clamp(1, 4);
        let window = Cursor(round.rows.len()).window(game.board.guesses, area.height - 2);
        area = area.middle(area.width, lines * step + u16::from(step == 1) - u16::from(step > 1));
        let next_row =
            |area: &mut Rect| layout(area.take_top(step).take_top((step - 1).max(1)), pegs, width);
        let (_, cells, label) = next_row(&mut area);
        match round.secret.filter(|_| game.past.last() == Some(round)) {
            _ if setting => self.draw_entry(canvas, &cells, true),
            Some(secret) => draw_pegs(canvas, &cells, secret.pegs().iter().copied().map(Some)),
            None => {
                for &cell in cells.iter() {
                    canvas.tint(cell, Ink::Border);
                    canvas.centre(cell.row((cell.height - 1) / 2), Span::raw("?"));
                }
            }
        }
        canvas.line(label.row((label.height - 1) / 2), Ink::Dim.span("code"));
        area.take_top(u16::from(step == 1));
        for index in window {
            let (number, cells, tail) = next_row(&mut area);
            let current = index == round.rows.len()
                && !matches!(game.phase, Phase::Over | Phase::Setting | Phase::Correcting);
            let middle = number.height.saturating_sub(1) / 2;
            canvas.line(
                number.row(middle),
                if current {
                    Ink::Accent.bold(format!("►{:>2}", index + 1))
                } else {
                    Ink::Dim.span(format!("{:>3}", index + 1))
                },
            );
            match (round.rows.get(index), game.phase) {
                (Some(Row { guess, mark }), _) => {
                    draw_pegs(canvas, &cells, guess.pegs().iter().copied().map(Some));
                    let shown = if index + 1 == round.rows.len() {
                        (scene.progress * pegs as f32) as usize
                    } else {
                        pegs
                    };
                    let black = mark.black.min(shown as u8);
                    canvas.line(
                        tail.row(middle),
                        marks(Mark { black, white: mark.white.min(shown as u8 - black) }, pegs),
                    );
                }
                (None, Phase::Marking(guess)) if current => {
                    draw_pegs(canvas, &cells, guess.pegs().iter().copied().map(Some))
                }
                (None, Phase::Guessing) if current && scene.active => {
                    self.draw_entry(canvas, &cells, false)
                }
                _ if step > 1 => draw_pegs(canvas, &cells, std::iter::repeat(None)),
                _ => {
                    for &cell in cells.iter() {
                        canvas.centre(cell, Ink::Border.span("∙"));
                    }
                }
            }
        }
    }

    fn draw_side(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<Mastermind>) {
        let game = scene.game;
        if area.height >= 30 {
            art(canvas, area.take_top(11), Picture::Mastermind);
        }
        let breaker = game.name(game.round.breaker);
        let counters = counters(game);
        let task = match game.phase {
            Phase::Setting if game.mode != Mode::Solo => {
                format!("{} sets the code.", game.name(game.setter()))
            }
            Phase::Marking(_) => "Think of a code, and mark this guess.".into(),
            Phase::Correcting => "No code fits those marks. Correct a row.".into(),
            _ => format!("{breaker} breaks the code."),
        };
        canvas.paragraph(
            &mut area,
            &task,
            if game.phase == Phase::Correcting { Ink::Bad } else { Ink::Accent },
        );
        canvas.paragraph(&mut area, &game.rules(), Ink::Dim);
        area.take_top(1);
        for (place, (label, ..)) in counters.iter().enumerate().filter(|_| scene.active) {
            let row = area.take_top(1);
            let value = format!(" ‹ {} › ", self.slots[place].unwrap_or(0));
            canvas.line(
                row,
                [Ink::Text.span(format!("{label:6}")), tab(value, place == self.cursor)],
            );
            canvas.target(row, Action::Pick(place));
        }
        if counters.is_empty() {
            let colours: Vec<u8> = (0..game.board.colours as u8).collect();
            for row in colours.chunks(if colours.len() * 4 <= area.width.into() {
                colours.len()
            } else {
                usize::from(area.width / 4).clamp(1, 5)
            }) {
                let mut line = area.take_top(1);
                for &colour in row {
                    let cell = line.take_left(4).take_left(3);
                    canvas.line(cell, peg(Some(colour), 3));
                    canvas.target(cell, Action::Digit(colour + 1));
                }
            }
        }
        area.take_top(1);
        canvas.line(area.take_top(1), [Ink::Accent.bold("● "), Ink::Dim.span("black: placed")]);
        canvas.line(area.take_top(2), [Ink::Text.bold("○ "), Ink::Dim.span("white: astray")]);
        for seat in [Seat(0), Seat(1)].into_iter().filter(|_| game.mode == Mode::Versus) {
            canvas.line(
                area.take_top(1),
                Ink::Text.span(format!(
                    "{}: {}",
                    game.name(seat),
                    crate::text::count(game.score(seat), "guess")
                )),
            );
        }
        area.take_top(u16::from(game.mode == Mode::Versus));
        canvas.log(area, &scene.log[scene.log.len().saturating_sub(1)..]);
    }
}

pub(super) fn result(canvas: &mut Canvas, area: Rect, game: &Mastermind) {
    let pegs = game.board.pegs;
    let rows = &game.round.rows;
    let width = pegs as u16 * 6 + 5;
    let step = 1 + u16::from(usize::from(area.height) >= 2 * rows.len());
    let per_column = usize::from(area.height / step).max(1);
    let columns = rows.len().div_ceil(per_column).clamp(1, usize::from(area.width / width).max(1));
    let first = rows.len().saturating_sub(columns * per_column);
    let places = area
        .middle(width * columns as u16, area.height)
        .split(columns)
        .into_iter()
        .flat_map(|column| column.rows().step_by(step.into()).take(per_column));
    for ((index, row), place) in rows.iter().enumerate().skip(first).zip(places) {
        let (number, cells, tail) = layout(place, pegs, 3);
        canvas.line(number, Ink::Dim.span(format!("{:>3}", index + 1)));
        draw_pegs(canvas, &cells, row.guess.pegs().iter().copied().map(Some));
        canvas.line(tail, marks(row.mark, pegs));
    }
}
