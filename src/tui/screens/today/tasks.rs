//! Draws a round that is still being played: a card for each of its three things.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};

use super::{TodayScreen, foot};
use crate::menus::today;
use crate::session::{Task, TaskState, Today};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::Action;
use crate::tui::kit::{Sky, cover, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::Scale;

/// The rows under a card's picture: its name and its state, with padding.
const LABEL_ROWS: u16 = 4;
/// A picture that is beside its label, in a narrow window.
const PICTURE_COLUMNS: u16 = 16;
const PICTURE_ROWS: u16 = 6;

impl TodayScreen {
    pub(super) fn draw_tasks(&self, canvas: &mut Canvas, area: Rect, today: &Today) {
        let tasks = today.tasks.len();
        let (columns, card_rows, gap): (u16, u16, u16) = match canvas.size.scale() {
            Scale::Narrow => (38, tasks as u16 * PICTURE_ROWS, 0),
            Scale::Compact => (58, 7 + LABEL_ROWS, 1),
            Scale::Regular => (74, 10 + LABEL_ROWS, 2),
            Scale::Large | Scale::Huge => (104, 12 + LABEL_ROWS, 4),
        };
        let words = today::lead(today);
        let area = area.middle(columns, area.height);
        let lead = centred(Ink::Text.bold(words), area.width);
        let last_words = foot(today, area.width);
        let rows = [
            Length(lead.len() as u16),
            Max(1),
            Length(card_rows),
            Max(1),
            Length(last_words.len() as u16),
        ];
        let [mut top, _, cards, _, mut bottom] =
            area.layout(&Layout::vertical(rows).flex(Flex::Center));
        canvas.lines(&mut top, lead);
        let places = if canvas.size.is_narrow() {
            cards.layout_vec(&Layout::vertical(vec![Fill(1); tasks]))
        } else {
            cards.columns_apart(tasks, gap)
        };
        for (place, (card, task)) in places.into_iter().zip(today.tasks).enumerate() {
            self.draw_task(canvas, card, place, task);
        }
        canvas.lines(&mut bottom, last_words);
    }

    fn draw_task(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        place: usize,
        (task, state): (Task, TaskState),
    ) {
        let picture = task.game().guide().art;
        let ink = Ink::of_picture(picture);
        canvas.target(area, Action::Pick(place));
        canvas.tint(area, Ink::Panel);
        let beside = area.width.saturating_sub(PICTURE_COLUMNS);
        // One below another, the pictures take turns at each side so that they do not touch.
        let label = if canvas.size.is_narrow() && place == 1 {
            area.take_left(beside)
        } else if canvas.size.is_narrow() {
            area.take_right(beside)
        } else {
            area.take_bottom(LABEL_ROWS)
        }
        .pad(1, 0);
        let sky = if place == self.cursor.0 {
            Sky::of(canvas.shade(ink))
        } else {
            Sky::PLAIN
        };
        figures_on_sky(canvas, area, sky, &[cover(picture)]);
        let name = task.name();
        let name = if place == self.cursor.0 {
            ink.solid(format!("► {name}"))
        } else {
            Ink::Text.bold(name)
        };
        let words = state.in_words(task);
        let state = if state.is_done() {
            Ink::Good.span(format!("● {words}"))
        } else {
            Ink::Dim.span(format!("○ {words}"))
        };
        let lines = [name, state]
            .map(|text| centred(text, label.width))
            .concat();
        canvas.lines_in_middle(label, lines);
    }
}
