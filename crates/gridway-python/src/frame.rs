//! World coordinates.

use gridway::Cell;
use gridway_io::FrameParts;
use numpy::prelude::*;
use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::cells::Shape;
use crate::errors::Raise;
use crate::keywords::Keyword;

/// Where the cells of a robot map or a raster lie in the world. It is a loaded grid's `frame`.
///
/// >>> header = "ncols 2\nnrows 1\nxllcorner 5000\nyllcorner 9000\ncellsize 10\n"
/// >>> _ = pathlib.Path("costs.asc").write_text(header + "1 3\n")
/// >>> frame = gridway.load("costs.asc", costs=True).frame
/// >>> frame.to_cell((5012.0, 9001.0)), frame.cell_size
/// ((0, 1), 10.0)
/// >>> frame.to_world([(0, 0), (0, 1)]).tolist()
/// [[5005.0, 9005.0], [5015.0, 9005.0]]
#[pyclass(frozen, eq, from_py_object, module = "gridway")]
#[derive(Clone, PartialEq)]
pub struct Frame(pub gridway_io::Frame);

#[pymethods]
impl Frame {
    /// The centres of cells, as an n × 2 array of (x, y).
    fn to_world<'py>(&self, cells: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, ([rows, cols], ..)) = (cells.py(), self.0.to_parts());
        let cells = Shape(rows, cols).cells("cells", cells)?;
        let points = cells.iter().flat_map(|&cell| <[f64; 2]>::from(self.0.to_world(cell)));
        PyArray1::from_iter(py, points).reshape([cells.len(), 2])
    }

    /// The cell that holds the point (x, y). A point off the map is an error.
    fn to_cell(&self, point: &Bound<'_, PyAny>) -> PyResult<Cell> {
        let [x, y] = Keyword { name: "point", value: point }.get("a pair of numbers, (x, y)")?;
        self.0.to_cell((x, y)).raise()
    }

    /// The side of a cell: a path's cost times this is its cost in the world's unit of length.
    /// Cells that are not square, or are measured in degrees, raise ValueError.
    #[getter]
    fn cell_size(&self) -> PyResult<f64> {
        self.0.cell_size().raise()
    }

    fn __repr__(&self) -> String {
        let (x, y) = self.0.to_world((0, 0));
        format!("<gridway.Frame, cell (0, 0) at x={x:?}, y={y:?}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (FrameParts,))> {
        Ok((py.get_type::<Self>().getattr("_restore")?, (self.0.to_parts(),)))
    }

    #[staticmethod]
    fn _restore(parts: FrameParts) -> PyResult<Self> {
        gridway_io::Frame::from_parts(parts).map(Self).raise()
    }
}
