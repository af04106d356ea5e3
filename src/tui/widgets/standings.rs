//! Who is in a room, and who is ahead.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::scroll_marks;
use crate::rooms::{Place, RoomKind, RoomState, RoomView};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::kit::headline;
use crate::tui::look::Ink;

const MEDALS: [Ink; 3] = [Ink::Yellow, Ink::Grey, Ink::Orange];

/// For the corner of a game: the player's place in a race, or else the clock and the room.
pub(crate) fn room_corner(room: &RoomView) -> String {
    if let (RoomKind::Race, Some((place, racers))) = (room.kind, room.own_place) {
        let leader = room
            .standings
            .places
            .first()
            .filter(|leader| place > 1 && leader.name != room.own_name);
        let leader = leader.map(|leader| format!(" · {}: {}", clip(&leader.name, 8), leader.text));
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

/// Draws a row for each player from index `first`. A word list adds a column per word that fits.
pub(crate) fn standings(canvas: &mut Canvas, mut area: Rect, room: &RoomView, first: usize) {
    let places = &room.standings.places;
    let widest = |part: fn(&Place) -> &str| {
        places
            .iter()
            .map(|place| part(place).width())
            .max()
            .unwrap_or(0)
    };
    let names = widest(|place| &place.name).max(8);
    let texts = widest(|place| &place.text).clamp(4, 22);
    let lead = names + texts + 12;
    let words = places
        .iter()
        .map(|place| place.marks.len())
        .max()
        .unwrap_or(0);
    let spare = usize::from(area.width).saturating_sub(lead);
    let cell = (spare / words.max(1)).clamp(2, 10);
    // The latest words matter most while the race is on.
    let shown = words.saturating_sub(spare / cell)..words;
    if words > 0 {
        let heading = |word: usize| match room.words.get(word) {
            Some(text) if cell > 3 => text.clone(),
            _ => ((word + 1) % 10usize.pow(cell as u32 - 1)).to_string(),
        };
        let headings: String = shown
            .clone()
            .map(|word| {
                format!(
                    "{:^width$} ",
                    clip(&heading(word), cell - 1),
                    width = cell - 1
                )
            })
            .collect();
        canvas.line(
            area.take_top(1),
            Ink::Dim.span(" ".repeat(lead) + &headings),
        );
    }
    let free = if room.state == RoomState::Lobby {
        room.free_seats.min(5)
    } else {
        0
    };
    let step = 1 + u16::from(usize::from(area.height) >= 2 * (places.len() + free));
    let whole = area;
    for place in places.iter().skip(first) {
        let ink = if place.name == room.own_name {
            Ink::Accent
        } else {
            Ink::Text
        };
        let mut line = vec![
            Ink::Yellow.bold(
                place
                    .rank
                    .map_or("   ".into(), |rank| format!("{rank:>2} ")),
            ),
            ink.bold(pad(&place.name, names + 1)),
            Ink::Dim.span(if place.is_away { "away   " } else { "       " }),
            ink.span(pad(&place.text, texts) + " "),
        ];
        line.extend(
            shown
                .clone()
                .flat_map(|word| [mark(place.marks.get(word), cell - 1), Span::raw(" ")]),
        );
        canvas.line(area.take_top(step), line);
    }
    for _ in 0..free {
        canvas.line(area.take_top(step), Ink::Dim.span("   a free seat"));
    }
    scroll_marks(
        canvas,
        whole,
        first > 0,
        places.len() > first + usize::from(whole.height),
    );
}

/// Draws the top three players, with the winner in the middle.
pub(crate) fn podium(canvas: &mut Canvas, area: Rect, places: &[Place]) {
    let steps = area
        .middle(area.width.min(9 * area.height), area.height)
        .columns_apart(3, 1);
    for (place, step) in places.iter().zip([1, 0, 2]) {
        let Some(rank) = place.rank else { continue };
        let mut step = steps[step];
        step.take_top((rank as u16 - 1) * (area.height / 6).max(1));
        headline(
            canvas,
            step.take_top((area.height / 4).max(1)),
            &place.name,
            Ink::Text,
        );
        canvas.centre(
            step.take_top(1),
            Ink::Dim.span(clip(&place.text, step.width.into())),
        );
        if step.height >= 8 {
            canvas.tint(step, Ink::Panel);
            canvas.plate(step.take_top(1), MEDALS[rank - 1].solid(""));
            headline(canvas, step.pad(0, 1), &rank.to_string(), MEDALS[rank - 1]);
        } else {
            canvas.plate(step, MEDALS[rank - 1].solid(rank.to_string()));
        }
    }
}
