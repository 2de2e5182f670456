//! Expands some open cells together, in a few short passes.
//!
//! No pass both reads the map and stores to an address that depends on what it read. So the
//! processor can wait for many cells' cache lines at once.

use super::estimate::Estimate;
use super::relax::Relaxer;
use super::totals::{OPEN, Totals, close, open};
use crate::map::Id;

/// The most cells in a batch.
pub(super) const BATCH: usize = 256;
const MOST_STEPS: usize = 8 * BATCH;

pub(super) struct Batch {
    cells: [Id; BATCH],
    /// For each cell: its mark, and later the directions in which a total fell.
    flags: [u8; BATCH],
    /// Each such step, as eight times its cell's place in the batch, plus its direction.
    steps: [u16; MOST_STEPS + 8],
    lowered: [Id; MOST_STEPS],
    keys: [f64; MOST_STEPS],
}

impl Default for Batch {
    fn default() -> Self {
        let (cells, flags, steps) = ([0; BATCH], [0; BATCH], [0; MOST_STEPS + 8]);
        Self { cells, flags, steps, lowered: [0; MOST_STEPS], keys: [0.0; MOST_STEPS] }
    }
}

/// The members of each set of directions, and their number.
static MEMBERS: ([[u16; 8]; 256], [u8; 256]) = {
    let (mut members, mut counts, mut case) = ([[0; 8]; 256], [0; 256], 0);
    while case < 256 * 8 {
        let (set, direction) = (case / 8, case % 8);
        if set >> direction & 1 != 0 {
            members[set][counts[set] as usize] = direction as u16;
            counts[set] += 1;
        }
        case += 1;
    }
    (members, counts)
};

impl Batch {
    /// Closes the newest entries of a bucket, and keeps and counts those that were open and useful.
    #[inline(always)]
    pub fn take(
        &mut self,
        bucket: &mut Vec<Id>,
        most: usize,
        labels: &mut Totals,
        is_useful: impl Fn(&[f64], Id) -> bool,
    ) -> usize {
        let first = bucket.len().saturating_sub(most);
        let (taken, marks) = (&bucket[first..], &mut labels.marks[..]);
        for (&id, flag) in taken.iter().zip(&mut self.flags) {
            let mark = close(&mut marks[id as usize]);
            *flag = if is_useful(&labels.totals, id) { mark } else { 0 };
        }
        let mut count = 0;
        for (&id, &mark) in taken.iter().zip(&self.flags) {
            self.cells[count % BATCH] = id;
            count += usize::from(mark & OPEN != 0);
        }
        bucket.truncate(first);
        count
    }

    /// Expands the cells taken, and marks those that they improve as open. Returns these, with
    /// their keys, and how many of them were closed.
    #[inline(always)]
    pub fn expand(
        &mut self,
        count: usize,
        relaxer: &Relaxer,
        estimate: &impl Estimate,
        labels: &mut Totals,
    ) -> (&[Id], &[f64], usize) {
        let layout = relaxer.map.layout();
        labels.cover(&self.cells[..count], layout);
        relaxer.expand(&self.cells[..count], &mut labels.totals, &mut self.flags);

        let mut step_count = 0;
        for (place, &fell) in self.flags[..count].iter().enumerate() {
            let steps = MEMBERS.0[usize::from(fell)].map(|direction| 8 * place as u16 + direction);
            self.steps[step_count % MOST_STEPS..][..8].copy_from_slice(&steps);
            step_count += usize::from(MEMBERS.1[usize::from(fell)]);
        }

        let (lowered, keys) = (&mut self.lowered[..step_count], &mut self.keys[..step_count]);
        let marks = &mut labels.marks[..];
        let (totals, mut reopened) = (&labels.totals[..marks.len()], 0);
        for ((&step, id), key) in self.steps.iter().zip(&mut *lowered).zip(&mut *keys) {
            let (place, direction) = (usize::from(step / 8) % BATCH, usize::from(step % 8));
            *id = self.cells[place].wrapping_add(relaxer.offsets[direction]);
            reopened += open(&mut marks[*id as usize], direction as u8);
            *key = totals[*id as usize];
        }
        let fours = self.lowered.as_chunks().0.iter().zip(self.keys.as_chunks_mut().0);
        for (ids, keys) in fours.take(step_count.div_ceil(4)) {
            estimate.add_to(ids, keys);
        }
        labels.log(&self.lowered[..step_count]);
        (&self.lowered[..step_count], &self.keys[..step_count], reopened)
    }
}
