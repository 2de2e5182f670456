//! A path as plain values, for Python's pickles and JavaScript's paths.

use super::{Path, Steps, walk};
use crate::Cell;

/// The grid path's waypoints, the cost, whether it is shortest, and the smoothed line.
#[doc(hidden)]
pub type PathParts = (Vec<Cell>, f64, bool, Option<Vec<Cell>>);

#[doc(hidden)]
impl Path {
    pub fn to_parts(&self) -> PathParts {
        (self.waypoints.clone(), self.cost, self.shortest, self.line.clone().map(Vec::from))
    }

    /// On uniform squares, the length of a diagonal step and the cost of a unit of length. With its
    /// parts, they say all that there is to a path.
    #[inline]
    pub fn even_rates(&self) -> Option<[f64; 2]> {
        if let Steps::Even { diagonal, rate } = self.steps { Some([diagonal, rate]) } else { None }
    }

    /// From its parts and those rates.
    pub fn from_even_parts(parts: PathParts, [diagonal, rate]: [f64; 2]) -> Option<Self> {
        Some(Self { steps: Steps::Even { diagonal, rate }, ..Self::from_parts(parts, None)? })
    }

    /// From its parts, with its cells and their costs, or `None` if those do not agree.
    ///
    /// The first release's pickles have no cells and costs. Their cells follow from the waypoints,
    /// and their cost is shared among the steps by length, which is right on uniform ground.
    pub fn from_parts(
        (waypoints, cost, shortest, line): PathParts,
        steps: Option<(Vec<Cell>, Vec<f64>)>,
    ) -> Option<Self> {
        let is_leg = |leg: &[Cell]| {
            let (down, across) = (leg[0].0.abs_diff(leg[1].0), leg[0].1.abs_diff(leg[1].1));
            (down == 0) != (across == 0) || (down == across && down > 0)
        };
        let ends = waypoints.first().zip(waypoints.last()).filter(|_| line != Some(Vec::new()))?;
        let steps = match steps {
            Some((cells, totals)) => {
                let agree =
                    cells.len() == totals.len() && cells.first().zip(cells.last()) == Some(ends);
                Steps::Listed(Box::new(agree.then_some((cells, totals))?))
            }
            None if waypoints.windows(2).all(is_leg) => {
                let diagonal = std::f64::consts::SQRT_2;
                let length = |leg: &[Cell]| {
                    let steps = (walk(leg).len() - 1) as f64;
                    if leg[0].0 != leg[1].0 && leg[0].1 != leg[1].1 {
                        steps * diagonal
                    } else {
                        steps
                    }
                };
                Steps::Even {
                    diagonal,
                    rate: cost / waypoints.windows(2).map(length).sum::<f64>().max(1.0),
                }
            }
            None => return None,
        };
        Some(Self { waypoints, cost, shortest, line: line.map(Box::from), steps })
    }
}
