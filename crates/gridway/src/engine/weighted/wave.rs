//! The search over costs: Dijkstra's or A*, a batch of cells at a time.
//!
//! Cells leave the open list only roughly in order, so one may be expanded too early. It is then
//! opened again when its total falls. That makes the result exact for any costs and any width of
//! bucket: the search ends only when no open cell could lead to a total below the bound. The width
//! affects nothing but speed, and is tuned as the search goes. In the extreme, with costs of very
//! different sizes, it shrinks until the heap behind the buckets does all the sorting.

use super::buckets::Buckets;
use super::labels::{CLOSED, Labels, OPEN, SOURCE};
use super::relax::{BATCH, Lowered, Prices, Relaxer, Travel};
use crate::Grid;
use crate::checkpoint::Checkpoint;
use crate::grid::{Costs, Id};

/// An estimate of the cost that is left, which is never too high.
pub(crate) trait Estimate {
    fn at(&self, id: Id) -> f64;

    /// The share of a typical step's cost that a bucket should span at first.
    fn width(&self) -> f64 {
        0.5
    }
}

/// No estimate: Dijkstra's search.
impl Estimate for () {
    #[inline]
    fn at(&self, _: Id) -> f64 {
        -0.0
    }
}

/// When a search may stop.
#[derive(Clone, Copy)]
pub(crate) enum Until<'a> {
    /// Every total up to this one is final.
    Total(f64),
    /// The least total among these cells is final.
    Any(&'a [Id]),
    /// The totals of all these cells are final.
    All(&'a [Id]),
}

impl Until<'_> {
    /// The total that nothing need reach, and how many cells were read to find it.
    #[inline]
    fn bound(self, labels: &Labels) -> (f64, usize) {
        let total = |&id: &Id| labels.total(id);
        match self {
            Self::Total(limit) => (limit.next_up(), usize::MAX / 2),
            Self::Any(ids) => (ids.iter().map(total).fold(f64::INFINITY, f64::min), ids.len()),
            Self::All(ids) => (ids.iter().map(total).fold(0.0, f64::max), ids.len()),
        }
    }
}

/// One search to run.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub grid: &'a Grid,
    /// Open cells.
    pub sources: &'a [Id],
    pub travel: Travel,
    pub until: Until<'a>,
    /// The lengths of a straight step and of a diagonal one.
    pub lengths: [f64; 2],
    /// If many cells may tie for the least F, about how many steps the path has.
    pub dive: Option<usize>,
}

impl<'a> Plan<'a> {
    pub fn new(grid: &'a Grid, sources: &'a [Id], travel: Travel, until: Until<'a>) -> Self {
        Self { grid, sources, travel, until, lengths: [1.0, grid.rules.diagonal_cost], dive: None }
    }
}

/// The working memory of a search, apart from its labels.
pub(crate) struct Wave {
    open_list: Buckets,
    lowered: Box<Lowered>,
    batch: [Id; BATCH],
    refiled: Vec<Id>,
}

impl Default for Wave {
    fn default() -> Self {
        let (open_list, refiled) = Default::default();
        Self { open_list, lowered: Box::new([0; 8 * BATCH]), batch: [0; BATCH], refiled }
    }
}

/// What the search has done since its width was last reviewed.
#[derive(Default)]
struct Effort {
    expanded: usize,
    reopened: usize,
    batches: usize,
}

impl Wave {
    /// Runs a search, and leaves its result in `labels`.
    pub fn run(&mut self, plan: Plan, estimate: &impl Estimate, labels: &mut Labels) {
        let (grid, layout) = (plan.grid, plan.grid.layout());
        let relaxer = Relaxer::new(grid, Prices::new(grid.rules.charge, plan.travel, plan.lengths));
        labels.begin(layout);
        labels.cover(plan.sources, layout);
        labels.log(plan.sources.iter().copied());
        for &source in plan.sources {
            (labels.totals[source as usize], labels.marks[source as usize]) = (0.0, SOURCE | OPEN);
        }
        let typical = match &grid.costs {
            Costs::Uniform(cost) => *cost,
            Costs::PerCell(table) => table.typical,
        };
        let mut width = (typical * estimate.width() * plan.lengths[0]).max(NARROWEST);
        self.open_list.drain(|_| {});
        self.refiled.clear();
        self.refiled.extend(plan.sources);
        self.refile(width, estimate, labels);

        let (mut effort, mut review_at) = (Effort::default(), 256);
        let (mut bound, mut bound_due, mut expanded) = (f64::INFINITY, 0, 0);
        let mut batch_size = if plan.dive.is_some() { 4 } else { BATCH };
        let mut checkpoint_due = 1 << 16;
        let least_batch = batch_size;
        let (narrow, widen, small) = (5, 30, 32);
        loop {
            if expanded >= bound_due {
                let read;
                (bound, read) = plan.until.bound(labels);
                bound_due = expanded + read;
            }
            if self.open_list.current().is_empty() {
                if !self.open_list.advance() || self.open_list.has_passed(bound) {
                    break;
                }
                if let Some(steps) = plan.dive {
                    batch_size = BATCH.min(least_batch + 4 * expanded / (steps + 1));
                }
            }
            let count = self.take(batch_size, bound, estimate, labels);
            effort.reopened += self.expand(count, &relaxer, bound, estimate, labels, layout);
            (expanded, effort.expanded) = (expanded + count, effort.expanded + count);
            effort.batches += 1;
            if effort.expanded >= review_at {
                let factor = if narrow * effort.reopened > effort.expanded {
                    0.25
                } else if widen * effort.reopened < effort.expanded
                    && effort.expanded < small * effort.batches
                    && small < batch_size
                {
                    2.0
                } else {
                    1.0
                };
                effort = Effort::default();
                if expanded >= checkpoint_due {
                    Checkpoint::now();
                    checkpoint_due = expanded + (1 << 16);
                }
                if factor != 1.0 {
                    width = (width * factor).clamp(NARROWEST, 1e300);
                    self.refiled.clear();
                    self.open_list.drain(|ids| self.refiled.extend(ids));
                    self.refile(width, estimate, labels);
                    review_at = 256 + 2 * self.refiled.len();
                }
            }
        }
    }

    /// Fills the empty open list from `refiled`.
    fn refile(&mut self, width: f64, estimate: &impl Estimate, labels: &Labels) {
        self.refiled.retain(|&id| labels.marks[id as usize] & OPEN != 0);
        let entries =
            self.refiled.iter().map(|&id| (id, labels.totals[id as usize] + estimate.at(id)));
        let least = entries.clone().map(|(_, key)| key).reduce(f64::min);
        self.open_list.begin(least.unwrap_or(0.0), width);
        self.open_list.extend(entries, f64::INFINITY);
    }

    /// Moves the newest entries of the current bucket to the batch, and counts those still open.
    #[inline]
    fn take(
        &mut self,
        most: usize,
        bound: f64,
        estimate: &impl Estimate,
        labels: &mut Labels,
    ) -> usize {
        let near_bound = self.open_list.has_reached(bound);
        let bucket = self.open_list.current();
        let (first, marks) = (bucket.len().saturating_sub(most), &mut labels.marks[..]);
        let mut count = 0;
        for &id in &bucket[first..] {
            if near_bound && labels.totals[id as usize] + estimate.at(id) >= bound {
                continue;
            }
            let mark = marks[id as usize];
            marks[id as usize] = mark & !OPEN | CLOSED;
            self.batch[count % BATCH] = id;
            count += usize::from(mark & OPEN != 0);
        }
        bucket.truncate(first);
        count
    }

    /// Expands the batch and opens the cells that it improves. Counts those that were closed.
    #[inline]
    fn expand(
        &mut self,
        count: usize,
        relaxer: &Relaxer,
        bound: f64,
        estimate: &impl Estimate,
        labels: &mut Labels,
        layout: crate::grid::Layout,
    ) -> usize {
        labels.cover(&self.batch[..count], layout);
        let lowered = relaxer.expand(&self.batch[..count], &mut labels.totals, &mut self.lowered);
        labels.log(lowered.iter().map(|&entry| entry as Id));
        let marks = &mut labels.marks[..];
        let totals = &labels.totals[..marks.len()];
        let mut reopened = 0;
        let entries = lowered.iter().map(|&entry| {
            let id = entry as Id;
            let old = std::mem::replace(&mut marks[id as usize], (entry >> 32) as u8 | OPEN);
            reopened += usize::from(old / CLOSED);
            (id, totals[id as usize] + estimate.at(id))
        });
        self.open_list.extend(entries, bound);
        reopened
    }
}

/// Its reciprocal is finite.
const NARROWEST: f64 = f64::MIN_POSITIVE;
