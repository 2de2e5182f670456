//! Exact shortest paths on grids.
//!
//! ```
//! let grid = gridway::Grid::from_fn(3, 3, |cell| cell != (1, 1))?;
//! let path = grid.find_path((0, 0), (2, 2))?.into_path().expect("a way round the pillar");
//! assert_eq!((path.cost(), path.cells().len()), (4.0, 5));
//! # Ok::<(), gridway::Error>(())
//! ```
//!
//! Start at [`Grid`]. A cell is `(row, col)`, from 0, at the top left. [`Rules`] say which steps
//! are legal and what they cost, and [`Setup`] how much work is done ahead of the queries. The
//! grid picks the algorithm; [`AStar`] is the textbook search, for those who want to watch one.

#[cfg(test)]
extern crate self as gridway;

mod checkpoint;
mod engine;
mod error;
mod field;
mod grid;
mod hints;
mod index;
mod names;
mod options;
mod path;
mod search;
mod wide;

pub use checkpoint::set_checkpoint;
pub use engine::{Engine, Setup};
pub use error::{Error, Result};
pub use field::Field;
pub use grid::{Charge, Corners, CostRows, CostValue, Grid, MAX_COST, Mask, Moves, Rules};
pub use index::{FILE_MAGIC, Prepare};
pub use options::{Answer, Options, PausedSearch, Progress, WallCost};
pub use path::{Outcome, Path, PathParts};
pub use search::{AStar, Event, EventKind, Heuristic, OpenList};

/// A cell as `(row, col)`, from 0, at the top left.
pub type Cell = (usize, usize);

/// The most cells that a grid can hold, in any shape.
pub const MAX_CELLS: usize = 1 << 30;
