//! The costs between the rim cells of one tile, and the steps that make up those ways.

mod build;
mod pool;
mod rows;

use bytemuck::{cast_slice, from_bytes};
use pool::Block;
pub(super) use pool::Pool;
use rows::{Rows, WideRow};

use super::fixed::{FAR, Fixed};
use super::prices::{Prices, lanes_in};
use super::simd::{Simd, Sixteen};
use super::sweep::Totals;
use super::tiling::{LANES, PLACES, RIM, SIDE};
use crate::support::Fallible;
use crate::support::hints::prefetch;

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

/// Each of the three bits of a rank, for every lane.
type Ranks = [u64; 3];

/// For each side, the cost to each lane from the one before it, and from the one after it.
type Along = [[Sixteen; 2]; 4];

/// Where the parts of a table start in its block: the ranks of the last steps to each place, then
/// the costs along the sides, then the rows.
const ALONG: usize = PLACES * size_of::<Ranks>();
const ROWS: usize = ALONG + size_of::<Along>();

pub(super) struct Table {
    block: Block,
    /// The lanes that are not walls.
    pub open: u64,
    is_narrow: bool,
    pub is_dear: bool,
}

impl Table {
    pub const MOST_BYTES: usize = ROWS + LANES * size_of::<WideRow>();

    pub fn new(prices: &Prices, pool: &Pool) -> Fallible<Self> {
        let open = lanes_in(&prices.open);
        let (block, is_narrow) = build::block(prices, open, pool)?;
        Ok(Self { block, open, is_narrow, is_dear: prices.is_dear })
    }

    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        let none = cast_slice::<Fixed, u8>(&[]);
        Rows::new(self.open, self.is_narrow, self.block.bytes.get(ROWS..).unwrap_or(none))
    }

    #[inline(always)]
    fn ranks(&self) -> &[Ranks] {
        cast_slice(&self.block.bytes[..ALONG])
    }

    /// Those of some lanes that a search must cross from. It need not from one that its neighbour
    /// leads to at no greater total.
    #[inline(always)]
    pub fn needed(&self, simd: Simd, totals: &Rim, mut lanes: u64) -> u64 {
        let along: &Along = from_bytes(&self.block.bytes[ALONG..ROWS]);
        for (side, &[before, after]) in along.iter().enumerate() {
            if (lanes >> (side * SIDE)) as u16 != 0 {
                let (totals, mut padded) = (totals.0[side], [FAR; SIDE + 2]);
                padded[1..=SIDE].copy_from_slice(&totals);
                let from = |first: usize| *padded[first..].first_chunk().expect("it is padded");
                let needed = simd.less(totals, simd.add(from(0), before))
                    & simd.less(totals, simd.add(from(2), after));
                lanes &= !(u64::from(!needed) << (side * SIDE));
            }
        }
        lanes
    }

    /// Starts to bring what [`needed`](Self::needed) reads for one side into the cache.
    #[inline(always)]
    pub fn prefetch(&self, side: usize) {
        let first = ALONG + side * size_of::<Along>() / 4;
        (0..4).for_each(|line| prefetch(&self.block.bytes, first + 64 * line));
    }

    /// The best rank among the last steps from some lanes to a place, and the lanes that share it.
    #[inline(always)]
    pub fn last_step(&self, place: usize, mut lanes: u64) -> (usize, u64) {
        let mut rank = 0;
        for bits in self.ranks()[place].into_iter().rev() {
            let better = lanes & !bits;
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
                self.ranks(),
                between(from / SIDE, to / SIDE) * SIDE + between(from % SIDE, to % SIDE),
            );
        }
    }

    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>() + self.block.bytes.len()
    }
}
