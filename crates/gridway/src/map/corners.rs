//! The corners of walls: the only cells where a shortest path over uniform ground has to bend.
//!
//! At any other cell, two steps that meet either have a shorter way past it, or are the same, or
//! can be taken in the other order.

use super::{Bits, Id, Mask, Movement, SPAN};
use crate::support::Fallible;

impl Mask {
    /// For the [`SPAN`] ids from `id` up, whether each cell of their 3 × 3 blocks is open.
    #[inline(always)]
    pub(crate) fn neighbours(&self, id: Id) -> [[u64; 3]; 3] {
        let three = |id: Id| {
            let bits = self.open.window(id - 1);
            [bits, bits >> 1, bits >> 2]
        };
        [three(id - self.layout.stride()), three(id), three(id + self.layout.stride())]
    }

    /// The corners among the [`SPAN`] ids from `id` up.
    #[inline(always)]
    pub(crate) fn corners(&self, movement: Movement, id: Id) -> u64 {
        let [[nw, n, ne], [w, open, e], [sw, s, se]] = self.neighbours(id);
        let facing = |[left, ahead_left, ahead, ahead_right, right]: [u64; 5]| match movement {
            // A wall diagonally ahead, with open cells on both sides of it.
            Movement::Four | Movement::Strict => left & !ahead_left & ahead,
            // A wall straight ahead, which a diagonal step can pass on one side at least.
            Movement::Cut => !ahead & left & right & (ahead_left | ahead_right),
            Movement::Squeeze => !ahead & (ahead_right & (left | ahead_left) | ahead_left & right),
        };
        let any_way = facing([w, nw, n, ne, e])
            | facing([n, ne, e, se, s])
            | facing([e, se, s, sw, w])
            | facing([s, sw, w, nw, n]);
        open & any_way & ((1 << SPAN) - 1)
    }

    pub(crate) fn all_corners(&self, movement: Movement) -> Fallible<Bits> {
        let blank = Bits::new(self.layout)?;
        Ok(Bits::from_spans(
            blank,
            self.layout,
            #[inline(always)]
            |id| self.corners(movement, id),
        ))
    }
}
