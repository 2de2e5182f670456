//! The other crates, each called in its fastest way.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use gridway::{Cell, Corners, Grid, Moves};

/// The `pathfinding` crate's A* at its best: flat indices, no allocation for successors, and whole
/// costs, which it needs because floats have no total order.
pub struct Pathfinding {
    /// Straight and diagonal costs, with a border of walls. A wall is 0.
    costs: Vec<[u32; 2]>,
    stride: usize,
    least: [u32; 2],
    directions: usize,
    /// How many of a diagonal step's side cells must be open.
    open_sides: u8,
}

impl Pathfinding {
    const UNIT: f64 = 65536.0;

    pub fn new(grid: &Grid) -> Self {
        let (stride, is_four) = (grid.cols() + 2, grid.rules().moves == Moves::Four);
        let lengths = [1.0, if is_four { 2.0 } else { grid.rules().diagonal_cost }];
        let whole = |cost: f64| {
            let cost = if cost.is_finite() { cost } else { 0.0 };
            lengths.map(|length| (cost * length * Self::UNIT) as u32)
        };
        let cell =
            |index: usize| ((index / stride).wrapping_sub(1), (index % stride).wrapping_sub(1));
        let costs: Vec<_> =
            (0..stride * (grid.rows() + 2)).map(|index| whole(grid.cost(cell(index)))).collect();
        let least = costs.iter().copied().filter(|cost| cost[0] > 0).min().unwrap_or_default();
        let open_sides = match grid.rules().corners {
            Corners::Strict => 2,
            Corners::Cut => 1,
            Corners::Squeeze => 0,
        };
        Self { costs, stride, least, directions: if is_four { 4 } else { 8 }, open_sides }
    }

    fn index(&self, (row, col): Cell) -> u32 {
        ((row + 1) * self.stride + col + 1) as u32
    }

    /// Walls a cell, or opens it at the least cost.
    pub fn set(&mut self, cell: Cell, open: bool) {
        let index = self.index(cell) as usize;
        self.costs[index] = if open { self.least } else { [0; 2] };
    }

    pub fn cost(&self, start: Cell, goal: Cell) -> Option<f64> {
        const STEPS: [(isize, isize); 8] =
            [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let successors = |&from: &u32| {
            STEPS[..self.directions].iter().filter_map(move |&(down, right)| {
                let to = |down: isize, right: isize| {
                    (from as isize + down * self.stride as isize + right) as usize
                };
                let is_diagonal = down * right != 0;
                let cost = self.costs[to(down, right)][usize::from(is_diagonal)];
                let side = |down, right| u8::from(self.costs[to(down, right)][0] > 0);
                let is_legal =
                    cost > 0 && (!is_diagonal || side(down, 0) + side(0, right) >= self.open_sides);
                is_legal.then(|| (to(down, right) as u32, u64::from(cost)))
            })
        };
        let estimate = |&from: &u32| {
            let rows = (from as usize / self.stride).abs_diff(goal.0 + 1) as u64;
            let cols = (from as usize % self.stride).abs_diff(goal.1 + 1) as u64;
            let [straight, diagonal] = self.least.map(u64::from);
            rows.abs_diff(cols) * straight + rows.min(cols) * diagonal
        };
        let (start, goal) = (self.index(start), self.index(goal));
        if [start, goal].iter().any(|&end| self.costs[end as usize][0] == 0) {
            return None;
        }
        let found =
            pathfinding::directed::astar::astar(&start, successors, estimate, |&at| at == goal);
        found.map(|(_, cost)| cost as f64 / Self::UNIT)
    }
}

/// The `grid_pathfinding` crate's jump point search. Its diagonal steps always squeeze.
pub struct GridPathfinding(PathingGrid);

impl GridPathfinding {
    pub fn new(grid: &Grid, improved_pruning: bool) -> Self {
        let mut peer = PathingGrid::new(grid.cols(), grid.rows(), false);
        for (row, col) in
            (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)))
        {
            peer.grid.set(col as i32, row as i32, !grid.is_open((row, col)));
        }
        peer.improved_pruning = improved_pruning;
        peer.initialize();
        peer.generate_components();
        Self(peer)
    }

    pub fn waypoints(&self, start: Cell, goal: Cell) -> Option<Vec<Point>> {
        let point = |(row, col): Cell| Point::new(col as i32, row as i32);
        self.0.get_waypoints_single_goal(point(start), point(goal), false)
    }
}
