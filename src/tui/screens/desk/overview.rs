//! The class at a glance: what is open, who has not done it, and who needs help.

use jiff::civil::Date;
use ratatui::layout::Rect;

use crate::rooms::classes::{ClassMarks, Progress, Results};
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::naming;
use crate::tui::look::Ink;

const HELP_ROWS: u16 = 4;

/// `hides_help` is for a screen that may still be on a projector.
pub(super) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    marks: &ClassMarks,
    today: Date,
    hides_help: bool,
) {
    let mut help = area.take_bottom(HELP_ROWS);
    canvas.rule(area.take_top(1), "Open now");
    let all = marks.results.iter().rev();
    let open: Vec<&Results> = all
        .filter(|results| results.assignment.is_open(today))
        .collect();
    if open.is_empty() {
        canvas.paragraph(&mut area, "No lesson or homework is open.", Ink::Dim);
        area.take_top(1);
    }
    for (place, results) in open.iter().enumerate() {
        let share = area.height / (open.len() - place) as u16;
        draw_open(canvas, &mut area, results, marks, share.saturating_sub(2));
    }
    help.y = area.y;
    canvas.rule(help.take_top(1), "Needs help");
    let needing = marks.needing_help(today);
    let names: Vec<String> = needing
        .iter()
        .map(|(pupil, score)| match score.words - score.played {
            0 => format!("{} {score}", pupil.name),
            left => format!("{} {score} ({left} not played)", pupil.name),
        })
        .collect();
    if hides_help {
        canvas.paragraph(
            &mut help,
            "Hidden, in case the projector is still on. Tab shows it.",
            Ink::Dim,
        );
    } else if names.is_empty() {
        canvas.paragraph(&mut help, "Nobody's recent marks are low.", Ink::Dim);
    } else {
        canvas.lines(
            help,
            naming("Words found lately: ", &names, help.width, help.height),
            Ink::Yellow,
        );
    }
}

/// Draws a heading, and then who has not finished in at most `rows` rows.
fn draw_open(
    canvas: &mut Canvas,
    area: &mut Rect,
    results: &Results,
    marks: &ClassMarks,
    rows: u16,
) {
    let assignment = &results.assignment;
    let heading = [
        Ink::Text.bold(assignment.while_open()),
        Ink::Dim.span(format!(" · {}", count(assignment.words.len(), "word"))),
    ];
    canvas.line(area.take_top(1), heading);
    let not_done: Vec<String> = marks
        .roster
        .iter()
        .filter(|pupil| results.progress_of(pupil.id) != Progress::Finished)
        .map(|pupil| pupil.name.clone())
        .collect();
    let (lines, ink) = match not_done.len() {
        _ if marks.roster.is_empty() => {
            (vec![format!("{} finished.", results.finished())], Ink::Text)
        }
        0 => (vec!["Everyone has finished.".into()], Ink::Good),
        all if all == marks.roster.len() => (vec!["Nobody has finished.".into()], Ink::Text),
        _ => (naming("Not done: ", &not_done, area.width, rows), Ink::Text),
    };
    canvas.lines(
        area.take_top(rows.min(lines.len() as u16) + u16::from(rows > 0)),
        lines,
        ink,
    );
}
