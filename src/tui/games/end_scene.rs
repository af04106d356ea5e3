//! The data and the banner that every game uses to draw its ending.

use ratatui::layout::Rect;

use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::kit::{Art, Figure, Sky, figures_on_sky, headline};
use crate::tui::look::Ink;

/// What a game's UI needs to draw one frame of the ending.
pub(crate) struct EndScene<'a, G> {
    pub game: &'a G,
    pub headline: String,
    /// Whether a person won.
    pub won: bool,
    pub resigned: bool,
    /// How far the ending's animation has come, from 0 to 1.
    pub progress: f32,
}

/// The main panel of an ending: a picture, a title in large type, and a few lines.
pub(super) struct Banner<'a> {
    pub figures: Vec<Figure<'a>>,
    pub sky: Sky,
    pub title: String,
    /// The ink of the title, and of the first line.
    pub ink: Ink,
    pub lines: Vec<(Ink, String)>,
}

impl<G> EndScene<'_, G> {
    /// A banner with a trophy or a rain cloud, whose lines are the headline and then `more`.
    pub(super) fn banner(&self, title: impl Into<String>, more: Vec<String>) -> Banner<'static> {
        let ink = if self.won { Ink::Accent } else { Ink::Text };
        let mut lines = vec![(ink, self.headline.clone())];
        lines.extend(more.into_iter().map(|line| (Ink::Dim, line)));
        Banner {
            figures: vec![Art::Parlour.figure(if self.won { "won" } else { "lost" })],
            sky: if self.won { Sky::GOOD } else { Sky::DAY },
            title: title.into(),
            ink,
            lines,
        }
    }
}

impl Banner<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        // The picture shrinks, or is left out, until the words fit.
        let share = [35, 28, 0].map(|percent| area.width * percent / 100);
        let fits =
            |picture: &u16| self.lines_at(area.width - picture - 4).len() < area.height.into();
        figures_on_sky(
            canvas,
            area.take_left(share.into_iter().find(fits).unwrap_or(0)),
            self.sky,
            &self.figures,
        );
        self.write(canvas, area);
    }

    /// Draws the banner with its picture above the words.
    pub(super) fn draw_tall(&self, canvas: &mut Canvas, mut area: Rect) {
        let words = self.lines_at(area.width.saturating_sub(4)).len() as u16;
        self.write(
            canvas,
            area.take_bottom(words + area.height.saturating_sub(words) * 2 / 5),
        );
        figures_on_sky(canvas, area, self.sky, &self.figures);
    }

    fn lines_at(&self, width: u16) -> Vec<(Ink, String)> {
        let wrapped = |(ink, text): &(Ink, String)| {
            wrap(text, width)
                .into_iter()
                .map(|line| (*ink, line))
                .collect::<Vec<_>>()
        };
        self.lines.iter().flat_map(wrapped).collect()
    }

    fn write(&self, canvas: &mut Canvas, area: Rect) {
        canvas.tint(area, Ink::Panel);
        let mut area = area.pad(2, 0);
        let lines = self.lines_at(area.width);
        let spare = area.height.saturating_sub(lines.len() as u16);
        area.take_bottom(spare / 5);
        let words = area.take_bottom(lines.len() as u16);
        headline(canvas, area.pad(0, spare / 8), &self.title, self.ink);
        for (row, (ink, line)) in words.rows().zip(lines) {
            canvas.centre(
                row,
                if ink == self.ink {
                    ink.bold(line)
                } else {
                    ink.span(line)
                },
            );
        }
    }
}
