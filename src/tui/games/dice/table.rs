//! Draws the dice, their rolling animation and the Roll button.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use unicode_width::UnicodeWidthStr;

use super::DiceUi;
use crate::engine::Game;
use crate::games::dice::{DICE, Dice, Event, ROLLS, ROUNDS};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::command::Action;
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::motion::{confetti, ease_out, scatter, stretch};
use crate::tui::kit::{Bitmap, Sky, headline};
use crate::tui::look::{Ink, Rgb};
use crate::tui::size::{Scale, Size};
use crate::tui::widgets::{RIVAL_CARD, rival_card};

/// The rows and columns of the table's parts.
struct Metrics {
    gap_rows: u16,
    button_rows: u16,
    button_columns: u16,
    log_rows: u16,
}

impl Metrics {
    fn of(size: Size) -> Self {
        let (gap_rows, button_rows, button_columns, log_rows) = match size.scale() {
            Scale::Narrow => (0, 2, 16, 2),
            Scale::Compact => (0, size.tap_rows(), 18, 2),
            Scale::Regular => (1, 1, 22, 3),
            Scale::Large | Scale::Huge => (1, 3, 30, 3),
        };
        Self {
            gap_rows,
            button_rows,
            button_columns,
            log_rows,
        }
    }
}

const FELT: Sky = Sky(Rgb(0x123a2c), Rgb(0x1f6044));
/// In pixels.
const SMALLEST_DIE: u16 = 7;
const LARGEST_DIE: u16 = 13;
const ONE_ROW_COLUMNS: u16 = DICE as u16 * (SMALLEST_DIE + 1) - 1;
const IVORY: Rgb = Rgb(0xf4f1ea);
const GOLD: Rgb = Rgb(0xffd23f);
const UNROLLED: Rgb = Rgb(0x8aa498);
const PIP: Rgb = Rgb(0x20222e);
/// For each face, its pips on a grid of three by three.
const PIPS: [&[i32]; 6] = [
    &[4],
    &[2, 6],
    &[2, 4, 6],
    &[0, 2, 6, 8],
    &[0, 2, 4, 6, 8],
    &[0, 2, 3, 5, 6, 8],
];

pub(super) fn is_five_of_a_kind(game: &Dice) -> bool {
    game.rolls > 0 && game.faces.iter().all(|&face| face == game.faces[0])
}

/// One die as it appears in one frame.
struct Die {
    face: Option<u8>,
    colour: Rgb,
    /// The rotation in radians, which is 0 at rest.
    angle: f32,
}

impl Die {
    fn pips(&self) -> impl Iterator<Item = [i32; 2]> {
        self.face
            .map_or(&[][..], |face| PIPS[usize::from(face) - 1])
            .iter()
            .map(|pip| [pip % 3 - 1, pip / 3 - 1])
    }

    /// The pips of a die at rest are aligned with the pixels, so that even a small die is crisp.
    fn draw(&self, bitmap: &mut Bitmap, x: i32, y: i32, size: i32) {
        let (sin, cos) = self.angle.sin_cos();
        let reach = sin.abs() + cos.abs();
        bitmap.shape(x, y, size, |across, down| {
            let [across, down] =
                [across * cos - down * sin, across * sin + down * cos].map(|place| place * reach);
            let is_pip = |[column, row]: [i32; 2]| {
                (across - 0.52 * column as f32).hypot(down - 0.52 * row as f32) < 0.21
            };
            let shade = if down > 0.85 || across > 0.9 {
                self.colour.mix(PIP, 0.25)
            } else {
                self.colour
            };
            let colour = if self.angle != 0.0 && self.pips().any(is_pip) {
                PIP
            } else {
                shade
            };
            (across.powi(8) + down.powi(8) < 1.0 - 0.9 / size as f32).then_some(colour)
        });
        if self.angle == 0.0 {
            let pip = (size / 5).max(1);
            let apart = (size * 27 + 50) / 100;
            for [column, row] in self.pips() {
                let corner = (size - pip) / 2;
                bitmap.shape(
                    x + corner + column * apart,
                    y + corner + row * apart,
                    pip,
                    |across, down| (across.hypot(down) < 1.0).then_some(PIP),
                );
            }
        }
    }
}

/// Each die's area, with a line for its label. They go in one row where they fit.
fn die_areas(mut area: Rect) -> Vec<Rect> {
    let size = |across: u16, rows: u16| {
        (area.width * 7 / 8 / across)
            .min(2 * (area.height / rows).saturating_sub(2))
            .clamp(SMALLEST_DIE, LARGEST_DIE)
    };
    let counts: &[u16] = if area.width < ONE_ROW_COLUMNS {
        &[3, 2]
    } else {
        &[5]
    };
    let size = size(counts[0], counts.len() as u16);
    let gap = (area.width.saturating_sub(size * counts[0]) / (counts[0] + 1)).max(1);
    let step = size.div_ceil(2) + 1;
    let block = counts.len() as u16 * step;
    area.take_top(area.height.saturating_sub(block).div_ceil(2));
    let mut die_areas = Vec::new();
    for &count in counts {
        let row = area.take_top(step).middle(count * (size + gap) - gap, step);
        die_areas.extend(row.columns_apart(count.into(), gap));
    }
    die_areas
}

impl DiceUi {
    pub(super) fn draw_table(&self, canvas: &mut Canvas, area: Rect, scene: &Scene<Dice>) {
        let game = scene.game;
        let metrics = Metrics::of(canvas.size);
        let round = format!("Round {} of {ROUNDS}", (game.round + 1).min(ROUNDS));
        let (felt, button, log) = if canvas.size.is_narrow() {
            let [felt, foot] =
                area.layout(&Layout::vertical([Fill(1), Length(metrics.button_rows)]));
            let columns = [Length(metrics.button_columns), Fill(1)];
            let [button, log] = foot
                .pad(1, 0)
                .layout(&Layout::horizontal(columns).spacing(1));
            (felt, button, log)
        } else {
            let rival = scene
                .rival
                .filter(|_| canvas.size.scale() >= Scale::Regular && !canvas.size.is_for_fingers());
            let rows = [
                Length(1),
                Fill(1),
                Length(metrics.gap_rows),
                Length(metrics.button_rows),
                Length(rival.map_or(metrics.log_rows, |_| RIVAL_CARD.height + 1)),
            ];
            let [mut top, felt, _, button, mut log] = area.layout(&Layout::vertical(rows));
            if let Some(standing) = rival {
                log.take_top(1);
                let card = log.take_right(RIVAL_CARD.width.min(log.width / 2));
                rival_card(canvas, card, standing);
                log.take_right(1);
            }
            canvas.right(
                top.take_right(round.len() as u16 + 1),
                Ink::Dim.span(&round),
            );
            let name = game.name(game.seat);
            // The card shows whose turn it is too.
            if name.width() <= top.width.into() {
                canvas.line(top, SEAT_INKS[game.seat.0].bold(name));
            }
            (
                felt,
                button.middle(metrics.button_columns, button.height),
                log,
            )
        };
        let is_rolled = scene.events() == [Event::Rolled];
        let five = is_five_of_a_kind(game);
        let rolling = if is_rolled {
            stretch(scene.progress, 0.0, if five { 0.35 } else { 1.0 })
        } else {
            1.0
        };
        let celebration = (five && rolling == 1.0).then(|| stretch(scene.progress, 0.35, 1.0));
        self.draw_dice(canvas, felt, scene, rolling, celebration);
        let left = ROLLS - game.rolls;
        let label = format!("Roll {}{}", "● ".repeat(left), "○ ".repeat(game.rolls));
        let label = match (scene.active && left > 0, self.cursor) {
            (true, None) => Ink::Accent.solid(format!("► {label}")),
            (true, Some(_)) => Ink::Panel.chip(format!("  {label}")),
            (false, _) => Ink::Dim.span(format!("  {label}")),
        };
        canvas.button(button, label, Action::ROLL);
        match celebration {
            Some(_) => headline(canvas, log, "Five of a kind!", Ink::Yellow),
            None if canvas.size.is_narrow() && scene.active => {
                canvas.right(log, SEAT_INKS[game.seat.0].bold(game.name(game.seat)));
                canvas.right(log.row(1), Ink::Dim.span(round));
            }
            None => canvas.log(log, scene.log),
        }
    }

    fn draw_dice(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene<Dice>,
        rolling: f32,
        celebration: Option<f32>,
    ) {
        let game = scene.game;
        let held = if scene.active { self.held } else { game.held };
        let mut bitmap = Bitmap::over(area, canvas.look);
        bitmap.gradient(0..bitmap.height(), FELT.0, FELT.1);
        if let Some(progress) = celebration {
            confetti(&mut bitmap, progress);
        }
        let die_areas = die_areas(area);
        for (number, place) in die_areas.iter().enumerate().take(DICE) {
            let left = if held[number] {
                0.0
            } else {
                1.0 - ease_out(rolling)
            };
            let tumbled = 1 + scatter((left * 6.0) as usize, number) as u8 % 6;
            let colour = match game.rolls {
                0 => UNROLLED,
                _ if held[number] || celebration.is_some() => GOLD,
                _ => IVORY,
            };
            let face = if left > 0.05 {
                tumbled
            } else {
                game.faces[number]
            };
            let angle = if left > 0.05 {
                left * (4.0 + number as f32)
            } else {
                0.0
            };
            let hop = ((left * 9.0 + number as f32).sin().abs() * left * f32::from(place.width)
                / 3.0) as i32;
            let die = Die {
                face: (game.rolls > 0).then_some(face),
                colour,
                angle,
            };
            die.draw(
                &mut bitmap,
                (place.x - area.x).into(),
                2 * i32::from(place.y - area.y) - hop,
                place.width.into(),
            );
        }
        bitmap.draw(canvas);
        for (number, place) in die_areas.into_iter().enumerate() {
            // In ASCII the pips are too coarse to be sure of.
            let face = if canvas.look.has_large_type() || game.rolls == 0 || rolling < 1.0 {
                String::new()
            } else {
                format!(" {}", game.faces[number])
            };
            let label = if held[number] {
                Ink::Accent.solid(format!(" held{face:1}"))
            } else {
                Ink::Text.span(face)
            };
            canvas.centre(place.row(place.height.saturating_sub(1)), label);
            canvas.target(place, Action::Look(number));
        }
    }
}
