//! Draws the end of a game of Mastermind.

use ratatui::layout::{Flex, Layout, Rect};

use super::board::BoardView;
use super::peg::Peg;
use crate::engine::{Seat, Wording};
use crate::games::mastermind::{Mastermind, Mode};
use crate::tui::canvas::Canvas;
use crate::tui::games::end_scene::draw_sentences;
use crate::tui::games::{EndPage, EndScene};

/// The columns and rows of each peg of the code.
const PEG_COLUMNS: u16 = 5;
const PEG_ROWS: u16 = 3;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, finish: &EndScene<Mastermind>) {
    let game = finish.game;
    match finish.page {
        EndPage::Result => draw_result(canvas, area, finish),
        EndPage::Story(_) => draw_sentences(canvas, area, &game.report()),
        EndPage::Figures => {
            let view = BoardView {
                board: game.board,
                round: &game.round,
                shows_code: true,
                open_row: None,
                marked: game.board.pegs,
                ruled_out: Vec::new(),
            };
            view.draw(canvas, area);
        }
    }
}

fn draw_result(canvas: &mut Canvas, area: Rect, finish: &EndScene<Mastermind>) {
    let game = finish.game;
    let title: String = match game.mode {
        _ if finish.resigned => "Game over".into(),
        Mode::Versus => {
            let [one, other] = [Seat(0), Seat(1)].map(|seat| game.score(seat));
            format!("{} - {}", one.min(other), one.max(other))
        }
        _ if game.is_broken(&game.round) => "Cracked!".into(),
        _ => "Not today".into(),
    };
    let code = game.round.secret.filter(|_| game.mode != Mode::Versus);
    let mut banner = finish.banner(title);
    banner.foot_rows = code.map_or(0, |_| PEG_ROWS);
    let [picture, foot] = banner.draw(canvas, area);
    finish.draw_trophy(canvas, picture);
    if let Some(code) = code {
        let layout = Layout::horizontal(vec![PEG_COLUMNS; code.pegs().len()])
            .spacing(1)
            .flex(Flex::Center);
        for (cell, &colour) in foot.layout_vec(&layout).into_iter().zip(code.pegs()) {
            Peg::Colour(colour).draw(canvas, cell);
        }
    }
}
