//! Loads the built-in sprite sheets, and draws sprites to fit an area.

use std::cmp::Ordering;
use std::sync::LazyLock;

use ratatui::layout::Rect;

use super::{Bitmap, Placement};
use crate::assets::{self, Picture};
use crate::content::{Sprite, SpriteSheet};
use crate::engine::Rival;
use crate::tui::canvas::{Canvas, Flaw};
use crate::tui::look::Rgb;

/// One of the built-in sprite sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Art {
    Title,
    Playground,
    Faces,
    Covers,
    Typeface,
    Parlour,
    Campus,
    Savannah,
    Undersea,
    Neutral,
}

impl Art {
    /// A sheet is parsed when it is first used.
    pub(crate) fn sheet(self) -> &'static SpriteSheet {
        macro_rules! sheet {
            ($text:ident) => {{
                static SHEET: LazyLock<SpriteSheet> = LazyLock::new(|| {
                    SpriteSheet::parse(assets::$text).expect("the built-in art is valid")
                });
                &SHEET
            }};
        }
        match self {
            Self::Title => sheet!(TITLE_ART),
            Self::Playground => sheet!(PLAYGROUND_ART),
            Self::Faces => sheet!(FACE_ART),
            Self::Covers => sheet!(COVER_ART),
            Self::Typeface => sheet!(TYPEFACE),
            Self::Parlour => sheet!(PARLOUR_ART),
            Self::Campus => sheet!(CAMPUS_ART),
            Self::Savannah => sheet!(SAVANNAH_ART),
            Self::Undersea => sheet!(UNDERSEA_ART),
            Self::Neutral => sheet!(NEUTRAL_ART),
        }
    }

    pub(crate) fn figure(self, name: &str) -> Figure<'static> {
        Figure::of(self.sheet().get(name))
    }
}

/// A sprite, with the frame, tint and mirroring to draw it in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Figure<'a> {
    pub sprite: Option<&'a Sprite>,
    pub frame: usize,
    pub stamp: Placement,
}

impl<'a> Figure<'a> {
    pub(crate) fn of(sprite: Option<&'a Sprite>) -> Self {
        Self {
            sprite,
            ..Self::default()
        }
    }

    pub(crate) fn frame(self, frame: usize) -> Self {
        Self { frame, ..self }
    }

    pub(crate) fn tinted(self, tint: Rgb) -> Self {
        Self {
            stamp: Placement { tint, ..self.stamp },
            ..self
        }
    }

    pub(crate) fn mirrored(self, mirrored: bool) -> Self {
        Self {
            stamp: Placement {
                mirrored,
                ..self.stamp
            },
            ..self
        }
    }

    /// The drawing that fits a size in pixels, and its scale. Only the largest is ever enlarged.
    fn fit(&self, width: i32, height: i32) -> Option<(&'a crate::content::Drawing, usize)> {
        let [width, height] = [width, height].map(|pixels| pixels.max(0) as usize);
        let drawing = self.sprite?.fitting(width, height, self.frame)?;
        let is_largest = self.sprite?.fitting(usize::MAX, usize::MAX, 0)?.width == drawing.width;
        let scale = (width / drawing.width).min(height / drawing.height());
        Some((drawing, if is_largest { scale.min(3) } else { 1 }))
    }

    /// The figure's width and height in pixels when fitted to a size. Zero if it does not fit.
    pub(crate) fn size(&self, width: i32, height: i32) -> [i32; 2] {
        let size = self
            .fit(width, height)
            .map(|(drawing, scale)| [drawing.width * scale, drawing.height() * scale]);
        size.unwrap_or_default().map(|pixels| pixels as i32)
    }

    /// Whether any size of the figure fits in an area.
    pub(crate) fn fits(&self, area: Rect) -> bool {
        self.fit(area.width.into(), 2 * i32::from(area.height))
            .is_some()
    }

    /// Draws the figure as large as fits `max_size`, centred on `middle` with its foot at `floor`.
    pub(crate) fn stand(&self, bitmap: &mut Bitmap, middle: i32, floor: i32, max_size: [i32; 2]) {
        if let Some((drawing, scale)) = self.fit(max_size[0], max_size[1]) {
            let [width, height] = self.size(max_size[0], max_size[1]);
            bitmap.stamp(
                drawing,
                middle - width / 2,
                floor - height,
                Placement {
                    scale,
                    ..self.stamp
                },
            );
        }
    }
}

/// The top and bottom colours of a background gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sky(pub Rgb, pub Rgb);

impl Sky {
    pub(crate) const PLAIN: Self = Self(Rgb(0x262a3c), Rgb(0x3a405a));
    pub(crate) const GOOD: Self = Self(Rgb(0x1c3a4a), Rgb(0x3f7a62));
    pub(crate) const BAD: Self = Self(Rgb(0x3a2038), Rgb(0x8a4048));
    pub(crate) const DAY: Self = Self(Rgb(0x2c4a78), Rgb(0x5f88b8));
    pub(crate) const NIGHT: Self = Self(Rgb(0x12122e), Rgb(0x35286a));

    /// A dark gradient, tinted with one colour.
    pub(crate) fn of(colour: Rgb) -> Self {
        Self(
            colour.mix(Rgb(0x14162a), 0.85),
            colour.mix(Rgb(0x262a3c), 0.6),
        )
    }
}

/// Draws a figure in the middle of the area, with no background.
pub(crate) fn draw_centred(canvas: &mut Canvas, area: Rect, figure: Figure) {
    let mut bitmap = Bitmap::over(area, canvas.look);
    let max_size = [bitmap.width(), bitmap.height()];
    let [_, height] = figure.size(max_size[0], max_size[1]);
    figure.stand(
        &mut bitmap,
        max_size[0] / 2,
        (max_size[1] - height) / 4 * 2 + height,
        max_size,
    );
    bitmap.draw(canvas);
}

/// The figure for the logo, or for the cover of a game or a tool.
pub(crate) fn cover(picture: Picture) -> Figure<'static> {
    let sheet: Art = match picture {
        Picture::Logo | Picture::Playground => Art::Title,
        _ => Art::Covers,
    };
    sheet.figure(picture.id())
}

/// The face with this number, from 0.
pub(crate) fn face(number: usize) -> Figure<'static> {
    Art::Faces.figure(&format!("face-{}", number + 1))
}

/// The room that a player's face or a rival's portrait takes.
pub(crate) const FACE_COLUMNS: u16 = 10;
pub(crate) const FACE_ROWS: u16 = 5;

/// A rival's portrait, as they look when the player's result is below, level with or above theirs.
pub(crate) fn portrait(rival: Rival, outcome: Ordering) -> Figure<'static> {
    let mood = match outcome {
        Ordering::Less => "-happy",
        Ordering::Equal => "",
        Ordering::Greater => "-sad",
    };
    Art::Faces.figure(&format!("{}{mood}", <&str>::from(rival)))
}

/// Draws a cover picture in the middle of the area.
pub(crate) fn art(canvas: &mut Canvas, area: Rect, picture: Picture) {
    draw_centred(canvas, area, cover(picture));
}

/// Draws figures side by side on a gradient. If they do not all fit, the last are left out, and if
/// none does, so is the gradient.
pub(crate) fn figures_on_sky(canvas: &mut Canvas, area: Rect, sky: Sky, figures: &[Figure]) {
    let mut bitmap = Bitmap::over(area, canvas.look);
    let [width, height] = [bitmap.width(), bitmap.height()];

    let widths = |shown: &[Figure], tall: i32| -> Vec<i32> {
        shown
            .iter()
            .map(|figure| figure.size(width, tall)[0])
            .collect()
    };
    let fitting = (1..=figures.len()).rev().find_map(|count| {
        let fits = |&tall: &i32| {
            let widths = widths(&figures[..count], tall);
            !widths.contains(&0) && widths.iter().sum::<i32>() <= width
        };
        Some((&figures[..count], (1..=height).rev().find(fits)?))
    });
    let Some((shown, tall)) = fitting else {
        if !area.is_empty() {
            canvas.report(Flaw::EmptyPicture);
        }
        return;
    };
    bitmap.gradient(0..height, sky.0, sky.1);
    let widths = widths(shown, tall);
    let gap = (width - widths.iter().sum::<i32>()) / (shown.len() as i32 + 1);
    let tallest = shown
        .iter()
        .map(|figure| figure.size(width, tall)[1])
        .max()
        .unwrap_or(0);
    let floor = height - (height - tallest) / 4;
    if floor < height && canvas.look.has_shades() {
        bitmap.rectangle(0, floor, width, height - floor, sky.0.mix(sky.1, 0.4));
    }
    let mut left = (width - widths.iter().sum::<i32>() - gap * (shown.len() as i32 - 1)) / 2;
    for (figure, wide) in shown.iter().zip(widths) {
        figure.stand(&mut bitmap, left + wide / 2, floor, [width, tall]);
        left += wide + gap;
    }
    bitmap.draw(canvas);
}
