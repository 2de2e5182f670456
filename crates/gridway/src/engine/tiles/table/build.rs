//! Works out a table, by sweeping its tile from 16 lanes at once, or from 32 if it is narrow.

use bytemuck::{Pod, cast_slice, cast_slice_mut, from_bytes_mut};

use super::pool::{Block, Pool};
use super::rows::{NO_NARROW_WAY, NO_WAY, Rows};
use super::{ALONG, Along, BY_RANK, ROWS, Ranks};
use crate::engine::tiles::fixed::{FAR, Fixed, GRAIN_BITS, ZERO};
use crate::engine::tiles::prices::{MARGIN, OFFSETS, Prices};
use crate::engine::tiles::simd::Simd;
use crate::engine::tiles::sweep::Totals;
use crate::engine::tiles::tiling::{LANES, RIM, SIDE};
use crate::lattice::Travel;
use crate::map::ones;
use crate::support::Fallible;
use crate::support::scratch::with_scratch;

/// Ways over dearer steps than this many grains seldom fit a narrow table.
const DEAREST_NARROW_STEP: Fixed = 1 << 27;

/// The bytes of the table for a tile with these open lanes, and whether its rows are narrow.
pub(super) fn block(prices: &Prices, open: u64, pool: &Pool) -> Fallible<(Block, bool)> {
    if open == 0 {
        return Ok((pool.take(0)?, false));
    }
    with_scratch(|(totals, narrow): &mut (Totals<SIDE>, Prices)| {
        Simd::with(
            #[inline(always)]
            |simd| {
                if pair_up(prices, narrow)
                    && let Some(block) = fill::<u32, true>(simd, narrow, open, totals, pool)?
                {
                    return Ok((block, true));
                }
                let block = fill::<Fixed, false>(simd, prices, open, totals, pool)?;
                Ok((block.expect("any cost fits a wide table"), false))
            },
        )
    })
}

/// Writes each price in grains, twice over, and says whether nothing was lost.
#[inline(always)]
fn pair_up(prices: &Prices, narrow: &mut Prices) -> bool {
    let mut bits = 0;
    for (pair, &price) in narrow.out.as_flattened_mut().iter_mut().zip(prices.out.as_flattened()) {
        let grains = if price == FAR { NO_NARROW_WAY.into() } else { price >> GRAIN_BITS };
        *pair = grains | grains << 32;
        bits |= if price == FAR { 0 } else { price };
    }
    (narrow.open, narrow.has_diagonals) = (prices.open, prices.has_diagonals);
    bits & !((DEAREST_NARROW_STEP - 1) << GRAIN_BITS) == 0
}

/// A total in a sweep, and a cost in a row.
trait Cost: Pod + std::ops::Sub<Output = Self> {
    const FAR: Self;
    const ZERO: Self;
}

impl Cost for Fixed {
    const FAR: Self = NO_WAY + ZERO;
    const ZERO: Self = ZERO;
}

impl Cost for u32 {
    const FAR: Self = NO_NARROW_WAY;
    const ZERO: Self = 0;
}

/// `None` if some way is too dear for a narrow table.
#[inline(always)]
fn fill<C: Cost, const NARROW: bool>(
    simd: Simd,
    prices: &Prices,
    open: u64,
    totals: &mut Totals<SIDE>,
    pool: &Pool,
) -> Fallible<Option<Block>> {
    let (at_once, row_bytes) = (if NARROW { 2 * SIDE } else { SIDE }, LANES * size_of::<C>());
    let mut block = pool.take(ROWS + open.count_ones() as usize * row_bytes)?;
    let (head, rest) = block.bytes.split_at_mut(ROWS);
    let (ranks, along) = head.split_at_mut(ALONG);
    let mut rows = cast_slice_mut::<_, C>(rest).chunks_exact_mut(LANES);
    ranks.fill(0);
    for first in (0..LANES).step_by(at_once) {
        let (sources, mut lowered) = (open >> first & ((1 << at_once) - 1), 0);
        if sources == 0 {
            continue;
        }
        let at = |lane: usize, source: usize| (MARGIN + usize::from(RIM[lane])) * at_once + source;
        let costs: &mut [C] = cast_slice_mut(totals.0.as_flattened_mut());
        costs.fill(C::FAR);
        for source in ones(sources) {
            costs[at(first + source, source)] = C::ZERO;
            lowered |= 1 << (usize::from(RIM[first + source]) / SIDE);
        }
        totals.settle_as::<NARROW>(prices, Travel::Outward, lowered);
        // Adding 1 takes the mark for no way clear of bit 30, which any cost that is too great has.
        let grains = cast_slice::<_, u32>(totals.0.as_flattened()).iter();
        if NARROW && grains.fold(0, |bits, cost| bits | (cost + 1)) & 1 << 30 != 0 {
            return Ok(None);
        }
        let costs: &[C] = cast_slice(totals.0.as_flattened());
        for (source, row) in ones(sources).zip(&mut rows) {
            for lane in 0..LANES {
                row[lane] = costs[at(lane, source % at_once)] - C::ZERO;
            }
        }
        note_ranks(simd.narrow_if::<NARROW>(), prices, totals, first, cast_slice_mut(ranks));
    }
    note_along(Rows::new(open, NARROW, rest), open, from_bytes_mut(along));
    Ok(Some(block))
}

/// Notes the last step to each place from the lanes that were swept together, from `first` on.
#[inline(always)]
fn note_ranks<const NARROW: bool>(
    simd: Simd<NARROW>,
    prices: &Prices,
    totals: &Totals<SIDE>,
    first: usize,
    ranks: &mut [Ranks],
) {
    for (row, open) in prices.open.into_iter().enumerate() {
        for place in ones(open).map(|col| row * SIDE + col % SIDE) {
            // The lanes whose ways end with no step of each rank or better.
            let (mut left, mut worse) = (u32::MAX, [0; 7]);
            for rank in 0..7 {
                if rank < 3 || prices.has_diagonals {
                    let from = (MARGIN + place).wrapping_add_signed(-OFFSETS[BY_RANK[rank]]);
                    let way = simd.add(totals.0[from], simd.splat(prices.out[BY_RANK[rank]][from]));
                    left &= simd.unequal(totals.0[MARGIN + place], way);
                    worse[rank] = u64::from(left) << first;
                }
            }
            let [low, middle, high] = &mut ranks[place];
            *low |= worse.into_iter().fold(0, |is_odd, worse| is_odd ^ worse);
            *middle |= worse[1] ^ worse[3] ^ worse[5];
            *high |= worse[3];
        }
    }
}

#[inline(always)]
fn note_along(rows: Rows, open: u64, along: &mut Along) {
    *along = [[[NO_WAY; SIDE]; 2]; 4];
    for lane in ones(open) {
        let ([before, after], at) = (&mut along[lane / SIDE % 4], lane % SIDE);
        if at + 1 < SIDE {
            before[at + 1] = rows.cost(lane, lane + 1);
        }
        if at > 0 {
            after[at - 1] = rows.cost(lane, lane - 1);
        }
    }
}
