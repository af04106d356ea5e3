//! A month, with a mark on each day.

use jiff::civil::Date;
use ratatui::layout::{Rect, Size};

use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::look::Ink;

/// The smallest area that a calendar fits in.
pub(crate) const CALENDAR: Size = Size::new(28, 8);

/// The month of the chosen day. A click on a day is an [`Action::Look`] with its number.
pub(crate) fn calendar(
    canvas: &mut Canvas,
    mut area: Rect,
    chosen: Date,
    mark: impl Fn(Date) -> (Ink, char),
) {
    canvas.centre(
        area.take_top(1),
        Ink::Text.bold(chosen.strftime("%B %Y").to_string()),
    );
    let names = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];
    for (cell, name) in area.take_top(1).split(7).into_iter().zip(names) {
        canvas.centre(cell, Ink::Dim.span(name));
    }
    let first = chosen.first_of_month();
    let blanks = first.weekday().to_monday_zero_offset().unsigned_abs();
    let days = std::iter::successors(Some(first), |day| day.tomorrow().ok());
    let rows = (area.height / 6).max(1);
    for (day, place) in days
        .take_while(|day| day.month() == first.month())
        .zip(u16::from(blanks)..)
    {
        let cell = area.row(place / 7 * rows).split(7)[usize::from(place % 7)];
        let (ink, mark) = mark(day);
        let text = format!("{:>2}{mark}", day.day());
        canvas.centre(
            cell,
            if day == chosen {
                Ink::Accent.solid(format!("►{text}"))
            } else {
                ink.span(format!(" {text}"))
            },
        );
        // A month of days that each fit a finger would fill a phone.
        if !canvas.size.is_for_fingers() {
            canvas.target(cell, Action::Look(day.day().unsigned_abs().into()));
        }
    }
}
