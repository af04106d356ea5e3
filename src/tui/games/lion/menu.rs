//! Draws the foot of the board: how near the storm is, and the turn menu or what is going on.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::{AnimationState, Choice, LionUi};
use crate::engine::Game;
use crate::games::lion::{Lion, Phase};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::Action;
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// The entries in each row of a narrow window's turn menu.
const ACROSS: usize = 3;
const BUTTON_MARGINS: u16 = 6;

fn storm_rows(game: &Lion, size: Size) -> u16 {
    u16::from(game.is_together()) * if size.is_narrow() { 4 } else { 2 }
}

pub(super) fn rows(game: &Lion, size: Size) -> u16 {
    let has_two_rows = size.is_narrow() && !game.pages().is_empty();
    storm_rows(game, size) + size.tap_rows() * (1 + u16::from(has_two_rows))
}

impl LionUi {
    pub(super) fn draw_menu(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        scene: &Scene<Lion>,
        animation: &AnimationState,
    ) {
        let game = scene.game;
        let storm = area.take_top(storm_rows(game, canvas.size));
        if let Some(words) = animation.storm_in_words(scene) {
            canvas.lines_in_middle(storm, centred(Ink::Text.span(words), area.width));
        }
        let (ink, name) = (SEAT_INKS[animation.seat.0], game.name(animation.seat));
        let turn = ink.bold(match animation.spin {
            Some((spin, 1.0)) if !game.pages().is_empty() && !game.shows_trails() => {
                format!("{name} spins a {spin}")
            }
            _ => format!("{name}'s turn"),
        });
        match (scene.active, game.pages().is_empty()) {
            (false, _) if game.race.phase == Phase::Over && !scene.is_moving() => {}
            (false, true) => canvas.centre(area, turn),
            (false, false) => canvas.line(area, turn),
            (true, true) => {
                let label = ink.solid(format!("► Spin, {name}!"));
                let place = area.middle(label.width() as u16 + BUTTON_MARGINS, area.height);
                canvas.button(place, label, Action::Pick(0));
            }
            (true, false) if canvas.size.is_narrow() => {
                self.draw_keys(canvas, area, &self.choices(game))
            }
            (true, false) => self.draw_entries(canvas, area, &self.choices(game), turn),
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas, area: Rect, choices: &[Choice]) {
        let rows: [Rect; 2] = area.layout(&Layout::vertical([Fill(1); 2]));
        let keys = rows
            .into_iter()
            .flat_map(|row| row.columns_apart(ACROSS, 1));
        for ((place, choice), key) in choices.iter().enumerate().zip(keys) {
            let text = format!("{} {}", choice.key, choice.name);
            let label = if place == self.cursor.0 {
                Ink::Accent.solid(format!("►{text}"))
            } else {
                Ink::Border.chip(text)
            };
            canvas.button(key, label, Action::Pick(place));
        }
    }

    /// Draws the entries from the right, and whose turn it is in any room that they leave.
    fn draw_entries(&self, canvas: &mut Canvas, mut row: Rect, choices: &[Choice], turn: Span) {
        let label = |(place, choice): (usize, &Choice)| {
            let text = format!("{} {} ", choice.key, choice.name);
            if place == self.cursor.0 {
                Ink::Accent.solid(format!("►{text}"))
            } else {
                Ink::Dim.span(format!(" {text}"))
            }
        };
        let mut labels: Vec<(usize, Span)> =
            choices.iter().enumerate().map(label).enumerate().collect();
        // A row that is too long loses the end that is away from the highlight.
        while labels.iter().map(|(_, label)| label.width()).sum::<usize>() > row.width.into() {
            let is_first_chosen = labels[0].0 == self.cursor.0;
            labels.remove(if is_first_chosen { labels.len() - 1 } else { 0 });
        }
        for (place, label) in labels.into_iter().rev() {
            let cell = row.take_right(label.width() as u16);
            if place == self.cursor.0 {
                canvas.focus(cell.as_position(), false);
            }
            canvas.line(cell, label);
            canvas.target(cell, Action::Pick(place));
        }
        // The panels show whose turn it is too.
        if turn.width() <= row.width.into() {
            canvas.line(row, turn);
        }
    }
}
