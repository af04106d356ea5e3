//! Draws things of the playground side by side on the grass.

use ratatui::layout::Rect;

use super::{Art, Bitmap, Placement};
use crate::session::Thing;
use crate::tui::canvas::{Canvas, Cut};
use crate::tui::look::{Ink, Rgb};

const GRASS: Rgb = Rgb(0x46b868);
/// The rows that the small drawings need, with the grass. The large ones need twice as many.
pub(crate) const THING_ROWS: u16 = 5;
const GAP: u16 = 2;

fn drawing(thing: &Thing, rows: u16) -> Option<&'static crate::content::Drawing> {
    Art::Playground.sheet().get(&thing.id)?.fitting(
        usize::MAX,
        usize::from(2 * rows).saturating_sub(1),
        0,
    )
}

/// The columns that a thing takes in a strip of so many rows, with the gap beside it.
pub(crate) fn thing_width(thing: &Thing, rows: u16) -> u16 {
    drawing(thing, rows).map_or(0, |drawing| drawing.width as u16 + GAP)
}

/// Draws things in the middle of a strip, each as a shadow unless it has been earned. Returns where
/// each stands.
pub(crate) fn playground_strip(
    canvas: &mut Canvas,
    area: Rect,
    things: &[(&Thing, bool)],
) -> Vec<Rect> {
    let mut bitmap = Bitmap::over(area, canvas.look);
    let ground = bitmap.height() - 1;
    let mut rest = area.middle(
        things
            .iter()
            .map(|(thing, _)| thing_width(thing, area.height))
            .sum(),
        area.height,
    );
    let mut places: Vec<Rect> = Vec::new();
    for &(thing, is_earned) in things {
        let place = rest.take_left(thing_width(thing, area.height));
        places.push(place);
        let Some(drawing) = drawing(thing, area.height) else {
            continue;
        };
        if is_earned || canvas.look.has_shades() {
            let shadow = (!is_earned).then(|| canvas.shade(Ink::Border));
            let left = i32::from(place.x - area.x + GAP / 2);
            bitmap.stamp(
                drawing,
                left,
                ground - drawing.height() as i32,
                Placement {
                    shadow,
                    ..Placement::default()
                },
            );
        } else {
            canvas.centre(place.row(area.height / 2), Ink::Dim.span("?"));
        }
    }
    bitmap.rectangle(0, ground, bitmap.width(), 1, GRASS);
    bitmap.draw(canvas);
    places
}
