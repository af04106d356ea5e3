//! Several pupils, in as much room as there is.

use crate::engine::PersonId;
use crate::rooms::Guest;
use crate::text::list;
use crate::tui::canvas::wrap;

/// A sentence that names as many as fit in some rows, and counts the rest.
pub(super) fn naming(lead: &str, names: &[String], width: u16, rows: u16) -> Vec<String> {
    let with = |shown: usize| {
        let rest = match (shown, names.len() - shown) {
            (_, 0) => None,
            (0, all) => Some(all.to_string()),
            (_, more) => Some(format!("{more} more")),
        };
        wrap(
            &format!("{lead}{}.", list(names[..shown].iter().chain(&rest))),
            width,
        )
    };
    let mut forms = (1..=names.len()).rev().map(with);
    forms
        .find(|lines| lines.len() <= rows.into())
        .unwrap_or_else(|| with(0))
}

/// The rows of a popup that chooses a pupil.
pub(super) fn pupil_rows(roster: &[Guest]) -> impl Iterator<Item = (PersonId, String)> {
    roster.iter().map(|pupil| (pupil.id, pupil.name.clone()))
}
