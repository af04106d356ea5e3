//! Composes pixels off screen, and then draws them two to a cell.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::content::{Drawing, Pixel};
use crate::tui::canvas::Canvas;
use crate::tui::look::{Look, Rgb};

/// The scale, mirroring and colouring with which a drawing is copied to a [`Bitmap`].
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub scale: usize,
    pub mirrored: bool,
    /// The colour of the drawing's tinted pixels, such as a player's colour.
    pub tint: Rgb,
    /// How far the drawing fades into what is behind it, from 0 to 1.
    pub haze: f32,
    /// The one colour of the whole drawing, if it is only a silhouette.
    pub shadow: Option<Rgb>,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            scale: 1,
            mirrored: false,
            tint: Rgb::WHITE,
            haze: 0.0,
            shadow: None,
        }
    }
}

/// A grid of pixels over an area of the screen, one across and two down in each cell. Coordinates
/// are signed, and whatever falls outside is clipped.
pub(crate) struct Bitmap {
    area: Rect,
    look: Look,
    pixels: Vec<Option<Rgb>>,
}

impl Bitmap {
    pub(crate) fn over(area: Rect, look: Look) -> Self {
        Self {
            area,
            look,
            pixels: vec![None; 2 * area.area() as usize],
        }
    }

    pub(crate) fn width(&self) -> i32 {
        self.area.width.into()
    }

    pub(crate) fn height(&self) -> i32 {
        2 * i32::from(self.area.height)
    }

    fn pixel(&mut self, x: i32, y: i32) -> Option<&mut Option<Rgb>> {
        let width = self.width();
        let is_inside = (0..width).contains(&x) && (0..self.height()).contains(&y);
        is_inside.then(|| &mut self.pixels[(y * width + x) as usize])
    }

    /// On a terminal without colour, dark pixels are left empty so that a picture keeps its shape.
    pub(crate) fn set(&mut self, x: i32, y: i32, colour: Rgb) {
        let shows = self.look.has_colour() || !colour.is_dark();
        if let Some(pixel) = self.pixel(x, y) {
            *pixel = shows.then_some(colour);
        }
    }

    pub(crate) fn rectangle(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Rgb) {
        for row in y..y + height {
            for column in x..x + width {
                self.set(column, row, colour);
            }
        }
    }

    /// Paints a square of pixels. `shade` gets each pixel's x and y, scaled to run from -1 to 1.
    pub(crate) fn shape(
        &mut self,
        x: i32,
        y: i32,
        size: i32,
        shade: impl Fn(f32, f32) -> Option<Rgb>,
    ) {
        let place = |step: i32| (2 * step + 1) as f32 / size as f32 - 1.0;
        for row in 0..size {
            for column in 0..size {
                if let Some(colour) = shade(place(column), place(row)) {
                    self.set(x + column, y + row, colour);
                }
            }
        }
    }

    /// Fills rows with a gradient. With sixteen colours it is black, and with none it is left out.
    pub(crate) fn gradient(&mut self, rows: Range<i32>, top: Rgb, bottom: Rgb) {
        if !self.look.has_colour() {
            return;
        }
        for row in rows.clone() {
            // Both pixels of a cell get the same colour, so that text can be written on it.
            let colour = top.mix(
                bottom,
                ((row & !1) - rows.start).max(0) as f32 / rows.len().max(1) as f32,
            );
            self.rectangle(
                0,
                row,
                self.width(),
                1,
                if self.look.has_shades() {
                    colour
                } else {
                    Rgb::BLACK
                },
            );
        }
    }

    /// Copies a drawing into the bitmap, with its top left corner at `x` and `y`.
    pub(crate) fn stamp(&mut self, drawing: &Drawing, x: i32, y: i32, placement: Placement) {
        self.stamp_within(0..self.width(), drawing, x, y, placement);
    }

    /// The same, with only the part of the drawing that falls in some columns.
    pub(crate) fn stamp_within(
        &mut self,
        columns: Range<i32>,
        drawing: &Drawing,
        x: i32,
        y: i32,
        placement: Placement,
    ) {
        if placement.haze > 0.0 && !self.look.has_shades() {
            return;
        }
        let scale = placement.scale as i32;
        let last: i32 = drawing.width as i32 - 1;
        for column in 0..=last {
            let left: i32 = x + scale
                * if placement.mirrored {
                    last - column
                } else {
                    column
                };
            if left + scale <= columns.start || left >= columns.end {
                continue;
            }
            for (row, pixel) in (0..).zip(drawing.column(column as usize)) {
                let colour = match pixel {
                    Pixel::Clear => continue,
                    _ if let Some(shadow) = placement.shadow => shadow,
                    Pixel::Colour(colour) => Rgb(colour),
                    Pixel::Tint => placement.tint,
                    Pixel::DarkTint => placement.tint.mix(Rgb(0x5a2a10), 0.4),
                    Pixel::LightTint => placement.tint.mix(Rgb::WHITE, 0.55),
                };
                let top = y + scale * row;
                let colour = if placement.haze > 0.0
                    && let Some(&mut Some(behind)) = self.pixel(left, top)
                {
                    colour.mix(behind, placement.haze)
                } else {
                    colour
                };
                self.rectangle(left, top, scale, scale, colour);
            }
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let width = usize::from(self.area.width).max(1);
        for (y, pair) in (self.area.y..).zip(self.pixels.chunks(2 * width)) {
            for (x, (&top, &bottom)) in
                (self.area.x..).zip(pair[..width].iter().zip(&pair[width..]))
            {
                canvas.pixels((x, y).into(), top, bottom);
            }
        }
    }
}
