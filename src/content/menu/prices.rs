//! Reads a menu's prices, however its column writes them.

use crate::content::table::Table;
use crate::games::tip::{Cents, without_currency};

/// Splits a number such as `1,200` or `4.500`, whose mark may group thousands or begin decimals,
/// into its whole part, its mark and its last three digits.
fn split_ambiguous(cell: &str) -> Option<(&str, char, &str)> {
    let number = without_currency(cell);
    let (whole, rest) = number.split_at_checked(number.len().checked_sub(4)?)?;
    let mark = rest.chars().next().filter(|mark| ",.".contains(*mark))?;
    let is_digits = |text: &str| {
        (1..=3).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
    };
    (is_digits(whole) && is_digits(&rest[1..])).then(|| (whole, mark, &rest[1..]))
}

pub(super) fn is_amount(cell: &str) -> bool {
    cell.parse::<Cents>().is_ok() || split_ambiguous(cell).is_some()
}

/// A column of prices, and how its numbers are written.
pub(super) struct PriceColumn {
    pub column: usize,
    /// The size that it is for, where each size has a column.
    pub size: String,
    in_cents: bool,
    /// The marks that some of its prices use before one or two decimals.
    decimal_marks: String,
}

impl PriceColumn {
    pub(super) fn new(table: &mut Table, column: usize, size: String) -> Self {
        let values = table.values(column);
        let is_decimal = |&mark: &char| {
            values.iter().any(|value| {
                without_currency(value)
                    .rsplit_once(mark)
                    .is_some_and(|(whole, rest)| rest.len() < 3 || whole == "0")
            })
        };
        let decimal_marks: String = [',', '.'].into_iter().filter(is_decimal).collect();
        let says_cents = table.header.get(column).is_some_and(|name| {
            ["cents", "pence"]
                .iter()
                .any(|unit| name.to_lowercase().contains(unit))
        });
        Self {
            column,
            size,
            in_cents: says_cents,
            decimal_marks,
        }
    }

    /// The price, and whether a mark in it had to be taken as grouping thousands.
    pub(super) fn read(&self, cell: &str) -> Option<(Cents, bool)> {
        let (number, is_grouped) = match split_ambiguous(cell) {
            Some((whole, mark, rest)) if self.decimal_marks.contains(mark) => {
                (format!("{whole}.{}", rest.strip_suffix('0')?), false)
            }
            Some((whole, _, rest)) => (format!("{whole}{rest}"), true),
            None => (cell.to_owned(), false),
        };
        let amount: Cents = number.parse().ok()?;
        if self.in_cents {
            amount
                .0
                .is_multiple_of(100)
                .then_some((Cents(amount.0 / 100), is_grouped))
        } else {
            Some((amount, is_grouped))
        }
    }
}

/// Whether a cell is an amount with a sign or with decimals, which a count or an id has not.
pub(super) fn looks_like_money(cell: &str) -> bool {
    is_amount(cell) && cell.parse::<u32>().is_err()
}
