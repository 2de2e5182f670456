//! A cost for each id, in the narrowest of three types that holds them all without rounding.

use super::rows::Real;
use crate::grid::{Id, Mask, ones};

#[derive(Clone)]
pub(crate) enum Values {
    /// Whole costs from 1 to 255, where 0 is a wall.
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

/// Runs the same code on whichever vector the values are in.
macro_rules! with_values {
    ($values:expr, $vector:ident => $code:expr) => {
        match $values {
            $crate::grid::Values::Bytes($vector) => $code,
            $crate::grid::Values::Singles($vector) => $code,
            $crate::grid::Values::Doubles($vector) => $code,
        }
    };
}
pub(crate) use with_values;

/// One way to store a cost.
pub(crate) trait Stored: Copy + PartialEq + Send + Sync + 'static {
    /// Infinite for a wall.
    fn cost(self) -> f64;

    /// The stored form, and whether that is exact.
    fn store<R: Real>(cost: R) -> (Self, bool);
}

impl Stored for u8 {
    #[inline]
    fn cost(self) -> f64 {
        static COSTS: [f64; 256] = {
            let (mut costs, mut byte) = ([f64::INFINITY; 256], 1);
            while byte < 256 {
                costs[byte] = byte as f64;
                byte += 1;
            }
            costs
        };
        COSTS[usize::from(self)]
    }

    #[inline]
    fn store<R: Real>(cost: R) -> (Self, bool) {
        cost.to_byte()
    }
}

impl Stored for f32 {
    #[inline]
    fn cost(self) -> f64 {
        self.into()
    }

    #[inline]
    fn store<R: Real>(cost: R) -> (Self, bool) {
        let single = cost.into() as f32;
        (single, R::nearest(single.into()) == cost)
    }
}

impl Stored for f64 {
    #[inline]
    fn cost(self) -> f64 {
        self
    }

    #[inline]
    fn store<R: Real>(cost: R) -> (Self, bool) {
        (cost.into(), true)
    }
}

impl Values {
    /// The open cells of `mask` at one cost.
    pub(super) fn filled(mask: &Mask, cost: f64) -> Self {
        fn fill<S: Stored>(mask: &Mask, cost: f64) -> Option<Vec<S>> {
            let (open, true) = S::store(cost) else { return None };
            let mut values = vec![S::store(f64::INFINITY).0; mask.layout.id_count()];
            for (block, word) in values.chunks_mut(64).zip(mask.open.words()) {
                match word {
                    u64::MAX => block.fill(open),
                    _ => ones(word).for_each(|bit| block[bit] = open),
                }
            }
            Some(values)
        }
        (fill(mask, cost).map(Self::Bytes))
            .or_else(|| fill(mask, cost).map(Self::Singles))
            .or_else(|| fill(mask, cost).map(Self::Doubles))
            .expect("f64 holds any cost")
    }

    /// Infinite for a wall.
    #[inline]
    pub fn get(&self, id: Id) -> f64 {
        with_values!(self, values => values[id as usize].cost())
    }

    /// Sets the costs from `id` upwards, moving to a wider type if they need one.
    pub(super) fn write<R: Real>(&mut self, id: Id, costs: &[R]) {
        fn try_write<S: Stored, R: Real>(values: &mut [S], costs: &[R]) -> bool {
            values.iter_mut().zip(costs).fold(true, |all_exact, (value, &cost)| {
                let exact;
                (*value, exact) = S::store(cost);
                all_exact & exact
            })
        }
        fn widened<S: Stored, Wide: Stored>(values: &[S]) -> Vec<Wide> {
            values.iter().map(|value| Wide::store(value.cost()).0).collect()
        }
        while !with_values!(self, values => try_write(&mut values[id as usize..], costs)) {
            *self = match self {
                Self::Bytes(bytes) if costs.iter().all(|&cost| f32::store(cost).1) => {
                    Self::Singles(widened(bytes))
                }
                _ => Self::Doubles(with_values!(self, values => widened(values))),
            };
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        with_values!(self, values => size_of_val(&values[..]))
    }
}
