//! Who is in a room, and who is ahead.

use std::ops::Range;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::rooms::{Place, RoomKind, RoomState, RoomView};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::look::Ink;

const RANK_COLUMNS: usize = 3;
const GAP: usize = 2;
const WIDEST_CELL: usize = 12;
const MOST_FREE_SEATS: usize = 5;

/// For the corner of a game: the player's place in a race, or else the clock and the room.
pub(crate) fn room_corner(room: &RoomView) -> String {
    if let (RoomKind::Race, Some((place, racers))) = (room.kind, room.own_place) {
        let leader = room
            .standings
            .places
            .first()
            .filter(|leader| place > 1 && leader.name != room.own_name);
        let leader = leader.map(|leader| format!(" · {}: {}", leader.name, leader.text));
        return format!("You are {place} of {racers}{}", leader.unwrap_or_default());
    }
    let clock = room
        .clock()
        .map(|left| format!("{} s · ", left.as_millis().div_ceil(1000)));
    format!("{}Room {}", clock.unwrap_or_default(), room.code)
}

/// How soon the clock shows another second.
pub(crate) fn clock_tick(room: &RoomView) -> Option<Duration> {
    let left = room.clock().filter(|left| !left.is_zero())?;
    Some(Duration::from_millis(u64::from(left.subsec_millis()) + 1))
}

fn mark(mark: Option<&Option<usize>>, width: usize) -> Span<'static> {
    let cell = |text: &str| format!("{text:^width$}");
    match mark {
        None => Ink::Dim.span(cell("∙")),
        Some(None) => Ink::Red.solid(cell("x")),
        Some(Some(0)) => Ink::Green.solid(cell("★")),
        Some(Some(misses @ ..3)) => Ink::Green.solid(cell(&misses.to_string())),
        Some(Some(misses)) => Ink::Yellow.solid(cell(&misses.to_string())),
    }
}

/// The cells of the words that are shown beside each name.
struct WordColumns {
    shown: Range<usize>,
    /// With the gap after it.
    cell: usize,
}

impl WordColumns {
    /// The latest words matter most while the race is on.
    fn fitting(places: &[Place], columns: usize) -> Self {
        let words = places
            .iter()
            .map(|place| place.marks.len())
            .max()
            .unwrap_or(0);
        let cell = (columns / words.max(1)).clamp(2, WIDEST_CELL);
        Self {
            shown: words.saturating_sub(columns / cell)..words,
            cell,
        }
    }

    /// The words themselves if they all fit, or else their numbers.
    fn headings(&self, words: &[String]) -> String {
        let width = self.cell - 1;
        let fit = words
            .get(self.shown.clone())
            .is_some_and(|words| words.iter().all(|word| word.width() <= width));
        let heading = |word: usize| {
            if fit {
                words[word].clone()
            } else {
                ((word + 1) % 10usize.pow(width as u32)).to_string()
            }
        };
        self.shown
            .clone()
            .map(|word| format!("{:^width$} ", heading(word)))
            .collect()
    }

    fn marks(&self, place: &Place) -> Vec<Span<'static>> {
        let cell = |word: usize| [mark(place.marks.get(word), self.cell - 1), Span::raw(" ")];
        self.shown.clone().flat_map(cell).collect()
    }
}

/// A row for each player, with a column for each word of a list. What has no room beside a name
/// goes below it.
fn lines(room: &RoomView, width: usize, is_spaced: bool) -> Vec<Line<'static>> {
    let places = &room.standings.places;
    let state = |place: &Place| {
        if place.is_away {
            format!("{} (away)", place.text).trim_start().into()
        } else {
            place.text.clone()
        }
    };
    let names = places
        .iter()
        .map(|place| place.name.width())
        .max()
        .unwrap_or(0)
        + GAP;
    let states = places
        .iter()
        .map(|place| state(place).width())
        .max()
        .unwrap_or(0)
        + GAP;
    let lead = RANK_COLUMNS + names + states;
    let has_words = places.iter().any(|place| !place.marks.is_empty());
    let is_folded = lead + if has_words { WIDEST_CELL } else { 0 } > width + GAP;
    let indent = if is_folded { RANK_COLUMNS } else { lead };
    let words = WordColumns::fitting(places, width.saturating_sub(indent));
    let indented = |spans: Vec<Span<'static>>| {
        Line::from_iter([Span::raw(" ".repeat(indent))].into_iter().chain(spans))
    };

    let mut rows: Vec<Vec<Line>> = Vec::new();
    for place in places {
        let ink = if place.name == room.own_name {
            Ink::Cyan
        } else {
            Ink::Text
        };
        let rank = place
            .rank
            .map(|rank| format!("{rank:>2}"))
            .unwrap_or_default();
        let mut own = vec![Line::from(vec![
            Ink::Yellow.bold(pad(&rank, RANK_COLUMNS)),
            ink.bold(pad(&place.name, names)),
        ])];
        if lead <= width + GAP {
            own[0].push_span(ink.span(pad(&state(place), states)));
        } else {
            let below = wrapped(ink.span(state(place)), width.saturating_sub(indent) as u16);
            own.extend(below.into_iter().map(|line| indented(line.spans)));
        }
        if !is_folded {
            own[0].extend(words.marks(place));
        } else if has_words {
            own.push(indented(words.marks(place)));
        }
        rows.push(own);
    }
    if room.state == RoomState::Lobby {
        let free = vec![Line::from(Ink::Dim.span("   a free seat"))];
        rows.extend(vec![free; room.free_seats.min(MOST_FREE_SEATS)]);
    }
    let mut lines = if is_spaced {
        rows.join(&Line::default())
    } else {
        rows.concat()
    };
    if has_words {
        lines.insert(
            0,
            indented(vec![Ink::Dim.span(words.headings(&room.words))]),
        );
    }
    lines
}

/// Draws every player in order of merit, in the middle of the area's width.
pub(crate) fn standings(canvas: &mut Canvas, area: Rect, room: &RoomView) {
    let spaced = lines(room, area.width.into(), true);
    if spaced.len() > area.height.into() {
        return canvas.pages(area, |width| lines(room, width.into(), false));
    }
    let width = spaced.iter().map(Line::width).max().unwrap_or(0) as u16;
    canvas.lines(&mut area.middle(width, area.height), spaced);
}
