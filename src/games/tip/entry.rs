//! Reads what a guest had, as it is typed: `4.50`, `Tomato Soup`, `Cake 12.50` or `2 x Beer 6`.

use super::money::{BadAmount, bad_amount};
use super::{Cents, Currency, Item};
use crate::text::{self, base_letter};

/// The most of one thing that can be ordered at once.
const MOST_AT_ONCE: usize = 99;
/// After the name of a dish, a number up to this could be how many were ordered.
const FEW: usize = 12;
/// The name of an order that was typed as only an amount.
const UNNAMED: &str = "Amount";
/// A number before one of these is a size, and not a price.
const UNITS: [&str; 11] = [
    "ml", "cl", "l", "g", "kg", "oz", "lb", "cm", "inch", "pcs", "pieces",
];

fn count_in(word: &str) -> Option<usize> {
    let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
    word.parse()
        .ok()
        .filter(|count| is_digits && (1..=MOST_AT_ONCE).contains(count))
}

/// Splits an entry such as `2 x Beer 6` or `Beer x2` into how many, and of what.
pub(crate) fn split_quantity(entry: &str) -> (usize, String) {
    let around = |(at, mark): (usize, &str)| {
        let (before, after) = (&entry[..at], &entry[at + mark.len()..]);
        let is_in_word = before.ends_with(char::is_alphabetic)
            || after.starts_with(char::is_alphabetic)
                && !before.ends_with(|c: char| c.is_ascii_digit());
        if is_in_word && mark.eq_ignore_ascii_case("x") {
            return None;
        }
        let (start, last) = before
            .trim()
            .rsplit_once(' ')
            .unwrap_or(("", before.trim()));
        let (first, end) = after.trim().split_once(' ').unwrap_or((after.trim(), ""));
        let in_front = count_in(last).map(|count| (count, format!("{start} {after}")));
        let behind = count_in(first).map(|count| (count, format!("{before} {end}")));
        // In `Beer 6 x2`, the count is the number that the mark is joined to.
        if before.ends_with(' ') && !after.starts_with(' ') {
            behind.or(in_front)
        } else {
            in_front.or(behind)
        }
    };
    let found = entry
        .match_indices(['x', 'X', '×', '*', '@'])
        .find_map(around);
    let (count, rest) = found
        .filter(|(_, rest)| !rest.trim().is_empty())
        .unwrap_or((1, entry.into()));
    (count, text::clean(&rest))
}

fn folded(text: &str) -> String {
    text.chars().map(base_letter).collect()
}

/// The items whose names have every word of a text, whatever its case and accents.
pub(crate) fn search<'a>(menu: &'a [Item], text: &str) -> Vec<&'a Item> {
    let text = folded(text);
    let matches = |item: &&Item| {
        let name = folded(&item.name);
        text.split_whitespace().all(|word| name.contains(word))
    };
    menu.iter().filter(matches).collect()
}

/// The item of just this name. It is an error if the menu has it at two prices.
fn named(entry: &str, menu: &[Item]) -> Result<Option<Item>, String> {
    let entry = entry.trim().to_lowercase();
    let mut namesakes = menu.iter().filter(|item| item.name.to_lowercase() == entry);
    let Some(first) = namesakes.next() else {
        return Ok(None);
    };
    match namesakes.find(|other| other.cents != first.cents) {
        Some(other) => Err(format!(
            "{} is on the menu at {} and at {}. Give its price after it.",
            first.name, first.cents, other.cents
        )),
        None => Ok(Some(first.clone())),
    }
}

/// Says that an entry is not on the menu, and which dishes it may stand for.
fn not_on_menu(entry: &str, menu: &[Item]) -> String {
    const MOST_SUGGESTED: usize = 3;
    let uncounted = entry
        .split_once(' ')
        .filter(|(count, _)| count_in(count).is_some());
    let mut near: Vec<&Item> = search(menu, uncounted.map_or(entry, |(_, name)| name));
    if near.is_empty() {
        let slips = |item: &&Item| strsim::damerau_levenshtein(&folded(entry), &folded(&item.name));
        let is_as_long = |item: &&Item| item.name.len().abs_diff(entry.len()) <= 4;
        let nearest = menu.iter().filter(is_as_long).min_by_key(slips);
        near.extend(nearest.filter(|item| slips(item) <= entry.len() / 4));
    }
    near.dedup_by_key(|item| &item.name);
    let names: Vec<&str> = near
        .iter()
        .take(MOST_SUGGESTED)
        .map(|item| item.name.as_str())
        .collect();
    match &names[..] {
        [] => format!("\"{entry}\" is neither an amount nor on the menu. Give its price after it."),
        _ => format!(
            "\"{entry}\" is not on the menu. Did you mean {}?",
            names.join(" or ")
        ),
    }
}

/// A dish that is given with its price, such as `Cake 12.50` or `Cake 12,50 €`.
fn priced(entry: &str, currency: Currency) -> Option<Result<Item, String>> {
    let splits = entry.rmatch_indices(' ').take(2);
    let (name, cents) = splits
        .map(|(at, _)| entry.split_at(at))
        .find_map(|(name, price)| Some((name, currency.amount(price).ok()?)))
        .filter(|(name, _)| name.contains(char::is_alphabetic))?;
    let is_price = |word: &str| {
        let word = word.trim_end_matches([',', ';']);
        let has_cents = word
            .rsplit_once(['.', ','])
            .is_some_and(|(whole, cents)| cents.len() == 2 && whole != "0");
        currency.amount(word).is_ok() && (has_cents || word.contains(super::is_currency_sign))
    };
    let (first, rest) = name.split_once(' ').unwrap_or((name, ""));
    // A number that more words follow may be the price of an earlier dish, as in `pie 5 and tea 2`.
    let words: Vec<&str> = name.split(' ').collect();
    let has_two_dishes = words.windows(3).any(|three| {
        currency.amount(three[1]).is_ok() && !UNITS.contains(&three[2].to_lowercase().as_str())
    }) || words.iter().any(|word| {
        word.split_once([',', ';', '&', '/'])
            .is_some_and(|(price, next)| {
                currency.amount(price).is_ok() && !next.starts_with(|c: char| c.is_ascii_digit())
            })
    });
    Some(if name.ends_with([' ', '-', '−']) {
        Err(format!(
            "\"{entry}\" could be negative. Leave out the dash, or set a discount."
        ))
    } else if has_two_dishes || name.split(' ').any(is_price) {
        Err(format!(
            "\"{entry}\" has more than one price. Join them with +, or put a name's number in brackets."
        ))
    } else if count_in(first).is_some_and(|count| count > 1) {
        let price = currency.figure(cents);
        Err(format!(
            "Is {price} for each, or for all? Type \"{first} x {rest} {price}\", or \"{rest} {price}\"."
        ))
    } else {
        Ok(Item {
            name: name.into(),
            cents,
        })
    })
}

fn numbers_in(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_digit())
}

/// One thing: an item of the menu, an amount, or a dish with its price.
fn single(entry: &str, menu: &[Item], currency: Currency) -> Result<Item, String> {
    if let Some(item) = named(entry, menu)? {
        return Ok(item);
    }
    let bad: BadAmount = match currency.amount(entry) {
        Ok(cents) => {
            return Ok(Item {
                name: UNNAMED.into(),
                cents,
            });
        }
        Err(bad) => bad,
    };
    // A whole number may be a part of a dish's name, as in `Cola 330 ml`, or how many of it.
    let (name, last) = entry.rsplit_once(' ').unwrap_or_default();
    let is_whole = last.parse::<u64>().is_ok();
    if let (Some(count @ ..=FEW), Some(item)) =
        (count_in(last), named(name, menu).unwrap_or_default())
        && item.cents != Cents(100 * count as u64)
    {
        return Err(format!(
            "Is {count} how many, or the price? Type \"{count} x {0}\", or \"{0} {count}.00\".",
            item.name
        ));
    }
    match priced(entry, currency) {
        Some(item)
            if !is_whole
                || !search(menu, entry)
                    .iter()
                    .any(|item| numbers_in(&item.name).any(|number| number == last)) =>
        {
            item
        }
        _ if entry.contains(char::is_alphabetic) => Err(not_on_menu(entry, menu)),
        _ => Err(bad.into()),
    }
}

impl Item {
    pub(super) fn is_only_amount(&self) -> bool {
        self.name == UNNAMED
    }

    /// Reads one thing, and gives it as many times as it was ordered.
    pub(crate) fn typed(
        entry: &str,
        menu: &[Self],
        currency: Currency,
    ) -> Result<Vec<Self>, String> {
        let entry = text::clean(entry);
        if let Some(item) = named(&entry, menu)? {
            return Ok(vec![item]);
        }
        // A dish of the menu needs no mark after its count: `2 Lemonade`.
        if let Some((count, name)) = entry.split_once(' ')
            && let (Some(count), Some(item)) = (count_in(count), named(name, menu)?)
        {
            return Ok(vec![item; count]);
        }
        let (count, rest) = split_quantity(&entry);
        let is_mark = |word: &str| {
            ["x", "×", "*", "@"].contains(
                &word
                    .trim_matches(|c: char| c.is_ascii_digit() || c == '.')
                    .to_lowercase()
                    .as_str(),
            )
        };
        if rest.split(' ').any(is_mark) && named(&rest, menu)?.is_none() {
            return Err(bad_amount(
                &entry,
                &format!("needs one quantity, from 1 to {MOST_AT_ONCE}, such as 2 x 4.50"),
            )
            .into());
        }
        // Where the count is given, a number after the name can only be the price.
        let item = match priced(&rest, currency) {
            Some(Ok(item)) if count > 1 && search(menu, &rest).is_empty() => item,
            _ => single(&rest, menu, currency)?,
        };
        Ok(vec![item; count])
    }

    /// Reads one thing or more, joined by `+`.
    pub(super) fn all_typed(
        entry: &str,
        menu: &[Self],
        currency: Currency,
    ) -> Result<Vec<Self>, String> {
        // A dish's own name may have a plus in it.
        if named(&split_quantity(entry).1, menu)?.is_some() || named(entry, menu)?.is_some() {
            return Self::typed(entry, menu, currency);
        }
        let each = entry
            .split('+')
            .map(|part| Self::typed(part, menu, currency));
        Ok(each.collect::<Result<Vec<Vec<Self>>, String>>()?.concat())
    }
}

impl Currency {
    /// One amount, or several joined by `+`, each with or without a quantity. An empty entry is 0.
    pub(crate) fn sum_of(self, entry: &str) -> Result<Cents, BadAmount> {
        let part = |part: &str| {
            let (count, amount) = split_quantity(part);
            Ok(Cents(self.amount(&amount)?.0 * count as u64))
        };
        let parts = entry.split('+').filter(|part| !part.trim().is_empty());
        let sum: Cents = parts.map(part).sum::<Result<Cents, BadAmount>>()?;
        sum.at_most(self.most(), entry)
    }
}
