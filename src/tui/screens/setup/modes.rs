//! Setup's first view: a card for each mode, beside whoever is to be played.

use std::cmp::Ordering;

use ratatui::layout::{Constraint, Layout, Rect};

use crate::catalogue::{Guide, Options};
use crate::engine::Rival;
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::kit::{art, draw_centred, portrait};
use crate::tui::look::Ink;
use crate::tui::size::Size;
use crate::tui::widgets::{Cursor, scroll_marks};

const CARD_COLUMNS: u16 = 52;
/// A card's name and two lines about it.
const CARD_ROWS: u16 = 3;
const SIDE_COLUMNS: u16 = 22;
const PORTRAIT_ROWS: u16 = 10;

pub(super) fn chosen(options: &Options) -> usize {
    options
        .game()
        .guide()
        .modes
        .iter()
        .position(|mode| mode.id == options.mode())
        .unwrap_or(0)
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, options: &Options) {
    let guide = options.game().guide();
    let rival = options.rival();
    if canvas.size == Size::Compact {
        let [cards, foot] = area.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(1),
        ]));
        canvas.centre(
            foot,
            Ink::Dim.span(
                rival
                    .map(|rival| format!("Against ‹ {} ›", rival.name()))
                    .unwrap_or_default(),
            ),
        );
        return draw_cards(
            canvas,
            cards.middle(CARD_COLUMNS + 4, cards.height),
            guide,
            chosen(options),
        );
    }
    let (side_columns, gap): (u16, u16) = if canvas.size >= Size::Large {
        (SIDE_COLUMNS + 8, 8)
    } else {
        (SIDE_COLUMNS, 2)
    };
    let area = area.middle(CARD_COLUMNS + gap + side_columns, area.height);
    let [cards, side] = area.layout(&Layout::horizontal([CARD_COLUMNS, side_columns]).spacing(gap));
    draw_cards(canvas, cards, guide, chosen(options));
    match rival {
        Some(rival) => draw_rival(canvas, side, rival),
        None => art(canvas, side, guide.art),
    }
}

fn draw_cards(canvas: &mut Canvas, area: Rect, guide: &Guide, chosen: usize) {
    let modes = guide.modes.len() as u16;
    // A card has a blank row above and below its words where all of them fit that way.
    let padding = u16::from(modes * (CARD_ROWS + 3) <= area.height + 1);
    let step = CARD_ROWS + 2 * padding + 1;
    let window = Cursor(chosen).window(guide.modes.len(), (area.height + 1) / step);
    let whole = area.middle(area.width, window.len() as u16 * step - 1);
    let mut rest = whole;
    for place in window.clone() {
        let mode = &guide.modes[place];
        let card = rest.take_top(step).take_top(step - 1);
        canvas.target(card, Action::Pick(place));
        if place == chosen {
            canvas.tint(card, Ink::Panel);
        }
        let mut inside = card.pad(2, padding);
        let top = inside.take_top(1);
        let name = format!("{} {} ", place + 1, mode.name);
        canvas.line(
            top,
            if place == chosen {
                Ink::Accent.solid(format!("► {name}"))
            } else {
                Ink::Text.bold(format!("  {name}"))
            },
        );
        canvas.right(
            top,
            Ink::Dim.span(format!("about {}", count(mode.minutes, "minute"))),
        );
        inside.take_left(2);
        canvas.paragraph(
            &mut inside,
            &mode.pitch,
            if place == chosen { Ink::Text } else { Ink::Dim },
        );
    }
    scroll_marks(
        canvas,
        whole,
        window.start > 0,
        window.end < guide.modes.len(),
    );
}

fn draw_rival(canvas: &mut Canvas, area: Rect, rival: Rival) {
    let about = wrap(&rival.words().about, area.width);
    let mut area = area.middle(area.width, PORTRAIT_ROWS + 6);
    canvas.target(area, Action::Right);
    draw_centred(
        canvas,
        area.take_top(PORTRAIT_ROWS),
        portrait(rival, Ordering::Equal),
    );
    canvas.centre(
        area.take_top(2).row(1),
        [
            Ink::Dim.span("Against "),
            Ink::Text.bold(format!("‹ {} ›", rival.name())),
        ],
    );
    for (row, line) in area.rows().zip(about) {
        canvas.centre(row, Ink::Dim.span(line));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::GameId;

    #[test]
    fn every_pitch_fits_its_card() {
        for mode in GameId::ALL.iter().flat_map(|game| &game.guide().modes) {
            assert!(
                wrap(&mode.pitch, CARD_COLUMNS - 6).len() < CARD_ROWS.into(),
                "{}",
                mode.pitch
            );
        }
    }
}
