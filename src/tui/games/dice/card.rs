//! Draws the score card of Five Dice: in one column, or in two for fingers.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::engine::{Game, Seat, Spot};
use crate::games::dice::{Card, Dice, ROUNDS, Slot, UPPER_GOAL};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::games::SEAT_INKS;
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};

/// The columns of a box's name, with its pointer.
const LABEL_COLUMNS: usize = 17;
/// The card's lines: the names, thirteen boxes, the upper bonus and the total.
pub(super) const LINES: u16 = 16;
/// Seven boxes that each fit a finger, and the totals.
pub(super) const NARROW_ROWS: u16 = 7 * Size::FINGER.height + 1;
/// The least for the upper boxes beside the lower.
pub(super) const HALVES_COLUMNS: u16 = 2 * LABEL_COLUMNS as u16 + 2;
/// The most columns of a player's figure, under a box's name.
const NARROW_CELL: usize = 5;
/// Enough for any rival's name.
const LEAST_NAME_COLUMNS: usize = 9;

pub(super) fn width(size: Size, game: &Dice) -> u16 {
    let names = game
        .players()
        .iter()
        .map(|player| player.name.width() as u16);
    let for_names = names.max().unwrap_or(0) + 1;
    let each: u16 = match (size.width, game.cards.len()) {
        (Scale::Narrow | Scale::Compact, 3..) => 4,
        (Scale::Narrow | Scale::Compact, _) => 7,
        (Scale::Regular, 3..) => 5,
        (Scale::Regular, _) => for_names.clamp(7, 10),
        (Scale::Large | Scale::Huge, _) => for_names.clamp(9, 12),
    };
    LABEL_COLUMNS as u16 + 1 + game.cards.len() as u16 * each
}

/// The card as one frame shows it.
struct CardView<'a> {
    game: &'a Dice,
    cursor: Option<Slot>,
    /// Whether a person may choose a box now.
    active: bool,
    /// The columns of each player's figures.
    cell: usize,
}

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game: &Dice,
    cursor: Option<Slot>,
    active: bool,
) {
    let is_halved = canvas.size.is_for_fingers();
    let figures = if is_halved {
        LABEL_COLUMNS
    } else {
        usize::from(area.width).saturating_sub(LABEL_COLUMNS + 1)
    };
    let cell = (figures / game.cards.len()).min(if is_halved { NARROW_CELL } else { usize::MAX });
    let card = CardView {
        game,
        cursor,
        active,
        cell,
    };
    if is_halved {
        card.draw_in_halves(
            canvas,
            area.middle(Scale::Narrow.least().width, NARROW_ROWS),
        );
    } else {
        card.draw_in_a_column(canvas, area);
    }
}

impl CardView<'_> {
    fn in_cell(&self, text: &str) -> String {
        " ".repeat(self.cell.saturating_sub(text.width())) + text
    }

    /// A player's name. Where that is too long, as much of it as is worth reading, or else their
    /// initial and their seat's number.
    fn name(&self, seat: usize, columns: usize) -> String {
        let name = self.game.name(Seat(seat));
        if name.width() <= columns || columns >= LEAST_NAME_COLUMNS {
            clip(name, columns)
        } else {
            format!("{}{}", name.chars().next().unwrap_or(' '), seat + 1)
        }
    }

    fn in_seat_ink(&self, seat: usize, text: String) -> Span<'static> {
        if Seat(seat) == self.game.seat && self.game.round < ROUNDS {
            SEAT_INKS[seat].solid(text)
        } else {
            SEAT_INKS[seat].bold(text)
        }
    }

    fn label(&self, slot: Slot) -> Span<'static> {
        let name = pad(slot.name(), LABEL_COLUMNS - 2);
        if self.active && self.cursor == Some(slot) {
            Ink::Accent.solid(format!("► {name}"))
        } else if self.game.card().sheet.is_open(slot) || self.game.round >= ROUNDS {
            Ink::Text.span(format!("  {name}"))
        } else {
            Ink::Dim.span(format!("  {name}"))
        }
    }

    /// What each player has in a box, or what the dice would score there.
    fn entries(&self, slot: Slot) -> Vec<Span<'static>> {
        let entry = |(seat, card): (usize, &Card)| {
            let is_choosing = self.active && Seat(seat) == self.game.seat;
            match (
                card.get(slot),
                self.game.preview(slot).filter(|_| is_choosing),
            ) {
                (Some(points), _) => Ink::Text.bold(self.in_cell(&points.to_string())),
                (None, Some(fill)) if fill.total() > 0 => {
                    Ink::Good.bold(self.in_cell(&format!("+{}", fill.total())))
                }
                (None, Some(_)) => Ink::Dim.span(self.in_cell("+0")),
                (None, None) => Ink::Border.span(self.in_cell("∙")),
            }
        };
        self.game.cards.iter().enumerate().map(entry).collect()
    }

    fn sums(&self, value: impl Fn(&Card) -> String) -> String {
        self.game
            .cards
            .iter()
            .map(|card| self.in_cell(&value(card)))
            .collect()
    }

    /// The label and the figures of the line for the upper bonus.
    fn bonus(&self) -> (&'static str, String) {
        let is_over = self.game.round >= ROUNDS;
        let figure = |card: &Card| match card.upper_bonus() {
            0 if is_over => "0".into(),
            0 => (UPPER_GOAL - card.upper()).to_string(),
            bonus => format!("+{bonus}"),
        };
        let label = if is_over { "Bonus" } else { "To go for bonus" };
        (label, self.sums(figure))
    }

    fn has_jokers(&self) -> bool {
        self.game.cards.iter().any(|card| card.joker_bonus > 0)
    }

    fn draw_in_a_column(&self, canvas: &mut Canvas, area: Rect) {
        let has_joker_line = self.has_jokers() && area.height > LINES;
        let lines = LINES + u16::from(has_joker_line);
        let step: u16 = if area.height >= 2 * lines { 2 } else { 1 };
        canvas.tint(area, Ink::Panel);
        let mut area = area.middle(area.width, lines * step);
        let sum = |label: &str, figures: String| {
            Ink::Border.chip(format!("  {}{figures} ", pad(label, LABEL_COLUMNS - 2)))
        };

        let name = |seat: usize| {
            self.in_seat_ink(
                seat,
                self.in_cell(&self.name(seat, self.cell.saturating_sub(1))),
            )
        };
        let mut names = vec![Span::raw(" ".repeat(LABEL_COLUMNS))];
        names.extend((0..self.game.cards.len()).map(name));
        canvas.line(area.take_top(step), names);
        for slot in Slot::ALL {
            let row = area.take_top(step);
            canvas.line(row, [vec![self.label(slot)], self.entries(slot)].concat());
            canvas.target(row, Action::Pick(slot as usize));
            canvas.spot(Spot::ScoreBox(slot as usize), row.row(0));
            if slot == Slot::Sixes {
                let (label, figures) = self.bonus();
                canvas.line(area.take_top(step), sum(label, figures));
            }
        }
        if has_joker_line {
            let jokers = self.sums(|card| card.joker_bonus.to_string());
            canvas.line(area.take_top(step), sum("Joker bonus", jokers));
        }
        let total = if self.has_jokers() && !has_joker_line {
            "Total + jokers"
        } else {
            "Total"
        };
        canvas.line(area, sum(total, self.sums(|card| card.total().to_string())));
    }

    /// The upper boxes beside the lower, each with its figures under its name.
    fn draw_in_halves(&self, canvas: &mut Canvas, area: Rect) {
        let [boxes, totals] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
        // Stripes keep each name with its figures.
        for (row, stripe) in boxes.rows().enumerate() {
            if (row as u16 / Size::FINGER.height).is_multiple_of(2) {
                canvas.tint(stripe, Ink::Panel);
            }
        }
        let [mut upper, mut lower] = boxes
            .pad(1, 0)
            .layout(&Layout::horizontal([Fill(1), Fill(1)]));
        for slot in Slot::ALL {
            let half = if slot.is_upper() {
                &mut upper
            } else {
                &mut lower
            };
            let place = half.take_top(Size::FINGER.height);
            canvas.line(place, self.label(slot));
            canvas.line(place.row(1), self.entries(slot));
            canvas.target(place, Action::Pick(slot as usize));
            canvas.spot(Spot::ScoreBox(slot as usize), place.row(1));
        }
        let (label, figures) = self.bonus();
        canvas.line(upper, Ink::Dim.span(format!("  {label}")));
        canvas.line(upper.row(1), Ink::Dim.span(figures));

        let players = self.game.cards.len();
        canvas.tint(totals, Ink::Border);
        let columns = totals.pad(1, 0).split(players);
        for (seat, (column, card)) in columns.into_iter().zip(&self.game.cards).enumerate() {
            let total = card.total().to_string();
            let name = self.name(
                seat,
                usize::from(column.width).saturating_sub(total.len() + 2),
            );
            let label = if players == 1 {
                Ink::Text.bold(format!("Total {total}"))
            } else {
                self.in_seat_ink(seat, format!("{name} {total}"))
            };
            canvas.centre(column, label);
        }
    }
}
