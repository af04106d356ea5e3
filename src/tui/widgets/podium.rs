//! The first three of a room's game, on their steps.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};

use crate::rooms::Place;
use crate::tui::canvas::{Canvas, Cut, wrap};
use crate::tui::kit::{Lettering, headline, headline_in};
use crate::tui::look::Ink;
use crate::tui::size::Scale;

const MEDALS: [Ink; 3] = [Ink::Yellow, Ink::Grey, Ink::Orange];
const MOST_ROWS: u16 = 18;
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
    let area = area
        .middle(area.width, MOST_ROWS)
        .pad(0, u16::from(area.height > TALL_STEP));
    if ranked.is_empty() {
        return headline(
            canvas,
            area.middle(area.width, TALL_STEP / 2),
            "No winner",
            Ink::Text,
        );
    }
    let columns = (COLUMNS_A_ROW * area.height).max(Scale::Compact.least().width);
    let width = (columns.min(area.width) / MEDALS.len() as u16).saturating_sub(1);
    let steps = area.layout_vec(
        &Layout::horizontal(vec![width; ranked.len()])
            .spacing(1)
            .flex(Flex::Center),
    );
    // The second stands to the left of the first.
    let order: &[usize] = if ranked.len() == 1 { &[0] } else { &[1, 0, 2] };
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
    let drop = |rank: usize| (rank as u16 - 1) * (area.height / 6).max(1);
    let lowest = ranked
        .iter()
        .map(|&(_, rank)| drop(rank))
        .max()
        .unwrap_or(0);
    let is_tall = area.height >= lowest + name_rows + TALL_STEP;
    for ((place, rank), &step) in ranked.into_iter().zip(order) {
        let medal = MEDALS[rank - 1];
        let layout = Layout::vertical([Length(drop(rank)), Length(name_rows), Fill(1)]);
        let [_, mut name, mut block] = steps[step].layout(&layout);
        if lettering.is_none() {
            name = name.take_bottom(wrap(&place.name, width).len() as u16);
        }
        let ink = if rank == 1 { medal } else { Ink::Text };
        headline_in(canvas, name, &place.name, ink, lettering);
        if is_tall {
            canvas.tint(block, Ink::Panel);
            canvas.plate(block.take_top(1), medal.solid(""));
            headline(canvas, block.pad(0, 1), &rank.to_string(), medal);
        } else {
            canvas.plate(block, medal.solid(rank.to_string()));
        }
    }
}
