//! Draws cards, which show an event as a picture with a few words.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{Figure, Sky, figures_on_sky};
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::look::Ink;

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

/// Arranges spans into lines of at most `width` columns, without splitting any span.
pub(crate) fn flow(spans: &[Span<'static>], width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for span in spans {
        match lines
            .last_mut()
            .filter(|line| line.width() + 2 + span.width() <= width.into())
        {
            Some(line) => line.spans.extend([Span::raw("  "), span.clone()]),
            None => lines.push(span.clone().into()),
        }
    }
    lines
}

/// A narrow card gives up its padding before it cuts a figure.
fn side_padding(width: u16) -> u16 {
    match width {
        ..16 => 0,
        16..24 => 1,
        _ => 2,
    }
}

impl Card<'_> {
    fn lines(&self, width: u16) -> [Vec<Line<'static>>; 3] {
        let styled = |text: &str, like: &Span| -> Vec<Line<'static>> {
            let lines = wrap(text, width)
                .into_iter()
                .filter(|line| !line.is_empty());
            lines
                .map(|line| Span::styled(line, like.style).into())
                .collect()
        };
        [
            styled(&self.headline.content, &self.headline),
            styled(&self.text, &Ink::Text.span("")),
            flow(&self.effects, width),
        ]
    }

    /// The rows that the card's words take at a width.
    pub(crate) fn rows(&self, width: u16) -> u16 {
        self.lines(width).iter().map(Vec::len).sum::<usize>() as u16
    }

    fn write(&self, canvas: &mut Canvas, mut area: Rect) {
        let spare = area.height.saturating_sub(self.rows(area.width));
        let [headline, text, effects] = self.lines(area.width);
        let gap = u16::from(spare >= 3);
        area.take_top((spare - 2 * gap) / 2);
        // If space is short, the text is cut so that the effects still show.
        let room = usize::from(area.height).saturating_sub(headline.len() + effects.len());
        for part in [headline, text.into_iter().take(room).collect(), effects]
            .into_iter()
            .filter(|part| !part.is_empty())
        {
            for line in part {
                canvas.line(area.take_top(1), line);
            }
            area.take_top(gap);
        }
    }

    /// Draws the card with its picture on the left, as large as the words allow.
    pub(crate) fn draw_wide(&self, canvas: &mut Canvas, mut area: Rect) {
        canvas.tint(area, Ink::Panel);
        let width_at = |tall: i32| {
            self.figures
                .iter()
                .map(|figure| figure.size(area.width.into(), tall)[0] as u16)
                .sum::<u16>()
        };
        let leaves_room = |&picture: &u16| {
            let text = area.width.saturating_sub(picture + 4);
            text >= MIN_TEXT_WIDTH && self.rows(text) <= area.height
        };
        let widths = (1..=2 * i32::from(area.height))
            .rev()
            .map(width_at)
            .filter(|&width| width > 0);
        if let Some(picture) = widths.into_iter().find(leaves_room) {
            figures_on_sky(canvas, area.take_left(picture + 2), self.sky, &self.figures);
        }
        self.write(canvas, area.pad(1, 0));
    }

    /// The rows that the words take under the picture, in a card of this width.
    pub(crate) fn tall_rows(&self, width: u16) -> u16 {
        self.rows(width.saturating_sub(2 * side_padding(width)))
    }

    /// Draws the card with its picture on top, and `rows` rows of words below.
    pub(crate) fn draw_tall(&self, canvas: &mut Canvas, mut area: Rect, rows: u16) {
        canvas.tint(area, Ink::Panel);
        let has_spare_rows = rows >= self.tall_rows(area.width) + 2;
        self.write(
            canvas,
            area.take_bottom(rows)
                .pad(side_padding(area.width), has_spare_rows.into()),
        );
        figures_on_sky(canvas, area, self.sky, &self.figures);
    }
}
