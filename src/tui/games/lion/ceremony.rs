//! Draws the end of a race: traits are counted up into points, and the winner is crowned.

use ratatui::layout::Rect;

use super::pack_art::PackArt;
use super::panels::TRAIT_INKS;
use super::retelling;
use crate::engine::{Game, Seat};
use crate::games::lion::{Lion, Tile, Trait};
use crate::text::{commas, shorten};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::games::{EndScene, SEAT_INKS};
use crate::tui::kit::motion::{between, stretch};
use crate::tui::kit::{Sky, figures_on_sky, flow, headline};
use crate::tui::look::Ink;

use crate::tui::widgets::bar;

pub(super) const MILLIS: u32 = 3600;
/// The share of the animation spent counting. The winner is not shown until the count is over.
const COUNTING: f32 = 0.85;

pub(super) fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    pack_art: PackArt,
    finish: &EndScene<Lion>,
) {
    let game = finish.game;
    let count = game.players().len() as u16;
    let each = ((area.height * 2 / 5) / count)
        .clamp(2, 11)
        .min(area.height / count);
    let mut table = area.take_bottom(each * count);
    let is_counted = finish.progress >= COUNTING;

    let rate = format!(
        "Each full 100 of a trait becomes {} {}.",
        commas(game.course.tuning.rate()),
        game.theme().points
    );
    let mut banner = finish.banner(game.theme().goal.clone(), vec![rate]);

    area.take_bottom(canvas.size.pick([0, 0, 1, 1]));
    if !is_counted {
        banner.ink = Ink::Text;
        banner.sky = Sky::DAY;
        banner.figures = vec![pack_art.tile(Tile::Goal)];
        banner.lines[0] = (Ink::Text, "Counting…".into());
        banner.draw(canvas, area);
    } else if game.race.round == 0 {
        banner.draw(canvas, area);
    } else {
        let lines = wrap(&finish.headline, area.width);
        for (row, line) in area.take_top(lines.len() as u16).rows().zip(lines) {
            canvas.centre(row, banner.ink.bold(line));
        }
        area.take_top(u16::from(area.height > 9));
        retelling::draw(canvas, area, game, pack_art);
    }
    let seats = if is_counted {
        game.placings()
    } else {
        game.seats().collect()
    };
    for seat in seats {
        draw_tally(canvas, table.take_top(each), pack_art, finish, seat);
    }
}

/// Draws one player's total, as each trait in turn is added to the points.
fn draw_tally(
    canvas: &mut Canvas,
    mut area: Rect,
    pack_art: PackArt,
    finish: &EndScene<Lion>,
    seat: Seat,
) {
    let game = finish.game;
    let theme = game.theme();
    let stats = game.race.runners()[seat.0].stats;
    let is_crowned =
        finish.progress >= COUNTING && !finish.resigned && game.standings()[seat.0].won;
    let mut total = stats.points;
    let mut sums =
        vec![Ink::Text.span(format!("{} {}", commas(stats.points), theme.short_points()))];
    for (turn, (which, ink)) in (0..).zip(Trait::ALL.into_iter().zip(TRAIT_INKS)) {
        let part = stretch(
            finish.progress,
            COUNTING * turn as f32 / 3.0,
            COUNTING * (turn + 1) as f32 / 3.0,
        );
        let points = between(
            0,
            stats.get(which) / Trait::LOT * game.course.tuning.rate(),
            part,
        );
        total += points;
        sums.push(ink.span(format!(
            "+{} {}",
            commas(points),
            shorten(theme.trait_name(which), canvas.size.pick([4, 9, 9, 9]))
        )));
    }
    let mut figures = vec![pack_art.portrait(game, seat)];
    if is_crowned {
        figures.push(pack_art.figure("crown"));
    }
    let is_tall = area.height >= 5;
    if is_tall {
        figures_on_sky(
            canvas,
            area.take_left((4 * area.height).min(area.width / 5)),
            Sky::of(canvas.shade(SEAT_INKS[seat.0])),
            &figures,
        );
        headline(
            canvas,
            area.take_right(area.width * 2 / 5).pad(1, 0),
            &commas(total),
            SEAT_INKS[seat.0],
        );
    }
    let sums = flow(&sums, area.width.saturating_sub(2));
    let mut area = area.pad(1, 0);
    area = area.middle(area.width, sums.len() as u16 + 2);
    let lion = game
        .character(seat)
        .map(|lion| format!(" as {}", lion.name))
        .unwrap_or_default();
    let top = area.take_top(1);
    canvas.line(
        top,
        [
            SEAT_INKS[seat.0].bold(format!(
                "{}{}",
                if is_crowned { "★ " } else { "" },
                game.name(seat)
            )),
            Ink::Dim.span(lion),
        ],
    );
    if !is_tall {
        canvas.right(top, SEAT_INKS[seat.0].bold(commas(total)));
    }
    for line in sums {
        canvas.line(area.take_top(1), line);
    }
    if game.is_together() {
        return;
    }
    canvas.line(
        area,
        bar(
            area.width,
            total,
            total,
            game.worth(game.placings()[0]).max(1),
            SEAT_INKS[seat.0],
        ),
    );
}
