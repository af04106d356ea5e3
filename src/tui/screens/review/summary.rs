//! Draws the first page of a review: what went well, and one thing to learn.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::assets::Picture;
use crate::engine::Review;
use crate::menus::review::NO_MISTAKE;
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::kit::art;
use crate::tui::look::Ink;

const COLUMNS: u16 = 60;
const PICTURE_ROWS: u16 = 8;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, review: &Review, picture: Picture) {
    let mut area = area
        .pad(canvas.size.margin(), 0)
        .middle(COLUMNS, area.height);
    let rows = paragraphs(review, area.width).join(&Line::default()).len() as u16;
    if PICTURE_ROWS + 1 + rows < area.height {
        area = area.middle(area.width, PICTURE_ROWS + 1 + rows);
        art(canvas, area.take_top(PICTURE_ROWS), picture);
        area.take_top(1);
    }
    canvas.paragraphs(area, 0, |width| paragraphs(review, width));
}

fn paragraphs(review: &Review, width: u16) -> Vec<Vec<Line<'static>>> {
    let part = |ink: Ink, heading: &'static str, sentences: &[String]| {
        let heading = wrapped(ink.bold(heading), width);
        [heading, wrapped(Ink::Text.span(sentences.join(" ")), width)].concat()
    };
    let praise = review.praise(|made| &made.moment);
    let mut parts: Vec<Vec<Line>> = Vec::new();
    if !praise.is_empty() {
        parts.push(part(Ink::Good, "★ What went well", &praise));
    }
    parts.push(match review.main_lesson(|made| &made.moment) {
        Some(lesson) => part(Ink::Yellow, "● One thing to learn", &lesson),
        None => wrapped(Ink::Good.span(NO_MISTAKE), width),
    });
    parts
}
