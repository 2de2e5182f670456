//! Jump point search, for uniform ground under any movement rule (Harabor and Grastien, 2011).
//!
//! Of the many equal paths, only *canonical* ones are followed: those that take a diagonal step
//! before a straight one wherever the two can be swapped (with four moves, a vertical step before
//! a horizontal one). Such a path runs along a *spine* and then a *ray*, and starts a new spine
//! only at a *jump point*, where a wall prevents the swap. Only jump points are nodes.
//!
//! It does not matter which of two equal ways into a node is kept. If a shortest path can enter a
//! cell by a ray's step, nothing rules that step out. Otherwise there is no swap to rule out the
//! spine's step. So by induction every cell is reached at its true distance.

mod graph;
mod horizon;
mod landmarks;
mod scanned;
mod stops;
mod stored;
mod sweep;
mod target;

pub(crate) use graph::Graph;
pub(crate) use landmarks::{Baseline, Landmarks};
pub(crate) use stops::Stops;
pub(crate) use sweep::Sweeper;
pub(crate) use target::Target;

use crate::Cell;
use crate::map::Map;
use crate::path::{Path, Trail};

/// The path from `start` to `goal` through `jump_points`, which are given from the goal's end.
#[inline]
pub(crate) fn path_through(
    map: &Map,
    (start, goal): (Cell, Cell),
    jump_points: impl Iterator<Item = Cell>,
) -> Path {
    let (mut trail, mut end, movement) = (Trail::new(goal), goal, map.movement());
    for cell in jump_points.chain([start]) {
        trail.line_to(movement.canonical_turn(cell, end));
        trail.line_to(cell);
        end = cell;
    }
    trail.finish_reversed(map)
}
