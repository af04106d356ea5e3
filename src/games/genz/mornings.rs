//! Stores the solved prospects of one day's mornings, laid out for vector instructions.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::links::{MoneyRow, releasable_zeros};
use super::row_key::RowKey;

/// The most figures in one SIMD vector. Rows are read in whole vectors, and the excess is dropped.
pub(super) const MOST_LANES: usize = 8;

/// Three slices over a row's cells: the chances of thriving, the scores and the top scores.
pub(super) type RowFigures<'a> = [&'a [f64]; 3];
/// A row's [`RowFigures`], to be filled in.
pub(super) type RowFiguresMut<'a> = [&'a mut [f64]; 3];

/// Where one row's figures are in a [`MorningTable`].
#[derive(Clone, Copy, Serialize, Deserialize)]
struct RowSpan {
    /// The Money of its first cell, in steps.
    least: i32,
    start: u32,
    cells: u32,
}

/// The prospects of all the mornings of one day. A bankrupt student's figures are all 0.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct MorningTable {
    pub numbers: FxHashMap<RowKey, u32>,
    spans: Vec<RowSpan>,
    /// Row by row: all its chances of thriving, all its scores, and all its top scores.
    figures: Vec<f64>,
}

impl MorningTable {
    /// A table of zeros, which takes up memory only as it is filled in.
    pub(super) fn blank(numbers: FxHashMap<RowKey, u32>, rows: &[MoneyRow], step: i32) -> Self {
        let mut spans = Vec::with_capacity(rows.len());
        let mut start = 0;
        for row in rows {
            let cells = ((row.most - row.least) / step + 1) as u32;
            spans.push(RowSpan {
                least: row.least.div_euclid(step),
                start,
                cells,
            });
            start += 3 * cells;
        }
        let figures = releasable_zeros(start as usize + MOST_LANES);
        Self {
            numbers,
            spans,
            figures,
        }
    }

    /// Fills in some rows in parallel. `value` is given each row's number and its figures.
    pub(super) fn fill(
        &mut self,
        rows: Range<usize>,
        value: &(dyn Fn(usize, RowFiguresMut) + Sync),
    ) {
        let spans = &self.spans[rows.clone()];
        let mut rest = &mut self.figures[spans.first().map_or(0, |span| span.start as usize)..];
        let mut run = |cells: u32| rest.split_off_mut(..cells as usize).unwrap_or_default();
        let row_figures: Vec<RowFiguresMut> = spans
            .iter()
            .map(|span| [span.cells; 3].map(&mut run))
            .collect();
        row_figures
            .into_par_iter()
            .zip(rows)
            .for_each(|(row_figures, number)| value(number, row_figures));
    }

    /// Gives back the memory of all but the first rows.
    pub(super) fn truncate(&mut self, rows: usize) {
        if let Some(span) = self.spans.get(rows) {
            self.figures.truncate(span.start as usize + MOST_LANES);
            self.figures.shrink_to_fit();
        }
    }

    /// `length` cells of a row, from the one whose Money is `steps`. They may run past the row's
    /// end.
    #[inline(always)]
    pub(super) fn cells(&self, row: u32, steps: i32, length: usize) -> RowFigures<'_> {
        let RowSpan {
            least,
            start,
            cells,
        } = self.spans[row as usize];
        let first = start as usize + (steps - least) as usize;
        let cells = cells as usize;
        [
            &self.figures[first..][..length],
            &self.figures[first + cells..][..length],
            &self.figures[first + 2 * cells..][..length],
        ]
    }
}
