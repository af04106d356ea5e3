//! The pages that end every ending: how the rival did, and what the playground has gained.

use std::cmp::Ordering;

use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::session::{Aftermath, RivalResult};
use crate::tui::canvas::{Canvas, Cut, centred};
use crate::tui::kit::{Art, Figure, Sky, figures_on_sky, portrait};
use crate::tui::look::Ink;

const COLUMNS: u16 = 64;
/// The rows of the large portraits and things, and of the small ones.
const PICTURE_ROWS: [u16; 2] = [10, 5];

/// Draws a picture above its words, in the middle of the page.
fn draw_page(canvas: &mut Canvas, area: Rect, sky: Sky, figures: &[Figure], texts: &[Span]) {
    let area = area
        .pad(canvas.size.margin(), 0)
        .middle(COLUMNS, area.height);
    let paragraphs: Vec<Vec<Line>> = texts
        .iter()
        .map(|text| centred(text.clone(), area.width))
        .collect();
    let lines = paragraphs.join(&Line::default());
    let text_rows = lines.len() as u16;
    let picture_rows = PICTURE_ROWS
        .into_iter()
        .find(|rows| rows + 1 + text_rows <= area.height)
        .unwrap_or(0);
    let layout = Layout::vertical([picture_rows, text_rows])
        .spacing(1)
        .flex(Flex::Center);
    let [picture, mut words] = area.layout(&layout);
    figures_on_sky(canvas, picture, sky, figures);
    canvas.lines(&mut words, lines);
}

pub(super) fn draw_rival(canvas: &mut Canvas, area: Rect, result: &RivalResult) {
    let (ink, sky) = match result.outcome {
        Ordering::Greater => (Ink::Good, Sky::GOOD),
        Ordering::Equal | Ordering::Less => (Ink::Text, Sky::DAY),
    };
    let texts = [
        ink.bold(result.verdict()),
        Ink::Text.span(result.results.join("\n")),
        Ink::Yellow.span(format!("\"{}\"", result.remark)),
    ];
    draw_page(
        canvas,
        area,
        sky,
        &[portrait(result.rival, result.outcome)],
        &texts,
    );
}

pub(super) fn draw_earned(canvas: &mut Canvas, area: Rect, aftermath: &Aftermath) {
    let figures = Vec::from_iter(
        aftermath
            .new_thing
            .map(|thing| Art::Playground.figure(&thing.id)),
    );
    let mut news = aftermath.playground_news().into_iter();
    let mut texts = Vec::from_iter(news.next().map(|first| Ink::Yellow.bold(first)));
    texts.extend(news.map(|more| Ink::Text.span(more)));
    draw_page(canvas, area, Sky::DAY, &figures, &texts);
}
