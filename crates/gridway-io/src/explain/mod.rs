//! The textbook A*, step by step: as text, as JSON lines, or as a page that plays it.
//!
//! Nothing here searches. Every number, and the order of the heap, comes from the observer of
//! [`AStar`], so what is shown is what the engine did.

mod ground;
mod lines;
mod numbers;
mod page;
mod recording;
mod steps;

use std::ops::ControlFlow;

use gridway::{AStar, Cell, Grid, Heuristic};

use crate::Result;

/// A search that is ready to be shown. Each way of writing it runs it, and returns its outcome.
///
/// ```
/// use gridway::{AStar, Grid};
/// use gridway_io::Explanation;
///
/// let grid = Grid::from_fn(3, 3, |cell| cell != (1, 1))?;
/// let mut text = Vec::new();
/// Explanation::new(&grid, AStar::default(), (0, 0), (2, 2))?.write_text(&mut text)?;
/// assert!(String::from_utf8(text)?.contains("close   (0,0)  F 2.83 = G 0 + H 2.83"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Explanation<'a> {
    grid: &'a Grid,
    search: AStar,
    start: Cell,
    goal: Cell,
}

impl<'a> Explanation<'a> {
    /// Fails if either end is outside the grid.
    pub fn new(grid: &'a Grid, search: AStar, start: Cell, goal: Cell) -> Result<Self> {
        search.observe(grid, start, goal, |_| ControlFlow::Break(()))?;
        Ok(Self { grid, search, start, goal })
    }

    fn heuristic(&self) -> Heuristic {
        self.search.heuristic.unwrap_or(Heuristic::for_rules(&self.grid.rules()))
    }
}
