//! The kernel for lattices with a short list of steps: hexes, 6 or 16 moves, oblong cells, a size
//! for each row, slopes, and terrain among obstacles.
//!
//! It gathers the neighbours' costs, prices all the steps at once in SIMD vectors, and then lowers
//! the totals. Its branches depend only on the rules, so they are always guessed rightly.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::{CostSource, Kernel, LOOK_AHEAD, Work, prefetch_run};
use crate::engine::wave::totals::{decode, encode};
use crate::lattice::Travel;
use crate::map::{Charge, ones};
use crate::support::simd::with_simd;

/// The directions of the two cells that each knight's step crosses.
const CROSSED: [[usize; 2]; 8] = [[0, 1], [2, 1], [2, 3], [4, 3], [4, 5], [6, 5], [6, 7], [0, 7]];

/// The steps of a cell.
struct List<const STEPS: usize> {
    offsets: [u32; STEPS],
    /// Each step's direction, as a bit.
    bits: [u32; STEPS],
    lengths: [f64; STEPS],
}

impl Kernel<'_> {
    /// With fewer directions than `STEPS`, the others are listed too, at a length of NaN.
    #[inline(always)]
    fn list<const STEPS: usize>(&self, used: u32) -> List<STEPS> {
        let mut listed = ones(if STEPS == 6 { used } else { u32::MAX });
        let directions: [usize; STEPS] = from_fn(|_| listed.next().unwrap_or(0));
        let length = |it: usize| if used >> it & 1 == 0 { f64::NAN } else { self.moves.length(it) };
        List {
            offsets: directions.map(|direction| self.moves.offsets[direction % 32]),
            bits: directions.map(|direction| 1 << direction),
            lengths: directions.map(length),
        }
    }

    #[inline(never)]
    pub(super) fn expand_listed<const STEPS: usize>(&self, costs: impl CostSource, work: Work) {
        with_simd(
            #[inline(always)]
            || self.run_listed::<STEPS>(costs, work),
        );
    }

    #[inline(always)]
    fn run_listed<const STEPS: usize>(&self, costs: impl CostSource, (cells, totals, fell): Work) {
        let (moves, map) = (self.moves, self.moves.ground.map);
        let (layout, stencil) = (map.layout(), moves.lattice.map(|it| &*it.geometry.stencil));
        // The last id is padding. It stands in for the end of a knight's step that is off the map.
        let last = layout.id_count().max(1) - 1;
        let (costs, totals) = (costs.cut(last + 1), &mut totals[..last + 1]);
        let sets = stencil.map_or([moves.directions; 2], |it| it.directions_by_parity());
        let lists = [self.list::<STEPS>(sets[0]), self.list::<STEPS>(sets[1])];
        let (relief, row_stencil) = (map.relief(), stencil.filter(|_| map.row_sizes().is_some()));
        let ([own_share, share], needs_legal) = (self.moves.shares, self.needs_legal());
        let (sign, _) = moves.travel.order(1.0, -1.0);
        let (cheaper_below, is_volume) = (moves.cheaper_below, map.rules.is_volume());

        for (place, (&id, fell)) in cells.iter().zip(fell).enumerate() {
            if let Some(&later) = cells.get(place + LOOK_AHEAD) {
                let (corner, rows) = (later.wrapping_sub(1), layout.stride());
                for first in [corner.wrapping_sub(rows), corner, corner.wrapping_add(rows)] {
                    prefetch_run(costs, totals, first, 3);
                    relief.inspect(|relief| relief.prefetch(first.wrapping_add(1)));
                }
                if STEPS == 16 || is_volume {
                    let far = if is_volume { layout.layer_stride() } else { 2 * rows };
                    for id in [later.wrapping_sub(far), later.wrapping_add(far)] {
                        prefetch_run(costs, totals, id, 1);
                        relief.inspect(|relief| relief.prefetch(id));
                    }
                }
            }
            let is_odd =
                STEPS == 6 && stencil.is_some_and(|it| it.directions(layout, id) != sets[0]);
            let list = &lists[usize::from(is_odd)];
            let (here, cost) = (decode(totals[id as usize]), costs.at(id as usize));
            let (mut ids, mut around) = ([0; STEPS], [0.0; STEPS]);
            for step in 0..STEPS {
                ids[step] = (id.wrapping_add(list.offsets[step]) as usize).min(last);
                around[step] = costs.at(ids[step]);
            }
            let mut charges = [0.0; STEPS];
            for step in 0..STEPS {
                charges[step] = own_share * cost + share * around[step];
            }
            if STEPS == 16 {
                self.charge_knights(cost, &around, &mut charges);
            }
            let mut lengths = list.lengths;
            if let Some(stencil) = row_stencil {
                let row = &stencil.row_lengths(layout.cell(id).0)[..STEPS];
                for step in 0..STEPS {
                    lengths[step] = row[step] + 0.0 * lengths[step];
                }
            }
            if let Some(relief) = relief {
                relief.apply(id, &ids, sign, &lengths, &mut charges);
            }
            let legal = if needs_legal { moves.legal(id, u32::MAX) } else { u32::MAX };
            let mut offers = [0.0; STEPS];
            for step in 0..STEPS {
                let offer = here + charges[step] * lengths[step];
                offers[step] =
                    select_unpredictable(legal & list.bits[step] != 0, offer, f64::INFINITY);
            }
            let mut directions = 0;
            for step in 0..STEPS {
                let stored = totals[ids[step]];
                let is_lower = offers[step] < decode(stored) * cheaper_below;
                totals[ids[step]] = select_unpredictable(is_lower, encode(offers[step]), stored);
                directions |= select_unpredictable(is_lower, list.bits[step], 0);
            }
            *fell = directions;
        }
    }

    /// Works out the charges of the last eight steps, which also pay for the cells that they cross.
    #[inline(always)]
    fn charge_knights(&self, own: f64, around: &[f64], charges: &mut [f64]) {
        // The cell that a step leaves is not charged, but a wall there must still bar the step.
        let (own, share, count) = match (self.moves.ground.map.rules.charge, self.moves.travel) {
            (Charge::Mean, _) => (own, 1.0, 4.0),
            (Charge::Entered, Travel::Outward) => (0.0, 1.0, 3.0),
            (Charge::Entered, Travel::Inward) => (own, 0.0, 3.0),
        };
        for knight in 0..8 {
            let [one, other] = CROSSED[knight];
            let ends = own + share * around[8 + knight];
            charges[8 + knight] = (around[one] + around[other] + ends) / count;
        }
    }
}
