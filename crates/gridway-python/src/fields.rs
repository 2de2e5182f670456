//! The cost to or from every cell, or every cell within a limit.

use gridway::Cell;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2, PyArray3};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::cells::Shape;
use crate::errors::Raise;
use crate::grid::Grid;
use crate::interrupt::long;
use crate::output::{cell_array, read_only};
use crate::path::Path;

/// The cost between every cell and its nearest source or target, and the way between them, from
/// `Grid.field_from` or `Grid.field_to`. Later edits to the grid do not change it.
///
/// >>> field = gridway.Grid.from_costs([[1, 2, 3]]).field_to((0, 0))
/// >>> field.costs.tolist(), field.next_step((0, 2))
/// ([[0.0, 1.0, 3.0]], (0, 1))
/// >>> field.path((0, 2))
/// <gridway.Path (0, 2) to (0, 0), 3 cells, cost 3.0>
#[pyclass(frozen, module = "gridway")]
pub struct Field {
    pub field: gridway::Field,
    costs: PyOnceLock<Py<PyArray2<f64>>>,
    flow: PyOnceLock<Py<PyArray3<i8>>>,
}

impl Field {
    fn new(field: gridway::Field) -> Self {
        Self { field, costs: PyOnceLock::new(), flow: PyOnceLock::new() }
    }

    pub fn shape(&self) -> Shape {
        Shape(self.field.rows(), self.field.cols())
    }

    fn offset(&self, cell: Cell) -> [i8; 2] {
        let next = self.field.next_step(cell).unwrap_or(cell);
        [next.0.wrapping_sub(cell.0) as i8, next.1.wrapping_sub(cell.1) as i8]
    }
}

#[pymethods]
impl Field {
    /// A read-only array of the grid's shape, which is infinite where there is no way.
    #[getter]
    fn costs(&self, py: Python<'_>) -> PyResult<&Py<PyArray2<f64>>> {
        self.costs.get_or_try_init(py, || {
            let Shape(rows, cols) = self.shape();
            PyArray1::from_slice(py, self.field.costs()).reshape([rows, cols]).map(read_only)
        })
    }

    /// Every cell's next step as a change of row and of column, in a read-only rows × cols × 2
    /// array. It is (0, 0) where there is none, so `cells + flow[tuple(cells.T)]` moves a crowd.
    #[getter]
    fn flow(&self, py: Python<'_>) -> PyResult<&Py<PyArray3<i8>>> {
        self.flow.get_or_try_init(py, || {
            let shape @ Shape(rows, cols) = self.shape();
            let offsets = long(py, || shape.collect(|cell| self.offset(cell)).into_flattened())?;
            PyArray1::from_vec(py, offsets).reshape([rows, cols, 2]).map(read_only)
        })
    }

    /// The neighbour on the way to the nearest source or target. It is None at one of those, and
    /// where there is no way.
    fn next_step(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<Cell>> {
        Ok(self.field.next_step(self.shape().cell("cell", cell)?))
    }

    /// The path from the nearest source to a cell, or from a cell to the nearest target, or None.
    fn path(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<Path>> {
        Ok(self.field.path(self.shape().cell("cell", cell)?).map(Path::found))
    }

    fn __repr__(&self) -> String {
        let Shape(rows, cols) = self.shape();
        let reached = self.field.costs().iter().filter(|cost| cost.is_finite()).count();
        format!("<gridway.Field {rows} × {cols}, {reached} cells reached>")
    }
}

type Range<'py> = (Bound<'py, PyArray2<i64>>, Bound<'py, PyArray1<f64>>);

fn range_arrays(py: Python<'_>, range: Vec<(Cell, f64)>) -> Range<'_> {
    let cells = cell_array(py, range.iter().map(|&(cell, _)| cell));
    (cells, PyArray1::from_iter(py, range.iter().map(|&(_, cost)| cost)))
}

impl Grid {
    /// Runs a search that spreads from one cell or several.
    fn spread<R: Send>(
        &self,
        name: &str,
        cells: &Bound<'_, PyAny>,
        search: impl FnOnce(&gridway::Grid, &[Cell]) -> gridway::Result<R> + Send,
    ) -> PyResult<R> {
        let (py, cells) = (cells.py(), self.shape.cells(name, cells)?);
        let map = self.snapshot(py);
        long(py, || search(&map, &cells))?.raise()
    }
}

#[pymethods]
impl Grid {
    /// The cost from the nearest source to every cell, as an array of the grid's shape that is
    /// infinite where there is no way. `sources` is one cell or several.
    ///
    /// >>> gridway.Grid.from_costs([[1, 2, 3, np.inf]]).distance_field((0, 0)).tolist()
    /// [[0.0, 2.0, 5.0, inf]]
    fn distance_field<'py>(
        &self,
        sources: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let costs = self.spread("sources", sources, gridway::Grid::field_from)?.into_costs();
        PyArray1::from_vec(sources.py(), costs).reshape([self.shape.0, self.shape.1])
    }

    /// The `Field` of costs and paths from the nearest source to every cell.
    fn field_from(&self, sources: &Bound<'_, PyAny>) -> PyResult<Field> {
        self.spread("sources", sources, gridway::Grid::field_from).map(Field::new)
    }

    /// The `Field` of costs and paths from every cell to the nearest target. Its costs differ from
    /// `field_from`'s when a step pays for the cell entered.
    fn field_to(&self, targets: &Bound<'_, PyAny>) -> PyResult<Field> {
        self.spread("targets", targets, gridway::Grid::field_to).map(Field::new)
    }

    /// The cells that can be reached from a source for `limit` or less, and their costs, in
    /// reading order. The time follows the area reached, and not the grid's size.
    ///
    /// >>> cells, costs = gridway.Grid.from_costs([[1, 2, 3]]).range_from((0, 0), 4)
    /// >>> cells.tolist(), costs.tolist()
    /// ([[0, 0], [0, 1]], [0.0, 2.0])
    fn range_from<'py>(&self, sources: &Bound<'py, PyAny>, limit: f64) -> PyResult<Range<'py>> {
        let range = self.spread("sources", sources, |map, cells| map.range_from(cells, limit))?;
        Ok(range_arrays(sources.py(), range))
    }

    /// The cells from which a target can be reached for `limit` or less, and their costs.
    fn range_to<'py>(&self, targets: &Bound<'py, PyAny>, limit: f64) -> PyResult<Range<'py>> {
        let range = self.spread("targets", targets, |map, cells| map.range_to(cells, limit))?;
        Ok(range_arrays(targets.py(), range))
    }
}
