//! Straight distances between the centres of cells, on any lattice.
//!
//! They are counted in the map's unit of length, so that on squares and hexes every squared
//! distance is a whole number, and exact. Where rows have their own sizes, a distance is measured
//! from a cell with the width of that cell's row.

use std::array::from_fn;

use super::space::{Block, Place, Space};
use crate::map::{Hex, Map, RowSizes};

/// A hex at a distance of 1 is at most this many rows or columns away: 2 / √3, rounded up.
const HEX_LINES_PER_UNIT: f64 = 1.155;

#[derive(Clone)]
pub(crate) struct Distances {
    pub space: Space,
    /// The squared length of one step along each axis of a [`point`](Self::point).
    weights: [f64; 3],
    /// Their square roots.
    sides: [f64; 3],
    hex: Option<Hex>,
    pub is_volume: bool,
    row_sizes: Option<RowSizes>,
    pub unit: f64,
}

impl Distances {
    #[inline]
    pub fn of(map: &Map) -> Self {
        let (rules, unit, row_sizes) = (&map.rules, map.unit, map.row_sizes().cloned());
        let weights = match (rules.hex, rules.spacing) {
            (Some(Hex::OddQ | Hex::EvenQ), _) => [1.0, 0.25, 0.75],
            (Some(_), _) => [1.0, 0.75, 0.25],
            (None, Some(it)) if rules.is_oblong() && row_sizes.is_none() => {
                [it.layer.unwrap_or(unit), it.row, it.col].map(|side| (side / unit).powi(2))
            }
            (None, _) => [1.0; 3],
        };
        let (space, is_volume) = (Space::of(map), rules.is_volume());
        Self {
            space,
            weights,
            sides: weights.map(f64::sqrt),
            hex: rules.hex,
            is_volume,
            row_sizes,
            unit,
        }
    }

    /// Whether every squared distance is a whole number.
    #[inline]
    pub fn is_whole(&self) -> bool {
        self.row_sizes.is_none() && (self.is_hex() || self.weights == [1.0; 3])
    }

    pub fn is_hex(&self) -> bool {
        self.hex.is_some()
    }

    /// A place on axes at right angles. For hexes, one axis counts half cells.
    #[inline]
    pub fn point(&self, place: Place) -> Place {
        self.hex.map_or(place, |hex| hex.point(place))
    }

    /// The squared length of one step along an axis, in a row.
    #[inline]
    pub fn weight(&self, axis: usize, row: i64) -> f64 {
        self.row_size(row).filter(|_| axis == 2).map_or(self.weights[axis], |size| size[1].powi(2))
    }

    /// How many steps of that length lie between a row and the next.
    #[inline]
    pub fn row_gap(&self, row: i64) -> f64 {
        let sizes = self.row_size(row).zip(self.row_size(row + 1));
        sizes.map_or(1.0, |(this, next)| this[0].midpoint(next[0]))
    }

    /// A row off the map has the size of the nearest on it.
    #[inline]
    fn row_size(&self, row: i64) -> Option<[f64; 2]> {
        let sizes = self.row_sizes.as_ref()?;
        let row = self.space.along(1, row).unwrap_or(if row < 0 { 0 } else { sizes.len() - 1 });
        Some(sizes[row].map(|side| side / self.unit))
    }

    /// The way between two places as a length along each axis, if all cells were as those of `row`.
    #[inline]
    pub fn offset(&self, from: Place, to: Place, row: i64) -> [f64; 3] {
        let sides = self.row_size(row).map_or(self.sides, |[height, width]| [1.0, height, width]);
        let (from, to) = (self.point(from), self.point(to));
        from_fn(|axis| (to[axis] - from[axis]) as f64 * sides[axis])
    }

    #[inline]
    pub fn squared_distance(&self, from: Place, to: Place) -> f64 {
        let (from, to) = (self.point(from), self.point(to));
        let mut steps: [f64; 3] = from_fn(|axis| (to[axis] - from[axis]) as f64);
        if self.row_sizes.is_some() {
            let gaps = (from[1].min(to[1])..from[1].max(to[1])).map(|row| self.row_gap(row));
            steps[1] = gaps.sum();
        }
        (0..3).map(|axis| steps[axis].powi(2) * self.weight(axis, from[1])).sum()
    }

    /// How many layers, rows and columns from a block the places within `distance` of it can lie.
    /// It stops where going farther would only meet the same cells, or more of the outside.
    pub fn reach(&self, block: &Block, distance: f64) -> Place {
        let Space { sides, wraps, .. } = self.space;
        let most = |axis: usize| match (wraps[axis], self.hex) {
            (false, _) => sides[axis],
            // The rows are sheared, so the nearest image of a cell can be several laps away.
            (true, Some(Hex::Axial)) => sides[1].max(sides[2]),
            (true, _) => sides[axis] / 2 + 1,
        };
        let steps = |axis: usize, weight: f64| ((distance / weight.sqrt()) as i64).min(most(axis));
        if self.is_hex() {
            let lines = (distance * HEX_LINES_PER_UNIT) as i64;
            return [0, lines.min(most(1)), lines.min(most(2))];
        }
        let mut reach = from_fn(|axis| steps(axis, self.weights[axis]));
        reach[0] *= i64::from(self.is_volume);
        if self.row_sizes.is_some() {
            let (rows, mut lengths) = (&block.0[1], [0.0; 2]);
            let is_in_reach = |&count: &i64| {
                lengths[0] += self.row_gap(rows.start - count);
                lengths[1] += self.row_gap(rows.end - 2 + count);
                lengths[0].min(lengths[1]) <= distance
            };
            reach[1] = (1..=most(1)).take_while(is_in_reach).count() as i64;
            let weights = (rows.start - reach[1]..rows.end + reach[1]).map(|it| self.weight(2, it));
            reach[2] = steps(2, weights.fold(f64::INFINITY, f64::min));
        }
        reach
    }
}
