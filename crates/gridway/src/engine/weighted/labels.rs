//! What a search knows about each cell, in nine bytes: its total, and the step that reached it.

use std::ops::Range;

use crate::grid::{Id, Layout};
use crate::hints::prefer_large_pages;

/// A mark's lowest three bits are the direction of the step that reached the cell.
const DIRECTION: u8 = 7;
/// No step reached it: the search began there.
pub(super) const SOURCE: u8 = 8;
/// Its total has fallen since it was last expanded.
pub(super) const OPEN: u8 = 16;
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
pub(crate) struct Labels {
    /// Infinite where the search has not been.
    pub totals: Vec<f64>,
    pub marks: Vec<u8>,
    /// The part of `totals` that has been filled. The system lends the rest no memory until then.
    ready: Range<usize>,
    /// Each cell that has a label, perhaps many times, unless that took more than `log_room`.
    log: Vec<Id>,
    log_room: usize,
    id_count: usize,
}

impl Labels {
    /// Labels for one search that will cover the map.
    pub fn whole(layout: Layout) -> Self {
        let (id_count, mut labels) = (layout.id_count(), Self::default());
        (labels.totals, labels.marks) = (Vec::with_capacity(id_count), vec![0; id_count]);
        prefer_large_pages(&mut labels.totals);
        prefer_large_pages(&mut labels.marks);
        labels.totals.resize(id_count, f64::INFINITY);
        Self { ready: 0..id_count, ..labels }
    }

    /// Forgets the last search, in a time that follows its size, and makes room for the next.
    pub(super) fn begin(&mut self, layout: Layout) {
        if self.totals.len() < layout.id_count() {
            *self = Self::default();
            (self.totals, self.marks) = (vec![0.0; layout.id_count()], vec![0; layout.id_count()]);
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

/// A cell that a search reached, and those before it, back to a source.
pub(crate) fn lineage(marks: &[u8], layout: Layout, id: Id) -> impl Iterator<Item = Id> {
    let offsets = layout.offsets();
    std::iter::successors(Some(id), move |&id| {
        let mark = marks[id as usize];
        (mark & SOURCE == 0).then(|| id.wrapping_sub(offsets[usize::from(mark & DIRECTION)]))
    })
}
