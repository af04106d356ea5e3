//! `recess tip`: builds a table from the arguments, and prints its bill.

use serde_json::json;

use super::Failure;
use super::args::{Format, Tip};
use super::output::{answer, warn_all};
use crate::content::{self, Source};
use crate::games::tip::{Discount, Item, Table};
use crate::store::{Config, Menu, Settings, Store};
use crate::text;

fn given_menu(args: &Tip) -> Result<Option<Menu>, Failure> {
    let Some(path) = &args.menu else {
        return Ok(None);
    };
    let loaded = content::menu(&Source::read(path)?, &args.column_args.columns()).loaded?;
    warn_all(&loaded.notices);
    Ok(Some(Menu {
        path: std::path::absolute(path)?.display().to_string(),
        items: loaded.value,
    }))
}

/// A menu that the screen is opened with is remembered, as one that is chosen there is.
pub(super) fn keep_menu(args: &Tip, store: &Store) -> Result<(), Failure> {
    given_menu(args)?.map_or(Ok(()), |menu| {
        store.tables.keep_menu(Some(menu)).map_err(Failure::Data)
    })
}

/// A table with no guests, with the tip, tax and discount that the arguments give.
pub(super) fn blank(args: &Tip, config: &Config) -> Result<Table, Failure> {
    let mut table = config.blank_table();
    table.currency = args.currency.unwrap_or(table.currency);
    table.tip = args.tip.unwrap_or(table.tip);
    table.tax = args.tax.unwrap_or(table.tax);
    table.tax_included = args.tax_included || table.tax_included && !args.tax_added;
    table.tax_name = args.tax_name.as_deref().map_or(table.tax_name, text::clean);
    if let Some(sum) = &args.tip_amount {
        table.tip_sum = Some(
            table
                .currency
                .amount(sum)
                .map_err(|bad| Failure::Usage(format!("--tip-amount: {bad}")))?,
        );
    }
    table
        .set_discount(args.discount.as_deref().unwrap_or_default())
        .map_err(|why| Failure::Usage(format!("--discount: {why}")))?;
    Ok(table)
}

pub(super) fn print(args: &Tip, store: &Store, settings: &Settings) -> Result<(), Failure> {
    let menu: Vec<Item> = match given_menu(args)? {
        Some(given) => given.items,
        None => {
            let (kept, problem) = store.tables.menu();
            warn_all(&problem);
            [kept.items, content::built_in_menu()].concat()
        }
    };
    warn_all(&settings.warning);
    if args.tax.is_none() && !settings.tax_is_sure {
        return Err(Failure::Data(
            "The tax is not known. Mend the settings, or give --tax.".into(),
        ));
    }
    let mut table = blank(args, &settings.config)?;
    for entry in &args.guests {
        table.add(entry, &menu).map_err(Failure::Usage)?;
    }
    if let Some(Discount::Cents(sum)) = table.discount
        && sum > table.food()
    {
        return Err(Failure::Usage(format!(
            "A discount of {sum} is more than the food, which is {}.",
            table.food()
        )));
    }
    answer(Format { json: args.json }, json!(table.bill()), || {
        table.bill_lines(40)
    })
}
