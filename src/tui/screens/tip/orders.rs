//! One guest's orders: adding from the menu, and sharing what is on the table.

use ratatui::layout::Rect;

use crate::games::tip::{Currency, Item, Order, Table};
use crate::store::SavedTable;
use crate::text::{self, base_letter, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::widgets::{Cursor, TextField, tab};

const MOST_PORTIONS: usize = 9;

/// The popup in which one guest orders from the menu or shares a dish.
pub(super) struct Orders {
    guest: usize,
    /// Whether the cursor is among the table's orders rather than in the menu.
    on_table: bool,
    cursor: Cursor,
    search: TextField,
}

impl Orders {
    pub(super) fn new(guest: usize) -> Self {
        Self {
            guest,
            on_table: false,
            cursor: Cursor(0),
            search: TextField::default(),
        }
    }

    /// The items whose names have every word typed, or else what was typed as a dish of its own.
    fn offered(&self, menu: &[Item], currency: Currency) -> Vec<Item> {
        let fold = |text: &str| text.chars().map(base_letter).collect::<String>();
        let search = fold(self.search.text());
        let matches = |item: &&Item| {
            search
                .split_whitespace()
                .all(|word| fold(&item.name).contains(word))
        };
        let found: Vec<Item> = menu.iter().filter(matches).cloned().collect();
        if found.is_empty() {
            Vec::from_iter(Item::typed(&text::clean(self.search.text()), &[], currency))
        } else {
            found
        }
    }

    pub(super) fn commands(&self) -> Vec<Command> {
        let first = if self.on_table {
            [
                Action::Confirm.to("share or give up"),
                Keys::LEFT_RIGHT.to("portions"),
                Action::Next.to("menu"),
            ]
        } else {
            [
                Action::Confirm.to("order"),
                Keys::Text.to("to search"),
                Action::Next.to("share or remove"),
            ]
        };
        [
            &first[..],
            &[Keys::UP_DOWN.to("move"), Keys::PAGES.to("page")],
        ]
        .concat()
    }

    pub(super) fn act(
        &mut self,
        action: Action,
        saved: &mut SavedTable,
        menu: &[Item],
    ) -> Result<(), String> {
        match action {
            Action::Next => {
                *self = Self {
                    on_table: !self.on_table,
                    ..Self::new(self.guest)
                }
            }
            Action::Edit(request) => {
                self.search.edit(request);
                self.cursor = Cursor(0);
            }
            _ if self.on_table => self.share(action, saved)?,
            _ => {
                let mut offered = self.offered(menu, saved.table().currency);
                if let Some(place) = self.cursor.act(action, offered.len()) {
                    let order = Order {
                        item: offered.swap_remove(place),
                        guests: vec![self.guest],
                    };
                    saved.change(|table| table.orders.push(order))?;
                    self.search = TextField::offering(self.search.text());
                }
            }
        }
        Ok(())
    }

    fn share(&mut self, action: Action, saved: &mut SavedTable) -> Result<(), String> {
        let is_chosen = self
            .cursor
            .act(action, saved.table().orders.len())
            .is_some();
        let Some(order) = saved.table().orders.get(self.cursor.0) else {
            return Ok(());
        };
        let had = order.portions(self.guest);
        let portions = match action {
            Action::Left => had.saturating_sub(1),
            Action::Right => (had + 1).min(MOST_PORTIONS),
            _ if is_chosen => usize::from(had == 0),
            _ => had,
        };
        saved.change(|table| table.set_portions(self.cursor.0, self.guest, portions))?;
        self.cursor.0 = self
            .cursor
            .0
            .min(saved.table().orders.len().saturating_sub(1));
        Ok(())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, table: &Table, menu: &[Item]) {
        canvas.fade(area);
        let share = table.bill().guests.swap_remove(self.guest);
        let title = format!(
            "{}: {} of food",
            text::clip(&share.name, 20),
            table.currency.show(share.food_cents)
        );
        let mut inside = canvas.popup(area.middle(72, 28), &title);
        let mut top = inside.take_top(2).row(0);
        let tabs = top.take_left(23);
        canvas.line(
            tabs,
            [
                tab(" Menu ", !self.on_table),
                Ink::Text.span(" "),
                tab(" On the table ", self.on_table),
            ],
        );
        canvas.target(tabs, Action::Next);
        let lines: Vec<(Item, String)> = if self.on_table {
            table
                .orders
                .iter()
                .map(|order| (order.item.clone(), sharers(order, table)))
                .collect()
        } else {
            self.search.draw(canvas, top, false);
            canvas.line(
                inside.take_bottom(1),
                Ink::Dim.span("Not on the menu? Type it with its price: Cake 12.50"),
            );
            let times = |item: &Item| {
                table
                    .orders
                    .iter()
                    .filter(|order| order.item == *item && order.portions(self.guest) > 0)
                    .count()
            };
            let note = |item: &Item| {
                Some(times(item))
                    .filter(|&times| times > 0)
                    .map(|times| format!("ordered {times}"))
            };
            self.offered(menu, table.currency)
                .into_iter()
                .map(|item| (item.clone(), note(&item).unwrap_or_default()))
                .collect()
        };
        let names = usize::from(inside.width) * 2 / 5;
        self.cursor.draw(canvas, inside, lines.len(), |place| {
            let (item, note) = &lines[place];
            vec![
                Ink::Text.span(format!(
                    "{} {:>8}",
                    pad(&item.name, names),
                    table.currency.figure(item.cents)
                )),
                Ink::Accent.span(format!(
                    " {}",
                    text::clip(note, usize::from(inside.width).saturating_sub(names + 14))
                )),
            ]
        });
    }
}

/// Who shares an order, such as `Ann x2 and Bo`.
fn sharers(order: &Order, table: &Table) -> String {
    text::list(
        order
            .guests
            .chunk_by(|a, b| a == b)
            .map(|portions| match portions.len() {
                1 => table.guests[portions[0]].name.clone(),
                many => format!("{} x{many}", table.guests[portions[0]].name),
            }),
    )
}
