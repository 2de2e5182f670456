//! Estimates of the distance that is left.

use std::f64::consts::SQRT_2;

use crate::Cell;
use crate::map::{Metric, Moves, Rules};
use crate::support::names::names;

/// H in the textbook search. Each is scaled by the least cost of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heuristic {
    /// Rows plus columns: the default for four moves. It overestimates with eight.
    Manhattan,
    /// The straight line. It overestimates if a diagonal step costs less than √2.
    Euclidean,
    /// The path on open ground, with its diagonal steps: the default for eight moves.
    Octile,
    /// The greater of rows and columns.
    Chebyshev,
    /// No estimate, which makes A* Dijkstra's search.
    Zero,
}
names!(
    Heuristic,
    "heuristic",
    Manhattan = "manhattan",
    Euclidean = "euclidean",
    Octile = "octile",
    Chebyshev = "chebyshev",
    Zero = "zero"
);

impl Heuristic {
    /// The closest estimate that never overestimates under these rules.
    pub fn for_rules(rules: &Rules) -> Self {
        if rules.moves == Moves::Four { Self::Manhattan } else { Self::Octile }
    }

    pub(super) fn can_overestimate(self, rules: &Rules) -> bool {
        rules.moves != Moves::Four
            && match self {
                Self::Manhattan => rules.diagonal_cost < 2.0,
                Self::Euclidean => rules.diagonal_cost < SQRT_2,
                Self::Octile | Self::Chebyshev | Self::Zero => false,
            }
    }

    /// The estimate in whole units, of which `metric` gives the length of each step.
    #[inline]
    pub(super) fn between(self, from: Cell, to: Cell, metric: Metric) -> u64 {
        let (rows, cols) = (from.0.abs_diff(to.0) as u64, from.1.abs_diff(to.1) as u64);
        match self {
            Self::Manhattan => (rows + cols) * metric.straight,
            Self::Euclidean => {
                // The whole-number diagonal can be a hair under √2, and the line must not pass it.
                let unit = (metric.straight as f64).min(metric.diagonal as f64 / SQRT_2);
                let short = (metric.diagonal as f64) < (SQRT_2 - 1e-6) * metric.straight as f64;
                let unit = if short { metric.straight as f64 } else { unit * (1.0 - 1e-12) };
                (((rows * rows + cols * cols) as f64).sqrt() * unit) as u64
            }
            Self::Octile => metric.across(rows, cols),
            Self::Chebyshev => rows.max(cols) * metric.straight,
            Self::Zero => 0,
        }
    }
}
