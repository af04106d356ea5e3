//! Draws a semester's dilemma: what has happened, the answers, and what each would change.

use ratatui::layout::Constraint::{Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use super::GenZUi;
use super::metrics::Metrics;
use super::student::{BAR_ROWS, bars, effects, levels, scene_picture};
use crate::games::genz::GenZ;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::Action;
use crate::tui::kit::{Card, flow};
use crate::tui::look::Ink;

const MOST_CARD_ROWS: u16 = 12;
/// The columns before an answer's consequences.
const INDENT: u16 = 4;

/// An answer's label and its consequences, on as few rows as they fit in.
fn answer_lines(label: Span<'static>, facts: &[Span<'static>], width: u16) -> Vec<Line<'static>> {
    let mut lines = wrapped(label, width);
    for fact in flow(facts, width.saturating_sub(INDENT)) {
        lines.push(
            [Span::raw(" ".repeat(INDENT.into()))]
                .into_iter()
                .chain(fact.spans)
                .collect(),
        );
    }
    lines
}

impl GenZUi {
    pub(super) fn draw_dilemma(&self, canvas: &mut Canvas, area: Rect, game: &GenZ) {
        let (Some(semester), Some(dilemma)) = (game.semester(), game.dilemma()) else {
            return;
        };
        let mut area = Metrics::of(canvas.size).page(area);
        let (stats, chosen) = (game.student.stats, self.choice.cursor.0);
        let (open, closed): (Vec<_>, Vec<_>) = dilemma
            .answers
            .iter()
            .partition(|answer| semester.may_answer(game, answer));
        let mut answers: Vec<Vec<Line>> = Vec::new();
        for (place, answer) in open.iter().enumerate() {
            let label = if place == chosen {
                Ink::Accent.solid(format!("► {} {}", place + 1, answer.label))
            } else {
                Ink::Text.bold(format!("  {} {}", place + 1, answer.label))
            };
            let extras = semester.answer_extras(dilemma, answer);
            let mut facts = effects(answer.change);
            facts.extend(extras.into_iter().map(|extra| Ink::Yellow.span(extra)));
            let mut lines = answer_lines(label, &facts, area.width.saturating_sub(1));
            lines.resize(
                lines.len().max(canvas.size.tap_rows().into()),
                Line::default(),
            );
            answers.push(lines);
        }
        let closed: Vec<Line> = closed
            .into_iter()
            .filter_map(|answer| {
                Some(format!(
                    "  - {}: {}",
                    answer.label,
                    semester.missing_need(game, answer)?
                ))
            })
            .flat_map(|line| wrapped(Ink::Dim.span(line), area.width))
            .collect();
        let (figures, sky) = scene_picture(game, dilemma, dilemma.mood);
        let card = Card {
            figures,
            sky,
            headline: Ink::Accent.bold(semester.scene_heading(dilemma)),
            text: dilemma.text.clone(),
            effects: Vec::new(),
        };

        let answer_rows = (answers.iter().map(Vec::len).sum::<usize>() + closed.len()) as u16;
        let needed = answer_rows + card.rows(area.pad(1, 0).width);
        let change = open
            .get(chosen)
            .map(|answer| answer.change)
            .unwrap_or_default();
        let after = game.today().answer(game.student, change).stats;
        if area.height > needed + BAR_ROWS {
            canvas.line(
                area.take_top(1),
                Ink::Dim.span(game.date_in_words(game.date())),
            );
            bars(
                canvas,
                area.take_bottom(BAR_ROWS).pad(2, 0),
                game,
                stats,
                after,
            );
        } else {
            let lines = levels(stats, area.width);
            canvas.lines_at_foot(&mut area, lines);
        }
        let gap = u16::from(area.height >= needed + 2);
        let apart = u16::from(area.height >= needed + 2 + answers.len() as u16);
        let rows = [
            Max(MOST_CARD_ROWS),
            Length(gap),
            Length(answer_rows + apart * answers.len() as u16),
            Length(gap - apart),
        ];
        let [scene, _, mut below, _] = area.layout(&Layout::vertical(rows).flex(Flex::Center));
        card.draw_wide(canvas, scene);
        for (place, lines) in answers.into_iter().enumerate() {
            let mut rows = below.take_top(lines.len() as u16);
            below.take_top(apart);
            canvas.target(rows, Action::Pick(place));
            canvas.tint(rows, Ink::Panel);
            canvas.lines(&mut rows, lines);
        }
        canvas.lines(&mut below, closed);
    }
}
