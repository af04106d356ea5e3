//! The Tip Calculator: a table of guests, and what each one pays.

mod bill;
mod currency;
mod entry;
mod money;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(crate) use self::bill::Bill;
pub(crate) use self::currency::Currency;
pub(crate) use self::entry::{search, split_quantity};
pub(crate) use self::money::{
    Cents, Discount, Percent, is_currency_sign, names_currency, with_ascii_digits, without_currency,
};
use crate::text;

/// The most guests that can be seated by their number alone.
const MOST_UNNAMED: usize = 50;
pub(crate) const USUAL_GUESTS: usize = 2;
pub(crate) const RATES_ARE_KEPT: &str = "New tables will have this tax and currency too.";
/// The name that stands for the whole table in an order, unless a guest has it.
const EVERYONE: &str = "everyone";

/// A dish or a drink, with its price.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Item {
    pub name: String,
    pub cents: Cents,
}

/// A person at the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Guest {
    pub name: String,
    /// An amount typed in, besides any orders.
    pub cents: Cents,
    /// What their share came to when they paid it. It may have changed since.
    #[serde(default)]
    pub paid: Option<Cents>,
}

impl Guest {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            cents: Cents(0),
            paid: None,
        }
    }
}

/// An item that was ordered, and the guests who share it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Order {
    pub item: Item,
    /// The indices of the guests who share it, in order, once for each portion.
    pub guests: Vec<usize>,
}

/// A restaurant table: its guests, their orders, and the tax, tip and discount.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    pub name: String,
    pub tip: Percent,
    /// A fixed tip, which replaces the percentage.
    pub tip_sum: Option<Cents>,
    pub tax: Percent,
    #[serde(default = "default_tax_name")]
    pub tax_name: String,
    /// Whether the prices have the tax in them already.
    #[serde(default)]
    pub tax_included: bool,
    #[serde(default)]
    pub currency: Currency,
    pub discount: Option<Discount>,
    pub guests: Vec<Guest>,
    pub orders: Vec<Order>,
}

/// The tax's name for a saved table that gives none.
fn default_tax_name() -> String {
    "GST".into()
}

impl Order {
    pub(crate) fn portions(&self, guest: usize) -> usize {
        self.guests.iter().filter(|&&other| other == guest).count()
    }
}

impl Table {
    /// A table with no name and no guests.
    pub(crate) fn new(tax: Percent, tax_name: &str) -> Self {
        Self {
            name: String::new(),
            tip: Percent::USUAL_TIP,
            tip_sum: None,
            tax,
            tax_name: tax_name.into(),
            tax_included: false,
            currency: Currency::default(),
            discount: None,
            guests: Vec::new(),
            orders: Vec::new(),
        }
    }

    /// Seats guests from their names with commas between, or from their number.
    pub(crate) fn seat_all(&mut self, entry: &str) -> Result<(), String> {
        let entry = text::clean(entry);
        let number = if entry.is_empty() {
            Ok(USUAL_GUESTS)
        } else {
            entry.parse()
        };
        let names: Vec<String> = match number {
            Ok(number @ 1..=MOST_UNNAMED) => {
                (1..=number).map(|guest| format!("Guest {guest}")).collect()
            }
            Ok(_) => Vec::new(),
            Err(_) => entry
                .split([',', ';', '+'])
                .map(text::clean)
                .filter(|name| !name.is_empty())
                .collect(),
        };
        if names.is_empty() {
            return Err(format!(
                "Type names with commas between, or a number from 1 to {MOST_UNNAMED}."
            ));
        }
        self.guests.extend(names.into_iter().map(Guest::named));
        Ok(())
    }

    /// Gives one guest amounts or dishes, joined by `+`. An empty entry counts as 0.
    pub(crate) fn serve(&mut self, guest: usize, entry: &str, menu: &[Item]) -> Result<(), String> {
        match self.currency.sum_of(entry) {
            Ok(sum) => self.guests[guest].cents = sum,
            Err(_) => {
                let typed = Item::all_typed(&text::clean(entry), menu, self.currency)?;
                // Amounts stay with the guest, where editing the guest finds them.
                let (amounts, dishes): (Vec<Item>, Vec<Item>) =
                    typed.into_iter().partition(Item::is_only_amount);
                let sum: Cents = amounts.iter().map(|amount| amount.cents).sum();
                self.guests[guest].cents = sum.at_most(self.currency.most(), entry)?;
                self.orders.extend(dishes.into_iter().map(|item| Order {
                    item,
                    guests: vec![guest],
                }));
            }
        }
        Ok(())
    }

    /// The tip as [`Table::set_tip`] reads it.
    pub(crate) fn tip_entry(&self) -> String {
        self.tip_sum
            .map_or(self.tip.to_string(), |sum| self.signed(sum))
    }

    /// A sum with a sign, which tells it from a percentage.
    fn signed(&self, sum: Cents) -> String {
        if self.currency == Currency::default() {
            format!("${sum}")
        } else {
            self.currency.show(sum)
        }
    }

    /// Sets the tip from a percentage, or a sum with a currency sign. An empty entry keeps it.
    pub(crate) fn set_tip(&mut self, entry: &str) -> Result<(), String> {
        let entry = entry.trim();
        if without_currency(entry) != entry {
            self.tip_sum = Some(self.currency.amount(entry)?);
        } else if entry
            .rsplit_once(['.', ','])
            .is_some_and(|(_, cents)| cents.len() == 2 && !cents.ends_with('%'))
        {
            let sum = self.signed(self.currency.amount(entry)?);
            return Err(format!(
                "Is that a sum or a percentage? Type {sum} or {entry}%."
            ));
        } else if !entry.is_empty() {
            self.tip = entry.parse()?;
            self.tip_sum = None;
        }
        Ok(())
    }

    /// The tax as [`Table::set_tax`] reads it.
    pub(crate) fn tax_entry(&self) -> String {
        format!(
            "{} {}{}",
            self.tax,
            self.tax_name,
            if self.tax_included { " included" } else { "" }
        )
    }

    /// Sets the tax from a percentage, with or without a name and the word `included`. An empty entry
    /// keeps it.
    pub(crate) fn set_tax(&mut self, entry: &str) -> Result<(), String> {
        let entry = text::clean(entry);
        let (mut name, rate): (Vec<&str>, Vec<&str>) = entry
            .split_whitespace()
            .partition(|word| word.starts_with(char::is_alphabetic));
        let is_included = name
            .extract_if(.., |word| {
                ["included", "incl", "incl."].contains(&word.to_lowercase().as_str())
            })
            .count()
            > 0;
        if name
            .iter()
            .any(|word| word.contains('%') || rate.is_empty() && word.contains(char::is_numeric))
        {
            return Err("Put a space between the tax's rate and its name, as in 20% VAT.".into());
        }
        if !rate.is_empty() {
            self.tax = rate.join(" ").parse()?;
        }
        if !entry.is_empty() {
            self.tax_included = is_included;
        }
        if !name.is_empty() {
            self.tax_name = name.join(" ");
        }
        Ok(())
    }

    /// Sets the discount from a percentage with its sign, or a sum. An empty entry removes it.
    pub(crate) fn set_discount(&mut self, entry: &str) -> Result<(), String> {
        self.discount = match entry.trim() {
            "" => None,
            entry if entry.contains('%') => Some(Discount::Percent(entry.parse()?)),
            entry => Some(Discount::Cents(self.currency.amount(entry)?)),
        };
        Ok(())
    }

    /// The discount as [`Table::set_discount`] reads it.
    pub(crate) fn discount_entry(&self) -> String {
        match self.discount {
            Some(Discount::Percent(percent)) => percent.to_string(),
            Some(Discount::Cents(sum)) => self.currency.figure(sum),
            None => String::new(),
        }
    }

    /// Sets the currency from its code. An empty entry names none.
    pub(crate) fn set_currency(&mut self, entry: &str) -> Result<(), String> {
        self.currency = entry.parse()?;
        Ok(())
    }

    /// Takes another table's tax and currency. Returns whether they were different.
    pub(crate) fn copy_rates(&mut self, other: &Self) -> bool {
        let is_different = (self.tax_entry(), self.currency) != (other.tax_entry(), other.currency);
        (self.tax, self.tax_included, self.currency) =
            (other.tax, other.tax_included, other.currency);
        self.tax_name.clone_from(&other.tax_name);
        is_different
    }

    /// Marks a guest as having paid their share or, if they have paid all of it, as not.
    pub(crate) fn toggle_paid(&mut self, guest: usize) {
        let share = Some(self.bill().guests[guest].total_cents);
        let paid = &mut self.guests[guest].paid;
        *paid = if *paid == share { None } else { share };
    }

    /// Fills an empty table with six guests, who have two dishes each and one to share.
    pub(crate) fn seat_sample(&mut self, menu: &[Item]) {
        let guests = ["Ana", "Ben", "Chloe", "Dave", "Esi", "Finn"].map(Guest::named);
        let eaters = (0..2 * guests.len())
            .map(|course| vec![course % guests.len()])
            .chain([vec![0, 1, 2]]);
        let dishes = menu.iter().cycle().step_by(menu.len() / 13 + 1).cloned();
        self.orders = dishes
            .zip(eaters)
            .map(|(item, guests)| Order { item, guests })
            .collect();
        self.guests = guests.into();
    }

    /// Whether every order is shared by guests who are at the table, and no amount is too large.
    pub(crate) fn is_sound(&self) -> bool {
        let seated = |order: &Order| {
            !order.guests.is_empty()
                && order.guests.is_sorted()
                && order.guests.iter().all(|&guest| guest < self.guests.len())
        };
        let mut amounts = self
            .guests
            .iter()
            .map(|guest| guest.cents)
            .chain(self.orders.iter().map(|order| order.item.cents))
            .chain(self.tip_sum);
        self.orders.iter().all(seated)
            && amounts.all(|amount| amount <= Cents::MOST_IN_ANY_CURRENCY)
    }

    /// A guest who has paid stays, or the bill would no longer account for their money.
    pub(crate) fn may_remove(&self, guest: usize) -> Result<(), String> {
        let Guest { name, paid, .. } = &self.guests[guest];
        match paid.filter(|&paid| paid > Cents(0)) {
            Some(paid) => Err(format!(
                "{name} has paid {}. Give it back, and take off the mark, first.",
                self.currency.show(paid)
            )),
            None => Ok(()),
        }
    }

    /// Removes a guest. What they shared is left to the others, and what they had alone is dropped.
    pub(crate) fn remove_guest(&mut self, guest: usize) -> Result<(), String> {
        self.may_remove(guest)?;
        self.guests.remove(guest);
        for order in &mut self.orders {
            order.guests.retain(|&other| other != guest);
            for other in order.guests.iter_mut().filter(|other| **other > guest) {
                *other -= 1;
            }
        }
        self.orders.retain(|order| !order.guests.is_empty());
        Ok(())
    }

    /// Gives every guest one portion of an order, and of the others that were made with it, as in a round.
    pub(crate) fn share_with_everyone(&mut self, place: usize) {
        let order = self.orders[place].clone();
        let first = place
            - self.orders[..place]
                .iter()
                .rev()
                .take_while(|other| **other == order)
                .count();
        for same in self.orders[first..]
            .iter_mut()
            .take_while(|other| **other == order)
        {
            same.guests = (0..self.guests.len()).collect();
        }
    }

    /// Sets how many portions of an order a guest has. An order that nobody has is dropped.
    pub(crate) fn set_portions(&mut self, order: usize, guest: usize, portions: usize) {
        let guests = &mut self.orders[order].guests;
        guests.retain(|&other| other != guest);
        guests.extend(std::iter::repeat_n(guest, portions));
        guests.sort_unstable();
        self.orders.retain(|order| !order.guests.is_empty());
    }

    /// Adds a guest from `NAME=AMOUNT`. Menu items may stand for amounts, joined by `+`, and
    /// `Ann+Ann+Bo=Nachos` shares, two to one. A name that is at the table already gets more added,
    /// and `everyone` is all who are seated.
    pub(crate) fn add(&mut self, entry: &str, menu: &[Item]) -> Result<(), String> {
        let entry = text::clean(entry);
        let (names, dishes) = entry.rsplit_once('=').ok_or_else(|| {
            format!("\"{entry}\" should be a name and an amount, such as Ann=12.50.")
        })?;
        let names: Vec<&str> = names.split('+').map(str::trim).collect();
        if names.contains(&"") {
            return Err(format!("\"{entry}\" lacks a name."));
        }
        if names.iter().any(|name| self.lists_guests(name)) {
            return Err(format!(
                "\"{entry}\" has more than one name. Join them with +."
            ));
        }
        let items = Item::all_typed(dishes, menu, self.currency)?;
        let mut guests: Vec<usize> = names.into_iter().flat_map(|name| self.seat(name)).collect();
        guests.sort_unstable();

        for item in items {
            // One guest's amounts stay with the guest, where editing the guest finds them.
            if let [guest] = guests[..]
                && item.is_only_amount()
                && let sum = [self.guests[guest].cents, item.cents]
                    .into_iter()
                    .sum::<Cents>()
                && sum <= self.currency.most()
            {
                self.guests[guest].cents = sum;
            } else {
                self.orders.push(Order {
                    item,
                    guests: guests.clone(),
                });
            }
        }
        Ok(())
    }

    /// Adds guests and their orders. What everyone shares comes last, when all are seated.
    pub(crate) fn add_all(&mut self, entries: &[String], menu: &[Item]) -> Result<(), String> {
        let is_for_everyone = |entry: &&String| {
            let names = entry.rsplit_once('=').unwrap_or_default().0;
            names
                .split('+')
                .any(|name| name.trim().eq_ignore_ascii_case(EVERYONE))
        };
        let (shared, own): (Vec<&String>, Vec<&String>) = entries.iter().partition(is_for_everyone);
        own.into_iter()
            .chain(shared)
            .try_for_each(|entry| self.add(entry, menu))
    }

    /// Capitals matter only between guests whose names differ in nothing else.
    fn guest_called(&self, name: &str) -> Option<usize> {
        let names = || self.guests.iter().map(|guest| &guest.name);
        names()
            .position(|own| own == name)
            .or_else(|| names().position(|own| own.to_lowercase() == name.to_lowercase()))
    }

    /// Whether a name that is nobody's lists guests who are here, as `Ann and Bo` may.
    fn lists_guests(&self, name: &str) -> bool {
        let mut parts = name.split([',', '&']).flat_map(|part| part.split(" and "));
        self.guest_called(name).is_none()
            && parts.all(|part| self.guest_called(part.trim()).is_some())
    }

    /// The indices of the guests that a name stands for. One who is new is seated.
    fn seat(&mut self, name: &str) -> Range<usize> {
        let seated = self.guests.len();
        match self.guest_called(name) {
            Some(guest) => guest..guest + 1,
            None if seated > 0 && name.eq_ignore_ascii_case(EVERYONE) => 0..seated,
            None => {
                self.guests.push(Guest::named(name));
                seated..seated + 1
            }
        }
    }
}
