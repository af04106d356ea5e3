//! The strip under every ending: how the rival did, and what the playground has gained.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::session::Aftermath;
use crate::text::clip;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::{Art, draw_centred, portrait};
use crate::tui::look::Ink;
use crate::tui::size::Size;

const PORTRAIT_COLUMNS: u16 = 10;
const PICTURE_COLUMNS: u16 = 14;

pub(super) fn rows(size: Size) -> u16 {
    if size == Size::Compact { 2 } else { 5 }
}

/// `pitch` recommends another mode.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, aftermath: &Aftermath, pitch: Option<String>) {
    let is_compact = canvas.size == Size::Compact;
    let mut area = area
        .pad(if is_compact { 1 } else { 2 }, 0)
        .middle(104, area.height);
    let thing = aftermath.new_things.first();
    if !is_compact {
        if let Some(result) = &aftermath.rival {
            draw_centred(
                canvas,
                area.take_left(PORTRAIT_COLUMNS + 2)
                    .take_left(PORTRAIT_COLUMNS),
                portrait(result.rival, result.outcome),
            );
        }
        if let Some(thing) = thing
            && aftermath.playground_line().len() as u16 + PICTURE_COLUMNS < area.width
        {
            draw_centred(
                canvas,
                area.take_right(PICTURE_COLUMNS),
                Art::Playground.figure(&thing.id),
            );
        }
        area.take_top(1);
    }
    let fit = |text: String| clip(&text, area.width.into());
    let mut lines: Vec<Line> = Vec::new();
    if let Some(result) = &aftermath.rival {
        let ink = if result.outcome == Ordering::Greater {
            Ink::Good
        } else {
            Ink::Text
        };
        let [verdict, results] = [result.verdict(), result.results.join(" · ")];
        if is_compact {
            lines.push(ink.bold(fit(format!("{verdict}  {results}"))).into());
        } else {
            let both = Line::from(vec![
                ink.bold(verdict.clone()),
                Ink::Text.span(format!("  {results}")),
            ]);
            if both.width() <= area.width.into() {
                lines.push(both);
            } else {
                lines.extend([
                    ink.bold(verdict).into(),
                    Ink::Text.span(fit(results)).into(),
                ]);
            }
            lines.push(Ink::Dim.span(fit(format!("\"{}\"", result.remark))).into());
        }
    }
    lines.push(
        if thing.is_some() {
            Ink::Yellow.bold(fit(aftermath.playground_line()))
        } else {
            Ink::Dim.span(fit(aftermath.playground_line()))
        }
        .into(),
    );
    // The suggestion matters more than the rival's remark.
    if pitch.is_some() && !is_compact && lines.len() == usize::from(area.height) {
        lines.remove(lines.len() - 2);
    }
    lines.extend(pitch.map(|pitch| Ink::Text.span(fit(pitch)).into()));
    for (row, line) in area.rows().zip(lines) {
        if aftermath.rival.is_some() && !is_compact {
            canvas.line(row, line)
        } else {
            canvas.centre(row, line)
        }
    }
}
