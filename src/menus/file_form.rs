//! The choices about how a player's file is read: its sheet, and its columns.

use crate::content::{Columns, Preview};
use crate::engine::{Entry, Row};

/// A row for the sheet, where there are sheets to choose between.
fn sheet_row(preview: &Preview) -> Option<Row> {
    let mut choices = preview.sheets.clone();
    if preview.offers_all_sheets {
        choices.push("all of them".into());
    }
    let usual = if preview.offers_all_sheets {
        preview.sheets.len()
    } else {
        0
    };
    let chosen = preview.sheet.unwrap_or(usual);
    let is_offered = chosen < choices.len() && preview.sheets.len() > 1;
    let entry = Entry::Choice { choices, chosen };
    is_offered.then(|| Row {
        ids: None,
        label: "The sheet".into(),
        note: "",
        entry,
    })
}

pub(crate) fn rows(preview: &Preview) -> Vec<Row> {
    sheet_row(preview)
        .into_iter()
        .chain(role_rows(preview))
        .collect()
}

/// A row for each role, where there are columns to choose between.
fn role_rows(preview: &Preview) -> Vec<Row> {
    if preview.columns.len() < 2 {
        return Vec::new();
    }
    let row = |role: &crate::content::RoleColumn| {
        let mut choices: Vec<String> = preview.columns.clone();
        if !role.is_required {
            choices.push("none".to_owned());
        }
        let chosen = role.column.unwrap_or(usize::MAX).min(choices.len() - 1);
        Row {
            ids: None,
            label: format!("The {}", role.role),
            note: "",
            entry: Entry::Choice { choices, chosen },
        }
    };
    preview.roles.iter().map(row).collect()
}

/// How to read the file once a choice has been made in one of [`rows`].
pub(crate) fn choose(preview: &Preview, row: usize, chosen: usize) -> Columns {
    match row.checked_sub(usize::from(sheet_row(preview).is_some())) {
        Some(role) => preview.reassign(
            role,
            Some(chosen).filter(|&column| column < preview.columns.len()),
        ),
        None => Columns {
            roles: Vec::new(),
            sheet: Some(chosen).filter(|&sheet| sheet < preview.sheets.len()),
        },
    }
}
