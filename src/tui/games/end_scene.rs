//! What every game's ending is drawn from, and the pages that several games share.

use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::tui::canvas::{Canvas, Cut, centred, wrap};
use crate::tui::kit::motion::confetti;
use crate::tui::kit::{Art, Bitmap, Lettering, Sky, flow, headline};
use crate::tui::look::Ink;
use crate::tui::size::{Scale, Size};

/// The widest that sentences are set.
const TEXT_COLUMNS: u16 = 76;

/// A page of an ending that the game draws itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndPage {
    Result,
    /// One page of the story, counted from 0.
    Story(usize),
    Figures,
}

/// What a game's UI needs to draw one frame of the ending.
pub(crate) struct EndScene<'a, G> {
    pub game: &'a G,
    pub page: EndPage,
    pub headline: String,
    /// Whether a person won.
    pub won: bool,
    pub resigned: bool,
    /// How far the first page's animation has come, from 0 to 1.
    pub progress: f32,
}

/// The first page of an ending: a picture across the window, a title, and a line or two.
pub(super) struct Banner {
    /// For large type. It may be empty.
    pub title: String,
    pub ink: Ink,
    pub headline: String,
    pub detail: String,
    /// Such as each player's score.
    pub facts: Vec<Span<'static>>,
    /// The rows that the game wants under the words.
    pub foot_rows: u16,
}

/// The most rows of a banner's parts.
struct Metrics {
    picture_rows: u16,
    title_rows: u16,
}

impl Metrics {
    /// The rows of the smallest pictures that endings have.
    const LEAST_PICTURE_ROWS: u16 = 7;

    fn of(size: Size) -> Self {
        let (picture_rows, title_rows) = match size.scale() {
            Scale::Narrow => (14, 3),
            Scale::Compact => (10, 3),
            Scale::Regular => (14, 3),
            Scale::Large => (17, 4),
            Scale::Huge => (23, 6),
        };
        Self {
            picture_rows,
            title_rows,
        }
    }
}

impl<G> EndScene<'_, G> {
    pub(super) fn banner(&self, title: impl Into<String>) -> Banner {
        Banner {
            title: title.into(),
            ink: if self.won { Ink::Yellow } else { Ink::Text },
            headline: self.headline.clone(),
            detail: String::new(),
            facts: Vec::new(),
            foot_rows: 0,
        }
    }

    /// Draws a trophy under confetti, or a rain cloud.
    pub(super) fn draw_trophy(&self, canvas: &mut Canvas, area: Rect) {
        let (name, sky) = if self.won {
            ("won", Sky::GOOD)
        } else {
            ("lost", Sky::DAY)
        };
        let mut bitmap = Bitmap::over(area, canvas.look);
        let [width, height] = [bitmap.width(), bitmap.height()];
        bitmap.gradient(0..height, sky.0, sky.1);
        self.scatter_confetti(&mut bitmap);
        Art::Parlour
            .figure(name)
            .stand(&mut bitmap, width / 2, height, [width, height]);
        bitmap.draw(canvas);
    }

    pub(super) fn scatter_confetti(&self, bitmap: &mut Bitmap) {
        if self.won {
            confetti(bitmap, self.progress);
        }
    }
}

impl Banner {
    fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let facts = flow(&self.facts, width).into_iter().map(Line::centered);
        let mut lines = centred(self.ink.bold(&self.headline), width);
        lines.extend(centred(Ink::Text.span(&self.detail), width));
        lines.extend(facts);
        lines
    }

    /// Draws the words, and returns the places of the picture and of the foot. The picture's is
    /// empty where the words need its rows.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) -> [Rect; 2] {
        let metrics = Metrics::of(canvas.size);
        let inner = area.pad(canvas.size.margin(), 0);
        let text_rows = self.lines(inner.width.min(TEXT_COLUMNS)).len() as u16;
        let is_large = canvas.look.has_large_type()
            && Lettering::fitting(
                &self.title,
                inner.width.into(),
                2 * i32::from(metrics.title_rows),
            )
            .is_some();
        let title_rows = match self.title.as_str() {
            "" => 0,
            _ if is_large => metrics.title_rows,
            title => wrap(title, inner.width).len() as u16,
        };
        let words = 1 + title_rows + text_rows + self.foot_rows;
        let picture_rows = Some(area.height.saturating_sub(words).min(metrics.picture_rows))
            .filter(|&rows| rows >= Metrics::LEAST_PICTURE_ROWS)
            .unwrap_or(0);
        let gap = u16::from(area.height >= picture_rows + words + 2);
        let rows = [
            picture_rows,
            1,
            title_rows,
            gap.min(title_rows),
            text_rows,
            gap.min(self.foot_rows),
            self.foot_rows,
        ];
        let [picture, _, title, _, text, _, foot] =
            area.layout(&Layout::vertical(rows).flex(Flex::Center));
        headline(
            canvas,
            title.pad(canvas.size.margin(), 0),
            &self.title,
            self.ink,
        );
        let text = text
            .pad(canvas.size.margin(), 0)
            .middle(TEXT_COLUMNS, text.height);
        canvas.pages(text, |width| self.lines(width));
        [picture, foot]
    }
}

/// Draws paragraphs in the middle of a page, with gaps between them where there is room.
pub(super) fn draw_paragraphs(
    canvas: &mut Canvas,
    area: Rect,
    paragraphs: impl Fn(u16) -> Vec<Vec<Line<'static>>>,
) {
    let area = area
        .pad(canvas.size.margin(), 0)
        .middle(TEXT_COLUMNS, area.height);
    canvas.paragraphs(area, 0, paragraphs);
}

/// Draws sentences, such as how each round went, in the middle of a page.
pub(super) fn draw_sentences(canvas: &mut Canvas, area: Rect, sentences: &[String]) {
    draw_paragraphs(canvas, area, |width| {
        sentences
            .iter()
            .map(|sentence| centred(Ink::Text.span(sentence), width))
            .collect()
    });
}
