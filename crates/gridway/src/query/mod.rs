//! Queries with options: obstacles, near misses, budgets, large agents, natural paths and fields.
//!
//! A query passes through the same stages whatever its options, which is why they all combine:
//! 1. `view` picks the map as this agent sees it, and `stages` lays the obstacles over it.
//! 2. `ends` checks the ends, and snaps them.
//! 3. `route` finds a path with the planner where it can, and otherwise as a `trip`, which can also
//!    stop at a budget and pause.
//! 4. `turns` straightens the path, and `line` pulls it tight.

mod cell_search;
pub(crate) mod connected;
mod ends;
pub(crate) mod field;
pub(crate) mod line;
mod nearest;
mod options;
pub(crate) mod paused;
mod route;
mod ruler;
mod stages;
mod trip;
mod turns;
pub(crate) mod view;

pub use field::*;
pub use options::{Answer, Options, Query, WallCost};
pub(crate) use stages::Request;
pub use view::View;
pub(crate) use view::Views;
