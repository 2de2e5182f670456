//! Tells in constant time and space whether an edit has made all costs equal.
//!
//! Numbers are all equal exactly when their variance is zero. The sums for that are kept in
//! whole numbers, over each half of the costs' bits, so nothing is rounded and nothing overflows.

use super::{Stored, Values, with_values};

#[derive(Clone, Default)]
pub(super) struct Tally {
    open: i64,
    /// The sum and the sum of squares, for the low half and for the high half.
    halves: [(i64, i128); 2],
}

impl Tally {
    pub fn new(values: &Values) -> Self {
        let mut tally = Self::default();
        with_values!(values, values => values.iter().for_each(|value| tally.count(value.cost(), 1)));
        tally
    }

    /// Adds a cell (1) or takes it away (-1). Walls do not count.
    #[inline]
    pub fn count(&mut self, cost: f64, change: i64) {
        let (bits, change) = if cost.is_finite() { (cost.to_bits(), change) } else { (0, 0) };
        self.open += change;
        for ((sum, squares), half) in self.halves.iter_mut().zip([bits % (1 << 32), bits >> 32]) {
            *sum += change * half as i64;
            *squares += i128::from(change) * i128::from(half * half);
        }
    }

    pub fn uniform(&self) -> Option<f64> {
        if self.open == 0 {
            return Some(1.0);
        }
        let [low, high] = self.halves.map(|(sum, squares)| {
            let equal = i128::from(self.open) * squares == i128::from(sum).pow(2);
            equal.then(|| (sum / self.open) as u64)
        });
        Some(f64::from_bits(high? << 32 | low?))
    }
}
