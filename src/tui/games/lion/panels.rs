//! Draws each player's stats during a race.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::AnimationState;
use super::metrics::Metrics;
use super::pack_art::PackArt;
use crate::engine::{Game, Seat, Tone};
use crate::games::lion::{Lion, Phase, Stats, Trait};
use crate::text::{clip, commas, pad};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::games::{SEAT_INKS, Scene};
use crate::tui::kit::motion::between;
use crate::tui::kit::{Sky, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};

pub(super) const TRAIT_INKS: [Ink; 3] = [Ink::Red, Ink::Green, Ink::Blue];
/// The fewest columns of a panel. If the panels do not all fit, each player gets a row instead.
const MIN_PANEL_WIDTH: u16 = 38;

/// One player's stats, as shown in one frame.
struct Panel {
    seat: Seat,
    stats: Stats,
    /// How the move being shown has changed the stats.
    change: Stats,
    /// Its chance of winning, or how near the storm is.
    outlook: String,
    is_acting: bool,
    tile: usize,
    /// `None` once the race is over, since the ending counts it up.
    total: Option<i64>,
    leads: bool,
}

impl Panel {
    fn new(scene: &Scene<Lion>, animation: &AnimationState, seat: Seat, chances: &[f64]) -> Self {
        let [old, new] = [scene.before, scene.game].map(|game| game.race.runners()[seat.0].stats);
        let traits = [0, 1, 2]
            .map(|which| between(old.traits[which], new.traits[which], animation.settling));
        let events = scene.events()[..animation.begun]
            .iter()
            .filter(|event| event.seat == seat);
        let game = scene.game;
        let stats = Stats {
            points: between(old.points, new.points, animation.settling),
            traits,
        };
        let total = |seat: Seat| {
            between(
                scene.before.worth(seat),
                game.worth(seat),
                animation.settling,
            )
        };
        let is_over = game.race.phase == Phase::Over;
        let outlook: Option<String> = match game.race.storm {
            Some(turns) => Some(format!("storm {turns}")),
            None => chances
                .get(seat.0)
                .filter(|_| !is_over)
                .map(|chance| format!("~{:.0}%", chance * 100.0)),
        };
        Self {
            seat,
            stats,
            change: events.fold(Stats::default(), |sum, event| sum.plus(event.change)),
            outlook: outlook.unwrap_or_default(),
            is_acting: seat == animation.seat && !is_over,
            tile: animation.tile(seat),
            total: (!is_over).then(|| total(seat)),
            leads: !game.is_together()
                && game
                    .seats()
                    .all(|other| other == seat || total(other) < total(seat)),
        }
    }

    fn name(&self, name: String) -> Span<'static> {
        if self.is_acting {
            SEAT_INKS[self.seat.0].solid(format!("►{} {name}", self.seat.0 + 1))
        } else {
            SEAT_INKS[self.seat.0].bold(format!(" {} {name}", self.seat.0 + 1))
        }
    }

    fn total(&self) -> Span<'static> {
        match self.total {
            Some(total) if self.leads => Ink::Yellow.bold(format!("★{:>7}", commas(total))),
            Some(total) => Ink::Text.bold(format!("{:>8}", commas(total))),
            None => Ink::Dim.span(format!("{:>8}", "?")),
        }
    }

    /// The points and the three traits, each with its name, its ink, and its latest change.
    fn stats<'a>(&self, game: &'a Lion) -> Vec<(&'a str, Ink, i64, i64)> {
        let theme = game.theme();
        let traits = Trait::ALL.into_iter().zip(TRAIT_INKS).map(|(which, ink)| {
            (
                theme.trait_name(which),
                ink,
                self.stats.get(which),
                self.change.get(which),
            )
        });
        [(
            theme.short_points(),
            Ink::Orange,
            self.stats.points,
            self.change.points,
        )]
        .into_iter()
        .chain(traits)
        .collect()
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
        Metrics::of(size).panel_rows
    } else {
        game.players().len() as u16
    }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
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
        for panel in &panels {
            draw_row(canvas, area.take_top(1), game, panel);
        }
        return;
    }
    for (mut column, panel) in area.columns_apart(panels.len(), 2).into_iter().zip(&panels) {
        canvas.tint(column, Ink::Panel);
        let portrait = pack_art.portrait(game, panel.seat);
        let [wide, _] = portrait.size(
            i32::from(column.width) - i32::from(MIN_PANEL_WIDTH),
            2 * i32::from(column.height),
        );
        figures_on_sky(
            canvas,
            column.take_left(wide as u16),
            Sky::of(canvas.shade(SEAT_INKS[panel.seat.0])),
            &[portrait],
        );
        draw_stats(canvas, column.pad(1, 0), game, panel);
    }
}

fn draw_stats(canvas: &mut Canvas, mut area: Rect, game: &Lion, panel: &Panel) {
    let theme = game.theme();
    let mut top = area.take_top(1);
    canvas.right(top.take_right(8), panel.total());
    let place = Ink::Dim.span(format!("  tile {} ", panel.tile));
    let room = usize::from(top.width)
        .saturating_sub(place.width() + panel.outlook.len() + 4)
        .max(3);
    canvas.line(
        top,
        [
            panel.name(clip(game.name(panel.seat), room)),
            place,
            Ink::Accent.span(panel.outlook.clone()),
        ],
    );
    let mut numbers = area.take_bottom(2);
    let runner = &game.race.runners()[panel.seat.0];
    let advisor = runner
        .advisor
        .map(|advisor| format!(" with {}", theme.advisor(advisor)))
        .unwrap_or_default();
    let lion = game.character(panel.seat).map_or("", |lion| &lion.name);
    area.take_left(1);
    let about = wrapped(
        Ink::Dim.span(format!("{lion}{advisor}, on {}", theme.path(runner.lane()))),
        area.width,
    );
    // A small panel leaves this to the turn menu's pages.
    if about.len() <= area.height.into() {
        canvas.lines(&mut area, about);
    }
    numbers.take_left(1);
    for (column, (name, ink, value, change)) in numbers.split(4).into_iter().zip(panel.stats(game))
    {
        canvas.line(column, ink.span(name.to_owned()));
        canvas.line(column.row(1), stat_span(value, change, 0));
    }
}

fn draw_row(canvas: &mut Canvas, mut row: Rect, game: &Lion, panel: &Panel) {
    let Metrics {
        name_columns: name,
        stat_columns: label,
        ..
    } = Metrics::of(canvas.size);
    let is_compact = canvas.size.width <= Scale::Compact;
    canvas.tint(row, Ink::Panel);
    row = row.pad(1, 0);
    canvas.right(row.take_right(8), panel.total());
    let mut spans = vec![
        panel.name(pad(game.name(panel.seat), name)),
        Ink::Dim.span(format!(" tile {:<2}", panel.tile)),
    ];
    // A narrow row has room for the storm or for the traits, and the storm matters more.
    let hidden: usize = match (is_compact, game.race.storm) {
        (true, Some(_)) => usize::MAX,
        _ if canvas.size.is_narrow() => usize::MAX,
        _ => is_compact.into(),
    };
    for (stat, ink, value, change) in panel.stats(game).into_iter().skip(hidden) {
        spans.extend([
            stat_span(
                value,
                change,
                if stat == game.theme().short_points() {
                    7
                } else {
                    6
                },
            ),
            ink.span(format!(" {}", stat.chars().take(label).collect::<String>())),
        ]);
    }
    if !is_compact || game.race.storm.is_some() {
        spans.push(Ink::Accent.span(format!(" {}", panel.outlook)));
    }
    canvas.line(row, spans);
}
