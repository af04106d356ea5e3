//! Priced menus, as spreadsheets save them.

use std::path::Path;

use super::columns::heading;
use super::{FileError, Loaded, Mistake, notice, read_with};
use crate::assets;
use crate::games::tip::{Cents, Item};
use crate::text;

/// How many rows are examined to find the separator and the header.
const TOP: usize = 200;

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

/// Where a row's name and price are, and how many cells it may have.
struct Columns {
    name: usize,
    price: usize,
    width: usize,
}

const PRICES: [&str; 7] = ["price", "cost", "amount", "preis", "prix", "pris", "precio"];
const NAMES: [&str; 5] = ["name", "item", "dish", "product", "description"];

impl Columns {
    /// From a header, if this row is one. `sample` is a row of data below it.
    fn named(header: &[String], sample: &[String], notices: &mut Vec<String>) -> Option<Self> {
        let headings: Vec<String> = header.iter().map(|cell| heading(cell)).collect();
        let exactly = |words: &[&str]| {
            words.iter().find_map(|word| headings.iter().position(|heading| heading == word))
        };
        let is_amount =
            |place: usize| sample.get(place).is_some_and(|cell| cell.parse::<Cents>().is_ok());
        let prices: Vec<usize> = (0..header.len())
            .filter(|&place| {
                is_amount(place) && PRICES.iter().any(|word| headings[place].contains(word))
            })
            .collect();
        let price = exactly(&PRICES)
            .or(prices.last().copied())
            .filter(|_| header.len() > 1 && !is_priced(header))?;
        let texts: Vec<usize> = (0..header.len())
            .filter(|&place| {
                place != price
                    && !is_amount(place)
                    && sample.get(place).is_some_and(|cell| !cell.is_empty())
            })
            .collect();
        let name = exactly(&NAMES).or(texts.first().copied()).unwrap_or(usize::from(price == 0));
        for (words, choices, place, what) in
            [(&PRICES[..], &prices, price, "prices"), (&NAMES[..], &texts, name, "names")]
        {
            if exactly(words).is_none() && choices.len() > 1 {
                notices.push(format!(
                    "Several columns could hold the {what}, so \"{}\" is read.",
                    header[place]
                ));
            }
        }
        Some(Self { name, price, width: header.len() })
    }
}

pub(super) fn menu(text: &str) -> Result<Loaded<Vec<Item>>, Mistake> {
    // The comma comes first so that it loses a tie: it may be only a decimal mark.
    let priced = |&delimiter: &u8| {
        rows(text, delimiter).take(TOP).filter(|(_, cells)| is_priced(cells)).count()
    };
    let delimiter = [b',', b'|', b';', b'\t']
        .into_iter()
        .filter(|&mark| text.contains(char::from(mark)))
        .max_by_key(priced)
        .unwrap_or(b',');
    let (top, mut notices): (Vec<_>, _) =
        (rows(text, delimiter).take(TOP).map(|(_, cells)| cells).collect(), Vec::new());
    let sample = |below: usize| top[below..].iter().find(|cells| is_priced(cells));
    // One priced row above a header is a title with a year in it. More are items.
    let mut candidates = (0..top.len())
        .take_while(|&row| top[..row].iter().filter(|cells| is_priced(cells)).count() < 2);
    let headed = candidates.find_map(|row| {
        Some((row + 1, Columns::named(&top[row], sample(row + 1)?, &mut notices)?))
    });
    let (skip, Columns { name, price, width }) = headed.unwrap_or_else(|| {
        let titles = top
            .iter()
            .take_while(|cells| {
                !cells.concat().contains(|c: char| c.is_ascii_digit())
                    || cells.len() == 1 && !cells[0].contains(['.', ','])
            })
            .count();
        let name =
            sample(0).map_or(0, |cells| cells.iter().take_while(|cell| cell.is_empty()).count());
        (titles, Columns { name, price: name + 1, width: name + 2 })
    });
    let mut items = Vec::new();
    let open_quote = text.matches('"').count() % 2 == 1;
    for (line, cells) in
        rows(text, delimiter).skip(skip).filter(|(_, cells)| !top[..skip].contains(cells))
    {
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
            // A quote left open runs on through the rows below.
            (_, None) if open_quote && whole.contains(char::from(delimiter)) => {
                return Err(Mistake::found(line, &whole, "a closing quotation mark"));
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
