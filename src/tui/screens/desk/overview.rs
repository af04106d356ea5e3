//! The class at a glance: what is open, who has not done it, and who needs help.

use jiff::civil::Date;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use crate::rooms::classes::{ClassMarks, Progress, Results};
use crate::text::count;
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::kit::{flow, naming};
use crate::tui::look::Ink;

const HELP_ROWS: u16 = 3;

/// `hides_help` is for a screen that may still be on a projector.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    marks: &ClassMarks,
    today: Date,
    hides_help: bool,
) {
    let all = marks.results.iter().rev();
    let open: Vec<&Results> = all
        .filter(|results| results.assignment.is_open(today))
        .collect();
    let help = needing_help(marks, today, hides_help, area.width);
    let room = area.height.saturating_sub(help.len() as u16 + 2);
    // Each has a heading and a gap, besides its names.
    let rows_each = (room / open.len().max(1) as u16).saturating_sub(2).max(1);
    let lines = |width: u16| -> Vec<Line> {
        if open.is_empty() {
            return wrapped(Ink::Dim.span("No lesson or homework is open."), width);
        }
        let each = open
            .iter()
            .map(|results| open_lines(results, marks, width, rows_each));
        each.collect::<Vec<Vec<Line>>>().join(&Line::default())
    };
    let open_rows = room.min(lines(area.width).len() as u16 + 1);
    let rows = [Length(1), Length(open_rows), Length(1), Fill(1)];
    let [open_rule, place, help_rule, mut foot] = area.layout(&Layout::vertical(rows));
    canvas.rule(open_rule, "Open now");
    canvas.pages(place, lines);
    canvas.rule(help_rule, "Needs help");
    canvas.lines(&mut foot, help);
}

fn needing_help(
    marks: &ClassMarks,
    today: Date,
    is_hidden: bool,
    width: u16,
) -> Vec<Line<'static>> {
    let names: Vec<String> = marks
        .needing_help(today)
        .iter()
        .map(|(pupil, score)| match score.words - score.played {
            0 => format!("{} {score}", pupil.name),
            left => format!("{} {score} ({left} not played)", pupil.name),
        })
        .collect();
    if is_hidden {
        wrapped(
            Ink::Dim.span("Hidden, in case the projector is still on. Tab shows it."),
            width,
        )
    } else if names.is_empty() {
        wrapped(Ink::Dim.span("Nobody's recent marks are low."), width)
    } else {
        naming(
            Ink::Yellow.span("Words found lately: "),
            &names,
            width,
            HELP_ROWS,
        )
    }
}

/// A heading, and then who has not finished in at most `rows` rows.
fn open_lines(results: &Results, marks: &ClassMarks, width: u16, rows: u16) -> Vec<Line<'static>> {
    let assignment = &results.assignment;
    let heading = [
        Ink::Text.bold(assignment.while_open()),
        Ink::Dim.span(count(assignment.words.len(), "word")),
    ];
    let not_done: Vec<String> = marks
        .roster
        .iter()
        .filter(|pupil| results.progress_of(pupil.id) != Progress::Finished)
        .map(|pupil| pupil.name.clone())
        .collect();
    let state = match not_done.len() {
        _ if marks.roster.is_empty() => wrapped(
            Ink::Text.span(format!("{} finished.", results.finished())),
            width,
        ),
        0 => wrapped(Ink::Good.span("Everyone has finished."), width),
        all if all == marks.roster.len() => wrapped(Ink::Text.span("Nobody has finished."), width),
        _ => naming(Ink::Text.span("Not done: "), &not_done, width, rows),
    };
    [flow(&heading, width), state].concat()
}
