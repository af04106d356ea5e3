//! What a table pays, worked out as a till does, and each guest's share of it.

use std::cmp::Reverse;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::{Cents, Currency, Guest, Order, Table};
use crate::text::{self, pad};

/// How many parts a cent is split into. Every number up to 22 divides it, so such shares are exact.
const PARTS_PER_CENT: u128 = 232_792_560;
/// In columns, above the tax's figures.
const LONGEST_TAX_NAME: usize = 20;

/// What one guest pays.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Share {
    pub name: String,
    /// After any discount.
    pub food_cents: Cents,
    pub tax_cents: Cents,
    pub tip_cents: Cents,
    pub total_cents: Cents,
}

/// What a table pays in all, and what each guest pays.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Bill {
    pub guests: Vec<Share>,
    pub discount_cents: Cents,
    pub total_cents: Cents,
    pub big_spenders: Vec<String>,
    /// If so, the tax is a part of the food, and is not added to it.
    pub tax_included: bool,
    pub currency: Currency,
}

/// What a guest still owes, and what they should be given back. One of the two is 0.
struct Balance {
    owed: Cents,
    refund: Cents,
}

/// A splitter of sums between guests in proportion to weights, by largest remainder.
struct Apportioner {
    weights: Vec<u128>,
    /// The odd cents that each guest has been given, so that a tie goes to the one with fewest.
    odd_cents: Vec<u32>,
    /// The smallest amount that can be paid.
    unit: Cents,
}

impl Apportioner {
    fn share(&mut self, sum: Cents) -> Vec<Cents> {
        let sum = Cents(sum.0 / self.unit.0);
        let whole = self.weights.iter().sum::<u128>().max(1);
        let exact = |guest: usize| u128::from(sum.0).saturating_mul(self.weights[guest]);
        let mut shares: Vec<Cents> = (0..self.weights.len())
            .map(|guest| Cents((exact(guest) / whole) as u64))
            .collect();
        let left = sum.0 - shares.iter().copied().sum::<Cents>().0;
        let mut queue: Vec<usize> = (0..shares.len()).collect();
        queue.sort_by_key(|&guest| (Reverse(exact(guest) % whole), self.odd_cents[guest]));
        for guest in queue.into_iter().take(left as usize) {
            shares[guest].0 += 1;
            self.odd_cents[guest] += 1;
        }
        shares
            .iter()
            .map(|units| Cents(units.0 * self.unit.0))
            .collect()
    }
}

impl Table {
    /// Each guest's food before any discount, in parts of a cent.
    fn exact_food(&self) -> Vec<u128> {
        let mut food: Vec<u128> = self
            .guests
            .iter()
            .map(|guest| u128::from(guest.cents.0) * PARTS_PER_CENT)
            .collect();
        for Order { item, guests } in &self.orders {
            for &guest in guests {
                food[guest] += u128::from(item.cents.0) * PARTS_PER_CENT / guests.len() as u128;
            }
        }
        food
    }

    /// The price of all the food, before any discount.
    pub(crate) fn food(&self) -> Cents {
        let ordered = self.orders.iter().map(|order| order.item.cents);
        self.guests
            .iter()
            .map(|guest| guest.cents)
            .chain(ordered)
            .sum()
    }

    pub(crate) fn bill(&self) -> Bill {
        let unit = self.currency.unit();
        let food = self.food().rounded(unit);
        let discount = self
            .discount
            .map_or(Cents(0), |discount| discount.on(food, unit));
        let food = Cents(food.0 - discount.0);
        let tip = self
            .tip_sum
            .map_or(food.at(self.tip, unit), |sum| sum.rounded(unit));
        let tax = if self.tax_included {
            food.tax_within(self.tax, unit)
        } else {
            food.at(self.tax, unit)
        };
        let mut weights = self.exact_food();
        let most = weights.iter().copied().max().filter(|&most| most > 0);
        let spenders = self
            .guests
            .iter()
            .zip(&weights)
            .filter(|&(_, &weight)| Some(weight) == most);
        let big_spenders = spenders.map(|(guest, _)| guest.name.clone()).collect();
        // With no food to go by, a tip is shared evenly.
        if most.is_none() {
            weights.fill(1);
        }
        let mut apportioner = Apportioner {
            odd_cents: vec![0; weights.len()],
            weights,
            unit,
        };
        let [food, tax, tip] = [food, tax, tip].map(|sum| apportioner.share(sum));
        let share = |guest: usize| Share {
            name: self.guests[guest].name.clone(),
            food_cents: food[guest],
            tax_cents: tax[guest],
            tip_cents: tip[guest],
            total_cents: [
                food[guest],
                if self.tax_included {
                    Cents(0)
                } else {
                    tax[guest]
                },
                tip[guest],
            ]
            .into_iter()
            .sum(),
        };
        let guests: Vec<Share> = (0..self.guests.len()).map(share).collect();
        let total_cents = guests.iter().map(|share| share.total_cents).sum();
        Bill {
            guests,
            discount_cents: discount,
            total_cents,
            big_spenders,
            tax_included: self.tax_included,
            currency: self.currency,
        }
    }

    /// A heading, a line for each guest, and the table's line, in columns.
    pub(crate) fn columns(&self, widest_name: usize) -> Vec<String> {
        self.columns_from(0, widest_name)
    }

    /// The same lines with only the totals, for a narrow window.
    pub(crate) fn totals(&self, widest_name: usize) -> Vec<String> {
        self.columns_from(3, widest_name)
    }

    fn columns_from(&self, first: usize, widest_name: usize) -> Vec<String> {
        let bill = self.bill();
        let names = bill
            .guests
            .iter()
            .map(|share| share.name.width())
            .fold(5, usize::max)
            .min(widest_name);
        let tax = format!(
            "{} {}",
            text::clip(&self.tax_name, LONGEST_TAX_NAME),
            self.tax
        );
        let tax = if self.tax_included {
            format!("({tax})")
        } else {
            tax
        };
        let tip = if self.tip_sum.is_some() {
            "Tip".into()
        } else {
            format!("Tip {}", self.tip)
        };
        let figures = self.currency.figure(bill.total_cents).len().max(5);
        let total = self.currency.show(bill.total_cents).width().max(5);
        let widths = [
            figures,
            (figures + 2 * usize::from(self.tax_included)).max(tax.width()),
            figures.max(tip.len()),
            total,
        ]
        .map(|width| width + 2);
        let line = |name: &str, cells: [String; 4]| {
            let right = |(cell, width): (String, usize)| {
                " ".repeat(width.saturating_sub(cell.width())) + &cell
            };
            pad(name, names)
                + &cells
                    .into_iter()
                    .zip(widths)
                    .skip(first)
                    .map(right)
                    .collect::<String>()
        };
        let amounts = |share: &Share| {
            [
                share.food_cents,
                share.tax_cents,
                share.tip_cents,
                share.total_cents,
            ]
        };
        let shown = |[food, tax, tip, total]: [Cents; 4]| {
            let [food, tax, tip] = [food, tax, tip].map(|amount| self.currency.figure(amount));
            [
                food,
                if self.tax_included {
                    format!("({tax})")
                } else {
                    tax
                },
                tip,
                self.currency.show(total),
            ]
        };
        let totals = [0, 1, 2, 3].map(|column| {
            bill.guests
                .iter()
                .map(|share| amounts(share)[column])
                .sum::<Cents>()
        });
        let mut lines = vec![line("Guest", ["Food".into(), tax, tip, "Total".into()])];
        for (share, guest) in bill.guests.iter().zip(&self.guests) {
            let Balance { owed, refund } = self.balance(guest, share);
            let paid = if guest.paid.is_none() {
                String::new()
            } else if owed > Cents(0) {
                format!("  owes {} more", self.currency.figure(owed))
            } else if refund > Cents(0) {
                format!("  refund {}", self.currency.figure(refund))
            } else {
                "  paid".into()
            };
            lines.push(line(&share.name, shown(amounts(share))) + &paid);
        }
        lines.push(line("Table", shown(totals)));
        lines
    }

    fn balance(&self, guest: &Guest, share: &Share) -> Balance {
        let Cents(paid) = guest.paid.unwrap_or_default().rounded(self.currency.unit());
        let Cents(due) = share.total_cents;
        Balance {
            owed: Cents(due.saturating_sub(paid)),
            refund: Cents(paid.saturating_sub(due)),
        }
    }

    /// What goes under the columns: any discount, what is still owed, and the Big Spender.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let bill = self.bill();
        let mut lines = Vec::new();
        if self.discount.is_some() {
            lines.push(format!(
                "The food was {}, less a discount of {}.",
                self.currency.show(self.food()),
                self.currency.show(bill.discount_cents)
            ));
        }
        let prices = self
            .orders
            .iter()
            .map(|order| order.item.cents)
            .chain(self.guests.iter().map(|guest| guest.cents));
        if prices
            .into_iter()
            .any(|price| price != price.rounded(self.currency.unit()))
        {
            lines.push(format!(
                "Some prices have cents, which {} lacks, so the food is rounded.",
                self.currency
            ));
        }
        if self.tax_included {
            lines.push(format!("The prices include the {}.", self.tax_name));
        }
        if self.guests.iter().any(|guest| guest.paid.is_some()) {
            let shares = self.guests.iter().zip(&bill.guests);
            let balances: Vec<Balance> = shares
                .map(|(guest, share)| self.balance(guest, share))
                .collect();
            let owed: Cents = balances.iter().map(|balance| balance.owed).sum();
            let refunds: Cents = balances.iter().map(|balance| balance.refund).sum();
            let still_owed = format!("Still owed: {}", self.currency.show(owed));
            let to_give_back = format!("To give back: {}", self.currency.show(refunds));
            lines.push(match (owed, refunds) {
                (Cents(0), Cents(0)) => "The bill is paid.".into(),
                (_, Cents(0)) => still_owed,
                (Cents(0), _) => to_give_back,
                _ => format!("{still_owed}. {to_give_back}"),
            });
        }
        if !bill.big_spenders.is_empty() {
            lines.push(format!(
                "Today's Big Spender is: {}",
                text::list(&bill.big_spenders)
            ));
        }
        lines
    }

    /// The bill for a listener: a sentence for each guest and one for the table, and then the remarks.
    pub(crate) fn sentences(&self) -> Vec<String> {
        let bill = self.bill();
        let money = |amount: Cents| self.currency.show(amount);
        let parts = |[food, tax, tip]: [Cents; 3], tax_name: &str, tip_name: &str| {
            let [food, tax, tip] = [food, tax, tip].map(|part| self.currency.figure(part));
            if self.tax_included {
                format!("food {food} with {tax_name} {tax} in it, and {tip_name} {tip}")
            } else {
                format!("food {food}, {tax_name} {tax} and {tip_name} {tip}")
            }
        };
        let amounts = |share: &Share| [share.food_cents, share.tax_cents, share.tip_cents];
        let mut lines = Vec::new();
        for (share, guest) in bill.guests.iter().zip(&self.guests) {
            let paid = match (guest.paid, self.balance(guest, share)) {
                (None, _) => String::new(),
                (_, Balance { owed, .. }) if owed > Cents(0) => {
                    format!(" Owes {} more.", money(owed))
                }
                (_, Balance { refund, .. }) if refund > Cents(0) => {
                    format!(" Gets {} back.", money(refund))
                }
                _ => " Paid.".into(),
            };
            lines.push(format!(
                "{} pays {}: {}.{paid}",
                share.name,
                money(share.total_cents),
                parts(amounts(share), &self.tax_name, "tip")
            ));
        }
        let totals =
            [0, 1, 2].map(|part| bill.guests.iter().map(|share| amounts(share)[part]).sum());
        let tip = if self.tip_sum.is_some() {
            "tip".into()
        } else {
            format!("{} tip", self.tip)
        };
        lines.push(format!(
            "The table pays {}: {}.",
            money(bill.total_cents),
            parts(totals, &format!("{} {}", self.tax, self.tax_name), &tip)
        ));
        lines.extend(self.remarks());
        lines
    }

    pub(crate) fn bill_lines(&self, widest_name: usize) -> Vec<String> {
        [self.columns(widest_name), self.remarks()].concat()
    }

    /// What a guest had: `Soup 4.50`, `2 x Beer 6.00`, or `Nachos 9.00 (2/3)`.
    pub(crate) fn dishes(&self, guest: usize) -> Vec<String> {
        let typed = self.guests[guest].cents;
        let dish = |same: &[Order]| {
            let order = &same[0];
            let times = if same.len() > 1 {
                format!("{} x ", same.len())
            } else {
                String::new()
            };
            let part = match order.portions(guest) {
                0 => return None,
                all if all == order.guests.len() => String::new(),
                some => format!(" ({some}/{})", order.guests.len()),
            };
            Some(format!(
                "{times}{} {}{part}",
                order.item.name,
                self.currency.figure(order.item.cents)
            ))
        };
        let mut dishes = Vec::new();
        if typed > Cents(0) {
            dishes.push(format!("Amount {}", self.currency.figure(typed)));
        }
        dishes.extend(self.orders.chunk_by(Order::eq).filter_map(dish));
        dishes
    }

    /// Each guest's dishes, and then the bill.
    pub(crate) fn itemised(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (place, guest) in self.guests.iter().enumerate() {
            lines.push(guest.name.clone());
            lines.extend(self.dishes(place).iter().map(|dish| format!("  {dish}")));
        }
        lines.push(String::new());
        lines.extend(self.bill_lines(usize::MAX));
        lines
    }
}
