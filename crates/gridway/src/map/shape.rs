//! How many layers, rows and columns a grid has.

use super::Layout;
use crate::{Cell, Error, Result};

/// The size of a grid: flat, or with layers, which are floors or the slices of a volume.
///
/// Every call takes a [`Cell`], which is two numbers. On a grid with layers, [`cell`](Self::cell)
/// makes one from a layer, a row and a column, and [`place`](Self::place) turns it back.
///
/// ```
/// use gridway::{Grid, Shape};
///
/// let shape = Shape::layered(2, 3, 3);
/// let volume = Grid::from_shape(shape, &[1; 18])?;
/// let path = volume.find_path(shape.cell(0, 0, 0)?, shape.cell(1, 1, 1)?)?.into_path().unwrap();
/// assert_eq!(path.cost(), 3f64.sqrt());
/// assert_eq!(shape.place(path.end()), (1, 1, 1));
/// # Ok::<(), gridway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    layers: Option<usize>,
    rows: usize,
    cols: usize,
}

// The layers lie one below the other on a single sheet, with a row of wall between them. A cell is
// a place on that sheet, so code that knows nothing of layers still keeps to one.
impl Shape {
    /// Rows and columns alone.
    pub const fn flat(rows: usize, cols: usize) -> Self {
        Self { layers: None, rows, cols }
    }

    /// Layers that each have these rows and columns.
    pub const fn layered(layers: usize, rows: usize, cols: usize) -> Self {
        Self { layers: Some(layers), rows, cols }
    }

    /// The number of layers, or `None` for a flat grid.
    #[inline]
    pub fn layers(self) -> Option<usize> {
        self.layers
    }

    /// The number of rows in each layer.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.row_count().saturating_mul(self.cols)
    }

    /// The cell at a layer, row and column. A flat grid has only layer 0.
    #[inline]
    pub fn cell(self, layer: usize, row: usize, col: usize) -> Result<Cell> {
        let Self { layers, rows, cols } = self;
        if layer < layers.unwrap_or(1) && row < rows && col < cols {
            return Ok((layer * (rows + 1) + row, col));
        }
        Err(match layers {
            None if layer == 0 => Error::OutOfBounds { cell: (row, col), rows, cols },
            _ => Error::OffMap(format!(
                "cell ({layer}, {row}, {col}) is outside the grid of {} layers × {rows} rows × \
                 {cols} columns; a cell is (layer, row, col), from 0",
                layers.unwrap_or(1)
            )),
        })
    }

    /// The cell nearest to a layer, row and column that may be off the grid, as a click can be.
    pub fn clamp(self, layer: i64, row: i64, col: i64) -> Cell {
        let inside = |place: i64, side: usize| place.clamp(0, (side as i64 - 1).max(0)) as usize;
        let layer = inside(layer, self.layers.unwrap_or(1));
        (layer * (self.rows + 1) + inside(row, self.rows), inside(col, self.cols))
    }

    /// The layer, row and column of a cell.
    #[inline]
    pub fn place(self, (row, col): Cell) -> (usize, usize, usize) {
        match self.layers {
            None => (0, row, col),
            Some(_) => (row / (self.rows + 1), row % (self.rows + 1), col),
        }
    }

    /// Where a cell is in a list of one value a cell, which runs row by row and layer by layer.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        (cell.0 - self.place(cell).0) * self.cols + cell.1
    }

    /// Every cell, in the order of [`index`](Self::index).
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let cols = self.cols;
        self.sheet_rows().flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    /// The rows of all the layers together.
    #[inline]
    pub(crate) fn row_count(self) -> usize {
        self.layers.unwrap_or(1).saturating_mul(self.rows)
    }

    /// Where one of those rows is on the sheet.
    #[inline]
    pub(crate) fn sheet_row(self, row: usize) -> usize {
        if self.layers.is_some() { row + row / self.rows } else { row }
    }

    pub(crate) fn sheet_rows(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.row_count()).map(move |row| self.sheet_row(row))
    }

    /// Checks that the shape is allowed, and that `given` values are one for each cell.
    pub(crate) fn check_length(self, given: usize) -> Result<()> {
        Layout::new(self)?;
        if given != self.cell_count() {
            return Err(Error::WrongLength { rows: self.row_count(), cols: self.cols, given });
        }
        Ok(())
    }

    /// The error for a cell, which names its layer if it has one.
    pub(crate) fn fault_at(self, cell: Cell, error: impl FnOnce(Cell) -> Error) -> Error {
        let (layer, row, col) = self.place(cell);
        match self.layers {
            None => error(cell),
            Some(_) => Error::InLayer { layer, error: Box::new(error((row, col))) },
        }
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(layers) = self.layers {
            write!(formatter, "{layers} × ")?;
        }
        write!(formatter, "{} × {}", self.rows, self.cols)
    }
}
