//! A path as plain values, for Python's pickles.

use super::Path;
use crate::Cell;

/// The grid path's waypoints, the cost, whether it is shortest, and the smoothed line.
#[doc(hidden)]
pub type PathParts = (Vec<Cell>, f64, bool, Option<Vec<Cell>>);

#[doc(hidden)]
impl Path {
    pub fn to_parts(&self) -> PathParts {
        let Self { waypoints, cost, shortest, line } = self.clone();
        (waypoints, cost, shortest, line.map(Vec::from))
    }

    /// `None` if the waypoints are not joined by straight or diagonal lines.
    pub fn from_parts((waypoints, cost, shortest, line): PathParts) -> Option<Self> {
        let is_leg = |leg: &[Cell]| {
            let (down, across) = (leg[0].0.abs_diff(leg[1].0), leg[0].1.abs_diff(leg[1].1));
            (down == 0) != (across == 0) || (down == across && down > 0)
        };
        let has_cells = !waypoints.is_empty() && line.as_ref().is_none_or(|line| !line.is_empty());
        let path = Self { waypoints, cost, shortest, line: line.map(Box::from) };
        (has_cells && path.waypoints.windows(2).all(is_leg)).then_some(path)
    }
}
