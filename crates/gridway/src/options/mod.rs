//! Queries with options: obstacles, near misses, budgets, large agents and natural paths.
//!
//! A query passes through the same stages whatever its options, which is why they all combine:
//! 1. `agent` picks the grid as an agent of this size sees it, and `ground` adds the obstacles.
//! 2. `query` checks the ends, and snaps them.
//! 3. `route` finds a path with the grid's own engine where it can, and otherwise `cell_search`,
//!    which can also stop at a budget and pause.
//! 4. `turns` straightens the path, and `path::smooth` pulls it tight.

mod agent;
mod cell_search;
mod cell_space;
mod clearance;
mod ground;
mod nearest;
mod paused;
mod query;
mod rectangle;
mod route;
mod shortest_steps;
mod tiles;
mod turns;

pub(crate) use agent::Agents;
pub(crate) use ground::Ground;
pub use paused::{PausedSearch, Progress};
use query::Plan;

use crate::{Cell, Error, Grid, Outcome, Result};

/// What a query may ask for besides its ends. The default asks for nothing, and all combine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options<'a> {
    /// Cells that are walls for this query alone, such as other units. The corner rule, `radius`
    /// and `size` apply to them; `wall_cost` does not.
    pub obstacles: &'a [Cell],
    /// If no goal can be reached, or none within `max_cost`, go to the cell that can be and is
    /// nearest to a goal in a straight line, the cheapest among ties. That is
    /// [`Outcome::Partial`].
    pub nearest: bool,
    /// Move a blocked start or goal to the nearest open cell, the one towards the other end among
    /// ties. The [`Answer`] says what moved.
    pub snap: bool,
    /// The most that the path may cost, before smoothing. Past it, the outcome is
    /// [`Outcome::OutOfBudget`], which a goal that is unreachable anyway may also get.
    pub max_cost: Option<f64>,
    /// The most cells that the search may expand before it gives up with
    /// [`Outcome::OutOfBudget`]. The count is the same on every machine.
    pub max_work: Option<u64>,
    /// Keep the centre of every path cell farther than this from the centre of every wall cell,
    /// with everything off the map counted as wall. 0 by default.
    pub radius: f64,
    /// The side of a square unit, 1 by default. Its place is its top left cell, it needs every
    /// cell under it to be open and clear by `radius`, and it pays for the dearest of them.
    pub size: usize,
    /// Make the ground near walls dearer, so that paths keep to the middle of a corridor.
    pub wall_cost: Option<WallCost>,
    /// Among the shortest paths, take one with the fewest turns.
    pub fewest_turns: bool,
    /// Pull the path into a line at any angle. See [`Path::is_smoothed`](crate::Path::is_smoothed).
    pub smooth: bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            obstacles: &[],
            nearest: false,
            snap: false,
            max_cost: None,
            max_work: None,
            radius: 0.0,
            size: 1,
            wall_cost: None,
            fewest_turns: false,
            smooth: false,
        }
    }
}

/// A cost that fades with distance from walls, the edge of the map included.
///
/// A cell whose centre is `radius + d` from the nearest wall's has its cost multiplied by
/// `1 + extra × (1 - d / range)`, while `d` is less than `range`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallCost {
    /// The share that is added to a cell's cost at the radius, from 0 to a million.
    pub extra: f64,
    /// How many cells beyond the radius it takes to fade to nothing.
    pub range: f64,
}

/// The result of a query with options.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The path, or the reason why there is none.
    pub outcome: Outcome,
    /// Where [`Options::snap`] moved the start to.
    pub moved_start: Option<Cell>,
    /// Each goal that [`Options::snap`] moved, and where to.
    pub moved_goals: Vec<(Cell, Cell)>,
}

impl Options<'_> {
    fn check(&self, grid: &Grid) -> Result<()> {
        let require = |holds: bool, name, value, expected| {
            if holds { Ok(()) } else { Err(Error::BadOption { name, value, expected }) }
        };
        let is_length = |value| (0.0..f64::INFINITY).contains(&value);
        require(is_length(self.radius), "radius", self.radius, "finite, and 0 or more")?;
        require(self.size > 0, "size", 0.0, "1 or more")?;
        if let Some(cost) = self.max_cost {
            require(cost >= 0.0, "cost limit", cost, "0 or more")?;
        }
        if let Some(WallCost { extra, range }) = self.wall_cost {
            require((0.0..=1e6).contains(&extra), "wall cost", extra, "from 0 to 1000000")?;
            require(is_length(range), "wall cost's range", range, "finite, and 0 or more")?;
        }
        self.obstacles.iter().try_for_each(|&cell| grid.layout().checked_id(cell).map(drop))
    }
}

impl Grid {
    /// A shortest path from `start` to the cheapest of `goals` to reach, under `options`.
    ///
    /// Blocked goals are passed over, unless all are blocked. With no goals, nothing is reachable.
    ///
    /// ```
    /// use gridway::{Grid, Options, Outcome};
    ///
    /// let corridor = Grid::from_fn(1, 9, |_| true)?;
    /// let options = Options { obstacles: &[(0, 6)], nearest: true, ..Options::default() };
    /// let answer = corridor.find_path_with((0, 0), &[(0, 8)], &options)?;
    /// let Outcome::Partial(path) = answer.outcome else { panic!("a unit is in the way") };
    /// assert_eq!(path.waypoints(), [(0, 0), (0, 5)]);
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn find_path_with(&self, start: Cell, goals: &[Cell], options: &Options) -> Result<Answer> {
        if let (&[goal], true) = (goals, *options == Options::default()) {
            let outcome = self.find_path(start, goal)?;
            return Ok(Answer { outcome, moved_start: None, moved_goals: Vec::new() });
        }
        Plan::new(self, options)?.answer(self, start, goals)
    }

    /// [`find_path_with`](Self::find_path_with) for each `(start, goal)`, in order, on rayon's
    /// current pool.
    ///
    /// ```
    /// use gridway::{Grid, Options};
    ///
    /// let grid = Grid::from_fn(1, 9, |_| true)?;
    /// let options = Options { max_cost: Some(5.0), ..Options::default() };
    /// let answers = grid.find_paths_with(&[((0, 0), (0, 5)), ((0, 0), (0, 6))], &options)?;
    /// assert_eq!(answers[0].outcome.status(), "found");
    /// assert_eq!(answers[1].outcome.status(), "out_of_budget");
    /// # Ok::<(), gridway::Error>(())
    /// ```
    pub fn find_paths_with(
        &self,
        queries: &[(Cell, Cell)],
        options: &Options,
    ) -> Result<Vec<Answer>> {
        if *options == Options::default() {
            return self.answer_each(queries, |grid, start, goal| {
                grid.find_path_with(start, &[goal], options)
            });
        }
        let plan = Plan::new(self, options)?;
        self.answer_each(queries, |grid, start, goal| plan.answer(grid, start, &[goal]))
    }
}
