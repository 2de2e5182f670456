//! Turns the cells that an engine passes through into waypoints and a cost.

use super::{Path, heading, walk};
use crate::{Cell, Grid};

/// A path that is being written down, from either end.
pub(crate) struct Trail {
    waypoints: Vec<Cell>,
    end: Cell,
    heading: (isize, isize),
    straight: usize,
    diagonal: usize,
}

impl Trail {
    #[inline]
    pub fn new(first: Cell) -> Self {
        let waypoints = Vec::with_capacity(64);
        Self { waypoints, end: first, heading: (0, 0), straight: 0, diagonal: 0 }
    }

    /// Goes on along a straight or diagonal line.
    #[inline]
    pub fn line_to(&mut self, cell: Cell) {
        if cell == self.end {
            return;
        }
        let heading = heading(self.end, cell);
        if heading != self.heading {
            self.waypoints.push(self.end);
        }
        let (rows, cols) = (self.end.0.abs_diff(cell.0), self.end.1.abs_diff(cell.1));
        self.straight += rows.abs_diff(cols);
        self.diagonal += rows.min(cols);
        (self.end, self.heading) = (cell, heading);
    }

    /// The path from the first cell to the last.
    #[inline]
    pub fn finish(mut self, grid: &Grid) -> Path {
        self.waypoints.push(self.end);
        self.into_path(grid)
    }

    /// The path from the last cell to the first, as parent links give it.
    #[inline]
    pub fn finish_reversed(mut self, grid: &Grid) -> Path {
        self.waypoints.push(self.end);
        self.waypoints.reverse();
        self.into_path(grid)
    }

    /// The path from the first cell to the last, when its cost is already known.
    pub fn finish_at_cost(mut self, cost: f64) -> Path {
        self.waypoints.push(self.end);
        Path::new(self.waypoints, cost)
    }

    #[inline]
    fn into_path(self, grid: &Grid) -> Path {
        let cost = if grid.is_uniform() {
            grid.uniform_cost(self.straight as u64, self.diagonal as u64)
        } else {
            let (cells, layout) = (walk(&self.waypoints), grid.layout());
            cells.clone().zip(cells.skip(1)).fold(0.0, |total, (from, to)| {
                let diagonal = from.0 != to.0 && from.1 != to.1;
                total + grid.step_cost(layout.id(from), layout.id(to), diagonal)
            })
        };
        Path::new(self.waypoints, cost)
    }
}

impl Grid {
    /// The cost of so many steps on a uniform grid. Counting them keeps rounding from adding up.
    #[inline]
    pub(crate) fn uniform_cost(&self, straight: u64, diagonal: u64) -> f64 {
        (straight as f64 + diagonal as f64 * self.rules.diagonal_cost) * self.costs.least()
    }
}
