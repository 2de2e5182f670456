//! What steps over cells cost, in a search's own units: `u64` is exact on uniform ground, and `f64`
//! serves any costs.

use super::Cost;
use crate::Grid;
use crate::grid::{Id, Metric};

#[derive(Clone, Copy)]
pub(crate) struct Prices<'a> {
    grid: &'a Grid,
    pub metric: Metric,
    /// The lengths of a straight and a diagonal step, in the units of an `f64` price.
    lengths: [f64; 2],
    least_per_unit: f64,
}

impl<'a> Prices<'a> {
    pub fn new<C: Price>(grid: &'a Grid, metric: Metric) -> Self {
        let lengths = match grid.rules.diagonal_cost {
            // Whole lengths keep sums of whole costs exact, so that ties run towards the goal.
            _ if !C::IS_EXACT && metric == Metric::ROOT_TWO => {
                [metric.straight, metric.diagonal].map(Cost::to_f64)
            }
            diagonal => [1.0, diagonal],
        };
        let least_per_unit = grid.costs.least() * (lengths[0] / metric.straight as f64);
        Self { grid, metric, lengths, least_per_unit }
    }
}

pub(crate) trait Price: Cost + PartialOrd {
    const IS_EXACT: bool;

    fn of_step(prices: &Prices, from: Id, to: Id, diagonal: bool) -> Self;
    /// The least that a way of this length can cost.
    fn of_length(prices: &Prices, length: u64) -> Self;
    /// The greatest price that is within a cost in the caller's units.
    fn within(prices: &Prices, cost: f64) -> Self;
    /// The cost in the caller's units.
    fn shown(self, prices: &Prices) -> f64;
    /// Whether two parts of a path that costs `total` are equal, apart from rounding.
    fn ties(self, other: Self, total: Self) -> bool;
    fn minus(self, other: Self) -> Option<Self>;
}

impl Price for u64 {
    const IS_EXACT: bool = true;

    #[inline]
    fn of_step(prices: &Prices, _: Id, _: Id, diagonal: bool) -> Self {
        if diagonal { prices.metric.diagonal } else { prices.metric.straight }
    }

    #[inline]
    fn of_length(_: &Prices, length: u64) -> Self {
        length
    }

    fn within(prices: &Prices, cost: f64) -> Self {
        if prices.least_per_unit == 0.0 {
            Self::MAX
        } else {
            (cost / prices.least_per_unit) as Self
        }
    }

    fn shown(self, prices: &Prices) -> f64 {
        self as f64 / prices.metric.straight as f64 * prices.grid.costs.least()
    }

    #[inline]
    fn ties(self, other: Self, _: Self) -> bool {
        self == other
    }

    #[inline]
    fn minus(self, other: Self) -> Option<Self> {
        self.checked_sub(other)
    }
}

impl Price for f64 {
    const IS_EXACT: bool = false;

    #[inline]
    fn of_step(prices: &Prices, from: Id, to: Id, diagonal: bool) -> Self {
        prices.grid.step_cost(from, to, false) * prices.lengths[usize::from(diagonal)]
    }

    #[inline]
    fn of_length(prices: &Prices, length: u64) -> Self {
        length.to_f64() * prices.least_per_unit
    }

    fn within(prices: &Prices, cost: f64) -> Self {
        cost * prices.lengths[0]
    }

    fn shown(self, prices: &Prices) -> f64 {
        self / prices.lengths[0]
    }

    #[inline]
    fn ties(self, other: Self, total: Self) -> bool {
        (self - other).abs() <= 64.0 * Self::EPSILON * total
    }

    #[inline]
    fn minus(self, other: Self) -> Option<Self> {
        Some(self - other)
    }
}
