//! What is coming: a list beside the planner, and a page that has all of it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::metrics::Metrics;
use super::student::hearts;
use super::table::{Table, marks};
use crate::games::genz::{DAYS, GenZ, WEEKDAYS};
use crate::text;
use crate::tui::canvas::{Canvas, wrapped};
use crate::tui::command::Action;
use crate::tui::kit::side_by_side;
use crate::tui::look::Ink;

/// Tomorrow's hand or, where there are no hands, the rest of the calendar. Classic has neither.
pub(super) fn summary(game: &GenZ) -> Vec<Line<'static>> {
    let (title, mut lines, if_empty): (&str, Vec<Line>, &str) = if game.has_hands() {
        let cards = game.tomorrows_cards().into_iter().map(|card| {
            let mut line = Line::from(Ink::Dim.span(card.name.to_owned()));
            // An occasion is told on its own, which leaves room for the name.
            line.extend(marks(game, game.day + 1, &card).into_iter().take(2));
            line
        });
        let occasion = game.tomorrow().and_then(|_| game.occasion(game.day + 1));
        let occasion =
            occasion.map(|occasion| Ink::Yellow.span(format!("★ {}", occasion.name)).into());
        ("Tomorrow", cards.chain(occasion).collect(), "A new week")
    } else if game.has_calendar() {
        let entry = |day: usize| {
            let ink = if day == game.day {
                Ink::Yellow
            } else {
                Ink::Dim
            };
            Some(
                ink.span(format!(
                    "{} {}",
                    &WEEKDAYS[day][..3],
                    game.occasion(day)?.name
                ))
                .into(),
            )
        };
        (
            "Calendar",
            (game.day..DAYS).filter_map(entry).collect(),
            "Nothing more",
        )
    } else {
        return Vec::new();
    };
    if lines.is_empty() && !game.is_last_day() {
        lines.push(Ink::Dim.span(if_empty).into());
    }
    if !lines.is_empty() {
        lines.insert(0, Ink::Text.bold(title).into());
    }
    lines
}

fn tomorrows_table(game: &GenZ, table: Table) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for card in game.tomorrows_cards() {
        let mut label = table.label(Ink::Text.span(card.name.to_owned()));
        label.extend(marks(game, game.day + 1, &card));
        let effect = game
            .tomorrow()
            .map(|day| day.odds[card.activity as usize].smooth);
        lines.extend(table.change(label, effect.unwrap_or_default()));
    }
    if !lines.is_empty() {
        lines.splice(..0, table.header("Tomorrow"));
    }
    lines
}

fn calendar(game: &GenZ, width: u16) -> Vec<Line<'static>> {
    let occasions = (game.day..DAYS).filter_map(|day| Some((day, game.occasion(day)?)));
    let mut lines = Vec::new();
    for (day, occasion) in occasions {
        lines.push(
            Ink::Yellow
                .span(format!("{}: {}", WEEKDAYS[day], occasion.name))
                .into(),
        );
        lines.extend(wrapped(
            Ink::Text.span(game.occasion_terms(occasion)),
            width,
        ));
    }
    if lines.is_empty() {
        lines = wrapped(
            Ink::Dim.span("Nothing more is on this week's calendar."),
            width,
        );
    }
    lines
}

/// A semester's people and perks.
fn company(game: &GenZ, width: u16) -> Vec<Line<'static>> {
    let Some(semester) = game.semester() else {
        return Vec::new();
    };
    let people: Vec<Line> = semester
        .acquaintances(game)
        .map(|(person, bond)| {
            Line::from(vec![Span::raw(format!("{} ", person.name)), hearts(bond)])
        })
        .collect();
    let mut lines: Vec<Line> = side_by_side(&people, 3, width)
        .into_iter()
        .map(Line::left_aligned)
        .collect();
    let perks: Vec<&str> = semester
        .perks(game)
        .map(|perk| perk.name.as_str())
        .collect();
    if !perks.is_empty() {
        lines.extend(wrapped(
            Ink::Dim.span(format!("You have {}.", text::list(perks))),
            width,
        ));
    }
    lines
}

pub(super) fn draw(canvas: &mut Canvas, body: Rect, game: &GenZ) {
    let table = Table::new(canvas.size, game);
    canvas.target(body, Action::Next);
    canvas.paragraphs(Metrics::of(canvas.size).page(body), 0, |width| {
        let mut parts = vec![
            tomorrows_table(game, table),
            calendar(game, width),
            company(game, width),
        ];
        parts.retain(|part| !part.is_empty());
        parts
    });
}
