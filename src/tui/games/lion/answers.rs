//! Draws the answers to a question.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::LionUi;
use crate::games::lion::{Lion, Move, Phase};
use crate::menus::FrontEnd;
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::Action;
use crate::tui::games::SEAT_INKS;
use crate::tui::look::Ink;
use crate::tui::size::Size;
use crate::tui::widgets::scroll_marks;

/// The columns of a row besides its name and its terms: the cursor, the key and the gaps.
const MARGINS: u16 = 6;
/// Terms with fewer columns than this beside their name go below it.
const LEAST_TERMS_COLUMNS: u16 = 30;
const ANSWER_COLUMNS: u16 = 36;
/// A gap, the field, and the price of a clue.
const TYPING_ROWS: u16 = 3;

/// A choice's label with its terms beside it, in a column of their own, or else below it.
fn choice_lines(label: Span<'static>, terms: Span, names: u16, width: u16) -> Vec<Line<'static>> {
    let is_beside = width >= names + MARGINS + LEAST_TERMS_COLUMNS;
    let indent = if is_beside {
        names + MARGINS
    } else {
        MARGINS - 2
    };
    let mut lines = vec![Line::from(label)];
    for (row, line) in wrapped(terms, width.saturating_sub(indent))
        .into_iter()
        .enumerate()
    {
        if row > 0 || !is_beside {
            lines.push(Line::default());
        }
        if let Some(last) = lines.last_mut() {
            last.push_span(" ".repeat(usize::from(indent).saturating_sub(last.width())));
            last.extend(line.spans);
        }
    }
    lines
}

/// The question of how far to go. Every other question is on a card.
fn question_lines(game: &Lion, width: u16) -> Vec<Line<'static>> {
    match game.race.phase {
        Phase::Spun(_) => wrapped(SEAT_INKS[game.race.seat.0].bold(game.question()), width),
        _ => Vec::new(),
    }
}

fn rows(entries: &[Vec<Line>]) -> u16 {
    entries.iter().map(Vec::len).sum::<usize>() as u16
}

impl LionUi {
    /// The rows that would show every answer.
    pub(super) fn answer_rows(&self, game: &Lion, size: Size, width: u16) -> u16 {
        if game.wants_typing() {
            return TYPING_ROWS;
        }
        question_lines(game, width).len() as u16 + rows(&self.entries(game, size, width))
    }

    pub(super) fn draw_answers(&self, canvas: &mut Canvas, mut area: Rect, game: &Lion) {
        if !game.wants_typing() {
            let question = question_lines(game, area.width);
            canvas.lines(&mut area, question);
            return self.draw_list(canvas, area, game);
        }
        area.take_top(u16::from(area.height >= TYPING_ROWS));
        let mut row = area.take_top(1);
        let label = Ink::Text.bold("Your answer: ");
        canvas.line(row.take_left(label.width() as u16), label);
        self.answer
            .draw(canvas, row.take_left(ANSWER_COLUMNS), false);
        if game.race.options(&game.course).contains(&Move::Clue) {
            canvas.paragraph(
                &mut area,
                &format!("A clue: {}", game.terms(&Move::Clue)),
                Ink::Dim,
            );
        }
    }

    /// The lines of each choice, and then of each way that is closed.
    fn entries(&self, game: &Lion, size: Size, width: u16) -> Vec<Vec<Line<'static>>> {
        let choices = self.choices(game);
        let closed = game.closed_ways();
        let widths = choices
            .iter()
            .map(|choice| choice.name.width())
            .chain(closed.iter().map(|(name, _)| name.width()));
        let names = widths.max().unwrap_or(0);
        let chosen = self.cursor.0.min(choices.len().saturating_sub(1));
        let least_rows = usize::from(size.tap_rows());
        let open = choices.iter().enumerate().map(|(place, choice)| {
            let has_key =
                !choice.name.is_empty() && choice.key <= 9 && size.front_end != FrontEnd::TouchPage;
            let key: String = if has_key {
                choice.key.to_string()
            } else {
                " ".into()
            };
            let label = format!("{key} {} ", pad(&choice.name, names));
            let (label, ink) = if place == chosen {
                (Ink::Accent.solid(format!("► {label}")), Ink::Text)
            } else {
                (Ink::Text.span(format!("  {label}")), Ink::Dim)
            };
            let mut lines = choice_lines(label, ink.span(&choice.terms), names as u16, width);
            lines.resize(lines.len().max(least_rows), Line::default());
            lines
        });
        let closed = closed.iter().map(|(name, need)| {
            choice_lines(
                Ink::Dim.span(format!("  - {name}")),
                Ink::Dim.span(need.to_string()),
                names as u16,
                width,
            )
        });
        open.chain(closed).collect()
    }

    /// Draws the choices. If they do not all fit, the list scrolls to show the highlighted one.
    fn draw_list(&self, canvas: &mut Canvas, mut area: Rect, game: &Lion) {
        let choices = self.choices(game);
        let chosen = self.cursor.0.min(choices.len().saturating_sub(1));
        let scrolls = rows(&self.entries(game, canvas.size, area.width)) > area.height;
        let gutter = area.take_right(if scrolls { canvas.gutter_columns() } else { 0 });
        let entries = self.entries(game, canvas.size, area.width);
        // The ways that are closed come into view with the last that is open.
        let last_wanted = if chosen + 1 == choices.len() {
            entries.len()
        } else {
            chosen + 1
        };
        let first = (0..chosen)
            .find(|&first| rows(&entries[first..last_wanted]) <= area.height)
            .unwrap_or(chosen);
        let shows_chosen =
            |top: usize| top <= chosen && rows(&entries[top..=chosen]) <= area.height;
        let first = canvas.list_top(area.as_position(), first, |top| {
            scrolls && shows_chosen(top)
        });
        let mut below: Option<Action> = None;
        for (place, lines) in entries.into_iter().enumerate().skip(first) {
            if lines.len() > area.height.into() && place > first {
                below = Some(Action::Highlight(place));
                break;
            }
            let own = area.take_top(lines.len() as u16);
            if place < choices.len() {
                canvas.target(own, Action::Pick(place));
            }
            if place == chosen {
                canvas.focus(own.as_position(), false);
            }
            canvas.lines(&mut { own }, lines);
        }
        scroll_marks(
            canvas,
            gutter,
            first.checked_sub(1).map(Action::Highlight),
            below,
        );
    }
}
