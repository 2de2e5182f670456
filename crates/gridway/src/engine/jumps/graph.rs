//! The sweep from every corner, stored.

use super::Sweeper;
use crate::Cell;
use crate::map::steps::Around;
use crate::map::{Metric, Movement, Ranked, ones};
use crate::search::Node;
use crate::support::Fallible;
use crate::support::cancel::Checkpoint;
use crate::support::hints::prefetch;
use crate::support::memory::reserved;

/// A graph takes 8 bytes an edge. Past this, sweeping in each query keeps a huge map in memory.
const MOST_EDGES: usize = 1 << 25;
const MOST_CORNERS: usize = MOST_EDGES / 8;

#[derive(Clone, Copy)]
struct Corner {
    row: u16,
    col: u16,
    around: Around,
    first_edge: u32,
    /// Where the edges of each direction begin, counted from `first_edge`, and where the last end.
    starts: [u16; 9],
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub target: Node,
    pub straight: u16,
    pub diagonal: u16,
}

impl Edge {
    #[inline(always)]
    pub fn length(self, metric: Metric) -> u64 {
        metric.length(self.straight.into(), self.diagonal.into())
    }
}

#[derive(Clone)]
pub(crate) struct Graph {
    pub(super) numbers: Ranked,
    corners: Vec<Corner>,
    edges: Vec<Edge>,
    movement: Movement,
}

impl Graph {
    /// `None` if the map is too large to store one for.
    pub fn new(sweeper: Sweeper) -> Fallible<Option<Self>> {
        let Sweeper { mask, stops, movement } = sweeper;
        let longest = mask.layout.rows().max(mask.layout.cols());
        if longest > u16::MAX.into() || stops.corner_count > MOST_CORNERS {
            return Ok(None);
        }
        let numbers = Ranked::new(stops.corners.words())?;
        let (mut corners, mut edges) = (reserved(numbers.len())?, reserved(8 * numbers.len())?);
        let (mut checkpoint, mut jumps) = (Checkpoint::default(), Vec::new());
        for id in numbers.ids() {
            checkpoint.tick()?;
            let (cell, around, first) = (mask.layout.cell(id), mask.around(id), edges.len());
            let mut starts = [0; 9];
            for direction in ones(movement.legal(around)) {
                sweeper.sweep(cell, 1 << direction, u32::MAX, &mut jumps);
                edges.extend(jumps.iter().map(|jump| Edge {
                    target: numbers.rank(jump.id),
                    straight: jump.straight as u16,
                    diagonal: jump.diagonal as u16,
                }));
                let Ok(start) = u16::try_from(edges.len() - first) else { return Ok(None) };
                starts[direction + 1] = start;
            }
            (1..9).for_each(|direction| {
                starts[direction] = starts[direction].max(starts[direction - 1])
            });
            if edges.len() > MOST_EDGES {
                return Ok(None);
            }
            let (row, col) = (cell.0 as u16, cell.1 as u16);
            corners.push(Corner { row, col, around, first_edge: first as u32, starts });
        }
        edges.shrink_to_fit();
        Ok(Some(Self { numbers, corners, edges, movement }))
    }

    pub(super) fn len(&self) -> usize {
        self.corners.len()
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    pub(super) fn cell(&self, node: Node) -> Cell {
        let corner = &self.corners[node as usize];
        (corner.row.into(), corner.col.into())
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, node: Node) {
        prefetch(&self.corners, node as usize);
    }

    #[inline(always)]
    pub(super) fn prefetch_edges(&self, node: Node) {
        prefetch(&self.edges, self.corners[node as usize].first_edge as usize);
    }

    /// Visits the edges that begin with these steps, in the order of a sweep.
    #[inline(always)]
    pub(super) fn edges(&self, node: Node, steps: u8, mut visit: impl FnMut(Edge)) {
        let Corner { first_edge, starts, .. } = &self.corners[node as usize];
        // Neighbouring directions are one run of edges.
        let mut borders = ones(u16::from(steps) ^ u16::from(steps) << 1);
        while let (Some(first), Some(end)) = (borders.next(), borders.next()) {
            let [first, end] =
                [first, end].map(|border| *first_edge as usize + usize::from(starts[border]));
            for &edge in &self.edges[first..end] {
                visit(edge);
            }
        }
    }

    /// The steps that a canonical path can take after it jumps to `node` from `came_from`.
    #[inline(always)]
    pub(super) fn onward(&self, node: Node, came_from: Cell) -> u8 {
        self.movement.canonical_from(self.corners[node as usize].around, came_from, self.cell(node))
    }

    pub fn memory_bytes(&self) -> usize {
        let lists = size_of_val(&self.corners[..]) + size_of_val(&self.edges[..]);
        lists + self.numbers.memory_bytes()
    }
}
