//! The cells within a cost limit, at a price that follows their number and not the map's size.

use crate::engine::weighted::{Plan, Travel, Until, spread};
use crate::{Cell, Error, Grid, Result};

impl Grid {
    /// Every cell that can be reached from one of `sources` for at most `limit`, with its cost, in
    /// reading order: a unit's movement range. Sources on walls are left out.
    ///
    /// ```
    /// let grid = gridway::Grid::from_costs(1, 4, &[1, 2, 1, 5])?;
    /// assert_eq!(grid.range_from(&[(0, 0)], 3.0)?, [((0, 0), 0.0), ((0, 1), 2.0), ((0, 2), 3.0)]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn range_from(&self, sources: &[Cell], limit: f64) -> Result<Vec<(Cell, f64)>> {
        self.range(sources, limit, Travel::Outward)
    }

    /// Every cell from which one of `targets` can be reached for at most `limit`, with its cost, in
    /// reading order. Targets on walls are left out.
    pub fn range_to(&self, targets: &[Cell], limit: f64) -> Result<Vec<(Cell, f64)>> {
        self.range(targets, limit, Travel::Inward)
    }

    fn range(&self, cells: &[Cell], limit: f64, travel: Travel) -> Result<Vec<(Cell, f64)>> {
        if limit < 0.0 || limit.is_nan() {
            return Err(Error::BadLimit(limit));
        }
        let sources = self.open_ids(cells)?;
        Ok(spread(Plan::new(self, &sources, travel, Until::Total(limit)), |labels| {
            let ids = labels.within(limit).into_iter();
            ids.map(|id| (self.layout().cell(id), labels.total(id))).collect()
        }))
    }
}
