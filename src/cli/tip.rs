//! `recess tip`: builds a table from the arguments, and prints its bill.

use serde_json::json;

use super::Failure;
use super::args::{Format, Tip};
use super::output::{answer, warn_all};
use crate::content::{self, Reading, Source};
use crate::games::tip::{Discount, Item, Table};
use crate::opening::{MenuInDoubt, Opening};
use crate::store::{Config, Menu, Settings, Store};
use crate::text;

fn items(reading: Reading<Vec<Item>>) -> Result<Vec<Item>, Failure> {
    let loaded = reading.loaded?;
    warn_all(&loaded.notices);
    Ok(loaded.value)
}

/// A menu that the screen is opened with is remembered, as one that is chosen there is. One that is
/// in doubt is put to the player first.
pub(super) fn opening(args: &Tip, store: &Store, config: &Config) -> Result<Opening, Failure> {
    let blank = blank(args, config)?;
    let Some(path) = &args.menu else {
        return Ok(Opening::Tip(blank));
    };
    let columns = args.column_args.columns();
    let reading = content::menu(&Source::read(path)?, &columns);
    let path = std::path::absolute(path)?.display().to_string();
    if let (true, Err(why)) = (reading.preview.correction.is_needed, &reading.loaded) {
        let why = why.to_string();
        return Ok(Opening::MenuInDoubt(
            blank,
            MenuInDoubt { path, columns, why },
        ));
    }
    let items = items(reading)?;
    store
        .tables
        .keep_menu(Some(Menu { path, items }))
        .map_err(Failure::Data)?;
    Ok(Opening::Tip(blank))
}

/// A table with no guests, with the tip, tax and discount that the arguments give.
fn blank(args: &Tip, config: &Config) -> Result<Table, Failure> {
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

pub(super) fn print(
    args: &Tip,
    store: &Store,
    settings: &Settings,
    is_plain: bool,
) -> Result<(), Failure> {
    let menu: Vec<Item> = match &args.menu {
        Some(path) => items(content::menu(
            &Source::read(path)?,
            &args.column_args.columns(),
        ))?,
        None => {
            let (kept, problem) = store.tables.menu();
            warn_all(&problem);
            kept.items
        }
    };
    warn_all(&settings.warning);
    if args.tax.is_none() && !settings.tax_is_sure {
        return Err(Failure::Data(
            "The tax is not known. Mend the settings, or give --tax.".into(),
        ));
    }
    let mut table = blank(args, &settings.config)?;
    table.add_all(&args.guests, &menu).map_err(Failure::Usage)?;
    if let Some(Discount::Cents(sum)) = table.discount
        && sum > table.food()
    {
        return Err(Failure::Usage(format!(
            "A discount of {sum} is more than the food, which is {}.",
            table.food()
        )));
    }
    answer(Format { json: args.json }, json!(table.bill()), || {
        if is_plain {
            table.sentences()
        } else {
            table.bill_lines(40)
        }
    })
}
