//! Draws the score card of Five Dice.

use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::engine::{Game, Seat, Spot};
use crate::games::dice::{Card, Dice, ROUNDS, Slot, UPPER_GOAL};
use crate::text::pad;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::games::SEAT_INKS;

use crate::tui::look::Ink;
use crate::tui::size::Size;

/// The width in columns of a box's name, with its cursor.
const LABEL_WIDTH: usize = 18;
/// The card's lines: the names, thirteen boxes, both bonuses and the total.
const LINES: u16 = 17;

pub(super) fn width(size: Size, game: &Dice) -> u16 {
    let each = if game.cards.len() > 2 {
        size.pick([4, 5, 8, 12])
    } else {
        size.pick([7, 10, 12, 12])
    };
    LABEL_WIDTH as u16 + 2 + game.cards.len() as u16 * each
}

pub(super) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    game: &Dice,
    cursor: Option<Slot>,
    active: bool,
) {
    let cell = (usize::from(area.width) - LABEL_WIDTH - 2) / game.cards.len();
    let align_right =
        |text: String| " ".repeat(cell.saturating_sub(Span::raw(&text).width())) + &text;
    let has_jokers = game.cards.iter().any(|card| card.joker_bonus > 0);
    let lines = LINES - u16::from(!has_jokers);
    let step: u16 = if area.height >= 2 * lines { 2 } else { 1 };
    canvas.tint(area, Ink::Panel);
    area = area.middle(area.width, lines * step);
    let name = |seat: usize| {
        let name = game.name(Seat(seat));
        let initial = || format!("{}{}", name.chars().next().unwrap_or(' '), seat + 1);
        let name = align_right(if Span::raw(name).width() < cell {
            name.into()
        } else {
            initial()
        });
        if Seat(seat) == game.seat && game.round < ROUNDS {
            SEAT_INKS[seat].solid(name)
        } else {
            SEAT_INKS[seat].bold(name)
        }
    };
    let names = [Span::raw(" ".repeat(LABEL_WIDTH))]
        .into_iter()
        .chain((0..game.cards.len()).map(name));
    if area.height >= lines {
        canvas.line(area.take_top(step), names.collect::<Vec<_>>());
    }
    let draw_sum =
        |canvas: &mut Canvas, row: Rect, label: &str, value: &dyn Fn(&Card) -> String| {
            let figures: String = game
                .cards
                .iter()
                .map(|card| align_right(value(card)))
                .collect();
            canvas.line(
                row,
                Ink::Border.chip(format!("  {}{figures}  ", pad(label, LABEL_WIDTH - 2))),
            );
        };
    for slot in Slot::ALL {
        let row = area.take_top(step);
        let label = pad(slot.name(), LABEL_WIDTH - 2);
        let label = if active && cursor == Some(slot) {
            Ink::Accent.solid(format!("► {label}"))
        } else if game.card().sheet.is_open(slot) {
            Ink::Text.span(format!("  {label}"))
        } else {
            Ink::Dim.span(format!("  {label}"))
        };
        let entry = |(seat, card): (usize, &Card)| {
            let is_choosing = active && Seat(seat) == game.seat;
            let preview = if is_choosing {
                game.preview(slot)
            } else {
                None
            };
            match (card.get(slot), preview) {
                (Some(points), _) => Ink::Text.bold(align_right(points.to_string())),
                (None, Some(fill)) if fill.total() > 0 => {
                    Ink::Good.bold(align_right(format!("+{}", fill.total())))
                }
                (None, Some(_)) => Ink::Dim.span(align_right("+0".into())),
                (None, None) => Ink::Border.span(align_right("∙".into())),
            }
        };
        canvas.line(
            row,
            [label]
                .into_iter()
                .chain(game.cards.iter().enumerate().map(entry))
                .collect::<Vec<_>>(),
        );
        canvas.target(row, Action::Pick(slot as usize));
        canvas.spot(Spot::ScoreBox(slot as usize), row.row(0));
        if slot == Slot::Sixes {
            let to_go = |card: &Card| match card.upper_bonus() {
                0 => (UPPER_GOAL - card.upper()).to_string(),
                bonus => format!("+{bonus}"),
            };
            draw_sum(canvas, area.take_top(step), "To go for bonus", &to_go);
        }
    }
    if has_jokers {
        draw_sum(canvas, area.take_top(step), "Joker bonus", &|card| {
            card.joker_bonus.to_string()
        });
    }
    draw_sum(canvas, area.take_top(step), "Total", &|card| {
        card.total().to_string()
    });
}
