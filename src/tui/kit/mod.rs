//! The drawing kit that screens share: sprites, bitmaps, cards, galleries, large type and motion.

mod art;
mod bitmap;
mod card;
mod gallery;
mod lettering;
pub(crate) mod motion;

pub(crate) use self::art::{Art, Figure, Sky, art, cover, figures_on_sky};
pub(crate) use self::bitmap::{Bitmap, Placement};
pub(crate) use self::card::{Card, flow};
pub(crate) use self::gallery::{GalleryItem, gallery};
pub(crate) use self::lettering::{Lettering, headline};
