//! Large type. Text that it has no letters for is drawn as ordinary bold text.

use ratatui::layout::Rect;

use super::{Art, Bitmap, Placement};
use crate::content::Drawing;
use crate::text::capital;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::look::{Ink, Rgb};

/// One size of type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lettering {
    /// Of the drawings, in pixels.
    drawn: usize,
    scale: usize,
}

impl Lettering {
    /// The largest first.
    pub(crate) const ALL: [Self; 6] = [
        Self::new(12, 3),
        Self::new(12, 2),
        Self::new(7, 2),
        Self::new(12, 1),
        Self::new(7, 1),
        Self::new(5, 1),
    ];

    const fn new(drawn: usize, scale: usize) -> Self {
        Self { drawn, scale }
    }

    /// The largest in which a text fits so many pixels.
    pub(crate) fn fitting(text: &str, width: i32, height: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|size| {
            size.height() <= height && size.width(text).is_some_and(|wide| wide <= width)
        })
    }

    pub(crate) fn height(self) -> i32 {
        (self.drawn * self.scale) as i32
    }

    fn glyph(self, character: char) -> Option<&'static Drawing> {
        Art::Typeface.sheet().get(capital(character).encode_utf8(&mut [0; 4]))?.fitting(
            usize::MAX,
            self.drawn,
            0,
        )
    }

    fn gap(self) -> i32 {
        self.scale as i32
    }

    fn advance(self, character: char) -> Option<i32> {
        let width = if character == ' ' { self.drawn / 3 } else { self.glyph(character)?.width };
        Some((width * self.scale) as i32 + self.gap())
    }

    /// In pixels. `None` if a character has no letter.
    pub(crate) fn width(self, text: &str) -> Option<i32> {
        text.chars()
            .map(|character| self.advance(character))
            .sum::<Option<i32>>()
            .map(|width| width - self.gap())
    }

    /// Centred on a pixel.
    pub(crate) fn write(self, bitmap: &mut Bitmap, middle: [i32; 2], text: &str, tint: Rgb) {
        let mut x = middle[0] - self.width(text).unwrap_or(0) / 2;
        for character in text.chars() {
            if let Some(glyph) = self.glyph(character) {
                bitmap.stamp(
                    glyph,
                    x,
                    middle[1] - (self.height() + 1) / 2,
                    Placement { scale: self.scale, tint, ..Placement::default() },
                );
            }
            x += self.advance(character).unwrap_or(0);
        }
    }
}

/// As large as fits, in the middle of the area.
pub(crate) fn headline(canvas: &mut Canvas, area: Rect, text: &str, ink: Ink) {
    let mut bitmap = Bitmap::over(area, canvas.look);
    let [width, height] = [bitmap.width(), bitmap.height()];
    match Lettering::fitting(text, width, height).filter(|_| canvas.look.has_large_type()) {
        Some(size) => {
            size.write(&mut bitmap, [width / 2, height / 2], text, canvas.text_shade(ink));
            bitmap.draw(canvas);
        }
        None => {
            let lines = wrap(text, area.width);
            for (row, line) in area.middle(area.width, lines.len() as u16).rows().zip(lines) {
                canvas.centre(row, ink.bold(line));
            }
        }
    }
}
