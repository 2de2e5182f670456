//! Terrain for game maps, and a colony's frames of edits and queries. All are plain numbers, so
//! that any pathfinder can be given the same.

use fastrand::Rng;

pub type Cell = (usize, usize);

/// A cost for each cell, row by row. A wall's is infinite.
#[derive(Clone)]
pub struct Costs {
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<f64>,
}

/// Six edits, each a cell with its new cost, and then five long paths among some units.
pub struct Frame {
    pub edits: Vec<(Cell, f64)>,
    pub queries: Vec<(Cell, Cell)>,
    pub units: Vec<Cell>,
}

impl Costs {
    pub fn from_fn(rows: usize, cols: usize, mut cost: impl FnMut(Cell) -> f64) -> Self {
        let cells = (0..rows * cols).map(|index| cost((index / cols, index % cols))).collect();
        Self { rows, cols, cells }
    }

    pub fn at(&self, (row, col): Cell) -> f64 {
        if row < self.rows && col < self.cols {
            self.cells[row * self.cols + col]
        } else {
            f64::INFINITY
        }
    }

    /// The same walls, with other costs between them.
    fn painted(&self, cost: impl Fn(Cell) -> f64) -> Self {
        Self::from_fn(self.rows, self.cols, |cell| {
            if self.at(cell).is_finite() { cost(cell) } else { f64::INFINITY }
        })
    }

    /// 1, but 3 in the top 15% of white noise that is blurred with a Gaussian of σ = 6.
    pub fn mud(&self) -> Self {
        const SIGMA: f64 = 6.0;
        let (rows, cols, mut random) = (self.rows, self.cols, Rng::with_seed(1));
        let weights: Vec<f64> =
            (-18..=18).map(|at| (-0.5 * (f64::from(at) / SIGMA).powi(2)).exp()).collect();
        let blurred = |noise: &Self, (down, right): Cell| {
            Self::from_fn(rows, cols, |(row, col)| {
                let at = |step: usize| {
                    noise.at(((row + down * step) % rows, (col + right * step) % cols))
                };
                weights.iter().enumerate().map(|(step, weight)| weight * at(step)).sum()
            })
        };
        let noise = blurred(&blurred(&Self::from_fn(rows, cols, |_| random.f64()), (0, 1)), (1, 0));
        let level =
            *noise.cells.clone().select_nth_unstable_by(rows * cols * 85 / 100, f64::total_cmp).1;
        self.painted(|cell| if noise.at(cell) >= level { 3.0 } else { 1.0 })
    }

    /// 1, but 0.5 on every 32nd row and column.
    pub fn roads(&self) -> Self {
        self.painted(|(row, col)| if row % 32 == 0 || col % 32 == 0 { 0.5 } else { 1.0 })
    }

    /// 1, but 0.5 in one cell.
    pub fn one_cheap_cell(&self) -> Self {
        let cheap = self.pick(&mut Rng::with_seed(1), |_| true);
        self.painted(|cell| if cell == cheap { 0.5 } else { 1.0 })
    }

    /// An open cell that passes a test.
    pub fn pick(&self, random: &mut Rng, passes: impl Fn(Cell) -> bool) -> Cell {
        let mut cells =
            std::iter::repeat_with(|| (random.usize(..self.rows), random.usize(..self.cols)));
        cells.find(|&cell| self.at(cell).is_finite() && passes(cell)).expect("the cells never end")
    }

    /// Two open cells that are at least half the map apart.
    pub fn long_query(&self, random: &mut Rng) -> (Cell, Cell) {
        let mut pairs =
            std::iter::repeat_with(|| (self.pick(random, |_| true), self.pick(random, |_| true)));
        let is_long = |(start, goal): &(Cell, Cell)| {
            start.0.abs_diff(goal.0).max(start.1.abs_diff(goal.1)) >= self.rows.min(self.cols) / 2
        };
        pairs.find(is_long).expect("the pairs never end")
    }

    /// Each frame digs two walls at a wall's face, builds two, and changes two floors.
    pub fn colony(&self, frames: usize, units: usize) -> Vec<Frame> {
        let (mut map, random) = (self.clone(), &mut Rng::with_seed(2));
        let mut frame = || {
            let mut edits = Vec::new();
            for turn in 0..6 {
                let (down, right) = [(0, 1), (1, 0), (0, -1), (-1, 0)][random.usize(..4)];
                let beside = |(row, col): Cell| {
                    (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
                };
                let is_wall = |(row, col): Cell| {
                    row < map.rows && col < map.cols && map.at((row, col)).is_infinite()
                };
                let cell = map.pick(random, |cell| turn >= 2 || is_wall(beside(cell)));
                let (cell, cost) =
                    [(beside(cell), 1.0), (cell, f64::INFINITY), (cell, 4.0 - map.at(cell))]
                        [turn / 2];
                map.cells[cell.0 * map.cols + cell.1] = cost;
                edits.push((cell, cost));
            }
            let queries: Vec<_> = (0..5).map(|_| map.long_query(random)).collect();
            let is_free = |cell| queries.iter().all(|&(start, goal)| cell != start && cell != goal);
            let units = (0..units).map(|_| map.pick(random, is_free)).collect();
            Frame { edits, queries, units }
        };
        (0..frames).map(|_| frame()).collect()
    }
}
