//! What a search knows about each cell, in nine bytes: its total, and the step that reached it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::lattice::LINK;
use crate::map::{Id, Layout, Stencil};
use crate::support::Fallible;
use crate::support::hints::prefer_large_pages;
use crate::support::memory::{filled, zeroed};

/// A mark's lowest five bits are the direction of the step that reached the cell.
const DIRECTION: u8 = 31;
/// No step reached it: the search began there.
pub(super) const SOURCE: u8 = 32;
/// Its total has fallen since it was last expanded.
pub(super) const OPEN: u8 = 64;
/// It has been expanded at its present total.
const CLOSED: u8 = 128;

/// Marks a cell as reached by a step. Returns 1 if that opens it again, and otherwise 0.
#[inline(always)]
pub(super) fn open(mark: &mut u8, direction: u8) -> usize {
    usize::from(std::mem::replace(mark, direction | OPEN) / CLOSED)
}

/// Marks a cell as expanded, and returns the mark that it had.
#[inline(always)]
pub(super) fn close(mark: &mut u8) -> u8 {
    std::mem::replace(mark, *mark & !OPEN | CLOSED)
}

#[derive(Default)]
pub(crate) struct Totals {
    /// Infinite where the search has not been.
    pub totals: Vec<f64>,
    pub marks: Vec<u8>,
    /// The cell before each that was reached by a link.
    pub links: FxHashMap<Id, Id>,
    /// The part of `totals` that has been filled. The system lends the rest no memory until then.
    ready: Range<usize>,
    /// Each cell that has a label, perhaps many times, unless that took more than `log_room`.
    log: Vec<Id>,
    log_room: usize,
    id_count: usize,
}

impl Totals {
    /// Totals for one search that will cover the map.
    pub fn whole(layout: Layout) -> Fallible<Self> {
        let count = layout.id_count();
        let (totals, mut marks) = (filled(count, f64::INFINITY)?, zeroed(count)?);
        prefer_large_pages(&mut marks);
        Ok(Self { totals, marks, ready: 0..count, ..Self::default() })
    }

    /// Forgets the last search, in a time that follows its size, and makes room for the next.
    pub(super) fn begin(&mut self, layout: Layout) -> Fallible<()> {
        if self.totals.len() < layout.id_count() {
            *self = Self::default();
            (self.totals, self.marks) = (zeroed(layout.id_count())?, zeroed(layout.id_count())?);
            prefer_large_pages(&mut self.totals);
            prefer_large_pages(&mut self.marks);
        } else if self.log.len() > self.log_room {
            let used = self.used();
            self.totals[used.clone()].fill(f64::INFINITY);
            self.marks[used].fill(0);
        } else {
            for &id in &self.log {
                (self.totals[id as usize], self.marks[id as usize]) = (f64::INFINITY, 0);
            }
        }
        self.log.clear();
        (self.id_count, self.log_room) = (layout.id_count(), layout.id_count() / 16);
        self.links.clear();
        Ok(())
    }

    fn used(&self) -> Range<usize> {
        self.ready.start.min(self.id_count)..self.ready.end.min(self.id_count)
    }

    /// Makes the totals of these cells and of their neighbours ready to be read.
    #[inline]
    pub(super) fn cover(&mut self, ids: &[Id], layout: Layout) {
        if self.ready.start > 0 || self.ready.end < self.id_count {
            let reach = layout.stride() as usize + 1;
            if let (Some(&least), Some(&most)) = (ids.iter().min(), ids.iter().max()) {
                self.fill(least as usize - reach..most as usize + reach + 1);
            }
        }
    }

    fn fill(&mut self, ids: Range<usize>) {
        const BLOCK: usize = 1 << 12;
        let (start, end) =
            (ids.start / BLOCK * BLOCK, ids.end.next_multiple_of(BLOCK).min(self.totals.len()));
        let old = if self.ready.is_empty() { start..start } else { self.ready.clone() };
        self.ready = start.min(old.start)..end.max(old.end);
        self.totals[self.ready.start..old.start].fill(f64::INFINITY);
        self.totals[old.end..self.ready.end].fill(f64::INFINITY);
    }

    /// Notes cells that have been given a label.
    #[inline]
    pub(super) fn log(&mut self, ids: &[Id]) {
        if self.log.len() <= self.log_room {
            self.log.extend_from_slice(ids);
        }
    }

    /// The total of any cell.
    #[inline]
    pub fn total(&self, id: Id) -> f64 {
        if self.ready.contains(&(id as usize)) { self.totals[id as usize] } else { f64::INFINITY }
    }

    /// The cells whose total is at most `limit`, in order.
    pub fn within(&self, limit: f64) -> Vec<Id> {
        let limit = limit.min(f64::MAX);
        let is_within = |&id: &Id| self.totals[id as usize] <= limit;
        if self.log.len() > self.log_room {
            return self.used().map(|id| id as Id).filter(is_within).collect();
        }
        let mut ids: Vec<Id> = self.log.iter().copied().filter(is_within).collect();
        ids.sort_unstable();
        ids.dedup();
        ids
    }
}

/// The step that reached each cell of a search.
#[derive(Clone, Copy)]
pub(crate) struct Parents<'a> {
    pub marks: &'a [u8],
    pub links: &'a FxHashMap<Id, Id>,
    pub layout: Layout,
    pub stencil: Option<&'a Stencil>,
}

impl Parents<'_> {
    /// A cell that the search reached, and those before it, back to a source.
    pub fn lineage(self, id: Id) -> impl Iterator<Item = Id> {
        let (layout, offsets) = (self.layout, self.layout.offsets());
        std::iter::successors(Some(id), move |&id| {
            let mark = Some(self.marks[id as usize]).filter(|mark| mark & SOURCE == 0)?;
            Some(match (self.stencil, mark & DIRECTION) {
                (None, direction) => id.wrapping_sub(offsets[usize::from(direction % 8)]),
                (_, LINK) => self.links[&id],
                (Some(stencil), direction) => {
                    let back = stencil.strides[usize::from(direction)].delta.map(|size| -size);
                    layout.id(stencil.moved(layout.cell(id), back)?)
                }
            })
        })
    }
}
