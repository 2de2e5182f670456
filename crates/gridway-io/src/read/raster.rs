//! Numbers to a grid: the one place that decides what is a wall and what is a cost.
//!
//! Nothing ambiguous is guessed. A zero may be a wall or free ground, so it needs `wall`.

use gridway::{CostRows, CostValue, Grid, Mask};

use crate::{Error, LoadOptions, Result};

const NOT_A_MAZE: &str = "is not 0 or 1, so this is no maze; to read the numbers as costs, pass \
    --costs (costs=True in Python)";
const AMBIGUOUS_ZERO: &str = "is ambiguous: zero is a wall in some tools and free ground in \
    others; --wall 0 (wall=0 in Python) makes it a wall, and any other --wall, such as -1, makes \
    it free";

/// What a file's numbers stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Only 0, 1 and no data are allowed, and one of them is the wall.
    Maze,
    Costs,
}

/// A type of number that files hold.
pub(super) trait Sample: CostValue + Default + PartialEq {
    const ONE: Self;

    fn widen(self) -> f64;

    fn is_bit(self) -> bool {
        (self == Self::default()) | (self == Self::ONE)
    }

    /// A marker such as 0.1 or -3.4e38 as the file would store it.
    fn stored(marker: f64) -> f64 {
        marker
    }

    /// The number of this type that is nearest to `value`.
    fn nearest(value: f64) -> f64;
}

/// The value that marks cells with no data, compared at the precision that the file holds.
#[derive(Clone, Copy)]
pub(super) struct NoData {
    least: f64,
    most: f64,
}

impl NoData {
    /// For values of type `T`.
    pub fn of<T: Sample>(marker: f64) -> Self {
        // A type's extreme is a usual marker, and programs round it in many ways when they print it.
        const PRINTED_ROUNDING: f64 = 0.999;
        let is_single = T::stored(0.1) != 0.1;
        let extreme = PRINTED_ROUNDING * if is_single { f32::MAX.into() } else { f64::MAX };
        let (least, most) = match marker as f32 {
            _ if marker >= extreme => (extreme, f64::INFINITY),
            _ if marker <= -extreme => (f64::NEG_INFINITY, -extreme),
            single if is_single => {
                let halfway = |neighbour: f32| f64::midpoint(single.into(), neighbour.into());
                (halfway(single.next_down()), halfway(single.next_up()))
            }
            _ => (marker, marker),
        };
        Self { least, most }
    }

    #[inline]
    pub fn matches(self, value: f64) -> bool {
        (self.least <= value) & (value <= self.most)
    }
}

macro_rules! samples {
    ($($type:ty),*) => {$(
        impl Sample for $type {
            const ONE: Self = 1 as $type;

            #[inline]
            fn widen(self) -> f64 {
                self as f64
            }

            fn nearest(value: f64) -> f64 {
                value.round() as Self as f64
            }
        }
    )*};
}
samples!(u8, u16, u32, u64, i8, i16, i32, i64);

impl Sample for f64 {
    const ONE: Self = 1.0;

    #[inline]
    fn widen(self) -> f64 {
        self
    }

    fn nearest(value: f64) -> f64 {
        value
    }
}

impl Sample for f32 {
    const ONE: Self = 1.0;

    #[inline]
    fn widen(self) -> f64 {
        self.into()
    }

    fn stored(marker: f64) -> f64 {
        (marker as f32).into()
    }

    fn nearest(value: f64) -> f64 {
        Self::stored(value)
    }
}

/// The value that is the wall in a maze of 0 and 1.
pub(super) fn maze_wall(options: &LoadOptions) -> Result<f64> {
    match options.wall {
        None => Ok(1.0),
        Some(wall) if wall == 0.0 || wall == 1.0 => Ok(wall),
        Some(wall) => Err(Error::invalid(format!(
            "--wall {wall} needs --costs (costs=True in Python), since a maze holds only 0 and 1"
        ))),
    }
}

/// The grid of `size` (rows, cols) whose cells, row by row, hold `values`.
pub(super) fn build<T: Sample>(
    values: &[T],
    size: (usize, usize),
    meaning: Meaning,
    options: &LoadOptions,
) -> Result<Grid> {
    let options = LoadOptions { wall: options.wall.map(T::stored), ..options.clone() };
    let mut builder = Builder::new(size, None, meaning, &options)?;
    values.chunks_exact(size.1).try_for_each(|row| builder.push(row))?;
    builder.finish()
}

/// Makes a grid row by row, so that no reader needs a copy of all the numbers. NaN is no data.
pub(super) struct Builder {
    cells: Cells,
    next_row: usize,
    no_data: Option<NoData>,
    /// Room for a row in which no data has become infinity.
    marked: Vec<f64>,
}

enum Cells {
    Maze { mask: Mask, wall: f64 },
    Costs(CostRows),
}

impl Builder {
    pub fn new(
        (rows, cols): (usize, usize),
        no_data: Option<NoData>,
        meaning: Meaning,
        options: &LoadOptions,
    ) -> Result<Self> {
        let count = super::cell_count(rows, cols)?;
        let cells = match meaning {
            Meaning::Maze => {
                Cells::Maze { wall: maze_wall(options)?, mask: Mask::new(rows, cols)? }
            }
            Meaning::Costs => {
                super::check_memory(count.saturating_mul(4))?;
                Cells::Costs(CostRows::new(rows, cols, options.wall)?)
            }
        };
        Ok(Self { cells, next_row: 0, no_data, marked: Vec::new() })
    }

    /// Adds a whole row. An error about a value has the column, but not the line.
    pub fn push<T: Sample>(&mut self, values: &[T]) -> Result<()> {
        let row = self.next_row;
        self.next_row += 1;
        let refuse = |col: usize, cause: &str| {
            let value = format!("{:?}", values[col].widen());
            let value = value.trim_end_matches(".0");
            let cause = format!("the value {value} at row {row}, column {col} of the grid {cause}");
            Err(Error::invalid(cause).at_column(col + 1))
        };
        let pushed = match (&mut self.cells, self.no_data) {
            (Cells::Maze { mask, wall }, _) => {
                if let Some(col) = find(values, |value| !value.is_bit() & !value.widen().is_nan()) {
                    return refuse(col, NOT_A_MAZE);
                }
                let open = if *wall == 1.0 { T::default() } else { T::ONE };
                mask.set_row(row, values, |value| value == open);
                Ok(())
            }
            (Cells::Costs(costs), None) => costs.push(values),
            (Cells::Costs(costs), Some(no_data)) => {
                let cost = |value: &T| {
                    if no_data.matches(value.widen()) { f64::INFINITY } else { value.widen() }
                };
                self.marked.clear();
                self.marked.extend(values.iter().map(cost));
                costs.push(&self.marked)
            }
        };
        match pushed {
            Err(gridway::Error::AmbiguousZero { cell }) => refuse(cell.1, AMBIGUOUS_ZERO),
            Err(gridway::Error::BadCost { cell, cost }) => {
                let fault = if cost < 0.0 { "a negative cost" } else { "too large a cost" };
                refuse(
                    cell.1,
                    &format!(
                        "is {fault}; if it marks walls, name it with --wall (wall= in Python)"
                    ),
                )
            }
            other => Ok(other?),
        }
    }

    pub fn finish(self) -> Result<Grid> {
        match self.cells {
            Cells::Maze { mask, .. } => Ok(Grid::from_mask(mask)),
            Cells::Costs(costs) => Ok(costs.finish()?),
        }
    }
}

/// The first value that passes a test. Whole blocks are tested at once, as vector code.
pub(super) fn find<T: Copy>(values: &[T], test: impl Fn(T) -> bool) -> Option<usize> {
    const BLOCK: usize = 1024;
    let any = |block: &[T]| block.iter().fold(0, |any, &value| any | u8::from(test(value))) != 0;
    let start = values.chunks(BLOCK).position(any)? * BLOCK;
    values[start..].iter().position(|&value| test(value)).map(|offset| start + offset)
}

/// The grid of `cols` columns in which a cell is open at cost 1, or a wall.
pub(super) fn uniform<T: Copy>(
    values: &[T],
    cols: usize,
    is_open: impl Fn(T) -> bool,
) -> Result<Grid> {
    let mut mask = Mask::new(values.len() / cols, cols)?;
    for (row, values) in values.chunks_exact(cols).enumerate() {
        mask.set_row(row, values, &is_open);
    }
    Ok(Grid::from_mask(mask))
}
