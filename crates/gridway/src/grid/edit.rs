//! Changes to a grid between queries.

use std::ops::Range;

use super::Grid;
use crate::map::{Edit, Id, Map, Rectangle, Way};
use crate::query::Views;
use crate::{Cell, Result};

impl Grid {
    /// Turns a cell into a wall.
    pub fn set_wall(&mut self, cell: Cell) -> Result<()> {
        self.set_cost(cell, f64::INFINITY)
    }

    /// Opens a cell at this cost. Infinity, NaN and the grid's wall value make it a wall.
    pub fn set_cost(&mut self, cell: Cell, cost: f64) -> Result<()> {
        self.map().layout().checked_id(cell)?;
        self.fill(cell.0..cell.0 + 1, cell.1..cell.1 + 1, cost)
    }

    /// Sets every cell of a rectangle, as [`set_cost`](Self::set_cost) does. After an error in
    /// its arguments, nothing has changed.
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
        let layout = self.map().layout();
        if rows.is_empty() || cols.is_empty() {
            return Ok(());
        }
        layout.checked_id((rows.end - 1, cols.end - 1))?;
        let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| (row, col)));
        let cells = cells.filter(|&cell| layout.contains(cell));
        let cost = cells.clone().try_fold(cost, |_, cell| self.map().checked_cost(cell, cost))?;
        for cell in cells {
            if let Some(edit) = self.planner.map.set_cost(layout.id(cell), cost)? {
                self.planner.repair(edit);
            }
        }
        Ok(self.views.repair(&self.planner, &Rectangle { rows, cols })?)
    }

    /// Joins two cells, as stairs or a teleporter do. `cost` is the whole price of the step, and
    /// replaces that of a link that is already there. A link is out of use while an end is a wall.
    ///
    /// ```
    /// use gridway::{Grid, Way};
    ///
    /// let mut grid = Grid::from_fn(1, 99, |_| true)?;
    /// grid.add_link((0, 1), (0, 98), 2.5, Way::One)?;
    /// assert_eq!(grid.path_cost((0, 0), (0, 97))?, Some(4.5));
    /// assert_eq!(grid.path_cost((0, 97), (0, 0))?, Some(97.0));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn add_link(&mut self, from: Cell, to: Cell, cost: f64, way: Way) -> Result<()> {
        self.change_passage(from, to, way, |map, ends| map.set_link(ends, Some(cost)))
    }

    /// Removes any link between two cells, in both directions.
    pub fn remove_link(&mut self, one: Cell, other: Cell) -> Result<()> {
        self.change_passage(one, other, Way::Both, |map, ends| map.set_link(ends, None))
    }

    /// Bars the step between two neighbours, as a thin wall or a ledge does. A diagonal step needs
    /// both of its ways by straight steps to be clear under the strict corner rule, and one under cut.
    pub fn block_step(&mut self, from: Cell, to: Cell, way: Way) -> Result<()> {
        self.change_passage(from, to, way, |map, ends| map.set_barred(ends, true))
    }

    /// Frees the step between two neighbours, in both directions.
    pub fn unblock_step(&mut self, one: Cell, other: Cell) -> Result<()> {
        self.change_passage(one, other, Way::Both, |map, ends| map.set_barred(ends, false))
    }

    fn change_passage(
        &mut self,
        from: Cell,
        to: Cell,
        way: Way,
        change: impl Fn(&mut Map, (Id, Id)) -> Result<Option<Edit>>,
    ) -> Result<()> {
        let (from, to) =
            (self.map().layout().checked_id(from)?, self.map().layout().checked_id(to)?);
        for ends in [(from, to), (to, from)].into_iter().take(if way == Way::Both { 2 } else { 1 })
        {
            if let Some(edit) = change(&mut self.planner.map, ends)? {
                self.planner.repair(edit);
                self.views = Views::default();
            }
        }
        Ok(())
    }
}
