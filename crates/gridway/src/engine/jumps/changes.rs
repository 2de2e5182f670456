//! Where a map has been edited since its graph was stored, as tiles of every size.
//!
//! An edit marks one tile of each size, and stops at the first that is marked already. A square is
//! untouched if the four tiles of its own size that cover it are unmarked.

use crate::Cell;
use crate::grid::Layout;

/// The side of the smallest tile, as a power of two.
const FINEST: usize = 3;

#[derive(Clone)]
pub(super) struct Changes {
    last: Cell,
    /// From the smallest tiles to the one that holds the whole map.
    levels: Vec<Vec<bool>>,
}

impl Changes {
    pub fn new(layout: Layout) -> Self {
        let mut changes = Self { last: (layout.rows() - 1, layout.cols() - 1), levels: Vec::new() };
        while changes.levels.last().is_none_or(|tiles| tiles.len() > 1) {
            changes.levels.push(vec![false; changes.tile(changes.levels.len(), changes.last) + 1]);
        }
        changes
    }

    #[inline]
    fn tile(&self, level: usize, (row, col): Cell) -> usize {
        let shift = level + FINEST;
        (row >> shift) * ((self.last.1 >> shift) + 1) + (col >> shift)
    }

    pub fn mark(&mut self, cell: Cell) {
        for level in 0..self.levels.len() {
            let tile = self.tile(level, cell);
            if std::mem::replace(&mut self.levels[level][tile], true) {
                break;
            }
        }
    }

    /// Whether an edit may have changed any stop within `reach` of a cell.
    #[inline]
    pub fn touch(&self, (row, col): Cell, reach: usize) -> bool {
        // An edit changes the stops beside it too.
        let reach = reach + 1;
        let shift = (2 * reach).next_power_of_two().ilog2() as usize;
        let level = shift.saturating_sub(FINEST).min(self.levels.len() - 1);
        let [top, left] = [row, col].map(|at| at.saturating_sub(reach));
        let (bottom, right) = (self.last.0.min(row + reach), self.last.1.min(col + reach));
        let corners = [(top, left), (top, right), (bottom, left), (bottom, right)];
        corners.iter().fold(false, |any, &cell| any | self.levels[level][self.tile(level, cell)])
    }

    pub fn memory_bytes(&self) -> usize {
        self.levels.iter().map(Vec::len).sum()
    }
}
