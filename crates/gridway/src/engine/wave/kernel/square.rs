//! The kernel for a square map, compiled once for each movement rule.

use super::{CostSource, Kernel, LOOK_AHEAD, Work, prefetch_run};
use crate::engine::wave::totals::{decode, encode};
use crate::map::Movement;
use crate::map::steps::STEPS;
use crate::support::simd::with_simd;

impl Kernel<'_> {
    #[inline]
    pub(super) fn expand_squares<C: CostSource>(&self, costs: C, work: Work) {
        let expand = match self.moves.ground.map.movement() {
            Movement::Four => Self::expand_as::<C, { Movement::Four as u8 }>,
            Movement::Strict if self.minds_corners => {
                Self::expand_as::<C, { Movement::Strict as u8 }>
            }
            Movement::Cut if self.minds_corners => Self::expand_as::<C, { Movement::Cut as u8 }>,
            _ => Self::expand_as::<C, { Movement::Squeeze as u8 }>,
        };
        expand(self, costs, work);
    }

    #[inline(never)]
    fn expand_as<C: CostSource, const MOVEMENT: u8>(&self, costs: C, work: Work) {
        with_simd(
            #[inline(always)]
            || self.run_squares::<C, MOVEMENT>(costs, work),
        );
    }

    #[inline(always)]
    fn run_squares<C: CostSource, const MOVEMENT: u8>(
        &self,
        costs: C,
        (cells, totals, fell): Work,
    ) {
        let (layout, lengths) = (self.moves.ground.map.layout(), self.moves.square_lengths);
        let (source, totals) = (costs.cut(layout.id_count()), &mut totals[..layout.id_count()]);
        let ([own_share, share], stride) = (self.moves.shares, layout.stride());
        for (place, (&id, fell)) in cells.iter().zip(fell).enumerate() {
            if let Some(&later) = cells.get(place + LOOK_AHEAD) {
                for row in [later.wrapping_sub(stride), later, later.wrapping_add(stride)] {
                    prefetch_run(source, totals, row.wrapping_sub(1), 3);
                }
            }
            let left = id.wrapping_sub(1);
            let firsts = [
                left.wrapping_sub(stride) as usize,
                left as usize,
                left.wrapping_add(stride) as usize,
            ];
            let costs = [source.three(firsts[0]), source.three(firsts[1]), source.three(firsts[2])];
            let (here, own) =
                (decode(totals[firsts[1]..firsts[1] + 3][1]), own_share * costs[1][1]);
            let mut directions = 0;
            for direction in (0..8).rev() {
                let (down, right) = STEPS[direction];
                let (row, col, kind) = ((down + 1) as usize, (right + 1) as usize, direction % 2);
                let mut total = here + (own + share * costs[row][col]) * lengths[kind];
                directions *= 2;
                if kind == 1 && MOVEMENT == Movement::Four as u8 {
                    continue;
                }
                if kind == 1 && MOVEMENT != Movement::Squeeze as u8 {
                    // The dearer side decides under the strict rule, and the cheaper under cut.
                    let (one, other) = (costs[row][1], costs[1][col]);
                    let first =
                        if MOVEMENT == Movement::Strict as u8 { one > other } else { one < other };
                    total += 0.0 * if first { one } else { other };
                }
                let stored = &mut totals[firsts[row]..firsts[row] + 3][col];
                let old = decode(*stored);
                directions += u32::from(total < old);
                *stored = encode(if total < old { total } else { old });
            }
            *fell = directions;
        }
    }
}
