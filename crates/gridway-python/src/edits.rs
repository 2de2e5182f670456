//! Changes to a grid: edits, set-up and preparing.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PySlice;

use crate::errors::Raise;
use crate::grid::Grid;
use crate::interrupt::long;

/// An edit of more cells than this is worth releasing the GIL for.
const LONG_EDIT: usize = 1000;

/// The map, once no query holds it, or else a copy. Waiting for about as long as the copy would
/// take costs at most twice the better choice, and spares a large map a copy for each short query.
fn exclusive(map: &mut Arc<gridway::Grid>) -> &mut gridway::Grid {
    const COPIED_BYTES_PER_NANOSECOND: usize = 2;
    let patience = Duration::from_nanos((map.memory_bytes() / COPIED_BYTES_PER_NANOSECOND) as u64);
    let began = Instant::now();
    while Arc::strong_count(map) > 1 && began.elapsed() < patience {
        std::thread::yield_now();
    }
    Arc::make_mut(map)
}

impl Grid {
    /// Makes a change to about this many cells. Ctrl-C waits for it, so it is never half made.
    fn edit(
        &self,
        py: Python<'_>,
        cells: usize,
        change: impl FnOnce(&mut gridway::Grid) -> gridway::Result<()> + Send,
    ) -> PyResult<()> {
        if cells <= LONG_EDIT
            && let Some(map) = Arc::get_mut(&mut self.lock(py))
        {
            return change(map).raise();
        }
        py.detach(|| change(exclusive(&mut self.lock_detached()))).raise()
    }

    /// Makes queries faster, by long work on a copy, so that other threads are not held up and
    /// Ctrl-C loses nothing. An edit that comes meanwhile wins, as if it had come just after.
    pub fn improve(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut gridway::Grid) -> PyResult<()>,
    ) -> PyResult<()> {
        let before = self.snapshot(py);
        let mut improved = py.detach(|| gridway::Grid::clone(&before));
        work(&mut improved)?;
        let mut map = self.lock(py);
        if Arc::ptr_eq(&map, &before) {
            *map = Arc::new(improved);
        }
        Ok(())
    }
}

#[pymethods]
impl Grid {
    /// Turns a cell, or each of several cells, into a wall.
    ///
    /// >>> grid = gridway.Grid.from_walls([[0, 0, 0]])
    /// >>> grid.set_wall((0, 1))
    /// >>> grid.find_path((0, 0), (0, 2)) is None
    /// True
    fn set_wall(&self, cell: &Bound<'_, PyAny>) -> PyResult<()> {
        self.set_cost(cell, f64::INFINITY)
    }

    /// Opens a cell, or each of several cells, at this cost. Zero is free, and infinity is a wall.
    ///
    /// What the grid has set up is repaired near the change. A prepared grid drops its index.
    ///
    /// >>> grid = gridway.Grid.from_walls([[0, 1, 0]])
    /// >>> grid.set_cost((0, 1), 2.5)
    /// >>> grid.path_cost((0, 0), (0, 2))
    /// 3.5
    fn set_cost(&self, cell: &Bound<'_, PyAny>, cost: f64) -> PyResult<()> {
        let cells = self.shape.cells("cell", cell)?;
        self.edit(cell.py(), cells.len(), |map| {
            cells.iter().try_for_each(|&cell| map.set_cost(cell, cost))
        })
    }

    /// Sets the cost of a rectangle, given as a slice of rows and a slice of columns.
    ///
    /// >>> grid = gridway.Grid.from_walkable(np.ones((2, 3), bool))
    /// >>> grid.fill(slice(None), slice(1, 3), np.inf)
    /// >>> grid.to_walkable().tolist()
    /// [[True, False, False], [True, False, False]]
    fn fill(
        &self,
        rows: &Bound<'_, PySlice>,
        cols: &Bound<'_, PySlice>,
        cost: f64,
    ) -> PyResult<()> {
        let py = rows.py();
        let (rows, cols) =
            (span("rows", rows, self.shape.0)?, span("columns", cols, self.shape.1)?);
        self.edit(py, rows.len() * cols.len(), |map| map.fill(rows, cols, cost))
    }

    /// Does now the set-up that the first query would otherwise do. An edited grid is right without
    /// it, but gets its full speed back if this is called once the edits have settled.
    fn set_up(&self, py: Python<'_>) -> PyResult<()> {
        self.improve(py, |map| long(py, || map.set_up()))
    }
}

/// A slice's range. Unlike Python's slicing, it neither wraps nor clips.
fn span(name: &str, slice: &Bound<'_, PySlice>, count: usize) -> PyResult<Range<usize>> {
    let bound = |part: &str, default: usize| {
        let index = slice.getattr(part)?;
        if index.is_none() {
            return Ok(default);
        }
        let index = slice.py().import("operator")?.call_method1("index", (index,))?;
        index.extract().ok().filter(|&index| index <= count).ok_or_else(|| {
            PyIndexError::new_err(format!(
                "{slice} is outside the grid's {count} {name}; negative indices do not wrap"
            ))
        })
    };
    let step = slice.getattr("step")?;
    if !step.is_none() && step.ne(1)? {
        return Err(PyValueError::new_err(format!("{slice} has a step, but a rectangle has none")));
    }
    Ok(bound("start", 0)?..bound("stop", count)?)
}
