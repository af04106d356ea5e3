//! Tells a day as it is lived, in the planner's table: each thing that happened, and what it changed.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::metrics::Metrics;
use super::student::{bars, card_figure, face, student};
use super::table::Table;
use crate::games::genz::{Event, GenZ, Stat, Stats};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::games::Scene;
use crate::tui::kit::motion::between;
use crate::tui::kit::{Art, Figure, Sky, figures_on_sky};
use crate::tui::look::Ink;
use crate::tui::size::Scale;
use crate::tui::widgets::{RIVAL_CARD, rival_card};

/// How long each entry takes to appear.
const ENTRY_MILLIS: u32 = 450;

/// One thing that happened today.
struct Entry {
    /// `None` for what is not worth the picture's place.
    figure: Option<Figure<'static>>,
    went_badly: bool,
    headline: String,
    text: String,
    change: Stats,
    /// Why the change is smaller than the card said.
    limit: Option<String>,
}

fn has_entry(event: &Event) -> bool {
    matches!(
        event,
        Event::Attended { .. } | Event::Crashed { .. } | Event::Occasion { .. } | Event::Upkeep(_)
    )
}

/// How many milliseconds the events take to animate.
pub(super) fn length(events: &[Event]) -> u32 {
    ENTRY_MILLIS * events.iter().filter(|event| has_entry(event)).count() as u32
}

impl Entry {
    /// `game` is the state after the event.
    fn new(game: &GenZ, event: &Event) -> Option<Self> {
        let episode = game.episode(event)?;
        let art = |name: &str| Some(Art::Campus.figure(name));
        let (figure, went_badly) = match *event {
            Event::Attended {
                activity,
                mishap: true,
                ..
            } => (art(&format!("{}-mishap", activity.id())), true),
            Event::Attended { activity, .. } => (Some(card_figure(&game.card(activity))), false),
            Event::Crashed { .. } => (art("crash"), true),
            Event::Occasion {
                passed: Some(true), ..
            } => (art("passed"), false),
            Event::Occasion {
                passed: Some(false),
                ..
            } => (art("failed"), true),
            _ => (None, false),
        };
        let is_mishap = matches!(event, Event::Attended { mishap: true, .. });
        Some(Self {
            figure,
            went_badly,
            headline: episode.headline,
            text: if is_mishap {
                format!("Mishap! {}", episode.text)
            } else {
                episode.text
            },
            change: episode.change,
            limit: game.limit_met(event),
        })
    }

    fn lines(&self, table: Table, width: u16) -> Vec<Line<'static>> {
        let (name_ink, text_ink) = if self.went_badly {
            (Ink::Bad, Ink::Bad)
        } else {
            (Ink::Text, Ink::Dim)
        };
        let mut lines = table.change(
            table.label(name_ink.bold(self.headline.clone())),
            self.change,
        );
        let mut text = self.text.clone();
        if let (Some(limit), Some(figures)) = (&self.limit, lines.last_mut()) {
            if usize::from(table.width() + 2) + limit.len() <= width.into() {
                figures.push_span(
                    " ".repeat(usize::from(table.width() + 2).saturating_sub(figures.width())),
                );
                figures.push_span(Ink::Dim.span(limit.clone()));
            } else {
                text = format!("{text} ({limit}.)");
            }
        }
        let indent = table.label(Span::raw("")).width() as u16;
        let story = wrapped(text_ink.span(&text), width.saturating_sub(indent));
        lines.extend(
            story
                .into_iter()
                .flat_map(|line| line.spans)
                .map(|span| table.label(span)),
        );
        lines
    }
}

/// The entries of the last day played, as far as its animation has come.
fn entries(scene: &Scene<GenZ>) -> Vec<Entry> {
    let planned = scene
        .steps
        .iter()
        .rposition(|step| matches!(step.events[..], [Event::Planned { .. }]));
    let mut entries = Vec::new();
    for (place, step) in scene.steps.iter().enumerate().skip(planned.unwrap_or(0)) {
        let events: Vec<&Event> = step
            .events
            .iter()
            .filter(|event| has_entry(event))
            .collect();
        let progress = if place + 1 == scene.steps.len() {
            scene.progress
        } else {
            1.0
        };
        let begun = 1 + (progress * events.len() as f32) as usize;
        entries.extend(
            events
                .into_iter()
                .take(begun)
                .filter_map(|event| Entry::new(&step.after, event)),
        );
    }
    entries
}

/// Draws the day's last few pictures, and the student if there is room.
fn draw_picture(canvas: &mut Canvas, area: Rect, entries: &[Entry], student: Figure<'static>) {
    let mut figures: Vec<Figure> = entries.iter().filter_map(|entry| entry.figure).collect();
    // A figure is nearly as wide as the picture is tall, and a row is two pixels.
    let room = usize::from(area.width / (2 * area.height).saturating_sub(2).max(1));
    figures.drain(..figures.len().saturating_sub(room));
    figures.extend((figures.len() < room).then_some(student));
    let has_gone_badly = entries.iter().any(|entry| entry.went_badly);
    figures_on_sky(
        canvas,
        area,
        if has_gone_badly { Sky::BAD } else { Sky::DAY },
        &figures,
    );
}

pub(super) fn draw(canvas: &mut Canvas, body: Rect, scene: &Scene<GenZ>) {
    let game = scene.game;
    let Some(today) = game.days_lived.last() else {
        return;
    };
    let (metrics, table) = (Metrics::of(canvas.size), Table::new(canvas.size, game));
    let mut area = metrics.page(body);
    let mut stats = Stats::default();
    for stat in Stat::ALL {
        stats[stat] = between(
            scene.before.student.stats[stat],
            game.student.stats[stat],
            scene.progress,
        ) as i16;
    }
    let entries = entries(scene);
    let portrait = if today.crashed {
        student(game.look(), "wrecked")
    } else {
        face(game.look(), stats)
    };

    let has_bars = canvas.size.scale() >= Scale::Regular;
    if has_bars {
        let mut top = area.take_top(metrics.picture_rows);
        draw_picture(
            canvas,
            top.take_left(metrics.picture_columns),
            &entries,
            portrait,
        );
        top.take_left(2);
        let score = top.take_bottom(1);
        if !scene.is_moving() {
            canvas.line(score, Ink::Text.span(game.score_line(stats, stats)));
        }
        top.take_bottom(1);
        bars(canvas, top, game, today.morning, stats);
        area.take_top(1);
    }
    if let Some(standing) = scene.rival
        && has_bars
    {
        let spare = area.width.saturating_sub(table.width() + 2);
        let mut side = area.take_right(spare.min(RIVAL_CARD.width));
        rival_card(canvas, side.take_top(RIVAL_CARD.height), standing);
        area.take_right(2);
    }
    let date = game.date_in_words(game.days_lived.len() - 1);
    let parts = |width: u16| {
        let mut parts = vec![table.header(&date)];
        if !has_bars {
            parts[0].extend(table.levels("Was", today.morning));
        }
        parts.extend(entries.iter().map(|entry| entry.lines(table, width)));
        if !has_bars {
            parts.push(table.levels("Now", stats));
        }
        parts
    };
    let spaced = parts(area.width).join(&Line::default());
    let is_roomy = spaced.len() <= area.height.into();
    canvas.pages(area, |width| {
        if is_roomy {
            spaced.clone()
        } else {
            parts(width).concat()
        }
    });
}
