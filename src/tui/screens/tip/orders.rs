//! One guest's orders: adding from the menu, and sharing what is on the table.

use ratatui::layout::Rect;

use crate::games::tip::{Currency, Item, Order, Table};
use crate::menus::bills::dishes::{self, DishChange, sharers};
use crate::store::SavedTable;
use crate::text::{self, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::widgets::{Cursor, TextField, tab};

const COLUMNS: u16 = 100;
const ROWS: usize = 26;
const TAB_COLUMNS: [u16; 2] = [6, 14];
const PRICE_COLUMNS: usize = 8;

/// The popup in which one guest orders from the menu or shares a dish.
pub(super) struct Orders {
    guest: usize,
    name: String,
    /// Whether the cursor is among the table's orders rather than in the menu.
    on_table: bool,
    cursor: Cursor,
    /// Whether a dish has just been ordered, which is then the one to offer for sharing.
    has_ordered: bool,
    search: TextField,
}

impl Orders {
    pub(super) fn new(guest: usize, table: &Table) -> Self {
        Self {
            guest,
            name: table.guests[guest].name.clone(),
            on_table: false,
            cursor: Cursor(0),
            has_ordered: false,
            search: TextField::default(),
        }
    }

    /// Whether its guest is still in the same place at the table.
    pub(super) fn is_for_one_of(&self, table: &Table) -> bool {
        table
            .guests
            .get(self.guest)
            .is_some_and(|guest| guest.name == self.name)
    }

    /// How many are asked for, and the items that the search finds.
    fn offered(&self, menu: &[Item], currency: Currency) -> Result<(usize, Vec<Item>), String> {
        dishes::offered(self.search.text(), menu, currency)
    }

    pub(super) fn commands(&self) -> Vec<Command> {
        let mut commands = if self.on_table {
            vec![
                Action::Confirm.to("share or give up"),
                Action::ADD.to("all share"),
                Action::DELETE.to("remove"),
                Action::Next.to("menu"),
                Keys::LEFT_RIGHT
                    .to("portions")
                    .with_buttons(&["one fewer", "one more"]),
            ]
        } else {
            vec![
                Action::Confirm.to("order"),
                Action::Next.to("share or remove"),
                Keys::Text.to("to search"),
            ]
        };

        commands.extend([Keys::UP_DOWN.to_move(), Keys::PAGES.to("page")]);
        commands
    }

    pub(super) fn act(
        &mut self,
        action: Action,
        saved: &mut SavedTable,
        menu: &[Item],
    ) -> Result<(), String> {
        match action {
            Action::Next => {
                let newest = saved.table().orders.len().saturating_sub(1);
                *self = Self {
                    on_table: !self.on_table,
                    cursor: Cursor(if self.has_ordered { newest } else { 0 }),
                    ..Self::new(self.guest, saved.table())
                }
            }
            Action::Edit(request) => {
                self.search.edit(request);
                self.cursor = Cursor(0);
            }
            _ if self.on_table => self.share(action, saved)?,
            _ => {
                let (count, mut offered) = self
                    .offered(menu, saved.table().currency)
                    .unwrap_or_default();
                if let Some(place) = self.cursor.act(action, offered.len()) {
                    let order = Order {
                        item: offered.swap_remove(place),
                        guests: vec![self.guest],
                    };
                    saved.change(|table| table.orders.extend(vec![order; count]))?;
                    self.has_ordered = true;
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
            Action::Right => had + 1,
            _ if is_chosen => usize::from(had == 0),
            _ => had,
        };
        let change = match action {
            Action::ADD => DishChange::ShareWithEveryone,
            Action::DELETE => DishChange::Remove,
            _ => DishChange::Portions {
                guest: self.guest,
                portions,
            },
        };
        saved.change(|table| change.make(table, self.cursor.0))?;
        self.cursor.0 = self
            .cursor
            .0
            .min(saved.table().orders.len().saturating_sub(1));
        Ok(())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, table: &Table, menu: &[Item]) {
        let share = table.bill().guests.swap_remove(self.guest);
        let title = format!(
            "{}: {} of food",
            text::clip(&share.name, 14),
            table.currency.show(share.food_cents)
        );
        let mut inside = canvas.popup(area, &title, COLUMNS, |_| ROWS);
        let is_narrow = canvas.size.is_narrow();
        let mut top = inside.take_top(2).take_top(canvas.size.tap_rows());
        for ((label, is_table), columns) in [("Menu", false), ("On the table", true)]
            .into_iter()
            .zip(TAB_COLUMNS)
        {
            let action = if is_table == self.on_table {
                Action::Highlight(self.cursor.0)
            } else {
                Action::Next
            };
            canvas.button(
                top.take_left(columns),
                tab(label, is_table == self.on_table),
                action,
            );
            top.take_left(1);
        }
        let lines: Vec<(Item, String)> = if self.on_table {
            table
                .orders
                .iter()
                .map(|order| (order.item.clone(), sharers(order, table)))
                .collect()
        } else {
            let mut row = if is_narrow { inside.take_top(2) } else { top };
            let label = Ink::Dim.span("Search ");
            canvas.line(row.take_left(label.width() as u16), label);
            self.search.draw(canvas, row, false);
            let hint = wrapped(
                Ink::Dim.span("Not on the menu? Type it with its price: 2 x Cake 12.50"),
                inside.width,
            );
            canvas.lines_at_foot(&mut inside, hint);
            let (count, offered) = self.offered(menu, table.currency).unwrap_or_else(|why| {
                canvas.paragraph(&mut inside, &why, Ink::Dim);
                Default::default()
            });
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
            let line = |item: Item| {
                let note = note(&item).unwrap_or_default();
                let name = if count > 1 {
                    format!("{count} x {}", item.name)
                } else {
                    item.name
                };
                (Item { name, ..item }, note)
            };
            offered.into_iter().map(line).collect()
        };
        let columns = Cursor::text_columns(canvas, inside.width);
        // A narrow window has the price under the name.
        let names = if is_narrow {
            columns
        } else {
            columns.saturating_sub(PRICE_COLUMNS) / 2
        };
        let notes =
            if is_narrow { columns } else { columns - names }.saturating_sub(PRICE_COLUMNS + 2);
        self.cursor.draw(canvas, inside, lines.len(), |place| {
            let (item, note) = &lines[place];
            let price = table.currency.figure(item.cents);
            vec![
                Ink::Text.span(pad(&item.name, names)),
                Ink::Text.span(format!("{price:>PRICE_COLUMNS$}")),
                Ink::Accent.span(format!("  {}", text::clip(note, notes))),
            ]
        });
    }
}
