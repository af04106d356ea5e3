//! Draws Mastermind's play screen and its ending: the board, and the current row enlarged.

use ratatui::layout::Rect;

use super::board::BoardView;
use super::peg::{Peg, draw_mark_pegs};
use super::{MastermindUi, counters};
use crate::engine::{Game, Seat, Wording};
use crate::games::mastermind::{Mark, Mastermind, Mode, Phase, Round};
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::games::{EndScene, Scene};
use crate::tui::kit::{Bitmap, Sky};
use crate::tui::look::Ink;
use crate::tui::widgets::tab;

/// The parts of the panel beside the board.
struct Areas {
    task: Rect,
    row: Rect,
    choices: Rect,
    marks: Rect,
    legend: Rect,
}

impl Areas {
    fn of(canvas: &Canvas, mut area: Rect) -> Self {
        let size = canvas.size;
        let task = area.take_top(size.pick([4, 4, 3, 3]));
        let legend = area.take_bottom(size.pick([4, 3, 4, 4]));
        let marks = area.take_bottom(size.pick([1, 3, 6, 9]));
        let choices = area.take_bottom(size.pick([4, 4, 7, 11]));
        Self {
            task,
            row: area,
            choices,
            marks,
            legend,
        }
    }
}

fn task(game: &Mastermind) -> String {
    match game.phase {
        Phase::Setting if game.mode != Mode::Solo => {
            format!("{} sets the code.", game.name(game.setter()))
        }
        Phase::Marking(_) => "Mark this guess at your code.".into(),
        Phase::Correcting => "No code fits. Correct a row.".into(),
        _ => format!("{} breaks the code.", game.name(game.round.breaker)),
    }
}

impl MastermindUi {
    /// The pegs of the row that is being entered or marked.
    fn current(&self, scene: &Scene<Mastermind>) -> Option<Vec<Peg>> {
        let slots = self.slots.iter().copied();
        match scene.game.phase {
            Phase::Marking(guess) => Some(guess.pegs().iter().copied().map(Peg::Colour).collect()),
            Phase::Guessing if scene.active => Some(slots.map(Peg::of).collect()),
            Phase::Setting if scene.active => Some(
                slots
                    .map(|slot| slot.map_or(Peg::Empty, |_| Peg::Covered('*')))
                    .collect(),
            ),
            _ => None,
        }
    }

    pub(super) fn draw_all(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<Mastermind>) {
        let game = scene.game;
        // Between rounds, the last board stays up until the next code is typed.
        let is_between_rounds = matches!(game.phase, Phase::Setting | Phase::Over) && !scene.active;
        let ended = if is_between_rounds {
            game.past.last()
        } else {
            None
        };
        let round = ended.unwrap_or(&game.round);
        let current = self.current(scene);
        let marked = (scene.progress * game.board.pegs as f32) as usize;
        let on_board = if game.phase == Phase::Setting {
            None
        } else {
            current.clone()
        };
        BoardView {
            board: game.board,
            round,
            shows_code: ended.is_some(),
            current: on_board,
            marked,
        }
        .draw(canvas, &mut area);
        let mut areas = Areas::of(canvas, area.pad(1, 0));
        canvas.paragraph(
            &mut areas.task,
            &task(game),
            if game.phase == Phase::Correcting {
                Ink::Bad
            } else {
                Ink::Accent
            },
        );
        let score =
            |seat: Seat| format!("{}: {}", game.name(seat), count(game.score(seat), "guess"));
        let about = if game.mode == Mode::Versus {
            [Seat(0), Seat(1)].map(score).join(", ")
        } else {
            game.rules()
        };
        canvas.paragraph(&mut areas.task, &about, Ink::Dim);
        let last = round
            .rows
            .last()
            .map(|row| row.guess.pegs().iter().copied().map(Peg::Colour).collect());
        let is_entering = scene.active && counters(game).is_empty();
        self.draw_row(
            canvas,
            areas.row,
            &current
                .or(last)
                .unwrap_or(vec![Peg::Covered('?'); game.board.pegs]),
            is_entering,
        );
        if counters(game).is_empty() {
            draw_palette(canvas, areas.choices, game.board.colours);
        } else if scene.active {
            self.draw_counters(canvas, areas.choices, game);
        }
        self.draw_marks(canvas, &areas, scene, round, marked);
    }

    fn draw_row(&self, canvas: &mut Canvas, mut area: Rect, pegs: &[Peg], is_entering: bool) {
        let mut backdrop = Bitmap::over(area, canvas.look);
        let sky = Sky::of(canvas.shade(Ink::Accent));
        backdrop.gradient(0..backdrop.height(), sky.0, sky.1);
        backdrop.draw(canvas);
        let size = (area.width / pegs.len() as u16).saturating_sub(1);
        area = area.middle(area.width, size.div_ceil(2) + 1);
        for (place, (peg, mut cell)) in pegs
            .iter()
            .zip(area.columns_apart(pegs.len(), 1))
            .enumerate()
        {
            let below = cell.take_bottom(1);
            peg.draw(canvas, cell);
            if is_entering {
                let held = if self.held[place] { "held" } else { "" };
                let label = if place == self.cursor {
                    Ink::Accent.solid(format!("▲{held}"))
                } else {
                    Ink::Text.span(held)
                };
                canvas.centre(below, label);
                canvas.target(cell, Action::Pick(place));
            }
        }
    }

    fn draw_counters(&self, canvas: &mut Canvas, area: Rect, game: &Mastermind) {
        let counters = counters(game);
        let step = (area.height / counters.len() as u16).clamp(1, 2);
        let mut area = area.middle(14, step * counters.len() as u16);
        for (place, (label, ..)) in counters.iter().enumerate() {
            let row = area.take_top(step);
            let value = format!(" ‹ {} › ", self.slots[place].unwrap_or(0));
            canvas.line(
                row,
                [
                    Ink::Text.span(format!("{label:6}")),
                    tab(value, place == self.cursor),
                ],
            );
            canvas.target(row, Action::Pick(place));
        }
    }

    /// Draws the last row's marks, or the marks being entered, with a legend.
    fn draw_marks(
        &self,
        canvas: &mut Canvas,
        areas: &Areas,
        scene: &Scene<Mastermind>,
        round: &Round,
        marked: usize,
    ) {
        let pegs = scene.game.board.pegs;
        let (lead, mark) = match (&self.slots[..], round.rows.last()) {
            ([.., Some(black), Some(white)], _)
                if scene.active && !counters(scene.game).is_empty() =>
            {
                (
                    "Your marks".into(),
                    Some(Mark {
                        black: *black,
                        white: *white,
                    }),
                )
            }
            (_, Some(row)) => (
                format!("Row {}, {}", round.rows.len(), row.guess),
                Some(row.mark),
            ),
            _ => ("Each guess gets marks".into(), None),
        };
        let tray = areas.marks.middle(
            pegs as u16 * (2 * areas.marks.height).max(3),
            areas.marks.height,
        );
        draw_mark_pegs(canvas, tray, mark.unwrap_or_default(), pegs, marked);
        let [black, white] = match mark {
            Some(mark) if marked == pegs => {
                [mark.black, mark.white].map(|count| format!("{count} "))
            }
            _ => [String::new(), String::new()],
        };
        let mut legend = areas.legend.middle(areas.legend.width, 3);
        canvas.centre(legend.take_top(1), Ink::Text.bold(lead));
        canvas.centre(
            legend.take_top(1),
            Ink::Dim.span(format!("{black}black: right place")),
        );
        canvas.centre(legend, Ink::Dim.span(format!("{white}white: wrong place")));
    }
}

fn draw_palette(canvas: &mut Canvas, area: Rect, colours: usize) {
    let per_row = if colours * 4 <= area.width.into() {
        colours
    } else {
        colours.div_ceil(2)
    };
    let rows = colours.div_ceil(per_row) as u16;
    let step =
        (area.height.saturating_sub(2) / rows).clamp(1, (area.width / per_row as u16 / 2).max(1));
    let mut area = area.middle(per_row as u16 * (2 * step + 2).max(4), step * rows);
    let cells = (0..rows).flat_map(|_| area.take_top(step).columns_apart(per_row, 1));
    for (colour, cell) in (0..colours as u8).zip(cells.collect::<Vec<Rect>>()) {
        Peg::Colour(colour).draw(canvas, cell);
        canvas.target(cell, Action::Digit(colour + 1));
    }
}

pub(super) fn ending(canvas: &mut Canvas, mut area: Rect, finish: &EndScene<Mastermind>) {
    let game = finish.game;
    BoardView {
        board: game.board,
        round: &game.round,
        shows_code: true,
        current: None,
        marked: game.board.pegs,
    }
    .draw(canvas, &mut area);
    area.take_left(1);
    let title: String = match game.mode {
        _ if finish.resigned => "Game over".into(),
        Mode::Versus => format!("{} - {}", game.score(Seat(0)), game.score(Seat(1))),
        _ if game.is_broken(&game.round) => "Cracked!".into(),
        _ => "Unbroken".into(),
    };
    finish.banner(title, game.report()).draw_tall(canvas, area);
}
