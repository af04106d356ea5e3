//! Sets the row under a lane's tiles: who stands where, the lane's name, and the goal's.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::track::spread;
use crate::tui::canvas::Canvas;

/// The fewest columns between a lane's name and a lion's.
const NAME_GAP: i32 = 2;

/// The label for what stands on one tile.
pub(super) struct Tag {
    pub column: i32,
    pub long: Vec<Span<'static>>,
    pub short: Vec<Span<'static>>,
}

fn width(label: &[Span]) -> i32 {
    label.iter().map(Span::width).sum::<usize>() as i32
}

/// The columns of each tag's label, which is under its tile unless another is in the way.
fn place(tags: &[Tag], label: fn(&Tag) -> &[Span<'static>], row: &Range<i32>) -> Vec<Range<i32>> {
    let wanted = |tag: &Tag| {
        let width = width(label(tag));
        let left = tag.column - (width - 1) / 2;
        // Numbers and names are followed by a space. A lone pointer needs none.
        left..left + width + i32::from(width > 1)
    };
    let mut spans: Vec<Range<i32>> = tags.iter().map(wanted).collect();
    let last_space = tags.last().is_some_and(|tag| width(label(tag)) > 1);
    spread(&mut spans, row.start..row.end + i32::from(last_space));
    spans
}

/// The stretches of a row that are clear of what is taken, from left to right.
fn gaps(taken: &[Range<i32>], row: &Range<i32>) -> Vec<Range<i32>> {
    let starts = [row.start]
        .into_iter()
        .chain(taken.iter().map(|span| span.end + NAME_GAP - 1));
    let ends = taken
        .iter()
        .map(|span| span.start - NAME_GAP)
        .chain([row.end]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// Lions are named if every name lies under its tile, and numbered if not. The lane's name steps
/// aside for a lion, and the goal's gives way to one.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    tags: &[Tag],
    lane: Option<Span>,
    goal: Option<Span>,
) {
    let row = i32::from(area.left())..i32::from(area.right());
    let mut write = |left: i32, label: Vec<Span>| {
        let place = Rect {
            x: left.max(0) as u16,
            width: width(&label) as u16,
            ..area
        };
        canvas.line(place.intersection(area), label);
    };
    let lane_width = lane.as_ref().map_or(0, Span::width);
    let gap_for_lane = |taken: &[Range<i32>]| {
        gaps(taken, &row)
            .into_iter()
            .find(|gap| gap.len() >= lane_width)
    };

    let named = place(tags, |tag| &tag.long, &row);
    let is_clear = |(span, tag): (&Range<i32>, &Tag)| {
        span.start >= row.start && span.end <= row.end + 1 && span.contains(&tag.column)
    };
    let label: fn(&Tag) -> &[Span<'static>] =
        if named.iter().zip(tags).all(is_clear) && gap_for_lane(&named).is_some() {
            |tag| &tag.long
        } else {
            |tag| &tag.short
        };
    let mut taken = place(tags, label, &row);
    for (span, tag) in taken.iter().zip(tags) {
        write(span.start, label(tag).to_vec());
    }
    if let Some((lane, gap)) = lane.zip(gap_for_lane(&taken)) {
        write(gap.start, vec![lane]);
        taken.push(gap.start..gap.start + lane_width as i32 + 1);
        taken.sort_by_key(|span| span.start);
    }
    let room = gaps(&taken, &row).pop().map_or(0, |gap| gap.len());
    if let Some(goal) = goal.filter(|goal| goal.width() <= room) {
        write(row.end - goal.width() as i32, vec![goal]);
    }
}
