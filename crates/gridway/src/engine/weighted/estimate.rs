//! The estimate that needs no set-up: the distance on open ground, at the least cost of a cell.

use super::wave::Estimate;
use crate::grid::{Id, Layout};
use crate::{Grid, Moves};

/// The cost of reaching the smallest rectangle that holds the goals.
pub(super) struct OpenGround {
    layout: Layout,
    /// The first and last row, and the first and last column.
    spans: [(i64, i64); 2],
    /// The cost of each step along the longer side, and what each along the shorter adds.
    prices: [f64; 2],
}

impl OpenGround {
    pub fn new(grid: &Grid, goals: &[Id], [straight, diagonal]: [f64; 2]) -> Self {
        let layout = grid.layout();
        let mut spans = [(i64::MAX, 0); 2];
        for (row, col) in goals.iter().map(|&goal| layout.cell(goal)) {
            for (span, place) in spans.iter_mut().zip([row as i64, col as i64]) {
                *span = (span.0.min(place), span.1.max(place));
            }
        }
        let extra = if grid.rules.moves == Moves::Four { straight } else { diagonal - straight };
        Self { layout, spans, prices: [straight, extra].map(|length| length * grid.costs.least()) }
    }

    /// The rows or the columns from a cell to the rectangle: the greater, and then the lesser.
    #[inline]
    pub fn gaps(&self, id: Id) -> (i64, i64) {
        let (row, col) = self.layout.cell(id);
        let gap = |place: i64, (first, last): (i64, i64)| (first - place).max(place - last).max(0);
        let (rows, cols) = (gap(row as i64, self.spans[0]), gap(col as i64, self.spans[1]));
        (rows.max(cols), rows.min(cols))
    }
}

impl Estimate for OpenGround {
    #[inline]
    fn at(&self, id: Id) -> f64 {
        let (longer, shorter) = self.gaps(id);
        longer as f64 * self.prices[0] + shorter as f64 * self.prices[1]
    }

    fn width(&self) -> f64 {
        0.25
    }
}
