//! Helpers for animation, driven by a progress value that runs from 0 to 1.

use super::Bitmap;

use crate::tui::look::Rgb;

/// The progress, from 0 to 1, of the part of an animation between `start` and `end`.
pub(crate) fn stretch(progress: f32, start: f32, end: f32) -> f32 {
    ((progress - start) / (end - start)).clamp(0.0, 1.0)
}

/// Progress that is fast at first and slows towards the end.
pub(crate) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(2)
}

/// Interpolates between two whole numbers.
pub(crate) fn between(from: impl Into<i64>, to: impl Into<i64>, progress: f32) -> i64 {
    let from: i64 = from.into();
    from + ((to.into() - from) as f64 * f64::from(progress)).round() as i64
}

/// For a tile that is turning over: the share of its height in view, and whether its new face
/// shows.
pub(crate) fn flip(progress: f32) -> (f32, bool) {
    ((2.0 * progress - 1.0).abs(), progress >= 0.5)
}

/// A number that looks random, and depends only on its inputs.
pub(crate) fn scatter(first: usize, second: usize) -> usize {
    (first.wrapping_mul(7919) ^ second.wrapping_mul(104_729)).wrapping_mul(2_654_435_761) >> 11
        & 0xffff
}

/// Confetti falling over a picture. Some of it stays in the air at the end.
pub(crate) fn confetti(bitmap: &mut Bitmap, progress: f32) {
    const COLOURS: [u32; 5] = [0xffd23f, 0xf27ab8, 0x3cc8d8, 0x9be06b, 0xf58a2e];
    let [width, height] = [bitmap.width(), bitmap.height()].map(|pixels| pixels.max(1) as usize);
    for piece in 0..width / 4 {
        let fallen = (scatter(piece, 2) % height) as f32 - (1.0 - progress) * height as f32;
        bitmap.set(
            (scatter(piece, 1) % width) as i32,
            fallen as i32,
            Rgb(COLOURS[piece % COLOURS.len()]),
        );
    }
}
