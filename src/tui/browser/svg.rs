//! The first page's pictures, drawn from the same sprites as the screens'.

use std::cmp::Ordering;

use crate::assets::Picture;
use crate::content::Pixel;
use crate::engine::Rival;
use crate::tui::kit::{Figure, cover, portrait};

/// The most pixels across of a drawing that is still clear in a browser's tab.
const ICON_PIXELS: usize = 16;

pub(crate) fn logo_svg() -> String {
    svg(cover(Picture::Logo), usize::MAX)
}

/// The first rival's face.
pub(crate) fn icon_svg() -> String {
    svg(portrait(Rival::default(), Ordering::Equal), ICON_PIXELS)
}

fn svg(figure: Figure, most_pixels: usize) -> String {
    let drawing = figure
        .sprite
        .and_then(|sprite| sprite.fitting(most_pixels, most_pixels, 0))
        .expect("the built-in art has this picture");
    let squares = (0..drawing.width).flat_map(|x| {
        drawing
            .column(x)
            .enumerate()
            .filter_map(move |(y, pixel)| match pixel {
                Pixel::Colour(rgb) => {
                    Some(format!("<path d='M{x} {y}h1v1h-1' fill='#{rgb:06x}'/>"))
                }
                _ => None,
            })
    });
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {} {}' shape-rendering='crispEdges'>{}</svg>",
        drawing.width,
        drawing.height(),
        squares.collect::<String>()
    )
}
