//! The desk's menu, beside the class at a glance: what is open, who has not done it, and who needs help.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::DESK_INK;
use crate::menus::desk::{ClassPage, Standing};
use crate::rooms::classes::Results;
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::kit::{flow, naming};
use crate::tui::look::Ink;
use crate::tui::page_screen::PageScreen;

const COLUMNS: u16 = 100;
const ROWS: u16 = 26;
const MENU_COLUMNS: u16 = 26;
const NARROW_MENU_ROWS: u16 = 10;
const HELP_ROWS: u16 = 3;

pub(crate) fn class_screen(page: ClassPage) -> PageScreen<ClassPage> {
    PageScreen::new(page, DESK_INK).drawn_by(draw)
}

fn draw(screen: &PageScreen<ClassPage>, canvas: &mut Canvas, whole: Rect) {
    let mut area = whole.pad(1, 0).middle(COLUMNS, ROWS);
    area.take_top(1);
    let layout = if canvas.size.is_narrow() {
        Layout::vertical([Length(NARROW_MENU_ROWS), Fill(1)])
    } else {
        Layout::horizontal([Length(MENU_COLUMNS), Fill(1)]).spacing(1)
    };
    let [menu, overview] = area.layout(&layout);
    screen.draw_list(canvas, menu);
    draw_overview(&screen.page, canvas, overview);
}

fn draw_overview(page: &ClassPage, canvas: &mut Canvas, area: Rect) {
    let open: Vec<&Results> = page.open_now().collect();
    let help = if page.hides_help {
        wrapped(
            Ink::Dim.span("Hidden, in case the projector is still on. Tab shows it."),
            area.width,
        )
    } else {
        standing_lines(page.needing_help(), Ink::Yellow, area.width, HELP_ROWS)
    };
    let room = area.height.saturating_sub(help.len() as u16 + 2);
    // Each has a heading and a gap, besides its names.
    let rows_each = (room / open.len().max(1) as u16).saturating_sub(2).max(1);
    let lines = |width: u16| -> Vec<Line> {
        if open.is_empty() {
            return wrapped(Ink::Dim.span(ClassPage::NOTHING_OPEN), width);
        }
        let each = open.iter().map(|results| {
            let heading = [
                Ink::Text.bold(results.assignment.while_open()),
                Ink::Dim.span(count(results.assignment.words.len(), "word")),
            ];
            [
                flow(&heading, width),
                standing_lines(page.not_done(results), Ink::Text, width, rows_each),
            ]
            .concat()
        });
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

/// `ink` is for the words that lead to names.
fn standing_lines(
    Standing { lead, names }: Standing,
    ink: Ink,
    width: u16,
    rows: u16,
) -> Vec<Line<'static>> {
    if names.is_empty() {
        wrapped(Ink::Dim.span(lead), width)
    } else {
        naming(ink.span(lead), &names, width, rows)
    }
}
