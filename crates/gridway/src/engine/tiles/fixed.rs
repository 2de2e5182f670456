//! Costs as whole numbers, so that a sum does not depend on the order of its terms.
//!
//! The cheapest step is at least 2^41 units, so rounding changes no step, and so no path, by more
//! than 5 parts in 10^13. That leaves room for totals of a million cheapest steps.

use crate::map::Map;

pub(super) type Fixed = u64;

/// No way, or one too dear to count. The sum of two costs up to this does not overflow.
pub(super) const FAR: Fixed = (1 << 62) - (1 << 9);
/// The total at the start. With it, the bits of any total are those of a normal `f64`.
pub(super) const ZERO: Fixed = 1 << 52;
/// While totals are below this and steps below [`DEAR_STEP`], no total in a tile reaches `FAR`.
pub(super) const DEAR_TOTAL: Fixed = 1 << 61;
pub(super) const DEAR_STEP: Fixed = 1 << 52;
/// The least number of units in a step that is not a link.
pub(super) const LEAST_STEP: Fixed = 1 << 41;

/// Keys and estimates are *coarse*: they leave out this many bits, and so fit an `i32`.
pub(super) const COARSE_BITS: u32 = 31;

/// How many units a cost of 1 is. It is a power of two, so whole costs are exact.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Scale(pub f64);

impl Scale {
    /// `None` if the cheapest step is free, or too extreme to scale.
    pub fn of(map: &Map) -> Option<Self> {
        let least = map.geometry.as_deref().map_or(map.least_rate(), |geometry| {
            let length = |gaps| geometry.stencil.length.of(gaps);
            geometry.least_rate(map) * length([0.0, 1.0, 0.0]).min(length([0.0, 0.0, 1.0]))
        });
        let power_of_two = f64::from_bits(least.to_bits() & f64::INFINITY.to_bits());
        (1e-200..1e200).contains(&least).then(|| Self(LEAST_STEP as f64 / power_of_two))
    }

    /// A cost in units, or [`FAR`].
    #[inline(always)]
    pub fn fixed(self, cost: f64) -> Fixed {
        // Adding this leaves the nearest whole number in the low bits. A cast would not vectorise.
        const SHIFT: f64 = 1.5 / f64::EPSILON;
        const HALF: f64 = (1u64 << 31) as f64;
        let units = cost * self.0;
        let units = if units < FAR as f64 { units } else { FAR as f64 };
        let high = units * (1.0 / HALF) + SHIFT;
        let low = units - (high - SHIFT) * HALF + SHIFT;
        (high.to_bits() << 31).wrapping_add(low.to_bits().wrapping_sub(SHIFT.to_bits()))
    }

    /// A cost in coarse units, rounded down.
    #[inline]
    pub fn coarse(self, cost: f64) -> i32 {
        (cost * self.0 / (1u64 << COARSE_BITS) as f64) as i32
    }
}
