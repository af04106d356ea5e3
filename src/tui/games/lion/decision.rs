//! Draws the turn menu, and the answers to a question.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Choice, LionUi};
use crate::engine::{Game, Seat};
use crate::games::lion::{Lion, Move, Phase};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::look::Ink;

/// The columns of a row besides its name and its terms: the cursor, the key and the gaps.
const MARGINS: u16 = 6;
const LONGEST_NAME: usize = 24;

impl LionUi {
    /// Draws the choice of how far to go.
    pub(super) fn draw_moves(&self, canvas: &mut Canvas, mut area: Rect, game: &Lion) {
        canvas.line(
            area.take_top(1),
            SEAT_INKS[game.race.seat.0].bold(game.question()),
        );
        self.draw_list(canvas, area, game);
    }

    pub(super) fn draw_answers(&self, canvas: &mut Canvas, mut area: Rect, game: &Lion) {
        area.take_top(u16::from(area.height > 5));
        if !game.wants_typing() {
            return self.draw_list(canvas, area, game);
        }
        self.answer
            .draw(canvas, area.take_top(1).take_left(36), false);
        if game.race.options(&game.course).contains(&Move::Clue) {
            canvas.line(
                area,
                Ink::Dim.span(format!("A clue: {}", game.terms(&Move::Clue))),
            );
        }
    }

    /// Draws the choices. If they do not all fit, the list scrolls to show the highlighted one.
    fn draw_list(&self, canvas: &mut Canvas, mut area: Rect, game: &Lion) {
        let choices = self.choices(game);
        let closed = game.closed_ways();
        let widths = choices
            .iter()
            .map(|choice| choice.name.width())
            .chain(closed.iter().map(|(name, _)| name.width()));
        let names = widths.max().unwrap_or(0).min(LONGEST_NAME);
        let room = area.width.saturating_sub(names as u16 + MARGINS);
        let rows = |choice: &Choice| wrap(&choice.terms, room).len().max(1);
        let chosen = self.cursor.0.min(choices.len().saturating_sub(1));
        let fits = |&first: &usize| {
            choices
                .iter()
                .take(chosen + 1)
                .skip(first)
                .map(rows)
                .sum::<usize>()
                <= area.height.into()
        };
        let first = (0..chosen).find(fits).unwrap_or(chosen);
        for (place, choice) in choices.iter().enumerate().skip(first) {
            let mut row = area.take_top(rows(choice) as u16);
            canvas.target(row, Action::Pick(place));
            let key: String = if choice.name.is_empty() || choice.key > 9 {
                " ".into()
            } else {
                choice.key.to_string()
            };
            let label = format!("{key} {} ", pad(&choice.name, names));
            if place == chosen {
                canvas.focus(row.as_position(), false);
            }
            canvas.line(
                row.take_left(names as u16 + MARGINS),
                if place == chosen {
                    Ink::Accent.solid(format!("► {label}"))
                } else {
                    Ink::Text.span(format!("  {label}"))
                },
            );
            canvas.paragraph(
                &mut row,
                &choice.terms,
                if place == chosen { Ink::Text } else { Ink::Dim },
            );
        }
        for (name, need) in closed {
            canvas.line(
                area.take_top(1),
                Ink::Dim.span(format!("  - {}  {need}", pad(name, names))),
            );
        }
    }

    /// Draws one row: whose turn it is, and the turn menu if it is open.
    pub(super) fn draw_menu(
        &self,
        canvas: &mut Canvas,
        mut row: Rect,
        scene: &Scene<Lion>,
        seat: Seat,
    ) {
        let game = scene.game;
        let choices = self.choices(game);
        for (place, choice) in choices.iter().enumerate().rev().filter(|_| scene.active) {
            let text = format!("{} {}", choice.key, choice.name);
            let is_chosen = place == self.cursor.0;
            let label = if is_chosen {
                Ink::Accent.solid(format!("►{text} "))
            } else {
                Ink::Dim.span(format!(" {text} "))
            };
            let cell =
                row.take_right(label.width() as u16 - u16::from(row.width < 60 && !is_chosen));
            if is_chosen {
                canvas.focus(cell.as_position(), false);
            }
            canvas.line(cell, label);
            canvas.target(cell, Action::Pick(place));
        }
        if game.race.phase != Phase::Over {
            let name = clip(
                game.name(seat),
                usize::from(row.width).saturating_sub(7).max(3),
            );
            canvas.line(row, SEAT_INKS[seat.0].bold(format!("{name}'s turn")));
        }
    }
}
