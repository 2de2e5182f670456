//! The results of a query. A path makes its arrays only when they are asked for.

use gridway::{Answer, Cell, PathParts};
use numpy::PyArray2;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyIterator, PyList, PySlice};

use crate::output::{cell_array, read_only};

type Cells = Py<PyArray2<i64>>;

/// A path, with both of its ends. It is a sequence of its cells, and `numpy.array` takes it.
///
/// >>> path = gridway.find_path([[True, True, True], [False, False, True]], (0, 0), (1, 2))
/// >>> path.cost, len(path), path.waypoints.tolist()
/// (3.0, 4, [[0, 0], [0, 2], [1, 2]])
/// >>> list(path)
/// [(0, 0), (0, 1), (0, 2), (1, 2)]
/// >>> path[1], path[-2:]
/// ((0, 1), [(0, 2), (1, 2)])
#[pyclass(frozen, eq, sequence, module = "gridway")]
pub struct Path {
    pub route: gridway::Path,
    partial: bool,
    cells: PyOnceLock<Cells>,
    waypoints: PyOnceLock<Cells>,
}

impl Path {
    fn new(route: gridway::Path, partial: bool) -> Self {
        Self { route, partial, cells: PyOnceLock::new(), waypoints: PyOnceLock::new() }
    }

    pub fn found(route: gridway::Path) -> Self {
        Self::new(route, false)
    }

    pub fn partial(route: gridway::Path) -> Self {
        Self::new(route, true)
    }

    #[inline]
    pub fn of(answer: Answer) -> Option<Self> {
        let partial = matches!(answer.outcome, gridway::Outcome::Partial(_));
        answer.outcome.into_path().map(|route| Self::new(route, partial))
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        (&self.route, self.partial) == (&other.route, other.partial)
    }
}

#[pymethods]
impl Path {
    /// The total cost of its steps, or of its line if it is smoothed.
    #[getter]
    fn cost(&self) -> f64 {
        self.route.cost()
    }

    /// Every cell from the start to the end, as a read-only n × 2 array of (row, col).
    #[getter]
    fn cells(&self, py: Python<'_>) -> &Cells {
        self.cells.get_or_init(py, || read_only(cell_array(py, self.route.cells())))
    }

    /// Its two ends and its turning points, as a read-only n × 2 array of (row, col).
    #[getter]
    fn waypoints(&self, py: Python<'_>) -> &Cells {
        let waypoints = self.route.waypoints().iter().copied();
        self.waypoints.get_or_init(py, || read_only(cell_array(py, waypoints)))
    }

    /// Its first cell.
    #[getter]
    fn start(&self) -> Cell {
        self.route.waypoints()[0]
    }

    /// Its last cell: the goal that it reached, unless it is partial.
    #[getter]
    fn end(&self) -> Cell {
        *self.route.waypoints().last().expect("a path has a cell")
    }

    /// "found", or "partial" if it stops short of the goal.
    #[getter]
    fn status(&self) -> &'static str {
        if self.partial { "partial" } else { "found" }
    }

    /// False if it was found with a heuristic that can overestimate.
    #[getter]
    fn is_shortest(&self) -> bool {
        self.route.is_shortest()
    }

    /// Whether `waypoints` and `cost` describe an any-angle line. `cells` is still the grid path.
    #[getter]
    fn is_smoothed(&self) -> bool {
        self.route.is_smoothed()
    }

    fn __len__(&self) -> usize {
        self.route.cells().len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return PyList::new(py, self.route.cells())?.as_any().get_item(index);
        }
        let cell = self.cells(py).bind(py).get_item(index.extract::<isize>()?)?;
        Cell::from(cell.extract::<[usize; 2]>()?).into_bound_py_any(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.route.cells())?.try_iter()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let convert = if copy == Some(true) { "array" } else { "asarray" };
        py.import("numpy")?.call_method1(convert, (self.cells(py), dtype))
    }

    fn __repr__(&self) -> String {
        let (start, end, count, cost) = (self.start(), self.end(), self.__len__(), self.cost());
        let cells = if count == 1 { "cell" } else { "cells" };
        let smoothed = if self.is_smoothed() { ", smoothed" } else { "" };
        let partial = if self.partial { ", partial" } else { "" };
        format!(
            "<gridway.Path {start:?} to {end:?}, {count} {cells}, cost {cost:?}{smoothed}{partial}>"
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (PathParts, bool))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.route.to_parts(), self.partial)))
    }

    #[staticmethod]
    fn _restore(parts: PathParts, partial: bool) -> PyResult<Self> {
        let route = gridway::Path::from_parts(parts, None);
        Ok(Self::new(route.ok_or_else(|| PyValueError::new_err("this is not a path"))?, partial))
    }
}

type OutcomeParts<'py> = (String, Option<Bound<'py, Path>>, Option<Cell>, Vec<(Cell, Cell)>);

/// How a query ended, from `Grid.search`. It is true if it has a path.
///
/// >>> gridway.Grid.from_walls([[1, 0, 0]]).search((0, 0), (0, 2), snap=True).moved_start
/// (0, 1)
#[pyclass(frozen, module = "gridway")]
pub struct Outcome {
    /// "found", "partial", "unreachable", "start_blocked", "goal_blocked" or "out_of_budget".
    #[pyo3(get)]
    status: String,
    /// The path if it was found or is partial, or None.
    #[pyo3(get)]
    path: Option<Py<Path>>,
    /// The cell that `snap` moved the start to, or None.
    #[pyo3(get)]
    moved_start: Option<Cell>,
    moved_goals: Vec<(Cell, Cell)>,
}

impl Outcome {
    pub fn of(py: Python<'_>, mut answer: Answer) -> PyResult<Self> {
        let (status, moved_start) = (answer.outcome.status().to_owned(), answer.moved_start);
        let moved_goals = std::mem::take(&mut answer.moved_goals);
        let path = Path::of(answer).map(|path| Py::new(py, path)).transpose()?;
        Ok(Self { status, path, moved_start, moved_goals })
    }
}

#[pymethods]
impl Outcome {
    /// The cell that `snap` moved each blocked goal to, by goal.
    #[getter]
    fn moved_goals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        pyo3::types::IntoPyDict::into_py_dict(&self.moved_goals, py)
    }

    fn __bool__(&self) -> bool {
        self.path.is_some()
    }

    fn __repr__(&self) -> String {
        let path = self.path.as_ref().map(|path| format!(": {}", path.get().__repr__()));
        format!("<gridway.Outcome {}{}>", self.status, path.unwrap_or_default())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (OutcomeParts<'py>,))> {
        let path = self.path.as_ref().map(|path| path.bind(py).clone());
        let parts = (self.status.clone(), path, self.moved_start, self.moved_goals.clone());
        Ok((py.get_type::<Self>().getattr("_restore")?, (parts,)))
    }

    #[staticmethod]
    fn _restore(parts: OutcomeParts<'_>) -> Self {
        let (status, path, moved_start, moved_goals) = parts;
        Self { status, path: path.map(Bound::unbind), moved_start, moved_goals }
    }
}
