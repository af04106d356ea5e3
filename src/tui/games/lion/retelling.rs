//! Draws the journey as a row of pictures.

use ratatui::layout::Rect;

use super::cards::figures;
use super::pack_art::PackArt;
use crate::games::lion::Lion;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::kit::figures_on_sky;
use crate::tui::look::Ink;

pub(super) fn draw(canvas: &mut Canvas, area: Rect, game: &Lion, pack_art: PackArt) {
    let moments = game.retelling();
    let columns = area.columns_apart(moments.len(), 1);
    let lines = |text: &str| wrap(text, columns[0].width.saturating_sub(1));
    let rows = moments
        .iter()
        .map(|moment| lines(&moment.text).len())
        .max()
        .unwrap_or(0);
    for (order, (moment, &(mut column))) in moments.iter().zip(&columns).enumerate() {
        canvas.tint(column, Ink::Panel);
        for (row, line) in column
            .take_bottom(rows as u16)
            .rows()
            .zip(lines(&moment.text))
        {
            canvas.centre(row, Ink::Text.span(line));
        }
        figures_on_sky(
            canvas,
            column,
            pack_art.land(order).1,
            &figures(game, pack_art, &moment.event),
        );
    }
}
