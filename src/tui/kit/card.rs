//! Draws cards, which show an event as a picture with a few words.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Figure, Sky, figures_on_sky};
use crate::tui::canvas::{Canvas, Cut, wrapped};
use crate::tui::look::Ink;

const PICTURE_MARGIN: u16 = 1;
/// A card that is narrower than this has less padding.
const ROOMY_WIDTH: u16 = 24;

/// The fewest columns that a card's words get beside its picture.
const MIN_TEXT_WIDTH: u16 = 22;

/// A panel that shows an event: a picture, a headline, some text and the event's effects.
#[derive(Clone)]
pub(crate) struct Card<'a> {
    pub figures: Vec<Figure<'a>>,
    pub sky: Sky,
    pub headline: Span<'static>,
    pub text: String,
    pub effects: Vec<Span<'static>>,
}

/// Arranges entries into centred lines of at most `width` columns, without splitting any entry.
pub(crate) fn side_by_side(
    entries: &[Line<'static>],
    gap: usize,
    width: u16,
) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for entry in entries {
        match lines
            .last_mut()
            .filter(|line| line.width() + gap + entry.width() <= width.into())
        {
            Some(line) => line.extend(
                [Span::raw(" ".repeat(gap))]
                    .into_iter()
                    .chain(entry.clone()),
            ),
            None => lines.push(entry.clone().centered()),
        }
    }
    lines
}

/// The same for spans, from the left.
pub(crate) fn flow(spans: &[Span<'static>], width: u16) -> Vec<Line<'static>> {
    let entries: Vec<Line> = spans.iter().cloned().map(Line::from).collect();
    side_by_side(&entries, 2, width)
        .into_iter()
        .map(Line::left_aligned)
        .collect()
}

/// The columns between a card's words and its sides.
fn side_padding(width: u16) -> u16 {
    if width < ROOMY_WIDTH { 1 } else { 2 }
}

impl Card<'_> {
    /// The headline, the text and the effects, leaving out any that is empty.
    fn parts(&self, width: u16) -> Vec<Vec<Line<'static>>> {
        let mut parts = vec![
            wrapped(self.headline.clone(), width),
            wrapped(Ink::Text.span(&self.text), width),
            flow(&self.effects, width),
        ];
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// The card's words at a width.
    pub(crate) fn lines(&self, width: u16) -> Vec<Line<'static>> {
        self.parts(width).concat()
    }

    pub(crate) fn rows(&self, width: u16) -> u16 {
        self.lines(width).len() as u16
    }

    fn write(&self, canvas: &mut Canvas, area: Rect) {
        canvas.paragraphs(area, 1, |width| self.parts(width));
    }

    /// Draws the card with its picture on the left, as large as the words allow.
    pub(crate) fn draw_wide(&self, canvas: &mut Canvas, mut area: Rect) {
        canvas.tint(area, Ink::Panel);
        let leaves_room = |&picture: &u16| {
            let text = area.width.saturating_sub(picture + 2 * PICTURE_MARGIN + 2);
            picture > 0 && text >= MIN_TEXT_WIDTH && self.rows(text) <= area.height
        };
        // The first figure alone is better than no picture.
        let picture = (1..=self.figures.len()).rev().find_map(|shown| {
            let width_at = |tall: i32| {
                let sizes = self.figures[..shown]
                    .iter()
                    .map(|figure| figure.size(area.width.into(), tall));
                sizes.map(|[width, _]| width as u16).sum::<u16>()
            };
            (1..=2 * i32::from(area.height))
                .rev()
                .map(width_at)
                .find(leaves_room)
        });
        if let Some(picture) = picture {
            let place = area.take_left(picture + 2 * PICTURE_MARGIN);
            figures_on_sky(canvas, place, self.sky, &self.figures);
        }
        let is_roomy = self.rows(area.width.saturating_sub(4)) + 2 <= area.height;
        self.write(
            canvas,
            area.pad(
                if is_roomy {
                    side_padding(area.width)
                } else {
                    1
                },
                0,
            ),
        );
    }

    /// The rows that the words take under the picture, in a card of this width.
    pub(crate) fn tall_rows(&self, width: u16) -> u16 {
        self.rows(width.saturating_sub(2 * side_padding(width)))
    }

    /// Draws the card with its picture on top, if that fits, and at least `rows` rows of words.
    pub(crate) fn draw_tall(&self, canvas: &mut Canvas, area: Rect, rows: u16) {
        canvas.tint(area, Ink::Panel);
        let needed = self.tall_rows(area.width);
        let mut picture = area;
        let mut words = picture.take_bottom(rows.max(needed));
        if self
            .figures
            .first()
            .is_some_and(|figure| figure.fits(picture))
        {
            figures_on_sky(canvas, picture, self.sky, &self.figures);
        } else {
            words = area;
        }
        self.write(canvas, words.pad(side_padding(area.width), 0));
    }
}
