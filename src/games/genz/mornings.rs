//! One day's mornings with their prospects, laid out for vector instructions.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::horizon::Key;
use super::links::{Row, returnable_zeros};

/// The most figures in one vector. Rows are worked on in whole vectors, and the excess is dropped.
pub(super) const WIDEST: usize = 8;

/// Runs of the chance of thriving, the score and the top score.
pub(super) type Figures<'a> = [&'a [f64]; 3];
pub(super) type Blanks<'a> = [&'a mut [f64]; 3];

/// Where a row's prospects are.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span {
    /// The Money of its first cell, in steps.
    least: i32,
    start: u32,
    cells: u32,
}

/// A bankrupt student's prospect is nothing.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Mornings {
    pub numbers: FxHashMap<Key, u32>,
    spans: Vec<Span>,
    /// Row by row: all its chances of thriving, all its scores, and all its top scores.
    figures: Vec<f64>,
}

impl Mornings {
    /// They take up memory only as they are filled in.
    pub(super) fn blank(numbers: FxHashMap<Key, u32>, rows: &[Row], step: i32) -> Self {
        let mut spans = Vec::with_capacity(rows.len());
        let mut start = 0;
        for row in rows {
            let cells = ((row.most - row.least) / step + 1) as u32;
            spans.push(Span {
                least: row.least.div_euclid(step),
                start,
                cells,
            });
            start += 3 * cells;
        }
        let figures = returnable_zeros(start as usize + WIDEST);
        Self {
            numbers,
            spans,
            figures,
        }
    }

    /// `value` fills in the figures of a row, by its number.
    pub(super) fn fill(&mut self, rows: Range<usize>, value: &(dyn Fn(usize, Blanks) + Sync)) {
        let spans = &self.spans[rows.clone()];
        let mut rest = &mut self.figures[spans.first().map_or(0, |span| span.start as usize)..];
        let mut run = |cells: u32| rest.split_off_mut(..cells as usize).unwrap_or_default();
        let blanks: Vec<Blanks> = spans
            .iter()
            .map(|span| [span.cells; 3].map(&mut run))
            .collect();
        blanks
            .into_par_iter()
            .zip(rows)
            .for_each(|(blanks, number)| value(number, blanks));
    }

    /// Gives back the memory of all but the first rows.
    pub(super) fn truncate(&mut self, rows: usize) {
        if let Some(span) = self.spans.get(rows) {
            self.figures.truncate(span.start as usize + WIDEST);
            self.figures.shrink_to_fit();
        }
    }

    /// So many cells of a row, from the one with so many steps of Money. They may run past its end.
    #[inline(always)]
    pub(super) fn cells(&self, row: u32, steps: i32, length: usize) -> Figures<'_> {
        let Span {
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
