//! Draws a round that is over: its score and grid, beside the rivals' scores.

use std::cmp::Ordering;

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{TodayScreen, foot};
use crate::engine::Square;
use crate::menus::today;
use crate::session::RoundCard;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::command::Action;
use crate::tui::kit::{FACE_COLUMNS, FACE_ROWS, draw_centred, headline, portrait};
use crate::tui::look::Ink;
use crate::tui::size::Scale;
use crate::tui::widgets::square_ink;

const OWN_COLUMNS: u16 = 40;
const PLACES_COLUMNS: u16 = 14;
/// The six rivals and the player.
const PLACES_ROWS: u16 = 7;
/// A thing's name and points, and then its squares.
const TASK_ROWS: u16 = 2;

impl TodayScreen {
    pub(super) fn draw_result(&self, canvas: &mut Canvas, area: Rect, card: &RoundCard) {
        let area = area.pad(canvas.size.margin(), 0);
        let layout = if canvas.size.is_narrow() {
            Layout::vertical([Fill(1), Length(PLACES_ROWS)])
        } else {
            let columns = [Length(OWN_COLUMNS), Length(PLACES_COLUMNS)];
            let gap = if canvas.size.width >= Scale::Regular {
                8
            } else {
                4
            };
            Layout::horizontal(columns).spacing(gap).flex(Flex::Center)
        };
        let [own, rivals] = area.layout(&layout);
        self.draw_own(canvas, own, card);
        draw_rivals(canvas, rivals, card);
    }

    fn draw_own(&self, canvas: &mut Canvas, area: Rect, card: &RoundCard) {
        let today = &card.today;
        let mut last_words = foot(today, area.width);
        if !canvas.size.is_narrow() {
            last_words.extend(centred(Ink::Dim.span(today::lead(today)), area.width));
        }
        let task_rows = TASK_ROWS + u16::from(canvas.size.scale() >= Scale::Regular);
        let score_rows = if canvas.size.scale() >= Scale::Regular {
            5
        } else {
            4
        };
        let rows = [
            Length(score_rows),
            Max(1),
            Length(today.tasks.len() as u16 * task_rows),
            Max(u16::from(task_rows == TASK_ROWS)),
            Length(last_words.len() as u16),
        ];
        let [score, _, mut tasks, _, mut bottom] =
            area.layout(&Layout::vertical(rows).flex(Flex::Center));
        headline(canvas, score, &today.score_in_words(), Ink::Yellow);
        for (place, (&(task, state), story)) in today.tasks.iter().zip(&card.stories).enumerate() {
            let own = tasks.take_top(task_rows);
            canvas.target(own, Action::Pick(place));
            let name = if place == self.cursor.0 {
                Ink::Accent.bold(format!("► {}", task.name()))
            } else {
                Ink::Text.span(format!("  {}", task.name()))
            };
            let points = Ink::Text.span(state.in_words(task));
            let mut first = own.row(0);
            canvas.right(first.take_right(points.width() as u16), points);
            canvas.line(first, name);
            let mut second = own.row(1);
            second.take_left(2);
            canvas.line(second, squares(story, second.width));
        }
        canvas.lines(&mut bottom, last_words);
    }
}

/// Each square is as wide as the row has room for.
fn squares(story: &[Square], width: u16) -> Line<'static> {
    let each = usize::from(width) / story.len().max(1);
    let square = |&square: &Square| {
        let sign = square.ascii();
        let (face, gap) = match each {
            4.. => (format!(" {sign} "), " "),
            2.. => (sign.into(), " "),
            _ => (sign.into(), ""),
        };
        [square_ink(square).solid(face), Span::raw(gap)]
    };
    story.iter().flat_map(square).collect()
}

/// Draws everyone's score, with the face of the rival who is next to the player.
fn draw_rivals(canvas: &mut Canvas, area: Rect, card: &RoundCard) {
    let places = card.places();
    let [face, mut list] = if canvas.size.is_narrow() {
        let layout = Layout::horizontal([FACE_COLUMNS, PLACES_COLUMNS]).spacing(4);
        area.layout(&layout.flex(Flex::Center))
    } else {
        let layout = Layout::vertical([FACE_ROWS, PLACES_ROWS]).spacing(1);
        area.layout(&layout.flex(Flex::Center))
    };
    let own = places.iter().position(|(rival, _)| rival.is_none());
    let own = own.unwrap_or(0);
    let neighbour = places.get(own.checked_sub(1).unwrap_or(1)).copied();
    if let Some((Some(rival), score)) = neighbour {
        let outcome: Ordering = card.today.score().cmp(&score);
        draw_centred(canvas, face, portrait(rival, outcome));
    }
    let lines = places.into_iter().map(|(rival, score)| {
        let text =
            |name: &str| format!(" {}{score:>2} ", pad(name, usize::from(PLACES_COLUMNS) - 4));
        Line::from(match rival {
            Some(pictured) if neighbour == Some((rival, score)) => {
                Ink::Text.bold(text(pictured.name()))
            }
            Some(other) => Ink::Dim.span(text(other.name())),
            None => Ink::Accent.solid(text("You")),
        })
    });
    canvas.lines(&mut list, lines);
}
