//! Estimates of the cost that is left, and the one that needs no set-up.

use crate::lattice::Bound;
use crate::map::{Geometry, Id, Map, Moves};

/// An estimate of the cost that is left, which is never too high.
pub(crate) trait Estimate {
    /// It may be asked about any id, and its answer matters only for an open cell.
    fn at(&self, id: Id) -> f64;

    /// Adds the estimate for each of four cells to its key.
    #[inline(always)]
    fn add_to(&self, ids: &[Id; 4], keys: &mut [f64; 4]) {
        for lane in 0..4 {
            keys[lane] += self.at(ids[lane]);
        }
    }
}

/// No estimate: Dijkstra's search.
impl Estimate for () {
    #[inline(always)]
    fn at(&self, _: Id) -> f64 {
        // Adding this changes no number, so the compiler leaves it out.
        -0.0
    }
}

/// The cost of reaching the smallest rectangle that holds the goals, over open ground at the least
/// cost. It is worked out in floats, which hold ids exactly, so that four cells are done at once.
pub(super) struct OpenGround {
    first_id: f64,
    stride: f64,
    rows_per_id: f64,
    /// The middle of the rectangle and half its size, in rows and in columns.
    spans: [(f64, f64); 2],
    /// The cost of each step along the longer side, and what each along the shorter adds.
    prices: [f64; 2],
}

impl OpenGround {
    pub fn new(map: &Map, goals: &[Id], [straight, diagonal]: [f64; 2]) -> Self {
        let layout = map.layout();
        let mut spans = [(u32::MAX, 0); 2];
        for (row, col) in goals.iter().map(|&goal| layout.cell(goal)) {
            for (span, place) in spans.iter_mut().zip([row as u32, col as u32]) {
                *span = (span.0.min(place), span.1.max(place));
            }
        }
        let extra = if map.rules.moves == Moves::Four { straight } else { diagonal - straight };
        Self {
            first_id: layout.id((0, 0)).into(),
            stride: layout.stride().into(),
            rows_per_id: 1.0 / f64::from(layout.stride()),
            spans: spans.map(|(first, last)| {
                let half = (f64::from(last) - f64::from(first)) / 2.0;
                (f64::from(first) + half, half)
            }),
            prices: [straight, extra].map(|length| length * map.costs.least()),
        }
    }

    /// The rows or the columns from a cell to the rectangle: the greater, and then the lesser.
    #[inline(always)]
    pub fn gaps(&self, id: Id) -> (f64, f64) {
        // Adding this and taking it away again rounds to the nearest whole number.
        const SHIFT: f64 = 1.5 / f64::EPSILON;
        let greater = |one: f64, other: f64| if one > other { one } else { other };
        let place = f64::from(id) - self.first_id;
        let row = (place + (0.5 - 0.5 * self.stride)) * self.rows_per_id + SHIFT - SHIFT;
        let gap =
            |place: f64, (middle, half): (f64, f64)| greater((place - middle).abs() - half, 0.0);
        let (rows, cols) = (gap(row, self.spans[0]), gap(place - row * self.stride, self.spans[1]));
        (greater(rows, cols), if rows < cols { rows } else { cols })
    }
}

impl Estimate for OpenGround {
    #[inline(always)]
    fn at(&self, id: Id) -> f64 {
        let (longer, shorter) = self.gaps(id);
        longer * self.prices[0] + shorter * self.prices[1]
    }
}

/// On a map that is not square.
impl Estimate for (&Map, &Geometry, Bound) {
    #[inline]
    fn at(&self, id: Id) -> f64 {
        self.2.at(self.1, self.0.layout().cell(id))
    }
}
