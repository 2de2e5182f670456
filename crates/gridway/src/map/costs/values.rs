//! A cost for each id, in the narrowest of three types that holds them all without rounding.

use super::number::Number;
use crate::MAX_COST;
use crate::map::{Id, Mask, ones};
use crate::support::Fallible;
use crate::support::memory::filled;
use crate::support::simd::with_simd;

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
            $crate::map::Values::Bytes($vector) => $code,
            $crate::map::Values::Singles($vector) => $code,
            $crate::map::Values::Doubles($vector) => $code,
        }
    };
}
pub(crate) use with_values;

/// The `lowest` that lets every cost through.
const ANY: f32 = f32::NEG_INFINITY;

/// One way to store a cost.
pub(crate) trait Stored: Copy + PartialEq + Send + Sync + 'static {
    const WALL: Self;

    /// Infinite for a wall.
    fn cost(self) -> f64;

    /// The stored form of a finite cost, and whether that is exact and above `lowest`, which is
    /// at most 0.
    fn store(cost: impl Number, lowest: f32) -> (Self, bool);

    /// The least cost, which is infinite if all are walls.
    fn least(values: &[Self]) -> f64;
}

impl Stored for u8 {
    const WALL: Self = 0;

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

    #[inline(always)]
    fn store(cost: impl Number, _: f32) -> (Self, bool) {
        cost.to_byte()
    }

    #[inline(always)]
    fn least(values: &[Self]) -> f64 {
        values
            .iter()
            .fold(Self::MAX, |least, value| least.min(value.wrapping_sub(1)))
            .wrapping_add(1)
            .cost()
    }
}

impl Stored for f32 {
    const WALL: Self = Self::INFINITY;

    #[inline]
    fn cost(self) -> f64 {
        self.into()
    }

    #[inline(always)]
    fn store(cost: impl Number, lowest: f32) -> (Self, bool) {
        let (single, exact) = cost.to_single();
        (single, exact & (single > lowest))
    }

    #[inline(always)]
    fn least(values: &[Self]) -> f64 {
        Self::from_bits(
            values.iter().fold(Self::WALL.to_bits(), |least, value| least.min(value.to_bits())),
        )
        .into()
    }
}

impl Stored for f64 {
    const WALL: Self = Self::INFINITY;

    #[inline]
    fn cost(self) -> f64 {
        self
    }

    #[inline(always)]
    fn store(cost: impl Number, lowest: f32) -> (Self, bool) {
        let double = cost.to_double();
        (double, (double > lowest.into()) & (double <= MAX_COST))
    }

    #[inline(always)]
    fn least(values: &[Self]) -> f64 {
        Self::from_bits(
            values.iter().fold(Self::WALL.to_bits(), |least, value| least.min(value.to_bits())),
        )
    }
}

impl Values {
    /// The open cells of `mask` at one cost.
    pub(super) fn filled(mask: &Mask, cost: f64) -> Fallible<Self> {
        fn fill<S: Stored>(mask: &Mask, open: S) -> Fallible<Vec<S>> {
            let mut values = filled(mask.layout.id_count(), S::WALL)?;
            for (block, word) in values.chunks_mut(64).zip(mask.open.words()) {
                match word {
                    u64::MAX => block.fill(open),
                    _ => ones(word).for_each(|bit| block[bit] = open),
                }
            }
            Ok(values)
        }
        match (u8::store(cost, ANY), f32::store(cost, ANY)) {
            ((byte, true), _) => fill(mask, byte).map(Self::Bytes),
            (_, (single, true)) => fill(mask, single).map(Self::Singles),
            _ => fill(mask, cost).map(Self::Doubles),
        }
    }

    /// Infinite for a wall.
    #[inline]
    pub fn get(&self, id: Id) -> f64 {
        with_values!(self, values => values[id as usize].cost())
    }

    /// Sets the costs and walls from `id` upwards, if this type holds them and they are all from
    /// above 0 to [`MAX_COST`]. Otherwise it leaves nonsense there, and returns false.
    #[inline(always)]
    pub(super) fn try_write<T: Number>(
        &mut self,
        id: Id,
        costs: &[T],
        is_open: impl Fn(T) -> bool,
    ) -> bool {
        with_values!(self, values => try_write(&mut values[id as usize..], costs, is_open, 0.0))
    }

    /// Sets valid costs and walls from `id` upwards, moving to a wider type if they need one.
    #[inline]
    pub(super) fn write<T: Number>(
        &mut self,
        id: Id,
        costs: &[T],
        is_open: impl Fn(T) -> bool + Copy,
    ) -> Fallible<()> {
        while !with_values!(self, values => try_write(&mut values[id as usize..], costs, is_open, ANY))
        {
            let are_singles = costs.iter().all(|&cost| cost.to_single().1 || !is_open(cost));
            *self = match self {
                Self::Bytes(bytes) if are_singles => Self::Singles(widened(bytes)?),
                _ => Self::Doubles(with_values!(self, values => widened(values))?),
            };
        }
        Ok(())
    }

    /// Makes `mask` show the open cells, and returns the least cost.
    pub(super) fn survey(&self, mask: &mut Mask) -> f64 {
        #[inline(always)]
        fn survey<S: Stored>(values: &[S], mask: &mut Mask) -> f64 {
            // A block at a time, so that the second pass finds it in the cache.
            const BLOCK: usize = 1 << 12;
            let mut least = f64::INFINITY;
            for (index, block) in values.chunks(BLOCK).enumerate() {
                mask.open.pack((index * BLOCK) as Id, block, |value| value != S::WALL);
                least = least.min(S::least(block));
            }
            least
        }
        with_values!(self, values => with_simd(#[inline(always)] || survey(values, mask)))
    }

    /// Whether every open cell has this cost.
    pub(super) fn are_all(&self, cost: f64) -> bool {
        let fits = |other: f64| other == cost || other.is_infinite();
        with_values!(self, values => values.iter().all(|value| fits(value.cost())))
    }

    pub fn memory_bytes(&self) -> usize {
        with_values!(self, values => size_of_val(&values[..]))
    }
}

#[inline(always)]
fn try_write<S: Stored, T: Number>(
    values: &mut [S],
    costs: &[T],
    is_open: impl Fn(T) -> bool,
    lowest: f32,
) -> bool {
    let mut rounded = false;
    for (value, &cost) in values.iter_mut().zip(costs) {
        let (stored, exact) = S::store(cost, lowest);
        *value = if is_open(cost) { stored } else { S::WALL };
        rounded |= is_open(cost) & !exact;
    }
    !rounded
}

fn widened<S: Stored, Wide: Stored>(values: &[S]) -> Fallible<Vec<Wide>> {
    let mut wide = filled(values.len(), Wide::WALL)?;
    for (wide, block) in wide.chunks_mut(64).zip(values.chunks(64)) {
        // While a grid is being read, most of it is still wall.
        if block.iter().fold(false, |any_open, &value| any_open | (value != S::WALL)) {
            wide.iter_mut()
                .zip(block)
                .for_each(|(wide, value)| *wide = Wide::store(value.cost(), ANY).0);
        }
    }
    Ok(wide)
}
