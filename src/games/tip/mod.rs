//! The Tip Calculator: a table of guests, and what each one pays.

mod money;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

pub(crate) use self::money::{BadAmount, Cents, Percent};
use crate::text::{self, pad};

/// Something on a menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub name: String,
    pub cents: Cents,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub name: String,
    /// An amount typed in, besides any orders.
    pub cents: Cents,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Order {
    pub item: Item,
    /// The places of the guests who share it.
    pub guests: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    pub name: String,
    pub tip: Percent,
    pub tax: Percent,
    pub guests: Vec<Guest>,
    pub orders: Vec<Order>,
}

/// What one guest pays.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Share {
    pub name: String,
    pub food_cents: Cents,
    pub tax_cents: Cents,
    pub tip_cents: Cents,
    pub total_cents: Cents,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Bill {
    pub guests: Vec<Share>,
    pub total_cents: Cents,
    pub big_spenders: Vec<String>,
}

impl Order {
    /// A guest's part of the price, if they share in it.
    pub(crate) fn share(&self, guest: usize) -> Option<Cents> {
        let place = self.guests.iter().position(|&other| other == guest)?;
        Some(self.item.cents.share(place, self.guests.len()))
    }
}

impl Table {
    pub(crate) fn new(name: String, tax: Percent) -> Self {
        Self { name, tip: Percent::USUAL_TIP, tax, guests: Vec::new(), orders: Vec::new() }
    }

    /// Fills an empty table with six guests, who have two dishes each and one to share.
    pub(crate) fn seat_sample(&mut self, menu: &[Item]) {
        let guests = ["Ana", "Ben", "Chloe", "Dave", "Esi", "Finn"]
            .map(|name| Guest { name: name.into(), cents: Cents(0) });
        let eaters =
            (0..2 * guests.len()).map(|course| vec![course % guests.len()]).chain([vec![0, 1, 2]]);
        let dishes = menu.iter().cycle().step_by(menu.len() / 13 + 1).cloned();
        self.orders = dishes.zip(eaters).map(|(item, guests)| Order { item, guests }).collect();
        self.guests = guests.into();
    }

    /// Whether every order is shared by guests who are at the table, each once.
    pub(crate) fn is_sound(&self) -> bool {
        let seated = |order: &Order| {
            !order.guests.is_empty()
                && order.guests.is_sorted_by(|a, b| a < b)
                && order.guests.iter().all(|&guest| guest < self.guests.len())
        };
        let mut amounts = self
            .guests
            .iter()
            .map(|guest| guest.cents)
            .chain(self.orders.iter().map(|order| order.item.cents));
        self.orders.iter().all(seated) && amounts.all(|amount| amount <= Cents::MOST)
    }

    /// What the guest shared is left to the others, and what they had alone is dropped.
    pub(crate) fn remove_guest(&mut self, guest: usize) {
        self.guests.remove(guest);
        for order in &mut self.orders {
            order.guests.retain(|&other| other != guest);
            for other in order.guests.iter_mut().filter(|other| **other > guest) {
                *other -= 1;
            }
        }
        self.orders.retain(|order| !order.guests.is_empty());
    }

    /// Lets a guest join in an order, or leave it. An order that nobody has is dropped.
    pub(crate) fn toggle_share(&mut self, order: usize, guest: usize) {
        let guests = &mut self.orders[order].guests;
        match guests.binary_search(&guest) {
            Ok(place) => drop(guests.remove(place)),
            Err(place) => guests.insert(place, guest),
        }
        self.orders.retain(|order| !order.guests.is_empty());
    }

    pub(crate) fn bill(&self) -> Bill {
        let share = |(place, guest): (usize, &Guest)| {
            let food: Cents = self
                .orders
                .iter()
                .filter_map(|order| order.share(place))
                .chain([guest.cents])
                .sum();
            let tax = food.at(self.tax);
            let tip = food.at(self.tip);
            Share {
                name: guest.name.clone(),
                food_cents: food,
                tax_cents: tax,
                tip_cents: tip,
                total_cents: [food, tax, tip].into_iter().sum(),
            }
        };
        let guests: Vec<Share> = self.guests.iter().enumerate().map(share).collect();
        let most = guests.iter().map(|share| share.total_cents).max();
        let big_spenders = guests
            .iter()
            .filter(|share| Some(share.total_cents) == most)
            .map(|share| share.name.clone())
            .collect();
        Bill {
            total_cents: guests.iter().map(|share| share.total_cents).sum(),
            big_spenders,
            guests,
        }
    }

    /// The bill as lines of text: a heading, a line for each guest, the total and the Big Spender.
    pub(crate) fn bill_lines(&self, widest_name: usize) -> Vec<String> {
        let bill = self.bill();
        let names =
            bill.guests.iter().map(|share| share.name.width()).fold(5, usize::max).min(widest_name);
        let tax = format!("GST {}", self.tax);
        let tip = format!("Tip {}", self.tip);
        let width = bill.total_cents.to_string().len().max(tax.len()).max(tip.len()) + 2;
        let line = |name: &str, cells: [String; 4]| {
            pad(name, names) + &cells.map(|cell| format!("{cell:>width$}")).concat()
        };
        let amounts =
            |share: &Share| [share.food_cents, share.tax_cents, share.tip_cents, share.total_cents];
        let totals = [0, 1, 2, 3].map(|column| {
            bill.guests.iter().map(|share| amounts(share)[column]).sum::<Cents>().to_string()
        });
        let mut lines = vec![line("Guest", ["Food".into(), tax, tip, "Total".into()])];
        lines.extend(
            bill.guests
                .iter()
                .map(|share| line(&share.name, amounts(share).map(|amount| amount.to_string()))),
        );
        lines.push(line("Table", totals));
        lines.push(format!("Today's Big Spender is: {}", text::list(&bill.big_spenders)));
        lines
    }

    /// Adds a guest from `NAME=AMOUNT`. Menu items may stand for amounts, joined by `+`, and
    /// `Ann+Bo=Nachos` shares. A name that is at the table already gets more added.
    pub(crate) fn add(&mut self, entry: &str, menu: &[Item]) -> Result<(), String> {
        let entry = text::clean(entry);
        let (names, dishes) = entry.rsplit_once('=').ok_or_else(|| {
            format!("\"{entry}\" should be a name and an amount, such as Ann=12.50.")
        })?;
        let names: Vec<&str> = names.split('+').map(str::trim).collect();
        if names.contains(&"") {
            return Err(format!("\"{entry}\" lacks a name."));
        }
        let listed = |dish: &str| {
            menu.iter().find(|item| item.name.to_lowercase() == dish.trim().to_lowercase()).cloned()
        };
        let item = |dish: &str| match (listed(dish), dish.parse()) {
            (Some(item), _) => Ok(item),
            (None, Ok(cents)) => Ok(Item { name: "Amount".into(), cents }),
            (None, Err::<_, BadAmount>(_)) if dish.trim().starts_with(char::is_alphabetic) => {
                Err(format!("\"{dish}\" is neither an amount nor on the menu."))
            }
            (None, Err(bad)) => Err(bad.to_string()),
        };
        let items: Vec<Item> = listed(dishes)
            .map_or_else(|| dishes.split('+').map(item).collect(), |whole| Ok(vec![whole]))?;
        let mut guests: Vec<usize> = names.into_iter().map(|name| self.seat(name)).collect();
        guests.sort_unstable();
        guests.dedup();
        self.orders.extend(items.into_iter().map(|item| Order { item, guests: guests.clone() }));
        Ok(())
    }

    fn seat(&mut self, name: &str) -> usize {
        self.guests.iter().position(|guest| guest.name == name).unwrap_or_else(|| {
            self.guests.push(Guest { name: name.into(), cents: Cents(0) });
            self.guests.len() - 1
        })
    }
}
