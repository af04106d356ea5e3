//! A race as a whole crowd may see it: no word until its opener asks, and nobody shown to be last.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::rooms::{HardWord, Place, RoomView};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::flow;
use crate::tui::look::Ink;
use crate::tui::widgets::podium;

/// Draws every name in the order of the alphabet, with a star on each who has finished.
pub(super) fn draw_names(canvas: &mut Canvas, area: Rect, view: &RoomView) {
    let mut places: Vec<&Place> = view.standings.places.iter().collect();
    places.sort_by_key(|place| place.name.to_lowercase());
    let name = |place: &&Place| match (place.is_done, place.is_away) {
        (true, _) => Ink::Good.bold(format!("★ {}", place.name)),
        (false, true) => Ink::Dim.span(place.name.clone()),
        (false, false) => Ink::Text.span(place.name.clone()),
    };
    for (row, line) in area.rows().zip(flow(
        &places.iter().map(name).collect::<Vec<Span>>(),
        area.width,
    )) {
        canvas.line(row, line);
    }
}

/// Draws the words that were missed most, in rows that it takes off the top of the area.
pub(super) fn draw_hardest(canvas: &mut Canvas, area: &mut Rect, hardest: &[HardWord]) {
    let mut rows = area
        .take_top(hardest.len() as u16 + 2)
        .middle(58, hardest.len() as u16 + 1);
    canvas.line(
        rows.take_top(1),
        Ink::Dim.span(format!(
            "{}{}Wrong letters",
            pad("The hardest words", 22),
            pad("Missed by", 14)
        )),
    );
    for (row, word) in rows.rows().zip(hardest) {
        let letters: Vec<String> = word.wrong_letters.iter().map(char::to_string).collect();
        canvas.line(
            row,
            [
                Ink::Yellow.bold(pad(&word.word, 22)),
                Ink::Text.span(pad(&format!("{} of {}", word.missed, word.played), 14)),
                Ink::Bad.span(letters.join(" ")),
            ],
        );
    }
}

/// Draws the first three of a race that is over.
pub(super) fn draw_result(canvas: &mut Canvas, area: Rect, view: &RoomView) {
    // In a small race, the third would be the last.
    let places = &view.standings.places;
    podium(
        canvas,
        area,
        &places[..places.len().saturating_sub(1).clamp(1, 3).min(places.len())],
    );
}
