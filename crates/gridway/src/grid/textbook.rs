//! The textbook search on a grid.

use std::ops::ControlFlow;

use super::Grid;
use crate::path::Outcome;
use crate::search::{AStar, Event};
use crate::{Cell, Result};

impl AStar {
    /// Searches from `start` to `goal`.
    pub fn find_path(&self, grid: &Grid, start: Cell, goal: Cell) -> Result<Outcome> {
        let unwatched = None::<fn(Event) -> ControlFlow<()>>;
        grid.blocked_end(start, goal)?
            .map_or_else(|| self.run(grid.map(), (start, goal), unwatched), Ok)
    }

    /// Searches, and shows each change to `observer`. After it breaks, it sees no more, and the
    /// outcome is [`Outcome::OutOfBudget`] unless the goal has been closed.
    pub fn observe(
        &self,
        grid: &Grid,
        start: Cell,
        goal: Cell,
        observer: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        grid.blocked_end(start, goal)?
            .map_or_else(|| self.run(grid.map(), (start, goal), Some(observer)), Ok)
    }
}
