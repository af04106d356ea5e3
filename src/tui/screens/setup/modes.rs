//! Setup's first view: a card for each mode, beside whoever is to be played.

use std::cmp::Ordering;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Span;

use crate::catalogue::{Guide, Options};
use crate::engine::Rival;
use crate::text::count;
use crate::tui::canvas::{Canvas, Cut, centred, wrap};
use crate::tui::command::Action;
use crate::tui::kit::{art, draw_centred, portrait};
use crate::tui::look::Ink;
use crate::tui::size::Scale;
use crate::tui::widgets::{Cursor, scroll_window};

const CARD_COLUMNS: u16 = 52;

/// The columns of a card beside its pitch.
const PITCH_MARGINS: u16 = 4;
const SIDE_COLUMNS: u16 = 22;
const PORTRAIT_ROWS: u16 = 10;
const ABOUT_ROWS: u16 = 4;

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
    if canvas.size.scale() <= Scale::Compact {
        let foot_rows = rival.map_or(0, |_| canvas.size.tap_rows());
        let [cards, foot] = area
            .pad(1, 0)
            .layout(&Layout::vertical([Fill(1), Length(foot_rows)]));
        if let Some(rival) = rival {
            canvas.centre(foot.row(foot_rows - 1), against(rival));
            for (half, action) in foot.split(2).into_iter().zip([Action::Left, Action::Right]) {
                canvas.target(half, action);
            }
        }
        return draw_cards(
            canvas,
            cards.middle(CARD_COLUMNS + 4, cards.height),
            guide,
            chosen(options),
        );
    }
    let (side_columns, gap): (u16, u16) = if canvas.size.scale() >= Scale::Large {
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

fn draw_cards(canvas: &mut Canvas, mut area: Rect, guide: &Guide, chosen: usize) {
    let modes = guide.modes.len() as u16;
    let text_columns = area
        .width
        .saturating_sub(PITCH_MARGINS + canvas.gutter_columns());
    let pitches = guide
        .modes
        .iter()
        .map(|mode| wrap(&mode.pitch, text_columns).len());
    let card_rows = 1 + pitches.max().unwrap_or(0) as u16;
    // A card has a blank row above and below its words where all of them fit that way.
    let padding = u16::from(modes * (card_rows + 3) <= area.height);
    let gap = u16::from(modes * (card_rows + 1) <= area.height || modes * card_rows > area.height);
    let step = card_rows + 2 * padding + gap;
    area = area.middle(area.width, modes.min(area.height / step) * step);
    for place in scroll_window(canvas, &mut area, Cursor(chosen), guide.modes.len(), step) {
        let mode = &guide.modes[place];
        let card = area.take_top(step).take_top(step - gap);
        canvas.target(card, Action::Pick(place));
        if place == chosen {
            canvas.tint(card, Ink::Panel);
        }
        let mut inside = card.pad(1, padding);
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
        canvas.right(top, Ink::Dim.span(count(mode.minutes, "minute")));
        inside.take_left(2);
        canvas.paragraph(
            &mut inside,
            &mode.pitch,
            if place == chosen { Ink::Text } else { Ink::Dim },
        );
    }
}

fn against(rival: Rival) -> [Span<'static>; 2] {
    [
        Ink::Dim.span("Against "),
        Ink::Text.bold(format!("‹ {} ›", rival.name())),
    ]
}

fn draw_rival(canvas: &mut Canvas, area: Rect, rival: Rival) {
    let layout = Layout::vertical([PORTRAIT_ROWS, 1, 1, ABOUT_ROWS]).flex(Flex::Center);
    let [picture, _, name, mut about] = area.layout(&layout);
    canvas.target(picture.union(about), Action::Right);
    draw_centred(canvas, picture, portrait(rival, Ordering::Equal));
    canvas.centre(name, against(rival));
    canvas.lines(
        &mut about,
        centred(Ink::Dim.span(&rival.words().about), area.width),
    );
}
