//! Pixels, composed off screen and then drawn two to a cell.

use ratatui::layout::Rect;

use crate::content::{Drawing, Pixel};
use crate::tui::canvas::Canvas;
use crate::tui::look::{Look, Rgb};

/// How a drawing is put down.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub scale: usize,
    pub mirrored: bool,
    /// For the pixels that take a player's colour.
    pub tint: Rgb,
    /// How far it fades into what is behind it, from 0 to 1.
    pub haze: f32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { scale: 1, mirrored: false, tint: Rgb::WHITE, haze: 0.0 }
    }
}

/// Coordinates are signed, and whatever falls outside is left out.
pub(crate) struct Bitmap {
    area: Rect,
    look: Look,
    pixels: Vec<Option<Rgb>>,
}

impl Bitmap {
    pub(crate) fn over(area: Rect, look: Look) -> Self {
        Self { area, look, pixels: vec![None; 2 * area.area() as usize] }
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

    /// Without colour, the dark pixels are the gaps that give a picture its shape.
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

    /// Paints a square of pixels. `shade` gets each one's place from -1 to 1, across and down.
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

    /// Fills rows of the background. With few colours it is black, and with none it is left out.
    pub(crate) fn gradient(&mut self, rows: std::ops::Range<i32>, top: Rgb, bottom: Rgb) {
        if !self.look.has_colour() {
            return;
        }
        for row in rows.clone() {
            // Both halves of a cell alike, so that text can be written on it.
            let colour =
                top.mix(bottom, ((row & !1) - rows.start).max(0) as f32 / rows.len().max(1) as f32);
            self.rectangle(
                0,
                row,
                self.width(),
                1,
                if self.look.has_shades() { colour } else { Rgb::BLACK },
            );
        }
    }

    /// With its top left corner at a place.
    pub(crate) fn stamp(&mut self, drawing: &Drawing, x: i32, y: i32, stamp: Placement) {
        if stamp.haze > 0.0 && !self.look.has_shades() {
            return;
        }
        let scale = stamp.scale as i32;
        let last: i32 = drawing.width as i32 - 1;
        for column in 0..=last {
            let left: i32 = x + scale * if stamp.mirrored { last - column } else { column };
            if left + scale <= 0 || left >= self.width() {
                continue;
            }
            for (row, pixel) in (0..).zip(drawing.column(column as usize)) {
                let colour = match pixel {
                    Pixel::Clear => continue,
                    Pixel::Colour(colour) => Rgb(colour),
                    Pixel::Tint => stamp.tint,
                    Pixel::DarkTint => stamp.tint.mix(Rgb(0x5a2a10), 0.4),
                    Pixel::LightTint => stamp.tint.mix(Rgb::WHITE, 0.55),
                };
                let top = y + scale * row;
                let behind =
                    self.pixel(left, top).and_then(|pixel| *pixel).filter(|_| stamp.haze > 0.0);
                self.rectangle(
                    left,
                    top,
                    scale,
                    scale,
                    behind.map_or(colour, |behind| colour.mix(behind, stamp.haze)),
                );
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
