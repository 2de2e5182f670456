//! The `Grid` class: how it is shared between threads, made and inspected.
//!
//! A query takes a counted reference to the map as it is, and holds no lock while it runs. An edit
//! changes the map in place if no query holds it, and changes a copy if a long one does. So
//! neither can deadlock the other, and a query sees the map wholly before or after each edit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridway::{Cell, Rules};
use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyDict, PyTuple};

use crate::arrays::{Marks, read_costs, read_mask};
use crate::cells::Shape;
use crate::errors::Raise;
use crate::frame::Frame;
use crate::interrupt::long;
use crate::keywords::read_rules;
use crate::table::Table;

/// A map to find paths on. Make one with `from_walkable`, `from_walls`, `from_costs` or
/// `gridway.load`. Threads can share a grid, and can edit it while others query it.
///
/// A cell is `(row, col)`, from 0, at the top left. Each way of making a grid takes these rules:
///
///     moves          4 or 8 (default)
///     corners        when a diagonal step may pass walls: "strict" (default) if both side
///                    cells are open, "cut" if one is, "squeeze" always
///     diagonal_cost  the length of a diagonal step, from 1 to 2 (default √2)
///     charge         a step costs its length times the cost of the cell "entered" (default),
///                    or times the "mean" of both cells
///
/// >>> grid = gridway.Grid.from_walls([[0, 1, 0], [0, 0, 0]], moves=4)
/// >>> grid
/// <gridway.Grid 2 × 3, uniform, moves=4>
/// >>> grid.find_path((0, 0), (0, 2)).cost
/// 4.0
#[pyclass(frozen, weakref, module = "gridway")]
pub struct Grid {
    map: Mutex<Arc<gridway::Grid>>,
    pub shape: Shape,
    pub marks: FileMarks,
}

/// What a map file says besides its cells.
#[derive(Clone, Default)]
pub struct FileMarks {
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    pub frame: Option<Frame>,
}

impl Grid {
    pub fn new(map: impl Into<Arc<gridway::Grid>>, marks: FileMarks) -> Self {
        let map = map.into();
        Self { shape: Shape::of(&map), map: Mutex::new(map), marks }
    }

    pub fn with_rules(map: gridway::Grid, rules: Rules) -> PyResult<Self> {
        Ok(Self::new(map.with_rules(rules).raise()?, FileMarks::default()))
    }

    /// The map as it is now. Later edits do not reach it.
    #[inline]
    pub fn snapshot(&self, py: Python<'_>) -> Arc<gridway::Grid> {
        Arc::clone(&self.lock(py))
    }

    /// If it has to wait, it does so without the GIL.
    #[inline]
    pub fn lock(&self, py: Python<'_>) -> MutexGuard<'_, Arc<gridway::Grid>> {
        self.map.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// For a thread that has released the GIL, and will unlock before it takes it again.
    pub fn lock_detached(&self) -> MutexGuard<'_, Arc<gridway::Grid>> {
        self.map.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn to_array<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&gridway::Grid, Cell) -> T + Send,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let (map, Shape(rows, cols)) = (self.snapshot(py), self.shape);
        let values = long(py, move || self.shape.collect(|cell| value(&map, cell)))?;
        PyArray1::from_vec(py, values).reshape([rows, cols])
    }
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (*_args, **_keywords))]
    fn refuse(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Err(PyTypeError::new_err(
            "say what the array holds: Grid.from_walkable, Grid.from_walls or Grid.from_costs",
        ))
    }

    /// A grid whose true (nonzero) cells are open, at cost 1. NaN and masked cells are walls.
    ///
    /// >>> gridway.Grid.from_walkable([[True, False, True]]).is_open((0, 1))
    /// False
    #[staticmethod]
    #[pyo3(signature = (mask, **rules))]
    fn from_walkable(mask: &Bound<'_, PyAny>, rules: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let rules = read_rules(Rules::default(), rules)?;
        Self::with_rules(read_mask(&Table::new(mask)?, Marks::Walkable)?, rules)
    }

    /// A grid whose true (nonzero) cells are walls, as are NaN and masked cells.
    ///
    /// >>> gridway.Grid.from_walls([[0, 1, 0]]).is_open((0, 1))
    /// False
    #[staticmethod]
    #[pyo3(signature = (mask, **rules))]
    fn from_walls(mask: &Bound<'_, PyAny>, rules: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let rules = read_rules(Rules::default(), rules)?;
        Self::with_rules(read_mask(&Table::new(mask)?, Marks::Walls)?, rules)
    }

    /// A grid with a cost for each cell. Infinity, NaN, masked cells and cells that equal `wall`
    /// are walls. Any other negative cost is an error.
    ///
    /// Zero is a wall in some tools and free in others, so without `wall` it is an error:
    /// `wall=0` makes it a wall, and any other `wall` makes it free.
    ///
    /// >>> grid = gridway.Grid.from_costs([[1, 0, 1], [1, 5, 1]], wall=0, moves=4)
    /// >>> grid.path_cost((0, 0), (0, 2))
    /// 8.0
    #[staticmethod]
    #[pyo3(signature = (costs, *, wall=None, **rules))]
    fn from_costs(
        costs: &Bound<'_, PyAny>,
        wall: Option<f64>,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let rules = read_rules(Rules::default(), rules)?;
        Self::with_rules(read_costs(&Table::new(costs)?, wall)?, rules)
    }

    /// An independent copy, with any of the rules changed. Under the same rules it stays prepared.
    ///
    /// >>> grid = gridway.Grid.from_walkable(np.ones((3, 3), bool))
    /// >>> grid.copy(moves=4).path_cost((0, 0), (2, 2))
    /// 4.0
    #[pyo3(signature = (**rules))]
    fn copy(&self, py: Python<'_>, rules: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut map = self.snapshot(py);
        let rules = read_rules(map.rules(), rules)?;
        if rules != map.rules() {
            map = long(py, || Arc::unwrap_or_clone(map).with_rules(rules))?.raise()?.into();
        }
        Ok(Self::new(map, self.marks.clone()))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py, None)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy(_memo.py(), None)
    }

    /// The numbers of rows and columns.
    #[getter(shape)]
    fn rows_and_cols(&self) -> (usize, usize) {
        (self.shape.0, self.shape.1)
    }

    /// 4 or 8.
    #[getter]
    fn moves(&self, py: Python<'_>) -> u8 {
        if self.lock(py).rules().moves == gridway::Moves::Four { 4 } else { 8 }
    }

    /// When a diagonal step may pass walls: "strict", "cut" or "squeeze".
    #[getter]
    fn corners(&self, py: Python<'_>) -> String {
        self.lock(py).rules().corners.to_string()
    }

    /// The length of a diagonal step.
    #[getter]
    fn diagonal_cost(&self, py: Python<'_>) -> f64 {
        self.lock(py).rules().diagonal_cost
    }

    /// Whose cost a step pays: the cell "entered", or the "mean" of both cells.
    #[getter]
    fn charge(&self, py: Python<'_>) -> String {
        self.lock(py).rules().charge.to_string()
    }

    /// Whether all open cells cost the same, as the fastest engines need.
    #[getter]
    fn is_uniform(&self, py: Python<'_>) -> bool {
        self.lock(py).is_uniform()
    }

    /// The name of the algorithm that the grid has picked, for reports.
    #[getter]
    fn engine(&self, py: Python<'_>) -> PyResult<String> {
        let map = self.snapshot(py);
        long(py, || map.engine().to_string())
    }

    /// The bytes held by the map, and by what has been set up or prepared.
    #[getter]
    fn memory_bytes(&self, py: Python<'_>) -> usize {
        self.snapshot(py).memory_bytes()
    }

    /// Whether a cell is not a wall.
    fn is_open(&self, cell: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (py, cell) = (cell.py(), self.shape.cell("cell", cell)?);
        Ok(self.lock(py).is_open(cell))
    }

    /// The cost of a cell, which is infinite for a wall.
    fn cost(&self, cell: &Bound<'_, PyAny>) -> PyResult<f64> {
        let (py, cell) = (cell.py(), self.shape.cell("cell", cell)?);
        Ok(self.lock(py).cost(cell))
    }

    /// A new array that is true at the open cells.
    ///
    /// >>> gridway.Grid.from_walls([[0, 1]]).to_walkable()
    /// array([[ True, False]])
    fn to_walkable<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        self.to_array(py, gridway::Grid::is_open)
    }

    /// A new array of the cells' costs, which is infinite at the walls.
    ///
    /// >>> gridway.Grid.from_costs([[2, 0]], wall=0).to_costs()
    /// array([[ 2., inf]])
    fn to_costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        self.to_array(py, gridway::Grid::cost)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let (map, Shape(rows, cols)) = (self.snapshot(py), self.shape);
        let (rules, usual) = (map.rules(), Rules::default());
        let parts = [
            Some(if map.is_uniform() { "uniform" } else { "weighted" }.to_owned()),
            Some(format!("moves={}", rules.moves)),
            (rules.corners != usual.corners).then(|| format!("corners='{}'", rules.corners)),
            (rules.diagonal_cost != usual.diagonal_cost)
                .then(|| format!("diagonal_cost={}", rules.diagonal_cost)),
            (rules.charge != usual.charge).then(|| format!("charge='{}'", rules.charge)),
            map.is_prepared().then(|| "prepared".to_owned()),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        format!("<gridway.Grid {rows} × {cols}, {}>", parts.join(", "))
    }
}
