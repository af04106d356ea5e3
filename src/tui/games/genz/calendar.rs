//! Draws the days of the week along the top of the screen.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::games::genz::{DAYS, GenZ, WEEKDAYS};
use crate::text::shorten;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;

/// Draws the week in rows that it takes off the top of the area. `today` is counted from the first
/// Monday.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: &mut Rect,
    game: &GenZ,
    today: usize,
    focus: Option<usize>,
) {
    let monday = today - today % DAYS;
    let scores = game.daily_scores();
    let strip = area.take_top(1 + u16::from(game.has_calendar()));
    for (day, cell) in strip.columns_apart(DAYS, 1).into_iter().enumerate() {
        canvas.target(cell, Action::Look(day));
        canvas.tint(cell, Ink::Panel);
        let name =
            &WEEKDAYS[day][..canvas
                .size
                .pick([3, 3, WEEKDAYS[day].len(), WEEKDAYS[day].len()])];
        let label = match game.days_lived.get(monday + day) {
            Some(record) if monday + day < today => {
                let had_mishap = record.done.iter().any(|&(_, mishap)| mishap);
                let mark = if record.crashed {
                    "X"
                } else if had_mishap {
                    "!"
                } else {
                    " "
                };
                Ink::Dim.span(format!(
                    "{name}{mark}{:.0}",
                    scores[monday + day + 1].floor()
                ))
            }
            _ if monday + day == today => Ink::Accent.solid(format!(" {name} ")),
            _ => Ink::Text.bold(name),
        };
        canvas.centre(cell, label);
        let below = match game
            .occasion(day)
            .map(|occasion| shorten(&occasion.name, cell.width.into()))
        {
            Some(name) if focus == Some(day) => Ink::Yellow.solid(name),
            Some(name) if monday + day >= today => Ink::Yellow.span(name),
            _ => Span::raw(""),
        };
        canvas.centre(cell.row(1), below);
    }
}

/// Draws the week in one row, with a star on each day that has an occasion.
pub(super) fn draw_brief(canvas: &mut Canvas, mut row: Rect, game: &GenZ, focus: Option<usize>) {
    if let Some(semester) = game.semester() {
        canvas.line(
            row.take_left(9),
            Ink::Dim.span(format!(" Week {}", semester.week_on_show(game) + 1)),
        );
    }
    for (day, cell) in row.columns_apart(DAYS, 1).into_iter().enumerate() {
        canvas.target(cell, Action::Look(day));
        let star = if game.occasion(day).is_some() && day >= game.day {
            "★"
        } else {
            ""
        };
        let name = format!(" {}{star} ", &WEEKDAYS[day][..3]);
        canvas.centre(
            cell,
            match day.cmp(&game.day) {
                Ordering::Less => Ink::Dim.span(name),
                Ordering::Equal => Ink::Accent.solid(name),
                Ordering::Greater if focus == Some(day) => Ink::Yellow.bold(name),
                Ordering::Greater => Ink::Text.span(name),
            },
        );
    }
}
