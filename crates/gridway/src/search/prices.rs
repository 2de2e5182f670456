//! What steps over cells cost, in a search's own units: `u64` is exact on uniform ground, and `f64`
//! serves any costs. On a map that is not square, the units are the caller's.

use super::Cost;
use crate::map::{Id, Map, Metric, Movement};

#[derive(Clone, Copy)]
pub(crate) struct Prices<'a> {
    pub map: &'a Map,
    pub metric: Metric,
    /// The lengths of a straight and a diagonal step, in the units of an `f64` price.
    lengths: [f64; 2],
    least_per_unit: f64,
}

impl<'a> Prices<'a> {
    pub fn new<C: Price>(map: &'a Map, metric: Metric) -> Self {
        let lengths = match map.rules.diagonal_cost {
            _ if !map.is_square() => [map.unit; 2],
            // Whole lengths keep sums of whole costs exact, so that ties run towards the goal.
            _ if !C::IS_EXACT && metric == Metric::ROOT_TWO => {
                [metric.straight, metric.diagonal].map(Cost::to_f64)
            }
            diagonal => [1.0, diagonal],
        };
        let least_per_unit = map.costs.least() * (lengths[0] / metric.straight as f64);
        Self { map, metric, lengths, least_per_unit }
    }
}

pub(crate) trait Price: Cost + PartialOrd {
    const IS_EXACT: bool;

    fn of_step(prices: &Prices, from: Id, to: Id, diagonal: bool) -> Self;
    /// A cost on a map that is not square.
    fn of_cost(cost: f64) -> Self;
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

    fn of_cost(_: f64) -> Self {
        unreachable!("only square maps are uniform")
    }

    #[inline]
    fn of_length(_: &Prices, length: u64) -> Self {
        length
    }

    fn within(prices: &Prices, cost: f64) -> Self {
        let Prices { map, metric, .. } = prices;
        if map.least_rate() == 0.0 {
            return Self::MAX;
        }
        // The whole-number diagonal can be a hair longer than the real one.
        let stretch = metric.diagonal as f64 / metric.straight as f64 / map.rules.diagonal_cost;
        let stretch = if map.movement() == Movement::Four { 1.0 } else { stretch.max(1.0) };
        (cost / map.least_rate() * metric.straight as f64 * stretch) as Self
    }

    fn shown(self, prices: &Prices) -> f64 {
        self as f64 / prices.metric.straight as f64 * prices.map.least_rate()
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
        prices.map.charge(from, to) * prices.lengths[usize::from(diagonal)]
    }

    #[inline]
    fn of_cost(cost: f64) -> Self {
        cost
    }

    #[inline]
    fn of_length(prices: &Prices, length: u64) -> Self {
        length.to_f64() * prices.least_per_unit
    }

    fn within(prices: &Prices, cost: f64) -> Self {
        cost / prices.map.unit * prices.lengths[0]
    }

    fn shown(self, prices: &Prices) -> f64 {
        self / prices.lengths[0] * prices.map.unit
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
