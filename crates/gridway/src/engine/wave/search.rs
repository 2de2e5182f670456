//! The search over costs: Dijkstra's or A*, a batch of cells at a time.
//!
//! Cells leave the open list only roughly in order, so one may be expanded too early. It is then
//! opened again when its total falls. That makes the result exact for any costs and in any order:
//! the search ends only when no open cell could lead to a total below the bound. The order affects
//! nothing but speed, and [`Pace`] tunes it as the search goes.

use super::batch::Batch;
use super::estimate::Estimate;
use super::pace::Pace;
use super::relax::Relaxer;
use super::ring::Ring;
use super::task::Task;
use super::totals::{OPEN, SOURCE, Totals, close, open};
use crate::lattice::{General, LINK, Lattice, Step};
use crate::map::{Ground, Id};
use crate::support::Fallible;
use crate::support::simd::with_simd;

/// The working memory of a search, apart from its labels.
#[derive(Default)]
pub(crate) struct Wave {
    open_list: Ring,
    batch: Batch,
    refiled: Vec<Id>,
}

/// One search under way.
struct Run<'a, E> {
    wave: &'a mut Wave,
    labels: &'a mut Totals,
    relaxer: Relaxer<'a>,
    estimate: &'a E,
    pace: Pace,
    /// Cells whose keys reach this are of no use.
    bound: f64,
}

impl Wave {
    /// Runs Dijkstra's search over the whole map, in labels that the caller can keep.
    pub fn cover(task: Task) -> Fallible<Totals> {
        let mut labels = Totals::whole(task.map.layout())?;
        task.map.scratch.lend(|wave: &mut Self| wave.run(task, &(), &mut labels))?;
        Ok(labels)
    }

    /// Runs a search, and leaves its result in `labels`. Returns how many cells it expanded.
    pub fn run(
        &mut self,
        task: Task,
        estimate: &impl Estimate,
        labels: &mut Totals,
    ) -> Fallible<usize> {
        labels.begin(task.map.layout())?;
        labels.cover(task.sources, task.map.layout());
        labels.log(task.sources);
        for &source in task.sources {
            (labels.totals[source as usize], labels.marks[source as usize]) = (0.0, SOURCE | OPEN);
        }
        self.open_list.drain(|_| {});
        self.refiled.clear();
        self.refiled.extend(task.sources);
        let (relaxer, pace) = (Relaxer::new(&task), Pace::new(&task));
        let mut run = Run { wave: self, labels, relaxer, estimate, pace, bound: f64::INFINITY };
        run.refile();
        with_simd(
            #[inline(always)]
            || run.finish(&task),
        )?;
        Ok(run.pace.expanded)
    }
}

impl<E: Estimate> Run<'_, E> {
    #[inline(always)]
    fn finish(&mut self, task: &Task) -> Fallible<()> {
        let mut bound_due = 0;
        loop {
            // Reading many goals is paid for by as many expansions. An old bound is only looser.
            if self.pace.expanded >= bound_due {
                self.bound = task.until.bound(self.labels);
                bound_due = self.pace.expanded + task.until.cells().len();
            }
            let open_list = &mut self.wave.open_list;
            if open_list.current().is_empty() {
                if !open_list.advance() || open_list.has_passed(self.bound) {
                    return Ok(());
                }
                self.pace.next_bucket();
            }
            match self.pace.batch_size().min(open_list.current().len()) {
                _ if !task.map.is_square() => self.expand_general(task),
                ..=2 => self.expand_one(),
                count => self.expand_batch(count),
            }
            if self.pace.review()? {
                let Wave { open_list, refiled, .. } = self.wave;
                refiled.clear();
                open_list.drain(|ids| refiled.extend(ids));
                self.refile();
            }
        }
    }

    #[inline(always)]
    fn expand_batch(&mut self, most: usize) {
        let (Wave { open_list, batch, .. }, estimate, bound) =
            (&mut *self.wave, self.estimate, self.bound);
        let is_near_bound = open_list.has_reached(bound);
        let is_useful =
            |totals: &[f64], id| !is_near_bound || totals[id as usize] + estimate.at(id) < bound;
        let count = batch.take(open_list.current(), most, self.labels, is_useful);
        let (lowered, keys, reopened) = batch.expand(count, &self.relaxer, estimate, self.labels);
        open_list.extend(lowered.iter().copied().zip(keys.iter().copied()), bound);
        self.pace.count(count, reopened);
    }

    /// Expands the newest cell of a map that is not square.
    #[inline(never)]
    fn expand_general(&mut self, task: &Task) {
        let (open_list, labels) = (&mut self.wave.open_list, &mut *self.labels);
        let (Some(id), Some(lattice)) =
            (open_list.current().pop(), General::of(Ground::bare(task.map)))
        else {
            return;
        };
        let here = labels.totals[id as usize];
        if close(&mut labels.marks[id as usize]) & OPEN == 0
            || here + self.estimate.at(id) >= self.bound
        {
            return;
        }
        let mut reopened = 0;
        lattice.steps(id, task.travel, |Step { direction, neighbour, price }| {
            labels.cover(&[neighbour], task.map.layout());
            if here + price < labels.totals[neighbour as usize] {
                labels.totals[neighbour as usize] = here + price;
                reopened += open(&mut labels.marks[neighbour as usize], direction);
                labels.log(&[neighbour]);
                if direction == LINK {
                    labels.links.insert(neighbour, id);
                }
                open_list.extend(
                    [(neighbour, here + price + self.estimate.at(neighbour))].into_iter(),
                    self.bound,
                );
            }
        });
        self.pace.count(1, reopened);
    }

    /// Expands the newest cell, and runs on for a while if that leads along a corridor.
    #[inline(never)]
    fn expand_one(&mut self) {
        with_simd(
            #[inline(always)]
            || self.run_from_newest(),
        );
    }

    #[inline(always)]
    fn run_from_newest(&mut self) {
        const LONGEST_RUN: usize = 16;
        let (open_list, labels) = (&mut self.wave.open_list, &mut *self.labels);
        let Some(mut id) = open_list.current().pop() else { return };
        if labels.marks[id as usize] & OPEN == 0
            || open_list.has_reached(self.bound)
                && labels.totals[id as usize] + self.estimate.at(id) >= self.bound
        {
            return;
        }
        for run in 1.. {
            close(&mut labels.marks[id as usize]);
            labels.cover(&[id], self.relaxer.map.layout());
            let legal = self.relaxer.legal(id);
            // At most two ways out, of which one is the way in.
            let others = legal & legal.wrapping_sub(1);
            let runs_on = others & others.wrapping_sub(1) == 0 && run < LONGEST_RUN;
            let (mut onward, mut reopened) = (None, 0);
            self.relaxer.expand_one(
                id,
                legal,
                labels,
                #[inline(always)]
                |labels, next, direction, total| {
                    reopened += open(&mut labels.marks[next as usize], direction);
                    labels.log(&[next]);
                    if runs_on && onward.is_none() {
                        onward = Some(next);
                    } else {
                        open_list.extend(
                            [(next, total + self.estimate.at(next))].into_iter(),
                            self.bound,
                        );
                    }
                },
            );
            self.pace.count(1, reopened);
            let Some(next) = onward else { return };
            id = next;
        }
    }

    /// Fills the empty open list from `refiled`, at the present width.
    fn refile(&mut self) {
        let (Wave { open_list, refiled, .. }, labels) = (&mut *self.wave, &*self.labels);
        refiled.retain(|&id| labels.marks[id as usize] & OPEN != 0);
        let entries =
            refiled.iter().map(|&id| (id, labels.totals[id as usize] + self.estimate.at(id)));
        let least = entries.clone().map(|(_, key)| key).reduce(f64::min);
        open_list.begin(least.unwrap_or(0.0), self.pace.width);
        open_list.extend(entries, self.bound);
        self.pace.refiled(refiled.len());
    }
}
