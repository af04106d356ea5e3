//! The week along the top of the screen.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::games::genz::{DAYS, GenZ, WEEKDAYS};
use crate::text::shorten;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;

/// Takes the rows that it needs off the top of the area. `today` is counted from the first Monday.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: &mut Rect,
    game: &GenZ,
    today: usize,
    focus: Option<usize>,
) {
    let monday = today - today % DAYS;
    let scores = game.daily_scores();
    let strip = area.take_top(1 + u16::from(game.tuning.finals.is_some()));
    for (day, cell) in strip.columns_apart(DAYS, 1).into_iter().enumerate() {
        canvas.target(cell, Action::Look(day));
        canvas.tint(cell, Ink::Panel);
        let name =
            &WEEKDAYS[day][..canvas.size.pick([3, 3, WEEKDAYS[day].len(), WEEKDAYS[day].len()])];
        let label = match game.days_lived.get(monday + day).filter(|_| monday + day < today) {
            Some(days_lived) => {
                let mark = match days_lived.done.iter().any(|done| done.1) {
                    _ if days_lived.crashed => "X",
                    true => "!",
                    false => " ",
                };
                Ink::Dim.span(format!("{name}{mark}{:.0}", scores[monday + day + 1]))
            }
            None if monday + day == today => Ink::Accent.solid(format!(" {name} ")),
            None => Ink::Text.bold(name),
        };
        canvas.centre(cell, label);
        let below =
            match game.occasion(day).map(|occasion| shorten(&occasion.name, cell.width.into())) {
                Some(name) if focus == Some(day) => Ink::Yellow.solid(name),
                Some(name) if monday + day >= today => Ink::Yellow.span(name),
                _ => Span::raw(""),
            };
        canvas.centre(cell.row(1), below);
    }
}
