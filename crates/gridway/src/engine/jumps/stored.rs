//! A* over the stored graph of a map that has not been edited, guided by landmarks.

use super::landmarks::Bearings;
use super::{Graph, Horizon, Landmarks, Sweeper, Target, path_through};
use crate::grid::Metric;
use crate::search::{Buckets, Node, Search, Space, Stop, with_scratch};
use crate::{Cell, Grid, Path};

struct Query<'a> {
    graph: &'a Graph,
    sweeper: Sweeper<'a>,
    landmarks: &'a Landmarks,
    bearings: Option<Bearings>,
    metric: Metric,
    start: Cell,
    goal: &'a Target,
}

impl Space for Query<'_> {
    type Cost = u64;

    /// The estimate at a node with a clear way to the goal is exact, so its F is a path's cost.
    #[inline]
    fn is_goal(&self, node: Node) -> bool {
        self.goal.is_reached_from(&self.sweeper, self.graph.cell(node))
    }

    #[inline]
    fn estimate(&self, node: Node) -> u64 {
        let bound =
            self.bearings.as_ref().map_or(0, |bearings| self.landmarks.bound(node, bearings));
        bound.max(self.metric.between(self.graph.cell(node), self.goal.cell))
    }

    #[inline]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, u64)) {
        let came_from = if parent == node { self.start } else { self.graph.cell(parent) };
        let steps = self.graph.onward(node, came_from);
        self.graph.edges(node, steps, |edge| visit(edge.target, edge.length(self.metric)));
    }
}

impl Graph {
    /// A shortest path between two cells of one region, with at least one jump point on it.
    pub fn route(
        &self,
        grid: &Grid,
        landmarks: &Landmarks,
        mut horizon: &Horizon,
        start: Cell,
        goal: &Target,
    ) -> Option<Path> {
        let (sweeper, metric) = (grid.sweeper(), grid.metric);
        let bearings = landmarks.bearings(grid, self, horizon, goal.cell);
        let query = Query { graph: self, sweeper, landmarks, bearings, metric, start, goal };
        with_scratch(|search: &mut Search<Buckets>| {
            search.begin_in_buckets(self.len(), metric);
            horizon.note(sweeper.sweep_all(start, horizon.radius, |jump| {
                search.seed(&query, self.numbers.rank(jump.id), jump.length(metric), &mut ());
            }));
            let Stop::Goal(last) = search.run(&query, &mut horizon) else { return None };
            Some(path_through(
                grid,
                (start, goal.cell),
                search.nodes.lineage(last).map(|node| self.cell(node)),
            ))
        })
    }
}
