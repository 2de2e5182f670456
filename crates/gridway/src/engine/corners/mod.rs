//! Search over the corners of walls, for uniform ground under any movement rule.
//!
//! A cell is a *corner* if a shortest path can bend there and cannot take its two steps in the
//! other order. Of all shortest paths between two cells, take one that passes the most corners.
//! Between two of them its steps can be swapped freely, and no swap meets a corner. So that part
//! uses two neighbouring directions at most, and the whole parallelogram that they span is open and
//! free of corners. Two cells joined by such a parallelogram *see* each other, and it is enough to
//! search from corner to seen corner (the subgoal graph of Uras, Koenig and Hernández, 2013).

mod changes;
mod graph;
mod horizon;
mod landmarks;
mod scanned;
mod stops;
mod stored;
mod sweep;

pub(crate) use changes::Changes;
pub(crate) use graph::Graph;
pub(crate) use horizon::Horizon;
pub(crate) use landmarks::Landmarks;
pub(crate) use stops::Stops;
pub(crate) use sweep::{Sight, Sweeper};

use crate::path::Trail;
use crate::{Cell, Grid, Path};

/// The path from `start` to `goal` through `corners`, which are given from the goal's end.
#[inline]
fn path_through(grid: &Grid, start: Cell, goal: Cell, corners: impl Iterator<Item = Cell>) -> Path {
    let (mut trail, movement) = (Trail::new(goal), grid.movement());
    corners.chain([start]).for_each(|cell| trail.hop_to(cell, movement));
    trail.finish_reversed(grid)
}
