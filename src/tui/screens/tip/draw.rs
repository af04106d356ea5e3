//! How a table's bill looks.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::Tables;
use crate::assets::Picture;
use crate::text;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::size::Size;
use crate::tui::widgets::{Cursor, tab};

/// The columns that a line of the bill needs besides its name.
const FIGURES: usize = 46;

impl Tables {
    pub(super) fn draw_table(&self, canvas: &mut Canvas, area: Rect) {
        let mut area = area.pad(1, 0).middle(180, 56);
        let label = |place: usize| {
            let name = format!(" {} ", text::clip(&self.open[place].table().name, 14));
            [tab(name, place == self.at), Ink::Text.span(" ")]
        };
        let tabs = Cursor(self.at).window(self.open.len(), area.width / 17).flat_map(label);
        canvas.line(area.row(0), tabs.collect::<Vec<_>>());
        canvas.target(area.take_top(2), Action::Next);
        if self.table().guests.is_empty() {
            canvas.centre(
                area.take_bottom(2),
                Ink::Dim.span("Nobody is seated. Seat your guests, or try the sample."),
            );
            return art(canvas, area, Picture::Tip);
        }
        if canvas.size >= Size::Large {
            art(canvas, area.take_right(canvas.size.pick([0, 0, 54, 88])), Picture::Tip);
        }
        self.draw_bill(canvas, &mut area);
        let had = Some(self.table().dishes(self.cursor.0).join(", ")).filter(|had| !had.is_empty());
        let text = format!(
            "{}: {}",
            self.table().guests[self.cursor.0].name,
            had.as_deref().unwrap_or("nothing yet")
        );
        canvas.paragraph(&mut area.pad(1, 0), &text, Ink::Dim);
    }

    /// Takes its rows off the top of the area.
    fn draw_bill(&self, canvas: &mut Canvas, area: &mut Rect) {
        let lines = self.table().columns(usize::from(area.width).saturating_sub(FIGURES).max(8));
        let [heading, guests @ .., total] = &lines[..] else { return };
        let remarks = self.table().remarks().join("\n");
        let foot = 2 + wrap(&remarks, area.width - 8).len().min(4) as u16;
        let height = (guests.len().min(99) as u16 + foot + 3).min(area.height.saturating_sub(2));
        let mut receipt = canvas.panel(area.take_top(height), "Bill", Ink::Border);
        let mut foot = receipt.take_bottom(foot);
        canvas.line(receipt.take_top(1), Ink::Dim.span(format!("  {heading}")));
        self.cursor.draw(canvas, receipt, guests.len(), |place| {
            vec![Ink::Text.span(guests[place].as_str())]
        });
        canvas.rule(foot.take_top(1).take_left(heading.width() as u16 + 3), "");
        canvas.line(foot.take_top(1), Ink::Text.bold(format!("  {total}")));
        canvas.paragraph(&mut foot.pad(2, 0), &remarks, Ink::Accent);
    }
}
