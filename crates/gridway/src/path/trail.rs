//! Turns the cells that an engine passes through into waypoints and a cost.

use super::{Path, heading, walk};
use crate::grid::Movement;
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
        let waypoints = Vec::with_capacity(32);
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

    /// Goes on in two lines at most, across ground where the steps may come in any order.
    #[inline]
    pub fn hop_to(&mut self, cell: Cell, movement: Movement) {
        let (end, (down, right)) = (self.end, heading(self.end, cell));
        // Keeping the present heading first saves a turn.
        let turn = if movement == Movement::Four {
            if self.heading.0 == 0 { (end.0, cell.1) } else { (cell.0, end.1) }
        } else {
            let diagonal = end.0.abs_diff(cell.0).min(end.1.abs_diff(cell.1)) as isize;
            let (from, steps) =
                if self.heading == (down, right) { (end, diagonal) } else { (cell, -diagonal) };
            (from.0.wrapping_add_signed(down * steps), from.1.wrapping_add_signed(right * steps))
        };
        self.line_to(turn);
        self.line_to(cell);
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
        Path { waypoints: self.waypoints, cost, shortest: true, line: None }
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
        Path { waypoints: self.waypoints, cost, shortest: true, line: None }
    }
}

impl Grid {
    /// The cost of so many steps on a uniform grid. Counting them keeps rounding from adding up.
    #[inline]
    pub(crate) fn uniform_cost(&self, straight: u64, diagonal: u64) -> f64 {
        (straight as f64 + diagonal as f64 * self.rules.diagonal_cost) * self.costs.least()
    }
}
