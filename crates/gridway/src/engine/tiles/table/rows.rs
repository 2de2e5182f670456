//! The costs from each open lane of a tile to every lane.
//!
//! A search mostly waits for these to come from memory. So where the cells' costs are whole numbers
//! or halves, as in most games, they are kept in 32 bits, with no loss.

use bytemuck::cast_slice;

use super::Rim;
use crate::engine::tiles::fixed::{COARSE_BITS, FAR, Fixed, GRAIN_BITS, ZERO};
use crate::engine::tiles::simd::{Simd, Sixteen};
use crate::engine::tiles::tiling::{LANES, SIDE};
use crate::map::ones;
use crate::support::hints::prefetch;

/// What a wide row holds where there is no way. It is `FAR` or more once it is added to a total.
pub(super) const NO_WAY: Fixed = FAR - ZERO;
/// The same for a narrow row, whose other costs are below 2^30 grains.
pub(super) const NO_NARROW_WAY: u32 = (1 << 31) - 1;
/// Totals that are crossed together are whole grains apart, and fewer than this many.
const SPREAD: Fixed = 1 << 30;

pub(super) type WideRow = [Sixteen; 4];
/// Costs in grains.
type NarrowRow = [[u32; SIDE]; 4];

#[derive(Clone, Copy)]
enum Storage<'a> {
    Wide(&'a [WideRow]),
    Narrow(&'a [NarrowRow]),
}

#[derive(Clone, Copy)]
pub(crate) struct Rows<'a> {
    /// The lanes that are not walls. Only these have rows.
    open: u64,
    storage: Storage<'a>,
}

impl<'a> Rows<'a> {
    /// Reads one row for each open lane, in order. The bytes may go on past the last.
    #[inline(always)]
    pub(super) fn new(open: u64, is_narrow: bool, bytes: &'a [u8]) -> Self {
        let count = open.count_ones() as usize;
        let storage = if is_narrow {
            Storage::Narrow(cast_slice(&bytes[..count * size_of::<NarrowRow>()]))
        } else {
            Storage::Wide(cast_slice(&bytes[..count * size_of::<WideRow>()]))
        };
        Self { open, storage }
    }

    /// Starts to bring the rows of some open lanes into the cache.
    #[inline(always)]
    fn prefetch(&self, lanes: u64) {
        for number in ones(lanes).map(|lane| self.number(lane)) {
            match self.storage {
                Storage::Wide(rows) => {
                    (0..8).for_each(|line| prefetch(rows[number].as_flattened(), 8 * line));
                }
                Storage::Narrow(rows) => (0..4).for_each(|side| prefetch(&rows[number], side)),
            }
        }
    }

    #[inline(always)]
    fn number(&self, lane: usize) -> usize {
        (self.open & ((1 << lane) - 1)).count_ones() as usize
    }

    /// The cost from an open lane to another lane.
    #[inline(always)]
    pub fn cost(&self, from: usize, to: usize) -> Fixed {
        match self.storage {
            Storage::Wide(rows) => rows[self.number(from)].as_flattened()[to % LANES],
            Storage::Narrow(rows) => match rows[self.number(from)].as_flattened()[to % LANES] {
                NO_NARROW_WAY => NO_WAY,
                grains => Fixed::from(grains) << GRAIN_BITS,
            },
        }
    }

    /// The least totals on the rim by way of some open lanes.
    #[inline(always)]
    pub(in crate::engine::tiles) fn cross(&self, simd: Simd, totals: &Rim, mut lanes: u64) -> Rim {
        let mut least = Rim::FAR;
        self.prefetch(lanes);
        match self.storage {
            Storage::Wide(rows) => {
                for lane in ones(lanes) {
                    let (row, total) = (&rows[self.number(lane)], simd.splat(totals.at(lane)));
                    for (least, costs) in least.0.iter_mut().zip(row) {
                        *least = simd.offer(*least, total, *costs);
                    }
                }
            }
            // One round takes every lane, unless the way here was over costs of another kind.
            Storage::Narrow(rows) => {
                while lanes != 0 {
                    let base =
                        totals.at(lanes.trailing_zeros() as usize) - (SPREAD << GRAIN_BITS) / 2;
                    let mut sums = [NO_NARROW_WAY; LANES];
                    for lane in ones(lanes) {
                        let above = totals.at(lane).wrapping_sub(base);
                        if above & !((SPREAD - 1) << GRAIN_BITS) == 0 {
                            let (row, above) =
                                (&rows[self.number(lane)], (above >> GRAIN_BITS) as u32);
                            for (sum, cost) in sums.iter_mut().zip(row.as_flattened()) {
                                *sum = (above + cost).min(*sum);
                            }
                            lanes &= !(1 << lane);
                        }
                    }
                    for (least, sums) in least.0.iter_mut().zip(sums.as_chunks::<SIDE>().0) {
                        let mut totals = [FAR; SIDE];
                        for (total, &sum) in totals.iter_mut().zip(sums) {
                            let far = if sum == NO_NARROW_WAY { FAR } else { 0 };
                            *total = base + (Fixed::from(sum) << GRAIN_BITS) + far;
                        }
                        *least = simd.lesser(totals, *least);
                    }
                }
            }
        }
        least
    }

    /// For each lane, the least sum of a way to one of some sides and the potential there. Ways are
    /// rounded up to coarse units, and a sum with no way or no potential is at least `i32::MAX`.
    #[inline(always)]
    pub(in crate::engine::tiles) fn cross_back(
        &self,
        simd: Simd,
        potentials: &[[u32; SIDE]; 4],
        sides: u8,
    ) -> [u32; LANES] {
        const NONE: u32 = i32::MAX as u32;
        const FINER_BITS: u32 = COARSE_BITS - GRAIN_BITS;
        let mut least = [NONE; LANES];
        for side in ones(sides).map(|side| side % 4) {
            let mut offer = |lane: usize, ways: [u32; SIDE]| {
                let mut sum = least[lane % LANES];
                for (way, potential) in ways.into_iter().zip(potentials[side]) {
                    sum = sum.min(way + potential);
                }
                least[lane % LANES] = sum;
            };
            match self.storage {
                Storage::Wide(rows) => {
                    for row in rows {
                        [0, SIDE / 2].into_iter().for_each(|lane| prefetch(&row[side], lane));
                    }
                    let almost_one = simd.splat((1 << COARSE_BITS) - 1);
                    for (lane, row) in ones(self.open).zip(rows) {
                        let mut ways = simd.coarse(simd.add(row[side], almost_one));
                        ways.iter_mut().for_each(|way| *way = NONE.min(*way));
                        offer(lane, ways);
                    }
                }
                Storage::Narrow(rows) => {
                    rows.iter().for_each(|row| prefetch(row, side));
                    for (lane, row) in ones(self.open).zip(rows) {
                        let mut ways = row[side];
                        for way in &mut ways {
                            let coarse = (*way + (1 << FINER_BITS) - 1) >> FINER_BITS;
                            *way = if *way == NO_NARROW_WAY { NONE } else { coarse };
                        }
                        offer(lane, ways);
                    }
                }
            }
        }
        least
    }
}
