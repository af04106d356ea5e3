//! Everyone's stats, during the race and after it.

use ratatui::layout::Rect;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::Moment;
use crate::engine::{Game, Seat, Tone};
use crate::games::lion::{Deed, Lion, Purse, Trait};
use crate::text::{self, clip, commas, pad, signed};
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::Ink;
use crate::tui::stages::{SEATS, Scene};
use crate::tui::widgets::{bar, between};

const TRAIT_INKS: [Ink; 3] = [Ink::Red, Ink::Green, Ink::Blue];

/// What is shown of one player.
struct Panel {
    seat: Seat,
    purse: Purse,
    /// What has changed since the player's last spin.
    change: Purse,
    worth: i64,
    chance: String,
    acting: bool,
}

impl Panel {
    fn new(scene: &Scene<Lion>, moment: &Moment, seat: Seat, chances: &[f64]) -> Self {
        let [old, new] = [scene.before, scene.game].map(|game| game.race.runners()[seat.0].purse);
        let traits =
            [0, 1, 2].map(|which| between(old.traits[which], new.traits[which], moment.settling));
        let landed =
            scene.steps.iter().take(scene.steps.len() - usize::from(moment.settling == 0.0));
        let events = landed
            .flat_map(|step| &step.events)
            .filter(|event| event.seat == seat)
            .collect::<Vec<_>>()
            .into_iter()
            .rev();
        let change = events
            .take_while(|event| !matches!(event.deed, Deed::Spun(_) | Deed::ChoseLion))
            .fold(Purse::default(), |sum, event| sum.plus(event.change));
        Self {
            seat,
            purse: Purse { points: between(old.points, new.points, moment.settling), traits },
            change,
            worth: between(scene.before.worth(seat), scene.game.worth(seat), moment.settling),
            chance: chances
                .get(seat.0)
                .map(|chance| format!("~{:.0}%", chance * 100.0))
                .unwrap_or_default(),
            acting: seat == if scene.is_moving() { scene.before } else { scene.game }.race.seat,
        }
    }

    fn token(&self) -> [Span<'static>; 2] {
        [
            SEATS[self.seat.0].bold(if self.acting { "►" } else { " " }),
            SEATS[self.seat.0].solid(format!("[{}]", self.seat.0 + 1)),
        ]
    }
}

fn delta(change: i64) -> Span<'static> {
    Ink::of_tone(Tone::of(change > 0)).span(if change == 0 {
        String::new()
    } else {
        format!(" {}", signed(change))
    })
}

/// Takes the rows that it needs off the top of the area.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: &mut Rect,
    scene: &Scene<Lion>,
    moment: &Moment,
    chances: &[f64],
) {
    let game = scene.game;
    let count = scene.game.race.runners().len();
    let panels: Vec<Panel> =
        (0..count).map(|seat| Panel::new(scene, moment, Seat(seat), chances)).collect();
    if usize::from(area.width) < 31 * count || area.height < 12 {
        return rows(canvas, area, game, &panels);
    }
    let tall = area.height >= 22;
    canvas.rule(area.take_top(1 + u16::from(tall)).row(u16::from(tall)), "");
    let full = panels.iter().flat_map(|panel| panel.purse.traits).fold(2500, i64::max);
    for (column, panel) in area
        .take_top(if tall { 8 } else { 5 })
        .middle(60 * count as u16, 6)
        .split(count)
        .into_iter()
        .zip(&panels)
    {
        full_panel(canvas, column.pad(u16::from(column.width > 34), 0), game, panel, full);
    }
}

fn full_panel(canvas: &mut Canvas, mut area: Rect, game: &Lion, panel: &Panel, full: i64) {
    let theme = game.theme();
    let roomy = area.height > 5;
    let advisor = game.race.runners()[panel.seat.0]
        .advisor
        .map_or("no advisor", |advisor| theme.advisor(advisor));
    let lion = game
        .character(panel.seat)
        .filter(|_| area.width > 44)
        .map(|lion| format!(" · {}", lion.name))
        .unwrap_or_default();
    let top = area.take_top(1);
    let name = [
        SEATS[panel.seat.0].bold(format!(" {}", game.name(panel.seat))),
        Ink::Dim.span(format!("{lion} · {advisor}")),
    ];
    canvas.line(top, [panel.token(), name].concat());
    canvas.right(
        top,
        Ink::Accent.span(if panel.chance.is_empty() {
            String::new()
        } else {
            format!(" {}{}", panel.chance, if area.width > 44 { " to win" } else { "" })
        }),
    );
    area.take_left(1);
    let label = |name: &str| Ink::Dim.span(pad(name, 9));
    let row = area.take_top(1);
    canvas.line(
        row,
        [
            label(theme.short_points()),
            Ink::Text.bold(commas(panel.purse.points)),
            delta(panel.change.points),
        ],
    );
    for (which, ink) in Trait::ALL.into_iter().zip(TRAIT_INKS) {
        let value = panel.purse.get(which);
        let figures =
            vec![Ink::Text.span(format!("{:>6}", commas(value))), delta(panel.change.get(which))];
        canvas.line(
            area.take_top(1),
            [
                vec![label(theme.trait_name(which))],
                bar(area.width.saturating_sub(22), value, value, full, ink),
                figures,
            ]
            .concat(),
        );
    }
    match roomy {
        true => canvas
            .line(area, [Ink::Dim.span("If it ended now  "), Ink::Text.bold(commas(panel.worth))]),
        false => canvas.right(row, [Ink::Dim.span(" total "), Ink::Text.bold(commas(panel.worth))]),
    }
}

fn heading(text: &str, width: usize) -> String {
    let text = clip(text, width - 1);
    " ".repeat(width.saturating_sub(text.width())) + &text
}

fn trait_headings(game: &Lion, width: usize) -> String {
    Trait::ALL.map(|which| heading(game.theme().trait_name(which), width)).concat()
}

/// One row a player, under a rule that holds the headings.
fn rows(canvas: &mut Canvas, area: &mut Rect, game: &Lion, panels: &[Panel]) {
    let theme = game.theme();
    let wide = area.width >= 76;
    let (name, cell, sum) = if wide { (12, 9, 8) } else { (8, 6, 7) };
    let top = area.take_top(1);
    let traits = trait_headings(game, cell);
    canvas.line(
        top,
        [
            Ink::Border.span("─".repeat(name + 5)),
            Ink::Dim.span(format!(
                "{}{traits}{}{:>8}{:>5}",
                heading(theme.short_points(), sum),
                heading("Total", sum),
                "",
                "Win"
            )),
        ],
    );
    for panel in panels {
        let figure = |value: i64, change: i64, width: usize| {
            let ink = if change == 0 { Ink::Text } else { Ink::of_tone(Tone::of(change > 0)) };
            ink.span(format!("{:>width$}", commas(value)))
        };
        let mut spans = [
            &panel.token()[..],
            &[SEATS[panel.seat.0].bold(format!(" {}", pad(game.name(panel.seat), name)))],
        ]
        .concat();
        spans.push(figure(panel.purse.points, panel.change.points, sum));
        spans.extend(
            Trait::ALL.map(|which| figure(panel.purse.get(which), panel.change.get(which), cell)),
        );
        let row = area.take_top(1);
        let gain = delta(game.course.tuning.worth(panel.change));
        spans.extend([
            Ink::Text.bold(format!("{:>sum$}", commas(panel.worth))),
            Span::styled(pad(&gain.content, 8), gain.style),
            Ink::Accent.span(format!("{:>5}", panel.chance)),
        ]);
        canvas.line(row, spans);
    }
}

/// The final conversion, the winner first.
pub(super) fn ceremony(canvas: &mut Canvas, mut area: Rect, game: &Lion) {
    let theme = game.theme();
    let wide = area.width >= 74;
    let (name, cell) = if wide { (16, 9) } else { (9, 6) };
    area = area.middle((name + 3 * cell + 31) as u16, area.height);
    let traits = trait_headings(game, cell);
    canvas.line(
        area.take_top(1),
        Ink::Dim.span(format!(
            "{}{traits}{}{}{}",
            " ".repeat(name + 2),
            heading("Becomes", 9),
            heading(theme.short_points(), 9),
            heading("Total", 9)
        )),
    );
    let placings = game.placings();
    let standings = game.standings();
    let best = game.worth(placings[0]).max(1);
    let step = (area.height / placings.len() as u16).clamp(1, 2);
    for seat in placings {
        let purse = game.race.runners()[seat.0].purse;
        let total = game.worth(seat);
        let mut row = area.take_top(step);
        let traits: String = purse.traits.map(|value| format!("{:>cell$}", commas(value))).concat();
        let who = SEATS[seat.0].bold(format!(
            "{} {}",
            if standings[seat.0].won { "★" } else { " " },
            text::pad(game.name(seat), name)
        ));
        let sums =
            format!("{traits}{:>9}{:>9}", commas(total - purse.points), signed(purse.points));
        canvas.line(
            row.take_top(1),
            [who, Ink::Text.span(sums), Ink::Text.bold(format!("{:>9}", commas(total)))],
        );
        canvas.line(
            row.pad(2, 0),
            bar((name + 3 * cell + 27) as u16, total, total, best, SEATS[seat.0]),
        );
    }
}
