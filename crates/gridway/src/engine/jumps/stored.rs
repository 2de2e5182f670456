//! A* over the stored graph of a map that has not been edited, guided by landmarks.

use super::horizon::Horizon;
use super::landmarks::Guide;
use super::sweep::Jump;
use super::{Graph, Landmarks, Sweeper, Target, path_through};
use crate::Cell;
use crate::map::{Map, Metric};
use crate::path::Path;
use crate::search::{Buckets, Node, Search, Space, Stop};
use crate::support::Fallible;
use crate::support::simd::with_simd;

struct Query<'a> {
    graph: &'a Graph,
    sweeper: Sweeper<'a>,
    guide: Option<Guide<'a>>,
    metric: Metric,
    start: Cell,
    goal: &'a Target,
    /// Whether the graph is too large to stay in the cache.
    prefetches: bool,
}

impl Space for Query<'_> {
    type Cost = u64;

    /// The estimate at a node with a clear way to the goal is exact, so its F is a path's cost.
    #[inline(always)]
    fn is_goal(&self, node: Node) -> bool {
        self.goal.is_reached_from(&self.sweeper, self.graph.cell(node))
    }

    #[inline(always)]
    fn estimate(&self, node: Node) -> u64 {
        let bound = if let Some(guide) = &self.guide { guide.bound(node) } else { 0 };
        if self.prefetches {
            self.graph.prefetch_edges(node);
        }
        bound.max(self.metric.between(self.graph.cell(node), self.goal.cell))
    }

    #[inline(always)]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, u64)) {
        let came_from = if parent == node { self.start } else { self.graph.cell(parent) };
        let steps = self.graph.onward(node, came_from);
        if self.prefetches {
            self.graph.edges(
                node,
                steps,
                #[inline(always)]
                |edge| {
                    self.graph.prefetch(edge.target);
                    if let Some(guide) = &self.guide {
                        guide.prefetch(edge.target)
                    }
                },
            );
        }
        self.graph.edges(
            node,
            steps,
            #[inline(always)]
            |edge| visit(edge.target, edge.length(self.metric)),
        );
    }
}

impl Graph {
    /// A shortest path between two open cells.
    pub fn route(
        &self,
        map: &Map,
        sweeper: Sweeper,
        landmarks: Option<&Landmarks>,
        ends @ (start, _): (Cell, Cell),
    ) -> Fallible<Option<Path>> {
        let metric = landmarks.map_or(map.metric, |landmarks| landmarks.metric(map));
        map.scratch.lend(|(search, jumps): &mut (Search<Buckets>, Vec<Jump>)| {
            Horizon::widen(map, &sweeper, metric, ends, |mut horizon, goal| {
                horizon.note(sweeper.sweep_all(start, horizon.radius, jumps));
                let Some(first) = jumps.first() else { return Ok(None) };
                let near = self.numbers.rank(first.id);
                let guide =
                    landmarks.and_then(|it| it.guide(near, goal.cell, metric, horizon.radius));
                let query = Query {
                    graph: self,
                    sweeper,
                    guide,
                    metric,
                    start,
                    goal,
                    prefetches: self.len() > 10_000,
                };
                search.begin_in_buckets(self.len(), metric)?;
                let stop = with_simd(
                    #[inline(always)]
                    || {
                        for jump in jumps.iter() {
                            search.seed(
                                &query,
                                self.numbers.rank(jump.id),
                                jump.length(metric),
                                &mut (),
                            );
                        }
                        search.run(&query, &mut horizon)
                    },
                )?;
                let Stop::Goal(last) = stop else { return Ok(None) };
                Ok(Some(path_through(
                    map,
                    ends,
                    search.nodes.lineage(last).map(|node| self.cell(node)),
                )))
            })
        })
    }
}
