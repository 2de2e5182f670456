//! Where each cell sits in a flat, padded array.
//!
//! One column of wall lies between the rows, and a row of wall above and below them. So every
//! cell has eight neighbours at fixed offsets, and no search tests for the edge of the map. Layers
//! lie one below the other as a single *sheet*, with a layer of wall before and after them.

use super::Shape;
use super::steps::STEPS;
use crate::{Cell, Error, MAX_CELLS, Result};

/// A cell's place in the padded array. The worst shape, one row, needs 3 × 2^30 of them.
pub(crate) type Id = u32;

/// Room before the first row and after the last, so that a whole word can be read at any cell.
const MARGIN: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The rows of the sheet.
    rows: u32,
    stride: u32,
    /// The id of the first cell.
    first: Id,
    /// The rows of each layer, or 0 on a flat map.
    layer_rows: u32,
}

impl Layout {
    pub fn new(shape: Shape) -> Result<Self> {
        let (rows, cols) = (shape.row_count(), shape.cols());
        let layout = match (shape.cell_count(), shape.layers()) {
            (0, _) => return Err(Error::Empty { rows, cols }),
            (..=MAX_CELLS, None) => Some(Self::flat(rows as u32, cols as u32)),
            (..=MAX_CELLS, Some(layers)) => {
                let flat = Self::flat((rows + layers - 1) as u32, cols as u32);
                let plane = (shape.rows() as u64 + 1) * u64::from(flat.stride);
                let fits = (layers as u64 + 3) * plane + 4 * u64::from(MARGIN) < 1 << 32;
                fits.then(|| Self {
                    first: flat.first + plane as Id,
                    layer_rows: shape.rows() as u32,
                    ..flat
                })
            }
            _ => None,
        };
        layout.ok_or(Error::TooLarge { rows, cols })
    }

    #[inline]
    fn flat(rows: u32, cols: u32) -> Self {
        Self { rows, stride: cols + 1, first: MARGIN + cols + 1, layer_rows: 0 }
    }

    #[inline]
    pub fn shape(self) -> Shape {
        match self.layer_rows as usize {
            0 => Shape::flat(self.rows(), self.cols()),
            rows => Shape::layered((self.rows() + 1) / (rows + 1), rows, self.cols()),
        }
    }

    /// The distance between the ids of a cell and the same cell of the next layer.
    #[inline]
    pub fn layer_stride(self) -> u32 {
        (self.layer_rows + 1) * self.stride
    }

    /// The rows of the sheet.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows as usize
    }

    #[inline]
    pub fn cols(self) -> usize {
        self.stride as usize - 1
    }

    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The distance between the ids of a cell and the cell below it.
    #[inline]
    pub fn stride(self) -> u32 {
        self.stride
    }

    /// One more than the largest id, padding included.
    pub fn id_count(self) -> usize {
        self.rows() * self.stride as usize + 2 * self.first as usize
    }

    #[inline]
    pub fn transposed(self) -> Self {
        Self::flat(self.stride - 1, self.rows)
    }

    #[inline]
    pub fn contains(self, (row, col): Cell) -> bool {
        let is_in_layer = || row as u32 % (self.layer_rows + 1) != self.layer_rows;
        row < self.rows() && col < self.cols() && (self.layer_rows == 0 || is_in_layer())
    }

    /// The id of a cell that is known to be on the map.
    #[inline]
    pub fn id(self, (row, col): Cell) -> Id {
        self.first + row as u32 * self.stride + col as u32
    }

    /// The id of a cell that a caller named.
    #[inline]
    pub fn checked_id(self, cell: Cell) -> Result<Id> {
        if !self.contains(cell) {
            let (layer, row, col) = self.shape().place(cell);
            self.shape().cell(layer, row, col)?;
        }
        Ok(self.id(cell))
    }

    #[inline]
    pub fn cell(self, id: Id) -> Cell {
        let place = id - self.first;
        ((place / self.stride) as usize, (place % self.stride) as usize)
    }

    /// What a step adds to an id, with wrapping.
    #[inline]
    pub fn offset(self, direction: usize) -> u32 {
        let (down, right) = STEPS[direction];
        (down * self.stride as i32 + right) as u32
    }

    #[inline]
    pub fn offsets(self) -> [u32; 8] {
        std::array::from_fn(|direction| self.offset(direction))
    }

    /// The first id and the length of each row of the 3 × 3 block at a cell, within the map.
    #[inline]
    pub fn spans_around(self, (row, col): Cell) -> impl Iterator<Item = (Id, u32)> {
        let first = col.saturating_sub(1);
        let count = ((col + 2).min(self.cols()) - first) as u32;
        (row.saturating_sub(1)..(row + 2).min(self.rows()))
            .map(move |row| (self.id((row, first)), count))
    }

    /// So many cells, spread evenly and in no order (the R2 sequence, in 32-bit fractions).
    pub fn scattered(self, count: u32) -> impl Iterator<Item = Cell> {
        let part = |share: u32, whole: usize| ((u64::from(share) * whole as u64) >> 32) as usize;
        (1..=count).map(move |turn| {
            (
                part(turn.wrapping_mul(0xc13f_a9a9), self.rows()),
                part(turn.wrapping_mul(0x91e1_0da5), self.cols()),
            )
        })
    }
}

/// Which of `count` sectors round a point holds the place this far down and to the right of it.
pub(crate) fn sector(down: f64, right: f64, count: usize) -> usize {
    // This runs from 0 to 4 round the point, without a sine that could differ between systems.
    let slope = down / (down.abs() + right.abs());
    let turn = if right < 0.0 { 3.0 - slope } else { 1.0 + slope };
    (turn / 4.0 * count as f64) as usize % count
}
