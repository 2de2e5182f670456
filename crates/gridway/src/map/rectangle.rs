//! Rectangles of cells.

use std::ops::Range;

use super::Layout;
use crate::Cell;

#[derive(Clone, Debug)]
pub(crate) struct Rectangle {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Rectangle {
    pub fn of_cell((row, col): Cell) -> Self {
        Self { rows: row..row + 1, cols: col..col + 1 }
    }

    /// The smallest one that holds both.
    pub fn joined(self, other: Self) -> Self {
        let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: join(self.rows, other.rows), cols: join(self.cols, other.cols) }
    }

    /// Grown up and left by `before`, and down and right by `after`, as far as the map goes.
    pub fn grown(&self, before: usize, after: usize, layout: Layout) -> Self {
        let grow = |range: &Range<usize>, limit: usize| {
            range.start.saturating_sub(before)..(range.end + after).min(limit)
        };
        Self { rows: grow(&self.rows, layout.rows()), cols: grow(&self.cols, layout.cols()) }
    }

    /// How many rows and columns lie between it and a cell.
    #[inline]
    pub fn gap(&self, (row, col): Cell) -> (u64, u64) {
        let gap = |range: &Range<usize>, place: usize| {
            (range.start.saturating_sub(place) + (place + 1).saturating_sub(range.end)) as u64
        };
        (gap(&self.rows, row), gap(&self.cols, col))
    }
}
