//! Animates one day, as a row of event cards above the stats.

use ratatui::layout::Rect;

use super::calendar;
use super::metrics::Metrics;
use super::planning::status_line;
use super::student::{bars, effects, face, room, student};
use crate::games::genz::{DAYS, Event, GenZ, Stat, Stats};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::games::Scene;
use crate::tui::games::end_scene::draw_paragraphs;
use crate::tui::kit::motion::{between, stretch, wipe};
use crate::tui::kit::{Art, Card, Sky};
use crate::tui::look::Ink;
use crate::tui::size::Scale;

/// How long each card takes to appear.
const CARD_MILLIS: u32 = 650;
/// Narrower cards than this are told as paragraphs.
const LEAST_CARD_COLUMNS: u16 = 17;

fn has_card(event: &Event) -> bool {
    matches!(
        event,
        Event::Attended { .. } | Event::Crashed { .. } | Event::Occasion { .. } | Event::Upkeep(_)
    )
}

/// How many milliseconds the events take to animate.
pub(super) fn length(events: &[Event]) -> u32 {
    CARD_MILLIS * events.iter().filter(|event| has_card(event)).count() as u32
}

fn card(game: &GenZ, event: &Event, frame: usize) -> Option<Card<'static>> {
    let episode = game.episode(event)?;
    let day = game.days_lived.len().saturating_sub(1) % DAYS;
    let art = |name: &str| Art::Campus.figure(name);
    let (figures, sky) = match *event {
        Event::Attended {
            activity,
            mishap: true,
            ..
        } => (
            vec![
                art(&format!("{}-mishap", activity.id())),
                student(game.look(), "worried"),
            ],
            Sky::BAD,
        ),
        Event::Attended { activity, .. } => {
            let company = game
                .semester()
                .and_then(|semester| semester.company_on(day, activity));
            (
                vec![
                    art(company.map_or(activity.id(), |person| &person.id)),
                    face(game.look(), game.student.stats),
                ],
                Sky::DAY,
            )
        }
        Event::Crashed { .. } => (
            vec![art("crash").frame(frame), student(game.look(), "wrecked")],
            Sky::BAD,
        ),
        Event::Occasion {
            passed: Some(true), ..
        } => (
            vec![art("passed"), student(game.look(), "beaming")],
            Sky::GOOD,
        ),
        Event::Occasion {
            passed: Some(false),
            ..
        } => (vec![art("failed"), student(game.look(), "sad")], Sky::BAD),
        Event::Occasion { .. } => (vec![art("occasion")], Sky::DAY),
        _ => (vec![art("night")], Sky::NIGHT),
    };
    let is_mishap = matches!(event, Event::Attended { mishap: true, .. });
    let headline = if is_mishap {
        format!("{}: mishap!", episode.headline)
    } else {
        episode.headline
    };
    let ink = if sky == Sky::BAD { Ink::Bad } else { Ink::Text };
    Some(Card {
        figures,
        sky,
        headline: ink.bold(headline),
        text: episode.text,
        effects: effects(episode.change),
    })
}

/// The cards of the last day played, each with the progress of its entrance from 0 to 1.
fn day_cards(scene: &Scene<GenZ>) -> Vec<(Card<'static>, f32)> {
    let start = scene
        .steps
        .iter()
        .rposition(|step| matches!(step.events[..], [Event::Planned { .. }]))
        .unwrap_or(0);
    let mut cards = Vec::new();
    for (place, step) in scene.steps.iter().enumerate().skip(start) {
        let progress = if place + 1 == scene.steps.len() {
            scene.progress
        } else {
            1.0
        };
        let events: Vec<&Event> = step.events.iter().filter(|event| has_card(event)).collect();
        for (turn, event) in events.iter().enumerate() {
            let part = stretch(
                progress * events.len() as f32,
                turn as f32,
                turn as f32 + 1.0,
            );
            cards.extend(card(&step.after, event, (part * 6.0) as usize).map(|card| (card, part)));
        }
    }
    cards
}

pub(super) fn draw(canvas: &mut Canvas, mut area: Rect, scene: &Scene<GenZ>) {
    let game = scene.game;
    let Some(today) = game.days_lived.last() else {
        return;
    };
    let metrics = Metrics::of(canvas.size);
    area = area.pad(1, 0);
    if canvas.size.scale() >= Scale::Regular {
        calendar::draw(canvas, &mut area, game, game.days_lived.len() - 1, None);
    }
    let mut stats = Stats::default();
    for stat in Stat::ALL {
        stats[stat] = between(
            scene.before.student.stats[stat],
            game.student.stats[stat],
            scene.progress,
        ) as i16;
    }
    let mut foot = area.take_bottom(metrics.foot_rows);
    area.take_bottom(metrics.gap_rows);
    room(canvas, foot.take_left(metrics.room_columns), game, stats);
    let mut foot = foot.pad(1, 0);
    let status = if metrics.room_columns > 0 {
        foot.take_bottom(1)
    } else {
        area.take_bottom(1).pad(1, 0)
    };
    if !scene.is_moving() {
        canvas.line(status, Ink::Yellow.span(status_line(game, status.width)));
    }
    bars(canvas, foot, game, today.morning, stats);

    let mut cards = day_cards(scene);
    let has_slept = scene
        .steps
        .iter()
        .rev()
        .take_while(|step| step.by.is_none())
        .flat_map(|step| &step.events)
        .any(|event| matches!(event, Event::Slept { .. }));
    if has_slept && !game.has_nightly_costs() && !today.crashed {
        let night = Card {
            figures: vec![Art::Campus.figure("night")],
            sky: Sky::NIGHT,
            headline: Ink::Text.bold("Night"),
            text: "Lights out.".into(),
            effects: Vec::new(),
        };
        cards.push((night, stretch(scene.progress, 0.6, 1.0)));
    }
    let places = area.columns_apart(
        if has_slept && !scene.is_moving() {
            cards.len()
        } else {
            cards.len().max(3)
        },
        1,
    );
    let rows = cards
        .iter()
        .map(|(card, _)| card.tall_rows(places[0].width))
        .max()
        .unwrap_or(0);
    if rows > area.height || places[0].width < LEAST_CARD_COLUMNS {
        let begun = cards
            .iter()
            .filter(|(_, part)| *part > 0.0)
            .map(|(card, _)| card);
        return draw_paragraphs(canvas, area, |width| {
            begun.clone().map(|card| card.lines(width)).collect()
        });
    }
    for (index, &place) in places.iter().enumerate() {
        if let Some((card, part)) = cards.get(index) {
            card.draw_tall(canvas, place, rows.max(metrics.card_text_rows));
            wipe(canvas, place, stretch(*part, 0.0, 0.5));
        }
    }
}
