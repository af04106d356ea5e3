//! Nicknames and the Tip Calculator as lines of text.

use super::input::{ask, choose, list};
use crate::cli::output::{say, say_all, warn_all};
use crate::cli::{Failure, nickname};
use crate::engine::Prompt;
use crate::games::tip::{BadAmount, Item, Table};
use crate::store::{SavedTable, Store};

pub(crate) fn nicknames() -> Result<(), Failure> {
    let mut last_drawn: Option<(String, String, &str)> = None;
    loop {
        let first = ask(if last_drawn.is_some() {
            "First name, or Enter for another, or exit"
        } else {
            "First name, or exit"
        })?;
        let (first, last, avoid) = match last_drawn.take() {
            _ if first.eq_ignore_ascii_case("exit") => return Ok(()),
            Some((before, last, word)) if first.is_empty() => (before, last, Some(word)),
            _ => (first, ask("Last name")?, None),
        };
        match nickname(&first, &last, avoid) {
            Ok(drawn) => last_drawn = Some((first, last, drawn.word)),
            Err(Failure::Usage(why)) => say(why)?,
            Err(failure) => return Err(failure),
        }
    }
}

pub(crate) fn tables(store: &Store, menu: &[Item], blank: &Table) -> Result<(), Failure> {
    const ACTIONS: [&str; 9] = [
        "Add to a guest",
        "Remove a guest",
        "Set the tip",
        "Set the tax",
        "Show the menu",
        "Save the bill",
        "Another table",
        "Close this table",
        "Done",
    ];
    let (mut open, problems) = store.tables();
    warn_all(&problems);
    let mut at = None;
    loop {
        let place = at.map_or_else(|| pick_table(store, &mut open, menu, blank), Ok)?;
        let saved = &mut open[place];
        at = Some(place);
        say(format!("\n{}", saved.table().name))?;
        say_all(
            saved
                .table()
                .bill_lines(40)
                .iter()
                .filter(|_| !saved.table().guests.is_empty())
                .chain(&saved.trouble),
        )?;
        list(&ACTIONS)?;
        let entry = ask("Choose, or add straight away with Ann=12.50")?;
        let percent = |question: &str| {
            ask(question).map(|entry| entry.parse().map_err(|bad: BadAmount| bad.to_string()))
        };
        let outcome: Result<(), String> = match Prompt::choice(&entry, ACTIONS.len()) {
            Err(_) if entry.contains('=') => saved.change(|table| table.add(&entry, menu)),
            Err(why) => Err(why.0),
            Ok(0) => {
                let entry = ask(
                    "A name and an amount or an item, such as Ann=12.50, or Ann+Bo=Nachos to share",
                )?;
                saved.change(|table| table.add(&entry, menu))
            }
            Ok(1) if saved.table().guests.is_empty() => Err("The table has no guests.".into()),
            Ok(1) => {
                let guest = choose(
                    &saved.table().guests.iter().map(|guest| &guest.name).collect::<Vec<_>>(),
                    "Remove",
                )?;
                saved.change(|table| table.remove_guest(guest));
                Ok(())
            }
            Ok(2) => percent("Tip")?.map(|tip| saved.change(|table| table.tip = tip)),
            Ok(3) => percent("Tax")?.map(|tax| saved.change(|table| table.tax = tax)),
            Ok(4) => {
                say_all(menu.iter().map(|item| format!("{}: {}", item.name, item.cents))).map(Ok)?
            }
            Ok(5) => say(saved.save_bill().unwrap_or_else(|why| why)).map(Ok)?,
            Ok(6) => {
                at = None;
                Ok(())
            }
            Ok(7) if ask("Type yes to close it, with its guests and orders")? != "yes" => Ok(()),
            Ok(7) => saved.close().map(|()| {
                open.remove(place);
                at = None;
            }),
            Ok(_) => return Ok(()),
        };
        say_all(outcome.err())?;
    }
}

fn pick_table(
    store: &Store,
    open: &mut Vec<SavedTable>,
    menu: &[Item],
    blank: &Table,
) -> Result<usize, Failure> {
    let names: Vec<&str> = open
        .iter()
        .map(|saved| saved.table().name.as_str())
        .chain(["A new table", "A sample table of six"])
        .collect();
    let place = choose(&names, "Open")?;
    let count = open.len();
    if place >= count {
        let taken = open.iter().map(|saved| saved.table().name.clone());
        let mut saved = SavedTable::numbered(store, blank, taken);
        if place > count {
            saved.change(|table| table.seat_sample(menu));
        }
        open.push(saved);
    }
    Ok(place.min(count))
}
