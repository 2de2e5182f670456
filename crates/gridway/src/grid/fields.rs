//! Queries about many cells at once.

use super::Grid;
use crate::lattice::Travel;
use crate::query::{Field, field};
use crate::{Cell, Result};

impl Grid {
    /// The cost from the nearest of `sources` to every cell. Sources on walls are left out.
    ///
    /// ```
    /// let grid = gridway::Grid::from_costs(1, 4, &[1.0, 2.0, 4.0, f64::INFINITY])?;
    /// assert_eq!(grid.field_from(&[(0, 0)])?.costs(), [0.0, 2.0, 6.0, f64::INFINITY]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn field_from(&self, sources: &[Cell]) -> Result<Field> {
        Field::new(self.map(), sources, Travel::Outward)
    }

    /// The cost from every cell to the nearest of `targets`: a flow field, which any number of
    /// agents can follow. Targets on walls are left out.
    ///
    /// ```
    /// let field = gridway::Grid::from_costs(1, 3, &[1.0, 2.0, 4.0])?.field_to(&[(0, 0)])?;
    /// assert_eq!(field.costs(), [0.0, 1.0, 3.0]);
    /// assert_eq!(field.next_step((0, 2)), Some((0, 1)));
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn field_to(&self, targets: &[Cell]) -> Result<Field> {
        Field::new(self.map(), targets, Travel::Inward)
    }

    /// Every cell that can be reached from one of `sources` for at most `limit`, with its cost, in
    /// reading order: a unit's movement range. Sources on walls are left out.
    ///
    /// ```
    /// let grid = gridway::Grid::from_costs(1, 4, &[1, 2, 1, 5])?;
    /// assert_eq!(grid.range_from(&[(0, 0)], 3.0)?, [((0, 0), 0.0), ((0, 1), 2.0), ((0, 2), 3.0)]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn range_from(&self, sources: &[Cell], limit: f64) -> Result<Vec<(Cell, f64)>> {
        field::range(self.map(), sources, limit, Travel::Outward)
    }

    /// Every cell from which one of `targets` can be reached for at most `limit`, with its cost, in
    /// reading order. Targets on walls are left out.
    pub fn range_to(&self, targets: &[Cell], limit: f64) -> Result<Vec<(Cell, f64)>> {
        field::range(self.map(), targets, limit, Travel::Inward)
    }

    /// The cost from each of `starts` to each of `goals`, a row for each start, and infinite where
    /// there is no path. It runs on rayon's current pool.
    ///
    /// ```
    /// let grid = gridway::Grid::from_costs(1, 3, &[1, 2, 4])?;
    /// let ends = [(0, 0), (0, 2)];
    /// assert_eq!(grid.cost_matrix(&ends, &ends)?, [0.0, 6.0, 3.0, 0.0]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn cost_matrix(&self, starts: &[Cell], goals: &[Cell]) -> Result<Vec<f64>> {
        field::cost_matrix(&self.planner, starts, goals)
    }
}
