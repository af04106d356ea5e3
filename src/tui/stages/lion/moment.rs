//! Where everything is part-way through a move: the spinner, the tokens and the stats.

use ratatui::layout::Rect;

use crate::games::lion::{Deed, Event, Lion, MOST_PLAYERS, SPINNER};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::Ink;
use crate::tui::stages::Scene;

fn millis(event: &Event) -> u32 {
    match event.deed {
        Deed::Spun(_) => 650,
        Deed::Walked { from, to } if to > from => 110 * (to - from) as u32,
        Deed::Walked { from, to } => 200 + 50 * (from - to) as u32,
        Deed::ChoseLion
        | Deed::ChosePath
        | Deed::TookAdvisor(_)
        | Deed::Shifted(_)
        | Deed::BoughtClue => 0,
        _ => 450,
    }
}

pub(super) fn length(events: &[Event]) -> u32 {
    events.iter().map(millis).sum()
}

pub(super) struct Moment {
    pub tiles: [usize; MOST_PLAYERS],
    /// The number under the needle.
    needle: Option<usize>,
    /// How far the stats have moved to their new values, from 0 to 1.
    pub settling: f32,
}

impl Moment {
    pub(super) fn of(scene: &Scene<Lion>) -> Self {
        let earlier = scene.steps.iter().flat_map(|step| &step.events);
        let spun = earlier.rev().find_map(|event| match event.deed {
            Deed::Spun(spin) => Some(spin),
            _ => None,
        });
        let mut moment = Self { tiles: [0; MOST_PLAYERS], needle: spun, settling: 1.0 };
        for (runner, tile) in scene.before.race.runners().iter().zip(&mut moment.tiles) {
            *tile = runner.tile;
        }
        let events = scene.steps.last().map_or(&[][..], |step| &step.events);
        let mut left = scene.progress * length(events) as f32;
        for event in events {
            let part = if scene.is_moving() {
                (left / millis(event).max(1) as f32).clamp(0.0, 1.0)
            } else {
                1.0
            };
            left -= millis(event) as f32;
            match event.deed {
                // Two turns of the wheel, slowing down.
                Deed::Spun(spin) => {
                    moment.needle = Some(
                        (spin + 2 * SPINNER - 1 - ((1.0 - part).powi(2) * 12.0).ceil() as usize)
                            % SPINNER
                            + 1,
                    )
                }
                Deed::Walked { from, to } if part > 0.0 => {
                    moment.tiles[event.seat.0] =
                        (from as f32 + (to as f32 - from as f32) * part).round() as usize
                }
                _ if event.change != Default::default() && millis(event) > 0 => {
                    moment.settling = moment.settling.min(part)
                }
                _ => {}
            }
        }
        moment
    }

    pub(super) fn draw_spinner(&self, canvas: &mut Canvas, area: Rect) {
        // For each number: its column and row, and the needle that points at it.
        type Needle = (u16, u16, &'static str);
        const RIM: [((u16, u16), Needle); SPINNER] = [
            ((9, 0), (8, 1, "╱")),
            ((12, 2), (9, 2, "──")),
            ((9, 4), (8, 3, "╲")),
            ((3, 4), (6, 3, "╱")),
            ((0, 2), (4, 2, "──")),
            ((3, 0), (6, 1, "╲")),
        ];
        let round = area.height >= 5;
        let at = |x: u16, y: u16| {
            let mut row = area.row(if round { y } else { y / 2 });
            row.take_left(x);
            row
        };
        canvas.line(at(7, 2), Ink::Accent.bold("●"));
        for (number, ((x, y), (needle_x, needle_y, needle))) in (1..).zip(RIM) {
            let face = format!(" {number} ");
            let chosen = self.needle == Some(number);
            canvas.line(
                at(x, y),
                if chosen { Ink::Accent.solid(face) } else { Ink::Panel.chip(face) },
            );
            if chosen && round {
                canvas.line(at(needle_x, needle_y), Ink::Accent.bold(needle));
            }
        }
    }
}
