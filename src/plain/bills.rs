//! The Tip Calculator as lines of text.

use strum::VariantArray;

use super::choosing::{item_help, item_lines, item_named};
use super::console::{HELP, LIST, Told, until_back};
use super::{Console, Context, PlainExit, dishes, file_check};
use crate::content::Columns;
use crate::games::tip::{Guest, RATES_ARE_KEPT, Table};
use crate::menus::bills::{self, BillTask, Bills, TipQuestion};
use crate::menus::{Field, Item};
use crate::opening::MenuInDoubt;
use crate::store::{Menu, Owner, Store};
use crate::text;

const ABOUT_ADDING: &str = "Ann=12.50 adds an amount or a dish straight away. To share it, type Ann+Bo=Cake 6 or everyone=Cake 6.";
const TABLE_IS_CLOSED: &str =
    "The table is closed. It can be reopened only until you leave the Tip Calculator.";

/// A table to turn to.
#[derive(Clone, Copy)]
enum TableChoice {
    Open(usize),
    New,
    Sample,
    Reopen,
}

/// Something about a guest or a table that can be corrected, by its place.
#[derive(Clone, Copy)]
enum Part {
    Field(usize),
    Dish(usize),
}

fn label(task: BillTask) -> &'static str {
    match task {
        BillTask::Edit => "Correct an amount, a price or a name",
        BillTask::Add => "Add a guest",
        BillTask::Order => "Order, share or remove dishes",
        BillTask::Paid => "Mark a guest as paid, or not",
        BillTask::Rates => "Tip, discount, tax and currency",
        BillTask::Remove => "Remove a guest",
        BillTask::SaveBill => "Save the bill",
        BillTask::Undo => "Undo",
        BillTask::Redo => "Redo",
        BillTask::NewTable => "New table",
        BillTask::CloseTable => "Close this table",
        BillTask::OtherTable => "Another table",
        BillTask::OwnMenu => "Your own menu",
    }
}

pub(super) fn run(
    console: &mut Console,
    context: &mut Context,
    blank: Table,
    in_doubt: Option<MenuInDoubt>,
) -> Result<(), PlainExit> {
    let store = &context.store.clone();
    let (mut bills, problems) = Bills::read(store, blank);
    console.warn_all(&problems);
    if let Some(MenuInDoubt { path, columns, why }) = in_doubt {
        match check_menu(console, &mut bills, path, &columns) {
            Ok(true) => {}
            Ok(false) | Err(PlainExit::Left | PlainExit::Back) => {
                return Err(PlainExit::Failed(why));
            }
            Err(failure) => return Err(failure),
        }
    }
    pick_table(console, store, &mut bills)?;
    let items: Vec<Item<BillTask>> = BillTask::VARIANTS
        .iter()
        .map(|&task| Item::new(task, label(task)))
        .collect();
    let (mut told_bill, mut told_tasks) = (Told::default(), Told::default());
    let mut name = String::new();
    loop {
        console.say_all(bills.work(|saved, _| saved.catch_up()).err())?;
        let before = bills.table().clone();
        if std::mem::replace(&mut name, before.name.clone()) != before.name {
            told_bill.forget();
        }
        told_bill.say_changes(console, bill_lines(&bills))?;
        told_tasks.say_changes(
            console,
            [item_lines(&items), vec![ABOUT_ADDING.into()]].concat(),
        )?;
        let mut task = None;
        match console.ask("Choose, or /list, or Enter to leave")?.as_str() {
            "" => return Ok(()),
            LIST => [&mut told_bill, &mut told_tasks]
                .into_iter()
                .for_each(Told::forget),
            HELP => console.say_all([vec![ABOUT_ADDING.into()], item_help(&items)].concat())?,
            entry if entry.contains('=') => {
                console.say_all(add(&mut bills, entry).err())?;
                let new = bills.table().guests.iter().skip(before.guests.len());
                console.say_all(new.map(|guest| format!("{} is a new guest.", guest.name)))?;
            }
            entry => match item_named(entry, &Vec::from_iter(&items)) {
                Ok(item) => task = Some(item.choice),
                Err(why) => console.say(why)?,
            },
        }
        let Some(task) = task else { continue };
        let may_change_rates = matches!(task, BillTask::Rates | BillTask::Redo)
            || task == BillTask::Undo && !bills.can_reopen();
        until_back(do_task(console, store, &mut bills, task))?;
        if bills.open.is_empty() {
            return Ok(());
        }
        if may_change_rates && bills.pass_on_rates(before) {
            let kept = context.configure(|config| config.keep_rates(bills.table()));
            console.report(kept.map(|()| RATES_ARE_KEPT))?;
        }
    }
}

fn add(bills: &mut Bills, entry: &str) -> Result<(), String> {
    bills.work(|saved, menu| saved.try_change(|table| table.add(entry, menu)))
}

fn bill_lines(bills: &Bills) -> Vec<String> {
    let table = bills.table();
    let mut lines = vec![format!("\n{}", table.name)];
    if table.guests.is_empty() {
        lines.push("Nobody is at it yet.".into());
    } else {
        // Dishes are read back, so that one that was misread is heard.
        for (place, guest) in table.guests.iter().enumerate() {
            if table.orders.iter().any(|order| order.portions(place) > 0) {
                lines.push(format!(
                    "{} had {}.",
                    guest.name,
                    text::list(table.dishes(place))
                ));
            }
        }
        lines.extend(table.sentences());
    }
    lines.extend(bills.saved().save_error.clone());
    lines
}

fn do_task(
    console: &mut Console,
    store: &Store,
    bills: &mut Bills,
    task: BillTask,
) -> Result<(), PlainExit> {
    match (task, bills.refusal(task)) {
        (BillTask::Edit | BillTask::Add, _) if bills.table().guests.is_empty() => {
            seat(console, bills)
        }
        (_, Some(why)) => console.say(why),
        (BillTask::Edit, _) => {
            let guest = dishes::choose_guest(console, bills.table())?;
            change_one(console, bills, TipQuestion::Guest(guest))
        }
        (BillTask::Add, _) => ask(console, bills, TipQuestion::NewGuest).map(drop),
        (BillTask::Order, _) => dishes::run(console, bills),
        (BillTask::Paid, _) => {
            let guest = dishes::choose_guest(console, bills.table())?;
            let changed = bills.change(|table| table.toggle_paid(guest));
            console.report(changed.map(|()| {
                let Guest { name, paid, .. } = &bills.table().guests[guest];
                match paid {
                    Some(_) => format!("{name} is marked as paid."),
                    None => format!("{name} is no longer marked as paid."),
                }
            }))
        }
        (BillTask::Rates, _) => change_one(console, bills, TipQuestion::Rates),
        (BillTask::Remove, _) => {
            let guest = dishes::choose_guest(console, bills.table())?;
            match bills.removal_question(guest) {
                Ok(question) if !console.confirm(&question)? => Ok(()),
                Ok(_) => console.report(
                    bills
                        .remove_guest(guest)
                        .map(|()| "The guest is off the bill."),
                ),
                Err(why) => console.say(why),
            }
        }
        // A guest has no files here.
        (BillTask::SaveBill, _) if store.owner() == Owner::Guest => {
            console.say_all(bills.saved().receipt())
        }
        (BillTask::SaveBill, _) => console.report(bills.saved().save_bill()),
        (BillTask::Undo, _) => console.report(bills.reopen().map_or_else(|| bills.undo(), Ok)),
        (BillTask::Redo, _) => console.report(bills.redo()),
        (BillTask::NewTable, _) => turn_to(console, store, bills, TableChoice::New).map(drop),
        (BillTask::CloseTable, _) if !console.confirm(&bills.closing_question())? => Ok(()),
        (BillTask::CloseTable, _) => match bills.close() {
            Ok(()) => console
                .say(TABLE_IS_CLOSED)
                .and_then(|()| pick_table(console, store, bills)),
            Err(why) => console.say(why),
        },
        (BillTask::OtherTable, _) => pick_table(console, store, bills),
        (BillTask::OwnMenu, _) => own_menu(console, bills),
    }
}

fn pick_table(console: &mut Console, store: &Store, bills: &mut Bills) -> Result<(), PlainExit> {
    let open = bills.open.iter().enumerate();
    let mut items: Vec<Item<TableChoice>> = open
        .map(|(place, saved)| Item::new(TableChoice::Open(place), &saved.table().name))
        .collect();
    items.extend([
        Item::new(TableChoice::New, "A new table"),
        Item::new(TableChoice::Sample, "A sample table of six"),
    ]);
    items.extend(
        bills
            .can_reopen()
            .then(|| Item::new(TableChoice::Reopen, "Reopen the table that was closed")),
    );
    loop {
        let choice = console.pick_or_back(&items)?;
        if turn_to(console, store, bills, choice)? {
            return Ok(());
        }
    }
}

/// False if no more tables may be opened.
fn turn_to(
    console: &mut Console,
    store: &Store,
    bills: &mut Bills,
    choice: TableChoice,
) -> Result<bool, PlainExit> {
    match choice {
        TableChoice::Open(place) => bills.at = place,
        TableChoice::Reopen => console.say_all(bills.reopen())?,
        _ if let Some(why) = store.tables.limit_reached() => {
            return console.say(why).map(|()| false);
        }
        TableChoice::New => {
            bills.add_table();
            until_back(seat(console, bills))?;
        }
        TableChoice::Sample => {
            bills.add_table();
            console.say_all(bills.seat_sample().err())?;
        }
    }
    Ok(true)
}

/// Asks for the guests, their food and the tip.
fn seat(console: &mut Console, bills: &mut Bills) -> Result<(), PlainExit> {
    let mut next = Some(TipQuestion::Guests);
    while let Some(question) = next {
        next = ask(console, bills, question)?;
    }
    Ok(())
}

/// Returns what to ask next.
fn ask(
    console: &mut Console,
    bills: &mut Bills,
    question: TipQuestion,
) -> Result<Option<TipQuestion>, PlainExit> {
    let form = question.form(bills.table());
    let (table, menu) = (bills.table().clone(), bills.menu.items.clone());
    let check = |guest: usize, typed: &str| match question {
        TipQuestion::Food => table.clone().serve(guest, typed, &menu),
        _ => Ok(()),
    };
    let answered = console.ask_texts(&form, check, |texts| answer(bills, question, texts))?;
    answered.or_else(|outdated| console.say(outdated).map(|()| None))
}

/// The inner error is another window's change, after which the answers may be about the wrong guest.
type Answered = Result<Result<Option<TipQuestion>, &'static str>, (usize, String)>;

fn answer(bills: &mut Bills, question: TipQuestion, texts: &[String]) -> Answered {
    if let Err(outdated) = bills.work(|saved, _| saved.take_over()) {
        return Ok(Err(outdated));
    }
    if question == TipQuestion::Guests && texts[0].contains('=') {
        return add(bills, &texts[0])
            .map(|()| Ok(None))
            .map_err(|why| (0, why));
    }
    bills
        .work(|saved, menu| question.answer(texts, saved, menu))
        .map(Ok)
}

/// Changes one answer to a question, so that the others need not be heard out. A guest's dishes
/// are offered beside their amount, since either may be what is wrong.
fn change_one(
    console: &mut Console,
    bills: &mut Bills,
    question: TipQuestion,
) -> Result<(), PlainExit> {
    let table = bills.table();
    let mut form = question.form(table);
    let mut texts: Vec<String> = form.fields.iter().map(|field| field.text.clone()).collect();
    let field = |(place, field): (usize, &Field)| {
        Item::new(Part::Field(place), &field.label).detail(if field.text.is_empty() {
            "none"
        } else {
            &field.text
        })
    };
    let mut items: Vec<Item<Part>> = form.fields.iter().enumerate().map(field).collect();
    if let TipQuestion::Guest(guest) = question {
        let own = table
            .orders
            .iter()
            .enumerate()
            .filter(|(_, order)| order.portions(guest) > 0);
        items.extend(own.map(|(place, order)| {
            Item::new(Part::Dish(place), dishes::priced(&order.item, table))
        }));
    }
    let place = match console.pick_or_back(&items)? {
        Part::Field(place) => place,
        Part::Dish(order) => return dishes::change(console, bills, order),
    };
    form.fields = vec![form.fields.swap_remove(place)];
    let answered = console.ask_text(&form, |typed| {
        texts[place] = typed.into();
        answer(bills, question, &texts).map_err(|(_, why)| why)
    })?;
    console.say_all(answered.err())
}

fn own_menu(console: &mut Console, bills: &mut Bills) -> Result<(), PlainExit> {
    let question = bills::own_menu_question(&bills.menu.path);
    match console.ask_text(&question, |path| Ok::<String, String>(path.into()))? {
        path if path.is_empty() => console.report(bills.use_menu(None)),
        path => check_menu(console, bills, path, &Columns::default()).map(drop),
    }
}

/// Returns whether the menu was taken.
fn check_menu(
    console: &mut Console,
    bills: &mut Bills,
    path: String,
    first_columns: &Columns,
) -> Result<bool, PlainExit> {
    let read = |columns: Option<Columns>| {
        bills::read_menu(&path, columns.as_ref().unwrap_or(first_columns))
    };
    let Some(loaded) = file_check::check(console, read, bills::read_corrected_menu)? else {
        return Ok(false);
    };
    console.report(bills.use_menu(Some(Menu {
        path,
        items: loaded.value,
    })))?;
    Ok(true)
}
