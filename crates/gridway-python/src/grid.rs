//! The `Grid` class, and how it is inspected. Its other methods are in the files beside this one.

use std::sync::Arc;

use gridway::{Cell, Rules};
use numpy::{Element, PyArrayDyn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::Raise;
use crate::frame::Frame;
use crate::interrupt::long;
use crate::queries::{SMALL_MAP, run};
use crate::robots::Reading;
use crate::shared::Shared;
use crate::space::{Place, Space};
use crate::views::Seen;

/// A map to find paths on. Make one with `from_walkable`, `from_walls`, `from_costs`, another
/// `from_` method or `gridway.load`. Threads can share a grid, and can edit it while others query it.
///
/// A cell is `(row, col)`, from 0, at the top left, or `(layer, row, col)` in an array of three
/// dimensions. Each way of making a grid takes these rules:
///
///     moves          4, 8 (default) or 16; in a volume 6, 18 or 26 (default), while 4, 8
///                    and 16 keep steps in their layer
///     corners        when a diagonal step may pass walls: "strict" (default) if both side
///                    cells are open, "cut" if one is, "squeeze" always
///     diagonal_cost  the length of a diagonal step, from 1 to 2 (default √2)
///     charge         a step costs its length times the cost of the cell "entered" (default),
///                    or times the "mean" of both cells
///     hex            "odd-r", "even-r", "odd-q", "even-q" or "axial": cells are hexes
///     wrap           "cols", "rows" or "both": opposite edges are joined
///     spacing        the size of a cell: one number, or one for each axis
///     preset         "gis" is charge="mean" and corners="squeeze"
///
/// Those that take an array also take `frame`, and a one-band rasterio dataset or xarray array.
///
/// >>> grid = gridway.Grid.from_walls([[0, 1, 0], [0, 0, 0]], moves=4)
/// >>> grid
/// <gridway.Grid 2 × 3, uniform, moves=4>
/// >>> grid.find_path((0, 0), (0, 2)).cost
/// 4.0
#[pyclass(frozen, weakref, module = "gridway")]
pub struct Grid {
    /// Its profiles, its views and its `world` have the same one.
    pub map: Arc<Shared<gridway::Grid>>,
    pub space: Space,
    /// How it sees that map, unless it is the map as it stands.
    pub seen: Option<Seen>,
    /// What `update` takes, if the grid was made from a robot's message.
    pub reading: Option<Reading>,
}

impl Grid {
    pub fn new(map: impl Into<Arc<gridway::Grid>>) -> Self {
        let map = map.into();
        let space = Space::of(map.shape());
        Self { map: Arc::new(Shared::new(map)), space, seen: None, reading: None }
    }

    /// The map as this grid sees it now. Later edits do not reach it.
    #[inline]
    pub fn snapshot(&self, py: Python<'_>) -> PyResult<Arc<gridway::Grid>> {
        let map = self.map.snapshot(py);
        let Some(Seen { view, .. }) = &self.seen else { return Ok(map) };
        run(py, map.shape().cell_count() <= SMALL_MAP, || map.view(view))
    }

    fn rules(&self, py: Python<'_>) -> Rules {
        self.map.snapshot(py).rules()
    }

    fn to_array<'py, T: Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&gridway::Grid, Cell) -> T + Sync,
    ) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
        let map = self.snapshot(py)?;
        let values = long(py, || self.space.collect(|cell| [value(&map, cell)]))?;
        self.space.array(py, values.raise()?)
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

    /// The numbers of rows and columns, after that of layers if it has any.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.space.sides())
    }

    /// How many steps lead from a cell.
    #[getter]
    fn moves(&self, py: Python<'_>) -> u8 {
        self.rules(py).moves.name().parse().expect("moves are named by their number")
    }

    /// When a diagonal step may pass walls: "strict", "cut" or "squeeze".
    #[getter]
    fn corners(&self, py: Python<'_>) -> &'static str {
        self.rules(py).corners.name()
    }

    /// The length of a diagonal step.
    #[getter]
    fn diagonal_cost(&self, py: Python<'_>) -> f64 {
        self.rules(py).diagonal_cost
    }

    /// Whose cost a step pays: the cell "entered", or the "mean" of both cells.
    #[getter]
    fn charge(&self, py: Python<'_>) -> &'static str {
        self.rules(py).charge.name()
    }

    /// The layout of its hexes, or None.
    #[getter]
    fn hex(&self, py: Python<'_>) -> Option<&'static str> {
        self.rules(py).hex.map(gridway::Hex::name)
    }

    /// Which edges are joined: "cols", "rows", "both" or None.
    #[getter]
    fn wrap(&self, py: Python<'_>) -> Option<&'static str> {
        self.rules(py).wrap.map(gridway::Wrap::name)
    }

    /// The size of a cell along each axis, or None if it was not given.
    #[getter]
    fn spacing<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let Some(spacing) = self.snapshot(py)?.rules().spacing else { return Ok(None) };
        let layer = self.space.shape.layers().and(spacing.layer);
        let steps: Vec<f64> = layer.into_iter().chain([spacing.row, spacing.col]).collect();
        PyTuple::new(py, steps).map(Some)
    }

    /// The start that the grid's file names, such as `S` in a text maze, or None.
    #[getter]
    fn start(&self, py: Python<'_>) -> Option<Place> {
        self.map.snapshot(py).start().map(|cell| self.space.place(cell))
    }

    /// The goal that the grid's file names, such as `G` in a text maze, or None.
    #[getter]
    fn goal(&self, py: Python<'_>) -> Option<Place> {
        self.map.snapshot(py).goal().map(|cell| self.space.place(cell))
    }

    /// Where its cells lie in the world, or None. `copy(frame=...)` gives it a `Frame`.
    #[getter]
    pub fn frame(&self, py: Python<'_>) -> Option<Frame> {
        self.map.snapshot(py).frame().cloned().map(Frame::from)
    }

    /// Whether all open cells cost the same, as the fastest engines need.
    #[getter]
    fn is_uniform(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(self.snapshot(py)?.is_uniform())
    }

    /// The name of the algorithm that the grid has picked, for reports.
    #[getter]
    fn engine(&self, py: Python<'_>) -> PyResult<String> {
        let map = self.snapshot(py)?;
        long(py, || map.engine().to_string())
    }

    /// The bytes held by the map, by its views, and by what has been set up or prepared.
    #[getter]
    fn memory_bytes(&self, py: Python<'_>) -> usize {
        self.map.snapshot(py).memory_bytes()
    }

    /// Whether a cell is not a wall.
    fn is_open(&self, cell: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (py, cell) = (cell.py(), self.space.cell("cell", cell)?);
        Ok(self.snapshot(py)?.is_open(cell))
    }

    /// The cost of a cell, which is infinite for a wall.
    fn cost(&self, cell: &Bound<'_, PyAny>) -> PyResult<f64> {
        let (py, cell) = (cell.py(), self.space.cell("cell", cell)?);
        Ok(self.snapshot(py)?.cost(cell))
    }

    /// A new array that is true at the open cells.
    ///
    /// >>> gridway.Grid.from_walls([[0, 1]]).to_walkable()
    /// array([[ True, False]])
    fn to_walkable<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        self.to_array(py, gridway::Grid::is_open)
    }

    /// A new array of the cells' costs, which is infinite at the walls.
    ///
    /// >>> gridway.Grid.from_costs([[2, 0]], wall=0).to_costs()
    /// array([[ 2., inf]])
    fn to_costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        self.to_array(py, gridway::Grid::cost)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let map = self.snapshot(py)?;
        let (rules, usual) = (map.rules(), Rules::default());
        let moves = Some(format!("moves={}", rules.moves));
        let parts = [
            Some(if map.is_uniform() { "uniform" } else { "weighted" }.to_owned()),
            rules.hex.map_or(moves, |hex| Some(format!("hex='{hex}'"))),
            (rules.corners != usual.corners).then(|| format!("corners='{}'", rules.corners)),
            (rules.diagonal_cost != usual.diagonal_cost)
                .then(|| format!("diagonal_cost={}", rules.diagonal_cost)),
            (rules.charge != usual.charge).then(|| format!("charge='{}'", rules.charge)),
            rules.wrap.map(|wrap| format!("wrap='{wrap}'")),
            self.spacing(py)?.map(|spacing| format!("spacing={spacing}")),
            self.seen.as_ref().map(Seen::to_string),
            map.is_prepared().then(|| "prepared".to_owned()),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        Ok(format!("<gridway.Grid {}, {}>", self.space.shape, parts.join(", ")))
    }
}
