//! Draws the end of a race: the winner is crowned, the journey is retold, and the points add up.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::cards::figures;
use super::pack_art::PackArt;
use super::standing::TRAIT_INKS;
use crate::engine::{Game, Seat};
use crate::games::lion::{Lion, Scoring, Trait};
use crate::text::commas;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::games::end_scene::draw_paragraphs;
use crate::tui::games::{EndPage, EndScene, SEAT_INKS};
use crate::tui::kit::motion::{between, stretch};
use crate::tui::kit::{Bitmap, Card, Figure, Sky, flow};
use crate::tui::look::{Ink, Rgb};
use crate::tui::widgets::bar;

pub(super) const MILLIS: u32 = 2400;
/// The share of the animation spent counting. The winner is not shown until the count is over.
const COUNTING: f32 = 0.7;
const DUSK: Sky = Sky(Rgb(0x35225a), Rgb(0xc0683a));
/// The pixels of the smallest portraits, each way.
const SMALL_PORTRAIT: i32 = 10;
/// The narrowest and the widest picture of a moment.
const LEAST_MOMENT_COLUMNS: u16 = 13;
const MOST_MOMENT_COLUMNS: u16 = 30;
const MOMENT_PICTURE_ROWS: u16 = 10;
/// The columns of a player's names and total, which leave the rest to a bar.
const BESIDE_BAR_COLUMNS: u16 = 40;

pub(super) fn pages(game: &Lion) -> Vec<(EndPage, &'static str)> {
    let journey = (!game.retelling().is_empty()).then_some((EndPage::Story(0), "see journey"));
    let points = (game.race.round > 0 && game.scoring() == Scoring::Points)
        .then_some((EndPage::Figures, "see points"));
    journey.into_iter().chain(points).collect()
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, pack_art: PackArt, finish: &EndScene<Lion>) {
    let game = finish.game;
    match finish.page {
        EndPage::Result => draw_result(canvas, area, pack_art, finish),
        EndPage::Story(_) => draw_journey(canvas, area, pack_art, game),
        EndPage::Figures => draw_paragraphs(canvas, area, |width| tallies(game, width)),
    }
}

fn draw_result(canvas: &mut Canvas, area: Rect, pack_art: PackArt, finish: &EndScene<Lion>) {
    let game = finish.game;
    // Only traits have to be counted. A score in stars has been in view all along.
    let is_counted = finish.progress >= COUNTING || game.scoring() != Scoring::Points;
    let seats = if is_counted {
        game.placings()
    } else {
        game.seats().collect()
    };
    let is_crowned = |seat: &Seat| is_counted && !finish.resigned && game.standings()[seat.0].won;
    let (winners, others): (Vec<Seat>, Vec<Seat>) = seats.iter().copied().partition(is_crowned);

    let mut banner = finish.banner("");
    match &winners[..] {
        _ if !is_counted => {
            (banner.ink, banner.headline) = (Ink::Text, "Counting the points".into())
        }
        [_, ..] if game.is_together() => {
            banner.detail = std::mem::replace(&mut banner.headline, "You all win!".into());
        }
        &[winner] => {
            banner.headline = format!("{} is the new {}!", game.name(winner), game.theme().prize)
        }
        _ => {}
    }
    if game.race.round > 0 && !game.is_together() {
        let score = |&seat: &Seat| {
            let points = game.race.runners()[seat.0].stats.points;
            let total = between(
                points,
                game.worth(seat),
                stretch(finish.progress, 0.0, COUNTING),
            );
            Ink::Text.span(format!(
                " {}: {} ",
                game.name(seat),
                game.score_in_words(total)
            ))
        };
        banner.facts = seats.iter().map(score).collect();
    }
    let [picture, _] = banner.draw(canvas, area);

    let mut bitmap = Bitmap::over(picture, canvas.look);
    let sky = if is_counted && winners.is_empty() {
        Sky::NIGHT
    } else {
        DUSK
    };
    bitmap.gradient(0..bitmap.height(), sky.0, sky.1);
    if is_counted {
        finish.scatter_confetti(&mut bitmap);
    }
    if is_counted && game.is_together() && winners.is_empty() && !finish.resigned {
        let [width, height] = [bitmap.width(), bitmap.height()];
        pack_art
            .figure("storm")
            .stand(&mut bitmap, width / 2, height / 2, [width, height / 2]);
        bitmap.draw(canvas);
        bitmap = Bitmap::over({ picture }.take_bottom(picture.height / 2), canvas.look);
    }
    let portraits = |seats: &[Seat]| -> Vec<Figure> {
        seats
            .iter()
            .map(|&seat| pack_art.portrait(game, seat))
            .collect()
    };
    paint_line_up(
        &mut bitmap,
        &portraits(&winners),
        &portraits(&others),
        pack_art.figure("crown"),
    );
    bitmap.draw(canvas);
}

/// Stands the winners in the middle with their crowns on, and smaller beside them as many of the
/// others as there is room for.
fn paint_line_up(bitmap: &mut Bitmap, winners: &[Figure], others: &[Figure], crown: Figure) {
    let [width, height] = [bitmap.width(), bitmap.height()];
    let (middle, beside) = if winners.is_empty() {
        (others, winners)
    } else {
        (winners, others)
    };
    let pitch = width / middle.len().max(1) as i32;
    let crown_room = [height / 2; 2].map(|side| side.min(pitch).max(SMALL_PORTRAIT));
    let crown_rise = if winners.is_empty() {
        0
    } else {
        crown.size(crown_room[0], crown_room[1])[1] * 3 / 5
    };
    let room = [pitch - 1, height - crown_rise];
    let widest = middle
        .iter()
        .map(|figure| figure.size(room[0], room[1])[0])
        .max()
        .unwrap_or(0);
    let pitch = pitch.min(widest + 2);
    let span = pitch * middle.len() as i32;
    for (place, figure) in (0..).zip(middle) {
        let x = (width - span + pitch) / 2 + place * pitch;
        figure.stand(bitmap, x, height, room);
        if crown_rise > 0 {
            let head = height - figure.size(room[0], room[1])[1];
            let foot = head - crown_rise + crown.size(crown_room[0], crown_room[1])[1];
            crown.stand(bitmap, x, foot, crown_room);
        }
    }
    let side = (height / 2)
        .min((width - span) / 2 / beside.len().div_ceil(2).max(1) as i32 - 1)
        .max(SMALL_PORTRAIT);
    for (place, figure) in (0..).zip(beside) {
        let reach = span / 2 + (place / 2 + 1) * (side + 1);
        if reach <= width / 2 {
            let direction = if place % 2 == 0 { 1 } else { -1 };
            figure.stand(
                bitmap,
                width / 2 + direction * (reach - side / 2 - 1),
                height,
                [side; 2],
            );
        }
    }
}

/// Draws the journey's best moments side by side, or one below another in a narrow window.
fn draw_journey(canvas: &mut Canvas, area: Rect, pack_art: PackArt, game: &Lion) {
    let moments = game.retelling().into_iter().enumerate();
    let cards: Vec<Card> = moments
        .map(|(order, moment)| Card {
            figures: figures(game, pack_art, &moment.event),
            sky: pack_art.land(order).1,
            headline: Span::default(),
            text: moment.text,
            effects: Vec::new(),
        })
        .collect();
    let count = cards.len() as u16;
    let area = area
        .pad(canvas.size.margin(), 0)
        .middle(count * (MOST_MOMENT_COLUMNS + 1), area.height);
    let width = area
        .columns_apart(cards.len(), 1)
        .first()
        .map_or(0, |column| column.width);
    if width < LEAST_MOMENT_COLUMNS {
        let rows = area.layout_vec(&Layout::vertical(vec![Fill(1); cards.len()]));
        for (card, place) in cards.iter().zip(rows) {
            card.draw_wide(canvas, place);
        }
        return;
    }
    let rows = cards
        .iter()
        .map(|card| card.tall_rows(width))
        .max()
        .unwrap_or(0)
        + 2;
    let area = area.middle(area.width, MOMENT_PICTURE_ROWS + rows);
    for (card, place) in cards.iter().zip(area.columns_apart(cards.len(), 1)) {
        card.draw_tall(canvas, place, rows);
    }
}

/// Each player's total, with the points and the traits that make it, and then the rate.
fn tallies(game: &Lion, width: u16) -> Vec<Vec<Line<'static>>> {
    let (theme, rate) = (game.theme(), game.course.tuning.rate());
    let best = game.worth(game.placings()[0]).max(1);
    let tally = |seat: Seat| {
        let (ink, total) = (SEAT_INKS[seat.0], game.worth(seat));
        let stats = game.race.runners()[seat.0].stats;
        let lion = game
            .character(seat)
            .map(|lion| format!(" as {}", lion.name))
            .unwrap_or_default();
        let mut top = Line::from(vec![
            ink.bold(game.name(seat).to_owned()),
            Ink::Dim.span(lion),
        ]);
        let figure = format!(" {:>7}", commas(total));
        let spare = width.saturating_sub((top.width() + figure.len()) as u16);
        let bar_columns = width.saturating_sub(BESIDE_BAR_COLUMNS).min(spare);
        top.push_span(" ".repeat((spare - bar_columns).into()));
        top.extend(bar(bar_columns, total, total, best, ink));
        top.push_span(ink.bold(figure));

        let mut sums =
            vec![Ink::Text.span(format!("{} {}", commas(stats.points), theme.short_points()))];
        sums.extend(Trait::ALL.into_iter().zip(TRAIT_INKS).map(|(which, ink)| {
            let points = stats.get(which) / Trait::LOT * rate;
            ink.span(format!("+{} {}", commas(points), theme.trait_name(which)))
        }));
        [vec![top], flow(&sums, width)].concat()
    };
    let rule = format!(
        "Each full {} of a trait becomes {} {}.",
        Trait::LOT,
        commas(rate),
        theme.points
    );
    let mut paragraphs: Vec<Vec<Line>> = game.placings().into_iter().map(tally).collect();
    paragraphs.push(wrapped(Ink::Dim.span(rule), width));
    paragraphs
}
