//! The cells that stop a ray, which are the walls and the jump points, for each direction.

use crate::map::{Bits, Id, Mask, Movement, SPAN};
use crate::support::Fallible;
use crate::support::simd::with_simd;

#[derive(Clone)]
pub(crate) struct Stops {
    /// The map transposed, so that columns are read a word at a time too.
    pub columns: Mask,
    /// Eastwards and westwards.
    pub along_rows: [Bits; 2],
    /// Southwards and northwards, in the transposed layout.
    pub along_columns: [Bits; 2],
    /// Every jump point is one of these.
    pub corners: Bits,
    pub corner_count: usize,
    pub open_count: usize,
}

impl Stops {
    pub fn new(mask: &Mask, movement: Movement) -> Fallible<Self> {
        let columns = mask.by_columns()?;
        let along = |mask: &Mask, forward| {
            let blank = Bits::ones(mask.layout)?;
            Ok(with_simd(
                #[inline(always)]
                || {
                    Bits::from_spans(
                        blank,
                        mask.layout,
                        #[inline(always)]
                        |id| stops(mask, movement, id, forward),
                    )
                },
            ))
        };
        let corners = mask.all_corners(movement)?;
        Ok(Self {
            along_rows: [along(mask, true)?, along(mask, false)?],
            along_columns: [along(&columns, true)?, along(&columns, false)?],
            columns,
            corner_count: corners.count(),
            open_count: mask.open.count(),
            corners,
        })
    }

    /// Follows a cell that has just been opened or walled in `mask`.
    pub fn repair(&mut self, mask: &Mask, movement: Movement, id: Id) {
        let (row, col) = mask.layout.cell(id);
        self.columns.set((col, row), mask.open.get(id));
        self.open_count = if mask.open.get(id) { self.open_count + 1 } else { self.open_count - 1 };
        let rows = (mask, (row, col), &mut self.along_rows);
        for (mask, cell, [forward, backward]) in
            [rows, (&self.columns, (col, row), &mut self.along_columns)]
        {
            for (id, count) in mask.layout.spans_around(cell) {
                forward.write(id, count, stops(mask, movement, id, true));
                backward.write(id, count, stops(mask, movement, id, false));
            }
        }
        for (id, count) in mask.layout.spans_around((row, col)) {
            let (corners, within) = (mask.corners(movement, id), (1 << count) - 1);
            self.corner_count += (corners & within).count_ones() as usize;
            self.corner_count -= (self.corners.window(id) & within).count_ones() as usize;
            self.corners.write(id, count, corners);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        3 * (self.corners.memory_bytes() + self.columns.open.memory_bytes())
    }
}

/// What stops a ray along a row, among the [`SPAN`] ids from `id` up.
#[inline(always)]
fn stops(mask: &Mask, movement: Movement, id: Id, forward: bool) -> u64 {
    let [above, row, below] = mask.neighbours(id);
    let (behind, ahead) = if forward { (0, 2) } else { (2, 0) };
    let forced = |side: [u64; 3]| match movement {
        // The wall at the side has just ended.
        Movement::Four | Movement::Strict => !side[behind] & side[1],
        // It is about to end, and a diagonal step can round it.
        Movement::Cut => !side[1] & side[ahead] & row[ahead],
        Movement::Squeeze => !side[1] & side[ahead],
    };
    (!row[1] | forced(above) | forced(below)) & ((1 << SPAN) - 1)
}
