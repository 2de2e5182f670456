//! A* over the stored graph of a map that has not been edited, guided by landmarks.

use super::landmarks::Bearings;
use super::{Graph, Horizon, Landmarks, path_through};
use crate::grid::Metric;
use crate::search::{Node, Search, Space, Stop, with_scratch};
use crate::{Cell, Grid, Path};

/// The corners that see the goal, as a list and as flags that are all false between queries.
#[derive(Default)]
struct Exits {
    nodes: Vec<Node>,
    flags: Vec<bool>,
}

struct Query<'a> {
    graph: &'a Graph,
    landmarks: Option<&'a Landmarks>,
    metric: Metric,
    start: Cell,
    goal: Cell,
    bearings: Bearings,
    is_exit: &'a [bool],
}

impl Space for Query<'_> {
    type Cost = u64;

    /// The estimate at a corner that sees the goal is exact, so its F is the cost of a path.
    #[inline]
    fn is_goal(&self, node: Node) -> bool {
        self.is_exit[node as usize]
    }

    #[inline]
    fn estimate(&self, node: Node) -> u64 {
        let open_ground = self.metric.between(self.graph.corner(node).cell(), self.goal);
        open_ground.max(self.landmarks.map_or(0, |landmarks| landmarks.bound(node, &self.bearings)))
    }

    #[inline]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, u64)) {
        let came_from = if parent == node { self.start } else { self.graph.corner(parent).cell() };
        self.graph
            .onward_edges(node, came_from, |edge| visit(edge.target(), edge.length(self.metric)));
    }
}

impl Graph {
    /// A shortest path between two cells of one region that do not see each other.
    pub fn route(
        &self,
        grid: &Grid,
        landmarks: &Landmarks,
        mut horizon: &Horizon,
        (start, goal): (Cell, Cell),
    ) -> Option<Path> {
        let (sweeper, metric) = (grid.sweeper(), grid.corner_metric());
        let sights = move |cell, visit: &mut dyn FnMut(Node, u64)| {
            horizon.sweep(&sweeper, cell, u8::MAX, |sight| {
                visit(self.numbers.rank(sight.id), sight.length(metric));
            });
        };
        with_scratch(|(search, exits): &mut (Search, Exits)| {
            if exits.flags.len() < self.len() {
                exits.flags = vec![false; self.len()];
            }
            let mut bearings = [i64::MAX; _];
            sights(goal, &mut |node, length| {
                exits.nodes.push(node);
                exits.flags[node as usize] = true;
                landmarks.sight(&mut bearings, node, length);
            });
            // Bearings from only some of the goal's corners could overestimate.
            let landmarks = (!horizon.has_cut() && !exits.nodes.is_empty()).then_some(landmarks);
            let is_exit = &exits.flags;
            let query = Query { graph: self, landmarks, metric, start, goal, bearings, is_exit };
            search.begin(self.len());
            sights(start, &mut |node, length| search.seed(&query, node, length, &mut ()));
            let stop = search.run(&query, &mut horizon);
            exits.nodes.drain(..).for_each(|node| exits.flags[node as usize] = false);
            let Stop::Goal(exit) = stop else { return None };
            let corners = search.nodes.lineage(exit).map(|node| self.corner(node).cell());
            Some(path_through(grid, start, goal, corners))
        })
    }
}
