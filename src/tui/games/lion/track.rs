//! Works out where a lane's tiles, its sky and its labels lie in its band of the screen.

use std::ops::{Range, RangeInclusive};

use ratatui::layout::Rect;

use crate::tui::canvas::Cut;

/// The rows that a run needs for its tiles and its labels.
const LEAST_RUN_ROWS: u16 = 2;

/// A lane's band. It holds one run of tiles, or several where one would be too wide.
pub(super) struct Track {
    /// The row for the lane's name above a folded lane. It is empty otherwise.
    pub title: Rect,
    pub runs: Vec<Run>,
}

/// Tiles in a straight line, with the sky above them and a row for labels below.
pub(super) struct Run {
    /// The tiles' numbers. Those below 0 are where the storm starts.
    pub places: RangeInclusive<i32>,
    pub sky: Rect,
    pub tiles: Rect,
    pub labels: Rect,
    /// The columns from one tile to the next.
    pitch: f32,
}

impl Track {
    fn folds(places: &RangeInclusive<i32>, width: u16) -> u16 {
        (places.clone().count() as u16).div_ceil(width.saturating_sub(2).max(1))
    }

    pub(super) fn least_rows(places: &RangeInclusive<i32>, width: u16) -> u16 {
        let folds = Self::folds(places, width);
        u16::from(folds > 1) + folds * LEAST_RUN_ROWS
    }

    pub(super) fn new(mut band: Rect, places: RangeInclusive<i32>) -> Self {
        let folds = Self::folds(&places, band.width);
        let across = (places.clone().count() as u16).div_ceil(folds);
        // Tiles grow by half a cell at a time, which keeps their widths in an even rhythm.
        let half_cells = 2 * band.width.saturating_sub(1) / across;
        let columns = (across * half_cells / 2).min(band.width.saturating_sub(2));
        let rows = band.height.saturating_sub(u16::from(folds > 1)) / folds;
        let title = band.take_top(band.height - rows * folds);
        let run = |fold: u16| {
            let mut sky = band.take_top(rows);
            let labels = sky.take_bottom(1);
            let tiles = sky.take_bottom(1).middle(columns, 1);
            let first = places.start() + i32::from(fold * across);
            Run {
                places: first..=(first + i32::from(across) - 1).min(*places.end()),
                sky,
                tiles,
                labels,
                pitch: f32::from(columns) / f32::from(across),
            }
        };
        Self {
            title,
            runs: (0..folds).map(run).collect(),
        }
    }
}

impl Run {
    /// The column at which a place begins. It may lie between two tiles.
    pub(super) fn left(&self, place: f32) -> i32 {
        // The small addition keeps a whole number from being rounded down.
        i32::from(self.tiles.x)
            + ((place - *self.places.start() as f32) * self.pitch + 0.001).floor() as i32
    }

    pub(super) fn middle(&self, place: f32) -> i32 {
        (self.left(place) + self.left(place + 1.0) - 1) / 2
    }

    /// The place that a column is over, or the nearest one.
    pub(super) fn place_at(&self, column: i32) -> f32 {
        let place =
            *self.places.start() as f32 + (column - i32::from(self.tiles.x)) as f32 / self.pitch;
        place.clamp(*self.places.start() as f32, *self.places.end() as f32)
    }

    pub(super) fn tile(&self, place: i32) -> Rect {
        let [left, right] = [place, place + 1].map(|place| self.left(place as f32) as u16);
        Rect {
            x: left,
            width: right - left,
            ..self.tiles
        }
    }
}

/// Moves spans, which are in order, just far enough to keep them apart and within bounds.
pub(super) fn spread(spans: &mut [Range<i32>], bounds: Range<i32>) {
    let push_right = |spans: &mut [Range<i32>]| {
        let mut free = bounds.start;
        for span in spans {
            *span = starting_at(span, span.start.max(free));
            free = span.end;
        }
    };
    let push_left = |spans: &mut [Range<i32>]| {
        let mut free = bounds.end;
        for span in spans.iter_mut().rev() {
            *span = starting_at(span, span.start.min(free - span.len() as i32));
            free = span.start;
        }
    };
    // Either order leans one way. Halfway between the two, a crowd is centred on its place.
    let mut leaning_left = spans.to_vec();
    push_left(&mut leaning_left);
    push_right(&mut leaning_left);
    push_right(spans);
    push_left(spans);
    for (span, other) in spans.iter_mut().zip(leaning_left) {
        *span = starting_at(span, (span.start + other.start).div_euclid(2));
    }
}

fn starting_at(span: &Range<i32>, start: i32) -> Range<i32> {
    start..start + span.len() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn track(width: u16) -> Track {
        Track::new(Rect::new(0, 0, width, 7), 0..=51)
    }

    #[test]
    fn a_tile_is_one_cell_at_60_columns_and_grows_by_halves() {
        let columns = [60, 80, 120, 200].map(|width| track(width).runs[0].tiles.width);
        assert_eq!(columns, [52, 78, 104, 182]);
    }

    #[test]
    fn every_tile_has_cells_of_its_own_from_left_to_right() {
        for width in 40..220 {
            let runs = track(width).runs;
            assert_eq!(runs.len(), if width < 54 { 2 } else { 1 });
            assert!(runs.iter().flat_map(|run| run.places.clone()).eq(0..=51));
            for run in runs {
                let mut left = run.tiles.x;
                for tile in run.places.clone().map(|place| run.tile(place)) {
                    assert!(tile.x == left && tile.width > 0, "{width}");
                    left = tile.right();
                }
                assert!(left < width);
            }
        }
    }

    #[test]
    fn spans_are_moved_apart_and_kept_within_bounds() {
        let mut spans = [-2..2, 0..4, 18..22, 18..22, 37..41, 38..42];
        spread(&mut spans, 0..40);
        assert_eq!(spans, [0..4, 4..8, 16..20, 20..24, 32..36, 36..40]);
    }
}
