//! Every corner's sweep, stored.
//!
//! No two spines in one direction share a cell, so there are a few edges for each cell at most.

use super::{Sight, Sweeper};
use crate::Cell;
use crate::checkpoint::Checkpoint;
use crate::grid::steps::Around;
use crate::grid::{Metric, Movement, Ranked, ones};
use crate::search::Node;

/// A graph takes 8 bytes an edge. Past this, sweeping in each query keeps a huge map in memory.
const MOST_EDGES: usize = 1 << 25;
const MOST_CORNERS: usize = MOST_EDGES / 6;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    row: u16,
    col: u16,
    pub around: Around,
    /// How far its sweep looked.
    pub reach: u16,
    first_edge: u32,
}

impl Corner {
    #[inline]
    pub fn cell(self) -> Cell {
        (self.row.into(), self.col.into())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    target_and_steps: u32,
    pub straight: u16,
    pub diagonal: u16,
}

impl Edge {
    #[inline]
    pub fn target(self) -> Node {
        self.target_and_steps >> 8
    }

    #[inline]
    pub fn steps(self) -> u8 {
        self.target_and_steps as u8
    }

    #[inline]
    pub fn length(self, metric: Metric) -> u64 {
        metric.length(self.straight.into(), self.diagonal.into())
    }
}

#[derive(Clone)]
pub(crate) struct Graph {
    pub numbers: Ranked,
    /// In the order of their ids, and then one that marks the end of the edges.
    corners: Vec<Corner>,
    edges: Vec<Edge>,
    pub movement: Movement,
}

impl Graph {
    /// `None` if the map is too large to store one for.
    pub fn new(sweeper: Sweeper) -> Option<Self> {
        let Sweeper { mask, stops, movement } = sweeper;
        let longest = mask.layout.rows().max(mask.layout.cols());
        if longest > u16::MAX.into() || stops.corner_count > MOST_CORNERS {
            return None;
        }
        let numbers = Ranked::new((0..mask.open.words().len()).map(|at| stops.corners(mask, at)));
        let mut corners = Vec::with_capacity(numbers.len() + 1);
        let mut edges = Vec::with_capacity(8 * numbers.len());
        let mut checkpoint = Checkpoint::default();
        for id in numbers.ids() {
            checkpoint.tick();
            let (cell, around, first_edge) =
                (mask.layout.cell(id), mask.around(id), edges.len() as u32);
            let reach = sweeper.sweep(cell, movement.legal(around), u32::MAX, |sight: Sight| {
                edges.push(Edge {
                    target_and_steps: numbers.rank(sight.id) << 8 | u32::from(sight.steps),
                    straight: sight.straight as u16,
                    diagonal: sight.diagonal as u16,
                });
            });
            if edges.len() > MOST_EDGES {
                return None;
            }
            let reach = reach.try_into().unwrap_or(u16::MAX);
            corners.push(Corner {
                row: cell.0 as u16,
                col: cell.1 as u16,
                around,
                reach,
                first_edge,
            });
        }
        let first_edge = edges.len() as u32;
        corners.push(Corner { row: 0, col: 0, around: Around(0), reach: 0, first_edge });
        edges.shrink_to_fit();
        Some(Self { numbers, corners, edges, movement })
    }

    pub fn len(&self) -> usize {
        self.corners.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn corner(&self, node: Node) -> Corner {
        self.corners[node as usize]
    }

    #[inline]
    pub fn edges(&self, node: Node) -> &[Edge] {
        let [first, end] = [node, node + 1].map(|node| self.corner(node).first_edge as usize);
        &self.edges[first..end]
    }

    /// Visits the edges that a shortest path can take after it comes to `node` from `came_from`.
    #[inline]
    pub fn onward_edges(&self, node: Node, came_from: Cell, mut visit: impl FnMut(Edge)) {
        let corner = self.corner(node);
        let barred = !self.movement.onward_from(corner.around, came_from, corner.cell());
        // Sifting first leaves one unpredictable branch for the node, and not one for each edge.
        for edges in self.edges(node).chunks(64) {
            let kept = |bits: u64, edge: &Edge| bits << 1 | u64::from(edge.steps() & barred == 0);
            ones(edges.iter().rfold(0, kept)).for_each(|place| visit(edges[place]));
        }
    }

    pub fn memory_bytes(&self) -> usize {
        self.numbers.memory_bytes() + size_of_val(&self.corners[..]) + size_of_val(&self.edges[..])
    }
}
