//! Cells in from Python, checked against the grid's shape.

use gridway::Cell;
use numpy::prelude::*;
use numpy::{PyArray2, PyUntypedArray};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PySequence, PyTuple};

/// A grid's rows and columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape(pub usize, pub usize);

impl Shape {
    pub fn of(grid: &gridway::Grid) -> Self {
        Self(grid.rows(), grid.cols())
    }

    pub fn cell_count(self) -> usize {
        self.0 * self.1
    }

    /// A value for each cell, row by row.
    pub fn collect<T>(self, value: impl Fn(Cell) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.cell_count());
        for row in 0..self.0 {
            if row % 256 == 255 && crate::interrupt::should_stop() {
                break;
            }
            values.extend((0..self.1).map(|col| value((row, col))));
        }
        values
    }

    /// One cell: any sequence of two integers. `name` is the argument's, for errors.
    pub fn cell(self, name: &str, cell: &Bound<'_, PyAny>) -> PyResult<Cell> {
        let pair = match cell.cast_exact::<PyTuple>() {
            Ok(tuple) => tuple.extract::<(i64, i64)>(),
            Err(_) => cell.extract::<[i64; 2]>().map(Into::into),
        };
        match pair {
            Ok(pair) => self.check(name, pair),
            Err(error) if error.is_instance_of::<PyOverflowError>(cell.py()) => {
                Err(self.outside(name, cell))
            }
            Err(error) => {
                let message =
                    format!("{name} must be a (row, col) pair of integers, not {}", brief(cell));
                Err(if error.is_instance_of::<PyValueError>(cell.py()) {
                    PyValueError::new_err(message)
                } else {
                    PyTypeError::new_err(message)
                })
            }
        }
    }

    /// Any number of cells: one cell, an n × 2 array, or any iterable of cells.
    pub fn cells(self, name: &str, cells: &Bound<'_, PyAny>) -> PyResult<Vec<Cell>> {
        if is_one_cell(cells) {
            return Ok(vec![self.cell(name, cells)?]);
        }
        if let Ok(array) = cells.cast_exact::<PyUntypedArray>() {
            match (array.shape(), array.dtype().kind()) {
                ([_, 2], b'i' | b'u') => return self.rows_of(name, array),
                ([0, ..], _) | (_, b'O') => {}
                (shape, kind) => return Err(not_cells(name, shape, kind, array)),
            }
        }
        let items = cells.try_iter().map_err(|_| {
            let given = brief(cells);
            PyTypeError::new_err(format!("{name} must be a (row, col) cell or cells, not {given}"))
        })?;
        items.map(|item| self.cell(name, &item?)).collect()
    }

    /// The rows of an n × 2 array of integers.
    fn rows_of(self, name: &str, array: &Bound<'_, PyUntypedArray>) -> PyResult<Vec<Cell>> {
        let array = match array.cast::<PyArray2<i64>>() {
            Ok(array) if array.is_aligned() => array.clone(),
            _ => array.call_method1(intern!(array.py(), "astype"), ("int64",))?.cast_into()?,
        };
        let array = array.try_readonly()?;
        let array = array.as_array();
        let mut cells = Vec::with_capacity(array.nrows());
        for place in 0..array.nrows() {
            cells.push(self.check(name, (array[(place, 0)], array[(place, 1)]))?);
        }
        Ok(cells)
    }

    /// Checks cells that may have come from another grid.
    pub fn check_all(self, name: &str, mut cells: impl Iterator<Item = Cell>) -> PyResult<()> {
        cells.try_for_each(|(row, col)| self.check(name, (row as i64, col as i64)).map(drop))
    }

    #[inline]
    fn check(self, name: &str, (row, col): (i64, i64)) -> PyResult<Cell> {
        match (usize::try_from(row), usize::try_from(col)) {
            (Ok(row), Ok(col)) if row < self.0 && col < self.1 => Ok((row, col)),
            _ => Err(self.outside(name, format_args!("({row}, {col})"))),
        }
    }

    #[cold]
    fn outside(self, name: &str, cell: impl std::fmt::Display) -> PyErr {
        let Self(rows, cols) = self;
        PyIndexError::new_err(format!(
            "{name}: cell {cell} is outside the grid of {rows} rows × {cols} columns; \
             a cell is (row, col), from 0, and negative indices do not wrap"
        ))
    }
}

/// Whether this is a sequence that starts with a number, and so cannot be a collection of cells.
fn is_one_cell(cells: &Bound<'_, PyAny>) -> bool {
    let first = match cells.cast_exact::<PyTuple>() {
        Ok(tuple) => tuple.get_item(0),
        Err(_) if cells.is_instance_of::<PyUntypedArray>() => cells.get_item(0),
        Err(_) if cells.is_instance_of::<PySequence>() => cells.get_item(0),
        Err(_) => return false,
    };
    first.is_ok_and(|first| first.is_instance_of::<PyInt>() || first.len().is_err())
}

fn not_cells(name: &str, shape: &[usize], kind: u8, array: &Bound<'_, PyUntypedArray>) -> PyErr {
    let dtype = array.dtype();
    let hint = if kind == b'b' { "; numpy.argwhere(mask) gives a mask's cells" } else { "" };
    let message =
        format!("{name} must be n × 2 integers, not an array of {dtype}, shape {shape:?}{hint}");
    match kind {
        b'i' | b'u' => PyValueError::new_err(message),
        _ => PyTypeError::new_err(message),
    }
}

/// A value's repr, cut short enough for a message.
pub fn brief(value: &Bound<'_, PyAny>) -> String {
    let short = value.py().import("reprlib").and_then(|tool| tool.call_method1("repr", (value,)));
    short.map_or_else(|_| "this value".to_owned(), |text| text.to_string())
}
