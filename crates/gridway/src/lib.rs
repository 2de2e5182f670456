//! Exact shortest paths on grids.
