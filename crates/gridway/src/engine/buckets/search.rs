//! The search over costs: Dijkstra's or A*, a batch of cells at a time.
//!
//! Cells leave the open list only roughly in order, so one may be expanded too early. It is then
//! opened again when its total falls. That makes the result exact for any costs and in any order:
//! the search ends only when no open cell could lead to a total below the bound. The order affects
//! nothing but speed, and [`Pace`] tunes it as the search goes.

use super::batch::Batch;
use super::directions::{Directions, Units};
use super::estimate::{Estimate, key};
use super::kernel::Kernel;
use super::pace::Pace;
use super::ring::Ring;
use crate::lattice::{LINK, Lattice, Step};
use crate::map::{Id, ones};
use crate::search::totals::{close, decode, encode, open};
use crate::search::{Task, Totals, Until};
use crate::support::cancel::Checkpoint;
use crate::support::simd::with_simd;
use crate::support::{Fallible, progress, watch};

/// With fewer cells than this, branches are quicker than the passes of a batch.
const SMALLEST_BATCH: usize = 3;
/// The expansions between two checks for cancellation, which take a millisecond or two.
const CHECKPOINT: u64 = 1 << 16;

/// One search, and its memory, which the next one reuses.
#[derive(Default)]
pub(super) struct BucketSearch {
    pub totals: Totals,
    pub units: Units,
    /// Absent in Dijkstra's search.
    estimate: Option<Estimate>,
    pub open_list: Ring,
    batch: Batch,
    pace: Pace,
    /// Cells whose keys reach this are of no use.
    pub bound: f64,
    /// How many cells will have been expanded when the bound is next worked out.
    bound_due: usize,
}

impl BucketSearch {
    /// Starts Dijkstra's search. The totals must hold no other search.
    pub fn begin_field(&mut self, task: &Task) {
        self.begin(task, Units::of(task.ground.map), None, Pace::for_field(task.ground.map, 1.0));
    }

    /// Starts any search. The totals must hold no other.
    pub fn begin(&mut self, task: &Task, units: Units, estimate: Option<Estimate>, pace: Pace) {
        task.starts().for_each(|(source, total)| self.totals.add_source(source, total));
        (self.units, self.estimate, self.pace) = (units, estimate, pace);
        (self.bound, self.bound_due) = (f64::INFINITY, 0);
        self.open_list.drain(|_| {});
        self.file(task.sources);
    }

    /// Searches on until `until` cells have been expanded in all, and returns whether it has ended.
    pub fn resume(&mut self, task: &Task, until: u64) -> Fallible<bool> {
        let (directions, mut open_cells) = (Directions::new(task, self.units), None);
        loop {
            let checkpoint = (self.expanded() + 1).next_multiple_of(CHECKPOINT);
            let has_ended = with_simd(
                #[inline(always)]
                || self.expand_until(task, &directions, until.min(checkpoint)),
            )?;
            self.open_list.check_memory()?;
            if self.expanded() >= checkpoint {
                Checkpoint::now()?;
            }
            if has_ended || self.expanded() >= until {
                return Ok(has_ended);
            } else if let Until::Limit = task.until {
                let count = || task.ground.map.mask.open.count() as f64;
                progress::report(|| self.expanded() as f64 / *open_cells.get_or_insert_with(count));
            }
        }
    }

    pub fn expanded(&self) -> u64 {
        self.pace.expanded as u64
    }

    /// The total of a cell plus its estimate.
    #[inline(always)]
    pub fn key(&self, id: Id) -> f64 {
        key(self.estimate.as_ref(), id, self.totals.total(id))
    }

    /// Returns whether the search has ended.
    #[inline(always)]
    fn expand_until(&mut self, task: &Task, directions: &Directions, until: u64) -> Fallible<bool> {
        let mut kernel = None;
        while self.expanded() < until {
            // Reading many goals is paid for by as many expansions. An old bound is only looser.
            if self.pace.expanded >= self.bound_due {
                let at_goals = task.until.bound(&self.totals) * self.units.cheaper_below;
                self.bound = at_goals.min(task.limit.next_up());
                self.bound_due = self.pace.expanded + task.until.cells().len();
            }
            if self.open_list.current().is_empty() {
                if !self.open_list.advance() || self.open_list.has_passed(self.bound) {
                    return Ok(true);
                }
                self.pace.next_bucket();
                self.open_list.sort_current(task.ground.map.layout().id_count());
            }
            match self.pace.batch_size().min(self.open_list.current().len()) {
                ..SMALLEST_BATCH => self.expand_newest(directions),
                most => {
                    self.expand_batch(most, kernel.get_or_insert_with(|| Kernel::new(directions)))
                }
            }
            if self.pace.review() {
                let mut waiting = self.open_list.take_all()?;
                waiting.retain(|&id| self.totals.is_open(id));
                self.file(&waiting);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn expand_batch(&mut self, most: usize, kernel: &Kernel) {
        let (directions, bound) = (kernel.directions, self.bound);
        let estimate = self.estimate.as_ref();
        let is_near_bound = self.open_list.has_reached(bound);
        let is_useful = |stored: &[u64], id| {
            !is_near_bound || key(estimate, id, decode(stored[id as usize])) < bound
        };
        let mut count =
            self.batch.take(self.open_list.current(), most, &mut self.totals, is_useful);
        if let Some(lattice) = directions.general.filter(|_| directions.has_far_steps) {
            for place in (0..count).rev() {
                let id = self.batch.cells[place];
                if lattice.has_far_steps(id) {
                    count -= 1;
                    self.batch.cells.swap(place, count);
                    self.expand_alone(directions, id);
                }
            }
        }
        let layout = directions.ground.map.layout();
        watch::expanded(|| self.batch.cells[..count].iter().map(|&id| layout.cell(id)));
        let (lowered, keys, reopened) =
            self.batch.expand(count, kernel, self.estimate.as_ref(), &mut self.totals);
        self.open_list.extend(lowered.iter().copied().zip(keys.iter().copied()), bound);
        self.pace.count(count, reopened);
    }

    #[inline(always)]
    fn expand_newest(&mut self, directions: &Directions) {
        if let Some(id) = self.open_list.current().pop()
            && self.totals.is_open(id)
            && (!self.open_list.has_reached(self.bound) || self.key(id) < self.bound)
        {
            self.expand_alone(directions, id);
        }
    }

    /// Expands one cell, without the passes of a batch.
    #[inline(never)]
    fn expand_alone(&mut self, directions: &Directions, id: Id) {
        close(&mut self.totals.parents.marks[id as usize]);
        watch::expanded(|| [directions.ground.map.layout().cell(id)]);
        self.pace.count(1, 0);
        with_simd(
            #[inline(always)]
            || match directions.general {
                Some(lattice) => self.relax_steps(lattice, directions, id),
                None => self.relax_steps(directions.square(), directions, id),
            },
        );
    }

    #[inline(always)]
    fn relax_steps(&mut self, lattice: impl Lattice, directions: &Directions, id: Id) {
        if lattice.has_far_steps(id) {
            return lattice.steps(id, directions.travel, |step| self.relax(id, step));
        }
        let legal = lattice.legal(id, directions.travel);
        // Straight steps come last. The newest cell is expanded first, which makes a tidier path.
        for group in directions.by_axes {
            for direction in ones(legal & group) {
                self.relax(id, lattice.step(id, direction, directions.travel));
            }
        }
    }

    /// Lowers the total at the end of a step, if it can.
    #[inline(always)]
    fn relax(&mut self, id: Id, Step { direction, neighbour, price }: Step) {
        let (total, totals) = (self.totals.total(id) + price, &mut self.totals);
        if total >= totals.total(neighbour) * self.units.cheaper_below {
            return;
        }
        totals.stored[neighbour as usize] = encode(total);
        self.pace.count(0, open(&mut totals.parents.marks[neighbour as usize], direction));
        totals.note(&[neighbour]);
        if direction == LINK {
            totals.parents.links.insert(neighbour, id);
        }
        let key = key(self.estimate.as_ref(), neighbour, total);
        self.open_list.extend([(neighbour, key)].into_iter(), self.bound);
    }

    /// Fills the empty open list with some cells, at the present width.
    fn file(&mut self, ids: &[Id]) {
        let (estimate, totals) = (self.estimate.as_ref(), &self.totals);
        let entries = ids.iter().map(|&id| (id, key(estimate, id, totals.total(id))));
        let least = entries.clone().map(|(_, key)| key).reduce(f64::min);
        self.open_list.begin(least.unwrap_or(0.0), self.pace.width);
        self.open_list.extend(entries, self.bound);
        self.pace.refiled(ids.len());
    }
}
