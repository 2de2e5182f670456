//! Places by layer, row and column, which may lie past the edge of the map or round a seam.

use std::array::from_fn;
use std::ops::Range;

use crate::Cell;
use crate::map::{Id, Layout, Map};

/// A layer, a row and a column, or a number for each of those axes.
pub(crate) type Place = [i64; 3];

/// A box of places. A list of one value a place runs row by row and layer by layer.
#[derive(Clone, Debug)]
pub(crate) struct Block(pub [Range<i64>; 3]);

impl Block {
    pub fn of(place: Place) -> Self {
        Self(place.map(|at| at..at + 1))
    }

    /// The smallest block that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (one, other) = (self.0, other.0);
        Self(from_fn(|it| one[it].start.min(other[it].start)..one[it].end.max(other[it].end)))
    }

    /// The places that are in both.
    pub fn within(&self, other: &Self) -> Self {
        let (one, other) = (&self.0, &other.0);
        Self(from_fn(|it| one[it].start.max(other[it].start)..one[it].end.min(other[it].end)))
    }

    pub fn grown(&self, before: Place, after: Place) -> Self {
        Self(from_fn(|axis| self.0[axis].start - before[axis]..self.0[axis].end + after[axis]))
    }

    #[inline]
    pub fn sides(&self) -> [usize; 3] {
        from_fn(|axis| (self.0[axis].end - self.0[axis].start).max(0) as usize)
    }

    #[inline]
    pub fn contains(&self, place: Place) -> bool {
        (0..3).all(|axis| self.0[axis].contains(&place[axis]))
    }

    pub fn count(&self) -> usize {
        self.sides().into_iter().fold(1, usize::saturating_mul)
    }

    /// Where a place of the block is in a list of values.
    #[inline]
    pub fn index(&self, place: Place) -> usize {
        let [layer, row, col] = from_fn(|axis| (place[axis] - self.0[axis].start) as usize);
        let [_, rows, cols] = self.sides();
        (layer * rows + row) * cols + col
    }

    pub fn cols(&self) -> Range<i64> {
        self.0[2].clone()
    }

    /// The layer and the row of each of its rows.
    pub fn rows(&self) -> impl Iterator<Item = (i64, i64)> + use<> {
        let [layers, rows, _] = self.0.clone();
        layers.flat_map(move |layer| rows.clone().map(move |row| (layer, row)))
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let cols = self.cols();
        self.rows().flat_map(move |(layer, row)| cols.clone().map(move |col| [layer, row, col]))
    }
}

/// Which cell of a map, if any, is at each place.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    pub layout: Layout,
    pub sides: Place,
    pub wraps: [bool; 3],
}

impl Space {
    #[inline]
    pub fn of(map: &Map) -> Self {
        let (shape, [wraps_rows, wraps_cols]) = (map.shape(), map.rules.wraps());
        let sides = [shape.layers().unwrap_or(1), shape.rows(), shape.cols()].map(|it| it as i64);
        Self { layout: map.layout(), sides, wraps: [false, wraps_rows, wraps_cols] }
    }

    pub fn whole(&self) -> Block {
        Block(self.sides.map(|side| 0..side))
    }

    #[inline]
    pub fn place(&self, (row, col): Cell) -> Place {
        let (row, rows) = (row as i64, self.sides[1]);
        if row < rows {
            [0, row, col as i64]
        } else {
            [row / (rows + 1), row % (rows + 1), col as i64]
        }
    }

    /// The layer, row or column of the map that lies somewhere along an axis.
    #[inline]
    pub fn along(&self, axis: usize, at: i64) -> Option<usize> {
        if (0..self.sides[axis]).contains(&at) {
            return Some(at as usize);
        }
        self.wraps[axis].then(|| at.rem_euclid(self.sides[axis]) as usize)
    }

    #[inline]
    pub fn cell(&self, [layer, row, col]: Place) -> Option<Cell> {
        let first_row = self.along(0, layer)? * (self.sides[1] as usize + 1);
        Some((first_row + self.along(1, row)?, self.along(2, col)?))
    }

    #[inline]
    pub fn id(&self, place: Place) -> Option<Id> {
        self.cell(place).map(|cell| self.layout.id(cell))
    }

    /// The id at each of some columns of a row.
    #[inline]
    pub fn ids(
        &self,
        (layer, row): (i64, i64),
        cols: Range<i64>,
    ) -> impl Iterator<Item = Option<Id>> {
        let first = self.id([layer, row, 0]);
        cols.map(move |col| Some(first? + self.along(2, col)? as Id))
    }

    /// A place, and the places of the same cell one lap either way round each seam.
    pub fn images(&self, place: Place) -> impl Iterator<Item = Place> {
        let most = self.wraps.map(i64::from);
        let laps = Block::of([0; 3]).grown(most, most).places();
        laps.map(move |laps| from_fn(|axis| place[axis] + laps[axis] * self.sides[axis]))
    }

    /// A block without the places that are off the map, or that repeat a cell.
    pub fn clipped(&self, block: &Block) -> Block {
        let on_map = block.within(&self.whole());
        Block(from_fn(|axis| match self.wraps[axis] {
            false => on_map.0[axis].clone(),
            true if block.sides()[axis] as i64 >= self.sides[axis] => 0..self.sides[axis],
            true => block.0[axis].clone(),
        }))
    }

    /// Visits the ids of some columns of a row, in at most two runs.
    #[inline]
    pub fn runs(
        &self,
        (layer, row): (i64, i64),
        cols: Range<i64>,
        mut visit: impl FnMut(Range<Id>),
    ) {
        let (Some(first), side) = (self.id([layer, row, 0]), self.sides[2]) else { return };
        let lap = if self.wraps[2] { cols.start.div_euclid(side) * side } else { 0 };
        for lap in [lap, lap + side].into_iter().take(1 + usize::from(self.wraps[2])) {
            let [start, end] = [cols.start, cols.end].map(|col| (col - lap).clamp(0, side) as Id);
            visit(first + start..first + end);
        }
    }
}
