//! The costs between the rim cells of one tile, and the steps that make up those ways.

use super::fixed::{FAR, Fixed, ZERO};
use super::prices::{MARGIN, OFFSETS, Prices, lanes_in};
use super::simd::{Simd, Sixteen};
use super::sweep::Totals;
use super::tiling::{LANES, PLACES, RIM, SIDE};
use crate::lattice::Travel;
use crate::map::ones;
use crate::support::Fallible;
use crate::support::hints::prefetch;
use crate::support::memory::{reserved, zeroed};

/// Among steps that tie as the last of a shortest way, the one whose direction is first here wins.
/// Its place in this list is its *rank*.
pub(super) const BY_RANK: [usize; 8] = [2, 6, 0, 4, 1, 3, 5, 7];

/// A total for each lane, side by side.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Rim(pub [Sixteen; 4]);

impl Rim {
    pub const FAR: Self = Self([[FAR; SIDE]; 4]);

    #[inline(always)]
    pub fn at(&self, lane: usize) -> Fixed {
        self.0.as_flattened()[lane % LANES]
    }

    /// The totals on the rim of a tile.
    #[inline(always)]
    pub fn of(totals: &Totals<1>) -> Self {
        let mut rim = Self::FAR;
        rim.0
            .as_flattened_mut()
            .iter_mut()
            .zip(RIM)
            .for_each(|(total, place)| *total = totals.at(place.into()));
        rim
    }
}

/// Each of the three bits of a rank, for every lane of every side.
type Ranks = [[u16; 4]; 3];

pub(super) struct Table {
    /// The lanes that are not walls. Only these have rows.
    pub open: u64,
    /// The costs from each open lane to every lane.
    rows: Vec<Rim>,
    /// For each place, the rank of the last step to it from each lane.
    ranks: Vec<Ranks>,
    pub is_dear: bool,
}

impl Table {
    pub const MOST_BYTES: usize = LANES * size_of::<Rim>() + PLACES * size_of::<Ranks>();

    pub fn new(prices: &Prices, totals: &mut Totals<SIDE>) -> Fallible<Self> {
        let open = lanes_in(&prices.open);
        let mut table = Self {
            open,
            rows: reserved(open.count_ones() as usize)?,
            ranks: zeroed(if open == 0 { 0 } else { PLACES })?,
            is_dear: prices.is_dear,
        };
        for side in 0..4 {
            let (sources, mut rows) = ((open >> (side * SIDE)) as u16, 0);
            if sources == 0 {
                continue;
            }
            totals.0[MARGIN..][..PLACES].fill([FAR; SIDE]);
            for source in ones(sources) {
                let place = usize::from(RIM[side * SIDE + source]);
                totals.0[MARGIN + place][source] = ZERO;
                rows |= 1 << (place / SIDE);
            }
            totals.settle(prices, Travel::Outward, rows);
            table.rows.extend(ones(sources).map(|source| {
                let mut row = Rim::FAR;
                for (cost, place) in row.0.as_flattened_mut().iter_mut().zip(RIM) {
                    // A cost that was `FAR` is so again once it is added to a total.
                    *cost = totals.0[MARGIN + usize::from(place)][source % SIDE] - ZERO;
                }
                row
            }));
            Simd::with(
                #[inline(always)]
                |simd| table.note_ranks(simd, prices, totals, side),
            );
        }
        Ok(table)
    }

    #[inline(always)]
    fn note_ranks(&mut self, simd: Simd, prices: &Prices, totals: &Totals<SIDE>, side: usize) {
        for (row, open) in prices.open.into_iter().enumerate() {
            for place in ones(open).map(|col| row * SIDE + col % SIDE) {
                // The lanes whose ways end with no step of each rank or better.
                let (mut left, mut worse) = (u16::MAX, [0; 7]);
                for rank in 0..7 {
                    if rank < 3 || prices.has_diagonals {
                        let from = (MARGIN + place).wrapping_add_signed(-OFFSETS[BY_RANK[rank]]);
                        let way =
                            simd.add(totals.0[from], simd.splat(prices.out[BY_RANK[rank]][from]));
                        left &= simd.less(totals.0[MARGIN + place], way);
                        worse[rank] = left;
                    }
                }
                let [low, middle, high] = &mut self.ranks[place];
                low[side] = worse.into_iter().fold(0, |is_odd, worse| is_odd ^ worse);
                (middle[side], high[side]) = (worse[1] ^ worse[3] ^ worse[5], worse[3]);
            }
        }
    }

    /// The costs from an open lane.
    #[inline(always)]
    pub fn row(&self, lane: usize) -> &Rim {
        &self.rows[(self.open & ((1 << lane) - 1)).count_ones() as usize]
    }

    /// The least totals on the rim by way of some lanes, and those of the lanes that were needed.
    /// One is not needed if another leads to it at no greater total.
    #[inline(always)]
    pub fn cross(&self, simd: Simd, totals: &Rim, lanes: u64) -> (Rim, u64) {
        let (mut least, mut needed, mut left) = (Rim::FAR, 0, lanes);
        // Totals mostly rise both ways from the least, so this order spares the most rows.
        let mut first = 0;
        for lane in ones(lanes) {
            first = if totals.at(lane) < totals.at(first) || lanes >> first & 1 == 0 {
                lane
            } else {
                first
            };
            prefetch(&self.row(lane).0, lane / SIDE);
        }
        while left != 0 {
            let later = left >> first << first;
            let lane = if later != 0 { later.trailing_zeros() } else { left.ilog2() } as usize;
            left &= !(1 << lane);
            if totals.at(lane) < least.at(lane) {
                let (row, total) = (self.row(lane), simd.splat(totals.at(lane)));
                needed |= 1 << lane;
                for side in 0..4 {
                    least.0[side] = simd.offer(least.0[side], total, row.0[side]);
                }
            }
        }
        (least, needed)
    }

    /// For each lane, the least sum of a way to one of some sides and the total there.
    #[inline(always)]
    pub fn cross_back(&self, simd: Simd, totals: &Rim, sides: u8) -> Rim {
        let mut least = Rim::FAR;
        for side in ones(sides).map(|side| side % 4) {
            for row in &self.rows {
                [0, SIDE / 2].into_iter().for_each(|lane| prefetch(&row.0[side], lane));
            }
            for (lane, row) in ones(self.open).zip(&self.rows) {
                let sums = simd.offer(simd.splat(FAR), totals.0[side], row.0[side]);
                least.0.as_flattened_mut()[lane % LANES] = simd.least(sums).min(least.at(lane));
            }
        }
        least
    }

    /// The best rank among the last steps from some lanes to a place, and the lanes that share it.
    #[inline(always)]
    pub fn last_step(&self, place: usize, mut lanes: u64) -> (usize, u64) {
        let mut rank = 0;
        for [top, bottom, left, right] in
            self.ranks[place].map(|word| word.map(u64::from)).into_iter().rev()
        {
            let better = lanes & !(top | bottom << 16 | left << 32 | right << 48);
            rank = 2 * rank + usize::from(better == 0);
            lanes = if better == 0 { lanes } else { better };
        }
        (rank, lanes)
    }

    /// Starts to bring the ranks on the line between two places into the cache.
    #[inline(always)]
    pub fn prefetch_ranks(&self, from: usize, to: usize) {
        for step in 0..SIDE {
            let between = |from: usize, to: usize| (from * (SIDE - step) + to * step) / SIDE;
            prefetch(
                &self.ranks,
                between(from / SIDE, to / SIDE) * SIDE + between(from % SIDE, to % SIDE),
            );
        }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.rows[..]) + size_of_val(&self.ranks[..])
    }
}
