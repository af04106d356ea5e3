//! Shows a guest their code, above what they can do about it.

use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;

use crate::menus::AccountPage;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::look::Ink;
use crate::tui::page_screen::PageScreen;
use crate::tui::widgets::qr_code;

const TEXT_COLUMNS: u16 = 40;

/// The text and, where it fits, the link as a QR code.
const MOST_COLUMNS: u16 = 78;
const MOST_ROWS: u16 = 22;
const CODE_ROWS: u16 = 3;

pub(crate) fn account_screen(page: AccountPage) -> PageScreen<AccountPage> {
    PageScreen::new(page, Ink::Yellow)
        .drawn_by(draw)
        .needing_second_click()
}

fn draw(screen: &PageScreen<AccountPage>, canvas: &mut Canvas, area: Rect) {
    let page = &screen.page;
    let mut area = area.pad(1, 0).middle(MOST_COLUMNS, MOST_ROWS);
    if let Some(link) = page.link() {
        qr_code(canvas, &mut area, &link, TEXT_COLUMNS);
    }
    let area = area.middle(TEXT_COLUMNS, area.height);
    let mut lines = wrapped(Ink::Text.span(AccountPage::ABOUT_CODE), area.width);
    if !canvas.size.front_end.is_page() {
        lines.push(Line::default());
        lines.extend(wrapped(Ink::Dim.span(page.ssh_line()), area.width));
    }
    let rows = [
        CODE_ROWS,
        lines.len() as u16,
        screen.menu.items.len() as u16 * canvas.size.tap_rows(),
    ];
    let [code, mut words, choices] =
        area.layout(&Layout::vertical(rows).spacing(1).flex(Flex::Center));
    let inside = canvas.panel(code, "Your code", Ink::Accent);
    canvas.centre(inside, Ink::Accent.bold(page.code.clone()));
    canvas.lines(&mut words, lines);
    screen.draw_list(canvas, choices);
}
