//! Changes to a map between queries.

use std::ops::Range;

use super::costs::is_bad_cost;
use crate::{Cell, Error, Grid, Result};

impl Grid {
    /// Turns a cell into a wall.
    pub fn set_wall(&mut self, cell: Cell) -> Result<()> {
        self.set_cost(cell, f64::INFINITY)
    }

    /// Opens a cell at this cost. Infinity and NaN make it a wall.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<()> {
        self.layout().checked_id(cell)?;
        self.fill(cell.0..cell.0 + 1, cell.1..cell.1 + 1, cost)
    }

    /// Sets every cell of a rectangle, as [`set_cost`](Self::set_cost) does. After an error,
    /// nothing has changed.
    ///
    /// What a live map has set up is repaired near the change. A prepared map drops its index,
    /// and answers as a live map until it is prepared again.
    ///
    /// ```
    /// let mut grid = gridway::Grid::from_fn(4, 4, |_| true)?;
    /// grid.fill(0..4, 2..3, f64::INFINITY)?;
    /// assert_eq!(grid.path_cost((0, 0), (0, 3))?, None);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn fill(&mut self, rows: Range<usize>, cols: Range<usize>, cost: f64) -> Result<()> {
        if is_bad_cost(cost) {
            return Err(Error::BadCost { cell: (rows.start, cols.start), cost });
        }
        if rows.is_empty() || cols.is_empty() {
            return Ok(());
        }
        self.layout().checked_id((rows.end - 1, cols.end - 1))?;
        let cost = if cost.is_nan() { f64::INFINITY } else { cost };
        for cell in rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col))) {
            let old_cost = self.cost(cell);
            if old_cost == cost {
                continue;
            }
            let id = self.layout().id(cell);
            self.mask.open.set(id, cost.is_finite());
            self.costs.set(&self.mask, id, cost);
            self.repair(id, old_cost);
        }
        self.repair_agents(rows, cols);
        Ok(())
    }
}
