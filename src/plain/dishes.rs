//! Ordering and sharing a table's dishes, in plain text.

use super::console::until_back;
use super::{Console, PlainExit};
use crate::games::tip::{self, Order, Table};
use crate::menus::bills::Bills;
use crate::menus::bills::dishes::{self, DishChange, MOST_PORTIONS, sharers};
use crate::menus::{Item, TextQuestion};

#[derive(Clone, Copy)]
enum Choice {
    Order,
    /// The order in this place.
    Dish(usize),
}

pub(super) fn choose_guest(console: &mut Console, table: &Table) -> Result<usize, PlainExit> {
    let names: Vec<&String> = table.guests.iter().map(|guest| &guest.name).collect();
    console.choose(&names, "Which guest")
}

pub(super) fn priced(item: &tip::Item, table: &Table) -> String {
    format!("{} {}", item.name, table.currency.figure(item.cents))
}

pub(super) fn run(console: &mut Console, bills: &mut Bills) -> Result<(), PlainExit> {
    let table = bills.table();
    let dish = |(place, order): (usize, &Order)| {
        Item::new(Choice::Dish(place), priced(&order.item, table)).detail(sharers(order, table))
    };
    let mut items = vec![Item::new(Choice::Order, "Order for a guest")];
    items.extend(table.orders.iter().enumerate().map(dish));
    until_back(match console.pick_or_back(&items)? {
        Choice::Order => order(console, bills),
        Choice::Dish(place) => change(console, bills, place),
    })
}

fn order(console: &mut Console, bills: &mut Bills) -> Result<(), PlainExit> {
    let table = bills.table();
    let guest = choose_guest(console, table)?;
    let help = "Type a part of its name, or press Enter for the whole menu. If it is not on the menu, add its price: 2 x Cake 12.50";
    let question = TextQuestion::new("What did they order?", help).with("Dish", "", "");
    let (count, mut offered) = console.ask_text(&question, |typed| {
        dishes::offered(typed, &bills.menu.items, table.currency)
    })?;
    let names: Vec<String> = offered.iter().map(|item| priced(item, table)).collect();
    let place = match names.len() {
        0 => return console.say("The menu is empty."),
        1 => 0,
        _ => console.choose(&names, "Which dish")?,
    };
    let done = format!(
        "Ordered for {}: {count} x {}.",
        table.guests[guest].name, names[place]
    );
    let order = Order {
        item: offered.swap_remove(place),
        guests: vec![guest],
    };
    console.report(
        bills
            .change(|table| table.orders.extend(vec![order; count]))
            .map(|()| done),
    )
}

pub(super) fn change(
    console: &mut Console,
    bills: &mut Bills,
    place: usize,
) -> Result<(), PlainExit> {
    let table = bills.table();
    let order = &table.orders[place];
    let mut items = vec![
        Item::new(DishChange::ShareWithEveryone, "Everyone shares it"),
        Item::new(DishChange::Remove, "Remove it"),
        Item::new(DishChange::Price(order.item.cents), "Correct its price"),
    ];
    items.extend(table.guests.iter().enumerate().map(|(guest, who)| {
        let portions = order.portions(guest);
        Item::new(
            DishChange::Portions { guest, portions },
            format!("{}'s portions", who.name),
        )
        .detail(portions.to_string())
    }));
    let mut change = console.pick_or_back(&items)?;
    if let DishChange::Portions { portions, .. } = &mut change {
        let question = TextQuestion::new("How many portions?", "The price is shared by portions.")
            .with("Portions", portions.to_string(), "");
        *portions = console.ask_text(&question, |typed| {
            let number = typed.parse().ok().filter(|&number| number <= MOST_PORTIONS);
            number.ok_or(format!("Type a number from 0 to {MOST_PORTIONS}."))
        })?;
    }
    if let DishChange::Price(cents) = &mut change {
        let question = TextQuestion::new("What does it cost?", "Give the price of one.").with(
            "Price",
            table.currency.figure(*cents),
            "",
        );
        *cents = console.ask_text(&question, |typed| {
            table.currency.amount(typed).map_err(String::from)
        })?;
    }
    let done = match change {
        DishChange::Remove => format!("{} is off the bill.", order.item.name),
        _ => "Done.".into(),
    };
    console.report(
        bills
            .change(|table| change.make(table, place))
            .map(|()| done),
    )
}
