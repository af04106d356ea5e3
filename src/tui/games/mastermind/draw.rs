//! Draws Mastermind's play screen and its ending: the board, and a few words beside it.

use ratatui::layout::Rect;

use super::board::{BoardView, OpenRow};
use super::peg::{Peg, mark_signs, tray_edge};
use super::{MastermindUi, counters};
use crate::engine::{Game, Seat, Wording};
use crate::games::mastermind::{Mark, Mastermind, Mode, Phase};
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::games::{EndScene, Scene};
use crate::tui::look::Ink;
use crate::tui::size::Size;
use crate::tui::widgets::tab;

/// The columns beside the board: the fewest, and as many as are of use.
const SIDE_COLUMNS: (u16, u16) = (14, 28);
const SIDE_ROWS: u16 = 17;
const SWATCH_COLUMNS: u16 = 4;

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
    fn open_row(&self, scene: &Scene<Mastermind>) -> Option<OpenRow> {
        let slots = self.slots.iter().copied();
        let entering = |pegs: Vec<Peg>| OpenRow {
            pegs,
            cursor: Some(self.cursor),
            held: self.held.into(),
            mark: None,
        };
        match scene.game.phase {
            Phase::Marking(guess) => {
                let mark = match self.slots[..] {
                    [Some(black), Some(white)] if scene.active => Some(Mark { black, white }),
                    _ => None,
                };
                Some(OpenRow {
                    pegs: guess.pegs().iter().copied().map(Peg::Colour).collect(),
                    cursor: None,
                    held: Vec::new(),
                    mark,
                })
            }
            Phase::Guessing if scene.active => Some(entering(slots.map(Peg::of).collect())),
            Phase::Setting if scene.active => Some(entering(
                slots
                    .map(|slot| slot.map_or(Peg::Empty, |_| Peg::Covered('*')))
                    .collect(),
            )),
            _ => None,
        }
    }

    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Mastermind>) {
        let game = scene.game;
        // Between rounds, the last board stays up until the next code is typed.
        let is_between_rounds = matches!(game.phase, Phase::Setting | Phase::Over) && !scene.active;
        let ended = if is_between_rounds {
            game.past.last()
        } else {
            None
        };
        let view = BoardView {
            board: game.board,
            round: ended.unwrap_or(&game.round),
            shows_code: ended.is_some() && !scene.is_moving(),
            open_row: self.open_row(scene),
            marked: (scene.progress * game.board.pegs as f32) as usize,
        };
        let gap: u16 = if canvas.size == Size::Compact { 2 } else { 4 };
        let mut area = area.pad(1, 0);
        let columns = view.columns(area, SIDE_COLUMNS.0 + gap) + gap + SIDE_COLUMNS.1;
        area = area.middle(columns, area.height);
        view.draw(canvas, &mut area, SIDE_COLUMNS.0 + gap);
        area.take_left(gap);
        self.draw_side(canvas, area.middle(area.width, SIDE_ROWS), scene);
    }

    fn draw_side(&self, canvas: &mut Canvas, mut area: Rect, scene: &Scene<Mastermind>) {
        let game = scene.game;
        let [black, white, _] = mark_signs(canvas);
        for (sign, meaning) in [
            (white, "white: right colour, wrong place"),
            (black, "black: right colour, right place"),
        ] {
            let lines = wrap(meaning, area.width.saturating_sub(4));
            let mut place = area.take_bottom(lines.len() as u16);
            canvas.line(place.take_left(4), [tray_edge(canvas), sign]);
            canvas.lines(place, lines, Ink::Dim);
        }
        area.take_bottom(1);
        canvas.paragraph(
            &mut area,
            &task(game),
            if game.phase == Phase::Correcting {
                Ink::Bad
            } else {
                Ink::Accent
            },
        );
        let score =
            |seat: Seat| format!("{}: {}", game.name(seat), count(game.score(seat), "guess"));
        let about = match game.mode {
            Mode::Versus => [Seat(0), Seat(1)].map(score).join("\n"),
            _ if game.board.repeats => "Colours may repeat.".into(),
            _ => "No colour repeats.".into(),
        };
        canvas.paragraph(&mut area, &about, Ink::Dim);
        if counters(game).is_empty() {
            draw_palette(canvas, area, game.board.colours);
        } else if scene.active {
            self.draw_counters(canvas, area, game);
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
}

fn draw_palette(canvas: &mut Canvas, area: Rect, colours: usize) {
    let rows = colours.div_ceil(usize::from((area.width + 1) / SWATCH_COLUMNS).max(1));
    let step: u16 = if usize::from(area.height) > 2 * rows {
        2
    } else {
        1
    };
    let mut area = area.middle(area.width, step * rows as u16);
    let all: Vec<u8> = (0..colours as u8).collect();
    for line in all.chunks(colours.div_ceil(rows)) {
        let mut row = area.take_top(step).row(0);
        for &colour in line {
            let cell = row.take_left(SWATCH_COLUMNS).take_left(SWATCH_COLUMNS - 1);
            Peg::Colour(colour).draw(canvas, cell);
            canvas.target(cell, Action::Digit(colour + 1));
        }
    }
}

pub(super) fn ending(canvas: &mut Canvas, mut area: Rect, finish: &EndScene<Mastermind>) {
    let game = finish.game;
    let view = BoardView {
        board: game.board,
        round: &game.round,
        shows_code: true,
        open_row: None,
        marked: game.board.pegs,
    };
    view.draw(canvas, &mut area, SIDE_COLUMNS.1 + 4);
    area.take_left(2);
    let title: String = match game.mode {
        _ if finish.resigned => "Game over".into(),
        Mode::Versus => format!("{} - {}", game.score(Seat(0)), game.score(Seat(1))),
        _ if game.is_broken(&game.round) => "Cracked!".into(),
        _ => "Unbroken".into(),
    };
    let report = if game.mode == Mode::Versus {
        game.report()
    } else {
        Vec::new()
    };
    finish.banner(title, report).draw_tall(canvas, area);
}
