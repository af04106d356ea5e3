//! `recess tip`: builds a table from the arguments, and prints its bill.

use serde_json::json;

use super::Failure;
use super::args::{Format, Tip};
use super::output::{answer, warn_all};
use crate::content::{self, Source};
use crate::games::tip::{Discount, Item, Percent, Table};
use crate::store::{Config, Settings};
use crate::text;

pub(super) fn menu(args: &Tip) -> Result<Vec<Item>, Failure> {
    let Some(path) = &args.menu else {
        return Ok(content::built_in_menu());
    };
    let loaded = content::menu(&Source::read(path)?, &args.column_args.columns()).loaded?;
    warn_all(&loaded.notices);
    Ok(loaded.value)
}

/// A table with no guests, with the tip, tax and discount that the arguments give.
pub(super) fn blank(args: &Tip, config: &Config) -> Table {
    let tax_name = args.tax_name.as_deref().map(text::clean);
    Table {
        tip: args.tip.unwrap_or(Percent::USUAL_TIP),
        tip_sum: args.tip_amount,
        discount: args.discount,
        ..Table::new(
            args.tax.unwrap_or(config.tax),
            tax_name.as_ref().unwrap_or(&config.tax_name),
        )
    }
}

pub(super) fn print(args: &Tip, settings: &Settings) -> Result<(), Failure> {
    let menu = menu(args)?;
    warn_all(&settings.warning);
    if args.tax.is_none() && !settings.tax_is_sure {
        return Err(Failure::Data(
            "The tax is not known. Mend the settings, or give --tax.".into(),
        ));
    }
    let mut table = blank(args, &settings.config);
    for entry in &args.guests {
        table.add(entry, &menu).map_err(Failure::Usage)?;
    }
    if let Some(Discount::Cents(sum)) = args.discount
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
