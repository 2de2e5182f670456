//! The result of a query.

mod berth;
mod parts;
mod sight;
mod smooth;
mod trail;
mod walk;

pub(crate) use berth::Berth;
pub use parts::PathParts;
pub(crate) use sight::is_in_sight;
pub(crate) use smooth::smooth;
pub(crate) use trail::Trail;
pub(crate) use walk::walk;

use crate::Cell;

/// How a query ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A path to the goal.
    Found(Path),
    /// A path that stops short of the goal, because the caller asked for the nearest cell.
    Partial(Path),
    /// No path joins the start to the goal.
    Unreachable,
    /// The start is a wall.
    StartBlocked,
    /// The goal is a wall.
    GoalBlocked,
    /// The search was stopped before it could tell.
    OutOfBudget,
}

impl Outcome {
    /// The name used in JSON and CSV: `found`, `partial`, `unreachable`, `start_blocked`,
    /// `goal_blocked` or `out_of_budget`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::Partial(_) => "partial",
            Self::Unreachable => "unreachable",
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::OutOfBudget => "out_of_budget",
        }
    }

    /// The path, whole or partial.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Found(path) | Self::Partial(path) => Some(path),
            _ => None,
        }
    }

    /// The path, whole or partial, by value.
    pub fn into_path(self) -> Option<Path> {
        match self {
            Self::Found(path) | Self::Partial(path) => Some(path),
            _ => None,
        }
    }
}

/// A path, with both of its ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(crate) waypoints: Vec<Cell>,
    pub(crate) cost: f64,
    pub(crate) shortest: bool,
    /// The waypoints after smoothing. `cost` is then this line's.
    pub(crate) line: Option<Box<[Cell]>>,
}

impl Path {
    /// A shortest path along the grid.
    #[inline]
    pub(crate) fn new(waypoints: Vec<Cell>, cost: f64) -> Self {
        Self { waypoints, cost, shortest: true, line: None }
    }

    /// The total cost of its steps.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Its two ends and its turning points. A path of one cell has one waypoint.
    pub fn waypoints(&self) -> &[Cell] {
        self.line.as_deref().unwrap_or(&self.waypoints)
    }

    /// Every cell, from the start to the end.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        walk(&self.waypoints)
    }

    /// False if it was found with a heuristic that can overestimate.
    pub fn is_shortest(&self) -> bool {
        self.shortest
    }

    /// Whether [`Options::smooth`](crate::Options::smooth) was asked for. The waypoints and the
    /// cost then describe a line at any angle between centres of cells, which is in
    /// [line of sight](crate::Grid::line_of_sight) all along and costs no more than the grid path.
    /// [`cells`](Self::cells) still gives the grid path that it was made from.
    pub fn is_smoothed(&self) -> bool {
        self.line.is_some()
    }

    pub(crate) fn end(&self) -> Cell {
        self.waypoints[self.waypoints.len() - 1]
    }
}

/// The signs of the change of row and of column.
#[inline]
pub(crate) fn heading(from: Cell, to: Cell) -> (isize, isize) {
    (to.0.cmp(&from.0) as isize, to.1.cmp(&from.1) as isize)
}

/// How many steps of eight moves it takes from one cell to another on open ground.
#[inline]
pub(crate) fn steps_between(one: Cell, other: Cell) -> usize {
    one.0.abs_diff(other.0).max(one.1.abs_diff(other.1))
}

#[inline]
pub(crate) fn squared_distance(one: Cell, other: Cell) -> u64 {
    (one.0.abs_diff(other.0) as u64).pow(2) + (one.1.abs_diff(other.1) as u64).pow(2)
}
