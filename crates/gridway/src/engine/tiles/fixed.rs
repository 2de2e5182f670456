//! Costs as whole numbers, so that a sum does not depend on the order of its terms.
//!
//! The cheapest step is at least 2^41 units, and √2 is taken as a close fraction. Together they
//! change no step, and so no path, by more than 8 parts in 10^13. That leaves room for totals of
//! about a million cheapest steps.

use std::f64::consts::SQRT_2;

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

/// The ratio of these is √2 to within 3 parts in 10^13. With them as the lengths of the two kinds of
/// step, whole costs and halves give whole *grains*, each of 2^20 units.
const DIAGONAL: f64 = 1_607_521.0;
const STRAIGHT: f64 = 1_136_689.0;
pub(super) const GRAIN_BITS: u32 = 20;

/// How many units a cost of 1 is. It is `STRAIGHT` times a power of two, so whole costs are exact.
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
        (1e-200..1e200)
            .contains(&least)
            .then(|| Self(STRAIGHT * f64::from(2 << GRAIN_BITS) / power_of_two))
    }

    /// The scale for the cost of a cell, in a step of this length.
    #[inline]
    pub fn times(self, length: f64) -> Self {
        Self(if length == SQRT_2 { self.0 / STRAIGHT * DIAGONAL } else { self.0 * length })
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
