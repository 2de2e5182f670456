//! Where each cell sits in a flat, padded array.
//!
//! One column of wall lies between the rows, and a row of wall above and below them. So every
//! cell has eight neighbours at fixed offsets, and no search tests for the edge of the map.

use super::steps::STEPS;
use crate::{Cell, Error, MAX_CELLS, Result};

/// A cell's place in the padded array. The worst shape, one row, needs 3 × 2^30 of them.
pub(crate) type Id = u32;

/// Room before the first row and after the last, so that a whole word can be read at any cell.
const MARGIN: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    rows: u32,
    stride: u32,
}

impl Layout {
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        match rows.checked_mul(cols) {
            Some(0) => Err(Error::Empty { rows, cols }),
            Some(..=MAX_CELLS) => Ok(Self { rows: rows as u32, stride: cols as u32 + 1 }),
            _ => Err(Error::TooLarge { rows, cols }),
        }
    }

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
        (self.rows() + 2) * self.stride as usize + 2 * MARGIN as usize
    }

    #[inline]
    pub fn transposed(self) -> Self {
        Self { rows: self.stride - 1, stride: self.rows + 1 }
    }

    #[inline]
    pub fn contains(self, (row, col): Cell) -> bool {
        row < self.rows() && col < self.cols()
    }

    /// The id of a cell that is known to be on the map.
    #[inline]
    pub fn id(self, (row, col): Cell) -> Id {
        MARGIN + (row as u32 + 1) * self.stride + col as u32
    }

    /// The id of a cell that a caller named.
    #[inline]
    pub fn checked_id(self, cell: Cell) -> Result<Id> {
        if !self.contains(cell) {
            return Err(Error::OutOfBounds { cell, rows: self.rows(), cols: self.cols() });
        }
        Ok(self.id(cell))
    }

    #[inline]
    pub fn cell(self, id: Id) -> Cell {
        let place = id - MARGIN - self.stride;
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

    /// Checks that `given` values are one for each cell.
    pub fn check_length(self, given: usize) -> Result<()> {
        if given != self.cells() {
            return Err(Error::WrongLength { rows: self.rows(), cols: self.cols(), given });
        }
        Ok(())
    }
}

/// Which of `count` sectors round a point holds the place this far down and to the right of it.
pub(crate) fn sector(down: f64, right: f64, count: usize) -> usize {
    // This runs from 0 to 4 round the point, without a sine that could differ between systems.
    let slope = down / (down.abs() + right.abs());
    let turn = if right < 0.0 { 3.0 - slope } else { 1.0 + slope };
    (turn / 4.0 * count as f64) as usize % count
}
