//! A row of tabs.

use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::tui::canvas::Canvas;
use crate::tui::command::Action;
use crate::tui::look::Ink;

/// The label of one tab, highlighted if it is chosen.
pub(crate) fn tab(text: impl Into<String>, chosen: bool) -> Span<'static> {
    if chosen {
        Ink::Accent.solid(text.into())
    } else {
        Ink::Panel.chip(text.into())
    }
}

/// A centred row of tabs, or the chosen one between two arrows where they do not all fit. A click
/// is an [`Action::Look`].
pub(crate) fn tabs(canvas: &mut Canvas, row: Rect, labels: &[&str], chosen: usize) {
    let mut tabs: Vec<(usize, String)> = labels
        .iter()
        .map(|label| format!(" {label} "))
        .enumerate()
        .collect();
    let columns: u16 = tabs.iter().map(|(_, label)| label.width() as u16).sum();
    if columns > row.width {
        let widest = labels.iter().map(|label| label.width()).max().unwrap_or(0);
        tabs = vec![
            ((chosen + labels.len() - 1) % labels.len(), "  ‹  ".into()),
            (chosen, format!("  {:^widest$}  ", labels[chosen])),
            ((chosen + 1) % labels.len(), "  ›  ".into()),
        ];
    }
    let is_tight = (columns..columns + labels.len() as u16).contains(&row.width);
    let layout = Layout::horizontal(tabs.iter().map(|(_, label)| label.width() as u16))
        .flex(Flex::Center)
        .spacing(u16::from(!is_tight));
    for (area, (place, label)) in row.layout_vec(&layout).into_iter().zip(tabs) {
        canvas.button(area, tab(label, place == chosen), Action::Look(place));
    }
}
