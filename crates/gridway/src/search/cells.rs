//! The grid itself as a graph to search: a node for each cell, and an edge for each legal step.

use super::{Heuristic, Node, Price, Prices, Space};
use crate::grid::{Id, Metric, Movement, ones};
use crate::path::squared_distance;
use crate::{Cell, Grid, MAX_CELLS, Moves, Rules};

pub(super) struct Cells<'a, C> {
    pub grid: &'a Grid,
    goal: Cell,
    goal_id: Id,
    heuristic: Heuristic,
    movement: Movement,
    offsets: [u32; 8],
    pub prices: Prices<'a>,
    cost: std::marker::PhantomData<C>,
}

impl<'a, C: Price> Cells<'a, C> {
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
            prices: Prices::new::<C>(grid, metric),
            cost: std::marker::PhantomData,
        }
    }
}

impl<C: Price> Space for Cells<'_, C> {
    type Cost = C;

    #[inline]
    fn is_goal(&self, node: Node) -> bool {
        node == self.goal_id
    }

    #[inline(always)]
    fn estimate(&self, node: Node) -> C {
        let cell = self.grid.layout().cell(node);
        C::of_length(&self.prices, self.heuristic.between(cell, self.goal, self.prices.metric))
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
            visit(next, C::of_step(&self.prices, node, next, direction % 2 == 1));
        }
    }
}
