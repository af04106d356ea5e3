//! The drawing kit that screens share: sprites, bitmaps, cards, large type and motion.

mod art;
mod bitmap;
mod card;

mod lettering;
pub(crate) mod motion;
mod naming;
mod playground;

pub(crate) use self::art::{
    Art, FACE_COLUMNS, FACE_ROWS, Figure, Sky, art, cover, draw_centred, face, figures_on_sky,
    portrait,
};
pub(crate) use self::bitmap::{Bitmap, Placement};
pub(crate) use self::card::{Card, flow, side_by_side};

pub(crate) use self::lettering::{Lettering, headline, headline_in};
pub(crate) use self::naming::naming;
pub(crate) use self::playground::{THING_ROWS, playground_strip, thing_width};
