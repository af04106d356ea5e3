//! The sheets of an Excel or OpenDocument workbook.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::Event;

use super::{Sheet, attribute, cell_text, damaged, too_large};
use crate::content::FileProblem;
use crate::content::decode::MOST_BYTES;
use crate::text;

/// The cells of one sheet that have anything in them, by row and column.
#[derive(Default)]
struct Cells(BTreeMap<(u32, u32), String>);

/// How many bytes of text a workbook may still come to. One stored text can fill many cells.
struct Allowance(u64);

impl Allowance {
    fn spend(&mut self, bytes: u64) -> Result<(), FileProblem> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}

impl Cells {
    fn add(
        &mut self,
        place: (u32, u32),
        value: &Data,
        allowance: &mut Allowance,
    ) -> Result<(), FileProblem> {
        let text = match value {
            // Three decimals would read as a mark of thousands.
            Data::Float(number) if number.fract() != 0.0 => format!("{number:.2}"),
            other => other.to_string(),
        };
        allowance.spend(text.len() as u64)?;
        if !text.trim().is_empty() {
            self.0.insert(place, cell_text(&text));
        }
        Ok(())
    }

    /// Empty rows stay, so that a notice's line is the sheet's row.
    fn into_sheet(self, name: &str, allowance: &mut Allowance) -> Result<Sheet, FileProblem> {
        let first_column = self.0.keys().map(|&(_, column)| column).min().unwrap_or(0);
        let mut text = String::new();
        let mut last = (0, first_column);
        for ((row, column), cell) in self.0 {
            let lines = row - last.0;
            let tabs = column - if lines == 0 { last.1 } else { first_column };
            allowance.spend(u64::from(lines) + u64::from(tabs))?;
            text += &("\n".repeat(lines as usize) + &"\t".repeat(tabs as usize) + &cell);
            last = (row, column);
        }
        Ok(Sheet {
            name: text::clean(name),
            text,
        })
    }
}

fn shown_names(sheets: &[calamine::Sheet]) -> Vec<String> {
    let shown = sheets.iter().filter(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    shown.map(|sheet| sheet.name.clone()).collect()
}

pub(super) fn xlsx(bytes: &[u8]) -> Result<Vec<Sheet>, FileProblem> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut allowance = Allowance(MOST_BYTES);
    let mut sheets: Vec<Sheet> = Vec::new();
    for name in shown_names(book.sheets_metadata()) {
        // Cell by cell, since a range takes memory for every empty cell up to the last one used.
        let mut reader = book.worksheet_cells_reader(&name).map_err(damaged)?;
        let mut cells = Cells::default();
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            cells.add(
                cell.get_position(),
                &cell.get_value().clone().into(),
                &mut allowance,
            )?;
        }
        sheets.push(cells.into_sheet(&name, &mut allowance)?);
    }
    Ok(sheets)
}

pub(super) fn ods(bytes: &[u8], content: &str) -> Result<Vec<Sheet>, FileProblem> {
    check_repeats(content)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut allowance = Allowance(MOST_BYTES);
    let mut sheets: Vec<Sheet> = Vec::new();
    for name in shown_names(book.sheets_metadata()) {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, _) = range.start().unwrap_or_default();
        let mut cells = Cells::default();
        for (row, column, value) in range.used_cells() {
            cells.add((top + row as u32, column as u32), value, &mut allowance)?;
        }
        sheets.push(cells.into_sheet(&name, &mut allowance)?);
    }
    Ok(sheets)
}

/// A row, a cell or a space may be marked as repeated, and calamine makes every copy as it opens
/// the file. So what they come to is worked out first.
fn check_repeats(content: &str) -> Result<(), FileProblem> {
    /// What a cell counts for, up to the last row and column that are used.
    const BYTES_A_CELL: u64 = 16;
    let mut reader = quick_xml::Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let mut allowance = Allowance(MOST_BYTES);
    let [
        mut row,
        mut column,
        mut row_copies,
        mut cell_copies,
        mut width,
        mut area,
    ] = [0_u64; 6];
    loop {
        let bytes: u64 = match reader.read_event().map_err(damaged)? {
            Event::Start(element) => {
                let copies = |name: &str| {
                    attribute(&element, name)
                        .and_then(|number| number.parse().ok())
                        .unwrap_or(1_u64)
                        .min(MOST_BYTES)
                };
                match element.name().0 {
                    "table:table" => [row, width, area] = [0; 3],
                    "table:table-row" => {
                        row_copies = copies("table:number-rows-repeated");
                        (row, column) = (row + row_copies, 0);
                    }
                    "table:table-cell" | "table:covered-table-cell" => {
                        cell_copies = copies("table:number-columns-repeated");
                        column += cell_copies;
                    }
                    _ => {}
                }
                let has_value = ["office:value-type", "table:formula"]
                    .iter()
                    .any(|name| attribute(&element, name).is_some());
                match element.name().0 {
                    "text:s" => copies("text:c"),
                    _ if has_value => element.attributes_raw().len() as u64 / BYTES_A_CELL + 1,
                    _ => 0,
                }
            }
            Event::Text(text) => text.xml10_content().trim().len() as u64,
            Event::Eof => return Ok(()),
            _ => 0,
        };
        if bytes > 0 {
            width = width.max(column);
            let grown = row.saturating_mul(width) - area;
            area += grown;
            allowance.spend(grown.saturating_mul(BYTES_A_CELL))?;
            allowance.spend(bytes.saturating_mul(row_copies * cell_copies))?;
        }
    }
}
