//! Draws the turn menu, and a question or a riddle with its answers.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::{Choice, LionUi, MenuDepth};

use crate::games::lion::{Lion, Move, Page};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::games::SEAT_INKS;
use crate::tui::look::Ink;

/// The columns of a row besides its name and its terms: the cursor, the number and the gaps.
const MARGINS: u16 = 6;
const LONGEST_NAME: usize = 24;
/// The width of the turn menu.
pub(super) const MENU: u16 = 17;

fn name_width(choices: &[Choice]) -> u16 {
    choices
        .iter()
        .map(|choice| choice.name.width())
        .max()
        .unwrap_or(0)
        .min(LONGEST_NAME) as u16
}

impl LionUi {
    fn heading(&self, game: &Lion) -> String {
        match self.depth {
            MenuDepth::Menu => game.question(),
            MenuDepth::More(Page::Progress) => game.page_details(Page::Progress).join(" "),
            MenuDepth::More(page) => game.page_details(page).into_iter().take(1).collect(),
        }
    }

    /// The width at which no answer wraps.
    pub(super) fn decision_width(&self, game: &Lion) -> u16 {
        let choices = self.choices(game);
        let terms = choices
            .iter()
            .map(|choice| choice.terms.width())
            .max()
            .unwrap_or(0);
        (name_width(&choices) + MARGINS)
            .saturating_add(terms.min(200) as u16)
            .max(self.heading(game).width().min(58) as u16)
            .max(36)
    }

    /// The rows that the question and its answers take at a width.
    pub(super) fn decision_rows(&self, game: &Lion, width: u16) -> u16 {
        let choices = self.choices(game);
        let room = width.saturating_sub(name_width(&choices) + MARGINS);
        let answers = if game.wants_typing() {
            2
        } else {
            choices
                .iter()
                .map(|choice| wrap(&choice.terms, room).len())
                .sum()
        };
        (wrap(&self.heading(game), width).len() + answers).min(200) as u16
    }

    pub(super) fn draw_decision(&self, canvas: &mut Canvas, mut area: Rect, game: &Lion) {
        let spare = area
            .height
            .saturating_sub(self.decision_rows(game, area.width));
        area.take_top(spare / 3);
        let heading = wrap(&self.heading(game), area.width);
        for line in heading
            .into_iter()
            .take(usize::from(area.height).saturating_sub(1))
        {
            canvas.line(area.take_top(1), SEAT_INKS[game.race.seat.0].bold(line));
        }
        area.take_top(u16::from(spare >= 2));
        if game.wants_typing() {
            self.answer
                .draw(canvas, area.take_top(1).take_left(36), false);
            if game.race.options(&game.course).contains(&Move::Clue) {
                canvas.line(
                    area,
                    Ink::Dim.span(format!("A clue: {}", game.terms(&Move::Clue))),
                );
            }
        } else {
            self.draw_answers(canvas, area, game);
        }
    }

    /// Draws the answers. If they do not all fit, the list scrolls to show the highlighted one.
    fn draw_answers(&self, canvas: &mut Canvas, mut area: Rect, game: &Lion) {
        let choices = self.choices(game);
        let names = name_width(&choices);
        let room = area.width.saturating_sub(names + MARGINS);
        let rows = |choice: &Choice| wrap(&choice.terms, room).len();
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
            canvas.line(
                row.take_left(names + MARGINS),
                choice.label(place, names, place == chosen),
            );
            canvas.paragraph(
                &mut row,
                &choice.terms,
                if place == chosen { Ink::Text } else { Ink::Dim },
            );
        }
    }

    /// Draws the turn menu.
    pub(super) fn draw_menu(&self, canvas: &mut Canvas, area: Rect, game: &Lion) {
        let choices = self.choices(game);
        let mut area = area.middle(area.width, choices.len() as u16 + 1);
        if usize::from(area.height) > choices.len() {
            canvas.line(
                area.take_top(1),
                SEAT_INKS[game.race.seat.0].bold(clip(&game.question(), area.width.into())),
            );
        }
        self.cursor.draw(canvas, area, choices.len(), |place| {
            vec![Ink::Text.span(format!("{} {}", place + 1, pad(&choices[place].name, 9)))]
        });
    }
}

impl Choice {
    /// The start of a choice's row: the cursor, its number and its name.
    fn label(&self, place: usize, names: u16, is_chosen: bool) -> Span<'static> {
        let number = if self.name.is_empty() || place >= 9 {
            " ".into()
        } else {
            (place + 1).to_string()
        };
        let name = pad(&self.name, names.into());
        if is_chosen {
            Ink::Accent.solid(format!("► {number} {name} "))
        } else {
            Ink::Text.span(format!("  {number} {name}"))
        }
    }
}
