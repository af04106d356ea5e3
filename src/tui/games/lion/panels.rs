//! Draws each player's stats during a race.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::AnimationState;
use super::pack_art::PackArt;
use crate::engine::{Game, Seat, Tone};
use crate::games::lion::{Lion, Stats, Trait};
use crate::text::{clip, commas, pad};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::motion::between;
use crate::tui::kit::{Sky, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::Size;
use crate::tui::widgets::bar;

pub(super) const TRAIT_INKS: [Ink; 3] = [Ink::Red, Ink::Green, Ink::Blue];
/// The fewest columns of a panel. If the panels do not all fit, each player gets a row instead.
const MIN_PANEL_WIDTH: u16 = 38;

/// One player's stats, as shown in one frame.
struct Panel {
    seat: Seat,
    stats: Stats,
    /// How the move being shown has changed the stats.
    change: Stats,
    chance: String,
    is_acting: bool,
}

impl Panel {
    fn new(scene: &Scene<Lion>, animation: &AnimationState, seat: Seat, chances: &[f64]) -> Self {
        let [old, new] = [scene.before, scene.game].map(|game| game.race.runners()[seat.0].stats);
        let traits = [0, 1, 2]
            .map(|which| between(old.traits[which], new.traits[which], animation.settling));
        let events = scene.events()[..animation.begun]
            .iter()
            .filter(|event| event.seat == seat);
        Self {
            seat,
            stats: Stats {
                points: between(old.points, new.points, animation.settling),
                traits,
            },
            change: events.fold(Stats::default(), |sum, event| sum.plus(event.change)),
            chance: chances
                .get(seat.0)
                .map(|chance| format!("~{:.0}%", chance * 100.0))
                .unwrap_or_default(),
            is_acting: seat == animation.seat,
        }
    }

    fn name(&self, name: String) -> Span<'static> {
        if self.is_acting {
            SEAT_INKS[self.seat.0].solid(format!("►{name} "))
        } else {
            SEAT_INKS[self.seat.0].bold(format!(" {name} "))
        }
    }
}

/// A number, coloured by whether it has just risen or fallen.
fn stat_span(value: i64, change: i64, width: usize) -> Span<'static> {
    let ink = if change == 0 {
        Ink::Text
    } else {
        Ink::of_tone(Tone::of(change > 0))
    };
    ink.bold(format!("{:>width$}", commas(value)))
}

fn has_panels(game: &Lion, width: u16) -> bool {
    width >= MIN_PANEL_WIDTH * game.players().len() as u16
}

pub(super) fn height(game: &Lion, size: Size, width: u16) -> u16 {
    if has_panels(game, width) {
        size.pick([4, 4, 7, 11])
    } else {
        game.players().len() as u16
    }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    scene: &Scene<Lion>,
    pack_art: PackArt,
    animation: &AnimationState,
    chances: &[f64],
) {
    let game = scene.game;
    let panels: Vec<Panel> = game
        .seats()
        .map(|seat| Panel::new(scene, animation, seat, chances))
        .collect();
    if !has_panels(game, area.width) {
        for (row, panel) in area.rows().zip(&panels) {
            draw_row(canvas, row, game, panel);
        }
        return;
    }
    let full = panels
        .iter()
        .flat_map(|panel| panel.stats.traits)
        .fold(2500, i64::max);
    for (mut column, panel) in area.columns_apart(panels.len(), 1).into_iter().zip(&panels) {
        canvas.tint(column, Ink::Panel);
        let portrait = pack_art.portrait(game, panel.seat);
        let [wide, _] = portrait.size(i32::from(column.width) - 28, 2 * i32::from(column.height));
        figures_on_sky(
            canvas,
            column.take_left(wide as u16),
            Sky::of(canvas.shade(SEAT_INKS[panel.seat.0])),
            &[portrait],
        );
        draw_stats(canvas, column.pad(1, 0), game, panel, full);
    }
}

fn draw_stats(canvas: &mut Canvas, area: Rect, game: &Lion, panel: &Panel, full: i64) {
    let theme = game.theme();
    let step = if area.height >= 11 { 2 } else { 1 };
    let is_tall = area.height >= 6;
    let mut area = area.middle(area.width, if is_tall { 5 * step + 1 } else { 4 });
    let advisor = game.race.runners()[panel.seat.0]
        .advisor
        .map(|advisor| theme.advisor(advisor));
    let names: Vec<&str> = game
        .character(panel.seat)
        .map(|lion| lion.name.as_str())
        .into_iter()
        .chain(advisor)
        .collect();
    let points = [
        stat_span(panel.stats.points, panel.change.points, 7),
        Ink::Dim.span(format!(" {}", theme.short_points())),
    ];
    let top = area.take_top(step);
    let name = panel.name(clip(
        game.name(panel.seat),
        usize::from(area.width).saturating_sub(16),
    ));
    if is_tall {
        canvas.line(top, name);
        let row = area.take_top(step);
        canvas.line(row, Ink::Dim.span(format!(" {}", names.join(" with "))));
    } else {
        canvas.line(
            top,
            [
                name,
                Ink::Dim.span(
                    advisor
                        .map(|advisor| format!(" {advisor} "))
                        .unwrap_or_default(),
                ),
                Ink::Accent.span(panel.chance.clone()),
            ],
        );
    }
    canvas.right(top, points);
    for (which, ink) in Trait::ALL.into_iter().zip(TRAIT_INKS) {
        let value = panel.stats.get(which);
        let mut spans = vec![Ink::Dim.span(format!(" {}", pad(theme.trait_name(which), 9)))];
        spans.extend(bar(area.width.saturating_sub(17), value, value, full, ink));
        spans.push(stat_span(value, panel.change.get(which), 7));
        canvas.line(area.take_top(step), spans);
    }
    canvas.line(
        area,
        [
            Ink::Dim.span(" In all "),
            Ink::Text.bold(commas(game.course.tuning.worth(panel.stats))),
        ],
    );
    if !panel.chance.is_empty() {
        canvas.right(area, Ink::Accent.span(format!("{} to win", panel.chance)));
    }
}

fn draw_row(canvas: &mut Canvas, row: Rect, game: &Lion, panel: &Panel) {
    let theme = game.theme();
    let [name, label] = canvas.size.pick([[8, 3], [9, 8], [16, 10], [16, 10]]);
    let labelled =
        |text: &str| Ink::Dim.span(format!(" {}", text.chars().take(label).collect::<String>()));
    let mut spans = vec![
        panel.name(pad(game.name(panel.seat), name)),
        stat_span(panel.stats.points, panel.change.points, 7),
        labelled(theme.short_points()),
    ];
    for (which, ink) in Trait::ALL.into_iter().zip(TRAIT_INKS) {
        let value = panel.stats.get(which);
        spans.extend([
            stat_span(value, panel.change.get(which), 6 + usize::from(label > 3)),
            labelled(theme.trait_name(which)),
        ]);
        if canvas.size >= Size::Large {
            spans.push(Span::raw(" "));
            spans.extend(bar(9, value, value, 4000, ink));
        }
    }
    spans.push(Ink::Accent.span(format!("{:>6}", panel.chance)));
    canvas.tint(row, Ink::Panel);
    canvas.line(row, spans);
}
