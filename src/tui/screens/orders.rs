//! One guest's orders: sharing what is on the table, and adding from the menu.

use ratatui::layout::Rect;

use super::tip::Shared;
use crate::games::tip::{Item, Order};
use crate::store::SavedTable;
use crate::text::{self, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::{Chrome, Context, Screen, Transition};
use crate::tui::widgets::{Cursor, tab};

pub(crate) struct Orders {
    saved: Shared<SavedTable>,
    guest: usize,
    menu: Vec<Item>,
    /// Whether the cursor is among the table's orders rather than in the menu.
    on_table: bool,
    cursor: Cursor,
}

impl Orders {
    pub(crate) fn new(saved: Shared<SavedTable>, guest: usize, menu: Vec<Item>) -> Self {
        Self { saved, guest, menu, on_table: false, cursor: Cursor(0) }
    }

    fn count(&self) -> usize {
        if self.on_table { self.saved.borrow().table().orders.len() } else { self.menu.len() }
    }
}

impl Screen for Orders {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome { exit: "done", ..Chrome::titled("") }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let [enter, tab] =
            if self.on_table { ["share or give up", "menu"] } else { ["order", "share or remove"] };
        vec![
            Action::Confirm.to(enter),
            Action::Next.to(tab),
            Keys::UP_DOWN.to("move"),
            Keys::PAGES.to("page"),
        ]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        if action == Action::Next {
            self.on_table = !self.on_table;
            self.cursor = Cursor(0);
        }
        if let Some(place) = self.cursor.act(action, self.count()) {
            self.saved.borrow_mut().change(|table| match self.on_table {
                true => table.toggle_share(place, self.guest),
                false => table
                    .orders
                    .push(Order { item: self.menu[place].clone(), guests: vec![self.guest] }),
            });
            self.cursor.0 = place.min(self.count().saturating_sub(1));
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let saved = self.saved.borrow();
        let table = saved.table();
        let share = saved.table().bill().guests.swap_remove(self.guest);
        let mut inside = canvas.popup(
            area.middle(56, 28),
            &format!("{}: {} of food", text::clip(&share.name, 20), share.food_cents),
        );
        canvas.line(
            inside,
            [
                tab(" Menu ", !self.on_table),
                Ink::Text.span(" "),
                tab(" On the table ", self.on_table),
            ],
        );
        canvas.target(inside.take_top(2), Action::Next);
        self.cursor.draw(canvas, inside, self.count(), |place| {
            let (item, note) = if self.on_table {
                let order = &table.orders[place];
                (
                    &order.item,
                    text::list(order.guests.iter().map(|&guest| &table.guests[guest].name)),
                )
            } else {
                let times = table
                    .orders
                    .iter()
                    .filter(|order| {
                        order.item == self.menu[place] && order.guests.contains(&self.guest)
                    })
                    .count();
                (
                    &self.menu[place],
                    if times > 0 { format!("ordered {times}") } else { String::new() },
                )
            };
            vec![
                Ink::Text.span(format!("{} {:>8}", pad(&item.name, 22), item.cents)),
                Ink::Accent.span(format!(" {}", text::clip(&note, 16))),
            ]
        });
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
