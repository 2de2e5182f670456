//! One short query on a large array, without making a grid of it all.
//!
//! Only a window round the start becomes a grid. A path that leaves the window must first reach its
//! border, so the window's own path is shortest if no cell of the border is cheaper to reach.

use super::Grid;
use crate::Cell;
use crate::map::steps::steps_between;
use crate::map::{CostRows, CostValue, Layout, Rectangle, Rules, Shape, are_plain_costs};
use crate::path::Path;
use crate::planner::Setup;

/// The window reaches this many cells for each step between the ends, and some more for detours.
const REACH_PER_STEP: usize = 2;
const SPARE_REACH: usize = 12;
/// It pays only if the array has this many cells for each of the window's.
const CELLS_PER_WINDOW_CELL: usize = 64;

/// A shortest path over `costs`, which are read as by [`CostRows`], if a small window shows it.
/// Otherwise, and for any fault in the arguments, it is `None` and the whole grid must be made.
#[doc(hidden)]
pub fn find_nearby<T: CostValue>(
    (shape, costs, wall): (Shape, &[T], Option<f64>),
    rules: Rules,
    (start, goal): (Cell, Cell),
) -> Option<Path> {
    let layout = Layout::new(shape).ok()?;
    let is_flat = shape.layers().is_none() && costs.len() == layout.cells();
    (is_flat && layout.contains(start) && layout.contains(goal)).then_some(())?;
    let reach = REACH_PER_STEP * steps_between(start, goal) + SPARE_REACH;
    let Rectangle { rows, cols } = Rectangle::of_cell(start).grown(reach, reach, layout);
    (rows.len() * cols.len() <= layout.cells() / CELLS_PER_WINDOW_CELL).then_some(())?;

    let mut window = CostRows::new(rows.len(), cols.len(), wall).ok()?;
    for row in rows.clone() {
        window.push(&costs[row * layout.cols()..][cols.clone()]).ok()?;
    }
    let window: Grid = window.finish().ok()?.with_setup(Setup::OneCall).with_rules(rules).ok()?;
    window.map().is_square().then_some(())?;
    let inside = |(row, col): Cell| (row - rows.start, col - cols.start);
    let outside = |(row, col): Cell| (row + rows.start, col + cols.start);
    let mut path = window.find_path(inside(start), inside(goal)).ok()?.into_path()?;

    let is_on_border = |&(cell, _): &(Cell, f64)| steps_between(outside(cell), start) == reach;
    let is_shortest =
        !window.range_from(&[inside(start)], path.cost).ok()?.iter().any(is_on_border);
    path.waypoints.iter_mut().for_each(|cell| *cell = outside(*cell));
    (is_shortest && are_plain_costs(costs, wall)).then_some(path)
}
