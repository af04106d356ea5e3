//! Five Dice's stage: the dice and the score card.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{SEATS, Scene, Stage, Staged, flicker};
use crate::engine::{Game, IllegalMove, Seat, Seen};
use crate::games::dice::{Card, DICE, Dice, Event, Held, Move, ROLLS, ROUNDS, Slot, UPPER_GOAL};
use crate::text::{clip, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::{Action, Command, Keys};
use crate::tui::look::Ink;
use crate::tui::screen::Context;
use crate::tui::widgets::bar;

/// For each face, its pips on a grid of three by three.
const PIPS: [&[u16]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];
const LABEL: usize = 16;

impl Staged for Dice {
    type Stage = Felt;
}

#[derive(Default)]
pub(crate) struct Felt {
    held: Held,
    /// The highlighted box, or `None` for the button that rolls.
    cursor: Option<Slot>,
}

/// `area` is 5 by 3, 7 by 3 or 14 by 7.
fn die(canvas: &mut Canvas, area: Rect, face: Option<u8>, ink: Ink) {
    canvas.fill(area, ink.solid("").style);
    let large = area.height > 3;
    for pip in face.map_or(&[][..], |face| PIPS[usize::from(face) - 1]) {
        let mut row = area.row(if large { 1 + pip / 3 * 2 } else { pip / 3 });
        let column = pip % 3;
        row.take_left(if large { 2 + column * 4 } else { (area.width - 5) / 2 + column * 2 });
        canvas.line(
            row,
            if large {
                Ink::Black.chip("  ").patch_style(ratatui::style::Style::new().not_reversed())
            } else {
                Span::raw("●")
            },
        );
    }
}

impl Felt {
    /// What the cursor can rest on.
    fn stops(game: &Dice) -> Vec<Option<Slot>> {
        let boxes = Slot::ALL.into_iter().filter(|&slot| game.preview(slot).is_some()).map(Some);
        (game.rolls < ROLLS).then_some(None).into_iter().chain(boxes).collect()
    }

    fn richest(game: &Dice) -> Option<Slot> {
        Self::stops(game)
            .into_iter()
            .flatten()
            .rev()
            .max_by_key(|&slot| game.preview(slot).map(|fill| fill.total()))
    }

    fn draw_dice(&self, canvas: &mut Canvas, area: &mut Rect, scene: &Scene<Dice>) {
        let game = scene.game;
        let (width, height, gap) = match area.width {
            80.. => (14, 7, 2),
            39.. => (7, 3, 1),
            _ => (5, 3, 1),
        };
        let per_row = if area.width + gap >= DICE as u16 * (width + gap) { DICE } else { 3 };
        let tumbling = scene.is_moving()
            && scene.steps.last().is_some_and(|step| step.events == [Event::Rolled]);
        let held = if scene.active { self.held } else { game.held };
        for first in (0..DICE).step_by(per_row) {
            let count = per_row.min(DICE - first) as u16;
            let mut row = area
                .take_top(height + 1 + u16::from(per_row == DICE))
                .middle(count * (width + gap) - gap, u16::MAX);
            for (place, &held) in held.iter().enumerate().skip(first).take(per_row) {
                let mut cell = row.take_left(width + gap).take_left(width);
                canvas.target(cell, Action::Digit(place as u8 + 1));
                let face = if tumbling && !held {
                    1 + flicker((scene.progress.sqrt() * 6.0) as usize, place) as u8
                } else {
                    game.faces[place]
                };
                let ink = if held {
                    Ink::Accent
                } else if game.rolls == 0 {
                    Ink::Border
                } else {
                    Ink::White
                };
                die(canvas, cell.take_top(height), (game.rolls > 0).then_some(face), ink);
                canvas.centre(
                    cell,
                    if held {
                        Ink::Accent.bold("held")
                    } else {
                        Ink::Dim.span((place + 1).to_string())
                    },
                );
            }
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, mut area: Rect, game: &Dice, active: bool, step: u16) {
        let cell = (usize::from(area.width) - LABEL - 2) / game.cards.len();
        let figure = |text: String| format!("{text:>cell$}");
        let names = (0..game.cards.len()).map(|seat| {
            let name = game.name(Seat(seat));
            let name = figure(if cell < 7 {
                format!("{}{}", name.chars().next().unwrap_or(' '), seat + 1)
            } else {
                clip(name, cell - 1)
            });
            if Seat(seat) == game.seat && game.round < ROUNDS {
                SEATS[seat].solid(name)
            } else {
                SEATS[seat].bold(name)
            }
        });
        canvas.line(
            area.take_top(step),
            [Span::raw(" ".repeat(LABEL + 2))].into_iter().chain(names).collect::<Vec<_>>(),
        );
        let sum = |canvas: &mut Canvas,
                   row: Rect,
                   label: &str,
                   ink: Ink,
                   value: &dyn Fn(&Card) -> String| {
            canvas.tint(row.row(0), Ink::Panel);
            canvas.line(
                row,
                [
                    ink.bold(format!("  {}", pad(label, LABEL))),
                    ink.bold(game.cards.iter().map(|card| figure(value(card))).collect::<String>()),
                ],
            );
        };
        for slot in Slot::ALL {
            let row = area.take_top(step);
            let here = active && self.cursor == Some(slot);
            let label = format!("{} {}", if here { "►" } else { " " }, pad(slot.name(), LABEL));
            let label = if here {
                Ink::Accent.solid(label)
            } else if game.card().sheet.is_open(slot) {
                Ink::Text.span(label)
            } else {
                Ink::Dim.span(label)
            };
            let cells = game.cards.iter().enumerate().map(|(seat, card)| {
                match (
                    card.get(slot),
                    game.preview(slot).filter(|_| active && Seat(seat) == game.seat),
                ) {
                    (Some(points), _) => Ink::Text.bold(figure(points.to_string())),
                    (None, Some(fill)) => if fill.total() > 0 { Ink::Good } else { Ink::Dim }
                        .span(figure(format!("+{}", fill.total()))),
                    (None, None) => Ink::Border.span(figure("∙".into())),
                }
            });
            canvas.line(row, [label].into_iter().chain(cells).collect::<Vec<_>>());
            canvas.target(row, Action::Pick(slot as usize));
            if slot == Slot::Sixes {
                sum(canvas, area.take_top(step), "To go for bonus", Ink::Dim, &|card| {
                    if card.upper_bonus() > 0 {
                        format!("+{}", card.upper_bonus())
                    } else {
                        (UPPER_GOAL - card.upper()).to_string()
                    }
                });
            }
        }
        if game.cards.iter().any(|card| card.joker_bonus > 0) {
            sum(canvas, area.take_top(step), "Joker bonus", Ink::Dim, &|card| {
                card.joker_bonus.to_string()
            });
        }
        sum(canvas, area.take_top(step), "Total", Ink::Accent, &|card| card.total().to_string());
    }
}

impl Stage<Dice> for Felt {
    fn beat(step: &Seen<Dice>) -> u32 {
        match step.events[..] {
            [Event::Rolled] if step.after.is_person(step.after.seat) => 400,
            [Event::Rolled] => 900,
            _ => 0,
        }
    }

    fn prepare(&mut self, game: &Dice, _: &Context) {
        // Enter must not throw away a large straight or five of a kind.
        let settles = |slot: &Slot| {
            game.rolls == ROLLS || game.preview(*slot).is_some_and(|fill| fill.points >= 40)
        };
        *self = Self { held: game.held, cursor: Self::richest(game).filter(settles) };
    }

    fn commands(&self, game: &Dice) -> Vec<Command> {
        let enter = Action::Confirm.to(if self.cursor.is_some() { "score" } else { "roll" });
        match game.rolls {
            0 => vec![enter, Action::ROLL.to("roll")],
            ROLLS => vec![enter, Keys::UP_DOWN.to("box")],
            _ => vec![
                Keys::Digits(DICE).to("hold"),
                Action::ROLL.to("roll"),
                Keys::UP_DOWN.to("box"),
                enter,
            ],
        }
    }

    fn act(&mut self, game: &Dice, action: Action) -> Result<Option<Move>, IllegalMove> {
        let stops = Self::stops(game);
        let at = stops.iter().position(|&stop| stop == self.cursor).unwrap_or(0);
        match action {
            Action::ROLL => return Ok(Some(Move::Roll(self.held))),
            Action::Confirm => {
                return Ok(Some(self.cursor.map_or(Move::Roll(self.held), Move::Score)));
            }
            Action::Digit(die) if (1..ROLLS).contains(&game.rolls) => {
                self.held[usize::from(die) - 1] ^= true;
                self.cursor = None;
            }
            // The first click highlights a box. A box that is not allowed goes to the rules to be refused.
            Action::Pick(place)
                if self.cursor != Some(Slot::ALL[place])
                    && stops.contains(&Some(Slot::ALL[place])) =>
            {
                self.cursor = Some(Slot::ALL[place])
            }
            Action::Pick(place) => return Ok(Some(Move::Score(Slot::ALL[place]))),
            Action::Down if self.cursor.is_none() => self.cursor = Self::richest(game),
            Action::Up => self.cursor = stops[(at + stops.len() - 1) % stops.len()],
            Action::Down => self.cursor = stops[(at + 1) % stops.len()],
            _ => {}
        }
        Ok(None)
    }

    fn suggest(&mut self, _: &Dice, mv: &Move) {
        match *mv {
            Move::Roll(held) => *self = Self { held, cursor: None },
            Move::Score(slot) => self.cursor = Some(slot),
            Move::Rolled(_) => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Dice>) {
        let game = scene.game;
        let large = area.width >= 140 && area.height >= 35;
        let mut area = if large { area.middle(146, 35) } else { area.middle(92, 19) };
        let wanted = LABEL as u16 + 2 + game.cards.len() as u16 * if large { 11 } else { 10 };
        let card = area.take_right(
            wanted.clamp(30, if large { 62 } else { area.width.saturating_sub(41).max(38) }) + 1,
        );
        self.draw_card(
            canvas,
            Rect { width: card.width - 1, ..card },
            game,
            scene.active,
            1 + u16::from(large),
        );
        let mut area = area.pad(u16::from(area.width != 39), 0);
        let name = SEATS[game.seat.0].bold(game.name(game.seat));
        let wide = area.width > 30;
        let round = Ink::Dim.span(format!("Round {} of {ROUNDS}", (game.round + 1).min(ROUNDS)));
        canvas.line(area, name);
        if wide {
            canvas.right(area.take_top(2), round)
        } else {
            canvas.line(area.take_top(2).row(1), round)
        }
        self.draw_dice(canvas, &mut area, scene);
        let button = area.take_top(1 + u16::from(wide)).middle(18, 1);
        let left = ROLLS - game.rolls;
        let label = format!("Roll {}{}", "● ".repeat(left), "○ ".repeat(game.rolls));
        canvas.centre(
            button,
            match (scene.active && left > 0, self.cursor) {
                (true, None) => Ink::Accent.solid(format!(" ► {label}")),
                (true, Some(_)) => Ink::Panel.chip(format!("   {label}")),
                (false, _) => Ink::Dim.span(format!("   {label}")),
            },
        );
        canvas.target(button, Action::ROLL);
        canvas.rule(area.take_top(1), "");
        canvas.log(area, scene.log);
    }

    fn draw_result(canvas: &mut Canvas, mut area: Rect, game: &Dice) {
        let best = game.cards.iter().map(|card| i64::from(card.total())).fold(300, i64::max);
        let heads = ["1s", "2s", "3s", "4s", "5s", "6s", "3k", "4k", "FH", "SS", "LS", "5k", "Ch"];
        let cell = if area.width >= 74 { 4 } else { 3 };
        let row = |texts: &mut dyn Iterator<Item = String>| {
            texts.map(|text| format!("{text:>cell$}")).collect::<String>()
        };
        area = area.middle(13 * cell as u16 + 17, area.height);
        canvas.line(
            area.take_top(1),
            Ink::Dim.span(format!(
                "{:11}{} Total",
                "",
                row(&mut heads.iter().map(ToString::to_string))
            )),
        );
        let step = (area.height / game.cards.len() as u16).clamp(1, 2);
        for (seat, card) in game.cards.iter().enumerate() {
            let boxes = row(&mut Slot::ALL
                .iter()
                .map(|&slot| card.get(slot).map_or("∙".into(), |points| points.to_string())));
            let total = card.total();
            let mut rows = area.take_top(step);
            canvas.line(
                rows.take_top(1),
                [
                    SEATS[seat].bold(pad(game.name(Seat(seat)), 11)),
                    Ink::Text.span(boxes),
                    Ink::Text.bold(format!("{total:>6}")),
                ],
            );
            canvas.line(rows, bar(rows.width, total.into(), total.into(), best, SEATS[seat]));
        }
    }
}
