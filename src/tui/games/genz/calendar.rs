//! Draws the days of the week along the top of the screen.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::games::genz::{DAYS, GenZ, WEEKDAYS};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::size::Scale;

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

        let name = if canvas.size.width >= Scale::Large {
            WEEKDAYS[day]
        } else {
            &WEEKDAYS[day][..3]
        };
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
        let below = match game.occasion(day).map(|occasion| {
            if occasion.name.width() <= cell.width.into() {
                occasion.name.clone()
            } else {
                "★".into()
            }
        }) {
            Some(name) if focus == Some(day) => Ink::Yellow.solid(name),
            Some(name) if monday + day >= today => Ink::Yellow.span(name),
            _ => Span::raw(""),
        };
        canvas.centre(cell.row(1), below);
    }
}

/// Draws the week in one row, with a star on each day that has an occasion.
pub(super) fn draw_brief(canvas: &mut Canvas, mut row: Rect, game: &GenZ, focus: Option<usize>) {
    let is_narrow = canvas.size.is_narrow();
    if let Some(semester) = game.semester()
        && !is_narrow
    {
        let week = Ink::Dim.span(format!("Week {}", semester.week_on_show(game) + 1));
        canvas.line(row.take_left(week.width() as u16 + 1), week);
    }
    for (day, cell) in row.split(DAYS).into_iter().enumerate() {
        if !is_narrow {
            canvas.target(cell, Action::Look(day));
        }
        let star = if game.occasion(day).is_some() && day >= game.day {
            "★"
        } else {
            ""
        };
        let name = format!("{:^5}", format!("{}{star}", &WEEKDAYS[day][..3]));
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
