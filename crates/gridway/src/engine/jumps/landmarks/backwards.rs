//! Distances to a target from every corner, by Dijkstra's search against the graph's edges.
//!
//! A corner's own sweep begins its canonical path to the target. So a search backwards reaches
//! every corner, where one forwards would pass those that are not jump points on the way out.

use crate::engine::jumps::graph::Edge;
use crate::engine::jumps::{Graph, Sweeper, Target};
use crate::map::{Map, Metric};
use crate::search::{Buckets, Node, Search, Space};
use crate::support::Fallible;

pub(super) struct Backwards<'a> {
    graph: &'a Graph,
    sweeper: Sweeper<'a>,
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl<'a> Backwards<'a> {
    pub fn new(sweeper: Sweeper<'a>, graph: &'a Graph) -> Self {
        let nodes = 0..graph.len() as Node;
        let mut starts = vec![0; graph.len() + 1];
        nodes
            .clone()
            .for_each(|node| graph.edges(node, u8::MAX, |edge| starts[edge.target as usize] += 1));
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        let mut edges = vec![Edge { target: 0, straight: 0, diagonal: 0 }; graph.edge_count()];
        for node in nodes {
            graph.edges(node, u8::MAX, |edge| {
                let start: &mut u32 = &mut starts[edge.target as usize];
                *start -= 1;
                edges[*start as usize] = Edge { target: node, ..edge };
            });
        }
        Self { graph, sweeper, starts, edges }
    }

    /// The distance from each corner to the target of its region.
    pub fn distances(
        &self,
        map: &Map,
        targets: &[Target],
        regions: &[u32],
        metric: Metric,
    ) -> Fallible<Vec<u64>> {
        let space = &(self, metric);
        map.scratch.lend(|search: &mut Search<Buckets>| {
            search.begin_in_buckets(self.graph.len(), metric)?;
            for (node, &region) in (0..).zip(regions) {
                let (cell, target) = (self.graph.cell(node), &targets[region as usize]);
                if target.is_reached_from(&self.sweeper, cell) {
                    search.seed(space, node, metric.between(cell, target.cell), &mut ());
                }
            }
            search.run(space, &mut ())?;
            Ok((0..regions.len() as Node).map(|node| search.nodes.g(node)).collect())
        })
    }
}

impl Space for (&Backwards<'_>, Metric) {
    type Cost = u64;

    fn is_goal(&self, _: Node) -> bool {
        false
    }

    fn estimate(&self, _: Node) -> u64 {
        0
    }

    #[inline]
    fn successors(&self, node: Node, _: Node, mut visit: impl FnMut(Node, u64)) {
        let (Backwards { starts, edges, .. }, metric) = *self;
        let [first, end] = [node, node + 1].map(|node| starts[node as usize] as usize);
        edges[first..end].iter().for_each(|edge| visit(edge.target, edge.length(metric)));
    }
}
