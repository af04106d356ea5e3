//! Draws text in large pixel letters, or in ordinary bold where those cannot be used.

use ratatui::layout::Rect;

use super::{Art, Bitmap, Placement};
use crate::content::Drawing;
use crate::text::capital;
use crate::tui::canvas::{Canvas, centred};
use crate::tui::look::{Ink, Rgb};

/// One size of large pixel letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lettering {
    /// The height of a glyph before scaling, in pixels.
    glyph_height: usize,
    scale: usize,
}

impl Lettering {
    /// Every size, the largest first.
    pub(crate) const ALL: [Self; 6] = [
        Self::new(12, 3),
        Self::new(12, 2),
        Self::new(7, 2),
        Self::new(12, 1),
        Self::new(7, 1),
        Self::new(5, 1),
    ];

    const fn new(glyph_height: usize, scale: usize) -> Self {
        Self {
            glyph_height,
            scale,
        }
    }

    /// The largest size in which the text fits a width and height in pixels.
    pub(crate) fn fitting(text: &str, width: i32, height: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|size| {
            size.height() <= height && size.width(text).is_some_and(|wide| wide <= width)
        })
    }

    pub(crate) fn height(self) -> i32 {
        (self.glyph_height * self.scale) as i32
    }

    fn glyph(self, character: char) -> Option<&'static Drawing> {
        Art::Typeface
            .sheet()
            .get(capital(character).encode_utf8(&mut [0; 4]))?
            .fitting(usize::MAX, self.glyph_height, 0)
    }

    fn gap(self) -> i32 {
        self.scale as i32
    }

    fn advance(self, character: char) -> Option<i32> {
        let width = if character == ' ' {
            self.glyph_height / 3
        } else {
            self.glyph(character)?.width
        };
        Some((width * self.scale) as i32 + self.gap())
    }

    /// The text's width in pixels. `None` if a character has no glyph.
    pub(crate) fn width(self, text: &str) -> Option<i32> {
        text.chars()
            .map(|character| self.advance(character))
            .sum::<Option<i32>>()
            .map(|width| width - self.gap())
    }

    /// Draws the text centred on the pixel at `middle`.
    pub(crate) fn write(self, bitmap: &mut Bitmap, middle: [i32; 2], text: &str, tint: Rgb) {
        let mut x = middle[0] - self.width(text).unwrap_or(0) / 2;
        for character in text.chars() {
            if let Some(glyph) = self.glyph(character) {
                bitmap.stamp(
                    glyph,
                    x,
                    middle[1] - (self.height() + 1) / 2,
                    Placement {
                        scale: self.scale,
                        tint,
                        ..Placement::default()
                    },
                );
            }
            x += self.advance(character).unwrap_or(0);
        }
    }
}

/// Draws text as large as fits, in the middle of the area.
pub(crate) fn headline(canvas: &mut Canvas, area: Rect, text: &str, ink: Ink) {
    let lettering = Lettering::fitting(text, area.width.into(), 2 * i32::from(area.height));
    headline_in(canvas, area, text, ink, lettering);
}

/// The same in a size that the caller has chosen. `None` is ordinary bold.
pub(crate) fn headline_in(
    canvas: &mut Canvas,
    area: Rect,
    text: &str,
    ink: Ink,
    lettering: Option<Lettering>,
) {
    let Some(lettering) = lettering.filter(|_| canvas.look.has_large_type()) else {
        return canvas.lines_in_middle(area, centred(ink.bold(text), area.width));
    };
    let mut bitmap = Bitmap::over(area, canvas.look);
    let middle = [bitmap.width() / 2, bitmap.height() / 2];
    lettering.write(&mut bitmap, middle, text, canvas.text_shade(ink));
    bitmap.draw(canvas);
    canvas.report_large_type(text);
}
