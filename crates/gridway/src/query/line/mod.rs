//! Straight lines at any angle: sight, and paths that are pulled tight.

mod general;
mod margin;
mod pull;
mod smooth;
mod square;

pub(super) use margin::Margin;
pub(super) use smooth::smooth;
pub(crate) use square::is_in_sight;

use crate::Cell;
use crate::map::steps::heading;
use crate::map::{Ground, Map, Moves};
use crate::path::Path;

/// Whether the shortest straight line between two open cells is clear, on any lattice.
pub(crate) fn line_of_sight(map: &Map, from: Cell, to: Cell) -> bool {
    match general::Lines::of(Ground::bare(map)) {
        Some(lines) => lines.is_in_sight(from, to),
        None => is_in_sight(Ground::bare(map), from, to),
    }
}

/// Where a diagonal step costs no more than a straight one, a zigzag ties with the direct way. This
/// gives the direct way if it is clear.
pub(super) fn without_zigzags(ground: Ground, path: Path) -> Path {
    let (map, start, end) = (ground.map, path.start(), path.end());
    if !map.is_uniform() || map.rules.moves != Moves::Eight || map.rules.diagonal_cost != 1.0 {
        return path;
    }
    let ((down, right), diagonals) =
        (heading(start, end), start.0.abs_diff(end.0).min(start.1.abs_diff(end.1)) as isize);
    let bend = (
        start.0.wrapping_add_signed(down * diagonals),
        start.1.wrapping_add_signed(right * diagonals),
    );
    let mut waypoints = vec![start, bend, end];
    waypoints.dedup();
    let is_clear = waypoints.windows(2).all(|leg| is_in_sight(ground, leg[0], leg[1]));
    if is_clear { Path::even(map, waypoints, path.cost()) } else { path }
}
