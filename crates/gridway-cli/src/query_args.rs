//! The arguments that shape a query: goals that may move, the agent's size, budgets and style.

use anyhow::Result;
use gridway::{Cell, Grid, Options, WallCost};

use crate::ends::Place;
use crate::map_args::Units;

const HEADING: &str = "Query options";

#[derive(clap::Args)]
pub struct QueryArgs {
    /// If the goal cannot be reached, go to the reachable cell nearest to it
    #[arg(long, help_heading = HEADING)]
    nearest: bool,
    /// Move a blocked start or goal to the nearest open cell
    #[arg(long, help_heading = HEADING)]
    snap: bool,
    /// Keep farther than this from every wall, and from the edge of the map
    #[arg(long, value_name = "X", value_parser = length, allow_negative_numbers = true, help_heading = HEADING)]
    radius: Option<f64>,
    /// Move a square of K × K cells, named by its top left cell
    #[arg(long, value_name = "K", help_heading = HEADING)]
    size: Option<usize>,
    /// Make the ground beside walls this much dearer (1 doubles it), to keep to the middle
    #[arg(long, value_name = "X", requires = "wall_range", help_heading = HEADING)]
    wall_cost: Option<f64>,
    /// The distance over which --wall-cost fades to nothing
    #[arg(long, value_name = "X", value_parser = length, requires = "wall_cost", help_heading = HEADING)]
    wall_range: Option<f64>,
    /// Treat a cell as a wall. Repeat it for more
    #[arg(long, value_name = "R,C", allow_hyphen_values = true, help_heading = HEADING)]
    avoid: Vec<Place>,
    /// Give up on a path that would cost more than this
    #[arg(long, value_name = "X", value_parser = length, allow_negative_numbers = true, help_heading = HEADING)]
    max_cost: Option<f64>,
    /// Give up after expanding this many cells
    #[arg(long, value_name = "N", help_heading = HEADING)]
    max_work: Option<u64>,
    /// Among the shortest paths, take one with the fewest turns
    #[arg(long, help_heading = HEADING)]
    fewest_turns: bool,
    /// Pull the path into a line at any angle; the waypoints and the cost are then the line's
    #[arg(long, help_heading = HEADING)]
    smooth: bool,
}

/// Parses a distance or a cost.
pub fn length(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&length: &f64| length >= 0.0).ok_or("expected a number, 0 or more")
}

impl QueryArgs {
    pub fn obstacles(&self, grid: &Grid, units: Units) -> Result<Vec<Cell>> {
        self.avoid.iter().map(|place| place.cell(grid, units)).collect()
    }

    pub fn options<'a>(&self, obstacles: &'a [Cell], units: Units) -> Options<'a> {
        let wall_cost = self.wall_cost.zip(self.wall_range);
        Options {
            obstacles,
            nearest: self.nearest,
            snap: self.snap,
            max_cost: self.max_cost.map(|cost| units.in_cells(cost)),
            max_work: self.max_work,
            radius: units.in_cells(self.radius.unwrap_or(0.0)),
            size: self.size.unwrap_or(1),
            wall_cost: wall_cost
                .map(|(extra, range)| WallCost { extra, range: units.in_cells(range) }),
            fewest_turns: self.fewest_turns,
            smooth: self.smooth,
            ..Options::default()
        }
    }
}
