//! The corners that each corner sees, worked out when they are first needed.
//!
//! A line that a new wall has cut may stay in its list. It then keeps some distances lower than they
//! need be, which does no harm to the bound. No line may be missing.

use std::ops::Range;

use super::clamped;
use crate::Cell;
use crate::engine::jumps::{Graph, Jump};
use crate::map::Metric;
use crate::search::Node;

/// Looking round a cell takes about as long as this many expansions, and one more for every few
/// cells of its spines.
const WORK_PER_LOOK: u64 = 4;
const SPINE_CELLS_PER_WORK: u32 = 8;

/// A part of [`Sightlines::lines`].
pub(super) type Span = (u32, u32);

#[derive(Clone, Default)]
pub(super) struct Sightlines {
    /// For each corner, where its lines are, if it has a list.
    spans: Vec<Option<Span>>,
    /// A corner, and the distance to it.
    lines: Vec<(Node, i32)>,
    /// How many of the lines are in some corner's list.
    used: usize,
    seen: Vec<Jump>,
}

impl Sightlines {
    #[inline(always)]
    pub fn span(&self, node: Node) -> Option<Span> {
        *self.spans.get(node as usize)?
    }

    #[inline(always)]
    pub fn lines(&self, (first, end): Span) -> &[(Node, i32)] {
        &self.lines[Range { start: first as usize, end: end as usize }]
    }

    /// Lists the lines from any open cell, and adds to `work`.
    #[inline(always)]
    pub fn look(&mut self, graph: &Graph, units: Metric, cell: Cell, work: &mut u64) -> Span {
        let first = self.lines.len() as u32;
        let spine_cells = graph.sight.corners(cell, u32::MAX, &mut self.seen).unwrap_or(0);
        *work += WORK_PER_LOOK + u64::from(spine_cells / SPINE_CELLS_PER_WORK);
        for corner in &self.seen {
            self.lines.push((graph.number(corner.id), clamped(corner.length(units))));
        }
        (first, self.lines.len() as u32)
    }

    /// Replaces a corner's list, or forgets it.
    #[inline]
    pub fn set(&mut self, node: Node, span: Option<Span>) {
        self.spans.resize(self.spans.len().max(node as usize + 1), None);
        let len = |span: Option<Span>| span.map_or(0, |(first, end)| (end - first) as usize);
        self.used += len(span);
        self.used -= len(std::mem::replace(&mut self.spans[node as usize], span));
    }

    /// Starts afresh if most of its memory holds lists that were forgotten.
    pub fn tidy(&mut self) {
        if self.lines.len() > 4 * self.used + self.spans.len() {
            *self = Self::default();
        }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&self.spans[..]) + size_of_val(&self.lines[..])
    }
}
