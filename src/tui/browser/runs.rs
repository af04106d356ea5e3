//! Cells as a page is sent them: in runs of one style.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

const BOLD: u8 = 1;
const DIM: u8 = 2;
const UNDERLINED: u8 = 4;
const REVERSED: u8 = 8;
/// The run is one symbol, and not one character to a cell.
const SINGLE: u8 = 16;
const WIDE: u8 = 32;

/// Cells side by side in one style: column, row, text colour, background, flags and text.
#[derive(Serialize)]
pub(super) struct Run(u16, u16, Option<u32>, Option<u32>, u8, String);

fn rgb(colour: Color) -> Option<u32> {
    let Color::Rgb(red, green, blue) = colour else {
        return None;
    };
    Some(u32::from_be_bytes([0, red, green, blue]))
}

pub(super) fn runs<'a>(cells: impl Iterator<Item = (u16, u16, &'a Cell)>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut next_column: u16 = 0;
    for (column, row, cell) in cells {
        let symbol: &str = cell.symbol();
        let has = |modifier: Modifier| cell.modifier.contains(modifier);
        let is_wide = symbol.width() > 1;
        let flags = [
            (has(Modifier::BOLD), BOLD),
            (has(Modifier::DIM), DIM),
            (has(Modifier::UNDERLINED), UNDERLINED),
            (has(Modifier::REVERSED), REVERSED),
            (is_wide || symbol.chars().count() > 1, SINGLE),
            (is_wide, WIDE),
        ];
        let flags: u8 = flags
            .into_iter()
            .filter(|&(is_set, _)| is_set)
            .map(|(_, flag)| flag)
            .sum();
        let style = (row, rgb(cell.fg), rgb(cell.bg), flags);
        match runs.last_mut() {
            Some(run)
                if flags & SINGLE == 0
                    && column == next_column
                    && (run.1, run.2, run.3, run.4) == style =>
            {
                run.5 += symbol
            }
            _ => runs.push(Run(column, row, style.1, style.2, flags, symbol.into())),
        }
        next_column = column + 1;
    }
    runs
}
