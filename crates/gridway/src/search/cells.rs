//! The grid itself as a graph to search: a node for each cell, and an edge for each legal step.

use super::{Cost, Heuristic, Node, Space};
use crate::grid::{Id, Metric, Movement, ones};
use crate::path::squared_distance;
use crate::{Cell, Grid, MAX_CELLS, Moves, Rules};

/// How the cells are priced: `u64` is exact on uniform ground, and `f64` serves any costs.
pub(super) trait Pricing: Cost {
    fn step(cells: &Cells<Self>, from: Id, to: Id, diagonal: bool) -> Self;
    fn of_length(cells: &Cells<Self>, length: u64) -> Self;
    /// The cost in the caller's units.
    fn shown(self, cells: &Cells<Self>) -> f64;
}

impl Pricing for u64 {
    #[inline]
    fn step(cells: &Cells<Self>, _: Id, _: Id, diagonal: bool) -> Self {
        if diagonal { cells.metric.diagonal } else { cells.metric.straight }
    }

    #[inline]
    fn of_length(_: &Cells<Self>, length: u64) -> Self {
        length
    }

    fn shown(self, cells: &Cells<Self>) -> f64 {
        self as f64 / cells.metric.straight as f64 * cells.grid.costs.least()
    }
}

impl Pricing for f64 {
    #[inline]
    fn step(cells: &Cells<Self>, from: Id, to: Id, diagonal: bool) -> Self {
        cells.grid.step_cost(from, to, diagonal)
    }

    #[inline]
    fn of_length(cells: &Cells<Self>, length: u64) -> Self {
        length.to_f64() * cells.least_per_unit
    }

    fn shown(self, _: &Cells<Self>) -> f64 {
        self
    }
}

pub(super) struct Cells<'a, C> {
    pub grid: &'a Grid,
    goal: Cell,
    goal_id: Id,
    heuristic: Heuristic,
    movement: Movement,
    offsets: [u32; 8],
    metric: Metric,
    least_per_unit: f64,
    cost: std::marker::PhantomData<C>,
}

impl<'a, C> Cells<'a, C> {
    pub fn new(grid: &'a Grid, goal: Cell, heuristic: Heuristic) -> Self {
        // The finest units, with a diagonal under any rule, so that no estimate is rounded coarsely.
        let coarse = Metric::new(&Rules { moves: Moves::Eight, ..grid.rules }, MAX_CELLS);
        let scale = ((1 << 30) / coarse.straight).max(1);
        let metric =
            Metric { straight: coarse.straight * scale, diagonal: coarse.diagonal * scale };
        Self {
            grid,
            goal,
            goal_id: grid.layout().id(goal),
            heuristic,
            movement: grid.movement(),
            offsets: grid.layout().offsets(),
            metric,
            least_per_unit: grid.costs.least() / metric.straight as f64,
            cost: std::marker::PhantomData,
        }
    }
}

impl<C: Pricing> Space for Cells<'_, C> {
    type Cost = C;

    #[inline]
    fn is_goal(&self, node: Node) -> bool {
        node == self.goal_id
    }

    #[inline(always)]
    fn estimate(&self, node: Node) -> C {
        let cell = self.grid.layout().cell(node);
        C::of_length(self, self.heuristic.between(cell, self.goal, self.metric))
    }

    /// The straight line, squared. It steers a search through ties with room to turn on both sides.
    #[inline(always)]
    fn remoteness(&self, node: Node, _: C) -> f32 {
        squared_distance(self.grid.layout().cell(node), self.goal) as i64 as f32
    }

    #[inline(always)]
    fn successors(&self, node: Node, _: Node, mut visit: impl FnMut(Node, C)) {
        for direction in ones(self.movement.legal(self.grid.mask.around(node))) {
            let next = node.wrapping_add(self.offsets[direction % 8]);
            visit(next, C::step(self, node, next, direction % 2 == 1));
        }
    }
}
