//! Ordering dishes, and sharing those that are on the table.

use crate::games::tip::{self, Cents, Currency, Item, Order, Table};
use crate::text;

pub(crate) const MOST_PORTIONS: usize = 9;

/// How many are asked for, and the items whose names have every word typed. If there are none,
/// what was typed is a dish of its own.
pub(crate) fn offered(
    typed: &str,
    menu: &[Item],
    currency: Currency,
) -> Result<(usize, Vec<Item>), String> {
    let typed = text::clean(typed);
    for (count, name) in [(1, typed.clone()), tip::split_quantity(&typed)] {
        let found = tip::search(menu, &name);
        if !found.is_empty() || name.is_empty() {
            return Ok((count, found.into_iter().cloned().collect()));
        }
    }
    let mut items = Item::typed(&typed, menu, currency)?;
    Ok((items.len(), items.drain(..1).collect()))
}

/// Something to do with a dish that is on the table.
#[derive(Clone, Copy)]
pub(crate) enum DishChange {
    Portions {
        guest: usize,
        portions: usize,
    },
    ShareWithEveryone,
    /// For this order, and for the others like it.
    Price(Cents),
    Remove,
}

impl DishChange {
    pub(crate) fn make(self, table: &mut Table, order: usize) {
        match self {
            Self::Portions { guest, portions } => {
                // More than that may have been typed as a part of an order, and are kept.
                let most = table.orders[order].portions(guest).max(MOST_PORTIONS);
                table.set_portions(order, guest, portions.min(most));
            }
            Self::ShareWithEveryone => table.share_with_everyone(order),
            Self::Price(cents) => {
                let wrong = table.orders[order].clone();
                for same in table.orders.iter_mut().filter(|other| **other == wrong) {
                    same.item.cents = cents;
                }
            }
            Self::Remove => drop(table.orders.remove(order)),
        }
    }
}

/// Who shares an order, such as `Ann x2 and Bo`.
pub(crate) fn sharers(order: &Order, table: &Table) -> String {
    if table.guests.len() > 2 && order.guests.iter().copied().eq(0..table.guests.len()) {
        return "everyone".into();
    }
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
