//! Distances to a few far-flung corners, as a heuristic that knows about walls.
//!
//! By the triangle inequality, two cells are at least as far apart as their distances to a
//! landmark differ (Goldberg and Harrelson, 2005). Each region has landmarks of its own.

use rustc_hash::FxHashMap;

use super::graph::Edge;
use super::{Graph, Horizon, Target};
use crate::grid::Metric;
use crate::search::{Buckets, Node, Search, Space, with_scratch};
use crate::{Cell, Grid};

const MOST: usize = 8;

#[derive(Clone, Default)]
pub(crate) struct Landmarks {
    count: usize,
    /// `count` distances for each corner.
    distances: Vec<i64>,
    /// The number of each region that has corners, by its label.
    regions: FxHashMap<u32, u32>,
    /// For each of `count` rounds, a landmark for each region.
    targets: Vec<Vec<Target>>,
}

/// A cell's distance to each landmark of its region.
pub(super) type Bearings = [i64; MOST];

impl Landmarks {
    /// As many as fit in a set-up time that follows the size of the map.
    pub fn new(grid: &Grid, graph: &Graph) -> Self {
        let work = 12 * graph.len() + graph.edge_count();
        let budget = (10 * grid.layout().cells()).clamp(1 << 16, 1 << 27);
        let count = MOST.min(budget / work.max(1));
        let mut landmarks =
            Self { count, distances: vec![0; count * graph.len()], ..Self::default() };
        if !landmarks.distances.is_empty() {
            with_scratch(|search| landmarks.place(grid, graph, search));
        }
        landmarks
    }

    /// Puts each landmark at the corner that is farthest from the earlier ones.
    fn place(&mut self, grid: &Grid, graph: &Graph, search: &mut Search<Buckets>) {
        let regions = graph.numbers.ids().map(|id| {
            let next = self.regions.len() as u32;
            *self.regions.entry(grid.regions().label(id)).or_insert(next) as usize
        });
        let regions: Vec<usize> = regions.collect();
        let (sweeper, metric) = (grid.sweeper(), grid.corner_metric());
        let backwards = Backwards::new(graph, metric);
        let mut nearest = vec![i64::MAX; graph.len()];
        for landmark in 0..self.count {
            let mut farthest = vec![(-1, 0); self.regions.len()];
            for (node, (&region, &distance)) in (0..).zip(regions.iter().zip(&nearest)) {
                farthest[region] = farthest[region].max((distance, node));
            }
            let target =
                |&(_, node): &(i64, Node)| Target::new(&sweeper, graph.cell(node), u32::MAX);
            let targets: Vec<Target> = farthest.iter().map(target).collect();
            search.begin_in_buckets(graph.len(), metric);
            for (node, &region) in (0..).zip(&regions) {
                let (cell, target) = (graph.cell(node), &targets[region]);
                if target.is_reached_from(&sweeper, cell) {
                    search.seed(&backwards, node, metric.between(cell, target.cell), &mut ());
                }
            }
            search.run(&backwards, &mut ());
            for (node, nearest) in nearest.iter_mut().enumerate() {
                let distance = search.nodes.g::<u64>(node as Node) as i64;
                self.distances[node * self.count + landmark] = distance;
                *nearest = distance.min(*nearest);
            }
            self.targets.push(targets);
        }
    }

    #[inline]
    fn of(&self, node: Node) -> &[i64] {
        &self.distances[node as usize * self.count..][..self.count]
    }

    /// `None` if its region has no landmarks, or the horizon hides some of the ways to them.
    pub(super) fn bearings(
        &self,
        grid: &Grid,
        graph: &Graph,
        horizon: &Horizon,
        cell: Cell,
    ) -> Option<Bearings> {
        let region = *self.regions.get(&grid.regions().label(grid.layout().id(cell)))?;
        let (sweeper, metric) = (grid.sweeper(), grid.corner_metric());
        let mut bearings = [i64::MAX; MOST];
        let reach = sweeper.sweep_all(cell, horizon.radius, |jump| {
            let (distances, length) =
                (self.of(graph.numbers.rank(jump.id)), jump.length(metric) as i64);
            for (bearing, distance) in bearings.iter_mut().zip(distances) {
                *bearing = (distance + length).min(*bearing);
            }
        });
        if reach > horizon.radius {
            return None;
        }
        for (bearing, targets) in bearings.iter_mut().zip(&self.targets) {
            let target = &targets[region as usize];
            if target.is_reached_from(&sweeper, cell) {
                *bearing = metric.between(cell, target.cell) as i64;
            }
        }
        Some(bearings)
    }

    /// A length that no path from a corner to the cell with these bearings is below.
    #[inline]
    pub(super) fn bound(&self, node: Node, bearings: &Bearings) -> u64 {
        let gaps = self.of(node).iter().zip(bearings).map(|(one, other)| (one - other).abs());
        gaps.fold(0, i64::max) as u64
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.distances[..])
            + self.regions.len() * (9 + self.count * size_of::<Target>())
    }
}

/// The graph with its edges reversed, and no goal. A corner's own sweep begins its canonical path
/// to a landmark, so a search backwards reaches every corner, where one forwards would not.
struct Backwards {
    starts: Vec<u32>,
    edges: Vec<Edge>,
    metric: Metric,
}

impl Backwards {
    fn new(graph: &Graph, metric: Metric) -> Self {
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
        Self { starts, edges, metric }
    }
}

impl Space for Backwards {
    type Cost = u64;

    fn is_goal(&self, _: Node) -> bool {
        false
    }

    fn estimate(&self, _: Node) -> u64 {
        0
    }

    #[inline]
    fn successors(&self, node: Node, _: Node, mut visit: impl FnMut(Node, u64)) {
        let [first, end] = [node, node + 1].map(|node| self.starts[node as usize] as usize);
        self.edges[first..end].iter().for_each(|edge| visit(edge.target, edge.length(self.metric)));
    }
}
