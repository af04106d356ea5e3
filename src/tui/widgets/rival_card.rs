//! The rival who plays beside a game for one: their face, and how they are doing.

use std::cmp::Ordering;

use ratatui::layout::{Rect, Size};
use unicode_width::UnicodeWidthStr;

use crate::engine::{SoFar, Tone};
use crate::session::RivalStanding;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::kit::{FACE_COLUMNS, FACE_ROWS, draw_centred, portrait};
use crate::tui::look::Ink;

/// The card at its most comfortable.
pub(crate) const RIVAL_CARD: Size = Size::new(27, FACE_ROWS);
/// Enough for the face and any rival's name.
pub(crate) const LEAST_RIVAL_COLUMNS: u16 = 20;

fn so_far(standing: &RivalStanding) -> String {
    match standing.tally.so_far {
        SoFar::Lives { left, most } => "♥".repeat(left) + &"♡".repeat(most - left),
        SoFar::Words(ref words) => words.clone(),
    }
}

/// What the heading says in place of the card, on a screen that has no room for it.
pub(crate) fn rival_line(standing: &RivalStanding) -> String {
    format!("{}: {}", standing.rival.name(), so_far(standing))
}

/// Draws the card, if the area is large enough.
pub(crate) fn rival_card(canvas: &mut Canvas, area: Rect, standing: &RivalStanding) {
    if area.width < LEAST_RIVAL_COLUMNS || area.height < RIVAL_CARD.height {
        return;
    }
    canvas.has_rival_card = true;
    let mut area = area.middle(RIVAL_CARD.width, RIVAL_CARD.height);
    let news = standing.tally.news.as_ref();
    // A portrait is chosen by how the player fares against the rival.
    let mood = match news.map(|news| news.tone) {
        Some(Tone::Good) => Ordering::Less,
        Some(Tone::Bad) => Ordering::Greater,
        _ => Ordering::Equal,
    };
    draw_centred(
        canvas,
        area.take_left(FACE_COLUMNS),
        portrait(standing.rival, mood),
    );
    area.take_left(1);
    let ink = match standing.tally.so_far {
        SoFar::Lives { .. } => Ink::Red,
        SoFar::Words(_) => Ink::Text,
    };
    let mut lines = wrapped(Ink::Text.bold(standing.rival.name()), area.width);
    let mut so_far = so_far(standing);
    // A number stays with its noun.
    if so_far.width() > area.width.into() {
        so_far = so_far.replace(", ", ",\n");
    }
    lines.extend(wrapped(ink.span(so_far), area.width));
    let last_turn = news.map_or("plays along", |news| &news.text);
    lines.extend(wrapped(Ink::Dim.span(last_turn), area.width));
    area.take_top(u16::from(lines.len() < RIVAL_CARD.height.into()));
    canvas.lines(&mut area, lines);
}
