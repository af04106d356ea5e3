//! The first three of a room's game, on their steps.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::rooms::Place;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::kit::{Lettering, headline, headline_in};
use crate::tui::look::Ink;
use crate::tui::size::Scale;

const MEDALS: [Ink; 3] = [Ink::Yellow, Ink::Grey, Ink::Orange];
/// Where the first, second and third stand, from the left.
const STEP_ORDER: [usize; 3] = [1, 0, 2];
/// The podium's columns for each of its rows, at most.
const COLUMNS_A_ROW: u16 = 9;
/// The rows of a step that has room for its number in large type.
const TALL_STEP: u16 = 8;

/// Draws the top three, with the winner in the middle. Whoever has no rank has no step.
pub(crate) fn podium(canvas: &mut Canvas, area: Rect, places: &[Place]) {
    let ranked: Vec<(&Place, usize)> = places
        .iter()
        .take(MEDALS.len())
        .filter_map(|place| Some((place, place.rank?)))
        .collect();
    if ranked.is_empty() {
        return headline(canvas, area, "No winner", Ink::Text);
    }
    let columns = (COLUMNS_A_ROW * area.height).max(Scale::Compact.least().width);
    let steps = area
        .middle(columns, area.height)
        .columns_apart(MEDALS.len(), 1);
    let width = steps[0].width;
    let name_lines = ranked
        .iter()
        .map(|(place, _)| wrap(&place.name, width).len());
    let name_rows = (area.height / 4).max(name_lines.max().unwrap_or(0) as u16);
    // All names have one size, or a short one would outshine the winner's.
    let fitting = |(place, _): &(&Place, usize)| {
        Lettering::fitting(&place.name, width.into(), 2 * i32::from(name_rows))
    };
    let lettering = ranked
        .iter()
        .map(fitting)
        .min_by_key(|size| size.map(Lettering::height))
        .flatten();
    for ((place, rank), step) in ranked.into_iter().zip(STEP_ORDER) {
        let medal = MEDALS[rank - 1];
        let drop = (rank as u16 - 1) * (area.height / 6).max(1);
        let layout = Layout::vertical([Length(drop), Length(name_rows), Fill(1)]);
        let [_, mut name, mut block] = steps[step].layout(&layout);
        if lettering.is_none() {
            name = name.take_bottom(wrap(&place.name, width).len() as u16);
        }
        let ink = if rank == 1 { medal } else { Ink::Text };
        headline_in(canvas, name, &place.name, ink, lettering);
        if block.height >= TALL_STEP {
            canvas.tint(block, Ink::Panel);
            canvas.plate(block.take_top(1), medal.solid(""));
            headline(canvas, block.pad(0, 1), &rank.to_string(), medal);
        } else {
            canvas.plate(block, medal.solid(rank.to_string()));
        }
    }
}
