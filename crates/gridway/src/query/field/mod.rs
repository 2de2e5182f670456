//! Costs between many cells at once: fields, movement ranges and matrices.

mod matrix;
mod range;

use std::sync::Arc;

pub(crate) use matrix::cost_matrix;
pub(crate) use range::range;
use rustc_hash::FxHashMap;

use crate::engine::wave::{Parents, Task, Until, Wave};
use crate::lattice::Travel;
use crate::map::{Id, Layout, Map, Shape, Stencil};
use crate::path::Path;
use crate::{Cell, Result};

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
    links: FxHashMap<Id, Id>,
    stencil: Option<Arc<Stencil>>,
}

fn ids(map: &Map, cells: &[Cell]) -> Result<Vec<Id>> {
    cells.iter().map(|&cell| map.layout().checked_id(cell)).collect()
}

fn open_ids(map: &Map, cells: &[Cell]) -> Result<Vec<Id>> {
    let mut ids = ids(map, cells)?;
    ids.retain(|&id| map.mask.open.get(id));
    Ok(ids)
}

impl Field {
    pub(crate) fn new(map: &Map, cells: &[Cell], travel: Travel) -> Result<Self> {
        let (sources, layout) = (open_ids(map, cells)?, map.layout());
        // The search's own totals become the result, so nothing of their size is copied or kept.
        let totals = Wave::cover(Task::new(map, &sources, travel, Until::Total(f64::INFINITY)))?;
        let (mut costs, cols) = (totals.totals, layout.cols());
        for (place, row) in layout.shape().sheet_rows().enumerate() {
            let first = layout.id((row, 0)) as usize;
            costs.copy_within(first..first + cols, place * cols);
        }
        costs.truncate(layout.shape().cell_count());
        let stencil = map.geometry.as_ref().map(|it| Arc::clone(&it.stencil));
        Ok(Self { layout, travel, costs, marks: totals.marks, links: totals.links, stencil })
    }

    /// The shape of its grid.
    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.shape().rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.layout.cols()
    }

    /// The cost at a cell: infinite if it is a wall, cut off, or off the map.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        if self.layout.contains(cell) {
            self.costs[self.shape().index(cell)]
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
        let mut cells: Vec<Cell> = self.way_from(cell)?.collect();
        if self.travel == Travel::Outward {
            cells.reverse();
        }
        let totals =
            cells.iter().map(|&cell| (self.cost(cell) - self.cost(cells[0])).abs()).collect();
        Some(Path::through(self.stencil.as_deref(), cells, totals))
    }

    #[inline]
    fn way_from(&self, cell: Cell) -> Option<impl Iterator<Item = Cell>> {
        let layout = self.layout;
        let parents = Parents {
            marks: &self.marks,
            links: &self.links,
            layout,
            stencil: self.stencil.as_deref(),
        };
        let way = || parents.lineage(layout.id(cell)).map(move |id| layout.cell(id));
        self.cost(cell).is_finite().then(way)
    }
}

impl std::fmt::Debug for Field {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Field({} × {})", self.rows(), self.cols())
    }
}
