//! How Gen-Z Life looks.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::{GO, Planner};
use crate::assets::Picture;
use crate::engine::{Game, Seat};
use crate::games::genz::{Activity, DAYS, Event, GenZ, Stat, Stats, WEEKDAYS};
use crate::text::{self, clip, pad, percent, signed};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::command::Action;
use crate::tui::look::Ink;
use crate::tui::stages::Scene;
use crate::tui::widgets::{art, bar, between, columns};

const STAT_INKS: [Ink; 4] = [Ink::Yellow, Ink::Green, Ink::Blue, Ink::Pink];
/// By type of activity, with a skip last.
const CARD_INKS: [Ink; 5] = [Ink::Blue, Ink::Green, Ink::Pink, Ink::Cyan, Ink::Grey];

pub(super) fn planner(planner: &Planner, canvas: &mut Canvas, area: Rect, scene: &Scene<GenZ>) {
    let game = scene.game;
    let large = area.width >= 130 && area.height >= 38;
    let mut area = if large { area.middle(150, 42) } else { area.middle(104, 28) };
    if large {
        let mut side = area.take_right(46);
        side.take_left(2);
        art(canvas, side.take_top(11), Picture::GenZ);
        let diary = canvas.panel(side, &format!("{}'s diary", game.name(Seat(0))), Ink::Border);
        canvas.log(diary, scene.log);
    }
    let gap = u16::from(area.height > 20);
    let focus = planner.focus(game).filter(|_| scene.active);
    // Once a day has been planned, it stays "today" until its report has been read.
    let today = if scene.active { game.day } else { game.diary.len().saturating_sub(1) };
    week_strip(canvas, area.take_top(2), game, today, focus);
    let mut area = area.pad(1, 0);
    area.take_top(u16::from(large));
    let days: Vec<usize> = if large { (0..DAYS).collect() } else { focus.into_iter().collect() };
    let mut lines: Vec<Span> = Vec::new();
    for (day, occasion) in days.into_iter().filter_map(|day| Some((day, game.occasion(day)?))) {
        let terms = wrap(
            &format!("{} {}: {}.", &WEEKDAYS[day][..3], occasion.name, occasion.terms()),
            area.width,
        );
        lines.extend(
            terms
                .into_iter()
                .map(|line| if day == today { Ink::Yellow } else { Ink::Dim }.span(line)),
        );
    }
    if game.tuning.finals.is_none() {
        lines.push(Ink::Dim.span(format!(
            "{} · student id {}",
            game.name(Seat(0)),
            game.student_id
        )));
    }
    let calendar = area.take_top((lines.len() as u16 + u16::from(large)).max(2));
    for (row, line) in calendar.rows().zip(lines) {
        canvas.line(row, line);
    }

    let mut top = area.take_top(if large { 8 } else { 4 });
    let slots = top.take_right(if top.width >= 70 { 27 } else { 17 });
    top.take_right(2);
    bars(planner, canvas, top, scene);
    area.take_top(gap);
    if scene.active {
        day_plan(planner, canvas, slots, &planner.picks, true);
        let foot = area.take_bottom(if area.height > 8 { 2 } else { 1 });
        cards(planner, canvas, area, game);
        advice(planner, canvas, foot, game);
    } else {
        let planned = scene.steps.iter().enumerate().rev().find_map(|(place, step)| {
            if let [Event::Planned { plan, .. }] = step.events[..] {
                Some((place + 1, Vec::from(plan)))
            } else {
                None
            }
        });
        let (before_today, picks) = planned.unwrap_or_default();
        day_plan(planner, canvas, slots, &picks, false);
        canvas.rule(area.take_top(1), WEEKDAYS[today]);
        let warnings = game.warnings();
        if !warnings.is_empty() && !scene.is_moving() {
            canvas.line(
                area.take_bottom(1),
                Ink::Bad.bold(format!("Careful: {}.", warnings.join("; "))),
            );
        }
        canvas.log(area, scene.log_from(before_today));
    }
}

fn week_strip(canvas: &mut Canvas, area: Rect, game: &GenZ, today: usize, focus: Option<usize>) {
    let mut strip = area;
    strip.take_left((area.width % DAYS as u16).div_ceil(2));
    for (day, mut cell) in strip.split(DAYS).into_iter().enumerate() {
        canvas.target(cell, Action::Look(day));
        cell.take_right(1);
        let mark = match game.diary.get(day).filter(|_| day < today) {
            Some(diary) if diary.crashed => " X",
            Some(diary) if diary.done.iter().any(|done| done.1) => " !",
            Some(_) => " ★",
            None => "",
        };
        let name = format!(
            "{:^width$}",
            format!("{}{mark}", &WEEKDAYS[day][..3]),
            width = cell.width.into()
        );
        canvas.tint(cell, Ink::Panel);
        canvas.line(
            cell.row(0),
            if day == today {
                Ink::Accent.solid(name)
            } else if day < today {
                Ink::Dim.span(name)
            } else {
                Ink::Text.bold(name)
            },
        );
        let below = match (game.occasion(day), game.diary.get(day + 1)) {
            (Some(occasion), _) if focus == Some(day) => {
                Ink::Yellow.solid(clip(&occasion.name, cell.width.into()))
            }
            (Some(occasion), _) if day >= today => {
                Ink::Yellow.span(clip(&occasion.name, cell.width.into()))
            }
            (_, next) if day < today => Ink::Dim.span(format!(
                "{:.0}",
                next.map_or(game.student.stats, |next| next.morning).score(game.today().ceiling)
            )),
            _ => Span::raw(""),
        };
        canvas.centre(cell.row(1), below);
    }
}

/// The stats, with where the plan would leave them or, in a report, how far they have moved.
fn bars(planner: &Planner, canvas: &mut Canvas, mut area: Rect, scene: &Scene<GenZ>) {
    let game = scene.game;
    let step = area.height / 4;
    let forecast = planner
        .plan()
        .ok()
        .filter(|_| scene.active)
        .map(|plan| game.today().forecast(game.student, plan).likely);
    for (stat, ink) in Stat::ALL.into_iter().zip(STAT_INKS) {
        let value =
            between(scene.before.student.stats[stat], game.student.stats[stat], scene.progress);
        let next = forecast.map_or(value, |likely| likely[stat].into());
        let full = if stat == Stat::Money && game.tuning.finals.is_none() { 200 } else { 100 };
        let change = match game.diary.last().filter(|_| !scene.active) {
            Some(day) => value - i64::from(day.morning[stat]),
            None => next - value,
        };
        let note =
            if scene.active { format!(" → {next}") } else { format!(" {}", signed(change)) };
        let note = Ink::of_tone(crate::engine::Tone::of(change > 0)).span(if change == 0 {
            String::new()
        } else {
            note
        });
        let bar = bar(area.width.saturating_sub(22), value, next, value.max(next).max(full), ink);
        canvas.line(
            area.take_top(step),
            [
                vec![ink.span(pad(stat.name(), 10))],
                bar,
                vec![Ink::Text.bold(format!("{value:>5}")), note],
            ]
            .concat(),
        );
    }
}

fn day_plan(
    planner: &Planner,
    canvas: &mut Canvas,
    mut area: Rect,
    picks: &[Activity],
    active: bool,
) {
    let step = area.height / 4;
    let width = usize::from(area.width);
    for slot in 0..2 {
        let row = area.take_top(step).row(0);
        canvas.line(
            row,
            match picks.get(slot) {
                Some(&activity) => CARD_INKS[activity as usize / 2]
                    .solid(pad(&format!(" {}", activity.name()), width)),
                None => Ink::Dim
                    .span(pad([" First activity", " Second, if any"][slot], width))
                    .patch_style(ratatui::style::Style::new().bg(Ink::Panel.colour())),
            },
        );
        canvas.target(row, Action::Erase);
    }
    area.take_top(step);
    if active {
        let label = |text: &str| format!("{text:^width$}");
        canvas.line(
            area,
            if planner.cursor == GO {
                Ink::Accent.solid(label("► Live the day"))
            } else {
                Ink::Panel.chip(label("Live the day"))
            },
        );
        canvas.target(area, Action::Start);
    }
}

/// An effect in few letters, or in words where there is room.
fn effect(change: Stats, wordy: bool) -> Vec<Span<'static>> {
    let part = |(stat, by): (Stat, i16)| {
        let name = if wordy { format!("{} ", stat.name()) } else { stat.name()[..1].into() };
        STAT_INKS[stat as usize].span(format!("{name}{} ", signed(by)))
    };
    change.changes().map(part).collect()
}

fn cards(planner: &Planner, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
    let step = (area.height / 3).clamp(2, 7);
    let cells: Vec<Rect> = (0..3).flat_map(|_| area.take_top(step).split(3)).collect();
    for (place, (mut card, activity)) in cells.into_iter().zip(Activity::ALL).enumerate() {
        let odds = game.today().odds[place];
        let ink = CARD_INKS[place / 2];
        let special = game.occasion(game.day).is_some_and(|occasion| {
            occasion.boost.contains_key(&activity) || occasion.risk.contains_key(&activity)
        });
        card.take_right(1);
        card.take_bottom(u16::from(step > 2));
        canvas.target(card, Action::Pick(place));
        canvas.tint(card, Ink::Panel);
        for row in card.take_left(1).rows() {
            canvas.line(row, ink.blocks("▌"));
        }
        let name = pad(
            &format!("{} {}{}", place + 1, if special { "★" } else { "" }, activity.name()),
            card.width.into(),
        );
        canvas.line(
            card.take_top(1),
            if place == planner.cursor { ink.solid(name) } else { Ink::Text.bold(name) },
        );
        if usize::from(card.height) > odds.smooth.changes().count().max(3) {
            canvas.line(
                card.take_bottom(1),
                Ink::Dim.span(if odds.risk > 0 {
                    format!("  {}%: {}", odds.risk, activity.mishap())
                } else {
                    String::new()
                }),
            );
            for (row, line) in card.pad(2, 0).rows().zip(effect(odds.smooth, true)) {
                canvas.line(row, line);
            }
        } else {
            canvas.right(
                card,
                Ink::Dim.span(if odds.risk > 0 && card.width > 20 {
                    format!("{}%", odds.risk)
                } else {
                    String::new()
                }),
            );
            // An occasion can add a fourth figure, which fits a narrow card only without the gaps.
            let mut figures = effect(odds.smooth, false);
            if figures.iter().map(Span::width).sum::<usize>() > usize::from(card.width) + 1 {
                for figure in figures.iter_mut() {
                    figure.content = figure.content.trim_end().to_owned().into();
                }
            }
            canvas.line(card, figures);
        }
    }
}

/// The highlighted card's risk, and what is dangerous about the plan or the week.
fn advice(planner: &Planner, canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
    let mut warnings = game.warnings();
    if let Ok(plan) = planner.plan() {
        let forecast = game.today().forecast(game.student, plan);
        let crash = (forecast.crash > 0.0)
            .then(|| format!("{} chance of a crash", percent(forecast.crash)));
        let end = forecast
            .ending
            .map(|(ending, chance)| format!("{} chance of {}", percent(chance), ending.name()));
        warnings.splice(0..0, end.into_iter().chain(crash));
    }
    if !warnings.is_empty() {
        let lines = wrap(&format!("! {}", warnings.join(" · ")), area.width);
        for (row, line) in area.take_bottom(lines.len() as u16).rows().zip(lines) {
            canvas.line(row, Ink::Bad.bold(line));
        }
    } else if let Some(finals) = game.tuning.finals.as_ref().filter(|_| area.height > 1) {
        canvas.line(
            area.take_bottom(1),
            [vec![Ink::Dim.span("Each night: ")], effect(finals.upkeep, area.width > 64)].concat(),
        );
    }
    let about = |activity: &Activity| {
        format!("{}: {}.", activity.kind().unwrap_or("A day off"), game.risk(*activity))
    };
    canvas.line(
        area,
        Ink::Text.span(Activity::ALL.get(planner.cursor).map_or_else(
            || format!("Your score is {}. To thrive, end Sunday on 80.", text::score(game.score())),
            about,
        )),
    );
}

/// A chart of each stat over the week, and what the student did with it.
pub(super) fn report(canvas: &mut Canvas, mut area: Rect, game: &GenZ) {
    let [attended, kinds, days] = game.tally();
    canvas.paragraph(&mut area.take_bottom(2), &format!("{attended} ({kinds}). {days}"), Ink::Text);
    let week: Vec<Stats> =
        game.diary.iter().map(|day| day.morning).chain([game.student.stats]).collect();
    area.take_bottom(u16::from(area.height > 6));
    for ((stat, ink), mut panel) in Stat::ALL.into_iter().zip(STAT_INKS).zip(area.split(4)) {
        canvas.line(
            panel.take_top(1),
            [ink.bold(stat.name()), Ink::Text.bold(format!(" {}", game.student.stats[stat]))],
        );
        let each = (panel.width - 1) / 8;
        let mut chart = panel.take_left(each * week.len() as u16);
        let initials = ["∙"]
            .into_iter()
            .chain(WEEKDAYS.map(|day| &day[..1]))
            .map(|initial| pad(initial, each.into()));
        canvas.line(chart.take_bottom(1), Ink::Dim.span(initials.collect::<String>()));
        columns(
            canvas,
            chart,
            &week.iter().map(|stats| f64::from(stats[stat])).collect::<Vec<_>>(),
            (0.0, 100.0),
            ink,
        );
    }
}
