//! Reads priced menus, as spreadsheets save them.

mod layout;
mod prices;

use std::collections::HashSet;
use std::rc::Rc;

use self::prices::{PriceColumn, is_amount, looks_like_money};
use super::columns::{Need, Role};
use super::rows::{Row, Separator};
use super::table::{Schema, Table};
use super::{Columns, FileProblem, Loaded, Notices, Preview, Reading, Source, is_total};
use crate::assets;
use crate::games::tip::{Cents, Item, with_ascii_digits};
use crate::text;

const ITEM: usize = 0;
const PRICE: usize = 1;
const SIZE: usize = 2;
const DESCRIPTION: usize = 3;
const OTHER: usize = 4;
const SIZES: [&str; 16] = [
    "small",
    "medium",
    "large",
    "regular",
    "half",
    "full",
    "single",
    "double",
    "tall",
    "grande",
    "venti",
    "s",
    "m",
    "l",
    "xl",
    "extra large",
];

static SCHEMA: Schema = Schema {
    roles: &[
        Role::new(
            "item",
            Need::Required,
            "name itemname item dish product food drink meal title menu nom plat produit artikel gericht nombre plato producto nome prato piatto naam namn nazwa yemek ürün nama название блюдо 名称 菜名 商品名 메뉴",
        ),
        Role::new(
            "price",
            Need::Required,
            "price sellingprice saleprice unitprice cost amount rate mrp cents preis prix precio preço preco prezzo prijs pris hinta cena pret preț ár fiyat harga giá цена ціна τιμή מחיר السعر 价格 價格 价钱 単価 価格 値段 가격 ราคา",
        ),
        Role::new(
            "size",
            Need::Optional,
            "size portion variant größe taille tamaño tamanho boyut размер",
        ),
        Role::new(
            "description",
            Need::Ignored,
            "description desc details ingredients notes beschreibung descripción descrizione",
        ),
        Role::new(
            "other",
            Need::Ignored,
            "id no nr code sku itemid itemno productid menuid category type group section kind kategorie catégorie categoría categoria kategori grup image photo url calories kcal quantity qty stock weight rating",
        ),
    ],
    is_data: |cells| cells.len() > 1 && cells.iter().any(|cell| is_amount(cell)),
};

pub(crate) fn built_in_menu() -> Vec<Item> {
    let loaded = read(assets::MENU, &Columns::default(), &mut Preview::default());
    loaded.expect("the built-in menu is valid").value
}

pub(crate) fn menu(source: &Source, chosen: &Columns) -> Reading<Vec<Item>> {
    let mut preview = Preview::default();
    let loaded = source
        .chosen_text(chosen)
        .and_then(|text| read(text, chosen, &mut preview));
    preview.headings = ["Item", "Price"].map(String::from).into();
    Reading::new(source, chosen, loaded, preview, |item: &Item| {
        vec![item.name.clone(), item.cents.to_string()]
    })
}

fn has_amounts(table: &Table, column: usize) -> bool {
    let values = table.values(column);
    !values.is_empty() && 3 * values.iter().filter(|value| is_amount(value)).count() >= values.len()
}

/// The columns that are each a size's prices, with their sizes.
fn sized_prices(table: &Table) -> Vec<(usize, String)> {
    let size = |column: usize| {
        let name = table.header.get(column)?;
        if !has_amounts(table, column) {
            return None;
        }
        let mut words = name.split(|c: char| !c.is_alphabetic());
        words
            .find(|word| SIZES.contains(&word.to_lowercase().as_str()))
            .map(|word| (column, word.to_owned()))
    };
    (0..table.width).filter_map(size).collect()
}

/// Guesses the column of prices, where no header names it. Whole numbers under a known heading are
/// not prices.
fn guess_price(table: &mut Table) -> Result<usize, FileProblem> {
    let is_english = table.places[ITEM].is_some_and(|item| {
        SCHEMA.roles[ITEM]
            .keywords
            .split(' ')
            .take(10)
            .any(|word| table.heading(item) == word)
    });
    let looks_like_money = |column: usize| table.values(column).into_iter().any(looks_like_money);
    let may_be_prices = |&column: &usize| {
        let heading = table.heading(column);
        has_amounts(table, column)
            && !SCHEMA.roles[OTHER].is_mentioned(&heading)
            && (looks_like_money(column) || !is_english || heading.len() < 4)
    };
    let candidates: Vec<usize> = table.free().into_iter().filter(may_be_prices).collect();
    // Numbers before the name are more often its place in the list.
    let is_late = |column: usize| (0..column).any(|earlier| !has_amounts(table, earlier));
    let best = candidates
        .iter()
        .copied()
        .rev()
        .max_by_key(|&column| (looks_like_money(column), is_late(column)));
    let best = best.ok_or_else(|| {
        FileProblem::new(
            "found no column of prices, expected one headed Price, or lines such as: Soup,4.50",
        )
    })?;
    if candidates.len() > 1 || !table.header.is_empty() {
        let label = table.label(best);
        table
            .notices
            .add(|| format!("No header names the price, so {label} is read as that."));
    }
    Ok(best)
}

/// Guesses the column of names, where no header names it: the text that differs most between rows.
fn guess_item(table: &mut Table) -> Result<usize, FileProblem> {
    let texts: Vec<usize> = table
        .free()
        .into_iter()
        .filter(|&column| !table.mostly(column, is_amount))
        .collect();
    let fitness = |&column: &usize| {
        let known = [OTHER, DESCRIPTION]
            .map(|role| !SCHEMA.roles[role].is_mentioned(&table.heading(column)));
        let is_name = table.mostly(column, |cell| {
            cell.split(' ').count() <= 6
                && cell.chars().filter(char::is_ascii_digit).count() * 3 < cell.len()
        });
        (
            known,
            is_name,
            table.distinct(column) * 10 / table.values(column).len(),
        )
    };
    let best = texts
        .iter()
        .copied()
        .rev()
        .max_by_key(fitness)
        .ok_or_else(|| {
            FileProblem::new("found no column of names, expected lines such as: Soup,4.50")
        })?;
    if texts.len() > 1 {
        let label = table.label(best);
        table
            .notices
            .add(|| format!("No header names the item, so {label} is read as that."));
    }
    Ok(best)
}

fn is_size(cell: &str) -> bool {
    const UNITS: [&str; 12] = [
        "oz", "ml", "cl", "l", "g", "kg", "cm", "in", "inch", "\"", "pcs", "pieces",
    ];
    let cell = cell.to_lowercase();
    let unit = cell.trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
    SIZES.contains(&cell.as_str()) || unit.len() < cell.len() && UNITS.contains(&unit.trim())
}

/// Where names come more than once, the column of short texts that tells those rows apart.
fn guess_size(table: &mut Table) -> Option<usize> {
    let item = table.places[ITEM]?;
    let rows = || table.sample.iter().filter(|row| row.cells.len() > 1);
    if 4 * table.distinct(item) > 3 * rows().count() {
        return None;
    }
    let tells_apart = |&column: &usize| {
        let pairs: HashSet<[&str; 2]> = rows()
            .map(|row| [item, column].map(|place| row.cell(Some(place))))
            .collect();
        pairs.len() == rows().count()
            && table.mostly(column, |cell| {
                !is_amount(cell) && cell.split(' ').count() <= 3
            })
    };
    let size = table.free().into_iter().find(tells_apart)?;
    let label = table.label(size);
    table
        .notices
        .add(|| format!("Names come more than once, so {label} is read as their size."));
    Some(size)
}

/// Gives each column its role, and returns the columns of prices.
fn assign_roles(table: &mut Table, chosen: &Columns) -> Result<Vec<PriceColumn>, FileProblem> {
    table.assign_roles(chosen, |table, role, column| match role {
        // Dishes may go by number, but a column of nothing else holds ids.
        ITEM => !table.values(column).iter().all(|cell| is_amount(cell)),
        PRICE => has_amounts(table, column),
        _ => true,
    })?;
    let mut columns = sized_prices(table);
    if columns.len() < 2
        || chosen
            .roles
            .iter()
            .any(|(role, place)| role == "price" && *place != Some(columns[0].0))
    {
        let price = table.places[PRICE].map_or_else(|| guess_price(table), Ok)?;
        columns = vec![(price, String::new())];
        let is_rival = |&column: &usize| {
            column != price
                && has_amounts(table, column)
                && SCHEMA.roles[PRICE].is_mentioned(&table.heading(column))
        };
        if table.heading(price) != "price"
            && chosen.roles.is_empty()
            && table.free().iter().any(is_rival)
        {
            let label = table.label(price);
            table
                .notices
                .add(|| format!("Several columns could hold the price, so {label} is read."));
        }
    }
    table.places[PRICE] = Some(columns[0].0);
    let may_guess_size = columns.len() == 1 && chosen.roles.iter().all(|(role, _)| role != "size");
    if may_guess_size && table.places[SIZE].is_none() {
        table.places[SIZE] = table
            .free()
            .into_iter()
            .find(|&column| table.mostly(column, is_size));
    }
    if table.places[ITEM].is_none() {
        table.places[ITEM] = Some(guess_item(table)?);
    }
    if may_guess_size && table.places[SIZE].is_none() {
        table.places[SIZE] = guess_size(table);
    }
    Ok(columns
        .into_iter()
        .map(|(column, size)| PriceColumn::new(table, column, size))
        .collect())
}

/// Whether a stray separator may have split or shifted the price, in a row with too many cells.
fn may_be_shifted(table: &Table, row: &Row, price: usize) -> bool {
    let next = row.cell(Some(price + 1));
    let may_be_decimals =
        (1..=3).contains(&next.len()) && next.bytes().all(|byte| byte.is_ascii_digit());
    row.cells.len() > table.width
        && (may_be_decimals || price + 1 == table.width && is_amount(next))
}

/// Says so if a second menu stands beside the one that is read.
fn note_unread_menu(table: &mut Table, prices: &[PriceColumn]) {
    let mut free = table.free();
    free.retain(|&column| {
        prices.iter().all(|prices| prices.column != column)
            && !SCHEMA.roles[OTHER].is_mentioned(&table.heading(column))
    });
    let is_menu =
        |pair: &&[usize]| !has_amounts(table, pair[0]) && table.mostly(pair[1], looks_like_money);
    if let Some(pair) = free.windows(2).find(is_menu) {
        let [names, prices] = [pair[0], pair[1]].map(|column| table.label(column));
        table.notices.add(|| {
            format!("Nothing is read from {names} and {prices}, which may be more of the menu.")
        });
    }
}

/// Items of one name and different prices get their sections' names, so that each can be ordered.
fn tell_namesakes_apart(items: &mut [Item], sections: &[Rc<str>], notices: &mut Notices) {
    let mut order: Vec<u32> = (0..items.len() as u32).collect();
    order.sort_by(|&a, &b| items[a as usize].name.cmp(&items[b as usize].name));
    let groups = order.chunk_by(|&a, &b| items[a as usize].name == items[b as usize].name);
    let unlike: Vec<&[u32]> = groups
        .filter(|group| {
            group
                .iter()
                .any(|&item| items[item as usize].cents != items[group[0] as usize].cents)
        })
        .collect();
    for group in unlike {
        let own: HashSet<&str> = group
            .iter()
            .map(|&item| &*sections[item as usize])
            .filter(|section| !section.is_empty())
            .collect();
        if own.len() < group.len() {
            notices.add(|| {
                format!(
                    "\"{}\" has more than one price. Typing its name gives the first.",
                    text::clip(&items[group[0] as usize].name, 30)
                )
            });
            continue;
        }
        for &item in group {
            items[item as usize].name += &format!(" ({})", sections[item as usize]);
        }
    }
}

fn read(
    text: &str,
    chosen: &Columns,
    preview: &mut Preview,
) -> Result<Loaded<Vec<Item>>, FileProblem> {
    let mut notices = Notices::default();
    let text = with_ascii_digits(text);
    let text = layout::with_prices_beside_names(&text, &mut notices).map_or(text, Into::into);
    let mut table = Table::new(
        &text,
        SCHEMA.separator(&text, &layout::separators(&text)),
        &SCHEMA,
    );
    table.notices.extend(notices);
    let prices = assign_roles(&mut table, chosen);
    *preview = table.preview();
    let prices = prices?;
    note_unread_menu(&mut table, &prices);
    let is_typed = !matches!(table.separator, Separator::Mark(_));
    let mostly_money = table.mostly(prices[0].column, looks_like_money);
    let mut items = Vec::new();
    // The heading or category of each item, and the latest.
    let mut sections: Vec<Rc<str>> = Vec::new();
    let mut section: Rc<str> = "".into();
    let category = table.free().into_iter().find(|&column| {
        !table.mostly(column, is_amount) && table.distinct(column) < table.sample.len()
    });
    let mut first_grouped: Option<(String, Cents)> = None;
    table.each_row(|table, row| {
        let name = layout::unmarked(row.cell(table.places[ITEM]));
        let before = items.len();
match row.cell(category) { _ if row.cells.len() == 1 => section = name.into(), cell if !cell.is_empty() && *cell != *section => section = cell.into(), _ => {} }
let has_two_prices = is_typed && name.split(' ').any(looks_like_money);
let has_odd_price = is_typed && mostly_money && name.contains(|c: char| c.is_ascii_digit()) && !looks_like_money(row.cell(Some(prices[0].column)));
if has_two_prices || has_odd_price {
    table.notices.add(|| format!("Line {}, \"{}\", has more than one number that could be its price. The last is read.", row.line, text::clip(row.written, 30)));
}
        for prices in prices.iter().filter(|prices| {
            !name.is_empty() && !is_total(name) && !may_be_shifted(table, &row, prices.column)
        }) {
            let cell = row.cell(Some(prices.column));
            let Some((cents, is_grouped)) = prices.read(cell) else {
                continue;
            };
            if is_grouped && first_grouped.is_none() {
                first_grouped = Some((cell.into(), cents));
            }
            let size = if prices.size.is_empty() {
                row.cell(table.places[SIZE])
            } else {
                &prices.size
            };
            let name = if size.contains(char::is_alphanumeric) {
                format!("{name} ({size})")
            } else {
                name.into()
            };
            items.push(Item { name, cents }); sections.push(Rc::clone(&section));
        }
        if items.len() == before {
            let why = match name {
                "" => "has no name",
                _ if is_total(name) => "is taken to be a total",
                _ => "has no usable price",
            };
            table.notices.add(|| {
                format!(
                    "Line {} {why}, so \"{}\" is left out.",
                    row.line,
                    text::clip(&text::clean(row.written), 40)
                )
            });
        }
        Ok(())
    })?;
    if items.is_empty() {
        return Err(FileProblem::new(
            "found no priced items, expected lines such as: Soup,4.50",
        ));
    }
    tell_namesakes_apart(&mut items, &sections, &mut table.notices);
    if let Some((cell, cents)) = first_grouped {
        table.notices.add_always(format!("A price such as {cell} is read as {cents}. If its mark is a decimal one, give two decimals."));
    }
    Ok(Loaded {
        value: items,
        notices: table.notices.into(),
    })
}
