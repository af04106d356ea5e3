//! Draws the morning in a small window: a list to compare at a glance, and one whole card.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::student::{STAT_INKS, ambition_line, effects, hearts, room};
use super::{GenZUi, calendar};
use crate::games::genz::{Activity, GenZ, Stat};
use crate::text::{pad, shorten, signed};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::command::Action;
use crate::tui::kit::{Art, Card, Sky};
use crate::tui::look::Ink;
use crate::tui::widgets::Cursor;

const NAME_WIDTH: usize = 12;
const LIST_WIDTH: u16 = 27;
const LIST_ROWS: u16 = Activity::ALL.len() as u16 + 1;
const FORECAST_ROWS: u16 = 4;
/// The rows in which the ambition and the occasion go beside the list.
const ROOMY_ROWS: u16 = 20;

/// What an activity brings today besides stats: company, a step towards the ambition, or an occasion's change.
pub(super) fn badges(game: &GenZ, activity: Activity) -> Vec<Span<'static>> {
    let has_company = game
        .semester()
        .is_some_and(|semester| semester.company(game, activity).is_some());
    let is_step = game
        .ambition()
        .is_some_and(|ambition| ambition.steps_for(activity) > 0);
    let is_special = game.occasion(game.day).is_some_and(|occasion| {
        occasion.modifier.boost.contains_key(&activity)
            || occasion.modifier.risk.contains_key(&activity)
    });
    let badges = [
        (has_company, Ink::Pink.span("♥")),
        (is_step, Ink::Yellow.span("●")),
        (is_special, Ink::Yellow.span("★")),
    ];
    badges
        .into_iter()
        .filter_map(|(shows, badge)| shows.then_some(badge))
        .collect()
}

/// All that there is to say about doing an activity today.
fn card(game: &GenZ, activity: Activity) -> Card<'static> {
    let mut card = Card {
        figures: vec![Art::Campus.figure(activity.id())],
        sky: Sky::DAY,
        headline: Ink::Text.bold(game.card_name(activity).to_owned()),
        text: String::new(),
        effects: effects(game.today().odds[activity as usize].smooth),
    };
    if let Some(person) = game
        .semester()
        .and_then(|semester| semester.company(game, activity))
    {
        card.figures = vec![Art::Campus.figure(&person.id)];
        card.headline = Ink::Text.bold(format!(
            "{}, with {}",
            game.card_name(activity),
            person.name
        ));
        card.text = person
            .asides
            .iter()
            .cycle()
            .nth(game.days_lived.len())
            .cloned()
            .unwrap_or_default();
        card.effects.push(hearts(game.progress.bond(&person.id)));
    }
    if let Some(steps) = game
        .ambition()
        .map(|ambition| ambition.steps_for(activity))
        .filter(|&steps| steps > 0)
    {
        card.effects
            .push(Ink::Yellow.span(format!("Ambition +{steps}")));
    }
    card
}

impl GenZUi {
    pub(super) fn draw_planner(&self, canvas: &mut Canvas, area: Rect, game: &GenZ) {
        let is_roomy = area.height >= ROOMY_ROWS && !canvas.size.is_narrow();
        let mut area = area.pad(1, 0);
        calendar::draw_brief(canvas, area.take_top(1), game, self.focus(game));
        let foot = area.take_bottom(Self::foot_rows(canvas.size, game, area.width));
        self.draw_foot(canvas, foot, game);
        area.take_bottom(u16::from(is_roomy));
        let occasion = self
            .focus(game)
            .and_then(|day| Some((day, game.occasion_line(day)?)));
        let agenda = |width: u16| {
            let mut lines: Vec<Line> = Vec::new();
            if game.ambition().is_some() {
                lines.extend(wrapped(
                    Ink::Yellow.span(Line::from(ambition_line(game)).to_string()),
                    width,
                ));
            }
            if let Some((day, line)) = &occasion {
                let ink = if *day == game.day {
                    Ink::Yellow
                } else {
                    Ink::Dim
                };
                lines.extend(wrapped(ink.span(line), width));
            }
            lines
        };
        if !is_roomy {
            let lines = agenda(area.width);
            canvas.pages(
                area.take_top((lines.len() as u16).min(area.height.saturating_sub(LIST_ROWS))),
                agenda,
            );
        }
        if canvas.size.is_narrow() {
            self.draw_forecast(canvas, area.take_top(FORECAST_ROWS).pad(1, 0), game);
            return self.draw_narrow_list(canvas, area, game);
        }
        let mut left = area.take_left(LIST_WIDTH);
        self.draw_list(canvas, left.take_bottom(LIST_ROWS), game);
        if left.height >= 6 {
            room(
                canvas,
                left.take_left(LIST_WIDTH - 1),
                game,
                game.student.stats,
            );
        }
        area.take_left(1);
        self.draw_forecast(canvas, area.take_top(FORECAST_ROWS), game);
        if is_roomy {
            area.take_top(1);
            let lines = agenda(area.width);
            canvas.lines(&mut area, lines);
            area.take_top(u16::from(area.height > 8));
        }
        let shown = Activity::ALL.get(self.cursor).or(self.picks.last());
        if let Some(&activity) = shown {
            card(game, activity).draw_wide(canvas, area);
        }
    }

    /// Each activity with its figures, by the stats' initials.
    fn draw_narrow_list(&self, canvas: &mut Canvas, area: Rect, game: &GenZ) {
        Cursor(self.cursor).draw(canvas, area, Activity::ALL.len(), |place| {
            let activity = Activity::ALL[place];
            let change = game.today().odds[place].smooth;
            let badges: String = badges(game, activity)
                .iter()
                .map(ToString::to_string)
                .collect();
            let name = format!("{} {} {badges}", place + 1, game.card_name(activity));
            let figure = |(stat, by): (Stat, i16)| {
                STAT_INKS[stat as usize].span(format!("{} {}  ", &stat.name()[..1], signed(by)))
            };
            let columns = usize::from(area.width);
            [Ink::Text.span(pad(&name, columns))]
                .into_iter()
                .chain(change.changes().map(figure))
                .collect()
        });
    }

    fn draw_list(&self, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
        let initials = Stat::ALL
            .into_iter()
            .zip(STAT_INKS)
            .map(|(stat, ink)| ink.span(format!("{} ", &stat.name()[..1])));
        canvas.line(
            area.take_top(1),
            [Span::raw(pad("", NAME_WIDTH + 4))]
                .into_iter()
                .chain(initials)
                .collect::<Vec<Span>>(),
        );
        for activity in Activity::ALL {
            let row = area.take_top(1);
            let place = activity as usize;
            let label = format!(
                "{} {} ",
                place + 1,
                pad(
                    &shorten(game.short_card_name(activity), NAME_WIDTH),
                    NAME_WIDTH
                )
            );
            let mut spans = vec![if place == self.cursor {
                Ink::Accent.solid(format!("►{label}"))
            } else {
                Ink::Text.span(format!(" {label}"))
            }];
            let change = game.today().odds[place].smooth;
            spans.extend(Stat::ALL.into_iter().zip(STAT_INKS).map(|(stat, ink)| {
                match change[stat] {
                    0 => Span::raw("  "),
                    1.. => ink.bold("▲ "),
                    _ => Ink::Dim.span("▼ "),
                }
            }));
            spans.extend(badges(game, activity));
            canvas.line(row, spans);
            canvas.target(row, Action::Pick(place));
            if place == self.cursor {
                canvas.focus(row.as_position(), false);
            }
        }
    }
}
