//! Numbers to a grid: the one place that decides what is a wall and what is a cost.
//!
//! Nothing ambiguous is guessed. A zero may be a wall or free ground, so it needs `wall`.

use gridway::{Cell, CostRows, Grid, Mask};

use crate::{Error, LoadOptions, Result};

/// What a file's numbers stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Only 0 and 1 are allowed, and one of them is the wall.
    Maze,
    Costs,
}

/// A type of number that files hold.
pub(super) trait Sample: Copy {
    fn widen(self) -> f64;

    /// A marker such as 0.1 or -3.4e38 as the file would store it.
    fn stored(marker: f64) -> f64 {
        marker
    }
}

macro_rules! samples {
    ($($type:ty),*) => {$(
        impl Sample for $type {
            fn widen(self) -> f64 {
                self as f64
            }
        }
    )*};
}
samples!(u8, u16, u32, u64, i8, i16, i32, i64, f64);

impl Sample for f32 {
    fn widen(self) -> f64 {
        self.into()
    }

    fn stored(marker: f64) -> f64 {
        (marker as f32).into()
    }
}

/// Numbers read from text. They take a byte each for as long as they fit one.
pub(super) enum Values {
    Bytes(Vec<u8>),
    Floats(Vec<f64>),
}

impl Default for Values {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Floats(floats) => floats.len(),
        }
    }

    pub fn bytes(&mut self) -> Option<&mut Vec<u8>> {
        match self {
            Self::Bytes(bytes) => Some(bytes),
            Self::Floats(_) => None,
        }
    }

    pub fn extend(&mut self, row: &[f64]) {
        match self {
            Self::Bytes(bytes) if row.iter().all(|&value| f64::from(value as u8) == value) => {
                bytes.extend(row.iter().map(|&value| value as u8));
            }
            Self::Bytes(bytes) => {
                let widened = bytes.iter().map(|&byte| f64::from(byte));
                *self = Self::Floats(widened.chain(row.iter().copied()).collect());
            }
            Self::Floats(floats) => floats.extend_from_slice(row),
        }
    }

    /// Like [`build`]. `locate` adds a cell's place in the file to an error about it.
    pub fn into_grid(
        self,
        size: (usize, usize),
        no_data: Option<f64>,
        meaning: Meaning,
        options: &LoadOptions,
        locate: impl Fn(Error, Cell) -> Error,
    ) -> Result<Grid> {
        match self {
            Self::Bytes(bytes) => build_located(&bytes, size, no_data, meaning, options, &locate),
            Self::Floats(floats) => {
                build_located(&floats, size, no_data, meaning, options, &locate)
            }
        }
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

pub(super) fn is_bit<T: Sample>(value: T) -> bool {
    (value.widen() == 0.0) | (value.widen() == 1.0)
}

/// The grid of `size` (rows, cols) whose cells, row by row, hold `values`.
pub(super) fn build<T: Sample>(
    values: &[T],
    size: (usize, usize),
    no_data: Option<f64>,
    meaning: Meaning,
    options: &LoadOptions,
) -> Result<Grid> {
    build_located(values, size, no_data, meaning, options, &|error, _| error)
}

fn build_located<T: Sample>(
    values: &[T],
    (rows, cols): (usize, usize),
    no_data: Option<f64>,
    meaning: Meaning,
    options: &LoadOptions,
    locate: &dyn Fn(Error, Cell) -> Error,
) -> Result<Grid> {
    super::cell_count(rows, cols)?;
    let refuse = |index: usize, cause: &str| {
        let (row, col, value) = (index / cols, index % cols, values[index].widen());
        let value = format!("{value:?}");
        let value = value.trim_end_matches(".0");
        let cause = format!("the value {value} at row {row}, column {col} of the grid {cause}");
        Err(locate(Error::invalid(cause), (row, col)))
    };
    if meaning == Meaning::Maze {
        if let Some(index) = find(values, |value| !is_bit(value)) {
            let cause = "is not 0 or 1, so this is no maze; to read the numbers as costs, \
                         pass --costs (costs=True in Python)";
            return refuse(index, cause);
        }
        let wall = maze_wall(options)?;
        return uniform(values, cols, |value| value.widen() != wall);
    }
    let [wall, no_data] = [options.wall, no_data].map(|marker| marker.map_or(f64::NAN, T::stored));
    // A wall value of any kind tells the library that zero is free.
    let mut costs = CostRows::new(rows, cols, options.wall.map(|_| wall))?;
    super::check_memory(values.len().saturating_mul(4))?;
    let cost = |value: &T| if value.widen() == no_data { f64::INFINITY } else { value.widen() };
    let mut row = Vec::new();
    for values in values.chunks_exact(cols) {
        row.clear();
        row.extend(values.iter().map(cost));
        match costs.push(&row) {
            Err(gridway::Error::AmbiguousZero { cell }) => {
                let cause = "is ambiguous: zero is a wall in some tools and free ground in others; \
                             --wall 0 (wall=0 in Python) makes it a wall, and any other --wall, \
                             such as -1, makes it free";
                return refuse(cell.0 * cols + cell.1, cause);
            }
            Err(gridway::Error::BadCost { cell, cost }) => {
                let fault = if cost < 0.0 { "a negative cost" } else { "too large a cost" };
                let cause =
                    format!("is {fault}; if it marks walls, name it with --wall (wall= in Python)");
                return refuse(cell.0 * cols + cell.1, &cause);
            }
            other => other?,
        }
    }
    Ok(costs.finish()?)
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
