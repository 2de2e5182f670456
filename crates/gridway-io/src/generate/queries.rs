//! Random queries that have a path.

use fastrand::Rng;
use gridway::{Cell, Grid};

use super::below;

/// `count` pairs of open cells, each joined by a path, or none if the grid has no open cell.
///
/// Both ends are drawn evenly from the open cells. Where the two are seldom joined, as on a map
/// of many small regions, the goal is drawn from ever nearer the start.
pub fn queries(grid: &Grid, count: usize, seed: u64) -> Vec<(Cell, Cell)> {
    const TRIES_AT_EACH_REACH: usize = 8;
    let (shape, rows, cols) = (grid.shape(), grid.rows(), grid.cols());
    let open = OpenCells::new(grid);
    let mut rng = Rng::with_seed(seed);
    let mut pairs = Vec::new();
    while pairs.len() < count {
        let Some(start) = open.pick(&mut rng) else { break };
        let is_joined = |&goal: &Cell| matches!(grid.path_cost(start, goal), Ok(Some(_)));
        let anywhere = (0..TRIES_AT_EACH_REACH).filter_map(|_| open.pick(&mut rng)).find(is_joined);
        let goal = anywhere.or_else(|| {
            let reaches = (0..=rows.max(cols).ilog2()).rev().map(|power| 1 << power);
            let mut near = |middle: usize, reach: usize, length: usize| {
                let first = middle.saturating_sub(reach);
                first + below(&mut rng, (middle + reach + 1).min(length) - first)
            };
            let (layer, row, col) = shape.place(start);
            reaches
                .flat_map(|reach| [reach; TRIES_AT_EACH_REACH])
                .filter_map(|reach| {
                    shape.cell(layer, near(row, reach, rows), near(col, reach, cols)).ok()
                })
                .find(is_joined)
        });
        pairs.push((start, goal.unwrap_or(start)));
    }
    pairs
}

/// Draws open cells evenly, however few they are.
struct OpenCells<'a> {
    grid: &'a Grid,
    /// The number of open cells before each block of cells, and at the end of all.
    before: Vec<u32>,
}

impl<'a> OpenCells<'a> {
    const BLOCK: usize = 64;

    fn new(grid: &'a Grid) -> Self {
        let mut before = Vec::new();
        let mut total = 0;
        grid.shape().cells().enumerate().for_each(|(index, cell)| {
            if index % Self::BLOCK == 0 {
                before.push(total);
            }
            total += u32::from(grid.is_open(cell));
        });
        before.push(total);
        Self { grid, before }
    }

    fn pick(&self, rng: &mut Rng) -> Option<Cell> {
        let total = self.before.last().copied().filter(|&total| total > 0)?;
        let rank = rng.u32(..total);
        let block = self.before.partition_point(|&before| before <= rank) - 1;
        let (shape, rows, cols) = (self.grid.shape(), self.grid.rows(), self.grid.cols());
        let cell =
            |index: usize| shape.cell(index / cols / rows, index / cols % rows, index % cols).ok();
        let cells = (block * Self::BLOCK..).map_while(cell);
        cells.filter(|&cell| self.grid.is_open(cell)).nth((rank - self.before[block]) as usize)
    }
}
