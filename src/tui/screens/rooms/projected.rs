//! A race as a whole crowd may see it: no word until its opener asks, and nobody shown to be last.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::rooms::{HardWord, Place, RoomView};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::flow;
use crate::tui::look::Ink;
use crate::tui::widgets::podium;

const TABLE_COLUMNS: u16 = 50;
const MISSED_COLUMNS: usize = 10;
const LETTERS_COLUMNS: usize = 13;

/// Draws every name in the order of the alphabet, with a star on each who has finished.
pub(super) fn draw_names(canvas: &mut Canvas, area: Rect, view: &RoomView) {
    let mut places: Vec<&Place> = view.standings.places.iter().collect();
    places.sort_by_key(|place| place.name.to_lowercase());
    let name = |place: &&Place| match (place.is_done, place.is_away) {
        (true, _) => Ink::Good.bold(format!("★ {}", place.name)),
        (false, true) => Ink::Dim.span(place.name.clone()),
        (false, false) => Ink::Text.span(place.name.clone()),
    };
    let names: Vec<Span> = places.iter().map(name).collect();
    canvas.pages(area, |width| flow(&names, width));
}

/// Draws the words that were missed most, in rows that it takes off the top of the area.
pub(super) fn draw_hardest(canvas: &mut Canvas, area: &mut Rect, hardest: &[HardWord]) {
    let rows = hardest.len() as u16 + 1;
    let mut table = area.take_top(rows + 1).middle(TABLE_COLUMNS, rows);
    let word_columns = usize::from(table.width).saturating_sub(MISSED_COLUMNS + LETTERS_COLUMNS);
    let cells = |word: &str, missed: &str, letters: &str| {
        [
            pad(&clip(word, word_columns.saturating_sub(1)), word_columns),
            pad(missed, MISSED_COLUMNS),
            letters.into(),
        ]
    };
    canvas.line(
        table.take_top(1),
        Ink::Dim.span(cells("Hardest words", "Missed by", "Wrong letters").concat()),
    );
    for word in hardest {
        let letters: Vec<String> = word.wrong_letters.iter().map(char::to_string).collect();
        let [word, missed, letters] = cells(
            &word.word,
            &format!("{} of {}", word.missed, word.played),
            &letters.join(" "),
        );
        canvas.line(
            table.take_top(1),
            [
                Ink::Yellow.bold(word),
                Ink::Text.span(missed),
                Ink::Bad.span(letters),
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
