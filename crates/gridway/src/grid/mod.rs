//! The map: its cells, walls, costs and movement rules.

mod bits;
mod corners;
mod costs;
mod edit;
mod layout;
mod mask;
mod metric;
pub(crate) mod place;
mod regions;
mod rules;
pub(crate) mod steps;
mod transpose;

pub(crate) use bits::{Bits, Ranked, SPAN, WINDOW, WINDOW_MASK, ones};
pub use costs::{CostRows, CostValue, MAX_COST};
pub(crate) use costs::{Costs, Stored, Values, with_values};
pub(crate) use layout::{Id, Layout, sector};
pub use mask::Mask;
pub(crate) use metric::Metric;
pub(crate) use regions::Regions;
pub use rules::{Charge, Corners, Moves, Rules};
pub(crate) use steps::Movement;

use crate::engine::Derived;
use crate::{Cell, Error, Result, Setup};

/// A map to find paths on.
///
/// Queries only read it, so threads can share one. Edits need `&mut`, which is why nothing derived
/// from the map can be used stale.
///
/// ```
/// use gridway::Grid;
///
/// let mut grid = Grid::from_costs(2, 3, &[1.0, 9.0, 1.0, 1.0, 1.0, 1.0])?;
/// let path = grid.find_path((0, 0), (0, 2))?.into_path().unwrap();
/// assert_eq!(path.waypoints(), [(0, 0), (1, 1), (0, 2)]);
///
/// grid.set_wall((1, 1))?;
/// assert_eq!(grid.path_cost((0, 0), (0, 2))?, Some(10.0));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) mask: Mask,
    pub(crate) costs: Costs,
    pub(crate) rules: Rules,
    /// Exact step lengths for uniform ground.
    pub(crate) metric: Metric,
    pub(crate) setup: Setup,
    pub(crate) derived: Derived,
}

impl Grid {
    pub(crate) fn new(mask: Mask, costs: Costs) -> Self {
        let (rules, setup, derived) = Default::default();
        let metric = Metric::without_ties(&rules, mask.layout.cells());
        Self { mask, costs, rules, metric, setup, derived }
    }

    /// A grid whose open cells all cost 1.
    pub fn from_mask(mask: Mask) -> Self {
        Self::new(mask, Costs::Uniform(1.0))
    }

    /// A grid from one flag a cell, row by row, where `true` is open at cost 1.
    pub fn from_walkable(rows: usize, cols: usize, walkable: &[bool]) -> Result<Self> {
        Layout::new(rows, cols)?.check_length(walkable.len())?;
        let mut mask = Mask::new(rows, cols)?;
        for (row, flags) in walkable.chunks(cols).enumerate() {
            mask.set_row(row, flags, |open| open);
        }
        Ok(Self::from_mask(mask))
    }

    /// A grid whose cells are open, at cost 1, where `is_open` says so. It is asked row by row.
    pub fn from_fn(
        rows: usize,
        cols: usize,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self> {
        let mut mask = Mask::new(rows, cols)?;
        let mut flags = Vec::with_capacity(cols);
        for row in 0..rows {
            flags.clear();
            flags.extend((0..cols).map(|col| is_open((row, col))));
            mask.set_row(row, &flags, |open| open);
        }
        Ok(Self::from_mask(mask))
    }

    /// A grid from one cost a cell, row by row. Infinity and NaN are walls, 0 is free, and a
    /// negative cost is an error. [`CostRows`] takes another value for walls.
    pub fn from_costs<T: CostValue>(rows: usize, cols: usize, costs: &[T]) -> Result<Self> {
        Layout::new(rows, cols)?.check_length(costs.len())?;
        let mut read = CostRows::new(rows, cols, Some(f64::INFINITY))?;
        costs.chunks(cols).try_for_each(|row| read.push(row))?;
        read.finish()
    }

    /// The same map under other rules. If they differ, what was set up or prepared is dropped.
    pub fn with_rules(mut self, rules: Rules) -> Result<Self> {
        if !(1.0..=2.0).contains(&rules.diagonal_cost) {
            return Err(Error::BadDiagonalCost(rules.diagonal_cost));
        }
        if rules != self.rules {
            (self.rules, self.derived) = (rules, Derived::default());
            self.metric = Metric::without_ties(&rules, self.layout().cells());
        }
        Ok(self)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.layout().rows()
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.layout().cols()
    }

    /// The movement rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether a cell is on the map and not a wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.layout().contains(cell) && self.mask.open.get(self.layout().id(cell))
    }

    /// The cost of a cell: infinite for a wall, or off the map.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        if self.is_open(cell) { self.costs.get(self.layout().id(cell)) } else { f64::INFINITY }
    }

    /// Whether all open cells cost the same, as the fastest engines need.
    pub fn is_uniform(&self) -> bool {
        self.costs.uniform().is_some()
    }

    /// The bytes held by the map and by what has been set up or prepared, without threads' scratch.
    pub fn memory_bytes(&self) -> usize {
        self.mask.open.memory_bytes() + self.costs.memory_bytes() + self.derived.memory_bytes()
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.mask.layout
    }

    #[inline]
    pub(crate) fn movement(&self) -> Movement {
        Movement::of(&self.rules)
    }

    /// The cost of one legal step.
    #[inline(always)]
    pub(crate) fn step_cost(&self, from: Id, to: Id, diagonal: bool) -> f64 {
        let cost = match self.rules.charge {
            Charge::Entered => self.costs.get(to),
            Charge::Mean => self.costs.get(from).midpoint(self.costs.get(to)),
        };
        if diagonal { cost * self.rules.diagonal_cost } else { cost }
    }
}

impl std::fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Grid")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("rules", &self.rules)
            .field("setup", &self.setup)
            .finish_non_exhaustive()
    }
}
