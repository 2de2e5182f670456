//! Numbers to a grid: the one place that decides what is a wall, a cost, a class or a height.
//!
//! Nothing ambiguous is guessed. A zero may be a wall or free ground, so it needs `wall`.

use gridway::{ClassRows, CostRows, Grid, Mask, Shape};

use super::sample::{NoData, Sample};
use crate::{Error, Format, LoadOptions, Map, Result};

const NOT_A_MAZE: &str = "is not 0 or 1, so this is no maze; to read the numbers as costs, pass \
    --costs (costs=True in Python), or as tile ids or other classes, --classes (classes=)";
const AMBIGUOUS_ZERO: &str = "is ambiguous: zero is a wall in some tools and free ground in \
    others; --wall 0 (wall=0 in Python) makes it a wall, and any other --wall, such as -1, makes \
    it free";

/// What a file's numbers stand for, unless the options make them classes or heights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Only 0, 1 and no data are allowed, and one of them is the wall.
    Maze,
    Costs,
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

/// Makes a grid row by row, so that no reader needs a copy of all the numbers. NaN is no data.
pub(super) struct Builder {
    shape: Shape,
    cells: Cells,
    next_row: usize,
    no_data: Option<NoData>,
    /// Room for a row in which no data has become NaN.
    marked: Vec<f64>,
}

enum Cells {
    Maze { mask: Mask, wall: f64 },
    Costs(CostRows),
    Classes(ClassRows),
    Heights { heights: Vec<f64>, wall: Option<f64> },
}

impl Builder {
    pub fn new(
        shape: Shape,
        no_data: Option<NoData>,
        meaning: Meaning,
        options: &LoadOptions,
    ) -> Result<Self> {
        let count = super::check_shape(shape)?;
        let cells = match (meaning, &options.classes) {
            _ if options.slope.is_some() => {
                super::check_memory(count.saturating_mul(2 * size_of::<f64>()))?;
                Cells::Heights { heights: Vec::with_capacity(count), wall: options.wall }
            }
            (_, Some(costs)) => Cells::Classes(ClassRows::new(shape, costs)?),
            (Meaning::Maze, None) => {
                Cells::Maze { wall: maze_wall(options)?, mask: Mask::with_shape(shape)? }
            }
            (Meaning::Costs, None) => Cells::Costs(CostRows::with_shape(shape, options.wall)?),
        };
        Ok(Self { shape, cells, next_row: 0, no_data, marked: Vec::new() })
    }

    /// Adds a whole row. An error about a value has the column, but not the line.
    pub fn push<T: Sample>(&mut self, values: &[T]) -> Result<()> {
        let Some(no_data) = self.no_data else { return self.push_marked(values) };
        let mut marked = std::mem::take(&mut self.marked);
        marked.clear();
        let values = values.iter().map(|value| value.widen());
        marked.extend(values.map(|value| if no_data.matches(value) { f64::NAN } else { value }));
        let pushed = self.push_marked(&marked);
        self.marked = marked;
        pushed
    }

    fn push_marked<T: Sample>(&mut self, values: &[T]) -> Result<()> {
        let (row, shape) = (self.next_row, self.shape);
        self.next_row += 1;
        let refuse = |col: usize, cause: &str| {
            let value = format!("{:?}", values[col].widen());
            let value = value.trim_end_matches(".0");
            let layer = shape.layers().map(|_| format!("layer {}, ", row / shape.rows()));
            let place =
                format!("{}row {}, column {col}", layer.unwrap_or_default(), row % shape.rows());
            let cause = format!("the value {value} at {place} of the grid {cause}");
            Err(Error::invalid(cause).at_column(col + 1))
        };
        let pushed = match &mut self.cells {
            Cells::Maze { mask, wall } => {
                if let Some(col) = find(values, |value| !value.is_bit() & !value.widen().is_nan()) {
                    return refuse(col, NOT_A_MAZE);
                }
                let open = if *wall == 1.0 { T::default() } else { T::ONE };
                mask.set_row(row, values, |value| value == open);
                Ok(())
            }
            Cells::Costs(costs) => costs.push(values),
            Cells::Classes(classes) => classes.push(values),
            Cells::Heights { heights, wall } => {
                let values = values.iter().map(|value| value.widen());
                heights.extend(
                    values.map(|value| if Some(value) == *wall { f64::NAN } else { value }),
                );
                Ok(())
            }
        };
        let Err(error) = pushed else { return Ok(()) };
        let within =
            if let gridway::Error::InLayer { error, .. } = &error { error } else { &error };
        match *within {
            gridway::Error::AmbiguousZero { cell } => refuse(cell.1, AMBIGUOUS_ZERO),
            gridway::Error::BadCost { cell, cost } => {
                let fault = if cost < 0.0 { "a negative cost" } else { "too large a cost" };
                let advice = "if it marks walls, name it with --wall (wall= in Python)";
                refuse(cell.1, &format!("is {fault}; {advice}"))
            }
            gridway::Error::NoClassCost { class } => refuse(
                find(values, |value| value.widen() == class as f64).unwrap_or(0),
                "is a class with no cost; list it in --classes, or give a default with *",
            ),
            _ => Err(error.into()),
        }
    }

    pub fn finish(self, format: Format) -> Result<Map> {
        let (grid, heights) = match self.cells {
            Cells::Maze { mask, .. } => (Grid::from_mask(mask), Vec::new()),
            Cells::Costs(costs) => (costs.finish()?, Vec::new()),
            Cells::Classes(classes) => (classes.finish()?, Vec::new()),
            Cells::Heights { heights, .. } => {
                (Grid::from_mask(Mask::with_shape(self.shape)?), heights)
            }
        };
        Ok(Map { heights, ..Map::new(grid, format) })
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
