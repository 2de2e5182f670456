//! Reads costs of any numeric type, a row at a time.
//!
//! Each pass over a row is free of branches, so that the compiler can use vector instructions.

use super::{Costs, Values, is_bad_cost};
use crate::{Error, Grid, Mask, Result};

/// A number that costs can be given in: `f32`, `f64`, or an integer of up to 64 bits.
pub trait CostValue: Copy {
    /// The narrowest float that holds it.
    #[doc(hidden)]
    type Real: Real;

    #[doc(hidden)]
    fn real(self) -> Self::Real;
}

/// `f32` or `f64`. It cannot be named outside the crate, which seals [`CostValue`].
pub trait Real: bytemuck::Pod + PartialOrd + Into<f64> + std::ops::Add<Output = Self> {
    fn nearest(value: f64) -> Self;

    /// A whole cost from 1 to 255 as itself, or infinity as 0, and whether it is one of those.
    fn to_byte(self) -> (u8, bool);
}

macro_rules! reals {
    ($($real:ty: $($value:ty),*;)*) => {$(
        impl Real for $real {
            #[inline]
            fn nearest(value: f64) -> Self {
                value as Self
            }

            #[inline]
            fn to_byte(self) -> (u8, bool) {
                // Adding this leaves the nearest whole number in the lowest bits.
                const SHIFT: $real = 1.0 / <$real>::EPSILON;
                let shifted = self + SHIFT;
                let in_range = (self >= 1.0) & (self <= 255.0) | (self == Self::INFINITY);
                (shifted.to_bits() as u8, in_range & (shifted - SHIFT == self))
            }
        }

        $(impl CostValue for $value {
            type Real = $real;

            #[inline]
            fn real(self) -> $real {
                self as $real
            }
        })*
    )*};
}
reals! {
    f32: f32, u8, i8, u16, i16;
    f64: f64, u32, i32, u64, i64;
}

/// The costs of a grid that is still being read, from the top row down.
///
/// Costs are stored in one, four or eight bytes a cell, whichever is the least that rounds none.
///
/// ```
/// let mut rows = gridway::CostRows::new(2, 3, Some(-1.0))?;
/// rows.push(&[1, -1, 1])?;
/// rows.push(&[1.0, 0.5, 1.0])?;
/// assert_eq!(rows.finish()?.path_cost((0, 0), (0, 2))?, Some(3.5));
/// # Ok::<(), gridway::Error>(())
/// ```
pub struct CostRows {
    mask: Mask,
    wall: Option<f64>,
    next_row: usize,
    least: f64,
    /// Absent for as long as every open cell costs `least`.
    values: Option<Values>,
    /// Room for one row of either `Real`.
    buffer: Vec<f64>,
}

impl CostRows {
    /// Infinity and NaN are always walls, and `wall` names one more value that is.
    ///
    /// Zero is a wall in some tools and free in others, so with `None` it is an error. `Some(0.0)`
    /// makes it a wall, and any other `Some`, such as infinity, makes it free.
    pub fn new(rows: usize, cols: usize, wall: Option<f64>) -> Result<Self> {
        let mask = Mask::new(rows, cols)?;
        Ok(Self { mask, wall, next_row: 0, least: f64::INFINITY, values: None, buffer: Vec::new() })
    }

    /// Adds the next row. An error names the first cell at fault, and the row is not added.
    pub fn push<T: CostValue>(&mut self, row: &[T]) -> Result<()> {
        let layout = self.mask.layout;
        let (rows, cols) = (layout.rows(), layout.cols());
        let first = layout.checked_id((self.next_row, 0))?;
        if row.len() != cols {
            return Err(Error::WrongLength { rows, cols, given: self.next_row * cols + row.len() });
        }
        self.buffer.resize(cols, 0.0);
        let costs: &mut [T::Real] = &mut bytemuck::cast_slice_mut(&mut self.buffer)[..cols];
        let [zero, infinity] = [0.0, f64::INFINITY].map(T::Real::nearest);
        let wall = self.wall.map_or(infinity, T::Real::nearest);
        for (cost, value) in costs.iter_mut().zip(row) {
            // NaN fails the first test. Adding zero turns -0 into 0.
            let value = value.real();
            *cost = if (value <= infinity) & (value != wall) { value + zero } else { infinity };
        }

        let (least, greatest) = extremes(costs);
        let is_refused = |cost: f64| is_bad_cost(cost) || cost == 0.0 && self.wall.is_none();
        if is_refused(least) || is_bad_cost(greatest) {
            let mut costs = costs.iter().map(|&cost| cost.into()).enumerate();
            let (col, cost) = costs.find(|&(_, cost)| is_refused(cost)).expect("an extreme was");
            let cell = (self.next_row, col);
            return Err(if cost == 0.0 {
                Error::AmbiguousZero { cell }
            } else {
                Error::BadCost { cell, cost }
            });
        }

        let so_far = if self.least.is_finite() { self.least } else { least };
        if self.values.is_none() && least.is_finite() && (least, greatest) != (so_far, so_far) {
            self.values = Some(Values::filled(&self.mask, so_far));
        }
        if let Some(values) = &mut self.values {
            values.write(first, costs);
        }
        self.mask.set_row(self.next_row, costs, |cost| cost < infinity);
        self.least = self.least.min(least);
        self.next_row += 1;
        Ok(())
    }

    /// The grid, once every row has been added.
    pub fn finish(self) -> Result<Grid> {
        self.mask.layout.check_length(self.next_row * self.mask.layout.cols())?;
        let costs = match self.values {
            Some(values) => Costs::per_cell(&self.mask, values, self.least),
            None => Costs::Uniform(if self.least.is_finite() { self.least } else { 1.0 }),
        };
        Ok(Grid::new(self.mask, costs))
    }
}

impl std::fmt::Debug for CostRows {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "CostRows({} rows of {:?})", self.next_row, self.mask)
    }
}

/// The least cost, and the greatest that is finite (or else 0).
fn extremes<R: Real>(costs: &[R]) -> (f64, f64) {
    const LANES: usize = 8;
    let [zero, infinity] = [0.0, f64::INFINITY].map(R::nearest);
    let lesser = |one: R, other: R| if one < other { one } else { other };
    let greater = |one: R, other: R| if one > other { one } else { other };
    let (mut least, mut greatest) = ([infinity; LANES], [zero; LANES]);
    let mut see = |costs: &[R]| {
        for (lane, &cost) in costs.iter().enumerate() {
            least[lane] = lesser(least[lane], cost);
            greatest[lane] = greater(greatest[lane], if cost < infinity { cost } else { zero });
        }
    };
    let (blocks, rest) = costs.as_chunks::<LANES>();
    blocks.iter().for_each(|block| see(block));
    see(rest);
    (
        least.into_iter().fold(infinity, lesser).into(),
        greatest.into_iter().fold(zero, greater).into(),
    )
}
