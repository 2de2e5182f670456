//! Distances from a few far-flung corners, as a heuristic that knows about walls.
//!
//! By the triangle inequality, two cells are at least as far apart as their distances from a
//! landmark differ (Goldberg and Harrelson, 2005). Each region has landmarks of its own.

use rustc_hash::FxHashMap;

use super::Graph;
use crate::Grid;
use crate::grid::Metric;
use crate::search::{Node, Search, Space, with_scratch};

const MOST: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Landmarks {
    count: usize,
    /// `count` distances for each corner.
    distances: Vec<i64>,
}

/// A cell's distance from each landmark.
pub(super) type Bearings = [i64; MOST];

impl Landmarks {
    /// As many as fit in a set-up time that follows the size of the map.
    pub fn new(grid: &Grid, graph: &Graph) -> Self {
        let work = 12 * graph.len() + graph.edge_count();
        let budget = (10 * grid.layout().cells()).clamp(1 << 16, 1 << 27);
        let count = MOST.min(budget / work.max(1));
        let mut distances = vec![0; count * graph.len()];
        if distances.is_empty() {
            return Self::default();
        }
        let mut numbers = FxHashMap::default();
        let regions = graph.numbers.ids().map(|id| {
            let next = numbers.len();
            *numbers.entry(grid.regions().label(id)).or_insert(next)
        });
        let regions: Vec<usize> = regions.collect();
        let mut nearest = vec![i64::MAX; graph.len()];
        with_scratch(|search: &mut Search| {
            for landmark in 0..count {
                let mut farthest = vec![(-1, 0); numbers.len()];
                for (node, (&region, &distance)) in regions.iter().zip(&nearest).enumerate() {
                    farthest[region] = farthest[region].max((distance, node as Node));
                }
                let everywhere = Everywhere { graph, metric: grid.corner_metric() };
                search.begin(graph.len());
                farthest.iter().for_each(|&(_, node)| search.seed(&everywhere, node, 0, &mut ()));
                search.run(&everywhere, &mut ());
                for (node, nearest) in nearest.iter_mut().enumerate() {
                    let distance = search.nodes.g::<u64>(node as Node) as i64;
                    distances[node * count + landmark] = distance;
                    *nearest = distance.min(*nearest);
                }
            }
        });
        Self { count, distances }
    }

    #[inline]
    fn of(&self, node: Node) -> &[i64] {
        &self.distances[node as usize * self.count..][..self.count]
    }

    /// Lowers a cell's `bearings` by the way through a corner that it sees.
    #[inline]
    pub(super) fn sight(&self, bearings: &mut Bearings, node: Node, length: u64) {
        for (bearing, distance) in bearings.iter_mut().zip(self.of(node)) {
            *bearing = (distance + length as i64).min(*bearing);
        }
    }

    /// A length that no path from a corner to the cell with these bearings is below.
    #[inline]
    pub(super) fn bound(&self, node: Node, bearings: &Bearings) -> u64 {
        let gaps = self.of(node).iter().zip(bearings).map(|(one, other)| (one - other).abs());
        gaps.fold(0, i64::max) as u64
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.distances[..])
    }
}

/// The corner graph with no goal, for Dijkstra's search.
struct Everywhere<'a> {
    graph: &'a Graph,
    metric: Metric,
}

impl Space for Everywhere<'_> {
    type Cost = u64;

    fn is_goal(&self, _: Node) -> bool {
        false
    }

    fn estimate(&self, _: Node) -> u64 {
        0
    }

    #[inline]
    fn successors(&self, node: Node, parent: Node, mut visit: impl FnMut(Node, u64)) {
        let came_from = self.graph.corner(parent).cell();
        self.graph
            .onward_edges(node, came_from, |edge| visit(edge.target(), edge.length(self.metric)));
    }
}
