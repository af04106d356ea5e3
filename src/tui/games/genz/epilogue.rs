//! Draws what became of a semester's people, and its turning point.

use ratatui::layout::Rect;

use super::student::hearts;
use crate::games::genz::GenZ;

use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::look::Ink;
use crate::tui::size::Size;

/// Draws it in rows that it takes off the bottom of the area. A small window tells only of friends.
pub(super) fn draw(canvas: &mut Canvas, area: &mut Rect, game: &GenZ) {
    let Some(semester) = game.semester() else {
        return;
    };
    if let Some(turn) = semester.turning_point(game) {
        let line = format!("The turning point: {turn}");
        let mut rows = area.take_bottom(wrap(&line, area.width).len() as u16);
        canvas.paragraph(&mut rows, &line, Ink::Yellow);
    }
    let mut farewells = semester.farewells(game);
    if canvas.size == Size::Compact {
        farewells.retain(|(_, bond, _)| bond.is_friend());
    }
    for (_, bond, line) in farewells.into_iter().rev() {
        let hearts = hearts(bond);
        let indent = hearts.width() as u16 + 1;
        let mut rows = area.take_bottom(wrap(line, area.width - indent).len() as u16);
        let ink = if bond.is_friend() {
            Ink::Text
        } else {
            Ink::Dim
        };
        canvas.line(rows.take_left(indent), hearts);
        canvas.paragraph(&mut rows, line, ink);
    }
}
