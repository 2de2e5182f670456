//! Expands some open cells together, in a few short passes.
//!
//! No pass has a branch that depends on what it reads. So the processor never guesses wrongly, and
//! can wait for many cells' cache lines at once.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::estimate::Estimate;
use super::moves::{DIRECTIONS, Moves};
use super::offers::{Offers, Pricer};
use super::totals::{CLOSED, DIRECTION, OPEN, Totals, close, decode, encode};
use crate::map::Id;
use crate::support::simd::with_simd;

/// The most cells that leave the open list at once.
pub(super) const BATCH: usize = 256;
/// The most cells that go through the passes at once, so that their offers stay in the cache.
pub(super) const GROUP: usize = 64;
const MOST_STEPS: usize = DIRECTIONS * GROUP;

pub(super) struct Batch {
    pub cells: [Id; BATCH],
    marks: [u8; BATCH],
    offers: [Offers; GROUP],
    /// For each cell of the group, the directions in which it may lower a total.
    hopeful: [u32; GROUP],
    /// Each such step, as [`DIRECTIONS`] times its cell's place in the group, plus its direction.
    steps: [u16; MOST_STEPS + 8],
    lowered: [Id; MOST_STEPS],
    keys: [f64; MOST_STEPS],
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            cells: [0; BATCH],
            marks: [0; BATCH],
            offers: [Offers::default(); GROUP],
            hopeful: [0; GROUP],
            steps: [0; MOST_STEPS + 8],
            lowered: [0; MOST_STEPS],
            keys: [0.0; MOST_STEPS],
        }
    }
}

/// The positions of the ones in each byte.
static ONES: [[u16; 8]; 256] = {
    let (mut ones, mut counts, mut case) = ([[0; 8]; 256], [0; 256], 0);
    while case < 256 * 8 {
        let (byte, bit) = (case / 8, case % 8);
        if byte >> bit & 1 != 0 {
            ones[byte][counts[byte]] = bit as u16;
            counts[byte] += 1;
        }
        case += 1;
    }
    ones
};

/// Gives a cell a new total if that is lower, without a branch. Returns whether it was, and 1 if
/// that opens the cell again.
#[inline(always)]
pub(super) fn lower(
    (stored, mark): (&mut u64, &mut u8),
    (total, direction): (f64, u8),
    cheaper_below: f64,
) -> (bool, usize) {
    let is_lower = total < decode(*stored) * cheaper_below;
    let reopened = usize::from(is_lower) & usize::from(*mark / CLOSED);
    *stored = select_unpredictable(is_lower, encode(total), *stored);
    *mark = select_unpredictable(is_lower, direction | OPEN, *mark);
    (is_lower, reopened)
}

/// Lets a step that ties replace the one that reached a cell, if it is straighter. It must cost
/// something, or two cells could become each other's parent.
#[inline(always)]
pub(super) fn straighten(
    (stored, mark): (u64, &mut u8),
    (total, direction): (f64, u8),
    (before, moves): (f64, &Moves),
) {
    let axes = |direction: u8| moves.axes[usize::from(direction & DIRECTION)];
    let is_better = (total == decode(stored)) & (before < total) & (axes(direction) < axes(*mark));
    *mark = select_unpredictable(is_better, *mark & !DIRECTION | direction, *mark);
}

impl Batch {
    /// Closes the newest entries of a bucket, and keeps and counts those that were open and useful.
    #[inline(always)]
    pub fn take(
        &mut self,
        bucket: &mut Vec<Id>,
        most: usize,
        totals: &mut Totals,
        is_useful: impl Fn(&[u64], Id) -> bool,
    ) -> usize {
        let first = bucket.len().saturating_sub(most);
        let (taken, marks) = (&bucket[first..], &mut totals.parents.marks[..]);
        for (&id, kept) in taken.iter().zip(&mut self.marks) {
            let mark = close(&mut marks[id as usize]);
            *kept = if is_useful(&totals.stored, id) { mark } else { 0 };
        }
        let mut count = 0;
        for (&id, &mark) in taken.iter().zip(&self.marks) {
            self.cells[count % BATCH] = id;
            count += usize::from(mark & OPEN != 0);
        }
        bucket.truncate(first);
        count
    }

    /// Expands the first group in a range of the cells taken, which are regular. Returns the
    /// cells whose totals fell, their keys, and how many of them were closed.
    #[inline(always)]
    pub fn expand(
        &mut self,
        range: Range<usize>,
        rules: (&Moves, &Pricer),
        estimate: &impl Estimate,
        totals: &mut Totals,
    ) -> (&[Id], &[f64], usize) {
        let (count, reopened) = self.relax(range, rules, totals);
        totals.note(&self.lowered[..count]);
        let fours = self.lowered.as_chunks().0.iter().zip(self.keys.as_chunks_mut().0);
        for (ids, keys) in fours.take(count.div_ceil(4)) {
            estimate.add_to(ids, keys);
        }
        (&self.lowered[..count], &self.keys[..count], reopened)
    }

    /// The part that is the same for every estimate, and so is compiled once.
    #[inline(never)]
    fn relax(
        &mut self,
        range: Range<usize>,
        rules: (&Moves, &Pricer),
        totals: &mut Totals,
    ) -> (usize, usize) {
        with_simd(
            #[inline(always)]
            || self.run_passes(range, rules, totals),
        )
    }

    #[inline(always)]
    fn run_passes(
        &mut self,
        range: Range<usize>,
        (moves, pricer): (&Moves, &Pricer),
        totals: &mut Totals,
    ) -> (usize, usize) {
        let cheaper_below = moves.cheaper_below;
        let (cells, marks) = (&self.cells[range], &mut totals.parents.marks[..]);
        let (stored, size) = (&mut totals.stored[..marks.len()], cells.len().min(GROUP));
        pricer.offer(moves, (cells, stored), &mut self.offers[..size], &mut self.hopeful);

        let mut step_count = 0;
        for byte in 0..=moves.directions.ilog2() / 8 {
            for (place, &hopeful) in self.hopeful[..size].iter().enumerate() {
                let (set, first) = ((hopeful >> (8 * byte)) as u8, DIRECTIONS * place);
                let steps = ONES[usize::from(set)].map(|bit| first as u16 + 8 * byte as u16 + bit);
                self.steps[step_count % MOST_STEPS..][..8].copy_from_slice(&steps);
                step_count += set.count_ones() as usize;
            }
        }
        let steps = self.steps[..step_count]
            .iter()
            .map(|&step| (usize::from(step) / DIRECTIONS % GROUP, usize::from(step) % DIRECTIONS));

        let offers = &mut self.offers;
        if !pricer.is_exact {
            for (place, direction) in steps.clone() {
                let here = decode(stored[cells[place] as usize]);
                offers[place].as_flattened_mut()[usize::from(pricer.lanes[direction])] =
                    here + moves.step(cells[place], direction).price;
            }
        }

        let (mut count, mut reopened) = (0, 0);
        for (place, direction) in steps {
            let total = offers[place].as_flattened()[usize::from(pricer.lanes[direction])];
            let (id, offer) = (cells[place], (total, direction as u8));
            let next = id.wrapping_add(moves.offsets[direction]) as usize;
            let (is_lower, is_reopened) =
                lower((&mut stored[next], &mut marks[next]), offer, cheaper_below);
            if moves.has_needless_diagonals {
                let before = decode(stored[id as usize]);
                straighten((stored[next], &mut marks[next]), offer, (before, moves));
            }
            (self.lowered[count % MOST_STEPS], self.keys[count % MOST_STEPS]) = (next as Id, total);
            count += usize::from(is_lower);
            reopened += is_reopened;
        }
        (count, reopened)
    }
}
