//! Priced menus, as spreadsheets save them.

use std::path::Path;

use super::{FileError, Loaded, Mistake, notice, read_with};
use crate::assets;
use crate::games::tip::{Cents, Item};
use crate::text;

pub(crate) fn read_menu(path: &Path) -> Result<Loaded<Vec<Item>>, FileError> {
    read_with(path, menu)
}

pub(crate) fn built_in_menu() -> Vec<Item> {
    menu(assets::MENU).expect("the built-in menu is valid").value
}

/// Each row that has anything in it, with its line.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().map(|record| {
        let mut cells: Vec<String> = record.iter().map(text::clean).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        // The reader's position comes before any blank lines that it skipped.
        let line = record.position().map_or(1, |at| {
            at.line() as usize
                + text.bytes().skip(at.byte() as usize).take_while(|&byte| byte == b'\n').count()
        });
        (line, cells)
    });
    rows.filter(|(_, cells)| !cells.is_empty())
}

fn is_priced(cells: &[String]) -> bool {
    cells.len() > 1 && cells.iter().any(|cell| cell.parse::<Cents>().is_ok())
}

pub(super) fn menu(text: &str) -> Result<Loaded<Vec<Item>>, Mistake> {
    // The comma comes first so that it loses a tie: it may be only a decimal mark.
    let priced = |&delimiter: &u8| {
        rows(text, delimiter).take(200).filter(|(_, cells)| is_priced(cells)).count()
    };
    let delimiter = [b',', b'|', b';', b'\t']
        .into_iter()
        .filter(|&mark| text.contains(char::from(mark)))
        .max_by_key(priced)
        .unwrap_or(b',');
    let (mut items, mut notices) = (Vec::new(), Vec::new());
    let (mut name, mut price, mut width, mut headed) = (0, 1, 2, false);
    for (line, cells) in rows(text, delimiter) {
        let under = |words: &[&str]| {
            words
                .iter()
                .find_map(|word| cells.iter().position(|cell| cell.to_lowercase().contains(word)))
        };
        let has_digits =
            cells.iter().skip(1).any(|cell| cell.starts_with(|c: char| !c.is_alphabetic()));
        if items.is_empty() && !headed && !is_priced(&cells) && !has_digits {
            let column = under(&["price", "cost", "amount", "preis", "prix", "pris", "precio"])
                .filter(|_| cells.len() > 1);
            if let Some(column) = column {
                name = under(&["name", "item", "dish"])
                    .filter(|&place| place != column)
                    .unwrap_or(usize::from(column == 0));
                (price, width, headed) = (column, cells.len(), true);
            }
            continue;
        }
        let whole = cells.join(&char::from(delimiter).to_string());
        match (
            cells.get(name).filter(|cell| !cell.is_empty()),
            cells.get(price).filter(|cell| !cell.is_empty()),
        ) {
            _ if cells.len() > width => {
                return Err(Mistake::found(
                    line,
                    &whole,
                    &format!(
                        "{width} columns; quote a cell that holds the separator, or add a header with \"price\""
                    ),
                ));
            }
            (Some(name), Some(price)) => items.push(Item {
                name: name.clone(),
                cents: price.parse().map_err(|bad| Mistake::at(line, bad))?,
            }),
            (None, Some(_)) => {
                return Err(Mistake::found(line, &whole, "an item's name beside the price"));
            }
            (_, None) => notice(&mut notices, || {
                format!("Line {line} has no price, so \"{}\" is left out.", text::clip(&whole, 30))
            }),
        }
    }
    if items.is_empty() {
        return Err(Mistake::new("found no priced items, expected lines such as: Soup,4.50"));
    }
    let mut loaded = Loaded { value: items, notices };
    loaded.drop_total(|item| &item.name);
    Ok(loaded)
}
