//! Turns the cells that an engine passes through into waypoints and a cost.

use super::{Path, Steps, walk};
use crate::Cell;
use crate::lattice::{General, Lattice};
use crate::map::steps::heading;
use crate::map::{Ground, Id, Map, Point, Stencil};

/// The path through some cells, one step apart, which are given from its end back to its start.
pub(crate) fn trace(ground: Ground, mut cells: impl Iterator<Item = Cell>) -> Path {
    let (map, end) = (ground.map, cells.next().expect("a path has a cell"));
    let Some(lattice) = General::of(ground) else {
        let mut trail = Trail::new(end);
        cells.for_each(|cell| trail.line_to(cell));
        return trail.finish_reversed(map);
    };
    let mut cells: Vec<Cell> = [end].into_iter().chain(cells).collect();
    cells.reverse();
    let totals =
        totals(map, cells.iter().copied(), |from, to, _| lattice.step_between(from, to).price);
    Path::through(Some(&lattice.geometry.stencil), cells, totals)
}

/// The total at each cell, given the price of a step and whether it is diagonal.
#[inline]
fn totals(
    map: &Map,
    cells: impl ExactSizeIterator<Item = Cell>,
    price: impl Fn(Id, Id, bool) -> f64,
) -> Vec<f64> {
    let (mut totals, mut total) = (Vec::with_capacity(cells.len()), 0.0);
    totals.push(total);
    cells.reduce(|from, to| {
        total +=
            price(map.layout().id(from), map.layout().id(to), from.0 != to.0 && from.1 != to.1);
        totals.push(total);
        to
    });
    totals
}

impl Path {
    /// A shortest path from its cells and the total at each. A square map has no stencil.
    pub(crate) fn through(stencil: Option<&Stencil>, cells: Vec<Cell>, totals: Vec<f64>) -> Self {
        let point =
            |cell: Cell| stencil.map_or([0.0, cell.0 as f64, cell.1 as f64], |it| it.point(cell));
        // Two links or seams in a row may point the same way, but no straight line crosses them.
        let is_jump = |from: Cell, to: Cell, step: Point| {
            let in_layer = [0, to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32];
            let delta = if step[0] == 0.0 { in_layer } else { step.map(|size| size as i32) };
            step.iter().any(|size| size.abs() > 2.0)
                || stencil.is_some_and(|it| it.strides.iter().all(|stride| stride.delta != delta))
        };
        let (mut waypoints, mut last_step) = (Vec::new(), None);
        for pair in cells.windows(2) {
            let (from, to) = (point(pair[0]), point(pair[1]));
            let step: Point = std::array::from_fn(|axis| to[axis] - from[axis]);
            if last_step.replace(step) != Some(step) || is_jump(pair[0], pair[1], step) {
                waypoints.push(pair[0]);
            }
        }
        waypoints.push(cells[cells.len() - 1]);
        let cost = totals[totals.len() - 1];
        Self {
            waypoints,
            cost,
            shortest: true,
            line: None,
            steps: Steps::Listed(Box::new((cells, totals))),
        }
    }
}

/// Builds a path over a square map from either end, and merges the legs that point the same way.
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
    pub fn finish(mut self, map: &Map) -> Path {
        self.waypoints.push(self.end);
        self.into_path(map)
    }

    /// The path from the last cell to the first, as parent links give it.
    #[inline]
    pub fn finish_reversed(mut self, map: &Map) -> Path {
        self.waypoints.push(self.end);
        self.waypoints.reverse();
        self.into_path(map)
    }

    #[inline]
    fn into_path(self, map: &Map) -> Path {
        if map.is_uniform() {
            let cost = map.uniform_cost(self.straight as u64, self.diagonal as u64);
            return Path::even(map, self.waypoints, cost);
        }
        let lengths = map.lengths();
        let totals = totals(map, walk(&self.waypoints), |from, to, is_diagonal| {
            map.charge(from, to) * lengths[usize::from(is_diagonal)]
        });
        let (cost, steps) = (totals[totals.len() - 1], Steps::Priced(totals.into()));
        Path { waypoints: self.waypoints, cost, shortest: true, line: None, steps }
    }
}
