//! Draws a table's bill, and a card for each guest.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::TipScreen;
use crate::assets::Picture;
use crate::engine::LONGEST_NAME;
use crate::games::tip::{Bill, Table};
use crate::text;
use crate::tui::canvas::{Canvas, Cut, FRAME, wrapped};
use crate::tui::command::Action;
use crate::tui::kit::art;
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{Cursor, bar, scroll_marks, tab};

const LEAST_NAME_COLUMNS: usize = 8;

const MOST_COLUMNS: u16 = 110;
const MOST_ROWS: u16 = 40;
const PICTURE_ROWS: u16 = 18;
const TAB_NAME_COLUMNS: usize = 14;
/// The rows under the bill that tell what the chosen guest had.
const DISH_ROWS: u16 = 2;
const MOST_REMARK_ROWS: u16 = 4;

impl TipScreen {
    pub(super) fn draw_table(&self, canvas: &mut Canvas, area: Rect) {
        let mut area = area.pad(1, 0).middle(MOST_COLUMNS, MOST_ROWS);
        self.draw_tabs(canvas, area.take_top(2));
        if self.table().guests.is_empty() {
            canvas.centre(area.take_bottom(2), Ink::Dim.span("Nobody is seated yet."));
            return art(canvas, area.middle(area.width, PICTURE_ROWS), Picture::Tip);
        }
        let has_all_columns = self.draw_bill(canvas, &mut area);
        if canvas.size.scale() >= Scale::Large {
            let (columns, rows): (u16, u16) = self.place_size();
            if area.height >= rows && has_all_columns {
                return self.draw_places(canvas, area, (columns, rows));
            }
        }
        let had = Some(self.table().dishes(self.cursor.0).join(", ")).filter(|had| !had.is_empty());
        let text = format!(
            "{}: {}",
            self.table().guests[self.cursor.0].name,
            had.as_deref().unwrap_or("nothing yet")
        );
        let share = self.table().bill().guests.swap_remove(self.cursor.0);
        let [food, tax, tip] = [share.food_cents, share.tax_cents, share.tip_cents]
            .map(|sum| self.table().currency.figure(sum));
        let parts = if has_all_columns {
            String::new()
        } else {
            let Table {
                tax: rate,
                tax_name,
                ..
            } = self.table();
            format!("Food {food}, {rate} {tax_name} {tax}, tip {tip}")
        };
        canvas.pages(area.pad(1, 0), |width| {
            [&text, &parts]
                .map(|text| wrapped(Ink::Dim.span(text), width))
                .concat()
        });
    }

    fn draw_tabs(&self, canvas: &mut Canvas, mut area: Rect) {
        let most = area.width / (TAB_NAME_COLUMNS as u16 + 3);
        for place in Cursor(self.bills.at).window(self.bills.open.len(), most) {
            let name = format!(
                " {} ",
                text::clip(&self.bills.open[place].table().name, TAB_NAME_COLUMNS)
            );
            let own = area
                .take_left((name.width() as u16).max(Size::FINGER.width))
                .take_top(canvas.size.tap_rows());
            area.take_left(1);
            canvas.button(own, tab(name, place == self.bills.at), Action::Look(place));
        }
    }

    /// The columns and rows of a place card that holds anyone's dishes, a total and a frame.
    fn place_size(&self) -> (u16, u16) {
        let guests = 0..self.table().guests.len();
        let orders: Vec<Vec<String>> = guests.map(|guest| self.table().dishes(guest)).collect();
        let widest: usize = orders
            .iter()
            .flatten()
            .map(|dish| dish.width())
            .fold(0, usize::max);
        let longest: usize = orders.iter().map(Vec::len).fold(0, usize::max);
        (widest.clamp(20, 60) as u16 + 4, longest.min(99) as u16 + 3)
    }

    /// A card for each guest, with what they had and their part of the bill.
    fn draw_places(&self, canvas: &mut Canvas, mut area: Rect, (columns, rows): (u16, u16)) {
        let bill: Bill = self.table().bill();
        let gutter = area.take_right(canvas.gutter_columns());
        let across: usize = (area.width / columns).max(1).into();
        let mut rest: Rect = area;
        let places: Vec<Rect> = (0..area.height / rows)
            .flat_map(|_| rest.take_top(rows).split(across))
            .collect();
        let first: usize = self.cursor.0 / places.len() * places.len();
        for (&place, (guest, share)) in places
            .iter()
            .zip(bill.guests.iter().enumerate().skip(first))
        {
            let ink: Ink = if guest == self.cursor.0 {
                Ink::Accent
            } else {
                Ink::Border
            };
            let mut inside: Rect = canvas.panel(place, &share.name, ink);
            let mut foot: Rect = inside.take_bottom(1);
            let total: String = format!(" {}", self.table().currency.show(share.total_cents));
            canvas.right(foot.take_right(total.width() as u16), Ink::Text.bold(total));
            let [part, whole] = [share.total_cents, bill.total_cents].map(|sum| sum.0 as i64);
            canvas.line(foot, bar(foot.width, part, part, whole.max(1), Ink::Accent));
            for (row, dish) in inside.rows().zip(self.table().dishes(guest)) {
                canvas.line(row, Ink::Text.span(text::clip(&dish, row.width.into())));
            }
        }
        let next = first + places.len();
        let below = (next < bill.guests.len()).then_some(Action::Highlight(next));
        scroll_marks(
            canvas,
            gutter,
            first.checked_sub(1).map(Action::Highlight),
            below,
        );
    }

    /// The bill's lines with every column, if they fit in a panel of this width.
    fn all_columns(&self, canvas: &Canvas, width: u16) -> Option<Vec<String>> {
        let columns = Cursor::text_columns(canvas, width.saturating_sub(FRAME.width));
        (LEAST_NAME_COLUMNS..=LONGEST_NAME)
            .rev()
            .map(|names| self.table().columns(names))
            .find(|lines| lines.iter().all(|line| line.width() <= columns))
    }

    /// Draws the bill, and takes its rows off the top of the area. False if it has room only for
    /// each guest's total.
    fn draw_bill(&self, canvas: &mut Canvas, area: &mut Rect) -> bool {
        let width = area.width.saturating_sub(FRAME.width);
        let (lines, has_all_columns) = match self.all_columns(canvas, area.width) {
            Some(lines) => (lines, true),
            None => (self.table().totals(LONGEST_NAME), false),
        };
        let [heading, guests @ .., total] = &lines[..] else {
            return has_all_columns;
        };
        let remarks = Ink::Accent.span(self.table().remarks().join("\n"));
        let remark_rows =
            (wrapped(remarks.clone(), width.saturating_sub(4)).len() as u16).min(MOST_REMARK_ROWS);
        let total = wrapped(Ink::Text.bold(total), width.saturating_sub(2));
        let guest_rows = guests.len().min(area.height.into()) as u16 * canvas.size.tap_rows();
        let fixed = [1, 1, total.len() as u16, remark_rows];
        let below = DISH_ROWS + 2 * u16::from(!has_all_columns);
        let height = (guest_rows + fixed.iter().sum::<u16>() + FRAME.height)
            .min(area.height.saturating_sub(below));
        let receipt = canvas.panel(area.take_top(height), "Bill", Ink::Border);
        let [top, rule, sum, foot] = fixed.map(Length);
        let [top, list, rule, mut sum, foot] =
            receipt.layout(&Layout::vertical([top, Fill(1), rule, sum, foot]));
        canvas.line(top, Ink::Dim.span(format!("  {heading}")));
        self.cursor.draw(canvas, list, guests.len(), |place| {
            vec![Ink::Text.span(guests[place].as_str())]
        });
        canvas.rule(
            Rect {
                width: rule.width.min(heading.width() as u16 + 3),
                ..rule
            },
            "",
        );
        sum.take_left(2);
        canvas.lines(&mut sum, total);
        canvas.pages(foot.pad(2, 0), |width| wrapped(remarks.clone(), width));
        has_all_columns
    }
}
