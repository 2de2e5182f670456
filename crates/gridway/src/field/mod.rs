//! Costs between many cells at once: fields, movement ranges and matrices.

mod matrix;
mod range;

use crate::engine::weighted::{Plan, Travel, Until, Wave, lineage};
use crate::grid::{Id, Layout};
use crate::path::Trail;
use crate::{Cell, Grid, Path, Result};

/// For every cell, the cost of a shortest path from the nearest source or to the nearest target,
/// and the next step along it.
///
/// It describes the grid as it was, and does not follow later edits.
#[derive(Clone)]
pub struct Field {
    layout: Layout,
    travel: Travel,
    costs: Vec<f64>,
    marks: Vec<u8>,
}

impl Grid {
    /// The cost from the nearest of `sources` to every cell. Sources on walls are left out.
    ///
    /// ```
    /// let grid = gridway::Grid::from_costs(1, 4, &[1.0, 2.0, 4.0, f64::INFINITY])?;
    /// assert_eq!(grid.field_from(&[(0, 0)])?.costs(), [0.0, 2.0, 6.0, f64::INFINITY]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn field_from(&self, sources: &[Cell]) -> Result<Field> {
        self.field(sources, Travel::Outward)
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
        self.field(targets, Travel::Inward)
    }

    fn field(&self, cells: &[Cell], travel: Travel) -> Result<Field> {
        let (sources, layout) = (self.open_ids(cells)?, self.layout());
        let plan = Plan::new(self, &sources, travel, Until::Total(f64::INFINITY));
        // The search's own labels become the result, so nothing of their size is copied or kept.
        let labels = Wave::cover(plan);
        let (mut costs, cols) = (labels.totals, layout.cols());
        for row in 0..layout.rows() {
            let first = layout.id((row, 0)) as usize;
            costs.copy_within(first..first + cols, row * cols);
        }
        costs.truncate(layout.cells());
        Ok(Field { layout, travel, costs, marks: labels.marks })
    }

    fn ids(&self, cells: &[Cell]) -> Result<Vec<Id>> {
        cells.iter().map(|&cell| self.layout().checked_id(cell)).collect()
    }

    fn open_ids(&self, cells: &[Cell]) -> Result<Vec<Id>> {
        let mut ids = self.ids(cells)?;
        ids.retain(|&id| self.mask.open.get(id));
        Ok(ids)
    }
}

impl Field {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.layout.rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.layout.cols()
    }

    /// The cost at a cell: infinite if it is a wall, cut off, or off the map.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        if self.layout.contains(cell) {
            self.costs[cell.0 * self.cols() + cell.1]
        } else {
            f64::INFINITY
        }
    }

    /// The cost at every cell, row by row.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// The cost at every cell, row by row, without a copy.
    pub fn into_costs(self) -> Vec<f64> {
        self.costs
    }

    /// The neighbour that is one step closer to the nearest source or target. `None` at a source
    /// or target, and where the cost is infinite.
    #[inline]
    pub fn next_step(&self, cell: Cell) -> Option<Cell> {
        self.way_from(cell)?.nth(1)
    }

    /// A shortest path from the nearest source to `cell`, or from `cell` to the nearest target.
    ///
    /// ```
    /// let field = gridway::Grid::from_fn(1, 9, |_| true)?.field_to(&[(0, 0), (0, 8)])?;
    /// assert_eq!(field.path((0, 5)).unwrap().waypoints(), [(0, 5), (0, 8)]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn path(&self, cell: Cell) -> Option<Path> {
        let mut trail = Trail::new(cell);
        self.way_from(cell)?.for_each(|next| trail.line_to(next));
        let mut path = trail.finish_at_cost(self.cost(cell));
        if self.travel == Travel::Outward {
            path.waypoints.reverse();
        }
        Some(path)
    }

    #[inline]
    fn way_from(&self, cell: Cell) -> Option<impl Iterator<Item = Cell>> {
        let layout = self.layout;
        let way = || lineage(&self.marks, layout, layout.id(cell)).map(move |id| layout.cell(id));
        self.cost(cell).is_finite().then(way)
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Field({} × {})", self.rows(), self.cols())
    }
}
