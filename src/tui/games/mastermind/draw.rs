//! Draws Mastermind's play screen: the board, and a few words beside or below it.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;

use super::board::{BoardView, OpenRow};
use super::peg::{Peg, swatch, tray};
use super::{MastermindUi, counters};
use crate::engine::{Game, Seat, Spot};
use crate::games::mastermind::{Mark, Mastermind, Mode, Phase};
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, wrap, wrapped};
use crate::tui::command::Action;
use crate::tui::games::{Scene, Venue};
use crate::tui::look::Ink;
use crate::tui::widgets::{RIVAL_CARD, rival_card};

/// The columns beside the board: the fewest, and as many as are of use.
const LEAST_SIDE_COLUMNS: u16 = 20;
const MOST_SIDE_COLUMNS: u16 = 36;
const SIDE_GAP: u16 = 2;
const SIDE_ROWS: u16 = 16;
/// The columns of a colour to choose, with the gap after it.
const LEAST_SWATCH_COLUMNS: u16 = 4;
const MOST_SWATCH_COLUMNS: u16 = 6;
/// The columns of a number to enter, with its label.
const COUNTER_COLUMNS: u16 = 17;
const LABEL_COLUMNS: u16 = 6;

fn task(game: &Mastermind) -> String {
    match game.phase {
        Phase::Setting if game.mode != Mode::Solo => {
            format!("{} sets the code.", game.name(game.setter()))
        }
        Phase::Over => "That was the last guess.".into(),
        Phase::Marking(_) => "How close is this guess?".into(),
        Phase::Correcting => "No code fits. Correct a row.".into(),
        _ => format!("{} is guessing.", game.name(game.round.breaker)),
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
        let ruled_out = canvas.lit.iter().filter_map(|&spot| match spot {
            Spot::RuledOut { place, colour } => Some((place, colour)),
            _ => None,
        });
        let view = BoardView {
            ruled_out: ruled_out.collect(),
            board: game.board,
            round: ended.unwrap_or(&game.round),
            shows_code: ended.is_some() && !scene.is_moving(),
            open_row: self.open_row(scene),
            marked: (scene.progress * game.board.pegs as f32) as usize,
        };
        let whole = area;
        let area = area.pad(1, 0);
        let mut for_board = area;
        for_board.take_right(LEAST_SIDE_COLUMNS + SIDE_GAP);
        let columns = view.columns(for_board);
        if columns <= for_board.width && !canvas.size.is_narrow() {
            let layout = Layout::horizontal([Length(columns), Max(MOST_SIDE_COLUMNS)])
                .spacing(SIDE_GAP)
                .flex(Flex::Center);
            let [board, side] = area.layout(&layout);
            view.draw(canvas, board);
            let rival_rows = scene.rival.map_or(0, |_| RIVAL_CARD.height);
            let side = side.middle(side.width, SIDE_ROWS + rival_rows / 2);
            let (mut words, legend) = (words(scene, side.width), legend(canvas, side.width));
            words.push(Line::default());
            let rows = [
                Length(words.len() as u16),
                Fill(1),
                Length(legend.len() as u16),
            ];
            let [mut top, mut controls, mut foot] = side.layout(&Layout::vertical(rows));
            canvas.lines(&mut top, words);
            let palette_rows = swatch_rows(game, side.width) * canvas.size.tap_rows();
            if let Some(standing) = scene.rival
                && controls.height >= rival_rows + palette_rows
            {
                let card = controls.take_top(rival_rows).take_left(RIVAL_CARD.width);
                rival_card(canvas, card, standing);
            }
            self.draw_controls(canvas, controls, scene);
            return canvas.lines(&mut foot, legend);
        }
        let (words, legend) = (words(scene, area.width), legend(canvas, area.width));
        let control_rows = swatch_rows(game, area.width) * canvas.size.tap_rows();
        let rows = [
            Length(words.len() as u16),
            Fill(1),
            Length(u16::from(canvas.size.is_narrow())),
            Length(control_rows),
            Length(legend.len() as u16),
        ];
        let [mut top, board, _, controls, foot] = area.layout(&Layout::vertical(rows));
        canvas.lines(&mut top, words.into_iter().map(Line::centered));
        view.draw(
            canvas,
            Rect {
                x: whole.x,
                width: whole.width,
                ..board
            },
        );
        self.draw_controls(canvas, controls, scene);
        let columns = legend.iter().map(Line::width).max().unwrap_or(0) as u16;
        canvas.lines(&mut foot.middle(columns, foot.height), legend);
    }

    fn draw_controls(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Mastermind>) {
        if counters(scene.game).is_empty() {
            draw_palette(canvas, area, scene.game);
        } else if scene.active {
            self.draw_counters(canvas, area, scene.game);
        }
    }

    /// One below another, or side by side where there are no rows for that.
    fn draw_counters(&self, canvas: &mut Canvas, area: Rect, game: &Mastermind) {
        let counters = counters(game);
        let count = counters.len();
        let step = (area.height / count as u16).min(2);
        let layout = if step >= canvas.size.tap_rows() {
            Layout::vertical(vec![step; count])
        } else {
            Layout::horizontal(vec![Max(COUNTER_COLUMNS); count]).spacing(1)
        };
        let places = area.layout_vec(&layout.flex(Flex::Center));
        for (place, ((label, ..), own)) in counters.iter().zip(places).enumerate() {
            let number = self.slots[place].unwrap_or(0);
            let value = |text: String| {
                if place == self.cursor {
                    Ink::Accent.solid(text)
                } else {
                    Ink::Text.bold(text)
                }
            };
            let mut own = { own }.take_left(COUNTER_COLUMNS);
            canvas.target(own, Action::Pick(place));
            if canvas.size.is_for_fingers() {
                canvas.target(own.split(2)[0], Action::Look(place));
                let columns = own.width.saturating_sub(LABEL_COLUMNS) / 2;
                canvas.key(own.take_left(columns), Ink::Border.solid("-"));
                canvas.key(own.take_right(columns), Ink::Border.solid("+"));
                canvas.centre(own, Ink::Text.span(*label));
                canvas.centre(own.row(1), value(format!(" {number} ")));
            } else {
                canvas.line(own.take_left(LABEL_COLUMNS), Ink::Text.span(*label));
                canvas.line(own, value(format!("‹ {number} ›")));
                canvas.target(own.take_left(1), Action::Look(place));
            }
        }
    }
}

/// What is to be done, and the score or the rule about repeats.
fn words(scene: &Scene<Mastermind>, width: u16) -> Vec<Line<'static>> {
    let game = scene.game;
    let ink = if game.phase == Phase::Correcting {
        Ink::Bad
    } else {
        Ink::Accent
    };
    let score = |seat: Seat| format!("{}: {}", game.name(seat), count(game.score(seat), "guess"));
    let most = game.board.guesses;
    let tries = format!("Guess {} of {most}", most.min(game.round.rows.len() + 1));
    let repeats = if game.board.repeats {
        "Colours may repeat."
    } else {
        "No colour repeats."
    };
    let about: Vec<String> = match game.mode {
        Mode::Versus => [Seat(0), Seat(1)].map(score).into(),
        _ if game.phase == Phase::Over => Vec::new(),
        // A puzzle has one try, however many rows are left.
        _ if scene.venue == Venue::Puzzle => vec![repeats.into()],
        _ => vec![format!("{tries}. {repeats}")],
    };
    let mut lines = wrapped(ink.span(task(game)), width);
    lines.extend(
        about
            .into_iter()
            .flat_map(|line| wrapped(Ink::Dim.span(line), width)),
    );
    lines
}

/// What each mark means.
fn legend(canvas: &Canvas, width: u16) -> Vec<Line<'static>> {
    let meanings = [
        (
            Mark { black: 1, white: 0 },
            "black: right colour, right place",
        ),
        (
            Mark { black: 0, white: 1 },
            "white: right colour, wrong place",
        ),
    ];
    let mut lines: Vec<Line> = Vec::new();
    for (mark, meaning) in meanings {
        let mut lead = tray(canvas, mark, 1, " ");
        let indent = lead.width();
        for words in wrap(meaning, width.saturating_sub(indent as u16 + 1)) {
            lead.push_span(Ink::Dim.span(format!(" {words}")));
            lines.push(std::mem::replace(&mut lead, " ".repeat(indent).into()));
        }
    }
    lines
}

fn swatch_rows(game: &Mastermind, width: u16) -> u16 {
    (game.board.colours as u16).div_ceil((width / LEAST_SWATCH_COLUMNS).max(1))
}

fn draw_palette(canvas: &mut Canvas, area: Rect, game: &Mastermind) {
    let rows = swatch_rows(game, area.width);
    let across = (game.board.colours as u16).div_ceil(rows);
    let columns = (area.width / across).min(MOST_SWATCH_COLUMNS);
    let step = (area.height / rows).clamp(1, 2);
    let mut area = area.middle(across * columns, step * rows);
    let all: Vec<u8> = (0..game.board.colours as u8).collect();
    for line in all.chunks(across.into()) {
        let mut row = area.take_top(step);
        for &colour in line {
            let whole = row.take_left(columns);
            canvas.key(
                Rect {
                    width: whole.width.saturating_sub(1),
                    ..whole
                },
                swatch(colour),
            );
            canvas.target(whole, Action::Digit(colour + 1));
        }
    }
}
