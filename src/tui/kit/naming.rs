//! Several names or words, in as much room as there is.

use ratatui::text::{Line, Span};

use crate::text::list;
use crate::tui::canvas::wrapped;

/// A sentence that lists as many as fit in some rows, and counts the rest.
pub(crate) fn naming(lead: Span, names: &[String], width: u16, rows: u16) -> Vec<Line<'static>> {
    let with = |shown: usize| {
        let rest = match (shown, names.len() - shown) {
            (_, 0) => None,
            (0, all) => Some(all.to_string()),
            (_, more) => Some(format!("{more} more")),
        };
        let sentence = format!("{lead}{}.", list(names[..shown].iter().chain(&rest)));
        wrapped(Span::styled(sentence, lead.style), width)
    };
    let mut forms = (1..=names.len()).rev().map(with);
    forms
        .find(|lines| lines.len() <= rows.into())
        .unwrap_or_else(|| with(0))
}
